"""From what the networks saw in a picture to its scene."""

from collections.abc import Sequence
from dataclasses import replace

from exchart.core.rects import Rect
from exchart.core.template import Template
from exchart.core.words import Word
from exchart.reader.interpret.axes.ticks import AxisTicks
from exchart.reader.located import Located
from exchart.reader.raster.axes.axis_ticks import second_ticks, straight_ticks
from exchart.reader.raster.axes.further_axes import further_ticks, label_tints
from exchart.reader.raster.axes.second_lines import with_second_lines
from exchart.reader.raster.doubts import picture_doubts
from exchart.reader.raster.error_bars.ends import with_error_bars
from exchart.reader.raster.error_bars.gridlines import with_ruled_errors
from exchart.reader.raster.groups.found import has_scale
from exchart.reader.raster.groups.solids import with_bar_parts
from exchart.reader.raster.groups.tracing import trace_groups
from exchart.reader.raster.ink.bands import with_bands
from exchart.reader.raster.lines.survival import table_texts, trace_survival
from exchart.reader.raster.lines.x_grid import has_markers
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.ocr.text import read_notes
from exchart.reader.raster.offers import ticks_on_steps
from exchart.reader.raster.shapes import shapes_of, text_of
from exchart.reader.raster.tracers import trace, with_its_kind
from exchart.reader.raster.tracing import Tracing
from exchart.reader.scene import Scene, Shape, Text


def scene_of(layout: Layout, words: Sequence[Word], template: Template | None = None) -> Scene:
    """In the network's pixels. A template only tells the tracers how many series to expect, and where to look.

    Raises `UnreadableError` where no marks are found.
    """
    words = with_second_lines(words)
    layout, tracing, parts, texts = _traced(layout, words, template)
    ticks = (tracing.radial,) if tracing.radial else () if tracing.polar else _straight_ticks(layout, words, tracing)
    shapes = [*shapes_of(layout, tracing), *parts]
    located = _located(layout, words, tracing, ticks, shapes)
    return Scene(layout.picture.shape[1::-1], texts, shapes, origin="measured", located=located)


def _traced(
    layout: Layout, words: Sequence[Word], template: Template | None
) -> tuple[Layout, Tracing, list[Shape], list[Text]]:
    """The layout with its kind, its marks, the shapes that may be parts of those, and the texts that may name them."""
    if survival := trace_survival(layout, words):
        (tracing, bands), layout, notes = survival, replace(layout, kind="line"), read_notes(layout, words)
        tracing, bands = (tracing, bands) if bands else with_bands(layout, tracing)
        within = [text_of(word) for word in notes if word.centre[1] <= layout.plot[3]]
        texts = [*within * _are_unnamed(tracing), *table_texts(layout, (*words, *notes))]
        return layout, tracing, [*bands, *ticks_on_steps(layout, tracing)], texts
    if groups := trace_groups(layout, words, template):
        return *groups, []
    layout = with_its_kind(layout, words, template)
    tracing, bands = with_bands(layout, trace(layout, words, template))
    tracing, offered = (tracing, []) if tracing.polar else _with_parts(layout, words, tracing, bool(bands))
    texts = [text_of(word) for word in read_notes(layout, words)] if _are_unnamed(tracing) else []
    return layout, tracing, [*bands, *offered], texts


def _are_unnamed(lines: Tracing) -> bool:
    return len(lines.series) > 1 and lines.kind == "line" and not any(one.name for one in lines.series)


def _with_parts(layout: Layout, words: Sequence[Word], tracing: Tracing, banded: bool) -> tuple[Tracing, list[Shape]]:
    """With its error bars, and the shapes that may be further parts of its marks."""
    if tracing.kind in ("box", "area"):
        return tracing, []
    if tracing.kind in ("bar", "histogram"):
        return with_bar_parts(layout, words, tracing)
    ticks = _straight_ticks(layout, words, tracing)[:2]
    scaled = [has_scale(one) and not (tracing.slots and not way) for way, one in enumerate(ticks)]
    along = int(not scaled[1] and tracing.kind == "scatter")
    ways = [way for way, own in enumerate(scaled) if (own or way != along) and not banded]
    tracing = with_error_bars(layout, tracing, ways)
    if 1 - along in ways and has_markers(layout):
        tracing = with_ruled_errors(layout, tracing, 1 - along)
    return tracing, ticks_on_steps(layout, tracing)


def _located(
    layout: Layout, words: Sequence[Word], tracing: Tracing, ticks: tuple[AxisTicks, ...], shapes: Sequence[Shape]
) -> Located:
    colours = list({shape.style.colour: None for shape in shapes if shape.style.appearance})
    return Located(
        area=Rect(*map(float, layout.plot)),
        kind=tracing.kind,
        em=layout.em,
        horizontal=tracing.horizontal,
        ticks=ticks,
        top=None if tracing.polar else second_ticks(layout, words, 0),
        tints=label_tints(layout, words, ticks[1:], colours) if len(ticks) > 2 else (),
        slots=tracing.slots,
        polar=tracing.polar,
        rim=tracing.rim,
        names={str(index): series.name for index, series in enumerate(tracing.series)},
        words=tracing.words or tuple(words),
        sizes=tracing.sizes,
        issues=picture_doubts(layout, tracing) + tracing.issues,
    )


def _straight_ticks(layout: Layout, words: Sequence[Word], tracing: Tracing) -> tuple[AxisTicks, ...]:
    """Labels that may be names are joined where they are wrapped."""
    if tracing.kind != "scatter":
        own = [straight_ticks(layout, words, along, wrapped=along == tracing.horizontal) for along in (0, 1)]
    else:
        own = [straight_ticks(layout, words, along, wrapped=False) for along in (0, 1)]
        for along in (way for way in (0, 1) if not has_scale(own[way])):
            own[along] = straight_ticks(layout, words, along, wrapped=True)
    return *own, *further_ticks(layout, words)
