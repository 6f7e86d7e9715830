"""Which paragraphs are captions, and what they say."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from exchart.core.rects import Rect
from exchart.formats.pdf.lines import Line, Paragraph

# What is written on a line, or on the part of it in the rectangle.
LineReader = Callable[[Line, Rect], str]

_FIGURE = r"fig(?:ure|ura|uur|ur)?|abb(?:ildung)?|chart|graph|gr[aá]fico|graphique|exhibit|рис(?:унок)?|图|圖|図|그림"
_TABLE = r"tab(?:le|elle|leau|la|ela|ella)?|табл(?:ица)?|表"
# `Figure 2 shows` begins a sentence, and `Figure 2 Yield` a caption.
_LABEL = re.compile(
    rf"""(?i:(?:(?:supp\w*\.?|extended\ data|appendix|text-?)\ ?)?(?:(?P<figure>{_FIGURE})|{_TABLE}))[.,]?\s*
    (?:[A-Z]?[.-]?\d++(?:[.-]\d++)*+|[IVXl]+\b)[a-zA-Z]?(?![\da-z])\s*(?P<rest>$|[^a-z\s,;)]|[a-h][,\s])""",
    re.VERBOSE,
)
# In font sizes: as much of a first line as holds its label.
_LABEL_LENGTH = 13
# And the width of a caption that stands beside its figure.
_NARROW = 22


@dataclass(frozen=True)
class Caption:
    # One, unless the label stands on a line of its own or the text runs on in a second column.
    parts: tuple[Paragraph, ...]
    of_figure: bool

    @property
    def rect(self) -> Rect:
        return self.parts[0].rect

    def text(self, read: LineReader, figure: Rect) -> str:
        # A column beside the caption is its own only under a figure that spans both.
        parts = (part for part in self.parts if part is self.parts[0] or _is_own(part.rect, self.rect, figure))
        return joined(read(line, _full_width(line, part)) for part in parts for line in part.lines)


def joined(lines: Iterable[str]) -> str:
    """As one line, with the words made whole that a hyphen had cut."""
    text = re.sub(r"(?<=[a-z]{2})[-\xad]\n(?=[a-z])", "", "\n".join(lines))
    return " ".join(text.replace("\ufffd", "").split())


def caption_of(paragraph: Paragraph, others: Sequence[Paragraph], read: LineReader) -> Caption | None:
    first = paragraph.lines[0]
    start = _full_width(first, paragraph)
    label = _LABEL.match(read(first, start._replace(right=min(start.right, start.left + _LABEL_LENGTH * first.size))))
    if not label:
        return None
    rect, size = paragraph.rect, first.size
    if len(paragraph.lines) == 1 and len(label.string) < label.end() + 2:
        more = [
            other
            for other in others
            if other.rect.left > rect.left - size and other.rect.top > rect.top - size
            if other is not paragraph and other.rect.gap(rect) < 1.6 * size and other.lines[0].letters > 12
        ]
    else:
        more = [
            other
            for other in others
            if 0 < other.rect.left - rect.right < 4 * size and abs(other.lines[0].baseline - first.baseline) < size / 4
            if other.is_prose and 0 <= len(paragraph.lines) - len(other.lines) <= 2
        ]
    return Caption((paragraph, *(more[:1] or _ragged_rest(paragraph, others))), of_figure=bool(label["figure"]))


def _ragged_rest(first: Paragraph, others: Sequence[Paragraph]) -> list[Paragraph]:
    """A caption beside its figure has short lines of uneven lengths, which make no paragraph."""
    parts, size = [first], first.lines[0].size
    for other in sorted(others, key=lambda one: one.rect.top) if first.rect.width < _NARROW * size else ():
        line = other.lines[0]
        flush = abs(other.rect.left - first.rect.left) < 0.3 * size and other.rect.width < _NARROW * size
        if flush and line.text and 0.8 < (line.baseline - parts[-1].lines[-1].baseline) / size < 1.8:
            parts.append(other)
    return parts[1:]


def starts_with_label(text: str, of_figure: bool = False) -> bool:
    return bool((label := _LABEL.match(text)) and (label["figure"] or not of_figure))


def has_label(text: str) -> bool:
    return bool(_LABEL.search(text))


def _is_own(part: Rect, first: Rect, figure: Rect) -> bool:
    return part.width > first.width * 1.5 or part.top > first.centre[1] or figure.right > part.left + part.width / 4


def _full_width(line: Line, paragraph: Paragraph) -> Rect:
    """A wide space may have cut the line's first word from it."""
    return line.rect._replace(left=paragraph.rect.left, right=paragraph.rect.right)
