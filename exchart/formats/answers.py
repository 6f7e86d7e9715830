"""The table in a model's raw answer, and tables as CSV text."""

import csv
import io
import re
from collections.abc import Iterable

from exchart.core.template import LABEL_HEADINGS, column_order

Rows = list[list[str]]

# What a template has in place of each value.
BLANK = "____"

# The start of another block ends none, so a sentence that mentions ```csv does not swallow the block after it.
_CSV_BLOCK = re.compile(r"```csv\b((?:[^`]++|`(?!``))*+)```(?!csv\b)", re.IGNORECASE)
_ANY_BLOCK = re.compile(r"```[^\n`]*\n(.*?)```", re.DOTALL)


def answer_block(text: str, *, strict: bool = False) -> str | None:
    """The last fenced `csv` block. Without one, the last block of any kind will do, unless `strict`."""
    blocks = _CSV_BLOCK.findall(text) or ([] if strict else _ANY_BLOCK.findall(text))
    return blocks[-1] if blocks else None


def answer_rows(text: str, *, strict: bool = False) -> Rows | None:
    """The cells of `answer_block`, or None if there are none. Rows may differ in length."""
    return csv_rows(answer_block(text, strict=strict) or "") or None


def csv_rows(text: str) -> Rows:
    """Cells without the spaces around them, and no blank lines. Text that is no CSV has no rows."""
    lines = io.StringIO(text.removeprefix("\ufeff"), newline=None)
    try:
        rows = [[cell.strip() for cell in row] for row in csv.reader(lines, skipinitialspace=True)]
    except csv.Error:
        return []
    return [row for row in rows if len(row) > 1 or any(row)]


def from_header(rows: Rows) -> Rows:
    """Without a title, or headings over groups of columns, above a header that names its column of labels."""
    for i, row in enumerate(rows[:-1]):
        if row[0].casefold() in LABEL_HEADINGS and all(row) and BLANK not in row:
            return rows[i:]
        if all(row) or row[0].casefold() in LABEL_HEADINGS:
            break
    return rows


def labels_first(rows: Rows) -> Rows:
    """With the column of labels in front, wherever its heading says that it is. The rows are of one length."""
    order = column_order(rows[0])
    return [[row[j] for j in order] for row in rows]


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Cell for cell, with None as an empty one. For a file that a spreadsheet may open, use `Table.to_csv`."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
