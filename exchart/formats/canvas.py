"""Smooth lines, dots and tags over a picture, at one apparent size whatever the picture's."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from exchart.core.record import Point
from exchart.formats.fonts import roboto_file
from exchart.formats.images import Picture

Colour = tuple[int, int, int]
# No red, which is kept for doubt.
SERIES_COLOURS: tuple[Colour, ...] = (
    *((0, 92, 230), (230, 126, 0), (0, 145, 80), (140, 50, 210), (0, 155, 180)),
    *((140, 85, 30), (215, 60, 175), (120, 135, 0), (25, 40, 110), (105, 115, 130)),
)
WHITE: Colour = (255, 255, 255)

# The longer side of the result, in pixels: small pictures are enlarged, so that tags fit between their ticks.
_SIDES = (1000, 2000)
# Pillow draws no smooth edges, so the drawing is made this much larger and then reduced.
_OVERSAMPLING = 2
# How far the picture fades towards white, to let the drawing stand out.
_FADE = 0.3
_TEXT_SIZE = 13
# Where a tag may go, in halves of itself further from its point and sideways, and what a half costs in print covered.
_STEPS = [(further, sideways) for further in (0, 1.5, 3, 4.5) for sideways in (0, -1.2, 1.2)]
_STEPPING = 0.015
_Box = tuple[float, float, float, float]


class Canvas:
    """Positions are the original picture's pixels. Sizes are thousandths of its longer side."""

    def __init__(self, picture: Picture) -> None:
        side = max(picture.size)
        zoom = min(max(side, _SIDES[0]), _SIDES[1]) / side
        width, height = (max(round(length * zoom), 1) for length in picture.size)
        rows, columns = picture.pixels.shape[:2]
        box = (0, 0, min(picture.size[0] / picture.shrink, columns), min(picture.size[1] / picture.shrink, rows))
        ground = Image.fromarray(picture.pixels).resize((width, height), Image.Resampling.LANCZOS, box)
        self._ground = Image.blend(ground, Image.new("RGB", ground.size, WHITE), _FADE)
        self._layer = Image.new("RGBA", (width * _OVERSAMPLING, height * _OVERSAMPLING))
        self._draw = ImageDraw.Draw(self._layer)
        self._zoom = zoom * _OVERSAMPLING
        # One thousandth, in the original's pixels and in the layer's.
        self.unit = side / 1000
        self._unit = self.unit * self._zoom
        self._font = ImageFont.truetype(roboto_file(), _TEXT_SIZE * self._unit)
        self._tags: list[_Box] = []

    def line(self, points: Sequence[Point], colour: Colour, width: float = 2, halo: bool = True) -> None:
        path = [self._place(point) for point in points]
        if halo:
            self._draw.line(path, (*WHITE, 220), round((width + 2) * self._unit), joint="curve")
        self._draw.line(path, colour, round(width * self._unit), joint="curve")

    def dash(self, centre: Point, direction: Point, length: float, colour: Colour, width: float = 2) -> None:
        """A short stroke through a point."""
        dx, dy = (length / 2 * self.unit * part / (math.hypot(*direction) or 1) for part in direction)
        self.line([(centre[0] - dx, centre[1] - dy), (centre[0] + dx, centre[1] + dy)], colour, width)

    def dot(self, centre: Point, colour: Colour, radius: float = 4) -> None:
        self._draw.circle(self._place(centre), (radius + 1.5) * self._unit, WHITE)
        self._draw.circle(self._place(centre), radius * self._unit, colour)

    def ring(self, centre: Point, colour: Colour, radius: float = 12) -> None:
        self._draw.circle(self._place(centre), (radius + 1) * self._unit, None, WHITE, round(4.5 * self._unit))
        self._draw.circle(self._place(centre), radius * self._unit, None, colour, round(2.5 * self._unit))

    def outline(self, centre: Point, radius: float, colour: Colour) -> None:
        """A circle whose radius is in the picture's pixels."""
        self._draw.circle(self._place(centre), (radius * self._zoom) + self._unit, None, colour, round(2 * self._unit))

    def tag(self, at: Point, towards: Point, text: str, colour: Colour, aside: bool = False) -> None:
        """Text on a plate beside a point, unless it would cover an earlier tag. It may step `aside` from print."""
        half_width = self._font.getlength(text) / 2 + 4 * self._unit
        half_height = (_TEXT_SIZE / 2 + 2) * self._unit
        (x, y), (dx, dy) = self._place(at), (part / (math.hypot(*towards) or 1) for part in towards)

        def plate(further: float, sideways: float) -> _Box:
            across = x + (dx * (1 + further) + dy * sideways) * half_width + dx * 9 * self._unit
            down = y + (dy * (1 + further) + dx * sideways) * half_height + dy * 9 * self._unit
            across = min(max(across, half_width), self._layer.width - half_width)
            down = min(max(down, half_height), self._layer.height - half_height)
            return across - half_width, down - half_height, across + half_width, down + half_height

        steps = _STEPS if aside else _STEPS[:1]
        box = plate(*min(steps, key=lambda step: self._print_under(plate(*step)) + _STEPPING * math.hypot(*step)))
        x, y = box[0] + half_width, box[1] + half_height
        if not any(box[0] < old[2] and old[0] < box[2] and box[1] < old[3] and old[1] < box[3] for old in self._tags):
            self._tags.append(box)
            self._draw.rounded_rectangle(box, 4 * self._unit, colour)
            self._draw.text((x, y), text, WHITE, self._font, "mm")

    def _print_under(self, box: _Box) -> float:
        """The share of it that is the edge of something in the picture. Letters have far more than a line or a bar."""
        left, top, right, bottom = (round(side / _OVERSAMPLING) for side in box)
        grey = np.asarray(self._ground.crop((left, top, right, bottom)).convert("L"), int)
        edges = np.maximum(abs(np.diff(grey, axis=0))[:, 1:], abs(np.diff(grey, axis=1))[1:])
        return float((edges > 30).mean()) if edges.size else 0

    def finish(self, key: Sequence[tuple[str, Colour]]) -> Image.Image:
        """The drawing on the picture, above a key of coloured names."""
        layer, footer = self._layer.reduce(_OVERSAMPLING), self._footer(key).reduce(_OVERSAMPLING)
        result = Image.new("RGB", (layer.width, layer.height + footer.height))
        result.paste(self._ground)
        result.paste(layer, mask=layer)
        result.paste(footer, (0, layer.height))
        return result

    def _footer(self, key: Sequence[tuple[str, Colour]]) -> Image.Image:
        margin, line_height = 14 * self._unit, 22 * self._unit
        x, y, places = margin, margin + 2 * self._unit, []
        for name, _ in key:
            width = self._font.getlength(name) + 2.4 * margin
            if x > margin and x + width > self._layer.width:
                x, y = margin, y + line_height
            places.append((x, y))
            x += width
        footer = Image.new("RGB", (self._layer.width, round(y + margin + 2 * self._unit)), (243, 244, 246))
        draw = ImageDraw.Draw(footer)
        for (x, y), (name, colour) in zip(places, key, strict=True):
            draw.circle((x + 4 * self._unit, y), 4.5 * self._unit, colour)
            draw.text((x + margin, y), name, (31, 41, 55), self._font, "lm")
        return footer

    def _place(self, point: Point) -> Point:
        # Pillow counts from the first pixel's centre, and a chart from its corner.
        return point[0] * self._zoom - 0.5, point[1] * self._zoom - 0.5
