"""Stage three: from tick labels to axes."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

import numpy as np

from exchart.core.axes import Axis, Tick
from exchart.core.record import point
from exchart.reader.interpret.axes.breaks import Break, break_in, unresolved
from exchart.reader.interpret.axes.curved import curved_scale
from exchart.reader.interpret.axes.doubts import misfit_doubt, refusal, scarcity_doubt, separator_doubt
from exchart.reader.interpret.axes.multipliers import Multiplier, letter_doubt, multiplier_of
from exchart.reader.interpret.axes.pieces import in_pieces
from exchart.reader.interpret.axes.scales import Fit
from exchart.reader.interpret.axes.tick_values import Scaled, numbers_of, scaled, values_of
from exchart.reader.interpret.axes.ticks import MIN_TICKS_TO_TRUST, AxisTicks

# Pixels. An axis of one label is given this length.
STUB = 20
# Pixels. A scale that misses its ticks by more may only be near to the true one.
ROUGH = 0.5


@dataclass(frozen=True)
class Calibration:
    # None when too few labels agree, and the doubt says so.
    axis: Axis | None
    doubts: tuple[str, ...] = ()
    # Pixels by which the scale may be off.
    miss: float = 0


# Several tracers ask whether the same axis has a scale.
@lru_cache(maxsize=8)
def calibrate(axis_ticks: AxisTicks) -> Calibration:
    if (given := axis_ticks.given) and given.scale != "category":
        # An axis without ticks would be taken for one that still needs a scale.
        ends = (Tick(at=given.pixel_of(value), text="", value=value) for value in (given.start_value, given.end_value))
        return Calibration(given.but(ticks=tuple(ends)))
    multiplier = multiplier_of(axis_ticks.name, axis_ticks.multiplier, axis_ticks.title)
    found = scale_of(axis_ticks, multiplier)
    if found is None:
        return Calibration(None, (refusal(axis_ticks, values_of(numbers_of(axis_ticks))),))
    if isinstance(found, Break):
        axis, miss = broken_axis(found), max(run.fit.miss for _, run in found.runs)
        doubt = found.doubt or next(filter(None, (misfit_doubt(*run) for run in found.runs)), "")
    else:
        axis, miss = axis_of(axis_ticks, found.fit), found.fit.miss
        doubt = found.doubt or scarcity_doubt(axis_ticks, found) or misfit_doubt(axis_ticks, found)
        if unresolved(axis_ticks, found.fit):
            doubt = f"the {axis_ticks.name} axis seems to be broken, and its scale beyond the break was not found"
    letter = letter_doubt(axis_ticks.name, axis_ticks.texts, axis_ticks.title)
    # What stands at the end of an axis of dates is their year.
    doubts = (doubt,) if axis.scale == "date" else (doubt, multiplier.doubt, separator_doubt(axis_ticks), letter)
    return Calibration(axis, tuple(filter(None, doubts)), miss)


def scale_of(axis_ticks: AxisTicks, multiplier: Multiplier) -> Scaled | Break | None:
    """The plainest that explains the labels: a usual scale, a break that shows, a rarer scale, or straight pieces."""
    whole = scaled(axis_ticks, multiplier)
    cut = break_in(axis_ticks, whole, multiplier)
    if whole and whole.fit.agreeing < min(MIN_TICKS_TO_TRUST, len(axis_ticks.texts) / 2):
        whole = None
    read = values_of(numbers_of(axis_ticks)) * multiplier.factor + multiplier.offset
    left_out = not whole or (np.isfinite(read) & np.isnan(whole.fit.values)).any()
    mended = whole and (np.isfinite(whole.fit.values) & (whole.fit.values != whole.read)).any()
    plain = whole and (whole.fit.scale == "date" or not (left_out or mended or whole.fit.miss > ROUGH))
    if plain or (cut and cut.seen) or axis_ticks.name == "radial":
        return cut or whole
    curved = curved_scale(axis_ticks, read)
    logarithmic = curved and (curved.fit.scale == "log" or (curved.fit.scale == "symlog" and whole))
    if axis_ticks.may_be_categories and not logarithmic:
        return cut or whole
    if curved and (not whole or explains_more(curved, whole)):
        return curved
    pieces = in_pieces(axis_ticks, read) if not whole or misfit_doubt(axis_ticks, whole) else None
    if pieces and not pieces.doubt:
        return pieces
    # One label that does not fit is likelier misread, or beyond a break, than the start of another scale.
    one_off = whole and whole.fit.agreeing >= max(np.isfinite(read).sum() - 1, MIN_TICKS_TO_TRUST)
    return cut or (whole if one_off else pieces or whole)


def explains_more(curved: Scaled, whole: Scaled) -> bool:
    as_read = int((whole.fit.values == whole.read).sum())
    if whole.fit.agreeing != curved.fit.agreeing:
        return whole.fit.agreeing < curved.fit.agreeing
    return whole.fit.miss > max(ROUGH, 3 * curved.fit.miss) if as_read == curved.fit.agreeing else as_read < 2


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
        constants=() if fit.scale == "log" else fit.constants,
        stops=fit.stops,
    )


def broken_axis(cut: Break) -> Axis:
    axis_ticks = cut.runs[0][0]
    first, second = (axis_of(part, run.fit) for part, run in cut.runs)
    near, beyond = (second, first) if axis_ticks.upright else (first, second)
    return near.but(ticks=first.ticks + second.ticks, break_at=axis_ticks.pixel(cut.place), beyond=beyond.but(ticks=()))
