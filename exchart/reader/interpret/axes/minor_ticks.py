"""What the strokes between the labels say of a scale: those of a log axis crowd towards each power of ten."""

from dataclasses import replace

import numpy as np

from exchart.core.record import Floats
from exchart.reader.interpret.axes.scales import SLACK, Fit
from exchart.reader.interpret.axes.ticks import AxisTicks

# Pixels by which a stroke is off its place, and the share of strokes that are other ink.
SPREAD, STRAY = 0.6, 0.15
# The log odds from which the strokes bear a scale out.
BORNE_OUT = 4
DECADE = np.log10(np.arange(1, 11))


def evidence(misses: Floats, pitches: Floats) -> Floats:
    """The log odds that strokes with these misses (last axis) are ticks so far apart, and not strewn at random."""
    density = np.exp(-0.5 * (misses / SPREAD) ** 2) / (SPREAD * np.sqrt(2 * np.pi))
    return np.asarray(np.log(STRAY + (1 - STRAY) * density * np.maximum(pitches, 2.5 * SPREAD)).sum(axis=-1))


def log_evidence(strokes: Floats, offsets: Floats, slopes: Floats) -> Floats:
    """For each log scale."""
    within, decades = ((strokes - offsets[:, None]) / slopes[:, None]) % 1, abs(slopes[:, None])
    misses = abs(within[..., None] - DECADE).min(axis=-1) * decades
    return evidence(misses, decades * np.log10(1 + 10**-within))


def log_odds(axis_ticks: AxisTicks, offsets: Floats, slopes: Floats) -> Floats:
    """What speaks for each log scale, in labels: its strokes, and then that it has few decades from label to label."""
    steps = float(np.median(np.diff(axis_ticks.places))) / abs(slopes)
    whole = (abs(steps - np.round(steps)) < 0.1) & (steps > 0.5)
    return np.asarray(0.9 * (log_evidence(axis_ticks.minor, offsets, slopes) > BORNE_OUT) + 0.2 * whole / steps.clip(1))


def on_minor_ticks(axis_ticks: AxisTicks, fit: Fit) -> Fit:
    """A log scale, shifted onto its minor ticks where those clearly lie elsewhere: a power's label is often aside."""
    ends = np.log10(fit.values[np.isfinite(fit.values)][[0, -1]])
    shifts = np.arange(-SLACK, SLACK + 0.1, 0.5)
    first, last = (
        one.ravel() + fit.offset + fit.slope * end for one, end in zip(np.meshgrid(shifts, shifts), ends, strict=True)
    )
    if len(axis_ticks.minor) < 6 or abs(fit.slope * np.ptp(ends)) < 4 * SLACK:
        return fit
    slopes = (last - first) / (ends[1] - ends[0])
    odds = log_evidence(axis_ticks.minor, offsets := first - slopes * ends[0], slopes)
    if odds[best := odds.argmax()] < max(2 * BORNE_OUT, odds[len(odds) // 2] + BORNE_OUT):
        return fit
    return replace(fit, offset=float(offsets[best]), slope=float(slopes[best]), miss=SPREAD)


def bears_out(axis_ticks: AxisTicks, fit: Fit) -> bool:
    """Whether the strokes stand at round values of this scale."""
    if fit.scale == "log":
        return bool(log_evidence(axis_ticks.minor, np.array([fit.offset]), np.array([fit.slope]))[0] > BORNE_OUT)
    first, last = fit.values[np.isfinite(fit.values)][[0, -1]]
    pitches = abs(fit.slope * (last - first)) / np.arange(2, 21)[:, None]
    misses = (axis_ticks.minor - fit.offset - fit.slope * first + pitches / 2) % pitches - pitches / 2
    return bool(evidence(misses, pitches).max() > BORNE_OUT)
