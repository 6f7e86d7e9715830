"""Groups that are drawn as bars, boxes or violins, with any dots over them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exchart.core.styles import Style
from exchart.core.template import Template
from exchart.core.words import Word
from exchart.reader.interpret.wanted import wanted_of
from exchart.reader.polylines import distances
from exchart.reader.raster.bars.bars import marks_of as bar_marks
from exchart.reader.raster.bars.bodies import Bar, pixel
from exchart.reader.raster.bars.box_plots import boxes_in, in_series, longer_half, marks_of
from exchart.reader.raster.error_bars.caps import with_capped_ends
from exchart.reader.raster.error_bars.ends import with_error_bars, without_inner_stubs
from exchart.reader.raster.error_bars.whiskers import POSSIBLE
from exchart.reader.raster.groups.bars import filled_bars, outlined_bars
from exchart.reader.raster.groups.boxes import Outlined, box_mark
from exchart.reader.raster.groups.columns import BESIDE, Columns
from exchart.reader.raster.groups.dots import NO_DOTS, Dots, dots_of, without_misread
from exchart.reader.raster.groups.found import (
    Categories,
    Groups,
    as_kind,
    offered_dots,
)
from exchart.reader.raster.groups.violins import LINE, outliers_of, quartiles_in, violins_in
from exchart.reader.raster.legend import legend_of
from exchart.reader.raster.markers.detection import LIKELY, marker_peaks
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.shapes import OFFERED, line, measured
from exchart.reader.raster.tracing import Tracing
from exchart.reader.scene import BLACK, Shape


def with_bar_parts(layout: Layout, words: Sequence[Word], bars: Tracing) -> tuple[Tracing, list[Shape]]:
    """Bars with their error bars, and the dots over them."""
    along, lined = int(bars.horizontal), any(series.kind for series in bars.series)
    seen = bars.kind == "bar" and not lined and len(marker_peaks(layout, words, LIKELY / 2)[0]) > 2
    dots = dots_of(layout, words) if seen else NO_DOTS
    if _lie_about(dots, bars):
        bars = bars.but(words=without_misread(bars.words or words, dots))
        return with_capped_ends(Columns(layout, along, dots), bars), offered_dots(layout, dots)
    bars = with_error_bars(layout, bars, [1 - along])
    if layout.heat[[Heat.WHISKER, Heat.END]].max() > POSSIBLE:
        bars = without_inner_stubs(with_capped_ends(Columns(layout, along, NO_DOTS), bars))
    return bars, offered_dots(layout, dots) if len(dots) <= len(bars.marks) else []


def _lie_about(dots: Dots, bars: Tracing) -> bool:
    """Samples lie to both sides of their bar's end. A dotted fill keeps inside it, and signs stand over it."""
    along, marks = int(bars.horizontal), np.reshape([mark.at for mark in bars.marks], (-1, 2))
    if not (len(dots) and len(marks)):
        return False
    owners = abs(dots.centres[:, along, None] - marks[:, along]).argmin(axis=1)
    beyond = dots.centres[:, 1 - along] - marks[owners, 1 - along]
    over, under = (np.bincount(owners, way * beyond > 0, len(marks)) > 0 for way in (-1, 1))
    return bool(3 * (over & under).sum() > (over | under).sum() and 0.1 < (beyond > 0).mean() < 0.9)


def as_bars(
    columns: Columns, words: Sequence[Word], categories: Categories, template: Template | None
) -> Groups | None:
    """Dots, and lines from dot to dot, may keep the network from seeing the bars under them."""
    bars, foot = max(outlined_bars(columns), filled_bars(columns), key=lambda found: len(found[0]))
    if len(bars) < 2 or len(bars) % len(categories.places) or min(bar.width for bar in bars) < 1.5 * columns.dots.size:
        return None
    layout = as_kind(columns.layout, "bar")
    wanted = wanted_of(template, "bar", layout.horizontal, words)
    tracing = in_series(layout, words, wanted, bars, bars, bar_marks(layout, bars, foot)).but(words=tuple(words))
    if not _lie_about(columns.dots, tracing):
        columns = replace(columns, dots=NO_DOTS)
    return Groups(layout, with_capped_ends(columns, tracing), offered_dots(layout, columns.dots))


def as_boxes(
    columns: Columns, words: Sequence[Word], outlined: list[Outlined], template: Template | None
) -> Groups | None:
    layout, dots = as_kind(columns.layout, "box"), columns.dots
    bodies = [one.body for one in outlined]
    seen = boxes_in(layout, legend_of(layout, words)) if columns.layout.kind == "box" else []
    inside = sum((abs(columns.dots_near(one.place, one.width) - one.middle) < one.length / 2).sum() for one in bodies)
    if inside < len(bodies) and all(any(_is_same(body, other) for other in seen) for body in bodies):
        return None
    others = [
        one
        for one in seen
        if abs(one.width - bodies[0].width) < 0.3 * bodies[0].width
        if all(abs(one.place - body.place) > 0.8 * body.width for body in bodies)
    ]
    marks = [box_mark(columns, one, whiskered=True) for one in outlined]
    marks += [mark.but(samples=()) for mark in marks_of(layout, words, others)] if others else []
    swatches = [longer_half(layout, body) for body in (*bodies, *others)]
    wanted = wanted_of(template, "box", layout.horizontal, words)
    tracing = in_series(layout, words, wanted, [*bodies, *others], swatches, marks)
    return Groups(layout, tracing.but(words=tuple(words)), offered_dots(layout, dots))


def _is_same(one: Bar, other: Bar) -> bool:
    return max(abs(one.place - other.place), abs(one.low - other.low), abs(one.high - other.high)) < BESIDE


def as_violins(
    columns: Columns, words: Sequence[Word], outlined: list[Outlined], categories: Categories, template: Template | None
) -> Groups | None:
    """Each is read as the box, the thick line or the three lines inside it."""
    found = violins_in(columns, categories.pitch)
    plain = [one for one in found if one.is_shapely]
    if not plain or len(plain) < 0.5 * len(categories.places):
        return None
    # A squat or a narrow one may pass for another shape, but still has its marks.
    boxes = quartiles_in(found, outlined)
    widest = max(one.body.width for one in plain)
    violins = [one for one in found if one in boxes or (one in plain and one.body.width > 0.2 * widest)]
    if 2 * len(boxes) <= len(violins) or 2 * len(plain) < len(violins) - 1:
        return None
    layout, whiskered = as_kind(columns.layout, "box"), 2 * sum(box.is_whiskered for box in boxes.values()) > len(boxes)
    marks = [box_mark(columns, box, whiskered) for box in boxes.values()]
    for index, (violin, box) in enumerate(boxes.items()) if whiskered else ():
        seen = columns.dots_near(box.body.place, BESIDE * 2)
        missed = (one for one in outliers_of(violin, box) if abs(seen - one[1]).min(initial=np.inf) > 2 * BESIDE)
        marks[index] = marks[index].but(samples=tuple(pixel(layout, *one) for one in missed))
    bodies = [violin.body for violin in boxes]
    if len(violins) == len(categories.places):
        # Half a violin stands beside its label, to leave room for its dots.
        places = dict(zip(violins, categories.places.tolist(), strict=True))
        bodies = [replace(violin.body, place=places[violin]) for violin in boxes]
    wanted = wanted_of(template, "box", layout.horizontal, words)
    # The network has not learnt to tell violins apart, so their colours alone do.
    tinted = replace(layout, embedding=np.zeros_like(layout.embedding))
    tracing = in_series(tinted, words, wanted, bodies, [violin.swatch for violin in boxes], marks)
    tracing = tracing.doubted("series", "some violins give no values" * (len(boxes) < len(violins)))
    way = -1 if layout.horizontal else 1
    outlines = [line(one.outline[:, ::way], Style(fill=BLACK), OFFERED, closed=True) for one in violins]
    # A median's mark may have passed for a dot, and so may a pointed tip.
    tips = [pixel(layout, one.body.place, end) for one in violins for end in (one.body.low, one.body.high)]
    apart = distances(columns.dots.centres, [mark.at for mark in marks] + tips * (columns.dots.size < LINE))
    dots = columns.dots[apart.min(axis=1) > columns.dots.size / 2 + BESIDE * (columns.dots.size < LINE)]
    return Groups(layout, tracing.but(words=tuple(words)), [*measured(layout, outlines), *offered_dots(layout, dots)])
