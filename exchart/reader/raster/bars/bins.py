"""A histogram's bins: bars that touch along an axis of numbers, whose ticks do not name them."""

from dataclasses import dataclass, replace

import numpy as np

from exchart.core.chart import Chart
from exchart.core.record import Floats
from exchart.core.template import Template
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.axes.categories import Slots
from exchart.reader.interpret.axes.ticks import AxisTicks
from exchart.reader.raster.bars.bodies import Bar
from exchart.reader.raster.network.layout import Layout

# Pixels by which a bar's side, which is known to a cell of the heat map, may miss its bin's.
SLACK = 2.5


@dataclass(frozen=True)
class Bins:
    # One more than there are bins, empty ones included.
    sides: Floats
    # A bar that spanned several bins of one height is one for each.
    bars: list[Bar]

    @property
    def slots(self) -> Slots:
        return Slots((self.sides[:-1] + self.sides[1:]) / 2, ("",) * (len(self.sides) - 1))

    def aligned(self, bars: list[Bar]) -> list[Bar]:
        """Each as wide as its bin."""
        owners, widths = self.slots.nearest(np.array([bar.place for bar in bars])), np.diff(self.sides).tolist()
        return [replace(bar, width=widths[owner]) for bar, owner in zip(bars, owners, strict=True)]


def as_asked(layout: Layout, template: Template | None) -> Layout:
    """Bars are a histogram, as if a person had said so, when the template asks where each runs from and to."""
    header = {name.strip().casefold() for name in template.rows[0]} if template else set()
    if layout.kind not in ("bar", "histogram") or not header >= {"from", "to"}:
        return layout
    return replace(layout, kind="histogram", kind_confidence=1, frame=layout.frame or Chart(kind="histogram"))


def bins_of(layout: Layout, axis_ticks: AxisTicks, bars: list[Bar]) -> Bins | None:
    """None for bars over categories. The axis has the last word, since the two kinds can look alike."""
    columns = np.array(sorted({(bar.place - bar.width / 2, bar.place + bar.width / 2) for bar in bars}))
    columns = columns[np.diff(columns.mean(axis=1), prepend=-np.inf) > SLACK]
    gaps, seen = columns[1:, 0] - columns[:-1, 1], layout.kind == "histogram"
    # Groups of bars also touch, but then have a narrow gap after each.
    if not seen and (
        len(gaps) < 4
        or ((gaps > SLACK) & (gaps < 0.8 * np.ptp(columns, axis=1).min())).any()
        or gaps[gaps > SLACK].sum() > 0.14 * np.ptp(columns)
    ):
        return None
    calibration = calibrate(axis_ticks)
    if not calibration.axis or len(calibration.axis.ticks) < 0.7 * len(axis_ticks.texts):
        return None
    ticks = np.array([tick.at[int(layout.horizontal)] for tick in calibration.axis.ticks])
    sides = even_sides(columns, gaps, ticks)
    sides = uneven_sides(columns) if sides is None else sides
    middles, among = (sides[:-1] + sides[1:]) / 2, ticks[(ticks > sides[0]) & (ticks < sides[-1])]
    named = len(among) > 1 and np.percentile(abs(among[:, None] - middles).min(axis=1), 80) < min(
        SLACK, np.median(np.diff(sides)) / 4
    )
    if named and not (layout.frame and seen):
        return None
    split = [
        replace(bar, place=middle, width=min(bar.width, width))
        for bar in bars
        for middle, width in zip(middles.tolist(), np.diff(sides).tolist(), strict=True)
        if abs(middle - bar.place) < bar.width / 2
    ]
    return Bins(sides, split) if split else None


def even_sides(columns: Floats, gaps: Floats, ticks: Floats) -> Floats | None:
    """The lattice on which each column fills a whole number of bins, if there is one."""
    widths = np.ptp(columns, axis=1)
    single = np.median(widths[widths < 1.4 * np.percentile(widths, 20, method="lower")])
    gap = float(np.median(gaps[gaps < single / 2])) if (gaps < single / 2).any() else 0.0
    places, pitch = (columns + np.array([-gap, gap]) / 2).ravel(), single + gap
    if pitch < 1:
        # The columns lie on each other.
        return None
    for _ in range(2):
        counts = np.cumsum([0, *np.round(np.diff(places) / pitch)])
        if not counts[-1]:
            return None
        pitch, start = np.polyfit(counts, places, 1)
    if np.percentile(abs(start + pitch * counts - places), 90) > SLACK:
        return None
    # Bins that start at ticks are placed by them, which are known far better.
    steps = np.round(
        (among := ticks[(ticks > places[0] - SLACK) & (ticks < places[-1] + SLACK)]) / pitch - start / pitch
    )
    if len(set(steps)) > 1 and abs(start + pitch * steps - among).max() < min(1, pitch / 8):
        pitch, start = np.polyfit(steps, among, 1)
    return np.asarray(start + pitch * np.arange(counts[-1] + 1))


def uneven_sides(columns: Floats) -> Floats:
    sides = np.sort(columns.ravel())
    return np.array([run.mean() for run in np.split(sides, np.flatnonzero(np.diff(sides) > 2 * SLACK) + 1)])
