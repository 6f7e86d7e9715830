"""What must hold of any chart of its kind, whatever its picture shows."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from exchart.core.axes import Axis
from exchart.core.chart import Chart
from exchart.core.issues import Code, Issue
from exchart.core.record import Point
from exchart.core.rects import Rect
from exchart.reader.interpret.labels import quoted

# Points of a hundred by which a pie's wedges may miss the whole.
WHOLE_PIE = 1.5
# Pixels by which a mark may be on the wrong side of another.
SLACK = 1.5
# The share of an axis's length by which a tick may miss its value.
OFF_SCALE = 0.02
# The share of the step between two categories by which bars may differ in their distance from their labels.
BESIDE_LABEL = 0.2
# Groups may be set apart by twice the usual step, so only under this share of the widest is a step too short.
SQUEEZED = 0.45


def pointing(code: Code, text: str, *places: Point, score: float = 1) -> Issue:
    """An issue at the box round these pixels, if there are any."""
    if not places:
        return Issue(code=code, text=text, score=score)
    (left, top), (right, bottom) = np.min(places, axis=0).tolist(), np.max(places, axis=0).tolist()
    return Issue(code=code, text=text, region=((left, top), (right, bottom)), score=score)


def broken_laws(chart: Chart) -> Iterator[Issue]:
    marks = [(series, mark) for series in chart.series for mark in series.marks]
    if chart.kind == "pie" and abs((total := sum(chart.measured(*one) or 0 for one in marks)) - 100) > WHOLE_PIE:
        yield pointing("law", f"the wedges add up to {total:.0f}%.", *(mark.at for _, mark in marks))
    for series in chart.series if chart.form == "survival" else ():
        steps = np.diff([mark.at[1] for mark in series.marks])
        if (back := np.flatnonzero(steps * np.sign(steps.sum()) < -SLACK)).size:
            yield pointing("law", "a survival curve turns back.", series.marks[back[0] + 1].at)
    if astray := _beside_their_labels(chart):
        yield pointing("categories", "the bars do not stand at their labels: check each one's category.", *astray)
    if squeezed := _squeezed_zeros(chart):
        yield pointing("categories", "a label without a bar may be a part of its neighbour's.", *squeezed)
    for _, mark in marks:
        box = mark.box
        for places in (
            *((bar.low, mark.at, bar.high) for bar in (mark.x_error, mark.y_error) if bar),
            *([(box.low, box.q1, mark.at, box.q3, box.high)] if box else ()),
        ):
            if not _in_order([place for place in places if place]):
                yield pointing("law", "a value lies outside its own error bar or box.", mark.at)
                return


def _beside_their_labels(chart: Chart) -> list[Point]:
    """The bars of a lone series, if they stand at different distances from their labels, as a histogram's do."""
    axis = chart.position_axis
    if chart.kind != "bar" or len(chart.series) != 1 or not (axis and len(axis.ticks) > 1):
        return []
    along, ticks = int(chart.horizontal), {tick.value: tick.at for tick in axis.ticks}
    bars = [one for one in chart.series[0].marks if one.category in ticks and one.origin == "measured"]
    misses = [one.at[along] - ticks[one.category][along] for one in bars]
    pitch = np.median(abs(np.diff([at[along] for at in ticks.values()])))
    return [one.at for one in bars] if bars and np.ptp(misses) > max(BESIDE_LABEL * pitch, 4 * SLACK) else []


def _squeezed_zeros(chart: Chart) -> list[Point]:
    """Bars of zero that stand too close to the next category to be one of their own."""
    axis, along = chart.position_axis, int(chart.horizontal)
    if chart.kind != "bar" or not (axis and axis.scale == "category" and len(axis.ticks) > 2):
        return []
    marks = [(one, mark) for one in chart.series for mark in one.marks]
    drawn = {own[1].category for own in marks if abs(chart.measured(*own) or 0) > (chart.per_pixel(*own) or 0) / 2}
    steps = abs(np.diff([tick.at[along] for tick in axis.ticks], prepend=np.inf, append=np.inf))
    tight = np.minimum(steps[:-1], steps[1:]) < SQUEEZED * steps[1:-1].max()
    return [tick.at for tick, own in zip(axis.ticks, tight, strict=True) if own and tick.value not in drawn]


def _in_order(places: list[Point]) -> bool:
    legs = sum(math.dist(*leg) for leg in pairwise(places))
    return legs < math.dist(places[0], places[-1]) + 2 * SLACK


def misfit_of(axis: Axis) -> list[float]:
    """For each tick, the share of the axis's length by which it misses the value of its label."""
    if axis.scale == "category":
        return []
    ticks = [tick for tick in axis.ticks if tick.value is not None and axis.spacing.holds(tick.value)]
    return [abs(axis.share_of(tick.value or 0) - axis.share_at(tick.at)) for tick in ticks]


def straight_axes(chart: Chart) -> dict[str, Axis]:
    named = {"x": chart.x, "y": chart.y, "second y": chart.y2, "third y": chart.y3}
    return {name: axis for name, axis in named.items() if axis}


def off_scale(chart: Chart) -> Iterator[Issue]:
    """The axes whose own tick labels say otherwise."""
    for name, axis in straight_axes(chart).items():
        if (misses := misfit_of(axis)) and np.mean(np.greater(misses, OFF_SCALE)) >= 0.5:
            texts = quoted([tick.text for tick in axis.ticks], 3)
            text = f"the {name} axis does not agree with its tick labels ({texts})."
            yield pointing("axis", text, *(tick.at for tick in axis.ticks))


def lost_signs(chart: Chart, area: Rect) -> Iterator[Issue]:
    """On the right of a picture's plot, a minus sign may merge with its tick. The axis then seems to run downwards."""
    for name, axis in straight_axes(chart).items():
        ticks = sorted((tick for tick in axis.ticks if tick.value is not None), key=lambda tick: tick.at[1])
        on_the_right = name != "x" and ticks and ticks[0].at[0] > area.centre[0]
        if on_the_right and axis.scale == "linear" and 0 <= (ticks[0].value or 0) < (ticks[-1].value or 0):
            text = f"the {name} axis counts downwards: check that its labels have no minus signs."
            yield pointing("axis", text, *(tick.at for tick in ticks))
