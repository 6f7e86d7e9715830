"""A user's true table, in the plain numbers that the measure reads."""

import re
import unicodedata
from decimal import Decimal
from pathlib import Path

from exchart.core.errors import InputError
from exchart.core.numbers import parse_number
from exchart.formats.answers import Rows, csv_text
from exchart.formats.templates import read_rows
from exchart.scoring.truth import LABEL_HEADINGS

_PLAIN = re.compile(r"(-?\d+(\.\d+)?)?", re.ASCII)
_NO_VALUE = ("", "nan", "na", "n/a", "#n/a", "null", "none", "-", "–", "—")


def read_true_table(path: Path) -> str:
    """CSV text. As they stand, the measure would read a spreadsheet's `1,5`, `1,200`, `1.2E+06` and `Q1` all as 1."""
    rows = read_rows(path)
    try:
        header, *body = _with_labels_marked(_rectangle(rows))
        first = int(header[0].casefold() in LABEL_HEADINGS)
        plain = _plain_numbers([cell for row in body for cell in row[first:]])
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    return csv_text([header, *(row[:first] + [plain[cell] for cell in row[first:]] for row in body)])


def _rectangle(rows: Rows) -> Rows:
    # A line of headings over groups of columns may stand above the header.
    if len(rows) > 2 and "" in rows[0] and rows[1][0].casefold() in LABEL_HEADINGS:
        rows = rows[1:]
    rows = rows[:1] + [row for row in rows[1:] if not all(map(_is_absent, row))]
    if len(rows) < 2:
        raise InputError("the table needs a header and at least one row under it.")
    width = len(rows[0])
    if long := next((row for row in rows if len(row) > width), None):
        raise InputError(f'the row "{long[0]}" has {len(long)} cells and the header {width}. Name every column.')
    return [row + [""] * (width - len(row)) for row in rows]


def _with_labels_marked(rows: Rows) -> Rows:
    """A first column that is mostly names holds labels, whatever its heading."""
    header, *body = rows
    if header[0].casefold() in LABEL_HEADINGS:
        return rows
    names = sum(not _PLAIN.fullmatch(row[0]) and not _is_absent(row[0]) and not _number(row[0]) for row in body)
    return [["class", *header[1:]], *body] if 2 * names > len(body) else rows


def _plain_numbers(cells: list[str]) -> dict[str, str]:
    if all(map(_PLAIN.fullmatch, cells)):
        return {cell: cell for cell in cells}
    # `1,200` and `1.200` go by a cell that can only be read one way, as `1,5`.
    decimal_comma = any(re.search(r",(\d{1,2}|\d{4,})(?![\d,.])|\b0,\d|\.\d{3}[.,]\d", cell) for cell in cells)
    plain = {cell: "" if _is_absent(cell) else _number(cell, decimal_comma) for cell in cells}
    if wrong := next((cell for cell in cells if not plain[cell] and not _is_absent(cell)), None):
        raise InputError(
            f'"{wrong[:40]}" is no number. Labels go in the header and in a first column headed `class`, '
            "and the cell of an absent mark stays empty."
        )
    return plain


def _number(cell: str, decimal_comma: bool = False) -> str:
    """As on the ticks, so `20K` is 20. Empty when it is no number."""
    wide = any(unicodedata.east_asian_width(letter) == "F" for letter in cell)
    number = parse_number(unicodedata.normalize("NFKC", cell) if wide else cell, decimal_comma)
    return format(Decimal(f"{number.value / number.factor:.15g}"), "f") if number else ""


def _is_absent(cell: str) -> bool:
    return cell.casefold() in _NO_VALUE
