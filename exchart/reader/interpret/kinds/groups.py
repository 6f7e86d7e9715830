"""Bars and boxes in their categories: which of their colours are series, and where a bar is missing."""

from collections import Counter

import numpy as np

from exchart.reader.interpret.axes.categories import Slots
from exchart.reader.interpret.axes.slots import nearest_of
from exchart.reader.interpret.labels import quoted
from exchart.reader.interpret.plot import Plot, Solids, Trace, as_one, part_of, pixel


def as_drawn(plot: Plot, traces: list[Trace], slots: Slots, along: int) -> tuple[Slots, list[Trace]]:
    """One in each category is one series, whatever their colours. Several that look alike go by their places."""
    solids = [trace for trace in traces if trace.is_solid]
    others = [trace for trace in traces if trace not in solids]
    solids = _with_short_ones(plot, solids, slots, along)
    owners = [nearest_of(trace.points[:, along], slots.places) for trace in solids]
    alike = len({trace.stands_for for trace in solids}) == 1
    if alike and len(solids) > 1 and max(Counter(index for own in owners for index in own).values()) == 1:
        names = list(slots.names)
        for trace, own in zip(solids, owners, strict=True):
            for index in own:
                names[index] = names[index] or trace.name * (len(own) == 1)
        if lost := [one.name for one in solids if not any(one.name.casefold() in name.casefold() for name in names)]:
            plot.doubt("series", f"the marks are one series, and the legend's {quoted(lost)} is not in the table")
        return Slots(slots.places, tuple(names)), [as_one(solids), *others]
    parted = [part for trace, own in zip(solids, owners, strict=True) for part in _by_place(trace, own)]
    if len(parted) > len(solids) and any(trace.name for trace in solids):
        plot.doubt("series", "several marks that look alike stand in one category: check their series")
    if not any(trace.name for trace in parted):
        parted.sort(key=lambda one: round(_offset(one, slots, along)))
    return slots, [*parted, *others]


def _with_short_ones(plot: Plot, traces: list[Trace], slots: Slots, along: int) -> list[Trace]:
    """A bar that is too short to show its hatch or its fill goes by its place in its group."""
    hatched = any(one.name and one.look.patch and one.look.patch.pattern for one in traces)
    unclear = [one for one in traces if not one.look.solid or (hatched and not one.name)]
    clear, kept = [one for one in traces if one not in unclear], []
    for trace in unclear:
        for index in range(len(trace.points)):
            bar = part_of(trace, np.array([index]))
            (slot,), offset = nearest_of(bar.points[:, along], slots.places), _offset(bar, slots, along)
            free = [one for one in clear if slot not in nearest_of(one.points[:, along], slots.places)]
            if own := next((one for one in free if abs(_offset(one, slots, along) - offset) < 0.1 * plot.em), None):
                both = as_one([own, bar])
                own.points, own.more = both.points, both.more
            elif trace.look.patch or not clear:
                kept.append(bar)
    return [*clear, as_one(kept)] if kept else clear


def _offset(trace: Trace, slots: Slots, along: int) -> float:
    """From the middles of its categories."""
    places = trace.points[:, along]
    return float(np.median(places - slots.places[nearest_of(places, slots.places)]))


def _by_place(trace: Trace, owners: list[int]) -> list[Trace]:
    seen: Counter[int] = Counter()
    ranks = []
    for owner in owners:
        ranks.append(seen[owner])
        seen[owner] += 1
    return [part_of(trace, np.equal(ranks, rank)) for rank in range(max(ranks) + 1)]


def with_zeros(plot: Plot, traces: list[Trace], slots: Slots, bars: Solids) -> list[Trace]:
    """Where the axis shows zero, a bar that is missing has no length."""
    along, axis = bars.along, plot.sides[1 - bars.along].axis
    if (
        bars.base is None
        or not axis
        or axis.scale != "linear"
        or abs(axis.pixel_of(0)[1 - along] - bars.base) > 0.3 * plot.em
    ):
        return traces
    stacked = any("base" in fields for trace in traces for fields in trace.more.values())
    for trace in (one for one in traces if one.kind == "bar"):
        owners, offset = nearest_of(trace.points[:, along], slots.places), _offset(trace, slots, along)
        missing = sorted(set(range(len(slots.places))) - set(owners))
        zeros = [pixel(along, slots.places[index] + offset, axis.pixel_of(0)[1 - along]) for index in missing]
        for index in range(len(missing)) if not (stacked or plot.figure.scene.located) else ():
            trace.add(len(owners) + index, doubt="no bar is drawn here, which was taken as 0")
        trace.points, trace.categories = np.vstack([trace.points, *zeros]), owners + missing
    return traces
