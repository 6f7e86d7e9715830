"""A real image, with the table and the kind that its owner gives for it."""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, get_args

from exchart.core.chart import Kind
from exchart.core.errors import InputError
from exchart.core.record import Pixels
from exchart.formats.images import load_picture
from exchart.formats.templates import read_rows
from exchart.hub.sources.given_tables import data_of
from exchart.hub.sources.skipping import UnusableSourceError
from exchart.synth.spec import Data

KIND_WORDS: dict[str, Kind] = {kind: kind for kind in get_args(Kind)} | {
    "column": "bar",
    "donut": "pie",
    "doughnut": "pie",
    "spider": "radar",
}
# Folders that hold only the pictures of a set, whose other files are one level up.
PICTURE_FOLDERS = {"image", "images"}


@dataclass(frozen=True)
class RealChart:
    picture: Pixels
    data: Data

    @property
    def kind(self) -> Kind:
        return self.data.kind


def real_chart(path: Path) -> RealChart:
    path = path.absolute()
    home = path.parent.parent if path.parent.name.lower() in PICTURE_FOLDERS else path.parent
    table = _table_of(path, home)
    try:
        return RealChart(load_picture(path).pixels, data_of(read_rows(table), _kind_of(path, home)))
    except InputError as error:
        raise UnusableSourceError(str(error).replace(str(table), table.name)) from error


def _table_of(path: Path, home: Path) -> Path:
    for folder in (path.parent, home / "csv"):
        for ending in (".csv", ".CSV"):
            if (table := folder / (path.stem + ending)).is_file():
                return table
    raise UnusableSourceError(f"it has no table; put {path.stem}.csv beside it")


def _kind_of(path: Path, home: Path) -> Kind:
    for file in (path.parent / "metadata.json", home / "metadata.json"):
        entries = _metadata(file, file.stat().st_mtime_ns) if file.is_file() else {}
        entry = entries.get(path.name, entries.get(path.stem))
        if stated := entry.get("chart_type") if isinstance(entry, dict) else entry:
            if kind := _kind_named(str(stated)):
                return kind
            raise UnusableSourceError(f'its chart_type "{stated}" is not one of {", ".join(get_args(Kind))}')
    if kind := _kind_named(home.name):
        return kind
    raise UnusableSourceError(
        f"its type is not known; put it in a folder named for one of {', '.join(get_args(Kind))}, "
        f'or write {{"{path.name}": {{"chart_type": "bar"}}}} in metadata.json'
    )


def _kind_named(name: str) -> Kind | None:
    """`Bars`, `stacked_bar` and `barcharts` name one kind, while `baseline` and `bar and line` do not."""
    words = re.findall(rf"(?<![a-z])({'|'.join(KIND_WORDS)})(?:chart|plot|graph)?s?(?![a-z])", name.lower())
    kinds = {KIND_WORDS[word] for word in words}
    return kinds.pop() if len(kinds) == 1 else None


@lru_cache(maxsize=8)
def _metadata(file: Path, modified: int) -> dict[str, Any]:
    """Read once for all the images that it lists."""
    try:
        entries = json.loads(file.read_bytes())
    except (OSError, ValueError) as error:
        raise UnusableSourceError(f"metadata.json cannot be read: {error}") from error
    if not isinstance(entries, dict):
        raise UnusableSourceError("metadata.json is not an object with an entry for each image's name")
    return entries
