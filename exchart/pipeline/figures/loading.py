"""A picture or a PDF's figure and its template, opened and checked before any work is spent on them."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, partial
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, cast

import numpy as np

from exchart import reader
from exchart.core.chart import Chart, Source
from exchart.core.errors import InputError
from exchart.core.record import Move, Pixels
from exchart.core.template import Template
from exchart.formats.images import ImageInput, load_picture, turned
from exchart.formats.pages import pages_of
from exchart.formats.pdf import PdfInput, is_pdf
from exchart.pipeline.digests import digest
from exchart.pipeline.figures.choosing import letters_wanted
from exchart.pipeline.reading import Choice

if TYPE_CHECKING:
    from exchart.formats.pdf.figures import Figure
    from exchart.pipeline.drafts.measurers import Measurer

TemplateInput = str | PathLike[str] | Template | Iterable[Iterable[object]]


@dataclass(frozen=True)
class Request:
    # What is to be read, and the way from its pixels to those of `source`.
    picture: "Pixels | Figure"
    back: Move
    template: Template | None
    source: Source
    # What the chart keeps for its overlay. A figure in a file is drawn again, so that a long PDF's are not all kept.
    held: bytes | Pixels | None
    # For a model's panel that was cut from a vector figure: what its paths give.
    paths: "Measurer | None" = None
    # The paper that the figure is in.
    pdf: PdfInput | None = None
    # Those of the panels that are wanted, or none for all.
    letters: frozenset[str] = frozenset()
    # The reader's own finished chart, where it has read first, and whether no model is to be asked about it.
    own: Chart | None = None
    settled: bool = False

    @property
    def pixels(self) -> Pixels:
        return self.picture if isinstance(self.picture, np.ndarray) else self.picture.pixels

    def turned(self, degrees: int) -> "Request":
        """A whole picture that was lying on its side or upside down, as it is to be seen from now on."""
        if not degrees:
            return self
        pixels, size = turned(self.pixels, degrees), self.source.size
        source = self.source.but(turn=degrees, size=size[::-1] if size and degrees % 180 else size)
        return replace(self, picture=pixels, source=source, held=None if self.held is None else pixels)

    def finished(self, chart: Chart) -> Chart:
        """A chart that was read from `pixels`, turned as it says, in the original's pixels and with its source."""
        if turn := chart.source.turn:
            return self.turned(turn).finished(chart.but(source=chart.source.but(turn=0)))
        if (self.back.matrix != Move.of().matrix).any():
            chart = chart.moved(self.back)
        source = self.source
        if chart.source.panel or chart.source.letter:
            source = source.but(panel=chart.source.panel or source.panel, letter=chart.source.letter)
        return chart.but(source=source) if self.held is None else chart.but(source=source).with_picture(self.held)


def requests_in(
    file: ImageInput, page: int, template: TemplateInput | None, choices: Sequence[Choice], threads: int
) -> list[Request]:
    """One for each wanted figure on a page, or with 0 the picture's. A page's errors do not name the file."""
    requests = _page_requests(cast(PdfInput, file), page, template, threads) if page else [load_request(file, template)]
    if not choices:
        return requests
    alone = len(requests) == 1 and not requests[0].source.caption and pages_of(file)[1] < 2
    wanted = ((request, letters_wanted(choices, request.source, alone)) for request in requests)
    return [replace(request, letters=letters) for request, letters in wanted if letters is not None]


def load_request(image: ImageInput, template: TemplateInput | None) -> Request:
    with naming(image):
        picture = load_picture(image)
    file = name_of(image)
    content = Path(file).read_bytes() if file else image if isinstance(image, bytes) else None
    source = Source(sha256=hashlib.sha256(content).hexdigest() if content else "", size=picture.size).but(file=file)
    back = Move.of(zoom=picture.shrink)
    return Request(picture.pixels, back, load_template(template), source, content or picture.pixels)


def _page_requests(pdf: PdfInput, page: int, template: TemplateInput | None, threads: int) -> list[Request]:
    """One for each figure on a PDF's page, or one for a TIFF's."""
    if not is_pdf(pdf):
        picture = load_picture(pdf, page=page)
        source = _source_of(pdf).but(size=picture.size, page=page)
        held = None if source.file else picture.pixels
        return [Request(picture.pixels, Move.of(zoom=picture.shrink), load_template(template), source, held)]
    from exchart.formats.pdf.figures import figures_on
    from exchart.formats.pdf.next_page import with_next_page

    recognise = partial(_recognised, threads=threads)
    if not (figures := figures_on(pdf, page, recognise)):
        return []
    figures = with_next_page(pdf, page, figures, cache(partial(figures_on, pdf, page + 1, recognise)))
    asked, whole = load_template(template), _source_of(pdf)
    requests = []
    for figure in figures:
        source = figure.source.but(file=whole.file, sha256=whole.sha256)
        held = None if source.file else figure.pixels
        requests.append(Request(figure, Move.of(), asked, source, held, pdf=pdf))
    return requests


def _source_of(file: PdfInput) -> Source:
    sha256 = hashlib.sha256(file).hexdigest() if isinstance(file, bytes) else digest(Path(file))
    return Source(sha256=sha256).but(file=name_of(file))


def load_template(template: TemplateInput | None) -> Template | None:
    if template is None or isinstance(template, Template):
        return template
    if isinstance(template, str | PathLike):
        from exchart.formats.templates import read_template

        return read_template(Path(template))
    rows = list(template)
    if any(isinstance(row, str) for row in rows):
        raise InputError("a template is a CSV or XLSX file's path, or a list of rows, each a list of cells.")
    return Template.of(["" if cell is None else str(cell) for cell in row] for row in rows)


def name_of(file: ImageInput) -> str:
    return fspath(file) if isinstance(file, str | PathLike) else ""


@contextmanager
def naming(file: ImageInput) -> Iterator[None]:
    """Put the file's name before the errors of `formats`, which give none."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name_of(file)}: {error}" if name_of(file) else str(error)) from error


def _recognised(line: Pixels, threads: int) -> str:
    return reader.recognise(line.min(axis=2), threads).text
