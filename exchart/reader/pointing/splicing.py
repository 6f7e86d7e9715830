"""The course along a stroke through a file's lines, where no one line has all of it."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from exchart.core.record import Floats
from exchart.reader.pointing.found import evenly
from exchart.reader.polylines import distances_to

_SAMPLES = 200
# In reaches of the hand: the most that a sample counts against a line, and what changing lines costs.
_FARTHEST, _CHANGE = 2, 4
# The share of a stroke that must have a line within its reach.
_FOLLOWED = 0.9


def spliced(courses: Sequence[Floats], stroke: Floats, reach: float) -> Floats | None:
    """Stretches of these lines, with their own vertices, and as few changes between them as the stroke allows."""
    if not courses:
        return None
    spots = evenly(stroke, _SAMPLES)
    gaps = np.column_stack([distances_to(course, spots) for course in courses]) / reach
    followed = _cheapest(gaps.clip(0, _FARTHEST))
    if np.mean(gaps[np.arange(_SAMPLES), followed] < 1) < _FOLLOWED:
        return None
    pieces = []
    for index, run in groupby(range(_SAMPLES), followed.__getitem__):
        first, *rest = run
        pieces.append(
            _stretch(courses[index], spots[first], spots[min((rest or [first])[-1] + 1, _SAMPLES - 1)], reach)
        )
    points = np.vstack(pieces)
    return points if points[0, 0] <= points[-1, 0] else points[::-1]


def _cheapest(costs: Floats) -> list[int]:
    """For each sample, its line."""
    totals = [costs[0]]
    for own in costs[1:]:
        totals.append(own + np.minimum(totals[-1], totals[-1].min() + _CHANGE))
    path = [int(totals[-1].argmin())]
    for total in reversed(totals[:-1]):
        path.append(path[-1] if total[path[-1]] <= total.min() + _CHANGE else int(total.argmin()))
    return path[::-1]


def _stretch(course: Floats, start: Floats, end: Floats, reach: float) -> Floats:
    """From beside one place to beside the other. Within reach of the line's own end, it goes to that."""
    way = np.concatenate([[0], np.hypot(*np.diff(course, axis=0).T).cumsum()])
    fine = np.linspace(0, way[-1], int(way[-1]) + 2)

    def at(lengths: Floats) -> Floats:
        return np.column_stack([np.interp(lengths, way, own) for own in course.T])

    ends = (float(fine[np.hypot(*(at(fine) - place).T).argmin()]) for place in (start, end))
    first, last = (0 if own < reach else way[-1] if own > way[-1] - reach else own for own in ends)
    between = way[(way > min(first, last)) & (way < max(first, last))]
    return at(np.concatenate([[first], between[:: 1 if first < last else -1], [last]]))
