"""Captions that stand on the page after their figure, or run on there."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from exchart.core.rects import Rect, around
from exchart.core.source import Source
from exchart.formats.pdf import PdfInput, is_svg
from exchart.formats.pdf.captions import joined, starts_with_label
from exchart.formats.pdf.document import opened
from exchart.formats.pdf.figures import Figure
from exchart.formats.pdf.lines import Paragraph, paragraphs_of, typeset_lines
from exchart.formats.pdf.page import Page

_OVERLEAF = re.compile(
    r"\(?(?:Fig\w*\.? ?\d+\.? )?(?:(?:see )?(?:legend|caption) (?:continue[ds] )?|continue[ds] )"
    r"on (?:the )?(?:next|following) page\.?\)?",
    re.IGNORECASE,
)
_BACK = re.compile(r"[◂◀◄]|\(see figure on (?:the )?previous page\.?\)", re.IGNORECASE)
_CONTINUED = re.compile(r"Fig\w*\.? ?(\d+)\W*(?:continued|cont\b)\W*?(?= |$)", re.IGNORECASE)
# Shares of the page: a smaller drawing is no figure, a larger one fills it, and a caption that is pushed over is high.
_LARGE, _WHOLE_PAGE, _TOP = 0.1, 0.45, 0.25


def with_next_page(
    file: PdfInput, number: int, figures: Sequence[Figure], figures_on_next: Callable[[], Sequence[Figure]]
) -> list[Figure]:
    """The figures of a page, the last of them with what the next page has of its caption."""
    if not figures or is_svg(file):
        return list(figures)
    last = max(figures, key=lambda figure: (figure.source.region or (0,))[-1]).source
    with opened(file) as document:
        if number == len(document) or not last.region:
            return list(figures)
        here, following = Page(document[number - 1], last.turn), Page(document[number])
        share = here.rect.share_in(Rect(*last.region))
        whole = here.rect.share_in(around(Rect(*one.source.region) for one in figures if one.source.region))
        runs_on = bool(_OVERLEAF.search(" ".join(here.handle.get_textpage().get_text_range().split())))
        if not runs_on and (last.caption or max(share, whole - _WHOLE_PAGE) < _LARGE):
            return list(figures)
        paragraphs, height = paragraphs_of(typeset_lines(following.letters)), following.rect.height
    paragraphs.sort(key=lambda one: one.rect.top)
    begun = _OVERLEAF.sub("", last.caption).strip()
    if len(begun.split()) > 3:
        caption = f"{begun} {_rest(last, paragraphs, height)}".strip()
    else:
        lowest = height if runs_on or whole > _WHOLE_PAGE else _TOP * height
        caption = _whole(last, paragraphs, lowest, figures_on_next) or last.caption
    # The panels of a figure that fills its page may have been cut out one by one.
    together = all(one.source.caption == last.caption for one in figures) and (last.caption or whole > _WHOLE_PAGE)
    return [
        replace(one, source=one.source.but(caption=caption), stray=one.stray and not caption)
        if together or one.source is last
        else one
        for one in figures
    ]


def _whole(
    source: Source, paragraphs: Sequence[Paragraph], lowest: float, figures_on_next: Callable[[], Sequence[Figure]]
) -> str:
    """The first caption that has the figure's number or, if that is not known, no figure on its own page."""
    for paragraph, following in zip(paragraphs, [*paragraphs[1:], None], strict=False):
        text = _BACK.sub("", whole := _text(paragraph)).strip()
        if not starts_with_label(text, of_figure=True) or (paragraph.rect.top > lowest and text == whole):
            continue
        number = Source(caption=text).figure
        if number == source.figure if source.figure else all(one.source.figure != number for one in figures_on_next()):
            # A title may stand on a line of its own.
            titled = following and len(paragraph.lines) == 1 and _is_right_under(following, paragraph)
            return f"{text} {_text(following)}" if following and titled else text
    return ""


def _rest(source: Source, paragraphs: Sequence[Paragraph], height: float) -> str:
    """What follows `Figure 2 continued`, or else the prose at the top of the page."""
    for paragraph in paragraphs:
        if (label := _CONTINUED.match(text := _text(paragraph))) and label[1] == source.figure:
            under = (_text(one) for one in paragraphs if _is_right_under(one, paragraph))
            return text[label.end() :].strip() or next(under, "")
    return next(
        (_text(one) for one in paragraphs if one.lines[0].is_long and one.is_prose and one.rect.top < _TOP * height), ""
    )


def _is_right_under(paragraph: Paragraph, other: Paragraph) -> bool:
    size = other.lines[0].size
    return (
        0 < paragraph.rect.top - other.rect.centre[1] < 1.6 * size and abs(paragraph.rect.left - other.rect.left) < size
    )


def _text(paragraph: Paragraph) -> str:
    return joined(line.text or "" for line in paragraph.lines)
