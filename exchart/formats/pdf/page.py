"""One page as PDFium gives it: its pixels, its letters and its embedded pictures, all in one frame."""

import math
from collections.abc import Iterator
from ctypes import c_double, c_int
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
import pypdfium2
from pypdfium2 import PdfMatrix, raw

from exchart.core.record import Pixels, Point
from exchart.formats.pdf.rects import Rect

Turn = Literal[0, 90, 180, 270]

# Forms within forms are followed this far.
_DEEPEST_FORM = 15
# PDFium converts to whole pixels, so it is asked about a page that has this many to a point.
_FINE = 1000


class Letter(NamedTuple):
    # With the space that follows it, if one does.
    text: str
    # Around its ink.
    rect: Rect
    # Where it stands on its baseline.
    origin: Point
    # Its direction of reading in radians, clockwise on the screen.
    angle: float
    # An OCR layer's letters are not drawn.
    drawn: bool


class Embedded(NamedTuple):
    rect: Rect
    # Its own pixels, across and down the page.
    size: tuple[int, int]


@dataclass(frozen=True)
class Page:
    """The page as a viewer shows it, turned clockwise and zoomed. Without a zoom, places are in points."""

    handle: pypdfium2.PdfPage
    turn: Turn = 0
    zoom: float = 1
    # By how much a scan lies askew, in radians clockwise. It is levelled about its centre.
    slant: float = 0

    @cached_property
    def rect(self) -> Rect:
        width, height = self.handle.get_size()
        return (Rect(0, 0, height, width) if self.turn % 180 else Rect(0, 0, width, height)).scaled(self.zoom)

    def render(self, rect: Rect, size: tuple[int, int]) -> Pixels:
        """Without annotations, which would put somebody's highlights and notes into the figure."""
        width, height = size
        matrix = self._from_shown.translate(-rect.left, -rect.top).scale(width / rect.width, height / rect.height)
        bitmap = pypdfium2.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR, rev_byteorder=True)
        try:
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
            clip = raw.FS_RECTF(0, 0, width, height)
            raw.FPDF_RenderPageBitmapWithMatrix(bitmap, self.handle, matrix, clip, raw.FPDF_REVERSE_BYTE_ORDER)
            return np.array(bitmap.to_numpy())
        finally:
            bitmap.close()

    def askew(self, rect: Rect) -> Rect:
        """Around where this lies before the page is levelled."""
        return Rect(*self._turning(self.slant).on_rect(*rect)).common(self.rect)

    @cached_property
    def letters(self) -> list[Letter]:
        """In the order in which they are written."""
        text = self.handle.get_textpage()
        letters: list[Letter] = []
        for index in range(text.count_chars()):
            code = raw.FPDFText_GetUnicode(text, index)
            # PDFium gives a hyphen at the end of a line as 2.
            letter = "-" if code == 2 else chr(code) if code < 0x110000 else "\0"
            if not letter.isspace():
                letters.append(self._letter(text, index, letter if letter.isprintable() else "\ufffd"))
            elif letters and not letters[-1].text.endswith(" ") and _is_space(text, index):
                letters[-1] = letters[-1]._replace(text=letters[-1].text + " ")
        text.close()
        _, _, width, height = self.rect
        return [letter for letter in letters if 0 <= letter.origin[0] <= width and 0 <= letter.origin[1] <= height]

    @cached_property
    def pictures(self) -> list[Embedded]:
        pictures = []
        for image, outer in _images(self.handle, PdfMatrix()):
            matrix = image.get_matrix().multiply(outer).multiply(self._from_content)
            width, height = image.get_px_size()
            size = (width, height) if abs(matrix.a) > abs(matrix.b) else (height, width)
            pictures.append(Embedded(Rect(*matrix.on_rect(0, 0, 1, 1)), size))
        return pictures

    def _letter(self, text: pypdfium2.PdfTextPage, index: int, letter: str) -> Letter:
        matrix, own, x, y = self._from_content, raw.FS_MATRIX(), c_double(), c_double()
        raw.FPDFText_GetMatrix(text, index, own)
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        angle = math.atan2(own.a * matrix.b + own.b * matrix.d, own.a * matrix.a + own.b * matrix.c)
        mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(text, index))
        # Two corners do, since a page is turned by little but right angles. `on_rect` is slow.
        left, bottom, right, top = text.get_charbox(index)
        (x0, y0), (x1, y1) = matrix.on_point(left, bottom), matrix.on_point(right, top)
        rect = Rect(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
        return Letter(letter, rect, matrix.on_point(x.value, y.value), angle, mode != raw.FPDF_TEXTRENDERMODE_INVISIBLE)

    @cached_property
    def _from_shown(self) -> PdfMatrix:
        width, height = self.handle.get_size()
        turns = {90: (0, 1, -1, 0, height, 0), 180: (-1, 0, 0, -1, width, height), 270: (0, -1, 1, 0, 0, width)}
        return PdfMatrix(*turns.get(self.turn, ())).scale(self.zoom, self.zoom).multiply(self._turning(-self.slant))

    def _turning(self, angle: float) -> PdfMatrix:
        (x, y), cos, sin = self.rect.centre, math.cos(angle), math.sin(angle)
        return PdfMatrix().translate(-x, -y).multiply(PdfMatrix(cos, sin, -sin, cos, x, y))

    @cached_property
    def _from_content(self) -> PdfMatrix:
        """Letters and pictures are placed before the page's own crop and rotation, and from the bottom up."""
        width, height = (round(side * _FINE) for side in self.handle.get_size())

        def shown(x: float, y: float) -> Any:
            across, down = c_int(), c_int()
            raw.FPDF_PageToDevice(self.handle, 0, 0, width, height, 0, x, y, across, down)
            return np.array([across.value, down.value]) / _FINE

        origin = shown(0, 0)
        across, up = ((shown(*point) - origin) / 1000 for point in ((1000, 0), (0, 1000)))
        return PdfMatrix(*across.tolist(), *up.tolist(), *origin.tolist()).multiply(self._from_shown)


def _is_space(text: pypdfium2.PdfTextPage, index: int) -> bool:
    """PDFium makes spaces up, since TeX writes none, and also puts them between letters that are placed one by one."""
    if raw.FPDFText_IsGenerated(text, index) != 1:
        return True
    after = next((i for i in range(index, text.count_chars()) if raw.FPDFText_IsGenerated(text, i) != 1), index)
    before = next(i for i in range(index, -1, -1) if raw.FPDFText_IsGenerated(text, i) != 1)
    one, other = (Rect(*text.get_charbox(i, loose=True)) for i in (before, after))
    return one.gap(other) > 0.12 * max(one.width, one.height)


def _images(
    page: pypdfium2.PdfPage, outer: PdfMatrix, form: Any = None, depth: int = 0
) -> Iterator[tuple[pypdfium2.PdfImage, PdfMatrix]]:
    """Each with the matrix of the forms around it. `get_objects` is too slow for a plot of 100,000 paths."""
    count = raw.FPDFFormObj_CountObjects(form) if form else raw.FPDFPage_CountObjects(page)
    for index in range(count):
        found = raw.FPDFFormObj_GetObject(form, index) if form else raw.FPDFPage_GetObject(page, index)
        kind = raw.FPDFPageObj_GetType(found)
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            yield pypdfium2.PdfObject(found, page=page), outer
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            inner = pypdfium2.PdfObject(found, page=page).get_matrix().multiply(outer)
            yield from _images(page, inner, found, depth + 1)
