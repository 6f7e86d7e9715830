"""Dots that were pointed at over bars, boxes or mean lines, whose samples they are."""

from collections import Counter

import numpy as np

from exchart.core.chart import Chart, Series
from exchart.core.record import Indices
from exchart.review.edits.categories import places_of
from exchart.review.edits.spots import with_series
from exchart.review.pointing.curves import SAME
from exchart.review.pointing.overlaps import is_by_hand, nearest, pixels_of


def are_samples(chart: Chart, dots: Series, slack: float) -> bool:
    """Several to a mark, and no series of the chart."""
    if not (chart.categories and _summing(chart)):
        return False
    along, places = int(chart.horizontal), places_of(chart)
    summed = {chart.series[i].marks[j].category for i, j in _summing(chart)}
    if np.mean([min(places, key=lambda k: abs(places[k] - one.at[along])) in summed for one in dots.marks]) < SAME:
        return False
    markers = (one for one in chart.series if chart.kind_of(one) not in ("bar", "box"))
    others = (one for one in markers if len(one.marks) <= len(chart.categories))
    if any((nearest(pixels_of(dots), pixels_of(one))[0] < slack).mean() > SAME for one in others):
        return False
    return chart.form == "dots" or bool(np.bincount(_columns(chart, dots)).max() > 1)


def with_samples(chart: Chart, dots: Series, slack: float) -> tuple[Chart, int]:
    """And how many of them are new."""
    spots, columns = _summing(chart), _columns(chart, dots)
    marks = [chart.series[i].marks[j] for i, j in spots]
    known = [dot for mark in marks for dot in (*mark.samples, *(mark.box.outliers if mark.box else ()))]
    fresh = nearest(pixels_of(dots), np.reshape(known, (-1, 2)))[0] >= slack
    for column in set(columns[fresh].tolist()):
        (i, j), new = spots[column], [dots.marks[k] for k in np.flatnonzero(fresh & (columns == column))]
        mark = marks[column].but(samples=(*marks[column].samples, *(one.at for one in new)))
        mark = mark.but(hides_samples=mark.hides_samples or any(one.doubt for one in new))
        chart = with_series(chart, i, marks=(*chart.series[i].marks[:j], mark, *chart.series[i].marks[j + 1 :]))
    return chart, int(fresh.sum())


def _summing(chart: Chart) -> list[tuple[int, int]]:
    """Bars and boxes. Also a mark that is alone in its category, if it has an error bar or was placed by hand."""
    spots = []
    for i, series in enumerate(chart.series):
        counts, is_solid = Counter(mark.category for mark in series.marks), chart.kind_of(series) in ("bar", "box")
        means = [mark for mark in series.marks if mark.samples or mark.x_error or mark.y_error or is_by_hand(mark)]
        sums = is_solid or any(counts[mark.category] == 1 for mark in means)
        spots += [(i, j) for j, mark in enumerate(series.marks) if is_solid or (sums and counts[mark.category] == 1)]
    return spots


def _columns(chart: Chart, dots: Series) -> Indices:
    """For each dot, which of the summing marks it is in line with."""
    way, solids = np.eye(2)[int(chart.horizontal)], [chart.series[i].marks[j].at for i, j in _summing(chart)]
    return nearest(pixels_of(dots) * way, np.array(solids) * way)[1]
