"""Labels that a file gives as small pictures, as some printer drivers do with text."""

from collections.abc import Callable, Sequence

import numpy as np

from exchart.core.record import Pixels
from exchart.core.rects import Rect
from exchart.core.styles import Style, is_white
from exchart.formats.pdf.artwork import Artwork
from exchart.reader.scene import BLACK, Shape, Text
from exchart.reader.vector.outlined_text import outlined_texts

# Points. A wider picture is more than a label, and an axis has at least so many labels.
WIDEST, FEWEST = 45, 3
# The letters are traced at this many times their size.
FINER = 3


def pictured_texts(
    artwork: Artwork, shapes: Sequence[Shape], known: Sequence[Text], pixels: Callable[[], Pixels], threads: int
) -> list[Text]:
    """Their ink is traced, and then read as outlines are."""
    rects = [one.rect.common(one.clip) for one in artwork.pictures if all(one.size)]
    rects = [rect for rect in rects if 0 < min(rect.width, rect.height) < WIDEST * artwork.zoom]
    if not FEWEST <= len(rects) < 2000 or len(shapes) > 5000:
        return []
    import cv2

    grey = pixels().min(axis=2)
    own = np.zeros(grey.shape, np.uint8)
    for rect in rects:
        cv2.rectangle(own, *_corners(rect.grown(1)), 1, -1)
    for shape in shapes:
        if shape.style.stroke or (not is_white(shape.style.fill) and shape.size < WIDEST * artwork.zoom):
            outline = np.round(shape.points).clip(-1e6, 1e6).astype(np.int32)
            cv2.polylines(own, [outline], shape.closed, 0, min(round(shape.style.width) + 3, 99))
            cv2.fillPoly(own, [outline], 0) if shape.symbol or not shape.style.stroke else None
    for text in known:
        cv2.rectangle(own, *_corners(text.box.grown(0.25 * text.size)), 0, -1)
    ink = cv2.resize(
        np.where(own, 255 - grey, 0).astype(np.uint8), None, fx=FINER, fy=FINER, interpolation=cv2.INTER_CUBIC
    )
    contours, _ = cv2.findContours((ink > 127).view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    outlines = [(cv2.approxPolyDP(one, 1, True)[:, 0] + 0.5) / FINER for one in contours if len(one) > 4 * FINER]
    if len(outlines) > 3000:
        return []
    glyphs = [Shape.through(outline, Style(BLACK), closed=True) for outline in outlines if len(outline) > 2]
    # Word by word, where letters that nearly touch are one word.
    reach = max(round(np.median([glyph.size for glyph in glyphs] or [1]) / 2), 1)
    near = cv2.dilate(((grey < 128) & (own > 0)).view(np.uint8), np.ones((reach, reach), np.uint8))
    words = cv2.connectedComponents(near)[1]
    glyphs.sort(key=lambda glyph: (words[int(glyph.points[0, 1]), int(glyph.points[0, 0])], glyph.box.left))
    return outlined_texts(glyphs, artwork.zoom, threads)[0]


def _corners(rect: Rect) -> tuple[tuple[int, int], tuple[int, int]]:
    return (round(rect.left), round(rect.top)), (round(rect.right), round(rect.bottom))
