"""`summary.csv`: a row for each chart, kept true while a batch runs and while a person corrects it."""

import csv
import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath

from exchart.core.table import Table
from exchart.pipeline.batch.jobs import NO_CHART_IN_PDF, TABLE
from exchart.pipeline.batch.tables import csv_file, rows_in
from exchart.pipeline.output.folder import SUMMARY, OutputFolder, Receipt

# A summary that an earlier ExChart wrote ends at `table` or at `caption`.
_FIRST = ("file", "status", "reason", "chart_type", "table")
_COLUMNS = (*_FIRST, "name", "page", "panel", "caption", "confidence")
_CORRECTED = (*_FIRST[1:], "confidence")
# A summary that takes longer than these seconds to write gets only this share of a batch's time.
_QUICK, _SHARE = 0.05, 0.05


@dataclass
class Summary:
    """A running batch's."""

    folder: OutputFolder
    files: Sequence[Path]
    # Why a file gave nothing new, where its earlier results stay.
    refused: dict[Path, str] = field(default_factory=dict)
    # The files that have pages still to come.
    unfinished: set[Path] = field(default_factory=set)
    _due: float = 0

    def keep_up(self) -> None:
        """So that a run that is killed leaves one."""
        if (start := time.monotonic()) >= self._due:
            self.write()
            took = time.monotonic() - start
            self._due = start + took / _SHARE if took > _QUICK else 0

    def write(self) -> None:
        self.folder.follow_corrections()
        self.folder.write(
            SUMMARY, Receipt(), {TABLE: summary_of(self.folder, self.files, self.refused, self.unfinished)}
        )


def summary_of(
    folder: OutputFolder, files: Iterable[Path], refused: Mapping[Path, str], unfinished: Collection[Path] = ()
) -> bytes:
    """The errors of the `refused` files, this run's charts, and then those of earlier runs whose files still exist."""
    typed, undecided = {folder.path_to(file): str(file) for file in files}, set(map(folder.path_to, unfinished))
    charts: dict[str, list[tuple[str, Receipt]]] = {picture: [] for picture in typed}
    for name, receipt in folder.receipts.items():
        if receipt.picture in charts or (receipt.picture and (folder.path / receipt.picture).exists()):
            charts.setdefault(receipt.picture, []).append((name, receipt))
    rows = [_row("", Receipt(file=str(file), status="failed", reason=reason)) for file, reason in refused.items()]
    for picture, own in charts.items():
        for name, receipt in sorted(own, key=lambda pair: (pair[1].page, pair[1].panel)):
            if receipt.pages and (len(own) > 1 or picture in undecided):
                continue
            if receipt.pages:
                receipt = replace(receipt, status="failed", reason=NO_CHART_IN_PDF)
            rows.append(_row(name, replace(receipt, file=typed.get(picture, receipt.file))))
    return _csv(_COLUMNS, (row.values() for row in rows))


def with_row(summary: bytes, name: str, receipt: Receipt) -> bytes | None:
    """The summary with this chart's row in place of its old one. None for a file that is no summary of ours."""
    try:
        header, *rows = rows_in(summary) or [list(_COLUMNS)]
    except (ValueError, csv.Error):
        return None
    if tuple(header[: len(_FIRST)]) != _FIRST:
        return None
    # Any further column is a person's.
    ours = [column for column, own in zip(header, _COLUMNS, strict=False) if column == own]
    rows = [row + [""] * (len(header) - len(row)) for row in rows if row]
    new, file, table = _row(name, receipt), receipt.file, receipt.table_of(name)

    def likeness(row: list[str]) -> tuple[bool, ...]:
        if "caption" in ours:
            return (row[len(_FIRST)].removeprefix("'") == name.removeprefix("'"),)
        # A chart that had failed has no table to be known by, and its picture may have been typed another way.
        alike = not row[4] and PureWindowsPath(row[0]).name == PureWindowsPath(file).name
        return bool(table) and row[4] == table, row[0] == file and not (table and row[4]), alike

    row, changed = max(rows, key=likeness, default=None), [column for column in ours if column in _CORRECTED]
    if row is None or not any(likeness(row)):
        row, changed = [""] * len(header), ours
        rows.append(row)
    for column in changed:
        row[header.index(column)] = new[column]
    return _csv(header, rows)


def _row(name: str, receipt: Receipt) -> dict[str, str]:
    chart = receipt.file, receipt.status, receipt.reason, receipt.kind, receipt.table_of(name)
    confidence = "" if receipt.confidence is None else f"{receipt.confidence:.3f}"
    cells = *chart, name, str(receipt.page or ""), receipt.letter, receipt.caption, confidence
    return dict(zip(_COLUMNS, cells, strict=True))


def _csv(header: Iterable[str], rows: Iterable[Iterable[str]]) -> bytes:
    return csv_file(Table(tuple(header), tuple(map(tuple, rows))))
