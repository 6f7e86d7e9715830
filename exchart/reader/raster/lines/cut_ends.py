"""The value at the end of a line whose marker the plot's side has cut in half."""

import numpy as np

from exchart.core.chart import Mark, Series
from exchart.core.record import Floats, point
from exchart.reader.raster.lines.strokes import normals_of, offsets
from exchart.reader.raster.markers.shared_x import DRAWN
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import sample
from exchart.reader.raster.tracing import Tracing

# Pixels by which steps along x may differ and be even.
EVEN = 4


def with_cut_ends(layout: Layout, tracing: Tracing) -> Tracing:
    """Where markers stand at even steps, one more step reaches a side, and the line runs on to it."""
    if tracing.slots:
        return tracing
    return tracing.but(series=tuple(_completed(layout, series) for series in tracing.series))


def _completed(layout: Layout, series: Series) -> Series:
    places = np.reshape([mark.at for mark in series.marks], (-1, 2))
    if len(places) < 3 or np.ptp(steps := np.diff(places[:, 0])) > EVEN or steps.mean() < 3 * EVEN:
        return series
    before = _end(layout, places[0], places[0, 0] - steps.mean(), layout.plot[0])
    after = _end(layout, places[-1], places[-1, 0] + steps.mean(), layout.plot[2])
    return series.but(marks=(*before, *series.marks, *after))


def _end(layout: Layout, start: Floats, x: float, side: float) -> list[Mark]:
    if abs(x - side) > EVEN:
        return []
    ends = np.column_stack(np.broadcast_arrays(x, np.arange(layout.plot[1], layout.plot[3], 0.5)))
    shares = np.linspace(0.25, 0.8, 12)
    heat = sample(layout.heat[Heat.LINE], start + shares[:, None, None] * (ends - start))
    if heat[:, best := heat.mean(axis=0).argmax()].min() < DRAWN:
        return []
    leg = start + shares[:, None] * (ends[best] - start)
    normals = normals_of(leg)
    leg += normals * np.nan_to_num(offsets(layout, leg, normals))[:, None]
    ways = leg - start
    slope = ways[:, 0] @ ways[:, 1] / (ways[:, 0] @ ways[:, 0])
    return [Mark(at=point((x, start[1] + slope * (x - start[0]))), uncertainty=1)]
