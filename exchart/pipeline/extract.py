"""One picture to one chart."""

import hashlib
from collections.abc import Iterable
from os import PathLike, fspath
from pathlib import Path

from exchart.core.chart import Chart, Source
from exchart.core.errors import InputError
from exchart.core.record import Move
from exchart.core.template import Template
from exchart.formats.images import ImageInput, load_picture
from exchart.pipeline.cpus import usable_cpus

TemplateInput = str | PathLike[str] | Template | Iterable[Iterable[object]]


def extract(
    image: ImageInput,
    template: TemplateInput | None = None,
    *,
    threads: int = 0,
    debug: str | PathLike[str] | None = None,
) -> Chart:
    """Read the chart in a picture.

    A file that cannot be opened, or a template that makes no sense, raises `InputError`. A picture that opens but
    cannot be read gives a chart whose status is `failed`, with the reasons.

    Args:
        image: A path, a file's bytes, a PIL image, or an array of grey, RGB or RGBA.
        template: A table to fill, with `____` or nothing in its blanks: a CSV file's path, or rows, header first.
        threads: How many to use; 0 for one per CPU.
        debug: A folder for a picture of what each stage saw.
    """
    file = fspath(image) if isinstance(image, str | PathLike) else ""
    try:
        picture = load_picture(image)
    except InputError as error:
        raise InputError(f"{file}: {error}" if file else str(error)) from error
    parsed = None if template is None else _template(template)
    folder = None if debug is None else Path(debug)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)

    # Loading the reader takes most of a second, which bad input need not wait for.
    from exchart.reader import read_chart

    chart = read_chart(picture.pixels, parsed, threads=threads or usable_cpus(), debug=folder)
    if picture.shrink > 1:
        chart = chart.moved(Move.of(zoom=picture.shrink))
    content = Path(file).read_bytes() if file else image if isinstance(image, bytes) else None
    source = Source(sha256=hashlib.sha256(content).hexdigest() if content else "", size=picture.size)
    return chart.but(source=source.but(file=file)).with_picture(content or picture.pixels)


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
