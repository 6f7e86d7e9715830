"""Where a figure's plots are: each is found from an axis with numbers, or from a frame that shares one."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from exchart.core.rects import Rect
from exchart.reader.interpret.axes.extent import SHORTEST_SIDE, WIDEST_GAP, boxed_area, by_shapes, extent_of
from exchart.reader.interpret.axes.numbered import NumberedAxis, axis_at, is_colour_bar, is_legend, without_rivals
from exchart.reader.interpret.axes.rows import LabelRow
from exchart.reader.interpret.axes.spans import overlap, rect_of, span_of
from exchart.reader.interpret.figure import Figure, Rule
from exchart.reader.scene import Shape

# In sizes of the labels: how far an axis may stand behind another.
FARTHEST_AXIS = 10
# The same for the height of a plot that has room for one bar at most.
STRIP = 3.6


@dataclass(eq=False)
class Frame:
    """A plot's area, with the numbers along x and along y that it has, and those of further y axes."""

    area: Rect
    em: float
    rows: list[LabelRow | None] = field(default_factory=lambda: [None, None])
    second: LabelRow | None = None
    third: LabelRow | None = None
    # Its numbers along x start anew for each group, so they are names.
    counts_again: bool = False


def frames_of(figure: Figure, rows: list[LabelRow]) -> list[Frame]:
    lines = without_rivals([axis_at(figure, row, rows) for row in rows if not is_legend(figure, row)])
    for bar in [line for line in lines if is_colour_bar(figure, line)]:
        figure.claim(bar.row.labels)
        figure.colour_bars.append(bar.row.box)
        lines.remove(bar)
    outer = {line: inner for line in lines if (inner := _behind(figure, line, lines))}
    lines = [line for line in lines if line not in outer]
    frames: list[Frame] = []
    used: set[NumberedAxis] = set()
    for along, usual in ((1, True), (1, False), (0, True), (0, False)):
        own = (one for one in lines if (one.row.along, one.is_usual) == (along, usual))
        # A plot is found before its insets.
        for line in sorted(own, key=lambda one: (one.merit < 2, one.span[0] - one.span[1])):
            if line not in used and not _joins(line, frames) and (frame := _frame_of(figure, line, lines, frames)):
                frames.append(frame)
            used.add(line)
        if along == 1 or not usual:
            frames += [twin for frame in list(frames) for twin in _sharing(figure, frame, along, lines, frames)]
        level = [one for one in lines if one.row.along == 0 and along == 1 and one not in used]
        for line in sorted(level, key=lambda one: not one.is_usual):
            used |= {line} if _joins(line, frames) else set()
    for frame in (one for one in frames if one.counts_again and one.rows[1]):
        frame.rows[0] = None
    for line, inner in outer.items():
        for frame in [one for one in frames if inner.row in (one.rows[1], one.second) and not one.third][:1]:
            frame.second, frame.third = (frame.second, line.row) if frame.second else (line.row, None)
            figure.furniture.update(_strokes_of(figure, line))
    return frames


def _strokes_of(figure: Figure, line: NumberedAxis) -> list[Shape]:
    """The line and the ticks of a y axis that stands clear of its plot."""
    strip = rect_of(1, line.span, (line.level, line.level)).grown(0.8 * line.row.em)
    return [shape for shape in figure.scene.shapes_in(strip) if strip.holds(shape.box)]


def _behind(figure: Figure, line: NumberedAxis, lines: list[NumberedAxis]) -> NumberedAxis | None:
    """The y axis that stands between this one and their plot, with nothing but its labels between the two."""
    em, (low, high) = line.row.em, line.span
    if not (line.row.along and line.has_spine and len(line.row.labels) > 2):
        return None
    for other in (one for one in lines if one.row.along and one.facing == line.facing):
        alike = abs(np.subtract(other.span, line.span)).max() < 0.5 * em
        if alike and 1.5 * em < (other.level - line.level) * line.facing < FARTHEST_AXIS * em:
            left, right = sorted((line.level, other.level))
            between = Rect(left + em, low - 0.3 * em, right - em, high + 0.3 * em)
            if all(shape.box.holds(between) for shape in figure.scene.shapes_in(between)):
                return other
    return None


def _joins(line: NumberedAxis, frames: list[Frame]) -> bool:
    """Gives the axis to the plot at whose side it stands, or which it crosses."""
    along, em = line.row.along, line.row.em
    options = []
    for frame in frames:
        own, (near, far) = span_of(frame.area, along), span_of(frame.area, 1 - along)
        common, side = overlap(own, line.span), near if line.facing > 0 else far
        crossing = near < line.level < far and common > 0.8 * (own[1] - own[0]) and line.merit > 2
        gap = abs(line.level - side)
        beside = common > 0.6 * (line.span[1] - line.span[0]) and (gap < 2 * WIDEST_GAP * em or crossing)
        if beside and (common > 0.3 * (own[1] - own[0]) or gap < 0.3 * em):
            options.append((gap, frame))
    if not options:
        return False
    gap, frame = min(options, key=lambda option: option[0])
    if frame.rows[along] is None:
        frame.rows[along] = line.row
        span, across = span_of(frame.area, along), span_of(frame.area, 1 - along)
        frame.area = rect_of(along, (min(span[0], line.span[0]), max(span[1], line.span[1])), across)
    elif not along and line.is_usual and gap < em and len(line.row.tied) < 2 and _repeats(line.row, frame.rows[0]):
        frame.counts_again = True
    elif along and not line.is_usual:
        frame.second = frame.second or (
            line.row if line.has_spine or gap < 1.2 * em or len(line.row.labels) > 3 else None
        )
    elif gap > 0.5 * em and line.merit > 3 and line.is_usual:
        # An inset near the corner of its plot.
        return False
    return True


def _repeats(row: LabelRow, first: LabelRow | None) -> bool:
    return bool(first and row.labels[0].text == first.labels[0].text and row.box.common(first.box).height > 0)


def _frame_of(figure: Figure, line: NumberedAxis, lines: list[NumberedAxis], frames: list[Frame]) -> Frame | None:
    along, em = line.row.along, line.row.em
    box = boxed_area(figure, line, lines)
    across = span_of(box, 1 - along) if box else extent_of(figure, line, lines)
    if across is None:
        if not line.is_usual or (line.merit < 2 and any(one.area.gap(line.row.box) < 0 for one in frames)):
            return None
        across = by_shapes(figure, line, lines)
    area = box or rect_of(along, line.span, (min(across[0], line.level), max(across[1], line.level)))
    if min(area.width, area.height) < SHORTEST_SIDE * em * (1 if along else 0.4) or _is_timeline(line, area):
        return None
    for other in (one.area for one in frames):
        # Inside another plot, only an axis with its line and its ticks is an inset's.
        inset = (
            area.share_in(other) > 0.8
            and other.share_in(area) < 0.5
            and line.merit > 3
            and not _has_gridlines(line, other)
        )
        if area.share_in(other) > 0.3 and not inset:
            return None
    frame = Frame(area, em)
    frame.rows[along] = line.row
    return frame


def _is_timeline(line: NumberedAxis, area: Rect) -> bool:
    """A strip along days or weeks is a study's plan. One along shares of a whole may be a stacked bar."""
    axis = line.row.calibration.axis
    shares = axis and (axis.unit == "%" or max(tick.value or 0 for tick in axis.ticks) in (1, 100))
    return not line.row.along and not shares and area.height < min(STRIP * line.row.em, area.width / 6)


def _has_gridlines(line: NumberedAxis, area: Rect) -> bool:
    """Whether its ticks are the gridlines of the plot that it lies in."""
    return any(tick.length > 0.9 * np.ptp(span_of(area, 1 - line.row.along)) for tick in line.row.tied)


def _sharing(
    figure: Figure, frame: Frame, along: int, lines: list[NumberedAxis], frames: list[Frame]
) -> Iterator[Frame]:
    """The plots in line with this one that have its frame or its gridlines, and no numbers of their own that way."""
    row, em, span = frame.rows[along], frame.em, span_of(frame.area, along)
    if row is None or (along == 0 and frame.rows[1]) or not row.tied:
        return
    own, levels = span_of(frame.area, 1 - along), np.array([*row.places, *span])
    found: dict[tuple[int, int], list[Rule]] = defaultdict(list)
    for rule in figure.rules[1 - along].within(span[0] - 0.2 * em, span[1] + 0.2 * em):
        framing = not rule.is_side or overlap(span_of(rule.shape.shown, along), span) > 0.98 * (span[1] - span[0])
        long = rule.length > max(SHORTEST_SIDE * em, 0.2 * (own[1] - own[0]))
        if framing and long and abs(levels - rule.level).min() < 0.15 * em:
            found[round(rule.low / em), round(rule.high / em)].append(rule)
    # The plot of another axis may have some lines at these levels by chance.
    boxes = (
        [box for one in lines if one.row.along != along and (box := boxed_area(figure, one, lines))] if found else []
    )
    made = [box for box in boxes if abs(np.subtract(span_of(box, along), span)).max() > 0.15 * (span[1] - span[0])]
    for rules in sorted(found.values(), key=lambda rules: -len(rules)):
        across = rules[0][1:3]
        area = rect_of(along, span, across)
        if any(area.gap(other) < -0.5 * em for other in (*made, *(one.area for one in frames))):
            continue
        between = rect_of(along, span, (min(own[1], across[1]), max(own[0], across[0])))
        nearer = (one for one in frames if one is not frame and one.rows[along] and one.rows[along] is not row)
        if any(between.gap(one.area) < -em for one in nearer) or (across[0] < own[0] and along and row.facing >= 0):
            continue
        posts = [
            one for one in figure.rules[along].at(across[0], 0.5 * em) if overlap(one[1:3], span) > 0.9 * np.ptp(span)
        ]
        numbered = any(one.row.along != along and overlap(one.span, across) > 0.8 * rules[0].length for one in lines)
        alike = abs(rules[0].length / (own[1] - own[0]) - 1) < 0.02
        # The parts of a technical drawing may be in line with each other by chance.
        close = min(area.gap(one) for one in (frame.area, *made)) < max(own[1] - own[0], rules[0].length) + 4 * em
        if numbered or alike or (close and (len({round(rule.level) for rule in rules}) > 1 or posts)):
            twin = Frame(area, em)
            twin.rows[along] = row
            made.append(area)
            yield twin


def aligned(frame: Frame, frames: list[Frame], along: int) -> list[Frame]:
    """The others that span just the same along this axis, under it or at its left, nearest first."""
    own, way = span_of(frame.area, along), -1 if along else 1

    def ahead(other: Frame) -> float:
        return (other.area.centre[1 - along] - frame.area.centre[1 - along]) * way

    alike = (one for one in frames if abs(np.subtract(span_of(one.area, along), own)).max() < 0.12 * (own[1] - own[0]))
    return sorted((one for one in alike if ahead(one) > 0), key=ahead)
