"""Tick labels that stand so close that they were read as one, or cut in the wrong places."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np

from exchart.core.record import Floats
from exchart.core.words import Word

NUMBER = re.compile(r"[-−]?(?:0|[1-9]\d*)(?:[.,]\d+)?")
NEXT_HOUR = re.compile(r"\d ?[AP]M ?(?=\d)")
# The ways to cut a text grow with a power of the count of its labels.
MOST_LABELS = 9


def parted(word: Word, ticks: Floats, at_any_space: bool = False) -> list[Word]:
    """A label on the x axis as one for each of the ticks over it, if it is a row of labels that stand there."""
    row = ticks[abs(ticks[:, 1] - (word.anchor or word.centre)[1]) < word.height]
    row, text = row[np.argsort(row[:, 0])], word.text
    own = row[abs(row[:, 0] - word.centre[0]) < word.width / 2]
    if not 2 <= len(own) <= MOST_LABELS or abs(word.angle) > 0.15 or not 2 <= len(text) <= 60:
        return [word]
    numeric = re.fullmatch(r"[-−\d., ]+", text)
    spaced = numeric and " " in text
    # One tick may be found twice.
    if np.diff(own[:, 0]).min() < max(0.8 * word.height, 0.5 * np.median(np.diff(row[:, 0])) * (not spaced)):
        return [word]
    letter, left = word.width / len(text), word.centre[0] - word.width / 2

    def misfit(cuts: tuple[int, ...]) -> float:
        """In heights of the text, and more for numbers that do not go in even steps."""
        middles = left + letter * (np.array(cuts[:-1]) + cuts[1:]) / 2
        values = [float(text[a:b].replace("−", "-").replace(",", ".")) for a, b in pairwise(cuts) if numeric]
        return float(abs(middles - own[:, 0]).max() / word.height + 0.3 * (not np.allclose(np.diff(values, 2), 0)))

    ways = cuts_of(text, 0, len(own)) if numeric else between_names(text, len(own), at_any_space)
    best = min(ways, key=misfit, default=None)
    if best is None or misfit(best) > 0.7:
        return [word]
    return [
        replace(
            word,
            text=text[a:b].strip(),
            second_text="",
            centre=(x, word.centre[1]),
            anchor=(x, y),
            width=letter * (b - a),
        )
        for (a, b), (x, y) in zip(pairwise(best), own.tolist(), strict=True)
    ]


def at_spaces(words: list[Word]) -> list[Word]:
    """Among labels such as `300`, a line `350 400` is two and `1 000` is one. `8 PM 10 PM` is always two."""
    words = [part for word in words for part in cut_at(word, [end.end() for end in NEXT_HOUR.finditer(word.text)])]
    forms = Counter(form_of(word.text) for word in words)
    usual, count = forms.most_common(1)[0] if words else ("", 0)
    if count < 3 or "0" not in usual:
        return words
    length, spaces = max(len(word.text) for word in words if form_of(word.text) == usual), usual.count(" ") + 1
    done = []
    for word in words:
        cuts = [match.end() for match in re.finditer(" ", word.text)][spaces - 1 :: spaces]
        parts = cut_at(word, cuts)
        alike = all(form_of(part.text) == usual and len(part.text) >= length and part.text != "000" for part in parts)
        done += parts if alike else [word]
    return done


def form_of(text: str) -> str:
    return re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "0", text))


def cut_at(word: Word, inner: list[int]) -> list[Word]:
    cuts = [0, *inner, len(word.text)]
    if len(cuts) == 2 or abs(word.angle) > 0.15:
        return [word]
    letter, left, parts = word.width / len(word.text), word.centre[0] - word.width / 2, []
    for start, stop in pairwise(cuts):
        x, text = left + letter * (start + stop) / 2, word.text[start:stop].strip()
        centre, anchor = (x, word.centre[1]), (x, (word.anchor or word.centre)[1])
        parts.append(
            replace(word, text=text, second_text="", width=letter * (stop - start), centre=centre, anchor=anchor)
        )
    return parts


def between_names(text: str, count: int, at_any_space: bool) -> Iterator[tuple[int, ...]]:
    """The ways to cut the text into so many names. Each begins with a capital, unless a space is enough."""
    starts = [
        one.start() for one in re.finditer(r"(?<=[a-z\d.)]) ?[A-Z]|(?<=[A-Z]) [A-Z]" + "| ." * at_any_space, text)
    ]
    if len(starts) <= MOST_LABELS + 3:
        yield from ((0, *cuts, len(text)) for cuts in combinations(starts, count - 1))


def cuts_of(text: str, start: int, count: int) -> Iterator[tuple[int, ...]]:
    """The ways to cut the text from `start` on into so many numbers of about one length."""
    if not count:
        yield from [(start,)] * (start == len(text))
        return
    even = (len(text) - start) / count
    for end in sorted(range(start + 1, len(text) + 1), key=lambda end: abs(end - start - even))[:3]:
        if NUMBER.fullmatch(text[start:end].strip()):
            yield from ((start, *rest) for rest in cuts_of(text, end, count - 1))
