"""A chart's status and reasons, as a person works on it."""

from collections import Counter

from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.review.edits.spots import spots_of, with_marks

_NO_VALUES = "there are no values yet."
UNACCEPTED = "it was corrected by hand, and not yet accepted."


def accept(chart: Chart) -> Chart:
    if chart.status == "failed":
        raise InputError("there is no table to accept yet.")
    chart = with_marks(chart, {spot: mark.but(doubt="") for spot, mark in spots_of(chart) if mark.doubt})
    return chart.but(status="ok", reasons=(), reviewed=True)


def settled(before: Chart, after: Chart) -> Chart:
    """A changed chart is to be accepted anew. Doubts about marks go with the marks' own."""
    after = after.but(reviewed=False)
    if not _has_table(after):
        return after.but(status="failed", reasons=(_NO_VALUES,))
    # A reading brings its own reasons.
    if after.reasons != before.reasons:
        return after.but(status="check", reasons=after.reasons or (UNACCEPTED,))
    reasons = [] if before.status == "failed" else general_reasons(before)
    reasons += [f"{count} of the values: {doubt}." for doubt, count in _doubts(after).items()]
    return after.but(status="check", reasons=(*reasons, UNACCEPTED))


def general_reasons(chart: Chart) -> list[str]:
    """Those that are not about single marks."""
    doubts = _doubts(chart)
    reasons = (reason for reason in chart.reasons if reason not in (UNACCEPTED, _NO_VALUES))
    return [reason for reason in reasons if not any(doubt in reason for doubt in doubts)]


def _doubts(chart: Chart) -> Counter[str]:
    return Counter(mark.doubt for _, mark in spots_of(chart) if mark.doubt)


def _has_table(chart: Chart) -> bool:
    return any(
        chart.value(series, mark) is not None and (mark.category is not None or chart.position(mark) is not None)
        for series in chart.series
        for mark in series.marks
    )
