"""The figures in a PDF or an SVG. This module loads nothing heavy, since every input is asked whether it is one."""

import re
from collections.abc import Iterable
from contextlib import suppress
from os import PathLike
from pathlib import Path

from exchart.core.errors import InputError

PdfInput = str | PathLike[str] | bytes
Pages = str | int | Iterable[int]

PDF_ENDING = ".pdf"
MAX_PAGES = 2000
# On one page. Each takes about a kilobyte of memory.
MAX_PATHS = 250_000
_HEAD = 1024


class NoSuchPagesError(InputError):
    """The PDF is sound, and has none of the pages that were asked for."""


def is_pdf(file: object) -> bool:
    """Whether it is read page by page. An SVG is, as a PDF of one page."""
    return _is_of_kind(file, PDF_ENDING, rb"%PDF-") or is_svg(file)


def is_svg(file: object) -> bool:
    return _is_of_kind(file, ".svg", rb"(?s)(\xef\xbb\xbf)?\s*(<[?!].*)?<svg[\s>]")


def _is_of_kind(file: object, ending: str, start: bytes) -> bool:
    """By its first bytes or by its ending, so that a damaged one is refused as what it should be."""
    if isinstance(file, str | PathLike):
        if Path(file).suffix.lower() == ending:
            return True
        with suppress(OSError), Path(file).open("rb") as opened:
            file = opened.read(_HEAD)
    return isinstance(file, bytes) and bool(re.match(start, file[:_HEAD]))


def page_ranges(pages: Pages) -> tuple[range, ...]:
    """Of `3`, `[3, 5]` or `"2-4,7,10-"`. The first page is 1, whatever number is printed on it."""
    text = str(pages) if isinstance(pages, str | int) else ",".join(map(str, pages))
    ranges = []
    for part in text.split(","):
        match = re.fullmatch(r"\s*(\d{1,9})\s*(?:([-–])\s*(\d{0,9})\s*)?", part)
        first = int(match[1]) if match else 0
        last = int(match[3] or max(MAX_PAGES, first)) if match and match[2] else first
        if not 0 < first <= last:
            raise InputError(f'"{part.strip()}" names no page. Give pages from 1, as in 2-4,7,10-.')
        ranges.append(range(first, last + 1))
    return tuple(ranges)
