"""Dots over bars and boxes, which are their samples."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from exchart.core.marks import Box
from exchart.core.record import Indices, point
from exchart.reader.interpret.kinds.dots.cloud import COARSE, Cloud, cloud_of, crowded
from exchart.reader.interpret.kinds.dots.pairs import are_subjects, bare_subjects, in_pairs, links_in
from exchart.reader.interpret.looks import Look
from exchart.reader.interpret.names import keys_for
from exchart.reader.interpret.plot import Plot, Solids, Trace, as_one, part_of

CROWDED_OUTLIERS = "its outliers crowd, and may hide another"


def with_samples(plot: Plot, solids: Solids, markers: list[Trace]) -> tuple[Solids, list[Trace]]:
    """And the markers that are something else."""
    whole, along = as_one(solids.traces), solids.along
    stacked = any("base" in fields for fields in whole.more.values())
    if stacked or whole.kind == "histogram" or not (dots := markers or bare_subjects(plot, solids)):
        return solids, markers
    cloud, (places, levels) = cloud_of(plot, dots, along), whole.points[:, [along, 1 - along]].T
    owners = abs(cloud.places[:, None] - places).argmin(axis=1)
    pitch = np.diff(np.sort(places)).min(initial=3 * solids.width)
    near = abs(cloud.places - places[owners]) < max(0.55 * pitch, 0.5 * solids.width + cloud.size)

    def groups_in(chosen: np.ndarray) -> list[Indices]:
        return [np.flatnonzero(chosen & (owners == index)) for index in range(len(places))]

    def borne_out(chosen: np.ndarray) -> int:
        return sum(map(cloud.bears_out, groups_in(chosen), levels))

    # A look that comes once at each bar is a subject only if the bars need it. Else it is a series or a mean.
    usual = near & crowded(cloud, owners) & ~cloud.signs
    chosen = max((usual, near & ~cloud.signs, near), key=borne_out)
    chosen = chosen if 2 * borne_out(chosen) > len(set(owners[chosen].tolist())) else usual
    links = links_in(cloud, owners, 0.5 * solids.width)
    if not chosen.any() or (chosen is not usual and len(places) < 2):
        return solids, markers
    if any(len(own) > 1.5 * len(set(owners[own].tolist())) for own in links.values()):
        return solids, markers
    chosen = chosen | (
        near & ~cloud.signs & (np.bincount(cloud.looks)[cloud.looks] == 1) & ~np.isin(owners, owners[chosen])
    )
    links = {stroke: own for stroke, own in links.items() if chosen[own].all()}
    plot.claim(links)
    groups, taken = groups_in(chosen), chosen.copy()
    if whole.kind == "box":
        # What else stands on a box's middle line is its mean, or an outlier that is drawn again.
        taken |= ~chosen & (abs(cloud.places - places[owners]) < plot.slack) & ~cloud.signs
        groups = [_without_repeated(cloud, whole, index, members) for index, members in enumerate(groups)]
    traces = _by_their_dots(cloud, solids.traces, groups)
    marks = [(trace, index) for trace, own in traces for index in range(len(own))]
    groups = []
    for trace, own in traces:
        pairs = in_pairs(own, links) if are_subjects(links) else None
        trace.paired, groups = pairs is not None, groups + (pairs or own)
    drawn = [(members, trace.points[index, 1 - along]) for members, (trace, index) in zip(groups, marks, strict=True)]
    for (trace, index), members, fields in zip(marks, groups, cloud.described(drawn, whole.kind == "box"), strict=True):
        trace.add(index, **fields)
        _add_outliers(cloud, trace, index, members)
        if plot.figure.scene.located and _miss_quartiles(cloud, trace.more.get(index, {}).get("box"), members):
            trace.add(index, hides_samples=True)
    plot.used_keys.update(
        keys_for([one for look, one in enumerate(cloud.traces) if taken[cloud.looks == look].any()], plot.keys).values()
    )
    return replace(solids, traces=[trace for trace, _ in traces]), cloud.without(taken) if markers else []


def _miss_quartiles(cloud: Cloud, box: Box | None, members: Indices) -> bool:
    """By each rule for them that tools have. A median stays where it is if a dot is lost to each side of it."""
    if box is None or not len(members):
        return False
    levels, drawn = np.sort(cloud.levels[members]), sorted(end[1 - cloud.along] for end in (box.q1, box.q3))
    last = len(levels) - 1
    ranks = (last / 4, last // 2 / 2, (last - 1) / 4, (last - 2) / 4, (last - 1) // 2 / 2)
    options = [np.interp([rank, last - rank], np.arange(len(levels)), levels) for rank in ranks]
    return bool(abs(np.subtract(options, drawn)).max(axis=1).min() > COARSE)


def _beyond_whiskers(cloud: Cloud, trace: Trace, index: int, levels: np.ndarray) -> np.ndarray:
    box = trace.more.get(index, {}).get("box")
    if box is None or not (box.low or box.high):
        return np.zeros(len(levels), bool)
    low, high = sorted(end[1 - cloud.along] for end in (box.low or box.q1, box.high or box.q3))
    return np.asarray((levels < low - cloud.plot.slack) | (levels > high + cloud.plot.slack))


def _without_repeated(cloud: Cloud, boxes: Trace, index: int, members: Indices) -> Indices:
    """Where the dots are jittered, the box may draw each outlier once more on its middle line."""
    levels, off = cloud.levels[members], abs(cloud.places[members] - boxes.points[index, cloud.along])
    beyond = _beyond_whiskers(cloud, boxes, index, levels)
    centred = off < 0.05 + 0.5 * (cloud.plot.slack - 1)
    twins = (abs(levels[:, None] - levels[beyond & ~centred]) < cloud.plot.slack).any(axis=1)
    twins &= (centred & ~beyond).sum() < 0.15 * len(members)
    # Or it draws them in a look of their own.
    foreign = ~np.isin(cloud.looks[members], cloud.looks[members[~beyond]])
    twins |= foreign & (abs(levels[:, None] - levels[~foreign]) < cloud.plot.slack).any(axis=1)
    return np.asarray(members[~(beyond & centred & twins)])


def _add_outliers(cloud: Cloud, trace: Trace, index: int, members: Indices) -> None:
    fields = trace.more.get(index, {})
    if "box" in fields and len(members):
        beyond = members[_beyond_whiskers(cloud, trace, index, cloud.levels[members])]
        trace.add(index, box=fields["box"].but(outliers=tuple(map(point, cloud.points[beyond]))))
        if cloud.doubted[beyond].sum() > 1:
            trace.add(index, doubt=CROWDED_OUTLIERS)


def _by_their_dots(cloud: Cloud, traces: list[Trace], groups: list[Indices]) -> list[tuple[Trace, list[Indices]]]:
    """Each series with its marks' dots. Bars may all look alike, and the legend tell them apart by their dots."""
    whole, keys = as_one(traces), [key for own in (cloud.plot.keys, *cloud.plot.other_keys[:1]) for key in own]
    alike: dict[Look, list[int]] = defaultdict(list)
    for index, members in enumerate(groups):
        # Dots of several keys tell their own groups apart, and not the bars.
        mixed = len(keys_for([cloud.traces[look] for look in set(cloud.looks[members].tolist())], keys)) > 1
        alike[cloud.look_of(members) if len(members) and not mixed else Look()].append(index)
    dotted = [(replace(part_of(whole, np.array(own)), look=look), own) for look, own in alike.items()]
    if len(keys_for([trace for trace, _ in dotted], keys)) > len(keys_for(traces, keys)):
        return [(trace, [groups[index] for index in own]) for trace, own in dotted]
    starts = np.cumsum([0, *(len(trace.points) for trace in traces)]).tolist()
    return [(trace, groups[start : start + len(trace.points)]) for trace, start in zip(traces, starts, strict=False)]
