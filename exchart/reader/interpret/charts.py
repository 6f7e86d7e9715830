"""From a scene to its charts: axes, legends, series, names, and what is left over."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from exchart.core.chart import Chart, Source
from exchart.core.rects import Rect, around
from exchart.reader.interpret.axes.rows import with_numbers_apart
from exchart.reader.interpret.cartesian import chart_of
from exchart.reader.interpret.doubts import UnreadableError, sentence
from exchart.reader.interpret.figure import Figure
from exchart.reader.interpret.kinds.pie import find_pies, pie_chart
from exchart.reader.interpret.kinds.radar import find_webs, radar_chart
from exchart.reader.interpret.leftovers import checked
from exchart.reader.interpret.panels import box_of, heading_of, in_reading_order, share_out, straight_plots
from exchart.reader.interpret.plot import Plot
from exchart.reader.scene import Scene

# A picture that covers this share of a plot holds its marks.
PICTURED = 0.25


@dataclass(frozen=True)
class Panel:
    # Failed, with the reason, where the plot's shapes were not understood.
    chart: Chart
    # The plot's own, and with its labels and its heading.
    area: Rect
    box: Rect
    # Whether it has any shapes or a picture, which a colour bar's or a sketch's axis may not.
    has_ink: bool


def interpret(scene: Scene, caption: str = "") -> list[Panel]:
    """In reading order."""
    figure = Figure(replace(scene, texts=with_numbers_apart(scene.texts)), caption)
    readers: dict[Plot, Callable[[Plot], Chart]] = {}
    for pie in find_pies(figure):
        readers[Plot(figure, pie.box, scene.em)] = partial(pie_chart, pie=pie)
    for web in find_webs(figure):
        if not any(plot.area.share_in(web.box) > 0.5 for plot in readers):
            readers[Plot(figure, web.box, scene.em)] = partial(radar_chart, web=web)
    straight, legends = straight_plots(figure, [plot.area.grown(scene.em) for plot in readers])
    readers |= dict.fromkeys(straight, chart_of)
    plots = list(readers)
    share_out(figure, plots, legends)
    ordered = [plots[index] for index in in_reading_order([plot.area for plot in plots])]
    return [_panel(plot, readers[plot], several=len(plots) > 1) for plot in ordered]


def _panel(plot: Plot, read: Callable[[Plot], Chart], several: bool) -> Panel:
    shapes, area = len(plot.free), plot.area
    pictured = any(area.share_in(picture) > PICTURED for picture in plot.figure.scene.pictures)
    heading = heading_of(plot, several) if plot.sides else None
    plot.claim(heading[2] if heading else ())
    try:
        chart = checked(plot, read(plot))
    except UnreadableError as error:
        reason = "its marks are an embedded picture" if pictured else str(error)
        chart = Chart(status="failed", reasons=(sentence(reason),))
    letter, title, texts = heading or heading_of(plot, several)
    chart = chart.but(title=title, source=Source(letter=letter))
    return Panel(chart, area, around((box_of(plot), *(text.box for text in texts))), bool(shapes) or pictured)
