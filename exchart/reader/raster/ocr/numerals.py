"""A small recogniser for numbers as charts print them: tiny, crossed by lines, with signs, units, powers and fractions.

A general recogniser loses their decimal points and takes `$` for `S`. This one learnt nothing else.
"""

import string
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats, Pixels
from exchart.reader.raster.network.runtime import session
from exchart.reader.raster.ocr.recogniser import Reading

WEIGHTS = Path(__file__).parents[1] / "weights" / "numerals.onnx"
# Output 0 is the blank between two letters.
LETTERS = ["", *string.digits, *"⁰¹²³⁴⁵⁶⁷⁸⁹⁻", *".,-+%$€£¥()×°/:'#=& ", *string.ascii_letters, "π"]
INDEX = {letter: index for index, letter in enumerate(LETTERS)}
# Pixels: the height of its input, and the width that makes one step of its output.
HEIGHT, FRAME = 24, 4
# A decimal point then gets a step of its own.
STRETCH = 1.25


def prepare(patch: Pixels) -> NDArray[np.float32]:
    """Height x width x 3: each pixel's difference from the ground, at full contrast. Ink may be darker or lighter."""
    frames = max(3, round(patch.shape[1] / len(patch) * HEIGHT * STRETCH / FRAME))
    small = cv2.resize(patch, (frames * FRAME, HEIGHT), interpolation=cv2.INTER_AREA).astype(np.float32)
    ink = small - np.median(small[::3, ::3].reshape(-1, 3), axis=0)
    return np.asarray(ink / (np.sqrt(np.square(ink).mean()) + 2), np.float32)


def steps_of(patch: Pixels, threads: int) -> Floats:
    """Steps x letters: their chances."""
    ink = prepare(patch).transpose(2, 0, 1)[None]
    return np.asarray(np.exp(session(WEIGHTS, threads).run(None, {"ink": ink})[0][0]).T)


def read_numeral(patch: Pixels, threads: int) -> Reading:
    chances = steps_of(patch, threads)
    best = chances.argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    # A letter that spans several steps is as sure as its best one, and a gap as its worst.
    peaks, dips = (pick.reduceat(chances.max(axis=1), starts) for pick in (np.maximum, np.minimum))
    text = "".join(LETTERS[index] for index in best[starts])
    return Reading(text.strip(), float(np.where(best[starts] > 0, peaks, dips).min()))


def chances_of(texts: list[str], steps: Floats) -> Floats:
    """The log chance that the steps spell each text, summed over all ways to do so (CTC's forward pass)."""
    lengths = np.array([len(text) for text in texts])
    states = np.zeros((len(texts), 2 * lengths.max() + 1), int)
    for row, text in zip(states, texts, strict=True):
        row[1 : 2 * len(text) : 2] = [INDEX[letter] for letter in text]
    # The blank between two letters may be left out, unless they are the same.
    skips, reached = states[:, 2:] != states[:, :-2], np.zeros(states.shape)
    reached[:, 0] = 1
    for step in steps:
        before = reached.copy()
        reached[:, 1:] += before[:, :-1]
        reached[:, 2:] += before[:, :-2] * skips
        reached *= step[states]
    rows = np.arange(len(texts))
    return np.asarray(np.log(reached[rows, 2 * lengths] + reached[rows, 2 * lengths - 1] + 1e-300))
