"""Series that explain their shapes and may still be wrong, with the reason for each."""

from collections.abc import Iterator, Sequence

import numpy as np

from exchart.core.issues import Issue, noted
from exchart.reader.interpret.axes.rows import FARTHEST_TICK, LONGEST_TICK
from exchart.reader.interpret.axes.spans import span_of
from exchart.reader.interpret.looks import paint_of, same_colour
from exchart.reader.interpret.plot import Plot, Trace
from exchart.reader.polylines import is_rectilinear, turns_of
from exchart.reader.scene import STRAIGHT

# In sizes of the text: how far from a plot a legend that was not found, or the rest of the plot, may be.
NEARBY = 8
# Radians. At a sharper bend, a gap between two dashes may hide the peak.
SHARP = 1.0


def suspicions(plot: Plot, traces: Sequence[Trace]) -> Iterator[Issue]:
    solids = [trace for trace in traces if trace.kind in ("bar", "box")]
    dots = [
        one
        for one in traces
        if one.kind == "scatter" and not one.is_solid and len(set(one.categories or ())) < len(one.categories or ())
    ]
    if dots and solids:
        yield from noted("series", "the dots over the bars may be their samples, and are given as series of their own")
    elif dots:
        yield from noted("series", "several dots stand in one category, and what sums them up may have been missed")
    if any(trace.is_motley for trace in traces):
        yield from noted("series", "the markers have many colours, whose meaning is not read")
    alike = all(same_colour(trace.look.colour, solids[0].look.colour) for trace in solids)
    if len(solids) > 1 and not alike and not any(trace.name for trace in traces):
        yield from noted("names", "some series have no name: check that they are told apart rightly")
    if _has_marks_outside(plot, traces):
        yield from noted("unexplained ink", "shapes that look like its marks lie outside the plot, and were not read")
    spare = (label for labels in plot.figure.spare_axes if plot.figure.claimed.isdisjoint(labels) for label in labels)
    if len(traces) > 1 and any(0 < label.box.gap(plot.area) < NEARBY * plot.em for label in spare):
        yield from noted("second axis", "a further axis stands by the plot, and no series was put on it")
    if plot.keys and not plot.used_keys and not plot.has_own_legend:
        yield from noted("names", "the legend beside the plot fits none of its series")
    if any(_has_other_ticks(plot, along) for along in (0, 1)):
        yield from noted("axis", "an axis has no numbers and other ticks than its neighbour's, whose scale was used")
    elif _has_no_ticks(plot):
        yield from noted("axis", "the y axis has neither numbers nor ticks, and its neighbour's scale was used")
    for line in (trace for trace in traces if trace.kind == "line" and not trace.look.marker and len(trace.points) > 3):
        steps = np.diff(line.points, axis=0)
        if is_rectilinear(line.points, STRAIGHT) and steps[:, 0].min() < -1 < 1 < steps[:, 0].max():
            yield from noted("series", "a line of right angles turns back, and may be the outline of bars")
        in_dashes = line.look.line and line.look.line.dashes and line.uncertainty > 0.2
        if in_dashes and (abs(turns_of(line.points)[1:-1]) > SHARP).sum() > 1:
            yield from noted("series", "a line is drawn dash by dash, so its peaks may be cut off")


def _has_other_ticks(plot: Plot, along: int) -> bool:
    row, em = plot.sides[along].row, plot.em
    if not (row and plot.sides[along].axis) or row.box.gap(plot.area) < FARTHEST_TICK * em:
        return False
    side = plot.area.left if along else plot.area.bottom
    strokes = plot.figure.rules[1 - along].within(*span_of(plot.area.grown(1), along), side - 1, side + 1)
    ticks = np.array([one.level for one in strokes if one.length < LONGEST_TICK * em and not one.is_side])
    return len(ticks) > 2 and (abs(row.places[:, None] - ticks).min(axis=1) < 0.1 * em).mean() < 0.7


def _has_no_ticks(plot: Plot) -> bool:
    """Whether nothing bears out a scale that it takes from a panel which stands far enough off to have its own."""
    row, area, em = plot.sides[1].row, plot.area, plot.em
    if not (row and plot.sides[1].axis) or row.box.gap(area) < FARTHEST_TICK * em:
        return False
    if any(
        0 <= area.left - one.right < FARTHEST_TICK * em and one.common(area).height > 0 for one in plot.figure.areas
    ):
        return False
    ticked = (plot.figure.rules[0].at(place, 0.1 * em, area.left - em, area.left + em) for place in row.places)
    return bool(np.mean([any(not rule.is_side for rule in own) for own in ticked]) < 0.6)


def _has_marks_outside(plot: Plot, traces: Sequence[Trace]) -> bool:
    figure = plot.figure
    looks = {(paint_of(one.look.solid), one.look.symbol) for one in traces if one.look.solid}
    looks |= {(paint, "square") for paint, _ in looks if paint[0] and len(traces) > 1}
    near = figure.free(figure.scene.shapes_in(plot.area.grown(NEARBY * plot.em))) if looks else []
    loose = (one for one in near if one.closed and one not in figure.placed and one.shown.gap(plot.area) > -1)
    loose = (one for one in loose if all(key.sample.gap(one.box) > 0 for key in plot.keys))
    solid = (one for one in loose if min(one.shown.width, one.shown.height) > 0.3 * plot.em)
    return any((paint_of(one.style), one.symbol) in looks and (one.symbol or one.is_rectangle) for one in solid)
