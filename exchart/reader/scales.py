"""Fitting a scale to (place, value) pairs, some of them misread."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from exchart.core.axes import Scale
from exchart.core.record import Floats

# Pixels by which a tick may miss the scale and still agree with it.
TOLERANCE = 2.2
# A label that agrees only once it is mended counts this much.
MENDED = 0.7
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
        return float(10 ** np.clip(value, -300, 300) if self.scale == "log" else value)


def fit_scale(
    places: Floats,
    values: Floats,
    scale: Scale,
    weights: Floats | None = None,
    tolerance: float = TOLERANCE,
    outward: bool = False,
    mended: Floats | None = None,
    rising: bool = True,
    seconds: Floats | None = None,
    odds: Callable[[Floats, Floats], Floats] | None = None,
) -> Fit | None:
    """The line through two of the pairs that most others agree with, refitted to all of those. Unread values are nan.

    An `outward` scale grows with the place, and likelier than not from 0 at 0. Each row of `seconds` is another way
    to read the values, and so is each of `mended`, though these only agree with a line and suggest none. `rising` says
    whether values usually grow with the place, and `odds` what else speaks for lines of these offsets and slopes.
    """
    suggesting = np.vstack([values, *([] if seconds is None else seconds)])
    readings = np.vstack([suggesting, *([] if mended is None else mended)])
    with np.errstate(all="ignore"):
        read = np.where(readings > 0, np.log10(readings), np.nan) if scale == "log" else readings
    rows, labels = np.nonzero(np.isfinite(read[: len(suggesting)]))
    at, said = np.unique([places[labels], read[rows, labels]], axis=1)
    first, second = np.triu_indices(len(at), 1)
    rise, run = at[second] - at[first], said[second] - said[first]
    usable = np.flatnonzero((abs(rise) > 2 * tolerance) & ((rise * run > 0) if outward else (abs(run) > 0)))
    if not len(usable):
        return None
    usable = usable[:: math.ceil(len(usable) / MOST_PAIRS)]
    slopes = rise[usable] / run[usable]
    zeros = at[first[usable]] - slopes * said[first[usable]]
    # Lines x readings x labels
    misses = np.nan_to_num(abs(zeros[:, None, None] + slopes[:, None, None] * read - places), nan=np.inf) / tolerance
    votes = np.where(misses < 1, 1 - 0.05 * misses, 0) * np.where(np.arange(len(read)), MENDED, 1)[:, None]
    support = votes.max(axis=1).sum(axis=1) + (odds(zeros, slopes) if odds else 0)
    best = (support + 0.3 * ((slopes > 0) == rising) + 0.5 * outward * (abs(zeros) < 2 * tolerance)).argmax()
    chosen, agree = (votes[best].argmax(axis=0), np.arange(len(places))), votes[best].any(axis=0)
    used = read[chosen][agree]
    # Numbers at the ends of what a float holds give lines that not even their own two labels agree with.
    if not len(used) or not 1e-150 < np.ptp(used) < 1e150:
        return None
    slope, level = np.polyfit(used - used.mean(), places[agree], 1, w=None if weights is None else weights[agree])
    miss = math.sqrt(np.mean((level + slope * (used - used.mean()) - places[agree]) ** 2))
    meant = np.where(agree, readings[chosen], np.nan)
    return Fit(scale, float(level - slope * used.mean()), float(slope), meant, float(support[best]), miss)
