"""The angles of a polar plot."""

import math
from dataclasses import dataclass, replace

from exchart.core.record import Move, Point


@dataclass(frozen=True)
class Angles:
    """How a direction on the picture is named."""

    # The direction of angle 0, in radians clockwise from three o'clock.
    zero: float
    degrees: bool
    clockwise: bool
    # The angles run from this one, such as -180, for a whole turn.
    least: float = 0

    @property
    def whole(self) -> float:
        return 360 if self.degrees else math.tau

    @property
    def _per_radian(self) -> float:
        return self.whole / math.tau * (1 if self.clockwise else -1)

    def of(self, centre: Point, pixel: Point) -> float:
        return ((bearing(centre, pixel) - self.zero) * self._per_radian - self.least) % self.whole + self.least

    def moved(self, move: Move) -> "Angles":
        return replace(self, zero=self.zero + move.turn)

    def towards(self, centre: Point, angle: float) -> Point:
        """A pixel in the direction of this angle."""
        turn = self.zero + angle / self._per_radian
        return centre[0] + math.cos(turn), centre[1] + math.sin(turn)

    def miss(self, centre: Point, pixel: Point, angle: float) -> float:
        """The share of a turn by which the pixel does not have this angle."""
        return abs(math.remainder(self.of(centre, pixel) - angle, self.whole)) / self.whole


def bearing(centre: Point, pixel: Point) -> float:
    return math.atan2(pixel[1] - centre[1], pixel[0] - centre[0])
