"""Which marks are the same ink, and which are a person's."""

import math

import numpy as np
from numpy.typing import NDArray

from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, Indices, Point
from exchart.reader.polylines import distances_to


def is_by_hand(mark: Mark) -> bool:
    return "corrected" in (mark.source, mark.origin) or mark.n is not None


def pixels_of(series: Series) -> Floats:
    return np.reshape([mark.at for mark in series.marks], (-1, 2))


def has_mark_near(chart: Chart, at: Point, reach: float) -> bool:
    return any(math.dist(mark.at, at) < reach for series in chart.series for mark in series.marks)


def nearest(places: Floats, others: Floats) -> tuple[Floats, Indices]:
    """How far each place lies from the nearest of the others, and which that is."""
    from scipy.spatial import KDTree

    if not (len(places) and len(others)):
        return np.full(len(places), np.inf), np.zeros(len(places), np.intp)
    gaps, indices = KDTree(others).query(places)
    return gaps, indices


def on_curve(places: Floats, curve: Series, slack: float) -> NDArray[np.bool_]:
    course = pixels_of(curve)
    return distances_to(np.vstack([course, course[-1:]]), places) < slack
