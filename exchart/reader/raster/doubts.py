"""What the network's maps say against a reading of them."""

from exchart.core.issues import Issue, noted
from exchart.reader.panels.plots import has_inset, plot_areas
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.tracing import Tracing

# Under this chance the kind of chart is a guess.
SURE_OF_KIND = 0.8


def picture_doubts(layout: Layout, tracing: Tracing) -> tuple[Issue, ...]:
    # Lines and markers often give the same table, and their tracer says so where they would not.
    either = layout.chance_of("line", "scatter") if layout.kind in ("line", "scatter") else 0
    # Bars and histograms are told apart by their axis, whichever the network takes them for.
    alike = {"bar": layout.chance_of("histogram"), "histogram": layout.chance_of("bar")}.get(layout.kind or "", 0)
    unsure = max(layout.kind_confidence + alike, either) < SURE_OF_KIND
    issues = noted("kind", f"this may not be a {layout.kind} chart" * unsure)
    if has_inset(layout):
        issues += noted("file", "the plot seems to hold an inset, whose marks may be among those that were read")
    elif len(layout.panels if layout.frame else plot_areas(layout)) > 1 and layout.heat[Heat.BREAK].max() < 0.3:
        issues += noted("kind", "the picture seems to hold several charts: crop it to one")
    left, top, right, bottom = (round(side / STRIDE) for side in layout.plot)
    lines, bodies = (layout.heat[[Heat.LINE, Heat.BODY], top:bottom, left:right] > 0.6).any(axis=1).mean(axis=1)
    bars_alone = tracing.kind == "bar" and not any(series.kind for series in tracing.series)
    if (bars_alone and lines > 0.35) or (layout.kind in ("line", "scatter") and bodies > 0.15):
        reason = f"the chart seems to have other marks besides those of a {layout.kind} chart, which were not read"
        issues += noted("unexplained ink", reason)
    return issues
