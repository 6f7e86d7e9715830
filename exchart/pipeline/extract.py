"""One picture to one chart."""

from os import PathLike
from pathlib import Path

from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.core.template import is_blank
from exchart.formats.answers import BLANK, csv_text
from exchart.formats.images import ImageInput
from exchart.models import load_model
from exchart.models.model import Model, Question, Reply
from exchart.models.prompts import TABLE_PROMPT, template_prompt
from exchart.pipeline.cpus import usable_cpus
from exchart.pipeline.loading import Request, TemplateInput, load_request


def extract(
    image: ImageInput,
    template: TemplateInput | None = None,
    *,
    model: str | PathLike[str] | Model | None = None,
    measure: bool = True,
    threads: int = 0,
    debug: str | PathLike[str] | None = None,
) -> Chart:
    """Read the chart in a picture.

    A file that cannot be opened, a template that makes no sense, or a model that cannot be used raises `InputError`.
    A picture that opens but cannot be read gives a chart whose status is `failed`, with the reasons.

    Args:
        image: A path, a file's bytes, a PIL image, or an array of grey, RGB or RGBA.
        template: A table to fill, with `____` or nothing in its blanks: a CSV file's path, or rows, header first.
        model: A multimodal model to draft the table: a Hub id, a folder, or what `exchart.load_model` gives.
        measure: Snap the model's values to the marks. False gives them as they are.
        threads: How many the reader uses; 0 for one per CPU.
        debug: A folder for a picture of what each stage saw.
    """
    if model is None and not measure:
        raise InputError("measure=False needs a model, whose values it gives as they are.")
    request = load_request(image, template)
    reply = None
    if model is not None:
        asked = load_model(str(model)) if isinstance(model, str | PathLike) else model
        (reply,) = asked.ask([question_for(request)])
    return chart_for(request, reply, measure=measure, threads=threads, debug=None if debug is None else Path(debug))


def question_for(request: Request) -> Question:
    if (template := request.template) is None:
        return Question(request.picture.pixels, TABLE_PROMPT)
    header, *body = template.rows
    blanks = {*template.cells.values(), *(cell for point in template.points for cell in (point.cell, point.x_cell))}
    rows = (
        [BLANK if (i, j) in blanks else "" if is_blank(text) else text for j, text in enumerate(row)]
        for i, row in enumerate(body, 1)
    )
    return Question(request.picture.pixels, template_prompt(csv_text([header, *rows])))


def chart_for(request: Request, reply: Reply | None, *, measure: bool, threads: int, debug: Path | None) -> Chart:
    """What the reader makes of the picture alone, or of a model's reply to it."""
    pixels, template, threads = request.picture.pixels, request.template, threads or usable_cpus()
    if debug:
        debug.mkdir(parents=True, exist_ok=True)
    if debug and reply:
        (debug / "0-answer.txt").write_text(reply.text, encoding="utf-8", errors="replace")
    # Loading the reader takes most of a second, which bad input need not wait for.
    if reply is None:
        from exchart.reader import read_chart

        return request.finished(read_chart(pixels, template, threads=threads, debug=debug))
    if reply.fault:
        return request.finished(Chart(status="failed", reasons=(f"{reply.fault}.",)))
    from exchart.pipeline.drafts import read_draft

    return request.finished(read_draft(pixels, reply.text, template, measure=measure, threads=threads, debug=debug))
