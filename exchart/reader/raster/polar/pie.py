"""Pies and donuts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from exchart.core.axes import Polar
from exchart.core.chart import Mark, Series
from exchart.core.record import Floats, heading, point
from exchart.core.words import Word
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.wanted import Wanted
from exchart.reader.raster.appearance import flat_looks
from exchart.reader.raster.colours import FLAT, colour_steps
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import crests, sample, widened
from exchart.reader.raster.polar.discs import Disc, find_disc
from exchart.reader.raster.polar.wedge_names import name_wedges
from exchart.reader.raster.tracing import Tracing

# Radians. Paper between two edges that are further apart is a white wedge.
WIDEST_GAP = 0.45
# Radians by which the two sides of a gap may seem not to be parallel. A wider one may be a white wedge.
MOST_SPLAY = 0.13
# Pixels.
THICKEST_STROKE = 4.5


@dataclass(frozen=True)
class Edge:
    # Where it is seen from the centre, and its own direction: they differ on a wedge that is pulled out.
    bearing: float
    angle: float
    through: Floats


def trace_pie(layout: Layout, words: Sequence[Word], wanted: Wanted) -> Tracing:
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
    series = tuple(Series(marks=() if index is None else (mark_of(disc, *wedges[index]),)) for index in order)
    tracing = Tracing("pie", series, polar=Polar(centre=point(disc.centre), radius=disc.radius), rim=tuple(names))
    lost = (f'no wedge was found for "{name}"' for name, index in zip(names, order, strict=True) if index is None)
    tilted = "the pie is not round: a tilted or 3D pie cannot be measured" * bool(disc.roundness < 0.5)
    return tracing.doubted("unused text", *lost).doubted("axis", tilted)


def find_wedges(layout: Layout, disc: Disc) -> list[tuple[Edge, Edge]]:
    """Each wedge's first and last edge, clockwise from the top."""
    count = int(math.tau * disc.radius / 1.5)
    bearings = np.arange(count) * math.tau / count - math.pi / 2 - 0.02
    ring = disc.ring(bearings, 0.55, 0.92)
    indices, _ = crests(sample(layout.heat[Heat.EDGE], ring).mean(axis=1), 0.25, cyclic=True)
    colours = np.pad(np.median(layout.colours(ring), axis=1), ((9, 9), (0, 0)), mode="wrap")
    # Where two colours are close, the network may miss the edge between them.
    for index in (colour_steps(colours, 9) - 9) % count:
        if abs((indices - index + count / 2) % count - count / 2).min(initial=count) > 5:
            indices = np.sort([*indices, index])
    drawn = [bearing for bearing in bearings[0] + indices * math.tau / count if is_drawn(layout, disc, bearing)]
    edges = [edge_at(layout, disc, bearing) for bearing in drawn if len(drawn) > 1]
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
    return closed_up(wedges)


def closed_up(wedges: list[tuple[Edge, Edge]]) -> list[tuple[Edge, Edge]]:
    """The two sides of a gap were one edge, so they are parallel. Beside a lone pulled wedge, the others' are right."""
    firsts, lasts = (list(own) for own in zip(*wedges, strict=True))
    gaps = [index for index, first in enumerate(firsts) if first is not lasts[index - 1]]
    pulled = [index for index in gaps if (index + 1) % len(wedges) in gaps] if len(gaps) == 2 < len(wedges) else []
    for index in gaps:
        before, after = lasts[index - 1], firsts[index]
        if abs(turn := math.remainder(after.angle - before.angle, math.tau)) < MOST_SPLAY:
            angle = before.angle + turn * ((index not in pulled) if pulled else 0.5)
            lasts[index - 1], firsts[index] = (
                edge if abs(math.remainder(angle - edge.angle, math.tau)) < 1e-9 else replace(edge, angle=angle)
                for edge in (before, after)
            )
    return list(zip(firsts, lasts, strict=True))


def is_drawn(layout: Layout, disc: Disc, bearing: float) -> bool:
    """A line of text on a wedge may pass for an edge, but beyond its letters the colour does not change."""
    ray = disc.ring(np.array(bearing), 0.25, 0.96, 24)
    spots = ray[:, None] + heading(bearing + math.pi / 2) * np.arange(-5, 5.1, 0.5)[:, None]
    bare = sample(widened(layout.heat[Heat.TEXT], 9), ray) < 0.3
    changes = np.ptp(layout.colours(spots[bare]), axis=1).max(axis=1) > FLAT / 2
    return bool(bare.all() or 2 * changes.sum() >= len(changes))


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


def mark_of(disc: Disc, first: Edge, last: Edge) -> Mark:
    apex = disc.centre
    if pulled := first.angle != first.bearing or last.angle != last.bearing:
        normals = heading(np.array([first.angle, last.angle]) + math.pi / 2)
        offsets = ((np.array([first.through, last.through]) - disc.centre) * normals).sum(axis=1)
        apex = disc.centre + np.linalg.lstsq(normals, offsets, rcond=0.05)[0]
    base, at = apex + heading([first.angle, last.angle]) * disc.radius
    return Mark(at=point(at), base=point(base), apex=point(apex) if pulled else None)
