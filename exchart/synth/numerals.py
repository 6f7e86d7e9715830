"""Single tick labels among the clutter that they have on charts, for the reader's recogniser of numbers."""

import math
import re
from fractions import Fraction
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from exchart.core.record import Floats, Pixels, heading
from exchart.core.words import Role, Word
from exchart.synth.augment import jpeg, noise, sharpen
from exchart.synth.chance import between, log_uniform, often, pick
from exchart.synth.fonts import fonts
from exchart.synth.numeral_faces import STENCILLED, faces, glyph, math_faces
from exchart.synth.rulers import RAISED, SUPERSCRIPTS
from exchart.synth.style import grey, random_colour
from exchart.synth.vocabulary import Vocabulary

LOWERED = {raised: plain for plain, raised in SUPERSCRIPTS.items()}
SUFFIXES = (*"%%%%%%%kkKKMMBGTm°x", "bn", " %", " kg", " t", " million", " M", " k", "°C", " €", " m", "s", "h", " ms")
FORMS = {"plain": 60, "power": 19, "other base": 14, "fraction": 14, "exponent": 6, "name": 3, "ordered": 6}
FORMS |= {"crowded": 2}
FRACTION = re.compile(r"(-?)(\d{,2}π?)/(\d\d?)")


def random_numeral(rng: Generator) -> str:
    """Mostly numbers, and enough other labels that a name is not read as one."""
    form = pick(rng, list(FORMS), list(FORMS.values()))
    if form == "fraction":
        return random_fraction(rng)
    if form == "other base":
        base = pick(rng, ["2", "e", "-10", "-2", str(between(rng, 3, 9))], [10, 8, 4, 0.5, 1])
        return base + str(between(rng, *pick(rng, [(0, 9), (-9, 12), (-20, 32)]))).translate(SUPERSCRIPTS)
    if form == "name":
        return Vocabulary(rng).names(1)[0][:9].strip()
    if form == "ordered":
        return pick(rng, Vocabulary(rng).sequence(12))
    if form == "crowded":
        step, first = pick(rng, [5, 10, 20, 25, 50, 100, 500]), between(rng, -5, 6)
        return "".join(str(step * (first + index)) for index in range(between(rng, 2, 3)))
    power = between(rng, -9, pick(rng, [0, 9])) if often(rng, 0.7) else between(rng, -24, pick(rng, [-10, 24]))
    if form == "power":
        return (
            pick(rng, ["", "×", f"{between(rng, 1, 9)}×", f"{rng.uniform(1, 9):.1f}×"], [16, 1, 2, 1])
            + "10"
            + str(power).translate(SUPERSCRIPTS)
        )
    if form == "exponent":
        mantissa = pick(rng, ["1", f"{rng.uniform(0, 10):.{between(rng, 0, 2)}f}"])
        return f"{mantissa}{pick(rng, 'eeE')}{power:{pick(rng, ['', '+03'])}}"
    digits = int(log_uniform(rng, 1, pick(rng, [100, 1000, 1e5], [5, 4, 1]))) * (not often(rng, 0.08))
    shift = pick(rng, [0, 1, 2, 3, 4, 6, 7, -1, -2, -3, -4, -5], [20, 14, 9, 5, 3, 2, 1, 24, 12, 5, 3, 2.5])
    text = f"{digits * 10.0**shift:,.{max(0, -shift) + often(rng, 0.12)}f}".replace(
        ",", pick(rng, [",", ",", "", "", " "])
    )
    text = text.translate(str.maketrans(",.", ".,")) if often(rng, 0.12) else text
    text = text[1:] if text.startswith("0.") and often(rng, 0.2) else text
    text = pick(rng, "$$$€£¥") * often(rng, 0.1) + text + pick(rng, SUFFIXES) * often(rng, 0.2)
    return pick(rng, ["{}", "-{}", "({})", "+{}"], [82, 16, 1.3, 0.7]).format(text)


def random_fraction(rng: Generator) -> str:
    """Such as `1/16`, `-3π/2` and `0.5π`."""
    share = Fraction(between(rng, 1, pick(rng, [1, 5, 11])), pick(rng, [1, 2, 2, 2, 3, 4, 4, 4, 6, 8, 12, 16]))
    sign, under = "-" * often(rng, 0.25), f"/{share.denominator}" * (share.denominator > 1)
    if often(rng, 0.2):
        return f"{sign}{share}"
    if often(rng, 0.08):
        return f"{sign}{between(rng, 1, 12) / 4:g}π"
    return f"{sign}{share.numerator if share.numerator > 1 else ''}π{under}"


def draw_numeral(text: str, rng: Generator) -> tuple[Pixels, Word]:
    """A small picture with the text in its middle."""
    size = log_uniform(rng, 6.5, 14 if often(rng, 0.7) else 26) * (1.2 if RAISED.search(text) else 1)
    size *= 1.35 if FRACTION.fullmatch(text) else 1
    # Drawn larger and shrunk, or hinted at its own size.
    drawn = round(size * (rng.uniform(1.1, 2) if size < 9 or often(rng, 0.45) else 1))
    if scanned := often(rng, 0.4):
        size *= 1.25
        drawn = round(max(size, rng.uniform(13, 34)))
    mask, width = lettering(text, drawn, rng)
    mask = photocopied(mask, drawn, rng) if scanned else mask
    light = often(rng, 0.2) and not scanned
    paper = np.array(grey(rng.uniform(0, 0.25) if light else rng.uniform(0.75, 1))) + rng.normal(0, 0.02, 3)
    ink = pick(rng, [grey(rng.uniform(0.55, 1) if light else rng.uniform(0, 0.55)), random_colour(rng)], [9, 1])
    ink = ink if abs(np.mean(ink) - paper.mean()) > 0.2 else grey(light)
    picture = np.full((*mask.shape, 3), (255 * paper).clip(0, 255), np.uint8)
    clutter, over = often(rng, 0.1 if scanned else 0.45), often(rng, 0.5)
    if clutter and not over:
        add_clutter(picture, rng, drawn, width, ink)
    add_strokes(picture, rng, drawn, width, ink)
    share = mask.astype(np.float32) / 255
    picture = np.asarray(cv2.blendLinear(np.full_like(picture, np.multiply(ink, 255)), picture, share, 1 - share))
    if clutter and over:
        add_clutter(picture, rng, drawn, width, ink)
    sides = (
        np.array(mask.shape[::-1])
        * size
        / drawn
        * (log_uniform(rng, *pick(rng, [(0.85, 1.12), (0.6, 1.5)], [3, 1])), 1)
    )
    across, down = np.round(sides).astype(int).tolist()
    picture = np.asarray(cv2.resize(picture, (across, down), interpolation=cv2.INTER_AREA), np.uint8)
    if often(rng, 0.3):
        picture = np.asarray(cv2.GaussianBlur(picture, (5, 5), rng.uniform(0.3, 0.1 + size / 20)), np.uint8)
    for step, chance in ((sharpen, 0.12), (noise, 0.2), (jpeg, 0.25)):
        picture = step(picture, rng) if often(rng, chance) else picture
    # A power's box is that of its base, or takes in the exponent.
    lift = size * rng.uniform(0, 0.2) * bool(RAISED.search(text))
    width *= across / mask.shape[1]
    return picture, Word(text, Role.Y_TICK, (across / 2, down / 2 - lift), width, size + lift * rng.uniform(0, 2))


def lettering(text: str, size: int, rng: Generator) -> tuple[Pixels, float]:
    """The text's ink with that of its neighbours, and its width."""
    file = pick(rng, faces())
    plain = text.translate(LOWERED).replace("π", "").isascii()
    file = file if plain or not file.name.startswith("cm") else next(iter(fonts())).regular
    face = between(rng, 0, 59) if set(text.translate(LOWERED)) <= STENCILLED and often(rng, 0.17) else file
    parts = FRACTION.fullmatch(text)
    ink, width = stacked(parts, file, size, rng) if parts and often(rng, 0.55) else typeset(text, face, size, rng)
    mask = np.zeros((round(2.4 * size), math.ceil(width + 2 * size)), np.uint8)
    x, y = (mask.shape[1] - width) / 2, mask.shape[0] / 2 + 0.28 * size
    paste(mask, ink, x - size, y - 2 * size)
    if often(rng, 0.22):
        gap, line = size * rng.uniform(0.15, 0.8), size * rng.uniform(1, 1.4)
        other, long = typeset(str(between(rng, 0, 999)), face, size, rng)
        for left, base in pick(rng, [[(x - gap - long, y), (x + width + gap, y)], [(x, y - line), (x, y + line)]]):
            paste(mask, other, left - size, base - 2 * size)
    return mask, width


def stacked(fraction: re.Match[str], face: Path, size: int, rng: Generator) -> tuple[Pixels, float]:
    """As `typeset` gives it, with the numerator over the denominator."""
    small, room = max(5, round(size * rng.uniform(0.62, 0.8))), size * rng.uniform(0.08, 0.2)
    (over, wide), (under, other) = (typeset(part, face, small, rng) for part in fraction.groups()[1:])
    ink, start = np.zeros((3 * size, 6 * size), np.uint8), 0.0
    if fraction[1]:
        sign, start = typeset("-", face, size, rng)
        paste(ink, sign, 0, 0)
        start += size * rng.uniform(0, 0.25)
    width, level = max(wide, other), size * (2 - rng.uniform(0.22, 0.38))
    paste(ink, over, size + start + (width - wide) / 2 - small, level - room - 2 * small)
    paste(ink, under, size + start + (width - other) / 2 - small, level + room + 0.72 * small - 2 * small)
    paste(ink, np.full((max(1, round(size / 16)), round(width)), 255, np.uint8), size + start, level - 0.5)
    return ink, start + width


def typeset(text: str, face: Path | int, size: int, rng: Generator) -> tuple[Pixels, float]:
    """The ink, whose baseline starts at (1, 2) font sizes, and its width."""
    minus = "-" if isinstance(face, int) or face.name.startswith("cm") else pick(rng, "-−")
    small = max(4, round(size * rng.uniform(0.55, pick(rng, [0.8, 1], [3, 1]))))
    rise = size * rng.uniform(0.3, pick(rng, [0.48, 0.62]))
    point_rise = size * rng.uniform(0.18, 0.33) * often(rng, 0.12)
    tracking = size * rng.uniform(-0.06, 0.16) * often(rng, 0.3)
    # Typewriters give a point the room of a digit, and draughtsmen tuck an exponent's sign over the zero.
    point_room, tuck = size * rng.uniform(0, 0.2) * often(rng, 0.15), size * rng.uniform(-0.15, 0.4) * often(rng, 0.3)
    ink, x = np.zeros((3 * size, (len(text) + 3) * size * 5 // 4), np.uint8), 0.0
    for letter in text:
        own, up = (small, rise) if RAISED.match(letter) else (size, point_rise * (letter == "."))
        in_formula = letter == "π" or (re.match("e[⁻⁰¹²³⁴-⁹]", text) and letter == "e" and often(rng, 0.6))
        one = glyph(pick(rng, math_faces()) if in_formula else face, own, letter.translate(LOWERED).replace("-", minus))
        x += point_room * (letter in ".,") - tuck * (letter == "⁻" and rise > 0.45 * size)
        paste(ink, one.ink, size + x - own // 4, 2 * size - up - 3 * own // 2)
        x += one.advance + tracking + point_room * (letter in ".,")
    return ink, max(x - tracking, 0.3 * size)


def paste(mask: Pixels, ink: Pixels, left: float, top: float) -> None:
    x, y = round(left), round(top)
    ink = ink[max(0, -y) :, max(0, -x) :]
    under = mask[max(0, y) :, max(0, x) :][: len(ink), : ink.shape[1]]
    np.maximum(under, ink[: len(under), : under.shape[1]], out=under)


def photocopied(mask: Pixels, size: int, rng: Generator) -> Pixels:
    """Spread or eaten away, ragged, and of little but black and white."""
    soft = cv2.GaussianBlur(mask.astype(np.float32), (0, 0), size * rng.uniform(0.02, 0.055))
    grain = cv2.GaussianBlur(rng.standard_normal(mask.shape, np.float32), (3, 3), 0.8)
    level = rng.uniform(0.17, 0.6)
    ink = (soft / (soft.max() or 1) + grain * level * rng.uniform(0.05, 0.5) - level) * pick(rng, [3, 6, 50]) + 0.5
    return np.asarray(255 * (ink * (soft > 2)).clip(0, 1), np.uint8)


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
