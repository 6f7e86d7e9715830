"""A model is asked in order to do better than the reader, so its answer never costs a table that the reader has."""

from exchart.core.chart import Chart
from exchart.core.issues import noted
from exchart.pipeline.drafts.snapping import FAR_OFF

OWN_TABLE = "the model's answer was not used, so this table is the reader's own."
CONTRADICTED = "the marks contradict the model's table."


def or_readers_own(drafted: Chart, own: Chart) -> Chart:
    """The reader's chart, with a note, if the draft has no table or does worse than a reading without doubts."""
    if drafted.status == "failed" and own.status != "failed":
        return own.doubted(*noted("model", OWN_TABLE), *drafted.issues)
    if own.status == "ok" and _is_contradicted(drafted, own):
        return own.doubted(*noted("model", OWN_TABLE, CONTRADICTED))
    return drafted


def _is_contradicted(drafted: Chart, own: Chart) -> bool:
    """Whether most of the model's values were far from any mark, or the draft lacks values that were measured."""
    marks = [mark for series in drafted.series for mark in series.marks]
    measured = [mark for mark in marks if mark.source != "model"]
    if 2 * sum(mark.doubt != FAR_OFF for mark in measured) < len(marks):
        return True
    if own.kind in ("line", "area") and not (own.categories or own.template):
        # A curve has as many points as one cares to take.
        return len(measured) < len(marks) or len(drafted.series) < len(own.series)
    # A bar of no length is as good as none, unless a template asks for it.
    return len(measured) < sum(
        bool(mark.cell) if own.template else abs(own.value(series, mark) or 0) > (own.uncertainty(series, mark) or 0)
        for series in own.series
        for mark in series.marks
    )
