"""The runs of numbers in a scene that fit a scale."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from exchart.core.numbers import parse_number, parse_numbers
from exchart.core.record import Floats
from exchart.core.rects import Rect, around
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.axes.rows import LONGEST_TICK, OUT_OF_LINE, LabelRow, is_number, tied_row
from exchart.reader.interpret.axes.spans import Span, rect_of, span_of
from exchart.reader.interpret.axes.tick_text import as_digits
from exchart.reader.interpret.figure import Figure, Rule, break_signs
from exchart.reader.scene import Text, boxes_of

# In sizes of the labels: so far into a plot there is a gridline, if it has any.
INSIDE = 12


def with_numbers_apart(texts: Sequence[Text]) -> list[Text]:
    """Tick labels that stand close may have been taken for one line. `10 000` is one number."""

    def apart(text: Text) -> Sequence[Text]:
        grouped = re.fullmatch(r"[-−]?\d{1,3}( \d{3}){1,3}", text.text)
        even = len({word.order for word in text.words}) > 1 or len(text.words) > 2
        even = even and not text.text.endswith(" 000")
        numbers = len(text.words) > 1 and all(parse_number(as_digits(word.text)) for word in text.words)
        return text.words if numbers and (even or not grouped) else [text]

    return [part for text in texts for part in apart(text)]


def number_rows(figure: Figure) -> list[LabelRow]:
    """Every run of numbers in a row or a column that fits a scale."""
    numbers, rows = [text for text in figure.texts if is_number(text)], []
    for along in (1, 0):
        for line in _in_line(numbers, along):
            runs, steps = list(_runs(line, along)), np.diff([text.centre[along] for text in line])
            # Numbers at even steps that rise and fall are names.
            shuffled = len(runs) > 1 and np.ptp(steps) < 0.1 * steps.mean() and min(map(len, runs)) < 3
            parts = [] if shuffled else [part for run in runs for part in _in_panels(figure, run, along)]
            rows += [_without_strays(figure, tied_row(figure, part, along)) for part in parts]
    return [row for row in rows if _is_scale(row)]


def _in_line(texts: list[Text], along: int) -> Iterator[list[Text]]:
    """Groups that are set alike, and share their near side, their far side or their middle."""
    if not 1 < len(texts) < 3000:
        return
    boxes, (sizes, angles) = boxes_of(texts), np.array([(text.size, text.angle) for text in texts]).T
    near, far = boxes[:, 1 - along], boxes[:, 3 - along]
    apart = np.min([abs(side[:, None] - side) for side in (near, far, (near + far) / 2)], axis=0)
    linked = (apart < OUT_OF_LINE * sizes) & (abs(np.log(sizes[:, None] / sizes)) < 0.22)
    linked &= abs(angles[:, None] - angles) < 0.1
    left = np.ones(len(texts), bool)
    while left.any():
        counts = np.where(left, (linked & left) @ (1 - 0.1 * apart / sizes).clip(0).mean(axis=0).clip(0.9), -1)
        own = linked[counts.argmax()] & left
        left &= ~own
        if own.sum() > 1:
            yield sorted((texts[index] for index in np.flatnonzero(own)), key=lambda text: text.centre[along])


def _runs(line: list[Text], along: int) -> Iterator[list[Text]]:
    """Panels in one column each count down again."""
    numbers = parse_numbers([as_digits(text.text) for text in line])
    values = np.array([number.value if number else np.nan for number in numbers])
    ways = np.sign(np.diff(_without_misreadings(values, np.array([text.centre[along] for text in line]))))
    usual, start = (-1 if along else 1), 0
    usual = usual if (ways == usual).sum() >= (ways == -usual).sum() else -usual
    while start < len(ways):
        against = ways[start] == -usual and start + 1 < len(ways) and ways[start + 1] == -usual
        end, way = start, -usual if against else usual
        while end < len(ways) and ways[end] == way:
            end += 1
        if end > start:
            yield from _parted(line[start : end + 1], along)
        start = end + 1


def _without_misreadings(values: Floats, places: Floats) -> Floats:
    """One label that is out of order does not end a run, if those round it keep their steps."""
    mended, steps = values.copy(), np.diff(places)
    for index in range(1, len(values) - 1):
        before, own, after = values[index - 1 : index + 2]
        if (own - before) * (after - own) > 0 or before == after:
            continue
        for other in (one for one in (index - 2, index + 1) if 0 <= one < len(steps)):
            even = np.ptp(steps[[index - 1, index, other]]) < 0.05 * steps[other]
            if even and np.isclose(after - before, 2 * (values[other + 1] - values[other]), rtol=1e-3, atol=0):
                mended[index] = (before + after) / 2
    return mended


def _parted(run: list[Text], along: int) -> Iterator[list[Text]]:
    """A number far from the rest, at either end, is another panel's or a note."""
    steps = [b.centre[along] - a.centre[along] for a, b in pairwise(run)]
    if len(steps) > 2 and steps[widest := int(np.argmax(steps))] > 3.4 * sorted(steps)[-2]:
        yield from (part for part in (run[: widest + 1], run[widest + 1 :]) if len(part) > 1)
    else:
        yield run


def _in_panels(figure: Figure, run: list[Text], along: int) -> Iterator[list[Text]]:
    """Where the axis's line ends at a corner and another begins, the numbers go on in another panel."""
    box, em, start = around(text.box for text in run), run[0].size, 0
    spines = figure.rules[along].within(box[1 - along] - 2 * em, box[3 - along] + 2 * em, box[along], box[along + 2])
    spines = [spine for spine in spines if spine.length > 3 * em]
    for index in range(1, len(run)):
        before, after = (text.centre[along] for text in run[index - 1 : index + 1])
        if min(index - start, len(run) - index) > 1 and _has_gutter(figure, box, (before, after), along, em):
            yield run[start:index]
            start = index
            continue
        ended = [
            one for one in spines if one.low < before + 0.3 * em and before - 0.3 * em < one.high < after - 0.5 * em
        ]
        # Without a frame, the only corner between two panels is where the second begins.
        tips = [(one.high, one.level) for one in ended]
        tips += [(one.low, one.level) for one in spines if ended and ended[0].high + 0.2 * em < one.low < after]
        corners = (figure.rules[1 - along].at(tip, 0.2 * em, level - em, level + em) for tip, level in tips)
        cornered = any(rule.length > 5 * em and _is_drawn(figure, rule) for own in corners for rule in own)
        if not cornered or min(index - start, len(run) - index) < 2:
            continue
        level, end = ended[0].level, ended[0].high
        begins = any(end + 0.2 * em < one.low < after + 0.3 * em for one in spines)
        # What ends may be a step of a curve, behind the line that the ticks stand on.
        lines = (one.level for one in spines if one.low < before and one.high > after)
        middle = box.centre[1 - along]
        goes_on = any(abs(one - level) < 0.5 * em or (one - middle) * (level - one) > 0 for one in lines)
        if begins and not goes_on and not break_signs(figure, along, level, (end, after), em):
            yield run[start:index]
            start = index
    yield run[start:]


def _has_gutter(figure: Figure, labels: Rect, between: Span, along: int, em: float) -> bool:
    """Without frames, all gridlines end between two panels, and the labels of the other axis stand there."""
    inner = (labels.right, labels.right + INSIDE * em) if along else (labels.top - INSIDE * em, labels.top)
    lines = [one for one in figure.rules[along].within(*inner, *between) if one.length > 3 * em and not one.is_side]
    ends, starts = (
        [one.high for one in lines if one.low < between[0]],
        [one.low for one in lines if one.high > between[1]],
    )
    if not (ends and starts) or max(ends) + em > min(starts):
        return False
    gutter = rect_of(along, (max(ends), min(starts)), inner)
    return any(gutter.gap(text.box) < 0 for text in figure.texts)


def _is_drawn(figure: Figure, rule: Rule) -> bool:
    """And not the edge of a blank background, or where a bar is cut off at a break of its axis."""
    cut = rule.is_side and rule.shape.shown.height < rule.shape.box.height - 1
    return not cut and not figure.scene.is_blank(rule.shape.style)


def _without_strays(figure: Figure, row: LabelRow) -> LabelRow:
    """At its ends, a label that has no tick and is off the scale or the line belongs to something else."""
    axis, own = row.calibration.axis, range(len(row.labels))
    fitting = {round(tick.at[row.along], 3) for tick in axis.ticks} if axis else set()
    kept = [i for i in own if row.ticks[i] or (round(row.places[i], 3) in fitting and not _is_past_end(figure, row, i))]
    if len(kept) < 2 or kept[-1] - kept[0] + 1 == len(own):
        return row
    return tied_row(figure, row.labels[kept[0] : kept[-1] + 1], row.along)


def _is_past_end(figure: Figure, row: LabelRow, index: int) -> bool:
    """Whether the line that all other labels have their ticks on ends well before this one."""
    if len(row.tied) < max(3, len(row.labels) - 1) or (tick := row.tied[0]).length > LONGEST_TICK * row.em:
        return False
    spines = figure.rules[row.along].within(tick.low - 1, tick.high + 1, tick.level, row.tied[-1].level)
    return bool(spines) and not any(one.low - row.em < row.places[index] < one.high + row.em for one in spines)


def _is_scale(row: LabelRow) -> bool:
    axis, count = row.calibration.axis, len(row.labels)
    if axis and not axis.is_plain:
        # Until its marks are known, a rare scale at even steps may as well be categories.
        axis = calibrate(replace(row.axis_ticks(0), nominal=True)).axis
    if axis is None or len(axis.ticks) < 0.6 * count or np.diff(row.places).min() < 0.5 * row.em:
        return False
    if len(axis.ticks) == 2:
        near, far = span_of(row.box, 1 - row.along)
        # Two lines of one note, such as a dimension with its tolerance, are no axis.
        apart = bool(np.ptp(row.places) > 1.5 * row.em)
        return len(row.tied) == 2 and apart and not any(tick.low < near and tick.high > far for tick in row.tied)
    # Values that are printed on the marks fit the scale too, but not in even steps.
    values = np.array([tick.value for tick in axis.ticks], float)
    steps = abs(np.diff(values))
    even = (abs(steps - steps.min()) < 0.02 * steps.min()).sum() >= len(steps) - (count > 5) or axis.scale != "linear"
    return bool(len(row.tied) >= 0.7 * count or (even and len(values) >= 0.75 * count))
