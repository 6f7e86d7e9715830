"""Which box or bin each row of a template asks for. The row's other columns then fill by their names."""

import re
from typing import TYPE_CHECKING

from exchart.core.layouts import series_names, table_order
from exchart.core.template import LABEL_HEADINGS, Template, given_x, is_blank

if TYPE_CHECKING:
    from exchart.core.chart import Chart, Kind

# A series, and the index of one of its marks.
_Place = tuple[int, int]
_RANGE = re.compile(r"[\[(]?\s*(-?[\d.]+)\s*(?:[-\u2013,;]|to)\s*(-?[\d.]+)\s*[\])]?")
_BY_ORDER = "some of the template's rows were matched by their order, since the chart does not show their labels"


def has_row_per_mark(kind: "Kind | None", template: Template) -> bool:
    """Any other grid asks for a box plot's medians, as it would for the ends of bars."""
    return template.layout == "grid" and (kind == "histogram" or (kind == "box" and "median" in _header(template)))


def with_rows(chart: "Chart", template: Template) -> tuple["Chart", list[str]]:
    """The chart with its marks in their cells, and any doubt about that."""
    header, names = _header(template), [name.casefold() for name in series_names(chart)]
    own = [j for j, name in enumerate(header) if name in ("median", "value", "count", "frequency")]
    # Without such a column, a histogram's template has one for each series.
    columns = own[:1] or [j for j, name in enumerate(header) if j and name not in ("series", "from", "to")]
    cells: dict[_Place, tuple[int, int]] = {}
    guessed = False
    for rank, column in enumerate(columns):
        chosen = range(len(names)) if own else [names.index(header[column]) if header[column] in names else rank]
        guessed |= not own and len(names) > 1 and header[column] not in names
        free = [(i, j) for i in chosen if i < len(names) for j in table_order(chart, chart.series[i])]
        left, rows = [], [i for i, row in enumerate(template.rows) if i and is_blank(row[column])]
        for i in rows:
            row = enumerate(zip(header, template.rows[i], strict=False))
            given = {
                name: text.strip()
                for j, (name, text) in row
                if (j < column or name in LABEL_HEADINGS) and not is_blank(text)
            }
            if place := next((place for place in free if _is_asked(chart, names, place, given)), None):
                cells[place] = (i, column)
                free.remove(place)
            else:
                left.append(i)
        if left and len(left) == len(free):
            cells |= {place: (i, column) for place, i in zip(free, left, strict=True)}
            guessed = True
    series = tuple(
        one.but(marks=tuple(mark.but(cell=cells.get((i, j))) for j, mark in enumerate(one.marks)))
        for i, one in enumerate(chart.series)
    )
    blanks = sum(is_blank(row[column]) for row in template.rows[1:] for column in columns)
    missing = [f"no mark was found for {blanks - len(cells)} of the template's {blanks} values"] * (len(cells) < blanks)
    return chart.but(series=series, template=template.rows), [_BY_ORDER] * guessed + missing


def _header(template: Template) -> list[str]:
    return [name.strip().casefold() for name in template.rows[0]]


def _is_asked(chart: "Chart", names: list[str], place: _Place, given: dict[str, str]) -> bool:
    """Whether this mark has the series, and the category or the bin, that the row gives."""
    mark = chart.series[place[0]].marks[place[1]]
    if len(names) > 1 and given.get("series", names[place[0]]).casefold() != names[place[0]]:
        return False
    labels = [text for name, text in given.items() if name not in ("series", "low", "q1", "min")]
    # A lone series' boxes may be listed under `series`.
    if not labels and chart.categories and given.get("series", names[place[0]]).casefold() != names[place[0]]:
        labels = [given["series"]]
    if not labels:
        return True
    if mark.category is not None:
        return chart.categories[mark.category].casefold() == labels[0].casefold()
    if not (axis := chart.position_axis):
        return False
    start, end = sorted(map(axis.value_at, mark.edges or (mark.at, mark.at)))
    slack = 3 * axis.per_pixel(start)
    xs = given_x(list(ends.groups()) if (ends := _RANGE.fullmatch(labels[0])) else labels[:2])
    match xs:
        case [float(first), float(last)]:
            return abs(first - start) <= slack and abs(last - end) <= slack
        case [float(last)] if "to" in given:
            return abs(last - end) <= slack
        case [float(x)]:
            # A lone number is a bin's start or its middle.
            return start - slack <= x < max(end - slack, start + slack)
    return False
