"""The sentence of a paper's methods that says what the error bars of all its figures stand for."""

import re
from collections.abc import Iterator

from exchart.formats.meta.error_bars import meanings_in
from exchart.formats.meta.passages import agreed, sentences_of
from exchart.formats.pdf import PdfInput
from exchart.formats.pdf.captions import joined, starts_with_label
from exchart.formats.pdf.document import opened
from exchart.formats.pdf.lines import paragraphs_of, typeset_lines
from exchart.formats.pdf.page import Page

_STATEMENT = re.compile(
    r"\b(?:data|values|results|measurements)\b[^.;]{0,60}?\b(?:are|were|is|was|represent)\b"
    r"(?: \w+){0,4} (?:means?|medians?|averages?)\b|\berror bars\b",
    re.IGNORECASE,
)
_HEADING = re.compile(r"\b(?:Statistic(?:s|al [AaMm]\w+)|Data [Aa]nalys[ie]s|STATISTIC\w+)\b")
_EVERYWHERE = re.compile(
    r"\b(?:all (?:\w+ )?(?:data|values|results|error bars)|throughout|unless|in (?:all |the )*(?:figures|graphs))\b",
    re.IGNORECASE,
)
_ELSEWHERE = re.compile(
    r"\bin (?:the )?(?:text|tables?)\b(?!.*\bfigures)|\b(?:Fig(?:ure|\.)|Table) ?S?\d", re.IGNORECASE
)
# In points: how far under its heading a section on statistics may say it.
_SECTION = 220


def methods_sentence(file: PdfInput) -> str:
    """Empty where the paper has no such sentence, or several that disagree. Only text that shows is read."""
    with opened(file) as document:
        said = [sentence for handle in document for sentence in _statements(Page(handle))]
    return said[0] if agreed(meaning for sentence in said for meaning in meanings_in(sentence)) else ""


def _statements(page: Page) -> Iterator[str]:
    # PDFium's own text is a hundred times as quick, and tells which pages are worth laying out.
    plain = " ".join(page.handle.get_textpage().get_text_range().replace("\ufffe", "").split())
    if not (_HEADING.search(plain) or _EVERYWHERE.search(plain)) or not any(map(_is_statement, sentences_of(plain))):
        page.handle.close()
        return
    lines = typeset_lines(page.letters)
    headings = [line.rect for line in lines if _HEADING.search((line.text or "")[:40])]
    for paragraph in paragraphs_of(lines):
        text, rect = joined(line.text or "" for line in paragraph.lines), paragraph.rect
        headed = any(
            one.common(rect).width > 0 and one.top < rect.bottom < one.top + _SECTION + rect.height for one in headings
        )
        for sentence in [] if starts_with_label(text) else sentences_of(text):
            if _is_statement(sentence) and (headed or _EVERYWHERE.search(sentence)):
                yield sentence


def _is_statement(sentence: str) -> bool:
    return bool(_STATEMENT.search(sentence) and meanings_in(sentence) and not _ELSEWHERE.search(sentence))
