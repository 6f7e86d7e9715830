"""From a forest plot's marks and text to its chart."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from exchart.core.axes import Axis
from exchart.core.chart import Chart, ErrorBar, Guide, Stated
from exchart.core.rects import Rect, around
from exchart.reader.interpret.axes.categories import Slots
from exchart.reader.interpret.axes.slots import category_axis
from exchart.reader.interpret.figure import Rule
from exchart.reader.interpret.kinds.forest.columns import (
    POOLED,
    Printed,
    has_interval,
    name_in,
    subgroups,
    triples_in,
    weight_in,
)
from exchart.reader.interpret.kinds.forest.estimates import Estimate, find_estimates
from exchart.reader.interpret.labels import quoted
from exchart.reader.interpret.looks import Look
from exchart.reader.interpret.plot import Plot, Trace
from exchart.reader.scene import Text

# The share of the axis by which a mark may miss what is printed for it.
AGREEING = 0.01


def forest_chart(plot: Plot) -> Chart | None:
    """None for any other plot. Means with error bars need a diamond, a null line or printed intervals."""
    across, down = plot.sides
    if not (axis := across.axis) or (down.axis and down.row and len(down.row.tied) > 1):
        return None
    marks = find_estimates(plot)
    levels = np.array([mark.y for mark in marks])
    if (
        len(marks) < 3
        or np.diff(levels).min() < 0.5 * plot.em
        or sum(bool(one.ends) for one in marks) < 0.5 * len(marks)
    ):
        return None
    posts = _posts(plot, axis, levels)
    cells, lefts, headings = _cells(plot, marks)
    printed = 2 * sum(map(has_interval, cells)) > len(marks)
    table = printed or any(mark.is_diamond for mark in marks)
    if sum(map(bool, lefts)) < 0.7 * len(marks) or not (table or (posts and not _has_series(plot, marks))):
        return None
    names = [name_in(own) for own in lefts]
    pooled = [mark.is_diamond or bool(POOLED.match(name)) for mark, name in zip(marks, names, strict=True)]
    groups = subgroups(list(zip(levels.tolist(), names, pooled, strict=True)), headings)
    heading, traces = _weight_heading(plot, levels[0]), []
    for group in dict.fromkeys(groups):
        own = [index for index, name in enumerate(groups) if name == group]
        points, blur = np.array([(marks[i].x, marks[i].y) for i in own]), marks[own[0]].shapes[0].uncertainty
        traces.append(trace := Trace("scatter", Look(), points, uncertainty=blur, name=group, categories=own))
        for number, index in enumerate(own):
            trace.add(number, pooled=pooled[index], weight=weight_in(cells[index], heading))
            trace.add(number, **_interval(plot, axis, marks[index], cells[index]))
    _claim_all(plot, marks, posts, cells)
    plot.doubt("axis", *across.doubts)
    if unmarked := _unmarked_rows(plot, cells):
        plot.doubt("unused text", f"no mark was found for the printed {quoted(unmarked)}")
    return Chart(
        kind="scatter",
        form="forest",
        x=axis,
        y=category_axis(down, Slots(levels, tuple(names))),
        horizontal=True,
        categories=tuple(names),
        series=tuple(trace.series("scatter", across.miss, plot.figure.scene.origin) for trace in traces),
        guides=tuple(Guide(role="reference", points=((one.level, one.low), (one.level, one.high))) for one in posts),
    )


def _posts(plot: Plot, axis: Axis, levels: np.ndarray) -> list[Rule]:
    """The lines down through the rows, without the frame and the grid."""
    area = plot.area
    rules = plot.figure.rules[1].within(area.left + 0.2 * plot.em, area.right - 0.2 * plot.em, levels[0], levels[-1])
    rules = [one for one in rules if not one.is_side and one.length > max(0.5 * np.ptp(levels), 2.5 * plot.em)]
    grid = [one for one in rules if one.shape in plot.figure.furniture]
    steps = np.diff([one.level for one in grid])
    # Lines at a pooled estimate and at its ends may have a tick each.
    grid = [] if axis.scale == "linear" and len(steps) and np.ptp(steps) > 2 * plot.slack else grid
    return [one for one in rules if one not in grid or sum(other.shape.style == one.shape.style for other in grid) < 2]


def _has_series(plot: Plot, marks: Sequence[Estimate]) -> bool:
    """Whether a legend tells its markers apart."""
    styles, own = {mark.shapes[0].style.colour for mark in marks}, {shape for mark in marks for shape in mark.shapes}
    return len({key.look.colour for key in plot.keys if own.isdisjoint(key.pieces)} & styles) > 1


def _cells(plot: Plot, marks: Sequence[Estimate]) -> tuple[list[list[Text]], list[list[Text]], list[Text]]:
    """Each row's texts, those of them that name it, and the lines between the rows in the names' column."""
    figure, em = plot.figure, plot.em
    top, bottom, reach = marks[0].y, marks[-1].y, min(0.5 * min(np.diff([mark.y for mark in marks])), 0.75 * em)
    beside = [one for one in figure.areas if one.top < bottom and one.bottom > top and one.gap(plot.area) > 0]
    start = max((one.right for one in beside if one.right < plot.area.left), default=-np.inf)
    stop = min((one.left for one in beside if one.left > plot.area.right), default=np.inf)
    level = sorted(
        (one for one in figure.scene.texts if one.is_level and one.box.left < stop),
        key=lambda one: (one.box.left, one.box.top),
    )
    ticks = set(plot.sides[0].texts)
    rows = [[one for one in level if abs(one.centre[1] - mark.y) < reach and one not in ticks] for mark in marks]

    def before(least: float) -> list[list[Text]]:
        edges = [min(mark.x, plot.area.centre[0]) for mark in marks]
        return [
            [one for one in row if least < one.box.left and one.centre[0] < edge]
            for row, edge in zip(rows, edges, strict=True)
        ]

    def worded(own: list[Text]) -> list[Text]:
        return own[next((index for index, one in enumerate(own) if re.search(r"[^\W\d]{2}", one.text)), len(own)) :]

    # Plots side by side may share the names at the left of the first.
    lefts = before(start)
    if np.isfinite(start):
        lefts = [worded(own) for own in lefts]
        if 2 * sum(map(bool, lefts)) < len(marks):
            lefts = [
                [one for one in own if one.box.left < min(other.left for other in beside)] for own in before(-np.inf)
            ]
    firsts = [own[0].box for own in lefts if own]
    column = around(firsts).grown(2 * em) if firsts else Rect(0, 0, 0, 0)
    between = [
        one
        for one in level
        if top - 2.5 * max(marks[1].y - top, em) < one.centre[1] < bottom
        and column.left < one.box.left < column.centre[0]
        if min(abs(one.centre[1] - mark.y) for mark in marks) >= reach
    ]
    headings = list({round(one.centre[1] / (0.5 * em)): one for one in reversed(between)}.values())
    return [[one for one in row if one.box.left > start] for row in rows], lefts, headings


def _unmarked_rows(plot: Plot, cells: Sequence[Sequence[Text]]) -> list[str]:
    """The intervals that are printed in line with those of the rows, and are in none."""
    own = [one for row in cells for one in row if has_interval([one])]
    others = [one for one in plot.figure.scene.texts if one not in own and has_interval([one])]
    elsewhere = [area for area in plot.figure.areas if area.share_in(plot.area) < 0.5]

    def is_in_line(text: Text) -> bool:
        near = any(abs(text.box.right - one.box.right) < plot.em and text.box.gap(one.box) < 3 * plot.em for one in own)
        return near and not any(area.top < text.centre[1] < area.bottom for area in elsewhere)

    return [one.text for one in others if is_in_line(one)]


def _weight_heading(plot: Plot, top: float) -> Text | None:
    words = (word for text in plot.figure.scene.texts for word in text.words or [text])
    over = [
        one
        for one in words
        if re.match(r"%?weight", one.text, re.IGNORECASE) and 0 < top - one.centre[1] < 10 * plot.em
    ]
    return max(over, key=lambda one: (round(one.centre[1] / (3 * plot.em)), one.centre[0]), default=None)


def _interval(plot: Plot, axis: Axis, mark: Estimate, cells: Sequence[Text]) -> dict[str, Any]:
    """With the printed numbers, if they agree with what is drawn."""
    way = 1 if axis.value_at((mark.x + 1, mark.y)) > axis.value_at((mark.x, mark.y)) else -1
    ends, cut = list(mark.ends or (mark.x, mark.x))[::way], list(mark.cut)[::way]
    reach = 1.5 * plot.slack + AGREEING * plot.area.width
    if mark.is_diamond and plot.figure.scene.origin == "measured":
        # A picture loses its thin tips.
        reach += 0.25 * float(np.ptp(ends))

    def agrees(number: Printed, x: float, beyond: int = 0) -> bool:
        value = axis.value_at((x, mark.y))
        slack = number.rounding + reach * axis.per_pixel(value)
        return abs(number.value - value) <= slack or (number.value - value) * beyond > 0

    # An interval that is shorter than its marker does not show.
    hidden = mark.ends is None or (np.ptp(ends) < mark.shapes[0].size and not mark.is_diamond)
    fitting = (
        (estimate, low, high)
        for estimate, low, high in triples_in(cells)
        if agrees(estimate, mark.x) and low.value <= estimate.value <= high.value
        if (hidden and has_interval(cells)) or (agrees(low, ends[0], -cut[0]) and agrees(high, ends[1], cut[1]))
    )
    pixels = [None if gone or mark.ends is None else (end, mark.y) for end, gone in zip(ends, cut, strict=True)]
    bar = ErrorBar(low=pixels[0], high=pixels[1])
    if numbers := next(fitting, None):
        stated = Stated(value=numbers[0].value, source="printed")
        return {"stated": stated, "x_error": bar.but(printed_low=numbers[1].value, printed_high=numbers[2].value)}
    doubt = "its printed numbers do not agree with its mark, which was taken" * has_interval(cells)
    return {"x_error": bar if any(pixels) else None, "doubt": doubt}


def _claim_all(plot: Plot, marks: Sequence[Estimate], posts: Sequence[Rule], cells: Sequence[Sequence[Text]]) -> None:
    """The plot then reaches round its whole table."""
    drawn = [shape for mark in marks for shape in mark.shapes]
    plot.claim((*drawn, *(post.shape for post in posts), *(text for row in cells for text in row)))
    tall, wide = 2.5 * plot.em, 0.95 * plot.area.width
    rules = (one for one in plot.free if one.box.width > wide and (one.is_rectangle or one.box.height < plot.slack))
    plot.claim(
        (
            *rules,
            *(one for one in plot.free if one.box.height > tall and (one.is_rectangle or one.box.width < plot.slack)),
        )
    )
    plot.used_keys.update(plot.keys)
    plot.reach = around([*(shape.box for shape in drawn), *(text.box for row in cells for text in row)])
