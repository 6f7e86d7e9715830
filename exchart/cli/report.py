"""What the terminal shows of a batch."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import typer

from exchart.cli.progress import say
from exchart.core.atomic import write_atomically
from exchart.pipeline.batch import Result
from exchart.pipeline.folder import free_path
from exchart.pipeline.jobs import OVERLAY, TABLE
from exchart.pipeline.progress import with_progress


def report(results: Iterable[Result], total: int) -> list[Result]:
    """Follow a batch, with a line on standard error for each chart that needs a look."""
    seen = []
    for result in with_progress(results, total, "Reading"):
        job, outcome = result.job, result.outcome
        if outcome.status != "ok":
            say(f"{job.image}: {outcome.status}: {outcome.reason}")
        for path in result.kept:
            say(f"{job.image}: a file that was edited is now {path}.")
        if job.out and TABLE in outcome.files and job.name != job.image.stem:
            say(f"{job.image}: the name {job.image.stem} is taken, so its table is {job.out / (job.name + TABLE)}.")
        if not job.out and OVERLAY in outcome.files:
            path = free_path(Path(), job.name, OVERLAY)
            write_atomically(path, outcome.files[OVERLAY])
            say(f"{job.image}: its overlay is {path}.")
        # A long batch must not keep every file's contents.
        files = {TABLE: outcome.files[TABLE]} if not job.out and TABLE in outcome.files else {}
        seen.append(replace(result, outcome=replace(outcome, files=files)))
    return seen


def print_tables(results: Sequence[Result], order: Sequence[Path]) -> None:
    """The tables on standard output under one header, as UTF-8 whatever the locale."""
    tables = {result.job.image: result.outcome.files.get(TABLE) for result in results}
    for i, table in enumerate(filter(None, map(tables.get, order))):
        typer.echo(table.partition(b"\n")[2] if i else table, nl=False)


def tally(results: Sequence[Result]) -> str:
    counts = Counter(result.outcome.status for result in results)
    skipped = sum(result.skipped for result in results)
    text = f"{counts['ok']} ok, {counts['check']} to check, {counts['failed']} failed"
    return f"{text} ({skipped} unchanged since the last run)" if skipped else text
