"""Radar charts whose categories are the angles of their spokes, as those of a polar plot are."""

import re
from itertools import product

from exchart.core.chart import Chart
from exchart.core.compass import Angles, bearing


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
