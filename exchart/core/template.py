"""A table to be filled: which of its cells are blank, and what each blank asks for."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from exchart.core.dates import parse_dates
from exchart.core.errors import InputError
from exchart.core.numbers import parse_numbers

Cell = tuple[int, int]
Rows = tuple[tuple[str, ...], ...]

# A first column under one of these holds labels: those of series, or under `category` those of categories.
SERIES_HEADINGS = ("class", "series")
LABEL_HEADINGS = (*SERIES_HEADINGS, "category")


def is_blank(text: str) -> bool:
    return not text.strip().strip("_")


def column_order(header: Iterable[str]) -> list[int]:
    """The columns' indices, with that of the labels first if a heading names it."""
    names = _words(header)
    labels = next((j for j, name in enumerate(names) if name in LABEL_HEADINGS), 0)
    return [labels, *(j for j in range(len(names)) if j != labels)]


@dataclass(frozen=True)
class TemplatePoint:
    series: str
    # Given (a date in days since 1970), or None when it is to be filled, at `x_cell`.
    x: float | None
    x_cell: Cell | None
    cell: Cell


@dataclass(frozen=True)
class Template:
    rows: Rows
    layout: Literal["grid", "points"]
    # A grid may lie either way round: only the chart can tell which labels are its series.
    row_labels: tuple[str, ...] = ()
    column_labels: tuple[str, ...] = ()
    # From indices into the two lists of labels to the blank's place in `rows`.
    cells: dict[tuple[int, int], Cell] = field(default_factory=dict)
    points: list[TemplatePoint] = field(default_factory=list)
    # The paper's layout, in which a value on an axis of `20k` is written 20.
    as_on_ticks: bool = False

    @classmethod
    def of(cls, rows: Iterable[Iterable[str]]) -> Self:
        """Parse a header and the rows under it. A blank is `____` or nothing."""
        table = _rectangle(rows)
        if _words(row[0] for row in table[:3]) == ["series", "x", "y"] and _words(table[0][1:3]) != ["x", "y"]:
            turned = _points(tuple(zip(*table, strict=True)), label_column=0, pairs=[(1, 2)])
            return cls(table, "points", points=[_turned(point) for point in turned])._checked()

        header, *body = table
        if sorted(names := _words(header[:3])) == ["series", "x", "y"]:
            points = _points(table, names.index("series"), [(names.index("x"), names.index("y"))])
            return cls(table, "points", points=points)._checked()

        # Under a heading such as `class`, a column with blanks is a series of that name.
        if (order := column_order(header))[0] and not any(is_blank(row[order[0]]) for row in body):
            return cls.of([row[j] for j in order] for row in table)._rearranged(table, order)

        unlabelled = all(is_blank(row[0]) for row in body) and _words(header)[0] not in LABEL_HEADINGS
        as_on_ticks = unlabelled or _words(header)[0] == "class"
        if x_columns := _x_columns(table, unlabelled):
            points = _points(table, 0 if x_columns[0] else None, [(j, j + 1) for j in x_columns])
            return cls(table, "points", points=points, as_on_ticks=as_on_ticks)._checked()

        given = [text for row in body for text in row if not is_blank(text)]
        if any("_" in row[0] and is_blank(row[0]) for row in body) and None in parse_numbers(given):
            raise InputError("the template's first column has a blank. Put the rows' labels there.")
        first = 0 if unlabelled else 1
        cells = {
            (i, j): (i + 1, j + first)
            for i, row in enumerate(body)
            for j, text in enumerate(row[first:])
            if is_blank(text)
        }
        row_labels = tuple("" if is_blank(row[0]) else row[0].strip() for row in body)
        column_labels = tuple(text.strip() for text in header[first:])
        return cls(table, "grid", row_labels, column_labels, cells, as_on_ticks=as_on_ticks)._checked()

    def as_points(self) -> "Template | None":
        """A grid's columns taken as x and y in turn, as for a scatter chart under its axes' titles; None if odd."""
        if self.layout == "points":
            return self
        width = len(self.rows[0])
        first = width - len(self.column_labels)
        if len(self.column_labels) % 2:
            return None
        order = column_order(self.rows[0]) if first else list(range(width))
        pairs = list(zip(order[first::2], order[first + 1 :: 2], strict=True))
        try:
            points = _points(self.rows, order[0] if first else None, pairs)
        except InputError:
            return None
        return Template(self.rows, "points", points=points, as_on_ticks=self.as_on_ticks)

    def _rearranged(self, table: Rows, order: list[int]) -> Self:
        """For the table whose columns, taken in this order, are this template's."""

        def moved(cell: Cell) -> Cell:
            return cell[0], order[cell[1]]

        cells = {labels: moved(cell) for labels, cell in self.cells.items()}
        points = [replace(one, cell=moved(one.cell), x_cell=one.x_cell and moved(one.x_cell)) for one in self.points]
        return replace(self, rows=table, cells=cells, points=points)

    def _checked(self) -> Self:
        if not self.cells and not self.points:
            raise InputError("the template has no cell to fill. Put ____ or nothing where a value should go.")
        return self


def _words(texts: Iterable[str]) -> list[str]:
    return [text.strip().casefold() for text in texts]


def _rectangle(rows: Iterable[Iterable[str]]) -> Rows:
    table = [tuple(row) for row in rows]
    if len(table) < 2 or not any(text.strip() for text in table[0]):
        raise InputError("the template needs a header and at least one row under it.")
    width = len(table[0])
    if any(text.strip() and is_blank(text) for text in table[0]):
        raise InputError("the template's first row has a blank. Start with a header, such as `category,value`.")
    for row in table:
        if len(row) > width:
            raise InputError(
                f'the template\'s row "{row[0]}" has {len(row)} cells and its header {width}. '
                "Name every column, and put quotes around a label that holds a comma."
            )
    return tuple(row + ("",) * (width - len(row)) for row in table)


def _x_columns(table: Rows, unlabelled: bool) -> list[int]:
    """The columns that hold an x, each with its y to the right; none in a grid."""
    header, labels = _words(table[0]), [row[0] for row in table[1:]]
    if header == ["x", "y"] and (unlabelled or None not in given_x(labels)):
        return [0]
    if not unlabelled and header[0] != "class":
        return []
    # The paper's layout has x and y in alternate cells, under any names.
    first = 0 if unlabelled else 1
    names = header[first:]
    ends = [re.split(r"[\s_-]", name)[-1] for name in names]
    # A grid would not repeat a label, and could not tell many unlabelled rows apart.
    many_rows_alike = len(labels) > 2 if unlabelled else len(set(labels)) < len(labels)
    if ends == ["x", "y"] * (len(names) // 2) or (len(names) == 2 and many_rows_alike):
        return list(range(first, len(header), 2))
    return []


def given_x(texts: list[str]) -> list[float | None]:
    """Cells that give an x, as numbers or as days since 1970."""
    # In a table, unlike on an axis, `1.000` is one however its neighbours are written.
    if all(re.fullmatch(r"-?\d+(\.\d+)?", text.strip()) for text in texts):
        return [float(text) for text in texts]
    dates = parse_dates(texts)
    if None not in dates:
        return dates
    return [number.value if number else None for number in parse_numbers(texts)]


def _points(table: Rows, label_column: int | None, pairs: list[tuple[int, int]]) -> list[TemplatePoint]:
    """`pairs` has the column of each x with that of its y."""
    points = []
    for j, k in pairs:
        given = {i: row[j] for i, row in enumerate(table) if i and not is_blank(row[j])}
        xs = dict(zip(given, given_x(list(given.values())), strict=True))
        heading = re.sub(r"(?i)(^|[\s_-]+)y$", "", table[0][k].strip()) if len(pairs) > 1 else ""
        for i, row in enumerate(table[1:], 1):
            if i in given and xs[i] is None:
                raise InputError(
                    f'the template gives "{row[j]}" as an x, which is no number or date. '
                    "Write dates as 2020-03-15, and for names use the header `category,<series>`."
                )
            if is_blank(row[k]):
                label = "" if label_column is None else row[label_column].strip()
                series = heading or ("" if is_blank(label) else label)
                points.append(TemplatePoint(series, xs.get(i), None if i in given else (i, j), (i, k)))
            elif i not in given:
                raise InputError(f"the template gives y = {row[k]} and asks for its x. Give x, or leave both blank.")
    return points


def _turned(point: TemplatePoint) -> TemplatePoint:
    return replace(point, cell=point.cell[::-1], x_cell=point.x_cell and point.x_cell[::-1])
