"""Kinds of chart that are not read, from which the reader learns to say so."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from exchart.core.chart import Chart
from exchart.core.record import Floats, heading
from exchart.synth.chance import between, often, pick
from exchart.synth.drawing import NO_GROUP, Drawing
from exchart.synth.glyphs import draw_glyph
from exchart.synth.journal.frame import JournalFrame
from exchart.synth.journal.looks import Look, journal_style, random_looks
from exchart.synth.journal.plan import random_plan
from exchart.synth.mpl.canvas import Box, Canvas, Paint
from exchart.synth.mpl.frame import NoRoomError
from exchart.synth.style import grey
from exchart.synth.vocabulary import Vocabulary

RAMPS = (cv2.COLORMAP_VIRIDIS, cv2.COLORMAP_JET, cv2.COLORMAP_BONE, cv2.COLORMAP_INFERNO, cv2.COLORMAP_TWILIGHT_SHIFTED)


def draw_unread(rng: Generator, kind: str) -> Drawing:
    style = journal_style(rng, 1)
    canvas, looks = Canvas(style := replace(style, font_size=min(style.font_size, 18))), random_looks(rng, style)
    room, ramp = Box(12, 12, style.size[0] - 12, style.size[1] - 12), pick(rng, RAMPS)
    if kind != "violin plot" and often(rng, 0.5):
        room.right -= 70
        canvas.paste(
            coloured(np.linspace(1, 0, 64)[:, None], ramp), Box(room.right + 12, 40, room.right + 28, room.bottom - 40)
        )
        for index, y in enumerate(np.linspace(room.bottom - 40, 40, 5)):
            canvas.text(str(index * 5), (room.right + 33, y), style.font_size, align=(0, 0.5))
    chart = Chart(status="failed")
    if kind in ("3D chart", "ternary plot"):
        canvas.note(
            "plot", NO_GROUP, (draw_space if kind == "3D chart" else draw_ternary)(canvas, rng, room, looks, ramp)
        )
    elif kind == "map" and often(rng, 0.6):
        draw_field(canvas, rng, kind, room, looks, ramp)
        canvas.note("plot", NO_GROUP, room.corners)
    else:
        plan = random_plan(
            rng,
            "boxes" if kind == "violin plot" or often(rng, 0.3 * (kind == "heat map")) else "bubbles",
            Vocabulary(rng),
        )
        try:
            frame = JournalFrame(canvas, rng, plan, room, (False, False))
        except NoRoomError:
            return draw_unread(rng, kind)
        draw_violins(frame, looks) if kind == "violin plot" else draw_field(canvas, rng, kind, frame.plot, looks, ramp)
        frame.draw_axes()
        chart = chart.but(x=frame.x, y=frame.y)
    return Drawing(canvas.image(), chart, tuple(canvas.words), tuple(canvas.shapes), unread=kind)


def coloured(field: Floats, ramp: int) -> np.ndarray:
    return np.ascontiguousarray(cv2.applyColorMap((255 * field.clip(0, 1)).astype(np.uint8), ramp)[..., ::-1])


def hills(rng: Generator, size: int, rough: float = 0) -> Floats:
    cells = between(rng, 3, 5)
    field = cv2.resize(rng.normal(size=(cells, cells)), (size, size), interpolation=cv2.INTER_CUBIC)
    field = field + rough * cv2.resize(rng.normal(size=(28, 28)), (size, size))
    return np.asarray((field - field.min()) / np.ptp(field))


def draw_field(canvas: Canvas, rng: Generator, kind: str, plot: Box, looks: list[Look], ramp: int) -> None:
    field = hills(rng, 200, 0.25 * (kind == "map"))
    if kind == "heat map":
        cells = rng.random((between(rng, 3, 25), between(rng, 3, 25)))
        canvas.paste(coloured(pick(rng, [cells, cells**3, field], [2, 1, 1]), ramp), plot)
        return
    levels = [0.5] if kind == "map" else list(np.linspace(0, 1, between(rng, 7, 14))[1:-1])
    if kind == "map":
        land = (
            coloured(hills(rng, 12).repeat(17, 0).repeat(17, 1)[:200, :200], ramp)
            if often(rng, 0.5)
            else np.uint8(rng.uniform(150, 255))
        )
        canvas.paste(
            np.where(field[..., None] > 0.5, land, pick(rng, [(255, 255, 255), (200, 225, 245)])).astype(np.uint8), plot
        )
    elif often(rng, 0.45):
        canvas.paste(coloured(np.digitize(field, levels) / len(levels), ramp), plot)
    tinted = kind != "map" and often(rng, 0.5)
    for level in levels:
        red, green, blue = coloured(np.array([[level]]), ramp)[0, 0] / 255 * tinted
        for line in cv2.findContours((field > level).astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_TC89_KCOS)[0]:
            points = line[:, 0] / 199 * (plot.width, plot.height) + (plot.left, plot.top)
            canvas.polygon(points, Paint(None, (red, green, blue), canvas.style.line_width * 0.8), "round")
    for at in rng.random((between(rng, 3, 30) * (kind == "map") * often(rng, 0.6), 2)):
        draw_glyph(canvas, at * (plot.width, plot.height) + (plot.left, plot.top), looks[0].glyph)


def draw_violins(frame: JournalFrame, looks: list[Look]) -> None:
    rng, pitch, motley = frame.rng, float(np.ptp(frame.slots([0, 1]))), often(frame.rng, 0.6)
    for index, middle in enumerate(frame.slots(range(len(frame.data.categories)))):
        ups = np.linspace(rng.uniform(0.03, 0.4), rng.uniform(0.6, 0.97), 40)
        half = np.exp(-(((ups - rng.choice(ups[8:-8], (2, 1))) / np.ptp(ups) * 6) ** 2)).sum(axis=0)
        half = half / half.max() * 0.42 * pitch
        paint = replace(looks[index % len(looks) * motley].area, edge=frame.canvas.style.ink)
        frame.canvas.polygon(frame.at(middle + np.r_[half, -half[::-1]], np.r_[ups, ups[::-1]]), paint, "round")
        frame.canvas.line(frame.at(middle, ups[[14, 26]]), replace(frame.pen, width=pick(rng, [0, 5])))


def draw_space(canvas: Canvas, rng: Generator, room: Box, looks: list[Look], ramp: int) -> Floats:
    """A surface, a cloud or columns in a box that is seen from above one corner."""
    turn, lift = rng.uniform(0.35, 1.2), rng.uniform(0.25, 0.55)
    view = np.array([[np.cos(turn), -np.sin(turn) * lift], [-np.sin(turn), -np.cos(turn) * lift], [0, -0.8]])
    view *= 0.8 * np.array([room.width, room.height]) / abs(view).sum(axis=0)

    def seen(points: object) -> Floats:
        return np.asarray((np.asarray(points, float) - 0.5) @ view + room.centre)

    grid, pen = Paint(None, grey(rng.uniform(0.5, 0.85)), 0.8), Paint(None, canvas.style.ink, 1)
    for index, s in enumerate(np.linspace(0, 1, between(rng, 4, 8))):
        for line in (
            [(s, 0, 0), (s, 1, 0), (s, 1, 1)],
            [(0, s, 0), (1, s, 0), (1, s, 1)],
            [(0, 1, s), (1, 1, s), (1, 0, s)],
        ):
            canvas.line(seen(line), grid)
        for at in seen([(s, -0.1, 0), (-0.1, s, 0), (-0.07, 1.07, s)]):
            canvas.text(str(index * 2), at, canvas.style.font_size)
    canvas.line(seen([(1, 0, 0), (0, 0, 0), (0, 1, 0), (0, 1, 1)]), pen)
    marks, count = pick(rng, ["surface", "cloud", "columns"]), between(rng, 10, 22)
    count, edged = count // 4 + 1 if marks == "columns" else count, often(rng, 0.5)
    heights = hills(rng, count + 1)
    for i, j in sorted(np.ndindex(count, count), key=lambda cell: -sum(cell)):
        square = np.array([(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)])
        red, green, blue = coloured(heights[i : i + 1, j : j + 1], ramp)[0, 0] / 255
        if marks == "surface":
            canvas.polygon(
                seen(np.c_[square / count, heights[tuple(square.T)]]),
                Paint((red, green, blue), pen.edge if edged else None, 0.5),
            )
        elif marks == "columns":
            foot = np.c_[(square + 0.2 * (square.mean(axis=0) - square)) / count, np.zeros(4)]
            top = foot + np.array([0, 0, heights[i, j]])
            for face in (top, [foot[0], foot[1], top[1], top[0]], [foot[0], foot[3], top[3], top[0]]):
                canvas.polygon(seen(face), replace(looks[j % len(looks)].area, edge=pen.edge))
        elif often(rng, 0.25):
            draw_glyph(canvas, seen(rng.random(3)), pick(rng, looks[:2]).glyph)
    return seen([(0, 0, 0), (1, 0, 0), (1, 0, 1), (1, 1, 1), (0, 1, 1), (0, 1, 0)])


def draw_ternary(canvas: Canvas, rng: Generator, room: Box, looks: list[Look], ramp: int) -> Floats:
    radius = min(room.height * 0.55, room.width * 0.48)
    corners = np.add(room.centre, (0, radius / 4)) + radius * heading(np.radians([-90, 30, 150]))
    gridded = often(rng, 0.7)
    for first, second, third in (np.roll(corners, turn, axis=0) for turn in range(3)):
        for share in np.linspace(0, 1, 6)[1:]:
            at = first + share * (second - first)
            canvas.line([at, at + (third - second) * (share if gridded else 0.02)], Paint(None, grey(0.7), 0.8))
            canvas.text(f"{share * 100:.0f}", at + (second - third) * 0.06, canvas.style.font_size)
    canvas.polygon(corners, Paint(None, canvas.style.ink, canvas.style.line_width))
    for look in looks[: between(rng, 1, 3)]:
        for at in rng.dirichlet(rng.uniform(1, 6, 3), between(rng, 5, 30)) @ corners:
            draw_glyph(canvas, at, look.glyph)
    return corners
