"""From markers to the points of each series: those that are seen, those that are hidden, and a template's count."""

from dataclasses import dataclass, replace

import numpy as np

from exchart.core.record import Floats, Indices
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.labels import likeness
from exchart.reader.interpret.wanted import Wanted
from exchart.reader.raster.markers.detection import CLEAR, LIKELY, STRANGE
from exchart.reader.raster.markers.glyphs import Glyphs
from exchart.reader.raster.markers.occlusion import SURE, SUSPECT, bulges_of, neighbours
from exchart.reader.raster.markers.shared_x import columns_of, hidden, in_step, lines_of_looks, linked
from exchart.reader.raster.network.layout import Layout

# The likeness from which a key, perhaps misread, names a template's series.
SAME_NAME = 0.6
# Squared distances between looks that differ by less leave a marker's series open.
UNDECIDED = 1.0
# RGB levels by which a bulge must be more like another series than like its own marker.
OTHER_COLOUR = 40
OPEN, UNDER = "the marker could belong to another series", "the marker is all but hidden"


@dataclass(frozen=True)
class Candidate:
    """What may be a point. Those with a chance over `LIKELY` are, unless a template has another count."""

    at: Floats
    size: float
    chance: float
    series: int
    # How much speaks against each series.
    costs: Floats
    doubt: str
    is_hidden: bool = False


def seen_candidates(
    layout: Layout, found: Glyphs, names: list[str], unlike: Floats, more_series: bool
) -> tuple[list[str], list[Candidate]]:
    """The series' names, and each glyph's candidate. With `more_series`, lines whose markers look alike are parted."""
    doubts, owners = doubts_of(found, unlike), unlike.argmin(axis=1)
    columns = columns_of(found[found.chances > LIKELY])
    if layout.kind == "line" or in_step(columns, owners):
        more_series &= layout.kind == "line"
        lines = lines_of_looks(columns, owners, len(names)) if more_series else np.arange(len(names))
        names = [names[line] if line not in lines[:index] else "" for index, line in enumerate(lines)]
        unlike = unlike[:, lines]
        owners = linked(layout, found, columns, unlike)
    rows = zip(found.centres, found.sizes.tolist(), found.chances, owners, np.sqrt(unlike), doubts, strict=True)
    return names, [Candidate(*row) for row in rows]


def with_hidden(layout: Layout, markers: Glyphs, candidates: list[Candidate]) -> list[Candidate]:
    """With what may lie under each marker: a series that has none at that x, or whatever makes it bulge."""
    owners, candidates = np.array([one.series for one in candidates[: len(markers)]]), list(candidates)
    clearness, ways = bulges_of(layout, markers, owners)
    bulging = clearness > SUSPECT
    missed = hidden(layout, markers, owners, bulging)
    # On lines, a series that hides is missed at its column, and a bulge is more often a line or an error bar.
    most = 1 if layout.kind == "line" else 1.2
    for index, top in enumerate(candidates[: len(markers)]):
        at, chance = top.at + ways[index] * bulging[index], LIKELY * min(clearness[index] / SURE, most)
        under = replace(top, at=at, chance=chance, costs=0 * top.costs, doubt=UNDER, is_hidden=True)
        if index in missed:
            candidates += [replace(under, chance=1.2 * LIKELY, series=series) for series in missed[index]]
        elif bulging[index]:
            candidates[index] = replace(top, doubt="the marker is larger than the others, and may hide one")
            candidates.append(replace(under, series=series_under(layout, markers, owners, index, ways[index])))
        else:
            candidates.append(under)
    return candidates


def series_under(layout: Layout, markers: Glyphs, owners: Indices, index: int, way: Floats) -> int:
    """The series whose edge has the colour of a marker's bulge. Among those of one colour, the marker's own."""
    ahead, size = way / np.linalg.norm(way), markers.sizes[index]
    bulge = layout.colours(markers.centres[index] + ahead * 0.5 * size + way / 2)
    apart = np.full(owners.max() + 1, np.inf)
    for series in np.unique(owners):
        own = markers[np.flatnonzero(owners == series)[:20]]
        edges = layout.colours(own.centres + 0.4 * own.sizes[:, None] * ahead)
        apart[series] = np.linalg.norm(np.median(edges, axis=0) - bulge) - OTHER_COLOUR * (series == owners[index])
    return int(apart.argmin())


def as_counted(candidates: list[Candidate], names: list[str], wanted: Wanted) -> tuple[list[str], list[Candidate]]:
    """The series in a template's order, by name or else by size, and as many likeliest points as it has in each."""
    chosen, alike = (
        sorted(candidates, key=lambda one: -one.chance)[: sum(wanted.counts)],
        likeness(wanted.series, names),
    )
    seen = np.bincount([one.series for one in chosen], minlength=len(names))
    order = list(pair_up(1e-3 * abs(np.subtract.outer(wanted.counts, seen)) - alike * (alike > SAME_NAME)).values())
    if tuple(seen[order]) != wanted.counts:
        seats = np.repeat(order, wanted.counts).tolist()
        costs = np.array([one.costs - (np.arange(len(names)) == one.series) for one in chosen])
        chosen = [
            chosen[i] if seats[seat] == chosen[i].series else replace(chosen[i], series=seats[seat], doubt=OPEN)
            for i, seat in pair_up(costs[:, seats]).items()
        ]
    return [names[index] for index in order], [replace(one, series=order.index(one.series)) for one in chosen]


def doubts_of(found: Glyphs, unlike: Floats) -> list[str]:
    apart = np.sort(unlike, axis=1)
    second = apart[:, 1] if apart.shape[1] > 1 else np.inf
    crowded, _ = neighbours(found.centres[found.chances > LIKELY], float(np.median(found.sizes)))
    # A lone pair is told apart reliably. Where several overlap, one more is often under them.
    doubts = {
        "markers crowd here, and may hide another": np.bincount(crowded, minlength=len(found)) * (len(crowded) > 2) > 0,
        "the marker looks like none of the series": apart[:, 0] > STRANGE,
        OPEN: second - apart[:, 0] < UNDECIDED,
        "the marker is faint or partly hidden": found.chances < CLEAR,
    }
    return list(np.select(list(doubts.values()), list(doubts), "").tolist())
