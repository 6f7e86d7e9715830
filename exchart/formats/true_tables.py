"""The table that a user gives as a chart's truth: its shape, and the numbers in its cells."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from exchart.core.errors import InputError
from exchart.core.numbers import Number, parse_number
from exchart.core.template import LABEL_HEADINGS
from exchart.formats.answers import Rows, csv_text, labels_first
from exchart.formats.templates import read_rows

_PLAIN = re.compile(r"(-?\d+(\.\d+)?)?", re.ASCII)
_ABSENT = ("", "nan", "na", "n/a", "#n/a", "null", "none", "-", "–", "—")
# A cell that can only be read with a decimal comma, as `1,5`, `0,125` and `1.200,5`.
_DECIMAL_COMMA = re.compile(r",(\d{1,2}|\d{4,})(?![\d,.])|\b0,\d|\.\d{3}[.,]\d")


def read_true_table(path: Path) -> str:
    """CSV text. As they stand, the measure would read a spreadsheet's `1,5`, `1,200`, `1.2E+06` and `Q1` all as 1."""
    rows = read_rows(path)
    try:
        return csv_text(_in_plain_numbers(_with_labels_marked(rectangle(rows))))
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def rectangle(rows: Rows) -> Rows:
    """One header, and rows of its width that hold something."""
    rows = rows[:1] + [row for row in rows[1:] if not all(map(is_absent, row))]
    if len(rows) < 2:
        raise InputError("the table needs a header and at least one row under it.")
    width = len(rows[0])
    if long := next((row for row in rows if len(row) > width), None):
        raise InputError(f'the row "{long[0]}" has {len(long)} cells and the header {width}. Name every column.')
    rows = [row + [""] * (width - len(row)) for row in rows]
    # Under a heading such as `class`, a last column of numbers beside a first of names is a series of that name.
    return labels_first(rows) if all(is_absent(row[0]) or _number(row[0]) for row in rows[1:]) else rows


def numbers_in(cells: Sequence[str]) -> list[Number | None]:
    """A table's values, read together so that `1,200` and `1.200` go by the others. None is an absent mark."""
    decimal_comma = has_decimal_commas(cells)
    numbers = [_number(cell, decimal_comma) for cell in cells]
    for cell, number in zip(cells, numbers, strict=True):
        if not number and not is_absent(cell):
            raise InputError(
                f'"{cell[:40]}" is no number. Labels go in the header and in a first column headed `class`, '
                "and the cell of an absent mark stays empty."
            )
    return numbers


def has_decimal_commas(cells: Sequence[str]) -> bool:
    return any(map(_DECIMAL_COMMA.search, cells))


def as_on_ticks(number: Number) -> float:
    """`20K` is 20, as in the paper's tables."""
    return number.value / number.factor


def _with_labels_marked(rows: Rows) -> Rows:
    """A first column that is mostly names holds labels, whatever its heading."""
    header, *body = rows
    if header[0].casefold() in LABEL_HEADINGS:
        return rows
    names = sum(not _PLAIN.fullmatch(row[0]) and not is_absent(row[0]) and not _number(row[0]) for row in body)
    return [["class", *header[1:]], *body] if 2 * names > len(body) else rows


def _in_plain_numbers(rows: Rows) -> Rows:
    header, *body = rows
    first = int(header[0].casefold() in LABEL_HEADINGS)
    cells = [cell for row in body for cell in row[first:]]
    if all(map(_PLAIN.fullmatch, cells)):
        return rows
    numbers = dict(zip(cells, numbers_in(cells), strict=True))
    # Under our own headings the reader would answer 20000 for the 20 that `20K` becomes.
    if first and any(number and number.factor != 1 for number in numbers.values()):
        header = ["class", *header[1:]]
    plain = {cell: f"{Decimal(f'{as_on_ticks(one):.15g}'):f}" if one else "" for cell, one in numbers.items()}
    return [header, *(row[:first] + [plain[cell] for cell in row[first:]] for row in body)]


def _number(cell: str, decimal_comma: bool = False) -> Number | None:
    wide = any(unicodedata.east_asian_width(letter) == "F" for letter in cell)
    return parse_number(unicodedata.normalize("NFKC", cell) if wide else cell, decimal_comma)


def is_absent(cell: str) -> bool:
    return cell.casefold() in _ABSENT
