"""The charts of a session, and the thread that reads their pictures and pages ahead."""

import os
import threading
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.formats.pdf import is_pdf
from exchart.pipeline.batch.inputs import find_pictures
from exchart.pipeline.batch.jobs import DOCUMENT, NO_CHART_IN_PDF, Job, digest
from exchart.pipeline.figures.places import place_of
from exchart.pipeline.output.corrections import save_reading
from exchart.pipeline.output.folder import LEDGER, OutputFolder, Receipt
from exchart.pipeline.output.saved import SAVED_ENDINGS, Saved, find_saved
from exchart.review.document import WRITING, Document
from exchart.review.item import Item
from exchart.review.pointing.sights import Sights
from exchart.review.projects import changed_project, tell_of_change
from exchart.review.reading import Drafter
from exchart.review.resuming import check_readable, progress_of

# A model costs time or money for each chart, so it keeps only this many ready.
_DRAFTS_AHEAD = 5


class Queue:
    """Saved charts are edited where they are. Pictures, PDFs and projects get their charts in `out`."""

    def __init__(self, out: Path, drafter: Drafter | None = None) -> None:
        self.out, self.drafter = out, drafter or Drafter()
        self.items: list[Item] = []
        self.sights = Sights()
        # By real paths: of a saved chart or a file that does not open, and of a file that is being read.
        self._by_file: dict[str, Item] = {}
        self._waiting: dict[str, Item] = {}
        self._folder_at = cache(lambda path: OutputFolder(path, []))
        self._changed = threading.Condition()
        self._wanted: Item | None = None
        self._reading = False

    def add(self, paths: Sequence[Path], skipped: Sequence[Path] = ()) -> list[Item]:
        """What these files and folders hold, each once. The folders in `skipped` are not searched."""
        paths = [Path(_shortest(path)) for path in paths]
        files = find_pictures(
            (path for path in paths if path.suffix.lower() not in SAVED_ENDINGS or path.is_dir()), skipped
        )
        if len(paths) == 1 and files == paths:
            # A lone file that cannot be opened is refused before a folder is made for it.
            check_readable(files[0])
        items, made_from = [], defaultdict[str, list[Item]](list)
        for saved in find_saved(paths, skipped):
            for item, origins in self._opened(saved):
                items.append(item)
                for origin in set(origins):
                    made_from[origin].append(item)
        for file in files:
            items += self._file(file, made_from[os.path.realpath(file)])
        return list(dict.fromkeys([*items, *self._follow_projects(items)]))

    def add_chart(self, project: Path, panel: int, chart: Chart, out: Path | None = None) -> Item:
        """One of the charts in a file that is not edited in place."""
        with WRITING:
            folder, mark = self._folder_at(out or self.out), digest(project)
            name = folder.claim(project, panel)
            if not folder.finished(name, mark):
                save_reading(folder, name, Receipt(folder.path_to(project), str(project), mark, panel=panel), chart)
        return self._document(folder.path / (name + DOCUMENT))

    def add_drawn(self, beside: Item, chart: Chart) -> Item:
        """A chart from a box that a person has drawn. It counts as their work, so that no later reading removes it."""
        source, file = chart.source, Path(chart.source.file)
        with WRITING:
            folder = self._folder_at(beside.document.path.parent if beside.document else self.out)
            name = folder.claim(file, number := max(folder.parts_of(file), default=0) + 1)
            receipt = Receipt(folder.path_to(file), str(file), panel=number, page=source.page or 0, by_hand=True)
            receipt = replace(receipt, place=place_of(chart), caption=source.caption, sha256=source.sha256)
            save_reading(folder, name, receipt, chart)
        item = self._document(folder.path / (name + DOCUMENT))
        item.rank = beside.rank
        return item

    def listed(self) -> list[Item]:
        with self._changed:
            return sorted((item for item in self.items if not item.is_empty), key=lambda item: item.rank)

    def check(self, inputs: str) -> None:
        """Raise `InputError` if there is nothing to open."""
        if not self.items:
            raise InputError(f"there is no picture, PDF, saved chart or WebPlotDigitizer project in {inputs}.")
        if len(self.items) == 1:
            [item] = self.items
            if item.problem:
                raise InputError(item.problem)
            if item.document and not item.unread:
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

    def _new(self, label: str) -> Item:
        with self._changed:
            self.items.append(Item(len(self.items), label, len(self.items)))
            return self.items[-1]

    def _item(self, file: Path, label: str, into: Item | None = None) -> Item:
        """The file's item. If it has had none, that is `into`, or else a new one."""
        with self._changed:
            if (key := os.path.realpath(file)) not in self._by_file:
                self._by_file[key] = into or self._new(label)
                self._by_file[key].label = label
            return self._by_file[key]

    def _document(self, saved: Saved | Path, into: Item | None = None) -> Item:
        saved = saved if isinstance(saved, Saved) else find_saved([saved])[0]
        with self._changed:
            item = self._item(saved.path, saved.path.stem, into)
            item.saved, item.document = saved, item.document or Document(saved.path, self._folder_at)
            return item

    def _problem(self, file: Path, problem: str) -> Item:
        item = self._item(file, file.name)
        item.problem, item.file = problem, file
        return item

    def _opened(self, saved: Saved) -> list[tuple[Item, tuple[str, ...]]]:
        """Each chart in the file, with the real paths of the files that it was made from."""
        if saved.form == "chart" and saved.path.suffix == DOCUMENT:
            return [(self._document(saved), saved.origins)]
        try:
            charts = saved.charts()
        except InputError as error:
            return [(self._problem(saved.path, str(error)), ())]
        numbered = enumerate(charts, int(len(charts) > 1))
        return [(self.add_chart(saved.path, i, chart), (os.path.realpath(chart.source.file),)) for i, chart in numbered]

    def _follow_projects(self, items: Sequence[Item]) -> list[Item]:
        """The charts of projects that have changed are taken again. One that has been worked on tells of it instead."""
        added = []
        for document in [item.document for item in items if item.document and _has_project(item.saved)]:
            # A project that no longer opens has no newer chart.
            with suppress(InputError):
                if project := changed_project(document.path):
                    project = Path(_shortest(project))
                    charts = find_saved([project])[0].charts()
                    numbered = enumerate(charts, int(len(charts) > 1))
                    added += [self.add_chart(project, i, chart, document.path.parent) for i, chart in numbered]
                    if changed_project(document.path):
                        tell_of_change(document, project, charts)
        return added

    def _file(self, file: Path, known: list[Item]) -> list[Item]:
        """The charts that a picture or a PDF has given, and an item for what is still to be read."""
        if (waiting := self._waiting.get(os.path.realpath(file))) and waiting.unread:
            return [*known, waiting]
        out = known[0].document.path.parent if known and known[0].document else self.out
        paged = is_pdf(file) or any(item.saved.source.page for item in known)
        if known and not ((self.drafter.model or paged) and (out / LEDGER).is_dir()):
            return known
        with WRITING:
            folder = self._folder_at(out)
            if known and folder.name_of(file) is None:
                return known
            job = self.drafter.job(file, folder.claim(file), out)
            try:
                done, unread = progress_of(folder, job)
            except InputError as error:
                return [*known, self._problem(file, f"{file}: {error}")]
        items = [*known, *(self._document(out / (name + DOCUMENT)) for name in done)]
        if not unread:
            return items or [self._problem(file, f"{file}: {NO_CHART_IN_PDF}")]
        # A new reading appears in the item of the one that it replaces.
        return [*items, self._wait(unread, self._by_file.get(os.path.realpath(out / (job.name + DOCUMENT))))]

    def _wait(self, jobs: list[Job], item: Item | None) -> Item:
        with self._changed:
            item = self._waiting[os.path.realpath(jobs[0].image)] = item or self._new(jobs[0].name)
            item.unread, item.file = jobs, jobs[0].image
            return item

    def _read_all(self) -> None:
        while True:
            with self._changed:
                item = self._changed.wait_for(self._next_to_read)
            assert item
            found = self._read(item.unread[0])
            with self._changed:
                self._take(item, found)
                self._changed.notify_all()

    def _next_to_read(self) -> Item | None:
        if self._wanted and self._wanted.unread:
            return self._wanted
        if self.drafter.model and sum(item.row()["state"] in ("ok", "check") for item in self.items) >= _DRAFTS_AHEAD:
            return None
        return min((item for item in self.items if item.unread), key=lambda item: item.rank, default=None)

    def _read(self, job: Job) -> list[Path | str]:
        """Where each chart was saved, or why it was not."""
        folder = self._folder_at(job.out)
        try:
            results = self.drafter.read_into(folder, job)
        except Exception as error:
            # Whatever goes wrong costs this picture or page only.
            return [str(error) or type(error).__name__]
        paths = [folder.path / (result.name + DOCUMENT) for result in results]
        return [path if path.exists() else one.outcome.reason for path, one in zip(paths, results, strict=True)]

    def _take(self, item: Item, found: list[Path | str]) -> None:
        """The waiting item becomes the first new chart, and another then waits for the pages that remain."""
        job, *rest = item.unread
        if item.document and not item.document.path.exists():
            del self._by_file[os.path.realpath(item.document.path)]
            item.document = None
        free: Item | None = item
        for one in found:
            if isinstance(one, Path):
                taken = self._document(one, None if item.document else free)
            else:
                taken = free or self._new(job.name)
                taken.problem = f"page {job.page}: {one}" if job.page else one
            taken.rank, free = min(taken.rank, item.rank), None if taken is free else free
        item.unread = []
        if rest:
            self._wait(rest, free).rank = item.rank
        elif item.is_empty and not self._folder_at(job.out).parts_of(job.image):
            item.problem = f"{job.image}: {NO_CHART_IN_PDF}"


def _has_project(saved: Saved) -> bool:
    return any(origin.lower().endswith(SAVED_ENDINGS) for origin in saved.origins)


def _shortest(path: Path) -> str:
    """Relative where it can be: a chart then names its picture relative to itself, and can move with it."""
    return os.path.relpath(path) if path.absolute().drive == Path.cwd().drive else str(path)
