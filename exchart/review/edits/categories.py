"""Where a grid's categories lie on the picture, and what follows when their list changes."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise
from statistics import fmean, median

from exchart.core.chart import Chart, Series
from exchart.core.record import Point

# Radians by which a click may miss a spoke.
_BESIDE_SPOKE = 0.12
# Without labels to give the pitch, a click is on a mark within this share of the value axis's length.
_BESIDE_MARK = 0.02


class Again(str):
    """The name of a category in each of its rows but the first."""


def places_of(chart: Chart) -> dict[int, float]:
    """How far along its axis each category lies, in pixels: by its marks, or else by its label."""
    along, places = int(chart.horizontal), defaultdict(list)
    for series in chart.series:
        for mark in series.marks:
            if mark.category is not None:
                places[mark.category].append(mark.at[along])
    return labelled_places(chart) | {category: fmean(own) for category, own in places.items()}


def evenly_labelled(chart: Chart) -> bool:
    """Whether the axis of categories tells where each of them lies, those without a label included."""
    axis, labelled = chart.position_axis, labelled_places(chart)
    if axis is None or len(labelled) < 2 or axis.start == axis.end:
        return False
    along = int(chart.horizontal)
    lattice = [axis.pixel_of(category)[along] for category in range(len(chart.categories))]
    pitch = abs(lattice[1] - lattice[0])
    return all(abs(place - lattice[category]) < 0.1 * pitch for category, place in labelled.items()) and all(
        abs(place - lattice[category]) < 0.5 * pitch for category, place in places_of(chart).items()
    )


def category_near(chart: Chart, series: int, pixel: Point, wished: int | None) -> int | None:
    """The category that a click belongs to, which is `wished` if it can be; None for a new one."""
    if polar := chart.polar:
        turns = [_turn(polar.centre, pixel, spoke) for spoke in polar.spokes]
        return turns.index(min(turns)) if turns and min(turns) < _BESIDE_SPOKE else None
    places, place = places_of(chart), pixel[chart.horizontal]
    axis = chart.value_axis(chart.series[series])
    close = _BESIDE_MARK * math.dist(axis.start, axis.end) if axis else 0
    pitch = median([b - a for a, b in pairwise(sorted(places.values()))] or [math.inf])
    own = {mark.category: mark.at[chart.horizontal] for mark in chart.series[series].marks}
    for category, at in own.items():
        if abs(at - place) < close:
            return category
    # A series of grouped bars keeps to its side of each category.
    aside = median([at - places[category] for category, at in own.items() if category is not None] or [0])
    apart = {category: abs(place - aside - at) for category, at in places.items()}
    if wished is not None and wished not in own and apart.get(wished, 0) < (0.5 if own else 0.9) * pitch:
        return wished
    nearest = min(apart, key=apart.__getitem__, default=None)
    if nearest is not None and apart[nearest] < 0.5 * pitch and (nearest not in own or len(labelled_places(chart)) > 1):
        return nearest
    return next((category for category in range(len(chart.categories)) if category not in places), None)


def rank_of(chart: Chart, pixel: Point) -> int:
    """Where in the list a new category at this pixel belongs."""
    if polar := chart.polar:
        turns = [polar.share_between(polar.spokes[0], at) % 1 for at in (pixel, *polar.spokes) if polar.spokes]
        return sum(turn < turns[0] for turn in turns[1:])
    places = places_of(chart)
    way = -1 if len(places) > 1 and places[min(places)] > places[max(places)] else 1
    return max((i + 1 for i, place in places.items() if way * place < way * pixel[chart.horizontal]), default=0)


def with_category(chart: Chart, index: int, name: str = "", spoke: Point | None = None) -> Chart:
    old: list[int | None] = [*range(len(chart.categories))]
    old.insert(index, None)
    return relisted(chart, old, name, spoke)


def one_mark_a_cell(chart: Chart) -> Chart:
    """The same table, with a category for each of its rows: an edit names a mark by its series and category."""
    counts = Counter((i, mark.category) for i, one in enumerate(chart.series) for mark in one.marks)
    if not chart.categories or max(counts.values(), default=0) < 2:
        return chart
    rows = [max(1, *(counts[i, k] for i in range(len(chart.series)))) for k in range(len(chart.categories))]
    chart = relisted(chart, [None if again else k for k, count in enumerate(rows) for again in range(count)])
    names = tuple(
        Again(chart.categories[first]) if again else chart.categories[first]
        for first, count in zip(accumulate([0, *rows]), rows, strict=False)
        for again in range(count)
    )

    def spread(series: Series) -> Series:
        seen, marks = Counter[int](), []
        for mark in series.marks:
            marks.append(mark.but(category=(first := mark.category or 0) + seen[first]))
            seen[first] += 1
        return series.but(marks=tuple(marks))

    return chart.but(categories=names, series=tuple(map(spread, chart.series)))


def relisted(chart: Chart, old: Sequence[int | None], name: str = "", spoke: Point | None = None) -> Chart:
    """`old` has each category's former index, or None for a new one. Marks of those that are left out go."""
    new = {former: index for index, former in enumerate(old) if former is not None}
    series = tuple(
        one.but(marks=tuple(mark.but(category=new[mark.category]) for mark in one.marks if mark.category in new))
        for one in chart.series
    )
    chart = chart.but(categories=tuple(name if i is None else chart.categories[i] for i in old), series=series)
    if (polar := chart.polar) and chart.kind == "radar":
        spokes = dict(enumerate(polar.spokes))
        top = (polar.centre[0], polar.centre[1] - polar.radius)
        return chart.but(polar=polar.but(spokes=tuple(spokes.get(-1 if i is None else i, spoke or top) for i in old)))
    if (axis := chart.position_axis) and axis.scale == "category":
        ticks = tuple(tick.but(value=new[int(tick.value)]) for tick in axis.ticks if tick.value in new)
        if len(ticks) > 1:
            axis = axis.but(start=ticks[0].at, end=ticks[-1].at, start_value=ticks[0].value, end_value=ticks[-1].value)
        return chart.but(**{"y" if chart.horizontal else "x": axis.but(ticks=ticks)})
    return chart


def labelled_places(chart: Chart) -> dict[int, float]:
    axis = chart.position_axis
    ticks = axis.ticks if axis and axis.scale == "category" else ()
    return {int(tick.value): tick.at[chart.horizontal] for tick in ticks if tick.value in range(len(chart.categories))}  # type: ignore[arg-type]


def _turn(centre: Point, one: Point, other: Point) -> float:
    first, second = (math.atan2(y - centre[1], x - centre[0]) for x, y in (one, other))
    return abs(math.remainder(first - second, math.tau))
