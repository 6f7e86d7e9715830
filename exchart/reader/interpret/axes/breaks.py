"""Broken axes: two runs of labels, each on a scale of its own."""

import math
from dataclasses import dataclass

import numpy as np

from exchart.reader.interpret.axes.multipliers import Multiplier
from exchart.reader.interpret.axes.scales import TOLERANCE, Fit
from exchart.reader.interpret.axes.tick_values import Scaled, numbers_of, scaled, values_of
from exchart.reader.interpret.axes.ticks import MIN_TICKS_TO_TRUST, AxisTicks

# A sign of a break this near the plot's end, as a share of its length, only says that the axis does not start at 0.
AT_THE_END = 0.12
# Every cut of the labels is tried, and no broken axis has more.
MOST_LABELS = 30


@dataclass(frozen=True)
class Break:
    # In order of their places.
    runs: tuple[tuple[AxisTicks, Scaled], tuple[AxisTicks, Scaled]]
    place: float
    # A sign or a gap shows where it is.
    seen: bool

    @property
    def doubt(self) -> str:
        (axis_ticks, first), (_, second) = self.runs
        if not self.seen:
            name = axis_ticks.name
            return f"the {name} axis seems to be broken, and no sign shows where: check the values near the break"
        if min(first.fit.agreeing, second.fit.agreeing) < 2:
            return f"the {axis_ticks.name} axis has one label beyond its break, where it was taken to keep its scale"
        return ""


def break_in(axis_ticks: AxisTicks, whole: Scaled | None, multiplier: Multiplier) -> Break | None:
    """The cut that explains most labels, if it explains more than the `whole` axis does."""
    count, read = len(axis_ticks.texts), values_of(numbers_of(axis_ticks))
    explained, best = whole.fit.agreeing if whole else 0, None
    if axis_ticks.name == "radial" or not 3 <= count <= MOST_LABELS or explained >= np.isfinite(read).sum():
        return None
    # Doses such as 0, 1, 2, 4, 6, 8 at even steps are categories.
    even, most = np.ptp(np.diff(axis_ticks.places)) < 2 * TOLERANCE, explained + 1.5
    for cut in range(1, count):
        low, high = axis_ticks.places[cut - 1 : cut + 1]
        signs, gaps = (
            one[(one > low - TOLERANCE) & (one < high + TOLERANCE)] for one in (axis_ticks.breaks, axis_ticks.gaps)
        )
        seen, parts = signs if len(signs) else gaps, (axis_ticks.part(slice(cut)), axis_ticks.part(slice(cut, None)))
        if not len(seen) and (min(cut, count - cut) < 2 or (even and axis_ticks.nominal)):
            continue
        first, second = (scaled(part, multiplier) for part in parts)
        if len(seen):
            first, second = first or alone(parts[0], second, multiplier), second or alone(parts[1], first, multiplier)
        if not (first and second and goes_on(first.fit, second.fit)):
            continue
        fewer, more = sorted([first.fit.agreeing, second.fit.agreeing])
        # Any two labels make a run, so without a sign they must keep the other run's scale.
        alike = first.fit.scale == second.fit.scale and math.isclose(first.fit.slope, second.fit.slope, rel_tol=0.04)
        sound = len(signs) or (fewer >= MIN_TICKS_TO_TRUST) or (more >= MIN_TICKS_TO_TRUST and (alike or len(gaps)))
        merit = fewer + more + 0.6 * bool(len(seen)) + 0.2 * bool(len(signs)) + 0.1 * alike
        if sound and merit > most:
            place = float(np.mean(seen) if len(seen) else (low + high) / 2)
            most, best = merit, Break(((parts[0], first), (parts[1], second)), place, bool(len(seen)))
    return best


def alone(part: AxisTicks, other: Scaled | None, multiplier: Multiplier) -> Scaled | None:
    """A single label, on the other run's scale. The zero of a log axis gets a straight one of the same steepness."""
    read = values_of(numbers_of(part)) * multiplier.factor + multiplier.offset
    if len(read) > 1 or other is None or np.isnan(read[0]):
        return None
    scale, slope = other.fit.scale, other.fit.slope
    if scale == "log" and read[0] <= 0:
        scale, slope = "linear", slope * math.log10(math.e) / other.fit.value_at(part.places[0])
    offset = part.places[0] - slope * (math.log10(read[0]) if scale == "log" else read[0])
    return Scaled(Fit(scale, offset, slope, read, 1, 0), read)


def goes_on(first: Fit, second: Fit) -> bool:
    """Whether the second run carries on the way that the first goes."""
    last, following = first.values[np.isfinite(first.values)][-1], second.values[np.isfinite(second.values)][0]
    return bool(first.slope * second.slope > 0 and (following - last) * first.slope > 0)


def unresolved(axis_ticks: AxisTicks, fit: Fit) -> bool:
    """Whether, beyond the labels that fit, a sign has some of the plot behind it, or a gap has a label."""
    (low, high), (first, last) = axis_ticks.span, axis_ticks.places[np.isfinite(fit.values)][[0, -1]]
    margin, cuts = AT_THE_END * (high - low), np.append(axis_ticks.breaks, axis_ticks.gaps)
    inner = axis_ticks.breaks[(axis_ticks.breaks > low + margin) & (axis_ticks.breaks < high - margin)]
    labelled = cuts[(cuts > axis_ticks.places[0]) & (cuts < axis_ticks.places[-1])]
    return any(not first <= place <= last for place in (*inner, *labelled))
