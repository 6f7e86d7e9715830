"""A batch's output folder, which remembers what was written into it and loses nothing else."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from itertools import count
from pathlib import Path

from exchart.core.atomic import write_atomically
from exchart.core.errors import InputError
from exchart.pipeline.jobs import DOCUMENT, OVERLAY, TABLE, digest

SUMMARY = "summary"
_ENDINGS = (TABLE, DOCUMENT, OVERLAY)


@dataclass(frozen=True)
class Receipt:
    """What was last written under one name."""

    # The picture's path from the output folder, and as it was typed.
    picture: str = ""
    file: str = ""
    # Empty when the work is to be done again in any case.
    fingerprint: str = ""
    status: str = ""
    reason: str = ""
    kind: str = ""
    # The SHA-256 of each file, by its ending.
    written: dict[str, str] = field(default_factory=dict)


def names_for(picture: Path) -> Iterator[str]:
    """The stems that a picture's files may have, best first."""
    yield picture.stem
    yield picture.name
    yield from (f"{picture.name}~{number}" for number in count(2))


class OutputFolder:
    def __init__(self, path: Path, inputs: Iterable[Path]) -> None:
        self.path = path
        self._ledger = path / ".exchart"
        self._inputs = {os.path.realpath(one) for one in inputs}
        if self._is_input(SUMMARY + TABLE):
            raise InputError(f"{path / (SUMMARY + TABLE)} is an input and would be overwritten. Choose another --out.")
        self._ledger.mkdir(parents=True, exist_ok=True)
        self.receipts: dict[str, Receipt] = {}
        for file in sorted(self._ledger.glob("*.json")):
            # Without its receipt a file counts as somebody else's, which is the safe side.
            with suppress(ValueError, TypeError):
                self.receipts[file.stem] = Receipt(**json.loads(file.read_bytes()))
        self._names = {receipt.picture: name for name, receipt in self.receipts.items()}
        # Folded, because on macOS and Windows `Fig.csv` is `fig.csv`.
        self._taken = {SUMMARY, *map(str.casefold, self.receipts)}

    def path_to(self, picture: Path) -> str:
        whole, here = Path(os.path.realpath(picture.parent), picture.name), self.path.resolve()
        return os.path.relpath(whole, here) if whole.drive == here.drive else str(whole)

    def claim(self, picture: Path) -> str:
        """The name that this picture had before, or else the first that is neither another's nor in use."""
        name = self._names.get(self.path_to(picture))
        if name is None or any(self._is_input(name + ending) for ending in _ENDINGS):
            name = next(
                name
                for name in names_for(picture)
                if name.casefold() not in self._taken
                and not any(os.path.lexists(self.path / (name + end)) or self._is_input(name + end) for end in _ENDINGS)
            )
        self._taken.add(name.casefold())
        return name

    def finished(self, name: str, fingerprint: str) -> Receipt | None:
        """The receipt, if this very work was done and its files are still there, edited or not."""
        receipt = self.receipts.get(name)
        if not receipt or receipt.fingerprint != fingerprint:
            return None
        return receipt if all((self.path / (name + ending)).exists() for ending in receipt.written) else None

    def write(self, name: str, receipt: Receipt, files: dict[str, bytes]) -> list[Path]:
        """Replace all that is under this name. Returns the new paths of edited files, which are moved aside."""
        before = self.receipts.get(name, Receipt()).written
        kept = []
        for ending in (ending for ending in _ENDINGS if ending in before or ending in files):
            path = self.path / (name + ending)
            if path.is_file() and digest(path) == before.get(ending):
                path.unlink()
            elif os.path.lexists(path):
                kept.append(path.rename(free_path(self.path, f"{name}.edited", ending)))
        # In this order an interruption leaves files missing, which the next run notices, and never stale ones.
        hashes = {ending: hashlib.sha256(content).hexdigest() for ending, content in files.items()}
        receipt = replace(receipt, written=hashes)
        write_atomically(self._ledger / f"{name}.json", json.dumps(asdict(receipt)).encode())
        self.receipts[name] = receipt
        for ending, content in files.items():
            write_atomically(self.path / (name + ending), content)
        return kept

    def _is_input(self, file: str) -> bool:
        return os.path.realpath(self.path / file) in self._inputs


def free_path(folder: Path, stem: str, ending: str) -> Path:
    """`stem` + `ending`, numbered if there is such a file already."""
    paths = (folder / f"{stem}{f'~{number}' if number > 1 else ''}{ending}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
