"""The words of a figure that a stroke runs over, so that a name can be taken from a caption or a note."""

import re
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from exchart.core.record import Floats
from exchart.core.rects import Rect, around
from exchart.reader.pointing.found import Label

# Of a line's height: how far above or below it the hand may stray.
_ASTRAY = 0.35
# The share of a stroke that lies on text, if text is meant and not a curve that passes it.
_ON_TEXT = 0.6
_SAMPLES = 60
# Widths of letters as shares of the usual one, much alike in the fonts of figures.
_WIDTHS = {**dict.fromkeys(" .,:;'!|ijl", 0.52), **dict.fromkeys("()[]-/Ifrt", 0.65), **dict.fromkeys("mwMW%", 1.6)}
_CAPITAL = 1.3


def words_along(labels: Sequence[Label], stroke: Floats) -> Label | None:
    """Along one line, the words that it covers. Across several lines, all of them."""
    way = np.concatenate([[0], np.hypot(*np.diff(stroke, axis=0).T).cumsum()])
    spots = np.column_stack([np.interp(np.linspace(0, way[-1], _SAMPLES), way, own) for own in stroke.T])
    lines = [one for one in labels if not one.key and one.text.strip()]
    gaps = np.array(
        [[one.box.gap(Rect(*at, *at)) / min(one.box.width, one.box.height) for one in lines] for at in spots]
    )
    if not lines or (on := gaps.min(axis=1) <= _ASTRAY).mean() < _ON_TEXT:
        return None
    passed = [lines[index] for index in dict.fromkeys(gaps.argmin(axis=1)[on].tolist())]
    across, down = np.ptp(spots, axis=0)
    if across > down:
        passed = sorted(passed, key=lambda one: one.box.left)
        middle = float(np.median(spots[:, 1]))
        row = min(passed, key=lambda one: abs(one.box.centre[1] - middle)).box
        passed = [one for one in passed if row.top <= one.box.centre[1] <= row.bottom]
        text = " ".join(_between(one, spots[:, 0].min(), spots[:, 0].max()) for one in passed)
    else:
        text = " ".join(one.text for one in sorted(passed, key=lambda one: one.box.top))
    return Label(name, around(one.box for one in passed)) if (name := _bare(text)) else None


def _between(line: Label, left: float, right: float) -> str:
    """The words whose middles lie between these pixels. Their places are estimated from their letters."""
    ends = [0, *accumulate(_WIDTHS.get(letter, _CAPITAL if letter.isupper() else 1) for letter in line.text)]

    def middle(word: re.Match[str]) -> float:
        return line.box.left + line.box.width * (ends[word.start()] + ends[word.end()]) / (2 * ends[-1])

    return " ".join(word[0] for word in re.finditer(r"\S+", line.text) if left <= middle(word) <= right)


def _bare(text: str) -> str:
    """Without the punctuation of the sentence that it was taken from."""
    text = text.strip(" ,;:")
    text = text.removeprefix("(") if text.count("(") > text.count(")") else text
    text = text.removesuffix(".") if text.endswith(").") else text
    text = text.removesuffix(")") if text.count(")") > text.count("(") else text
    return text.strip(" ,;:")
