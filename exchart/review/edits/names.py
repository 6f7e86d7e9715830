"""Adding, renaming and deleting series and categories."""

import math
import re
from collections.abc import Sequence

from pydantic import NonNegativeInt

from exchart.core.chart import Chart, Series
from exchart.core.errors import InputError
from exchart.core.record import Move, Point
from exchart.review.edits.adding import delete, reassign
from exchart.review.edits.asides import Aside
from exchart.review.edits.categories import relisted, with_category
from exchart.review.edits.dots import are_dots, first_rows, with_dots
from exchart.review.edits.spots import is_grid, with_series
from exchart.review.edits.stacks import with_pieces_joined
from exchart.review.edits.templates import relabelled


def add_series(chart: Chart, name: str = "") -> Chart:
    return chart.but(series=(*chart.series, Series(name=name.strip())))


def rename_series(chart: Chart, series: NonNegativeInt, name: str) -> Chart:
    if isinstance(chart.series[series], Aside):
        raise InputError("these are named after their curve.")
    chart = relabelled(chart, {chart.series[series].name: name.strip()})
    return with_series(chart, series, name=name.strip())


def delete_series(chart: Chart, series: NonNegativeInt) -> Chart:
    """In a stack, the segments above keep their sizes."""
    return chart.but(series=chart.series[:series] + chart.series[series + 1 :])


def merge_series(chart: Chart, series: NonNegativeInt, into: NonNegativeInt) -> Chart:
    """Segments of one stack add up, and dots all stay. Of other marks that share a category the larger stays."""
    if series == into:
        return chart
    chart = with_pieces_joined(chart, series, into)
    one, other = chart.series[series], chart.series[into]
    if are_dots(chart, into):
        chart = with_dots(chart, into, one.marks)
    elif chart.categories:
        marks = sorted((*one.marks, *other.marks), key=lambda mark: abs(chart.value(other, mark) or 0))
        largest = {mark.category or 0: mark for mark in marks}
        chart = with_series(chart, into, marks=tuple(largest[category] for category in sorted(largest)))
    else:
        chart = reassign(chart, [(series, index) for index in range(len(one.marks))], into)
    return chart.but(series=chart.series[:series] + chart.series[series + 1 :])


def clear(chart: Chart) -> Chart:
    """Start the marks afresh. Named series stay, and so do categories that have a label or a spoke."""
    along = chart.position_axis
    keeps = chart.kind == "radar" or chart.template or (along and along.scale == "category" and along.ticks)
    series = tuple(one.but(marks=()) for one in chart.series if one.name)
    kept = [i for i, name in enumerate(chart.categories) if keeps and (name or chart.polar)]
    return relisted(chart.but(series=series), kept) if chart.categories else chart.but(series=series)


def drop_exclusions(chart: Chart) -> Chart:
    """What lies in them can then be pointed at or traced again."""
    return chart.but(excluded=())


def set_letter(chart: Chart, letter: str) -> Chart:
    if not (found := re.fullmatch(r"\(?(\w{0,3})\)?", letter.strip())):
        raise InputError(f'"{letter.strip()}" is no letter of a panel. Write it as b, or as B2.')
    return chart.but(source=chart.source.but(letter=found[1]))


def choose_axis(chart: Chart, series: NonNegativeInt, second: bool, third: bool = False) -> Chart:
    if (second and chart.y2 is None) or (third and chart.y3 is None):
        raise InputError(f"the chart has no {'third' if third else 'second'} y axis.")
    return with_series(chart, series, on_second_axis=second and not third, on_third_axis=third)


def add_category(chart: Chart, index: NonNegativeInt, name: str = "") -> Chart:
    if not is_grid(chart):
        raise InputError("the marks of this chart have an x, and no categories.")
    index = min(index, len(chart.categories))
    chart = chart if chart.series else add_series(chart)
    return with_category(chart, index, name.strip(), _spoke_before(chart, index))


def rename_categories(chart: Chart, first: NonNegativeInt, names: list[str]) -> Chart:
    """Names beyond the last category make new ones, as when a column is pasted. One name is for all its dots' rows."""
    for _ in range(min(first, len(chart.categories)) + len(names) - len(chart.categories)):
        chart = add_category(chart, len(chart.categories))
    categories = list(chart.categories)
    for index, name in enumerate(names, first):
        categories[index] = name.strip()
    if len(names) == 1:
        firsts = first_rows(chart)
        categories = [
            type(name)(categories[first]) if own == firsts[first] else name
            for own, name in zip(firsts, chart.categories, strict=True)
        ]
    changed = {old: new for old, new in zip(chart.categories, categories, strict=True) if old != new}
    return relabelled(chart, changed).but(categories=tuple(categories))


def number_categories(chart: Chart) -> Chart:
    """Those without a name are counted on from those that have a number, or else from 1."""
    if (names := counted_on(chart.categories)) is None:
        raise InputError("the names that are there are no even steps to count on from.")
    return rename_categories(chart, 0, names)


def counted_on(names: Sequence[str]) -> list[str] | None:
    """None if all have a name, or the names are not whole numbers in even steps."""
    if all(names) or not all(re.fullmatch(r"-?\d{1,9}|", name) for name in names):
        return None
    known = [(index, int(name)) for index, name in enumerate(names) if name] or [(0, 1)]
    (first, start), (last, end) = known[0], known[-1]
    step = (end - start) // (last - first) if last > first else 1
    numbers = [start + step * (index - first) for index in range(len(names))]
    return list(map(str, numbers)) if step and all(numbers[index] == number for index, number in known) else None


def delete_category(chart: Chart, category: NonNegativeInt) -> Chart:
    count = len(chart.categories)
    if category >= count:
        raise IndexError(category)
    if chart.kind == "pie":
        chart = delete(chart, [(series, category) for series in range(len(chart.series))])
    return relisted(chart, [i for i in range(count) if i != category]) if len(chart.categories) == count else chart


def _spoke_before(chart: Chart, index: int) -> Point | None:
    """Half way round from the spoke before this place to the one after."""
    if not (polar := chart.polar) or not polar.spokes:
        return None
    last, following = polar.spokes[index - 1], polar.spokes[index % len(polar.spokes)]
    turn = math.pi * polar.share_between(last, following)
    return Move.of(turn=turn, source=polar.centre, target=polar.centre)(last)
