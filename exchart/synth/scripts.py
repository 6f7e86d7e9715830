"""Lines of made-up words in Cyrillic, Greek, Latin and other scripts, for the reader's network of alphabets."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from fontTools.ttLib import TTFont
from numpy.random import Generator

from exchart.core.record import Pixels
from exchart.core.words import Role, Word
from exchart.synth.augment import jpeg, noise
from exchart.synth.chance import between, log_uniform, often, pick
from exchart.synth.numeral_faces import faces
from exchart.synth.numerals import photocopied, random_numeral, typeset
from exchart.synth.vocabulary import Vocabulary

# Vowels and consonants, the commoner ones more than once.
CYRILLIC = ("аааоооеееиииуыыэюяяёіїєьй", "бвгджзклмнпрстфхцчшщъй" * 3 + "влнрсткдмп" * 2 + "ґўђјљњћџ")
GREEK = ("ααεηηιιοουυωάέήίόύώ", "βγδζθκλμνξπρστφχψ" + "κλμνπρστ")
# Hebrew, Arabic in its joined forms, Armenian and Georgian stand for all that is not read.
OTHERS = ((0x5D0, 0x5EA), (0xFE8D, 0xFEF4), (0x561, 0x586), (0x10D0, 0x10F0))


def random_line(rng: Generator) -> str:
    script = pick(rng, ["cyrillic", "greek", "latin", "other"], [46, 24, 24, 6])
    if script == "other":
        first, last = pick(rng, OTHERS)
        return "".join(chr(between(rng, first, last)) for _ in range(between(rng, 3, 9)))
    if script == "latin":
        names = Vocabulary(rng)
        line = pick(rng, [names.names(1)[0], names.measure(), random_numeral(rng)], [5, 3, 2])[:16].strip()
    else:
        words = [random_word(CYRILLIC if script == "cyrillic" else GREEK, rng) for _ in range(between(rng, 1, 2))]
        words += [pick(rng, [str(between(rng, 0, 2030)), "(%)", "A", "B", "kg", "(ms)"])] * often(rng, 0.2)
        line = pick(rng, [" ", ", ", ". ", "-", "/"], [12, 2, 1, 1, 1]).join(words)
    return pick(rng, [line, line[:1].upper() + line[1:], line.title(), line.upper()], [3, 4, 2, 2])


def random_word(letters: tuple[str, str], rng: Generator) -> str:
    consonant, word = often(rng, 0.7), ""
    for _ in range(between(rng, 1, 9)):
        word += pick(rng, letters[consonant])
        consonant ^= often(rng, 0.8)
    return word + "ς" * (letters is GREEK and often(rng, 0.25))


def draw_line(text: str, rng: Generator) -> tuple[Pixels, Word] | None:
    """A small picture with the text in its middle, or None where no face has its letters."""
    able = [file for file in faces() if letters_of(file).issuperset(map(ord, text))]
    if not able:
        return None
    size = log_uniform(rng, 9, 24)
    drawn = round(size * pick(rng, [1, rng.uniform(1.2, 2)]))
    ink, width = typeset(text, pick(rng, able), drawn, rng)
    ink = ink[:, : round(width) + 2 * drawn]
    ink = photocopied(ink, drawn, rng) if drawn > 20 and often(rng, 0.15) else ink
    zoom = size / drawn * np.array([rng.uniform(0.85, 1.12), 1])
    small = cv2.resize(255 - ink, None, fx=zoom[0], fy=zoom[1], interpolation=cv2.INTER_AREA)
    picture = np.repeat(np.asarray(small, np.uint8)[..., None], 3, axis=2)
    for step, chance in ((noise, 0.1), (jpeg, 0.25)):
        picture = step(picture, rng) if often(rng, chance) else picture
    return picture, Word(text, Role.LEGEND, ((drawn + width / 2) * zoom[0], 1.72 * size), width * zoom[0], size)


@cache
def letters_of(file: Path) -> frozenset[int]:
    with TTFont(file, lazy=True) as font:
        return frozenset(font.getBestCmap() or ())
