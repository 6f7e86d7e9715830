"""RapidOCR's text recogniser.

Its file is run directly: our network has already found the lines, so its detector is not needed.
"""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from exchart.core.record import Floats, Pixels
from exchart.reader.runtime import session

# Pixels: the height of its input, and the width that makes one step of its output.
CROP_HEIGHT, FRAME = 48, 8


@dataclass(frozen=True)
class Reading:
    text: str
    # Of its least certain letter.
    chance: float


@cache
def model_file() -> Path:
    spec = find_spec("rapidocr")
    assert spec and spec.origin
    return max((Path(spec.origin).parent / "models").glob("*_rec_*.onnx"))


@cache
def alphabet(threads: int) -> list[str]:
    """The letter of each output."""
    return ["", *session(model_file(), threads).get_modelmeta().custom_metadata_map["character"].splitlines(), " "]


def recognise(crop: Pixels, threads: int) -> Reading:
    pixels = np.repeat(crop[None, None], 3, axis=1).astype(np.float32) / 127.5 - 1
    chances: Floats = session(model_file(), threads).run(None, {"x": pixels})[0][0]
    best, letters = chances.argmax(axis=1), alphabet(threads)
    frames = np.flatnonzero((np.diff(best, prepend=0) != 0) & (best != 0))
    if not len(frames):
        return Reading("", 0)
    text = "".join(letters[index] for index in best[frames])
    # Full-width punctuation comes from the recogniser's Chinese, not from the chart.
    text = re.sub(r"[\uff01-\uff5e]", lambda match: unicodedata.normalize("NFKC", match[0]), text).strip()
    return Reading(text, float(chances[frames, best[frames]].min()))
