"""Where a figure's plots are: each is found from an axis with numbers, or from a frame that shares one."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from exchart.core.rects import Rect
from exchart.reader.interpret.axes.rows import LONGEST_TICK, LabelRow
from exchart.reader.interpret.figure import Figure, Rule

Span = tuple[float, float]

# In sizes of the labels: the shortest side of a plot, and the widest gap between an axis and the rest of it.
SHORTEST_SIDE, WIDEST_GAP = 2.5, 2.2


@dataclass(eq=False)
class Frame:
    """A plot's area, with the numbers along x and along y that it has, and those of a second y axis."""

    area: Rect
    em: float
    rows: list[LabelRow | None] = field(default_factory=lambda: [None, None])
    second: LabelRow | None = None


@dataclass(frozen=True, eq=False)
class _Line:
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


def frames_of(figure: Figure, rows: list[LabelRow]) -> list[Frame]:
    lines = _without_rivals([_line_of(figure, row, rows) for row in rows if not _is_legend(figure, row)])
    for bar in [line for line in lines if _is_colour_bar(figure, line)]:
        figure.claim(bar.row.labels)
        figure.colour_bars.append(bar.row.box)
        lines.remove(bar)
    frames: list[Frame] = []
    used: set[_Line] = set()
    for along, usual in ((1, True), (1, False), (0, True), (0, False)):
        own = (one for one in lines if (one.row.along, one.is_usual) == (along, usual))
        # A plot is found before its insets.
        for line in sorted(own, key=lambda one: (one.merit < 2, one.span[0] - one.span[1])):
            if line not in used and not _joins(line, frames) and (frame := _frame_of(figure, line, lines, frames)):
                frames.append(frame)
            used.add(line)
        if along == 1 or not usual:
            frames += [twin for frame in list(frames) for twin in _sharing(figure, frame, along, lines, frames)]
        for line in (one for one in lines if one.row.along == 0 and along == 1 and one not in used):
            used |= {line} if _joins(line, frames) else set()
    return frames


def span_of(rect: Rect, along: int) -> Span:
    return rect[along], rect[along + 2]


def overlap(one: Span, other: Span) -> float:
    return min(one[1], other[1]) - max(one[0], other[0])


def _rect(along: int, span: Span, across: Span) -> Rect:
    return Rect(across[0], span[0], across[1], span[1]) if along else Rect(span[0], across[0], span[1], across[1])


def _line_of(figure: Figure, row: LabelRow, rows: list[LabelRow]) -> _Line:
    along, em, (first, last) = row.along, row.em, row.places[[0, -1]].tolist()
    near, far = span_of(row.box, 1 - along)
    ticks = [tick for tick in row.tied if tick.length < LONGEST_TICK * em] if len(row.tied) > 1 else []
    beside = figure.rules[along].within(near - 4 * em, far + 4 * em, first, last)
    spines = [rule for rule in beside if overlap(rule[1:3], (first, last)) > 0.3 * (last - first)]
    spines = [rule for rule in spines if not near + 0.1 * em < rule.level < far - 0.1 * em or not ticks]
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
    return _Line(row, level, _reach(figure, row, level, facing, rows), facing, bool(spines))


def _reach(figure: Figure, row: LabelRow, level: float, facing: int, rows: list[LabelRow]) -> Span:
    """As far as its line runs, or the nearest line like it in the plot, but not into the next panel."""
    along, em, (first, last) = row.along, row.em, row.places[[0, -1]].tolist()
    depth = max([3 * em, *(tick.length for tick in row.tied)])
    rules = figure.rules[along].within(*sorted((level - facing * 0.3 * em, level + facing * depth)), first, last)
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


def _is_legend(figure: Figure, row: LabelRow) -> bool:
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


def _without_rivals(lines: list[_Line]) -> list[_Line]:
    """A label serves one axis, and numbers that have neither ticks nor a line must be many."""
    kept: list[_Line] = []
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


def _joins(line: _Line, frames: list[Frame]) -> bool:
    """Gives the axis to the plot at whose side it stands, or which it crosses."""
    along, em = line.row.along, line.row.em
    options = []
    for frame in frames:
        own, (near, far) = span_of(frame.area, along), span_of(frame.area, 1 - along)
        common, side = overlap(own, line.span), near if line.facing > 0 else far
        crossing = near < line.level < far and common > 0.8 * (own[1] - own[0]) and line.merit > 2
        if common > 0.6 * (line.span[1] - line.span[0]) and (abs(line.level - side) < 2 * WIDEST_GAP * em or crossing):
            if common > 0.3 * (own[1] - own[0]) or abs(line.level - side) < 0.3 * em:
                options.append((abs(line.level - side), frame))
    if not options:
        return False
    gap, frame = min(options, key=lambda option: option[0])
    if frame.rows[along] is None:
        frame.rows[along] = line.row
        span, across = span_of(frame.area, along), span_of(frame.area, 1 - along)
        frame.area = _rect(along, (min(span[0], line.span[0]), max(span[1], line.span[1])), across)
    elif along and not line.is_usual:
        frame.second = frame.second or (line.row if line.has_spine or gap < 0.3 * em else None)
    elif gap > 0.5 * em and line.merit > 3 and line.is_usual:
        # An inset near the corner of its plot.
        return False
    return True


def _frame_of(figure: Figure, line: _Line, lines: list[_Line], frames: list[Frame]) -> Frame | None:
    along, em = line.row.along, line.row.em
    across = _crossed(line, lines) or _floor(figure, line) or _partner(line, lines)
    if across is None:
        if not line.is_usual or (line.merit < 2 and any(one.area.gap(line.row.box) < 0 for one in frames)):
            return None
        across = _room(figure, line, lines)
    area = _rect(along, line.span, (min(across[0], line.level), max(across[1], line.level)))
    if min(area.width, area.height) < SHORTEST_SIDE * em * (1 if along else 0.4):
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


def _has_gridlines(line: _Line, area: Rect) -> bool:
    """Whether its ticks are the gridlines of the plot that it lies in."""
    return any(tick.length > 0.9 * np.ptp(span_of(area, 1 - line.row.along)) for tick in line.row.tied)


def _floor(figure: Figure, line: _Line) -> Span | None:
    """How far the plot reaches from the axis, by its gridlines, its frame or the other axis's line."""
    along, em, (low, high) = line.row.along, line.row.em, line.span
    outer = line.row.box[1 - along] if line.facing > 0 else line.row.box[3 - along]
    votes: dict[tuple[int, int], list[tuple[float, Rule]]] = defaultdict(list)
    start = sorted((line.level - line.facing * 0.3 * em, line.level + line.facing * WIDEST_GAP * em))
    for rule in figure.rules[1 - along].within(low - WIDEST_GAP * em, high + WIDEST_GAP * em, *start):
        near, far = (rule.low, rule.high)[:: line.facing]
        if (far - line.level) * line.facing < SHORTEST_SIDE * em * (1 if along else 0.4):
            continue
        if rule.is_side and overlap(span_of(rule.shape.shown, along), line.span) < 0.9 * (high - low):
            continue
        if _is_foot(figure, rule, along, em):
            continue
        on_tick, at_end = (
            abs(line.row.places - rule.level).min() < 0.2 * em,
            min(abs(rule.level - e) for e in line.span),
        )
        # The box round a figure, or a table's rule, runs on past the labels. So does an axis that crosses this one.
        past = (outer - near) * line.facing > 0
        if (past and (not on_tick or rule.is_side)) or (rule.is_side and at_end > 0.5 * em and rule.shape.style.fill):
            continue
        weight = (1 if at_end < 0.3 * em else 0.6 if on_tick else 0.3 if at_end < WIDEST_GAP * em else 0.1) - past / 4
        votes[round(rule.low / em), round(rule.high / em)].append((weight, rule))
    if not votes:
        return None
    best = max(votes.values(), key=lambda own: (round(sum(weight for weight, _ in own), 1), own[0][1].length))
    return _carried_on(figure, line, best[0][1]) if sum(weight for weight, _ in best) > 0.25 else None


def _is_foot(figure: Figure, rule: Rule, along: int, em: float) -> bool:
    """Whether it is a very short bar, or the foot of one, with others as wide in line with it."""
    sides = [one for one in figure.rules[1 - along].at(rule.level, 0.3 * em) if one.is_side]
    return sum(abs(one.length - rule.length) < 1 + 0.05 * rule.length and one.low > rule.high - 3 for one in sides) > (
        rule.length > 0.3 * figure.scene.size[1 - along]
    )


def _is_colour_bar(figure: Figure, line: _Line) -> bool:
    """A narrow strip along the axis, which is a picture or many patches of colour."""
    along, em = line.row.along, line.row.em
    strip = _rect(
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


def _carried_on(figure: Figure, line: _Line, floor: Rule) -> Span:
    """The other axis's line may be in pieces from tick to tick."""
    low, high = floor.low, floor.high
    pieces = [
        one for one in figure.rules[1 - line.row.along].at(floor.level, 0.5) if one.shape.style == floor.shape.style
    ]
    for piece in sorted(pieces, key=lambda rule: rule.low * line.facing):
        if not piece.is_side and overlap(piece[1:3], (low, high)) > -0.5 and piece.length > line.row.em:
            low, high = (low, max(high, piece.high)) if line.facing > 0 else (min(low, piece.low), high)
    return low, high


def _crossed(line: _Line, lines: list[_Line]) -> Span | None:
    """The span of the other axis, where this one stands well inside it."""
    em = line.row.em
    for other in (one for one in lines if one.row.along != line.row.along and one.has_spine and line.has_spine):
        if (
            other.span[0] + 4 * em < line.level < other.span[1] + 1
            and line.span[0] - 1 < other.level < line.span[1] + 1
        ):
            if line.facing > 0 and not any(
                one.row.along == line.row.along and abs(one.level - other.span[0]) < 2 * em for one in lines
            ):
                return other.span
    return None


def _partner(line: _Line, lines: list[_Line]) -> Span | None:
    """The span of the other axis, where no line joins the two."""
    em, options = line.row.em, []
    for other in (one for one in lines if one.row.along != line.row.along):
        gap = (other.span[0] - line.level) if line.facing > 0 else (line.level - other.span[1])
        aside = (other.level - line.span[1]) if other.facing < 0 else (line.span[0] - other.level)
        room = [0.35 * (one.span[1] - one.span[0]) + WIDEST_GAP * em for one in (other, line)]
        if -em < gap < room[0] and -em < aside < room[1]:
            options.append((gap + aside, other.span))
    return min(options)[1] if options else None


def _room(figure: Figure, line: _Line, lines: list[_Line]) -> Span:
    """Without any sign of its end, a plot reaches as far as what is drawn before the next axis."""
    along, way = line.row.along, line.facing
    walls = [
        (one.row.box[1 - along] if way > 0 else one.row.box[3 - along])
        for one in lines
        if overlap(one.span, line.span) > 0 and one.row.along == along and (one.level - line.level) * way > 0
    ]
    wall = min([*walls, figure.scene.size[1 - along] * (way > 0)], key=lambda place: place * way)
    room = _rect(along, line.span, (min(line.level, wall), max(line.level, wall)))
    inside = room.grown(2 * line.row.em)
    own = [
        one.box
        for one in figure.scene.shapes_in(room)
        if overlap(span_of(one.box, 1 - along), span_of(room, 1 - along)) > 0
    ]
    ends = [
        box[3 - along] if way > 0 else box[1 - along]
        for box in own
        if inside.common(box)[1 - along :: 2] == box[1 - along :: 2]
    ]
    end = max([line.level, *ends], key=lambda place: place * way)
    return min(line.level, end), max(line.level, end)


def _sharing(figure: Figure, frame: Frame, along: int, lines: list[_Line], frames: list[Frame]) -> Iterator[Frame]:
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
    made: list[Rect] = []
    for rules in sorted(found.values(), key=lambda rules: -len(rules)):
        across = rules[0][1:3]
        area = _rect(along, span, across)
        if any(area.gap(other) < -0.5 * em for other in (*made, *(one.area for one in frames))):
            continue
        between = _rect(along, span, (min(own[1], across[1]), max(own[0], across[0])))
        nearer = (one for one in frames if one is not frame and one.rows[along] and one.rows[along] is not row)
        if any(between.gap(one.area) < -em for one in nearer) or (across[0] < own[0] and along and row.facing >= 0):
            continue
        posts = [
            one for one in figure.rules[along].at(across[0], 0.5 * em) if overlap(one[1:3], span) > 0.9 * np.ptp(span)
        ]
        numbered = any(one.row.along != along and overlap(one.span, across) > 0.8 * rules[0].length for one in lines)
        alike = abs(rules[0].length / (own[1] - own[0]) - 1) < 0.02
        if len({round(rule.level) for rule in rules}) > 1 or posts or numbered or alike:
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
