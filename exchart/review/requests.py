"""What the page's requests do, apart from HTTP."""

import codecs
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.core.record import first_fault
from exchart.core.rects import Rect
from exchart.formats.exports import ENDINGS, exported, obstacle
from exchart.formats.pdf import is_pdf
from exchart.formats.sources import source_picture
from exchart.pipeline.batch.jobs import digest
from exchart.pipeline.output.saved import SAVED_ENDINGS, Saved, find_saved
from exchart.review.document import Document, State
from exchart.review.edits import Step, finished
from exchart.review.edits.kinds import reuse_calibration
from exchart.review.edits.status import is_dismissed
from exchart.review.item import Item
from exchart.review.pages import Sheet, sheets_of
from exchart.review.places import dropped_files, keep_dropped
from exchart.review.pointing.gestures import GESTURES, gestured
from exchart.review.queue import Queue
from exchart.review.reading import with_file
from exchart.review.resuming import check_readable


def document_of(item: Item) -> Document:
    if item.problem or item.unread or item.document is None:
        raise InputError(item.problem or f"{item.label} has not been read yet.")
    return item.document


def change(queue: Queue, item: Item, revision: str, edit: str, arguments: dict[str, Any]) -> State:
    """One of the edits, or a change that needs more than the chart."""
    document = document_of(item)
    match edit, arguments:
        case "undo" | "redo", _:
            return document.step(revision, forward=edit == "redo")
        case name, _ if name in GESTURES:
            with queue.sights.of(chart := document.at(revision)) as sight:
                outcome = gestured(chart, sight, name, arguments)
            state = document.change(revision, lambda _: outcome.chart)
            return replace(state, told=outcome.told, pointed=outcome.series, named=outcome.named)
        case "read_again", _:
            return document.change(revision, queue.drafter.again)
        case "keep_marks", _:
            return attach(item, revision, Path(document.state().chart.source.file))
        case "reuse", {"chart": int(number)} if 0 <= number < len(queue.items):
            other = document_of(queue.items[number]).state().chart
            return document.change(revision, lambda chart: finished(chart, reuse_calibration(chart, other)))
    state = document.edit(revision, _steps(arguments) if edit == "batch" else [Step(edit, arguments)])
    # With a model, accepting one chart makes room for the next draft.
    queue.read_on()
    return state


def sheets(queue: Queue, item: Item) -> tuple[list[Sheet], dict[Item, Chart]]:
    """The pages of the item's file, and the charts that have been read from it."""
    file = Path(with_file(item.document.state().chart).source.file) if item.document else item.file
    if file is None:
        raise InputError(item.problem)
    charts, real = {}, os.path.realpath(file)
    for other in queue.listed():
        if other.document and (other is item or real in other.saved.origins):
            with suppress(InputError):
                charts[other] = other.document.state().chart
    return sheets_of(file, list(charts.values())), charts


def sheet(queue: Queue, item: Item, page: int) -> Sheet:
    if not 0 < page <= len(pages := sheets(queue, item)[0]):
        raise InputError(f"there is no page {page}.")
    return pages[page - 1]


def read_box(queue: Queue, item: Item, page: int, shares: Rect) -> list[Item]:
    return [queue.add_drawn(item, chart) for chart in sheet(queue, item, page).read(shares)]


def attach(item: Item, revision: str, picture: Path) -> State:
    """Put the chart's marks on this picture. If it is another than the one that they came from, they need a look."""

    def on_picture(chart: Chart) -> Chart:
        if is_pdf(picture) and not chart.source.region:
            raise InputError("this chart was read from a picture, and not from a PDF.")
        found = chart.source.but(file=str(picture), sha256=digest(picture))
        # A PDF's figure is drawn at the size that the chart says.
        moved = chart.but(source=found if is_pdf(picture) else found.but(size=source_picture(found).size))
        return moved if chart.source.sha256 in ("", found.sha256) else finished(chart, moved)

    return document_of(item).change(revision, on_picture)


def keep_picture(queue: Queue, name: str, content: bytes) -> Path:
    try:
        check_readable(content)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    return keep_dropped(queue.out, name, content)


def add_dropped(queue: Queue, name: str, content: bytes) -> list[Item]:
    if not name.lower().endswith(SAVED_ENDINGS):
        items = queue.add([keep_picture(queue, name, content)])
        queue.read_on()
        return items
    path = keep_dropped(queue.out, name, content)
    try:
        [saved] = find_saved([path])
        charts = saved.charts()
        if saved.form == "project":
            return queue.add([path])
    except InputError:
        path.unlink()
        raise
    # A file from the page must not make the server show the pictures that it names.
    return [queue.add_chart(path, i, _without_picture(chart)) for i, chart in enumerate(charts, int(len(charts) > 1))]


def add_dropped_earlier(queue: Queue) -> None:
    """The charts of the files that were dropped on the page before, and the pictures that were not yet read."""
    files = dropped_files(queue.out)
    real = {os.path.realpath(file) for file in files}
    saved = find_saved([queue.out], skipped={file.parent for file in files}) if files else []
    # Charts that were dropped as JSON are opened as they were saved, without the pictures that they name.
    pictures = [file for file in files if file.suffix.lower() not in SAVED_ENDINGS]
    queue.add([*(one.path for one in saved if real.intersection(one.origins)), *pictures])


def export(items: Sequence[Item], ending: str, table_alone: bool, meta: bool = False) -> tuple[bytes, int]:
    """The file, and how many of the charts have no values in it."""
    if ending not in ENDINGS:
        raise InputError(f"there is no format {ending}.")
    path, charts, names, unopened = Path(f"charts{ending}"), [], [], 0
    for item in items:
        try:
            [chart] = Saved(document_of(item).path, "chart").charts()
        except InputError:
            unopened += 1
            continue
        if len(items) == 1 or not is_dismissed(chart):
            charts.append(chart)
            names.append(item.label)
    if ending == ".json":
        # Where the browser will put the file is not known, so nothing can be relative to it.
        charts = [chart.but(source=chart.source.but(file=_whole(chart.source.file))) for chart in charts]
    left_out = [cause for chart in charts if (cause := obstacle(chart, path))]
    if len(items) == 1 and left_out and ending != ".json":
        raise InputError(left_out[0])
    if ending == ".tar":
        charts = [chart if obstacle(chart, path) else with_file(chart) for chart in charts]
    # Without this mark, Excel takes a CSV file's UTF-8 for the local code page.
    start = codecs.BOM_UTF8 if ending == ".csv" else b""
    # As the page shows them.
    error_bars = any(chart.has_error_bars for chart in charts)
    return start + exported(charts, path, table_alone, error_bars, names, meta), unopened + len(left_out)


def _steps(arguments: dict[str, Any]) -> list[Step]:
    try:
        return TypeAdapter(list[Step]).validate_python(arguments.get("edits"))
    except ValidationError as error:
        raise InputError(first_fault(error)) from error


def _whole(file: str) -> str:
    return file and str(Path(file).resolve())


def _without_picture(chart: Chart) -> Chart:
    return chart.but(source=chart.source.but(file=""))
