"""One file to its charts, figure by figure and panel by panel."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from exchart.core.chart import Chart, Source
from exchart.core.errors import InputError
from exchart.core.template import Template
from exchart.formats.images import ImageInput
from exchart.formats.pages import pages_of
from exchart.formats.pdf import Pages
from exchart.models import load_model
from exchart.models.model import Model, Reply
from exchart.pipeline.cpus import usable_cpus
from exchart.pipeline.faults import own_fault
from exchart.pipeline.figures.choosing import chosen
from exchart.pipeline.figures.finishing import as_asked
from exchart.pipeline.figures.loading import Request, TemplateInput, load_template, name_of, naming, requests_in
from exchart.pipeline.figures.measuring import own_charts
from exchart.pipeline.figures.questions import for_model, questions_for
from exchart.pipeline.reading import Reading, choices_in

ModelInput = str | PathLike[str] | Model


def charts_in(
    file: ImageInput,
    template: TemplateInput | None = None,
    *,
    pages: Pages | None = None,
    figure: str | int | None = None,
    model: ModelInput | None = None,
    measure: bool = True,
    only_unsure: bool = False,
    x_step: float | None = None,
    error_bars: str = "",
    threads: int = 0,
    debug: str | PathLike[str] | None = None,
) -> Iterator[Chart]:
    """The charts that `extract_all` gives for one file, as they are read, with one page in memory at a time."""
    reading = Reading(measure, x_step, error_bars, only_unsure, choices_in(figure))
    return charts_of(file, template, pages, reading, model, threads, debug)


def charts_of(
    file: ImageInput,
    template: TemplateInput | None,
    pages: Pages | None,
    reading: Reading,
    model: ModelInput | None,
    threads: int,
    debug: str | PathLike[str] | None,
) -> Iterator[Chart]:
    asked, folder = load_template(template), None if debug is None else Path(debug)
    with naming(file):
        numbers, _ = pages_of(file, pages)
    drafter = model_for(reading, model)
    for page in numbers or [0]:
        yield from charts_on(file, page, asked, reading, drafter, threads or usable_cpus(), folder)


def model_for(reading: Reading, model: ModelInput | None) -> Model | None:
    if model is None and not reading.measure:
        raise InputError("measure=False needs a model, whose values it gives as they are.")
    if model is None and reading.only_unsure:
        raise InputError("only_unsure=True needs a model, to ask where the reader is unsure.")
    return load_model(str(model)) if isinstance(model, str | PathLike) else model


def charts_on(
    file: ImageInput,
    page: int,
    template: Template | None,
    reading: Reading,
    model: Model | None,
    threads: int,
    debug: Path | None,
    alone: bool = True,
) -> Iterator[Chart]:
    """Of a page, or with 0 of a picture. What cannot be opened is a failed chart, but a picture `alone` raises."""
    try:
        requests = requests_in(file, page, template, reading.choices, threads)
    except InputError as error:
        if alone and not page:
            raise
        yield unopened(file, page, str(error))
        return
    replies = None
    if model:
        requests = for_model(requests, reading.only_unsure, threads)
        replies = list(model.ask(questions)) if (questions := questions_for(requests)) else []
    yield from charts_for(requests, replies, reading, threads, debug)


def unopened(file: ImageInput, page: int, reason: str) -> Chart:
    name = name_of(file)
    return Chart.failed("file", reason.removeprefix(f"{name}: "), Source(page=page or None).but(file=name))


def charts_for(
    requests: list[Request], replies: list[Reply] | None, reading: Reading, threads: int, debug: Path | None
) -> Iterator[Chart]:
    """What the reader makes of one picture or page alone, or of a model's reply to each request that is not settled."""
    waiting = iter(replies or ())
    for number, request in enumerate(requests, 1):
        if request.own and request.settled:
            yield as_asked(request.own, reading, request.pdf)
            continue
        page, panel = request.source.page, request.source.panel
        folder = debug and debug / (f"page-{page}-{number}" if page else f"panel-{panel}" if panel else "")
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        try:
            if reading.like:
                from exchart.pipeline.figures.like import read_like

                charts = [read_like(request, reading.like, threads, folder)]
            elif replies is None:
                charts = own_charts(request, threads, folder)
            else:
                charts = [_drafted(request, next(waiting), reading.measure, threads, folder)]
        except Exception as error:
            if not page or isinstance(error, MemoryError):
                raise
            # One figure must not cost the rest of a PDF.
            charts = [Chart.failed("other", own_fault(error, bool(debug)))]
        wanted = chosen([request.finished(chart) for chart in charts], request.letters)
        yield from (as_asked(chart, reading, request.pdf) for chart in wanted)


def _drafted(request: Request, reply: Reply, measure: bool, threads: int, debug: Path | None) -> Chart:
    if debug:
        (debug / "0-answer.txt").write_text(reply.text, encoding="utf-8", errors="replace")
    if reply.in_transport:
        return Chart.failed("model", reply.fault)
    from exchart.pipeline.drafts.fusion import read_draft
    from exchart.pipeline.drafts.measurers import on_picture

    measurer = request.paths or on_picture(request.pixels, threads, debug)
    return read_draft(measurer, reply, request.template, measure)
