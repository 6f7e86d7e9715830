"""Areas on the axis or on one another."""

from dataclasses import dataclass

import numpy as np

from exchart.core.record import Floats
from exchart.core.styles import is_white
from exchart.reader.interpret.looks import Look
from exchart.reader.interpret.plot import Plot, Trace
from exchart.reader.polylines import distances_to, ring, without_repeats
from exchart.reader.scene import STRAIGHT, Part, Shape

# Pixels by which an area may miss what it lies on.
RESTING = 1.5


@dataclass(frozen=True)
class Region:
    """A filled shape between two lines that run from left to right."""

    shape: Shape
    top: Floats
    bottom: Floats

    @property
    def width(self) -> float:
        """Its mean one, from side to side."""
        top, bottom = self.levels(np.linspace(self.top[0, 0], self.top[-1, 0], 30))
        return float((bottom - top).mean())

    def levels(self, xs: Floats) -> tuple[Floats, Floats]:
        return np.interp(xs, *self.top.T), np.interp(xs, *self.bottom.T)


def find_regions(plot: Plot) -> list[Region]:
    filled = (one for one in plot.free if one.style.fill and not one.symbol and not one.is_rectangle)
    wide = (
        one
        for one in filled
        if one.box.width > 2.5 * plot.em and not is_white(one.style.fill) and one.may_be(Part.DATA)
    )
    return [region for shape in wide if (region := region_of(shape))]


def region_of(shape: Shape) -> Region | None:
    outline = without_repeats(ring(shape.points))[:-1]
    outline = np.roll(outline, -int(outline[:, 0].argmin()), axis=0)
    turn = int(outline[:, 0].argmax())
    sides = [outline[: turn + 1], ring(outline)[turn:][::-1]]
    if any((np.diff(side[:, 0]) < -STRAIGHT).any() or len(side) < 2 for side in sides):
        return None
    # Without the upright ends, which belong to neither.
    firsts = [int((side[:, 0] <= side[0, 0] + 0.02).sum()) - 1 for side in sides]
    lasts = [len(side) - int((side[:, 0] >= side[-1, 0] - 0.02).sum()) + 1 for side in sides]
    sides = [side[first:last] for side, first, last in zip(sides, firsts, lasts, strict=True)]
    xs = np.linspace(shape.box.left, shape.box.right, 30)
    top, bottom = sorted(sides, key=lambda side: float(np.interp(xs, *side.T).mean()))
    return Region(shape, top, bottom)


def find_areas(plot: Plot, regions: list[Region]) -> list[Trace]:
    """From the axis up."""
    axis = plot.sides[1].axis
    floors = [plot.area.bottom, *([axis.pixel_of(0)[1]] if axis and axis.scale == "linear" else [])]
    done: list[tuple[Region, Trace]] = []
    for region in sorted(regions, key=lambda one: -float(one.bottom[:, 1].mean())):
        flat = [side for side in (region.bottom, region.top) if np.ptp(side[:, 1]) < STRAIGHT]
        floor = next(
            (one for one in flat if abs(one[0, 1] - np.array(floors)).min() < 0.3 * plot.em or one[0, 1] > floors[0]),
            None,
        )
        under = any(
            abs(np.interp(region.bottom[:, 0], *other.top.T) - region.bottom[:, 1]).max() < RESTING for other, _ in done
        )
        if floor is None and not under:
            continue
        edge, shape = region.bottom if floor is region.top else region.top, region.shape
        trace = Trace("area", Look(patch=shape.style), edge, shape.order, shape.uncertainty, course=edge)
        if floor is None:
            for index, (x, y) in enumerate(
                zip(edge[:, 0].tolist(), region.levels(edge[:, 0])[1].tolist(), strict=True)
            ):
                trace.add(index, base=(x, y))
        done.append((region, trace))
        plot.claim([shape])
    return [trace for _, trace in done]


def without_edges(lines: list[Trace], regions: list[Region], areas: list[Trace]) -> tuple[list[Trace], list[Trace]]:
    """A line along a region's side is its outline. One with markers is the series, and the area its shading."""
    kept, shaded = [], set()
    for line in lines:
        (x, y), area = line.points.T, None
        edges = [side for region in regions for side in (region.top, region.bottom) if _follows(x, y, side)]
        area = next((one for one in areas if any(one.points is edge for edge in edges)), None)
        if area and line.look.marker and not area.more:
            shaded.add(area)
        elif area:
            area.look = area.look._replace(line=line.look.line)
        shaded.update(one for one in areas if not edges and _lies_under(one, line))
        if not edges or (line.look.marker and (area is None or area in shaded)):
            kept.append(line)
    return kept, [area for area in areas if area not in shaded]


def _lies_under(area: Trace, line: Trace) -> bool:
    """Whether it shades a stretch of the line, as for the tail of a distribution."""
    shorter = np.ptp(area.points[:, 0]) < np.ptp(line.points[:, 0]) - RESTING and not area.more
    return bool(shorter and distances_to(line.points, area.points[:: len(area.points) // 50 + 1]).max() < RESTING)


def _follows(x: Floats, y: Floats, side: Floats) -> bool:
    if abs(x.min() - side[0, 0]) > RESTING or abs(x.max() - side[-1, 0]) > RESTING:
        return False
    return bool(np.quantile(abs(np.interp(x, *side.T) - y), 0.9 if len(x) != len(side) else 0.45) < RESTING / 3)
