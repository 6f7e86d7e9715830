"""An axis's powers, or its multiples of π, read together."""

from dataclasses import replace
from fractions import Fraction
from statistics import mode

import numpy as np

from exchart.core.numbers import RAISED_DIGITS
from exchart.core.record import Floats, Move
from exchart.core.words import TICKS, Role, Word
from exchart.reader.interpret.axes.tick_text import POWER
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.ocr.counts import likeliest_count
from exchart.reader.raster.ocr.crops import patch_in
from exchart.reader.raster.ocr.numerals import steps_of
from exchart.reader.raster.ocr.recogniser import Reading

EXPONENTS = np.arange(-40, 41)
# The log odds against a minus sign at which it is still likelier than an axis that runs backwards.
FAINT_SIGN = 5
# Powers from label to label, as the axis usually runs or backwards, and the log chance of each.
STEPS = {sign * step: -0.7 * (step - 1) - 2.5 * (sign < 0) for step in (1, 2, 3, 4, 5) for sign in (1, -1)}
# Multiples of π are counted in these parts of it, from -4π to 10π, and go in one of these steps.
PARTS = 24
SHARES = [Fraction(count, PARTS) for count in range(-4 * PARTS, 10 * PARTS + 1)]
STEPS_OF_PI = {12: 0.0, 6: 0.0, 24: 0.0, 8: -1.0, 4: -1.0, 3: -1.0, 48: -1.0, 2: -2.0}


def read_powers(layout: Layout, words: list[Word], numerals: list[Reading], threads: int) -> dict[int, str]:
    """The labels of each side of the plot on which most are powers of one base, or multiples of π."""
    along = int(words[0].role == Role.Y_TICK)
    found: dict[int, str] = {}
    for late in (False, True) if words[0].role in TICKS else ():
        middle = np.mean(layout.plot[1 - along :: 2])
        places = {i: word.centre[along] * (-1 if along else 1) for i, word in enumerate(words)}
        side = sorted((i for i in places if (words[i].centre[1 - along] > middle) == late), key=lambda i: places[i])
        for base, run in runs_among([numerals[index].text for index in side]):
            own = [side[index] for index in run]
            steps = [[steps_of(patch_in(layout, cut), threads) for cut in cuts_of(words[i], base)] for i in own]
            at = np.array([places[index] for index in own])
            texts = counted_multiples(steps, at) if base == "π" else counted_powers(steps, at, base)
            found |= {own[index]: text for index, text in texts.items()}
    return found


def runs_among(texts: list[str]) -> list[tuple[str, range]]:
    """Each with its base, such as `-10`, or with π. On a symmetric log axis, a 0 stands between two."""
    whole = range(len(texts))
    if 3 * sum("π" in text and "." not in text for text in texts) >= max(len(texts), 4):
        return [] if 3 * sum("." in text for text in texts) >= len(texts) else [("π", whole)]
    zero = texts.index("0") if texts.count("0") == 1 else None
    runs = []
    for run in [whole] if zero is None else [whole[:zero], whole[zero + 1 :]]:
        bases = [match["sign"] + match["base"] for index in run if (match := POWER.fullmatch(texts[index]))]
        if 2 * len(bases) >= max(len(run), 2):
            runs.append((mode(bases), run))
    return runs


def cuts_of(word: Word, base: str) -> list[Word]:
    """A box may hold a power's base and leave out some of its exponent, or some of a fraction's lower half."""
    if base == "π":
        return [word, replace(word, angle=0), replace(word, angle=0, height=1.25 * word.height)]
    centre = Move.of(word.height, word.angle, target=word.centre)((0.2, -0.12))
    return [word, replace(word, centre=centre, width=word.width + 0.4 * word.height, height=1.15 * word.height)]


def counted_powers(steps: list[list[Floats]], places: Floats, base: str = "10") -> dict[int, str]:
    """The text of each label that takes part in the likeliest count, if that is clear."""
    texts = [base + str(exponent).translate(RAISED_DIGITS) for exponent in EXPONENTS]
    if not (count := likeliest_count(steps, -places if base[0] == "-" else places, texts, STEPS)):
        return {}
    # Where one exponent's minus sign is too faint to be read, all are: so they count as one piece of evidence.
    inverse = np.clip(len(texts) - 1 - count.texts, 0, len(texts) - 1)
    backwards = count.step < 0 <= count.texts.min() + EXPONENTS[0] and base[0] != "-"
    if backwards and np.median(count.odds[np.arange(len(inverse)), inverse]) > -FAINT_SIGN:
        return {label: texts[index] for label, index in zip(count.labels, inverse, strict=True)}
    return {label: texts[index] for label, index in count.agreeing.items()}


def counted_multiples(steps: list[list[Floats]], places: Floats) -> dict[int, str]:
    """The same for multiples of π."""
    texts = list(map(of_pi, SHARES))
    count = likeliest_count(steps, places, texts, STEPS_OF_PI)
    found = {label: texts[index] for label, index in count.agreeing.items()} if count else {}
    return found if 2 * len(found) > len(steps) else {}


def of_pi(share: Fraction) -> str:
    times = {1: "", -1: "-"}.get(share.numerator, str(share.numerator))
    return f"{times}π/{share.denominator}".removesuffix("/1") if share else "0"
