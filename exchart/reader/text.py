"""Stage two: cut out each line of text that the network found, and read it."""

import re
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from exchart.core.numbers import parse_number
from exchart.core.record import Move, Pixels
from exchart.core.words import Role, Word
from exchart.formats.warp import warp
from exchart.reader.layout import Layout
from exchart.reader.recogniser import CROP_HEIGHT, FRAME, Reading, recognise

# In font sizes: the margins of a crop over and under the line, and at its ends.
MARGIN, END_MARGIN = 0.14, 0.3
NUMERIC_ROLES = (Role.X_TICK, Role.Y_TICK, Role.RADIAL_TICK, Role.VALUE, Role.MULTIPLIER)
DIGIT_LIKE = str.maketrans("OoОо〇○°lI|", "0000000111")


def read_text(layout: Layout, threads: int = 0) -> tuple[Word, ...]:
    words = [word for word in layout.words if word.role != Role.OTHER]
    readings = [read_word(layout, word, threads) for word in words]
    numeric = Counter[Role]()
    for word, reading in zip(words, readings, strict=True):
        numeric[word.role] += 1 if parse_number(reading.text) or word.role == Role.RADIAL_TICK else -1
    read = []
    for word, reading in zip(words, readings, strict=True):
        among_numbers = word.role in NUMERIC_ROLES and numeric[word.role] > 0
        mend = among_numbers and not parse_number(reading.text) and parse_number(reading.digits)
        read.append(replace(word, text=reading.digits if mend else reading.text))
    return tuple(word for word in read if word.text)


def read_word(layout: Layout, word: Word, threads: int) -> Reading:
    patch = patch_of(layout.image, word.moved(layout.move.inverse))
    crops = [cleaned(cv2.cvtColor(patch, cv2.COLOR_RGB2GRAY))]
    if word.role == Role.RADIAL_TICK:
        crops.append(cleaned(without_colour(patch)))
    reading, crop = max(((recognise(crop, threads), crop) for crop in crops), key=lambda pair: pair[0].chance)
    if word.role not in NUMERIC_ROLES:
        return reading
    # A tick's stroke may be read as a last dash, which a grade such as `AA-` does have.
    text = re.sub(r"(?:(?<=[\d%a-z])| )[-–—_·•]+$", "", reading.text)
    return replace(reading, text=with_exponent(text, crop, threads))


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


def without_colour(patch: Pixels) -> Pixels:
    """Grey text without the coloured lines that cross it, as they do on a radar chart."""
    grey, chroma = cv2.cvtColor(patch, cv2.COLOR_RGB2GRAY), np.ptp(patch, axis=2).astype(np.float32)
    coloured = ((chroma - np.percentile(chroma, 30) - 10) / 25).clip(0, 1)
    return np.asarray(grey + coloured * (np.median(grey[coloured < 0.5]) - grey), np.uint8)


def cleaned(grey: NDArray[np.number]) -> Pixels:
    """Dark on light at full contrast, without the strokes, keys and neighbours that reach in from the edge."""
    darkest, paper, lightest = np.percentile(grey[::2, ::2], [2, 50, 98])
    ink = lightest if lightest - paper > paper - darkest else darkest
    crop = np.asarray((255 - 255 * (grey - paper) / (ink - paper or 1)).clip(0, 255), np.uint8)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats((crop < 190).astype(np.uint8))
    left, top, width, height, _ = boxes.T
    at_end = ((left == 0) | (left + width == crop.shape[1])) & (width < 0.3 * CROP_HEIGHT)
    at_side = ((top == 0) | (top + height == CROP_HEIGHT)) & (height < 0.2 * CROP_HEIGHT)
    crop[cv2.dilate((at_end | at_side)[labels].astype(np.uint8), np.ones((3, 3), np.uint8)) > 0] = 255
    return crop


def with_exponent(text: str, crop: Pixels, threads: int) -> str:
    """`103` is `10^3` when its last glyphs are raised. They are small, so they are read again, enlarged."""
    if not (match := re.fullmatch(r"(.*?10) ?\W{0,2}[\w°]{1,2}", text)):
        return text
    _, _, boxes, _ = cv2.connectedComponentsWithStats((crop < 150).astype(np.uint8))
    left, top, width, height, _ = boxes[1:][np.argsort(boxes[1:, 0])].T
    if len(left) < 2:
        return text
    baseline = (top + height)[height > 0.7 * height.max()].max()
    level = np.flatnonzero(top + height > baseline - 0.22 * height.max())
    raised = np.arange(level[-1] + 1, len(left))
    digits = raised[height[raised] > 0.4 * height.max()]
    if not len(digits):
        return text
    part = crop[top[digits].min() : (top + height)[digits].max(), left[digits[0]] : (left + width)[digits].max()]
    part = np.pad(part, round(0.4 * len(part)), constant_values=255)
    size = max(3, round(CROP_HEIGHT * part.shape[1] / len(part) / FRAME)) * FRAME, CROP_HEIGHT
    power = recognise(np.asarray(cv2.resize(part, size, interpolation=cv2.INTER_CUBIC), np.uint8), threads).text
    negative = digits[0] > raised[0] or bool(re.search(r"10 ?[-−⁻]", text))
    return f"{match[1]}^{'-' * int(negative)}{power.translate(DIGIT_LIKE)}"


def as_digits(text: str) -> str:
    """A label that should be a number, without the letters and specks that the recogniser mistakes in one."""
    if re.fullmatch(r"[-−$\d.,%OoОо〇○lI|]+|°", text):
        text = text.translate(DIGIT_LIKE)
    return re.sub(r"(?<=[.,]) (?=\d)", "", text).rstrip("-–—_·.,:;' ").lstrip("_·,:;' ")
