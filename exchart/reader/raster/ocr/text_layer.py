"""Lines of text from a PDF's text layer, which is exact where it is right.

It may also hold other letters than the page shows, or lack a minus sign that is drawn as a stroke. So it is believed
only as far as the picture bears it out.
"""

import unicodedata
from collections.abc import Callable, Sequence

import numpy as np
from rapidfuzz import fuzz

from exchart.core.numbers import parse_number
from exchart.core.record import Move
from exchart.core.words import Word
from exchart.reader.raster.network.layout import Layout

# Each line's text, and a less likely way to read it.
Texts = list[tuple[str, str]]

# Of 100: how alike the layer's text and the recogniser's are where both say the same thing.
ALIKE = 66
# In font sizes: how far an exponent stands above the baseline, and how much of a line may lack letters.
RAISED, BLANK = 0.2, 1.2
_LOOKALIKES = str.maketrans("OlI", "011")
_UP = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")


def from_letters(layout: Layout, words: list[Word], read: Callable[[list[Word]], Texts]) -> Texts:
    """Lines of one role. `read` recognises some of them in the picture, and is spared names that the layer has."""
    if not layout.letters:
        return read(words)
    texts = [spelled(layout.letters, word.moved(layout.move.inverse)) for word in words]
    if len(words) > 1 and all(text and not parse_number(text) for text in texts):
        # A font that gives wrong letters does so in every line.
        longest = max(range(len(words)), key=lambda index: len(texts[index]))
        if _plain(read([words[longest]])[0][0]) == _plain(texts[longest]):
            return [(text, "") for text in texts]
    return [_likelier(text, *seen) for text, seen in zip(texts, read(words), strict=True)]


def spelled(letters: Sequence[Word], word: Word) -> str:
    """What the letters in the line's box say. Empty where they do not fill it, or lie over one another."""
    level = Move.of(turn=-word.angle, source=word.centre)
    places = level.many([letter.centre for letter in letters])
    within = (abs(places) < (word.width / 2 + 0.25 * word.height, 0.6 * word.height)).all(axis=1)
    own = [i for i in np.flatnonzero(within).tolist() if np.cos(letters[i].angle - word.angle) > 0.9]
    along = places[own, 0]
    if not own or np.ptp(along) < word.width - (1 + BLANK) * word.height or (np.diff(along) < -word.height).any():
        return ""
    # The line's own angle is too rough for this.
    baselines = Move.of(turn=-letters[own[0]].angle).many([letters[i].anchor or letters[i].centre for i in own])[:, 1]
    raised = baselines < baselines[0] - RAISED * word.height
    parts = [letters[i].text.translate(_UP) if up else letters[i].text for i, up in zip(own, raised, strict=True)]
    return "" if "\ufffd" in (text := "".join(parts).strip()) else unicodedata.normalize("NFC", text)


def _likelier(text: str, seen: str, second: str) -> tuple[str, str]:
    if not text or fuzz.ratio(_plain(text), _plain(seen)) < ALIKE * bool(seen):
        return seen, second or text
    number, seen_number = parse_number(text), parse_number(seen)
    lost_sign = _plain(seen).count("-") > _plain(text).count("-") and seen_number
    # The Symbol font's μ is an m to the layer, which would make micrograms milligrams.
    lost_greek = any("GREEK" in unicodedata.name(letter, "") for letter in set(_plain(seen)) - set(_plain(text)))
    # A label that was painted over may still be in the layer.
    other_number = seen_number and not (number and _digits(text) == _digits(seen))
    if lost_sign or other_number or (lost_greek and text.isascii()):
        return seen, text
    return text, "" if number == seen_number else seen


def _digits(text: str) -> list[str]:
    return [letter for letter in _plain(text) if letter.isdigit()]


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-").replace("^", "")
    return "".join(text.translate(_LOOKALIKES).split())
