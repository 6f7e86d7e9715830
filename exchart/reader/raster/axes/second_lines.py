"""The second lines of category labels, such as `(n = 6)`, which may pass for the axis's title."""

from collections.abc import Sequence
from dataclasses import replace

from exchart.core.words import Role, Word

# In heights of a label: how far beside its middle its next line may stand, and how far under it.
BESIDE, UNDER = 0.6, 1.6


def with_second_lines(words: Sequence[Word]) -> tuple[Word, ...]:
    """An axis has one title, so several in a row that each stand right under a label are part of those."""
    labels = [word for word in words if word.role == Role.X_TICK]
    lines = {word: label for word in words if word.role == Role.X_TITLE for label in labels if _follows(word, label)}
    if len(set(lines.values())) < max(2, len(labels) / 2):
        return tuple(words)
    return tuple(
        replace(word, role=Role.X_TICK, anchor=lines[word].anchor) if word in lines else word for word in words
    )


def _follows(line: Word, label: Word) -> bool:
    across, down = ((own - other) / label.height for own, other in zip(line.centre, label.centre, strict=True))
    return abs(across) < BESIDE and 0 < down < UNDER
