"""What the terminal shows of a batch."""

import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import typer

from exchart.core.atomic import write_atomically
from exchart.pipeline.batch import Result
from exchart.pipeline.folder import free_path
from exchart.pipeline.jobs import OVERLAY, TABLE

# How often a log, which cannot show a bar, is told how far the batch has come.
_SECONDS_BETWEEN_LINES = 10


def report(results: Iterable[Result], total: int) -> list[Result]:
    """Follow a batch, with a line on standard error for each chart that needs a look."""
    seen = []
    for result in _with_progress(results, total):
        job, outcome = result.job, result.outcome
        if outcome.status != "ok":
            _say(f"{job.image}: {outcome.status}: {outcome.reason}")
        for path in result.kept:
            _say(f"{job.image}: a file that was edited is now {path}.")
        if job.out and TABLE in outcome.files and job.name != job.image.stem:
            _say(f"{job.image}: the name {job.image.stem} is taken, so its table is {job.out / (job.name + TABLE)}.")
        if not job.out and OVERLAY in outcome.files:
            path = free_path(Path(), job.name, OVERLAY)
            write_atomically(path, outcome.files[OVERLAY])
            _say(f"{job.image}: its overlay is {path}.")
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


def _with_progress(results: Iterable[Result], total: int) -> Iterator[Result]:
    if total > 1 and sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
            yield from progress.track(results, total, description="Reading")
        return
    last = time.monotonic()
    for done, result in enumerate(results, 1):
        yield result
        if done < total and time.monotonic() - last > _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            _say(f"{done} of {total} read")


def _say(line: str) -> None:
    # File names and text read from a picture may hold line breaks and terminal escapes.
    print("".join(letter if letter.isprintable() else "?" for letter in line), file=sys.stderr)
