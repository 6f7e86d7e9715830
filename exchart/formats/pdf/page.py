"""One page as PDFium gives it: its pixels, its letters, its paths and its embedded pictures, all in one frame."""

import math
from collections.abc import Iterable, Sequence
from ctypes import addressof, c_double, c_float, c_int
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
import pypdfium2
from pypdfium2 import PdfMatrix, raw

from exchart.core.record import Pixels, Point
from exchart.core.rects import Rect
from exchart.formats.pdf.hidden import are_hidden
from exchart.formats.pdf.objects import Embedded, Objects, Setting, objects_on

Turn = Literal[0, 90, 180, 270]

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
    # The font's.
    size: float
    setting: Setting
    # From its origin to that of a letter that would follow it, where it is not slanted.
    advance: float
    # Where the hidden letters that follow it in its line end.
    hidden_until: float = 0

    @property
    def drawn(self) -> bool:
        """An OCR layer's letters are not."""
        return self.setting.drawn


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
    def objects(self) -> Objects:
        return objects_on(self.handle, self._from_content.get())

    @cached_property
    def letters(self) -> list[Letter]:
        """In the order in which they are written, without those that are clipped away or painted over."""
        text = self.handle.get_textpage()
        letters: list[Letter] = []
        for index in range(text.count_chars()):
            code = raw.FPDFText_GetUnicode(text.raw, index)
            # PDFium gives a hyphen at the end of a line as 2.
            letter = "-" if code == 2 and raw.FPDFText_IsHyphen(text, index) else chr(code) if code < 0x110000 else "\0"
            if not letter.isspace() or _has_ink(text, index):
                letters += self._letter(
                    text, index, letter if letter.isprintable() and not letter.isspace() else "\ufffd"
                )
            elif letters and not letters[-1].text.endswith(" ") and _is_space(text, index):
                letters[-1] = letters[-1]._replace(text=letters[-1].text + " ")
        text.close()
        _, _, width, height = self.rect
        letters = [letter for letter in letters if 0 <= letter.origin[0] <= width and 0 <= letter.origin[1] <= height]
        rects, settings = [letter.rect for letter in letters], [letter.setting for letter in letters]
        return without(letters, are_hidden(rects, settings, self.objects, self._covers))

    @property
    def pictures(self) -> list[Embedded]:
        return [picture for picture in self.objects.pictures if all(picture.size)]

    @property
    def _covers(self) -> list[Rect]:
        """Annotations that black words out."""
        covers = []
        for index in range(raw.FPDFPage_GetAnnotCount(self.handle)):
            note, box = raw.FPDFPage_GetAnnot(self.handle, index), raw.FS_RECTF()
            kind = raw.FPDFAnnot_GetSubtype(note)
            filled = kind == raw.FPDF_ANNOT_SQUARE and raw.FPDFAnnot_HasKey(note, b"IC")
            raw.FPDFAnnot_GetNumberValue(note, b"CA", opacity := c_float(1))
            if (kind == raw.FPDF_ANNOT_REDACT or (filled and opacity.value > 0.9)) and raw.FPDFAnnot_GetRect(note, box):
                covers.append(Rect(*self._from_content.on_rect(box.left, box.bottom, box.right, box.top)))
            raw.FPDFPage_CloseAnnot(note)
        return covers

    def _letter(self, text: pypdfium2.PdfTextPage, index: int, letter: str) -> list[Letter]:
        """None for one that PDFium made up."""
        owner = raw.FPDFText_GetTextObject(text.raw, index)
        if not owner or not (setting := self.objects.settings.get(addressof(owner.contents))):
            return []
        matrix, own, x, y = self._from_content, raw.FS_MATRIX(), c_double(), c_double()
        raw.FPDFText_GetMatrix(text.raw, index, own)
        raw.FPDFText_GetCharOrigin(text.raw, index, x, y)
        size = raw.FPDFText_GetFontSize(text.raw, index)
        angle = math.atan2(size * (own.a * matrix.b + own.b * matrix.d), size * (own.a * matrix.a + own.b * matrix.c))
        size = abs(size * (own.a * own.d - own.b * own.c)) / (math.hypot(own.a, own.b) or 1) * self.zoom
        # Two corners do, since a page is turned by little but right angles. `on_rect` is slow.
        left, bottom, right, top = text.get_charbox(index)
        (x0, y0), (x1, y1) = matrix.on_point(left, bottom), matrix.on_point(right, top)
        rect = Rect(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
        raw.FPDFText_GetLooseCharBox(text.raw, index, place := raw.FS_RECTF())
        advance = (place.right - place.left if abs(own.a) > abs(own.b) else place.top - place.bottom) * self.zoom
        return [Letter(letter, rect, matrix.on_point(x.value, y.value), angle, size, setting, advance)]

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


def _has_ink(text: pypdfium2.PdfTextPage, index: int) -> bool:
    """A font that does not name its letters may have one in the place of a space or a tab."""
    if raw.FPDFText_IsGenerated(text.raw, index):
        return False
    left, bottom, right, top = text.get_charbox(index)
    return bool(min(right - left, top - bottom) > 0.5)


def _is_space(text: pypdfium2.PdfTextPage, index: int) -> bool:
    """PDFium makes spaces up, since TeX writes none, and also puts them between letters that are placed one by one."""
    if raw.FPDFText_IsGenerated(text, index) != 1:
        return True
    after = next((i for i in range(index, text.count_chars()) if raw.FPDFText_IsGenerated(text, i) != 1), index)
    before = next(i for i in range(index, -1, -1) if raw.FPDFText_IsGenerated(text, i) != 1)
    one, other = (Rect(*text.get_charbox(i, loose=True)) for i in (before, after))
    return one.gap(other) > 0.12 * max(one.width, one.height)


def without(letters: Sequence[Letter], hidden: Iterable[object]) -> list[Letter]:
    """Each that is left says how far hidden ones follow it, so that its line goes on beyond them."""
    shown: list[Letter] = []
    for letter, is_hidden in zip(letters, hidden, strict=True):
        if not is_hidden:
            shown.append(letter)
        elif shown and abs(letter.origin[1] - shown[-1].origin[1]) < 2 * letter.size:
            shown[-1] = shown[-1]._replace(hidden_until=letter.rect.right)
    return shown
