"""A picture and its template, opened and checked before any work is spent on them."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path

from exchart.core.chart import Chart, Source
from exchart.core.errors import InputError
from exchart.core.record import Move
from exchart.core.template import Template
from exchart.formats.images import ImageInput, Picture, load_picture

TemplateInput = str | PathLike[str] | Template | Iterable[Iterable[object]]


@dataclass(frozen=True)
class Request:
    picture: Picture
    template: Template | None
    file: str
    # The file's bytes, where the picture came as such.
    content: bytes | None

    def finished(self, chart: Chart) -> Chart:
        """A chart that was read from `picture.pixels`, in the original's pixels and with its source."""
        if self.picture.shrink > 1:
            chart = chart.moved(Move.of(zoom=self.picture.shrink))
        sha256 = hashlib.sha256(self.content).hexdigest() if self.content else ""
        source = Source(sha256=sha256, size=self.picture.size).but(file=self.file)
        return chart.but(source=source).with_picture(self.content or self.picture.pixels)


def load_request(image: ImageInput, template: TemplateInput | None) -> Request:
    file = fspath(image) if isinstance(image, str | PathLike) else ""
    try:
        picture = load_picture(image)
    except InputError as error:
        raise InputError(f"{file}: {error}" if file else str(error)) from error
    content = Path(file).read_bytes() if file else image if isinstance(image, bytes) else None
    return Request(picture, None if template is None else _template(template), file, content)


def _template(template: TemplateInput) -> Template:
    if isinstance(template, Template):
        return template
    if isinstance(template, str | PathLike):
        from exchart.formats.templates import read_template

        return read_template(Path(template))
    rows = list(template)
    if any(isinstance(row, str) for row in rows):
        raise InputError("a template is a CSV file's path, or a list of rows, each a list of cells.")
    return Template.of(["" if cell is None else str(cell) for cell in row] for row in rows)
