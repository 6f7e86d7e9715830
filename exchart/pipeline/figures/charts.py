"""One file to its charts, figure by figure and panel by panel."""

from collections.abc import Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import cast

import numpy as np

from exchart.core.chart import Chart, Source
from exchart.core.errors import InputError
from exchart.core.sampling import sampled
from exchart.core.template import Template, is_blank
from exchart.formats.answers import BLANK, csv_text
from exchart.formats.images import ImageInput
from exchart.formats.pages import pages_of
from exchart.formats.pdf import Pages, PdfInput
from exchart.formats.pdf.error_bars import error_bars_in
from exchart.models import load_model
from exchart.models.model import Model, Question, Reply
from exchart.models.prompts import TABLE_PROMPT, template_prompt
from exchart.pipeline.batch.jobs import Reading
from exchart.pipeline.batch.work import own_fault
from exchart.pipeline.cpus import usable_cpus
from exchart.pipeline.figures.loading import (
    Request,
    TemplateInput,
    load_request,
    load_template,
    name_of,
    naming,
    page_requests,
)


def charts_in(
    file: ImageInput,
    template: TemplateInput | None = None,
    *,
    pages: Pages | None = None,
    model: str | PathLike[str] | Model | None = None,
    measure: bool = True,
    x_step: float | None = None,
    error_bars: str = "",
    threads: int = 0,
    debug: str | PathLike[str] | None = None,
) -> Iterator[Chart]:
    """The charts of `extract_all` as they are read, with one page in memory at a time."""
    if model is None and not measure:
        raise InputError("measure=False needs a model, whose values it gives as they are.")
    reading, threads = Reading(measure, x_step, error_bars), threads or usable_cpus()
    for found in _requests(file, load_template(template), pages, threads):
        if isinstance(found, Chart):
            yield found
            continue
        if isinstance(model, str | PathLike):
            model = load_model(str(model))
        requests = [panel for request in found for panel in panels_to_ask(request, threads)] if model else found
        replies = list(model.ask(map(question_for, requests))) if model and requests else None
        yield from charts_for(requests, replies, reading, threads, None if debug is None else Path(debug))


def _requests(
    file: ImageInput, template: Template | None, pages: Pages | None, threads: int
) -> Iterator[list[Request] | Chart]:
    """Those of the picture or of each page. A page that cannot be opened is a failed chart."""
    with naming(file):
        numbers, _ = pages_of(file, pages)
    if not numbers:
        yield [load_request(file, template)]
    for number in numbers:
        try:
            yield page_requests(cast(PdfInput, file), number, template, threads)
        except InputError as error:
            yield Chart(source=Source(page=number).but(file=name_of(file)), status="failed", reasons=(str(error),))


def panels_to_ask(request: Request, threads: int) -> list[Request]:
    """A model gives one table, so it is shown one panel at a time, and none of a PDF's photographs."""
    from exchart.pipeline.drafts.measurers import drawn_panels
    from exchart.reader.panels.split import panel_pictures, turn_of

    if not request.source.region:
        request = request.turned(turn_of(request.pixels, threads))
    drawn = [] if isinstance(request.picture, np.ndarray) else drawn_panels(request.picture, threads)
    cuts = drawn or [(*cut, None) for cut in panel_pictures(request.pixels, threads)]
    if len(cuts) < 2:
        return [replace(request, paths=cuts[0][3] if cuts else None)] if cuts or not request.source.region else []
    sources = (request.source.but(panel=i, letter=letter) for i, (_, _, letter, _) in enumerate(cuts, 1))
    return [
        replace(request, picture=pixels, back=back.then(request.back), source=source, paths=paths)
        for (pixels, back, _, paths), source in zip(cuts, sources, strict=True)
    ]


def question_for(request: Request) -> Question:
    if (template := request.template) is None:
        return Question(request.pixels, TABLE_PROMPT)
    header, *body = template.rows
    blanks = {*template.cells.values(), *(cell for point in template.points for cell in (point.cell, point.x_cell))}
    rows = (
        [BLANK if (i, j) in blanks else "" if is_blank(text) else text for j, text in enumerate(row)]
        for i, row in enumerate(body, 1)
    )
    return Question(request.pixels, template_prompt(csv_text([header, *rows])))


def charts_for(
    requests: list[Request], replies: list[Reply] | None, reading: Reading, threads: int, debug: Path | None
) -> Iterator[Chart]:
    """What the reader makes of one picture or page alone, or of a model's reply to each request."""
    for number, request in enumerate(requests, 1):
        page, panel = request.source.page, request.source.panel
        folder = debug and debug / (f"page-{page}-{number}" if page else f"panel-{panel}" if panel else "")
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        try:
            if replies is None:
                charts = _read(request, threads, folder)
            else:
                charts = [_drafted(request, replies[number - 1], reading.measure, threads, folder)]
        except Exception as error:
            if not page or isinstance(error, MemoryError):
                raise
            # One figure must not cost the rest of a PDF.
            charts = [Chart(status="failed", reasons=(own_fault(error, bool(debug)),))]
        yield from (_as_asked(request.finished(chart), reading) for chart in charts)


def _read(request: Request, threads: int, debug: Path | None) -> list[Chart]:
    # Loading the reader takes most of a second, which bad input need not wait for.
    from exchart import reader

    if isinstance(request.picture, np.ndarray):
        return reader.read_figure(request.picture, request.template, may_turn=True, threads=threads, debug=debug)
    return reader.read_drawn(request.picture, request.template, threads=threads, debug=debug)


def _drafted(request: Request, reply: Reply, measure: bool, threads: int, debug: Path | None) -> Chart:
    if debug:
        (debug / "0-answer.txt").write_text(reply.text, encoding="utf-8", errors="replace")
    if reply.in_transport:
        return Chart(status="failed", reasons=(f"{reply.fault}.",))
    from exchart.pipeline.drafts.fusion import read_draft
    from exchart.pipeline.drafts.measurers import on_picture

    measurer = request.paths or on_picture(request.pixels, threads, debug)
    return read_draft(measurer, reply, request.template, measure)


def _as_asked(chart: Chart, reading: Reading) -> Chart:
    chart = chart.but(error_bars=reading.error_bars or error_bars_in(chart.source.caption))
    try:
        return chart if reading.x_step is None else sampled(chart, reading.x_step)
    except InputError as error:
        # A step that suits one chart of a file may be far too fine for the next.
        return chart.but(status="failed", reasons=(str(error),))
