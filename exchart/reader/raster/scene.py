"""From what the networks saw in a picture to its scene."""

from collections.abc import Sequence

from exchart.core.rects import Rect
from exchart.core.template import Template
from exchart.core.words import Word
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.axes.ticks import AxisTicks
from exchart.reader.located import Located
from exchart.reader.raster.axes.axis_ticks import second_ticks, straight_ticks
from exchart.reader.raster.axes.further_axes import further_ticks, label_tints
from exchart.reader.raster.doubts import picture_doubts
from exchart.reader.raster.error_bars.caps import with_capped_ends
from exchart.reader.raster.error_bars.ends import with_error_bars
from exchart.reader.raster.ink.bands import with_bands
from exchart.reader.raster.ink.strokes import Closeup
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.ocr.text import read_notes
from exchart.reader.raster.offers import are_groups, dots_over_bars, summing_strokes, ticks_on_steps
from exchart.reader.raster.shapes import shapes_of, text_of
from exchart.reader.raster.tracers import trace, with_its_kind
from exchart.reader.raster.tracing import Tracing
from exchart.reader.scene import Scene, Shape


def scene_of(layout: Layout, words: Sequence[Word], template: Template | None = None) -> Scene:
    """In the network's pixels. A template only tells the tracers how many series to expect, and where to look.

    Raises `UnreadableError` where no marks are found.
    """
    layout = with_its_kind(layout, words, template)
    tracing, bands = with_bands(layout, trace(layout, words, template))
    ticks = (tracing.radial,) if tracing.radial else () if tracing.polar else _straight_ticks(layout, words, tracing)
    tracing, offered = (tracing, []) if tracing.polar else _with_parts(layout, words, tracing, ticks, bool(bands))
    shapes = [*shapes_of(layout, tracing), *bands, *offered]
    unnamed = len(tracing.series) > 1 and tracing.kind == "line" and not any(one.name for one in tracing.series)
    texts = [text_of(word) for word in read_notes(layout, words)] if unnamed else []
    located = _located(layout, words, tracing, ticks, shapes)
    return Scene(layout.picture.shape[1::-1], texts, shapes, origin="measured", located=located)


def _with_parts(
    layout: Layout, words: Sequence[Word], tracing: Tracing, ticks: Sequence[AxisTicks], banded: bool
) -> tuple[Tracing, list[Shape]]:
    """With its error bars, and the shapes that may be further parts of its marks."""
    closeup = Closeup(layout, Rect(*layout.plot).grown(4))
    if tracing.kind in ("box", "area"):
        return tracing, []
    if tracing.kind in ("bar", "histogram"):
        dots = dots_over_bars(layout, words, tracing)
        return with_capped_ends(closeup, with_error_bars(layout, tracing, [1 - tracing.horizontal]), bool(dots)), dots
    scaled = [_has_scale(one) and not (tracing.slots and not way) for way, one in enumerate(ticks[:2])]
    along = int(not scaled[1] and tracing.kind == "scatter")
    if are_groups(tracing, ticks[along], scaled[along]):
        return tracing, summing_strokes(closeup, tracing, along)
    ways = [way for way in (0, 1) if (scaled[way] or way != along) and not banded]
    return with_error_bars(layout, tracing, ways), ticks_on_steps(closeup, tracing, layout.em)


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
        for along in (way for way in (0, 1) if not _has_scale(own[way])):
            own[along] = straight_ticks(layout, words, along, wrapped=True)
    return *own, *further_ticks(layout, words)


def _has_scale(ticks: AxisTicks) -> bool:
    return bool(ticks.given or any(map(str.isdigit, "".join(ticks.texts)))) and calibrate(ticks).axis is not None
