"""From drawn bars to their table."""

import math
from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, point
from exchart.hub.sources import rulings
from exchart.hub.sources.rulings import SAME_PLACE, UNLABELLED
from exchart.hub.sources.sketch import Look, Ruling, Sketch, key_of, one_line, series_names
from exchart.hub.sources.skipping import UnusableSourceError
from exchart.synth.spec import Data

# Pixels between the bars of a histogram, at most.
BIN_GAP = 1.5


def take_bars(sketch: Sketch) -> tuple[Data, Chart, list[tuple[int, int]]]:
    """Also each bar's series and category."""
    along = int(sketch.horizontal)
    positions, ruling = (sketch.y, sketch.x) if sketch.horizontal else (sketch.x, sketch.y)
    axis = rulings.value_axis(ruling)
    if positions is None:
        raise UnusableSourceError(UNLABELLED)
    boxes = np.array([(bar.top_left, bar.bottom_right) for bar in sketch.bars])
    sides, ends = boxes[:, :, along], boxes[:, :, 1 - along]
    places, slots = rulings.distinct(_places(positions, sides, [bar.look for bar in sketch.bars]))
    categories, position_axis = rulings.categories_at(positions, places)
    names, owners = _series(sketch, categories, slots)
    cells = list(zip(owners, slots, strict=True))

    values = np.full((len(names), len(categories)), np.nan)
    marks: dict[tuple[int, int], Mark] = {}
    piles = _piles(sides, slots)
    for pile in piles:
        for index, (value, base, end) in zip(pile, _segments(axis, ends[pile]), strict=True):
            at, foot = (point([sides[index].mean(), level][:: 1 - 2 * along]) for level in (end, base or 0))
            values[cells[index]] = value
            marks[cells[index]] = Mark(at=at, base=None if base is None else foot, category=slots[index])
    series = tuple(
        Series(name=name, marks=tuple(marks[cell] for cell in sorted(marks) if cell[0] == index))
        for index, name in enumerate(names)
    )
    x, y = (axis, position_axis) if sketch.horizontal else (position_axis, axis)
    data = Data(
        "bar",
        names,
        tuple(values),
        categories,
        value_ruler=rulings.ruler_of(axis, ruling),
        stacked=len(piles) < len(cells),
        horizontal=sketch.horizontal,
    )
    return data, Chart(kind="bar", x=x, y=y, horizontal=sketch.horizontal, categories=categories, series=series), cells


def _places(ruling: Ruling, sides: Floats, looks: list[Look]) -> Floats:
    """Where on the axis each bar's category is."""
    middles, counts = sides.mean(axis=1), set(Counter(looks).values())
    ticks = np.unique([tick.at[rulings.coordinate(ruling.axis)] for tick in ruling.axis.ticks])
    own = [np.flatnonzero([look == one for look in looks]) for one in dict.fromkeys(looks)]
    ranks = np.zeros(len(looks), int)
    for indices in own:
        ranks[indices] = middles[indices].argsort().argsort()
    # A group's label need not be under its middle, nor even be the nearest label to each of its bars.
    in_turn = len(own) > 1 and counts == {len(ticks)} and _are_groups(sides, ticks[ranks], labelled=True)
    if rulings.as_labelled(ruling) or ruling.to_days:
        if in_turn and len(rulings.distinct(middles)[0]) > len(ticks):
            return ticks[ranks]
        centres = (np.bincount(ranks, middles) / np.bincount(ranks))[ranks]
        grouped = len(counts) == 1 and ranks.any() and _are_groups(sides, centres, labelled=False)
        return _checked_numbers(ruling, sides, centres if grouped else middles)
    if in_turn:
        return ticks[ranks]
    if len(ticks):
        nearest = ticks[np.abs(middles[:, None] - ticks).argmin(axis=1)]
        offsets, reach = middles - nearest, np.diff(ticks).min(initial=math.inf) / 2 - SAME_PLACE
        in_step = np.abs(offsets).max() < reach and all(np.ptp(offsets[one]) < SAME_PLACE for one in own)
        if _are_groups(sides, nearest, labelled=not (in_step and len(own) > 1)):
            return nearest
    raise UnusableSourceError(UNLABELLED)


def _are_groups(sides: Floats, places: Floats, labelled: bool) -> bool:
    """Whether the bars of each place keep to themselves and, if `labelled`, stand over it."""
    spans = [(sides[places == at].min(), at, sides[places == at].max()) for at in np.unique(places)]
    apart = all(one[2] <= other[0] + SAME_PLACE for one, other in pairwise(spans))
    return apart and (not labelled or all(low - SAME_PLACE <= at <= high + SAME_PLACE for low, at, high in spans))


def _checked_numbers(ruling: Ruling, sides: Floats, places: Floats) -> Floats:
    """Bars on a continuous axis have names only if they stand apart at whole numbers or days, or at ticks."""
    kept = rulings.distinct(places)[0]
    if rulings.ticks_at(ruling.axis, kept):
        return places
    numbers = rulings.values_at(rulings.as_labelled(ruling) or ruling.axis, kept)
    numbers = ruling.to_days(numbers) if ruling.to_days else numbers
    touching = np.diff(kept).min(initial=math.inf) < np.ptp(sides, axis=1).min() + BIN_GAP
    if touching or np.abs(numbers - numbers.round()).max() > 1e-6:
        raise UnusableSourceError("its bars stand between the ticks, as in a histogram, and so have no names")
    return places


def _series(sketch: Sketch, categories: tuple[str, ...], slots: list[int]) -> tuple[tuple[str, ...], list[int]]:
    """The names, and which of them each bar has."""
    looks = [bar.look for bar in sketch.bars]
    if len(slots) == len(categories) and len(set(looks)) > 1:
        # Colour is ornament where no legend explains it, or where the legend only repeats the axis.
        keys = [key_of(look, sketch.keys) for look in looks]
        if not any(keys) or [key and one_line(key.text) for key in keys] == [categories[slot] for slot in slots]:
            return ("",), [0] * len(slots)
    if len(set(zip(looks, slots, strict=True))) < len(slots):
        raise UnusableSourceError("several bars that look alike share a category's label")
    names = series_names(looks, sketch.keys)
    return tuple(names.values()), [list(names).index(look) for look in looks]


def _piles(sides: Floats, slots: list[int]) -> list[list[int]]:
    """The bars that stand on one another: all of each category's, or none."""
    piles = defaultdict(list)
    for index, column in enumerate(rulings.distinct(sides.mean(axis=1))[1]):
        piles[column].append(index)
    if len(set(slots)) < len(piles) < len(slots):
        raise UnusableSourceError("its bars are both grouped and stacked")
    return list(piles.values())


def _segments(axis: Axis, ends: Floats) -> list[tuple[float, float | None, float]]:
    """For each bar of a pile: its value, and the pixel coordinates of its base (None on the axis) and its end."""
    levels = rulings.values_at(axis, ends.ravel()).reshape(-1, 2)
    inward = np.abs(levels).argsort(axis=1)
    levels, ends = np.take_along_axis(levels, inward, 1), np.take_along_axis(ends, inward, 1)
    rulings.check_within(axis, ends[:, 1])
    low, high = sorted((axis.start_value, axis.end_value))
    slack = 1e-7 * (low if axis.scale == "log" else high - low)
    # An axis that leaves out zero cuts the foot off every bar.
    cut, reached = max(low, -high, 0), {False: 0.0, True: 0.0}
    segments: dict[int, tuple[float, float | None, float]] = {}
    for index in np.lexsort(np.abs(levels).T[::-1]).tolist():
        (base, end), (foot, tip) = levels[index].tolist(), ends[index].tolist()
        under = reached[end < 0]
        if not under and abs(base) <= cut + slack and (base * end >= 0 or abs(base) <= slack):
            segments[index] = end, None, tip
        elif abs(base - under) <= slack:
            segments[index] = float(rulings.tidied(axis, np.array([end - base]))[0]), foot, tip
        else:
            raise UnusableSourceError("its bars float or overlap: each must stand on zero, or on the one below")
        reached[end < 0] = end
    return [segments[index] for index in range(len(ends))]
