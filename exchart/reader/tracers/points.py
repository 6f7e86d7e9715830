"""Lines or markers: which of the two are the data, whatever the chart is called."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

import cv2
import numpy as np

from exchart.core.chart import Chart
from exchart.core.words import Word
from exchart.reader.channels import STRIDE, Heat
from exchart.reader.check import SURE_OF_KIND
from exchart.reader.glyphs import INK, Glyphs
from exchart.reader.layout import Layout, UnreadableError
from exchart.reader.markers import CLEAR, POSSIBLE, markers_of
from exchart.reader.tracers.lines import trace_lines
from exchart.reader.tracers.scatter import trace_scatter
from exchart.reader.wanted import Wanted

# The share of the lines' ink that may run where no markers lead it.
STRAY = 0.25
# A smoothed line leaves the straight leg between two markers by up to this share of its length.
BOW = 0.1
# Markers whose inks differ by less, where black is 2 from white, are of one colour.
ONE_COLOUR = 0.3


def trace_points(layout: Layout, words: Sequence[Word], wanted: Wanted) -> Chart:
    found = markers_of(layout, words, POSSIBLE)
    clear = found[found.chances > CLEAR]
    if layout.kind == "scatter":
        chart = trace_scatter(layout, words, found, wanted)
        unsure = layout.kind_confidence < SURE_OF_KIND and stray_share(layout, chart) > STRAY
        return chart.but(reasons=chart.reasons + ("there may be lines too, which were not read",) * unsure)
    if len(clear) > 2:
        with suppress(UnreadableError):
            chart = trace_scatter(layout, words, found, wanted)
            if stray_share(layout, chart) < STRAY and serves(chart, clear, wanted):
                return chart
    chart, unsure = trace_lines(layout, words, wanted), layout.kind_confidence < SURE_OF_KIND
    return chart.but(reasons=chart.reasons + ("this may not be a line chart",) * unsure)


def stray_share(layout: Layout, chart: Chart) -> float:
    """Of the lines' ink, how much does not run from one marker of a series to the next."""
    ink = layout.heat[Heat.LINE] > 0.5
    covered = np.zeros(ink.shape, np.uint8)
    for series in chart.series:
        cells = np.array([mark.at for mark in series.marks]).reshape(-1, 2) // STRIDE
        for start, end in pairwise(cells):
            width = 5 + int(2 * BOW * np.hypot(*(end - start)))
            cv2.line(covered, start.astype(int).tolist(), end.astype(int).tolist(), 1, width)
    return float((ink & (covered == 0)).sum() / (ink.sum() + ink.shape[1] / 4))


def serves(chart: Chart, markers: Glyphs, wanted: Wanted) -> bool:
    """Whether a line chart's markers give the table that is asked for, and give it better than its lines would."""
    if chart.categories:
        # Over categories a line's colour finds its value even under other markers.
        hues = markers.traits[:, INK] - markers.traits[:, INK].mean(axis=1, keepdims=True)
        once = all(len({mark.category for mark in one.marks}) == len(one.marks) for one in chart.series)
        return once and len(chart.series) > 1 and bool(np.ptp(hues, axis=0).max() < ONE_COLOUR)
    if wanted.xs and chart.x:
        apart = abs(wanted.places(chart.x, wanted.xs)[:, None] - markers.centres[:, 0])
        return bool((apart.min(axis=1) < np.median(markers.sizes) / 2).all())
    return not wanted.categories and sum(len(one.marks) for one in chart.series) >= 0.8 * sum(wanted.counts)
