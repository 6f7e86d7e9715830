"""Legends: rows or a column of keys and names, on any side or inside the plot."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from exchart.core.chart import Kind
from exchart.core.record import Floats, Point
from exchart.core.words import Role
from exchart.synth.chance import often, pick
from exchart.synth.mpl.canvas import Box, Canvas, Paint
from exchart.synth.mpl.pens import Pen
from exchart.synth.style import mix
from exchart.synth.vocabulary import Vocabulary

# How often a kind of chart has a key that is a box, a framed pale box, a dot, or a sample of its line or marker.
KEYS = {
    "bar": (8, 0.3, 2, 0),
    "pie": (8, 0, 2, 0),
    "line": (1, 2, 0.6, 8),
    "scatter": (0.5, 2, 0.5, 8),
    "radar": (3, 4, 0.5, 5),
}


class Legend:
    # How often the names stand before their keys.
    names_first = 0.1
    # In heights of the text: the least room between two entries.
    least_space = 0.5
    frame_width = 0.9

    def __init__(
        self, canvas: Canvas, rng: Generator, kind: Kind, names: Sequence[str], pens: Sequence[Pen], words: Vocabulary
    ) -> None:
        self.canvas, self.rng, self.kind, self.names, self.pens = canvas, rng, kind, names, pens
        self.size = size = canvas.style.font_size * rng.uniform(0.9, 1.15)
        self.key = pick(rng, ["box", "framed", "dot", "sample"], KEYS[kind])
        self.key_height = size * pick(rng, [0.55, 0.7, 0.85, 1, 1.15, 1.4])
        self.key_width = self.key_height
        if self.key == "sample" and kind != "scatter":
            self.key_width = size * rng.uniform(1.1, 2.8)
        elif self.key in ("box", "framed") and often(rng, 0.45):
            self.key_width *= rng.uniform(1.5, 3.3)
        self.gap, self.bold = size * rng.uniform(0.1, 0.8), often(rng, 0.12)
        self.pitch = max(size * rng.uniform(1.05, 1.9), self.key_height + 1)
        self.title = words.names(1)[0] if often(rng, 0.22) else ""
        self.places, self.width, self.height = self.arrange(canvas.style.legend in ("top", "bottom"))

    def arrange(self, in_rows: bool) -> tuple[list[Point], float, float]:
        """Each entry's left middle from the legend's top left, and the legend's size."""
        space = self.size * self.rng.uniform(self.least_space, 2)
        widths = [
            self.key_width + self.gap + self.canvas.width(name, self.size, self.bold) + space for name in self.names
        ]
        title = self.canvas.width(self.title, self.size * 1.1) + self.size if self.title else 0
        columns = 1 + (len(widths) > 3 and often(self.rng, 0.08))
        if in_rows:
            room = 0.94 * self.canvas.style.size[0] - title
            if sum(widths) < room and often(self.rng, 0.9):
                lefts = title + np.cumsum([0, *widths])
                return [(left, self.pitch / 2) for left in lefts[:-1]], lefts[-1] - space, self.pitch
            columns = max(1, min(int(room / max(widths)), math.ceil(len(widths) / 2)))
        left, top = (title, 0) if in_rows else (0, self.pitch * bool(title))
        places = [
            (left + i % columns * max(widths), top + (i // columns + 0.5) * self.pitch) for i in range(len(widths))
        ]
        if often(self.rng, 0.15):
            places.reverse()
        return places, max(left + columns * max(widths) - space, title), max(y for _, y in places) + self.pitch / 2

    def take_side(self, room: Box) -> None:
        self.draw(*self.side_place(room), framed=often(self.rng, 0.12))

    def side_place(self, room: Box) -> Point:
        """Its top left at the style's side of the room, which keeps the rest."""
        side, gap = self.canvas.style.legend, self.size * self.rng.uniform(0.3, 1.8)
        along = pick(self.rng, [0.5, 0, 1, 0.15], [7, 1.5, 0.7, 1])
        left, top = room.left + along * (room.width - self.width), room.top + along * (room.height - self.height)
        if side == "top":
            top, room.top = room.top, room.top + self.height + gap / 2
        elif side == "bottom":
            top, room.bottom = room.bottom - self.height, room.bottom - self.height - gap / 2
        elif side == "left":
            left, room.left = room.left, room.left + self.width + gap
        else:
            left, room.right = room.right - self.width, room.right - self.width - gap
        return left, top

    def put_inside(self, plot: Box, ink: Floats) -> None:
        """Draw where it hides least."""
        pad = self.size * 0.8
        corners = [
            (
                plot.left + pad + x * (plot.width - self.width - 2 * pad),
                plot.top + pad + y * (plot.height - self.height - 2 * pad),
            )
            for y in (0, 1, 0.5)
            for x in (1, 0, 0.5)
        ]
        hidden = [
            ((ink > np.subtract(at, pad)) & (ink < np.add(at, (self.width + pad, self.height + pad)))).all(1).sum()
            for at in corners
        ]
        self.draw(*corners[int(np.argmin(hidden))], framed=often(self.rng, 0.7))

    def draw(self, left: float, top: float, framed: bool) -> None:
        canvas, style, pad = self.canvas, self.canvas.style, self.size * 0.35
        if framed:
            edge = mix(style.paper, style.ink, self.rng.uniform(0.15, 1))
            frame = Paint(style.paper, edge, self.frame_width, 0.8, crisp=True)
            canvas.polygon(
                Box(left - pad, top - pad / 2, left + self.width + pad, top + self.height + pad / 2).corners, frame
            )
        if self.title:
            canvas.text(
                self.title, (left, top + self.pitch / 2), self.size * 1.1, align=(0, 0.5), bold=often(self.rng, 0.3)
            )
        self.tile, self.rounded = often(self.rng, 0.15), often(self.rng, 0.25)
        self.pale = pick(self.rng, [0, 0, 0.2, 0.3, 0.5, 0.5])
        self.dotted = self.kind != "bar" and self.kind != "pie" and style.markers and often(self.rng, 0.25)
        names_first, widest = (
            often(self.rng, self.names_first),
            max(canvas.width(name, self.size, self.bold) for name in self.names),
        )
        for group, (name, (x, y)) in enumerate(zip(self.names, self.places, strict=True)):
            width = canvas.width(name, self.size, self.bold)
            name_left = left + x + self.key_width + self.gap
            if names_first:
                # In a column, the keys line up and the names end at them.
                x += self.gap + (widest if len({x for x, _ in self.places}) == 1 else width)
                name_left = left + x - self.gap - width
            box = Box(left + x, top + y - self.key_height / 2, left + x + self.key_width, top + y + self.key_height / 2)
            self.draw_key(group, box)
            canvas.note("key", group, box.centre)
            canvas.text(name, (name_left, top + y), self.size, Role.LEGEND, (0, 0.5), anchor=box.centre, bold=self.bold)

    def draw_key(self, group: int, box: Box) -> None:
        canvas, style, pen = self.canvas, self.canvas.style, self.pens[group]
        if self.key == "sample":
            if self.tile:
                canvas.polygon(box.corners, Paint(mix(style.paper, style.ink, 0.07)))
            if self.kind != "scatter":
                canvas.line([(box.left, box.centre[1]), (box.right, box.centre[1])], pen.line)
            if style.markers:
                canvas.marker(
                    box.centre,
                    pen.shape,
                    min(style.marker_size * (1 + self.rounded * 0.5), self.pitch * 0.8),
                    pen.marker,
                )
        elif self.key == "dot":
            canvas.marker(box.centre, "o", self.key_height, replace(pen.area, edge=None))
        elif self.key == "framed":
            canvas.polygon(
                box.corners,
                replace(pen.line, fill=pen.colour, opacity=self.pale, width=min(pen.line.width, self.key_height / 4)),
            )
            if self.dotted:
                canvas.marker(box.centre, pen.shape, self.key_height / 2, pen.marker)
        elif self.rounded:
            canvas.polygon(
                box.centre + (box.corners - box.centre) * 0.85,
                Paint(pen.colour, pen.colour, 0.3 * self.key_height),
                "round",
            )
        else:
            canvas.polygon(box.corners, pen.area)
