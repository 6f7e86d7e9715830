"""Stage three: from tick labels to axes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from exchart.core.axes import Axis, Tick
from exchart.core.numbers import reads_either_way
from exchart.core.record import Floats, point
from exchart.reader.breaks import Break, break_in, unresolved
from exchart.reader.minor_ticks import bears_out
from exchart.reader.multipliers import multiplier_of
from exchart.reader.rulings import MIN_TICKS_TO_TRUST, UNSEEN_TICK, Ruling
from exchart.reader.scales import Fit
from exchart.reader.tick_values import Scaled, numbers_of, scaled, seconds_of, values_of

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
    # What stands at the end of an axis of dates is their year.
    doubts = (doubt,) if axis.scale == "date" else (doubt, multiplier.doubt, separator_doubt(ruling))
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


def refusal(ruling: Ruling, values: Floats) -> str:
    readable = [text for text, value in zip(ruling.texts, values, strict=True) if np.isfinite(value)]
    if len(readable) > 1:
        return f"the {ruling.name} axis's tick labels ({quoted(ruling.texts)}) fit no linear, log or date scale"
    count = f"one readable tick label ({quoted(readable)})" if readable else "no readable tick label"
    return f"the {ruling.name} axis has {count}, and two are needed"


def scarcity_doubt(ruling: Ruling, found: Scaled) -> str:
    """Two labels are enough if both recognisers agree on them, both have a tick, and the kind of scale is certain."""
    fit, as_read = found.fit, found.fit.values == found.read
    if as_read.sum() >= MIN_TICKS_TO_TRUST:
        return ""
    undisputed = np.array([not text for text in ruling.second_texts], bool)
    if as_read.sum() == 2 and len(undisputed) and ruling.name != "radial":
        undisputed |= (seconds_of(ruling)[[0, 2]] == found.read).any(axis=0)
        sure = (undisputed & (ruling.weights > UNSEEN_TICK))[as_read].all() and np.isfinite(fit.values).all()
        if sure and (fit.scale == "date" or fit.values.min() <= 0 or bears_out(ruling, fit)):
            return ""
    return f"the {ruling.name} axis rests on two tick labels: check that they were read right"


def misfit_doubt(ruling: Ruling, found: Scaled) -> str:
    fit, read, outvoted = found.fit, found.read, np.isnan(found.fit.values)
    # A lone misfit is a misreading, unless it is a number that carries the axis on beyond a break. The zero in the
    # corner of a straight axis may be the other axis's.
    goes_on = np.diff(read) * fit.slope > 0
    ends = outvoted[[0, -1]] & goes_on[[0, -1]] & ((read[[0, -1]] != 0) | (fit.scale == "log"))
    if (ruling.name != "radial" and ends.any()) or outvoted.sum() > max(1, len(ruling.texts) / 4):
        texts = quoted(list(compress(ruling.texts, outvoted)))
        return f"the {ruling.name} axis has tick labels that do not fit it ({texts}): check that it is not broken"
    if (np.sign(fit.values) * np.sign(read) < 0).sum() > 1:
        return f"the {ruling.name} axis counts both ways from 0 without minus signs: one side was taken as negative"
    return ""


def separator_doubt(ruling: Ruling) -> str:
    doubt = f"the {ruling.name} axis's labels ({quoted(ruling.texts, 2)}) could be thousands or decimals"
    return doubt * reads_either_way(ruling.texts, ruling.beside)


def quoted(texts: Sequence[str], most: int = 5) -> str:
    return ", ".join(f'"{text}"' for text in texts[:most]) + ", ..." * (len(texts) > most)
