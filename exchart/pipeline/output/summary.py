"""`summary.csv`: a row for each chart, kept true while a person corrects it."""

import csv
import io
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from exchart.core.table import Table
from exchart.pipeline.batch.jobs import NO_CHART_IN_PDF
from exchart.pipeline.output.folder import OutputFolder, Receipt

# A summary that an earlier ExChart wrote ends at `table`.
_FIRST = ("file", "status", "reason", "chart_type", "table")
_COLUMNS = (*_FIRST, "name", "page", "panel", "caption")


def summary_of(folder: OutputFolder, files: Iterable[Path], refused: Mapping[Path, str]) -> bytes:
    """The errors of the `refused` files, this run's charts, and then those of earlier runs whose files still exist."""
    typed = {folder.path_to(file): str(file) for file in files}
    charts: dict[str, list[tuple[str, Receipt]]] = {picture: [] for picture in typed}
    for name, receipt in folder.receipts.items():
        if receipt.picture in charts or (receipt.picture and (folder.path / receipt.picture).exists()):
            charts.setdefault(receipt.picture, []).append((name, receipt))
    rows = [_row("", Receipt(file=str(file), status="failed", reason=reason)) for file, reason in refused.items()]
    for picture, own in charts.items():
        for name, receipt in sorted(own, key=lambda pair: (pair[1].page, pair[1].panel)):
            if receipt.pages and len(own) > 1:
                continue
            if receipt.pages:
                receipt = replace(receipt, status="failed", reason=NO_CHART_IN_PDF)
            rows.append(_row(name, replace(receipt, file=typed.get(picture, receipt.file))))
    return _csv(_COLUMNS, rows)


def with_row(summary: bytes, name: str, receipt: Receipt) -> bytes | None:
    """The summary with this chart's row in place of its old one. None for a file that is no summary of ours."""
    try:
        header, *rows = csv.reader(io.StringIO(summary.decode("utf-8-sig") or ",".join(_COLUMNS), newline=""))
    except (ValueError, csv.Error):
        return None
    if tuple(header[: len(_FIRST)]) != _FIRST:
        return None
    named = tuple(header[: len(_COLUMNS)]) == _COLUMNS
    rows = [row + [""] * (len(header) - len(row)) for row in rows if row]
    new = _row(name, receipt)[: len(_COLUMNS if named else _FIRST)]
    file, table = receipt.file, receipt.table_of(name)

    def likeness(row: list[str]) -> tuple[bool, ...]:
        if named:
            return (row[len(_FIRST)].removeprefix("'") == name.removeprefix("'"),)
        # A chart that had failed has no table to be known by, and its picture may have been typed another way.
        alike = not row[4] and PureWindowsPath(row[0]).name == PureWindowsPath(file).name
        return bool(table) and row[4] == table, row[0] == file and not (table and row[4]), alike

    row = max(rows, key=likeness, default=None)
    if row is None or not any(likeness(row)):
        rows.append(row := new + [""] * (len(header) - len(new)))
    row[1 : len(_FIRST)] = new[1 : len(_FIRST)]
    return _csv(header, rows)


def _row(name: str, receipt: Receipt) -> list[str]:
    chart = receipt.file, receipt.status, receipt.reason, receipt.kind, receipt.table_of(name)
    return [*chart, name, str(receipt.page or ""), receipt.letter, receipt.caption]


def _csv(header: Iterable[str], rows: Iterable[list[str]]) -> bytes:
    return Table(tuple(header), tuple(map(tuple, rows))).to_csv().encode(errors="replace")
