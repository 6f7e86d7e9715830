"""An axis's powers of ten, read together: each exponent may be a smudge, but they count in even steps."""

from dataclasses import replace

import numpy as np

from exchart.core.numbers import RAISED_DIGITS
from exchart.core.record import Floats, Move
from exchart.core.words import Role, Word
from exchart.reader.interpret.axes.tick_text import POWER
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.ocr.crops import patch_in
from exchart.reader.raster.ocr.numerals import chances_of, steps_of
from exchart.reader.raster.ocr.recogniser import Reading

EXPONENTS = np.arange(-40, 31)
TEXTS = ["10" + str(exponent).translate(RAISED_DIGITS) for exponent in EXPONENTS]
# Log chances: under the first a label is no power, and one that misses its own best by the second is not changed.
NO_POWER, UNLIKE = -14, 7
# The log odds against a minus sign at which it is still likelier than an axis that runs backwards.
FAINT_SIGN = 5
# The log odds by which the best count must beat all others.
MARGIN = 2
# Decades from label to label, as the axis usually runs or backwards, and the log chance of each.
STEPS = {sign * step: -0.7 * (step - 1) - 2.5 * (sign < 0) for step in (1, 2, 3, 4, 5) for sign in (1, -1)}


def read_powers(layout: Layout, words: list[Word], numerals: list[Reading], threads: int) -> dict[int, str]:
    """The labels of each side of the plot on which most are powers of ten."""
    along = int(words[0].role == Role.Y_TICK)
    found: dict[int, str] = {}
    for late in (False, True) if words[0].role in (Role.X_TICK, Role.Y_TICK) else ():
        own = [
            i for i, word in enumerate(words) if (word.centre[1 - along] > np.mean(layout.plot[1 - along :: 2])) == late
        ]
        if 2 * sum(bool(POWER.fullmatch(numerals[index].text)) for index in own) >= max(len(own), 2):
            steps = [
                [steps_of(patch_in(layout, cut), threads) for cut in (words[i], with_exponent(words[i]))] for i in own
            ]
            places = np.array([words[index].centre[along] for index in own]) * (-1 if along else 1)
            found |= {own[index]: text for index, text in counted_powers(steps, places).items()}
    return found


def with_exponent(word: Word) -> Word:
    """A box may hold a power's base and leave out some of its exponent."""
    centre = Move.of(word.height, word.angle, target=word.centre)((0.2, -0.12))
    return replace(word, centre=centre, width=word.width + 0.4 * word.height, height=1.15 * word.height)


def counted_powers(steps: list[list[Floats]], places: Floats) -> dict[int, str]:
    """The text of each label that takes part in the likeliest count, if that is clear.

    `steps` has the recogniser's output for a few cuts of each label, and `places` grow as an axis usually does.
    """
    chances = np.array([np.max([chances_of(TEXTS, cut) for cut in cuts], axis=0) for cuts in steps])
    ranks = ranks_of(places, np.flatnonzero(chances.max(axis=1) > NO_POWER).tolist())
    if len(labels := list(ranks)) < 2:
        return {}
    own = np.maximum(chances[labels] - chances[labels].max(axis=1, keepdims=True), -UNLIKE)
    # Steps x first exponents x labels
    counts = np.multiply.outer(list(STEPS), list(ranks.values()))[:, None] + np.arange(len(TEXTS))[:, None]
    each = np.where((counts >= 0) & (counts < len(TEXTS)), own[np.arange(len(labels)), counts % len(TEXTS)], -UNLIKE)
    totals = each.sum(axis=2) + np.array(list(STEPS.values()))[:, None]
    best, (second, first) = np.unravel_index(totals.argmax(), totals.shape), np.sort(totals, axis=None)[-2:]
    if first - second < MARGIN:
        return {}
    # Where one exponent's minus sign is too faint to be read, all are: so they count as one piece of evidence.
    exponents = counts[best] + EXPONENTS[0]
    inverse = np.clip(-exponents - EXPONENTS[0], 0, len(TEXTS) - 1)
    if list(STEPS)[best[0]] < 0 <= exponents.min() and np.median(own[np.arange(len(labels)), inverse]) > -FAINT_SIGN:
        return {label: TEXTS[index] for label, index in zip(labels, inverse, strict=True)}
    return {
        label: TEXTS[index] for label, index, one in zip(labels, counts[best], each[best], strict=True) if one > -UNLIKE
    }


def ranks_of(places: Floats, labels: list[int]) -> dict[int, int]:
    """How many usual gaps each label is from the first, for the longest chain of labels whole gaps apart."""
    labels = sorted(labels, key=lambda label: places[label])
    if len(labels) < 2 or not (usual := np.percentile(np.diff(places[labels]), 50, method="lower")):
        return {}
    chains = []
    for start, last in enumerate(labels[:3]):
        chain = {last: 0}
        for label in labels[start + 1 :]:
            gap = (places[label] - places[last]) / usual
            if gap > 0.5 and abs(gap - round(gap)) < 0.2:
                chain[label], last = chain[last] + round(gap), label
        chains.append(chain)
    return max(chains, key=len)
