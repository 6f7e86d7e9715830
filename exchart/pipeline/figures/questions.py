"""What a model is shown of a figure, and what it is asked."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import compress

import numpy as np

from exchart import reader
from exchart.core.chart import Chart
from exchart.core.rects import Rect
from exchart.core.template import is_blank
from exchart.formats.answers import BLANK, csv_text
from exchart.models.hints import with_hints
from exchart.models.model import Question
from exchart.models.prompts import TABLE_PROMPT, template_prompt
from exchart.pipeline.figures.choosing import chosen, may_be_wanted
from exchart.pipeline.figures.loading import Request
from exchart.pipeline.figures.measuring import own_charts


def for_model(requests: Sequence[Request], only_unsure: bool, threads: int) -> list[Request]:
    """One for each panel that is wanted. One that is `settled` is not for the model."""
    split = _unsure_panels if only_unsure else _wanted_panels
    return [panel for request in requests for panel in split(request, threads)]


def questions_for(requests: Sequence[Request]) -> list[Question]:
    prompts = ((request, _prompt(request)) for request in requests if not request.settled)
    return [Question(one.pixels, with_hints(prompt, one.own) if one.own else prompt) for one, prompt in prompts]


def _wanted_panels(request: Request, threads: int) -> list[Request]:
    panels = _panels(request, threads)
    return list(compress(panels, may_be_wanted([panel.source for panel in panels], request.letters)))


def _unsure_panels(request: Request, threads: int) -> list[Request]:
    """A panel is shown only if no other chart lies in it, so that nothing is sent of one that the reader is sure of."""
    charts = [request.finished(chart) for chart in own_charts(request, threads, None)]
    wanted = chosen(charts, request.letters)
    panels = _panels(request, threads) if any(chart.status != "ok" for chart in wanted) else []
    asked = []
    for chart in wanted:
        alone = (one for one in panels if [other.bounds for other in charts if _lies_in(other, one)] == [chart.bounds])
        panel = None if chart.status == "ok" else next(alone, None)
        asked.append(replace(panel or request, own=chart, settled=panel is None))
    return asked


def _lies_in(chart: Chart, panel: Request) -> bool:
    height, width = panel.pixels.shape[:2]
    cut = Rect(*panel.back((0, 0)), *panel.back((width, height)))
    return not chart.bounds or Rect(*chart.bounds[0], *chart.bounds[1]).share_in(cut) > 0.5


def _panels(request: Request, threads: int) -> list[Request]:
    """A model gives one table, so it is shown one panel at a time, and none of a PDF's photographs."""
    from exchart.pipeline.drafts.measurers import drawn_panels

    if not request.source.region:
        request = request.turned(reader.turn_of(request.pixels, threads))
    drawn = []
    # Where the paths cannot be read, the picture still can.
    with suppress(Exception):
        drawn = [] if isinstance(request.picture, np.ndarray) else drawn_panels(request.picture, threads)
    cuts = drawn or [(*cut, None) for cut in reader.panel_pictures(request.pixels, threads)]
    if len(cuts) < 2:
        return [replace(request, paths=cuts[0][3] if cuts else None)] if cuts or not request.source.region else []
    sources = (request.source.but(panel=i, letter=letter) for i, (_, _, letter, _) in enumerate(cuts, 1))
    return [
        replace(request, picture=pixels, back=back.then(request.back), source=source, paths=paths)
        for (pixels, back, _, paths), source in zip(cuts, sources, strict=True)
    ]


def _prompt(request: Request) -> str:
    if (template := request.template) is None:
        return TABLE_PROMPT
    header, *body = template.rows
    blanks = {*template.cells.values(), *(cell for point in template.points for cell in (point.cell, point.x_cell))}
    rows = (
        [BLANK if (i, j) in blanks else "" if is_blank(text) else text for j, text in enumerate(row)]
        for i, row in enumerate(body, 1)
    )
    return template_prompt(csv_text([header, *rows]))
