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
from exchart.core.parts import PART_NAME, Parts, with_parts
from exchart.core.record import Move
from exchart.formats.wpd.frames import angle_at
from exchart.formats.wpd.schema import ERROR_BARS, MILLISECONDS_A_DAY, OWN_SIZE, RADIUS, SIZE, Axes, DataPoint, Dataset

# Pixels. A stored value that is further from its pixel's was not computed from it, and is kept as stated.
_SAME_PLACE = 1e-7


@dataclass(frozen=True)
class _Clicked:
    point: DataPoint
    notes: dict[str, Any]
    # The other points of its tuple, which end its error bar.
    ends: tuple[DataPoint, ...] = ()
    # Or those that our own export has named.
    parts: Parts | None = None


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
        return (
            replace(click, parts={names[end.group]: (end.x, end.y) for end in own})
            if ours
            else replace(click, ends=tuple(own))
        )

    for group, clicks in sorted(groups.items()):
        name = f"{dataset.name} {names.get(group, group)}" if len(groups) > 1 else dataset.name
        yield name, [click if group else whole(click) for click in clicks]


def _label(axes: Axes, click: _Clicked, number: int) -> str:
    if click.notes.get("label") is not None:
        return str(click.notes["label"])
    if axes.type == "BarAxes":
        return str(number)
    angle = (*(click.point.value or ()), None, None)[1]
    return str(digits.exact(angle_at(axes, (click.point.x, click.point.y)) if angle is None else angle))


def _mark(frame: Chart, click: _Clicked) -> Mark:
    mark, series = Mark(at=(click.point.x, click.point.y), origin="imported"), Series()
    size = _number(click.notes.get(OWN_SIZE))
    if frame.kind == "pie" and frame.polar:
        centre = frame.polar.centre
        base = Move.of(turn=-(size or 0) / 100 * math.tau, source=centre, target=centre)(mark.at)
        return mark.but(base=base, stated=Stated(value=size or 0, source="imported"))
    axis, stored = frame.value_axis(series), [*(click.point.value or ()), None, None]
    assert axis
    if along := frame.position_axis:
        mark = mark.but(x_stated=_stated(along, along.value_at(mark.at), stored.pop(0)))
    value = frame.measured(series, mark) or 0
    mark = mark.but(stated=_stated(axis, value, stored[0]))
    if size is not None and not math.isclose(size, value) and shows(axis, value - size):
        mark = mark.but(base=at_value(axis, mark.at, value - size))
    mark = mark.but(radius=_number(click.notes.get(RADIUS)))
    return with_parts(frame, mark, click.parts) if click.parts else _with_error_bar(frame, mark, click.ends)


def _number(note: Any) -> float | None:
    return float(note) if isinstance(note, int | float) and math.isfinite(note) else None


def _stated(axis: Axis, derived: float, stored: float | None) -> Stated | None:
    if stored is None:
        return None
    stored /= MILLISECONDS_A_DAY if axis.scale == "date" else 1
    same = abs(stored - derived) <= _SAME_PLACE * axis.per_pixel(derived)
    return None if same else Stated(value=stored, source="imported")


def _with_error_bar(frame: Chart, mark: Mark, ends: tuple[DataPoint, ...]) -> Mark:
    for end in ends:
        sideways = abs(end.x - mark.at[0]) > abs(end.y - mark.at[1])
        name = "x" if (sideways and frame.x) or not frame.y else "y"
        if axis := getattr(frame, name):
            side = "low" if axis.value_at((end.x, end.y)) < axis.value_at(mark.at) else "high"
            bar = getattr(mark, f"{name}_error") or ErrorBar()
            mark = mark.but(**{f"{name}_error": bar.but(**{side: (end.x, end.y)})})
    return mark
