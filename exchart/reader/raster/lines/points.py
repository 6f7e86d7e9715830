"""Lines or markers: which of the two are the data, whatever the chart is called."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from exchart.core.axes import Axis
from exchart.core.record import Floats
from exchart.core.words import Word
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.axes.categories import Slots, given_slots
from exchart.reader.interpret.axes.ticks import AxisTicks
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.filling import BESIDE
from exchart.reader.interpret.wanted import Wanted
from exchart.reader.polylines import distances
from exchart.reader.raster.axes.axis_ticks import straight_ticks
from exchart.reader.raster.colours import ONE_COLOUR
from exchart.reader.raster.doubts import SURE_OF_KIND
from exchart.reader.raster.legend import legend_of
from exchart.reader.raster.lines.cut_ends import with_cut_ends
from exchart.reader.raster.lines.lines import lines_of, trace_lines
from exchart.reader.raster.lines.strokes import evenly
from exchart.reader.raster.lines.x_grid import Course, is_continuous, slots_of
from exchart.reader.raster.markers.detection import LIKELY, POSSIBLE, SWARM, marker_peaks, markers_of
from exchart.reader.raster.markers.scatter import trace_scatter
from exchart.reader.raster.markers.shared_x import DRAWN
from exchart.reader.raster.network.channels import EMBEDDING, STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import sample, widened
from exchart.reader.raster.tracing import Tracing

# The share of the lines' ink that may run where no markers lead it.
STRAY = 0.25
# A smoothed line leaves the straight leg between two markers by up to this share of its length.
BOW = 0.1
# The share of the way from marker to marker that a line chart's lines must run.
JOINED = 0.6
# Markers overrule the likeliest kind only if it leaves this chance to others.
MAYBE = 0.03
# A line with this many points to each of its markers is a curve.
DENSE = 6
# No line chart has more markers that can be told apart.
MOST_JOINED = 600


def trace_points(layout: Layout, words: Sequence[Word], wanted: Wanted) -> Tracing:
    places, heights = marker_peaks(layout, words, POSSIBLE)
    # Among thousands of markers the network sees lines everywhere, and only a close look finds most of them.
    if len(places) > SWARM and not wanted.categories and len(markers_of(layout, words)) > MOST_JOINED:
        layout = replace(layout, kind="scatter", kind_confidence=layout.chance_of("scatter"))
    # A scatter chart has markers, however faint.
    places = places[heights >= (min(LIKELY, heights.max(initial=0) / 2) if layout.kind == "scatter" else LIKELY)]
    unsure = layout.kind_confidence < SURE_OF_KIND
    # Where markers lie beside the lines, those are fits.
    beside = len(places) > 2 and (sample(layout.heat[Heat.LINE], places) > DRAWN).mean() < 0.5
    if layout.kind == "scatter" or (beside and not wanted.categories and layout.kind_confidence < 1 - MAYBE):
        layout = replace(layout, kind="scatter")
        tracing = trace_scatter(layout, words, None, wanted)
        unsure = unsure and stray_share(layout, tracing) > STRAY
        if unsure and len(legend_of(layout, words)) > len(tracing.series):
            with suppress(UnreadableError):
                lines = trace_lines(replace(layout, kind="line"), words, wanted)
                if (both := with_bare_lines(tracing, lines)) is not tracing:
                    return both.doubted("kind", "this may not be a line chart")
        return tracing.doubted("kind", "there may be lines too, which were not read" * unsure)
    marked = None
    with suppress(UnreadableError):
        marked = marked_lines(layout, words, places, wanted) if len(places) > 2 else None
    if marked is None:
        tracing = trace_lines(layout, words, wanted)
        dense = sum(len(series.marks) for series in tracing.series) > DENSE * len(places) > 2 * DENSE
        doubts = ("this may not be a line chart",) * unsure
        doubts += ("the lines were read as curves, though their markers may be the only data",) * dense
        return tracing.doubted("kind", *doubts)
    uneven = len({len(series.marks) for series in marked.series}) > 1
    if is_doubted(marked) or uneven or len(legend_of(layout, words)) > len(marked.series):
        # A line may show the values whose markers are faint or hidden, and a series may have no markers at all.
        with suppress(UnreadableError):
            lines = trace_lines(layout, words, wanted)
            if completes(lines, marked) or is_plainer(lines, marked):
                return lines
            return with_bare_lines(marked, lines)
    return marked


def with_bare_lines(marked: Tracing, lines: Tracing) -> Tracing:
    """With the legend's series that have no markers. A line that only runs through another's markers is a fit."""
    known = {series.name: series for series in marked.series if series.marks}
    markers = [mark.at for series in marked.series for mark in series.marks]
    bare = [series for series in lines.series if series.name not in known]
    if not bare or not all(known) or not all(one.name and one.marks for one in bare):
        return marked
    if lines.categories != marked.categories or len(lines.series) - len(bare) < len(known):
        return marked
    if any((distances(markers, evenly(line, 2)).min(axis=1) < BESIDE).mean() > 0.5 for line in lines_of(bare)):
        return marked
    return lines.but(series=tuple(known.get(series.name, series) for series in lines.series))


def is_doubted(tracing: Tracing) -> bool:
    return bool(tracing.issues) or any(mark.doubt for series in tracing.series for mark in series.marks)


def is_plainer(lines: Tracing, marked: Tracing) -> bool:
    """Whether sure lines explain what look like doubtful markers, or like series without keys: thick dashes."""
    vertices, markers = ([mark for series in tracing.series for mark in series.marks] for tracing in (lines, marked))
    fewer, names = len(vertices) <= len(markers), [series.name for series in marked.series]
    if fewer and any(names) and [series.name for series in lines.series] == list(filter(None, names)) != names:
        return not any(mark.doubt for mark in vertices)
    return not is_doubted(lines) and np.mean([bool(mark.doubt) for mark in markers]).item() > (0.5 if fewer else 0.7)


def completes(lines: Tracing, marked: Tracing) -> bool:
    """Whether the lines have a value at each of their markers, and at no x where none has a marker."""
    vertices = [[mark.at for mark in series.marks] for series in lines.series]
    # A line that starts under another's marker seems to start at its rim, so there the marker is believed.
    markers = [
        [
            mark.at
            for index, mark in enumerate(series.marks)
            if not mark.doubt or (not index and mark.at in marked.hidden)
        ]
        for series in marked.series
    ]
    if len(vertices) != len(markers) or not all(vertices):
        return False
    xs, others = ([mark.at[0] for series in tracing.series for mark in series.marks] for tracing in (marked, lines))
    if not lines.categories and abs(np.subtract.outer(others, xs)).min(axis=1).max() > BESIDE:
        return False
    names = [series.name for series in lines.series]
    for series, own in zip(marked.series, markers, strict=True):
        named = [line for name, line in zip(names, vertices, strict=True) if series.name in (name, "")]
        if not any((distances(own, line).min(axis=1) < BESIDE / 2).all() for line in named):
            return False
    return True


def marked_lines(layout: Layout, words: Sequence[Word], places: Floats, wanted: Wanted) -> Tracing | None:
    """A line chart as its markers give it, unless its lines would give it better."""
    axis_ticks, tints = straight_ticks(layout, words, 0, wrapped=True), layout.looks(places)[:, EMBEDDING:]
    axis = calibrate(axis_ticks).axis
    slots = given_slots(axis_ticks, layout.frame) or marked_slots(axis_ticks, axis, places[:, 0], wanted)
    if not (axis or slots):
        return None
    # Over categories a line's colour finds its value even under other markers.
    if slots and np.ptp(tints, axis=0).max() > ONE_COLOUR:
        return None
    tracing = with_cut_ends(layout, trace_scatter(layout, words, slots, wanted))
    stray = stray_share(layout, tracing)
    if stray > STRAY or drawn_share(layout, tracing) < JOINED or not serves(tracing, axis, wanted):
        return None
    return tracing.doubted("unexplained ink", "some lines lead to no marker that was found" * bool(stray > STRAY / 5))


def marked_slots(axis_ticks: AxisTicks, axis: Axis | None, xs: Floats, wanted: Wanted) -> Slots | None:
    """The categories of markers at these x pixels. Numbers are a scale where markers lie between them."""
    slots = slots_of(axis_ticks, axis, Course(xs.min(), xs.max(), xs, np.ones(len(xs))), wanted)
    if slots and axis and is_continuous(axis_ticks, axis) and not wanted.categories:
        owners, numbered = slots.nearest(xs), any(map(str.isdigit, "".join(axis_ticks.texts)))
        if abs(xs - slots.places[owners]).max() > BESIDE or (numbered and len(set(owners)) < 0.7 * len(slots.places)):
            return None
    return slots


def drawn_share(layout: Layout, tracing: Tracing) -> float:
    """Of the way from marker to marker in each series, how much runs along a line."""
    ink = widened(layout.heat[Heat.LINE], 5)
    legs = [(start.at, end.at) for series in tracing.series for start, end in pairwise(series.marks)]
    starts, ends = np.reshape(legs, (-1, 2, 2)).swapaxes(0, 1)
    lengths = np.linalg.norm(ends - starts, axis=1)
    return float((sample(ink, np.linspace(starts, ends, 9)) > DRAWN).mean(axis=0) @ lengths / (lengths.sum() + 1))


def stray_share(layout: Layout, tracing: Tracing) -> float:
    """Of the lines' ink, how much does not run from one marker of a series to the next."""
    ink = layout.heat[Heat.LINE] > 0.5
    covered = np.zeros(ink.shape, np.uint8)
    for series in tracing.series:
        cells = np.array([mark.at for mark in series.marks]).reshape(-1, 2) // STRIDE
        for start, end in pairwise(cells):
            width = 5 + int(2 * BOW * np.hypot(*(end - start)))
            cv2.line(covered, start.astype(int).tolist(), end.astype(int).tolist(), 1, width)
    return float((ink & (covered == 0)).sum() / (ink.sum() + ink.shape[1] / 4))


def serves(tracing: Tracing, axis: Axis | None, wanted: Wanted) -> bool:
    """Whether a line chart's markers give the table that is asked for."""
    xs = np.array([mark.at[0] for series in tracing.series for mark in series.marks])
    if slots := tracing.slots:
        owners = [slots.nearest(np.array([mark.at[0] for mark in one.marks])) for one in tracing.series]
        once = all(len(set(own)) == len(own) for own in owners)
        whole = min(len(one.marks) for one in tracing.series) > 0.85 * len(tracing.categories)
        return once and whole and len(tracing.series) > 1
    if wanted.xs and axis:
        return bool((abs(wanted.places(axis, wanted.xs)[:, None] - xs).min(axis=1) < BESIDE).all())
    return not wanted.categories and len(xs) >= 0.8 * sum(wanted.counts)
