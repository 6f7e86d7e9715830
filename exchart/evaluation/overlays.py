"""An answer drawn on its picture: each mark lies where the answer's value would put it, by the reader's axes."""

import base64
import io
import math
from contextlib import suppress

from PIL import Image

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Mark, Series
from exchart.core.errors import InputError
from exchart.core.geometry import at_value, placed, shows
from exchart.core.record import Pixels
from exchart.core.template import Cell, Template
from exchart.formats.answers import Rows, answer_rows
from exchart.pipeline.extract import extract
from exchart.scoring.truth import plain_number

# Pixels, for the larger view.
SIDE = 1600
# Pixels. A line to a place further off the picture than this takes long to draw, or overflows.
_FAR = 20_000


def answer_overlay(pixels: Pixels, template: Rows, answer: str) -> str:
    """A data URL. It shows the picture alone when the answer or the reader gives nothing to draw."""
    picture, rows = Image.fromarray(pixels), answer_rows(answer, strict=True) or []
    with suppress(InputError):
        if list(map(len, rows)) == list(map(len, template)):
            parsed = Template.of(template)
            if (chart := extract(pixels, parsed, threads=1)).status != "failed":
                picture = at_answers(chart, rows, parsed.as_on_ticks).overlay()
    picture.thumbnail((SIDE, SIDE))
    picture.save(content := io.BytesIO(), "WEBP", quality=80)
    return f"data:image/webp;base64,{base64.b64encode(content.getvalue()).decode()}"


def at_answers(chart: Chart, rows: Rows, as_on_ticks: bool) -> Chart:
    """The chart with its marks moved to the values in `rows`. One without a value that can be drawn is left out."""

    def value(cell: Cell | None, axis: Axis | None) -> float | None:
        number = plain_number(rows[cell[0]][cell[1]]) if cell else None
        return number and number * (axis.suffix_factor if axis and as_on_ticks else 1)

    def moved(series: Series, mark: Mark) -> Mark | None:
        given, along = value(mark.cell, chart.value_axis(series)), chart.position_axis
        at = None if given is None else placed(chart, series, mark, given)
        if at and along and (x := value(mark.x_cell, along)) is not None:
            at = at_value(along, at, x) if shows(along, x) else None
        return mark.but(at=at, stated=None, doubt="") if at and math.dist(at, mark.at) < _FAR else None

    series = (one.but(marks=tuple(filter(None, (moved(one, mark) for mark in one.marks)))) for one in chart.series)
    return chart.but(series=tuple(series))
