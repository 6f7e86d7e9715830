"""A true table, made wrong as a multimodal model would: general noise, and the five failure modes of section 5.6."""

import numpy as np
from numpy.random import Generator

from exchart.core.record import Floats
from exchart.formats.answers import Rows, csv_text
from exchart.models.tables import number_in
from exchart.scoring import failure_modes
from exchart.scoring.tags import SUDDEN_SHARE

# The median chart's noise, as a share of its largest value. With the rest, it makes about 5% Adaptive MAPE.
NOISE = 0.015
# How often a model fails in a way that its chart invites.
FAILING = 0.6
# The two innermost of a radar chart's five or so rings, as a share of its largest value.
INNER_RINGS = 0.4


def disturbed(truth: Rows, kind: str | None, rng: Generator) -> tuple[Rows, list[str]]:
    """The table, and the failure modes that it got. Labels, years, dates and empty cells stay."""
    header, *body = truth
    true = np.array([[number_in(cell) for cell in row[1:]] for row in body], float)
    points = header[0] == "series"
    invited = set(failure_modes(csv_text(truth), kind or ""))
    if kind == "radar" and np.nanmin(true) < INNER_RINGS * np.nanmax(true):
        invited.add("near_origin")
    modes = [mode for mode in sorted(invited) if rng.random() < FAILING]
    largest = np.fmax.reduce(abs(true), axis=0 if points else None)
    values = true.copy()
    for mode in modes:
        if mode != "large_magnitude":
            own = values[:, 1:] if points else values
            own[:] = FAILURES[mode](own.copy(), rng)
    # Some charts go far worse than others, a few values far worse than the rest, and the scale is a little off.
    noise = NOISE * rng.lognormal(0, 0.6) * largest * rng.standard_t(4, values.shape)
    values = values * rng.normal(1, 0.02) + noise * (values != 0)
    values = np.where((true >= 0).all(axis=0, where=np.isfinite(true)), abs(values), values)
    if kind == "pie":
        values *= 100 / np.nansum(values)
    if "large_magnitude" in modes:
        values = miscounted(values, rng)
    if points and ((true[:, 0] > 1800) & (true[:, 0] < 2100)).all():
        values[:, 0] = np.nan  # years are copied from their ticks, not estimated
    cells = (
        [
            written(value) if np.isfinite(value + right) else text
            for text, value, right in zip(row[1:], *both, strict=True)
        ]
        for row, *both in zip(body, values, true, strict=True)
    )
    return [header, *([row[0], *own] for row, own in zip(body, cells, strict=True))], modes


def written(value: float) -> str:
    return np.format_float_positional(value, precision=3, unique=False, fractional=False, trim="-")


def smoothed(values: Floats, rng: Generator) -> Floats:
    """After a sudden change, the value before is repeated, or the line goes only part of the way."""
    steps = np.diff(values, axis=0)
    sudden = abs(steps) > SUDDEN_SHARE * (np.nanmax(values) - np.nanmin(values))
    # The way back from a spike is no second change.
    sudden[1:] &= ~sudden[:-1]
    values[1:] -= np.where(sudden, steps * rng.choice([1, 0.6], steps.shape), 0)
    return values


def misjudged_slice(values: Floats, rng: Generator) -> Floats:
    values.flat[np.nanargmax(values)] *= rng.choice([rng.uniform(0.45, 0.8), rng.uniform(1.3, 1.9)])
    return values * 100 / np.nansum(values)


def inflated(values: Floats, rng: Generator) -> Floats:
    largest = np.nanmax(values)
    return values + (values < INNER_RINGS * largest) * rng.uniform(0.05, 0.2, values.shape) * largest


def skipped_zero(values: Floats, rng: Generator) -> Floats:
    """A zero bar gets its neighbour's value, and half the time the values after it move up too."""
    for series in values.T:
        for zero in np.flatnonzero(series == 0)[:1]:
            following = np.append(series[zero + 1 :], series[-1] or series[zero - 1])
            count = len(following) if rng.random() < 0.5 else 1
            series[zero : zero + count] = following[:count]
    return values


def miscounted(values: Floats, rng: Generator) -> Floats:
    """A digit too many or too few, in all the long numbers or in a third of them."""
    long = np.fmax.reduce(abs(values), axis=0) > 1e4
    return np.where(long & (rng.random(values.shape) < rng.choice([1, 1 / 3])), values * rng.choice([0.1, 10]), values)


FAILURES = {
    "sudden_change": smoothed,
    "large_slice": misjudged_slice,
    "near_origin": inflated,
    "zero_bar": skipped_zero,
}
