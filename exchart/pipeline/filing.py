"""A job's charts in the output folder: the names that they get, and what an earlier run has left of them.

A file's only chart has the file's own name. Otherwise the charts are numbered, and the receipt under the file's name
lists the pages that are done.
"""

import errno
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from exchart.formats.pdf.rects import Rect
from exchart.pipeline.folder import OutputFolder, Receipt
from exchart.pipeline.jobs import Job, Outcome

FULL_DISK = (errno.ENOSPC, errno.EDQUOT)


@dataclass(frozen=True)
class Result:
    job: Job
    outcome: Outcome
    # The stem of the chart's files.
    name: str
    # It was done by an earlier run, and its outcome has no contents.
    skipped: bool = False
    # Edited files that were in the way, where they are now.
    kept: Sequence[Path] = ()
    # They were asked for, and the table is one that a person has reviewed without them.
    lacks_error_bars: bool = False


def earlier(folder: OutputFolder, job: Job, mark: str | None = None) -> list[Result] | None:
    """The job's charts, if all were saved with this fingerprint (None for any) or are a person's work."""
    own = folder.receipts.get(job.name, Receipt())
    if not own.pages:
        names = [job.name] if job.whole else None
    elif any(job.page in pages for done, pages in own.pages.items() if mark in (None, done)):
        names = _on_page(folder, job)
    else:
        names = None
    receipts = {name: receipt for name in names or () if (receipt := folder.finished(name, mark))}
    if names is None or len(receipts) < len(names):
        return None
    return [_skipped(job, name, receipt) for name, receipt in receipts.items()]


def store(folder: OutputFolder, job: Job, outcomes: Sequence[Outcome], mark: str) -> list[Result]:
    """In place of what the job gave before, but for the charts that a person has corrected or accepted.

    A full disk raises `OSError`. Any other file that cannot be written costs its chart.
    """
    theirs = [name for name in _on_page(folder, job) if not folder.remove(name)]
    if job.whole and len(outcomes) == 1 and not theirs:
        return [_written(folder, job, outcomes[0], mark, 0)]
    _note_page(folder, job, None)
    results = []
    for outcome in outcomes:
        if name := next((name for name in theirs if _is_same(folder.receipts[name], outcome)), None):
            theirs.remove(name)
            results.append(_skipped(job, name, folder.receipts[name]))
        else:
            taken = folder.parts_of(job.image)
            results.append(_written(folder, job, outcome, mark, next(n for n in count(1) if n not in taken)))
    if all(result.outcome.lasting for result in results):
        _note_page(folder, job, mark)
    return results + [_skipped(job, name, folder.receipts[name]) for name in theirs]


def drop_stale(folder: OutputFolder, job: Job, mark: str) -> None:
    """Before a whole file is read again, so that its charts are numbered afresh and none of a lost page remains."""
    if (own := folder.receipts.get(job.name)) and set(own.pages) - {mark}:
        folder.write(job.name, replace(own, pages={mark: own.pages.get(mark, [])}), {})
    for name in folder.parts_of(job.image).values():
        if folder.receipts[name].fingerprint != mark:
            folder.remove(name)


def _on_page(folder: OutputFolder, job: Job) -> list[str]:
    return [name for name in folder.parts_of(job.image).values() if folder.receipts[name].page == job.page]


def _note_page(folder: OutputFolder, job: Job, mark: str | None) -> None:
    """That it is done with this fingerprint, or with None that it is not."""
    before = folder.receipts.get(job.name, Receipt()).pages
    pages = {done: [page for page in own if page != job.page] for done, own in before.items()}
    if mark is not None:
        pages[mark] = [*pages.get(mark, []), job.page]
    pages = {done: own for done, own in pages.items() if own} or {"": []}
    if pages != before:
        folder.write(job.name, Receipt(folder.path_to(job.image), str(job.image), pages=pages), {})


def _is_same(receipt: Receipt, outcome: Outcome) -> bool:
    """By its place, since another reader may find more panels before it."""
    if not (receipt.place and outcome.place):
        return False
    old, new = Rect(*receipt.place), Rect(*outcome.place)
    return min(old.share_in(new), new.share_in(old)) > 0.5


def _skipped(job: Job, name: str, receipt: Receipt) -> Result:
    outcome = Outcome(receipt.status, receipt.reason, receipt.kind, panel=receipt.letter)
    lacks = job.error_bars and not (receipt.error_bars or receipt.long)
    return Result(job, outcome, name, skipped=True, lacks_error_bars=lacks)


def _written(folder: OutputFolder, job: Job, outcome: Outcome, mark: str, number: int) -> Result:
    name = folder.claim(job.image, number) if number else job.name
    placed = Receipt(folder.path_to(job.image), str(job.image), panel=number, page=job.page, place=outcome.place)
    placed = replace(placed, letter=outcome.panel, caption=outcome.caption)
    receipt = replace(placed, fingerprint=mark if outcome.lasting else "", status=outcome.status, reason=outcome.reason)
    receipt = replace(receipt, kind=outcome.kind, long=job.long, overlay=job.overlay, error_bars=job.error_bars)
    try:
        folder.write(name, receipt, outcome.files)
    except OSError as error:
        reason = f"its files cannot be written in {folder.path}: {error.strerror}."
        folder.receipts[name] = replace(placed, status="failed", reason=reason)
        if error.errno in FULL_DISK:
            raise
        outcome = Outcome("failed", reason, lasting=False)
    return Result(job, outcome, name)
