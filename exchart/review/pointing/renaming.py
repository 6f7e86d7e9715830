"""Handing what a person has said of series and categories on to a new tracing of the same picture."""

from collections.abc import Sequence

import numpy as np

from exchart.core.chart import Chart, Series
from exchart.core.issues import noted
from exchart.core.record import Floats
from exchart.review.edits.categories import places_of

# Pixels within which most marks of a series lie from those of its new tracing.
_SAME_SERIES = 20


def named_as_before(found: Chart, chart: Chart) -> Chart:
    """The names of `chart`, and its choices of axis, where `found` has a series or a category in the same place."""
    pairs = _same_series(chart.series, found.series)
    series = list(found.series)
    for old, new in pairs.items():
        earlier = chart.series[old]
        second = earlier.on_second_axis if chart.y2 else series[new].on_second_axis
        series[new] = series[new].but(name=earlier.name or series[new].name, on_second_axis=second)
    lost = [one.name for i, one in enumerate(chart.series) if one.name and i not in pairs]
    reasons = [f'the series "{name}" was not traced again: check the names and axes of the others.' for name in lost]
    categories = list(found.categories)
    for old, new in _same_categories(chart, found).items():
        categories[new] = chart.categories[old] or categories[new]
    named = found.but(y2=chart.y2 or found.y2, series=tuple(series), categories=tuple(categories))
    return named.doubted(*noted("names", *reasons))


def _same_series(olds: Sequence[Series], news: Sequence[Series]) -> dict[int, int]:
    """By their marks, or else by their names. A lone one that has only a name gives it to a lone one without."""
    from scipy.spatial import KDTree

    apart = np.full((len(olds), len(news)), np.inf)
    for j, new in enumerate(news):
        tree = KDTree([mark.at for mark in new.marks]) if new.marks else None
        for i, old in enumerate(olds):
            if tree and old.marks:
                apart[i, j] = np.median(tree.query([mark.at for mark in old.marks])[0])
            if old.name and old.name == new.name:
                apart[i, j] = min(apart[i, j], _SAME_SERIES)
    pairs = _nearest_first(apart, _SAME_SERIES)
    unmarked = [i for i, old in enumerate(olds) if i not in pairs and not old.marks]
    unnamed = [j for j, new in enumerate(news) if j not in pairs.values() and not new.name]
    return pairs | dict(zip(unmarked, unnamed, strict=True)) if len(unmarked) == len(unnamed) == 1 else pairs


def _same_categories(chart: Chart, found: Chart) -> dict[int, int]:
    (old_keys, olds), (new_keys, news) = _places(chart), _places(found)
    if not old_keys or not new_keys:
        return {}
    between = np.linalg.norm(news[:, None] - news, axis=2)
    pitch = np.median(np.where(between > 0, between, np.inf).min(axis=1))
    pairs = _nearest_first(np.linalg.norm(olds[:, None] - news, axis=2), pitch / 2)
    return {old_keys[old]: new_keys[new] for old, new in pairs.items()}


def _places(chart: Chart) -> tuple[list[int], Floats]:
    """The categories that have a place: the end of a spoke, the last edge of a wedge, or a place along the axis."""
    if chart.kind == "pie":
        places = {mark.category or 0: mark.at for series in chart.series for mark in series.marks}
    elif chart.polar:
        places = dict(enumerate(chart.polar.spokes[: len(chart.categories)]))
    else:
        places = {category: (place, 0) for category, place in places_of(chart).items()}
    return list(places), np.array(list(places.values()))


def _nearest_first(apart: Floats, limit: float) -> dict[int, int]:
    """A column for each row that can have one of its own."""
    pairs: dict[int, int] = {}
    for row, column in sorted(np.argwhere(apart <= limit).tolist(), key=lambda cell: apart[cell[0], cell[1]]):
        if row not in pairs and column not in pairs.values():
            pairs[row] = column
    return pairs
