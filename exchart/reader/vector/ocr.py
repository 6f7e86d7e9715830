"""Reading a line that the text layer does not name, from its outlines or from the figure's picture."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from exchart.core.numbers import LOWERED_DIGITS, RAISED_DIGITS
from exchart.core.record import Floats, Move, Pixels
from exchart.reader.scene import CAPITALS, Text

# Pixels: the height of the recogniser's input, and that of a capital in it.
HEIGHT, CAPITAL = 48, 27
# Outlines are filled at this many times the size, so that their edges come out grey.
FINER = 4


def read_in_picture(text: Text, raised: int, pixels: Pixels, threads: int) -> Text:
    """So many of its last letters are `raised`."""
    import cv2

    zoom = CAPITAL / (CAPITALS * text.size)
    size = round(text.width * zoom) + CAPITAL // 2, HEIGHT
    move = Move.of(zoom, -text.angle, np.subtract(text.centre, 0.5), np.divide(size, 2))
    crop = cv2.warpAffine(pixels, move.matrix, size, flags=cv2.INTER_CUBIC, borderValue=(255, 255, 255)).min(axis=2)
    read, chance = _recognised(crop.tobytes(), threads)
    return replace(text, text=with_power(read, raised), chance=chance, words=())


def with_power(text: str, raised: int) -> str:
    """With so many of its last letters raised, if they are a power's."""
    level = text.translate(LOWERED_DIGITS).replace("°", "0").replace("º", "0") if raised else ""
    tail = re.search(r"[-−+\d ]+$", level)
    if not tail or len(power := tail[0].replace(" ", "").replace("−", "-")) < raised:
        return text
    return (
        level[: tail.start()]
        + " " * tail[0].startswith(" ")
        + power[:-raised]
        + power[-raised:].translate(RAISED_DIGITS)
    )


def read_outlines(glyphs: Sequence[Sequence[Floats]], threads: int) -> tuple[str, float]:
    """The text and its chance. Each glyph's outlines are level, in heights of a capital, with the baseline at 0."""
    import cv2

    points = np.vstack([outline for glyph in glyphs for outline in glyph])
    corner = (points[:, 0].min() - 0.3, -0.5 - HEIGHT / CAPITAL / 2)
    width = round((points[:, 0].max() + 0.3 - corner[0]) * CAPITAL)
    canvas = np.full((HEIGHT * FINER, width * FINER), 255, np.uint8)
    for glyph in glyphs:
        cv2.fillPoly(canvas, [np.round((one - corner) * CAPITAL * FINER).astype(np.int32) for one in glyph], 0)
    return _recognised(cv2.resize(canvas, (width, HEIGHT), interpolation=cv2.INTER_AREA).tobytes(), threads)


@lru_cache(maxsize=512)
def _recognised(crop: bytes, threads: int) -> tuple[str, float]:
    """Panels repeat their labels."""
    from exchart.reader.raster.ocr.recogniser import recognise

    reading = recognise(np.frombuffer(crop, np.uint8).reshape(HEIGHT, -1), threads)
    return reading.text, reading.chance
