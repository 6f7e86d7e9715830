"""Stage five with a template: give each of its blanks the mark that it asks for."""

import re
from collections.abc import Sequence

import numpy as np

from exchart.core.chart import Chart, Mark, Series
from exchart.core.issues import noted
from exchart.core.layouts import table_order
from exchart.core.template import Template, TemplatePoint
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.labels import likeness, quoted
from exchart.reader.interpret.wanted import Wanted

# Names less alike than this are different names.
ALIKE = 0.8
# Pixels by which a mark may lie beside the x that a template gives.
BESIDE = 5


def fill(chart: Chart, wanted: Wanted) -> Chart:
    if (template := wanted.template) is None:
        return chart
    chart = (fill_grid if template.layout == "grid" else fill_points)(chart, wanted, template)
    if not any(mark.cell for series in chart.series for mark in series.marks):
        raise UnreadableError("the template does not fit the chart: none of its blanks has a mark")
    return chart.but(template=template.rows, issues=chart.issues + noted("blanks", *unfilled_doubts(chart, template)))


def unfilled_doubts(chart: Chart, template: Template) -> list[str]:
    blanks = len(template.cells) + len(template.points)
    filled = sum(mark.cell is not None for series in chart.series for mark in series.marks)
    return [f"no mark was found for {blanks - filled} of the template's {blanks} values"] * (filled < blanks)


def match(asked: Sequence[str], found: Sequence[str], what: str) -> tuple[dict[int, int], list[str]]:
    """Which of the found names each asked one is, and any doubt about it.

    A name may be misread, but `Group C` is not `Group A`: unless the lists are as long or the chart's name was not
    read, only the same name will do, or a close one with the same digits where other names have matched.
    """
    if list(asked) == list(found):
        return {index: index for index in range(len(asked))}, []
    alike = likeness(asked, found)
    order = abs(np.arange(len(asked))[:, None] - np.arange(len(found))) / max(len(asked), len(found))
    digits = [np.array([re.sub(r"\D", "", name) for name in names]) for names in (asked, found)]
    close = (alike > ALIKE) & (digits[0][:, None] == digits[1])
    sure = pair_up(np.where(close, 1 - alike, 1), 1)
    if len(sure) > 1 and (np.diff(list(sure.values())) < 0).mean() > 0.5:
        order = order[:, ::-1]
    as_many = len(asked) == len(found)
    possible = close | ((alike > 0.6) & (len(sure) > 1)) | [as_many or not name for name in found]
    costs = np.where(close, -alike - (alike == 1), -0.3 * alike) + 0.1 * order**2 + 0.01 * order
    pairs = pair_up(np.where(possible, costs, 1), 1)
    if not pairs:
        raise UnreadableError(
            f"the template does not fit the chart: its {what} are {quoted(asked, 3)}, the chart's {quoted(found, 3)}"
        )
    guessed = [i for i, j in pairs.items() if asked[i] and alike[i, j] < 1 and not (close[i, j] and as_many)]
    if len(asked) == len(found) == 1 or not guessed:
        return pairs, []
    guesses = ", ".join(f'"{asked[i]}" against "{found[pairs[i]]}"' for i in guessed[:3]) + ", ..." * (len(guessed) > 3)
    return pairs, [f"some of the template's {what} were not read on the chart: check {guesses}"]


def fill_grid(chart: Chart, wanted: Wanted, template: Template) -> Chart:
    if not chart.categories:
        chart = over_categories(chart, wanted)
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
    return chart.but(
        series=tuple(series),
        categories=names,
        issues=chart.issues + noted("template", *series_doubts, *category_doubts),
    )


def over_categories(chart: Chart, wanted: Wanted) -> Chart:
    """Markers as a grid whose categories are values of x."""
    if not wanted.xs:
        raise UnreadableError(
            f"the template has categories, but this is a {chart.kind} chart of x and y. Use the header `series,x,y`"
        )
    series = (
        one.but(marks=tuple(one.marks[m].but(category=i) for i, m in at_xs(chart, one, wanted, wanted.xs).items()))
        for one in chart.series
    )
    return chart.but(categories=wanted.categories, series=tuple(series))


def at_xs(chart: Chart, series: Series, wanted: Wanted, xs: Sequence[float]) -> dict[int, int]:
    """The mark at each x."""
    assert chart.x
    return pair_up(abs(wanted.places(chart.x, xs)[:, None] - np.array([mark.at[0] for mark in series.marks])), BESIDE)


def fill_points(chart: Chart, wanted: Wanted, template: Template) -> Chart:
    pairs, doubts = match(wanted.series, [one.name for one in chart.series], "series")
    series = list(chart.series)
    for asked, found in pairs.items():
        name = wanted.series[asked]
        blanks = [point for point in template.points if point.series == name]
        marks = with_cells(chart, series[found], wanted, blanks)
        series[found] = series[found].but(name=name, marks=marks)
        if len(marks) > len(blanks) and any(blank.x is None for blank in blanks):
            doubts.append(f'"{name}" has {len(marks)} points on the chart, and {len(blanks)} in the template')
    return chart.but(series=tuple(series), issues=chart.issues + noted("template", *doubts))


def with_cells(chart: Chart, series: Series, wanted: Wanted, blanks: list[TemplatePoint]) -> tuple[Mark, ...]:
    marks = list(series.marks)
    given, free = [blank for blank in blanks if blank.x is not None], [blank for blank in blanks if blank.x is None]
    for index, mark in at_xs(chart, series, wanted, [blank.x or 0 for blank in given]).items():
        marks[mark] = marks[mark].but(cell=given[index].cell)
    # With more marks than blanks, the doubtful ones are left out.
    left = sorted((i for i, mark in enumerate(marks) if mark.cell is None), key=lambda i: bool(marks[i].doubt))
    kept = set(left[: len(free)])
    for blank, mark in zip(free, (index for index in table_order(chart, series) if index in kept), strict=False):
        marks[mark] = marks[mark].but(cell=blank.cell, x_cell=blank.x_cell)
    return tuple(marks)
