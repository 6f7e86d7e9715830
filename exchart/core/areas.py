"""A part of a picture that a person has said is not data."""

from typing import Annotated, Self

from pydantic import Field

from exchart.core.record import Move, Point, Record

MOST_POINTS = 2000


class Area(Record):
    """All within `radius` of the line through its points. Without a radius, it is the box round them.

    A `loop` is all that the line encloses.
    """

    points: Annotated[tuple[Point, ...], Field(min_length=1, max_length=MOST_POINTS)]
    radius: Annotated[float, Field(ge=0, lt=1e6)] = 0
    loop: bool = False

    def moved(self, move: Move) -> Self:
        return self.but(points=tuple(map(move, self.points)), radius=self.radius * move.zoom)
