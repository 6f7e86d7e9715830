"""Bars: plain, grouped and stacked, upright or horizontal."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from exchart.core.chart import Mark, Series
from exchart.core.record import Floats, point
from exchart.core.words import Role
from exchart.synth.chance import often, pick
from exchart.synth.drawing import NO_GROUP
from exchart.synth.mpl.canvas import Canvas, Paint
from exchart.synth.mpl.frame import Frame
from exchart.synth.mpl.pens import Pen
from exchart.synth.mpl.printed import ink_on, value_writer
from exchart.synth.spec import Data
from exchart.synth.style import random_colours


def draw_bars(canvas: Canvas, rng: Generator, data: Data, frame: Frame, pens: list[Pen]) -> tuple[Series, ...]:
    assert data.value_ruler
    style, slots = canvas.style, 1 if data.stacked else len(data.names)
    slot = pick(rng, [rng.uniform(0.55, 0.92), rng.uniform(0.3, 0.55), 0.97], [78, 18, 4]) / slots
    half = slot / 2 * (pick(rng, [1, rng.uniform(0.72, 0.95)]) if slots > 1 else 1)
    floor, order = max(0.0, data.value_ruler.first), pick(rng, [1, -1], [4, 1])
    rainbow = len(pens) == 1 and style.legend == "none" and often(rng, 0.2)
    colours = random_colours(rng, min(len(data.categories), 10), style.panel) if rainbow else ()
    whiskers, rounding = not data.stacked and often(rng, 0.06 * style.oddity), pick(rng, [0, rng.uniform(2, 5)], [9, 1])
    heights = np.zeros((2, len(data.categories)))
    marks: list[list[Mark]] = [[] for _ in pens]
    printed = []
    for index in range(len(pens))[::order]:
        for category, value in enumerate(data.values[index]):
            place = category + order * (index - (slots - 1) / 2) * slot * (slots > 1)
            base = heights[int(value < 0), category] if data.stacked else 0
            heights[int(value < 0), category] += value
            start, end = base or floor, base + value
            corners = frame.pixels(place + half * np.array([-1, 1, 1, -1]), [start, start, end, end])
            foot, tip = corners[:2].mean(axis=0), corners[2:].mean(axis=0)
            marks[index].append(Mark(at=point(tip), base=point(foot) if base else None, category=category))
            if value == 0:
                continue
            group = category % len(colours) if rainbow else index
            paint = replace(pens[0].area, fill=colours[group], edge=None) if rainbow else pens[index].area
            canvas.polygon(corners if data.stacked or not rounding else rounded(corners, rounding), paint)
            canvas.note("bar", group, corners)
            printed.append((value, foot, tip, paint))
            if whiskers:
                draw_whisker(canvas, tip, (tip - foot) * rng.uniform(0.03, 0.15), (corners[1] - corners[0]) * 0.15)
    if style.print_values:
        print_values(canvas, rng, data, printed)
    return tuple(Series(name=name, marks=tuple(own)) for name, own in zip(data.names, marks, strict=True))


def rounded(corners: Floats, radius: float) -> Floats:
    """The bar with the corners of its end cut off."""
    first, second, third, fourth = corners
    along, across = (side * min(0.4, radius / np.linalg.norm(side)) for side in (third - second, third - fourth))
    return np.array(
        [
            first,
            second,
            third - along,
            third - 0.3 * (along + across),
            third - across,
            fourth + across,
            fourth + 0.3 * (across - along),
            fourth - along,
        ]
    )


def draw_whisker(canvas: Canvas, tip: Floats, reach: Floats, cap: Floats) -> None:
    pen = Paint(None, canvas.style.ink, 1.2)
    canvas.line([tip - reach, tip + reach], pen)
    for end in (tip - reach, tip + reach):
        canvas.line([end - cap, end + cap], pen)
        canvas.note("whisker", NO_GROUP, [tip, end])


def print_values(canvas: Canvas, rng: Generator, data: Data, bars: list[tuple[float, Floats, Floats, Paint]]) -> None:
    write, size, bold = value_writer(rng, data), canvas.style.font_size * rng.uniform(0.8, 1.05), often(rng, 0.3)
    where = "middle" if data.stacked else pick(rng, ["beyond", "within", "middle"], [7, 2, 1])
    turned = not data.horizontal and not data.stacked and len(bars) > 12 and often(rng, 0.5)
    haloed = often(rng, 0.25)
    for value, foot, tip, paint in bars:
        text, length = write(value), math.dist(foot, tip)
        extent = canvas.width(text, size, bold) if data.horizontal or turned else size
        inside = where != "beyond" and length > extent * 1.15
        if data.stacked and not inside:
            continue
        at = tip + (tip - foot) / max(length, 1e-6) * (extent / 2 + size * 0.3) * (-1 if inside else 1)
        at = (tip + foot) / 2 if inside and where == "middle" else at
        colour = ink_on(paint.fill) if inside and paint.fill else None
        canvas.text(
            text,
            at,
            size,
            Role.VALUE,
            angle=-math.pi / 2 * turned,
            anchor=(tip + foot) / 2 if data.stacked else tip,
            colour=colour,
            halo=ink_on(colour) if haloed and colour else None,
            bold=bold,
        )
