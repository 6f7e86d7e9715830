"""A line of text on a chart, as the generator draws it and the reader finds it."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from exchart.core.record import Floats, Move, Point


class Role(IntEnum):
    """What a line of text is for, and what its anchor is."""

    OTHER = 0  # notes, sources, legend titles, annotations: no anchor
    X_TICK = 1  # its tick on the horizontal axis
    Y_TICK = 2  # its tick on the vertical axis
    RADIAL_TICK = 3  # its ring, where the labels' ray crosses it
    RIM = 4  # names a spoke (its end) or a wedge (the middle of its rim)
    LEGEND = 5  # its key's centre
    SERIES = 6  # names a line from beside it: the line's end
    VALUE = 7  # a printed value: its mark, or the middle of its segment or wedge
    X_TITLE = 8
    Y_TITLE = 9
    TITLE = 10
    MULTIPLIER = 11  # `1e6` or `+2e3` at the end of an axis
    LETTER = 12  # names a panel, such as `(b)`


# Along x and along y.
TICKS, TITLES = (Role.X_TICK, Role.Y_TICK), (Role.X_TITLE, Role.Y_TITLE)


@dataclass(frozen=True)
class Word:
    text: str
    role: Role
    centre: Point
    width: float
    # The font's size: the box reaches from 0.22 of it under the baseline to 0.78 over it.
    height: float
    # The direction of reading in radians, clockwise on the screen: -pi/2 reads upwards.
    angle: float = 0
    anchor: Point | None = None
    # A less likely way to read it, where there is one.
    second_text: str = ""

    def corners(self, wider: float = 0, taller: float = 0) -> Floats:
        """Clockwise from the top left as read, of the box grown on every side by so many pixels."""
        half = np.array([self.width / 2 + wider, self.height / 2 + taller])
        return Move.of(turn=self.angle, target=self.centre).many(half * [[-1, -1], [1, -1], [1, 1], [-1, 1]])

    def moved(self, move: Move) -> "Word":
        return replace(
            self,
            centre=move(self.centre),
            width=self.width * move.zoom,
            height=self.height * move.zoom,
            angle=self.angle + move.turn,
            anchor=move.maybe(self.anchor),
        )
