"""A series of marks, and the lines that are drawn with the data and are none."""

from typing import Literal, Self

from exchart.core.marks import Mark
from exchart.core.record import Move, Point, Record

# What the marks are.
Kind = Literal["bar", "line", "scatter", "pie", "radar", "box", "histogram", "area", "heatmap", "polar"]


class AtRisk(Record):
    """A number of the table under a survival curve. It holds at the time of this pixel."""

    at: Point
    count: int


class Series(Record):
    name: str = ""
    marks: tuple[Mark, ...] = ()
    on_second_axis: bool = False
    # Where it is not drawn as the chart's kind says, as a line over bars.
    kind: Kind | None = None
    on_third_axis: bool = False
    # Lines join its samples, which are then in the same order in every category.
    paired: bool = False
    # The error bars of its marks are a band, which holds between them too.
    banded: bool = False
    # Of a survival curve.
    censored: tuple[Point, ...] = ()
    at_risk: tuple[AtRisk, ...] = ()

    def moved(self, move: Move) -> Self:
        return self.but(
            marks=tuple(mark.moved(move) for mark in self.marks),
            censored=tuple(map(move, self.censored)),
            at_risk=tuple(one.but(at=move(one.at)) for one in self.at_risk),
        )


class Guide(Record):
    """A line that is drawn with the data and is not part of it, so that it is in no table."""

    role: Literal["fit", "reference"]
    name: str = ""
    points: tuple[Point, ...]

    def moved(self, move: Move) -> Self:
        return self.but(points=tuple(map(move, self.points)))
