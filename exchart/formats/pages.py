"""Files that have pages: PDFs, and TIFFs of more than one. This module loads nothing heavy for any other file."""

from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import cast

from exchart.core.errors import InputError
from exchart.formats.pdf import MAX_PAGES, NoSuchPagesError, Pages, PdfInput, is_pdf, page_ranges

# Either order of bytes, and the same for BigTIFF.
_TIFF_STARTS = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")


def pages_of(file: object, pages: Pages | None = None) -> tuple[list[int], int]:
    """Those of the pages that the file has, in order, and how many it has in all. A lone picture has none.

    Errors name no file.
    """
    if is_pdf(file):
        from exchart.formats.pdf.document import page_numbers

        return page_numbers(cast(PdfInput, file), pages)
    if (count := _tiff_pages(file)) < 2:
        return [], 0
    if count > MAX_PAGES:
        raise InputError(f"the TIFF has more than {MAX_PAGES:,} pages, which is the most that are read. Split it.")
    ranges = page_ranges("1-" if pages is None else pages)
    if numbers := [number for number in range(1, count + 1) if any(number in one for one in ranges)]:
        return numbers, count
    raise NoSuchPagesError(f"the TIFF has none of the pages that were asked for: its last is {count}.")


def _tiff_pages(file: object) -> int:
    start = file if isinstance(file, bytes) else b""
    if isinstance(file, str | PathLike):
        with suppress(OSError), Path(file).open("rb") as opened:
            start = opened.read(4)
    if not start.startswith(_TIFF_STARTS):
        return 0
    from exchart.formats.images import count_pages

    return count_pages(cast(PdfInput, file), MAX_PAGES + 1)
