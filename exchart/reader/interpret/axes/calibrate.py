"""Stage three: from tick labels to axes."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from exchart.core.axes import Axis, Tick
from exchart.core.record import point
from exchart.reader.interpret.axes.breaks import Break, break_in, unresolved
from exchart.reader.interpret.axes.doubts import misfit_doubt, refusal, scarcity_doubt, separator_doubt
from exchart.reader.interpret.axes.multipliers import letter_doubt, multiplier_of
from exchart.reader.interpret.axes.scales import Fit
from exchart.reader.interpret.axes.tick_values import numbers_of, scaled, values_of
from exchart.reader.interpret.axes.ticks import MIN_TICKS_TO_TRUST, AxisTicks

# Pixels. An axis of one label is given this length.
STUB = 20


@dataclass(frozen=True)
class Calibration:
    # None when too few labels agree, and the doubt says so.
    axis: Axis | None
    doubts: tuple[str, ...] = ()
    # Pixels by which the scale may be off.
    miss: float = 0


def calibrate(axis_ticks: AxisTicks) -> Calibration:
    if (given := axis_ticks.given) and given.scale != "category":
        # An axis without ticks would be taken for one that still needs a scale.
        ends = (Tick(at=given.pixel_of(value), text="", value=value) for value in (given.start_value, given.end_value))
        return Calibration(given.but(ticks=tuple(ends)))
    multiplier = multiplier_of(axis_ticks.name, axis_ticks.multiplier, axis_ticks.title)
    whole = scaled(axis_ticks, multiplier)
    if cut := break_in(axis_ticks, whole, multiplier):
        axis, miss = broken_axis(cut), max(run.fit.miss for _, run in cut.runs)
        doubt = cut.doubt or next(filter(None, (misfit_doubt(*run) for run in cut.runs)), "")
    elif whole and (whole.fit.agreeing >= MIN_TICKS_TO_TRUST or whole.fit.agreeing * 2 >= len(axis_ticks.texts)):
        axis, miss = axis_of(axis_ticks, whole.fit), whole.fit.miss
        doubt = whole.doubt or scarcity_doubt(axis_ticks, whole) or misfit_doubt(axis_ticks, whole)
        if unresolved(axis_ticks, whole.fit):
            doubt = f"the {axis_ticks.name} axis seems to be broken, and its scale beyond the break was not found"
    else:
        return Calibration(None, (refusal(axis_ticks, values_of(numbers_of(axis_ticks))),))
    letter = letter_doubt(axis_ticks.name, axis_ticks.texts, axis_ticks.title)
    # What stands at the end of an axis of dates is their year.
    doubts = (doubt,) if axis.scale == "date" else (doubt, multiplier.doubt, separator_doubt(axis_ticks), letter)
    return Calibration(axis, tuple(filter(None, doubts)), miss)


def axis_of(axis_ticks: AxisTicks, fit: Fit) -> Axis:
    agree = np.flatnonzero(np.isfinite(fit.values))
    first, last = (
        (0, axis_ticks.places[agree[-1]]) if axis_ticks.name == "radial" else axis_ticks.places[agree[[0, -1]]]
    )
    first, last = (last, first) if axis_ticks.upright else (first, last)
    length = last - first or STUB * (-1 if axis_ticks.upright else 1)
    # Values are read square to an axis, so it is laid square to the other one's line.
    way = (axis_ticks.direction - axis_ticks.lean * np.flip(axis_ticks.direction)) / (1 + axis_ticks.lean**2)
    kept = [number for number in compress(numbers_of(axis_ticks), np.isfinite(fit.values)) if number]
    units = [number.unit for number in kept]
    return Axis(
        scale=fit.scale,
        start=axis_ticks.pixel(first),
        end=point(axis_ticks.pixel(first) + length * way),
        start_value=fit.value_at(first),
        end_value=fit.value_at(first + length),
        ticks=tuple(
            Tick(at=axis_ticks.pixel(axis_ticks.places[i]), text=axis_ticks.texts[i], value=fit.values[i])
            for i in agree
        ),
        title=axis_ticks.title,
        unit=max(units, key=units.count, default=""),
        suffix_factor=max((number.factor for number in kept), default=1),
    )


def broken_axis(cut: Break) -> Axis:
    axis_ticks = cut.runs[0][0]
    first, second = (axis_of(part, run.fit) for part, run in cut.runs)
    near, beyond = (second, first) if axis_ticks.upright else (first, second)
    return near.but(ticks=first.ticks + second.ticks, break_at=axis_ticks.pixel(cut.place), beyond=beyond.but(ticks=()))
