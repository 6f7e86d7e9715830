"""The row of labels at one level beside a plot, with those that ran together cut apart."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from exchart.core.rects import around
from exchart.reader.interpret.axes.multipliers import is_multiplier
from exchart.reader.interpret.axes.rows import LabelRow, tied_row
from exchart.reader.interpret.axes.spans import overlap, span_of
from exchart.reader.interpret.figure import Figure
from exchart.reader.interpret.frames import Frame
from exchart.reader.interpret.keys import joined
from exchart.reader.scene import Text

# In sizes of the labels: how far they stand from their plot.
FARTHEST_LABEL = 3.2
MOST_CELLS = 60


def is_even(row: LabelRow) -> bool:
    steps = np.diff(row.places)
    return len(steps) > 0 and np.ptp(steps) < 0.15 * steps.mean()


def row_at(
    figure: Figure, frame: Frame, along: int, level: float, outward: int, reach: float = FARTHEST_LABEL
) -> LabelRow | None:
    em, (low, high) = frame.em, span_of(frame.area, along)

    def gap(text: Text) -> float:
        return text.box[1 - along] - level if outward > 0 else level - text.box[3 - along]

    def is_beside(text: Text) -> bool:
        places = [text.centre[along], *(end[along] for end in text.ends if text.is_slanted)]
        return any(low - 0.6 * em < place < high + 0.6 * em for place in places) and 0.5 < text.size / em < 2.2

    texts = [one for one in figure.texts if is_beside(one) and -0.3 * em < gap(one) and not is_multiplier(one, True)]
    near = sorted((text for text in texts if gap(text) < reach * em * (1.5 if along else 1)), key=gap)
    rows = []
    for first in near[:3]:
        alike = [one for one in texts if abs(one.angle - first.angle) < 0.1 and abs(one.size / first.size - 1) < 0.15]
        if first.is_level and not along:
            rows.append([one for one in alike if abs(gap(one) - gap(first)) < 0.5 * first.size])
        else:
            sides = [(one.box[1 - along], one.centre[1 - along], one.box[3 - along]) for one in (first, *alike)]
            shared = abs(np.subtract(sides[1:], sides[0])) < 0.6 * first.size
            rows.append([one for one, kept in zip(alike, shared[:, shared.sum(axis=0).argmax()], strict=True) if kept])
    if not rows:
        return None
    labels = next((row for row in rows if len(row) > 1), rows[0])
    depth = max(max(gap(one) + 0.4 * em, gap(one) + one.box.height - 0.5 * em) for one in labels)
    labels = _with_unlike(labels, [one for one in near if gap(one) < depth], along)
    row = tied_row(figure, labels, along, -outward)
    parts = [part for label in labels for part in ([label] if along else _runs_in(label))]
    if len(parts) > len(labels):
        apart = tied_row(figure, parts, along, -outward)
        if len(apart.tied) == len(parts) > len(row.tied) or (len(parts) > 2 and is_even(apart) and not is_even(row)):
            figure.claim(labels)
            return apart
    if not along and labels[0].is_level and (parts := _in_cells(labels, low, high)):
        figure.claim(labels)
        return tied_row(figure, parts, along, -outward)
    # Labels that nearly touch are one line of text, whose words stand at even steps, alone or in pairs as `6 PM` does.
    cuts = []
    for count in (1, 2, 3) if not along and labels[0].is_level else ():
        parts = [part for label in labels for part in _every(count, label)]
        places = np.sort([part.centre[0] for part in parts])
        # The labels at the ends may be flush with them.
        steps = np.diff(places[1:-1] if len(places) > 5 else places)
        whole = all(len(label.words) % count == 0 for label in labels) and len(parts) > max(len(labels), 2)
        if whole and np.ptp(steps) < 0.08 * steps.mean() and np.ptp(places) > 0.6 * (high - low):
            cuts.append(tied_row(figure, parts, along, -outward))
    figure.claim(labels if cuts else ())
    return max(cuts, key=lambda one: len(one.tied) / len(one.labels), default=row)


def _with_unlike(labels: list[Text], near: list[Text], along: int) -> list[Text]:
    """A label in the row may be turned or set smaller to fit, and the size of a drawn one is only a guess."""
    if along or len(labels) < 2:
        return labels
    row, whole = around(label.box for label in labels), list(labels)
    for text in (one for one in near if one not in labels and overlap(span_of(one.box, 1), span_of(row, 1)) > 0):
        clear = all(overlap(span_of(text.box, 0), span_of(one.box, 0)) < 0 for one in whole)
        if clear and 0.6 < text.size / labels[0].size < 1.4 and text.box.top > row.top - 0.4 * text.size:
            whole.append(text)
    return whole


def _in_cells(labels: list[Text], low: float, high: float) -> list[Text]:
    """The labels cut apart, if each part then stands in the middle of an equal share of the axis."""
    for count in range(max(len(labels) + 1, 3), min(sum(len(one.words) or 1 for one in labels), MOST_CELLS) + 1):
        width, parts = (high - low) / count, []
        for label in labels:
            cells = {word: (word.centre[0] - low) // width for word in label.words}
            parts += _cut(label, [list(words) for _, words in groupby(label.words, cells.get)])
        middles = sorted(part.centre[0] for part in parts)
        if len(parts) == count and abs(middles - (low + width * (np.arange(count) + 0.5))).max() < 0.3 * labels[0].size:
            return parts
    return []


def _runs_in(label: Text) -> list[Text]:
    """The parts of it that were written one by one."""
    runs = [list(words) for _, words in groupby(label.words, lambda word: word.order)] if label.is_level else []
    return _cut(label, runs)


def _every(count: int, label: Text) -> list[Text]:
    return _cut(label, [label.words[start : start + count] for start in range(0, len(label.words), count)])


def _cut(label: Text, runs: Sequence[Sequence[Text]]) -> list[Text]:
    parts = ((joined(run), around(word.box for word in run)) for run in runs)
    return [replace(label, text=text, centre=box.centre, width=box.width, words=()) for text, box in parts] or [label]


def completed(figure: Figure, frame: Frame, row: LabelRow) -> LabelRow:
    """`0, 7, 14, adult` are names."""
    along, (low, high), first = row.along, span_of(frame.area, row.along), row.labels[0]
    more = [
        text
        for text in figure.texts
        if low - 0.3 * row.em < text.centre[along] < high + 0.3 * row.em and abs(text.angle - first.angle) < 0.1
        if abs(text.size / first.size - 1) < 0.15 and not is_multiplier(text, True)
        if overlap(span_of(text.box, 1 - along), span_of(row.box, 1 - along)) > 0.5 * row.em
        if abs(row.places - text.centre[along]).min() > 0.8 * row.em
    ]
    if not more:
        return row
    whole = tied_row(figure, [*row.labels, *more], along, row.facing)
    if len(row.tied) > 1:
        kept = [label for label, tick in zip(whole.labels, whole.ticks, strict=True) if tick or label in row.labels]
        return row if len(kept) == len(row.labels) else tied_row(figure, kept, along, row.facing)
    steps = np.diff(whole.places)
    return whole if np.ptp(steps) < 0.1 * steps.mean() else row
