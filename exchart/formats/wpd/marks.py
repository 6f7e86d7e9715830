"""A project's datasets as series of marks."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from exchart.core import digits
from exchart.core.axes import Axis
from exchart.core.chart import Chart, ErrorBar, Mark, Series, Stated
from exchart.core.geometry import at_value, on_circle, shows
from exchart.core.parts import OUT_OF_ORDER, PART_NAME, with_parts
from exchart.core.record import Move, Point
from exchart.formats.wpd.frames import angle_at
from exchart.formats.wpd.schema import (
    DOUBT,
    ERROR_BARS,
    MILLISECONDS_A_DAY,
    OWN_SIZE,
    RADIUS,
    SIZE,
    Axes,
    DataPoint,
    Dataset,
)

# Pixels. A stored value that is further from its pixel's was not computed from it, and is kept as stated.
_SAME_PLACE = 1e-7


@dataclass(frozen=True)
class _Clicked:
    point: DataPoint
    notes: dict[str, Any]
    # The other points of its tuple, after the names of their groups. They end its error bar,
    ends: tuple[tuple[str, "_Clicked"], ...] = ()
    # or else they are the parts that our own export has named.
    named: bool = False

    @property
    def doubt(self) -> str:
        return str(self.notes.get(DOUBT) or "")

    @property
    def overrides(self) -> dict[str, float]:
        """The values that a person has typed in place of the pixel's, by the lower-case names of their axes."""
        typed = self.notes.get("overrides")
        numbers = {name: _number(note) for name, note in typed.items()} if isinstance(typed, dict) else {}
        return {name: number for name, number in numbers.items() if number is not None}


def with_datasets(frame: Chart, axes: Axes, datasets: list[Dataset]) -> Chart:
    places: dict[tuple[str, int], Mark] = {}
    indices: dict[tuple[str, int], int] = {}
    series, sizes, meaning = [], {}, ""
    for dataset, name, clicks in ((one, *named) for one in datasets for named in _series(one)):
        marks, seen = [], Counter[str]()
        for number, click in enumerate(clicks, 1):
            mark, meaning = _mark(frame, click), str(click.notes.get(ERROR_BARS, meaning))
            if mark.radius and (size := _number(click.notes.get(SIZE))) is not None:
                sizes[mark.radius] = size
            if axes.type != "XYAxes":
                label = _label(axes, click, number)
                # A label that comes twice in a series is two categories.
                key = (label, seen[label])
                seen[label] += 1
                places.setdefault(key, mark)
                mark = mark.but(category=indices.setdefault(key, len(indices)))
            marks.append(mark)
        series.append(Series(name=name, marks=tuple(marks), kind=dataset.chart_type))
    if frame.kind == "radar" and (polar := frame.polar):
        spokes = tuple(on_circle(polar.centre, polar.radius, mark.at) for mark in places.values())
        frame = frame.but(polar=polar.but(spokes=spokes))
    frame = frame.but(sizes=tuple(sorted(sizes.items())), error_bars=meaning)
    return frame.but(categories=tuple(label for label, _ in indices), series=tuple(series))


def _series(dataset: Dataset) -> Iterator[tuple[str, list[_Clicked]]]:
    """A point and one or two others are a value with its error bar. Larger tuples make a series of each group."""
    groups: dict[int, list[_Clicked]] = defaultdict(list, {0: []})
    firsts = {point.tuple for point in dataset.data if not point.group} - {None}
    ends, names = defaultdict(list), dict(enumerate(dataset.group_names))
    ours = len(names) > 3 and all(map(PART_NAME.fullmatch, dataset.group_names[1:]))
    for point in dataset.data:
        if point.group and (len(names) <= 3 or (ours and point.group in names)) and point.tuple in firsts:
            ends[point.tuple].append(point)
        else:
            groups[point.group].append(_Clicked(point, dataset.notes(point)))

    def whole(click: _Clicked) -> _Clicked:
        # Taken, so that a tuple with two values does not double its ends.
        own = ends.pop(click.point.tuple, [])
        named = ours or (OUT_OF_ORDER in click.doubt and all(end.group in names for end in own))
        clicks = tuple((names.get(end.group, ""), _Clicked(end, dataset.notes(end))) for end in own)
        return replace(click, ends=clicks, named=named)

    for group, clicks in sorted(groups.items()):
        name = f"{dataset.name} {names.get(group, group)}" if len(groups) > 1 else dataset.name
        yield name, [click if group else whole(click) for click in clicks]


def _label(axes: Axes, click: _Clicked, number: int) -> str:
    if click.notes.get("label") is not None:
        return str(click.notes["label"])
    if axes.type == "BarAxes":
        return str(number)
    stored = (*(click.point.value or ()), None, None)[1]
    angle = next((typed for name, typed in click.overrides.items() if name != "r"), stored)
    return str(digits.exact(angle_at(axes, (click.point.x, click.point.y)) if angle is None else angle))


def _mark(frame: Chart, click: _Clicked) -> Mark:
    mark, series = Mark(at=(click.point.x, click.point.y), origin="imported", doubt=click.doubt), Series()
    size = _number(click.notes.get(OWN_SIZE))
    if frame.kind == "pie" and frame.polar:
        centre = frame.polar.centre
        base = Move.of(turn=-(size or 0) / 100 * math.tau, source=centre, target=centre)(mark.at)
        return mark.but(base=base, stated=Stated(value=size or 0, source="imported"))
    axis, stored = frame.value_axis(series), [*(click.point.value or ()), None, None]
    assert axis
    typed = click.overrides
    if along := frame.position_axis:
        mark = mark.but(x_stated=_stated(along, along.value_at(mark.at), typed.get("x", stored.pop(0))))
    value = frame.measured(series, mark) or 0
    mark = mark.but(stated=_stated(axis, value, typed.get("r" if frame.polar else "y", stored[0])))
    if size is not None and not math.isclose(size, value) and shows(axis, value - size):
        # What the project has is the top of the stack.
        stated = mark.stated and mark.stated.but(value=mark.stated.value - (value - size))
        mark = mark.but(base=at_value(axis, mark.at, value - size), stated=stated)
    mark = mark.but(radius=_number(click.notes.get(RADIUS)))
    ends = [(name, _end(frame, end)) for name, end in click.ends]
    if click.named and ends:
        return with_parts(frame, mark, dict(ends))
    return _with_error_bar(frame, mark, [end for _, end in ends])


def _end(frame: Chart, click: _Clicked) -> Point:
    """An end is only a pixel, so it goes to the one that gives what was typed for it."""
    pixel = click.point.x, click.point.y
    for name, axis in (("x", frame.position_axis), ("y", frame.value_axis(Series()))):
        if axis and not frame.polar and (typed := _stated(axis, axis.value_at(pixel), click.overrides.get(name))):
            pixel = at_value(axis, pixel, typed.value) if shows(axis, typed.value) else pixel
    return pixel


def _number(note: Any) -> float | None:
    return float(note) if isinstance(note, int | float) and math.isfinite(note) else None


def _stated(axis: Axis, derived: float, stored: float | None) -> Stated | None:
    if stored is None:
        return None
    stored /= MILLISECONDS_A_DAY if axis.scale == "date" else 1
    same = abs(stored - derived) <= _SAME_PLACE * axis.per_pixel(derived)
    return None if same else Stated(value=stored, source="imported")


def _with_error_bar(frame: Chart, mark: Mark, ends: list[Point]) -> Mark:
    for end in ends:
        sideways = abs(end[0] - mark.at[0]) > abs(end[1] - mark.at[1])
        name = "x" if (sideways and frame.x) or not frame.y else "y"
        if axis := getattr(frame, name):
            side = "low" if axis.value_at(end) < axis.value_at(mark.at) else "high"
            bar = getattr(mark, f"{name}_error") or ErrorBar()
            mark = mark.but(**{f"{name}_error": bar.but(**{side: end})})
    return mark
