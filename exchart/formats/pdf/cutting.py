"""A figure's picture: how many pixels it gets, and where its letters lie in them."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from statistics import median

from exchart.core.chart import Source
from exchart.core.errors import InputError
from exchart.core.record import Pixels
from exchart.core.rects import Rect
from exchart.core.words import Role, Word
from exchart.formats.images import WORKING_PIXELS
from exchart.formats.pdf import PdfInput
from exchart.formats.pdf.artwork import Artwork, artwork_in
from exchart.formats.pdf.document import opened
from exchart.formats.pdf.page import Letter, Page

# Pixels to a point for what is drawn: 300 dpi, or what it takes to make small letters so many pixels high.
_DETAIL, _LETTER_HEIGHT = 300 / 72, 18
_MOST_PIXELS = 6_000_000
# A picture that covers this share of a figure is the figure.
_WHOLE = 0.7
# Pixels. PDFium stretches a picture over every pixel that it touches, so it is drawn a hair inside them.
_HAIR = 0.02


def cut_out(page: Page, rect: Rect, letters: Sequence[Letter]) -> tuple[Rect, tuple[int, int]]:
    """The part of the page to draw, and its size. A picture keeps its own pixels, which say how exact it is."""
    most = math.sqrt(_MOST_PIXELS / (rect.width * rect.height))
    whole = (picture for picture in page.pictures if rect.share_in(picture.rect) > _WHOLE)
    picture = max(whole, key=lambda picture: picture.size, default=None)
    if picture and min(picture.size) > 4 * _LETTER_HEIGHT:
        own, (across, down) = picture.rect, picture.size
        pitch = (across - 2 * _HAIR) / own.width, (down - 2 * _HAIR) / own.height
        # Labels that are set over a picture need more pixels than it has.
        if max(pitch) <= most and math.isclose(*pitch, rel_tol=0.02) and len(letters) < 12:
            left, right, width = _on_grid(rect.left, rect.right, own.left, pitch[0])
            top, bottom, height = _on_grid(rect.top, rect.bottom, own.top, pitch[1])
            return Rect(left, top, right, bottom), (width, height)
    tall = median([max(letter.rect.height, letter.rect.width, 1) for letter in letters] or [math.inf])
    detail = min(max(_DETAIL, _LETTER_HEIGHT / tall), most)
    width, height = round(rect.width * detail), round(rect.height * detail)
    # Square pixels keep a circle round.
    return rect._replace(bottom=rect.top + height * rect.width / width), (width, height)


def letters_in(rect: Rect, size: tuple[int, int], letters: Sequence[Letter]) -> tuple[Word, ...]:
    """A word for each, with its place on the baseline for an anchor."""
    zoom = size[0] / rect.width

    def placed(x: float, y: float) -> tuple[float, float]:
        return (x - rect.left) * zoom, (y - rect.top) * size[1] / rect.height

    return tuple(
        Word(text, Role.OTHER, placed(*ink.centre), ink.width * zoom, ink.height * zoom, angle, placed(*origin))
        for text, ink, origin, angle, *_ in letters
    )


def figure_pixels(source: Source) -> Pixels:
    """The picture that a saved chart was read from. Errors name no file."""
    return region_pixels(source.file, source)


def region_pixels(file: PdfInput, source: Source) -> Pixels:
    with _region(file, source) as (page, rect, size):
        return page.render(rect, size)


def figure_artwork(source: Source) -> Artwork:
    """The paths and letters that a saved chart was read from. Errors name no file."""
    with _region(source.file, source) as (page, rect, size):
        return artwork_in(page, rect, size)


@contextmanager
def _region(file: PdfInput, source: Source) -> Iterator[tuple[Page, Rect, tuple[int, int]]]:
    if not (source.page and source.region and source.size):
        raise InputError("the chart does not say where in the PDF its figure is.")
    rect, (width, height) = Rect(*source.region), source.size
    with opened(file) as document:
        sized = min(rect.width, rect.height, width, height) > 0 and width * height <= WORKING_PIXELS
        if not (sized and 0 < source.page <= len(document)):
            raise InputError("the chart's page, region or size does not fit the PDF.")
        yield Page(document[source.page - 1], source.turn), rect, source.size


def _on_grid(start: float, end: float, origin: float, pitch: float) -> tuple[float, float, int]:
    first, last = round((start - origin) * pitch), round((end - origin) * pitch)
    return origin + (first - _HAIR) / pitch, origin + (last - _HAIR) / pitch, last - first
