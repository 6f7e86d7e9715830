"""Changing what a mark has besides its value: error bars, a box, a bin's edges, a bubble's size.

The value itself stays the reader's, and so does any doubt about it.
"""

import math
from collections.abc import Iterator

from exchart.core.axes import Axis
from exchart.core.chart import Chart, ErrorBar, Mark, Series
from exchart.core.entries import Entries
from exchart.core.errors import InputError
from exchart.core.geometry import level_with, pixels_along
from exchart.core.parts import ALONG_X, PART_NAME, Parts, axis_of_part, is_outlier, parts_of
from exchart.core.record import Point
from exchart.core.sizes import radius_of, size_scale
from exchart.review.edits.doubts import GUESSED_SIZE, doubting, error_field, with_parts_checked
from exchart.review.edits.extras import is_extra, is_sample, move_extra, numbers_of, pixel_for, with_extra_typed
from exchart.review.edits.spots import Pixel, Spot, mark_at, marks_at, spots_of, with_marks
from exchart.review.edits.typed import typed_value

# Pixels: within which two bins share an edge, and by which a click may be out of line with the selected mark.
_SHARED_EDGE, _IN_LINE = 1, 12
# A click is meant for the mark that it is in line with, rather than for a nearer one.
_ASIDE = 15
_FIRST_RADIUS = 12
# The cells that hold several parts, and how to know those.
_LISTS = {"outliers": is_outlier, "samples": is_sample}


def move_part(chart: Chart, spot: Spot, part: str, to: Pixel) -> Chart:
    """It stays in line with its mark. A bin's edge takes those of its neighbours along."""
    series, mark = chart.series[spot[0]], mark_at(chart, spot)
    if is_extra(chart, part):
        return move_extra(chart, spot, part, to)
    if part == "size":
        return _with_radius(chart, spot, max(math.dist(mark.at, to), 0.5))
    axis, parts = _axis(chart, series, part), parts_of(chart, series, mark)
    moving = list(_sharing(chart, axis, parts[part])) if part in parts and part in ("from", "to") else []
    changes: dict[Spot, Mark | None] = {}
    for other, name in moving or [(spot, part)]:
        one = changes.get(other) or mark_at(chart, other)
        own = parts_of(chart, chart.series[other[0]], one)
        changes[other] = _with(chart, other, one, own | {name: level_with(axis, own.get(name, one.at), to)})
    return with_marks(chart, changes)


def add_part(chart: Chart, at: Pixel, spot: Spot | None = None, series: int | None = None) -> Chart:
    """A click in line with a mark ends its error bar, or is the next part of its box.

    That is the selected mark, or one of the selected series, if it can be.
    """
    choices = list(_choices(chart, at))
    chosen = [choice for choice in choices if (choice[2] == spot or choice[2][0] == series) and choice[1] < _IN_LINE]
    if not choices:
        raise InputError("there is no mark on calibrated axes for this to belong to.")
    _, _, spot, along_x = min(chosen or choices)
    own, mark = chart.series[spot[0]], mark_at(chart, spot)
    axis = _axis(chart, own, "x_low" if along_x else "low")
    above = axis.value_at(at) > axis.value_at(mark.at)
    if along_x:
        name = (("from", "to") if chart.kind_of(own) == "histogram" else ("x_low", "x_high"))[above]
    elif chart.kind_of(own) == "box":
        name = _next_of_box(axis, mark, parts_of(chart, own, mark), at, above)
    else:
        name = "high" if above else "low"
    return move_part(chart, spot, name, at)


def type_part(chart: Chart, spot: Spot, part: str, text: str) -> Chart:
    """Nothing removes it. The cell of a box's outliers, or of a mark's samples, holds them all."""
    if not text.strip() and not marks_at(chart, [spot]):
        return chart
    texts = [word.rstrip(",;") for word in text.split()] if part in _LISTS else [text] * bool(text.strip())
    after = (with_extra_typed if is_extra(chart, part) else _with_typed)(chart, spot, part, texts)
    if chart.form == "forest" and part in ("low", "high"):
        return _with_printed(after, spot, part, text)
    series = after.series[spot[0]]
    plain = part in ("size", "n", "weight", "colour")
    axis = None if plain else axis_of_part(after, series, "low" if is_extra(chart, part) else part)
    entries = numbers_of(Entries(after), series, mark_at(after, spot))
    listed = next((is_one for name, is_one in _LISTS.items() if part == name or is_one(part)), None)
    names = filter(listed, entries) if listed else entries.keys() & {part}
    stored = {typed_value(str(entries[name]), axis): entries[name] for name in names}
    # A part is a place on the picture, which the table gives with the digits that a pixel supports.
    for one in texts:
        if (value := typed_value(one, axis)) not in stored:
            nearest = min(stored, key=lambda other: abs(other - value), default=None)
            way_out = "" if nearest is None else f" The nearest that can is {stored[nearest]}."
            raise InputError(f"{one.strip()} is finer than this chart's pixels, and cannot be stored.{way_out}")
    return after


def drop_error_bars(chart: Chart, spots: list[Spot], along_x: bool = False) -> Chart:
    """Those of the marks' values, or those along x."""
    changes: dict[Spot, Mark | None] = {}
    for spot, mark in marks_at(chart, spots).items():
        ends = ("x_low", "x_high") if along_x else () if mark.box else ("low", "high")
        parts = parts_of(chart, chart.series[spot[0]], mark)
        changes[spot] = _with(chart, spot, mark, {name: at for name, at in parts.items() if name not in ends})
    return with_marks(chart, changes)


def make_bubble(chart: Chart, spot: Spot) -> Chart:
    return move_part(chart, spot, "size", (mark_at(chart, spot).at[0] + _FIRST_RADIUS, mark_at(chart, spot).at[1]))


def drop_sizes(chart: Chart) -> Chart:
    return chart.but(sizes=())


def explain_error_bars(chart: Chart, meaning: str) -> Chart:
    return chart.but(error_bars=meaning.strip())


def _with_printed(chart: Chart, spot: Spot, part: str, text: str) -> Chart:
    """A forest plot prints its intervals, so a typed end is as exact as it is typed."""
    mark, name = mark_at(chart, spot), error_field(chart)
    value = typed_value(text, chart.value_axis(chart.series[spot[0]])) if text.strip() else None
    bar = (getattr(mark, name) or ErrorBar()).but(**{f"printed_{part}": value})
    return with_marks(chart, {spot: mark.but(**{name: None if bar == ErrorBar() else bar})})


def _axis(chart: Chart, series: Series, part: str) -> Axis:
    of_box, kind = part in ("q1", "q3") or is_outlier(part), chart.kind_of(series)
    fits = (kind == "box" or not of_box) and (kind == "histogram" or part not in ("from", "to"))
    if kind == "heatmap" or not (PART_NAME.fullmatch(part) and fits and (axis := axis_of_part(chart, series, part))):
        raise InputError(f"these marks can have no `{part}`.")
    return axis


def _with_typed(chart: Chart, spot: Spot, part: str, texts: list[str]) -> Chart:
    series, mark = chart.series[spot[0]], mark_at(chart, spot)
    if part == "size":
        return _with_size(chart, spot, mark, "".join(texts))
    parts = parts_of(chart, series, mark)
    if part == "outliers":
        axis, kept = _axis(chart, series, "outlier 1"), {name: at for name, at in parts.items() if not is_outlier(name)}
        new = {f"outlier {i}": _pixel_of(axis, mark, text) for i, text in enumerate(texts, 1)}
        return with_marks(chart, {spot: _with(chart, spot, mark, kept | new)})
    if texts:
        return move_part(chart, spot, part, _pixel_of(_axis(chart, series, part), mark, texts[0], part not in ALONG_X))
    if part in ("q1", "q3", "from", "to"):
        raise InputError(f"`{part}` cannot be left empty. To delete the whole mark, select its value.")
    if parts.pop(part, None) is None:
        return chart
    return with_marks(chart, {spot: _with(chart, spot, mark, parts)})


def _with(chart: Chart, spot: Spot, mark: Mark, parts: Parts) -> Mark:
    """A bin's mark stays in its middle."""
    mark = with_parts_checked(chart, chart.series[spot[0]], mark, parts)
    if (edges := mark.edges) and (along := chart.position_axis) and along.scale != "category":
        middle = (edges[0][0] + edges[1][0]) / 2, (edges[0][1] + edges[1][1]) / 2
        return mark.but(at=level_with(along, mark.at, middle), base=mark.base and level_with(along, mark.base, middle))
    return mark


def _sharing(chart: Chart, axis: Axis, edge: Point) -> Iterator[tuple[Spot, str]]:
    for spot, mark in spots_of(chart):
        for name, at in parts_of(chart, chart.series[spot[0]], mark).items():
            if name in ("from", "to") and abs(pixels_along(axis, edge, at)) < _SHARED_EDGE:
                yield spot, name


def _choices(chart: Chart, at: Point) -> Iterator[tuple[float, float, Spot, bool]]:
    """What the click could be meant for: how unlikely that is, how far out of line, the mark, and whether along x."""
    for spot, mark in spots_of(chart):
        series = chart.series[spot[0]]
        for along_x in (False, True):
            if axis := axis_of_part(chart, series, "x_low" if along_x else "low"):
                reach = abs(pixels_along(axis, mark.at, at))
                aside = math.sqrt(max(math.dist(mark.at, at) ** 2 - reach**2, 0))
                yield reach + _ASIDE * aside, aside, spot, along_x


def _next_of_box(axis: Axis, mark: Mark, parts: Parts, at: Point, above: bool) -> str:
    """Outwards from the median: the quartile, the whisker, then outliers. A click inside one of them moves it."""
    for name in ("q3", "high") if above else ("q1", "low"):
        reach = abs(pixels_along(axis, mark.at, parts.get(name, mark.at)))
        if not reach or abs(pixels_along(axis, mark.at, at)) < reach + 2:
            return name
    return f"outlier {len(parts) + 1}"


def _pixel_of(axis: Axis, mark: Mark, text: str, from_base: bool = False) -> Point:
    return pixel_for(axis, mark.at, text, axis.value_at(mark.base) if from_base and mark.base else 0)


def _with_size(chart: Chart, spot: Spot, mark: Mark, text: str) -> Chart:
    """Without a size legend this bubble becomes one, and the others follow it by area."""
    if not text.strip():
        return _with_radius(chart, spot, None)
    size = typed_value(text, None)
    if not chart.sizes and mark.radius and size > 0:
        return chart.but(sizes=((mark.radius, size),))
    if not (scale := size_scale(chart)) or not (radius := radius_of(size, scale)):
        raise InputError(f"no bubble has the size {text.strip()}.")
    return _with_radius(chart, spot, radius)


def _with_radius(chart: Chart, spot: Spot, radius: float | None) -> Chart:
    return with_marks(chart, {spot: doubting(mark_at(chart, spot), GUESSED_SIZE, False).but(radius=radius)})
