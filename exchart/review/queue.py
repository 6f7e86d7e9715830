"""The charts of a session, and the thread that reads their pictures ahead."""

import os
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.pipeline.corrections import save_reading
from exchart.pipeline.folder import OutputFolder, Receipt, read_receipt
from exchart.pipeline.inputs import find_pictures
from exchart.pipeline.jobs import DOCUMENT, digest
from exchart.pipeline.saved import SAVED_ENDINGS, Saved, find_saved
from exchart.review.document import WRITING, Document
from exchart.review.reading import Drafter, source_of

# A model costs time or money for each chart, so it keeps only this many ready.
_DRAFTS_AHEAD = 5


@dataclass(eq=False)
class Item:
    id: int
    label: str
    document: Document | None = None
    # The picture, while it waits to be read.
    unread: Path | None = None
    # As they were before the document was opened.
    status: str = "failed"
    reviewed: bool = False
    # Why there is no chart to open.
    problem: str = ""

    def row(self) -> dict[str, object]:
        known = self.document and self.document.known
        status, reviewed = (known.chart.status, known.chart.reviewed) if known else (self.status, self.reviewed)
        state = "unread" if self.unread else "reviewed" if reviewed else status
        return {"id": self.id, "label": self.label, "state": state, "revision": known and known.revision}


class Queue:
    """Saved charts are edited where they are. Pictures and projects get their charts in `out`."""

    def __init__(self, out: Path, drafter: Drafter | None = None) -> None:
        self.out, self.drafter = out, drafter or Drafter()
        self.items: list[Item] = []
        self._by_file: dict[tuple[str, int], Item] = {}
        self._folder_at = cache(lambda path: OutputFolder(path, []))
        self._changed = threading.Condition()
        self._wanted: Item | None = None
        self._reading = False

    def add(self, paths: Sequence[Path], skipped: Sequence[Path] = ()) -> list[Item]:
        """What these files and folders hold, each once. The folders in `skipped` are not searched."""
        paths = [Path(_shortest(path)) for path in paths]
        pictures = find_pictures(
            (path for path in paths if path.suffix.lower() not in SAVED_ENDINGS or path.is_dir()), skipped
        )
        if len(paths) == 1 and pictures == paths:
            # A lone file that is no picture is refused before a folder is made for it.
            source_of(pictures[0])
        items, made_from = [], dict[str, Item]()
        for saved in find_saved(paths, skipped):
            for item, origins in self._opened(saved):
                items.append(item)
                made_from |= dict.fromkeys(origins, item)
        for picture in pictures:
            item = made_from.get(os.path.realpath(picture)) or self._picture(picture)
            items.append(item)
            if self.drafter.model and item.document and self._is_other_draft(item.document.path, picture):
                item.unread = picture
        return list(dict.fromkeys(items))

    def check(self, inputs: str) -> None:
        """Raise `InputError` if there is nothing to open."""
        if not self.items:
            raise InputError(f"there is no picture, saved chart or WebPlotDigitizer project in {inputs}.")
        if len(self.items) == 1:
            [item] = self.items
            if item.problem or item.document is None:
                raise InputError(item.problem)
            if not item.unread:
                item.document.state()

    def read_on(self) -> None:
        with self._changed:
            if not self._reading and any(item.unread for item in self.items):
                self._reading = True
                threading.Thread(target=self._read_all, daemon=True).start()
            self._changed.notify_all()

    def wait_for(self, item: Item, seconds: float) -> bool:
        """Have it read next. Returns whether it has been."""
        with self._changed:
            if item.unread:
                self._wanted = item
                self.read_on()
            return self._changed.wait_for(lambda: not item.unread, seconds)

    def _item(self, file: Path, label: str, panel: int = 0) -> Item:
        key = (os.path.realpath(file), panel)
        with self._changed:
            if key not in self._by_file:
                self.items.append(Item(len(self.items), label))
                self._by_file[key] = self.items[-1]
            return self._by_file[key]

    def _document(self, saved: Saved, label: str) -> Item:
        item = self._item(saved.path, label)
        if item.document is None:
            item.document = Document(saved.path, self._folder_at)
            item.status, item.reviewed = saved.status, saved.reviewed
        return item

    def _opened(self, saved: Saved) -> list[tuple[Item, tuple[str, ...]]]:
        """Each chart in the file, with the real paths of the files that it was made from."""
        if saved.form == "chart" and saved.path.suffix == DOCUMENT:
            return [(self._document(saved, saved.path.stem), saved.origins)]
        try:
            charts = saved.charts()
        except InputError as error:
            item = self._item(saved.path, saved.path.name)
            item.problem = str(error)
            return [(item, ())]
        numbered = enumerate(charts, int(len(charts) > 1))
        return [(self.add_chart(saved.path, i, chart), (os.path.realpath(chart.source.file),)) for i, chart in numbered]

    def add_chart(self, project: Path, panel: int, chart: Chart) -> Item:
        """One of the charts in a file that is not edited in place."""
        with WRITING:
            folder, mark = self._folder_at(self.out), digest(project)
            name = folder.claim(project, panel)
            if not folder.finished(name, mark):
                save_reading(folder, name, Receipt(folder.path_to(project), str(project), mark, panel=panel), chart)
        return self._document(find_saved([self.out / (name + DOCUMENT)])[0], name)

    def _picture(self, picture: Path) -> Item:
        with WRITING:
            name = self._folder_at(self.out).claim(picture)
        path = self.out / (name + DOCUMENT)
        if path.exists():
            return self._document(find_saved([path])[0], name)
        item = self._document(Saved(path, "chart"), name)
        item.unread = picture
        return item

    def _is_other_draft(self, document: Path, picture: Path) -> bool:
        receipt = read_receipt(document.parent, document.stem)
        untouched = receipt and not receipt.by_hand and digest(document) == receipt.written.get(DOCUMENT)
        return bool(receipt and untouched and receipt.fingerprint != self.drafter.mark(picture))

    def _read_all(self) -> None:
        while True:
            with self._changed:
                item = self._changed.wait_for(self._next_to_read)
            assert item
            try:
                self._read(item)
            except Exception as error:
                # Whatever goes wrong costs this chart only.
                item.problem = str(error) or type(error).__name__
            with self._changed:
                item.unread = None
                self._changed.notify_all()

    def _next_to_read(self) -> Item | None:
        if self._wanted and self._wanted.unread:
            return self._wanted
        if self.drafter.model and sum(item.row()["state"] in ("ok", "check") for item in self.items) >= _DRAFTS_AHEAD:
            return None
        return next((item for item in self.items if item.unread), None)

    def _read(self, item: Item) -> None:
        assert item.unread and item.document
        picture, path = item.unread, item.document.path
        earlier = Chart.load(path) if path.exists() else None
        chart = self.drafter.draft(picture, earlier.template if earlier else None)
        if earlier and earlier.status != "failed" and chart.status == "failed":
            raise InputError(f"{' '.join(chart.reasons)} The earlier reading is kept: open it without --model.")
        mark = "" if chart.status == "failed" else self.drafter.mark(picture)
        with WRITING:
            folder = self._folder_at(path.parent)
            save_reading(folder, path.stem, Receipt(folder.path_to(picture), str(picture), mark), chart)
        item.status = chart.status


def _shortest(path: Path) -> str:
    """Relative where it can be: a chart then names its picture relative to itself, and can move with it."""
    return os.path.relpath(path) if path.absolute().drive == Path.cwd().drive else str(path)
