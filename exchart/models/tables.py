"""The table in a model's answer, however it is written: fenced or bare, as CSV or as Markdown."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice

from exchart.core.errors import InputError
from exchart.core.numbers import parse_number
from exchart.core.template import LABEL_HEADINGS
from exchart.formats.answers import Rows, answer_block, from_header
from exchart.formats.true_tables import has_decimal_commas

_PLAIN = re.compile(r"[-+]?\d+(\.\d+)?")
_HEDGE = re.compile(r"(?i)^(~|≈|approx(\.|imately)?|about|ca?\.)\s*|(?<!\s)\s*\((approx|est)\w*\.?\)$")
# The line under a Markdown table's header.
_RULE = re.compile(r"[\s|:+]*-[\s|:+-]*")
# So many ways to mend one row are tried, which bounds the time that a runaway answer can take.
_MOST_MENDINGS = 2000
# Several times what the longest answer holds. A larger table is a runaway, and so is a wider row with cells to spare.
_MOST_CELLS, _WIDEST_TO_MEND = 20_000, 200


@lru_cache(maxsize=4096)
def number_in(cell: str) -> float | None:
    """A cell's value, with any unit, suffix or thousands separator."""
    text = _HEDGE.sub("", cell)
    # On an axis `1.200` may be a thousand and two hundred, but a model is asked for plain numbers.
    if _PLAIN.fullmatch(text) and len(text) < 300:
        return float(text)
    return number.value if (number := parse_number(text)) else None


def table_in(answer: str) -> Rows:
    """A header and rows of the same length. It is the last table, since models correct themselves."""
    answer = re.sub(r"(?s)<think>(?:(?!</?think>).)*+</think>", "", answer).replace("\r\n", "\n")
    # A sentence that leads up to a bare table ends in a colon.
    passages = [answer_block(answer) or "", *reversed(re.split(r"\n\s*\n|:\**[ \t]*\n|```\w*", answer))]
    for passage in passages:
        rows = _cells(passage)
        if len(rows) * max(map(len, rows), default=0) > _MOST_CELLS:
            raise InputError(f"the model's table has more than {_MOST_CELLS:,} cells.")
        if any(number_in(cell) is not None for row in rows[1:] for cell in row):
            return _with_decimal_points(_rectangle(from_header(rows)))
    raise InputError(f'the model\'s answer holds no table of numbers: "{_start_of(answer)}".')


def _cells(passage: str) -> Rows:
    """Split by the separator that the most lines have, without a title above or a note under the table."""
    lines = [line.strip(" ") for line in passage.splitlines() if line.strip() and not _RULE.fullmatch(line)]
    separator = max("|\t;,", key=lambda one: sum(one in line for line in lines))
    parted = [line for line in lines if separator in line]
    if not parted:
        # One category has no separator, and neither has a sentence.
        return [[line] for line in lines] if len(lines) == 2 and _PLAIN.fullmatch(lines[1]) else []
    if separator == "|":
        rows = [re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|")) for line in parted]
        return [[re.sub(r"^(\*\*|`)(.*)\1$", r"\2", cell.strip()).replace("\\|", "|") for cell in row] for row in rows]
    try:
        return [
            [cell.strip() for cell in row] for row in csv.reader(parted, delimiter=separator, skipinitialspace=True)
        ]
    except csv.Error:
        return []


def _rectangle(rows: Rows) -> Rows:
    header, *body = rows
    if all(len(row) == len(header) + 1 and number_in(row[0]) is None for row in body) and not any(
        next(_mendings(row, len(header)), None) for row in body
    ):
        header = ["class", *header]  # the corner over the rows' labels was left out
    rows = [header, *(_fitted(row, len(header)) for row in body)]
    used = [j for j in range(len(header)) if any(row[j] for row in rows)]
    # A row of units has neither a label nor a value.
    body = [row for row in rows[1:] if row[0] or any(number_in(cell) is not None for cell in row)]
    return [[row[j] for j in used] for row in (header, *body)]


def _with_decimal_points(rows: Rows) -> Rows:
    """Beside a `1,5`, a `2,125` is a little over two. Labels are copied from the chart, so they are no sign."""
    values = {j for j, name in enumerate(rows[0]) if name.casefold() not in LABEL_HEADINGS}
    numbers = {row[j] for row in rows[1:] for j in values if number_in(row[j]) is not None}
    if not has_decimal_commas(list(numbers)):
        return rows
    # A point that parts no thousands is a decimal point all the same.
    plain = {cell: re.sub(r"\.(?=\d{3}(?!\d))", "", cell).replace(",", ".") for cell in numbers if cell[:2] != "0."}
    return [
        rows[0],
        *([plain.get(cell, cell) if j in values else cell for j, cell in enumerate(row)] for row in rows[1:]),
    ]


def _fitted(row: list[str], width: int) -> list[str]:
    """A short row lacks its last values. A long one has commas without quotes, which are put back if that is clear."""
    if not any(row[width:]):
        return (row + [""] * width)[:width]
    ways = list(islice(_mendings(row, width), 2))
    if len(ways) != 1:
        raise InputError(f'the model\'s row "{_start_of(",".join(row))}" has {len(row)} cells, and its header {width}.')
    return ways[0]


def _mendings(row: list[str], width: int) -> Iterator[list[str]]:
    """The ways to join cells into `width`: `1,200` as a number, or `Korea, South` as the row's label."""
    if len(row) > _WIDEST_TO_MEND:
        return
    words = next((j for j, cell in enumerate(row) if number_in(cell) is not None), 0)
    thousands = [j for j in range(words + 1, len(row)) if re.fullmatch(r"\d{3}(\.\d+)?\D*", row[j])]
    for joints in islice(combinations([*range(1, words), *thousands], len(row) - width), _MOST_MENDINGS):
        cells: list[str] = []
        for j, cell in enumerate(row):
            cells.append(cells.pop() + (", " if j < words else ",") + cell if j in joints else cell)
        numbers = [cell for cell in cells[bool(words) :] if "," in cell]
        if all(re.fullmatch(r"\D*[1-9]\d{0,2}(,\d{3})+(\.\d+)?\D*", cell) for cell in numbers):
            yield cells


def _start_of(text: str) -> str:
    words = " ".join("".join(letter if letter.isprintable() else " " for letter in text[:200]).split())
    return words if len(words) <= 60 else f"{words[:60]}..."
