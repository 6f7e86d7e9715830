"""What an axis's labels stand for: of all ways to read them, the one that their places bear out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from exchart.core.clocks import parse_clocks
from exchart.core.dates import datings, iso_date
from exchart.core.numbers import Number, parse_numbers
from exchart.core.record import Floats
from exchart.reader.interpret.axes.minor_ticks import bears_out, log_odds, on_minor_ticks
from exchart.reader.interpret.axes.multipliers import Multiplier
from exchart.reader.interpret.axes.scales import Fit, fit_scale, is_measurable, loosened
from exchart.reader.interpret.axes.tick_text import as_digits, as_power
from exchart.reader.interpret.axes.ticks import AxisTicks


@dataclass(frozen=True)
class Scaled:
    fit: Fit
    # Each label's value as it was read, or nan.
    read: Floats
    doubt: str = ""


def numbers_of(axis_ticks: AxisTicks) -> list[Number | None]:
    texts = [as_digits(text) for text in axis_ticks.texts]
    # Beside `0.4`, a label `08` shows that decimal points were lost, and so `10` has lost its own too.
    places = {
        len(found[1]) for text in (*texts, *axis_ticks.second_texts) if (found := re.fullmatch(r"-?\d[.,](\d+)", text))
    }
    if len(places) == 1 and any(re.fullmatch(r"-?0\d+", text) for text in texts):
        lost = re.compile(rf"^(-?\d)(\d{{{places.pop()}}})$")
        texts = [lost.sub(r"\1.\2", text) for text in texts]
    return parse_numbers(texts, axis_ticks.beside, axis_ticks.title)


def values_of(numbers: list[Number | None]) -> Floats:
    return np.array([number.value if number and is_measurable(number.value) else np.nan for number in numbers])


def seconds_of(axis_ticks: AxisTicks) -> Floats:
    """Other values that the labels were read as, a row each: their second texts, and each text as a power of ten."""
    texts = axis_ticks.second_texts or [""] * len(axis_ticks.texts)
    rows = [parse_numbers([as_digits(text) for text in texts], axis_ticks.beside, axis_ticks.title)]
    return np.array([values_of(row) for row in rows + [list(map(as_power, own)) for own in (axis_ticks.texts, texts)]])


def scaled(axis_ticks: AxisTicks, multiplier: Multiplier) -> Scaled | None:
    """The scale with most support. The plainer one wins a near tie, since two ticks fit any scale."""
    best = None
    for one in (*number_scales(axis_ticks, multiplier), *time_scales(axis_ticks)):
        if axis_ticks.name != "radial":
            one = replace(one, fit=loosened(one.fit, axis_ticks.places, one.read, axis_ticks.weights))
        if best is None or one.fit.support > best.fit.support + 0.5 or is_closer(one.fit, best.fit):
            best = one
    return replace(best, fit=on_minor_ticks(axis_ticks, best.fit)) if best and best.fit.scale == "log" else best


def is_closer(fit: Fit, other: Fit) -> bool:
    """Over a small part of a decade, a straight scale nearly fits a log axis too."""
    return fit.agreeing >= max(other.agreeing, 4) and other.miss > max(0.5, 3 * fit.miss)


def number_scales(axis_ticks: AxisTicks, multiplier: Multiplier) -> Iterator[Scaled]:
    numbers, seconds, radial = numbers_of(axis_ticks), seconds_of(axis_ticks), axis_ticks.name == "radial"
    read, factor, offset = values_of(numbers), multiplier.factor, multiplier.offset
    fit = partial(
        fit_scale, axis_ticks.places, weights=axis_ticks.weights, outward=radial, rising=not axis_ticks.upright
    )
    values, mended = read * factor + offset, np.vstack([seconds[:1], mendings(numbers, crossed=radial)])
    # Two labels that are powers of ten, and no more, are likelier to be a log axis's.
    decades = len(read) == 2 and is_decade(read).all() and not radial
    if linear := fit(values, "linear", mended=mended * factor + offset):
        decades = decades and not bears_out(axis_ticks, linear)
        yield Scaled(linear, values)
    if (whole := unrounded(numbers, axis_ticks.places)) is not None and (
        even := fit(whole * factor + offset, "linear")
    ):
        yield Scaled(replace(even, support=even.support + 0.6), whole * factor + offset)
    # An exponent's minus sign is the smallest stroke on a chart.
    inverse = np.divide(1, read, out=np.full_like(read, np.nan), where=is_decade(read) & (read > 1))
    for own in (read, *with_mantissas(read)):
        log = fit(
            own * factor,
            "log",
            seconds=None if radial else seconds * factor,
            mended=np.array([seconds[0], inverse]) * factor,
            odds=None if radial else partial(log_odds, axis_ticks),
        )
        # Three close numbers, one of them misread, fit a log scale by chance.
        if not log:
            continue
        exact = axis_ticks.is_exact and log.agreeing == len(read) == 3 and log.miss < 0.15
        if exact or log.agreeing > 3 or np.nanmax(log.values) > 3 * np.nanmin(log.values) or log.support > 3.5:
            yield Scaled(replace(log, support=log.support + 0.7 * decades), own * factor)


def unrounded(numbers: list[Number | None], places: Floats) -> Floats | None:
    """The values of even ticks whose labels have too few digits, as `1.0, 1.3, 1.5, 1.8` have."""
    read, steps = values_of(numbers), np.diff(places)
    if len(read) < 4 or np.isnan(read).any() or np.ptp(steps) > 0.05 * abs(steps).mean() or read[0] == read[-1]:
        return None
    if np.ptp(np.diff(read)) < 1e-6 * np.ptp(read):
        return None
    digit, counts = min(number.step for number in numbers if number), np.arange(len(read))
    for step in digit * np.sign(read[-1] - read[0]) * np.array([1.25, 1.5, 2.5, 7.5, 12.5]):
        values = step * (np.round(read[0] / step) + counts)
        if abs(values - read).max() < 0.51 * digit:
            return np.asarray(values)
    return None


def is_decade(values: Floats) -> NDArray[np.bool_]:
    with np.errstate(all="ignore"):
        return np.asarray(abs((np.log10(values) + 0.5) % 1 - 0.5) < 1e-9)


def with_mantissas(read: Floats) -> Iterator[Floats]:
    """The values of `10, 2, 5, 100, 2`, whose bare digits multiply the power before them, read from either end."""
    decades, bare = np.flatnonzero(is_decade(read)), np.isin(read, np.arange(2, 10))
    if not len(decades) or not bare.any() or (read[~bare & ~is_decade(read)] >= 0).any():
        return
    for side, step in (("right", -1), ("left", 0)):
        before = np.searchsorted(decades, np.arange(len(read)), side) + step  # type: ignore[call-overload]
        inside = before.clip(0, len(decades) - 1)
        values = np.where(bare, read * read[decades[inside]] / np.where(before == inside, 1, 10), read)
        if not np.array_equal(values, read, equal_nan=True):
            yield values


def mendings(numbers: list[Number | None], crossed: bool) -> Floats:
    """Other ways to read the labels, a row each.

    The recogniser loses decimal points and minus signs, or takes a tick for one. Where lines have `crossed` the labels,
    it loses digits.
    """
    read = values_of(numbers)
    finest = min((number.step / number.factor for number in numbers if number), default=1)
    lost = [read * 10, read * 100, read * 1000] if crossed else [-read]
    return np.array([np.where(read % 1 == 0, read * min(finest, 1), np.nan), *lost])


def time_scales(axis_ticks: AxisTicks) -> Iterator[Scaled]:
    """Months differ in length, so the places of the ticks tell a day from a month, and a month from a category."""
    fits = [
        (dating, days, fit)
        for dating in datings(axis_ticks.texts, axis_ticks.multiplier, axis_ticks.title)
        if (fit := fit_scale(axis_ticks.places, days := np.array(dating.days, float), "date", axis_ticks.weights))
    ]
    if fits:
        most = max(fit.agreeing for _, _, fit in fits)
        least = min(fit.miss for _, _, fit in fits if fit.agreeing == most)
        (dating, days, fit), *rivals = (
            one for one in fits if one[2].agreeing == most and one[2].miss < 1.5 * least + 0.1
        )
        even = fit_scale(
            axis_ticks.places, np.arange(len(days), dtype=float), "linear", axis_ticks.weights, tolerance=20
        )
        doubt = ""
        if dating.guesses_century:
            year = iso_date(float(np.nanmin(fit.values)))[:4]
            doubt = f"the years on the {axis_ticks.name} axis have two digits, so their century is a guess: {year} on"
        if dating.yearless:
            doubt = f"the dates on the {axis_ticks.name} axis have no year, so the table's is a stand-in"
        if any(rival.day_first != dating.day_first and rival.yearless == dating.yearless for rival, _, _ in rivals):
            doubt = f"the dates on the {axis_ticks.name} axis were read month first, and could be day first"
        if not (axis_ticks.nominal and dating.months_only and even and even.miss < 1.5 * fit.miss + 0.1):
            yield Scaled(fit, days, doubt)
    hours = np.array(parse_clocks(axis_ticks.texts), float)
    if clock := fit_scale(axis_ticks.places, hours, "linear", axis_ticks.weights):
        yield Scaled(clock, hours)
