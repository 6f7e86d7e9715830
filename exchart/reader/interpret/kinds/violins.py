"""Violins: the outline of a density in each category, read by the box, the lines or the marker inside it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exchart.reader.interpret.axes.spans import span_of
from exchart.reader.interpret.figure import Rule
from exchart.reader.interpret.kinds.boxes import Body, boxes_of
from exchart.reader.interpret.looks import paint_of
from exchart.reader.interpret.plot import Plot, Solids
from exchart.reader.polylines import distances_to, ring
from exchart.reader.scene import Shape

# An outline of fewer points is a notched box or a marker.
FEWEST_POINTS = 14


def claim_violins(plot: Plot, along: int) -> list[Shape]:
    """Over numbers, each must stand at a label, since an ellipse round points is as symmetric."""
    side = plot.sides[along]
    shapes = [one for one in plot.free if len(one.points) >= FEWEST_POINTS and not one.symbol and not one.is_rectangle]
    shapes = [one for one in shapes[:300] if one.closed and np.ptp(span_of(one.box, 1 - along)) > plot.em]
    violins = [one for one in shapes if _is_whole(plot, one, along) or (not side.axis and _is_half(plot, one, along))]
    if plot.figure.scene.located:
        # Its front end offers no other outlines.
        violins = shapes
    elif side.axis and side.row:
        steps = abs(np.array([one.box.centre[along] for one in violins])[:, None] - side.row.places)
        if (
            len(violins) < max(2, len(side.row.places))
            or steps.min(axis=1).max() > 0.35 * np.diff(side.row.places).min()
        ):
            return []
    if not plot.sides[1 - along].axis or not violins:
        return []
    plot.claim(violins)
    # The fill and the outline may be drawn apart.
    plot.claim(
        one for one in plot.free if len(one.points) >= FEWEST_POINTS and any(_is_edge(one, own) for own in violins)
    )
    plot.form = "violin"
    return list({tuple(np.round(one.box)): one for one in reversed(violins)}.values())[::-1]


def _is_whole(plot: Plot, shape: Shape, along: int) -> bool:
    mirrored = shape.points[:: len(shape.points) // 60 + 1].copy()
    mirrored[:, along] = 2 * shape.box.centre[along] - mirrored[:, along]
    wide = np.ptp(span_of(shape.box, along)) > 0.25 * plot.em
    return bool(wide and distances_to(ring(shape.points), mirrored).max() < 1.5 * plot.slack)


def _is_half(plot: Plot, shape: Shape, along: int) -> bool:
    """One side is straight from end to end, and the other is curved."""
    outline, length = ring(shape.points), np.ptp(span_of(shape.box, 1 - along))
    for side in span_of(shape.box, along):
        on = abs(outline[:, along] - side) < 0.5 * plot.slack
        if abs(np.diff(outline[:, 1 - along]))[on[1:] & on[:-1]].sum() > 0.97 * length:
            return len(np.unique(outline[:, along].round())) > 5 and shape.box.width < 0.6 * plot.area.width
    return False


def _is_edge(stroke: Shape, violin: Shape) -> bool:
    near = violin.box.grown(2).holds(stroke.box) and stroke.size > 0.5 * violin.size
    return near and bool(distances_to(ring(violin.points), stroke.points[::5]).max() < 2)


def painted_like(violins: Sequence[Shape], bodies: list[Body], along: int) -> list[Body]:
    """Boxes that all look alike have the series of the violins round them."""
    if not violins or bodies[0].shape.style.appearance or len({paint_of(body.shape.style) for body in bodies}) > 1:
        return bodies
    return [replace(one, shape=min(violins, key=lambda own: abs(own.box.centre[along] - one.place))) for one in bodies]


def inner_marks(plot: Plot, violins: Sequence[Shape], along: int) -> Solids | None:
    """Where most violins show their quartiles."""
    bodies = [body for violin in violins if (body := _body(plot, violin, along))]
    if len(bodies) < 0.6 * len(violins) or not bodies:
        return None
    if len(bodies) < len(violins):
        plot.doubt("series", "some violins have no marks inside, and give no values")
    if any(body.ends is None for body in bodies):
        plot.doubt("kind", "the violins show no quartiles, and the line in each may be its mean and not its median")
    return boxes_of(plot, bodies, along)


def _body(plot: Plot, violin: Shape, along: int) -> Body | None:
    slack, room = plot.slack, violin.box.grown(1.5 * plot.slack)
    (low, high), (first, last) = span_of(room, along), span_of(room, 1 - along)
    near = (one for one in plot.free if room.grown(0.5 * plot.em).holds(one.box))
    free = {one for one in near if not one.symbol or one.is_rectangle}
    lines = [one for one in plot.figure.rules[along].within(first, last, low, high) if one.shape in free]
    lines = [one for one in lines if not one.is_side and low < one.middle < high and one.length < 1.5 * (high - low)]
    stems = [one for one in plot.figure.rules[1 - along].within(low, high, first, last) if one.shape in free]
    stems = [one for one in stems if not (one.is_side and one.shape.symbol and one.shape.size < 0.6 * plot.em)]
    place, parts = violin.box.centre[along], [one.shape for one in (*lines, *stems)]

    def thickness(stem: Rule) -> float:
        return float(np.ptp(span_of(stem.shape.box, along))) + stem.shape.style.width

    thick = max(stems, key=thickness, default=None)
    thin = [stem for stem in stems if thick and thickness(stem) < 0.7 * thickness(thick)]
    if thick and (thin or thick.is_side):
        place, ends = thick.shape.box.centre[along], thick[1:3]
        dots = [
            one for one in plot.free if one.symbol and abs(one.centre[along] - place) < slack and one is not thick.shape
        ]
        dots = [one for one in dots if ends[0] - slack < one.centre[1 - along] < ends[1] + slack]
        inner = sorted(
            (one for one in lines if ends[0] - slack < one.level < ends[1] + slack),
            key=lambda one: bool(one.shape.style.dashes),
        )
        if not inner and not dots:
            return None
        dot = min(dots, key=lambda one: -min((one.style.fill or (0,))[:3]), default=None)
        median = inner[0].level if inner or not dot else dot.centre[1 - along]
        whiskers = min((one.low for one in thin), default=None), max((one.high for one in thin), default=None)
        return Body(violin, place, high - low, ends, median, whiskers, (*parts, *([dot] if dot and not inner else [])))
    levels = sorted({round(line.level, 2) for line in lines})
    whiskers = (min(one.low for one in stems), max(one.high for one in stems)) if stems else (None, None)
    across = [one for one in levels if all(end is None or abs(one - end) > slack for end in whiskers)]
    if len(across) == 3:
        return Body(violin, place, high - low, (across[0], across[2]), across[1], whiskers, tuple(parts))
    reaching = thick is not None and thick.length > 0.97 * (last - first) - 3 * slack
    # Dots say better what a lone line is.
    bare = not stems and sum(bool(one.symbol) and room.holds(one.box) for one in plot.free) < 3
    if len(across) == 1 and (reaching or bare):
        return Body(violin, place, high - low, None, across[0], whiskers, tuple(parts))
    return None
