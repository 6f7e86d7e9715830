"""A picture or a PDF's figure and its template, opened and checked before any work is spent on them."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from exchart.core.chart import Chart, Source
from exchart.core.errors import InputError
from exchart.core.record import Move, Pixels
from exchart.core.template import Template
from exchart.formats.images import ImageInput, load_picture, turned
from exchart.formats.pdf import PdfInput, is_pdf
from exchart.pipeline.batch.jobs import digest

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
        if chart.source.panel:
            source = source.but(panel=chart.source.panel, letter=chart.source.letter)
        return chart.but(source=source) if self.held is None else chart.but(source=source).with_picture(self.held)


def load_request(image: ImageInput, template: TemplateInput | None) -> Request:
    with naming(image):
        picture = load_picture(image)
    file = name_of(image)
    content = Path(file).read_bytes() if file else image if isinstance(image, bytes) else None
    source = Source(sha256=hashlib.sha256(content).hexdigest() if content else "", size=picture.size).but(file=file)
    back = Move.of(zoom=picture.shrink)
    return Request(picture.pixels, back, load_template(template), source, content or picture.pixels)


def page_requests(pdf: PdfInput, page: int, template: TemplateInput | None, threads: int) -> list[Request]:
    """One for each figure on a PDF's page, or one for a TIFF's. Errors of the file do not name it."""
    if not is_pdf(pdf):
        picture = load_picture(pdf, page=page)
        source = _source_of(pdf).but(size=picture.size, page=page)
        held = None if source.file else picture.pixels
        return [Request(picture.pixels, Move.of(zoom=picture.shrink), load_template(template), source, held)]
    from exchart.formats.pdf.figures import figures_on

    if not (figures := figures_on(pdf, page, partial(_recognised, threads=threads))):
        return []
    asked, whole = load_template(template), _source_of(pdf)
    requests = []
    for figure in figures:
        source = figure.source.but(file=whole.file, sha256=whole.sha256)
        held = None if source.file else figure.pixels
        requests.append(Request(figure, Move.of(), asked, source, held))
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
    from exchart.reader.raster.ocr.recogniser import recognise

    return recognise(line.min(axis=2), threads).text
