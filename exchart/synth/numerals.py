"""Single tick labels among the clutter that they have on charts, for the reader's recogniser of numbers."""

import math
import re
from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from exchart.core.record import Floats, Pixels, heading
from exchart.core.words import Role, Word
from exchart.synth.augment import jpeg, noise, sharpen
from exchart.synth.chance import between, log_uniform, often, pick
from exchart.synth.fonts import fonts
from exchart.synth.rulers import RAISED, SUPERSCRIPTS
from exchart.synth.style import grey, random_colour
from exchart.synth.vocabulary import Vocabulary

LOWERED = {raised: plain for plain, raised in SUPERSCRIPTS.items()}
SUFFIXES = (*"%%%%%%%kkKKMMBGTm°x", "bn", " %", " kg", " t", " million", " M", " k", "°C", " €", " m", "s", "h", " ms")
# The faces, beside those that charts are drawn in, that have Latin letters in their usual places.
MORE_FACES = ("Roboto-*", "OpenSans-*", "SourceS*.ttf", "Hanken*", "Caladea*", "DejaVuSerif[-.]*", "STIXGeneral*")
TEX_FACES = ("cmr10.ttf", "cmss10.ttf", "cmtt10.ttf", "cmb10.ttf")


def random_numeral(rng: Generator) -> str:
    """Mostly numbers, and enough other labels that a name is not read as one."""
    form = pick(rng, ["plain", "power", "exponent", "name", "ordered"], [72, 10, 6, 4, 8])
    if form == "name":
        return Vocabulary(rng).names(1)[0][:9].strip()
    if form == "ordered":
        return pick(rng, Vocabulary(rng).sequence(12))
    power = between(rng, -9, 9) if often(rng, 0.85) else between(rng, -24, 24)
    if form == "power":
        return pick(rng, ["", "", "", "", "×", f"{between(rng, 1, 9)}×"]) + "10" + str(power).translate(SUPERSCRIPTS)
    if form == "exponent":
        mantissa = pick(rng, ["1", f"{rng.uniform(0, 10):.{between(rng, 0, 2)}f}"])
        return f"{mantissa}{pick(rng, 'eeE')}{power:{pick(rng, ['', '+03'])}}"
    digits = int(log_uniform(rng, 1, pick(rng, [100, 1000, 1e5], [5, 4, 1]))) * (not often(rng, 0.08))
    shift = pick(rng, [0, 1, 2, 3, 4, 6, 7, -1, -2, -3, -4, -6], [20, 14, 9, 5, 3, 2, 1, 22, 11, 5, 3, 1.5])
    text = f"{digits * 10.0**shift:,.{max(0, -shift) + often(rng, 0.12)}f}".replace(
        ",", pick(rng, [",", ",", "", "", " "])
    )
    text = text.translate(str.maketrans(",.", ".,")) if often(rng, 0.06) else text
    text = pick(rng, "$$$€£¥") * often(rng, 0.14) + text + pick(rng, SUFFIXES) * often(rng, 0.28)
    return pick(rng, ["{}", "-{}", "({})", "+{}"], [82, 16, 1.3, 0.7]).format(text)


def draw_numeral(text: str, rng: Generator) -> tuple[Pixels, Word]:
    """A small picture with the text in its middle."""
    size = log_uniform(rng, 6.5, 14 if often(rng, 0.7) else 26) * (1.2 if RAISED.search(text) else 1)
    # Drawn larger and shrunk, or hinted at its own size.
    drawn = round(size * (rng.uniform(1.1, 2) if size < 9 or often(rng, 0.45) else 1))
    mask, width = lettering(text, drawn, rng)
    light = often(rng, 0.2)
    paper = np.array(grey(rng.uniform(0, 0.25) if light else rng.uniform(0.75, 1))) + rng.normal(0, 0.02, 3)
    ink = pick(rng, [grey(rng.uniform(0.55, 1) if light else rng.uniform(0, 0.55)), random_colour(rng)], [9, 1])
    ink = ink if abs(np.mean(ink) - paper.mean()) > 0.2 else grey(light)
    picture = np.full((*mask.shape, 3), (255 * paper).clip(0, 255), np.uint8)
    clutter, over = often(rng, 0.45), often(rng, 0.5)
    if clutter and not over:
        add_clutter(picture, rng, drawn, width, ink)
    add_strokes(picture, rng, drawn, width, ink)
    share = mask.astype(np.float32) / 255
    picture = np.asarray(cv2.blendLinear(np.full_like(picture, np.multiply(ink, 255)), picture, share, 1 - share))
    if clutter and over:
        add_clutter(picture, rng, drawn, width, ink)
    sides = np.array(mask.shape[::-1]) * size / drawn * (rng.uniform(0.85, 1.12), 1)
    across, down = np.round(sides).astype(int).tolist()
    picture = np.asarray(cv2.resize(picture, (across, down), interpolation=cv2.INTER_AREA), np.uint8)
    if often(rng, 0.3):
        picture = np.asarray(cv2.GaussianBlur(picture, (5, 5), rng.uniform(0.3, 0.1 + size / 20)), np.uint8)
    for step, chance in ((sharpen, 0.12), (noise, 0.2), (jpeg, 0.25)):
        picture = step(picture, rng) if often(rng, chance) else picture
    return picture, Word(text, Role.Y_TICK, (across / 2, down / 2), width * across / mask.shape[1], size)


def lettering(text: str, size: int, rng: Generator) -> tuple[Pixels, float]:
    """The text's ink with that of its neighbours, and its width."""
    file = pick(rng, faces())
    file = file if text.isascii() or not file.name.startswith("cm") else next(iter(fonts())).regular
    minus = "-" if file.name.startswith("cm") else pick(rng, "-−")
    small, rise = max(4, round(size * rng.uniform(0.6, 0.8))), size * rng.uniform(0.3, 0.48)
    runs = [
        (part.translate(LOWERED).replace("-", minus), face(file, small if raised % 2 else size), rise * (raised % 2))
        for raised, part in enumerate(RAISED.split(text))
    ]
    lefts = np.cumsum([0, *(font.getlength(part) for part, font, _ in runs)])
    mask = Image.new("L", (math.ceil(lefts[-1] + 2 * size), round(2.2 * size)))
    pen, (x, y) = ImageDraw.Draw(mask), ((mask.width - lefts[-1]) / 2, mask.height / 2 + 0.28 * size)
    for (part, font, up), left in zip(runs, lefts, strict=False):
        pen.text((round(x + left), round(y - up)), part, 255, font, "ls")
    if often(rng, 0.2):
        gap, line, other = size * rng.uniform(0.3, 0.8), size * rng.uniform(1, 1.4), str(between(rng, 0, 999))
        beside = [((x - gap, y), "rs"), ((x + lefts[-1] + gap, y), "ls")]
        for at, anchor in pick(rng, [beside, [((x, y - line), "ls"), ((x, y + line), "ls")]]):
            pen.text(at, other, 255, face(file, size), anchor)
    return np.asarray(mask), float(lefts[-1])


def add_strokes(picture: Pixels, rng: Generator, size: int, width: float, ink: tuple[float, ...]) -> None:
    """An axis line beside the label, with a tick's stroke that is not a minus sign."""
    if not often(rng, 0.35):
        return
    middle, side = np.array(picture.shape[1::-1]) / 2, pick(rng, [1, -1], [3, 1])
    start = middle + np.array([side * (width / 2 + size * rng.uniform(0.17, 0.5)), size * rng.uniform(-0.12, 0.12)])
    end = start + np.array([side * size * pick(rng, [0, rng.uniform(0.2, 0.6)], [1, 3]), 0])
    draw_line(picture, [start, end, end * (1, 0), end * (1, 2)], ink, max(1, round(size / 12)))


def add_clutter(picture: Pixels, rng: Generator, size: int, width: float, ink: tuple[float, ...]) -> None:
    """What crosses a radar's ring labels and printed values: grid lines, data lines, fills and markers."""
    middle, paper = np.array(picture.shape[1::-1]) / 2, picture[0, 0] / 255
    for _ in range(between(rng, 0, 3)):
        way = heading(pick(rng, [0, math.pi / 2, rng.uniform(0, math.pi)])) * 300
        at = middle + rng.uniform(-0.55, 0.55, 2) * (width, size) * often(rng, 0.7)
        colour = paper + (ink - paper) * log_uniform(rng, 0.12, 0.8)
        draw_line(picture, [at - way, at + way], colour, max(1, round(size / 16)))
    for _ in range(pick(rng, [0, 1, 2], [4, 5, 1])):
        at, colour = middle + rng.uniform(-0.8, 0.8, 2) * (width, size), random_colour(rng)
        ways = heading(rng.uniform(0, math.tau) + np.array([0, pick(rng, [math.pi, rng.uniform(0.7, 2.6)])])) * 300
        corners = np.array([at + ways[0], at, at + ways[1], at + ways.sum(axis=0) + ways[0, ::-1] * (-1, 1)])
        if often(rng, 0.5):
            filled, opacity = picture.copy(), rng.uniform(0.08, 0.55)
            cv2.fillPoly(filled, [corners.astype(np.int32)], np.multiply(colour, 255).tolist())
            cv2.addWeighted(filled, opacity, picture, 1 - opacity, 0, picture)
        draw_line(picture, list(corners[:3]), colour, max(1, round(size * rng.uniform(0.04, 0.17))))
        if often(rng, 0.15):
            draw_line(picture, [at, at], colour, max(2, round(size * rng.uniform(0.25, 0.55))))


def draw_line(picture: Pixels, points: list[Floats], colour: Floats | tuple[float, ...], width: int) -> None:
    path = (np.array(points) * 8).astype(np.int32)
    cv2.polylines(picture, [path], False, np.multiply(colour, 255).tolist(), width, cv2.LINE_AA, shift=3)


@cache
def faces() -> list[Path]:
    """The charts' own faces several times over, and their relatives once."""
    own = [file for font in fonts() for file in (font.regular,) * 5 + (font.bold,) * 2]
    folders = sorted({file.parent for file in own})
    more = [file for folder in folders for name in MORE_FACES + TEX_FACES * 3 for file in sorted(folder.glob(name))]
    return own + [file for file in more if not re.search("Thin|ExtraLight|Black|(Bold|bold|Light|Medium)It", file.name)]


@lru_cache(maxsize=4096)
def face(file: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
