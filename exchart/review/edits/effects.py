"""What an edit has done besides what it names, found by comparing the table before it with the one after."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from exchart.core.chart import Chart, Mark, Series
from exchart.core.entries import Entries
from exchart.core.layouts import series_names
from exchart.core.table import Entry
from exchart.review.edits.extras import numbers_of
from exchart.review.edits.scope import NUMBERS, PARTS, PLACE
from exchart.review.edits.spots import Spot, spots_of

# More changes than this are counted, and no longer told one by one.
_MOST_TOLD = 5
_WORDS = {
    "value": "value",
    "x": "x value",
    "outliers": "list of outliers",
    "size": "size",
    PLACE: "mark",
    "low": "low end",
    "high": "high end",
    "x_low": "low end along x",
    "x_high": "high end along x",
    "q1": "lower quartile",
    "q3": "upper quartile",
    "from": "start",
    "to": "end",
    "samples": "list of samples",
    "n": "n",
    "weight": "weight",
    "colour": "colour",
}


class Followed(Mark):
    """A mark while it is edited. Its copies know where it stood, however series and categories shift."""

    was: Spot


@dataclass(frozen=True)
class Effect:
    """One number of the mark that stood at `spot`, or its place. None is an empty cell."""

    spot: Spot
    field: str
    old: Entry
    new: Entry

    @property
    def verb(self) -> str:
        return "moved" if self.field == PLACE else "removed" if self.new is None else "changed"


def followed(chart: Chart) -> Chart:
    spots = (spot for spot, _ in spots_of(chart))
    return _with_each(chart, lambda mark: Followed.model_construct(**vars(mark), was=next(spots)))


def unfollowed(chart: Chart, earlier: Chart, start: Chart) -> Chart:
    """With plain marks. `start` is `followed(earlier)`, and a mark that is still one of its own is not copied."""
    plain = {id(mark): own for (_, mark), (_, own) in zip(spots_of(start), spots_of(earlier), strict=True)}
    return _with_each(chart, lambda mark: plain.get(id(mark)) or Mark.model_construct(**vars(mark)))


def effects(before: Chart, after: Chart, named: Collection[tuple[Spot, str]]) -> Iterator[Effect]:
    """`before` has `Followed` marks. Those of `after` that are not are new, and what their edit is for."""
    now = {mark.was: (spot, mark) for spot, mark in spots_of(after) if isinstance(mark, Followed)}
    old_entries, new_entries = Entries(before), Entries(after)
    same_lists = before.categories == after.categories and len(before.series) <= len(after.series)
    for was, old in spots_of(before):
        spot, new = now.get(was, (was, None))
        old_series, new_series = before.series[was[0]], new and after.series[spot[0]]
        if same_lists and (spot != was if after.categories else spot[0] != was[0]) and (was, PLACE) not in named:
            yield Effect(was, PLACE, _label(before, was), _label(after, spot))
        if new and new_series and _basis(before, old_series, old) == _basis(after, new_series, new):
            continue
        olds = _numbers(old_entries, old_series, old)
        news = _numbers(new_entries, new_series, new) if new and new_series else {}
        for field in NUMBERS:
            # A mark has always had a place, so a value or an x that an axis now gives it is no news.
            if olds.get(field) != news.get(field) and (was, field) not in named and (field in olds or field in PARTS):
                yield Effect(was, field, olds.get(field), news.get(field))


def sentences(chart: Chart, found: Sequence[Effect]) -> list[str]:
    """About the chart as it was before."""
    if len(found) <= _MOST_TOLD:
        return [f"{_label(chart, one.spot)}: the {_WORDS[one.field]} {_told(one)}." for one in found]
    names, counts = series_names(chart), Counter((one.spot[0], one.verb) for one in found)
    if len(counts) <= _MOST_TOLD:
        return [f'"{names[series]}": {_values(count)} {verb}.' for (series, verb), count in counts.items()]
    return [f"{_values(count)} {verb}." for verb, count in Counter(one.verb for one in found).items()]


def _with_each(chart: Chart, copy: Callable[[Mark], Mark]) -> Chart:
    return chart.but(series=tuple(series.but(marks=tuple(map(copy, series.marks))) for series in chart.series))


def _basis(chart: Chart, series: Series, mark: Mark) -> tuple[object, ...]:
    """All that its numbers follow from. Sizes and the digits of dates follow from other marks too."""
    along = chart.position_axis
    own = object() if mark.radius or (along and along.scale == "date") else id(mark)
    frames = along, chart.value_axis(series), chart.polar, chart.colours
    return own, *frames, chart.kind_of(series), chart.horizontal, chart.form


def _numbers(entries: Entries, series: Series, mark: Mark) -> dict[str, Entry]:
    numbers = numbers_of(entries, series, mark) | {"value": entries.value(series, mark)}
    if mark.category is None and "from" not in numbers:
        numbers["x"] = entries.x(mark)
    return {field: entry for field, entry in numbers.items() if entry is not None}


def _label(chart: Chart, spot: Spot) -> str:
    name, key = series_names(chart)[spot[0]], spot[1]
    if chart.categories:
        return f'"{name}", {chart.categories[key] or f"row {key + 1}"}'
    x = Entries(chart).x(chart.series[spot[0]].marks[key])
    return f'"{name}", point {key + 1}' if x is None else f'"{name}" at {x}'


def _told(effect: Effect) -> str:
    if effect.field == PLACE:
        return f"moved to {effect.new}"
    if effect.new is None:
        return f"({effect.old}) was removed"
    return f"is now {effect.new}" if effect.old is None else f"changed from {effect.old} to {effect.new}"


def _values(count: int) -> str:
    return "1 value was" if count == 1 else f"{count} values were"
