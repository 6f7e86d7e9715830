"""The figures on a page, each as a picture with its caption and its letters."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from exchart.core.chart import Source
from exchart.core.record import Floats, Pixels
from exchart.core.rects import Rect, around
from exchart.core.words import Word
from exchart.formats.pdf import PdfInput, is_svg
from exchart.formats.pdf.artwork import Artwork, artwork_in
from exchart.formats.pdf.captions import LineReader, caption_of, has_label
from exchart.formats.pdf.contents import is_whole
from exchart.formats.pdf.cutting import cut_out, letters_in, region_pixels
from exchart.formats.pdf.document import as_pdf, opened
from exchart.formats.pdf.ink import LONG, Ink, bounds, ink_on, inside
from exchart.formats.pdf.lines import Line, Paragraph, inked_lines, paragraphs_of, slant_of, typeset_lines, uprightness
from exchart.formats.pdf.page import Page, Turn, without
from exchart.formats.pdf.regions import CAPTION_GAP, Region, regions_in

# Reads a line of text in a picture that is `_LINE_HEIGHT` high.
Recogniser = Callable[[Pixels], str]

_LINE_HEIGHT = 48
# Points. A page longer than A3 is a poster, or a scan that counts its pixels as points, and is laid out as if A4.
_LONGEST_PAGE, _A4 = 1250, 842
# Radians. A scan that is less askew keeps its lines apart as it is.
_LEVEL = 0.003
# A page without prose is one figure, as a plotting program saves it, if drawings take this share of it.
_FILLED = 0.35
# Letters cover 2 or 3% of a chart. Where they cover this share and there is no caption, it is an equation or a note.
_MOST_LETTERS = 0.06
# Points and letters: a sheet of paper is wider, and a page of text has more.
_NARROWEST_PAPER, _LONGEST_LABELS = 580, 600
# A sheet is at least so many times as high as it is wide, and a book's page so many points wide.
_SHEET, _SMALLEST_BOOK = 1.25, 290
# No chart is drawn with fewer paths than this, if all are rules of so many points.
_FEWEST_PATHS, _THICKEST_RULE = 4, 2
_TURNS: tuple[Turn, ...] = (0, 270, 180, 90)


@dataclass(frozen=True)
class Figure:
    file: PdfInput
    # With the page, the place on it and the caption, but no file.
    source: Source
    # From the text layer, a word for each letter.
    letters: tuple[Word, ...]
    # It has no caption and is not all of its page, so it may be any ornament or formula.
    stray: bool
    # What is drawn and typeset in it. A scan has none.
    artwork: Artwork | None
    # The page's instructions break off, so that some of it may be missing.
    damaged: bool

    @property
    def is_page(self) -> bool:
        """Whether it is all of its page, as a plotting program saves a chart."""
        return not (self.stray or self.source.caption)

    @cached_property
    def pixels(self) -> Pixels:
        """Drawn only when asked for, which a figure that is read from its paths seldom is."""
        return region_pixels(self.file, self.source)


def figures_on(file: PdfInput, number: int, recognise: Recogniser) -> list[Figure]:
    """All that is drawn and is no table with a caption: photographs and diagrams too. Errors name no file."""
    alone, file = is_svg(file), as_pdf(file)
    with opened(file) as document:
        damaged = not (alone or is_whole(file, number))
        handle = document[number - 1]
        longest = max(handle.get_size())
        page = Page(handle, zoom=_A4 / longest if longest > _LONGEST_PAGE else 1)
        if alone or _is_one_drawing(page, len(document)):
            return [_figure(file, page, number, Region(page.rect), None, scanned=False, damaged=damaged)]
        if _is_only_text(page):
            return []
        ink = ink_on(page)
        figures = _laid_out(file, page, number, ink, recognise, damaged) if ink.has_drawing else []
        if _is_one_picture(page, ink) and not any(one.source.caption for one in figures):
            return [_figure(file, page, number, Region(page.rect), None, scanned=True, damaged=damaged)]
        return figures


def _laid_out(file: PdfInput, page: Page, number: int, ink: Ink, recognise: Recogniser, damaged: bool) -> list[Figure]:
    """The figures among a page's text, once it is upright and level."""
    if turn := _turn(page, ink):
        page = replace(page, turn=turn)
        ink = ink_on(page)
    if ink.scanned and abs(slant := slant_of(ink.dark, page.rect)) > _LEVEL:
        page = replace(page, slant=slant)
        ink = ink_on(page)
    read = partial(_read, page, recognise)
    return [_figure(file, page, number, one, read, ink.scanned, damaged) for one in _regions(page, ink, read)]


def _is_one_picture(page: Page, ink: Ink) -> bool:
    """A picture that was saved as a PDF has few letters, and its page is no upright sheet of paper."""
    sheet = page.rect.height > _SHEET * page.rect.width and page.rect.width > _SMALLEST_BOOK
    return ink.scanned and not sheet and 0 < len(ink.dark) < _LONGEST_LABELS


def _is_one_drawing(page: Page, count: int) -> bool:
    """A file of one small page without a caption is a figure as a plotting program saves it."""
    if count > 1 or page.pictures or not len(page.objects.paths.starts):
        return False
    text = "".join(letter.text for letter in page.letters)
    boxes = page.objects.paths.boxes
    filled = page.rect.share_in(bounds(boxes)) > _FILLED
    few = sum(map(str.isalpha, text)) < _LONGEST_LABELS
    return filled and few and not has_label(text) and min(page.rect[2:]) < _NARROWEST_PAPER


def _is_only_text(page: Page) -> bool:
    """With at most its paper and a few rules, such as a footnote's. Such a page need not be rendered."""
    boxes = page.objects.paths.boxes
    boxes = boxes[(abs(boxes - page.rect) > _THICKEST_RULE).any(axis=1)]
    thin = (boxes[:, 2:] - boxes[:, :2]).min(axis=1) < _THICKEST_RULE
    return not page.pictures and len(boxes) < _FEWEST_PATHS and bool(thin.all())


def _turn(page: Page, ink: Ink) -> Turn:
    """What makes most of the text level, as for a wide figure that is printed sideways."""
    if not ink.scanned:
        texts = dict.fromkeys(_TURNS, "")
        for letter in page.letters:
            texts[_TURNS[round(letter.angle / (math.pi / 2)) % 4]] += letter.text
        # A chart may have as many letters on its side as level ones, but no caption.
        weights = {turn: len(text) * (10 if has_label(text) else 1) for turn, text in texts.items()}
        return max(_TURNS, key=lambda turn: weights[turn] if turn else 3 * weights[0] + 60)
    level = uprightness(ink.dark, page.rect)
    rising = uprightness(ink.dark[:, [1, 0, 3, 2]], Rect(0, 0, page.rect.height, page.rect.width))
    if abs(rising) > 1.5 * abs(level):
        return 90 if rising > 0 else 270
    # Capitals and digits do not show which way is up, and a page of them is hardly ever upside down.
    return 180 if level < -500 else 0


def _regions(page: Page, ink: Ink, read: LineReader) -> list[Region]:
    # An OCR layer takes parts of charts for words, so a scan's lines come from its ink.
    lines = [] if ink.scanned else typeset_lines(without(page.letters, (not one.drawn for one in page.letters)))
    lettering = np.zeros(len(ink.dark), bool)
    for line in lines:
        lettering |= inside(ink.dark, line.rect.grown(1))
    lettering |= _pieced_together(ink.dark, lines)
    paragraphs = paragraphs_of([*lines, *inked_lines(ink.dark[~lettering], page.rect)])
    blots = np.vstack([ink.dark[~lettering], ink.faint])
    drawings = [Rect(*blot) for blot in blots[(blots[:, 2:] - blots[:, :2]).max(axis=1) >= LONG].tolist()]
    found = (caption_of(one, paragraphs, read) for one in paragraphs if _may_be_caption(one, drawings))
    captions = [caption for caption in found if caption]
    parts = {id(part) for caption in captions for part in caption.parts}
    prose = [one.rect for one in paragraphs if id(one) not in parts and _is_body(one, drawings, read)]
    # The brackets and integral signs of an equation are no drawings.
    small = ink.dark[lettering & (ink.dark[:, 3] - ink.dark[:, 1] < LONG)]
    regions = regions_in(np.vstack([blots, small]), page.rect, prose, captions)
    if not (prose or captions) and regions and page.rect.share_in(around(one.rect for one in regions)) > _FILLED:
        return [Region(page.rect)]
    return [one for one in regions if one.caption or _share_of(ink.dark[lettering], one.rect) < _MOST_LETTERS]


def _pieced_together(blots: Floats, lines: Sequence[Line]) -> NDArray[np.bool_]:
    """A matrix's tall brackets, which are several letters one over the other."""
    rects, (width, height) = np.array([line.rect for line in lines]).reshape(-1, 4), (blots[:, 2:] - blots[:, :2]).T
    pieced = np.zeros(len(blots), bool)
    for index in np.flatnonzero((height >= LONG) & (width < LONG)):
        common = np.minimum(rects[:, 2:], blots[index, 2:]) - np.maximum(rects[:, :2], blots[index, :2])
        pieced[index] = common[(common > 0).all(axis=1), 1].sum() > 0.9 * height[index]
    return pieced


def _share_of(blots: Floats, rect: Rect) -> float:
    own = blots[inside(blots, rect)]
    return float((own[:, 2:] - own[:, :2]).prod(axis=1).sum()) / (rect.width * rect.height)


def _may_be_caption(paragraph: Paragraph, drawings: Sequence[Rect]) -> bool:
    """Recognising text is slow, so it is spared what is far from every drawing, and the short labels in one."""
    first = paragraph.lines[0]
    if first.text is not None:
        return True
    gap = min((paragraph.rect.gap(drawing) for drawing in drawings), default=math.inf)
    return gap < CAPTION_GAP and (first.is_long or (gap > first.size and first.rect.width > 2.5 * first.size))


def _is_body(paragraph: Paragraph, drawings: Sequence[Rect], read: LineReader) -> bool:
    """And not a chart's labels, a note in it, or rows of markers or hatching that pass for letters."""
    rect, first = paragraph.rect, paragraph.lines[0]
    if not paragraph.is_prose:
        return False
    # Thin bars between their labels and their values pass for letters.
    bars = (one for one in drawings if rect.holds(one) and 0.5 * first.size < one.height < 1.5 * first.size)
    if first.text is None and len(paragraph.lines) < 4 and len({round(one.left) for one in bars}) == 1:
        return False
    if not (frames := [drawing.width for drawing in drawings if rect.share_in(drawing) > 0.9]):
        axes = (one for one in drawings if one.common(rect).width > 0.9 * rect.width and rect.width < 30 * first.size)
        return len(paragraph.lines) > 2 or not any(abs(rect.top - one.bottom) < first.size for one in axes)
    fills = len(paragraph.lines) > 3 or rect.width > 0.8 * min(frames)
    return fills and len(re.findall(r"[^\W\d_]{3,}", read(first, first.rect))) > 2


def _read(page: Page, recognise: Recogniser, line: Line, rect: Rect) -> str:
    if line.text is not None and rect.left > line.rect.left - line.size:
        return line.text
    band = rect._replace(top=line.baseline - 0.75 * line.size, bottom=line.baseline + 0.25 * line.size)
    if text := "".join(letter.text for letter in page.letters if band.gap(Rect(*letter.rect.centre * 2)) <= 0):
        return text.strip()
    rect = rect.grown(0.25 * line.size)
    return recognise(page.render(rect, (max(round(rect.width * _LINE_HEIGHT / rect.height), 16), _LINE_HEIGHT)))


def _figure(
    file: PdfInput, page: Page, number: int, region: Region, read: LineReader | None, scanned: bool, damaged: bool
) -> Figure:
    letters = [] if scanned else [one for one in page.letters if one.drawn and region.rect.holds(one.rect)]
    # The reader levels a chart by its own axes, so a scan's pixels need not be blurred for it.
    rect, size = cut_out(replace(page, slant=0) if page.slant else page, page.askew(region.rect), letters)
    caption = region.caption.text(read, rect) if region.caption and read else ""
    place = Rect(*(round(side, 4) for side in rect.scaled(1 / page.zoom)))
    source = Source(size=size, page=number, caption=caption, region=place, turn=page.turn)
    artwork = None if scanned else artwork_in(page, rect, size)
    stray = not caption and region.rect != page.rect
    return Figure(file, source, letters_in(rect, size, letters), stray, artwork, damaged)
