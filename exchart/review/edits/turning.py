"""Keeping the categories of a polar plot, which are angles, in step with its spokes."""

from exchart.core import digits
from exchart.core.angles import angle_in, angles_of
from exchart.core.chart import Chart
from exchart.review.edits.calibration import move_spoke

# The share of a turn within which a category was computed from its spoke, and is not a label that stands near it.
_COMPUTED = 1e-6
_DIGITS = 8


def with_angles(before: Chart, chart: Chart) -> Chart:
    """A spoke that is new or was turned is named by its angle, and one that is given an angle turns to it."""
    if not (before.polar and chart.polar and (angles := angles_of(before, _COMPUTED))):
        return chart
    centre, names = chart.polar.centre, list(chart.categories)
    earlier = dict(zip(before.polar.spokes, before.categories, strict=False))
    for index, (spoke, name) in enumerate(zip(chart.polar.spokes, chart.categories, strict=False)):
        angle = angle_in(name)
        if name and (angle is None or angles.miss(centre, spoke, angle) < _COMPUTED):
            continue
        if angle is not None and earlier.get(spoke, name) != name:
            chart = move_spoke(chart, index, angles.towards(centre, angle))
        else:
            names[index] = str(digits.exact(angles.of(centre, spoke), _DIGITS))
    return chart.but(categories=tuple(names))
