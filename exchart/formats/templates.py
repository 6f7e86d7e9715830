"""Templates and true tables, as people type them and spreadsheets save them."""

import csv
import io
import re
from functools import lru_cache
from itertools import dropwhile
from pathlib import Path

from bs4.dammit import UnicodeDammit

from exchart.core.errors import InputError
from exchart.core.template import Template, is_blank
from exchart.formats.answers import csv_rows


def read_template(path: Path) -> Template:
    rows = read_rows(path, "template")
    try:
        return Template.of(rows)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def read_rows(path: Path, what: str = "table") -> list[list[str]]:
    """The header and the rows under it. Messages call the file `what`."""
    try:
        return _table(_cells(path.read_bytes(), what))
    except OSError as error:
        raise InputError(f"{path}: the {what} cannot be opened: {error.strerror}.") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _cells(content: bytes, what: str) -> list[list[str]]:
    # It goes by a byte order mark and then by this order; statistical detectors garble a few short labels.
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise InputError(f"the {what} is not text. Save it as CSV UTF-8.")
    if not text.strip():
        raise InputError(f"the {what} is empty.")
    # The table starts at the first line of several cells, after any title and Excel's `sep=;`.
    lines = list(dropwhile(re.compile(r"sep=.\s*|[^,;\t|]*").fullmatch, io.StringIO(text, newline=None)))
    # A chart of one bar has a table of one column.
    if not lines and len(column := csv_rows(text)) > 1:
        return column
    try:
        # Sniffing is most of the cost of reading a dataset, whose tables are alike but for their words and numbers.
        separator = _separator(re.sub(r"[\w.]+", "a", "".join(filter(str.strip, lines))))
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(
            f"the {what}'s rows do not line up. Give each the same number of commas, semicolons or tabs."
        ) from error


@lru_cache(maxsize=256)
def _separator(text: str) -> str:
    return csv.Sniffer().sniff(text, delimiters=",;\t|").delimiter


def _table(rows: list[list[str]]) -> list[list[str]]:
    """Without the empty rows and columns, and the titles above the header, that a sheet has around its table."""
    rows = [[text.strip() for text in row] for row in rows if any(map(str.strip, row))]
    while len(rows) > 2 and not any(rows[0][1:]) and _is_header(rows[1:]):
        del rows[0]
    used = sorted({j for row in rows for j, text in enumerate(row) if text})
    return [[row[j] for j in used if j < len(row)] for row in rows]


def _is_header(rows: list[list[str]]) -> bool:
    """Whether the first row that fills more than its first cell has names, and no blanks."""
    row = next((row for row in rows if any(row[1:])), [])
    return bool(row) and not any(text and is_blank(text) for text in row)
