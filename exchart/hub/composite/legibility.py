"""Whether a careful person could read a journal's figure, whose series may differ in shape or hatching alone."""

from itertools import combinations, pairwise

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from exchart.core.chart import Chart
from exchart.core.parts import parts_of
from exchart.core.record import Floats, Pixels
from exchart.hub.legibility import APART, STROKE_CONTRAST, IllegibleError, layout_flaw, text_flaw
from exchart.hub.specimens import AUGMENTATION_TRIES, SMALLEST_MARKER, STRENGTH
from exchart.synth.augment import augment
from exchart.synth.drawing import NO_GROUP, Drawing

# Pixels. Most of a journal's markers are no larger.
MARKER = 11
# Pixels. On a shorter axis, one pixel is worth too much of the range.
SHORTEST_AXIS = 120


def worn(drawing: Drawing, rng: Generator) -> Drawing:
    """Filtered and augmented, as the standard charts are."""
    if flaw := axes_flaw(drawing.chart) or series_flaw(drawing) or parts_flaw(drawing) or layout_flaw(drawing, MARKER):
        raise IllegibleError(flaw)
    by_colour = len(drawing.chart.series) > 1 and np.ptp(drawing.image, axis=2).any()
    for _ in range(AUGMENTATION_TRIES):
        changed = augment(drawing, rng, STRENGTH, with_jpeg=False)
        greyed = by_colour and "greyscale" in changed.augmentations
        if not (flaw := "its series look alike" if greyed else text_flaw(changed) or ink_flaw(changed)):
            return changed
    raise IllegibleError(flaw)


def axes_flaw(chart: Chart) -> str:
    for axis in filter(None, (chart.x, chart.y, chart.y2)):
        if np.hypot(*np.subtract(axis.start, axis.end)) < SHORTEST_AXIS:
            return "its plot is too small"
        if len(axis.ticks) < 2 and axis.scale != "category":
            return "an axis has no scale"
        # The tables count as the ticks do, and are scored by their plain numbers.
        if axis.suffix_factor != 1 or (axis.scale == "date" and not chart.categories):
            return "its values are no plain numbers"
    if chart.y2 and sum(chart.kind_of(one) == chart.kind_of(chart.series[-1]) for one in chart.series) > 1:
        return "nothing says which series is on the second axis"
    return ""


def series_flaw(drawing: Drawing) -> str:
    series = drawing.chart.series
    if len(series) > 1 and not all(one.name for one in series):
        return "its series have no names"
    lines = [shape.group for shape in drawing.shapes if shape.kind == "stroke" and shape.group != NO_GROUP]
    if len(set(lines)) < len(lines):
        return "its lines look alike"
    if drawing.chart.kind in ("bar", "box"):
        marked = any(one.kind for one in series)
        dots = sum(len(shape.points) for shape in drawing.shapes if shape.kind == "markers")
        if not marked and dots > sum(len(mark.box.outliers) for one in series for mark in one.marks if mark.box):
            return "single measurements are strewn over its marks"
    return ""


def parts_flaw(drawing: Drawing) -> str:
    """Of what a mark has besides its own place."""
    chart = drawing.chart
    marks = [(series, mark) for series in chart.series for mark in series.marks]
    for series, mark in marks:
        own = np.array([mark.at, *parts_of(chart, series, mark).values()])
        if (cdist(own, own)[np.triu_indices(len(own), 1)] < (2 * APART if mark.box else APART)).any():
            return "the parts of a mark hide each other"
        if mark.box and not (mark.box.low and mark.box.high):
            return "a whisker is too short to be seen"
        if mark.base and np.hypot(*np.subtract(mark.base, mark.at)) < APART:
            return "a band is too thin"
        if mark.radius and not (chart.sizes and 2 * mark.radius > SMALLEST_MARKER):
            return "a bubble's size cannot be read"
    for (_, one), (_, other) in combinations(marks, 2):
        if one.radius and other.radius and np.hypot(*np.subtract(one.at, other.at)) < max(one.radius, other.radius):
            return "a bubble hides another"
    # A box's whiskers start at its ends, and those of an error bar at one point.
    whiskers = [shape.points for shape in drawing.shapes if shape.kind == "whisker"]
    for first, second in combinations(whiskers, 2):
        apart = np.maximum(first.min(axis=0) - second.max(axis=0), second.min(axis=0) - first.max(axis=0)).max()
        if apart < 2 * APART and not np.allclose(first[0], second[0]):
            return "its error bars run into each other"
    return ""


def ink_flaw(drawing: Drawing) -> str:
    """Every mark, end and stroke stands out from what is around it, as a black line on a black bar does not."""
    chart = drawing.chart
    for series in chart.series:
        for mark in series.marks:
            reach = round(mark.radius or 0) + (MARKER if chart.kind_of(series) in ("scatter", "line") else 2 * APART)
            for at in (mark.at, *parts_of(chart, series, mark).values()):
                left, top = np.maximum(np.subtract(at, reach).astype(int), 0)
                patch = drawing.image[top : top + 2 * reach, left : left + 2 * reach]
                if np.linalg.norm(np.ptp(patch, axis=(0, 1))) < STROKE_CONTRAST:
                    return "a mark is too faint"
    for shape in drawing.shapes:
        straight = shape.kind in ("whisker", "median") or (shape.kind == "stroke" and chart.kind == "bar")
        if straight and not all(is_seen(drawing.image, *leg) for leg in pairwise(shape.points)):
            return "a stroke is lost in its ground"
        if shape.kind == "whisker":
            start, end = shape.points
            beyond = end + np.outer([APART, APART + MARKER], end - start) / np.linalg.norm(end - start)
            if stands_out(drawing.image, *beyond).all():
                return "a whisker runs along a gridline"
    return ""


def is_seen(image: Pixels, start: Floats, end: Floats) -> bool:
    """Dashes and markers hide much of a stroke, so a quarter will do: of each half, if it is long."""
    halves = stands_out(image, start, end).reshape(2, -1).mean(axis=1)
    return bool((halves.mean() if np.linalg.norm(end - start) < 4 * MARKER else halves.min()) >= 0.25)


def stands_out(image: Pixels, start: Floats, end: Floats) -> NDArray[np.bool_]:
    """At places along a stroke, whether it differs from both of its sides."""
    across = (end - start)[::-1] * [1, -1] / max(float(np.linalg.norm(end - start)), 1)
    places = np.linspace(start, end, 24)[:, None] + np.array([-4, 4, -0.5, 0, 0.5])[:, None] * across
    xs, ys = np.moveaxis(places.astype(int).clip(0, np.subtract(image.shape[1::-1], 1)), 2, 0)
    colours = image[ys, xs].astype(float)
    contrast = np.linalg.norm(colours[:, 2:, None] - colours[:, None, :2], axis=3).min(axis=2).max(axis=1)
    return np.asarray(contrast >= STROKE_CONTRAST)
