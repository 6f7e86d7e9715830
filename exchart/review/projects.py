"""A project, or another file of charts, that has changed since its charts were taken from it."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from exchart.core.chart import Chart
from exchart.core.issues import Issue
from exchart.core.parts import parts_of
from exchart.pipeline.batch.jobs import digest
from exchart.pipeline.output.folder import read_receipt
from exchart.pipeline.output.saved import SAVED_ENDINGS
from exchart.review.document import Document
from exchart.review.edits.status import unaccepted

# A number comes back from our own export with so many digits, and a zero with so many decimals.
_DIGITS, _DECIMALS = 6, 12


def changed_project(document: Path) -> Path | None:
    """The file that this saved chart was taken from, if that is another one now."""
    receipt = read_receipt(document.parent, document.stem)
    if not receipt or not receipt.fingerprint or not receipt.picture.lower().endswith(SAVED_ENDINGS):
        return None
    project = (document.parent / receipt.picture).resolve()
    return project if project.is_file() and digest(project) != receipt.fingerprint else None


def tell_of_change(document: Document, project: Path, charts: list[Chart]) -> None:
    """A person's work stays, and needs a look once for each change, unless the project's `charts` hold it too."""
    state, moment = document.state(), datetime.fromtimestamp(project.stat().st_mtime)
    reason = (
        f"{project.name} was changed on {moment:%Y-%m-%d at %H:%M:%S}, and this chart is from before that. "
        f"To take the chart from it again, delete {document.path.name} and restart the review."
    )
    own = _numbers([state.chart])
    if (issue := Issue(code="file", text=reason)) in (*state.chart.issues, *state.chart.waived):
        return
    if own == _numbers(charts) or any(own == _numbers([one]) for one in charts):
        return
    chart = unaccepted(state.chart)
    document.change(state.revision, lambda _: chart.doubted(issue))


def _numbers(charts: Sequence[Chart]) -> list[str]:
    """Each mark's category, value and x, and the pixels of its parts."""
    marks = []
    for chart in charts:
        for series in chart.series:
            for mark in series.marks:
                place = chart.position(mark) if mark.category is None else None
                parts = (side for pixel in parts_of(chart, series, mark).values() for side in pixel)
                numbers = (round(one or 0, _DECIMALS) + 0.0 for one in (chart.value(series, mark), place, *parts))
                label = "" if mark.category is None else chart.categories[mark.category]
                marks.append(" ".join([label, *(f"{number:.{_DIGITS}g}" for number in numbers)]))
    return sorted(marks)
