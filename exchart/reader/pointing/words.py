"""The words of a figure that a stroke runs over, so that a name can be taken from a caption or a note."""

import re
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from exchart.core.record import Floats, Pixels
from exchart.core.rects import Rect
from exchart.reader.pointing.found import Label, evenly

# Of a line's height: how far above or below it the hand may stray.
_ASTRAY = 0.35
# The share of a stroke that lies on text, if text is meant and not a curve that passes it.
_ON_TEXT = 0.6
_SAMPLES = 60
# Of their height: lines with less between them than this touch.
_TOUCHING = 0.3
# Widths of letters as shares of the usual one, much alike in the fonts of figures.
_WIDTHS = {**dict.fromkeys(" .,:;'!|ijl", 0.52), **dict.fromkeys("()[]-/Ifrt", 0.65), **dict.fromkeys("mwMW%", 1.6)}
_CAPITAL = 1.3
# Levels of 255 by which a letter differs from its ground, and the narrowest space as a share of its line's height.
_INK, _SPACE = 90, 0.2


def lines_along(labels: Sequence[Label], stroke: Floats) -> list[Label]:
    """In reading order, and none if it is mostly not on text. A level stroke keeps to one row."""
    spots = evenly(stroke, _SAMPLES)
    if not (lines := [one for one in labels if not one.key and one.text.strip() and _size(one) > 0]):
        return []
    gaps = np.array([[one.box.gap(Rect(*at, *at)) / _size(one) for one in lines] for at in spots])
    on = gaps.min(axis=1) <= _ASTRAY
    passed = [lines[index] for index in dict.fromkeys(gaps.argmin(axis=1)[on].tolist())]
    if not is_level(stroke):
        return sorted(passed, key=lambda one: one.box.top) if on.mean() > _ON_TEXT else []
    middle = float(np.median(spots[:, 1]))
    row = min((one.box for one in passed), key=lambda box: abs(box.centre[1] - middle), default=None)
    passed = [one for one in passed if row and row.top <= one.box.centre[1] <= row.bottom]
    # The labels of an axis stand far apart.
    is_row = len(passed) > 1 and row and np.ptp(spots[:, 1]) < row.height
    return sorted(passed, key=lambda one: one.box.left) if is_row or on.mean() > _ON_TEXT else []


def is_level(stroke: Floats) -> bool:
    return bool(np.ptp(stroke[:, 0]) > np.ptp(stroke[:, 1]))


def words_of(line: Label) -> list[Label]:
    """Their places are estimated from their letters."""
    ends = [0, *accumulate(_WIDTHS.get(letter, _CAPITAL if letter.isupper() else 1) for letter in line.text)]
    places = line.box.left + line.box.width * np.array(ends) / ends[-1]
    return [
        Label(word[0], line.box._replace(left=places[word.start()], right=places[word.end()]))
        for word in re.finditer(r"\S+", line.text)
    ]


def between_gaps(line: Pixels, left: float, right: float) -> tuple[int, int]:
    """The columns of a picture of one line that are nearest to these, and lie at its ends or between its words."""
    blank = abs(line - np.median(line, axis=(0, 1))).max(axis=(0, 2)) < _INK
    runs = np.split(np.arange(len(blank)), np.flatnonzero(np.diff(blank)) + 1)
    gaps = np.array([0, *(run.mean() for run in runs if blank[run[0]] and len(run) > _SPACE * len(line)), len(blank)])
    first, last = (int(gaps[abs(gaps - end).argmin()]) for end in (left, right))
    return first, last


def abutting(lines: Sequence[Label]) -> list[list[Label]]:
    """Runs of lines in a row that touch, so that text recognition may have cut them within a word."""
    runs: list[list[Label]] = []
    for line in lines:
        touches = runs and line.box.left - runs[-1][-1].box.right < _TOUCHING * line.box.height
        runs = [*runs[:-1], [*runs[-1], line]] if touches else [*runs, [line]]
    return runs


def _size(line: Label) -> float:
    return min(line.box.width, line.box.height)
