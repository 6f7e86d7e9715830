"""Whether a chart shows groups of samples, whatever the network takes it for, and then its marks."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exchart.core.record import Floats
from exchart.core.template import Template
from exchart.core.words import Word
from exchart.reader.raster.bars.bodies import Bar
from exchart.reader.raster.groups.boxes import are_boxes, outlined_in
from exchart.reader.raster.groups.columns import Columns
from exchart.reader.raster.groups.dot_plots import as_dot_plot
from exchart.reader.raster.groups.dots import dots_of, without_misread
from exchart.reader.raster.groups.found import (
    Groups,
    are_grouped,
    categories_of,
)
from exchart.reader.raster.groups.solids import as_bars, as_boxes, as_violins
from exchart.reader.raster.legend import away_from, legend_of
from exchart.reader.raster.lines.combined import has_subjects
from exchart.reader.raster.markers.detection import LIKELY, marker_peaks
from exchart.reader.raster.network.channels import UNREAD, Heat
from exchart.reader.raster.network.layout import Layout

# The network's chance from which boxes or violins are looked for.
CONCEIVABLE = 0.02
# The share of the picture that a few violins cover.
LEAST_BODIES = 0.002
# The network sees up to so many times as many markers as there are.
SPARE = 1.2


def trace_groups(layout: Layout, words: Sequence[Word], template: Template | None) -> Groups | None:
    """None for any other chart, and for bars or boxes that the network sees well."""
    violins = layout.chances[-len(UNREAD) :][UNREAD.index("violin plot")] > CONCEIVABLE
    if layout.kind not in ("bar", "box", "line", "scatter") and not violins:
        return None
    peaks, _ = marker_peaks(layout, words, LIKELY / 2)
    boxed = violins or layout.chance_of("box") > CONCEIVABLE
    # To the network, violins are bodies in a chart of markers.
    boxed |= layout.kind == "scatter" and (layout.heat[Heat.BODY] > 0.5).mean() > LEAST_BODIES
    paired = layout.kind == "bar" and has_subjects(layout)
    if not (boxed or paired or len(peaks) > 4) or not (categories := categories_of(layout, words)):
        return None
    if not (boxed or paired or are_grouped(peaks, categories)):
        return None
    # Lines have a marker for each key in each category, and groups of samples have more.
    if (
        layout.kind == "line"
        and not boxed
        and len(peaks) < SPARE * len(legend_of(layout, words)) * len(categories.places)
    ):
        return None
    given = layout.frame and layout.frame.kind
    layout = replace(layout, horizontal=bool(categories.along))
    dots = dots_of(layout, words)
    # A few that are large, or not round, are more likely small boxes.
    columns = Columns(
        layout,
        categories.along,
        dots if are_grouped(dots.centres, categories) else dots[dots.glyphs.circles & (dots.glyphs.sizes < layout.em)],
    )
    words = without_misread(words, dots)
    keys = legend_of(layout, words)
    outlined = [one for one in outlined_in(columns) if away_from(keys, _middle(layout, one.body)).all()]
    if given in (None, "box") and (found := as_violins(columns, words, outlined, categories, template)):
        return found
    if are_boxes(outlined) and given in (None, "box"):
        return as_boxes(columns, words, outlined, template)
    # The network may have taken a dotted fill for dots.
    if paired or (layout.kind != "bar" and not len(dots) and given in (None, "bar")):
        return as_bars(columns, words, categories, template)
    if layout.kind == "bar" or not are_grouped(dots.centres, categories):
        return None
    if given in (None, "bar") and (found := as_bars(columns, words, categories, template)):
        return found
    return as_dot_plot(columns, words, categories, outlined) if given in (None, "scatter") else None


def _middle(layout: Layout, body: Bar) -> Floats:
    return np.array([(body.place, body.middle)])[:, :: -1 if layout.horizontal else 1]
