"""Category labels of several lines, and those in two tiers."""

import math
from dataclasses import replace

import numpy as np

from exchart.core.record import point
from exchart.reader.interpret.axes.rows import LabelRow, tied_row
from exchart.reader.interpret.axes.spans import Span
from exchart.reader.interpret.figure import Figure
from exchart.reader.interpret.keys import joined
from exchart.reader.scene import Text

# In sizes of the text: the longest step from one line of a label to the next, and to a lower tier.
LEADING, LOWER_TIER = 1.5, 3.5


def with_next_lines(figure: Figure, row: LabelRow, span: tuple[float, float]) -> LabelRow:
    level = not row.along and row.labels[0].is_level
    groups = _stacked(figure, row, span) if level else _side_by_side(figure, row)
    figure.claim(line for group in groups for line in group)
    if level:
        row = replace(row, labels=tuple(replace(group[0], text=joined(group)) for group in groups))
    elif any(len(group) > 1 for group in groups):
        row = tied_row(figure, [_as_one(group) for group in groups], row.along, row.facing)
    if row.along:
        return _with_headings(figure, row)
    return _with_lower_tier(figure, row, max(line.box.bottom for one in groups for line in one))


def _stacked(figure: Figure, row: LabelRow, span: tuple[float, float]) -> list[list[Text]]:
    groups, texts = [[label] for label in row.labels], [text for text in figure.texts if text not in row.labels]
    for _ in range(4):
        found = {}
        for index, group in enumerate(groups):
            last = group[-1]
            for text in texts:
                step = (text.centre[1] - last.centre[1]) / last.size
                centred = abs(text.centre[0] - group[0].centre[0]) < 0.6 * last.size
                if centred and 0.8 < step < LEADING + 0.1 and text.is_level and abs(text.size / last.size - 1) < 0.12:
                    found[index] = text, step
        # A table of values has rules between its rows.
        ruled = any(_is_ruled_off(figure, groups[index][-1], text) for index, (text, _) in found.items())
        if ruled or (len(found) == 1 and any(_is_title(row, span, groups[i], *one, texts) for i, one in found.items())):
            break
        for index, (text, _) in found.items():
            groups[index].append(text)
    return groups


def _is_title(row: LabelRow, span: Span, label: list[Text], line: Text, step: float, texts: list[Text]) -> bool:
    """The axis's title stands under the middle label too, but a label is wrapped only where it lacks room."""
    if abs(line.centre[0] - sum(span) / 2) > row.em:
        return False
    fits = len(row.labels) > 1 and label[-1].width + line.width < 0.8 * np.diff(row.places).min()
    under = (one for one in texts if 0 < one.box.top - line.box.bottom < 2 * row.em)
    # A label's next line is written before the next label.
    late = label[-1].order < max(one.order for one in row.labels) < line.order
    return step > 1.27 or late or bool(fits and not any(abs(one.centre[0] - line.centre[0]) < row.em for one in under))


def _is_ruled_off(figure: Figure, upper: Text, lower: Text) -> bool:
    return bool(figure.rules[0].within(upper.box.bottom, lower.box.top, upper.centre[0], upper.centre[0]))


def _side_by_side(figure: Figure, row: LabelRow) -> list[list[Text]]:
    """Lines of one label follow each other closely, where the labels themselves leave more room."""
    first = row.labels[0]
    down = np.array([-math.sin(first.angle), math.cos(first.angle)])
    room = row.box.grown(0.3 * row.em)
    more = [one for one in figure.texts if one not in row.labels and abs(one.angle - first.angle) < 0.05]
    more = [one for one in more if abs(one.size / first.size - 1) < 0.1 and room.grown(row.em).gap(one.box) < 0]
    more = [one for one in more if room[1 - row.along] < one.centre[1 - row.along] < room[3 - row.along]]
    lines = sorted([*row.labels, *more], key=lambda line: float(down @ line.centre))
    steps = np.diff([down @ line.centre for line in lines]) / first.size
    close = steps < LEADING
    if not close.any() or (close.all() and np.ptp(steps) < 0.12) or (len(row.tied) == len(lines) > 2):
        return [[label] for label in row.labels]
    close &= steps < steps[close].min() + 0.2
    groups = [[lines[0]]]
    for line, follows in zip(lines[1:], close.tolist(), strict=True):
        groups[-1:] = [[*groups[-1], line]] if follows else [groups[-1], [line]]
    if max(map(len, groups)) > 3 or (row.labels[0].is_slanted and len(groups) < 3):
        return [[label] for label in row.labels]
    return [group for group in groups if any(line in row.labels for line in group)]


def _as_one(lines: list[Text]) -> Text:
    widest, middle = max(lines, key=lambda line: line.width), np.mean([line.centre for line in lines], axis=0)
    down = np.array([-math.sin(widest.angle), math.cos(widest.angle)])
    centre = widest.centre + down * (down @ (middle - widest.centre))
    return replace(widest, text=joined(lines), centre=point(centre), words=())


def _with_lower_tier(figure: Figure, row: LabelRow, bottom: float) -> LabelRow:
    """Each label of the lower tier stands under the middle of a run of the upper, and begins their names."""
    under = [one for one in figure.texts if one.is_level and 0 < one.box.top - bottom < LOWER_TIER * row.em]
    under = [one for one in under if row.places[0] - row.em < one.centre[0] < row.places[-1] + row.em]
    top = min((one.centre[1] for one in under), default=0)
    tier = sorted((one for one in under if one.centre[1] < top + 0.5 * row.em), key=lambda one: one.centre[0])
    if not 2 <= len(tier) <= len(row.labels) / 2:
        return row
    runs = tiers_over([text.centre[0] for text in tier], list(row.anchors))
    if not runs:
        return row
    lower = LabelRow(0, tuple(tier), (None,) * len(tier), row.facing, tuple(text.centre[0] for text in tier))
    groups = _stacked(figure, lower, (row.places[0], row.places[-1]))
    figure.claim(line for group in groups for line in group)
    return _headed(row, [joined(group) for group, count in zip(groups, runs, strict=True) for _ in range(count)])


def _with_headings(figure: Figure, row: LabelRow) -> LabelRow:
    """In a column of labels, a line that is set apart over each run of them begins their names."""
    if len(row.labels) < 4 or not row.labels[0].is_level:
        return row
    step, box = float(np.median(np.diff(row.places))), row.box
    starts = [0, *(np.flatnonzero(np.diff(row.places) > 1.5 * step) + 1).tolist()]
    beside = [one for one in figure.texts if one.is_level and box.left - 6 * row.em < one.box.left < box.right - row.em]
    over = [[one for one in beside if 0.6 * step < row.places[i] - one.centre[1] < 1.7 * step] for i in starts]
    if len(starts) < 2 or any(len(own) != 1 for own in over):
        return row
    figure.claim(heading for [heading] in over)
    counts = np.diff(starts, append=len(row.labels)).tolist()
    return _headed(row, [heading.text for [heading], count in zip(over, counts, strict=True) for _ in range(count)])


def _headed(row: LabelRow, heads: list[str]) -> LabelRow:
    labels = (replace(label, text=f"{head} {label.text}") for label, head in zip(row.labels, heads, strict=True))
    return replace(row, labels=tuple(labels))


def tiers_over(middles: list[float], places: list[float]) -> list[int]:
    """How many of the upper labels each lower one spans, if together they use them up."""
    counts, slack = [], 0.4 * float(np.median(np.diff(places)))
    for middle in middles:
        misses = [abs((places[0] + place) / 2 - middle) for place in places]
        if min(misses, default=np.inf) > slack:
            return []
        counts.append(int(np.argmin(misses)) + 1)
        places = places[counts[-1] :]
    return [] if places else counts
