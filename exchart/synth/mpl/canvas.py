"""matplotlib's Agg renderer, addressed in pixels, with a note kept of every word and shape.

Drawing on the renderer itself, without a figure, is several times faster and free of one library's layout.
"""

import math
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from os import PathLike
from typing import Literal

import cv2
import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties, get_font
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike, NDArray

from exchart.core.record import Floats, Move, Point, point
from exchart.core.words import Role, Word
from exchart.synth.drawing import Shape, ShapeKind
from exchart.synth.rulers import RAISED
from exchart.synth.spec import Colour, Style

# How far the baseline lies under the middle of a word's box, in font sizes.
BASELINE = 0.28
LINE_SPACING = 1.18


@dataclass
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> Floats:
        return np.array(
            [[self.left, self.top], [self.right, self.top], [self.right, self.bottom], [self.left, self.bottom]]
        )


@dataclass(frozen=True)
class Paint:
    fill: Colour | None = None
    edge: Colour | None = None
    width: float = 1
    opacity: float = 1
    dashes: tuple[float, ...] = ()
    hatch: str = ""
    # Moves level and upright lines onto whole pixels, as most tools do.
    crisp: bool = False
    hatch_width: float = 1


@cache
def marker_outline(shape: str) -> Path:
    style = MarkerStyle(shape)
    return style.get_path().transformed(style.get_transform() + Affine2D().scale(1, -1))


class Canvas:
    def __init__(self, style: Style) -> None:
        self.style = style
        self.renderer = RendererAgg(*style.size, dpi=72)
        self.upright = Affine2D().scale(1, -1).translate(0, style.size[1])
        self.words: list[Word] = []
        self.shapes: list[Shape] = []
        self.polygon(Box(-1, -1, style.size[0] + 1, style.size[1] + 1).corners, Paint(style.paper))

    def image(self) -> NDArray[np.uint8]:
        return np.array(self.renderer.buffer_rgba())[..., :3].copy()

    def paste(self, pixels: NDArray[np.uint8], box: Box) -> None:
        """A picture, stretched over the box."""
        left, top = max(round(box.left), 0), max(round(box.top), 0)
        part = np.asarray(self.renderer.buffer_rgba())[top : round(box.bottom), left : round(box.right), :3]
        part[:] = cv2.resize(pixels, part.shape[1::-1], interpolation=cv2.INTER_NEAREST)

    def note(self, kind: ShapeKind, group: int, points: ArrayLike) -> None:
        self.shapes.append(Shape(kind, group, np.array(points, float).reshape(-1, 2)))

    def path(self, path: Path, paint: Paint, join: Literal["round", "miter"] = "round") -> None:
        context = self.renderer.new_gc()
        context.set_snap(paint.crisp)
        context.set_linewidth(paint.width if paint.edge else 0)
        context.set_joinstyle(join)
        if paint.edge:
            context.set_foreground(paint.edge)
        if paint.dashes:
            context.set_dashes(0, [length * max(paint.width, 1) for length in paint.dashes])
        if paint.hatch:
            context.set_hatch(paint.hatch)
            context.set_hatch_linewidth(paint.hatch_width)
            context.set_hatch_color((*(paint.edge or self.style.paper), 1))
        self.renderer.draw_path(context, path, self.upright, paint.fill and (*paint.fill, paint.opacity))

    def line(self, points: ArrayLike, paint: Paint) -> None:
        self.path(Path(np.asarray(points, float)), paint)

    def polygon(self, points: ArrayLike, paint: Paint, join: Literal["round", "miter"] = "miter") -> None:
        corners = np.asarray(points, float)
        self.path(Path(np.vstack([corners, corners[:1]]), closed=True), paint, join)

    def marker(self, at: ArrayLike, shape: str, size: float, paint: Paint) -> None:
        outline = marker_outline(shape)
        self.path(Path(np.asarray(outline.vertices) * size + np.asarray(at), outline.codes), paint)

    def font(self, text: str, size: float, bold: bool) -> FontProperties:
        """The style's font or, where that lacks a character, matplotlib's own."""
        file = self.style.font.bold if bold else self.style.font.regular
        whole = text.isascii() or all(get_font(file).get_char_index(ord(letter)) for letter in text)
        return font_of(file if whole else None, size)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        # The bearings on each side of the ink come to about a tenth of the size.
        return max(ink_width(line, self.font(line, size, bold)) for line in text.split("\n")) + 0.1 * size

    def pieces(self, line: str, size: float, bold: bool) -> list[tuple[str, float, Point]]:
        """A power of ten is set as two, where the style says how far its exponent is raised."""
        if not (self.style.raised and line.startswith("10") and RAISED.fullmatch(line[2:])):
            return [(line, size, (0, 0))]
        exponent = unicodedata.normalize("NFKC", line[2:])
        small = min(0.85 * size, size * self.width(line[2:], size, bold) / self.width(exponent, size, bold))
        return [("10", size, (0, 0)), (exponent, small, (self.width("10", size, bold), -self.style.raised * size))]

    def text(
        self,
        text: str,
        at: ArrayLike,
        size: float,
        role: Role = Role.OTHER,
        align: Point = (0.5, 0.5),
        *,
        angle: float = 0,
        anchor: ArrayLike | None = None,
        colour: Colour | None = None,
        bold: bool = False,
        backdrop: Paint | None = None,
        halo: Colour | None = None,
    ) -> None:
        """`align` is the place in the text's own box that lies at `at`: (0, 0) is its top left as read."""
        lines = text.split("\n")
        turned = Move.of(turn=angle, target=at)
        top = -align[1] * size * (1 + LINE_SPACING * (len(lines) - 1))
        context = self.renderer.new_gc()
        for index, line in enumerate(lines):
            width = self.width(line, size, bold)
            left, middle = -align[0] * width, top + size * (0.5 + LINE_SPACING * index)
            word = Word(
                line,
                role,
                turned((left + width / 2, middle)),
                width,
                size,
                angle,
                None if anchor is None else point(anchor),
            )
            if backdrop:
                self.polygon(word.corners(0.2 * size, 0.12 * size), backdrop)
            x, y = turned((left, middle + BASELINE * size))
            passes = [(halo, dx, dy) for dx in (-1, 1) for dy in (-1, 1)] if halo else []
            for ink, dx, dy in [*passes, (colour or self.style.ink, 0, 0)]:
                context.set_foreground(ink)
                for piece, own_size, offset in self.pieces(line, size, bold):
                    right, down = Move.of(turn=angle)(offset)
                    font = self.font(piece, own_size, bold)
                    self.renderer.draw_text(context, x + dx + right, y + dy + down, piece, font, -math.degrees(angle))
            self.words.append(word)


@lru_cache(maxsize=64)
def font_of(file: PathLike[str] | None, size: float) -> FontProperties:
    return FontProperties(fname=file, size=size) if file else FontProperties(family=["DejaVu Sans"], size=size)


@lru_cache(maxsize=1024)
def ink_width(line: str, font: FontProperties) -> float:
    return float(RendererAgg(1, 1, dpi=72).get_text_width_height_descent(line, font, False)[0])
