"""What is added to a chart once it is read: the paper's spelling, what its error bars stand for, and the steps."""

from functools import lru_cache
from os import fspath

from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.core.issues import noted
from exchart.core.sampling import sampled
from exchart.formats.meta.error_bars import error_bars_of, meanings_in
from exchart.formats.pdf import PdfInput
from exchart.pipeline.figures.spelling import as_the_paper_spells
from exchart.pipeline.reading import Reading


def as_asked(chart: Chart, reading: Reading, pdf: PdfInput | None) -> Chart:
    chart = as_the_paper_spells(chart, pdf)
    chart = chart.but(error_bars=reading.error_bars) if reading.error_bars else _as_the_paper_says(chart, pdf)
    try:
        return chart if reading.x_step is None else sampled(chart, reading.x_step)
    except InputError as error:
        # A step that suits one chart of a file may be far too fine for the next.
        return chart.but(status="failed", issues=noted("other", str(error)))


def _as_the_paper_says(chart: Chart, pdf: PdfInput | None) -> Chart:
    """Its methods count only where a caption was found, and is silent."""
    source = chart.source
    meaning = error_bars_of(source, banded=chart.kind == "line")
    if meaning is None and pdf and source.caption and chart.has_error_bars and chart.form not in ("forest", "survival"):
        source = source.but(methods=_methods_sentence(pdf if isinstance(pdf, bytes) else fspath(pdf), source.sha256))
        meaning = next(iter(meanings_in(source.methods)), "")
    return chart.but(error_bars=meaning or "", source=source)


@lru_cache(maxsize=2)
def _methods_sentence(pdf: str | bytes, sha256: str) -> str:
    """Once for each content of the file, which is searched whole."""
    from exchart.formats.meta.methods_section import methods_sentence

    try:
        return methods_sentence(pdf)
    except InputError:
        # A damaged page may have said otherwise.
        return ""
