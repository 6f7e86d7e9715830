"""A real image, with the table and the kind that its owner gives for it."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from exchart.core.chart import Kind
from exchart.core.errors import InputError
from exchart.core.record import Pixels
from exchart.formats.chart_sets import KIND_WORDS, METADATA, PICTURES, TABLES, Listed, kind_named, read_metadata
from exchart.formats.images import load_picture
from exchart.formats.templates import read_rows
from exchart.hub.sources.given_tables import data_of
from exchart.hub.sources.skipping import UnusableSourceError
from exchart.synth.spec import Data

# Folders that hold only the pictures of a set, whose other files are one level up.
PICTURE_FOLDERS = {PICTURES, "images"}


@dataclass(frozen=True)
class RealChart:
    picture: Pixels
    data: Data


def real_chart(path: Path) -> RealChart:
    path = path.absolute()
    home = path.parent.parent if path.parent.name.lower() in PICTURE_FOLDERS else path.parent
    table = _table_of(path, home)
    try:
        return RealChart(load_picture(path).pixels, data_of(read_rows(table), _kind_of(path, home)))
    except InputError as error:
        raise UnusableSourceError(str(error).replace(str(table), table.name)) from error


def _table_of(path: Path, home: Path) -> Path:
    for folder in (path.parent, home / TABLES):
        for ending in (".csv", ".CSV"):
            if (table := folder / (path.stem + ending)).is_file():
                return table
    raise UnusableSourceError(f"it has no table; put {path.stem}.csv beside it")


def _kind_of(path: Path, home: Path) -> Kind:
    kinds = ", ".join(KIND_WORDS)
    for file in (path.parent / METADATA, home / METADATA):
        entry = _metadata(file, file.stat().st_mtime_ns).get(path.stem) if file.is_file() else None
        if entry and entry.chart_type:
            if kind := kind_named(entry.chart_type):
                return kind
            raise UnusableSourceError(f'its chart_type "{entry.chart_type}" is not one of {kinds}')
    if kind := kind_named(home.name):
        return kind
    raise UnusableSourceError(
        f"its type is not known; put it in a folder named for one of {kinds}, "
        f'or write {{"{path.name}": {{"chart_type": "bar"}}}} in {METADATA}'
    )


@lru_cache(maxsize=8)
def _metadata(file: Path, modified: int) -> dict[str, Listed]:
    """Read once for all the images that it lists."""
    return read_metadata(file)
