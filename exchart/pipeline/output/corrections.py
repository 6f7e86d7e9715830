"""Saving a chart that a person has changed, so that the files beside it never disagree with it."""

import hashlib
import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from exchart.core.atomic import drafted
from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.core.long_layout import LONG_HEADER
from exchart.core.saving import chart_json
from exchart.pipeline.batch.jobs import DOCUMENT, OVERLAY, TABLE, digest
from exchart.pipeline.batch.work import overlay_file, table_file
from exchart.pipeline.output.folder import SPARE_TABLE, SUMMARY, OutputFolder, Receipt
from exchart.pipeline.output.summary import with_row


def save_reading(folder: OutputFolder, name: str, receipt: Receipt, chart: Chart) -> None:
    """Save a chart as it was read or imported, which a later reading may replace."""
    files = {DOCUMENT: chart_json(chart, folder.path)} | _table(chart, TABLE, long=False)
    folder.write(name, _described(receipt, chart), files)
    update_summary(folder, name, create=True)


def save_correction(folder: OutputFolder, name: str, chart: Chart, before: Chart) -> list[Path]:
    """Replace `before`, which `extract` then leaves alone. Returns where files that were edited by hand now are."""
    receipt = folder.reload(name) or _adopted(folder, name, before)
    ending = _table_ending(folder, name, receipt)
    long = receipt.long or (ending in receipt.written and _is_long(folder.path / (name + ending)))
    files = {DOCUMENT: chart_json(chart, folder.path)} | _table(chart, ending, long, receipt.error_bars)
    overlay = receipt.overlay or OVERLAY in receipt.written
    # Drawing takes too long to follow every edit.
    if overlay and chart.reviewed:
        with suppress(InputError):
            files[OVERLAY] = overlay_file(chart)
    after = replace(_described(receipt, chart), by_hand=True, long=long, overlay=overlay, sha256=chart.source.sha256)
    kept = folder.put(name, after, files, receipt)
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
    reason = "Reviewed." if chart.reviewed else " ".join(" ".join(chart.reasons).split())
    return replace(receipt, status=chart.status, reason=reason, kind=chart.kind or "")


def _table(chart: Chart, ending: str, long: bool, error_bars: bool = False) -> dict[str, bytes]:
    return {} if chart.status == "failed" else {ending: table_file(chart, long, error_bars)}


def _is_long(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return file.readline().rstrip() == ",".join(LONG_HEADER).encode()
    return False


def _table_ending(folder: OutputFolder, name: str, receipt: Receipt) -> str:
    foreign = TABLE not in receipt.written and os.path.lexists(folder.path / (name + TABLE))
    return SPARE_TABLE if foreign or SPARE_TABLE in receipt.written else TABLE


def _adopted(folder: OutputFolder, name: str, chart: Chart) -> Receipt:
    """A receipt for a chart that was saved by other means. The CSV beside it is its own if it holds its table."""
    path, file = folder.path / (name + TABLE), chart.source.file
    long, written = _is_long(path), {}
    if path.is_file() and chart.status != "failed":
        content = path.read_bytes()
        # The long table starts each row with the picture's path as it was typed, which is not compared.
        found, own = (
            [line.partition(b",")[2] if long else line for line in table.splitlines()]
            for table in (content, _table(chart, TABLE, long)[TABLE])
        )
        if found == own:
            written[TABLE] = hashlib.sha256(content).hexdigest()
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
