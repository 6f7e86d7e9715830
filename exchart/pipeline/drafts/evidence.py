"""Whether to believe the model or the mark.

A mark that the reader has no doubt about is far more precise than a model, so it corrects any estimate. But a reading
with doubts is now and then wholly wrong, and there a mark corrects only what the model could well have missed by,
going by how it did on the rest of the chart.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from exchart.core.axes import Axis
from exchart.core.record import Floats, Indices

Flags = NDArray[np.bool_]

# Misses are shares of the chart's largest value, as in Adaptive MAPE.
# The model's precision is judged by the best third of its misses, since the others may be the reader's.
BEST_PART = 1 / 3
# Of normal errors, the largest in the best third is 0.43 deviations, so this allows over three.
TIMES_ITS_PRECISION = 8
# What the paper's better and worse models miss by on average.
MODELS_USUAL, MODELS_WORST = 0.05, 0.15
# Beyond this, one of the two has misunderstood the chart.
WILD = 0.2
# Fewer values than this show no pattern.
ENOUGH = 4
# A tick label with so many digits has enough for a model to miscount.
LONG_LABEL = 5


@dataclass(frozen=True)
class Comparison:
    """Estimates beside their marks, along one axis."""

    estimates: Floats
    measured: Floats
    # How far each measured value may be off.
    uncertainty: Floats
    # None for a pie.
    axis: Axis | None
    # Most marks have their value printed beside them, which bears the axis out.
    printed: bool = False

    @property
    def largest(self) -> float:
        return float(np.maximum(abs(self.measured), self.uncertainty).max(initial=0)) or 1

    @property
    def confirmed(self) -> Flags:
        return np.asarray(abs(self.estimates - self.measured) <= self.uncertainty)

    @property
    def wild(self) -> Flags:
        return np.asarray(abs(self.estimates - self.measured) > WILD * self.largest)


def believed(comparison: Comparison, doubted: Flags, series: Indices) -> Flags:
    """Which marks confirm or correct their estimates. `doubted` are those that the reader is not sure of."""
    estimates, confirmed = _recounted(comparison, doubted), comparison.confirmed
    misses = abs(estimates - comparison.measured) / comparison.largest
    usual = float(np.median(misses))
    axis_in_doubt = comparison.axis and not comparison.printed and (usual > WILD or doubted.all())
    # A model that has miscounted the labels' digits is no witness against the axis.
    if (
        axis_in_doubt
        and np.mean(estimates == comparison.estimates) > 0.5
        and _on_another_scale(estimates, comparison.measured)
    ):
        return confirmed
    precision = float(np.quantile(misses, BEST_PART, method="lower"))
    reach = min(TIMES_ITS_PRECISION * precision, WILD) if usual < MODELS_WORST else 0
    near = misses <= reach + comparison.uncertainty / comparison.largest
    return np.asarray(confirmed | near | ~(doubted | _in_stray_series(confirmed, misses, series)))


def _recounted(comparison: Comparison, doubted: Flags) -> Floats:
    """The estimates, with the marks' number of digits where the model may have miscounted them."""
    estimates, axis = comparison.estimates, comparison.axis
    with np.errstate(all="ignore"):
        if axis is None:
            # A pie's wedges may come as amounts or as fractions.
            ratio = comparison.measured.sum() / estimates.sum()
            return estimates * ratio if np.isfinite(ratio) and not 0.5 < ratio < 2 else estimates
        powers = np.log10(comparison.measured / estimates)
        whole = powers.round()
        miscounted = (abs(powers - whole) < 0.2) & (abs(whole) <= _most_digits(comparison, doubted))
        return np.where(miscounted, estimates * 10**whole, estimates)


def _most_digits(comparison: Comparison, doubted: Flags) -> Floats:
    """By how many digits the model is likelier to be wrong than the reader."""
    axis = comparison.axis
    texts = [tick.text for tick in axis.ticks] if axis else []
    if any(sum(map(str.isdigit, text)) >= LONG_LABEL for text in texts):
        return np.full(len(doubted), np.inf)
    # Beside short labels the reader may have missed a multiplier, or lost every decimal point if it read none.
    plain = axis and (axis.unit == "%" or comparison.largest >= 10 ** (LONG_LABEL - 1))
    return np.where(doubted, 0, np.inf if plain else any(text == "0" or "." in text for text in texts))


def _in_stray_series(confirmed: Flags, misses: Floats, series: Indices) -> Flags:
    """The series that the model misses throughout although it hits another: one on a second axis, or a stacked one."""
    members = [series == one for one in np.unique(series) if (series == one).sum() >= ENOUGH]
    if not any(confirmed[own].mean() > 0.75 for own in members):
        return np.zeros(len(series), bool)
    stray = [own for own in members if confirmed[own].mean() < 0.25 and np.median(misses[own]) > MODELS_USUAL]
    return np.asarray(np.any([np.zeros(len(series), bool), *stray], axis=0))


def _on_another_scale(estimates: Floats, measured: Floats) -> bool:
    """Whether the estimates follow the marks far more closely than they meet them.

    Then the model has seen the marks, and the two differ on what the axis says, which no mark can settle.
    """
    if len(measured) < ENOUGH or not np.ptp(estimates):
        return False
    line = np.polynomial.Polynomial.fit(estimates, measured, 1)
    before, after, spread = (abs(one - measured).mean() for one in (estimates, line(estimates), measured.mean()))
    return bool(line.coef[1] > 0 and after < min(before, spread) / 3)
