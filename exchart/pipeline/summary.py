"""Keeping one chart's row of `summary.csv` true while a person corrects it."""

import csv
import io
from pathlib import PureWindowsPath

from exchart.core.table import Table

_COLUMNS = ("file", "status", "reason", "chart_type", "table")


def with_row(summary: bytes, file: str, status: str, reason: str, kind: str, table: str) -> bytes | None:
    """The summary with this row in place of the chart's old one. None for a file that is no summary of ours."""
    try:
        header, *rows = csv.reader(io.StringIO(summary.decode("utf-8-sig") or ",".join(_COLUMNS), newline=""))
    except (ValueError, csv.Error):
        return None
    if tuple(header[: len(_COLUMNS)]) != _COLUMNS:
        return None
    rows = [row + [""] * (len(header) - len(row)) for row in rows if row]

    def likeness(row: list[str]) -> tuple[bool, bool, bool]:
        # A chart that had failed has no table to be known by, and its picture may have been typed another way.
        named = not row[4] and PureWindowsPath(row[0]).name == PureWindowsPath(file).name
        return bool(table) and row[4] == table, row[0] == file and not (table and row[4]), named

    row = max(rows, key=likeness, default=None)
    if row is None or not any(likeness(row)):
        rows.append(row := [file] + [""] * (len(header) - 1))
    row[1 : len(_COLUMNS)] = status, reason, kind, table
    return Table(tuple(header), tuple(map(tuple, rows))).to_csv().encode(errors="replace")
