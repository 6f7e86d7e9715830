"""Bars: plain, grouped and stacked, over categories or as a histogram."""

from collections.abc import Sequence
from dataclasses import astuple, replace

import numpy as np

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Mark, Series
from exchart.core.words import Word
from exchart.reader.interpret.axes.categories import Slots, given_slots, with_stray_labels
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.labels import quoted
from exchart.reader.interpret.wanted import Wanted
from exchart.reader.raster.axes.axis_ticks import sides_of, straight_ticks
from exchart.reader.raster.axes.tiers import lower_tier, with_tier, without_tier
from exchart.reader.raster.bars.bins import as_histogram, bins_of
from exchart.reader.raster.bars.bodies import Bar, find_pieces, pixel, profile_of
from exchart.reader.raster.bars.ends import with_sharp_ends
from exchart.reader.raster.bars.fills import fills_of, is_line_key, mended
from exchart.reader.raster.bars.grouping import slots_of, sort_into_series
from exchart.reader.raster.bars.widths import by_their_ends, well_formed
from exchart.reader.raster.frames import uncertainty_of, value_axis
from exchart.reader.raster.legend import legend_of
from exchart.reader.raster.lines.combined import has_lines, with_lines
from exchart.reader.raster.network.channels import INSET, STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import runs_of

# Pixels by which a bar may miss the axis or the segment under it and still stand on it.
TOUCHING = 5


def trace_bars(layout: Layout, words: Sequence[Word], wanted: Wanted) -> Chart:
    along, legend = int(layout.horizontal), legend_of(layout, words)
    patches = [key for key in legend if not is_line_key(layout, key)]
    lined = has_lines(layout, keyed=0 < len(patches) < len(legend) or len(sides_of(layout, words, 1, False)) > 1)
    keys = patches or legend * (not lined)
    if not (pieces := find_pieces(layout, legend)):
        raise UnreadableError("no bars were found")
    found, tiers = mended(layout, pieces, keys), lower_tier(layout, words)
    words = without_tier(words, tiers)
    axis_ticks, bars = straight_ticks(layout, words, along, wrapped=True), well_formed(layout, found)
    foot, edge = foot_of(bars or found, layout.horizontal), layout.plot[3] if along else layout.plot[0]
    bars = bars + by_their_ends(layout, bars, foot) if bars else found
    given = given_slots(axis_ticks, layout.frame)
    if bins := None if given or wanted.categories else bins_of(layout, axis_ticks, found):
        slots, bars = bins.slots, bins.bars
    else:
        slots = given or with_tier(slots_of(axis_ticks, bars, fills_of(layout, bars, keys), wanted), tiers)
        slots = with_stray_labels(slots, words, along)
        bars += alone_in_slots(found, bars, slots)
    zero, full = pixel(layout, edge, foot), pixel(layout, edge, foot + (100 if along else -100))
    axis, calibration = value_axis(straight_ticks(layout, words, 1 - along, wrapped=False), words, zero, full)
    grouping = sort_into_series(bars, fills_of(layout, bars, keys), slots, keys, wanted, foot)
    owners = slots.nearest(np.array([bar.place for bar in bars]))
    marks = marks_of(
        layout, axis, with_sharp_ends(layout, bars, foot), owners, uncertainty_of(layout, calibration.miss)
    )
    series = tuple(
        Series(name=name, marks=with_zeros(layout, axis, slots, [marks[i] for i in own], bars))
        for name, own in zip(grouping.names, grouping.members, strict=True)
    )
    (x, y), reasons = (slots.axis(axis_ticks), axis)[:: -1 if along else 1], calibration.doubts + grouping.doubts
    reasons += ("part of a bar seems to lie beyond the end that was found",) * goes_on(layout, bars)
    chart = Chart(kind="bar", x=x, y=y, horizontal=bool(along), categories=slots.names, series=series, reasons=reasons)
    if bins:
        return as_histogram(layout, chart, bins)
    others = [key for key in legend if key not in keys]
    if lined:
        return with_lines(layout, words, chart, others)
    missed = f"no line was found for {quoted([key.name for key in others])}"
    return chart.but(reasons=chart.reasons + (missed,) * bool(others))


def alone_in_slots(found: list[Bar], taken: list[Bar], slots: Slots) -> list[Bar]:
    """Narrow bars are no slivers where they stand in the middle of a category that has no other."""
    empty = np.delete(slots.places, slots.nearest(np.array([bar.place for bar in taken])))
    return [bar for bar in found if bar.width > 3 * INSET and (abs(empty - bar.place) < bar.width / 4).any()]


def marks_of(layout: Layout, axis: Axis, bars: list[Bar], owners: list[int], uncertainty: float) -> list[Mark]:
    """A bar ends where it is farthest from zero, and starts on the segment that ends nearest under it."""
    ends = [
        sorted(
            (pixel(layout, bar.place, level) for level in (bar.low, bar.high)), key=lambda at: abs(axis.value_at(at))
        )
        for bar in bars
    ]
    tips = np.array([axis.value_at(tip) for _, tip in ends])
    rims = layout.plot[::2] if layout.horizontal else layout.plot[1::2]
    marks = []
    for index, (bar, (foot, tip)) in enumerate(zip(bars, ends, strict=True)):
        under = [
            i
            for i in np.flatnonzero(np.equal(owners, owners[index]))
            if abs(bars[i].place - bar.place) < bar.width / 2 and 0 < tips[i] / (tips[index] or 1) < 1
        ]
        level = 1 - int(layout.horizontal)
        base = pixel(layout, bar.place, ends[max(under, key=lambda i: abs(tips[i]))][1][level]) if under else None
        grounds = [base[level]] if base else [*rims, *([axis.pixel_of(0)[level]] if axis.scale == "linear" else [])]
        floats = (
            min(abs(foot[level] - ground) for ground in grounds) > TOUCHING
            and axis.scale == "linear"
            and (bool(base) or has_zero(layout, axis))
        )
        doubt = "the bar does not stand on the axis or on another" if floats else ""
        marks.append(Mark(at=tip, base=base, category=owners[index], uncertainty=uncertainty, doubt=doubt))
    return marks


def has_zero(layout: Layout, axis: Axis) -> bool:
    if axis.scale != "linear":
        return False
    left, top, right, bottom = layout.plot
    x, y = axis.pixel_of(0)
    return left - TOUCHING < x < right + TOUCHING if layout.horizontal else top - TOUCHING < y < bottom + TOUCHING


def with_zeros(layout: Layout, axis: Axis, slots: Slots, marks: list[Mark], taken: list[Bar]) -> tuple[Mark, ...]:
    """A series' marks in order. Where it has no bar although the axis shows zero, it has a bar of no length."""
    by_slot, along = {mark.category: mark for mark in marks}, int(layout.horizontal)
    if marks and axis.ticks and has_zero(layout, axis):
        aside = np.median([mark.at[along] - slots.places[mark.category] for mark in marks])
        zero = axis.pixel_of(0)[1 - along]
        for slot, place in enumerate(slots.places + aside):
            if slot not in by_slot:
                free = not any(abs(bar.place - place) < bar.width / 2 for bar in taken)
                missed = free and has_traces(layout, replace(taken[0], place=place), zero)
                doubt = "there may be a bar here that was not found" if missed else ""
                by_slot[slot] = Mark(
                    at=axis.pixel_near(pixel(layout, place, zero), 0), category=slot, uncertainty=INSET, doubt=doubt
                )
    return tuple(by_slot[slot] for slot in range(len(slots.places)) if slot in by_slot)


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


def has_traces(layout: Layout, column: Bar, zero: float) -> bool:
    """Whether an empty column has something of a body near the axis, or of an end away from it."""
    body, edge = (profile_of(layout, heat, column) for heat in (Heat.BODY, Heat.EDGE))
    far = abs((np.arange(len(body)) + 0.5) * STRIDE - zero)
    return bool(((body > 0.25) & (far < 4 * TOUCHING)).any() or ((edge > 0.2) & (far > TOUCHING) & (body < 0.5)).any())


def foot_of(bars: list[Bar], horizontal: bool) -> float:
    """The level at which most columns end. The bottom or the left wins a tie."""
    places, widths, lows, highs = np.array([astuple(bar) for bar in bars]).T
    column = abs(places[:, None] - places) < widths / 2
    ends = np.concatenate(
        [np.where(column, lows, np.inf).min(axis=1), np.where(column, highs, 0).max(axis=1)][:: 1 if horizontal else -1]
    )
    return float(ends[(abs(ends[:, None] - ends) < 1.5).sum(axis=1).argmax()])
