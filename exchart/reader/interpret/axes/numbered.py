"""Axes with numbers: where each stands, and which numbers are a legend or a colour scale instead."""

from dataclasses import dataclass

import numpy as np

from exchart.core.rects import Rect
from exchart.reader.interpret.axes.rows import LONGEST_TICK, LabelRow
from exchart.reader.interpret.axes.spans import Span, overlap, rect_of, span_of
from exchart.reader.interpret.figure import Figure, Rule


@dataclass(frozen=True, eq=False)
class NumberedAxis:
    """An axis with numbers: where it stands, how far it runs, and on which side its plot is."""

    row: LabelRow
    level: float
    span: Span
    facing: int
    has_spine: bool

    @property
    def is_usual(self) -> bool:
        """At the left of its plot, or under it."""
        return self.facing == (1 if self.row.along else -1)

    @property
    def merit(self) -> float:
        return 2 * (len(self.row.tied) > 1) + self.has_spine + min(len(self.row.labels), 5) / 10


def axis_at(figure: Figure, row: LabelRow, rows: list[LabelRow]) -> NumberedAxis:
    along, em, (first, last) = row.along, row.em, row.places[[0, -1]].tolist()
    near, far = span_of(row.box, 1 - along)
    ticks = [tick for tick in row.tied if tick.length < LONGEST_TICK * em] if len(row.tied) > 1 else []
    beside = figure.rules[along].within(near - 4 * em, far + 4 * em, first, last)
    spines = [rule for rule in beside if overlap(rule[1:3], (first, last)) > 0.3 * (last - first)]
    spines = [rule for rule in spines if not near + 0.1 * em < rule.level < far - 0.1 * em or not ticks]
    # The side of a box or a bar that stands near the labels is not their line.
    spines = [one for one in spines if not _is_solid(figure, one) or one.low - em < first < last < one.high + em]
    facing = row.facing if len(row.tied) > 1 else 0
    if not facing:
        usual = 1 if along else -1
        sides = {
            int(np.sign(rule.level - near)) for rule in spines if min(abs(rule.level - e) for e in (near, far)) < 2 * em
        }
        facing = -usual if sides == {-usual} and any(not rule.is_side for rule in spines) else usual
    edge = far if facing > 0 else near
    level = edge + facing * 0.5 * em
    if ticks:
        spines = [rule for rule in spines if ticks[0].low - 0.4 * em < rule.level < ticks[0].high + 0.4 * em]
        level = ticks[0].high if facing > 0 else ticks[0].low
    else:
        spines = [rule for rule in spines if 0 < (rule.level - edge) * facing < 3 * em]
        ends = [tick.low if facing > 0 else tick.high for tick in row.tied]
        level = ends[0] if len(ends) > 1 and (ends[0] - edge) * facing > 0 else level
    if spines:
        level = min(spines, key=lambda rule: (rule.is_side, abs(rule.level - level))).level
    return NumberedAxis(row, level, _reach(figure, row, level, facing, rows), facing, bool(spines))


def _is_solid(figure: Figure, rule: Rule) -> bool:
    return bool(rule.is_side and rule.shape.style.fill) and not figure.scene.is_blank(rule.shape.style)


def _reach(figure: Figure, row: LabelRow, level: float, facing: int, rows: list[LabelRow]) -> Span:
    """As far as its line runs, or the nearest line like it in the plot, but not into the next panel."""
    along, em, (first, last) = row.along, row.em, row.places[[0, -1]].tolist()
    depth = max([3 * em, *(tick.length for tick in row.tied)])
    near, far = sorted((level - facing * 0.3 * em, level + facing * depth))
    rules = figure.rules[along].within(near, far, first, last)
    room = max(2.2 * float(np.diff(row.places).max()), 0.6 * (last - first))
    rules = [rule for rule in rules if first - room < rule.low and rule.high < last + room]
    own = [
        rule
        for rule in rules
        if abs(rule.level - level) < 1.2 * em and overlap(rule[1:3], (first, last)) > 0.1 * (last - first)
    ]
    whole = [rule for rule in rules if rule.low < first + 0.3 * em and rule.high > last - 0.3 * em]
    own = own or sorted(whole, key=lambda rule: abs(rule.level - level))[:1]
    low, high = min([first, *(rule.low for rule in own)]), max([last, *(rule.high for rule in own)])
    for other in rows:
        if other.along == along and overlap(span_of(other.box, 1 - along), span_of(row.box, 1 - along)) > 0:
            start, end = other.places[[0, -1]].tolist()
            high = (last + start) / 2 if last < start < high else high
            low = (first + end) / 2 if low < end < first else low
    return low, high


def is_legend(figure: Figure, row: LabelRow) -> bool:
    """Its keys are strokes beside numbers too, but they differ, or have a marker on their middle."""
    if len(row.tied) < 2:
        before = (Rect(one.box.left - 1.5 * row.em, one.centre[1], one.box.left, one.centre[1]) for one in row.labels)
        swatches = [[one.style for one in figure.scene.shapes_in(box) if one.size < 4 * row.em] for box in before]
        return all(swatches) and len({own[-1] for own in swatches}) > len(swatches) / 2
    keys = [tick for tick in row.tied if 0.6 * row.em < tick.length < 6 * row.em]
    if not row.along or len(keys) < 2:
        return False
    marked = (figure.scene.shapes_in(Rect(key.middle, key.level, key.middle, key.level)) for key in keys)
    styles = {(key.shape.style.stroke, key.shape.style.dashes) for key in keys}
    return len(styles) > max(1, len(keys) / 2) or all(any(one.symbol for one in own) for own in marked)


def without_rivals(lines: list[NumberedAxis]) -> list[NumberedAxis]:
    """A label serves one axis, and numbers that have neither ticks nor a line must be many."""
    kept: list[NumberedAxis] = []
    taken: set[object] = set()
    for line in sorted(lines, key=lambda line: -line.merit):
        shared = sum(label in taken for label in line.row.labels)
        if len(line.row.labels) == 2 and not (
            line.has_spine or line.row.tied[0].length < LONGEST_TICK * line.row.em or line.row.minor
        ):
            continue
        if (
            len(line.row.tied) < 2
            and any(label.text[-1].isalpha() for label in line.row.labels)
            and len(line.row.labels) < 4
        ):
            continue
        if shared <= (len(line.row.labels) > 3) and (line.merit > 1 or len(line.row.labels) > 3):
            kept.append(line)
            taken |= set(line.row.labels)
    return kept


def is_colour_bar(figure: Figure, line: NumberedAxis) -> bool:
    """A narrow strip along the axis, which is a picture or many patches of colour."""
    along, em = line.row.along, line.row.em
    strip = rect_of(
        along,
        line.span,
        (line.level + min(line.facing * 3.5, -0.3) * em, line.level + max(line.facing * 3.5, 0.3) * em),
    )
    patches = [
        one
        for one in figure.scene.shapes_in(strip)
        if one.style.fill and one.is_rectangle and strip.grown(0.5 * em).holds(one.box)
    ]
    patches = [
        one for one in patches if abs(one.box[3 - along if line.facing < 0 else 1 - along] - line.level) < 0.3 * em
    ]
    widths = {round(one.box[3 - along] - one.box[1 - along]) for one in patches}
    pictures = [
        box for box in figure.scene.pictures if strip.grown(0.2 * (line.span[1] - line.span[0]) + em).holds(box)
    ]
    pictured = any(
        overlap(span_of(box, along), line.span) > 0.7 * np.ptp(line.span) and np.ptp(span_of(box, 1 - along)) < 3.5 * em
        for box in pictures
    )
    covered = sum(one.box[along + 2] - one.box[along] for one in patches) > 0.98 * np.ptp(line.span)
    return pictured or (covered and len({one.style.fill for one in patches}) > 5 and len(widths) < 3)
