"""From a picture to a chart, in six stages."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from exchart.core.asked import has_row_per_mark, with_rows
from exchart.core.chart import Chart
from exchart.core.numbers import parse_number
from exchart.core.record import Pixels
from exchart.core.template import Template
from exchart.core.words import Role, Word
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.doubts import NoChartError, UnreadableError
from exchart.reader.interpret.filling import fill
from exchart.reader.interpret.labels import text_of
from exchart.reader.interpret.wanted import wanted_of
from exchart.reader.raster.axes.axis_ticks import straight_ticks
from exchart.reader.raster.bars.bare_boxes import bare_boxes
from exchart.reader.raster.bars.bars import trace_bars
from exchart.reader.raster.bars.bins import as_asked
from exchart.reader.raster.bars.box_plots import trace_boxes
from exchart.reader.raster.check import check
from exchart.reader.raster.debug import show_chart, show_layout
from exchart.reader.raster.error_bars.ends import with_error_bars
from exchart.reader.raster.kinds import reconsidered
from exchart.reader.raster.legend import without_pieces_of_keys
from exchart.reader.raster.lines.areas import is_stacked, trace_areas
from exchart.reader.raster.lines.points import trace_points
from exchart.reader.raster.markers import glyphs
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.locate import WEIGHTS, locate
from exchart.reader.raster.network.runtime import session
from exchart.reader.raster.ocr import alphabets, numerals
from exchart.reader.raster.ocr.recogniser import model_file
from exchart.reader.raster.ocr.text import read_text
from exchart.reader.raster.polar.pie import trace_pie
from exchart.reader.raster.polar.radar import trace_radar
from exchart.reader.raster.printed import with_printed
from exchart.reader.raster.second_axis import with_second_axis

TRACERS = {"bar": trace_bars, "line": trace_points, "scatter": trace_points, "pie": trace_pie, "radar": trace_radar}
TRACERS |= {"box": trace_boxes, "histogram": trace_bars, "area": trace_areas}


def read_chart(
    image: Pixels,
    template: Template | None = None,
    *,
    frame: Chart | None = None,
    threads: int = 0,
    debug: Path | None = None,
) -> Chart:
    """A picture that gives no table gives a failed chart, with the reason. `threads` 0 is every core.

    The kind and any axes of `frame` are taken as given, and the marks are traced with them.
    """
    chart = read_located(locate(image, threads, frame and frame.but(series=())), template, threads, debug)
    return as_given(chart, frame) if frame else chart


def read_located(layout: Layout, template: Template | None, threads: int, debug: Path | None) -> Chart:
    words = without_pieces_of_keys(layout, read_text(layout, threads))
    if debug:
        show_layout(debug, layout, words)
    try:
        chart = measure(layout, words, template, debug).moved(layout.move.inverse)
    except UnreadableError as error:
        chart = salvaged(layout, words).but(status="failed", issues=error.chart.issues)
    return chart


def salvaged(layout: Layout, words: Sequence[Word]) -> Chart:
    """The axes that could be calibrated on a chart that gave no table, so that a person need only set the rest."""
    chart = Chart(kind=layout.kind, horizontal=layout.horizontal)
    values = "x" if layout.horizontal else "y"
    names = {"scatter": "xy", "line": "y", "area": "y", "bar": values, "box": values, "histogram": "xy"}.get(
        layout.kind or "", ""
    )
    axes = {name: calibrate(straight_ticks(layout, words, "xy".index(name), wrapped=False)).axis for name in names}
    return chart.but(**axes).moved(layout.move.inverse)


def load_networks(threads: int) -> None:
    """Now, so that the first picture need not wait for them."""
    for file in (WEIGHTS, numerals.WEIGHTS, alphabets.WEIGHTS, glyphs.WEIGHTS, model_file()):
        session(file, threads)


def as_given(chart: Chart, frame: Chart) -> Chart:
    """With the very axes that were set, and not their round trip through the network's pixels."""
    axes = {name: axis for name in ("x", "y", "y2") if (axis := getattr(frame, name)) and axis.scale != "category"}
    if chart.polar and frame.polar and frame.polar.radial:
        return chart.but(polar=chart.polar.but(centre=frame.polar.centre, radial=frame.polar.radial))
    return chart if chart.polar else chart.but(**axes)


def measure(layout: Layout, words: Sequence[Word], template: Template | None, debug: Path | None) -> Chart:
    layout = as_asked(reconsidered(layout, words), template)
    # A photograph may pass for a heat map, but has no scale.
    if layout.unread and len({number.value for word in words if (number := parse_number(word.text))}) > 2:
        name = "contour plot or a map" if layout.unread in ("contour plot", "map") else layout.unread
        raise UnreadableError(f"this seems to be a {name}, which is not read")
    if layout.kind is None:
        raise NoChartError
    if layout.kind == "box" and not (layout.heat[Heat.BODY] > 0.5).any() and not bare_boxes(layout):
        # Dots with error bars look much like boxes.
        layout = replace(layout, kind="scatter", kind_confidence=layout.chance_of("scatter"))
    if layout.kind == "line" and not (layout.frame and layout.frame.kind) and is_stacked(layout):
        layout = replace(layout, kind="area", kind_confidence=layout.chance_of("line", "area"))
    assert layout.kind
    by_rows = template and has_row_per_mark(layout.kind, template)
    wanted = wanted_of(None if by_rows else template, layout.kind, layout.horizontal, words)
    chart = TRACERS[layout.kind](layout, words, wanted)
    if by_rows and chart.kind == "bar":
        # The axis has shown that what looked like a histogram has categories, which the template can help to find.
        return measure(replace(layout, kind="bar"), words, template, debug)
    chart = with_error_bars(layout, with_second_axis(layout, words, chart))
    chart = chart.but(title=text_of((word for word in words if word.text not in chart.categories), Role.TITLE))
    if debug:
        show_chart(debug, "3-calibrate", layout, chart.but(series=()))
        show_chart(debug, "4-trace", layout, chart)
    chart = fill(with_printed(chart, words), wanted)
    if template and by_rows:
        chart, doubts = with_rows(chart, template)
        chart = chart.but(reasons=(*chart.reasons, *doubts))
    if debug:
        show_chart(debug, "5-name", layout, chart)
    chart = check(layout, chart)
    if debug:
        show_chart(debug, "6-check", layout, chart)
    return chart
