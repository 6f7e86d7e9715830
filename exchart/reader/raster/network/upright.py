"""Which way up a picture is, going by the direction in which its text runs."""

import math
from dataclasses import replace

import numpy as np

from exchart.core.record import Floats
from exchart.core.words import Word
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.runtime import session
from exchart.reader.raster.ocr.crops import cleaned, patch_in
from exchart.reader.raster.ocr.model_files import CLASSIFIER, rapidocr_file
from exchart.reader.raster.ocr.numerals import read_numeral
from exchart.reader.raster.ocr.recogniser import CROP_HEIGHT

# How odd it is for a chart's text to run rightwards, downwards, upside down and upwards.
ODDNESS = np.array([0, 2, 3, 1])
# A picture is turned only if that makes it this many times less odd, since few pictures need it.
TIMES_LESS_ODD = 1.3
# On its side a chart may have the titles of two axes level. With more, and this share of all, it stands upright.
LEVEL_TITLES, LEVEL_SHARE = 2, 0.15
# In its heights. A shorter line does not show how it lies.
SHORTEST_LINE = 1.5
# Radians from level or plumb. Slanted labels lean either way.
MOST_SLANT = 0.3
SURE_OF_DIRECTION = 0.9
# So many of the longest lines are looked at first, and so many of each length in all.
FIRST_LINES, MOST_LINES = 4, 40
# Pixels of the classifier's input.
CROP_WIDTH = 192


def righting_turn(layout: Layout) -> int:
    """The degrees by which to turn the picture clockwise: 0, 90, 180 or 270."""
    words = sorted(layout.words, key=lambda word: -word.width / word.height)
    short = [word for word in words if word.width <= SHORTEST_LINE * word.height]
    lines = [word for word in words[: len(words) - len(short)] if is_square(word.angle)]
    counts = np.zeros(4)
    for line in lines[:FIRST_LINES]:
        if (counts := counts + votes_of_line(layout, line))[0] > FIRST_LINES - 1.5:
            return 0
    counts += sum(votes_of_line(layout, line) for line in lines[FIRST_LINES:MOST_LINES])
    if counts[0] > SURE_OF_DIRECTION * counts.sum():
        return 0
    counts += sum(votes_of_digits(layout, word) for word in short[:MOST_LINES])
    if counts.sum() < 1.5 or counts[0] > max(LEVEL_TITLES, LEVEL_SHARE * counts.sum(), counts[2]):
        return 0
    # The labels of one axis all lie one way, so each further one says less.
    oddness = [np.log1p(np.roll(counts, quarters)) @ ODDNESS for quarters in range(4)]
    return 90 * int(np.argmin(oddness)) if oddness[0] > TIMES_LESS_ODD * min(oddness) else 0


def is_square(angle: float) -> bool:
    return abs(math.remainder(angle, math.pi / 2)) < MOST_SLANT


def votes_of_line(layout: Layout, line: Word) -> Floats:
    """The chance of each direction. The network that found the line sees how it lies, but not where it starts."""
    crop = cleaned(patch_in(layout, line))[:, :CROP_WIDTH]
    pixels = np.zeros((1, 3, CROP_HEIGHT, CROP_WIDTH), np.float32)
    pixels[..., : crop.shape[1]] = crop / 127.5 - 1
    forwards, backwards = session(rapidocr_file(CLASSIFIER), layout.threads).run(None, {"x": pixels})[0][0]
    return np.roll([forwards, 0, backwards, 0], round(line.angle / (math.pi / 2)))


def votes_of_digits(layout: Layout, word: Word) -> Floats:
    """For the only direction in which it reads as a number. A `0`, a `6` or a letter has none."""
    patches = (patch_in(layout, replace(word, angle=quarters * math.pi / 2)) for quarters in range(4))
    readings = [read_numeral(patch, layout.threads) for patch in patches]
    legible = np.array([one.text.isdecimal() and one.chance > SURE_OF_DIRECTION for one in readings], float)
    return legible if legible.sum() == 1 else np.zeros(4)
