"""Radar charts whose categories are the angles of their spokes, as those of a polar plot are."""

import math
import re
from dataclasses import dataclass
from itertools import product

from exchart.core.chart import Chart
from exchart.core.record import Point


@dataclass(frozen=True)
class Angles:
    """How a direction on the picture is named."""

    # The direction of angle 0, in radians clockwise from three o'clock.
    zero: float
    degrees: bool
    clockwise: bool

    @property
    def whole(self) -> float:
        return 360 if self.degrees else math.tau

    @property
    def _per_radian(self) -> float:
        return self.whole / math.tau * (1 if self.clockwise else -1)

    def of(self, centre: Point, pixel: Point) -> float:
        return (bearing(centre, pixel) - self.zero) * self._per_radian % self.whole

    def towards(self, centre: Point, angle: float) -> Point:
        """A pixel in the direction of this angle."""
        turn = self.zero + angle / self._per_radian
        return centre[0] + math.cos(turn), centre[1] + math.sin(turn)

    def miss(self, centre: Point, pixel: Point, angle: float) -> float:
        """The share of a turn by which the pixel does not have this angle."""
        return abs(math.remainder(self.of(centre, pixel) - angle, self.whole)) / self.whole


def bearing(centre: Point, pixel: Point) -> float:
    return math.atan2(pixel[1] - centre[1], pixel[0] - centre[0])


def angle_in(name: str) -> float | None:
    return float(name) if re.fullmatch(r"-?\d{1,9}(\.\d+)?(e-\d+)?", name) else None


def angles_of(chart: Chart, leeway: float) -> Angles | None:
    """The naming that gives the spokes their categories, to within this share of a turn. Words are passed over."""
    if not (polar := chart.polar):
        return None
    named = zip(polar.spokes, map(angle_in, chart.categories), strict=False)
    known = [(spoke, angle) for spoke, angle in named if angle is not None]
    if 2 * len(known) <= len(chart.categories):
        return None
    for degrees, clockwise in product((True, False), (False, True)):
        # From the first spoke, back by its own angle.
        back = Angles(bearing(polar.centre, known[0][0]), degrees, clockwise).towards(polar.centre, -known[0][1])
        angles = Angles(bearing(polar.centre, back), degrees, clockwise)
        if all(angles.miss(polar.centre, spoke, angle) < leeway for spoke, angle in known):
            return angles
    return None
