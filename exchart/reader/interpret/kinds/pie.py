"""Pies and donuts: filled shapes with arcs of one circle."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from exchart.core.axes import Polar
from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, heading, point
from exchart.core.rects import Rect, around
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.axes.rows import is_number
from exchart.reader.interpret.figure import Figure
from exchart.reader.interpret.keys import joined
from exchart.reader.interpret.looks import Look
from exchart.reader.interpret.names import keys_for
from exchart.reader.interpret.plot import Plot, Trace
from exchart.reader.polylines import ring, turns_of, without_repeats
from exchart.reader.scene import Shape, Text

# Radians: a sharper turn is a corner, and no part of an arc.
CORNER = 0.35
# Of the radius: how far a point of the rim may be off it, and how far a wedge is pulled out.
OFF_RIM, PULLED = 0.006, 0.4
_COUNT = r"\s*[,:;(\[] ?(n ?= ?)?\d[\d.,]*[)\]]?"
_SHARE = re.compile(rf"({_COUNT})?[\s,:;]*[(\[]?(?<![\d.,])\d[\d.,]* ?%[)\]]?({_COUNT})?$|(?=\s*[:(\[]){_COUNT}$")


@dataclass(frozen=True)
class Wedge:
    shape: Shape
    apex: Floats
    # Clockwise on the screen from three o'clock, the first the smaller.
    first: float
    last: float

    @property
    def middle(self) -> float:
        return (self.first + self.last) / 2


@dataclass(frozen=True)
class Pie:
    centre: Floats
    radius: float
    wedges: list[Wedge]

    @property
    def box(self) -> Rect:
        return around(wedge.shape.box for wedge in self.wedges)


def find_pies(figure: Figure) -> list[Pie]:
    em = figure.scene.em
    shapes = [one for one in figure.scene.shapes if one.style.fill and not one.is_rectangle and one.size > 0.7 * em]
    shapes = [one for one in figure.free(shapes) if one.symbol != "circle"][:600]
    arcs = [arc for shape in shapes if shape.size > 2 * em and (arc := _longest_arc(shape))]
    pies: list[Pie] = []
    for _, centre, radius in sorted(arcs, key=lambda arc: -arc[0]):
        if radius < 2 * em or any(
            math.dist(centre, pie.centre) < 0.5 * pie.radius and abs(radius / pie.radius - 1) < 0.1 for pie in pies
        ):
            continue
        wedges = {round(one.middle, 3): one for shape in figure.free(shapes) if (one := _wedge(shape, centre, radius))}
        if len(wedges) > 1 and 0.85 < sum(one.last - one.first for one in wedges.values()) / math.tau < 1.02:
            pies.append(_centred(list(wedges.values()), radius))
            figure.claim(wedge.shape for wedge in pies[-1].wedges)
    return pies


def _longest_arc(shape: Shape) -> tuple[float, Floats, float] | None:
    """Its length, centre and radius."""
    outline = without_repeats(ring(shape.points), 0.02)[:-1]
    corners = np.flatnonzero(abs(turns_of(outline)) > CORNER) if len(outline) > 5 else np.empty(0, int)
    if not 1 < len(corners) < 12:
        return None
    arcs = []
    for run in np.split(np.roll(outline, -corners[0], axis=0), corners[1:] - corners[0]):
        own = run[1:] - run[-1]
        if len(own) > 3:
            (x, y, rest), *_ = np.linalg.lstsq(np.column_stack([2 * own, np.ones(len(own))]), (own**2).sum(axis=1))
            reaches = np.hypot(*(own - (x, y)).T)
            length = float(np.hypot(*np.diff(own, axis=0).T).sum())
            if np.ptp(reaches) < OFF_RIM * reaches.mean() < 8 * OFF_RIM * length:
                arcs.append((length, run[-1] + (x, y), math.sqrt(rest + x * x + y * y)))
    return max(arcs, key=lambda arc: arc[0], default=None)


def _wedge(shape: Shape, centre: Floats, radius: float) -> Wedge | None:
    if shape.box.gap(Rect(*centre, *centre)) > (1 + PULLED) * radius or shape.size > 2.1 * radius:
        return None
    points = without_repeats(ring(shape.points), 0.02)[:-1]
    near = np.hypot(*(points - centre).T)
    for apex in (*points[np.argsort(near)[:1]][: int(near.min() < 2 * PULLED * radius)], centre):
        reaches = np.hypot(*(points - apex).T)
        rim = points[abs(reaches / radius - 1) < 2 * OFF_RIM] - apex
        if len(rim) < 2 or reaches.max() > (1 + 2 * OFF_RIM) * radius or reaches.min() > 0.95 * radius:
            continue
        # The corners are its edges. Its points inside the rim say which way round it runs between them.
        angles = np.sort(np.arctan2(*(points - apex)[reaches > 0.3 * radius].T[::-1]))
        widest = int(np.diff(angles, append=angles[0] + math.tau).argmax())
        first, last = float(angles[(widest + 1) % len(angles)]), float(angles[widest])
        return Wedge(shape, apex, first, first + (last - first) % math.tau)
    return None


def _centred(wedges: list[Wedge], radius: float) -> Pie:
    """The wedges of a donut have no tips, and meet where their edges do."""
    apexes = np.array([wedge.apex for wedge in wedges])
    centre = apexes[np.hypot(*(apexes[:, None] - apexes).T).sum(axis=1).argmin()]
    return Pie(centre, radius, sorted(wedges, key=lambda wedge: wedge.shape.order))


def pie_chart(plot: Plot, pie: Pie) -> Chart:
    traces = [Trace("pie", Look(patch=one.shape.style), one.apex[None], one.shape.order) for one in pie.wedges]
    plot.keys = max([plot.keys, *plot.other_keys], key=lambda own: len(keys_for(traces, own)))
    keys = keys_for(traces, plot.keys)
    plot.used_keys.update(keys.values())
    names = [keys[trace].name if trace in keys else "" for trace in traces]
    labels = _labels(plot, pie) if not all(names) else {}
    names = [_without_share(name or labels.get(index, "")) for index, name in enumerate(names)]
    order = sorted(
        range(len(traces)), key=lambda i: plot.keys.index(keys[traces[i]]) if len(keys) == len(traces) else i
    )
    total = sum(wedge.last - wedge.first for wedge in pie.wedges)
    if abs(total / math.tau - 1) > 0.005 and _gap(pie) is None:
        plot.doubt("law", f"the wedges make {100 * total / math.tau:.0f}% of a circle")
    pad, marks = _gap(pie) or 0, []
    for category, wedge in enumerate(pie.wedges[index] for index in order):
        base, at = (point(wedge.apex + pie.radius * heading(angle)) for angle in (wedge.first - pad, wedge.last + pad))
        apex = point(wedge.apex) if math.dist(wedge.apex, pie.centre) > 1e-3 else None
        uncertainty = float(f"{max(wedge.shape.uncertainty, 0.005):.2g}")
        marks.append(
            Mark(
                at=at, base=base, apex=apex, category=category, uncertainty=uncertainty, origin=plot.figure.scene.origin
            )
        )
    # Shadows, outlines, the lines that lead to labels, a donut's hole and the backings of its labels.
    first = pie.wedges[0].shape.order
    plot.claim(one for one in plot.free if one.order < first and one.style.fill and one.style.fill[3] < 255)
    plot.claim(
        one
        for one in plot.free
        if not one.style.fill or one.symbol or min(one.style.fill[:3]) > 235 or one.size > 2.2 * pie.radius
    )
    polar = Polar(centre=point(pie.centre), radius=pie.radius)
    return Chart(
        kind="pie", polar=polar, categories=tuple(names[i] for i in order), series=(Series(marks=tuple(marks)),)
    )


def _gap(pie: Pie) -> float | None:
    """Half the angle that is left between all neighbours alike, if one is."""
    wedges = sorted(pie.wedges, key=lambda wedge: wedge.first % math.tau)
    gaps = [math.remainder(b.first - a.last, math.tau) for a, b in zip(wedges, [*wedges[1:], wedges[0]], strict=True)]
    return float(np.mean(gaps)) / 2 if min(gaps) > 0.004 and max(gaps) < 1.5 * min(gaps) else None


def _without_share(name: str) -> str:
    """`North 35%` is North. `Group 2` keeps its number."""
    found = _SHARE.search(name)
    return name[: found.start()] if found and found.start() else name


def _labels(plot: Plot, pie: Pie) -> dict[int, str]:
    """Each wedge's is the one in its direction, or at the end of a line that leaves it."""
    room = pie.box.grown(0.9 * pie.radius + 2 * plot.em)
    texts = [text for text in plot.figure.texts if room.gap(text.box) < 0]
    blocks = [block for block in _blocks(texts) if not all(map(is_number, block))] or _blocks(texts)
    blocks = [[line for line in block if not is_number(line)] or block for block in blocks]
    blocks = [block for block in blocks if "%" not in block[0].text or not is_number(block[0])]
    if not blocks:
        return {}
    leaders = [
        one for one in plot.figure.free(plot.figure.scene.shapes_in(room)) if not one.closed and len(one.points) < 9
    ]
    costs = np.array([list(_costs(pie, around(line.box for line in block), leaders, plot.em)) for block in blocks]).T
    pairs = pair_up(costs, 1.5)
    plot.claim(line for column in pairs.values() for line in blocks[column])
    return {row: joined(blocks[column]) for row, column in pairs.items()}


def _blocks(texts: Sequence[Text]) -> list[list[Text]]:
    """A name over its share, or on two lines, is centred."""
    blocks: list[list[Text]] = []
    for text in sorted(texts, key=lambda text: text.order):
        last = blocks[-1][-1] if blocks else text
        under = 0.8 < (text.centre[1] - last.centre[1]) / text.size < 1.35 and text.order - last.order < 3
        if under and abs(text.centre[0] - last.centre[0]) < 0.3 * text.size:
            blocks[-1].append(text)
        else:
            blocks.append([text])
    return blocks


def _costs(pie: Pie, box: Rect, leaders: Sequence[Shape], em: float) -> Iterator[float]:
    ends = [(box.gap(Rect(*a, *a)), b) for one in leaders for a, b in (one.points[[0, -1]], one.points[[-1, 0]])]
    ends = [(gap, end) for gap, end in ends if gap < 1.2 * em and math.dist(end, pie.centre) < 1.15 * pie.radius]
    nearest = np.clip(pie.centre, box[:2], box[2:])
    places = (
        [min(ends, key=lambda end: end[0])[1]] if ends else [nearest, np.array(box.centre), (nearest + box.centre) / 2]
    )
    places += [] if ends else [np.array([nearest[0], box.centre[1]])]
    beyond = max(math.dist(places[0], pie.centre) / pie.radius - 1.25, 0)
    for wedge in pie.wedges:
        off = min(abs(math.remainder(math.atan2(*(one - wedge.apex)[::-1]) - wedge.middle, math.tau)) for one in places)
        yield off + off**2 + 1.5 * beyond
