"""Which parts of a caption are about which panels."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from string import ascii_lowercase
from typing import TypeVar

from exchart.core.source import Source

Fact = TypeVar("Fact")
Letters = frozenset[str]

BARS = re.compile(r"\b(?:bars?|vertical lines?|whiskers?)\b", re.IGNORECASE)
AVERAGES = re.compile(r"\b(?:means?|medians?)\b|\baverage|±|\+/-", re.IGNORECASE)

_STATISTICS = re.compile(rf"{BARS.pattern}|{AVERAGES.pattern}|\b(?:SD|SEM?|CI)\b", re.IGNORECASE)
_LABEL = re.compile(r"(?:supp\w*\.? |extended data )?fig\w*\.? ?S?\d+(?:[.-]\d+)*[.:| ]*", re.IGNORECASE)
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<![Ff]ig\.)(?<!vs\.)(?<!e\.g\.)(?<!i\.e\.)(?<!cf\.)(?<!^[A-Z]\.)(?<![.!?] [A-Z]\.) "
    r"(?=[A-Z*]|\((?![nN] ?=)|[a-z][,:)\s–-]|[nN]=)"
)
_JOIN = r"(?: ?[–-] ?|, and |, ?| and | & )"
_LETTER = r"[A-Za-z]\b(?! ?=)"
_RUN = rf"{_LETTER}(?:{_JOIN}{_LETTER})*"
_BRACKETED = rf"\({_RUN}\)(?:{_JOIN}\({_RUN}\))*"
# Without brackets, a capital opens a panel only before a word that could open a sentence: `A tree` is no panel.
_OPENING = re.compile(rf"{_BRACKETED}|{_RUN}[,:.)](?= )|(?=[a-z]){_RUN}(?= )|{_RUN}(?= [A-Z])")
_INSIDE = re.compile(rf"(?<!\w){_BRACKETED}|(?<=[,;] )[a-h](?= [A-Z])|(?<=[,;:] )[A-Za-z]\)")
_NAMED = re.compile(rf"(?:(?<=\bin )|(?<=\bfor )|(?<=panel )|(?<=panels )){_RUN}(?=[,.;)]|$| and\b| (?:are|is)\b)")
_REFERENCE = re.compile(r"\b(?:as (?:in|for)|(?:shown|described|indicated|used) in|see|from) (?:panels? )?$")
_LISTED = re.compile(r"(?:[,;:]|\b(?:and|or|versus)) $")
_EVERY_PANEL = frozenset(ascii_lowercase)


@dataclass(frozen=True)
class Passage:
    """A sentence, or the part of one that is about some panels."""

    text: str
    # Empty where it is about the whole figure.
    letters: Letters = frozenset()
    # It follows these panels too, and speaks for them all if none has a word of its own on the subject.
    closes: Letters = frozenset()


def said_of(source: Source, find: Callable[[str], Sequence[Fact]]) -> list[list[Fact]]:
    """What `find` makes of the passages about the chart. Without its letter, a list for each panel that it may be."""
    passages = passages_of(source.caption)
    found = [(passage, facts) for passage in passages if (facts := find(passage.text))]
    general = [fact for passage, facts in found if not passage.letters for fact in facts]

    def about(letter: str) -> list[Fact]:
        if own := [fact for passage, facts in found if letter in passage.letters for fact in facts]:
            return own
        spoken_for = _all(passage.letters for passage, _ in found if not passage.closes)
        closing = (facts for passage, facts in found if letter in passage.closes and not passage.closes & spoken_for)
        return general + [fact for facts in closing for fact in facts]

    return [about(letter) for letter in _possible_letters(source, passages)] or [general]


def agreed(facts: Iterable[Fact]) -> Fact | None:
    """The one thing that they all say."""
    return distinct.pop() if len(distinct := set(facts)) == 1 else None


def sentences_of(text: str) -> list[str]:
    # Some journals' fonts give their equals sign as `¼`.
    return _SENTENCE_END.split(" ".join(unicodedata.normalize("NFKC", text.replace(" ¼ ", " = ")).split()))


@lru_cache(maxsize=64)
def passages_of(caption: str) -> tuple[Passage, ...]:
    text = caption[label.end() :] if (label := _LABEL.match(caption)) else caption
    sentences = sentences_of(re.sub(r"\(([A-Za-z])[;,] (?=[nN] ?=)", r"(\1) (", text))
    panels = _panels_in(sentences)
    passages: list[Passage] = []
    scope, opened, last_change = Letters(), False, 0
    for sentence in sentences:
        opening = _OPENING.match(sentence)
        if not (opening and _letters(opening) <= panels):
            opening = None
        else:
            scope, sentence, opened = _letters(opening), sentence[opening.end() :], True
        marks = _marks_in(sentence, panels)
        ahead = bool(marks) and bool(_LISTED.search(sentence, 0, marks[-1].start()))
        named = _all(map(_letters, marks))
        if opening and ahead and not named <= scope:
            passages += _each_after_its_mark(sentence, marks, scope, scope | named)
        elif not marks or (opening and not named <= scope):
            passages.append(Passage(sentence, scope))
        elif len(marks) == 1:
            passages.append(Passage(sentence, scope if opening else named))
        elif ahead:
            passages += _each_after_its_mark(sentence, marks, scope if opening else named, named)
        else:
            passages += _each_before_its_mark(sentence, marks, named)
        if marks and (ahead or not opened):
            scope = named | (scope if opening else Letters())
        if opening or (marks and (ahead or not opened)):
            last_change = len(passages)
    closing = (replace(one, closes=_EVERY_PANEL) if one.letters == scope else one for one in passages[last_change:])
    return (*passages[:last_change], *closing)


def _possible_letters(source: Source, passages: Sequence[Passage]) -> list[str]:
    if source.letter:
        return [source.letter.lower()]
    # A figure's only chart is one of the panels that speak of averages. The others are photographs or diagrams.
    charts = [one for one in passages if not source.panel and _STATISTICS.search(one.text)]
    return sorted(_all(one.letters for one in charts) or _all(one.letters for one in passages))


def _panels_in(sentences: Sequence[str]) -> Letters:
    """Panels are lettered from `a` on, so a lone `(d)` or `(n)` is a symbol. One letter may have been missed."""
    marks = (mark for one in sentences for mark in (_OPENING.match(one), *_INSIDE.finditer(one)) if mark)
    panels, last = set[str](), ord("a") - 1
    for letter in sorted(_all(map(_letters, marks))):
        if ord(letter) <= last + 2:
            panels.add(letter)
            last = ord(letter)
    return Letters(panels if len(panels) > 1 else ())


def _marks_in(sentence: str, panels: Letters) -> list[re.Match[str]]:
    marks = sorted([*_INSIDE.finditer(sentence), *_NAMED.finditer(sentence)], key=re.Match.start)
    return [mark for mark in marks if _letters(mark) <= panels and not _REFERENCE.search(sentence, 0, mark.start())]


def _each_after_its_mark(
    sentence: str, marks: Sequence[re.Match[str]], first: Letters, named: Letters
) -> Iterator[Passage]:
    """As in `Effect on (a) mass and (b) height`."""
    yield Passage(sentence[: marks[0].start()], first)
    for mark, following in pairwise(marks):
        yield Passage(sentence[mark.end() : following.start()], _letters(mark))
    yield Passage(sentence[marks[-1].end() :], _letters(marks[-1]), closes=named)


def _each_before_its_mark(sentence: str, marks: Sequence[re.Match[str]], named: Letters) -> Iterator[Passage]:
    """As in `Mass (a) and height (b)`, or `Means ± SD (n = 5 in a, n = 7 in b)`."""
    lead = re.match(r".*(?:;|\((?=[^)]*$))", sentence[: marks[0].start()])
    start = lead.end() if lead else 0
    yield Passage(sentence[:start], named)
    for mark in marks:
        # A bracket right after the mark is its own.
        aside = re.compile(r" \([^()]*\)").match(sentence, mark.end())
        text = re.sub(r"\b(?:in|for) (?:panels? )?$", "", sentence[start : mark.start()])
        yield Passage(text.rstrip() + ".", _letters(mark))
        if aside:
            yield Passage(aside[0], _letters(mark), closes=named if mark is marks[-1] else Letters())
        start = (aside or mark).end()
    yield Passage(sentence[start:], named)


def _letters(mark: re.Match[str]) -> Letters:
    runs = re.findall(r"\b([a-z])\b(?:\)? ?[–-] ?\(?([a-z])\b)?", mark[0].lower())
    return Letters(chr(code) for first, last in runs for code in range(ord(first), ord(max(first, last)) + 1))


def _all(letters: Iterable[Letters]) -> Letters:
    return Letters().union(*letters)
