"""Templates and true tables, as people type them and spreadsheets save them."""

import csv
import io
import re
from functools import lru_cache
from itertools import dropwhile
from pathlib import Path

from bs4.dammit import UnicodeDammit

from exchart.core.errors import InputError
from exchart.core.template import LABEL_HEADINGS, Template, is_blank
from exchart.formats.answers import csv_rows, from_header
from exchart.formats.sheets import sheet_rows

# A curve that is sampled at every pixel of a large picture takes a hundredth of either.
MOST_BYTES, MOST_CELLS = 10_000_000, 1_000_000
# Characters. The time that sniffing takes grows with the square of the text.
_SNIFFED = 2000


def read_template(path: Path) -> Template:
    rows = read_rows(path, "template")
    try:
        return Template.of(rows)
    except InputError as error:
        sheet = " Only the sheet that was open on saving is read." * (path.suffix.lower() == ".xlsx")
        raise InputError(f"{path}: {error}{sheet}") from error


def read_rows(path: Path, what: str = "table") -> list[list[str]]:
    """The header and the rows under it. Messages call the file `what`."""
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise InputError(f"the {what} is over {MOST_BYTES // 10**6} MB. Save only the chart's own table.")
        rows = [[text.strip() for text in row] for row in _cells(content, what) if any(map(str.strip, row))]
        if len(rows) * max(map(len, rows), default=0) > MOST_CELLS:
            raise InputError(f"the {what} spans over {MOST_CELLS:,} cells. Save only the chart's own table.")
        return _table(rows)
    except OSError as error:
        raise InputError(f"{path}: the {what} cannot be opened: {error.strerror}.") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _cells(content: bytes, what: str) -> list[list[str]]:
    if content.startswith(b"PK\x03\x04"):
        return sheet_rows(content, what, MOST_CELLS)
    # It goes by a byte order mark and then by this order; statistical detectors garble a few short labels.
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup if content else ""
    if text is None or "\0" in text:
        raise InputError(f"the {what} is not text. Save it as CSV UTF-8 or XLSX.")
    if not text.strip():
        raise InputError(f"the {what} is empty.")
    # The table starts at the first line of several cells, after any title and Excel's `sep=;`.
    lines = list(dropwhile(re.compile(r"sep=.\s*|[^,;\t|]*").fullmatch, io.StringIO(text, newline=None)))
    # The fence that closes a table copied from a chat.
    lines = [line for line in lines if line.strip() != "```"]
    # A chart of one bar has a table of one column.
    if not lines and len(column := csv_rows(text)) > 1:
        return column
    try:
        # Sniffing is most of the cost of reading a dataset, whose tables are alike but for their words and numbers.
        shape = re.sub(r"[\w.]+", "a", "".join(filter(str.strip, lines)))
        separator = _separator(shape[: shape.rfind("\n", 0, _SNIFFED) + 1 or _SNIFFED] if shape[_SNIFFED:] else shape)
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(
            f"the {what}'s rows do not line up. Give each the same number of commas, semicolons or tabs."
        ) from error


@lru_cache(maxsize=256)
def _separator(text: str) -> str:
    return csv.Sniffer().sniff(text, delimiters=",;\t|").delimiter


def _table(rows: list[list[str]]) -> list[list[str]]:
    """Without the empty columns, and the titles above the header, that a sheet has around its table."""
    titles = next((i for i, row in enumerate(rows) if any(row[1:]) or row[0].casefold() in LABEL_HEADINGS), None)
    # What stands above a row with blanks is its header, and no title.
    if titles and not any(text and is_blank(text) for text in rows[titles]):
        rows = rows[min(titles, len(rows) - 2) :]
    used = sorted({j for row in rows for j, text in enumerate(row) if text})
    return from_header([[row[j] for j in used if j < len(row)] or [""] for row in rows])
