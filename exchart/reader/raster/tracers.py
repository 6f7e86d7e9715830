"""Each kind of chart has its tracer, and all with straight axes may have error bars."""

from collections.abc import Sequence
from dataclasses import replace

from exchart.core.asked import has_row_per_mark
from exchart.core.numbers import parse_number
from exchart.core.template import Template
from exchart.core.words import Word
from exchart.reader.interpret.doubts import NoChartError, NotReadError
from exchart.reader.interpret.wanted import wanted_of
from exchart.reader.raster.bars.bars import trace_bars
from exchart.reader.raster.bars.bins import as_asked
from exchart.reader.raster.bars.box_plots import trace_boxes
from exchart.reader.raster.kinds import reconsidered
from exchart.reader.raster.lines.areas import as_stack_or_lines, trace_areas
from exchart.reader.raster.lines.points import trace_points
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.polar.pie import trace_pie
from exchart.reader.raster.polar.radar import trace_radar
from exchart.reader.raster.tracing import Tracing

TRACERS = {"bar": trace_bars, "line": trace_points, "scatter": trace_points, "pie": trace_pie, "radar": trace_radar}
TRACERS |= {"box": trace_boxes, "histogram": trace_bars, "area": trace_areas}


def with_its_kind(layout: Layout, words: Sequence[Word], template: Template | None) -> Layout:
    """Raises `UnreadableError` for a picture that no tracer reads."""
    layout = as_asked(reconsidered(layout, words), template)
    # A photograph may pass for a heat map, but has no scale.
    if layout.unread and len({number.value for word in words if (number := parse_number(word.text))}) > 2:
        name = "contour plot or a map" if layout.unread in ("contour plot", "map") else layout.unread
        raise NotReadError(f"this seems to be a {name}, which is not read")
    if layout.kind is None:
        raise NoChartError
    if layout.kind == "box" and not (layout.heat[Heat.BODY] > 0.5).any():
        # Dots with error bars look much like boxes.
        return replace(layout, kind="scatter", kind_confidence=layout.chance_of("scatter"))
    if layout.kind in ("line", "area") and not (layout.frame and layout.frame.kind):
        return as_stack_or_lines(layout, words)
    return layout


def trace(layout: Layout, words: Sequence[Word], template: Template | None) -> Tracing:
    assert layout.kind
    by_rows = template and has_row_per_mark(layout.kind, template)
    wanted = wanted_of(None if by_rows else template, layout.kind, layout.horizontal, words)
    tracing = TRACERS[layout.kind](layout, words, wanted)
    if by_rows and tracing.kind == "bar":
        # The axis has shown that what looked like a histogram has categories, which the template can help to find.
        return trace(replace(layout, kind="bar"), words, template)
    return tracing
