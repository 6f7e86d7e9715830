"""Pies and donuts."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from exchart.core.axes import Polar
from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, heading, point
from exchart.core.words import Role, Word
from exchart.reader.channels import STRIDE, Heat
from exchart.reader.colours import colour_steps
from exchart.reader.labels import labels_of, pair_up
from exchart.reader.layout import Layout, UnreadableError
from exchart.reader.legend import legend_of
from exchart.reader.maps import crests, distances, sample
from exchart.reader.series import flat_looks, key_looks, unlikeness
from exchart.reader.tracers.frames import uncertainty_of
from exchart.reader.wanted import Wanted

# Radians. Paper between two edges that are further apart is a white wedge.
WIDEST_GAP = 0.45
NAME = re.compile(r"\D*[^\W\d]{3}\D*")
# Radians by which a name may be pushed aside from its wedge.
FARTHEST_NAME = 0.7
# Pixels.
THICKEST_STROKE = 4.5
RAYS = heading(np.linspace(0, math.tau, 240, endpoint=False))


@dataclass(frozen=True)
class Disc:
    centre: Floats
    radius: float
    hole: float
    # The share of the rim that lies on this circle.
    roundness: float

    def ring(self, angles: Floats, inner: float, outer: float, count: int = 12) -> Floats:
        """Angles x radii x 2 pixels, between two shares of the way from the hole to the rim."""
        radii = self.hole + (self.radius - self.hole) * np.linspace(inner, outer, count)
        return np.asarray(self.centre + heading(angles)[..., None, :] * radii[:, None])


@dataclass(frozen=True)
class Edge:
    # Where it is seen from the centre, and its own direction: they differ on a wedge that is pulled out.
    bearing: float
    angle: float
    through: Floats


def trace_pie(layout: Layout, words: Sequence[Word], wanted: Wanted) -> Chart:
    disc = find_disc(layout)
    wedges = find_wedges(layout, disc)
    sweeps = np.array(
        [
            (first.bearing, first.bearing + ((last.bearing - first.bearing) % math.tau or math.tau))
            for first, last in wedges
        ]
    )
    spots = disc.ring(sweeps[:, :1] + np.diff(sweeps) * np.linspace(0.25, 0.75, 7), 0.5, 0.92, 7)
    names, order = name_wedges(layout, words, disc, sweeps, flat_looks(layout, spots.reshape(len(wedges), -1, 2)))
    # The two sides of a thick stroke between wedges are no wedge.
    slivers = np.flatnonzero(np.diff(sweeps)[:, 0] * disc.radius < THICKEST_STROKE)
    kept = [i for i, (name, index) in enumerate(zip(names, order, strict=True)) if name or index not in slivers]
    names, order = [names[i] for i in kept], [order[i] for i in kept]
    marks = [
        mark_of(disc, *wedges[index], uncertainty_of(layout)).but(category=category)
        for category, index in enumerate(order)
        if index is not None
    ]
    chart = Chart(
        kind="pie",
        polar=Polar(centre=point(disc.centre), radius=disc.radius),
        categories=tuple(names),
        series=(Series(marks=tuple(marks)),),
    )
    total = sum(chart.measured(chart.series[0], mark) or 0 for mark in marks)
    doubts = [f'no wedge was found for "{name}"' for name, index in zip(names, order, strict=True) if index is None]
    doubts += [f"the wedges add up to {total:.0f}%"] * (abs(total - 100) > 1.5)
    doubts += ["the pie is not round: a tilted or 3D pie cannot be measured"] * (disc.roundness < 0.5)
    return chart.but(reasons=tuple(doubts))


def find_disc(layout: Layout) -> Disc:
    solid = np.maximum(layout.heat[Heat.BODY], layout.heat[Heat.EDGE])
    if given := layout.frame and layout.frame.polar:
        return Disc(np.array(given.centre), given.radius, hole_of(solid, np.array(given.centre), given.radius), 1)
    closed = cv2.morphologyEx((solid > 0.5).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((11, 11), np.uint8))
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(closed)
    if count < 2 or boxes[1:, 4].max() < 100:
        raise UnreadableError("no wedges were found")
    cells = np.argwhere(labels == 1 + boxes[1:, 4].argmax())[:, ::-1].astype(np.float32)
    middle, reach = cv2.minEnclosingCircle(cells)
    centre, radius = (np.array(middle) + 0.5) * STRIDE, reach * STRIDE
    steps = np.arange(0, radius + 8)
    profiles = sample(layout.heat[Heat.BODY], centre + RAYS[:, None] * steps[:, None])
    hit = (profiles > 0.5).sum(axis=1) > 5
    last = (len(steps) - 1 - (profiles[hit, ::-1] > 0.5).argmax(axis=1)).clip(max=len(steps) - 2)
    inside, outside = (profiles[hit][np.arange(len(last)), last + i] for i in (0, 1))
    rim = centre + RAYS[hit] * (last + ((inside - 0.5) / np.maximum(inside - outside, 1e-3)).clip(0, 1))[:, None]
    if len(rim) < 30:
        raise UnreadableError("no wedges were found")
    # Of the circles through three points of the rim, the one with most of it; wedges that are pulled out are not.
    trios = [
        (np.array([0, gap, 2 * gap]) + start) % len(rim)
        for start in range(0, len(rim), 8)
        for gap in (len(rim) // 3, len(rim) // 6)
    ]
    centre, radius = max(
        (circle(rim[trio]) for trio in trios), key=lambda c: (abs(distances(rim, c[0]) - c[1]) < 1.2).sum()
    )
    on_circle = abs(distances(rim, centre)[:, 0] - radius) < 1.5
    centre, radius = circle(rim[on_circle])
    if not 0.3 < radius / (reach * STRIDE) < 1.5:
        raise UnreadableError("no round pie was found")
    return Disc(centre, radius, hole_of(solid, centre, radius), float(on_circle.mean()))


def hole_of(solid: Floats, centre: Floats, radius: float) -> float:
    filled = sample(solid, centre + RAYS[:, None] * np.arange(0, radius)[:, None]).mean(axis=0) > 0.5
    return float(filled.argmax())


def circle(points: Floats) -> tuple[Floats, float]:
    *centre, rest = np.linalg.lstsq(np.column_stack([2 * points, np.ones(len(points))]), np.square(points).sum(axis=1))[
        0
    ]
    return np.array(centre), math.sqrt(max(rest + np.dot(centre, centre), 1))


def find_wedges(layout: Layout, disc: Disc) -> list[tuple[Edge, Edge]]:
    """Each wedge's first and last edge, clockwise from the top."""
    count = int(math.tau * disc.radius / 1.5)
    bearings = np.arange(count) * math.tau / count - math.pi / 2 - 0.02
    ring = disc.ring(bearings, 0.55, 0.92)
    indices, _ = crests(sample(layout.heat[Heat.EDGE], ring).mean(axis=1), 0.25, cyclic=True)
    # Where two colours are close, the network may miss the edge between them.
    colours = np.pad(np.median(layout.colours(ring), axis=1), ((9, 9), (0, 0)), mode="wrap")
    for index in (colour_steps(colours, 9) - 9) % count:
        if abs((indices - index + count / 2) % count - count / 2).min(initial=count) > 5:
            indices = np.sort([*indices, index])
    edges = [edge_at(layout, disc, bearings[0] + index * math.tau / count) for index in indices if len(indices) > 1]
    edges = edges or [Edge(-math.pi / 2, -math.pi / 2, disc.centre)]
    paper = np.median(layout.colours(disc.centre + heading(bearings) * (disc.radius + 5)), axis=0)
    wedges = []
    for first, last in zip(edges, edges[1:] + edges[:1], strict=True):
        sweep = (last.bearing - first.bearing) % math.tau or math.tau
        middle = disc.ring(np.array(first.bearing + sweep / 2), 0.6, 0.92)
        blank = np.linalg.norm(np.median(layout.colours(middle), axis=0) - paper) < 25
        if not (sweep < WIDEST_GAP and blank and sample(layout.heat[Heat.BODY], middle).mean() < 0.5):
            wedges.append((first, last))
    if not wedges:
        raise UnreadableError("no wedges were found")
    return wedges


def edge_at(layout: Layout, disc: Disc, bearing: float) -> Edge:
    """The straight edge near this bearing. It runs through the centre, unless another line has clearly more ridge."""
    span = disc.radius - disc.hole
    through = disc.ring(np.array(bearing), 0.735, 0.735, 1)[0]
    turns, shifts = np.linspace(-0.25, 0.25, 51), np.linspace(-1.5, 1.5, 7)
    pivots = through + heading(bearing + math.pi / 2) * shifts[:, None]
    lines = pivots[:, None, None] + heading(bearing + turns)[:, None] * (np.linspace(-0.55, 0.2, 16) * span)[:, None]
    ridge = sample(layout.heat[Heat.EDGE], lines).mean(axis=-1)
    shift, turn = np.unravel_index(ridge.argmax(), ridge.shape)
    if ridge.max() > 1.2 * ridge[:, len(turns) // 2].max():
        return Edge(bearing, bearing + float(turns[turn]), pivots[shift])
    return Edge(bearing, bearing, through)


def mark_of(disc: Disc, first: Edge, last: Edge, uncertainty: float) -> Mark:
    apex = disc.centre
    if pulled := first.angle != first.bearing or last.angle != last.bearing:
        normals = heading(np.array([first.angle, last.angle]) + math.pi / 2)
        offsets = ((np.array([first.through, last.through]) - disc.centre) * normals).sum(axis=1)
        apex = disc.centre + np.linalg.lstsq(normals, offsets, rcond=0.05)[0]
    base, at = apex + heading([first.angle, last.angle]) * disc.radius
    return Mark(
        at=point(at), base=point(base), apex=point(apex) if pulled else None, uncertainty=uncertainty * (1 + 2 * pulled)
    )


def name_wedges(
    layout: Layout, words: Sequence[Word], disc: Disc, sweeps: Floats, looks: Floats
) -> tuple[list[str], list[int | None]]:
    """The categories, and the wedge of each: in the legend's order if that names them, else clockwise."""
    # A name that is set on its wedge stands where a value would.
    words = [replace(w, role=Role.RIM) if w.role == Role.VALUE and NAME.fullmatch(w.text) else w for w in words]
    keys, labels = legend_of(layout, words), labels_of(words, Role.RIM, count=len(sweeps))
    if keys and len(keys) >= len(labels):
        found = pair_up(np.sqrt(unlikeness(key_looks(layout, keys, flat=True), looks)))
        nameless = [index for index in range(len(sweeps)) if index not in found.values()]
        return [key.name for key in keys] + [""] * len(nameless), [*map(found.get, range(len(keys))), *nameless]
    if 0 < len(labels) < len(sweeps):
        # Over a chart that has no title, the topmost name may have been taken for one.
        reach = max(math.dist(label.centre, disc.centre) + label.height for label in labels)
        labels += [title for title in labels_of(words, Role.TITLE) if math.dist(title.centre, disc.centre) < reach]
    if len(names_alone := [label for label in labels if len(label.text) > 1]) == len(sweeps):
        # The bend of a leader line passes for a letter.
        labels = names_alone
    ways = np.array([np.add(label.anchor, label.centre) / 2 for label in labels]).reshape(-1, 2) - disc.centre
    off_middle = abs((np.arctan2(ways[:, 1], ways[:, 0])[:, None] - sweeps.mean(axis=1) + math.pi) % math.tau - math.pi)
    outside = np.maximum(off_middle - np.diff(sweeps).T / 2, 0)
    away = (distances([label.centre for label in labels], disc.centre) / disc.radius - 1.3).clip(0)
    found = pair_up(off_middle**2 + 2 * outside + away**2)
    names = {wedge: labels[label].text for label, wedge in found.items() if outside[label, wedge] < FARTHEST_NAME}
    left_over = [label.text for index, label in enumerate(labels) if index not in found and away[index, 0] < 0.3]
    return [names.get(i, "") for i in range(len(sweeps))] + left_over, [*range(len(sweeps)), *[None] * len(left_over)]
