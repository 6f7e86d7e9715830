"""Charts whose data are drawn markers: scattered, over categories, as bubbles, or joined by lines."""

from collections.abc import Sequence

import numpy as np

from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, point
from exchart.core.words import Word
from exchart.reader.glyphs import COVERS, Glyphs
from exchart.reader.labels import likeness, pair_up
from exchart.reader.layout import Layout, UnreadableError
from exchart.reader.legend import legend_of
from exchart.reader.maps import distances
from exchart.reader.marker_series import series_among
from exchart.reader.markers import CLEAR, LIKELY
from exchart.reader.series import names_beside
from exchart.reader.tracers.bubbles import are_bubbles, measured, size_keys
from exchart.reader.tracers.courses import Indices, hidden, linked, stations_of, twins
from exchart.reader.tracers.dots import frame_of
from exchart.reader.tracers.frames import PRECISION
from exchart.reader.wanted import Wanted

# The likeness from which a key, perhaps misread, names a template's series.
SAME_NAME = 0.6
# Squared distances between looks: what leaves a marker's series open, and what makes it a stranger to all.
UNDECIDED, STRANGE = 1.0, 8.0
# The log odds from which a marker may have another under it.
COVERING = -1.0


def trace_scatter(layout: Layout, words: Sequence[Word], found: Glyphs, wanted: Wanted) -> Chart:
    """`found` is all that may be a marker, likeliest first."""
    if not (count := int((found.chances > LIKELY).sum())):
        raise UnreadableError("no markers were found")
    sizes: tuple[tuple[float, float], ...] = ()
    if bubbles := are_bubbles(found[:count]):
        labels, keys, sizes = size_keys(layout, words)
        words = [word for word in words if word not in labels]
        found = measured(layout, found[(distances(found.centres, keys.centres) > keys.sizes / 3).all(axis=1)])
        count = int((found.chances > LIKELY).sum())
    frame, markers = frame_of(layout, words, found[:count], wanted), found[:count]
    legend = [key.name for key in legend_of(layout, words)]
    # A template's only series is the whole chart, unless it is one of several in the legend.
    lone = len(wanted.series) == 1 and (len(legend) < 2 or likeness(wanted.series, legend).max() < SAME_NAME)
    names, unlike = series_among(layout, words, found, len(wanted.series), bubbles)
    if lone:
        names, unlike = names if len(names) == 1 else [""], unlike.min(axis=1, keepdims=True)
    names, members = members_of(layout, markers, names, unlike[:count])
    doubts = frame.chart.reasons
    if wanted.counts and not wanted.xs and len(names) <= len(wanted.series):
        if (seen := sum(map(len, members))) != sum(wanted.counts):
            doubts += (f"the chart seems to have {seen} markers, and the template has {sum(wanted.counts)}",)
        if len(names) == unlike.shape[1]:
            members = as_counted(found, members, names, unlike, wanted)
    if not any(names) and layout.kind == "line":
        ends = np.array([max(found.centres[own].tolist(), default=[0, 0]) for own in members])
        names = names_beside(words, ends)
    doubted, series = doubts_of(found, members, unlike), []
    for name, own in zip(names, members, strict=True):
        marks = (
            Mark(
                at=point(found.centres[index]),
                radius=found.sizes[index] / 2 if bubbles else None,
                uncertainty=PRECISION + frame.miss,
                doubt=doubted[index],
            )
            for index in own
        )
        series.append(Series(name=name, marks=tuple(sorted(marks, key=lambda mark: frame.chart.position(mark) or 0))))
    return frame.holding(series).but(sizes=sizes, reasons=doubts)


def members_of(layout: Layout, markers: Glyphs, names: list[str], unlike: Floats) -> tuple[list[str], list[Indices]]:
    """The markers of each series. One that hides another series' marker is in both."""
    stations, owners = stations_of(markers), unlike.argmin(axis=1)
    if layout.kind == "line":
        lines = twins(stations, owners, len(names))
        names = [names[line] if line not in lines[:index] else "" for index, line in enumerate(lines)]
        owners = linked(layout, markers, stations, unlike[:, lines])
    members = [np.flatnonzero(owners == index) for index in range(len(names))]
    if len(names) > 1 and np.mean([len(set(owners[station])) > 1 for station in stations]) > 0.4:
        members = [np.array([*own, *hidden(layout, markers, stations, own)], int) for own in members]
    return names, members


def as_counted(
    found: Glyphs, members: list[Indices], names: list[str], unlike: Floats, wanted: Wanted
) -> list[Indices]:
    """As many markers in each series as a template has: the likeliest, and then those that may cover another."""
    chosen, total = np.sort(np.concatenate(members)), sum(wanted.counts)
    covering = 1 / (1 + np.exp(-found.traits[:, COVERS])) * found.chances
    spare = np.where(np.isin(np.arange(len(found)), chosen), covering, found.chances)
    more = np.argsort(-spare)[: max(total - len(chosen), 0)]
    chosen = np.concatenate([chosen, more])[:total]
    named = pair_up(1 - likeness(wanted.series, names), 1 - SAME_NAME)
    if len(named) < len(wanted.series):
        by_size = np.argsort([len(own) for own in members], kind="stable")
        named = dict(zip(np.argsort(wanted.counts, kind="stable").tolist(), by_size.tolist(), strict=False))
    if len(named) < len(wanted.series) or len(names) == 1:
        return [chosen] if len(names) == 1 else members
    seats = np.repeat([named[index] for index in range(len(named))], wanted.counts)
    costs = np.sqrt(unlike[chosen]) - np.column_stack([np.isin(chosen, own) for own in members])
    owners = seats[list(pair_up(costs[:, seats]).values())]
    return [chosen[owners == index] for index in range(len(names))]


def doubts_of(found: Glyphs, members: list[Indices], unlike: Floats) -> list[str]:
    uses, apart = np.bincount(np.concatenate(members), minlength=len(found)), np.sort(unlike, axis=1)
    second = apart[:, 1] if apart.shape[1] > 1 else np.inf
    doubts = {
        "one marker seems to hide another": uses > 1,
        "the marker may hide another": found.traits[:, COVERS] > COVERING,
        "the marker looks like none of the series": apart[:, 0] > STRANGE,
        "the marker could belong to another series": second - apart[:, 0] < UNDECIDED,
        "the marker is faint or partly hidden": found.chances < CLEAR,
    }
    return np.select(list(doubts.values()), list(doubts), "").tolist()
