"""Having the reader trace the marks with the axes that a person has set."""

import math

from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.core.record import Move, Pixels
from exchart.core.template import Template
from exchart.formats.borders import without_border
from exchart.review.apart import reading_threads
from exchart.review.edits import finished
from exchart.review.edits.calibration import axes_of
from exchart.review.edits.categories import evenly_labelled
from exchart.review.reading import picture_of
from exchart.review.renaming import named_as_before


def traced(chart: Chart) -> Chart:
    """The reader's marks in place of the chart's own, on the chart's axes."""
    from exchart.reader import read_chart

    if chart.kind is None:
        raise InputError("choose the type of chart first.")
    (pixels, back), frame = _panel(chart), _frame(chart)
    template = Template.of(chart.template) if chart.template else None
    found = read_chart(pixels, template, frame=frame.moved(back.inverse), threads=reading_threads()).moved(back)
    if found.status == "failed":
        raise InputError(f"the reader could not trace the marks: {' '.join(found.reasons)}")
    found = named_as_before(found, chart).but(source=chart.source, bounds=chart.bounds, error_bars=chart.error_bars)
    # Its reasons are new even where they read like the old ones.
    return finished(chart.but(reasons=("",)), found)


def _panel(chart: Chart) -> tuple[Pixels, Move]:
    """The chart's part of its picture, and the way from its pixels to the chart's."""
    picture = picture_of(chart)
    corners = chart.bounds or ((0, 0), picture.size)
    (left, top), (right, bottom) = (
        (max(math.floor(side / picture.shrink), 0) for side in corner) for corner in corners
    )
    if not (pixels := without_border(picture.pixels)[top : bottom + 1, left : right + 1].copy()).size:
        raise InputError("the chart's panel lies off its picture.")
    return pixels, Move.of(zoom=picture.shrink, source=(-left, -top))


def _frame(chart: Chart) -> Chart:
    """What the reader is to take as given: the type, the axes, and the categories as they are now named."""
    axes = axes_of(chart)
    frame = Chart(kind=chart.kind, horizontal=chart.horizontal, polar=chart.polar)
    frame = frame.but(x=axes.get("x"), y=axes.get("y"), y2=axes.get("y2"))
    if not evenly_labelled(chart):
        return frame
    return frame.but(categories=chart.categories, **{"y" if chart.horizontal else "x": chart.position_axis})
