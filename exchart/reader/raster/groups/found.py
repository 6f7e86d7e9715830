"""What every way of drawing groups has: an axis of categories, and dots that keep to those."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from exchart.core.chart import Kind
from exchart.core.record import Floats, point
from exchart.core.styles import Style
from exchart.core.words import Word
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.axes.ticks import AxisTicks
from exchart.reader.raster.axes.axis_ticks import straight_ticks
from exchart.reader.raster.groups.dots import Dots
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.shapes import OFFERED, ink_at, marker, measured
from exchart.reader.raster.tracing import Tracing
from exchart.reader.scene import Shape

# In steps from label to label: nearly all dots of a group lie this near to its own.
JITTER = 0.3
# Fewer dots to a label than this are the markers of series.
FEWEST_DOTS = 2.5
CROWDED = "dots crowd here, and may hide another"


class Groups(NamedTuple):
    # With the kind that the marks have shown.
    layout: Layout
    tracing: Tracing
    # The dots over bars and boxes, or the lines among dots.
    offered: list[Shape]


class Categories(NamedTuple):
    along: int
    places: Floats
    pitch: float
    # Whether their labels are numbers on a scale.
    scaled: bool


def has_scale(ticks: AxisTicks) -> bool:
    return bool(ticks.given or any(map(str.isdigit, "".join(ticks.texts)))) and calibrate(ticks).axis is not None


def categories_of(layout: Layout, words: Sequence[Word]) -> Categories | None:
    ticks = [straight_ticks(layout, words, way, wrapped=False) for way in (0, 1)]
    scaled = list(map(has_scale, ticks))
    if not any(scaled):
        return None
    along = int(layout.horizontal) if all(scaled) else scaled.index(False)
    places = np.sort(straight_ticks(layout, words, along, wrapped=True).places)
    pitch = float(np.median(np.diff(places))) if len(places) > 1 else np.ptp(layout.plot[along::2])
    return Categories(along, places, pitch, scaled[along]) if len(places) else None


def are_grouped(dots: Floats, categories: Categories) -> bool:
    """Whether they are many to each label. Over a scale, they must also keep near to those."""
    if len(dots) < FEWEST_DOTS * len(categories.places):
        return False
    off = abs(dots[:, categories.along, None] - categories.places).min(axis=1)
    return not categories.scaled or bool(np.percentile(off, 95) < (JITTER + 0.07) * categories.pitch)


def as_kind(layout: Layout, kind: Kind) -> Layout:
    return replace(layout, kind=kind, kind_confidence=1)


def offered_dots(layout: Layout, dots: Dots) -> list[Shape]:
    style = Style(fill=ink_at(layout, dots.centres)) if len(dots) else Style()
    shapes = [marker(point(centre), dots.size, style, OFFERED) for centre in dots.centres]
    for index in np.flatnonzero(dots.crowded).tolist():
        shapes[index].doubts = {0: CROWDED}
    return measured(layout, shapes)
