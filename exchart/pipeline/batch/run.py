"""Many pictures and pages: on every CPU, each on its own, and without doing again what is done."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from exchart.core.errors import InputError
from exchart.formats.pdf import NoSuchPagesError, is_pdf
from exchart.pipeline.batch.jobs import Job, Layout, Outcome, fingerprint, page_jobs
from exchart.pipeline.batch.tables import named
from exchart.pipeline.batch.work import DIED, failure, run_job
from exchart.pipeline.cpus import usable_cpus
from exchart.pipeline.output.filing import Result, earlier, is_stale, store_chosen, store_pages
from exchart.pipeline.output.folder import OutputFolder, is_result, names_for
from exchart.pipeline.output.moves import follow_moves
from exchart.pipeline.output.summary import Summary
from exchart.pipeline.progress import with_progress
from exchart.pipeline.reading import Reading
from exchart.pipeline.workers import in_workers

if TYPE_CHECKING:
    from exchart.models.model import Model

Done = tuple[Job, list[Outcome]]


@dataclass(frozen=True)
class Options:
    # One template for every file, or a folder with a `<stem>.csv` or `<stem>.xlsx` for each.
    template: Path | None = None
    templates: Path | None = None
    layout: Layout = "table"
    overlay: bool = False
    debug: Path | None = None
    # 0 for one per CPU.
    workers: int = 0
    model: "Model | None" = None
    reading: Reading = field(default_factory=Reading)
    error_bars: bool = False
    pages: str | None = None

    def template_for(self, file: Path) -> Path | None:
        if not self.templates:
            return self.template
        text, workbook = (self.templates / (file.stem + ending) for ending in (".csv", ".xlsx"))
        return workbook if workbook.exists() and (not text.exists() or is_result(text)) else text

    def job(self, file: Path, name: str, out: Path | None = None) -> Job:
        debug, model = self.debug and self.debug / name, self.model.name if self.model else ""
        job = Job(file, name, self.template_for(file), self.layout, self.overlay, out, debug, self.workers, model)
        return replace(job, reading=self.reading, error_bars=self.error_bars)


def read_all(files: Sequence[Path], options: Options) -> Iterator[Result]:
    """The results in order as they come, with nothing written but debugging pictures."""
    taken: dict[str, Job] = {}
    for file in files:
        name = next(name for name in names_for(file) if name.casefold() not in taken)
        taken[name.casefold()] = options.job(file, name)
    jobs, counts = [], dict[str, int]()
    for job in taken.values():
        try:
            jobs += page_jobs(job, options.pages)
            counts[job.name] = 0
        except InputError as error:
            yield Result(job, failure(job, error), job.name)
    for job, outcomes in _in_order(_run(jobs, options, 0), jobs, lambda job: None):
        for outcome in outcomes:
            counts[job.name] += 1
            name = job.name if job.whole and len(outcomes) == 1 else f"{job.name}-{counts[job.name]}"
            yield Result(job, named(job, outcome, name), name)
    yield from (_nothing_in(job) for job in taken.values() if counts.get(job.name) == 0)


def read_into(out: Path, files: Sequence[Path], options: Options) -> Iterator[Result]:
    """The results as they come, each already written to the folder. The summary keeps up with them."""
    folder = OutputFolder(out, [*files, *filter(None, map(options.template_for, files))])
    follow_moves(folder, files)
    # A figure is often kept as both `fig.pdf` and `fig.png`, and then the picture has the plain name.
    names = {file: folder.claim(file) for file in sorted(files, key=is_pdf)}
    jobs, left_over = [options.job(file, names[file], out) for file in files], folder.drafts()
    empty, summary = dict.fromkeys(files, True), Summary(folder, files)
    try:
        for result in _results(folder, jobs, options, summary):
            empty[result.job.image] = False
            if result.earlier_kept:
                summary.refused.setdefault(result.job.image, result.outcome.reason)
            yield replace(result, kept=folder.take_set_aside())
        for result in (_nothing_in(job) for job in jobs if empty[job.image]):
            if options.reading.choices:
                summary.refused[result.job.image] = result.outcome.reason
            yield replace(result, kept=folder.take_set_aside())
    finally:
        # A draft that another ExChart was writing has long since become its file, so these are of a killed run.
        for draft in left_over:
            draft.unlink(missing_ok=True)
        summary.write()


def _results(folder: OutputFolder, files: list[Job], options: Options, summary: Summary) -> Iterator[Result]:
    marks = {file.name: fingerprint(file) for file in files}
    stale = set() if options.pages else set(marks)

    held = defaultdict[str, dict[Job, list[Outcome]]](dict)

    def stored(job: Job, outcomes: list[Outcome], last: bool = True) -> list[Result]:
        """A file's charts are numbered afresh, so while it has stale ones its pages wait for the last."""
        if job.reading.choices:
            return store_chosen(folder, job, outcomes, marks[job.name])
        held[job.name][job], mark, afresh = outcomes, marks[job.name], job.name in stale
        earlier_charts = (folder.receipts[name] for name in folder.parts_of(job.image).values())
        if afresh and not last and any(one.written and is_stale(one, mark) for one in earlier_charts):
            return []
        stale.discard(job.name)
        return store_pages(folder, held.pop(job.name), mark, afresh)

    to_do, skipped = [], 0
    for file in files:
        try:
            jobs = page_jobs(file, options.pages)
        except NoSuchPagesError as error:
            # The fault is the call's, so what the file gave before stays.
            outcome = failure(file, error)
            summary.refused[file.image] = outcome.reason
            yield Result(file, outcome, file.name)
            continue
        except InputError as error:
            yield from stored(file, [failure(file, error)])
            continue
        for job in jobs:
            # No fingerprint is the debugging run's, so that only a person's work counts as done.
            mark = "debug" if job.debug else marks[job.name]
            if (results := None if job.reading.choices else earlier(folder, job, mark)) is None:
                to_do.append(job)
            else:
                skipped += 1
                yield from results
    last = {job.name: job for job in to_do}
    summary.unfinished = {job.image for job in to_do}
    for job, outcomes in _in_order(_run(to_do, options, skipped), to_do, lambda job: job.name):
        results = stored(job, outcomes, job == last[job.name])
        if job == last[job.name]:
            summary.unfinished.discard(job.image)
        if results or job == last[job.name]:
            summary.keep_up()
        yield from results


def _run(jobs: list[Job], options: Options, skipped: int) -> Iterator[Done]:
    done: Iterator[Done]
    if options.model:
        from exchart.pipeline.batch.asking import run_with_model

        done = run_with_model(options.model, jobs)
    elif len(jobs) + skipped == 1:
        done = ((job, run_job(job)) for job in jobs)
    else:
        answers = in_workers(_on_one_thread, jobs, options.workers or usable_cpus())
        done = ((job, [DIED] if outcomes is None else outcomes) for job, outcomes in answers)
    return with_progress(done, len(jobs) + skipped, "Reading", skipped)


def _on_one_thread(job: Job) -> list[Outcome]:
    return run_job(replace(job, threads=1))


def _in_order(done: Iterator[Done], jobs: Sequence[Job], queue_of: Callable[[Job], Hashable]) -> Iterator[Done]:
    """A job that is done early waits for those before it in its queue, since charts are numbered as they come."""
    queues: dict[Hashable, deque[Job]] = defaultdict(deque)
    for job in jobs:
        queues[queue_of(job)].append(job)
    early = {}
    for job, outcomes in done:
        early[job], queue = outcomes, queues[queue_of(job)]
        while queue and queue[0] in early:
            yield queue[0], early.pop(queue.popleft())


def _nothing_in(job: Job) -> Result:
    return Result(job, Outcome("failed", job.reading.nothing_found), job.name)
