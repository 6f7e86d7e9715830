"""Stage five with a template: give each of its blanks the mark that it asks for."""

from collections.abc import Sequence

import numpy as np

from exchart.core.chart import Chart, Mark, Series
from exchart.core.numbers import parse_numbers
from exchart.core.template import Template, TemplatePoint
from exchart.reader.calibrate import quoted
from exchart.reader.labels import likeness, pair_up
from exchart.reader.layout import UnreadableError
from exchart.reader.wanted import Wanted

# Names less alike than this are different names.
ALIKE = 0.75
# Pixels by which a mark may lie beside the x that a template gives.
BESIDE = 5


def fill(chart: Chart, wanted: Wanted) -> Chart:
    if (template := wanted.template) is None:
        return chart
    chart = (fill_grid if template.layout == "grid" else fill_points)(chart, wanted, template)
    blanks = len(template.cells) + len(template.points)
    marks = [mark for series in chart.series for mark in series.marks]
    filled = sum(mark.cell is not None for mark in marks)
    if not filled:
        raise UnreadableError("the template does not fit the chart: none of its blanks has a mark")
    doubts = [f"no mark was found for {blanks - filled} of the template's {blanks} values"] * (filled < blanks)
    if chart.kind == "scatter" and len(marks) > filled:
        doubts.append(f"the chart has {len(marks)} markers, and the template asks for {blanks}")
    return chart.but(template=template.rows, reasons=chart.reasons + tuple(doubts))


def match(asked: Sequence[str], found: Sequence[str], what: str) -> tuple[dict[int, int], list[str]]:
    """Which of the found names each asked one is, and any doubt about it.

    Names that are not alike are paired by their order, if there are as many or the chart's has not been read.
    """
    alike = likeness(asked, found)
    order = abs(np.arange(len(asked))[:, None] - np.arange(len(found))) / max(len(asked), len(found))
    sure = pair_up(1 - alike + 0.02 * order, 1 - ALIKE)
    if len(sure) > 1 and (np.diff(list(sure.values())) < 0).mean() > 0.5:
        order = order[:, ::-1]
    possible = (
        (alike > ALIKE) | ((alike > 0.45) & bool(sure)) | [not name or len(asked) == len(found) for name in found]
    )
    costs = np.where(alike > ALIKE, -alike, -0.3 * alike) + 0.1 * order**2 + 0.01 * order
    pairs = pair_up(np.where(possible, costs, 1), 1)
    if not pairs:
        raise UnreadableError(
            f"the template does not fit the chart: its {what} are {quoted(asked, 3)}, the chart's {quoted(found, 3)}"
        )
    guessed = [asked[i] for i, j in pairs.items() if alike[i, j] <= ALIKE and asked[i]]
    if len(asked) == len(found) == 1 or not guessed:
        return pairs, []
    return pairs, [f"the template's {what} {quoted(guessed)} were not read on the chart, and were matched by order"]


def fill_grid(chart: Chart, wanted: Wanted, template: Template) -> Chart:
    if not chart.categories:
        chart = over_categories(chart, wanted.categories)
    series_pairs, series_doubts = match(wanted.series, [one.name for one in chart.series], "series")
    category_pairs, category_doubts = match(wanted.categories, chart.categories, "categories")
    asked_series, asked_category = (
        {found: asked for asked, found in pairs.items()} for pairs in (series_pairs, category_pairs)
    )
    series = []
    for index, one in enumerate(chart.series):
        marks = []
        for mark in one.marks:
            row, column = asked_category.get(mark.category or 0, -1), asked_series.get(index, -1)
            marks.append(mark.but(cell=template.cells.get((column, row) if wanted.turned else (row, column))))
        series.append(
            one.but(name=wanted.series[asked_series[index]] if index in asked_series else one.name, marks=tuple(marks))
        )
    names = tuple(
        wanted.categories[asked_category[i]] if i in asked_category else name for i, name in enumerate(chart.categories)
    )
    return chart.but(series=tuple(series), categories=names, reasons=(*chart.reasons, *series_doubts, *category_doubts))


def over_categories(chart: Chart, names: Sequence[str]) -> Chart:
    """Markers as a grid whose categories are values of x."""
    numbers = parse_numbers(names)
    if None in numbers:
        raise UnreadableError(
            f"the template has categories, but this is a {chart.kind} chart of x and y. Use the header `series,x,y`"
        )
    xs = [number.value for number in numbers if number]
    series = (
        one.but(marks=tuple(one.marks[m].but(category=i) for i, m in at_xs(chart, one, xs).items()))
        for one in chart.series
    )
    return chart.but(categories=tuple(names), series=tuple(series))


def at_xs(chart: Chart, series: Series, xs: Sequence[float]) -> dict[int, int]:
    """The mark at each x."""
    assert chart.x
    places = np.array([chart.x.pixel_of(x)[0] if x > 0 or chart.x.scale != "log" else -1e6 for x in xs])
    return pair_up(abs(places[:, None] - np.array([mark.at[0] for mark in series.marks])), BESIDE)


def fill_points(chart: Chart, wanted: Wanted, template: Template) -> Chart:
    pairs, doubts = match(wanted.series, [one.name for one in chart.series], "series")
    series = list(chart.series)
    for asked, found in pairs.items():
        blanks = [point for point in template.points if point.series == wanted.series[asked]]
        series[found] = series[found].but(name=wanted.series[asked], marks=with_cells(chart, series[found], blanks))
    return chart.but(series=tuple(series), reasons=(*chart.reasons, *doubts))


def with_cells(chart: Chart, series: Series, blanks: list[TemplatePoint]) -> tuple[Mark, ...]:
    marks = list(series.marks)
    given, free = [blank for blank in blanks if blank.x is not None], [blank for blank in blanks if blank.x is None]
    for blank, mark in at_xs(chart, series, [blank.x or 0 for blank in given]).items():
        marks[mark] = marks[mark].but(cell=given[blank].cell)
    # With more marks than blanks, the doubtful ones are left out.
    left = sorted((i for i, mark in enumerate(marks) if mark.cell is None), key=lambda i: bool(marks[i].doubt))
    for blank_, mark in zip(free, sorted(left[: len(free)]), strict=False):
        marks[mark] = marks[mark].but(cell=blank_.cell, x_cell=blank_.x_cell)
    return tuple(marks)
