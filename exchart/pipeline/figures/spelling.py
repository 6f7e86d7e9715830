"""Names that were recognised in a picture, spelt as the paper's own text spells them."""

import re
from collections.abc import Collection
from functools import lru_cache
from os import fspath

from exchart.core.axes import Axis
from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.formats.pdf import PdfInput

# A shorter word that differs from another in such a letter is often a word too, as `fall` and `fail` are.
_WORD = re.compile(r"[^\W\d_]{5,}")
# What small print leaves hard to tell apart.
_LOOKALIKES = re.compile(r"[il]|rn|m")
# Pages before a figure's and after it.
NEARBY = 8


def as_the_paper_spells(chart: Chart, pdf: PdfInput | None) -> Chart:
    """`Basellne` becomes `Baseline` where the text has only that. A template's and a file's own names stay."""
    names = [*chart.categories, *(series.name for series in chart.series)]
    measured = any(mark.origin == "measured" for series in chart.series for mark in series.marks[:1])
    if not (pdf and chart.source.page and measured and any(map(_WORD.search, names))) or chart.template:
        return chart
    known = _words_near(pdf if isinstance(pdf, bytes) else fspath(pdf), chart.source.sha256, chart.source.page)
    spelt = {name: respelt(name, known) for name in names}

    def relabelled(axis: Axis | None) -> Axis | None:
        return axis and axis.but(ticks=tuple(tick.but(text=spelt.get(tick.text, tick.text)) for tick in axis.ticks))

    return chart.but(
        categories=tuple(spelt[name] for name in chart.categories),
        series=tuple(series.but(name=spelt[series.name]) for series in chart.series),
        x=relabelled(chart.x),
        y=relabelled(chart.y),
    )


def respelt(name: str, known: Collection[str]) -> str:
    """Each word that is not `known`, as the one known word that looks like it. Those are in small letters."""

    def word(found: re.Match[str]) -> str:
        read = found[0].lower()
        pattern = re.compile(_LOOKALIKES.sub(lambda one: "[il]" if one[0] in "il" else "(?:rn|m)", read))
        alike = [] if read in known or found[0].isupper() else list(filter(pattern.fullmatch, known))
        return found[0] if len(alike) != 1 else alike[0].capitalize() if found[0][0].isupper() else alike[0]

    return _WORD.sub(word, name)


@lru_cache(maxsize=2)
def _words_near(pdf: str | bytes, sha256: str, page: int) -> frozenset[str]:
    # A picture does not wait for PDFium to load.
    from exchart.formats.pdf.document import opened

    words = set[str]()
    try:
        with opened(pdf) as document:
            for index in range(max(page - 1 - NEARBY, 0), min(page + NEARBY, len(document))):
                words.update(_WORD.findall(document[index].get_textpage().get_text_range().lower()))
    except InputError:
        # A damaged page costs only its words.
        pass
    return frozenset(words)
