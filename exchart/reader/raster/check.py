"""Stage six: decide whether the table can be trusted, and say why not."""

from exchart.core.chart import Chart
from exchart.core.issues import noted
from exchart.reader.interpret.doubts import UnreadableError, mark_doubts, name_doubts
from exchart.reader.panels.plots import has_inset, plot_areas
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.layout import Layout

# Under this chance the kind of chart is a guess.
SURE_OF_KIND = 0.8


def check(layout: Layout, chart: Chart) -> Chart:
    if not any(series.marks for series in chart.series):
        raise UnreadableError("no marks were found")
    own = [new for issue in chart.issues for new in noted(issue.code, issue.text)]
    return chart.but(issues=()).doubted(
        *noted("kind", *picture_doubts(layout, chart)), *own, *name_doubts(chart), *mark_doubts(chart)
    )


def picture_doubts(layout: Layout, chart: Chart) -> list[str]:
    doubts = []
    # Lines and markers often give the same table, and their tracer says so where they would not.
    either = layout.chance_of("line", "scatter") if layout.kind in ("line", "scatter") else 0
    # Bars and histograms are told apart by their axis, whichever the network takes them for.
    twin = {"bar": layout.chance_of("histogram"), "histogram": layout.chance_of("bar")}.get(layout.kind or "", 0)
    if max(layout.kind_confidence + twin, either) < SURE_OF_KIND:
        doubts.append(f"this may not be a {layout.kind} chart")
    if has_inset(layout):
        doubts.append("the plot seems to hold an inset, whose marks may be among those that were read")
    elif len(layout.panels if layout.frame else plot_areas(layout)) > 1 and not any(
        axis and axis.beyond for axis in (chart.x, chart.y)
    ):
        doubts.append("the picture seems to hold several charts: crop it to one")
    left, top, right, bottom = (round(side / STRIDE) for side in layout.plot)
    lines, bodies = (layout.heat[[Heat.LINE, Heat.BODY], top:bottom, left:right] > 0.6).any(axis=1).mean(axis=1)
    bars_alone = chart.kind == "bar" and not any(series.kind for series in chart.series)
    if (bars_alone and lines > 0.35) or (layout.kind in ("line", "scatter") and bodies > 0.15):
        doubts.append(
            f"the chart seems to have other marks besides those of a {layout.kind} chart, which were not read"
        )
    return doubts
