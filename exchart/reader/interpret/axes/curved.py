"""Scales that are neither linear nor plainly logarithmic: which of the known ones the labels' places bear out."""

import math
from collections.abc import Iterator

import numpy as np

from exchart.core.record import Floats
from exchart.core.scales import PROBABILITIES, Spacing
from exchart.reader.interpret.axes.scales import Fit
from exchart.reader.interpret.axes.tick_values import Scaled
from exchart.reader.interpret.axes.ticks import MIN_TICKS_TO_TRUST, AxisTicks

# Pixels by which a label may miss such a scale. So many are tried that this is less than a plain one allows.
CLOSE = 1.3
# Two labels fit any scale, and a third one of so many by chance. From the second count on, one may be misread.
FEWEST, ENOUGH_TO_OUTVOTE = 4, 6
# Pixels that are added to the miss of a scale that is rare, or that has a constant fitted to these very labels.
RARE, FITTED = 0.1, 0.25
ZERO_CELSIUS = 273.15
# The decades of room that matplotlib gives to the linear part of a symmetric log axis, of base 10 and of base 2.
USUAL_ROOM = (1 / 0.9, 2 * math.log10(2))


def curved_scale(axis_ticks: AxisTicks, read: Floats) -> Scaled | None:
    """The scale that fits all labels most closely, or else all but one."""
    known = np.flatnonzero(np.isfinite(read))
    if len(known) < max(MIN_TICKS_TO_TRUST, 0.7 * len(read)) or np.ptp(axis_ticks.places[known]) < len(known):
        return None
    unsure = (axis_ticks.weights[known] < 1) & (len(known) > FEWEST) | (len(known) >= ENOUGH_TO_OUTVOTE)
    others = [np.delete(known, index) for index in np.flatnonzero(unsure)]
    for options in ([known], others):
        fits = [one for kept in options if (one := _closest(axis_ticks.places, read, kept))]
        if fits:
            fit = min(fits, key=lambda one: one.miss)
            return Scaled(fit, read, _doubt(axis_ticks, fit))
    return None


def _closest(places: Floats, read: Floats, kept: np.ndarray) -> Fit | None:
    values, at = read[kept], places[kept]
    if abs(np.sign(np.diff(values)).sum()) < len(values) - 1:
        return None
    options = [one for one in _spacings(values, at) if all(map(one[0].holds, (values[0], values[-1])))]
    if not options:
        return None
    evens = np.array([list(map(spacing.even, values.tolist())) for spacing, _ in options])
    centred = evens - evens.mean(axis=1, keepdims=True)
    slopes = centred @ at / np.maximum(np.square(centred).sum(axis=1), 1e-300)
    misses = at.mean() + slopes[:, None] * centred - at
    usual = np.sqrt(np.square(misses).mean(axis=1))
    costs = np.where(abs(misses).max(axis=1) < CLOSE, usual + [cost for _, cost in options], np.inf)
    if not np.isfinite(costs[best := int(costs.argmin())]):
        return None
    spacing, offset = options[best][0], at.mean() - slopes[best] * evens[best].mean()
    meant = np.where(np.isin(np.arange(len(read)), kept), read, np.nan)
    return Fit(
        spacing.scale, float(offset), float(slopes[best]), meant, len(kept), float(usual[best]), spacing.constants
    )


def _spacings(values: Floats, places: Floats) -> Iterator[tuple[Spacing, float]]:
    """Each with what is added to its miss."""
    sizes = abs(values[values != 0])
    if len(values) >= FEWEST or sizes.max() > 3 * sizes.min():
        yield Spacing("log", (-1,)), 0
    if len(values) < FEWEST:
        return
    yield from ((Spacing("reciprocal", (zero,)), RARE * bool(zero)) for zero in (0, ZERO_CELSIUS))
    yield from ((Spacing("power", (power,)), RARE * (power != 0.5)) for power in (0.5, 1 / 3, 0.25, 2))
    for scale in PROBABILITIES:
        yield from ((Spacing(scale, (whole,)), RARE * (scale != "probit")) for whole in (1, 100))
    yield from ((Spacing("log1p", (1,)), 0), (Spacing("asinh", (2,)), RARE), (Spacing("asinh", (1,)), RARE))
    if values.min() > 0 or values.max() < 0:
        return
    least = float(sizes.min())
    for times in (1, 2, 3, 5, 10, 20, 50, 100, 0.5, 0.2, 0.1, 0.01):
        yield from ((Spacing("symlog", (least * times, room)), RARE * (times != 1)) for room in USUAL_ROOM)
    for unit in (least * times for times in (0.1, 0.5, 1, 2, 5) if len(values) > FEWEST):
        yield from ((Spacing(scale, (unit,)), FITTED) for scale in ("log1p", "asinh"))
    # A zero may stand anywhere before the logarithms.
    parts = [np.ones(len(values)), np.sign(values), np.sign(values) * np.log10(np.maximum(abs(values) / least, 1))]
    _, room, decade = np.linalg.lstsq(np.transpose(parts), places)[0]
    if room * decade > 0 and sizes.max() > 3 * least:
        yield Spacing("symlog", (least, float(room / decade))), FITTED


def _doubt(axis_ticks: AxisTicks, fit: Fit) -> str:
    name = axis_ticks.name
    if fit.scale == "symlog" and fit.constants[1] not in USUAL_ROOM:
        low, high = sorted(fit.offset + fit.slope * fit.constants[1] * way for way in (-1, 1))
        doubt = f"the {name} axis is logarithmic but for its 0, next to which it was taken to be linear"
        return doubt * (axis_ticks.has_marks(low, fit.offset) or axis_ticks.has_marks(fit.offset, high))
    if fit.agreeing == FEWEST and fit.scale not in ("log", "symlog") and not axis_ticks.is_exact:
        return f"the {name} axis was taken for a {fit.scale} scale on four tick labels: check that they were read right"
    return ""
