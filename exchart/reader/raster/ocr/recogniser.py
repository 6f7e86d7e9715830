"""RapidOCR's text recogniser.

Its file is run directly: our network has already found the lines, so its detector is not needed.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from exchart.core.record import Floats, Pixels
from exchart.reader.raster.network.runtime import session
from exchart.reader.raster.ocr.alphabets import in_other_script, letters_in
from exchart.reader.raster.ocr.model_files import RECOGNISER, rapidocr_file

# Pixels: the height of its input, and the width that makes one step of its output.
CROP_HEIGHT, FRAME = 48, 8
# The chance from which a letter is hard to doubt.
SURE = 0.85
CHINESE = re.compile(r"[\u3040-\u9fff]")


@dataclass(frozen=True)
class Reading:
    text: str
    # Of its least certain letter.
    chance: float


def model_file() -> Path:
    return rapidocr_file(RECOGNISER)


@cache
def alphabet(threads: int) -> list[str]:
    """The letter of each output."""
    return ["", *session(model_file(), threads).get_modelmeta().custom_metadata_map["character"].splitlines(), " "]


def letter_chances(crop: Pixels, threads: int) -> Floats:
    """Steps x letters."""
    pixels = np.repeat(crop[None, None], 3, axis=1).astype(np.float32) / 127.5 - 1
    return np.asarray(session(model_file(), threads).run(None, {"x": pixels})[0][0])


@cache
def alike(threads: int) -> tuple[list[int], ...]:
    """The outputs of the dashes, and those of a space and of nothing. No name depends on which of them is read."""
    letters = alphabet(threads)
    return [index for index, letter in enumerate(letters) if letter in ("-", "–", "−", "—")], [0, len(letters) - 1]


def pooled(chances: Floats, indices: Floats, own: Floats, threads: int) -> Floats:
    """Each letter's `own` chance, with those of the letters that would do as well."""
    shared = own.copy()
    for group in alike(threads):
        for letter in np.flatnonzero(np.isin(indices, group)).tolist():
            shared[letter] = chances[abs(chances[:, int(indices[letter])] - own[letter]).argmin(), group].sum()
    return shared


def recognise(crop: Pixels, threads: int) -> Reading:
    return _recognise(crop.tobytes(), len(crop), threads)


# Several stages read the same lines of a figure.
@lru_cache(maxsize=128)
def _recognise(pixels: bytes, height: int, threads: int) -> Reading:
    crop = np.frombuffer(pixels, np.uint8).reshape(height, -1)
    chances = letter_chances(crop, threads)
    letters, (indices, own) = alphabet(threads), letters_in(chances)
    text = "".join(letters[index] for index in indices)
    # Full-width punctuation comes from the recogniser's Chinese, not from the chart.
    text = re.sub(r"[\uff01-\uff5e]", lambda match: unicodedata.normalize("NFKC", match[0]), text).strip()
    least = float(pooled(chances, indices, own, threads).min()) if len(own) else 0
    # The network of alphabets has not seen Chinese or Japanese.
    chinese = len(CHINESE.findall(text)) > len(text) / 3 and own.mean() > SURE
    if chinese:
        return Reading(text, least)
    return Reading(in_other_script(chances, text, least > SURE, threads) or text, least)
