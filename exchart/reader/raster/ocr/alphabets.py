"""Cyrillic and accented Greek, which the general recogniser has no outputs for.

Its chances for other letters still describe the shapes that it sees, and a small network of ours reads those.
"""

import re
import string
from pathlib import Path

import numpy as np

from exchart.core.record import Floats
from exchart.reader.interpret.doubts import UNREAD
from exchart.reader.raster.network.runtime import session

WEIGHTS = Path(__file__).parents[1] / "weights" / "alphabets.onnx"
# How many of the general recogniser's first outputs it takes.
INPUTS = 400
CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґўђјљњћџ"
GREEK = "αβγδεζηθικλμνξοπρστυφχψωάέήίόύώ"
# Letters that look the same are one output, and the word says which is meant.
LOOKALIKES = (
    dict(zip("ABCEHIJKMOPTXaceijopxy", "АВСЕНІЈКМОРТХасеіјорху", strict=True)),
    dict(zip("ABEZHIKMNOPTYXoГПФк", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧοΓΠΦκ", strict=True)),
)
SHAPES = str.maketrans({own: shape for script in LOOKALIKES for shape, own in script.items()})
OWN = tuple(
    frozenset((one + one.upper()).translate(SHAPES)) - {*string.ascii_letters} for one in (CYRILLIC, GREEK + "ς")
)
# Output 0 is the blank between two letters.
LETTERS = ["", *string.digits, *string.ascii_letters, *" .,-()%/:", *sorted(OWN[0] | OWN[1]), UNREAD]
# The chances from which a letter is evidence of its script, and under which it is not read.
CLEAR, UNCLEAR = 0.85, 0.55


def described(chances: Floats) -> Floats:
    """The network's input, from the general recogniser's steps x letters."""
    return np.log(chances[:, :INPUTS].T[:, None] + np.float32(1e-37))


def letters_in(chances: Floats) -> tuple[Floats, Floats]:
    """The index and the chance of each letter that steps x letters spell."""
    best = chances.argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    peaks = np.maximum.reduceat(chances[np.arange(len(best)), best], starts)
    return best[starts][best[starts] > 0], peaks[best[starts] > 0]


def in_other_script(chances: Floats, general: str, sure: bool, threads: int) -> str:
    """The line, if it is in Cyrillic, Greek or an unread script. The `general` recogniser may be `sure` of its text."""
    own = np.exp(session(WEIGHTS, threads).run(None, {"ink": described(chances)[None]})[0][0]).T
    found = [(LETTERS[index], chance) for index, chance in zip(*letters_in(own), strict=True)]
    text = "".join(UNREAD if chance < UNCLEAR and letter.isalpha() else letter for letter, chance in found)
    # The general recogniser sees no more letters in a foreign line than it has, so this one has been passed over.
    if len(general) > 1.5 * len(text) + 2:
        return ""
    cyrillic, greek = (sum(letter in script and chance > CLEAR for letter, chance in found) for script in OWN)
    script = int(greek > cyrillic)
    latin = sum(letter in string.ascii_letters and letter not in LOOKALIKES[script] for letter in text)
    # It passes over letters that it does not know, and is sure of the rest.
    sure = sure and len(general) >= len(text)
    # Fewer letters of its own show a script in a word that is wholly of it. A Greek one or two are symbols.
    plain = not sure and not latin and UNREAD not in text and sum(map(str.isalpha, text)) > 2
    if max(cyrillic, greek) >= max(2 + script - plain, latin / 2):
        return spelled(text, script)
    strange = sum(letter == UNREAD for letter, _ in found)
    return UNREAD * strange if not sure and strange > max(1, len(found) / 2) else ""


def spelled(text: str, script: int) -> str:
    """With the script's own letters in each word that may be of it. A short one of Latin shapes alone is a symbol."""

    def word_of(match: re.Match[str]) -> str:
        own = match[0].translate(str.maketrans(LOOKALIKES[script]))
        latin = sum(letter.isascii() for letter in own)
        symbol = match[0].isascii() and len(own) < 3 and not own.islower()
        if symbol or 2 * latin >= len(own):
            return match[0]
        # Most capitals differ from small letters only in size.
        own = own[0] + own[1:].lower() if 2 * sum(map(str.islower, own[1:])) >= len(own) - 1 else own.upper()
        # A letter of the other script or a Latin one was misread.
        return "".join(one if one.lower() in (CYRILLIC, GREEK + "ς")[script] else UNREAD for one in own)

    return re.sub(r"[^\W\d_]+", word_of, text).strip()


def in_one_script(texts: list[str]) -> list[str]:
    """On a chart with Cyrillic or Greek words, a word of nothing but lookalikes, such as `Caxap`, is one of them."""
    used = [re.search(f"[{alphabet}]{{4}}", " ".join(texts).lower()) is not None for alphabet in (CYRILLIC, GREEK)]
    if not any(used):
        return texts
    script = used.index(True)
    alike = re.compile(rf"\b(?![A-Z]+\b)[{''.join(LOOKALIKES[script])}]{{3,}}\b")
    return [alike.sub(lambda word: spelled(word[0], script), text) for text in texts]
