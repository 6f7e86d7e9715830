"""Following each series' line through its knots: the x of a line chart's values, or the spokes of a radar.

At each knot the line may cross at any of a few candidates. The best path has most of its own ink along its legs,
which carries it across dashes, crossings and stretches hidden under another line.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats, Indices
from exchart.reader.raster.appearance import key_looks, series_of, unlikeness
from exchart.reader.raster.legend import Key
from exchart.reader.raster.network.channels import SAME_SERIES, STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import crests, peaks, sample

# What another series' ink is worth to a path that may be hidden under it.
HIDDEN = 0.3
# Pixels by which a vertex may lie beside its knot.
BESIDE = 3.5
# Pixels: the widest gap between dashes.
DASH_GAP = 14
# Paths account for the lines when they leave less than this share of the ink.
STRAY = 0.09
UNCLEAR_HERE, HIDDEN_HERE = "the line is not clear here", "the line is hidden here"


@dataclass(frozen=True)
class Path:
    points: Floats
    # For each leg: the share of it that has this series' ink, and any series' ink.
    own: Floats
    inked: Floats
    # For each point: how clearly a marker or vertex is there.
    marked: Floats


@dataclass(frozen=True)
class Inks:
    names: list[str]
    # For each series, its share of every cell's ink.
    shares: Floats


def inks_of(layout: Layout, keys: list[Key], count: int) -> Inks:
    """The legend's series, and any others that the lines' looks show. `count` is how many there are, or 0."""
    line = layout.heat[Heat.LINE]
    looks = layout.appearance[line > 0.6 * line.max()]
    looks = looks[:: 1 + len(looks) // 600]
    names, centres = series_of(keys, key_looks(layout, keys), looks, count, least=len(looks) // 14)
    near = np.maximum(line, layout.heat[Heat.POINT]) > 0.03
    apart = unlikeness(layout.appearance[near], centres)
    odds = np.exp((apart.min(axis=1, keepdims=True) - apart) / (SAME_SERIES / 3))
    shares = np.zeros((len(centres), *line.shape), np.float32)
    shares[:, near] = (odds / odds.sum(axis=1, keepdims=True)).T
    return Inks(names, shares)


def candidates(layout: Layout, starts: Floats, ends: Floats, closed: bool) -> tuple[Floats, NDArray[np.bool_]]:
    """Where a line may cross each knot (knots x candidates x 2), and which of those are real."""
    vertices, _ = peaks(layout.heat[Heat.POINT], 0.12)
    length = float(np.linalg.norm(ends[0] - starts[0]))
    directions, steps = (ends - starts) / length, np.arange(0, length, STRIDE)
    profiles = sample(layout.heat[Heat.LINE], starts[:, None] + directions[:, None] * steps[:, None])
    rows = []
    for start, direction, profile in zip(starts, directions, profiles, strict=True):
        along, beside = (vertices - start) @ direction, (vertices - start) @ [-direction[1], direction[0]]
        marked = along[(abs(beside) < BESIDE) & (along > -1) & (along < length)][:10]
        crossings, heights = crests(profile, 0.1)
        crossings = crossings[np.argsort(-heights)[:12]] * STRIDE
        rows.append([*marked, *(at for at in crossings if not (abs(marked - at) < 2.5).any())] or [length / 2])
    # A dashed line may end in a gap, short of its last knot.
    for last, inner in () if closed else ((0, 1), (-1, -2)):
        ahead = headed_for(layout, starts[[inner, last]], directions[last], steps, np.array(rows[inner]))
        rows[last] += [at for at in ahead if abs(np.subtract(rows[last], at)).min() > DASH_GAP]
    most = max(map(len, rows))
    reach = np.array([row + row[:1] * (most - len(row)) for row in rows])
    return starts[:, None] + directions[:, None] * reach[..., None], np.arange(most) < np.array(
        [[len(row)] for row in rows]
    )


def headed_for(layout: Layout, starts: Floats, direction: Floats, steps: Floats, origins: Floats) -> list[float]:
    """How far along the second of two knots a straight leg from each of the `origins` on the first would end."""
    near, far = starts[0] + np.outer(origins, direction), starts[1] + np.outer(steps, direction)
    shares = np.linspace(0.3, 1, 12)[:, None]
    inks = sample(layout.heat[Heat.LINE], near[:, None, None] * (1 - shares) + far[:, None] * shares).mean(axis=2)
    return [float(steps[ink.argmax()]) for ink in inks[:8] if ink.max() > 0.2]


def follow(layout: Layout, inks: Inks, starts: Floats, ends: Floats, closed: bool = False) -> list[Path]:
    """A path for each series through knots that run from `starts` to `ends`."""
    spots, real = candidates(layout, starts, ends, closed)
    line, vertex = layout.heat[Heat.LINE], layout.heat[Heat.POINT]
    here, there = (spots, np.roll(spots, -1, axis=0)) if closed else (spots[:-1], spots[1:])
    shares = np.linspace(0.06, 0.94, 16 if len(spots) < 40 else 5)[:, None]
    legs = (here[:, :, None, None] * (1 - shares) + there[:, None, :, None] * shares).astype(np.float32)
    inked, marked, crossed = sample(line, legs).mean(axis=-1), sample(vertex, spots), sample(line, spots)
    # Of two legs with as much ink, the shorter is likelier.
    stretch = np.linalg.norm(here[:, :, None] - there[:, None], axis=-1) / np.linalg.norm(ends[0] - starts[0])
    paths = []
    for share in inks.shares:
        own, owned = sample(line * share, legs).mean(axis=-1), sample(share, spots)
        at_knot = np.where(real, (0.3 * marked + 0.2 * crossed) * (HIDDEN + (1 - HIDDEN) * owned), -9)
        route = best_route(at_knot, own + HIDDEN * (inked - own) - stretch * (0.05 if len(spots) < 40 else 1.5), closed)
        knots, steps = np.arange(len(route)), np.arange(len(legs))
        taken = steps, route[steps], np.roll(route, -1)[steps]
        paths.append(Path(spots[knots, route], own[taken], inked[taken], marked[knots, route]))
    return paths


def best_route(gains: Floats, leg_gains: Floats, closed: bool) -> Indices:
    """Viterbi's algorithm, for every first candidate at once so that a ring can be closed."""
    totals = np.where(np.eye(gains.shape[1], dtype=bool), gains[0], -np.inf)
    choices = []
    for gain, leg_gain in zip(gains[1:], leg_gains, strict=False):
        options = totals[:, :, None] + leg_gain
        choices.append(options.argmax(axis=1))
        totals = options.max(axis=1) + gain
    first, last = np.unravel_index((totals + leg_gains[-1].T if closed else totals).argmax(), totals.shape)
    route = [last]
    for choice in reversed(choices):
        route.append(choice[first, route[-1]])
    return np.array(route[::-1])


def unexplained(layout: Layout, lines: list[Floats], least: float = 0.5) -> float:
    """The share of the lines' ink that none of these polylines runs along. Ink is a ridge of the `least` height."""
    ink = layout.heat[Heat.LINE] > least
    return float((ink & ~covered_by(lines, ink.shape)).sum() / max(ink.sum(), 1))


def covered_by(lines: list[Floats], shape: tuple[int, ...]) -> NDArray[np.bool_]:
    """The cells of the ridges along these polylines."""
    covered = np.zeros(shape, np.uint8)
    cv2.polylines(covered, [np.round(line / STRIDE - 0.5).astype(np.int32) for line in lines], False, 1, thickness=4)
    return covered > 0


def doubt_at(path: Path, index: int, closed: bool = False) -> str:
    """Why a point of a path needs a look, if it does."""
    legs = [leg % len(path.own) for leg in (index - 1, index) if closed or 0 <= leg < len(path.own)]
    if path.inked[legs].max(initial=0) < 0.35 and path.marked[index] < 0.4:
        return UNCLEAR_HERE
    return HIDDEN_HERE if path.own[legs].max(initial=0) < 0.2 else ""


def distinct(names: list[str], paths: list[Path]) -> tuple[list[str], list[Path]]:
    """Without the nameless paths that mostly run along another: they are one line that has two looks."""
    kept: list[int] = []
    for index, (name, path) in enumerate(zip(names, paths, strict=True)):
        shared = [np.mean(np.linalg.norm(path.points - paths[other].points, axis=1) < BESIDE) for other in kept]
        if name or max(shared, default=0) < 0.5:
            kept.append(index)
    return [names[index] for index in kept], [paths[index] for index in kept]


def stray_ink(layout: Layout, lines: list[Floats]) -> tuple[str, ...]:
    return ("part of a line belongs to no series that was read",) if unexplained(layout, lines) > STRAY else ()
