"""Axes at the right of the plot and over it: whether they say anything new, and which series they measure."""

import re
from collections.abc import Sequence

import numpy as np

from exchart.core.axes import Axis
from exchart.core.chart import Chart
from exchart.core.record import Floats
from exchart.core.words import Role, Word
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.axes.scales import TOLERANCE, fit_scale
from exchart.reader.interpret.axes.tick_values import is_decade, numbers_of, values_of
from exchart.reader.interpret.axes.ticks import MIN_TICKS_TO_TRUST, AxisTicks
from exchart.reader.interpret.labels import likeness, quoted
from exchart.reader.raster.axes.axis_ticks import second_ticks
from exchart.reader.raster.belonging import sides_of_series
from exchart.reader.raster.network.layout import Layout

ZERO_CELSIUS = 273.15
# The likeness from which two titles are one, misread.
SAME_TITLE = 0.8
UNREAD_Y = "there is a second y axis, which was not read: values that belong to it are wrong"


def with_second_axis(layout: Layout, words: Sequence[Word], chart: Chart) -> Chart:
    """With `y2` and the series on it, or with a doubt where a second axis could not be resolved."""
    if not (chart.x and chart.y):
        return chart
    top = other_ticks(layout, words, 0, chart.x)
    if top and len(chart.series) > 1 and not restates(top, chart.x):
        chart = doubted(chart, "there is a second x axis, which was not read: values that belong to it are wrong")
    if chart.horizontal or chart.y is None:
        return chart
    if given := layout.given("y2"):
        return with_y2(layout, words, chart, given, ())
    if (right := other_ticks(layout, words, 1, chart.y)) is None:
        # Its title may be all that was found of it.
        titles = {word.centre[0] > layout.plot[2]: word.text for word in words if word.role == Role.Y_TITLE}
        return doubted(chart, UNREAD_Y) if len(set(titles.values())) > 1 and len(chart.series) > 1 else chart
    if (calibration := calibrate(right)).axis is None:
        return doubted(chart, UNREAD_Y)
    return with_y2(layout, words, chart, calibration.axis, calibration.doubts)


def with_y2(layout: Layout, words: Sequence[Word], chart: Chart, axis: Axis, doubts: tuple[str, ...]) -> Chart:
    assert chart.y
    if len(chart.series) == 1 and same_quantity(chart.y.title, axis.title):
        return chart
    on_right, guessed = sides_of_series(layout, words, chart, axis)
    series = [one.but(on_second_axis=right) for one, right in zip(chart.series, on_right, strict=True)]
    if sorted(on_right) == [False, True] and not guessed:
        # With a series to each, the axes' titles serve as the legend.
        series = [one.but(name=one.name or (axis if one.on_second_axis else chart.y).title) for one in series]
    if len(set(on_right)) < 2:
        doubts += ("there are two y axes, and series were found for only one of them",)
    elif guessed:
        names = quoted([one.name or f"series {index + 1}" for index, one in enumerate(series) if one.on_second_axis])
        doubts += (f"nothing says which series belong to the second y axis: {names} was put on it",)
    return doubted(chart.but(y2=axis, series=tuple(series)), *doubts)


def doubted(chart: Chart, *doubts: str) -> Chart:
    return chart.but(reasons=chart.reasons + doubts)


def other_ticks(layout: Layout, words: Sequence[Word], along: int, first: Axis) -> AxisTicks | None:
    """The numbers across the plot from an axis, unless they are its own again."""
    if (axis_ticks := second_ticks(layout, words, along)) is None or first.scale == "category":
        return None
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
    return axis_ticks if enough and read.sum() > 1 and (titled or 2 * again.sum() <= read.sum()) else None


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
