"""The matplotlib back end: all five kinds, in the looks of many tools."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from exchart.core.chart import Chart
from exchart.synth.drawing import Drawing
from exchart.synth.mpl.bars import draw_bars
from exchart.synth.mpl.canvas import Box, Canvas
from exchart.synth.mpl.frame import Frame, NoRoomError
from exchart.synth.mpl.legend import Legend
from exchart.synth.mpl.lines import draw_points
from exchart.synth.mpl.page import annotate, draw_page
from exchart.synth.mpl.pens import Pen, random_pens
from exchart.synth.mpl.pie import draw_pie
from exchart.synth.mpl.radar import draw_radar
from exchart.synth.spec import Data, Style
from exchart.synth.vocabulary import Vocabulary


def draw(data: Data, style: Style, rng: Generator) -> Drawing:
    canvas, words, pens = Canvas(style), Vocabulary(rng, data.reserved), random_pens(rng, data, style)
    room = draw_page(canvas, rng, data.title, words)
    legend = Legend(canvas, rng, data.kind, data.categories if data.kind == "pie" else data.names, pens, words)
    if style.legend in ("left", "right") and legend.width > 0.4 * room.width:
        return draw(data, replace(style, legend="bottom"), rng)
    if style.legend in ("top", "bottom", "left", "right"):
        legend.take_side(room)
    try:
        if data.kind in ("pie", "radar"):
            chart = (draw_pie if data.kind == "pie" else draw_radar)(canvas, rng, data, room, pens)
        else:
            chart = draw_cartesian(canvas, rng, data, room, pens, legend)
    except NoRoomError:
        return draw(data, replace(style, font_size=style.font_size * 0.85), rng)
    return Drawing(canvas.image(), chart.but(title=data.title), tuple(canvas.words), tuple(canvas.shapes))


def draw_cartesian(canvas: Canvas, rng: Generator, data: Data, room: Box, pens: list[Pen], legend: Legend) -> Chart:
    size = canvas.style.font_size
    if canvas.style.legend == "direct":
        room.right -= max(canvas.width(name, size) for name in data.names) + size
    frame = Frame(canvas, rng, data, room)
    series = (draw_bars if data.kind == "bar" else draw_points)(canvas, rng, data, frame, pens)
    frame.draw_axes()
    annotate(canvas, rng, frame.plot, Vocabulary(rng, data.reserved))
    if canvas.style.legend == "inside":
        ends = [shape.points for shape in canvas.shapes if shape.kind != "whisker"]
        ends += [np.array([mark.at for mark in one.marks]) for one in series]
        ink = [np.linspace(run[:-1], run[1:], 1 if data.kind == "scatter" else 8).reshape(-1, 2) for run in ends]
        legend.put_inside(frame.plot, np.vstack(ink + ends))
    return Chart(
        kind=data.kind, x=frame.x, y=frame.y, horizontal=data.horizontal, categories=data.categories, series=series
    )
