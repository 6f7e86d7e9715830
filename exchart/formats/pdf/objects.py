"""What a page draws, object by object: its paths, its pictures and where its text is set."""

import ctypes
from ctypes import addressof, c_float, c_int, c_uint
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from pypdfium2 import raw

from exchart.core.record import Floats, Indices
from exchart.core.rects import Rect
from exchart.core.styles import Colour, Style
from exchart.formats.pdf.patterns import pattern_of

# The six numbers of a PDF's matrix.
Matrix = tuple[float, float, float, float, float, float]

LINE, CURVE, MOVE = 0, 1, 2
UNCLIPPED = Rect(-1e9, -1e9, 1e9, 1e9)
# Forms within forms are followed this far.
_DEEPEST_FORM = 15
# A point of a path as PDFium keeps it. A curve takes three in a row.
_SEGMENT = np.dtype({"names": ["xy", "kind", "closes"], "formats": ["2f4", "u1", "?"], "itemsize": 12})
# Of fills, and of strokes.
_Opacity = tuple[float, float]


class Embedded(NamedTuple):
    """A picture, or a gradient, which has no pixels of its own."""

    rect: Rect
    # Its own pixels, across and down the page.
    size: tuple[int, int]
    clip: Rect
    order: int


class Setting(NamedTuple):
    """One run of text, whose letters the page's text layer has."""

    rect: Rect
    style: Style
    clip: Rect
    order: int
    font: str
    drawn: bool


@dataclass(frozen=True)
class Paths:
    """All of a page's paths in a few arrays, since a plot may have 100,000."""

    points: Floats
    # For each point: LINE, CURVE or MOVE, and whether the outline is closed there.
    kinds: NDArray[np.uint8]
    closes: NDArray[np.bool_]
    # For each path: its first point, its place among all of the page's objects, and where its own (0, 0) lies.
    starts: Indices
    orders: Indices
    origins: Floats
    styles: list[Style]
    clips: list[Rect]
    # The step, on the page, to which the file has rounded most coordinates.
    rounding: Floats

    @property
    def boxes(self) -> Floats:
        """Around each path, the control points of its curves included."""
        if not len(self.starts):
            return np.empty((0, 4))
        return np.hstack([np.minimum.reduceat(self.points, self.starts), np.maximum.reduceat(self.points, self.starts)])


@dataclass(frozen=True)
class Objects:
    paths: Paths
    pictures: list[Embedded]
    # By the address of PDFium's object.
    settings: dict[int, Setting]


def objects_on(page: pypdfium2.PdfPage, matrix: Matrix) -> Objects:
    """In the frame that the matrix gives."""
    walk = _Walk(page.pdf.raw)
    for index in range(raw.FPDFPage_CountObjects(page)):
        walk.visit(raw.FPDFPage_GetObject(page.raw, index), matrix, UNCLIPPED, (1, 1), 0)
    return Objects(walk.paths(), walk.pictures, walk.settings)


@dataclass
class _Walk:
    """Uses PDFium's raw calls, since pypdfium2's own objects take ten times as long."""

    document: Any
    count: int = 0
    segments: list[bytes] = field(default_factory=list)
    matrices: list[Matrix] = field(default_factory=list)
    orders: list[int] = field(default_factory=list)
    styles: list[Style] = field(default_factory=list)
    clips: list[Rect] = field(default_factory=list)
    pictures: list[Embedded] = field(default_factory=list)
    settings: dict[int, Setting] = field(default_factory=dict)
    known: dict[Any, Any] = field(default_factory=dict)
    matrix: Any = field(default_factory=raw.FS_MATRIX)
    levels: tuple[c_uint, ...] = field(default_factory=lambda: tuple(c_uint() for _ in range(4)))
    modes: tuple[c_int, ...] = field(default_factory=lambda: (c_int(), c_int()))
    width: c_float = field(default_factory=c_float)

    def visit(self, item: Any, outer: Matrix, clip: Rect, opacity: _Opacity, depth: int) -> None:
        self.count += 1
        kind, clip, own = raw.FPDFPageObj_GetType(item), self._clip(item, outer, clip), self.matrix
        raw.FPDFPageObj_GetMatrix(item, own)
        matrix = _product((own.a, own.b, own.c, own.d, own.e, own.f), outer)
        if kind == raw.FPDF_PAGEOBJ_PATH:
            self._path(item, matrix, clip, opacity)
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            # A group has the opacity of fills, but an open marker may be stamped with none for them.
            fill = self._colour(raw.FPDFPageObj_GetFillColor, item, 1)[3] / 255
            stroke = fill or self._colour(raw.FPDFPageObj_GetStrokeColor, item, 1)[3] / 255
            opacity = min(opacity[0], fill), min(opacity[1], stroke)
            for index in range(raw.FPDFFormObj_CountObjects(item)):
                self.visit(raw.FPDFFormObj_GetObject(item, index), matrix, clip, opacity, depth + 1)
        elif kind == raw.FPDF_PAGEOBJ_TEXT:
            self._text(item, outer, clip, opacity)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            raw.FPDFImageObj_GetImagePixelSize(item, *self.levels[:2])
            width, height = (level.value for level in self.levels[:2])
            size = (width, height) if abs(matrix[0]) > abs(matrix[1]) else (height, width)
            self.pictures.append(Embedded(_moved(Rect(0, 0, 1, 1), matrix), size, clip, self.count))
        elif kind == raw.FPDF_PAGEOBJ_SHADING:
            self.pictures.append(Embedded(_bounds(item, outer).common(clip), (0, 0), clip, self.count))

    def paths(self) -> Paths:
        segments = np.frombuffer(b"".join(self.segments), _SEGMENT)
        counts = np.array([len(one) // _SEGMENT.itemsize for one in self.segments], np.intp)
        matrices, own = np.reshape(self.matrices, (-1, 6)), segments["xy"].astype(float)
        points = np.repeat(matrices[:, 4:], counts, axis=0)
        points += own[:, :1] * np.repeat(matrices[:, :2], counts, axis=0)
        points += own[:, 1:] * np.repeat(matrices[:, 2:4], counts, axis=0)
        starts, orders = np.cumsum(counts) - counts, np.array(self.orders, np.intp)
        rounding = _rounding(own, starts) * np.hypot(matrices[:, 0], matrices[:, 1])
        kinds, closes = segments["kind"], segments["closes"]
        return Paths(points, kinds, closes, starts, orders, matrices[:, 4:], self.styles, self.clips, rounding)

    def _path(self, item: Any, matrix: Matrix, clip: Rect, opacity: _Opacity) -> None:
        filled, stroked = self.modes
        raw.FPDFPath_GetDrawMode(item, filled, stroked)
        fill = stroke = None
        width, dashes, pattern = 0.0, (), ""
        if filled.value:
            fill = self._colour(raw.FPDFPageObj_GetFillColor, item, opacity[0])
            if tile := raw.FPDFPageObj_GetRenderedFillPattern(self.document, item):
                fill, pattern = pattern_of(tile)
        if stroked.value:
            zoom = abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]) ** 0.5
            stroke = self._colour(raw.FPDFPageObj_GetStrokeColor, item, opacity[1])
            raw.FPDFPageObj_GetStrokeWidth(item, self.width)
            width = round(self.width.value * zoom, 3)
            if (count := raw.FPDFPageObj_GetDashCount(item)) > 0:
                raw.FPDFPageObj_GetDashArray(item, lengths := (c_float * count)(), count)
                dashes = tuple(round(length * zoom, 2) for length in lengths) * any(lengths[1::2] or lengths)
        fill, stroke = (colour if colour and colour[3] else None for colour in (fill, stroke))
        if (fill or stroke) and (count := raw.FPDFPath_CountSegments(item)) > 1:
            key = (fill, stroke, width if stroke else 0.0, dashes, pattern)
            self.styles.append(self.known.get(key) or self.known.setdefault(key, Style(*key)))
            self.segments.append(_segments(item, count))
            self.matrices.append(matrix)
            self.orders.append(self.count)
            self.clips.append(clip)

    def _text(self, item: Any, outer: Matrix, clip: Rect, opacity: _Opacity) -> None:
        mode = raw.FPDFTextObj_GetTextRenderMode(item)
        # Modes 0 to 2 fill, stroke or do both, and so do 4 to 6.
        fill = self._colour(raw.FPDFPageObj_GetFillColor, item, opacity[0]) if mode % 4 != 1 else None
        stroke = self._colour(raw.FPDFPageObj_GetStrokeColor, item, opacity[1]) if mode % 4 in (1, 2) else None
        drawn = mode != raw.FPDF_TEXTRENDERMODE_INVISIBLE and any(colour and colour[3] for colour in (fill, stroke))
        setting = Setting(_bounds(item, outer), Style(fill, stroke), clip, self.count, self._font(item), drawn)
        self.settings[addressof(item.contents)] = setting

    def _colour(self, call: Any, item: Any, opacity: float) -> Colour:
        """What is in a translucent form may or may not have been given its opacity already."""
        red, green, blue, alpha = self.levels
        if not call(item, red, green, blue, alpha):
            return 0, 0, 0, round(255 * opacity)
        return red.value, green.value, blue.value, min(alpha.value, round(255 * opacity))

    def _clip(self, item: Any, outer: Matrix, clip: Rect) -> Rect:
        """The rectangle around what shows. Objects share their clips' points, so each is measured once."""
        path = raw.FPDFPageObj_GetClipPath(item)
        for index in range(raw.FPDFClipPath_CountPaths(path)):
            if not (first := raw.FPDFClipPath_GetPathSegment(path, index, 0)):
                continue
            if (key := (addressof(first.contents), outer, clip)) not in self.known:
                numbers = range(raw.FPDFClipPath_CountPathSegments(path, index))
                xs, ys = zip(*(_place(raw.FPDFClipPath_GetPathSegment(path, index, i)) for i in numbers), strict=True)
                self.known[key] = clip.common(_moved(Rect(min(xs), min(ys), max(xs), max(ys)), outer))
            clip = self.known[key]
        return clip

    def _font(self, item: Any) -> str:
        font = raw.FPDFTextObj_GetFont(item)
        if (key := addressof(font.contents) if font else 0) not in self.known:
            raw.FPDFFont_GetBaseFontName(font, name := ctypes.create_string_buffer(128), len(name))
            self.known[key] = f"{name.value.decode('latin-1')}#{len(self.known)}"
        return str(self.known[key])


def _segments(path: Any, count: int) -> bytes:
    """PDFium keeps them in one array, which is copied whole where it has the expected layout: 30 times as fast."""
    if _is_packed():
        return ctypes.string_at(raw.FPDFPath_GetPathSegment(path, 0), count * _SEGMENT.itemsize)
    return _asked_segments(path, count).tobytes()


def _asked_segments(path: Any, count: int) -> NDArray[Any]:
    segments = (raw.FPDFPath_GetPathSegment(path, index) for index in range(count))
    rows = [(_place(one), raw.FPDFPathSegment_GetType(one), raw.FPDFPathSegment_GetClose(one)) for one in segments]
    return np.array(rows, _SEGMENT)


@cache
def _is_packed() -> bool:
    path = raw.FPDFPageObj_CreateNewPath(1, 2)
    raw.FPDFPath_BezierTo(path, 3, 4, 5, 6, 7, 8)
    raw.FPDFPath_LineTo(path, 9, 10)
    raw.FPDFPath_Close(path)
    first, last = (addressof(raw.FPDFPath_GetPathSegment(path, index).contents) for index in (0, 4))
    packed = last - first == 4 * _SEGMENT.itemsize and np.array_equal(
        np.frombuffer(ctypes.string_at(first, 5 * _SEGMENT.itemsize), _SEGMENT), _asked_segments(path, 5)
    )
    raw.FPDFPageObj_Destroy(path)
    return packed


def _rounding(own: Floats, starts: Indices) -> Floats:
    """For each path, the largest power of ten of which its coordinates are multiples, or what 32 bits can hold."""
    if not len(starts):
        return np.empty(0)
    first = own[np.minimum(starts[:, None] + np.arange(2), len(own) - 1)].reshape(-1, 4)
    noise = 2e-7 * np.maximum(abs(first).max(axis=1), 100)
    steps = 10.0 ** np.arange(-3, 1)[:, None]
    fits = abs(first - np.round(first / steps[..., None]) * steps[..., None]).max(axis=2) < noise
    return np.asarray(np.maximum(np.where(fits, steps, 0).max(axis=0), noise))


def _place(segment: Any) -> tuple[float, float]:
    raw.FPDFPathSegment_GetPoint(segment, x := c_float(), y := c_float())
    return x.value, y.value


def _bounds(item: Any, outer: Matrix) -> Rect:
    raw.FPDFPageObj_GetBounds(item, *(sides := [c_float() for _ in range(4)]))
    return _moved(Rect(*(side.value for side in sides)), outer)


def _product(inner: Matrix, outer: Matrix) -> Matrix:
    (a, b, c, d, e, f), (g, h, i, j, k, m) = inner, outer
    return a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + m


def _moved(rect: Rect, matrix: Matrix) -> Rect:
    a, b, c, d, e, f = matrix
    xs, ys = zip(*((a * x + c * y + e, b * x + d * y + f) for x in rect[::2] for y in rect[1::2]), strict=True)
    return Rect(min(xs), min(ys), max(xs), max(ys))
