"""Reading a line that the text layer does not name, from its outlines or from the figure's picture."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from exchart.core.record import Floats, Move, Pixels
from exchart.reader.scene import CAPITALS, Text

# Pixels: the height of the recogniser's input, and that of a capital in it.
HEIGHT, CAPITAL = 48, 27
# Outlines are filled at this many times the size, so that their edges come out grey.
FINER = 4


def read_in_picture(text: Text, pixels: Pixels, threads: int) -> Text:
    import cv2

    zoom = CAPITAL / (CAPITALS * text.size)
    size = round(text.width * zoom) + CAPITAL // 2, HEIGHT
    move = Move.of(zoom, -text.angle, np.subtract(text.centre, 0.5), np.divide(size, 2))
    crop = cv2.warpAffine(pixels, move.matrix, size, flags=cv2.INTER_CUBIC, borderValue=(255, 255, 255)).min(axis=2)
    read, chance = _recognised(crop.tobytes(), threads)
    return replace(text, text=read, chance=chance, words=())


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
    from exchart.reader.recogniser import recognise

    reading = recognise(np.frombuffer(crop, np.uint8).reshape(HEIGHT, -1), threads)
    return reading.text, reading.chance
