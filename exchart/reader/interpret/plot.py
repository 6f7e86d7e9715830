"""A plot with its axes and shapes, and a series while it is being read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from exchart.core.axes import Axis
from exchart.core.chart import Guide, Kind, Mark, Series
from exchart.core.issues import Code, Issue, noted
from exchart.core.record import Floats, Point
from exchart.core.rects import Rect
from exchart.reader.interpret.axes.rows import LabelRow
from exchart.reader.interpret.axes.ticks import AxisTicks
from exchart.reader.interpret.figure import Figure
from exchart.reader.interpret.keys import Key
from exchart.reader.interpret.looks import Look
from exchart.reader.scene import Shape, Text


@dataclass(frozen=True)
class Side:
    """What one side of a plot says: its labels, and their scale if they have one."""

    axis_ticks: AxisTicks
    row: LabelRow | None = None
    axis: Axis | None = None
    doubts: tuple[str, ...] = ()
    # Pixels by which the scale may be off.
    miss: float = 0
    # Its labels and its title, unless they are a neighbour's.
    texts: tuple[Text, ...] = ()


@dataclass(eq=False)
class Plot:
    figure: Figure
    area: Rect
    em: float
    # Along x and along y.
    sides: list[Side] = field(default_factory=list)
    second: Side | None = None
    third: Side | None = None
    shapes: list[Shape] = field(default_factory=list)
    keys: Sequence[Key] = ()
    # Every key should then have its series here. A legend that panels share may name more than one of them has.
    has_own_legend: bool = False
    # Those of the figure's other legends, nearest first, which serve where its own name nothing.
    other_keys: Sequence[Sequence[Key]] = ()
    used_keys: set[Key] = field(default_factory=set)
    guides: list[Guide] = field(default_factory=list)
    # Blank patches that hide what was drawn before them.
    masks: list[Shape] = field(default_factory=list)
    issues: list[Issue] = field(default_factory=list)

    def doubt(self, code: Code, *reasons: str) -> None:
        self.issues += noted(code, *reasons)

    @property
    def free(self) -> list[Shape]:
        """Its shapes that are not explained yet."""
        self.shapes = self.figure.free(self.shapes)
        return self.shapes

    def claim(self, items: Iterable[Shape | Text]) -> None:
        self.figure.claim(items)

    def texts_within(self, ems: float) -> list[Text]:
        """Those that are not explained yet, in its area or so near to it."""
        return [text for text in self.figure.texts if text.box.gap(self.area) < ems * self.em]


@dataclass(eq=False)
class Trace:
    """One series, in pixels."""

    kind: Kind
    look: Look
    points: Floats
    # When it was drawn, and how far its points may be off.
    order: int = 0
    uncertainty: float = 0
    name: str = ""
    # The line that is drawn for it, if one is.
    course: Floats | None = None
    # The points that the file gives on that line, where it is curved, and how many pieces it is in.
    knots: Floats | None = None
    pieces: int = 1
    is_closed: bool = False
    # What its marks have besides their places, by the index of the point and the name of the field.
    more: dict[int, dict[str, Any]] = field(default_factory=dict)
    categories: list[int] | None = None
    on_second_axis: bool = False

    def add(self, index: int, **fields: Any) -> None:
        self.more.setdefault(index, {}).update(fields)

    def series(self, kind: Kind, miss: float, origin: str) -> Series:
        shared: dict[str, Any] = {"uncertainty": float(f"{np.hypot(self.uncertainty, miss):.2g}"), "origin": origin}
        categories: Sequence[int | None] = self.categories or [None] * len(self.points)
        marks = tuple(
            Mark(at=at, category=category, **shared, **self.more.get(index, {}))
            for index, (at, category) in enumerate(zip(self.points.tolist(), categories, strict=True))
        )
        own = None if self.kind == kind else self.kind
        return Series(name=self.name, marks=marks, on_second_axis=self.on_second_axis, kind=own)


def pixel(along: int, place: float, level: float) -> Point:
    """At this place along the axis of categories, and this level across it."""
    return (float(level), float(place)) if along else (float(place), float(level))


def part_of(trace: Trace, kept: np.ndarray) -> Trace:
    """`kept` is a flag for each point, or their indices in a new order."""
    indices = np.arange(len(trace.points))[kept].tolist()
    more = {new: trace.more[old] for new, old in enumerate(indices) if old in trace.more} if trace.more else {}
    return replace(trace, points=trace.points[kept], more=more)
