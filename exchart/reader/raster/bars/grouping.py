"""Which category and which series each bar or box belongs to."""

from dataclasses import dataclass

import numpy as np

from exchart.core.record import Floats, Indices
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.axes.categories import Slots, asked_slots, even_slots, named_slots
from exchart.reader.interpret.axes.ticks import AxisTicks
from exchart.reader.interpret.labels import likeness
from exchart.reader.interpret.wanted import Wanted
from exchart.reader.raster.appearance import groups_of, unlikeness
from exchart.reader.raster.bars.bodies import Bar
from exchart.reader.raster.bars.fills import Fills
from exchart.reader.raster.legend import Key
from exchart.reader.raster.network.channels import SAME_SERIES

# What it costs, as a distance in the embedding, to stand at another place in the group, and at another in the stack.
OUT_OF_PLACE = np.array([2.0, 1.0])
# A fill that is further than this from those of all series says nothing, as where each category has its own colours.
UNLIKE = 3.0
# Pixels. A shorter bar is mostly outline and whisker, and its fill counts less.
SHOWS_ITS_FILL = 16
# By how much a series must look more like another key than like the one in its own place in the legend.
OUT_OF_ORDER = 0.7


@dataclass(frozen=True)
class Grouping:
    names: list[str]
    # Each series' bars. A category has at most one of each.
    members: list[list[int]]
    doubts: tuple[str, ...] = ()


def slots_of(axis_ticks: AxisTicks, bars: list[Bar], fills: Fills, wanted: Wanted) -> Slots:
    """The coarsest lattice through the labels in which bars that look alike have the same place in their slots."""
    places, width = np.array([bar.place for bar in bars]), float(np.median([bar.width for bar in bars]))
    alike = (unlikeness(fills.bars, fills.bars) < SAME_SERIES / 2) & (abs(places[:, None] - places) > width / 2)
    options = [even_slots(axis_ticks, parts, places.min(), places.max()) for parts in range(1, 13)]
    options.insert(1, Slots(axis_ticks.places, axis_ticks.texts) if len(axis_ticks.texts) else None)
    if asked := asked_slots(axis_ticks, wanted.categories, places.min(), places.max()):
        # Series of like colours are no reason to doubt a template that has every label.
        if len(asked.names) == len(axis_ticks.texts) and np.bincount(asked.nearest(places)).max() <= len(wanted.series):
            return asked
        options.insert(0, asked)
    columns = apart(places, width / 2)
    for slots in filter(None, options):
        owners = np.array(slots.nearest(places))
        aside = places - slots.places[owners]
        crowded = (alike & (owners[:, None] == owners)).any(axis=1).mean()
        in_place = crowded < 0.2 and (alike & (abs(aside[:, None] - aside) > 0.75 * width)).sum() <= 0.25 * alike.sum()
        if np.diff(slots.places).min(initial=np.inf) > 0.7 * width and (
            in_place or are_groups(slots, columns, len(fills.keys) * (len(columns) == len(bars)))
        ):
            return slots if slots is asked else without_gaps(slots, owners)
    # The labels do not say, so the fullest series does if it is evenly spaced, or else each column is a category.
    fullest = alike.sum(axis=1).argmax()
    own = apart(np.append(places[alike[fullest]], places[fullest]), width / 2)
    if len(own) > 1 and np.ptp(np.diff(own)) < width:
        return named_slots(axis_ticks, own + columns.mean() - own.mean(), float(np.diff(own).mean() / 2))
    return named_slots(axis_ticks, columns, width)


def apart(places: Floats, least: float) -> Floats:
    return np.asarray(np.sort(places)[np.diff(np.sort(places), prepend=-np.inf) > least])


def are_groups(slots: Slots, columns: Floats, keys: int) -> bool:
    """Each label has as many columns, whatever they look like: one for each key, or set apart from the next label's."""
    owners, steps = np.array(slots.nearest(columns)), np.diff(columns)
    counts, within = np.bincount(owners, minlength=len(slots.names)), np.diff(owners) == 0
    if len(counts) < 2 or counts.min() < 2 or np.ptp(counts) or not all(slots.names):
        return False
    return bool(counts[0] == keys or steps[~within].min() > 1.1 * steps[within].max() + 2)


def without_gaps(slots: Slots, owners: Indices) -> Slots:
    """Where every bar has its label, a place with neither is a gap between groups."""
    kept = np.flatnonzero(list(map(bool, slots.names)))
    return Slots(slots.places[kept], tuple(filter(None, slots.names))) if np.isin(owners, kept).all() else slots


def sort_into_series(
    bars: list[Bar], fills: Fills, slots: Slots, keys: list[Key], wanted: Wanted, foot: float
) -> Grouping:
    """By fill, and by place in the group or the stack, which decides where fills are alike."""
    owners, names = np.array(slots.nearest(np.array([bar.place for bar in bars]))), [key.name for key in keys]
    groups = [np.flatnonzero(owners == owner) for owner in np.unique(owners)]
    most, usual = (int(np.percentile(list(map(len, groups)), share, method="higher")) for share in (100, 50))
    seats = seats_of(bars, slots, owners, foot)
    colours_categories = len(keys) > 1 and likeness(names, slots.names).max(axis=1).mean() > 0.8
    # With one bar in the middle of each category, a legend only names or classes them.
    centred = np.ptp(seats[:, 0]) < 0.5 and len(wanted.series) < 2
    if most == 1 and (len(keys) < 2 or colours_categories or centred or len(wanted.series) == 1):
        return Grouping([names[0] if len(keys) == 1 else ""], [list(range(len(bars)))])
    count = len(keys) if len(keys) >= usual else max(most, len(wanted.series))
    weights = np.array([min(bar.length / SHOWS_ITS_FILL, 1) for bar in bars])
    full = sorted((group for group in groups if len(group) == count), key=lambda group: -weights[group].min())
    starts = [(fills.bars[group], seats[group]) for group in full[:3]]
    if len(keys) == count or not full:
        starts.append((fills.keys if len(keys) == count else groups_of(fills.bars, count), np.full(2, np.nan)))
    if len(keys) == count and not full and not seats[:, 1].any():
        starts.append(abreast(fills, seats, groups))
    options = [settled(fills, seats, weights, groups, *start) for start in starts]
    _, members, looks, typical = min(options, key=lambda option: option[0])
    order = np.lexsort((typical[:, 1], np.round(2 * (typical[:, 0] - np.nanmin(typical[:, 0])))))
    named = named_by(np.sqrt(unlikeness(looks[order], fills.keys)))
    ranks = sorted(range(len(order)), key=lambda rank: named.get(rank, len(keys)))
    left_out = len(bars) - sum(map(len, members))
    doubts = (f"{left_out} of the bars belong to no series and were left out",) * bool(left_out)
    if not keys and (len(full) < len(groups) or any(np.ptp(seats[own], axis=0).max() > 0.5 for own in members)):
        doubts += ("the series have no names and no fixed places: check that they are told apart rightly",)
    names = [names[named[rank]] if rank in named else "" for rank in ranks]
    return Grouping(names, [members[i] for i in order[ranks]], doubts)


def seats_of(bars: list[Bar], slots: Slots, owners: Indices, foot: float) -> Floats:
    """For each bar, how many widths it stands beside its category, and how many segments it stands on."""
    places, heights = np.array([(bar.place, bar.middle - foot) for bar in bars]).T
    width = np.median([bar.width for bar in bars])
    column = (abs(places[:, None] - places) < width / 2) & (heights[:, None] * heights > 0)
    under = (column & (abs(heights) < abs(heights[:, None]))).sum(axis=1)
    return np.column_stack([(places - slots.places[owners]) / width, under])


def abreast(fills: Fills, seats: Floats, groups: list[Indices]) -> tuple[Floats, Floats]:
    """The looks and seats of a series for each key, side by side about their label, though no group has them all."""
    steps = np.concatenate([np.diff(np.sort(seats[group, 0])) for group in groups])
    asides = (np.arange(len(fills.keys)) - (len(fills.keys) - 1) / 2) * (steps.min() if len(steps) else 1)
    own = abs(seats[:, :1] - asides).argmin(axis=1)
    looks = [np.median(fills.bars[own == i], axis=0) if i in own else key for i, key in enumerate(fills.keys)]
    return np.array(looks), np.column_stack([asides, np.zeros(len(asides))])


def settled(
    fills: Fills, seats: Floats, weights: Floats, groups: list[Indices], looks: Floats, typical: Floats
) -> tuple[float, list[list[int]], Floats, Floats]:
    """From a guess at each series' look and seat: how badly they fit, their bars, and their looks and seats."""
    looks, typical = looks.copy(), np.broadcast_to(typical, (len(looks), 2)).copy()
    for _ in range(2):
        astray = np.nan_to_num(abs(seats[:, None] - typical)).clip(max=1) * OUT_OF_PLACE
        unlike = (
            np.sqrt(unlikeness(fills.bars, looks)).clip(max=UNLIKE) * np.maximum(weights, 0.2)[:, None] + astray[..., 0]
        )
        members: list[list[int]] = [[] for _ in looks]
        for group in groups:
            # In a stack that lacks a segment, those above it have moved down.
            costs = unlike[group] + astray[group, :, 1] * (len(group) == len(looks))
            for bar, series in pair_up(costs).items():
                members[series].append(int(group[bar]))
        for series, own in enumerate(members):
            if own:
                clear = np.array(own)[weights[own] >= np.median(weights[own])]
                looks[series], typical[series] = np.median(fills.bars[clear], axis=0), np.median(seats[own], axis=0)
    to_keys = np.sqrt(unlikeness(looks, fills.keys))
    misfit = np.mean([unlike[bar, series] for series, own in enumerate(members) for bar in own])
    return (
        float(misfit + 0.3 * np.mean([to_keys[pair] for pair in pair_up(to_keys).items()] or [0])),
        members,
        looks,
        typical,
    )


def named_by(unlike: Floats) -> dict[int, int]:
    """Each series' key, for series in the order drawn: the legend's own order or its reverse, unless looks belie it."""
    free, (count, keys) = pair_up(unlike), unlike.shape
    if count != keys:
        return free
    options = (dict(enumerate(range(count))), dict(enumerate(range(count)[::-1])), free)
    handicaps = (0, OUT_OF_ORDER, 2 * OUT_OF_ORDER)
    costs = [sum(unlike[pair] for pair in one.items()) + extra for one, extra in zip(options, handicaps, strict=True)]
    return options[int(np.argmin(costs))]
