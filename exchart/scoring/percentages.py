"""Adaptive MAPE (the paper's section 5.4) and plain MAPE (sections 4.2 and 6.1)."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from exchart.formats.answers import answer_rows
from exchart.scoring.truth import Truth, check_lengths, plain_number

_BRACKETED = re.compile(r"\(([^(),]*,[^()]*)\)")


@dataclass(frozen=True)
class Errors:
    """One chart's errors, each from 0 to 1, in the order of its values."""

    # Whether the answer had a table of the template's shape.
    well_formed: bool
    adaptive: list[float]
    # Without those whose true value is zero.
    plain: list[float]


def chart_errors(answer: str | None, truth: Truth) -> Errors:
    rows = answer_rows(answer or "", strict=True)
    if rows is None or list(map(len, rows)) != list(map(len, truth.rows)):
        return Errors(False, [1.0] * len(truth.values), [1.0 for value in truth.values if value.number])
    pairs = [(plain_number(rows[value.row][value.column]), value) for value in truth.values]
    return Errors(
        True,
        [_capped(given, value.number, value.divisor) for given, value in pairs],
        [_capped(given, value.number, value.number) for given, value in pairs if value.number],
    )


def adaptive_mape(
    predictions: Sequence[str | None], references: Sequence[str], chart_types: Sequence[str | None] | None = None
) -> dict[str, float]:
    """`adaptive_mape`, `format_success_rate` and plain `mape` of raw answers against true tables as CSV text."""
    types = [None] * len(references) if chart_types is None else chart_types
    check_lengths(predictions=predictions, references=references)
    check_lengths(references=references, chart_types=types)
    charts = [
        chart_errors(answer, Truth.of(table, kind))
        for answer, table, kind in zip(predictions, references, types, strict=True)
    ]
    return {
        "adaptive_mape": _percent(error for chart in charts for error in chart.adaptive),
        "format_success_rate": _percent(chart.well_formed for chart in charts),
        "mape": _percent(error for chart in charts for error in chart.plain),
    }


def point_mape(predictions: Sequence[str | None], references: Sequence[Sequence[float]]) -> float:
    """Plain MAPE of raw answers that each give one point, in brackets or as CSV. Each coordinate is one value."""
    check_lengths(predictions=predictions, references=references)
    errors = []
    for answer, point in zip(predictions, references, strict=True):
        cells = _point_cells(answer or "")
        given = map(plain_number, cells if len(cells) == len(point) else [""] * len(point))
        errors += [_capped(one, true, true) for one, true in zip(given, point, strict=True) if true]
    return _percent(errors)


def _point_cells(answer: str) -> list[str]:
    rows, brackets = answer_rows(answer, strict=True), _BRACKETED.findall(answer)
    if rows:
        return rows[-1] if len(rows) <= 2 else []
    return brackets[-1].split(",") if brackets else []


def _capped(given: float | None, true: float, divisor: float) -> float:
    return 1.0 if given is None else min(1.0, abs((given - true) / divisor))


def _percent(shares: Iterable[float]) -> float:
    return 100 * fmean(list(shares) or [0])
