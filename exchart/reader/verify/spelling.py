"""Names whose spelling shows that a letter was taken for its lookalike. The recogniser is often sure of those."""

import re
from collections.abc import Iterator

from exchart.core.chart import Chart
from exchart.core.issues import Issue
from exchart.reader.interpret.labels import quoted
from exchart.reader.verify.laws import pointing, straight_axes
from exchart.reader.verify.reference import Reference

# An I for an l (`TIr4`, `CcI2`), an l for an I (`lL-6`, `lgG`, `rnlV`), and a y for a gamma (`IFN-y`).
_SWAPPED = re.compile(
    r"\b[A-Z]I(?!s\b)[a-z]|[a-z]I\d|\bl[a-mo-z]?[A-Z]|[a-z]l[IVX]+\b|\b[A-Z]{3,}-?y\b|\b[A-Z]{3,}-Y\b"
)
_CYRILLIC, _LIKE_CYRILLIC = re.compile("[а-я]"), re.compile("[ABCEHKMOPTXYacekmnoprtuxyφΦ]{2,}")
# `Il6` may be read as `116`.
_LIKE_LETTERS = re.compile(r"11\d+")


def misspellings(reference: Reference, chart: Chart) -> Iterator[Issue]:
    names = (
        [] if chart.template else [name for name in (*chart.categories, *(one.name for one in chart.series)) if name]
    )
    cyrillic = [name for name in names if _CYRILLIC.search(name)]
    numbers = [name for name in names if not any(map(str.isalpha, name))]
    odd = [
        name
        for name in names
        if _SWAPPED.search(name)
        or (cyrillic and _LIKE_CYRILLIC.fullmatch(name))
        or (len(names) > 3 and (cyrillic == [name] or (numbers == [name] and _LIKE_LETTERS.match(name))))
    ]
    if odd:
        ticks = [(tick.text, tick.at) for axis in straight_axes(chart).values() for tick in axis.ticks]
        places = [at for name, at in (*ticks, *((name, key.centre) for name, key in reference.keys)) if name == odd[0]]
        text = f"{quoted(odd)} has letters that look like others, and may have been misread."
        yield pointing("names", text, *places[:1], score=len(odd) / len(names))
