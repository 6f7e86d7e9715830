"""Results are known by the content of their file, so they follow it when it or the output folder is moved."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from exchart.core.atomic import write_atomically
from exchart.core.errors import InputError
from exchart.pipeline.batch.jobs import DOCUMENT, SAVED_ENDINGS
from exchart.pipeline.digests import digest
from exchart.pipeline.output.folder import OutputFolder


def follow_moves(folder: OutputFolder, files: Iterable[Path]) -> None:
    """Before a batch: each file gets the results that it had under another path, and they get its name."""
    moves = relink(folder, files, copies=True)
    renamed = [file for file, old in moves.items() if Path(old).name != file.name]
    # Files that were renumbered free each other's names in the first round.
    for first in (True, False):
        for file in renamed:
            name, new = folder.name_of(file), folder.free_name(file)
            if name in folder.receipts and name != file.stem and (first or new == file.stem):
                folder.rename(name, new, folder.receipts[name])
    for file in renamed:
        for number, name in folder.parts_of(file).items():
            if name != f"{folder.name_of(file)}-{number}":
                folder.rename(name, folder.free_name(file, number), folder.receipts[name])


def relink(folder: OutputFolder, files: Iterable[Path], copies: bool = False) -> dict[Path, str]:
    """Give files the results of their content, where that has left its old path. Returns each one's old path.

    With `copies`, a file of the same name that is still there, and is not one of these, gives up its results too.
    """
    names = defaultdict[str, list[str]](list)
    for name, receipt in folder.receipts.items():
        if receipt.picture and not receipt.picture.lower().endswith(SAVED_ENDINGS):
            names[receipt.picture].append(name)
    if not names:
        return {}
    contents = {path: {folder.receipts[name].sha256 for name in own} - {""} for path, own in names.items()}
    given = {folder.path_to(file): (file, digest(file)) for file in files}
    settled = {path for path, (_, content) in given.items() if content in contents.get(path, ())}
    strays = defaultdict[str, list[str]](list)
    for path in sorted(names.keys() - settled):
        for content in contents[path]:
            strays[content].append(path)

    def is_corrected(path: str) -> bool:
        return any(map(folder.by_hand, names.get(path, ())))

    moves: dict[str, str] = {}
    for path, (file, content) in given.items():
        free = [
            old
            for old in strays.get(content, ())
            if old not in moves.values()
            and ((copies and Path(old).name == file.name) or digest(folder.path / old) != content)
        ]
        old = max(free, key=lambda old: (is_corrected(old), Path(old).name == file.name), default=None)
        if old is not None and (path not in settled or is_corrected(old)):
            moves[path] = old
    # A file's results give way to those that come to it, unless they are a person's work and have nowhere to go.
    while stuck := [path for path in moves if path not in moves.values() and is_corrected(path)]:
        del moves[stuck[0]]
    for path in moves.keys() - moves.values():
        for name in names.get(path, ()):
            folder.remove(name)
        folder.release(given[path][0], names.get(path, ()))
    for path, old in moves.items():
        for name in names[old]:
            _point_at(folder, name, given[path][0])
    return {given[path][0]: old for path, old in moves.items()}


def _point_at(folder: OutputFolder, name: str, file: Path) -> None:
    from exchart.core.saving import chart_json, load_chart
    from exchart.pipeline.output.corrections import save_correction

    # As it is on the disk, without the doubt that its old path now holds another picture.
    receipt = replace(folder.reload(name) or folder.receipts[name], picture=folder.path_to(file), file=str(file))
    folder.note(name, receipt)
    if DOCUMENT not in receipt.written:
        return
    document = folder.path / (name + DOCUMENT)
    # A document that is missing or damaged names no picture.
    with suppress(InputError):
        chart = load_chart(document)
        chart = chart.but(source=chart.source.but(file=str(file)))
        if receipt.by_hand and receipt.layout != "table":
            # Its table names the file, and no run will write that again.
            save_correction(folder, name, chart, chart)
            return
        content, unedited = chart_json(chart, folder.path), digest(document) == receipt.written[DOCUMENT]
        write_atomically(document, content)
        if unedited:
            written = receipt.written | {DOCUMENT: hashlib.sha256(content).hexdigest()}
            folder.note(name, replace(receipt, written=written))
