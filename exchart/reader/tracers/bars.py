"""Bars: plain, grouped and stacked."""

from collections.abc import Sequence
from dataclasses import astuple

import numpy as np

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats
from exchart.core.words import Word
from exchart.reader.categories import Slots, asked_slots, even_slots, given_slots, named_slots
from exchart.reader.channels import INSET, SAME_SERIES, Heat
from exchart.reader.labels import likeness, pair_up
from exchart.reader.layout import Layout, UnreadableError
from exchart.reader.legend import Key, away_from, legend_of
from exchart.reader.maps import sample
from exchart.reader.rulings import Ruling, straight_ruling
from exchart.reader.series import flat_looks, groups_of, key_looks, unlikeness
from exchart.reader.tracers.bodies import Bar, find_bars, pixel, spots
from exchart.reader.tracers.frames import PRECISION, value_axis
from exchart.reader.wanted import Wanted

# Pixels by which a bar may miss the axis or the segment under it and still stand on it.
TOUCHING = 5


def trace_bars(layout: Layout, words: Sequence[Word], wanted: Wanted) -> Chart:
    along, keys = int(layout.horizontal), legend_of(layout, words)
    bars = find_bars(layout)
    bars = [bar for bar in bars if away_from(keys, np.array([pixel(layout, bar.place, (bar.low + bar.high) / 2)]))[0]]
    if not bars:
        raise UnreadableError("no bars were found")
    ruling = straight_ruling(layout, words, along, wrapped=True)
    foot = foot_of(bars, layout.horizontal)
    edge = layout.plot[3] if along else layout.plot[0]
    zero, full = pixel(layout, edge, foot), pixel(layout, edge, foot + (100 if along else -100))
    axis, calibration = value_axis(straight_ruling(layout, words, 1 - along, wrapped=False), words, zero, full)
    looks = flat_looks(layout, np.array([spots(layout, bar) for bar in bars]))
    slots = given_slots(ruling, layout.frame) or slots_of(ruling, bars, looks, wanted)
    owners = np.array(slots.nearest(np.array([bar.place for bar in bars])))
    names, members = sort_into_series(layout, bars, looks, owners, slots, keys, wanted)
    marks = marks_of(layout, axis, bars, owners, PRECISION + calibration.miss)
    series = [
        Series(name=name, marks=with_zeros(layout, axis, slots, [marks[i] for i in own], bars))
        for name, own in zip(names, members, strict=True)
    ]
    left_out = len(bars) - sum(map(len, members))
    doubts = calibration.doubts + (f"{left_out} of the bars belong to no series and were left out",) * bool(left_out)
    x, y = (slots.axis(ruling), axis)[:: -1 if along else 1]
    return Chart(
        kind="bar", x=x, y=y, horizontal=layout.horizontal, categories=slots.names, series=tuple(series), reasons=doubts
    )


def slots_of(ruling: Ruling, bars: list[Bar], looks: Floats, wanted: Wanted) -> Slots:
    """The coarsest lattice through the labels in which bars that look alike have the same place in their slots."""
    places, width = np.array([bar.place for bar in bars]), float(np.median([bar.width for bar in bars]))
    twins = (unlikeness(looks, looks) < SAME_SERIES / 2) & (abs(places[:, None] - places) > width / 2)
    options = [even_slots(ruling, parts, places.min(), places.max()) for parts in range(1, 13)]
    options.insert(1, Slots(ruling.places, ruling.texts) if len(ruling.texts) else None)
    if asked := asked_slots(ruling, wanted.categories, places.min(), places.max()):
        # Series of like colours are no reason to doubt a template that has every label.
        if len(asked.names) == len(ruling.texts) and np.bincount(asked.nearest(places)).max() <= len(wanted.series):
            return asked
        options.insert(0, asked)
    for slots in filter(None, options):
        owners = np.array(slots.nearest(places))
        aside = places - slots.places[owners]
        crowded = (twins & (owners[:, None] == owners)).any(axis=1).mean()
        if crowded < 0.2 and (twins & (abs(aside[:, None] - aside) > 0.75 * width)).sum() <= 0.25 * twins.sum():
            return slots
    # The labels do not say, so the fullest series does if it is evenly spaced, or else each column is a category.
    fullest = twins.sum(axis=1).argmax()
    own, columns = (
        np.sort(one)[np.diff(np.sort(one), prepend=-np.inf) > width / 2]
        for one in (np.append(places[twins[fullest]], places[fullest]), places)
    )
    if len(own) > 1 and np.ptp(np.diff(own)) < width:
        return named_slots(ruling, own + columns.mean() - own.mean(), float(np.diff(own).mean() / 2))
    return named_slots(ruling, columns, width)


def sort_into_series(
    layout: Layout, bars: list[Bar], looks: Floats, owners: Floats, slots: Slots, keys: list[Key], wanted: Wanted
) -> tuple[list[str], list[list[int]]]:
    """Each series' name and bars. A category has at most one bar of each."""
    most = int(np.bincount(owners).max())
    names = [key.name for key in keys]
    colours_categories = len(keys) > 1 and likeness(names, slots.names).max(axis=1).mean() > 0.8
    if most == 1 and (len(keys) < 2 or colours_categories or len(wanted.series) == 1):
        return [names[0] if len(keys) == 1 else ""], [list(range(len(bars)))]
    usual = int(np.percentile(np.unique(owners, return_counts=True)[1], 75, method="higher"))
    if len(keys) >= usual:
        seeds = key_looks(layout, keys, flat=True, marks=looks)
    else:
        fullest = np.flatnonzero(owners == np.bincount(owners).argmax())
        order = sorted(
            fullest,
            key=lambda i: (
                round(bars[i].place / bars[fullest[0]].width * 2),
                bars[i].low * (1 if layout.horizontal else -1),
            ),
        )
        seeds = groups_of(looks, len(wanted.series)) if len(wanted.series) > most else looks[order]
        named = pair_up(unlikeness(seeds, key_looks(layout, keys, flat=True)))
        names = [names[named[i]] if i in named else "" for i in range(len(seeds))]
    members: list[list[int]] = []
    for _ in range(2):
        costs, members = np.sqrt(unlikeness(looks, seeds)), [[] for _ in seeds]
        for owner in np.unique(owners):
            own = np.flatnonzero(owners == owner)
            for bar, series in pair_up(costs[own]).items():
                members[series].append(int(own[bar]))
        seeds = np.array(
            [np.median(looks[own], axis=0) if own else seed for own, seed in zip(members, seeds, strict=True)]
        )
    return names, members


def marks_of(layout: Layout, axis: Axis, bars: list[Bar], owners: Floats, uncertainty: float) -> list[Mark]:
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
            for i in np.flatnonzero(owners == owners[index])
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
        marks.append(Mark(at=tip, base=base, category=int(owners[index]), uncertainty=uncertainty, doubt=doubt))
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
                beside = sample(layout.heat[Heat.BODY], [pixel(layout, place, zero + step) for step in (-6, -3, 3, 6)])
                missed = beside.max() > 0.25 and not any(abs(bar.place - place) < bar.width / 2 for bar in taken)
                doubt = "there may be a bar here that was not found" if missed else ""
                by_slot[slot] = Mark(at=pixel(layout, place, zero), category=slot, uncertainty=INSET, doubt=doubt)
    return tuple(by_slot[slot] for slot in range(len(slots.places)) if slot in by_slot)


def foot_of(bars: list[Bar], horizontal: bool) -> float:
    """The level at which most columns end. The bottom or the left wins a tie."""
    places, widths, lows, highs = np.array([astuple(bar) for bar in bars]).T
    column = abs(places[:, None] - places) < widths / 2
    ends = np.concatenate(
        [np.where(column, lows, np.inf).min(axis=1), np.where(column, highs, 0).max(axis=1)][:: 1 if horizontal else -1]
    )
    return float(ends[(abs(ends[:, None] - ends) < 1.5).sum(axis=1).argmax()])
