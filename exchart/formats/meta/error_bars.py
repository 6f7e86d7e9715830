"""What a caption says that the error bars stand for."""

import re

from exchart.core.source import Source
from exchart.formats.meta.passages import AVERAGES, BARS, agreed, said_of

_COUNT = r"(?<![\w.=])(?<!figure )(?<!fig\. )(?P<times>\d(?:\.\d+)?|one|two|three|twice the)"
_TIMES = rf"(?:{_COUNT}\s*(?:[×x*]|times(?: the)?)?\s*)?"
_LEVEL = r"(?:(?P<level>\d\d(?:\.\d+)?)\s*(?:%|per ?cent)\s*(?:bootstrap\w* )?)?"
# `SEM images` are micrographs, `SD rats` a strain, `Se` is selenium, and a difference has another standard error.
_OTHER = r"(?![\w-]|\.d\b|\.? (?:image|micrograph|photo|rats?\b|asia|of (?:the |a )?diff))"
_TERMS = {
    "SD": rf"{_TIMES}(?:standard deviations?|(?<![a-z.])(?:s\.? ?d|std?\.? ?dev|std)s?){_OTHER}",
    "SE": rf"{_TIMES}(?:standard errors?|(?<![a-z.])(?!(?-i:Se\b))(?:s\.? ?e(?:\.? ?m)?|std\.? ?err(?:or)?)s?){_OTHER}",
    "IQR": r"\b(?:IQRs?|inter-?quartile(?: ranges?)?|quartiles|25th (?:and|to) 75th percentiles?)\b",
    "CI": rf"{_LEVEL}(?:confidence (?:interval|limit)s?|(?<![a-z.])c\.?i\.?s?){_OTHER}",
}
_NUMBERS = {"one": "1", "two": "2", "twice the": "2", "three": "3"}
_BAND = re.compile(r"\b(?:bands?|shad\w+|ribbons?)\b", re.IGNORECASE)
# As in `Error bars are SD in (a) and SE in (b)`.
_SECOND_HALF = re.compile(r"(?:,|,? and|,? or)(?: \S+){1,3}")
_FIT = re.compile(r"\b(?:fit|fitted|regression|smooth\w*|loess|predict\w+)\b", re.IGNORECASE)
# What cannot be converted still makes a caption say two things.
_UNCONVERTED = re.compile(r"\b(?:LSD|(?<!quartile )ranges?|credible|(?<!75th )percentiles?)\b")


def error_bars_of(source: Source, banded: bool = False) -> str | None:
    """`SD`, `SE`, `CI` (95%, or of no stated level), `IQR`, or the likes of `2 SE` and `90% CI`.

    None where the caption is silent on the chart's panel, and empty where it says something else, or several things.
    `banded` is for curves, whose error bars may be drawn as a band.
    """
    panels = said_of(source, meanings_in)
    if banded and not any(panels):
        panels = said_of(source, _meanings_of_bands)
    return (agreed(one for meanings in panels for one in meanings or [""]) or "") if any(panels) else None


def average_of(source: Source) -> str:
    """`mean`, unless the caption speaks only of a `median` or of a `geometric mean`."""
    panels = said_of(source, lambda text: re.findall(r"\b(geometric mean|mean|median)s?\b", text.lower()))
    return next((averages[0] for averages in panels if averages and "mean" not in averages), "mean")


def meanings_in(sentence: str) -> list[str]:
    """Those of its clauses that speak of error bars, or of averages and not of a band."""
    clauses = sentence.split(";")
    said = (
        one
        for one in clauses
        if BARS.search(one) or _SECOND_HALF.fullmatch(one) or (AVERAGES.search(one) and not _BAND.search(one))
    )
    return [meaning for clause in said for meaning in _meanings(clause)]


def _meanings_of_bands(sentence: str) -> list[str]:
    """A band round a fitted line says nothing of a group's spread."""
    clauses = (one for one in sentence.split(";") if _BAND.search(one))
    return ["" if _FIT.search(sentence) else meaning for clause in clauses for meaning in _meanings(clause)]


def _meanings(clause: str) -> list[str]:
    meanings = []
    for name, term in _TERMS.items():
        for match in re.finditer(term, clause, re.IGNORECASE):
            times, level = (match.groupdict().get(part) or "" for part in ("times", "level"))
            times = _NUMBERS.get(times.lower(), times)
            meanings.append(f"{times} " * (times not in ("", "1")) + f"{level}% " * (level not in ("", "95")) + name)
    return meanings + [""] * bool(_UNCONVERTED.search(clause))
