"""The network judges each line alone. Lines that stand as the others of the x axis do are of it too."""

from dataclasses import replace

import numpy as np

from exchart.core.record import Floats, point
from exchart.core.words import Role, Word
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.maps import peaks
from exchart.reader.raster.ocr.wrapped_labels import LEADING, NAME_WIDTH, with_wrapped_labels

# What a label may have been taken for.
LOOSE = (Role.OTHER, Role.TITLE, Role.X_TITLE, Role.VALUE, Role.SERIES)
# In heights of the text: the shortest step from labels to their title.
TIGHT = 1.35
# No axis has more lines that could be told apart.
MOST_LINES = 300


def with_fellows(words: tuple[Word, ...], heat: Floats) -> tuple[Word, ...]:
    if len(words) > MOST_LINES:
        return words
    ticks = peaks(heat[Heat.X_TICK], 0.3)[0]
    done = _unbroken(list(words), ticks)
    for _ in range(3):
        before = done
        done = [_as_label(word, before, ticks) or word for word in before]
        if done == before:
            break
    return tuple(with_wrapped_labels(_unbroken(done, ticks)))


def _are_alike(word: Word, other: Word) -> bool:
    return max(abs(word.angle), abs(other.angle)) < 0.1 and abs(word.height / other.height - 1) < 0.2


def _left(word: Word) -> float:
    return word.centre[0] - word.width / 2


def _as_label(word: Word, words: list[Word], ticks: Floats) -> Word | None:
    """In the row of the x axis's labels under a tick of its own, or a further line of one where others have such."""
    labels = [one for one in words if word.role in LOOSE and one.role == Role.X_TICK and _are_alike(word, one)]
    (x, y), size = word.centre, word.height

    def over(line: Word) -> Word | None:
        centred = (one for one in labels if abs(one.centre[0] - line.centre[0]) < 0.5 * size)
        return next((one for one in centred if 0.8 < (line.centre[1] - one.centre[1]) / size < LEADING), None)

    def overflows(upper: Word) -> bool:
        """Whether the two would not fit in one line, and it stands closer than a title does, or off the middle."""
        xs = np.sort([one.centre[0] for one in labels if abs(one.centre[1] - upper.centre[1]) < 0.3 * size])
        pitch, central = np.median(np.diff(xs)) if len(xs) > 1 else np.inf, abs(x - (xs[0] + xs[-1]) / 2) < size
        close = y - upper.centre[1] < (TIGHT if central else LEADING) * size
        return bool(close and word.width < pitch < 1.2 * (upper.width + word.width) and upper.width > NAME_WIDTH * size)

    level = [one for one in labels if abs(one.centre[1] - y) < 0.3 * size]
    if upper := over(word):
        # A title stands under one label at most, and a heading under one of several.
        row = [one for one in words if one.role in LOOSE and abs(one.centre[1] - y) < 0.3 * size and over(one)]
        under_most = len(row) > max(1, sum(abs(one.centre[1] - upper.centre[1]) < 0.3 * size for one in labels) / 2)
        wrapped = any(map(over, level)) or (word.role == Role.OTHER and over(upper)) or under_most or overflows(upper)
        return replace(word, role=Role.X_TICK, anchor=upper.anchor) if wrapped else None
    own = ticks[(abs(ticks[:, 0] - x) < 0.5 * size) & (abs(ticks[:, 1] - y + size) < size)]
    return (
        replace(word, role=Role.X_TICK, anchor=point(own[0]))
        if len(own) and level and word.role != Role.VALUE
        else None
    )


def _unbroken(words: list[Word], ticks: Floats) -> list[Word]:
    """A long label may have come apart at its spaces. The whole then has a tick at its middle, and not each part."""
    runs: list[list[Word]] = []
    for word in sorted((one for one in words if one.role == Role.X_TICK and abs(one.angle) < 0.1), key=_left):
        ends = ((run, run[-1]) for run in runs if abs(run[-1].centre[1] - word.centre[1]) < 0.3 * word.height)
        if run := next((run for run, last in ends if _left(word) - _left(last) - last.width < 0.3 * word.height), None):
            run.append(word)
        else:
            runs.append([word])
    for first, *rest in (run for run in runs if len(run) > 1):
        left, right = _left(first), _left(rest[-1]) + rest[-1].width
        own = ticks[
            (ticks[:, 0] > left) & (ticks[:, 0] < right) & (abs(ticks[:, 1] - first.centre[1]) < 3 * first.height)
        ]
        own = own[np.argsort(abs(own[:, 0] - (left + right) / 2))]
        apart = all((abs(own[:, 0] - part.centre[0]) < 0.6 * first.height).any() for part in (first, *rest))
        if len(own) and not apart and abs(own[0, 0] - (left + right) / 2) < first.height < (right - left) / 8:
            whole = replace(
                first, centre=((left + right) / 2, first.centre[1]), width=right - left, anchor=point(own[0])
            )
            words = [whole if word is first else word for word in words if word not in rest]
    return words
