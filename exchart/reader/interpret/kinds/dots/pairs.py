"""The lines that join one subject's dots from group to group."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from exchart.core.record import Indices
from exchart.reader.interpret.kinds.dots.cloud import Cloud
from exchart.reader.interpret.looks import Look
from exchart.reader.interpret.plot import Plot, Solids, Trace
from exchart.reader.scene import Shape

# No subject is followed through more groups than this.
MOST_GROUPS = 24
Links = dict[Shape, list[int]]


def _crossing(plot: Plot, along: int) -> list[Shape]:
    """The strokes that go on along the axis of categories with every leg."""
    strokes = [one for one in plot.free if not one.closed and len(one.points) <= MOST_GROUPS]
    steps = ((one, np.diff(one.points[:, along])) for one in strokes[:3000])
    return [one for one, own in steps if own.min() > 0.5 * plot.em or own.max() < -0.5 * plot.em]


def links_in(cloud: Cloud, owners: Indices, reach: float) -> Links:
    """Each with the dot at each of its vertices. A line may be drawn without its dots' jitter, by up to `reach`."""
    along, slack, links = cloud.along, cloud.plot.slack, {}
    for stroke in _crossing(cloud.plot, along):
        aside, off = (abs(stroke.points[:, way, None] - cloud.points[:, way]) for way in (along, 1 - along))
        touching = np.hypot(aside, off) < 0.75 * cloud.size + slack
        sloping = np.ptp(stroke.points[:, 1 - along]) > slack
        costs = np.where(touching | ((off < slack) & (aside < reach) & sloping), off + 0.02 * aside, np.inf)
        dots = costs.argmin(axis=1)
        if np.isfinite(costs.min(axis=1)).all() and len(set(owners[dots].tolist())) > 1:
            links[stroke] = dots.tolist()
    return links


def are_subjects(links: Links) -> bool:
    """And no series, each of which has a pen of its own."""
    return len(links) >= max(3, 2.5 * len({stroke.style for stroke in links}))


def in_pairs(groups: Sequence[Indices], links: Links) -> list[Indices] | None:
    """The groups with their dots in one order, if a line for each dot runs through all of them."""
    if len(groups) < 2 or not links:
        return None
    sets = [set(members.tolist()) for members in groups]
    lines = [[dot for own in sets for dot in dots if dot in own] for dots in links.values()]
    whole = [line for line in lines if len(line) == len(groups)]
    return list(np.array(whole).T) if {len(members) for members in groups} == {len(whole)} else None


def bare_subjects(plot: Plot, solids: Solids) -> list[Trace]:
    """The vertices of many lines from bar to bar, which have no dots."""
    places = np.concatenate([trace.points[:, solids.along] for trace in solids.traces])
    strokes = [
        one
        for one in _crossing(plot, solids.along)
        if abs(one.points[:, solids.along, None] - places).min(axis=1).max() < 0.5 * solids.width + plot.slack
    ]
    sloping = Counter(one.style for one in strokes if min(one.box.width, one.box.height) > plot.slack)
    own = [one for one in strokes if sloping[one.style] > 3]
    if not own:
        return []
    points = np.vstack([one.points for one in own])
    return [Trace("scatter", Look(line=own[0].style), points, own[0].order, own[0].uncertainty)]
