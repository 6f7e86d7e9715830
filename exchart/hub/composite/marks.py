"""The marks that composite charts are made of, each alone in its axes, for coordinate system perception."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from exchart.core.chart import Mark, Series
from exchart.core.entries import Entries
from exchart.core.record import point
from exchart.hub.composite.legibility import worn
from exchart.hub.legibility import IllegibleError
from exchart.hub.tables import plain
from exchart.models.prompts import PARTS, LoneMark
from exchart.synth.drawing import Drawing
from exchart.synth.glyphs import draw_glyph
from exchart.synth.journal.bars import draw_boxes, draw_rectangle
from exchart.synth.journal.frame import JournalFrame
from exchart.synth.journal.looks import journal_style, random_looks
from exchart.synth.journal.panel import Panel
from exchart.synth.journal.plan import Plan, random_plan
from exchart.synth.journal.points import draw_markers, draw_sizes
from exchart.synth.journal.rulers import plain_ruler
from exchart.synth.mpl.canvas import Box, Canvas
from exchart.synth.mpl.frame import NoRoomError
from exchart.synth.vocabulary import Vocabulary

# Pixels around the axes.
MARGIN = 10


def lone_mark(rng: Generator, variant: LoneMark) -> tuple[Drawing, tuple[str, ...]]:
    """A legible picture, and the numbers that `PARTS` names."""
    while True:
        with suppress(IllegibleError, NoRoomError):
            drawing = drawn(rng, variant)
            chart, entries = drawing.chart, Entries(drawing.chart)
            (series,), (mark,) = chart.series, chart.series[0].marks
            found = entries.further(series, mark)
            found |= {"x": entries.x(mark)} | dict.fromkeys(("y", "median", "value"), entries.value(series, mark))
            numbers = [number for name in PARTS[variant] if isinstance(number := found.get(name), float)]
            if len(numbers) == len(PARTS[variant]) and not mark.x_error:
                return worn(drawing, rng), tuple(map(plain, numbers))


def drawn(rng: Generator, variant: LoneMark) -> Drawing:
    style, words = journal_style(rng, 1), Vocabulary(rng)
    genre, paint = PAINTERS[variant]
    planned = random_plan(rng, genre, words).data
    data = replace(planned, names=("",), categories=planned.categories[:1], title="")
    plan = Plan(genre, data, plain_ruler(rng), words.measure()) if variant == "second axis" else Plan(genre, data)
    canvas, (width, height) = Canvas(style), style.size
    frame = JournalFrame(canvas, rng, plan, Box(MARGIN, MARGIN, width - MARGIN, height - MARGIN), (False, False))
    panel = Panel(canvas, rng, frame, random_looks(rng, style), words)
    (series,) = paint(panel)
    frame.draw_axes()
    return Drawing(canvas.image(), panel.chart_of([series]), tuple(canvas.words), tuple(canvas.shapes))


def draw_marker(panel: Panel, errors: float = 0) -> list[Series]:
    xs, ys = panel.rng.uniform(0.05, 0.95, (2, 1))
    return draw_markers(panel, [(xs, ys)], errors)


def draw_bubble(panel: Panel) -> list[Series]:
    largest, at = panel.rng.uniform(25, 55), panel.frame.at(*panel.rng.uniform(0.1, 0.9, 2))
    width = largest * panel.rng.uniform(0.1, 1) ** 0.5
    glyph = replace(panel.looks[0].glyph, shape="circle", fill="solid", size=width)
    draw_glyph(panel.canvas, at, glyph)
    panel.ink.append(at + width / 2 * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1], [0, 0]]))
    draw_sizes(panel, largest, replace(glyph, fill="hollow"))
    return [Series(marks=(Mark(at=point(at), radius=width / 2),))]


def draw_bin(panel: Panel) -> list[Series]:
    sides = panel.rng.uniform(0.02, 0.75) + np.array([0, panel.rng.uniform(0.04, 0.22)])
    floor = panel.frame.value.share_of(0)
    corners = draw_rectangle(panel, 0, sides, floor, panel.rng.uniform(floor + 0.05, 0.97), panel.looks[0].area)
    return [Series(marks=(Mark(at=point(corners[2:].mean(axis=0)), edges=(point(corners[3]), point(corners[2]))),))]


# The journal's genre whose axes each mark gets, and what draws it.
PAINTERS: dict[LoneMark, tuple[str, Callable[[Panel], list[Series]]]] = {
    "error bar": ("cloud", lambda panel: draw_marker(panel, errors=1)),
    "box": ("boxes", draw_boxes),
    "bubble": ("bubbles", draw_bubble),
    "bin": ("histogram", draw_bin),
    "second axis": ("cloud", draw_marker),
}
