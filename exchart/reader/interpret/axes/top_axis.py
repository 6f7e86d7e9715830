"""Whether the numbers across the plot from an axis say anything new."""

import re

import numpy as np

from exchart.core.axes import Axis
from exchart.core.record import Floats
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.axes.scales import TOLERANCE, fit_scale
from exchart.reader.interpret.axes.tick_values import is_decade, numbers_of, values_of
from exchart.reader.interpret.axes.ticks import MIN_TICKS_TO_TRUST, AxisTicks
from exchart.reader.interpret.labels import likeness

ZERO_CELSIUS = 273.15
# The likeness from which two titles are one, misread.
SAME_TITLE = 0.8


def is_another_axis(axis_ticks: AxisTicks, first: Axis) -> bool:
    """Whether the numbers across the plot from an axis are more than its own again."""
    along = int(axis_ticks.upright)
    values = values_of(numbers_of(axis_ticks))
    read, own = np.isfinite(values), np.array([first.value_at(axis_ticks.pixel(place)) for place in axis_ticks.places])
    again = abs(values - own) < 2 * TOLERANCE * np.array([first.per_pixel(value) for value in own])
    if axis_ticks.texts == tuple(tick.text for tick in first.ticks):
        # On a scan that is not square, they may seem to miss the first axis's scale.
        again |= abs(axis_ticks.places - [tick.at[along] for tick in first.ticks]) < TOLERANCE
    # Two numbers beside the plot could be anything, unless they are round.
    enough = len(values) >= MIN_TICKS_TO_TRUST or are_round(values)
    # Two quantities may happen to have nearly one scale.
    titled = (
        bool(along and axis_ticks.title and first.title)
        and likeness([axis_ticks.title], [first.title]).item() < SAME_TITLE
    )
    return bool(enough and read.sum() > 1 and (titled or 2 * again.sum() <= read.sum()))


def are_round(two: Floats) -> bool:
    """Whether they are powers of ten, or whole multiples of half their difference."""
    with np.errstate(all="ignore"):
        steps = 2 * two / np.ptp(two)
    return bool(is_decade(two).all() or np.allclose(steps, np.round(steps)))


def restates(top: AxisTicks, bottom: Axis) -> bool:
    """Whether the top axis is the bottom one in other units, as temperatures are over an Arrhenius plot's 1/T."""
    values = values_of(numbers_of(top))
    own = fit_scale(top.places, values, "linear", top.weights)
    if same_quantity(top.title, bottom.title) or calibrate(top).axis is None:
        return True
    for zero in (0, ZERO_CELSIUS):
        with np.errstate(all="ignore"):
            inverse = fit_scale(top.places, 1 / (values + zero), "linear", top.weights)
        closer = inverse and (not own or (inverse.agreeing, -inverse.miss) > (own.agreeing, -own.miss))
        if inverse and closer and inverse.agreeing >= MIN_TICKS_TO_TRUST:
            return True
    return False


def same_quantity(first: str, second: str) -> bool:
    """Whether two titles differ only in their units."""
    one, other = (re.split(r"[(\[,]| in ", title.casefold())[0].strip() for title in (first, second))
    return bool(one) and one == other
