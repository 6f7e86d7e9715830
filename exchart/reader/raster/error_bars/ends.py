"""Error bars on the marks of any Cartesian chart."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exchart.core.chart import ErrorBar, Mark
from exchart.core.record import Floats, point
from exchart.reader.raster.error_bars.whiskers import (
    EVEN,
    GAP,
    RIDGE,
    WAYS,
    Whiskers,
    runs_to,
    sharp_ends,
    whiskers_from,
)
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.tracing import Tracing

# The merits of a whisker that clearly is one, of one that is if the others in its series are, and of a long such one.
CLEAR, LIKELY, LIKELY_IF_LONG = 0.9, 0.55, 0.3
# The most merit that a gridline has.
RULED = 0.65
# So many error bars, and this share of all, must be symmetric before the chart's others are taken to be.
ENOUGH, MOSTLY = 3, 0.7
# Pixels from a bar's end within which its outline may pass for a cap.
OUTLINE = 6


def with_error_bars(layout: Layout, tracing: Tracing, ways: Sequence[int]) -> Tracing:
    """Those that run these `ways`. An error bar's `low` is its end at the lesser pixel."""
    if not tracing.marks or layout.heat[Heat.WHISKER].max() < RIDGE:
        return tracing
    for along in ways:
        tracing = with_errors_along(layout, tracing, along)
    return without_caps(without_caps(tracing, "x_error", "y_error"), "y_error", "x_error")


def without_caps(tracing: Tracing, across: str, along: str) -> Tracing:
    """A one-sided error bar may have a cap on its mark, which looks like a bar across it of one length throughout."""
    marks = [mark for series in tracing.series for mark in series.marks]
    bars = [getattr(mark, along) for mark in marks if getattr(mark, along)]
    lengths = [
        math.dist(end, mark.at)
        for mark in marks
        if (bar := getattr(mark, across))
        for end in (bar.low, bar.high)
        if end
    ]
    if not lengths or 2 * sum(not (bar.low and bar.high) for bar in bars) <= len(bars):
        return tracing
    short, long = np.percentile(lengths, [25, 75])
    # The marker hides some of a small cap.
    if long - short > (EVEN if long < 2 * GAP else EVEN / 2) or np.median(lengths) > 4 * GAP:
        return tracing
    series = (one.but(marks=tuple(mark.but(**{across: None}) for mark in one.marks)) for one in tracing.series)
    return tracing.but(series=tuple(series))


def without_inner_stubs(bars: Tracing) -> Tracing:
    """Where most long error bars have one arm, a short second arm is only the outline of its bar."""
    name = "x_error" if bars.horizontal else "y_error"
    lengths = {
        mark.at: np.array([math.dist(end, mark.at) if end else 0 for end in (bar.low, bar.high)])
        for mark in bars.marks
        if (bar := getattr(mark, name))
    }
    long = np.reshape([own for own in lengths.values() if own.max() > OUTLINE], (-1, 2))
    bare = 2 * (long == 0).sum(axis=0) > len(long)

    def plain(mark: Mark) -> Mark:
        own = lengths.get(mark.at, np.zeros(2))
        stubs = {end: None for end, stub in zip(("low", "high"), bare & (own < OUTLINE), strict=True) if stub}
        return mark.but(**{name: getattr(mark, name).but(**stubs)}) if own.all() and len(stubs) == 1 else mark

    return bars.but(series=tuple(one.but(marks=tuple(map(plain, one.marks))) for one in bars.series))


def with_errors_along(layout: Layout, tracing: Tracing, along: int) -> Tracing:
    origins = np.array([(mark.at, mark.at) for series in tracing.series for mark in series.marks])
    pointed = tracing.kind in ("line", "scatter")
    whiskers = whiskers_from(layout, origins, along, crowded=True)
    whiskers = without_gridlines(layout, whiskers, origins, along) if pointed else whiskers
    # A gridline runs from a mark to the plot's edge.
    ruled = (abs(whiskers.ends - layout.plot[along::2]) < GAP) & (whiskers.merits < CLEAR)
    apart = replace(whiskers, merits=whiskers.merits * ~ruled)
    if not are_error_bars(apart, origins[..., along], [len(series.marks) for series in tracing.series]):
        return tracing
    # A one-sided error bar has no second end in a cap on its own mark, or in the rim of its marker.
    lengths = abs(whiskers.ends - origins[..., along])
    one_sided = np.isnan(lengths).sum(axis=1) == 1
    as_a_rule = one_sided.sum() >= 0.5 * np.isfinite(lengths).any(axis=1).sum()
    stubs = (lengths < (2 * GAP if as_a_rule else GAP / 2 + 1)) & (lengths[:, ::-1] > 1.5 * lengths + EVEN)
    if pointed and one_sided.sum() >= MOSTLY * np.isfinite(lengths).any(axis=1).sum():
        # Nor in a gridline that leads to the next mark.
        stubs |= (whiskers.merits < RULED) & (whiskers.merits[:, ::-1] > CLEAR)
    ends = sharp_ends(layout, origins, np.where(stubs, np.nan, whiskers.ends), along)
    if tracing.kind in ("bar", "histogram"):
        ends = with_inner_halves(layout, origins, ends, along)
    ends = evened(ends, origins[..., along], whiskers.reaches)
    rows, series = zip(ends, doubts_of(whiskers, ends, origins[..., along]), strict=True), []
    for one in tracing.series:
        marks = (with_ends(mark, along, *next(rows)) for mark in one.marks)
        series.append(one.but(marks=tuple(marks)))
    return tracing.but(series=tuple(series))


def without_gridlines(layout: Layout, whiskers: Whiskers, origins: Floats, along: int) -> Whiskers:
    """A long line that hardly looks like a whisker, and runs on to the plot's edge, is none."""
    levels = origins[..., along]
    through = whiskers.reaches > abs(levels - layout.plot[along::2]) - GAP
    ruled = through & (abs(whiskers.ends - levels) > 3 * GAP) & (whiskers.merits < RULED)
    return replace(whiskers, ends=np.where(ruled, np.nan, whiskers.ends), merits=whiskers.merits * ~ruled)


def are_error_bars(whiskers: Whiskers, levels: Floats, counts: list[int]) -> bool:
    """A stray tick or leader line beside one mark or two is none: many are clear, or most of a series have one."""
    lengths = abs(whiskers.ends - levels)
    clear = (whiskers.merits > CLEAR) & (lengths > GAP)
    # A triangle's tip passes for a short one.
    least = np.select([lengths > 3 * GAP, lengths > GAP / 2], [LIKELY_IF_LONG, LIKELY], CLEAR)
    likely = np.split((whiskers.merits > least).any(axis=1), np.cumsum(counts))
    return bool(
        clear.any(axis=1).sum() >= max(ENOUGH, min(len(levels) / 4, 4 * ENOUGH))
        or any(2 * own.sum() > len(own) for own in likely)
    )


def with_inner_halves(layout: Layout, origins: Floats, ends: Floats, along: int) -> Floats:
    """The half that lies on a bar's fill is easily missed, so it is looked for opposite the other."""
    whole = ends.copy()
    for mark, way in np.argwhere(np.isnan(ends) & np.isfinite(ends[:, ::-1])):
        start = origins[mark, way]
        length = abs(ends[mark, 1 - way] - start[along])
        if length > GAP and runs_to(layout, start, WAYS[way] * np.eye(2)[along], length):
            whole[mark, way] = start[along] + WAYS[way] * length
    return whole


def are_symmetric(uneven: Floats) -> bool:
    """As a rule, from the pixels by which the halves of each differ."""
    return bool((uneven < EVEN).sum() >= max(ENOUGH, MOSTLY * np.isfinite(uneven).sum()))


def evened(ends: Floats, levels: Floats, reaches: Floats) -> Floats:
    """Where error bars are symmetric, an end that lies hidden in another's line is as far as its twin."""
    lengths = abs(ends - levels)
    uneven = abs(np.diff(lengths))[:, 0]
    if not are_symmetric(uneven):
        return ends
    twins, overrun = lengths[:, ::-1], reaches > lengths + GAP / 2
    hidden = (np.isnan(lengths) | ((uneven > EVEN)[:, None] & overrun & ~overrun[:, ::-1])) & (reaches > twins - EVEN)
    hidden &= twins > GAP / 2
    return np.where(hidden, levels + WAYS * twins, ends)


def doubts_of(whiskers: Whiskers, ends: Floats, levels: Floats) -> list[str]:
    lengths = abs(ends - levels)
    uneven = abs(np.diff(lengths))[:, 0]
    capless = (whiskers.reaches > lengths + GAP) & (whiskers.merits < CLEAR)
    doubts = {
        "its error bar overlaps another, and its end is not clear": capless.any(axis=1) & ~(uneven < EVEN),
        "its error bar is lopsided, unlike the others": (uneven > 2 * EVEN) & are_symmetric(uneven),
    }
    return list(np.select(list(doubts.values()), list(doubts), "").tolist())


def with_ends(mark: Mark, along: int, ends: Floats, doubt: str) -> Mark:
    pixels = [None if np.isnan(end) else point(np.where([not along, along], end, mark.at)) for end in ends]
    if not any(pixels):
        return mark
    low, high = pixels
    return mark.but(doubt=mark.doubt or doubt, **{"y_error" if along else "x_error": ErrorBar(low=low, high=high)})
