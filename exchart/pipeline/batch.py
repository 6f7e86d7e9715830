"""Many pictures: on every CPU, each on its own, and without doing again what is done."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from exchart.core.table import Table
from exchart.pipeline.cpus import usable_cpus
from exchart.pipeline.folder import SUMMARY, OutputFolder, Receipt, names_for
from exchart.pipeline.jobs import TABLE, Job, Outcome, fingerprint, run_job
from exchart.pipeline.workers import in_workers

if TYPE_CHECKING:
    from exchart.models.model import Model

_DIED = Outcome("failed", "the process that was reading it died, perhaps for lack of memory.", lasting=False)


@dataclass(frozen=True)
class Options:
    # One template for every picture, or a folder with a `<stem>.csv` for each.
    template: Path | None = None
    templates: Path | None = None
    long: bool = False
    overlay: bool = False
    debug: Path | None = None
    # 0 for one per CPU.
    workers: int = 0
    model: "Model | None" = None
    measure: bool = True

    def template_for(self, picture: Path) -> Path | None:
        return self.templates / f"{picture.stem}.csv" if self.templates else self.template

    def job(self, picture: Path, name: str, alone: bool, out: Path | None = None) -> Job:
        debug = self.debug and self.debug / name
        threads = self.workers if alone or self.model else 1
        template, model = self.template_for(picture), self.model.name if self.model else ""
        return Job(picture, name, template, self.long, self.overlay, out, debug, threads, model, self.measure)


@dataclass(frozen=True)
class Result:
    job: Job
    outcome: Outcome
    # It was done by an earlier run, and its outcome has no contents.
    skipped: bool = False
    # Edited files that were in the way, where they are now.
    kept: Sequence[Path] = ()


def read_all(pictures: Sequence[Path], options: Options) -> Iterator[Result]:
    """The results as they come, with nothing written but debugging pictures."""
    jobs: dict[str, Job] = {}
    for picture in pictures:
        name = next(name for name in names_for(picture) if name.casefold() not in jobs)
        jobs[name.casefold()] = options.job(picture, name, alone=len(pictures) == 1)
    return (Result(job, outcome) for job, outcome in _run(list(jobs.values()), options, alone=len(pictures) == 1))


def read_into(out: Path, pictures: Sequence[Path], options: Options) -> Iterator[Result]:
    """The results as they come, each already written to the folder. The summary follows, even after Ctrl-C."""
    folder = OutputFolder(out, [*pictures, *filter(None, map(options.template_for, pictures))])
    alone = len(pictures) == 1
    jobs = [options.job(picture, folder.claim(picture), alone, out) for picture in pictures]
    try:
        to_do = {}
        for job in jobs:
            mark = fingerprint(job)
            if not job.debug and (receipt := folder.finished(job.name, mark)):
                yield Result(job, Outcome(receipt.status, receipt.reason, receipt.kind), skipped=True)
            else:
                to_do[job] = mark
        for job, outcome in _run(list(to_do), options, alone):
            yield _stored(folder, job, outcome, to_do[job])
    finally:
        folder.follow_corrections()
        folder.write(SUMMARY, Receipt(), {TABLE: _summary(folder, jobs).to_csv().encode(errors="replace")})


def _run(jobs: list[Job], options: Options, alone: bool) -> Iterator[tuple[Job, Outcome]]:
    if options.model:
        from exchart.pipeline.asking import run_with_model

        return run_with_model(options.model, jobs)
    if alone:
        return ((job, run_job(job)) for job in jobs)
    return ((job, outcome or _DIED) for job, outcome in in_workers(run_job, jobs, options.workers or usable_cpus()))


def _stored(folder: OutputFolder, job: Job, outcome: Outcome, mark: str) -> Result:
    picture, mark = folder.path_to(job.image), mark if outcome.lasting else ""
    receipt = Receipt(picture, str(job.image), mark, outcome.status, outcome.reason, outcome.kind)
    receipt = replace(receipt, long=job.long, overlay=job.overlay)
    try:
        return Result(job, outcome, kept=folder.write(job.name, receipt, outcome.files))
    except OSError as error:
        reason = f"its files cannot be written in {folder.path}: {error.strerror}."
        folder.receipts[job.name] = Receipt(picture, str(job.image), status="failed", reason=reason)
        return Result(job, Outcome("failed", reason))


def _summary(folder: OutputFolder, jobs: list[Job]) -> Table:
    """This run's pictures in order, and then those of earlier runs that still exist."""
    files = {job.name: str(job.image) for job in jobs if job.name in folder.receipts}
    for name, receipt in folder.receipts.items():
        if name not in files and receipt.picture and (folder.path / receipt.picture).exists():
            files[name] = receipt.file
    rows = []
    for name, file in files.items():
        receipt = folder.receipts[name]
        rows.append((file, receipt.status, receipt.reason, receipt.kind, receipt.table_of(name)))
    return Table(("file", "status", "reason", "chart_type", "table"), tuple(rows))
