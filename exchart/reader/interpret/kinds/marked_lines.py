"""Lines that run through their markers, which are then their values."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from exchart.core.record import Floats
from exchart.reader.interpret.keys import Key
from exchart.reader.interpret.looks import mismatch, same_colour
from exchart.reader.interpret.plot import Plot, Trace, part_of
from exchart.reader.polylines import distances, distances_to
from exchart.reader.scene import Shape

# Pixels by which a marker may miss the vertex that it is drawn on.
ON_VERTEX = 1.2
# Pixels by which a line may move when its path is simplified.
SIMPLIFIED = 0.7
# Of a line and a series of markers: more pairs of their points are compared by a sample.
MOST_PAIRS = 2_000_000


def linked(plot: Plot, markers: list[Trace]) -> list[Trace]:
    """Markers that are joined by strokes which stop short of them, as R and Origin draw lines."""
    strokes = [one for one in plot.free if not one.closed and len(one.points) == 2]
    return [
        _linked(plot, dots, strokes) if 1 < len(dots.points) < 500 and 0 < len(strokes) < 3000 else dots
        for dots in markers
    ]


def _linked(plot: Plot, dots: Trace, strokes: list[Shape]) -> Trace:
    own, ends = _each_once(dots), np.array([stroke.points for stroke in strokes])
    own = part_of(own, np.argsort(own.points[:, 0], kind="stable"))
    links: dict[int, Shape] = {}
    for index, (start, end) in enumerate(pairwise(own.points)):
        length, way = math.dist(start, end), (end - start) / math.dist(start, end)
        along, aside = np.sort((ends - start) @ way), abs((ends - start) @ (way[1], -way[0])).max(axis=1)
        gaps = np.column_stack([along[:, 0], length - along[:, 1]])
        fitting = (
            (aside < max(ON_VERTEX, 0.2 * own.look.size))
            & (gaps.min(axis=1) > 1)
            & (gaps.max(axis=1) < max(2.5 * own.look.size, plot.em))
        )
        fitting &= [stroke not in plot.figure.claimed for stroke in strokes]
        if fitting.any():
            links[index] = strokes[int(np.where(fitting, aside, np.inf).argmin())]
    if 2 * len(links) < len(own.points) - 1 or not links:
        return dots
    plot.claim(links.values())
    return replace(own, kind="line", look=own.look._replace(line=next(iter(links.values())).style), course=own.points)


def _each_once(dots: Trace) -> Trace:
    """On a line, a marker that lies on another is the same one, drawn again with its error bar."""
    if len(dots.points) > 500:
        return dots
    again = np.tril(distances(dots.points, dots.points) < max(1, 0.08 * dots.look.size), -1)
    for second, first in np.argwhere(again).tolist():
        dots.add(first, **dots.more.get(second, {}))
    return part_of(dots, np.asarray(~again.any(axis=1)))


def through_markers(lines: list[Trace], markers: list[Trace], keys: Sequence[Key] = ()) -> list[Trace]:
    """Where a line joins markers, the markers are its values. What is not joined stays as it is."""
    pairs = []
    for number, dots in enumerate(markers):
        for index, line in enumerate(lines if dots.kind == "scatter" else ()):
            if not _keyed_apart(line, dots, keys) and (merit := _joins(line, dots, on := _on_line(line, dots))) > 0:
                pairs.append((-merit, abs(line.order - dots.order), index, number, on))
    taken = [np.zeros(len(dots.points), bool) for dots in markers]
    done: dict[int, Trace] = {}
    joins: dict[int, tuple[Trace, np.ndarray]] = {}
    owners: dict[int, list[int]] = defaultdict(list)
    for _, _, index, number, on in sorted(pairs, key=lambda pair: pair[:4]):
        line, dots = lines[index], markers[number]
        if index in done or not _joins(line, dots, on := _one_at_a_vertex(line, dots, on & ~taken[number])):
            continue
        taken[number] |= on
        done[index], joins[index] = _joined(line, dots, on), (dots, on)
        owners[number].append(index)
    if any(len(one.points) == len(lines[i].points) > 2 * joins[i][1].sum() > 4 for i, one in done.items()):
        done = {index: _joined(lines[index], *joins[index], sparse=True) for index in done}
    for number, (index, *others) in owners.items():
        # A line may leave out some of its markers, such as one between two missing values.
        if not others and 0.5 < taken[number].mean() < 1 and len(done[index].points) == taken[number].sum():
            taken[number][:] = True
            done[index] = _joined(lines[index], markers[number], taken[number])
    rest = [part_of(dots, ~own) for dots, own in zip(markers, taken, strict=True) if not own.all()]
    return [*(done.get(index, line) for index, line in enumerate(lines)), *rest]


def _keyed_apart(line: Trace, dots: Trace, keys: Sequence[Key]) -> bool:
    """A model's curve may run right through the measurements, and have a key of its own."""
    if len(keys) < 2:
        return False
    looks = [key.look for key in keys]
    both = dots.look._replace(line=line.look.line)
    if any(key.line and key.marker and mismatch(key, both, looks) < 0.3 for key in looks):
        return False
    for_line, for_dots = (min(looks, key=lambda key: mismatch(key, one.look, looks)) for one in (line, dots))
    own = not for_line.solid and same_colour(for_line.colour, line.look.colour)
    # Keys of one kind may give the colours, and those of the other the markers.
    return own and bool(for_dots.marker) and same_colour(for_dots.colour, dots.look.colour) and for_line != for_dots


def _on_line(line: Trace, dots: Trace) -> np.ndarray:
    """A line that stops short of its markers passes them at a distance."""
    if len(line.points) * len(dots.points) > MOST_PAIRS:
        vertices = set(map(tuple, line.points.round().tolist()))
        return np.array([place in vertices for place in map(tuple, dots.points.round().tolist())])
    reach = 1.8 * dots.look.size if line.pieces > 2 else max(ON_VERTEX, 0.25 * dots.look.size)
    return np.asarray(distances_to(line.points, dots.points) < reach)


def _knots(line: Trace) -> Floats:
    return line.points if line.knots is None else line.knots


def _one_at_a_vertex(line: Trace, dots: Trace, on: np.ndarray) -> np.ndarray:
    """Where lines share one marker, each has those at its own vertices."""
    knots = _knots(line)
    if (
        on.all()
        or not on.any()
        or line.pieces > 2
        or len(knots) * on.sum() > MOST_PAIRS
        or len(knots) > 1.3 * on.sum() + 2
    ):
        return on
    apart = np.hypot(*(dots.points[on][None] - knots[:, None]).transpose(2, 0, 1))
    own = np.zeros_like(on)
    own[np.flatnonzero(on)[apart.argmin(axis=1)[apart.min(axis=1) < max(ON_VERTEX, 0.25 * dots.look.size)]]] = True
    return own if own.sum() >= 0.6 * len(knots) else on


def _joins(line: Trace, dots: Trace, on: np.ndarray) -> float:
    """How well: by the share of the markers on it, and of its vertices that have one."""
    count, knots = int(on.sum()), _knots(line)
    if count < 2:
        # A line's one marker, such as that at its end.
        return 0.3 * bool(count == len(on) and len(knots) > 3 and same_colour(line.look.colour, dots.look.colour))
    slack = 1.8 * dots.look.size if line.pieces > 2 else max(ON_VERTEX, 0.25 * dots.look.size)
    sample = knots[:: len(knots) // 200 + 1]
    misses = np.hypot(*(dots.points[on][:20000, None] - sample).transpose(2, 0, 1)).min(axis=0)
    marked, ends = float((misses < slack).mean()), misses[[0, -1]] < 2 * slack
    coloured = same_colour(line.look.colour, dots.look.colour)
    if len(knots) == 2 < count or (marked < 0.6 and not (on.mean() > 0.85 and (count > 2 or ends.all()))):
        return 0.5 * (on.all() and (ends.all() or (coloured and len(knots) > 2)))
    return marked + on.mean() + 0.5 * coloured - 0.1 * float(np.median(misses[misses < slack] if marked else 1)) / slack


def _joined(line: Trace, dots: Trace, on: np.ndarray, sparse: bool = False) -> Trace:
    """With `sparse`, another line of the plot has shown that only every few values have a marker."""
    look, knots, own = dots.look._replace(line=line.look.line), _knots(line), _each_once(part_of(dots, on))
    count, plain = len(own.points), line.knots is None and line.uncertainty < 0.2
    if count < 2 or (count < 3 < len(knots) and plain):
        return replace(line, look=look)
    if len(knots) * count <= MOST_PAIRS:
        apart = distances(own.points, knots)
        nearest, at_vertex = apart.argmin(axis=1), apart.min(axis=1) < max(ON_VERTEX, 0.25 * dots.look.size)
        # A program may have left out the vertices at which the line hardly bends.
        on_course = at_vertex.all() or (plain and distances_to(line.points, own.points).max() < SIMPLIFIED)
        if on_course and len(knots) > 1.9 * count and (sparse or _has_unmarked_values(line, own, apart)):
            return replace(line, look=look)
        if len(knots) < 1.3 * count + 2 and at_vertex.mean() > 0.9:
            # A vertex is the value itself, while a marker may be drawn a little off it.
            own.points = np.where(at_vertex[:, None], knots[nearest], own.points)
            own = part_of(own, np.lexsort((np.arange(count), nearest)))
        else:
            own = part_of(own, np.argsort(own.points[:, 0], kind="stable"))
    return replace(own, kind="line", look=look, course=line.points)


def _has_unmarked_values(line: Trace, dots: Trace, apart: Floats) -> bool:
    """Whether the vertices between its markers are values too, and not those of a spline or a fit."""
    knots, count = _knots(line), len(dots.points)
    # A line that is fitted to its markers misses them, if only just.
    exact = apart.min(axis=1).max() < 0.25 + min(3 * line.uncertainty, 0.3)
    steps = np.diff(np.sort(dots.points[:, 0]))
    exact |= np.ptp(steps) < 0.02 * steps.mean() and distances_to(line.points, dots.points).max() < SIMPLIFIED
    beyond = np.ptp(knots[:, 0]) > np.ptp(dots.points[:, 0]) * (1 + 0.5 / count) + dots.look.size
    return _is_rough(line, apart.argmin(axis=1)) or bool(exact and (beyond or len(knots) > 40 * count))


def _is_rough(line: Trace, marked: np.ndarray) -> bool:
    """Whether it bends between its markers as values do, and not as a spline or a step does."""
    legs = np.diff(line.points, axis=0)
    if line.knots is not None or line.uncertainty > 0.2 or (abs(legs).min(axis=1) < 0.3).all():
        return False
    turns = np.diff(np.arctan2(legs[:, 1], legs[:, 0]))
    if (turns[1:] * turns[:-1] < -1e-4).mean() > 0.25:
        return True
    # A spline too has as many legs from each marker to the next, but it ends at the last.
    return bool(marked.max() < len(legs) and np.ptp(np.diff(np.sort(marked))) == 0 and legs[:, 0].min() > 6)
