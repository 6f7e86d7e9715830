"""A true table: which of its cells are values, and what each value's error is divided by."""

import math
import re
from collections.abc import Sized
from dataclasses import dataclass
from typing import NamedTuple, Self

from exchart.core.errors import InputError
from exchart.core.template import LABEL_HEADINGS
from exchart.formats.answers import BLANK, Rows, csv_rows

_PLAIN_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)", re.ASCII)
_POINT_COLUMN = re.compile(r"[xy](_low|_high)?|size")


def plain_number(cell: str) -> float | None:
    """The first plain number in a cell, as the authors read it: `20K` is 20, and `1e6` is 1."""
    match = _PLAIN_NUMBER.search(cell)
    return number if match and math.isfinite(number := float(match[0])) else None


class Value(NamedTuple):
    # The header is row 0.
    row: int
    column: int
    number: float
    divisor: float


@dataclass(frozen=True)
class Truth:
    rows: Rows
    # Whether the first column holds labels.
    labelled: bool
    scatter: bool
    # Row by row, as a model writes them. A cell without a number stands for no mark, and is not among them.
    values: tuple[Value, ...]

    @classmethod
    def of(cls, table: str, chart_type: str | None = None) -> Self:
        """From CSV text. Without a type, columns `x` and `y` mark a scatter chart."""
        rows = csv_rows(table)
        header = [cell.casefold() for cell in rows[0]] if rows else [""]
        first = int(header[0] in LABEL_HEADINGS)
        # A box plot's table has a second column of labels.
        first += header[:2] == ["series", "category"]
        named = are_points(header[first:])
        scatter = "scatter" in chart_type.casefold() if chart_type else named
        binned = header[first:] == ["from", "to", "value"]
        cells = ((i, j, cell) for i, row in enumerate(rows) if i for j, cell in enumerate(row) if j >= first)
        found, largest = [], dict[object, float]()
        for place, (i, j, cell) in enumerate(cells):
            if (number := plain_number(cell)) is not None:
                axis: object = None if not scatter else header[j][0] if named and j < len(header) else place % 2
                axis = "edges" if binned and j < first + 2 else axis
                largest[axis] = max(largest.get(axis, 0), abs(number))
                found.append((i, j, number, axis))
        if not found:
            raise InputError(f"the true table {table[:40]!r} has no value. Give CSV text with numbers under a header.")
        values = tuple(Value(i, j, number, largest[axis] or 1) for i, j, number, axis in found)
        return cls(rows, bool(first), scatter, values)

    def template(self) -> Rows:
        rows = [list(row) for row in self.rows]
        for value in self.values:
            rows[value.row][value.column] = BLANK
        return rows


def are_points(names: list[str]) -> bool:
    """Whether these headings of value columns are x and y, perhaps with error bars or a size."""
    names = [name.casefold() for name in names]
    return set(names[:2]) == {"x", "y"} and all(map(_POINT_COLUMN.fullmatch, names))


def check_lengths(**lists: Sized) -> None:
    """A score needs one of each for every chart, and at least one chart."""
    if any(isinstance(one, str) for one in lists.values()):
        raise InputError(f"{' and '.join(lists)} are lists, with an item for each chart.")
    lengths = {len(one) for one in lists.values()}
    if len(lengths) > 1 or lengths == {0}:
        counts = " and ".join(f"{len(one)} {name}" for name, one in lists.items())
        raise InputError(f"there are {counts}. Give one of each for every chart.")
