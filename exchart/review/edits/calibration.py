"""Setting and moving axes. Every measured value follows, since none is stored."""

import math
from typing import Literal

import numpy as np
from pydantic import NonNegativeInt, PositiveInt

from exchart.core.axes import Axis, Polar, Scale
from exchart.core.chart import Chart, Mark
from exchart.core.errors import InputError
from exchart.core.geometry import at_value, on_circle, on_ticks, placed, shows
from exchart.core.record import Point, point
from exchart.review.edits.asides import is_given
from exchart.review.edits.breaks import joined, split
from exchart.review.edits.spots import Pixel, Spot, is_grid, spots_of, with_marks
from exchart.review.edits.typed import is_date, typed_dates, typed_value

AxisName = Literal["x", "y", "y2", "y3", "colours", "radial"]
_STRAIGHT: tuple[AxisName, ...] = ("x", "y", "y2", "y3", "colours")
# Pixels. Closer calibration lines are a slip of the hand.
_SHORTEST_AXIS = 3


def axes_of(chart: Chart) -> dict[AxisName, Axis]:
    """The axes of numbers or dates, each running between two of its labelled ticks if it has them."""
    axes: dict[AxisName, Axis | None] = {"x": chart.x, "y": chart.y, "y2": chart.y2, "y3": chart.y3}
    axes["colours"], axes["radial"] = chart.colours, chart.polar.radial if chart.polar else None
    return {
        name: on_ticks(axis, radial=name == "radial")
        for name, axis in axes.items()
        if axis and axis.scale != "category"
    }


def missing_axes(chart: Chart) -> list[str]:
    """What is still to be calibrated: names of axes, or a pie's `rim`."""
    if chart.kind == "pie":
        return [] if chart.polar else ["rim"]
    # A heat map's values may all be printed.
    own = {"radar": ["radial"], "polar": ["radial"], "heatmap": []}
    needed = own.get(chart.kind or "", ["x" if chart.horizontal else "y"] if is_grid(chart) else ["x", "y"])
    return [name for name in needed if chart.kind and name not in axes_of(chart)]


def set_axis(
    chart: Chart,
    name: AxisName,
    values: tuple[str | None, str | None] = (None, None),
    pixels: tuple[Pixel, Pixel] | None = None,
    scale: Literal["linear", "log", "date"] | None = None,
    title: str | None = None,
    tilted: bool = False,
    part: NonNegativeInt = 0,
) -> Chart:
    """What is not given stays. New `pixels` are put in line with the picture's edge, unless it is `tilted`.

    `part` counts the breaks before the stretch that is meant. One more than the axis has adds a break.
    """
    parts, breaks = split(axes_of(chart).get(name))
    if part > len(parts):
        raise IndexError(part)
    axis = parts[part] if part < len(parts) else None
    if pixels:
        (x1, y1), (x2, y2) = pixels
        level = abs(x2 - x1) > abs(y2 - y1) if name == "colours" else name == "x"
        end = pixels[1] if tilted or name == "radial" or (axis and axis.view) else (x2, y1) if level else (x1, y2)
        kept = {one: getattr(axis, one) for one in ("title", "unit", "view", "constants", "stops") if axis}
        own: Scale = axis.scale if axis and axis.scale != "date" else "linear"
        axis = Axis(start=pixels[0], end=end, start_value=0, end_value=0).but(scale=own, **kept)
    if axis is None:
        raise InputError(f"the chart has no {name} axis yet.")
    typed = {field: text for field, text in zip(("start_value", "end_value"), values, strict=True) if text is not None}
    if any(map(is_date, typed.values())):
        scale = "date"
    new = axis.but(scale=scale or axis.scale, title=axis.title if title is None else title.strip())
    if (new.scale == "date") != (axis.scale == "date") and len(typed) < 2:
        raise InputError("give both values as dates, or both as numbers.")
    texts = list(typed.values())
    read = typed_dates(texts) if texts and new.scale == "date" else [typed_value(text, new) for text in texts]
    new = new.but(**dict(zip(typed, read, strict=True)))
    if (new.scale, new.start_value, new.end_value) != (axis.scale, axis.start_value, axis.end_value):
        new = new.but(ticks=())
    _check(new)
    return with_axis(chart, name, joined([*parts[:part], new, *parts[part + 1 :]], breaks))


def move_line(
    chart: Chart, name: AxisName, end: Literal["start", "end", "break_at"], to: Pixel, part: NonNegativeInt = 0
) -> Chart:
    parts, breaks = split(axes_of(chart).get(name))
    if not parts:
        raise InputError(f"the chart has no {name} axis yet.")
    if end == "break_at":
        breaks[part] = to
    else:
        parts[part] = parts[part].but(**{end: to})
        _check(parts[part])
    return with_axis(chart, name, joined(parts, breaks))


def drop_break(chart: Chart, name: AxisName, part: PositiveInt) -> Chart:
    """The stretch before this one then runs on over it."""
    parts, breaks = split(axes_of(chart).get(name))
    del parts[part], breaks[part - 1]
    return with_axis(chart, name, joined(parts, breaks))


def drop_second_axis(chart: Chart, name: Literal["y2", "y3"] = "y2") -> Chart:
    """Or the third. Its series go to the first."""
    flag = {"on_second_axis" if name == "y2" else "on_third_axis": False}
    return chart.but(series=tuple(series.but(**flag) for series in chart.series), **{name: None})


def drop_perspective(chart: Chart) -> Chart:
    """The picture is flat. Uneven steps that only made up for its perspective go too."""

    def flat(axis: Axis) -> Axis:
        parts, breaks = split(axis)
        even = (one.but(scale="linear", stops=()) if one.stops else one for one in parts)
        return joined([one.but(view=None) for one in even], breaks)

    if not is_in_perspective(chart):
        raise InputError("the chart has no perspective.")
    axes = {name: axes_of(chart).get(name) or getattr(chart, name) for name in _STRAIGHT}
    flats = {name: flat(axis) for name, axis in axes.items() if axis and axis.view}
    return _with_stated_in_place(chart, chart.but(**flats))


def is_in_perspective(chart: Chart) -> bool:
    return any((axis := getattr(chart, name)) and axis.view for name in _STRAIGHT)


def set_rim(chart: Chart, pixels: tuple[Pixel, Pixel, Pixel]) -> Chart:
    """A pie's circle through three points, since a doughnut shows no centre."""
    points = np.array(pixels)
    sides = points[1:] - points[0]
    if abs(np.linalg.det(sides)) < 0.05 * np.square(sides).sum() + 1:
        raise InputError("the three points are nearly in line. Spread them around the rim.")
    centre = point(points[0] + np.linalg.solve(2 * sides, np.square(sides).sum(axis=1)))
    return _with_stated_in_place(chart, chart.but(polar=Polar(centre=centre, radius=math.dist(centre, pixels[0]))))


def move_centre(chart: Chart, to: Pixel) -> Chart:
    if not (polar := chart.polar):
        raise InputError("the chart has no centre.")
    if polar.radial:
        return with_axis(chart, "radial", axes_of(chart)["radial"].but(start=to))
    return chart.but(polar=polar.but(centre=to))


def move_spoke(chart: Chart, category: NonNegativeInt, to: Pixel) -> Chart:
    """Its marks turn with it, and keep their values."""
    if not (polar := chart.polar):
        raise InputError("the chart has no spokes.")
    spokes = list(polar.spokes)
    spokes[category] = on_circle(polar.centre, polar.radius, to)
    turned: dict[Spot, Mark | None] = {
        spot: mark.but(at=on_circle(polar.centre, math.dist(mark.at, polar.centre), to))
        for spot, mark in spots_of(chart)
        if spot[1] == category
    }
    return with_marks(chart.but(polar=polar.but(spokes=tuple(spokes))), turned)


def with_axis(chart: Chart, name: AxisName, axis: Axis) -> Chart:
    _check(axis)
    is_round, lacks = chart.kind in ("radar", "polar"), chart.kind == "heatmap" and name != "colours"
    if (name == "radial") != is_round or chart.kind in (None, "pie") or lacks:
        raise InputError(f"this type of chart has no {name} axis.")
    if name != "radial":
        return _with_stated_in_place(chart, chart.but(**{name: axis}))
    polar = chart.polar or Polar(centre=axis.start, radius=math.dist(axis.start, axis.end))
    if not polar.spokes:
        angles = np.linspace(-math.pi / 2, 1.5 * math.pi, len(chart.categories), endpoint=False)
        polar = polar.but(
            spokes=tuple(point(axis.start + polar.radius * np.array([np.cos(a), np.sin(a)])) for a in angles)
        )
    return _with_stated_in_place(chart, chart.but(polar=polar.but(centre=axis.start, radial=axis)))


def _check(axis: Axis) -> None:
    if math.dist(axis.start, axis.end) < _SHORTEST_AXIS:
        raise InputError("the two calibration points need to lie apart.")
    if axis.start_value == axis.end_value:
        raise InputError("the two calibration points need different values.")
    if axis.scale == "log" and axis.start_value * axis.end_value <= 0:
        raise InputError("a logarithmic axis cannot reach zero. Calibrate it on two ticks above zero.")
    for value in (one for one in (axis.start_value, axis.end_value) if not axis.spacing.holds(one)):
        raise InputError(f"a {axis.scale} scale has no place for {value:g}.")


def _with_stated_in_place(before: Chart, chart: Chart) -> Chart:
    """A typed value has no position but the one that the axes give it, and nor has a model's on a chart without any."""
    unplaced, along = bool(missing_axes(before)), chart.position_axis
    changes: dict[Spot, Mark | None] = {}
    edge: Point | None = None
    for spot, mark in spots_of(chart):
        if not mark.stated or not (mark.stated.source == "typed" or unplaced) or is_given(chart, chart.series[spot[0]]):
            continue
        if unplaced and chart.kind == "pie" and (polar := chart.polar):
            mark = mark.but(base=edge or (polar.centre[0], polar.centre[1] - polar.radius))
        elif unplaced and mark.category is not None and (axis := chart.value_axis(chart.series[spot[0]])):
            share = (spot[1] + (spot[0] + 1) / (len(chart.series) + 1)) / len(chart.categories)
            mark = mark.but(at=_spread(chart, axis, share))
        edge = placed(chart, chart.series[spot[0]], mark, mark.stated.value if mark.stated else 0) or mark.at
        if mark.x_stated and along and shows(along, mark.x_stated.value):
            edge = at_value(along, edge, mark.x_stated.value)
        changes[spot] = mark.but(at=edge)
    return with_marks(chart, changes)


def _spread(chart: Chart, axis: Axis, share: float) -> Point:
    """A guess at where a category lies, between the axis and the far side of the picture."""
    (x, y), (width, _) = axis.start, chart.source.size or (2 * axis.start[0], 0)
    return (x, share * y) if chart.horizontal else (x + share * (0.95 * width - x), y)
