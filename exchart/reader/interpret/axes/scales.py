"""Fitting a scale to (place, value) pairs, some of them misread."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from exchart.core.record import Floats
from exchart.core.scales import Scale, Spacing, Stops

# Pixels by which a tick may miss the scale and still agree with it.
TOLERANCE = 2.2
# Pixels by which one that only nearly agrees may miss it.
SLACK = 7
# A label that agrees only once it is mended, or only nearly, counts this much.
MENDED = 0.7
# More labels than this add time and no certainty.
MOST_PAIRS = 400


@dataclass(frozen=True)
class Fit:
    scale: Scale
    # Place = offset + slope * what the scale spaces evenly, such as the value's log10.
    offset: float
    slope: float
    # For each label, the value that it stands for; nan for one that the others outvote.
    values: Floats
    support: float
    # Root mean square, in pixels.
    miss: float
    constants: tuple[float, ...] = ()
    stops: Stops = ()

    @property
    def agreeing(self) -> int:
        return int(np.isfinite(self.values).sum())

    def value_at(self, place: float) -> float:
        return Spacing(self.scale, self.constants, self.stops).value(float((place - self.offset) / self.slope))


def is_measurable(value: float) -> bool:
    """A number beyond these is a misreading, and its products and squares would overflow."""
    return not value or 1e-60 < abs(value) < 1e60


def loosened(fit: Fit, places: Floats, values: Floats, weights: Floats) -> Fit:
    """With the labels that nearly agree, at a small weight: ticks are drawn by hand, and labels are pushed aside."""
    slack = min(SLACK, 0.2 * float(np.median(np.diff(places))))
    meant = np.where(np.isnan(fit.values), values, fit.values)
    with np.errstate(all="ignore"):
        read = np.log10(meant) if fit.scale == "log" else meant
    agree = np.isfinite(fit.values) | (abs(fit.offset + fit.slope * read - places) < slack)
    if agree.sum() == fit.agreeing:
        return fit
    offset, slope, miss = line_through(
        read[agree], places[agree], (weights * np.where(np.isnan(fit.values), 0.4, 1))[agree]
    )
    return Fit(
        fit.scale,
        offset,
        slope,
        np.where(agree, meant, np.nan),
        fit.support + MENDED * (agree.sum() - fit.agreeing),
        miss,
    )


def line_through(values: Floats, places: Floats, weights: Floats | None) -> tuple[float, float, float]:
    """Its offset and slope, and the root mean square of its misses."""
    slope, level = np.polyfit(values - values.mean(), places, 1, w=weights)
    miss = math.sqrt(np.mean((level + slope * (values - values.mean()) - places) ** 2))
    return float(level - slope * values.mean()), float(slope), miss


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
    # Rounding may leave a line through nearly equal numbers without its own two labels.
    if len(set(used)) < 2:
        return None
    offset, slope, miss = line_through(used, places[agree], None if weights is None else weights[agree])
    return Fit(scale, offset, slope, np.where(agree, readings[chosen], np.nan), float(support[best]), miss)
