"""Series that are only drawn again: a line over itself, or markers under those of the series."""

import numpy as np

from exchart.reader.interpret.plot import Trace
from exchart.reader.polylines import distances

# Pixels by which the two copies of a point may differ.
SAME_POINT = 0.5
# Larger series are not compared point by point.
MOST_POINTS = 1500


def each_once(traces: list[Trace]) -> list[Trace]:
    """A series that has a name stays."""
    kept = list(traces)
    for trace in (one for one in traces[::-1] if not one.name and not one.is_solid and len(traces) < 60):
        others = [one for one in kept if one is not trace and not one.is_solid]
        if any(_is_copy(trace, other) for other in others) or _lies_under(trace, others):
            kept.remove(trace)
    return kept


def _is_copy(trace: Trace, other: Trace) -> bool:
    alike = trace.look == other.look and trace.points.shape == other.points.shape and trace.more == other.more
    return alike and bool(abs(trace.points - other.points).max() < 0.1 * SAME_POINT)


def _lies_under(dots: Trace, others: list[Trace]) -> bool:
    """Whether its markers and those of all the others stand in the very same places."""
    marked = [one.points for one in others if one.look.marker]
    if dots.kind != "scatter" or dots.more or not marked or not 2 < len(dots.points) < MOST_POINTS:
        return False
    places = np.vstack(marked)
    return len(places) == len(dots.points) and bool(distances(dots.points, places).min(axis=1).max() < SAME_POINT)
