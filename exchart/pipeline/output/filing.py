"""A job's charts in the output folder: the names that they get, and what an earlier run has left of them.

A file's only chart has the file's own name. Otherwise the charts are numbered, and the receipt under the file's name
lists the pages that are done.
"""

import errno
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from exchart.core.rects import Rect
from exchart.pipeline.batch.jobs import DOCUMENT, Job, Outcome
from exchart.pipeline.batch.tables import named
from exchart.pipeline.output.folder import OutputFolder, Receipt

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
    # It failed, and the files under its name are those of an earlier run.
    earlier_kept: bool = False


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
    """In place of what the job gave before, but for a person's work and for charts that no new one replaces.

    A full disk raises `OSError`. Any other file that cannot be written costs its chart.
    """
    return store_pages(folder, {job: outcomes}, mark)


def store_pages(
    folder: OutputFolder, read: Mapping[Job, Sequence[Outcome]], mark: str, afresh: bool = False
) -> list[Result]:
    """As `store`, for pages of one file. Read `afresh`, it keeps no chart of another fingerprint on other pages."""
    job, outcomes = next(iter(read.items()))
    lone = job.whole and len(outcomes) == 1
    if job.whole and (theirs := folder.by_hand(job.name)) and all(one.files for one in outcomes):
        return [_skipped(job, job.name, theirs)]
    if not lone:
        _number_lone_chart(folder, job)
    kept = {page: _kept(folder, page, own) for page, own in read.items()}
    spare = {name for page in read for name in _on_page(folder, page)}
    spare |= {name for name in folder.parts_of(job.image).values() if afresh and is_stale(folder.receipts[name], mark)}
    spare -= {name for names in kept.values() for name in names}
    if lone and (result := _in_place_of(folder, job, outcomes[0], kept[job])) and result.earlier_kept:
        return [result]
    if lone and set(kept[job]) <= {job.name}:
        result = _written(folder, job, outcomes[0], mark, 0)
        for name in spare - {job.name}:
            folder.remove(name)
        return [result]
    _note_pages(folder, job, [page.page for page in read], None, only=mark if afresh else None)
    results = [result for page, own in read.items() for result in _numbered(folder, page, own, mark, kept[page], spare)]
    for name in spare:
        folder.remove(name)
    undone = {result.job for result in results if result.earlier_kept or not result.outcome.lasting}
    _note_pages(folder, job, [page.page for page in read if page not in undone], mark)
    return results


def store_chosen(folder: OutputFolder, job: Job, outcomes: Sequence[Outcome], mark: str) -> list[Result]:
    """As `store`, for some of a page's charts. Its others stay as they are, and it does not count as done."""
    charts = [outcome for outcome in outcomes if outcome.place]
    faults = [Result(job, outcome, job.name, earlier_kept=True) for outcome in outcomes if not outcome.place]
    if not charts:
        return faults
    if job.whole and len(charts) == 1 and folder.receipts.get(job.name, Receipt()).written:
        return store(folder, job, charts, mark) + faults
    _number_lone_chart(folder, job)
    _note_pages(folder, job, [], None)
    same = {name for name in _on_page(folder, job) if any(_is_same(folder.receipts[name], one) for one in charts)}
    kept = [name for name in _kept(folder, job, charts) if name in same]
    results = list(_numbered(folder, job, charts, mark, kept, spare := same - set(kept)))
    for name in spare:
        folder.remove(name)
    return results + faults


def is_stale(receipt: Receipt, mark: str) -> bool:
    return receipt.fingerprint != mark and not receipt.by_hand


def _kept(folder: OutputFolder, job: Job, outcomes: Sequence[Outcome]) -> list[str]:
    """The job's earlier charts that stay: a person's, and those for which there is only a failure now."""
    tables = [outcome for outcome in outcomes if outcome.status != "failed"]
    return [
        name
        for name in _on_page(folder, job)
        if folder.by_hand(name)
        or (
            any(_outlasts(folder, name, outcome) for outcome in outcomes)
            and not any(_is_same(folder.receipts[name], outcome) for outcome in tables)
        )
    ]


def _outlasts(folder: OutputFolder, name: str, outcome: Outcome) -> bool:
    """A failure replaces a table only if it is what another picture really gives."""
    receipt = folder.receipts[name]
    worth = receipt.table_of(name) or (DOCUMENT in receipt.written and not outcome.files and name + DOCUMENT)
    if outcome.status != "failed" or not worth or not (folder.path / worth).exists():
        return False
    return not outcome.lasting or (receipt.sha256 == outcome.sha256 and _is_same(receipt, outcome))


def _numbered(
    folder: OutputFolder, job: Job, outcomes: Sequence[Outcome], mark: str, kept: list[str], spare: set[str]
) -> Iterator[Result]:
    """Each new chart takes the first number that is free or is a `spare` chart's, which is then spare no longer."""
    unmet = list(kept)
    for outcome in outcomes:
        if result := _in_place_of(folder, job, outcome, unmet):
            if result.skipped:
                unmet.remove(result.name)
        else:
            taken = {number for number, name in folder.parts_of(job.image).items() if name not in spare}
            result = _written(folder, job, outcome, mark, next(n for n in count(1) if n not in taken))
            spare.discard(result.name)
        yield result
    yield from (_skipped(job, name, folder.receipts[name]) for name in unmet if folder.receipts[name].by_hand)


def _in_place_of(folder: OutputFolder, job: Job, outcome: Outcome, kept: Sequence[str]) -> Result | None:
    """The earlier chart on whose account this outcome is not written, if there is one."""
    names = sorted(kept, key=lambda name: not _is_same(folder.receipts[name], outcome))
    if names and (receipt := folder.receipts[names[0]]).by_hand and _is_same(receipt, outcome):
        return _skipped(job, names[0], receipt)
    name = next((name for name in names if _outlasts(folder, name, outcome)), None)
    return None if name is None else Result(job, outcome, name, earlier_kept=True)


def _number_lone_chart(folder: OutputFolder, job: Job) -> None:
    """The file's own name is needed for the list of its pages, so the chart that had it becomes one of its parts."""
    if (own := folder.reload(job.name)) and own.written:
        number = next(n for n in count(1) if n not in folder.parts_of(job.image))
        folder.rename(job.name, folder.claim(job.image, number), replace(own, panel=number))


def _on_page(folder: OutputFolder, job: Job) -> list[str]:
    """A job without a page is the whole file's, and a chart without one is of its first."""
    names = [job.name] if folder.receipts.get(job.name, Receipt()).written else []
    names += folder.parts_of(job.image).values()
    return [name for name in names if job.page in (0, folder.receipts[name].page or 1)]


def _note_pages(folder: OutputFolder, job: Job, numbers: list[int], mark: str | None, only: str | None = None) -> None:
    """That they are done with this fingerprint, or with None that they are not. `only` forgets all other ones."""
    before = folder.receipts.get(job.name, Receipt()).pages
    pages = {
        done: [page for page in own if page not in numbers] for done, own in before.items() if only in (None, done)
    }
    if mark is not None:
        pages[mark] = [*pages.get(mark, []), *numbers]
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
    lacks = job.error_bars and not receipt.error_bars and receipt.layout == "table"
    return Result(job, outcome, name, skipped=True, lacks_error_bars=lacks)


def _written(folder: OutputFolder, job: Job, outcome: Outcome, mark: str, number: int) -> Result:
    name = folder.claim(job.image, number) if number else job.name
    outcome = named(job, outcome, name)
    placed = Receipt(folder.path_to(job.image), str(job.image), panel=number, page=job.page, place=outcome.place)
    placed = replace(placed, letter=outcome.panel, caption=outcome.caption, sha256=outcome.sha256)
    receipt = replace(placed, fingerprint=mark if outcome.lasting else "", status=outcome.status, reason=outcome.reason)
    receipt = replace(receipt, kind=outcome.kind, confidence=outcome.confidence)
    receipt = replace(receipt, layout=job.layout, overlay=job.overlay, error_bars=job.error_bars)
    try:
        folder.write(name, receipt, outcome.files)
    except OSError as error:
        reason = f"its files cannot be written in {folder.path}: {error.strerror}."
        folder.receipts[name] = replace(placed, status="failed", reason=reason)
        if error.errno in FULL_DISK:
            raise
        outcome = Outcome("failed", reason, lasting=False)
    return Result(job, outcome, name)
