"""What the terminal shows of a batch."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import typer

from exchart.cli.progress import say
from exchart.core.atomic import write_atomically
from exchart.core.errors import InputError
from exchart.pipeline.batch.jobs import OVERLAY, TABLE
from exchart.pipeline.output.filing import Result
from exchart.pipeline.output.folder import free_path


def report(results: Iterable[Result], long: bool) -> Counter[str]:
    """Follow a batch: a line on standard error for each chart that needs a look and, without a folder, the tables.

    Returns how many charts have each status, and how many were `skipped`.
    """
    counts, headed = Counter[str](), False
    for result in results if long else _with_one_table(results):
        job, outcome = result.job, result.outcome
        counts.update([outcome.status, *["skipped"] * result.skipped])
        for line in _lines(result):
            say(f"{_label(result)}: {line}")
        if not job.out and (table := outcome.files.get(TABLE)):
            # As bytes, so that it is UTF-8 whatever the locale.
            typer.echo(table.partition(b"\n")[2] if headed else table, nl=False)
            headed = True
    return counts


def tally(counts: Counter[str]) -> str:
    text = f"{counts['ok']} ok, {counts['check']} to check, {counts['failed']} failed"
    return f"{text} ({counts['skipped']} unchanged since the last run)" if counts["skipped"] else text


def _with_one_table(results: Iterable[Result]) -> Iterator[Result]:
    """Tables of different shapes cannot share standard output, and one of them alone would pass for the file's."""
    first = None
    for result in results:
        if result.job.out or TABLE not in result.outcome.files:
            yield result
        elif first:
            raise InputError(f"{result.job.image} has several charts: give --out DIR, or --format long for one table.")
        else:
            first = result
    yield from filter(None, [first])


def _label(result: Result) -> str:
    job, panel = result.job, result.outcome.panel
    where = [str(job.image), *[f"page {job.page}"] * bool(job.page), *[f"panel {panel}"] * bool(panel)]
    return ", ".join(where) + (f" ({result.name})" if job.out and result.name != job.name else "")


def _lines(result: Result) -> Iterator[str]:
    job, outcome = result.job, result.outcome
    if outcome.status != "ok":
        yield f"{outcome.status}: {outcome.reason}" + " The earlier result is kept." * result.earlier_kept
    for path in result.kept:
        yield f"a file that was edited is now {path}."
    if job.out and TABLE in outcome.files and not re.fullmatch(rf"{re.escape(job.image.stem)}(-\d+)?", result.name):
        yield f"its usual name is taken, so its table is {job.out / (result.name + TABLE)}."
    if result.lacks_error_bars:
        yield "it was reviewed, so its table stays as it is. `exchart export --error-bars` gives the error bars."
    if not job.out and OVERLAY in outcome.files:
        path = free_path(Path(), result.name, OVERLAY)
        write_atomically(path, outcome.files[OVERLAY])
        yield f"its overlay is {path}."
