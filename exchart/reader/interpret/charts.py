"""From a scene to its charts: axes, legends, series, names, and what is left over."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from exchart.core.chart import Chart, Source
from exchart.core.issues import noted
from exchart.core.rects import Rect, around
from exchart.core.template import Template
from exchart.reader.interpret.axes.colour_bars import claim_colour_bars
from exchart.reader.interpret.axes.number_rows import with_numbers_apart
from exchart.reader.interpret.axes.webs import Web, find_webs
from exchart.reader.interpret.cartesian import chart_of
from exchart.reader.interpret.doubts import NotReadError, UnreadableError
from exchart.reader.interpret.figure import Figure
from exchart.reader.interpret.kinds.colours.heat_maps import claim_heat_maps, heat_map_chart
from exchart.reader.interpret.kinds.pie import find_pies, pie_chart
from exchart.reader.interpret.kinds.polar import polar_chart
from exchart.reader.interpret.kinds.radar import radar_chart
from exchart.reader.interpret.kinds.survival.at_risk import claim_risk_tables
from exchart.reader.interpret.leftovers import checked, leftovers
from exchart.reader.interpret.located import located_chart, located_plot
from exchart.reader.interpret.panels import box_of, heading_of, in_reading_order, share_out, straight_plots
from exchart.reader.interpret.plot import Plot
from exchart.reader.interpret.templates import filled
from exchart.reader.scene import Scene

# A picture that covers this share of a plot holds its marks.
PICTURED = 0.25
# So many shapes may be left over in a plot that is understood, however few marks it has.
MOST_LEFT = 15


@dataclass(frozen=True, eq=False)
class Panel:
    # Failed, with the reason, where it gives no table.
    chart: Chart
    plot: Plot
    # Round the plot with its labels and its heading.
    box: Rect
    # False where its shapes made no sense, or most of them are left over, so that its picture may say more.
    is_understood: bool

    @property
    def area(self) -> Rect:
        return self.plot.area


def interpret(scene: Scene, caption: str = "", template: Template | None = None) -> list[Panel]:
    """In reading order. An axis with nothing drawn at it, and a table with numbered rows, are no panels."""
    figure = Figure(replace(scene, texts=with_numbers_apart(scene.texts)), caption, template)
    if located := scene.located:
        plot = located_plot(figure, located)
        chart, _ = _chart(plot, partial(located_chart, located=located))
        return [Panel(chart, plot, plot.area, is_understood=True)]
    readers: dict[Plot, Callable[[Plot], Chart]] = {}
    for pie in find_pies(figure):
        readers[Plot(figure, pie.box, scene.em)] = partial(pie_chart, pie=pie)
    for web in find_webs(figure):
        if not any(plot.area.share_in(web.box) > 0.5 for plot in readers):
            readers[Plot(figure, web.box, scene.em)] = partial(_round_chart, web=web)
    figure.colour_scales.extend(claim_colour_bars(figure))
    figure.colour_bars.extend(scale.box for scale in figure.colour_scales)
    heat_maps = claim_heat_maps(figure)
    readers |= {plot: partial(heat_map_chart, heat_map=own) for plot, own in heat_maps.items()}
    claim_risk_tables(figure)
    straight, legends = straight_plots(figure, [plot.area.grown(scene.em) for plot in readers])
    straight = [one for one in straight if all(other.area.share_in(one.area) < 0.5 for other in heat_maps)]
    readers |= dict.fromkeys(straight, chart_of)
    plots = list(readers)
    share_out(figure, plots, legends)
    plots = [plot for plot in plots if not plot.sides or plot.shapes or plot in heat_maps or _is_pictured(plot)]
    figure.areas.extend(plot.area for plot in plots)
    ordered = [plots[index] for index in in_reading_order([plot.area for plot in plots])]
    panels = [_panel(plot, readers[plot], several=len(plots) > 1) for plot in ordered]
    used = {key for plot in plots for key in plot.used_keys}
    if any(len(legend.keys) > 1 and used.isdisjoint(legend.keys) for legend in legends):
        panels = [_beside_unused_legend(panel) for panel in panels]
    return [panel for panel in panels if not panel.chart.has_issue("no chart")]


def _round_chart(plot: Plot, web: Web) -> Chart:
    return polar_chart(plot, web) or radar_chart(plot, web)


def _beside_unused_legend(panel: Panel) -> Panel:
    """A legend that fits no panel may be meant for any that has no names."""
    chart = panel.chart
    if (
        chart.status != "ok"
        or chart.sizes
        or chart.kind == "pie"
        or chart.form == "forest"
        or any(series.name for series in chart.series)
    ):
        return panel
    issues = noted("names", "a legend of the figure fits none of its series, and may be meant for this one")
    return replace(panel, chart=chart.doubted(*issues))


def _is_pictured(plot: Plot) -> bool:
    return any(plot.area.share_in(picture) > PICTURED for picture in plot.figure.scene.pictures)


def _panel(plot: Plot, read: Callable[[Plot], Chart], several: bool) -> Panel:
    heading = heading_of(plot, several) if plot.sides else None
    if heading:
        plot.letter = heading[0]
        plot.claim(heading[2])
    chart, understood = _chart(plot, read)
    letter, title, texts = heading or heading_of(plot, several)
    chart = chart.but(title=title, source=Source(letter=letter))
    return Panel(
        chart, plot, around((box_of(plot), plot.reach or plot.area, *(text.box for text in texts))), understood
    )


def _chart(plot: Plot, read: Callable[[Plot], Chart]) -> tuple[Chart, bool]:
    understood = False
    try:
        chart = read(plot)
        left, marks = len(leftovers(plot)), sum(len(series.marks) for series in chart.series)
        understood = left < max(MOST_LEFT, marks / 2)
        if _is_pictured(plot) and chart.kind != "heatmap":
            plot.doubt("unexplained ink", "part of the plot is an embedded picture, whose marks were not read")
        return checked(plot, filled(chart, plot.figure.template) if plot.figure.template else chart), understood
    except UnreadableError as error:
        pictured = _is_pictured(plot) and not understood
        failed = Chart.failed("unreadable", "its marks are an embedded picture") if pictured else error.chart
        return failed, understood or isinstance(error, NotReadError)
