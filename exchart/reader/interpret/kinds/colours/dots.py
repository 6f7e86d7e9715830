"""Markers whose colours are values on a colour bar."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from exchart.core.record import point
from exchart.reader.interpret.plot import Plot, Trace, as_one
from exchart.reader.scene import Shape

# In sizes of the text: a colour bar that is further from a plot may be meant for another.
NEARBY = 8
_OFF_SCALE = "its colour is not on the colour bar"


def with_colours(plot: Plot, markers: list[Trace]) -> list[Trace]:
    """Those that lie on the nearest fitting bar are one series for each outline."""
    scales = sorted(plot.figure.colour_scales, key=lambda one: one.box.gap(plot.area))
    shapes = [shape for trace in markers for shape in trace.shapes or ()]
    paints = np.array([shape.style.fill or shape.style.colour for shape in shapes], float).reshape(-1, 4)
    # A bar may show its colours as pale as translucent markers are, or in full.
    ways = paints[:, :3], 255 - (255 - paints[:, :3]) * paints[:, 3:] / 255
    for scale in scales if len(np.unique(paints, axis=0)) > 2 else ():
        places, _ = min((scale.locate(colours) for colours in ways), key=lambda found: np.isnan(found[0]).sum())
        if np.isfinite(places).mean() > 0.8:
            plot.colours = scale.axis
            # In a JPEG the rim of a pale dot is darker than its middle, and passes for short strokes.
            rooms = [one.box.grown(plot.slack) for one in shapes if one.uncertainty]
            plot.claim(one for one in plot.free if not one.closed and any(room.holds(one.box) for room in rooms))
            plot.doubt("axis", *scale.doubts)
            return _by_outline(markers, dict(zip(shapes, places, strict=True)))
    if any(bar.gap(plot.area) < NEARBY * plot.em for bar in plot.figure.colour_bars):
        plot.doubt("axis", "a colour scale stands beside the plot, and its values are not read")
    return markers


def _by_outline(markers: list[Trace], places: dict[Shape, np.ndarray]) -> list[Trace]:
    alike, others = defaultdict[str, list[Trace]](list), list[Trace]()
    for trace in markers:
        own = {
            index: places[shape] for index, shape in enumerate(trace.shapes or ()) if np.isfinite(places[shape]).all()
        }
        for index in range(len(trace.points)) if own else ():
            trace.add(index, **({"colour": point(own[index])} if index in own else {"doubt": _OFF_SCALE}))
        (alike[trace.look.symbol] if own else others).append(trace)
    return [*(replace(as_one(own), is_motley=False) for own in alike.values()), *others]
