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
from exchart.reader.interpret.axes.ticks import MIN_TICKS_TO_TRUST, Ruling

# Pixels. An axis of one label is given this length.
STUB = 20


@dataclass(frozen=True)
class Calibration:
    # None when too few labels agree, and the doubt says so.
    axis: Axis | None
    doubts: tuple[str, ...] = ()
    # Pixels by which the scale may be off.
    miss: float = 0


def calibrate(ruling: Ruling) -> Calibration:
    if (given := ruling.given) and given.scale != "category":
        # An axis without ticks would be taken for one that still needs a scale.
        ends = (Tick(at=given.pixel_of(value), text="", value=value) for value in (given.start_value, given.end_value))
        return Calibration(given.but(ticks=tuple(ends)))
    multiplier = multiplier_of(ruling.name, ruling.multiplier, ruling.title)
    whole = scaled(ruling, multiplier)
    if cut := break_in(ruling, whole, multiplier):
        axis, miss = broken_axis(cut), max(run.fit.miss for _, run in cut.runs)
        doubt = cut.doubt or next(filter(None, (misfit_doubt(*run) for run in cut.runs)), "")
    elif whole and (whole.fit.agreeing >= MIN_TICKS_TO_TRUST or whole.fit.agreeing * 2 >= len(ruling.texts)):
        axis, miss = axis_of(ruling, whole.fit), whole.fit.miss
        doubt = whole.doubt or scarcity_doubt(ruling, whole) or misfit_doubt(ruling, whole)
        if unresolved(ruling, whole.fit):
            doubt = f"the {ruling.name} axis seems to be broken, and its scale beyond the break was not found"
    else:
        return Calibration(None, (refusal(ruling, values_of(numbers_of(ruling))),))
    letter = letter_doubt(ruling.name, ruling.texts, ruling.title)
    # What stands at the end of an axis of dates is their year.
    doubts = (doubt,) if axis.scale == "date" else (doubt, multiplier.doubt, separator_doubt(ruling), letter)
    return Calibration(axis, tuple(filter(None, doubts)), miss)


def axis_of(ruling: Ruling, fit: Fit) -> Axis:
    agree = np.flatnonzero(np.isfinite(fit.values))
    first, last = (0, ruling.places[agree[-1]]) if ruling.name == "radial" else ruling.places[agree[[0, -1]]]
    first, last = (last, first) if ruling.upright else (first, last)
    length = last - first or STUB * (-1 if ruling.upright else 1)
    # Values are read square to an axis, so it is laid square to the other one's line.
    way = (ruling.direction - ruling.lean * np.flip(ruling.direction)) / (1 + ruling.lean**2)
    kept = [number for number in compress(numbers_of(ruling), np.isfinite(fit.values)) if number]
    units = [number.unit for number in kept]
    return Axis(
        scale=fit.scale,
        start=ruling.pixel(first),
        end=point(ruling.pixel(first) + length * way),
        start_value=fit.value_at(first),
        end_value=fit.value_at(first + length),
        ticks=tuple(Tick(at=ruling.pixel(ruling.places[i]), text=ruling.texts[i], value=fit.values[i]) for i in agree),
        title=ruling.title,
        unit=max(units, key=units.count, default=""),
        suffix_factor=max((number.factor for number in kept), default=1),
    )


def broken_axis(cut: Break) -> Axis:
    ruling = cut.runs[0][0]
    first, second = (axis_of(part, run.fit) for part, run in cut.runs)
    near, beyond = (second, first) if ruling.upright else (first, second)
    return near.but(ticks=first.ticks + second.ticks, break_at=ruling.pixel(cut.place), beyond=beyond.but(ticks=()))
