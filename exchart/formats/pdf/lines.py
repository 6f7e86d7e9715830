"""Lines of text, from the text layer or from the ink, and the paragraphs that they make."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

import numpy as np

from exchart.core.record import Floats
from exchart.formats.pdf.ink import DETAIL, bounds, groups, joined
from exchart.formats.pdf.page import Letter
from exchart.formats.pdf.rects import Rect, around

# The share of a font's size that its capitals and tall letters take.
_CAPITALS = 0.72
# Points: the heights that a letter of running text may have.
_LOWEST, TALLEST = 2.5, 13
# In font sizes: the widest space in a line, and the longest step from line to line, as in a double-spaced manuscript.
_SPACE, _LEADING = 1.8, 2.6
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
        return bool(full) and 2 * sum(full) >= len(full)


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
    """Rows of blots that have the size of letters."""
    heights, widths = blots[:, 3] - blots[:, 1], blots[:, 2] - blots[:, 0]
    keep = (heights >= _LOWEST) & (heights <= TALLEST) & (widths < 8 * heights)
    if not keep.any():
        return []
    # Only the letters' middles are joined, since a descender may reach down to the next line.
    reach, trim = np.full(keep.sum(), 0.85 * np.median(heights[keep])), heights[keep] / 4
    labels = joined(blots[keep] + np.column_stack([-reach, trim, reach, -trim]), page, DETAIL)
    lines = []
    for rects in groups(blots[keep], labels):
        # In a blurred scan, letters run together.
        count = np.maximum((rects[:, 2] - rects[:, 0]) / (rects[:, 3] - rects[:, 1]), 1).sum()
        lines.append(Line(bounds(rects), median(rects[:, 3].tolist()), _size(rects), round(count)))
    return lines


def paragraphs_of(lines: Sequence[Line]) -> list[Paragraph]:
    """A paragraph ends at a short line, or where the step to the next line is longer than the steps around it."""
    lines = sorted(lines, key=lambda line: line.baseline)
    after = {i: j for i in range(len(lines)) if (j := _next_line(lines, i)) is not None}
    before = {j: i for i, j in after.items()}

    def step(i: int | None) -> float:
        return lines[after[i]].baseline - lines[i].baseline if i in after else math.inf

    runs: dict[int, list[Line]] = {}
    for j, line in enumerate(lines):
        i = before.get(j)
        even = i is not None and step(i) <= 1.3 * min(step(before.get(i)), step(j))
        if i is not None and even and lines[i].rect.width > 0.75 * line.rect.width:
            runs[j] = [*runs.pop(i), line]
        else:
            runs[j] = [line]
    return [Paragraph(tuple(run)) for run in runs.values()]


def _next_line(lines: Sequence[Line], index: int) -> int | None:
    """The line under a long one, if it starts where that does, or is centred under it."""
    line = lines[index]
    for j in range(index + 1, len(lines) if line.is_long else 0):
        other, step = lines[j], lines[j].baseline - line.baseline
        if step > _LEADING * line.size:
            break
        left, middle = other.rect.left - line.rect.left, other.rect.centre[0] - line.rect.centre[0]
        aligned = abs(left) < 6 * line.size or abs(middle) < line.size
        if step > 0.8 * line.size and aligned:
            return j
    return None


def _follows(last: Letter, letter: Letter, size: float) -> bool:
    beside = -size < letter.rect.left - last.rect.right < _SPACE * size
    return beside and abs(letter.origin[1] - last.origin[1]) < 0.7 * size


def _size(rects: Floats) -> float:
    heights = np.sort(rects[:, 3] - rects[:, 1])
    return max(float(heights[int(0.85 * len(heights))]) / _CAPITALS, 1)
