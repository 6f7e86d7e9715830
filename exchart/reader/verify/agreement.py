"""How far two readings of one picture give the same table."""

from dataclasses import dataclass
from functools import cached_property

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


@dataclass(frozen=True, eq=False)
class _Read:
    """A series of one reading, whose pixels are gathered once for all that it is compared with."""

    chart: Chart
    series: Series

    @property
    def is_line(self) -> bool:
        return self.chart.kind_of(self.series) in ("line", "area", "polar")

    @cached_property
    def compared(self) -> Floats:
        marks = self.series.marks[:: len(self.series.marks) // MOST_COMPARED + 1]
        return np.array([pixel for mark in marks for pixel in mark.pixels])

    @cached_property
    def _course(self) -> Floats:
        return np.array([mark.at for mark in self.series.marks])

    @cached_property
    def _pixels(self) -> Floats:
        return np.array([pixel for mark in self.series.marks for pixel in mark.pixels][:4000])

    def lacks(self, pixels: Floats, slack: float, as_curve: bool) -> Floats:
        """Those that are near none of its own and, for a curve, not on its course either."""
        far = pixels[distances(pixels, self._pixels).min(axis=1) > slack]
        return np.asarray(far[distances_to(self._course, far) > slack] if as_curve and len(self._course) > 1 else far)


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
    firsts, seconds = [_Read(chart, one) for one in own], [_Read(other, one) for one in theirs]
    lone = [[_unmatched(first, second, slack) for second in seconds[:30]] for first in firsts[:30]]
    counts = np.array(
        [[len(first.compared) + len(second.compared) for second in seconds[:30]] for first in firsts[:30]]
    )
    shares = np.array([[len(places) for places in row] for row in lone]) / counts
    pairs = pair_up(shares)
    agreed = sum((1 - shares[pair]) * counts[pair] for pair in pairs.items())
    total = sum(len(one.compared) for one in (*firsts, *seconds))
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


def _unmatched(first: _Read, second: _Read, slack: float) -> Floats:
    """The pixels of either series that the other lacks. Where their scales differ, that is all of them."""
    own, theirs = first.compared, second.compared
    if not _same_scales(first.chart, first.series, second.chart, second.series, slack):
        return np.vstack([own, theirs])
    curves, fewest = first.is_line and second.is_line, min(len(first.series.marks), len(second.series.marks))
    if (curves and fewest > 40) or max(len(own), len(theirs)) > 2 * MOST_COMPARED:
        return np.vstack([second.lacks(own, slack, curves), first.lacks(theirs, slack, curves)])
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
