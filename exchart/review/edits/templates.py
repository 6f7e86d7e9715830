"""Keeping a chart's marks in the blanks of its template while they are edited."""

from exchart.core.asked import has_row_per_mark, with_rows
from exchart.core.chart import Chart, Mark, Series
from exchart.core.geometry import at_value, shows
from exchart.core.template import LABEL_HEADINGS, Template, TemplatePoint

# Pixels by which a mark may lie beside the x that a template gives.
_BESIDE = 5


def drop_template(chart: Chart) -> Chart:
    """The table becomes the chart's own, with every mark."""
    return chart.but(template=None, series=tuple(_emptied(series) for series in chart.series))


def relabelled(chart: Chart, names: dict[str, str]) -> Chart:
    """The template follows a change of names in its header and its columns of labels."""
    if not chart.template:
        return chart
    changes = {old: new for old, new in names.items() if old and new}
    labels = {j for j, name in enumerate(chart.template[0]) if name.strip().casefold() in LABEL_HEADINGS} or {0}
    rows = tuple(
        tuple(changes.get(text.strip(), text) if (i == 0) != (j in labels) else text for j, text in enumerate(row))
        for i, row in enumerate(chart.template)
    )
    return chart.but(template=rows)


def refitted(chart: Chart) -> Chart:
    """Each mark in the blank that its names, or its x, ask for."""
    if not chart.template:
        return chart
    template = Template.of(chart.template)
    if has_row_per_mark(chart.kind, template):
        return with_rows(chart, template)[0]
    if chart.categories and template.layout == "grid":
        return chart.but(series=tuple(_in_grid(chart, template, series) for series in chart.series))
    points = template.as_points()
    blanks = points.points if points else []
    taken = {mark.cell for series in chart.series for mark in series.marks}
    free = [blank for blank in blanks if blank.cell not in taken]
    return chart.but(series=tuple(_in_points(chart, series, free) for series in chart.series))


def _emptied(series: Series) -> Series:
    return series.but(marks=tuple(mark.but(cell=None, x_cell=None) for mark in series.marks))


def _in_grid(chart: Chart, template: Template, series: Series) -> Series:
    cells = {(template.row_labels[i], template.column_labels[j]): cell for (i, j), cell in template.cells.items()}
    cells = {(column, row): cell for (row, column), cell in cells.items()} | cells

    def fitted(mark: Mark) -> Mark:
        category = chart.categories[mark.category or 0]
        # Names cannot tell apart the blanks of a label that comes twice, nor find those of one that is missing.
        if chart.categories.count(category) > 1 or not category:
            return mark
        lone = cells.get((category, "")) if len(chart.series) == 1 else None
        return mark.but(cell=cells.get((category, series.name or "value"), lone))

    return series.but(marks=tuple(map(fitted, series.marks)))


def _in_points(chart: Chart, series: Series, free: list[TemplatePoint]) -> Series:
    """Takes the blanks that it fills out of `free`."""
    along, marks = chart.position_axis, list(series.marks)

    def fits(blank: TemplatePoint, mark: Mark) -> bool:
        if blank.series != series.name and len(chart.series) > 1:
            return False
        if blank.x is None or along is None or along.scale == "category" or not shows(along, blank.x):
            return blank.x is None
        return abs(at_value(along, mark.at, blank.x)[chart.horizontal] - mark.at[chart.horizontal]) < _BESIDE

    for i, mark in enumerate(marks):
        if mark.cell is None and (blank := next((blank for blank in free if fits(blank, mark)), None)):
            free.remove(blank)
            marks[i] = mark.but(cell=blank.cell, x_cell=blank.x_cell)
    return series.but(marks=tuple(marks))
