"""Opening a PDF, for one thread at a time."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pypdfium2
from pypdfium2 import raw

from exchart.core.errors import InputError
from exchart.formats.pdf import MAX_PAGES, NoSuchPagesError, Pages, PdfInput, is_svg, page_ranges

# PDFium may not be entered by two threads at once, even for different documents.
_PDFIUM = threading.RLock()


@contextmanager
def opened(file: PdfInput) -> Iterator[pypdfium2.PdfDocument]:
    """Closing frees all that its pages have loaded, and leaves nothing to another thread's garbage collection.

    Errors name no file.
    """
    with _PDFIUM, _document(file) as document:
        if len(document) > MAX_PAGES:
            raise InputError(f"the PDF has {len(document):,} pages, and at most {MAX_PAGES:,} are read. Split it.")
        try:
            yield document
        except pypdfium2.PdfiumError as error:
            raise InputError("the page is damaged.") from error


def page_numbers(file: PdfInput, pages: Pages | None = None) -> tuple[list[int], int]:
    """Those of the pages that the file has, in order, and how many it has in all."""
    ranges = page_ranges("1-" if pages is None else pages)
    count = 1
    if not is_svg(file):
        with opened(file) as document:
            count = len(document)
    if numbers := [number for number in range(1, count + 1) if any(number in one for one in ranges)]:
        return numbers, count
    raise NoSuchPagesError(f"the PDF has none of the pages that were asked for: its last is {count}.")


def as_pdf(file: PdfInput) -> PdfInput:
    """An SVG's PDF, or the file itself."""
    if not is_svg(file):
        return file
    from exchart.formats import svg

    if isinstance(file, bytes):
        return svg.as_pdf(file)
    try:
        with Path(file).open("rb") as content:
            return svg.as_pdf(content.read(svg.MAX_BYTES + 1))
    except OSError as error:
        raise InputError(f"{error.strerror or 'not a file'}.") from error


def _document(file: PdfInput) -> pypdfium2.PdfDocument:
    file = as_pdf(file)
    try:
        if isinstance(file, bytes):
            return pypdfium2.PdfDocument(file)
        # PDFium would not say why a file cannot be opened.
        Path(file).open("rb").close()
        return pypdfium2.PdfDocument(Path(file).absolute())
    except OSError as error:
        raise InputError(f"{error.strerror or 'not a file'}.") from error
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError("the PDF is encrypted. Save a copy without its password.") from error
        raise InputError("the PDF is damaged or cut off, or is no PDF. Download it again.") from error
