"""The further lines of category labels, such as `(n = 6)`, which may pass for the axis's title."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exchart.core.words import Role, Word

# In heights of a label: how far beside its middle its next line may stand, and how far under it.
BESIDE, UNDER = 0.6, 1.6


def with_second_lines(words: Sequence[Word]) -> tuple[Word, ...]:
    """An axis has one title, in its middle. Lines right under a label are its own if they are many, or stand aside."""
    labels = [word for word in words if word.role == Role.X_TICK]
    for letter in (word for word in labels if word.text in ("x", "X") and not _stands_aside(word, labels)):
        # This title passes for a label, though it stands under all the others.
        if len(labels) > 3 and all(letter.centre[1] > one.centre[1] + one.height for one in labels if one != letter):
            return tuple(replace(word, role=Role.X_TITLE) if word is letter else word for word in words)
    lines = {word: label for word in words if word.role == Role.X_TITLE for label in labels if _follows(word, label)}
    if len(set(lines.values())) < max(2, len(labels) / 2):
        lines = {word: label for word, label in lines.items() if _stands_aside(word, labels)}
    if not lines:
        return tuple(words)
    return with_second_lines([_as_line_of(word, lines[word]) if word in lines else word for word in words])


def _follows(line: Word, label: Word) -> bool:
    """Labels that nearly touch may have been found as one, so a line may stand anywhere under a long one."""
    across, down = ((own - other) / label.height for own, other in zip(line.centre, label.centre, strict=True))
    within = (label.width - line.width) / 2 / label.height if label.width > 2 * line.width else 0
    return abs(across) < BESIDE + within and 0 < down < UNDER


def _stands_aside(line: Word, labels: Sequence[Word]) -> bool:
    """Whether it is clear of the axis's middle, and the labels are words. A unit may stand under the last number."""
    places = [label.centre[0] for label in labels]
    worded = np.mean([sum(map(str.isalpha, label.text)) > 2 for label in labels]) > 0.5
    return bool(worded and abs(line.centre[0] - (min(places) + max(places)) / 2) > line.width / 2 + line.height)


def _as_line_of(line: Word, label: Word) -> Word:
    centred = abs(line.centre[0] - label.centre[0]) < BESIDE * label.height
    anchor = label.anchor if centred or not label.anchor else (line.centre[0], label.anchor[1])
    return replace(line, role=Role.X_TICK, anchor=anchor)
