"""Where a model's table lies on the picture: the reader's frame under the model's categories, and its own values."""

import math
from collections.abc import Sequence

import numpy as np

from exchart.core.axes import Axis, Polar, Tick
from exchart.core.chart import Chart, Mark, Series
from exchart.core.geometry import at_value, placed, shows
from exchart.core.record import Move, Point, point
from exchart.core.template import Cell
from exchart.pipeline.drafts.estimates import Estimate

# Where a value stays when no axis gives it a place.
CORNER: Point = (0, 0)


def with_categories(reading: Chart, names: Sequence[str], pairs: dict[int, int]) -> Chart:
    """The reading's frame, without marks, for these categories. `pairs` leads from them to the reading's."""
    frame, along = reading.but(categories=tuple(names), series=(), template=None), reading.position_axis
    if reading.polar and reading.polar.spokes:
        return frame.but(polar=_with_spokes(reading.polar, len(names), pairs))
    if not names or not along or along.scale != "category":
        return frame
    places = {tick.value: tick.at for tick in along.ticks}
    known = {own: places.get(theirs) or along.pixel_of(theirs) for own, theirs in sorted(pairs.items())}
    ticks = tuple(Tick(at=at, text=names[own], value=own) for own, at in known.items())
    along = along.but(ticks=ticks, start_value=0, end_value=max(len(names) - 1, 1))
    if len(ticks) > 1:
        along = along.but(start=ticks[0].at, end=ticks[-1].at, start_value=min(known), end_value=max(known))
    return frame.but(**{"y" if reading.horizontal else "x": along})


def _with_spokes(polar: Polar, count: int, pairs: dict[int, int]) -> Polar:
    def spoke(own: int) -> Point:
        if own in pairs:
            return polar.spokes[pairs[own]]
        near = min(pairs, key=lambda other: abs(other - own), default=0)
        turn = Move.of(turn=(own - near) * math.tau / count, source=polar.centre, target=polar.centre)
        return turn(polar.spokes[pairs.get(near, 0)])

    return polar.but(spokes=tuple(map(spoke, range(count))))


def with_series(
    frame: Chart,
    empty: Sequence[Series],
    estimates: Sequence[Estimate],
    marks: Sequence[Mark | None],
    size: tuple[int, int],
) -> Chart:
    """Each estimate's mark in its series, in a picture of this size."""
    own: list[list[Mark]] = [[] for _ in empty]
    for estimate, mark in zip(estimates, marks, strict=True):
        if mark:
            series = own[estimate.series]
            so_far = empty[estimate.series].but(marks=tuple(series[-1:]))
            series.append(_projected(frame, mark, so_far, size) if mark.source == "model" else mark)
    xs = {one.cell: one.x for one in estimates if one.x_cell and one.x is not None}
    ordered = (_in_order_of_x(frame, series, xs) for series in own)
    return frame.but(series=tuple(one.but(marks=marks) for one, marks in zip(empty, ordered, strict=True)))


def _in_order_of_x(frame: Chart, marks: list[Mark], drafted: dict[Cell, float]) -> tuple[Mark, ...]:
    """Measuring may swap neighbours. Rows that the model meant to be in order of x are put in that order again."""
    if not all(mark.cell in drafted for mark in marks):
        return tuple(marks)
    before = np.array([drafted[mark.cell] for mark in marks if mark.cell])
    after = np.array([frame.position(mark) for mark in marks], float)
    if abs(np.sort(after) - before).sum() >= 2 * abs(after - before).sum():
        return tuple(marks)
    rows = zip(np.argsort(after, kind="stable"), marks, strict=True)
    return tuple(marks[i].but(cell=row.cell, x_cell=row.x_cell) for i, row in rows)


def _projected(frame: Chart, mark: Mark, series: Series, size: tuple[int, int]) -> Mark:
    """A mark moved to its stated value, but not off the picture. `series` has the mark before it, if any."""
    along, polar = frame.position_axis, frame.polar
    if polar and frame.kind == "pie" and mark.at == CORNER:
        edge = series.marks[0].at if series.marks else (polar.centre[0], polar.centre[1] - polar.radius)
        mark = mark.but(at=edge, base=edge)
    elif along and mark.x_stated and along.scale != "category" and shows(along, mark.x_stated.value):
        mark = mark.but(at=at_value(along, mark.at, mark.x_stated.value))
    elif along and mark.category is not None and mark.at == CORNER:
        mark = mark.but(at=_category_place(along, mark.category, len(frame.categories)))
    at = mark.stated and placed(frame, series, mark, mark.stated.value)
    return mark.but(at=point(np.nan_to_num(at or mark.at).clip(0, size)))


def _category_place(along: Axis, category: int, count: int) -> Point:
    if along.scale != "category":
        return along.pixel_of(along.value_of_share(category / max(count - 1, 1)))
    return next((tick.at for tick in along.ticks if tick.value == category), along.pixel_of(category))
