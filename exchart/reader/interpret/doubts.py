"""Why a chart gives no table, and the doubts that its names and marks raise, however it was read."""

from itertools import pairwise

from exchart.core.chart import Chart, Mark, Series
from exchart.core.dates import iso_date
from exchart.core.issues import Code, Issue, noted
from exchart.core.record import Point
from exchart.reader.interpret.labels import quoted

# Stands for a letter that could not be read, or that is of a script that is not read.
UNREAD = "\ufffd"


class UnreadableError(Exception):
    """The picture gives no table. The message says why, to the user."""

    code: Code = "unreadable"

    @property
    def chart(self) -> Chart:
        return Chart.failed(self.code, str(self))


class NotReadError(UnreadableError):
    """What is drawn is understood and gives no table, so that no other way of reading it would give one."""

    code = "not read"


class NoChartError(UnreadableError):
    code = "no chart"

    def __init__(self, reason: str = "no chart was found in the picture") -> None:
        super().__init__(reason)


def name_doubts(chart: Chart) -> list[Issue]:
    doubts: list[Issue] = []
    if empty := [series.name for series in chart.series if not series.marks]:
        doubts += noted("unused text", f"no marks were found for {quoted(empty)}")
    # Without any legend, bars and boxes are told apart by their places, and their tracer says if it is unsure.
    placed = chart.kind in ("bar", "box") and not any(series.name or series.kind for series in chart.series)
    if len(chart.series) > 1 and not placed and not all(series.name for series in chart.series):
        doubts += noted("names", "some series have no name: check that they are told apart rightly")
    names = [series.name for series in chart.series]
    twice = [name for name in dict.fromkeys(names) if name and names.count(name) > 1]
    if twice := twice + [
        name for name, after in pairwise(chart.categories) if name and name == after and chart.form != "forest"
    ]:
        doubts += noted("names", f"{quoted(twice)} was read twice: check the names")
    if unread := [name for name in (*names, *chart.categories) if UNREAD in name]:
        doubts += noted(
            "names", f"{quoted(unread)} has letters that could not be read, or is in a script that is not read"
        )
    # A lone box needs no name.
    if (nameless := chart.categories.count("")) and (len(chart.categories) > 1 or chart.kind != "box"):
        doubts += noted("categories", f"{nameless} of the {len(chart.categories)} categories have no label")
    return doubts


def mark_doubts(chart: Chart) -> list[Issue]:
    places: dict[str, list[str]] = {}
    for series in chart.series:
        for mark in series.marks:
            if mark.doubt and (mark.cell or not chart.template):
                places.setdefault(mark.doubt, []).append(name_of(chart, series, mark))
    count = sum(len(series.marks) for series in chart.series)
    return [
        Issue(code="marks", text=f"{quoted(names, 3)}: {doubt}.", score=len(names) / count)
        for doubt, names in places.items()
    ]


def name_of(chart: Chart, series: Series, mark: Mark) -> str:
    if mark.category is not None:
        place = chart.categories[mark.category] or f"category {mark.category + 1}"
    else:
        x = chart.x.value_at(mark.at) if chart.x else 0
        place = iso_date(x) if chart.x and chart.x.scale == "date" else f"x = {x:.4g}"
    return f"{series.name}, {place}" if series.name and len(chart.series) > 1 else place


def place_name(chart: Chart, place: Point) -> str:
    """Such as `at "Spring", y = 40`."""
    parts = []
    for name, axis in (("x", chart.x), ("y", chart.y)):
        value = axis.value_at(place) if axis else 0
        if axis and axis.scale == "category" and chart.categories:
            parts.append(f'"{chart.categories[min(max(round(value), 0), len(chart.categories) - 1)]}"')
        elif axis:
            rounded = f"{float(f'{value:.4g}'):.10g}"
            parts.append(f"{name} = {iso_date(value) if axis.scale == 'date' else rounded}")
    return f"at {', '.join(parts)}" if parts else f"at pixel {place[0]:.0f}, {place[1]:.0f}"
