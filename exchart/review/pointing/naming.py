"""Giving a series or a category the name that was pointed at in the picture."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from exchart.core.chart import Chart, Series
from exchart.core.errors import InputError
from exchart.core.record import Floats, Move, Point
from exchart.core.rects import Rect, around
from exchart.reader.interpret.doubts import UNREAD
from exchart.reader.polylines import distances, distances_to
from exchart.review.edits.categories import places_of
from exchart.review.edits.names import rename_categories, rename_series
from exchart.review.pointing.overlaps import pixels_of
from exchart.review.pointing.taking import Outcome

if TYPE_CHECKING:
    from exchart.reader.pointing.found import Label

# In heights of its text: how far a label stands from its curve at most.
_BESIDE = 2
# What markers and dashes are read as.
_LIKE_MARKS = re.compile(rf"[0Oo°·•.*+x\-–—_\u25a0-\u25ff{UNREAD} ]+")


def may_be_marks(chart: Chart, label: "Label", is_wanted: bool) -> bool:
    """Whether this text is markers that were read as letters. If a name `is_wanted`, any legible one will do."""
    if label.key or is_on_axis(chart, label.box):
        return False
    if not label.text.strip(f"{UNREAD} "):
        return True
    is_letter = chart.kind == "scatter" and len(label.text) == 1
    return not is_wanted and (is_letter or bool(_LIKE_MARKS.fullmatch(label.text)))


def named(chart: Chart, text: str, box: Rect, series: int | None, category: int | None) -> Outcome:
    """The one that is selected. If none is, the text is for what it stands at, if that has no name yet."""
    # The last dot of a key's line may have been read with its name.
    text = text.lstrip("·• ")
    if series is None and category is None:
        series = None if is_on_axis(chart, box) else _series_at(chart, box)
        own = _category_at(chart, box) if series is None else None
        category = own if own is not None and not chart.categories[own] else None
    if category is not None and category < len(chart.categories):
        return Outcome(rename_categories(chart, category, [text]), f'named it "{text}"', named=True)
    if series is not None and series < len(chart.series):
        return Outcome(rename_series(chart, series, text), f'named it "{text}"', named=True)
    raise InputError(f'to use "{text}" as a name, first click the series or category in the table.')


def named_by_words(chart: Chart, words: Sequence["Label"], series: int | None, category: int | None) -> Outcome:
    """Words along the axis of categories go each to the one that it stands at, unless one name is being looked for."""
    box = around(word.box for word in words)
    if series is not None or category is not None or not is_on_axis(chart, box):
        return named(chart, _phrase(words), box, series, category)
    groups = {own: _phrase(some) for own, some in groupby(words, lambda word: _category_at(chart, word.box))}
    for own, text in groups.items():
        chart = rename_categories(chart, own or 0, [text])
    return Outcome(chart, "named " + ", ".join(f'"{text}"' for text in groups.values()))


def _phrase(words: Iterable["Label"]) -> str:
    """Without the punctuation of the sentence that it was taken from."""
    text = " ".join(word.text for word in words).strip(" ,;:")
    # A caption may show the marker beside its name.
    text = re.sub(r"^\W*\([\u25a0-\u25ff•]\) | \([\u25a0-\u25ff•]\)\.?$", "", text)
    # A full stop goes, but not that of an abbreviation.
    text = re.sub(r"(?<=[^\W\d]{5})\.$", "", text)
    text = text.removeprefix("(") if text.count("(") > text.count(")") else text
    text = re.sub(r"\)\.?$", "", text) if text.count(")") > text.count("(") else text
    return re.sub(r"^\(([^()]*)\)$", r"\1", text).strip(" ,;:")


def is_on_axis(chart: Chart, box: Rect) -> bool:
    """Whether it stands where the categories' labels do, beyond the end of the value axis."""
    if chart.polar or chart.kind == "heatmap" or not (axis := chart.value_axis(Series())) or not places_of(chart):
        return False
    levels = axis.start[not chart.horizontal], axis.end[not chart.horizontal]
    return box.centre[0] < min(levels) if chart.horizontal else box.centre[1] > max(levels)


def _category_at(chart: Chart, box: Rect) -> int | None:
    """The one that it is in line with, or on a round chart the nearest by its angle."""
    if polar := chart.polar:
        middles = {own: _towards(chart, own) for own in range(len(chart.categories))}
        turns = {own: polar.share_between(at, box.centre) for own, at in middles.items() if at}
        return min(turns, key=lambda own: min(turns[own], 1 - turns[own]), default=None)
    places, place = places_of(chart), box.centre[chart.horizontal]
    return min(places, key=lambda own: abs(places[own] - place), default=None)


def _towards(chart: Chart, category: int) -> Point | None:
    """A place on its spoke, or in the middle of its wedge."""
    polar = chart.polar
    mark = next((mark for one in chart.series for mark in one.marks if mark.category == category), None)
    if not (polar and mark and mark.base and chart.kind == "pie"):
        return polar.spokes[category] if polar and category < len(polar.spokes) else None
    turn = math.pi * polar.share_between(mark.base, mark.at)
    return Move.of(turn=turn, source=polar.centre, target=polar.centre)(mark.base)


def series_beside(chart: Chart, box: Rect) -> int | None:
    """The one without a name that this text labels, as it stands right at it."""
    return _series_at(chart, box, _BESIDE * box.height)


def _series_at(chart: Chart, box: Rect, within: float = math.inf) -> int | None:
    """The nearest of those without a name. A lone series needs none, so a stray click must not give it one."""
    spots = np.array([(x, box.centre[1]) for x in (box.left, box.centre[0], box.right)])
    unnamed = (index for index, one in enumerate(chart.series) if one.marks and not one.name and len(chart.series) > 1)
    gaps = {index: gap_to(chart, chart.series[index], spots) for index in unnamed}
    return min((index for index in gaps if gaps[index] < within), key=gaps.__getitem__, default=None)


def gap_to(chart: Chart, series: Series, spots: Floats) -> float:
    """From the nearest of these to its marks, or to the line through them."""
    own = pixels_of(series)
    joined = chart.kind_of(series) in ("line", "area") and len(own) > 1
    return float((distances_to(own, spots) if joined else distances(spots, own)).min())
