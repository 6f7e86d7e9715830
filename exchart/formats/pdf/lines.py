"""Lines of text, from the text layer or from the ink, and the paragraphs that they make."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

import numpy as np

from exchart.core.record import Floats
from exchart.core.rects import Rect, around
from exchart.formats.pdf.ink import DETAIL, TALLEST, bounds, groups, joined
from exchart.formats.pdf.page import Letter

# The share of a font's size that its capitals and tall letters take.
_CAPITALS = 0.72
# Points: the least height of a letter, and a space that is still narrower than the one between two columns.
_LOWEST, _WIDE_SPACE = 2.5, 11.5
# In font sizes: the widest space in a line, and the longest step from line to line, as in a double-spaced manuscript.
_SPACE, _LEADING = 1.8, 3
# A line of running text is this many font sizes long. A legend's entries and an axis's labels are shorter.
_PROSE = 15


@dataclass(frozen=True)
class Line:
    rect: Rect
    baseline: float
    size: float
    letters: int
    # None where it is only ink, and has yet to be read.
    text: str | None = None

    @property
    def is_long(self) -> bool:
        return self.rect.width > _PROSE * self.size and self.letters > 1.2 * _PROSE


@dataclass(frozen=True)
class Paragraph:
    lines: tuple[Line, ...]

    @cached_property
    def rect(self) -> Rect:
        return around(line.rect for line in self.lines)

    @property
    def is_prose(self) -> bool:
        """Its lines are long, and but for the last they fill it."""
        full = [line.is_long and line.rect.width > 0.85 * self.rect.width for line in self.lines[:-1]]
        # A row of tick labels with a title centred under it is none.
        flush = len(full) > 1 or self.lines[-1].rect.left < self.rect.left + self.lines[0].size
        return bool(full) and flush and 2 * sum(full) >= len(full) and not self._is_ragged_left

    @property
    def _is_ragged_left(self) -> bool:
        """As the long labels of horizontal bars are. Prose begins flush, or is centred."""
        lefts, _, rights, _ = np.array([line.rect for line in self.lines]).T
        slack = 0.3 * self.lines[0].size
        return bool(len(lefts) > 2 and np.ptp(rights) < slack and (abs(np.diff(lefts)) > slack).mean() > 0.6)


def typeset_lines(letters: Sequence[Letter]) -> list[Line]:
    """The level ones."""
    runs: list[list[Letter]] = []
    tallest = 0.0
    for letter in (letter for letter in letters if abs(letter.angle) < 0.05):
        size = max(tallest, letter.rect.height) / _CAPITALS
        if runs and _follows(runs[-1][-1], letter, size):
            runs[-1].append(letter)
            tallest = max(tallest, letter.rect.height)
        else:
            runs.append([letter])
            tallest = letter.rect.height
    lines = []
    for run in runs:
        rects, text = np.array([letter.rect for letter in run]), "".join(letter.text for letter in run).strip()
        lines.append(Line(bounds(rects), median(letter.origin[1] for letter in run), _size(rects), len(run), text))
    return lines


def inked_lines(blots: Floats, page: Rect) -> list[Line]:
    """A short row goes on across a wide space, as after a caption's label. A long one may end at the next column."""
    rows = sorted(_rows(blots, page), key=lambda row: -row[:, 0].min())
    lines = [_inked(row) for row in rows]
    for i in range(len(rows)):
        short = lines[i]
        if short.is_long or short.letters < 3:
            continue
        for j in (j for j in range(i) if len(rows[j]) and abs(lines[j].baseline - short.baseline) < 1.5):
            if 0 < lines[j].rect.left - short.rect.right < _WIDE_SPACE and lines[j].letters > 8:
                rows[i], rows[j] = np.vstack([rows[i], rows[j]]), rows[j][:0]
                lines[i] = _inked(rows[i])
                break
    return [line for line, row in zip(lines, rows, strict=True) if len(row)]


def uprightness(blots: Floats, page: Rect) -> float:
    """How many letters stand in long, level lines. Negative where they hang, since more letters rise than descend."""
    rows = _long_rows(blots, page)
    tops, feet = (sum((abs(np.diff(row[:, side])) > 1).sum() for row in rows) for side in (1, 3))
    return math.copysign(sum(map(len, rows)), 1.2 * tops - feet)


def slant_of(blots: Floats, page: Rect) -> float:
    """The direction of the long lines in radians, clockwise on the screen."""
    slopes = []
    for row in _long_rows(blots, page):
        (left, first), (right, last) = (np.median(half[:, 2:], axis=0) for half in np.array_split(row, 2))
        slopes.append(math.atan2(last - first, right - left))
    return median(slopes or [0])


def _inked(row: Floats) -> Line:
    # In a blurred scan, letters run together.
    count = np.maximum((row[:, 2] - row[:, 0]) / (row[:, 3] - row[:, 1]), 1).sum()
    return Line(bounds(row), median(row[:, 3].tolist()), _size(row), round(count))


def _long_rows(blots: Floats, page: Rect) -> list[Floats]:
    return [row[np.argsort(row[:, 0])] for row in _rows(blots, page) if len(row) > 8 and _inked(row).is_long]


def _rows(blots: Floats, page: Rect) -> list[Floats]:
    """Of blots that have the size of letters."""
    heights, widths = blots[:, 3] - blots[:, 1], blots[:, 2] - blots[:, 0]
    keep = (heights >= _LOWEST) & (heights <= TALLEST) & (widths < 8 * heights)
    if not keep.any():
        return []
    # Only the letters' middles are joined, since a descender may reach down to the next line.
    reach, trim = np.full(keep.sum(), 0.85 * np.median(heights[keep])), heights[keep] / 4
    labels = joined(blots[keep] + np.column_stack([-reach, trim, reach, -trim]), page, DETAIL)
    return groups(blots[keep], labels)


def paragraphs_of(lines: Sequence[Line]) -> list[Paragraph]:
    lines = sorted(lines, key=lambda line: line.baseline)
    after = {i: j for i in range(len(lines)) if (j := _next_line(lines, i)) is not None}
    before = {j: i for i, j in after.items()}
    runs: dict[int, list[Line]] = {}
    for j, line in enumerate(lines):
        next_step = lines[after[j]].baseline - line.baseline if j in after else math.inf
        goes_on = j in before and _goes_on(runs[before[j]], line, next_step)
        runs[j] = [*runs.pop(before[j]), line] if goes_on else [line]
    return [Paragraph(tuple(run)) for run in runs.values()]


def _goes_on(run: Sequence[Line], line: Line, next_step: float) -> bool:
    """A paragraph ends at a short line, or where the step from line to line changes."""
    if run[-1].rect.width < 0.8 * max(one.rect.width for one in (*run, line)):
        return False
    step = line.baseline - run[-1].baseline
    if len(run) == 1:
        return step < 1.3 * next_step
    change = abs(math.log(step / (run[-1].baseline - run[-2].baseline)))
    return change < (0.22 if step < 1.3 * next_step else 0.1)


def _next_line(lines: Sequence[Line], index: int) -> int | None:
    """The line under a long one, if it starts where that does but for an indent, or is centred under it."""
    line = lines[index]
    for j in range(index + 1, len(lines) if line.is_long else 0):
        other, step = lines[j], (lines[j].baseline - line.baseline) / line.size
        if step > _LEADING:
            break
        left, middle = (other.rect.left - line.rect.left) / line.size, other.rect.centre[0] - line.rect.centre[0]
        # A short line further down and further in is rather a label of the figure under its caption.
        hanging = 6 if other.is_long or step < 1.5 else 0.5
        if step > 0.8 and (-5 < left < hanging or (abs(middle) < line.size and (other.letters > 4 or step < 1.5))):
            return j
    return None


def _follows(last: Letter, letter: Letter, size: float) -> bool:
    beside = last.rect.right - size < letter.rect.left < max(last.rect.right, last.hidden_until) + _SPACE * size
    return beside and abs(letter.origin[1] - last.origin[1]) < 0.7 * size


def _size(rects: Floats) -> float:
    heights = np.sort(rects[:, 3] - rects[:, 1])
    return max(float(heights[int(0.85 * len(heights))]) / _CAPITALS, 1)
