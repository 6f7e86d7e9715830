"""From the files and folders that were named to the pictures in them."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from exchart.formats.chart_sets import PICTURE_ENDINGS
from exchart.pipeline.jobs import OVERLAY


def find_pictures(paths: Iterable[Path], outputs: Iterable[Path] = ()) -> list[Path]:
    """Each picture once. A named file counts whatever its ending; a folder is searched to any depth.

    The search passes over hidden files, overlays and the folders in `outputs`.
    """
    skipped = {os.path.realpath(folder) for folder in outputs}
    found: dict[tuple[str, str], Path] = {}
    for path in paths:
        for picture in _search(path, skipped) if path.is_dir() else [path]:
            found.setdefault((os.path.realpath(picture.parent), picture.name), picture)
    return list(found.values())


def _search(top: Path, skipped: set[str]) -> Iterator[Path]:
    for folder, folders, files in os.walk(top):
        wanted = (name for name in folders if os.path.realpath(Path(folder, name)) not in skipped)
        folders[:] = sorted((name for name in wanted if not name.startswith(".")), key=_naturally)
        for name in sorted(files, key=_naturally):
            if Path(name).suffix.lower() in PICTURE_ENDINGS and not name.startswith(".") and not name.endswith(OVERLAY):
                yield Path(folder, name)


def _naturally(name: str) -> tuple[str, str]:
    """Sorts `fig2` before `fig10`."""
    return re.sub(r"\d+", lambda match: match[0].zfill(20), name.casefold()), name
