"""A plot with its axes and shapes, and a series while it is being read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from exchart.core.axes import Axis
from exchart.core.chart import AtRisk, Form, Guide, Kind, Mark, Series
from exchart.core.issues import Code, Issue, noted
from exchart.core.record import Floats, Point
from exchart.core.rects import Rect
from exchart.reader.interpret.axes.categories import Slots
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
    # Where its categories lie, if a front end has traced or sorted the marks by them.
    slots: Slots | None = None


@dataclass(eq=False)
class Plot:
    figure: Figure
    area: Rect
    em: float
    # As the caption calls it, in a figure of several panels.
    letter: str = ""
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
    # What its marks turned out to stand for, and the colour bar that they use.
    form: Form | None = None
    colours: Axis | None = None
    # Round what belongs to it beyond its area and its labels, such as the table of a forest plot.
    reach: Rect | None = None

    @cached_property
    def slack(self) -> float:
        """Pixels by which two places may differ and be one."""
        return 1 + 2 * float(np.median([shape.uncertainty for shape in self.shapes[:999]] or [0]))

    @property
    def ways(self) -> list[int]:
        """Those along which its categories may run: the other then has a scale."""
        located = self.figure.scene.located
        return [way for way in ([int(located.horizontal)] if located else (0, 1)) if self.sides[1 - way].axis]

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
    # The index of its y axis.
    axis: int = 0
    # The marker at each point, where it was made of markers, and whether those have too many colours to be series.
    shapes: list[Shape] | None = None
    is_motley: bool = False
    # Each point sums up its `samples`, or only holds the place of a group of `dots`.
    stands_for: Literal["samples", "dots", "survival"] | None = None
    paired: bool = False
    banded: bool = False
    censored: tuple[Point, ...] = ()
    at_risk: tuple[AtRisk, ...] = ()

    @property
    def is_solid(self) -> bool:
        """Whether each of its marks has a column of its own in a category."""
        return self.kind in ("bar", "box") or self.stands_for in ("samples", "dots")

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
        flags: dict[str, Any] = {
            "on_second_axis": self.axis == 1,
            "on_third_axis": self.axis == 2,
            "banded": self.banded,
        }
        more: dict[str, Any] = {"paired": self.paired, "censored": self.censored, "at_risk": self.at_risk}
        return Series(name=self.name, marks=marks, kind=own, **(more | flags))


@dataclass(frozen=True)
class Solids:
    """A plot's bars, boxes or groups of dots."""

    # The axis of their categories: 1 where they are horizontal.
    along: int
    width: float
    traces: list[Trace]
    # The level on which bars stand.
    base: float | None = None


def pixel(along: int, place: float, level: float) -> Point:
    """At this place along the axis of categories, and this level across it."""
    return (float(level), float(place)) if along else (float(place), float(level))


def part_of(trace: Trace, kept: np.ndarray) -> Trace:
    """`kept` is a flag for each point, or their indices in a new order."""
    indices = np.arange(len(trace.points))[kept].tolist()
    more = {new: trace.more[old] for new, old in enumerate(indices) if old in trace.more} if trace.more else {}
    shapes = trace.shapes and [trace.shapes[index] for index in indices]
    return replace(trace, points=trace.points[kept], more=more, shapes=shapes)


def as_one(traces: Sequence[Trace]) -> Trace:
    """Without a name, and else like the first."""
    starts = np.cumsum([0, *(len(trace.points) for trace in traces)]).tolist()
    more = {
        start + index: own for trace, start in zip(traces, starts, strict=False) for index, own in trace.more.items()
    }
    return replace(traces[0], name="", points=np.vstack([trace.points for trace in traces]), more=more, shapes=None)
