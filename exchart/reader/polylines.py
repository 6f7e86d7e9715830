"""Measures of lines and outlines that are given by their points."""

import numpy as np
from numpy.typing import ArrayLike

from exchart.core.record import Floats

# Pairs of a place and a leg that are compared at once. So many stay in the processor's cache.
_BATCH = 30_000


def distances(first: ArrayLike, second: ArrayLike) -> Floats:
    """From each of the first points to each of the second."""
    # NumPy is slow to sum over an axis of two.
    (x, y), (other_x, other_y) = (np.reshape(points, (-1, 2)).T for points in (first, second))
    return np.asarray(np.sqrt((x[:, None] - other_x) ** 2 + (y[:, None] - other_y) ** 2))


def area_of(outline: Floats) -> float:
    """Positive where it runs clockwise on the screen."""
    x, y = (outline - outline[0]).T
    return float(x[:-1] @ y[1:] - y[:-1] @ x[1:]) / 2


def length_of(points: Floats, closed: bool = False) -> float:
    return float(np.hypot(*np.diff(ring(points) if closed else points, axis=0).T).sum())


def ring(outline: Floats) -> Floats:
    """With its first point again at its end."""
    return np.concatenate([outline, outline[:1]])


def without_repeats(points: Floats, slack: float = 1e-3) -> Floats:
    return points[np.append(True, abs(np.diff(points, axis=0)).max(axis=1) > slack)]


def turns_of(outline: Floats) -> Floats:
    """The angle by which a closed outline turns at each point."""
    legs = np.diff(ring(outline), axis=0)
    ways = np.arctan2(legs[:, 1], legs[:, 0])
    return np.asarray((ways - np.roll(ways, 1) + np.pi) % (2 * np.pi) - np.pi)


def nearest_on(line: Floats, places: Floats) -> Floats:
    """The point of the line that is nearest to each place."""
    starts, legs = line[:-1], np.diff(line, axis=0)
    lengths, step, found = np.maximum((legs**2).sum(axis=1), 1e-12), max(_BATCH // len(line), 1), []
    (start_x, start_y), (across, down) = starts.T.copy(), legs.T.copy()
    for first in range(0, len(places), step):
        x, y = places[first : first + step, :1] - start_x, places[first : first + step, 1:] - start_y
        shares = ((x * across + y * down) / lengths).clip(0, 1)
        best = ((x - shares * across) ** 2 + (y - shares * down) ** 2).argmin(axis=1)
        found.append(starts[best] + shares[np.arange(len(best)), best, None] * legs[best])
    return np.concatenate(found) if found else np.empty((0, 2))


def distances_to(line: Floats, places: Floats) -> Floats:
    return np.asarray(np.hypot(*(nearest_on(line, places) - places).T))


def is_straight(points: Floats, slack: float) -> bool:
    return len(points) < 3 or bool(distances_to(points[[0, -1]], points).max() <= slack)


def is_rectilinear(points: Floats, slack: float) -> bool:
    """Whether every leg is level or upright."""
    return bool((abs(np.diff(points, axis=0)).min(axis=1) <= slack).all())


def is_staircase(points: Floats, slack: float) -> bool:
    """Whether it goes only one way across and one way up or down, nearly all of that in level and upright legs."""
    legs = np.diff(points, axis=0)
    if (abs(legs).sum(axis=0) - abs(legs.sum(axis=0)) > 2 * slack).any():
        return False
    legs = abs(legs)
    square = legs.min(axis=1) <= np.maximum(0.05 * legs.max(axis=1), min(slack - 0.95, 0.3 * slack))
    return bool((legs[square].sum(axis=0) >= 0.7 * legs.sum(axis=0) - slack).all())


def contains(outline: Floats, place: Floats) -> bool:
    (x, y), (next_x, next_y) = (outline - place).T, (np.roll(outline, -1, axis=0) - place).T
    crossing = (y > 0) != (next_y > 0)
    return bool((((x * next_y - next_x * y) * (next_y - y))[crossing] > 0).sum() % 2)


def clipped(points: Floats, low: Floats, high: Floats) -> list[Floats]:
    """The parts of a line that lie between these corners, each ending where it crosses a side."""
    inside = np.asarray(((points >= low) & (points <= high)).all(axis=1))
    if inside.all():
        return [points]
    starts, legs = points[:-1], np.diff(points, axis=0)
    with np.errstate(all="ignore"):
        shares = np.sort([(side - starts) / np.where(legs == 0, 1e-30, legs) for side in (low, high)], axis=0)
    enter, leave = shares[0].max(axis=1).clip(min=0), shares[1].min(axis=1).clip(max=1)
    shown = np.flatnonzero(enter < leave)
    runs = np.split(shown, np.flatnonzero((np.diff(shown) > 1) | ~inside[shown[1:]]) + 1) if len(shown) else []
    return [
        np.vstack([starts[run[0]] + enter[run[0]] * legs[run[0]], starts[run] + leave[run, None] * legs[run]])
        for run in runs
    ]
