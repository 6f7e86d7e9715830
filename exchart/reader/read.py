"""From a picture to a chart, in six stages."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from exchart.core.chart import Chart
from exchart.core.record import Pixels
from exchart.core.template import Template
from exchart.core.words import Role, Word
from exchart.reader import numerals
from exchart.reader.calibrate import calibrate
from exchart.reader.check import check, sentence
from exchart.reader.debug import show_chart, show_layout
from exchart.reader.filling import fill
from exchart.reader.labels import text_of
from exchart.reader.layout import Layout, UnreadableError
from exchart.reader.locate import WEIGHTS, locate
from exchart.reader.printed import with_printed
from exchart.reader.recogniser import model_file
from exchart.reader.rulings import straight_ruling
from exchart.reader.runtime import session
from exchart.reader.text import read_text
from exchart.reader.tracers.bars import trace_bars
from exchart.reader.tracers.lines import trace_lines
from exchart.reader.tracers.pie import trace_pie
from exchart.reader.tracers.radar import trace_radar
from exchart.reader.tracers.scatter import trace_scatter
from exchart.reader.wanted import wanted_of

TRACERS = {"bar": trace_bars, "line": trace_lines, "scatter": trace_scatter, "pie": trace_pie, "radar": trace_radar}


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
    words = read_text(layout, threads)
    if debug:
        show_layout(debug, layout, words)
    try:
        chart = measure(layout, words, template, debug).moved(layout.move.inverse)
    except UnreadableError as error:
        chart = salvaged(layout, words).but(status="failed", reasons=(sentence(str(error)),))
    return chart


def salvaged(layout: Layout, words: Sequence[Word]) -> Chart:
    """The axes that could be calibrated on a chart that gave no table, so that a person need only set the rest."""
    chart = Chart(kind=layout.kind, horizontal=layout.horizontal)
    names = {"scatter": "xy", "line": "y", "bar": "x" if layout.horizontal else "y"}.get(layout.kind or "", "")
    axes = {name: calibrate(straight_ruling(layout, words, "xy".index(name), wrapped=False)).axis for name in names}
    return chart.but(**axes).moved(layout.move.inverse)


def load_networks(threads: int) -> None:
    """Now, so that the first picture need not wait for them."""
    for file in (WEIGHTS, numerals.WEIGHTS, model_file()):
        session(file, threads)


def as_given(chart: Chart, frame: Chart) -> Chart:
    """With the very axes that were set, and not their round trip through the network's pixels."""
    axes = {name: axis for name in ("x", "y") if (axis := getattr(frame, name)) and axis.scale != "category"}
    if chart.polar and frame.polar and frame.polar.radial:
        return chart.but(polar=chart.polar.but(centre=frame.polar.centre, radial=frame.polar.radial))
    return chart if chart.polar else chart.but(**axes)


def measure(layout: Layout, words: Sequence[Word], template: Template | None, debug: Path | None) -> Chart:
    if layout.unread:
        raise UnreadableError(f"this seems to be a {layout.unread}, which is not read")
    if layout.kind is None:
        raise UnreadableError("no chart was found in the picture")
    if not (template and layout.kind == "line" and any(point.x is None for point in template.points)):
        return traced(layout, words, template, debug)
    # A few markers with a fitted line look like a line chart. The template's count of points says which it is.
    as_scatter = replace(layout, kind="scatter")
    try:
        chart = traced(layout, words, template, debug)
    except UnreadableError:
        return traced(as_scatter, words, template, debug)
    with suppress(UnreadableError):
        if misfit(chart, template) and not misfit(scatter := traced(as_scatter, words, template, None), template):
            return scatter
    return chart


def misfit(chart: Chart, template: Template) -> int:
    """How many marks have no blank, and blanks no mark."""
    marks = [mark for series in chart.series for mark in series.marks]
    return len(marks) + len(template.points) - 2 * sum(mark.cell is not None for mark in marks)


def traced(layout: Layout, words: Sequence[Word], template: Template | None, debug: Path | None) -> Chart:
    assert layout.kind
    wanted = wanted_of(template, layout, words)
    chart = TRACERS[layout.kind](layout, words, wanted)
    chart = chart.but(title=text_of((word for word in words if word.text not in chart.categories), Role.TITLE))
    if debug:
        show_chart(debug, "3-calibrate", layout, chart.but(series=()))
        show_chart(debug, "4-trace", layout, chart)
    chart = fill(with_printed(chart, words), wanted)
    if debug:
        show_chart(debug, "5-name", layout, chart)
    chart = check(layout, chart)
    if debug:
        show_chart(debug, "6-check", layout, chart)
    return chart
