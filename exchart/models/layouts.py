"""Which layout a model has written its table in: the paper's, ours, or a list with a row for each value."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from exchart.core.template import SERIES_HEADINGS, Cell, Template, is_blank
from exchart.formats.answers import BLANK, Rows, labels_first
from exchart.formats.true_tables import is_absent
from exchart.models.tables import number_in

# Words that a model puts over a column of categories.
_CATEGORY_HEADINGS = ("category", "label", "name", "year", "date")


@dataclass(frozen=True)
class Draft:
    template: Template
    # As the model wrote them, by their cells in the template. A blank that it left has none.
    values: dict[Cell, float]
    # The template is the user's, whose shape the table is to keep.
    asked: bool = False


def own_draft(rows: Rows, kind: str | None) -> Draft:
    """As a grid with its categories in rows, or as points."""
    rows = _without_extras(rows)
    if all(number_in(row[0]) is not None for row in rows[1:]):
        rows = labels_first(rows)
    header, *body = rows
    heads = [label_key(text) for text in header]
    numeric = [all(number_in(row[j]) is not None for row in body if row[j]) for j in range(len(header))]
    if heads == ["x", "y"] or (len(header) == 2 and kind == "scatter" and numeric[0]):
        return _listed([["", *row] for row in body], kind)
    if len(body) == 1 and numeric[0] and heads[0] not in (*SERIES_HEADINGS, *_CATEGORY_HEADINGS, ""):
        return _grid([["", ""], *map(list, zip(header, body[0], strict=True))])
    if len(header) == 3 and numeric[2] and _is_list(heads, body, numeric, kind):
        turned = heads[1] in SERIES_HEADINGS or (not numeric[1] and heads[0] in _CATEGORY_HEADINGS)
        return _listed([[row[turned], row[not turned], row[2]] for row in body], kind)
    # A column of remarks is neither a series nor a category.
    kept = [0, *(j for j in range(1, len(header)) if any(_stands_for_a_value(row[j]) for row in body))]
    header, *body = rows = [[row[j] for j in kept] for row in rows]
    if heads[0] in SERIES_HEADINGS:
        return _grid([list(column) for column in zip(*rows, strict=True)])
    if kind == "scatter" and numeric[0]:
        return _listed([[header[j], row[0], row[j]] for j in range(1, len(header)) for row in body if row[j]], kind)
    return _grid(rows)


def _stands_for_a_value(cell: str) -> bool:
    return is_blank(cell) or is_absent(cell) or number_in(cell) is not None


def _is_list(heads: list[str], body: Rows, numeric: list[bool], kind: str | None) -> bool:
    """Whether three columns have a row for each value, and are not two series or two categories."""
    if heads[1:] == ["x", "y"] or all(row[1] and number_in(row[1]) is None for row in body):
        return True
    labels_repeat = len({row[0] for row in body}) <= len(body) / 2
    return (labels_repeat or kind == "scatter") and (not numeric[0] or heads[0] in SERIES_HEADINGS)


def _without_extras(rows: Rows) -> Rows:
    """Where columns are named as in our points or long layout: series, x or category, and value."""
    heads = [label_key(text) for text in rows[0]]
    filled = [head for j, head in enumerate(heads) if any(row[j] for row in rows[1:])]
    choices = (SERIES_HEADINGS, ("category", "x"), ("y", "value", "median"))
    names = [next((name for name in names if name in filled), "") for names in choices]
    if not all(names):
        return rows
    return [["series", "x", "y"], *([row[heads.index(name)] for name in names] for row in rows[1:])]


def _grid(rows: Rows) -> Draft:
    """Categories are in the rows."""
    header, *body = rows
    names = ["" if label_key(name) == "value" else _label(name) for name in header[1:]]
    blank = [["category", *names], *([_label(row[0]), *[BLANK] * len(names)] for row in body)]
    cells = {(i, j): (i + 1, j + 1) for i in range(len(body)) for j in range(len(names))}
    template = Template(tuple(map(tuple, blank)), "grid", tuple(row[0] for row in blank[1:]), tuple(names), cells)
    return in_place(template, rows)


def _listed(body: Rows, kind: str | None) -> Draft:
    """Rows of series, x and value. They are points if each x is a number, and else a grid."""
    body = [["" if label_key(name) == "value" else _label(name), x, y] for name, x, y in body if x]
    xs = [number_in(x) for _, x, _ in body]
    if body and None not in xs and kind not in ("bar", "pie", "radar", "box"):
        # A curve has a y at any x, so there the x says which value is meant. A marker's x is an estimate too.
        blank = [
            [row[0], f"{Decimal(str(x)):f}" if kind in ("line", "area") else BLANK, BLANK]
            for row, x in zip(body, xs, strict=True)
        ]
        return in_place(Template.of([["series", "x", "y"], *blank]), [[], *body])
    # A category that comes twice in a series gets a second row.
    seen: Counter[tuple[str, str]] = Counter()
    cells: dict[tuple[str, int], dict[str, str]] = {}
    for name, category, value in body:
        cells.setdefault((category, seen[name, category]), {})[name] = value
        seen[name, category] += 1
    names = list(dict.fromkeys(row[0] for row in body))
    return _grid([["", *names], *([key[0], *(row.get(name, "") for name in names)] for key, row in cells.items())])


def in_place(template: Template, rows: Sequence[Sequence[str]]) -> Draft:
    cells = [*template.cells.values(), *(cell for one in template.points for cell in (one.x_cell, one.cell) if cell)]
    return Draft(template, {(i, j): value for i, j in cells if (value := number_in(rows[i][j])) is not None})


def label_key(label: str) -> str:
    return "".join(label.casefold().split())


def _label(text: str) -> str:
    return "" if is_blank(text) else text
