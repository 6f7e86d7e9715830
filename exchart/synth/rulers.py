"""Continuous axes: a range around the data, round ticks, and their labels as charts print them."""

import datetime
import math
import re
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from exchart.core.record import Floats
from exchart.synth.chance import between, often, pick
from exchart.synth.spec import Ruler

SUFFIXES = ((1e9, ("B", "bn", "G")), (1e6, ("M", "M", " million")), (1e3, ("k", "K")))
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
RAISED = re.compile("([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)")


def round_step(span: float, count: int, rng: Generator) -> float:
    power = 10.0 ** math.floor(math.log10(span / count))
    steps = (1, 2, 2.5, 5, 10) if often(rng, 0.4) else (1, 2, 3, 4, 5, 10) if often(rng, 0.15) else (1, 2, 5, 10)
    return power * min(steps, key=lambda step: abs(math.log(step * power * count / span)))


def decimals(step: float) -> int:
    return next((places for places in range(10) if abs(round(step, places) - step) < step * 1e-6), 10)


def linear_ruler(rng: Generator, values: Floats, *, zero: bool, most: int = 11, snug: bool = False) -> Ruler:
    """`snug` ends the axis at the data, and so not always on a tick."""
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    if zero:
        low, high = min(low, 0), max(high, 0)
    span = high - low or abs(high) or 1
    step = round_step(span, between(rng, 3, most - 1), rng)
    if snug or often(rng, 0.4):
        margin = span * (pick(rng, [0, 0, 0.05]) if snug else rng.uniform(0.03, 0.1))
        first, last = (low if low == 0 and often(rng, 0.6) else low - margin), high + margin
        while math.floor(last / step) - math.ceil(first / step) < 1:
            first, last = first - step / 2, last + step / 2
    else:
        first = math.floor(low / step - (0 if low == 0 else 0.1)) * step
        last = max(math.ceil(high / step) * step, first + step)
        first = 0 if first < 0 <= low else first
    ticks = np.arange(math.ceil(first / step - 1e-9), math.floor(last / step + 1e-9) + 1) * step
    return labelled(rng, first, last, tuple(map(float, ticks)), step)


def labelled(rng: Generator, first: float, last: float, ticks: tuple[float, ...], step: float) -> Ruler:
    top = max(map(abs, ticks))
    prefix = suffix = unit = multiplier = ""
    divisor = factor = 1.0
    if top >= 2e3 and often(rng, 0.25 if top < 1e6 else 0.5):
        divisor, names = next(entry for entry in SUFFIXES if top >= entry[0])
        factor, suffix = divisor, pick(rng, names)
    elif (top >= 1e5 or top < 1e-2) and often(rng, 0.4):
        power = math.floor(math.log10(top))
        if often(rng, 0.3):
            return Ruler(first, last, ticks, tuple(f"{tick:.{decimals(step / 10.0**power)}e}" for tick in ticks))
        divisor, multiplier = 10.0**power, pick(rng, [f"1e{power}", f"×10{str(power).translate(SUPERSCRIPTS)}"])
    elif top <= 120 and often(rng, 0.22):
        unit = suffix = pick(rng, ["%", "%", "%", "%", " kg", "°", " t"])
    if not unit and not multiplier and top > 1 and often(rng, 0.12):
        unit = prefix = pick(rng, "$$$€£")
    write = number_writer(rng, decimals(step / divisor), prefix, suffix)
    labels = tuple(write(tick / divisor) for tick in ticks)
    return Ruler(first, last, ticks, labels, multiplier=multiplier, unit=unit.strip(), suffix_factor=factor)


def number_writer(rng: Generator, places: int, prefix: str, suffix: str) -> Callable[[float], str]:
    thousands, trimmed = pick(rng, [",", "", " "], [5, 4, 1]), often(rng, 0.45)
    negative = pick(rng, ["-{}", "−{}", "({})"], [6, 4, 0.4])

    def write(value: float) -> str:
        digits = f"{abs(value):,.{places}f}".replace(",", thousands)
        digits = digits.rstrip("0").rstrip(".") if trimmed and places else digits
        return (negative if value < 0 else "{}").format(prefix + digits + suffix)

    return write


def log_ruler(rng: Generator, values: Floats) -> Ruler:
    low, high = np.log10([np.nanmin(values), np.nanmax(values)])
    powers = range(math.floor(low), max(math.ceil(high), math.floor(low) + 2) + 1)
    writers: list[Callable[[int], str]] = [
        lambda power: "10" + str(power).translate(SUPERSCRIPTS),
        lambda power: f"{10.0**power:,.{max(0, -power)}f}",
        lambda power: f"1e{power:+03}",
    ]
    ticks = tuple(10.0**power for power in powers)
    return Ruler(ticks[0], ticks[-1], ticks, tuple(map(pick(rng, writers, [3, 3, 1]), powers)), "log")


def year_ruler(rng: Generator, years: Floats) -> Ruler:
    first, last = float(years.min()), float(years.max())
    step = max(1, round(round_step(last - first, between(rng, 4, 9), rng)))
    ticks = tuple(float(year) for year in range(math.ceil(first / step) * step, int(last) + 1, step))
    margin = (last - first) * pick(rng, [0, 0.05])
    return Ruler(first - margin, last + margin, ticks, tuple(f"{tick:.0f}" for tick in ticks))


def date_ruler(rng: Generator) -> Ruler:
    """From the first of one month to the first of another."""
    start, step = between(rng, 1990 * 12, 2025 * 12), pick(rng, [1, 2, 3, 6])
    months = [start + step * index for index in range(between(rng, 4, 7))]
    days = [datetime.date(month // 12, month % 12 + 1, 1) for month in months]
    ticks = tuple(float((day - datetime.date(1970, 1, 1)).days) for day in days)
    form = pick(rng, ["%Y-%m", "%b %Y", "%Y-%m-%d"])
    return Ruler(ticks[0], ticks[-1], ticks, tuple(day.strftime(form) for day in days), "date")
