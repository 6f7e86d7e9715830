"""How far two readings of one picture give the same table."""

from dataclasses import dataclass

import numpy as np

from exchart.core.chart import Chart, Series
from exchart.core.record import Floats, Point, point
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.labels import likeness
from exchart.reader.polylines import distances, distances_to

# Two marks are one within this share of the plot's size.
SAME_PLACE = 0.012
# So many of a series' pixels are compared.
MOST_COMPARED = 250


@dataclass(frozen=True)
class Agreement:
    # The share of both readings' marks that the other has too, with the same value.
    marks: float
    names: bool
    # Where the first has a mark that the second lacks, or the other way round.
    place: Point | None = None
    # From 0 to 1: how like the other's its least like name is.
    wording: float = 1

    @property
    def is_whole(self) -> bool:
        return self.marks == 1


def agreement(chart: Chart, other: Chart, size: float) -> Agreement:
    """`size` is the plot's, in pixels."""
    own, theirs = ([one for one in each.series if one.marks] for each in (chart, other))
    names = all(
        _plain(first) == _plain(second)
        for first, second in ((chart.categories, other.categories), (_names(own), _names(theirs)))
    )
    wording = _wording([*chart.categories, *_names(own)], [*other.categories, *_names(theirs)])
    if not (own and theirs) or bool(chart.polar) != bool(other.polar) or chart.horizontal != other.horizontal:
        return Agreement(0, False, wording=wording)
    slack = SAME_PLACE * size
    lone = [[_unmatched(chart, first, other, second, slack) for second in theirs[:30]] for first in own[:30]]
    counts = np.array([[len(_pixels(first)) + len(_pixels(second)) for second in theirs[:30]] for first in own[:30]])
    shares = np.array([[len(places) for places in row] for row in lone]) / counts
    pairs = pair_up(shares)
    agreed = sum((1 - shares[pair]) * counts[pair] for pair in pairs.items())
    total = sum(len(_pixels(series)) for series in (*own, *theirs))
    place = next((lone[row][column][0] for row, column in pairs.items() if len(lone[row][column])), None)
    return Agreement(round(agreed / total, 9), names, None if place is None else point(place), wording)


def _wording(names: list[str], others: list[str]) -> float:
    names, others = list(filter(None, names)), list(filter(None, others))
    if not (names and others):
        return float(names == others)
    alike = likeness(names, others)
    return float(min(alike.max(axis=0).min(), alike.max(axis=1).min()))


def _names(series: list[Series]) -> list[str]:
    return [one.name for one in series]


def _plain(names: tuple[str, ...] | list[str]) -> list[str]:
    return sorted("".join(name.casefold().split()) for name in names)


def _pixels(series: Series) -> Floats:
    marks = series.marks[:: len(series.marks) // MOST_COMPARED + 1]
    return np.array([pixel for mark in marks for pixel in mark.pixels])


def _unmatched(chart: Chart, first: Series, other: Chart, second: Series, slack: float) -> Floats:
    """The pixels of either series that the other lacks. Where their scales differ, that is all of them."""
    own, theirs = _pixels(first), _pixels(second)
    if not _same_scales(chart, first, other, second, slack):
        return np.vstack([own, theirs])
    curves = all(one.kind_of(series) in ("line", "area", "polar") for one, series in ((chart, first), (other, second)))
    if (curves and min(len(first.marks), len(second.marks)) > 40) or max(len(own), len(theirs)) > 2 * MOST_COMPARED:
        courses = [np.array([mark.at for mark in series.marks]) for series in (second, first)]
        dense = [np.array([pixel for mark in series.marks for pixel in mark.pixels]) for series in (second, first)]
        misses = [
            np.minimum(distances_to(course, pixels) if curves else np.inf, distances(pixels, every[:4000]).min(axis=1))
            for course, every, pixels in zip(courses, dense, (own, theirs), strict=True)
        ]
        return np.vstack([own[misses[0] > slack], theirs[misses[1] > slack]])
    pairs = pair_up(distances(own, theirs), slack)
    return np.vstack([np.delete(own, list(pairs), axis=0), np.delete(theirs, list(pairs.values()), axis=0)])


def _same_scales(chart: Chart, first: Series, other: Chart, second: Series, slack: float) -> bool:
    """Whether the first's marks would have the same values in the other chart."""
    if bool(chart.categories) != bool(other.categories) or len(chart.categories) != len(other.categories):
        return False
    for mark in first.marks[:: len(first.marks) // 4 + 1] + first.marks[-1:]:
        own, theirs = chart.measured(first, mark), other.measured(second, mark)
        if own is None or theirs is None or abs(own - theirs) > slack * (chart.per_pixel(first, mark) or 0):
            return False
        axis, its = chart.position_axis, other.position_axis
        if axis and its and not chart.categories:
            x = axis.value_at(mark.at)
            if abs(x - its.value_at(mark.at)) > slack * axis.per_pixel(x):
                return False
    return True
