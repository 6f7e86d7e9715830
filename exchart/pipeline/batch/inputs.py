"""From the files and folders that were named to the pictures, PDFs and SVGs in them."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from exchart.formats.chart_sets import PICTURE_ENDINGS, PICTURE_KINDS
from exchart.formats.pdf import PDF_ENDING
from exchart.pipeline.batch.jobs import OVERLAY

_UNREAD_DRAWINGS = (".eps", ".ps", ".ai", ".emf", ".wmf", ".svgz", ".cdr", ".odg", ".djvu")
_UNREAD_PICTURES = (".jxl", ".jp2", ".j2k", ".psd", ".xcf", ".tga", ".pcx", ".pbm", ".pgm", ".ppm", ".pnm", ".qoi")
_RAW_PHOTOGRAPHS = (".dng", ".cr2", ".cr3", ".nef", ".arw")


def find_pictures(paths: Iterable[Path], outputs: Iterable[Path] = ()) -> list[Path]:
    """Each picture, PDF or SVG once. A named file counts whatever its ending; a folder is searched to any depth.

    The search passes over hidden files, overlays and the folders in `outputs`.
    """
    skipped = list(outputs)
    found: dict[tuple[str, str], Path] = {}
    for path in paths:
        for picture in filter(_is_picture, files_in(path, skipped)) if path.is_dir() else [path]:
            found.setdefault((os.path.realpath(picture.parent), picture.name), picture)
    return list(found.values())


def nothing_to_read(paths: Iterable[Path]) -> str:
    return f"there is no PDF or SVG, and no {PICTURE_KINDS} picture, in {', '.join(map(str, paths))}."


def unread_pictures(paths: Iterable[Path], outputs: Iterable[Path] = ()) -> list[Path]:
    """Those that the same search passes over because their format is not read."""
    skipped, endings = list(outputs), (*_UNREAD_DRAWINGS, *_UNREAD_PICTURES, *_RAW_PHOTOGRAPHS)
    files = (file for path in paths if path.is_dir() for file in files_in(path, skipped))
    return list(dict.fromkeys(file for file in files if file.suffix.lower() in endings))


def files_in(top: Path, skipped: Iterable[Path]) -> Iterator[Path]:
    """To any depth and in natural order, without what is hidden or lies in one of the `skipped` folders."""
    passed_over = {os.path.realpath(folder) for folder in skipped}
    for folder, folders, files in os.walk(top):
        wanted = (name for name in folders if os.path.realpath(Path(folder, name)) not in passed_over)
        folders[:] = sorted((name for name in wanted if not name.startswith(".")), key=_naturally)
        yield from (Path(folder, name) for name in sorted(files, key=_naturally) if not name.startswith("."))


def _is_picture(path: Path) -> bool:
    return path.suffix.lower() in (*PICTURE_ENDINGS, PDF_ENDING, ".svg") and not path.name.endswith(OVERLAY)


def _naturally(name: str) -> tuple[str, str]:
    """Sorts `fig2` before `fig10`."""
    return re.sub(r"\d+", lambda match: match[0].zfill(20), name.casefold()), name
