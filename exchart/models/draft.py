"""A model's table as a draft: a template that gives its names and structure, and an estimate for each blank."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from exchart.core.dates import parse_dates
from exchart.core.errors import InputError
from exchart.core.template import Cell, Template, given_x, is_blank
from exchart.formats.answers import Rows
from exchart.models.tables import number_in

_BLANK = "____"
# Words that head a column of series' names, or of categories.
_SERIES_HEADS = ("class", "series")
_CATEGORY_HEADS = ("category", "label", "name", "year", "date")


@dataclass(frozen=True)
class Draft:
    template: Template
    # As the model wrote them, by their cells in the template. A blank that it left has none.
    values: dict[Cell, float]
    # The template is the user's, whose shape the table is to keep.
    asked: bool = False


def draft_of(rows: Rows, template: Template | None = None, kind: str | None = None) -> Draft:
    """The user's template filled from these rows, or without one, the rows in one of our layouts.

    The chart's `kind`, where it is known, tells two columns of numbers that are points from a grid over years.
    """
    draft = _filling(template, rows) if template else _own(_without_extras(rows), kind)
    if not draft.values:
        raise InputError(f"the model's table {'does not fit the template' if template else 'has no values'}.")
    return replace(draft, asked=bool(template))


def _own(rows: Rows, kind: str | None) -> Draft:
    header, *body = rows
    heads = [_key(text) for text in header]
    numeric = [all(number_in(row[j]) is not None for row in body if row[j]) for j in range(len(header))]
    if heads == ["x", "y"] or (len(header) == 2 and kind == "scatter" and numeric[0]):
        return _listed([["", *row] for row in body], kind)
    if len(body) == 1 and numeric[0] and heads[0] not in (*_SERIES_HEADS, *_CATEGORY_HEADS, ""):
        return _grid([["", ""], *map(list, zip(header, body[0], strict=True))])
    if len(header) == 3 and numeric[2] and _is_list(heads, body, numeric, kind):
        turned = heads[1] in _SERIES_HEADS or (not numeric[1] and heads[0] in _CATEGORY_HEADS)
        return _listed([[row[turned], row[not turned], row[2]] for row in body], kind)
    if heads[0] in _SERIES_HEADS:
        return _grid([list(column) for column in zip(*rows, strict=True)])
    if kind == "scatter" and numeric[0]:
        return _listed([[header[j], row[0], row[j]] for j in range(1, len(header)) for row in body if row[j]], kind)
    return _grid(rows)


def _is_list(heads: list[str], body: Rows, numeric: list[bool], kind: str | None) -> bool:
    """Whether three columns have a row for each value, and are not two series or two categories."""
    if heads[1:] == ["x", "y"] or all(row[1] and number_in(row[1]) is None for row in body):
        return True
    labels_repeat = len({row[0] for row in body}) <= len(body) / 2
    return (labels_repeat or kind == "scatter") and (not numeric[0] or heads[0] in _SERIES_HEADS)


def _without_extras(rows: Rows) -> Rows:
    """Where columns are named as in our points or long layout: series, x or category, and value."""
    heads = [_key(text) for text in rows[0]]
    filled = [head for j, head in enumerate(heads) if any(row[j] for row in rows[1:])]
    choices = (_SERIES_HEADS, ("category", "x"), ("y", "value"))
    names = [next((name for name in names if name in filled), "") for names in choices]
    if not all(names):
        return rows
    return [["series", "x", "y"], *([row[heads.index(name)] for name in names] for row in rows[1:])]


def _grid(rows: Rows) -> Draft:
    """Categories are in the rows."""
    header, *body = rows
    names = ["" if _key(name) == "value" else _label(name) for name in header[1:]]
    blank = [["category", *names], *([_label(row[0]), *[_BLANK] * len(names)] for row in body)]
    cells = {(i, j): (i + 1, j + 1) for i in range(len(body)) for j in range(len(names))}
    template = Template(tuple(map(tuple, blank)), "grid", tuple(row[0] for row in blank[1:]), tuple(names), cells)
    return _in_place(template, rows)


def _listed(body: Rows, kind: str | None) -> Draft:
    """Rows of series, x and value. They are points if each x is a number, and else a grid."""
    body = [["" if _key(name) == "value" else _label(name), x, y] for name, x, y in body if x]
    xs = [number_in(x) for _, x, _ in body]
    if body and None not in xs and kind not in ("bar", "pie", "radar"):
        # A curve has a y at any x, so there the x says which value is meant. A marker's x is an estimate too.
        blank = [
            [row[0], f"{Decimal(str(x)):f}" if kind == "line" else _BLANK, _BLANK]
            for row, x in zip(body, xs, strict=True)
        ]
        return _in_place(Template.of([["series", "x", "y"], *blank]), [[], *body])
    # A category that comes twice in a series gets a second row.
    seen: Counter[tuple[str, str]] = Counter()
    cells: dict[tuple[str, int], dict[str, str]] = {}
    for name, category, value in body:
        cells.setdefault((category, seen[name, category]), {})[name] = value
        seen[name, category] += 1
    names = list(dict.fromkeys(row[0] for row in body))
    return _grid([["", *names], *([key[0], *(row.get(name, "") for name in names)] for key, row in cells.items())])


def _in_place(template: Template, rows: Sequence[Sequence[str]]) -> Draft:
    cells = [*template.cells.values(), *(cell for one in template.points for cell in (one.x_cell, one.cell) if cell)]
    return Draft(template, {(i, j): value for i, j in cells if (value := number_in(rows[i][j])) is not None})


def _filling(template: Template, rows: Rows) -> Draft:
    """By the labels where the model has changed the table's order or shape, and else cell by cell."""
    same_shape = (len(rows), len(rows[0])) == (len(template.rows), len(template.rows[0]))
    if same_shape and all(
        is_blank(asked) or _key(asked) == _key(given)
        for pair in zip(template.rows, rows, strict=True)
        for asked, given in zip(*pair, strict=True)
    ):
        return _in_place(_with_dates(template, rows), rows)
    theirs = _own(_without_extras(rows), "scatter" if template.layout == "points" else "bar")
    if template.layout == "points":
        named = _points_by_name(template, theirs)
    else:
        named = max((_cells_by_name(template, theirs, turned) for turned in (False, True)), key=len)
    placed = _in_place(_with_dates(template, rows), rows) if same_shape else Draft(template, {})
    # Labels that were respelt leave the cells where they are, and labels that were moved do not.
    stayed = all(placed.values.get(cell) == value for cell, value in named.items())
    return placed if same_shape and stayed else Draft(template, named)


def _with_dates(template: Template, rows: Rows) -> Template:
    """An x that the model gives as a date is taken as given."""
    cells = [point.x_cell for point in template.points if point.x_cell]
    if not cells or None in parse_dates([rows[i][j] for i, j in cells]):
        return template
    dated = set(cells)
    return Template.of(
        [rows[i][j] if (i, j) in dated else text for j, text in enumerate(row)] for i, row in enumerate(template.rows)
    )


def _cells_by_name(template: Template, theirs: Draft, turned: bool) -> dict[Cell, float]:
    labels = (theirs.template.row_labels, theirs.template.column_labels)[:: -1 if turned else 1]
    rows, columns = _same(template.row_labels, labels[0]), _same(template.column_labels, labels[1])
    found = {
        cell: theirs.template.cells[(columns[j], rows[i]) if turned else (rows[i], columns[j])]
        for (i, j), cell in template.cells.items()
        if i in rows and j in columns
    }
    return {cell: theirs.values[their] for cell, their in found.items() if their in theirs.values}


def _points_by_name(template: Template, theirs: Draft) -> dict[Cell, float]:
    """Within a series, each blank takes the point at its x or, where it gives none, the next point."""
    offered = _points_in(theirs)
    names = list(dict.fromkeys(point.series for point in template.points))
    left = {names[i]: list(offered.values())[j] for i, j in _same(names, list(offered)).items()}
    values = {}
    for blank in template.points:
        if point := next((one for one in left.get(blank.series, []) if blank.x in (None, one[0])), None):
            left[blank.series].remove(point)
            values |= {blank.cell: point[1]} | ({blank.x_cell: point[0]} if blank.x_cell else {})
    return values


def _points_in(draft: Draft) -> dict[str, list[tuple[float, float]]]:
    table, values = draft.template, draft.values
    xs = given_x(list(table.row_labels))
    found = [(one.series, values.get(one.x_cell) if one.x_cell else one.x, one.cell) for one in table.points]
    found += [(table.column_labels[j], xs[i], cell) for (i, j), cell in table.cells.items()]
    points: dict[str, list[tuple[float, float]]] = {}
    for name, x, cell in found:
        if x is not None and cell in values:
            points.setdefault(name, []).append((x, values[cell]))
    return points


def _same(asked: Sequence[str], given: Sequence[str]) -> dict[int, int]:
    """Where each asked label is among the given ones. A lone one needs no name."""
    if len(asked) == len(given) == 1:
        return {0: 0}
    places: dict[str, list[int]] = {}
    for j, label in enumerate(given):
        places.setdefault(_key(label), []).append(j)
    return {i: places[_key(label)].pop(0) for i, label in enumerate(asked) if places.get(_key(label))}


def _key(label: str) -> str:
    return "".join(label.casefold().split())


def _label(text: str) -> str:
    return "" if is_blank(text) else text
