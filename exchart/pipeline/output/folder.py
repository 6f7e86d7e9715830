"""A batch's output folder, which remembers what was written into it and loses nothing else."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, field, replace
from itertools import chain, count
from pathlib import Path

from exchart.core.atomic import DRAFT_PATTERN, drafted, write_atomically
from exchart.core.errors import InputError
from exchart.pipeline.batch.jobs import DOCUMENT, OVERLAY, TABLE, Layout
from exchart.pipeline.digests import digest

SUMMARY, LEDGER = "summary", ".exchart"
# The table's ending where `<name>.csv` is somebody else's file.
SPARE_TABLE = ".exchart.csv"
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
    confidence: float | None = None
    # The SHA-256 of each file, by its ending.
    written: dict[str, str] = field(default_factory=dict)
    # Which chart it is of a file that has several.
    panel: int = 0
    # Where it lies in that file, as its `Outcome` says.
    page: int = 0
    letter: str = ""
    caption: str = ""
    place: Sequence[float] = ()
    # Only in the receipt of such a file itself, which has no files: the pages that are done, by their fingerprint.
    pages: dict[str, list[int]] = field(default_factory=dict)
    # A person has corrected or accepted the chart.
    by_hand: bool = False
    # Of the file that the chart was read from, by which it is known wherever that goes.
    sha256: str = ""
    # What was asked of `extract`, for the files that a correction writes again.
    layout: Layout = "table"
    overlay: bool = False
    error_bars: bool = False

    def table_of(self, name: str) -> str:
        """The name of its CSV file, if it has one."""
        return next((name + ending for ending in (TABLE, SPARE_TABLE) if ending in self.written), "")

    def of_files(self, files: dict[str, bytes]) -> "Receipt":
        return replace(self, written={ending: hashlib.sha256(content).hexdigest() for ending, content in files.items()})

    def to_json(self) -> bytes:
        return json.dumps(asdict(self)).encode()


def read_receipt(folder: Path, name: str) -> Receipt | None:
    # Without its receipt a file counts as somebody else's, which is the safe side.
    with suppress(OSError, ValueError, TypeError):
        fields = dict(json.loads((folder / LEDGER / f"{name}.json").read_bytes()))
        # Release 0.1.0 had two layouts.
        if fields.pop("long", False):
            fields["layout"] = "long"
        return _migrated(Receipt(**fields), folder, name)
    return None


def _migrated(receipt: Receipt, folder: Path, name: str) -> Receipt:
    """An older ledger has the file's SHA-256 only for a person's work. The chart's document has it in any case."""
    if DOCUMENT in receipt.written and not receipt.sha256:
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            return replace(
                receipt, sha256=str(json.loads((folder / (name + DOCUMENT)).read_bytes())["source"]["sha256"])
            )
    return receipt


def edited_table(document: Path) -> Path | None:
    """The CSV file beside this saved chart, if it is no longer as it was written."""
    receipt = read_receipt(document.parent, document.stem) or Receipt()
    table = receipt.table_of(document.stem)
    unedited = ("", receipt.written.get(table.removeprefix(document.stem)))
    return document.with_name(table) if table and digest(document.with_name(table)) not in unedited else None


def is_result(path: Path) -> bool:
    """Whether an output folder keeps this file."""
    return path.suffix in (read_receipt(path.parent, path.stem) or Receipt()).written


def names_for(picture: Path) -> Iterator[str]:
    """The stems that a picture's files may have, best first."""
    yield picture.stem
    yield picture.name
    yield from (f"{picture.name}~{number}" for number in count(2))


class OutputFolder:
    def __init__(self, path: Path, inputs: Iterable[Path]) -> None:
        self.path = path
        self._ledger = path / LEDGER
        # From here to each folder of pictures, which is slow to work out.
        self._ways: dict[Path, Path] = {}
        self._inputs = {os.path.realpath(one) for one in inputs}
        if self._is_input(SUMMARY + TABLE):
            raise InputError(f"{path / (SUMMARY + TABLE)} is an input and would be overwritten. Choose another --out.")
        self._ledger.mkdir(parents=True, exist_ok=True)
        self.receipts: dict[str, Receipt] = {}
        for file in sorted(self._ledger.glob("*.json")):
            self.reload(file.stem)
        self._names: dict[str, dict[int, str]] = {}
        for name, receipt in self.receipts.items():
            self._names.setdefault(receipt.picture, {})[receipt.panel] = name
        self._set_aside: list[Path] = []
        # Folded, because on macOS and Windows `Fig.csv` is `fig.csv`.
        self._taken = {SUMMARY, *map(str.casefold, self.receipts)}

    def path_to(self, picture: Path) -> str:
        if picture.parent not in self._ways:
            there, here = picture.parent.resolve(), self.path.resolve()
            self._ways[picture.parent] = Path(os.path.relpath(there, here)) if there.drive == here.drive else there
        return str(self._ways[picture.parent] / picture.name)

    def reload(self, name: str) -> Receipt | None:
        """The receipt as it is on the disk, where another ExChart may have changed it."""
        if receipt := read_receipt(self.path, name):
            self.receipts[name] = receipt
        return receipt

    def name_of(self, picture: Path, panel: int = 0) -> str | None:
        return self._names.get(self.path_to(picture), {}).get(panel)

    def parts_of(self, picture: Path) -> dict[int, str]:
        """The names of a file's numbered charts, in order."""
        names = sorted(self._names.get(self.path_to(picture), {}).items())
        return {number: name for number, name in names if number and name in self.receipts}

    def claim(self, picture: Path, panel: int = 0) -> str:
        """The name that this picture had before, or else the first that is neither another's nor in use."""
        if self.path_to(picture) not in self._names and os.path.realpath(picture) not in self._inputs:
            from exchart.pipeline.output.moves import relink

            # A batch has followed the moves of all its inputs at once.
            relink(self, [picture])
        name = self.name_of(picture, panel)
        if name is None or self._holds_input(name):
            name = self.free_name(picture, panel)
        self._taken.add(name.casefold())
        self._names.setdefault(self.path_to(picture), {})[panel] = name
        return name

    def free_name(self, picture: Path, panel: int = 0) -> str:
        names = names_for(picture)
        if panel:
            # After the file's own name, so that its charts go together.
            names = (f"{stem}-{panel}" for stem in chain([self.name_of(picture) or picture.stem], names))
        return next(
            name
            for name in names
            if name.casefold() not in self._taken
            and not any(os.path.lexists(self.path / (name + ending)) for ending in _ENDINGS)
            and not self._holds_input(name)
        )

    def release(self, picture: Path, names: Iterable[str]) -> None:
        """Let others have the names of this picture's results, which have been removed."""
        self._names.pop(self.path_to(picture), None)
        self._taken -= set(map(str.casefold, names))

    def rename(self, name: str, new: str, receipt: Receipt) -> None:
        """Move the files under one name to another, with this receipt."""
        if self._holds_input(name):
            return
        self.note(new, receipt)
        for ending in receipt.written:
            with suppress(FileNotFoundError):
                (self.path / (name + ending)).rename(self.path / (new + ending))
        (self._ledger / f"{name}.json").unlink()
        if self.receipts.pop(name).panel == receipt.panel:
            self._taken.discard(name.casefold())

    def finished(self, name: str, fingerprint: str | None) -> Receipt | None:
        """The receipt, if this work (None for any) was done and its files are there, or if a person has taken over."""
        if kept := self.by_hand(name):
            return kept
        receipt = self.receipts.get(name)
        if not receipt or not receipt.fingerprint or fingerprint not in (None, receipt.fingerprint):
            return None
        return receipt if all((self.path / (name + ending)).exists() for ending in receipt.written) else None

    def follow_corrections(self) -> None:
        """Take in what a review that is open beside this run has saved in the meantime."""
        for name in list(self.receipts):
            if (read_receipt(self.path, name) or Receipt()).by_hand:
                self.by_hand(name)

    def write(self, name: str, receipt: Receipt, files: dict[str, bytes]) -> None:
        """Replace all that is under this name, unless it is a person's work. Edited files are set aside."""
        if not self.by_hand(name):
            self._set_aside += self.put(name, receipt, files, self.receipts.get(name, Receipt()))

    def put(self, name: str, receipt: Receipt, files: dict[str, bytes], before: Receipt) -> list[Path]:
        """All is on the disk before anything is replaced, so a full disk changes nothing.

        Returns where the files now are that had been edited since `before`.
        """
        receipt = receipt.of_files(files)
        # A person's document cannot be read again, so it outlasts a power cut and is never missing.
        precious = {DOCUMENT} if receipt.by_hand else set()
        with ExitStack() as stack:
            entry = stack.enter_context(drafted(self._ledger / name, receipt.to_json()))
            drafts = {
                ending: stack.enter_context(drafted(self.path / name, content, durable=ending in precious))
                for ending, content in files.items()
            }
            # In this order an interruption leaves files missing, which the next run notices, and never stale ones.
            kept = self._clear(name, {*before.written, *files} - precious, before)
            entry.replace(self._ledger / f"{name}.json")
            self.receipts[name] = receipt
            for ending, draft in drafts.items():
                draft.replace(self.path / (name + ending))
        return kept

    def note(self, name: str, receipt: Receipt) -> None:
        """Change the receipt alone."""
        write_atomically(self._ledger / f"{name}.json", receipt.to_json())
        old = self.receipts.get(name, receipt)
        if self._names.get(old.picture, {}).get(old.panel) == name:
            del self._names[old.picture][old.panel]
        self._names.setdefault(receipt.picture, {})[receipt.panel] = name
        self._taken.add(name.casefold())
        self.receipts[name] = receipt

    def remove(self, name: str) -> bool:
        """As `write`, with nothing in its place. Returns whether it is gone."""
        if self.by_hand(name):
            return False
        self._set_aside += self._clear(name, self.receipts[name].written, self.receipts[name])
        (self._ledger / f"{name}.json").unlink(missing_ok=True)
        del self.receipts[name]
        return True

    def take_set_aside(self) -> list[Path]:
        """Where the edited files now are that were in the way since this was last asked."""
        taken, self._set_aside = self._set_aside, []
        return taken

    def drafts(self) -> list[Path]:
        """The hidden files that are being written, or were when a run was killed."""
        return [*self.path.glob(DRAFT_PATTERN), *self._ledger.glob(DRAFT_PATTERN)]

    def _clear(self, name: str, endings: Iterable[str], before: Receipt) -> list[Path]:
        """Remove the files that are as they were written. Returns the new paths of the others."""
        kept = []
        for ending in sorted(endings):
            path = self.path / (name + ending)
            if path.is_file() and digest(path) == before.written.get(ending):
                path.unlink()
            elif os.path.lexists(path):
                kept.append(path.rename(free_path(self.path, f"{name}.edited", ending)))
        return kept

    def by_hand(self, name: str) -> Receipt | None:
        """The receipt of a chart that a person has corrected or accepted, with its table brought up to date."""
        receipt, document = self.reload(name), self.path / (name + DOCUMENT)
        if receipt is None or DOCUMENT not in receipt.written or not document.is_file():
            return None
        if not receipt.by_hand and digest(document) == receipt.written[DOCUMENT]:
            return None
        from exchart.core.saving import load_chart
        from exchart.pipeline.output.corrections import catch_up

        with suppress(InputError):
            catch_up(self, name, load_chart(Path(os.path.relpath(document))))
        receipt = self.receipts[name]
        if not receipt.by_hand:
            return None
        if receipt.sha256 and digest(self.path / receipt.picture) not in ("", receipt.sha256):
            reason = f"the picture has changed since {document} was reviewed. Delete that file to read it again."
            receipt = self.receipts[name] = replace(receipt, status="check", reason=reason)
        return receipt

    def _holds_input(self, name: str) -> bool:
        return any(self._is_input(name + ending) for ending in _ENDINGS)

    def _is_input(self, file: str) -> bool:
        return bool(self._inputs) and os.path.realpath(self.path / file) in self._inputs


def free_path(folder: Path, stem: str, ending: str) -> Path:
    """`stem` + `ending`, numbered if there is such a file already."""
    paths = (folder / f"{stem}{f'~{number}' if number > 1 else ''}{ending}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
