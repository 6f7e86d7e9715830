"""Stage two: cut out each line of text that the network found, and read it."""

import math
import re
from dataclasses import replace

import cv2
import numpy as np

from exchart.core.numbers import Number, parse_multiplier, parse_number
from exchart.core.record import Move, Pixels
from exchart.core.words import Role, Word
from exchart.formats.warp import warp
from exchart.reader.alphabets import in_one_script
from exchart.reader.layout import Layout
from exchart.reader.numerals import read_numeral, steps_of
from exchart.reader.powers import counted_powers
from exchart.reader.recogniser import CROP_HEIGHT, FRAME, SURE, Reading, recognise
from exchart.reader.typeset import from_letters

# In font sizes: the margins of a crop over and under the line, and at its ends.
MARGIN, END_MARGIN = 0.14, 0.3
TICK_ROLES = (Role.X_TICK, Role.Y_TICK, Role.RADIAL_TICK)
NUMERIC_ROLES = (*TICK_ROLES, Role.VALUE, Role.MULTIPLIER)
# Chances at which a reading is better than the other recogniser's, and in no need of the other's.
LIKELY, CERTAIN = 0.6, 0.97
# What a number may carry that only the general recogniser knows.
FOREIGN = re.compile(r"\d{4} ?[*†‡]|\d ?[万億亿年月日µμ‰₽₺₪¢]|[₹₩₽₺₪] ?\d")
PLAIN_NUMBER = re.compile(r"-?[$€£]?\d[\d.,]*[%kKM]?")
POWER = re.compile(r"10(?:⁻[\d⁰¹²³⁴⁵⁶⁷⁸⁹]*|[⁰¹²³⁴⁵⁶⁷⁸⁹]+)")
LEVEL_POWER = re.compile(r"(\d(?:\.\d+)? ?[x×] ?)?[1lI][0O] ?([-−]? ?\d\d?|[°º])")
DIGIT_LIKE = str.maketrans("OoОо〇○°lI|", "0000000111")


def read_text(layout: Layout, threads: int = 0) -> tuple[Word, ...]:
    words = [word for word in layout.words if word.role != Role.OTHER]
    texts: dict[int, tuple[str, str]] = {}
    for role in dict.fromkeys(word.role for word in words):
        own = {index: word for index, word in enumerate(words) if word.role == role}
        found = from_letters(layout, list(own.values()), lambda some: read_role(layout, some, threads))
        texts |= zip(own, found, strict=True)
    firsts = in_one_script([texts[index][0] for index in range(len(words))])
    read = (replace(word, text=firsts[index], second_text=texts[index][1]) for index, word in enumerate(words))
    return tuple(word for word in read if word.text)


def read_role(layout: Layout, words: list[Word], threads: int) -> list[tuple[str, str]]:
    """The lines of one role, which are all numbers or all names, each with its second reading."""
    role = words[0].role
    if role not in NUMERIC_ROLES:
        return [(recognise(cleaned(patch_in(layout, word)), threads).text, "") for word in words]
    words = in_one_direction(words) if role in TICK_ROLES else words
    patches, numerals = read_numerals(layout, words, threads)
    readings = read_labels(patches, numerals, threads)
    pairs = list(zip(readings, numerals, strict=True))
    if role == Role.MULTIPLIER:
        return [((numeral if parse_multiplier(numeral.text) else reading).text, "") for reading, numeral in pairs]
    powers = read_powers(layout, words, numerals, threads)
    numbers = sum(
        bool(parse_number(reading.text) or (parse_number(numeral.text) and numeral.chance > reading.chance * SURE))
        for reading, numeral in pairs
    )
    if role != Role.RADIAL_TICK and not powers and 2 * numbers <= len(words):
        return [(reading.text, "") for reading in readings]
    return [(powers[index], "") if index in powers else likelier(*pair) for index, pair in enumerate(pairs)]


def read_powers(layout: Layout, words: list[Word], numerals: list[Reading], threads: int) -> dict[int, str]:
    """The labels of each side of the plot on which most are powers of ten."""
    along, found = int(words[0].role == Role.Y_TICK), {}
    for late in (False, True) if words[0].role in (Role.X_TICK, Role.Y_TICK) else ():
        own = [
            i for i, word in enumerate(words) if (word.centre[1 - along] > np.mean(layout.plot[1 - along :: 2])) == late
        ]
        if 2 * sum(bool(POWER.fullmatch(numerals[index].text)) for index in own) >= max(len(own), 2):
            steps = [
                [steps_of(patch_in(layout, cut), threads) for cut in (words[i], with_exponent(words[i]))] for i in own
            ]
            places = np.array([words[index].centre[along] for index in own]) * (-1 if along else 1)
            found |= {own[index]: text for index, text in counted_powers(steps, places).items()}
    return found


def with_exponent(word: Word) -> Word:
    """A box may hold a power's base and leave out some of its exponent."""
    centre = Move.of(word.height, word.angle, target=word.centre)((0.2, -0.12))
    return replace(word, centre=centre, width=word.width + 0.4 * word.height, height=1.15 * word.height)


def in_one_direction(words: list[Word]) -> list[Word]:
    """A lone letter hardly shows its direction, so it takes the one that most labels of its axis have."""
    usual = float(np.median([word.angle for word in words]))
    if np.mean([abs(word.angle - usual) < 0.3 for word in words]) < 0.6:
        return words
    return [replace(word, angle=usual) if word.width < 1.5 * word.height else word for word in words]


def read_numerals(layout: Layout, words: list[Word], threads: int) -> tuple[list[Pixels], list[Reading]]:
    """Each word's patch, and what it says if it is a number.

    Where all labels are a digit or two and read badly, they may lie in another direction than they seemed to.
    """

    def read(some: list[Word]) -> tuple[list[Pixels], list[Reading]]:
        patches = [patch_in(layout, word) for word in some]
        return patches, [read_numeral(patch, threads) for patch in patches]

    def merit(numerals: list[Reading]) -> float:
        # A power's exponent is often unsure, and `01` is a `10` upside down.
        chances = [max(one.chance, LIKELY * bool(POWER.fullmatch(one.text))) for one in numerals]
        return float(
            np.mean(
                np.multiply(
                    chances, [bool(parse_number(one.text)) and not re.match(r"0\d", one.text) for one in numerals]
                )
            )
        )

    found = read(words)
    if words[0].role not in TICK_ROLES or merit(found[1]) > SURE or any(w.width > 2.5 * w.height for w in words):
        return found
    height = float(np.median([word.height for word in words]))
    angles = {0, -math.pi / 2, float(np.median([word.angle for word in words]))}
    others = [read([replace(word, angle=angle, height=height) for word in words]) for angle in sorted(angles)]
    best = max(others, key=lambda one: merit(one[1]))
    return best if merit(best[1]) > max(merit(found[1]), LIKELY) else found


def read_labels(patches: list[Pixels], numerals: list[Reading], threads: int) -> list[Reading]:
    """The general recogniser is ten times as slow. Once it bears out one certain number, it is spared the others."""
    certain = [i for i, one in enumerate(numerals) if one.chance > CERTAIN and PLAIN_NUMBER.fullmatch(one.text)]
    known: dict[int, Reading] = {}
    if certain:
        longest = max(certain, key=lambda index: len(numerals[index].text))
        known[longest] = read_label(patches[longest], threads)
        if known[longest].text == numerals[longest].text:
            known = {index: numerals[index] for index in certain}
    return [known.get(index) or read_label(patch, threads) for index, patch in enumerate(patches)]


def read_label(patch: Pixels, threads: int) -> Reading:
    reading = recognise(cleaned(patch), threads)
    # A tick's stroke may be read as a last dash, which a grade such as `AA-` does have.
    return replace(reading, text=re.sub(r"(?:(?<=[\d%a-z])| )[-–—_·•]+$", "", reading.text))


def likelier(reading: Reading, numeral: Reading) -> tuple[str, str]:
    """Of a label among numbers, the general recogniser's text and that of the one for numbers, the likelier first."""
    general, special = parse_number(as_digits(reading.text)), parse_number(numeral.text)
    if FOREIGN.search(reading.text):
        return reading.text, ""
    if special is None:
        return reading.text, numeral.text
    if (general is None or general.unit) and (power := as_power(reading.text)):
        return numeral.text, reading.text * (power.value != special.value)
    if general and general.value == special.value:
        return as_digits(reading.text), ""
    trusted = numeral.chance > (LIKELY if general or reading.chance > SURE else 0.2)
    return (numeral.text, reading.text) if trusted else (reading.text, numeral.text)


def patch_in(layout: Layout, word: Word) -> Pixels:
    return patch_of(layout.image, word.moved(layout.move.inverse))


def patch_of(image: Pixels, word: Word) -> Pixels:
    """The word from the full-size picture, level and of the recogniser's height."""
    around = word.corners(word.height, word.height)
    low, high = np.maximum(around.min(axis=0), 0).astype(int), np.maximum(around.max(axis=0) + 1, 0).astype(int)
    zoom = CROP_HEIGHT / (word.height * (1 + 2 * MARGIN))
    width = max(3, round((word.width + 2 * END_MARGIN * word.height) * zoom / FRAME)) * FRAME
    part = image[low[1] : high[1], low[0] : high[0]]
    if not part.size:
        return np.full((CROP_HEIGHT, width, 3), 255, np.uint8)
    return warp(part, Move.of(zoom, -word.angle, word.centre - low, (width / 2, CROP_HEIGHT / 2)), (width, CROP_HEIGHT))


def cleaned(patch: Pixels) -> Pixels:
    """Dark on light at full contrast, without the strokes, keys and neighbours that reach in from the edge."""
    grey = cv2.cvtColor(patch, cv2.COLOR_RGB2GRAY)
    darkest, paper, lightest = np.percentile(grey[::2, ::2], [2, 50, 98])
    ink = lightest if lightest - paper > paper - darkest else darkest
    crop = np.asarray((255 - 255 * (grey - paper) / (ink - paper or 1)).clip(0, 255), np.uint8)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats((crop < 190).astype(np.uint8))
    left, top, width, height, _ = boxes.T
    at_end = ((left == 0) | (left + width == crop.shape[1])) & (width < 0.3 * CROP_HEIGHT)
    at_side = ((top == 0) | (top + height == CROP_HEIGHT)) & (height < 0.2 * CROP_HEIGHT)
    crop[cv2.dilate((at_end | at_side)[labels].astype(np.uint8), np.ones((3, 3), np.uint8)) > 0] = 255
    return crop


def as_digits(text: str) -> str:
    """A label that should be a number, without the letters and specks that the recogniser mistakes in one."""
    if re.fullmatch(r"[-−$\d.,%OoОо〇○lI|]+|°", text):
        text = text.translate(DIGIT_LIKE)
    return re.sub(r"(?<=[.,]) (?=\d)", "", text).rstrip("-–—_·.,:;' ").lstrip("_·,:;' ")


def as_power(text: str) -> Number | None:
    """`10-3` or `103`, as the general recogniser reads a raised exponent."""
    match = LEVEL_POWER.fullmatch(text)
    return match and parse_number(f"{match[1] or ''}10^{match[2].replace(' ', '').strip('°º') or 0}")
