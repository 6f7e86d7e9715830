"""A chart's status and issues, as a person works on it."""

from collections import Counter

from exchart.core.chart import Chart, Mark
from exchart.core.errors import InputError
from exchart.core.issues import Issue, noted
from exchart.review.edits.doubts import together
from exchart.review.edits.spots import spots_of, with_marks

_EDITED = noted("edited", "it was corrected by hand, and not yet accepted")


def accept(chart: Chart) -> Chart:
    """Its doubts and issues are set aside, for `reopen` to bring back."""
    if chart.status == "failed":
        raise InputError("there is no table to accept yet.")
    doubtful = ((spot, mark) for spot, mark in spots_of(chart) if mark.doubt)
    chart = with_marks(chart, {spot: mark.but(doubt="", waived=_every_doubt(mark)) for spot, mark in doubtful})
    return chart.but(status="ok", issues=(), waived=(*chart.waived, *chart.issues), reviewed=True)


def dismiss(chart: Chart) -> Chart:
    """It is no chart, and has no table. Its marks stay in its file, for `reopen`."""
    chart, issues = unaccepted(chart), noted("no chart", "it was dismissed by hand")
    return chart.but(status="failed", issues=issues, waived=chart.issues, reviewed=True)


def is_dismissed(chart: Chart) -> bool:
    return chart.reviewed and chart.status == "failed"


def reopen(chart: Chart) -> Chart:
    """Take an acceptance or a dismissal back."""
    if not chart.reviewed:
        raise InputError("this chart has not been accepted.")
    return unaccepted(chart)


def unaccepted(chart: Chart) -> Chart:
    if is_dismissed(chart):
        chart = chart.but(status="ok" if _has_table(chart) else "failed", issues=())
    waived = ((spot, mark) for spot, mark in spots_of(chart) if mark.waived)
    chart = with_marks(chart, {spot: mark.but(doubt=_every_doubt(mark), waived="") for spot, mark in waived})
    status = "check" if chart.waived and chart.status == "ok" else chart.status
    return chart.but(status=status, issues=(*chart.waived, *chart.issues), waived=(), reviewed=False)


def settled(chart: Chart) -> Chart:
    """A changed chart is to be accepted anew, so its doubts return. What the verifier said of it no longer holds."""
    chart = (unaccepted(chart) if chart.reviewed else chart).but(confidence=None, unexplained=())
    if not _has_table(chart):
        return chart.but(status="failed", issues=noted("edited", "there are no values yet"))
    general = () if chart.status == "failed" else general_issues(chart)
    doubts = noted("marks", *(f"{count} of the values: {doubt}" for doubt, count in _doubts(chart).items()))
    return chart.but(status="check", issues=(*general, *doubts, *_EDITED))


def general_issues(chart: Chart) -> list[Issue]:
    """Those that are about neither single marks nor the editing."""
    return [issue for issue in chart.issues if issue.code not in ("marks", "edited")]


def with_codes(chart: Chart) -> Chart:
    """A chart from before format version 4 has only sentences. Those that edits keep up to date get their codes."""

    def coded(issue: Issue) -> Issue:
        if issue.code != "other":
            return issue
        summing = any(doubt in issue.text for doubt in _doubts(chart))
        return issue.but(code="marks") if summing else _EDITED[0] if issue.text == _EDITED[0].text else issue

    return chart.but(issues=tuple(map(coded, chart.issues)))


def waived_count(chart: Chart) -> int:
    """How many doubtful values and general issues would return with `reopen`."""
    if not chart.reviewed:
        return 0
    chart = unaccepted(chart)
    return len(general_issues(chart)) + _doubts(chart).total()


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
