"""The charts of many files in memory, read by a worker for each CPU."""

import multiprocessing
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.core.template import Template
from exchart.formats.images import ImageInput
from exchart.formats.pages import pages_of
from exchart.formats.pdf import Pages
from exchart.models.model import Model
from exchart.pipeline.batch.work import DIED
from exchart.pipeline.faults import own_fault
from exchart.pipeline.figures.charts import charts_on, unopened
from exchart.pipeline.progress import with_progress
from exchart.pipeline.reading import Reading
from exchart.pipeline.workers import in_workers


@dataclass(frozen=True)
class Task:
    """A picture, or one page of a file."""

    # The file's place among the others.
    index: int
    file: ImageInput
    template: Template | None
    reading: Reading
    debug: Path | None
    page: int = 0

    def failed(self, reason: str) -> list[Chart]:
        return [unopened(self.file, self.page, reason)]


def collected(
    files: Sequence[Task], pages: Pages | None, model: Model | None, cpus: int, progress: bool
) -> list[Chart]:
    """In the order of the files and their pages. A file that gives no chart gives a failed one, which says why."""
    tasks, charts = list[Task](), dict[tuple[int, int], list[Chart]]()
    for file in files:
        try:
            tasks += [replace(file, page=page) for page in pages_of(file.file, pages)[0] or [0]]
        except InputError as error:
            charts[file.index, 0] = file.failed(str(error))
    done = _done(tasks, model, cpus)
    for task, found in with_progress(done, len(tasks), "Reading") if progress else done:
        charts[task.index, task.page] = task.failed(DIED.reason) if found is None else found
    ordered: list[Chart] = []
    for index, places in groupby(sorted(charts), key=lambda place: place[0]):
        own = [chart for place in places for chart in charts[place]]
        ordered += own or files[index].failed(files[index].reading.nothing_found)
    return ordered


def _done(tasks: Sequence[Task], model: Model | None, cpus: int) -> Iterable[tuple[Task, list[Chart] | None]]:
    # A model is loaded once, and a worker of somebody else's pool may start none of its own.
    if model or min(cpus, len(tasks)) < 2 or multiprocessing.current_process().daemon:
        return ((task, _read(task, model, cpus)) for task in tasks)
    return in_workers(_read, tasks, cpus)


def _read(task: Task, model: Model | None = None, threads: int = 1) -> list[Chart]:
    try:
        charts = charts_on(task.file, task.page, task.template, task.reading, model, threads, task.debug, alone=False)
        return list(_without_pictures(charts))
    except InputError as error:
        # A model that cannot be used would fail on every other file too.
        if model:
            raise
        return task.failed(str(error))
    except Exception as error:
        return task.failed(own_fault(error, bool(task.debug)))


def _without_pictures(charts: Iterable[Chart]) -> Iterator[Chart]:
    """A folder's pictures may not fit in memory, and an overlay can open its file again."""
    return (Chart.model_construct(**dict(chart)) if chart.source.file else chart for chart in charts)
