"""Charts whose data are drawn markers: scattered, over categories, as bubbles, or joined by lines."""

from collections.abc import Sequence

import numpy as np

from exchart.core.chart import Kind, Mark, Series
from exchart.core.issues import noted
from exchart.core.record import point
from exchart.core.words import Word
from exchart.reader.interpret.axes.categories import Slots
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.labels import likeness
from exchart.reader.interpret.wanted import Wanted
from exchart.reader.polylines import distances
from exchart.reader.raster.appearance import names_beside
from exchart.reader.raster.legend import legend_of
from exchart.reader.raster.markers.bubbles import are_bubbles, measured, size_legend
from exchart.reader.raster.markers.candidates import SAME_NAME, as_counted, seen_candidates, with_hidden
from exchart.reader.raster.markers.detection import LIKELY, POSSIBLE, markers_of, passed_over
from exchart.reader.raster.markers.series import series_among
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.tracing import Tracing


def trace_scatter(layout: Layout, words: Sequence[Word], slots: Slots | None, wanted: Wanted) -> Tracing:
    scale = size_legend(layout, words)
    words = [word for word in words if word not in scale.labels]
    found = markers_of(layout, words, POSSIBLE, any_size=bool(scale.sizes))
    issues = noted("unexplained ink", *passed_over(layout, words, found))
    if bubbles := bool(scale.sizes) or are_bubbles(found):
        is_key = (distances(found.centres, scale.keys.centres) < scale.keys.sizes / 2).any(axis=1)
        found = measured(layout, found[np.flatnonzero(~is_key)])
    if not len(markers := found[found.chances > LIKELY]):
        raise UnreadableError("no markers were found")
    names, unlike = series_among(layout, words, found, len(wanted.series), bubbles)
    legend = [key.name for key in legend_of(layout, words)]
    # A template's only series is the whole chart, unless it is one of several in the legend.
    if len(wanted.series) == 1 and (len(legend) < 2 or likeness(wanted.series, legend).max() < SAME_NAME):
        names, unlike = names if len(names) == 1 else [""], unlike.min(axis=1, keepdims=True)
    names, candidates = seen_candidates(layout, found, names, unlike, more_series=not wanted.series)
    candidates = candidates if bubbles else with_hidden(layout, markers, candidates)
    points = [one for one in candidates if one.chance > LIKELY]
    if wanted.counts and not wanted.xs and len(names) == len(wanted.series):
        if len(points) != sum(wanted.counts):
            issues += noted(
                "template", f"the chart seems to have {len(points)} markers, and the template has {sum(wanted.counts)}"
            )
        names, points = as_counted(candidates, names, wanted)
    members = [[one for one in points if one.series == index] for index in range(len(names))]
    if not any(names) and layout.kind == "line":
        names = names_beside(words, np.array([max((point(one.at) for one in own), default=(0, 0)) for own in members]))
    series = []
    for name, own in zip(names, members, strict=True):
        marks = (Mark(at=point(one.at), radius=one.size / 2 if bubbles else None, doubt=one.doubt) for one in own)
        series.append(Series(name=name, marks=tuple(sorted(marks, key=lambda mark: mark.at[0]))))
    kind: Kind = "line" if layout.kind == "line" else "scatter"
    size, hidden = float(np.median(markers.sizes)), frozenset(point(one.at) for one in points if one.is_hidden)
    return Tracing(kind, tuple(series), slots, issues, sizes=scale.sizes, marker=size, hidden=hidden)
