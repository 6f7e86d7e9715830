"""A chart's status and reasons, as a person works on it."""

from collections import Counter

from exchart.core.chart import Chart, Mark
from exchart.core.errors import InputError
from exchart.review.edits.doubts import together
from exchart.review.edits.spots import spots_of, with_marks

_NO_VALUES = "there are no values yet."
UNACCEPTED = "it was corrected by hand, and not yet accepted."


def accept(chart: Chart) -> Chart:
    """Its doubts and reasons are set aside, for `reopen` to bring back."""
    if chart.status == "failed":
        raise InputError("there is no table to accept yet.")
    doubtful = ((spot, mark) for spot, mark in spots_of(chart) if mark.doubt)
    chart = with_marks(chart, {spot: mark.but(doubt="", waived=_every_doubt(mark)) for spot, mark in doubtful})
    return chart.but(status="ok", issues=(), waived=(*chart.waived, *chart.issues), reviewed=True)


def reopen(chart: Chart) -> Chart:
    """Take an acceptance back."""
    if not chart.reviewed:
        raise InputError("this chart has not been accepted.")
    return unaccepted(chart)


def unaccepted(chart: Chart) -> Chart:
    waived = ((spot, mark) for spot, mark in spots_of(chart) if mark.waived)
    chart = with_marks(chart, {spot: mark.but(doubt=_every_doubt(mark), waived="") for spot, mark in waived})
    issues = (*chart.waived, *chart.issues)
    return chart.but(status="check" if chart.waived else chart.status, issues=issues, waived=(), reviewed=False)


def settled(before: Chart, after: Chart) -> Chart:
    """A changed chart is to be accepted anew, so its doubts return. Reasons about marks go with the marks' doubts."""
    if before.reviewed:
        before, after = unaccepted(before), unaccepted(after)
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


def waived_count(chart: Chart) -> int:
    """How many doubtful values and general reasons would return with `reopen`."""
    if not chart.reviewed:
        return 0
    chart = unaccepted(chart)
    return len(general_reasons(chart)) + _doubts(chart).total()


def _every_doubt(mark: Mark) -> str:
    return together((mark.waived, mark.doubt))


def _doubts(chart: Chart) -> Counter[str]:
    return Counter(mark.doubt for _, mark in spots_of(chart) if mark.doubt)


def _has_table(chart: Chart) -> bool:
    return any(
        chart.value(series, mark) is not None and (mark.category is not None or chart.position(mark) is not None)
        for series in chart.series
        for mark in series.marks
    )
