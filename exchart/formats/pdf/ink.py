"""The page's ink in connected blots. It looks the same whether it was drawn, embedded or scanned."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats, Indices
from exchart.core.rects import Rect
from exchart.formats.pdf.page import Page
from exchart.formats.warp import FAINTEST_INK

# Pixels to a point, at which the letters of a caption stay apart.
DETAIL = 2
# Levels of 255 by which print differs from its paper, and the other side's print, showing through, does not.
_DARK = 70
# Points. A smaller blot may be dust, and a taller or longer one is no letter of running text.
_SPECK, TALLEST, LONG = 1.6, 13, 24
# So many rules may be a chart's grid.
GRID = 4
# Pictures that cover this share of the page are a scan of it.
_SCANNED = 0.8


@dataclass(frozen=True)
class Ink:
    # Left, top, right and bottom of each blot of print.
    dark: Floats
    # The same for pale fills, grid lines and embedded pictures.
    faint: Floats
    scanned: bool

    @property
    def has_drawing(self) -> bool:
        drawings, rules = shapes_among(np.vstack([self.dark, self.faint]))
        return drawings > 0 or rules >= GRID


def ink_on(page: Page) -> Ink:
    size = max(round(page.rect.width * DETAIL), 1), max(round(page.rect.height * DETAIL), 1)
    pixels = page.render(page.rect, size)
    paper = np.median(pixels[::8, ::8].reshape(-1, 3), axis=0)
    red, green, blue = cv2.split(cv2.absdiff(pixels, np.append(paper, 0)))
    strength = cv2.max(cv2.max(red, green), blue)
    scanned = sum(page.rect.share_in(picture.rect) for picture in page.pictures) > _SCANNED
    dark = _blots(strength > _DARK, _is_no_speck)
    if not scanned:
        shown = (picture.rect.common(page.rect) for picture in page.pictures)
        pictures = [rect for rect in shown if min(rect.width, rect.height) >= LONG]
        return Ink(dark, np.vstack([_blots(strength > FAINTEST_INK, _is_no_word), *pictures]), scanned)
    # The scanner's lid and the shadow of the binding.
    sheet = page.rect.grown(-1 - abs(page.slant) * max(page.rect) / 2)
    return Ink(dark[inside(dark, sheet)], np.empty((0, 4)), scanned)


def shapes_among(blots: Floats) -> tuple[int, int]:
    """How many are drawings, and how many are level rules, as a table has them and a grid."""
    width, height = (blots[:, 2:] - blots[:, :2]).T
    # A word may be one blot, and the rule between two columns is tall.
    tall = (height > TALLEST) & (width > 2 + 0.025 * height)
    return int((tall & (np.maximum(width, height) >= LONG)).sum()), int(((width >= 2 * LONG) & ~tall).sum())


def joined(rects: Floats, page: Rect, detail: float) -> Indices:
    """A label for each rectangle, the same for those that touch or overlap."""
    canvas = np.zeros((int(page.height * detail) + 1, int(page.width * detail) + 1), np.uint8)
    cells = (rects * detail).astype(int).clip(0, np.tile(canvas.shape[::-1], 2) - 1)
    for left, top, right, bottom in cells.tolist():
        canvas[top : bottom + 1, left : right + 1] = 1
    return np.asarray(cv2.connectedComponents(canvas, connectivity=4)[1][cells[:, 1], cells[:, 0]], np.intp)


def groups(rects: Floats, labels: Indices) -> list[Floats]:
    order = np.argsort(labels, kind="stable")
    return np.split(rects[order], np.flatnonzero(np.diff(labels[order])) + 1) if len(rects) else []


def bounds(rects: Floats) -> Rect:
    return Rect(*rects[:, :2].min(axis=0).tolist(), *rects[:, 2:].max(axis=0).tolist())


def inside(rects: Floats, frame: Rect) -> NDArray[np.bool_]:
    return np.asarray((rects[:, :2] >= frame[:2]).all(axis=1) & (rects[:, 2:] <= frame[2:]).all(axis=1))


def _blots(mask: Any, keep: Callable[[Floats, Floats, Floats], Any]) -> Floats:
    """Those to `keep`, by their widths, heights and areas."""
    left, top, width, height, area = cv2.connectedComponentsWithStats(mask.view(np.uint8))[2][1:].T / DETAIL
    return np.asarray(np.column_stack([left, top, left + width, top + height])[keep(width, height, area / DETAIL)])


def _is_no_speck(width: Floats, height: Floats, area: Floats) -> Any:
    return np.maximum(width, height) >= _SPECK


def _is_no_word(width: Floats, height: Floats, area: Floats) -> Any:
    """Pale letters run together, so only what is thicker than two lines of them counts, or thinner than one."""
    length = np.maximum(width, height)
    return (np.minimum(width, height) >= LONG) | ((length >= 2 * LONG) & (area < 2.5 * length))
