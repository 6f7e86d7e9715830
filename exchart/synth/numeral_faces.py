"""The letters of tick labels, one by one: from fonts, or traced through a draughtsman's stencil."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from exchart.core.record import Floats, Pixels
from exchart.synth.fonts import fonts

# The faces, beside those that charts are drawn in, that have Latin letters in their usual places.
MORE_FACES = ("Roboto-*", "OpenSans-*", "SourceS*.ttf", "Hanken*", "Caladea*", "DejaVuSerif[-.]*", "STIXGeneral*")
TEX_FACES = ("cmr10.ttf", "cmss10.ttf", "cmtt10.ttf", "cmb10.ttf")
# Formulas set π and e in a face of their own. TeX's has its π where others have ¼.
MATH_FACES = ["DejaVuSans", "DejaVuSans-Oblique", "DejaVuSerif", "DejaVuSerif-Italic", "STIXGeneral"]
MATH_FACES += ["DejaVuSans-Oblique", "STIXGeneralItalic", "cmmi10", "Roboto-Regular", "OpenSans-Regular"]
# The pen's paths, on a letter 6 wide and 10 tall with y upwards. A path is of points (x, y) and of arcs (x, y, the two
# radii, from and to in degrees). Where stencils differ, a letter has several forms.
Step = tuple[float, ...]
SIX: list[Step] = [(3, 3.2, 3, 3.2, -180, 180), (3.6, 4.5, 3.6, 5.5, 180, 65)]
STRAIGHT_SIX: list[Step] = [(3, 3, 3, 3, 510, 150), (4.2, 10)]
STENCIL: dict[str, list[list[list[Step]]]] = {
    "0": [
        [[(3, 5, 3, 5, 0, 360)]],
        [[(3, 7, 3, 3, 0, 180), (3, 3, 3, 3, 180, 360), (6, 7)]],
        [[(3, 5, 3.8, 5, 0, 360)]],
    ],
    "1": [
        [[(1, 0), (1, 10)]],
        [[(1, 0), (1, 10)]],
        [[(0, 8), (2.2, 10), (2.2, 0)]],
        [[(0, 9), (2, 10), (2, 0), (0, 0), (4, 0)]],
    ],
    "2": [
        [[(3, 7.3, 2.8, 2.7, 170, -40), (0, 0), (6, 0)]],
        [[(3, 7.3, 2.9, 2.7, 180, -65), (4, 0, 4, 4.5, 105, 180), (6, 0)]],
    ],
    "3": [
        [[(3, 7.7, 2.6, 2.3, 160, -95), (3, 2.7, 3, 2.7, 95, -165)]],
        [[(0.5, 10), (5.6, 10), (3, 3, 3, 3, 100, -160)]],
    ],
    "4": [[[(4.7, 0), (4.7, 10), (0, 2.8), (6.4, 2.8)]], [[(2, 10), (0, 3), (6.2, 3)], [(4.5, 6.5), (4.5, 0)]]],
    "5": [[[(5.5, 10), (1, 10), (2.9, 3.2, 3.1, 3.2, 140, -155)]]],
    "6": [[SIX], [STRAIGHT_SIX]],
    "7": [[[(0, 10), (6, 10), (2, 0)]], [[(0, 10), (6, 10), (9, 0, 7, 11, 125, 180)]]],
    "8": [[[(3, 7.7, 2.5, 2.3, -90, 270), (3, 2.7, 3, 2.7, 90, 450)]]],
    "-": [[[(0, 4.3), (4, 4.3)]], [[(0, 4.8), (6, 4.8)]]],
    "+": [[[(0, 4.8), (6, 4.8)], [(3, 1.8), (3, 7.8)]]],
    ".": [[[(0.3, 0.3, 0.25, 0.25, 0, 360)]]],
    ",": [[[(0.8, 0.6), (0, -1.6)]]],
    "×": [[[(0, 1), (5, 7)], [(0, 7), (5, 1)]]],
    "E": [[[(5.5, 10), (0, 10), (0, 0), (5.5, 0)], [(0, 5.2), (4, 5.2)]]],
}
STENCILLED = {*STENCIL, "9"}


@dataclass(frozen=True)
class Glyph:
    """Its ink is two font sizes wide and tall, and its baseline starts at (1/4, 3/2) sizes."""

    ink: Pixels
    advance: float


@cache
def faces() -> list[Path]:
    """The charts' own faces several times over, and their relatives once."""
    own = [file for font in fonts() for file in (font.regular,) * 5 + (font.bold,) * 2]
    folders = sorted({file.parent for file in own})
    more = [file for folder in folders for name in MORE_FACES + TEX_FACES * 4 for file in sorted(folder.glob(name))]
    return own + [file for file in more if not re.search("Thin|ExtraLight|Black|(Bold|bold|Light|Medium)It", file.name)]


@cache
def math_faces() -> list[Path]:
    folders = sorted({file.parent for file in faces()})
    return [file for folder in folders for name in MATH_FACES for file in folder.glob(f"{name}.ttf")]


@lru_cache(maxsize=4096)
def font_of(file: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=100_000)
def glyph(face: Path | int, size: int, letter: str) -> Glyph:
    """A face is a font's file, or the number of a stencil."""
    if isinstance(face, int):
        return stencilled(face, size, letter)
    letter = letter.replace("π", "¼") if face.stem == "cmmi10" else letter
    ink, font = Image.new("L", (2 * size, 2 * size)), font_of(face, size)
    ImageDraw.Draw(ink).text((size // 4, 3 * size // 2), letter, 255, font, "ls")
    return Glyph(np.asarray(ink), font.getlength(letter))


def stencilled(stencil: int, size: int, letter: str) -> Glyph:
    rng = np.random.default_rng(stencil)
    pen, wide, gap = rng.uniform(0.05, 0.15), rng.uniform(0.85, 1.2), rng.uniform(0.08, 0.2)
    forms = STENCIL[shape := "6" if letter == "9" else letter]
    paths = [
        np.vstack(list(map(points_of, path))) for path in forms[rng.integers(12, size=256)[ord(shape)] % len(forms)]
    ]
    paths = [((6, 10) - path if letter == "9" else path) * (wide, -1) * (0.072 - pen / 10) for path in paths]
    # Drawn finer, since a pen is a whole number of pixels wide.
    fine, margin = 4 * size, (pen + gap) / 2
    ink = np.zeros((2 * fine, 2 * fine), np.uint8)
    start = 4 * np.array([size // 4, 3 * size // 2]) + fine * np.array([margin, -pen / 2])
    cv2.polylines(ink, [(path * fine + start).astype(np.int32) for path in paths], False, [255], round(pen * fine) or 1)
    ink = np.asarray(cv2.resize(ink, (2 * size, 2 * size), interpolation=cv2.INTER_AREA), np.uint8)
    return Glyph(ink, size * (max(path[:, 0].max() for path in paths) + 2 * margin))


def points_of(step: Step) -> Floats:
    if len(step) == 2:
        return np.array([step], float)
    angles = np.radians(np.linspace(step[4], step[5], 24))
    return np.asarray(step[:2] + np.stack([np.cos(angles), np.sin(angles)], axis=1) * step[2:4])
