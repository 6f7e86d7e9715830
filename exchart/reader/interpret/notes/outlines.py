"""Outlines that only pick out a part of the plot: a cluster's ellipse or hull, and the part that an inset enlarges."""

from collections.abc import Sequence

import numpy as np

from exchart.core.rects import Rect
from exchart.reader.interpret.kinds.bands import is_tint
from exchart.reader.interpret.plot import Plot, Trace
from exchart.reader.polylines import contains, distances, turns_of, without_repeats
from exchart.reader.scene import Shape


def claim_hulls(plot: Plot, markers: Sequence[Trace]) -> None:
    """Convex patches that hold most markers of their own colour. A band has a line along its middle instead."""
    clouds = [one for one in markers if one.kind == "scatter" and len(one.points) > 2]
    patches = [one for one in plot.free if one.closed and one.style.fill and one.size > 2 * plot.em] if clouds else []
    for patch in (one for one in patches[:40] if not one.is_rectangle and _is_convex(one)):
        samples = (one.points[:100] for one in clouds if is_tint(patch.style.colour, one.look.colour))
        # A hull's corners are markers themselves.
        wider = patch.points + 0.02 * (patch.points - patch.points.mean(axis=0))
        if any(np.mean([contains(wider, place) for place in sample]) > 0.6 for sample in samples):
            plot.claim([patch])


def _is_convex(patch: Shape) -> bool:
    outline = without_repeats(patch.points, 0.5)
    return len(outline) > 2 and bool(abs(turns_of(outline)).sum() < 2.3 * np.pi) and not _has_upright_ends(patch)


def _has_upright_ends(patch: Shape) -> bool:
    x, y = patch.points.T
    return all(np.ptp(y[abs(x - side) < 0.02]) > 1 for side in (x.min(), x.max())) and not patch.is_curved


def claim_zoom(plot: Plot) -> None:
    """The box round the part that an inset shows, and the lines from its corners to those of the inset."""
    insets = [one for one in plot.figure.areas if one.share_in(plot.area) > 0.8 > plot.area.share_in(one)]
    for inset in insets:
        boxes = [one for one in plot.free if one.is_rectangle and not one.style.fill]
        near = plot.figure.free(plot.figure.scene.shapes_in(inset.grown(plot.slack)))
        for line in (one for one in near if len(one.points) == 2 and _has_end_at(one, inset, plot)):
            own = [box for box in boxes if _has_end_at(line, box.box, plot)]
            plot.claim([line, *own] if own else [])


def _has_end_at(line: Shape, box: Rect, plot: Plot) -> bool:
    corners = [(x, y) for x in box[::2] for y in box[1::2]]
    return bool(distances(line.points, corners).min() < 0.4 * plot.em)
