"""What a journal figure has besides its data: captions, running heads, statistics, shading and reference lines."""

import math
import textwrap
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from exchart.core.chart import Series
from exchart.core.record import heading
from exchart.core.words import Role
from exchart.synth.chance import between, often, pick
from exchart.synth.decoys import clouds
from exchart.synth.glyphs import draw_glyph
from exchart.synth.journal.looks import HATCHES, Look
from exchart.synth.journal.panel import Panel
from exchart.synth.journal.trends import trends
from exchart.synth.mpl.canvas import Box, Canvas, Paint
from exchart.synth.mpl.pens import DASHES
from exchart.synth.style import grey, mix, random_colour
from exchart.synth.vocabulary import Vocabulary


def draw_surroundings(canvas: Canvas, rng: Generator, words: Vocabulary, looks: list[Look]) -> Box:
    """What a crop from a page takes with it. Returns the room that is left."""
    (width, height), style = canvas.style.size, canvas.style
    size = min(style.font_size * rng.uniform(0.85, 1.4), height / 22)
    left, top, right, bottom = rng.uniform(0.005, 0.04, 4) * [width, height, width, height]
    room = Box(left, top, width - right, height - bottom)
    if often(rng, 0.3):
        text = f"{pick(rng, ['Fig. ', 'Figure ', 'FIG. '])}{between(rng, 1, 12)}. {words.sentence(between(rng, 2, 12))}"
        lines = textwrap.wrap(f"{text} (mean ± SE, n = {between(rng, 3, 90)}).", int(room.width / size * 1.9))[:4]
        room.bottom -= size * 1.18 * (len(lines) - 0.6 * often(rng, 0.15))
        canvas.text("\n".join(lines), (room.left, room.bottom), size, align=(0, 0))
        if often(rng, 0.3):
            at = (room.left + rng.uniform(0.2, 0.9) * canvas.width(lines[0], size), room.bottom + size / 2)
            canvas.marker(at, "s", size * 1.3, Paint(style.paper))
            draw_glyph(canvas, at, replace(looks[0].glyph, size=size * 0.7))
        room.bottom -= size * rng.uniform(0.4, 1.5)
        if often(rng, 0.12):
            canvas.polygon(Box(room.left, room.bottom - 1.6 * size, room.right, room.bottom).corners, Paint(style.ink))
            canvas.text("Figure 2", (room.centre[0], room.bottom - 0.8 * size), size, colour=style.paper, bold=True)
            room.bottom -= 2.2 * size
        if often(rng, 0.4):
            room.left += rng.uniform(0, 0.12) * width
            room.right -= rng.uniform(0, 0.15) * width
    elif width > 1.4 * height and often(rng, 0.08):
        lines = textwrap.wrap(
            f"Fig. {between(rng, 1, 9)} {words.sentence(between(rng, 5, 14))}", int(0.45 * width / size)
        )
        canvas.text("\n".join(lines[: int(height / size / 1.3)]), (room.left, room.top), size, align=(0, 0))
        room.left += 0.27 * width
    if often(rng, 0.06):
        canvas.text(words.sentence(2).upper(), (room.centre[0], room.top), size * 0.9, align=(0.5, 0))
        canvas.text(str(between(rng, 10, 999)), (width - right, room.top), size, align=(1, 0))
        room.top += size * rng.uniform(1.5, 3)
    if often(rng, 0.07):
        # The edge of the next panel.
        for y in np.linspace(0.1, 0.8, between(rng, 2, 6)) * height:
            canvas.text(str(between(rng, 0, 200)), (width - size * 0.7, y), style.font_size, align=(0, 0.5))
        room.right -= size
    if style.busy and often(rng, 0.12):
        room = draw_neighbour(canvas, rng, words, room)
    if often(rng, 0.07):
        canvas.polygon(room.corners, Paint(None, grey(rng.uniform(0, 0.8)), rng.uniform(0.7, 2)))
        room = Box(room.left + 6, room.top + 6, room.right - 6, room.bottom - 6)
    return room


def draw_neighbour(canvas: Canvas, rng: Generator, words: Vocabulary, room: Box) -> Box:
    """The title and labels of the next panel's y axis, without its plot. Returns the room that is left."""
    size, width = canvas.style.font_size, canvas.style.size[0]
    shown, step = rng.uniform(0.6, 3.4) * size, pick(rng, [1, 5, 10, 0.5])
    canvas.text(words.measure(), (width - shown + size / 2, room.centre[1]), size, angle=-math.pi / 2)
    for index, y in enumerate(np.linspace(room.bottom - 3 * size, room.top + size, between(rng, 3, 6))):
        canvas.text(f"{index * step:g}", (width - shown + 1.5 * size, y), size, align=(0, 0.5))
    return replace(room, right=width - shown - size * rng.uniform(0.3, 1.5))


def draw_risks(
    canvas: Canvas, rng: Generator, plot: Box, top: float, looks: list[Look], names: tuple[str, ...]
) -> None:
    """The table of numbers at risk under survival curves."""
    size, columns = canvas.style.font_size * 0.9, np.linspace(plot.left, plot.right, between(rng, 4, 7))
    canvas.text("No. at risk", (size / 2, top), size, align=(0, 0), bold=True)
    for row, look in enumerate(looks[: len(names)], 1):
        for x, count in zip(columns, np.sort(rng.integers(0, 300, len(columns)))[::-1], strict=True):
            canvas.text(str(count), (x, top + 1.2 * size * row), size, align=(0.5, 0), colour=look.line.edge)


def draw_backdrop(panel: Panel) -> None:
    """Under the marks."""
    canvas, rng, frame, style = panel.canvas, panel.rng, panel.frame, panel.canvas.style
    for _ in range(pick(rng, [0, 1, 2], [92, 5, 3])):
        ends = np.sort(rng.uniform(0, 0.7) + np.array([0, rng.uniform(0.05, 0.3)]))[[0, 1, 1, 0]]
        corners = frame.at(*np.array([ends, [0, 0, 1, 1]])[:: pick(rng, [1, -1], [2, 1])])
        shade = Paint(mix(style.paper, pick(rng, [style.ink, random_colour(rng)]), rng.uniform(0.08, 0.3)))
        canvas.polygon(
            corners, pick(rng, [shade, Paint(None, grey(0.4), 0.4, hatch=pick(rng, HATCHES), hatch_width=0.5)], [5, 1])
        )
    if style.busy and len(frame.data.categories) > 3 and often(rng, 0.06):
        stripe = Paint(mix(style.panel, style.ink, rng.uniform(0.06, 0.16)))
        for category in range(between(rng, 0, 1), len(frame.data.categories), 2):
            ends = frame.slots([category - 0.5, category + 0.5]).clip(0, 1)
            canvas.polygon(frame.at(ends[[0, 1, 1, 0]], [0, 0, 1, 1]), stripe)
    colour = pick(rng, [style.ink, grey(0.5), random_colour(rng)], [6, 2, 2 * bool(style.colours)])
    pen = Paint(None, colour, style.line_width * rng.uniform(0.6, 2), dashes=pick(rng, [(), (), (), *DASHES]))
    zero = frame.value.share_of(0) if frame.value.scale == "linear" else 0
    if 0.08 < zero < 0.92 and (frame.data.kind == "bar" or often(rng, 0.5)):
        panel.stroke(frame.at([0, 1], zero), replace(frame.pen) if frame.data.kind == "bar" else pen)
    elif often(rng, 0.12):
        span = pick(rng, [(0, 1), (rng.uniform(0, 0.4), rng.uniform(0.6, 1))], [3, 1])
        panel.stroke(frame.at(span, rng.uniform(0.05, 0.9)), pen)
    if often(rng, 0.2 if frame.data.kind == "line" else 0.11):
        # The legend may lie over it.
        (canvas.line if often(rng, 0.5) else panel.stroke)(frame.at(rng.uniform(0.1, 0.9), [0, 1]), pen)


def draw_references(panel: Panel, groups: range) -> None:
    """Other people's fits, which the legend may name."""
    rng, slope = panel.rng, panel.rng.uniform(-0.7, 0.3)
    looks = panel.looks
    for index in groups:
        look = looks[index]
        xs = np.array([rng.uniform(0, 0.4), rng.uniform(0.6, 1)])
        ys = (rng.uniform(0.15, 0.85) + (xs - 0.5) * slope * rng.uniform(0.6, 1.4)).clip(0, 1)
        dashes = pick(rng, [look.line.dashes, *DASHES], [5, 1, 1, 1, 2, 1])
        looks[index] = replace(look, line=replace(look.line, dashes=dashes))
        panel.stroke(panel.frame.at(xs, ys), looks[index].line)


def draw_notes(panel: Panel, series: list[Series]) -> None:
    """Over the marks, where there is room."""
    canvas, rng, frame, size = panel.canvas, panel.rng, panel.frame, panel.frame.size * panel.rng.uniform(0.7, 1.05)
    notes = [
        f"R² = {rng.random():.2f}",
        f"P = {rng.random() / 10:.3f}",
        f"y = {rng.normal():.2f}x + {rng.random() * 99:.1f}",
        f"n = {between(rng, 5, 200)}",
        f"F = {rng.random() * 30:.1f}, p < 0.01",
        *panel.words.names(2),
    ]
    for _ in range(pick(rng, [0, 1, 2], [55, 33, 12])):
        text = "\n".join(rng.permutation(notes)[: pick(rng, [1, 1, 2, 3])])
        width, height = canvas.width(text, size), size * 1.18 * (text.count("\n") + 1)
        if at := panel.free_place(width, height):
            canvas.text(text, at, size, align=(0, 0))
            if often(rng, 0.1):
                canvas.polygon(Box(at[0] - 3, at[1] - 3, at[0] + width + 3, at[1] + height + 3).corners, frame.pen)
            elif often(rng, 0.15):
                foot = np.add(at, (width / 2, height + 2))
                canvas.line([foot, tip := foot + np.array([rng.uniform(-1, 1), 2]) * size], frame.pen)
                canvas.polygon(tip + np.array([[-0.2, -0.5], [0.2, -0.5], [0, 0.1]]) * size, Paint(canvas.style.ink))
    marks = [mark for one in series for mark in one.marks]
    if frame.data.kind in ("scatter", "line") and len(marks) < 45 and often(rng, 0.15):
        starred = frame.data.kind == "line"
        for mark in (mark for mark in marks if often(rng, 0.3 if starred else 0.9)):
            top = (mark.y_error and mark.y_error.high) or mark.at
            shift = np.array([0, -1] if starred else [1, 0]) * (0.7 * size + canvas.style.marker_size / 2)
            canvas.text(pick(rng, ["*", "**", "#"]) if starred else str(between(rng, 1, 30)), top + shift, size * 0.9)
    for _ in range(between(rng, 1, 3) if frame.data.kind in ("bar", "box") and often(rng, 0.25) else 0):
        width = rng.uniform(0.15, 0.6) * frame.plot.width
        if at := panel.free_place(width, 1.4 * size):
            drop = size * 0.35 * often(rng, 0.6)
            heavy = canvas.style.busy and not drop and often(rng, 0.4)
            pen = replace(frame.pen, width=size * rng.uniform(0.1, 0.3)) if heavy else frame.pen
            canvas.line(np.add(at, (0, size)) + np.array([[0, drop], [0, 0], [width, 0], [width, drop]]), pen)
            canvas.text(pick(rng, ["*", "**", "***", "ns", "p = 0.03"]), np.add(at, (width / 2, 0.45 * size)), size)
    for index in range(between(rng, 1, 4) if often(rng, 0.04) else 0):
        if at := panel.free_place(size, size):
            canvas.marker(np.add(at, size / 2), "o", size * 1.3, replace(frame.pen, width=0.9))
            canvas.text(str(index + 1), np.add(at, size / 2), size * 0.85)
    if often(rng, 0.1) and (at := panel.free_place(side := rng.uniform(0.25, 0.45) * frame.plot.height, side)):
        draw_inset(panel, Box(*at, at[0] + side, at[1] + side))
    if frame.data.kind == "scatter" and often(rng, 0.1):
        at = (frame.plot.right + size / 3, frame.plot.top + rng.uniform(0.1, 0.8) * frame.plot.height)
        canvas.text(
            f"r = {rng.random():.2f}\np < 0.01", at, size, align=(0, 0.5)
        ) if canvas.style.legend != "right" else None


def draw_inset(panel: Panel, box: Box) -> None:
    """A photograph, a silhouette, or a small chart whose ticks and curve are not the panel's."""
    canvas, rng, size = panel.canvas, panel.rng, panel.frame.size * 0.7
    kind = pick(rng, ["photograph", "silhouette", "chart"], [1, 1, 2 * (box.height > 6 * size)])
    if kind == "photograph":
        canvas.paste(clouds(rng, (60, 60)), box)
    elif kind == "silhouette":
        turns = np.linspace(0, math.tau, 60)
        reach = np.interp(turns, turns[::4], rng.uniform(0.15, 0.5, 15)) * box.width
        canvas.polygon(box.centre + heading(turns) * reach[:, None], Paint(grey(rng.uniform(0, 0.5))))
    else:
        plot, shares = Box(box.left + 1.5 * size, box.top, box.right, box.bottom - 1.3 * size), np.linspace(0, 1, 20)
        canvas.polygon(plot.corners, Paint(canvas.style.paper, canvas.style.ink, panel.frame.pen.width))
        curve = np.column_stack([shares, 1 - trends(rng, 1, shares)[0]])
        canvas.line(curve * (plot.width, plot.height) + (plot.left, plot.top), panel.looks[0].line)
        for index, share in enumerate(np.linspace(0, 1, between(rng, 2, 4))):
            canvas.text(str(index * 2), (plot.left + share * plot.width, plot.bottom + 2), size, align=(0.5, 0))
            canvas.text(str(index * 5), (plot.left - 2, plot.bottom - share * plot.height), size, align=(1, 0.5))


def draw_flank(canvas: Canvas, plot: Box, name: str) -> None:
    """The strip that names a row of facets."""
    size = canvas.style.font_size
    strip = Box(plot.right, plot.top, plot.right + 1.6 * size, plot.bottom)
    canvas.polygon(strip.corners, Paint(grey(0.85)))
    canvas.text(
        name, strip.centre, size * min(1, plot.height / canvas.width(name, size)), Role.TITLE, angle=math.pi / 2
    )


def draw_letter(panel: Panel, text: str, room: Box, inside: bool) -> None:
    size = panel.frame.size * 1.3
    at = inside and panel.free_place(panel.canvas.width(text, size), size)
    left = pick(
        panel.rng, [room.left, panel.frame.plot.left, max(room.left, panel.frame.plot.left - 2 * size)], [2, 1, 1]
    )
    panel.canvas.text(
        text, at or (left, room.top - 0.2 * size), size, Role.LETTER, (0, 0), bold=len(text) == 1 or inside
    )
