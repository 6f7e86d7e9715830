"""The interpreter's bars, checked against those that were drawn and measured on the renderer's own axes."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, point
from exchart.hub.sources import scales
from exchart.hub.sources.scales import SAME_PLACE, UNLABELLED
from exchart.hub.sources.scene import interpreted
from exchart.hub.sources.sketch import Bar, DrawnAxis, Sketch, key_of, one_line, series_names
from exchart.hub.sources.skipping import NOT_EXACT, UnusableSourceError
from exchart.synth.spec import Data

# Pixels between the bars of a histogram, at most.
BIN_GAP = 1.5
# Pixels. No picture shows a thinner segment.
THINNEST = 0.2


def take_bars(sketch: Sketch) -> tuple[Data, Chart, list[tuple[int, int]]]:
    """Also each bar's series and category."""
    along, way = int(sketch.horizontal), -1 if sketch.horizontal else 1
    positions, drawn = (sketch.x, sketch.y)[::way]
    axis = scales.value_axis(drawn)
    if positions is None or not positions.axis.ticks:
        raise UnusableSourceError(UNLABELLED)
    boxes = np.array([(bar.top_left, bar.bottom_right) for bar in sketch.bars])
    sides = boxes[:, :, along]
    middles, columns = scales.distinct(sides.mean(axis=1))
    ends, sizes, grounded = _measured(axis, boxes[:, :, 1 - along], np.array(columns))
    feet, tips = (np.column_stack([sides.mean(axis=1), end][::way]) for end in ends.T)

    named = _as_categories(sketch, positions)
    read = interpreted(_as_shown(sketch, axis, columns), *(named, axis)[::way])
    groups, ticks = _groups(read, middles, along)[columns], {tick.text: tick.at[along] for tick in named.ticks}
    labels = np.array([ticks.get(read.categories[group], np.nan) for group in groups])
    places, slots = scales.distinct(_places(sketch, positions, sides, groups, labels))
    categories, position_axis = scales.categories_at(positions, places)
    names, owners = _series(sketch, categories, slots)
    cells = list(zip(owners, slots, strict=True))
    if len(categories) < len(middles) < len(cells):
        raise UnusableSourceError("its bars are both grouped and stacked")

    values, marks = np.full((len(names), len(categories)), np.nan), [list[Mark]() for _ in names]
    for (owner, slot), i in sorted((cell, index) for index, cell in enumerate(cells)):
        values[owner, slot] = sizes[i]
        marks[owner].append(Mark(at=point(tips[i]), base=None if grounded[i] else point(feet[i]), category=slot))
    series = tuple(Series(name=name, marks=tuple(own)) for name, own in zip(names, marks, strict=True))
    (x, y), ruler, stacked = (position_axis, axis)[::way], scales.ruler_of(axis, drawn), len(middles) < len(cells)
    data = Data("bar", names, tuple(values), categories, value_ruler=ruler, stacked=stacked, horizontal=bool(along))
    return data, Chart(kind="bar", x=x, y=y, horizontal=sketch.horizontal, categories=categories, series=series), cells


def _measured(axis: Axis, ends: Floats, columns: np.ndarray) -> tuple[Floats, Floats, np.ndarray]:
    """Each bar's foot and tip, its value, and whether it stands on the axis."""
    levels = scales.values_at(axis, ends.ravel()).reshape(-1, 2)
    inward = np.abs(levels).argsort(axis=1)
    (bases, tops), ends = np.take_along_axis(levels, inward, 1).T, np.take_along_axis(ends, inward, 1)
    scales.check_within(axis, ends[:, 1])
    low, high = sorted((axis.start_value, axis.end_value))
    slack = 1e-7 * (low if axis.scale == "log" else high - low)
    piled = (columns[:, None] == columns) & ~np.eye(len(columns), dtype=bool)
    at_zero, carried = np.abs(bases) <= slack, (piled & (np.abs(bases[:, None] - tops) <= slack)).any(axis=1)
    # An axis that leaves out zero cuts the foot off the first bar of every pile.
    grounded = at_zero | (~carried & (np.abs(bases) <= max(low, -high, 0) + slack) & (bases * tops >= 0))
    lower, upper = np.sort(levels, axis=1).T
    overlapping = piled & (np.minimum(upper[:, None], upper) - np.maximum(lower[:, None], lower) > slack)
    if overlapping.any() or not (grounded | carried).all():
        raise UnusableSourceError("its bars float or overlap: each must stand on zero, or on the one below")
    return ends, np.where(grounded, tops, scales.tidied(axis, tops - bases)), grounded


def _is_continuous(drawn: DrawnAxis) -> bool:
    return bool(scales.as_labelled(drawn) or drawn.to_days)


def _as_categories(sketch: Sketch, drawn: DrawnAxis) -> Axis:
    """With labels that only tell the ticks apart. Those of a scale name groups only if there is one for each."""
    ticks, most = drawn.axis.ticks, max(Counter(bar.look for bar in sketch.bars).values())
    kept = ticks if len(ticks) == most or not _is_continuous(drawn) else ()
    return drawn.axis.but(scale="category", ticks=tuple(one.but(text=f"tick {i}") for i, one in enumerate(kept)))


def _as_shown(sketch: Sketch, axis: Axis, columns: list[int]) -> Sketch:
    """Cut off at the axis's limits, and without the segments of a stack that are too thin to see."""
    across, boxes = scales.coordinate(axis), np.array([(bar.top_left, bar.bottom_right) for bar in sketch.bars])
    low, high = sorted((axis.start[across], axis.end[across]))
    boxes[:, :, across] = boxes[:, :, across].clip(low, high)
    lengths = np.ptp(boxes[:, :, across], axis=1)
    longest = {columns[index]: index for index in lengths.argsort().tolist()}.values()
    shown = [index for index, length in enumerate(lengths) if index in longest or length > THINNEST]
    return replace(sketch, bars=[Bar(sketch.bars[index].look, *map(point, boxes[index])) for index in shown])


def _groups(read: Chart, middles: Floats, along: int) -> np.ndarray:
    """The interpreter's category for each bar or pile with these middles."""
    marks = [mark for series in read.series for mark in series.marks]
    found = np.abs(middles[:, None] - [mark.at[along] for mark in marks]) < SAME_PLACE
    if (read.kind, read.horizontal) != ("bar", bool(along)) or not found.any(axis=1).all():
        raise UnusableSourceError(NOT_EXACT)
    return np.array([marks[index].category for index in found.argmax(axis=1)])


def _places(sketch: Sketch, drawn: DrawnAxis, sides: Floats, groups: np.ndarray, labels: Floats) -> Floats:
    """Where on the axis each bar's category is: at the label that its group was given, or else at its middle."""
    middles, own = sides.mean(axis=1), [groups == group for group in np.unique(groups)]
    offsets, reach = middles - labels, np.diff(np.unique(labels)).min(initial=math.inf) / 2 - SAME_PLACE
    spans = np.array([(sides[one].min(), labels[one][0], sides[one].max()) for one in own])
    over, between = np.diff(spans).min() > -SAME_PLACE, (spans[1:, 0] - spans[:-1, 2]).min(initial=math.inf)
    whole = len({len(scales.distinct(middles[one])[0]) for one in own}) == 1
    centred = np.abs(np.diff(spans, 2)).max() < SAME_PLACE
    # A group that lacks a bar may leave its label bare, but each series keeps its place beside the label.
    in_step = len(sketch.looks) > 1 and (over or np.abs(offsets).max() < reach)
    in_step &= all(np.ptp(offsets[[bar.look == look for bar in sketch.bars]]) < SAME_PLACE for look in sketch.looks)
    labelled = between > -SAME_PLACE and (in_step or centred or (over and whole))
    if not _is_continuous(drawn):
        if not labelled:
            raise UnusableSourceError(UNLABELLED)
        return labels
    # On a scale, bars have places of their own unless they huddle in groups.
    gaps = [np.diff(scales.distinct(middles[one])[0]) - np.ptp(sides[one], axis=1).max() for one in own]
    within = np.concatenate(gaps)
    if not len(within) or within.max() > max(between - SAME_PLACE, SAME_PLACE):
        return _checked_numbers(drawn, sides, middles)
    if labelled:
        return labels
    centres = np.array([middles[groups == group].mean() for group in groups])
    return _checked_numbers(drawn, sides, centres if whole else middles)


def _checked_numbers(drawn: DrawnAxis, sides: Floats, places: Floats) -> Floats:
    """Bars on a continuous axis have names only if they stand apart at whole numbers or days, or at ticks."""
    kept = scales.distinct(places)[0]
    if scales.ticks_at(drawn.axis, kept):
        return places
    numbers = scales.values_at(scales.as_labelled(drawn) or drawn.axis, kept)
    numbers = drawn.to_days(numbers) if drawn.to_days else numbers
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
