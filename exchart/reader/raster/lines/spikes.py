"""The tips of narrow peaks. Their flanks share one ridge, which a track passes at its foot."""

import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats, Indices
from exchart.reader.raster.lines.strokes import ACROSS, FAINTEST, PACE, sections
from exchart.reader.raster.network.channels import STRIDE
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import summit

# Pixels by which the ridge, at half its height, reaches beyond a line, and a thin stroke beyond its middle.
OVERHANG, HALF_STROKE = 1.18 * STRIDE, 0.8
# Pixels by which the plot's edge may be off.
EDGE = 5


def with_tips(layout: Layout, ridge: Floats, track: Floats, others: NDArray[np.bool_], points: Floats) -> Floats:
    """`others` are the cells of the other tracks."""
    columns, tips = np.flatnonzero(np.isfinite(track[:-1] + track[1:]))[2:-2], []
    for way, edge in ((-1, np.minimum), (1, np.maximum)) if len(columns) else ():
        feet = edge(track[columns], track[columns + 1]).astype(int)
        reach = ink_reach(ridge[:, columns], feet, way)
        padded = np.pad(reach, 1, constant_values=np.inf)
        for index in np.flatnonzero((reach > padded[:-2]) & (reach >= padded[2:])):
            column, row = columns[index], int(np.clip(way * reach[index] // STRIDE, 0, len(ridge) - 1))
            foreign = others[min(row, feet[index]) : max(row, feet[index]) + 1, column].mean() > 0.4
            if foreign or others[row, column] or reach[index] - reach[max(index - 2, 0) : index + 3].min() < 3:
                continue
            x = (column + 0.5 + float(summit(*ridge[row, column - 1 : column + 2]))) * STRIDE
            y = inked_to(layout, x, feet[index] * STRIDE, way * reach[index], way)
            near = points[abs(points[:, 0] - x) < 2 * STRIDE, 1]
            if len(near) and way * y > (way * near).max() + 0.5:
                tips.append((x, y))
    every = np.vstack([points[(abs(points[:, :1] - [x for x, _ in tips]) > 0.7).all(axis=1)], *tips])
    return np.asarray(every[np.argsort(every[:, 0], kind="stable")])


def ink_reach(ridge: Floats, feet: Indices, way: int) -> Floats:
    """In each column, where the ink at the foot ends, going up (-1) or down (1): its y pixel times the way."""
    rows, every = np.arange(len(ridge))[:, None], np.arange(len(feet))
    last = np.where((way * (rows - feet) > 0) & (ridge < 0.5), way * rows, (len(ridge) - 1) * (way > 0)).min(axis=0)
    dim, lit = (ridge[(way * (last - back)).clip(0, len(ridge) - 1), every] for back in (0, 1))
    return np.asarray((last - 1 + ((lit - 0.5) / np.maximum(lit - dim, 1e-3)).clip(0, 1) + way / 2) * STRIDE - OVERHANG)


def inked_to(layout: Layout, x: float, foot: float, y: float, way: int) -> float:
    """Where a spike ends on the picture itself, since the ridge of a very thin one fades before its tip."""
    ys = np.arange(y - 4 * way, layout.plot[2 + way] + way, way * PACE)
    if len(ys) < 8:
        return y
    spots = np.column_stack([np.full(len(ys), x), ys])
    ink = sections(layout, spots, np.tile([1, 0], (len(ys), 1)))[:, abs(ACROSS) <= 2].max(axis=1)
    drawn = ink > max(0.5 * ink[:6].max(), FAINTEST)
    if drawn[: -int(EDGE / PACE)].all():
        # Ink that runs to the plot's edge is a gridline or a rule, unless the ridge has come most of the way.
        return float(layout.plot[2 + way]) if abs(y - foot) > abs(ys[-1] - y) else y
    return float(ys[drawn.argmin()] - way * (HALF_STROKE + PACE / 2)) if drawn[0] else y
