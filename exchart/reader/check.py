"""Stage six: decide whether the table can be trusted, and say why not."""

from itertools import pairwise

from exchart.core.chart import Chart, Mark, Series
from exchart.core.dates import iso_date
from exchart.reader.alphabets import UNREAD
from exchart.reader.channels import STRIDE, Heat
from exchart.reader.labels import quoted
from exchart.reader.layout import Layout, UnreadableError
from exchart.reader.panels import has_inset, plot_areas

# Under this chance the kind of chart is a guess.
SURE_OF_KIND = 0.8


def check(layout: Layout, chart: Chart) -> Chart:
    if not any(series.marks for series in chart.series):
        raise UnreadableError("no marks were found")
    reasons = [*picture_doubts(layout, chart), *chart.reasons, *name_doubts(chart), *mark_doubts(chart)]
    return chart.but(status="check" if reasons else "ok", reasons=tuple(map(sentence, dict.fromkeys(reasons))))


def sentence(reason: str) -> str:
    return f"{reason}."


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


def name_doubts(chart: Chart) -> list[str]:
    doubts = []
    if empty := [series.name for series in chart.series if not series.marks]:
        doubts.append(f"no marks were found for {quoted(empty)}")
    # Without any legend, bars and boxes are told apart by their places, and their tracer says if it is unsure.
    placed = chart.kind in ("bar", "box") and not any(series.name or series.kind for series in chart.series)
    if len(chart.series) > 1 and not placed and not all(series.name for series in chart.series):
        doubts.append("some series have no name: check that they are told apart rightly")
    names = [series.name for series in chart.series]
    twice = [name for name in dict.fromkeys(names) if name and names.count(name) > 1]
    if twice := twice + [name for name, after in pairwise(chart.categories) if name and name == after]:
        doubts.append(f"{quoted(twice)} was read twice: check the names")
    if unread := [name for name in (*names, *chart.categories) if UNREAD in name]:
        doubts.append(f"{quoted(unread)} has letters that could not be read, or is in a script that is not read")
    if nameless := chart.categories.count(""):
        doubts.append(f"{nameless} of the {len(chart.categories)} categories have no label")
    return doubts


def mark_doubts(chart: Chart) -> list[str]:
    places: dict[str, list[str]] = {}
    for series in chart.series:
        for mark in series.marks:
            if mark.doubt and (mark.cell or not chart.template):
                places.setdefault(mark.doubt, []).append(name_of(chart, series, mark))
    return [f"{quoted(names, 3)}: {doubt}" for doubt, names in places.items()]


def name_of(chart: Chart, series: Series, mark: Mark) -> str:
    if mark.category is not None:
        place = chart.categories[mark.category] or f"category {mark.category + 1}"
    else:
        x = chart.x.value_at(mark.at) if chart.x else 0
        place = iso_date(x) if chart.x and chart.x.scale == "date" else f"x = {x:.4g}"
    return f"{series.name}, {place}" if series.name and len(chart.series) > 1 else place
