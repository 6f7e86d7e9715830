"""Fitting a scale to (place, value) pairs, some of them misread."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from exchart.core.axes import Scale
from exchart.core.record import Floats

# Pixels by which a tick may miss the scale and still agree with it.
TOLERANCE = 2.2
# A label that agrees only once its lost minus sign is put back counts this much.
SIGN_LOST = 0.7
# More labels than this add time and no certainty.
MOST_PAIRS = 400


@dataclass(frozen=True)
class Fit:
    scale: Scale
    # Place = offset + slope * value, with the value's log10 on a log scale.
    offset: float
    slope: float
    # For each label, the value that it stands for; nan for one that the others outvote.
    values: Floats
    support: float
    # Root mean square, in pixels.
    miss: float

    @property
    def agreeing(self) -> int:
        return int(np.isfinite(self.values).sum())

    def value_at(self, place: float) -> float:
        value = (place - self.offset) / self.slope
        return float(10**value if self.scale == "log" else value)


def fit_scale(
    places: Floats,
    values: Floats,
    scale: Scale,
    weights: Floats | None = None,
    tolerance: float = TOLERANCE,
    outward: bool = False,
) -> Fit | None:
    """The line through two of the pairs that most others agree with, refitted to all of those. Unread values are nan.

    An `outward` scale grows with the place, and likelier than not from 0 at 0.
    """
    with np.errstate(all="ignore"):
        read = np.where(values > 0, np.log10(values), np.nan) if scale == "log" else values
    flipped = np.where((values > 0) & (scale == "linear"), -values, np.nan)
    first, second = np.triu_indices(len(places), 1)
    rise, run = places[second] - places[first], read[second] - read[first]
    usable = np.flatnonzero((abs(rise) > 2 * tolerance) & ((rise * run > 0) if outward else (abs(run) > 0)))
    if not len(usable):
        return None
    usable = usable[:: math.ceil(len(usable) / MOST_PAIRS)]
    first, slopes = first[usable, None], (rise[usable] / run[usable])[:, None]
    misses, flipped_misses, zero_miss = (
        abs(places[first] + slopes * (value - read[first]) - place)
        for value, place in ((read, places), (flipped, places), (0, 0))
    )
    votes = np.fmax(
        (misses < tolerance) * (1 - 0.05 * np.nan_to_num(misses) / tolerance), (flipped_misses < tolerance) * SIGN_LOST
    )
    best = (votes.sum(axis=1) + 0.5 * outward * (zero_miss[:, 0] < 2 * tolerance)).argmax()
    used, agree = np.where(misses[best] < tolerance, read, flipped), votes[best] > 0
    centre = used[agree].mean()
    slope, level = np.polyfit(used[agree] - centre, places[agree], 1, w=None if weights is None else weights[agree])
    miss = math.sqrt(np.mean((level + slope * (used[agree] - centre) - places[agree]) ** 2))
    meant = np.where(agree, values if scale == "log" else used, np.nan)
    return Fit(scale, float(level - slope * centre), float(slope), meant, float(votes[best].sum()), miss)


def best_fit(fits: Sequence[Fit | None]) -> Fit | None:
    """The one with most support. The first wins a near tie, since two ticks fit any scale."""
    best = None
    for fit in fits:
        if fit and (best is None or fit.support > best.support + 0.5):
            best = fit
    return best
