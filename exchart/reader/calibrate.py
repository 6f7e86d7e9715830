"""Stage three: from tick labels to axes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from exchart.core.axes import Axis, Tick
from exchart.core.dates import parse_dates
from exchart.core.numbers import Number, parse_multiplier, parse_numbers
from exchart.core.record import Floats
from exchart.reader.rulings import MIN_TICKS_TO_TRUST, Ruling
from exchart.reader.scales import Fit, best_fit, fit_scale
from exchart.reader.text import as_digits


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
    texts, multiplier = [as_digits(text) for text in ruling.texts], parse_multiplier(ruling.multiplier)
    numbers, (factor, offset) = parse_numbers(texts), multiplier or (1, 0)
    read = np.array([number.value if number else np.nan for number in numbers])
    values, days = read * factor + offset, np.array(parse_dates(ruling.texts), float)
    seconds = parse_numbers([as_digits(text) for text in ruling.second_texts or [""] * len(texts)])
    second = np.array([[number.value if number else np.nan for number in seconds]])
    mended = np.vstack([second, mendings(numbers, crossed=ruling.name == "radial")])
    log = fit_scale(
        ruling.places, values, "log", ruling.weights, outward=ruling.name == "radial", mended=second * factor
    )
    fit = best_fit(
        [
            fit_scale(
                ruling.places,
                values,
                "linear",
                ruling.weights,
                outward=ruling.name == "radial",
                rising=ruling.name != "y",
                mended=mended * factor + offset,
            ),
            # Three close numbers, one of them misread, fit a log scale by chance.
            log if log and (log.agreeing > 3 or np.nanmax(log.values) > 3 * np.nanmin(log.values)) else None,
            fit_scale(ruling.places, days, "date", ruling.weights),
        ]
    )
    if fit is None or (fit.agreeing < MIN_TICKS_TO_TRUST and fit.agreeing * 2 < len(texts)):
        return Calibration(None, (refusal(ruling, values),))
    kept = [number for number, value in zip(numbers, fit.values, strict=True) if number and np.isfinite(value)]
    axis = axis_of(ruling, fit).but(
        unit=max((number.unit for number in kept), key=[number.unit for number in kept].count, default=""),
        suffix_factor=max((number.factor for number in kept), default=1),
    )
    doubts = ruling.doubts + doubts_of(ruling, fit, days if fit.scale == "date" else values)
    if ruling.multiplier and not multiplier:
        doubts += (
            f'"{ruling.multiplier}" at the end of the {ruling.name} axis may be a multiplier, and was not applied',
        )
    return Calibration(axis, doubts, fit.miss)


def axis_of(ruling: Ruling, fit: Fit) -> Axis:
    agree = np.flatnonzero(np.isfinite(fit.values))
    first, last = (0, ruling.places[agree[-1]]) if ruling.name == "radial" else ruling.places[agree[[0, -1]]]
    first, last = (last, first) if ruling.name == "y" else (first, last)
    return Axis(
        scale=fit.scale,
        start=ruling.pixel(first),
        end=ruling.pixel(last),
        start_value=fit.value_at(first),
        end_value=fit.value_at(last),
        ticks=tuple(Tick(at=ruling.pixel(ruling.places[i]), text=ruling.texts[i], value=fit.values[i]) for i in agree),
        title=ruling.title,
    )


def refusal(ruling: Ruling, values: Floats) -> str:
    readable = [text for text, value in zip(ruling.texts, values, strict=True) if np.isfinite(value)]
    if len(readable) > 1:
        return f"the {ruling.name} axis's tick labels ({quoted(ruling.texts)}) fit no linear, log or date scale"
    count = f"one readable tick label ({quoted(readable)})" if readable else "no readable tick label"
    return f"the {ruling.name} axis has {count}, and two are needed"


def doubts_of(ruling: Ruling, fit: Fit, read: Floats) -> tuple[str, ...]:
    """`read` is each label's value as it was read."""
    outvoted = np.isnan(fit.values)
    if (fit.values == read).sum() < MIN_TICKS_TO_TRUST:
        return (f"the {ruling.name} axis rests on two tick labels: check that they were read right",)
    # A lone misfit is a misreading, unless it is a number that carries the axis on beyond a break.
    goes_on = np.diff(read) * fit.slope > 0
    broken = ruling.name != "radial" and bool((outvoted[[0, -1]] & goes_on[[0, -1]] & (read[[0, -1]] != 0)).any())
    if broken or outvoted.sum() > max(1, len(ruling.texts) / 4):
        texts = quoted(list(compress(ruling.texts, outvoted)))
        return (f"the {ruling.name} axis has tick labels that do not fit it ({texts}): check that it is not broken",)
    if (np.sign(fit.values) * np.sign(read) < 0).sum() > 1:
        return (f"the {ruling.name} axis counts both ways from 0 without minus signs: one side was taken as negative",)
    return ()


def quoted(texts: Sequence[str], most: int = 5) -> str:
    return ", ".join(f'"{text}"' for text in texts[:most]) + ", ..." * (len(texts) > most)


def mendings(numbers: list[Number | None], crossed: bool) -> Floats:
    """Other ways to read the labels, a row each.

    The recogniser loses decimal points and minus signs or, where lines have `crossed` the labels, digits.
    """
    read = np.array([number.value if number else np.nan for number in numbers])
    finest = min((number.step / number.factor for number in numbers if number), default=1)
    lost = [read * 10, read * 100, read * 1000] if crossed else [np.where(read > 0, -read, np.nan)]
    return np.array([np.where(read % 1 == 0, read * min(finest, 1), np.nan), *lost])
