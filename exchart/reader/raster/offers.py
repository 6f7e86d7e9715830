"""What may belong to the traced marks: dots over bars, the lines that sum dots up, and ticks on survival curves."""

from collections.abc import Sequence

import numpy as np

from exchart.core.record import Floats
from exchart.core.rects import Rect
from exchart.core.styles import Style
from exchart.core.words import Word
from exchart.reader.interpret.axes.ticks import AxisTicks
from exchart.reader.polylines import distances_to
from exchart.reader.raster.error_bars.caps import capped_ends
from exchart.reader.raster.ink.strokes import Closeup, Stroke
from exchart.reader.raster.markers.detection import LIKELY, marker_peaks, markers_of
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.shapes import OFFERED, ink_at, line, marker, measured, stroke_shape
from exchart.reader.raster.tracing import Tracing
from exchart.reader.scene import Shape

# In steps from label to label: nearly all dots of a group lie this near to its own.
JITTER = 0.3


def dots_over_bars(layout: Layout, words: Sequence[Word], tracing: Tracing) -> list[Shape]:
    lined = any(series.kind for series in tracing.series)
    if tracing.kind != "bar" or lined or len(marker_peaks(layout, words, LIKELY / 2)[0]) < 3:
        return []
    if not len(dots := markers_of(layout, words)):
        return []
    style, size = Style(fill=ink_at(layout, dots.centres)), float(np.median(dots.sizes))
    return measured(layout, [marker((x, y), size, style, OFFERED) for x, y in dots.centres.tolist()])


def are_groups(tracing: Tracing, ticks: AxisTicks, has_scale: bool) -> bool:
    """Whether the markers are many dots to each of these labels."""
    places, labels = np.array([mark.at[int(ticks.upright)] for mark in tracing.marks]), ticks.places
    if tracing.kind != "scatter" or not len(labels) or len(places) < 2.5 * len(labels):
        return False
    off = abs(places[:, None] - labels).min(axis=1)
    if not has_scale:
        return len(places) > 1.3 * len(labels) * len(tracing.series) or len(tracing.series) == len(labels)
    return bool(np.median(off) > 1 and np.percentile(off, 97) < JITTER * np.diff(labels).min(initial=np.inf))


def summing_strokes(closeup: Closeup, tracing: Tracing, along: int) -> list[Shape]:
    """The strokes across groups of dots that stand `along` an axis, and the error bars of those."""
    dots, area = np.array([mark.at for mark in tracing.marks]), closeup.area
    across = [one for one in closeup.strokes(along) if _is_among(one, dots, area, along, tracing.marker)]
    centres = np.reshape([(one.middle, one.level) for one in across], (-1, 2))[:, :: -1 if along else 1]
    widest = [i for i, one in enumerate(across) if not any(_is_cap_of(one, other, across) for other in across)]
    ends = capped_ends(closeup, centres[widest], np.array([across[i].length for i in widest]), 1 - along)
    shapes = [stroke_shape(stroke, along) for stroke in across]
    for index, own in zip(widest, ends, strict=True):
        if np.isfinite(own).any():
            stem = np.tile(centres[index], (2, 1))
            stem[:, 1 - along] = np.where(np.isfinite(own), own, across[index].level)
            shapes.append(line(stem, shapes[index].style, OFFERED))
    if np.isnan(ends).all():
        stems = (one for one in closeup.strokes(1 - along) if (abs(centres[:, along] - one.level) < 1.5).any())
        shapes += [stroke_shape(one, 1 - along) for one in stems if one.length > 1.5 * tracing.marker]
    return measured(closeup.layout, shapes)


def _is_among(stroke: Stroke, dots: Floats, area: Rect, along: int, size: float) -> bool:
    under = abs(dots[:, along] - stroke.middle) < stroke.length / 2 + size
    inside = area[1 - along] + 2 * size / 3 < stroke.level < area[3 - along] - 5
    return bool(under.any() and inside and 1.3 * size < stroke.length < 0.8 * (area[along + 2] - area[along]))


def _is_cap_of(stroke: Stroke, other: Stroke, every: Sequence[Stroke]) -> bool:
    """A mean line is longer than its caps, or lies between two that are as long."""
    column = [one.level for one in every if abs(one.middle - stroke.middle) < 3]
    if other is stroke or abs(other.middle - stroke.middle) >= 3:
        return False
    outer = stroke.level in (min(column), max(column)) and min(column) < other.level < max(column)
    return other.length > 1.2 * stroke.length or (outer and other.length > 0.85 * stroke.length)


def ticks_on_steps(closeup: Closeup, tracing: Tracing, em: float) -> list[Shape]:
    """The short upright strokes that cross a step curve."""
    lines = [np.array([mark.at for mark in one.marks]) for one in tracing.series if len(one.marks) > 4]
    steps = [one for one in lines if tracing.kind == "line" and not np.diff(one, axis=0).prod(axis=1).any()]
    short = [stroke_shape(one, 1) for one in closeup.upright if one.length < 1.2 * em] if steps else []
    off = (min(distances_to(curve, shape.points).max() for curve in steps) for shape in short)
    return measured(closeup.layout, [shape for shape, apart in zip(short, off, strict=True) if apart > 1.5])
