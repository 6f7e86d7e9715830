"""A model's table as a draft: a template that gives its names and structure, and an estimate for each blank."""

from collections.abc import Sequence
from dataclasses import replace

from exchart.core.dates import parse_dates
from exchart.core.errors import InputError
from exchart.core.template import Cell, Template, given_x, is_blank
from exchart.formats.answers import Rows
from exchart.models.layouts import Draft, in_place, label_key, own_draft


def draft_of(rows: Rows, template: Template | None = None, kind: str | None = None) -> Draft:
    """The user's template filled from these rows, or without one, the rows in one of our layouts.

    The chart's `kind`, where it is known, tells two columns of numbers that are points from a grid over years.
    """
    draft = _filling(template, rows) if template else own_draft(rows, kind)
    if not draft.values:
        raise InputError(f"the model's table {'does not fit the template' if template else 'has no values'}.")
    return replace(draft, asked=bool(template))


def _filling(template: Template, rows: Rows) -> Draft:
    """By the labels where the model has changed the table's order or shape, and else cell by cell."""
    same_shape = (len(rows), len(rows[0])) == (len(template.rows), len(template.rows[0]))
    if same_shape and all(
        is_blank(asked) or label_key(asked) == label_key(given)
        for pair in zip(template.rows, rows, strict=True)
        for asked, given in zip(*pair, strict=True)
    ):
        return in_place(_with_dates(template, rows), rows)
    theirs = own_draft(rows, "scatter" if template.layout == "points" else "bar")
    if template.layout == "points":
        named = _points_by_name(template, theirs)
    else:
        named = max((_cells_by_name(template, theirs, turned) for turned in (False, True)), key=len)
    placed = in_place(_with_dates(template, rows), rows) if same_shape else Draft(template, {})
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
    values: dict[Cell, float] = {}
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
        places.setdefault(label_key(label), []).append(j)
    return {i: places[label_key(label)].pop(0) for i, label in enumerate(asked) if places.get(label_key(label))}
