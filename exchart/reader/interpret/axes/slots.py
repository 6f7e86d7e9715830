"""Which category each mark is in, and what the categories are called."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exchart.core.axes import Axis
from exchart.core.dates import iso_date
from exchart.core.digits import rounded
from exchart.core.record import Floats
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.axes.categories import Slots, counted_on
from exchart.reader.interpret.axes.months import months_between
from exchart.reader.interpret.axes.rows import anchors_of
from exchart.reader.interpret.plot import Side, Trace, pixel


def distinct(places: Floats, slack: float) -> Floats:
    """The different places in order, each the mean of those that it stands for."""
    ordered = np.sort(places)
    starts = np.flatnonzero(np.diff(ordered, prepend=-np.inf) > slack)
    return np.asarray(np.add.reduceat(ordered, starts) / np.diff(starts, append=len(ordered)))


def nearest_of(places: Floats, slots: Floats) -> list[int]:
    """`slots` are in order."""
    return list(np.searchsorted((slots[1:] + slots[:-1]) / 2, places).tolist())


def label_places(side: Side, marks: Floats) -> Floats:
    """Slanted labels without ticks point with their ends or their middles, whichever the marks bear out."""
    if (row := side.row) is None:
        return np.empty(0)
    if len(row.tied) == len(row.labels) or not len(marks):
        return row.places

    def misfit(places: Floats) -> float:
        uneven = float(np.std(np.diff(places))) if len(places) > 2 else 0
        return (
            2 * uneven
            + abs(float(places[[0, -1]].mean() - (marks.min() + marks.max()) / 2)) / 2
            + float(abs(places[:, None] - marks[:: len(marks) // 500 + 1]).min(axis=1).mean())
        )

    return min((np.sort(own) for own in anchors_of(row.labels, row.along)), key=misfit)


def slots_at(side: Side, places: Floats) -> Slots:
    """A category at each of these places, and one at each label that has none near it."""
    labels, texts = label_places(side, places), side.axis_ticks.texts
    steps = np.concatenate([np.diff(places), np.diff(labels)])
    reach = 0.5 * float(steps.min()) if len(steps) else np.inf
    if len(labels) == len(places):
        named = dict(enumerate(range(len(labels))))
    else:
        named = pair_up(abs(places[:, None] - labels), reach * 1.02) if len(labels) else {}
    offsets = [places[mark] - labels[label] for mark, label in named.items()]
    drifting = len(labels) != len(places) or (side.row and len(side.row.tied) == len(labels))
    if side.axis and drifting and offsets and np.ptp(offsets) > 0.2 * reach:
        named = {}
    slots = {float(place): texts[named[i]] if i in named else "" for i, place in enumerate(places)}
    # A lone label among many marks is the axis's title, and numbers between marks are only its scale.
    neighbours = 1 in np.diff(sorted(named.values()))
    if len(labels) > 1 and (not side.axis or (len(named) == len(places) and neighbours)):
        slots |= {float(labels[i]): texts[i] for i in range(len(labels)) if i not in named.values()}
    elif len(places) > 1 and len(labels) == 1:
        slots = dict.fromkeys(slots, "")
    ordered = np.array(sorted(slots))
    names = months_between(counted_on(tuple(slots[place] for place in ordered.tolist())))
    along = side.row.along if side.row else 0
    if side.axis and side.axis.scale == "date" and not all(slots.values()):
        names = _dates_at(side.axis, ordered, along)
    elif side.axis and not all(names):
        names = tuple(name_at(side.axis, place, along, side.miss) for place in ordered.tolist())
    return Slots(ordered, names)


def _dates_at(axis: Axis, places: Floats, along: int) -> tuple[str, ...]:
    """Bars a month or more apart are at the first of their months, where they all lie at it or in their middles."""
    days = np.array([axis.value_at(pixel(along, place, axis.start[1 - along])) for place in places])
    step, slack = np.diff(np.sort(days)).min(initial=np.inf), 3 * axis.per_pixel(days[0])
    for shift, reach in ((0, slack), (15, slack + 2)) if 27 - slack < step and abs(days).max() < 1e6 else ():
        firsts = (days - shift + 15).astype("datetime64[D]").astype("datetime64[M]").astype("datetime64[D]").astype(int)
        if abs(days - shift - firsts).max() < reach:
            return tuple(map(iso_date, firsts.tolist()))
    return tuple(iso_date(day, with_time=step < 0.75) for day in days.tolist())


def name_at(axis: Axis, place: float, along: int, miss: float) -> str:
    value = axis.value_at((axis.start[0], place) if along else (place, axis.start[1]))
    if axis.scale == "date":
        return iso_date(value)
    text = str(rounded(value, axis.per_pixel(value) * max(5 * miss, 1)))
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


def category_axis(side: Side, slots: Slots) -> Axis:
    along = int(side.axis_ticks.upright)
    return slots.axis(replace(side.axis_ticks, direction=(1 - along, along)))


def grouped(side: Side, traces: Sequence[Trace], along: int, widths: float) -> Floats:
    """The middle of each group of bars or boxes that stand side by side. `widths` is their usual one."""
    slack = 0.3 * widths
    columns = distinct(np.concatenate([trace.points[:, along] for trace in traces]), slack)
    members: list[set[int]] = [set() for _ in columns]
    for number, trace in enumerate(traces):
        for index in nearest_of(trace.points[:, along], columns):
            members[index].add(number)
    labels, gaps = label_places(side, columns), np.diff(columns)
    if len(labels) == len(columns) and abs(labels - columns).max() < max(widths, 0.3 * gaps.min(initial=np.inf)):
        return columns
    by_gaps = np.cumsum([0, *(gaps > 1.12 * gaps.min(initial=np.inf) + 1)])
    by_series, seen = [0], set(members[0])
    for own in members[1:]:
        by_series.append(by_series[-1] + bool(own & seen))
        seen = own.copy() if own & seen else seen | own
    options = [by_gaps, np.array(by_series)] if len(traces) > 1 else [by_gaps]
    for groups in options:
        middles = np.bincount(groups, columns) / np.bincount(groups)
        labelled = len(middles) == len(labels) > 1 and nearest_of(labels, middles) == list(range(len(labels)))
        if labelled and (len(traces) > 1 or len(set(np.bincount(groups))) == 1):
            return np.asarray(middles)
    whole = len(columns) == len(traces) * (by_series[-1] + 1)
    if len(labels) and len(traces) > 1 and not (side.axis and whole):
        owners = nearest_of(columns, labels)
        pairs = [(owner, number) for owner, own in zip(owners, members, strict=True) for number in own]
        if len(set(pairs)) == len(pairs):
            return labels
    if len(traces) > 1 and all(len(own) == 1 for own in members) and max(len(one.points) for one in traces) > 1:
        groups = np.array(by_series)
        if groups[-1] + 1 <= max(len(one.points) for one in traces) < 0.75 * len(columns):
            return np.asarray(np.bincount(groups, columns) / np.bincount(groups))
    return columns
