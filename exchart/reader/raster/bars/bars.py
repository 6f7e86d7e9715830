"""Bars: plain, grouped and stacked, over categories or as a histogram."""

from collections.abc import Sequence
from dataclasses import astuple, replace

import numpy as np

from exchart.core.chart import Mark, Series
from exchart.core.words import Word
from exchart.reader.interpret.axes.categories import Slots, given_slots, with_stray_labels
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.wanted import Wanted
from exchart.reader.raster.axes.axis_ticks import sides_of, straight_ticks
from exchart.reader.raster.axes.tiers import lower_tier, with_tier, without_tier
from exchart.reader.raster.bars.bins import bins_of
from exchart.reader.raster.bars.bodies import EDGE, Bar, edge_at, find_pieces, pixel, profile_of
from exchart.reader.raster.bars.categories import categories_of
from exchart.reader.raster.bars.ends import end_at_legend, with_sharp_ends
from exchart.reader.raster.bars.fills import fills_of, is_line_key, mended
from exchart.reader.raster.bars.grouping import sort_into_series
from exchart.reader.raster.bars.seats import in_empty_seats
from exchart.reader.raster.bars.widths import by_their_ends, well_formed
from exchart.reader.raster.legend import legend_of
from exchart.reader.raster.lines.combined import has_lines, with_lines
from exchart.reader.raster.network.channels import INSET, STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import runs_of
from exchart.reader.raster.tracing import Tracing

# Pixels by which a bar may miss the axis or the segment under it and still stand on it.
TOUCHING = 5
# Where this share of the columns begin on one line, all of them do.
MOSTLY = 0.75


def trace_bars(layout: Layout, words: Sequence[Word], wanted: Wanted) -> Tracing:
    along, legend = int(layout.horizontal), legend_of(layout, words)
    patches = [key for key in legend if not is_line_key(layout, key)]
    lined = has_lines(layout, keyed=0 < len(patches) < len(legend) or len(sides_of(layout, words, 1, False)) > 1)
    keys = patches or legend * (not lined)
    if not (pieces := find_pieces(layout, legend)):
        raise UnreadableError("no bars were found")
    found, tiers = mended(layout, pieces, keys), lower_tier(layout, words)
    words = without_tier(words, tiers)
    axis_ticks, bars = straight_ticks(layout, words, along, wrapped=True), well_formed(layout, found)
    foot = foot_of(bars or found, layout.horizontal)
    bars = bars + by_their_ends(layout, bars, foot) if bars else found
    given = given_slots(axis_ticks, layout.frame)
    if bins := None if given or wanted.categories else bins_of(layout, axis_ticks, found):
        slots, bars = bins.slots, bins.bars
    else:
        slots = given or with_tier(categories_of(layout, words, bars, fills_of(layout, bars, keys), wanted), tiers)
        slots = with_stray_labels(slots, words, along)
        bars += alone_in_slots(found, bars, slots)
    grouping = sort_into_series(bars, fills_of(layout, bars, keys), slots, keys, wanted, foot)
    if missed := [] if bins else in_empty_seats(layout, bars, grouping, keys, slots, foot):
        bars += missed
        grouping = sort_into_series(bars, fills_of(layout, bars, keys), slots, keys, wanted, foot)
    sharp = with_sharp_ends(layout, bars, foot)
    marks = marks_of(layout, bins.aligned(sharp) if bins else sharp, foot)
    series = tuple(
        Series(name=name, marks=tuple(marks[i] for i in own))
        for name, own in zip(grouping.names, grouping.members, strict=True)
    )
    tracing = Tracing("histogram" if bins else "bar", series, None if bins else slots, horizontal=bool(along))
    tracing = tracing.doubted("series", *grouping.doubts)
    if goes_on(layout, bars):
        tracing = tracing.doubted("unexplained ink", "part of a bar seems to lie beyond the end that was found")
    if end_at_legend(layout, words, legend, bars):
        tracing = tracing.doubted("marks", "the legend covers part of a bar, which may be longer than it was read")
    others = [key for key in legend if key not in keys]
    return with_lines(layout, words, tracing, others) if lined and not bins else tracing


def alone_in_slots(found: list[Bar], taken: list[Bar], slots: Slots) -> list[Bar]:
    """Narrow bars are no slivers where they stand in the middle of a category that has no other."""
    empty = np.delete(slots.places, slots.nearest(np.array([bar.place for bar in taken])))
    return [bar for bar in found if bar.width > 3 * INSET and (abs(empty - bar.place) < bar.width / 4).any()]


def marks_of(layout: Layout, bars: list[Bar], foot: float) -> list[Mark]:
    """Each bar from the segment under it, or from the line on which most stand. Some float, as a waterfall's do."""
    places, widths, lows, highs = np.array([astuple(bar) for bar in bars]).T
    nears, fars = np.where(abs(lows - foot) <= abs(highs - foot), [lows, highs], [highs, lows])
    reaches = fars - foot
    under = (abs(places[:, None] - places) < widths[:, None] / 2) & (reaches[:, None] * reaches > 0)
    under &= abs(reaches) < abs(reaches[:, None])
    standing = np.mean(abs(nears - foot)[~under.any(axis=1)] < TOUCHING) >= MOSTLY
    marks = []
    for index, bar in enumerate(bars):
        below = np.flatnonzero(under[index])
        ground = fars[below[abs(reaches[below]).argmax()]] if len(below) else foot
        # A column's segments share the sides of its lowest.
        own = replace(bar, place=places[lowest := min([index, *below], key=lambda i: abs(reaches[i]))])
        apart = abs(nears[index] - ground) > TOUCHING
        floats = apart and not len(below) and not standing and edge_at(layout, bar, nears[index]) > EDGE / 2
        edges = [pixel(layout, own.place + way * widths[lowest] / 2, fars[index]) for way in (-1, 1)]
        marks.append(
            Mark(
                at=pixel(layout, own.place, fars[index]),
                base=pixel(layout, own.place, nears[index] if floats else ground),
                edges=(edges[0], edges[1]),
                doubt="the bar does not stand on the axis or on another" * bool(apart and not floats),
            )
        )
    return marks


def goes_on(layout: Layout, bars: list[Bar]) -> bool:
    """Whether a good stretch of body in some bar's column belongs to no bar."""
    for bar in bars:
        free = profile_of(layout, Heat.BODY, bar) > 0.6
        levels = (np.arange(len(free)) + 0.5) * STRIDE
        for other in (other for other in bars if abs(other.place - bar.place) < bar.width / 2):
            free &= abs(levels - other.middle) > other.length / 2
        low, high = layout.plot[::2] if layout.horizontal else layout.plot[1::2]
        if np.diff(runs_of(free & (levels > low) & (levels < high))).max(initial=0) * STRIDE > 4 * TOUCHING:
            return True
    return False


def foot_of(bars: list[Bar], horizontal: bool) -> float:
    """The level at which most columns end. The bottom or the left wins a tie."""
    places, widths, lows, highs = np.array([astuple(bar) for bar in bars]).T
    column = abs(places[:, None] - places) < widths / 2
    ends = np.concatenate(
        [np.where(column, lows, np.inf).min(axis=1), np.where(column, highs, 0).max(axis=1)][:: 1 if horizontal else -1]
    )
    return float(ends[(abs(ends[:, None] - ends) < 1.5).sum(axis=1).argmax()])
