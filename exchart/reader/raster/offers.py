"""What may belong to the traced marks: the ticks on survival curves."""

import numpy as np

from exchart.core.rects import Rect
from exchart.reader.interpret.kinds.survival.curves import LONGEST_TICK
from exchart.reader.polylines import distances_to
from exchart.reader.raster.ink.strokes import Closeup
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.shapes import measured, stroke_shape
from exchart.reader.raster.tracing import Tracing
from exchart.reader.scene import Shape

# Pixels by which a tick reaches beyond the edge of its curve.
STICKS_OUT = 1.3


def ticks_on_steps(layout: Layout, tracing: Tracing) -> list[Shape]:
    """The short upright strokes that stick out from a step curve, as its own dashes do not."""
    lines = [np.array([mark.at for mark in one.marks]) for one in tracing.series if len(one.marks) > 3]
    steps = [one for one in lines if tracing.kind == "line" and not np.diff(one, axis=0).prod(axis=1).any()]
    strokes = Closeup(layout, Rect(*layout.plot).grown(4)).upright if steps else []
    short = [one for one in strokes if 1.6 * one.width < one.length < LONGEST_TICK * layout.em]
    ticks = []
    for stroke in short:
        shape = stroke_shape(stroke, 1)
        ends = np.min([distances_to(curve, shape.points) for curve in steps], axis=0)
        if ends.max() > STICKS_OUT + stroke.width / 2 and ends.min() < 0.7 * stroke.length:
            ticks.append(shape)
    usual = np.median([tick.size for tick in ticks] or [0])
    return measured(layout, [tick for tick in ticks if tick.size > 0.6 * usual])
