"""Saving a chart that a person has changed, so that the files beside it never disagree with it."""

import csv
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from exchart.core.atomic import drafted
from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.core.long_layout import LONG_HEADER
from exchart.core.saving import chart_json
from exchart.formats.meta import META_HEADER
from exchart.pipeline.batch.jobs import DOCUMENT, OVERLAY, TABLE, Layout
from exchart.pipeline.batch.tables import rows_in, table_file
from exchart.pipeline.batch.work import overlay_file
from exchart.pipeline.digests import digest
from exchart.pipeline.output.folder import SPARE_TABLE, SUMMARY, OutputFolder, Receipt
from exchart.pipeline.output.summary import with_row

# The columns that the long layout has had in every release.
_LONG_START = LONG_HEADER[: LONG_HEADER.index("reviewed") + 1]


def save_reading(folder: OutputFolder, name: str, receipt: Receipt, chart: Chart) -> None:
    """Save a chart as it was read or imported, which a later reading may replace."""
    files = {DOCUMENT: chart_json(chart, folder.path)} | _table(chart, TABLE, "table")
    folder.write(name, _described(receipt, chart), files)
    update_summary(folder, name, create=True)


def save_correction(folder: OutputFolder, name: str, chart: Chart, before: Chart) -> list[Path]:
    """Replace `before`, which `extract` then leaves alone. Returns where files that were edited by hand now are."""
    receipt = folder.reload(name) or _adopted(folder, name, before)
    ending = _table_ending(folder, name, receipt)
    layout = receipt.layout
    if layout == "table" and ending in receipt.written:
        layout = _layout_of(_rows(folder.path / (name + ending)))
    files = {DOCUMENT: chart_json(chart, folder.path)} | _table(chart, ending, layout, receipt.error_bars, name)
    overlay = receipt.overlay or OVERLAY in receipt.written
    # Drawing takes too long to follow every edit.
    if overlay and chart.reviewed:
        with suppress(InputError):
            files[OVERLAY] = overlay_file(chart)
    after = replace(_described(receipt, chart), by_hand=True, layout=layout, overlay=overlay)
    kept = folder.put(name, replace(after, sha256=chart.source.sha256), files, receipt)
    update_summary(folder, name)
    return kept


def catch_up(folder: OutputFolder, name: str, chart: Chart) -> None:
    """Finish a correction that was interrupted, or follow one that was made in the JSON itself."""
    receipt = folder.reload(name)
    if receipt is None or not (receipt.by_hand or chart.reviewed):
        return
    whole = all((folder.path / (name + ending)).exists() for ending in receipt.written)
    if not whole or digest(folder.path / (name + DOCUMENT)) != receipt.written.get(DOCUMENT):
        save_correction(folder, name, chart, chart)


def _described(receipt: Receipt, chart: Chart) -> Receipt:
    reason = "Reviewed." if chart.reviewed and chart.status != "failed" else " ".join(" ".join(chart.reasons).split())
    return replace(receipt, status=chart.status, reason=reason, kind=chart.kind or "", confidence=chart.confidence)


def _table(chart: Chart, ending: str, layout: Layout, error_bars: bool = False, name: str = "") -> dict[str, bytes]:
    return {} if chart.status == "failed" else {ending: table_file(chart, layout, error_bars, name)}


def _rows(path: Path) -> list[list[str]]:
    with suppress(OSError, ValueError, csv.Error):
        return rows_in(path.read_bytes())
    return []


def _layout_of(rows: list[list[str]]) -> Layout:
    header = tuple(rows[0]) if rows else ()
    return "meta" if header == META_HEADER else "long" if header[: len(_LONG_START)] == _LONG_START else "table"


def _comparable(rows: list[list[str]]) -> list[list[str]]:
    """Without what a shared layout says of the picture's path as it was typed, and of the file's own name."""
    return rows if _layout_of(rows) == "table" else [row[1 : len(_LONG_START)] for row in rows]


def _table_ending(folder: OutputFolder, name: str, receipt: Receipt) -> str:
    foreign = TABLE not in receipt.written and os.path.lexists(folder.path / (name + TABLE))
    return SPARE_TABLE if foreign or SPARE_TABLE in receipt.written else TABLE


def _adopted(folder: OutputFolder, name: str, chart: Chart) -> Receipt:
    """A receipt for a chart that was saved by other means. The CSV beside it is its own if it holds its table."""
    path, file = folder.path / (name + TABLE), chart.source.file
    found, written = _rows(path), {}
    own = _table(chart, TABLE, _layout_of(found))
    if own and _comparable(found) == _comparable(rows_in(own[TABLE])):
        written[TABLE] = digest(path)
    picture = folder.path_to(Path(file)) if file and folder.name_of(Path(file)) is None else ""
    return Receipt(picture, file, written=written)


def update_summary(folder: OutputFolder, name: str, create: bool = False) -> None:
    path, receipt = folder.path / (SUMMARY + TABLE), folder.receipts[name]
    if name == SUMMARY or not (create or path.is_file()):
        return
    old = path.read_bytes() if path.is_file() else b""
    new = with_row(old, name, receipt)
    if new is None or new == old:
        return
    with drafted(path, new) as draft:
        # A summary that somebody has edited keeps counting as theirs, so that `extract` sets it aside.
        if not old or digest(path) == (folder.reload(SUMMARY) or Receipt()).written.get(TABLE):
            folder.note(SUMMARY, Receipt().of_files({TABLE: new}))
        draft.replace(path)
