"""How far a plot reaches from an axis with numbers."""

from collections import defaultdict

import numpy as np

from exchart.core.rects import Rect
from exchart.reader.interpret.axes.numbered import NumberedAxis
from exchart.reader.interpret.axes.spans import Span, overlap, rect_of, span_of
from exchart.reader.interpret.figure import Figure, Rule
from exchart.reader.scene import Shape

# In sizes of the labels: the shortest side of a plot, and the widest gap between an axis and the rest of it.
SHORTEST_SIDE, WIDEST_GAP = 2.5, 2.2
# The least level of 255 in a plot's ground.
PALE = 220


def boxed_area(figure: Figure, line: NumberedAxis, lines: list[NumberedAxis]) -> Rect | None:
    """The box on whose side the axis stands, if all its other three sides are drawn and end in its corners."""
    along, em, (first, last) = line.row.along, line.row.em, line.row.places[[0, -1]].tolist()
    slack, room = 0.3 * em, max(2.2 * float(np.diff(line.row.places).max()), 0.6 * (last - first))
    ahead = sorted((line.level + line.facing * SHORTEST_SIDE * em, line.facing * np.inf))
    others = [one.row.box for one in lines if one is not line and one.row.along == along]

    def is_outline(rule: Rule) -> bool:
        blank = figure.scene.is_blank(rule.shape.style)
        return not (rule.is_side and rule.shape.style.fill) or blank or _is_ground(figure, rule.shape, line)

    for post in figure.rules[along].within(ahead[0], ahead[1], first, last)[:: -line.facing]:
        if not (
            first - room < post.low < first + slack and last - slack < post.high < last + room and is_outline(post)
        ):
            continue
        near, far = sorted((line.level, post.level))
        joints = (figure.rules[1 - along].at(end, slack, near, far) for end in post[1:3])
        if all(any(max(abs(one.low - near), abs(one.high - far)) < slack for one in own) for own in joints):
            area = rect_of(along, (min(post.low, first), max(post.high, last)), (near, far))
            # Panels that touch may have one box round them all.
            beside = rect_of(along, span_of(area, along), span_of(line.row.box, 1 - along))
            return None if any(box.share_in(beside) > 0.3 for box in others) else area
    return None


def extent_of(figure: Figure, line: NumberedAxis, lines: list[NumberedAxis]) -> Span | None:
    """Where the axes do not meet, as in R, a lone short line by the axis is a mark and not the plot's floor."""
    (ruled, weight), partner = by_rules(figure, line), by_partner(line, lines)
    if ruled and partner and weight < 1 and overlap(ruled, partner) < 0.4 * (partner[1] - partner[0]):
        ruled = None
    return by_crossing(line, lines) or ruled or partner


def by_rules(figure: Figure, line: NumberedAxis) -> tuple[Span | None, float]:
    """How far the plot reaches by its gridlines, its frame or the other axis's line, and how much speaks for that."""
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
        if _is_foot(figure, rule, along, em) and not _is_ground(figure, rule.shape, line):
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
        return None, 0
    best = max(votes.values(), key=lambda own: (round(sum(weight for weight, _ in own), 1), own[0][1].length))
    weight = sum(weight for weight, _ in best)
    return _carried_on(figure, line, best[0][1]) if weight > 0.25 else None, weight


def _is_ground(figure: Figure, shape: Shape, line: NumberedAxis) -> bool:
    """A facet's ground is pale, reaches past all ticks, and has marks on it. Others are like it, but it is no bar."""
    (low, high), (first, last) = span_of(shape.box, line.row.along), line.row.places[[0, -1]]
    if (
        not (shape.is_rectangle and shape.style.fill)
        or min(shape.style.fill[:3]) < PALE
        or low > first + 1
        or high < last - 1
    ):
        return False
    return sum(one.order > shape.order for one in figure.scene.shapes_in(shape.box.grown(-0.3 * line.row.em))) > 4


def _is_foot(figure: Figure, rule: Rule, along: int, em: float) -> bool:
    """Whether it is a very short bar, or the foot or the tip of one, with others as wide in line with it."""
    for level in span_of(rule.shape.shown, along) if rule.is_side else (rule.level,):
        sides = [one for one in figure.rules[1 - along].at(level, 0.3 * em) if one.is_side]
        alike = sum(abs(one.length - rule.length) < 1 + 0.05 * rule.length and one.low > rule.high - 3 for one in sides)
        if alike > (rule.length > 0.3 * figure.scene.size[1 - along]):
            return True
    return False


def _carried_on(figure: Figure, line: NumberedAxis, floor: Rule) -> Span:
    """The other axis's line may be in pieces from tick to tick."""
    low, high = floor.low, floor.high
    pieces = [
        one for one in figure.rules[1 - line.row.along].at(floor.level, 0.5) if one.shape.style == floor.shape.style
    ]
    for piece in sorted(pieces, key=lambda rule: rule.low * line.facing):
        if not piece.is_side and overlap(piece[1:3], (low, high)) > -0.5 and piece.length > line.row.em:
            low, high = (low, max(high, piece.high)) if line.facing > 0 else (min(low, piece.low), high)
    return low, high


def by_crossing(line: NumberedAxis, lines: list[NumberedAxis]) -> Span | None:
    """The span of the other axis, where this one stands well inside it."""
    em = line.row.em
    for other in (one for one in lines if one.row.along != line.row.along and one.has_spine and line.has_spine):
        inside = other.span[0] + 4 * em < line.level < other.span[1] + 1
        crossing = inside and line.facing > 0 and line.span[0] - 1 < other.level < line.span[1] + 1
        parallel = (one for one in lines if one.row.along == line.row.along)
        if crossing and not any(abs(one.level - other.span[0]) < 2 * em for one in parallel):
            return other.span
    return None


def by_partner(line: NumberedAxis, lines: list[NumberedAxis]) -> Span | None:
    """The span of the other axis, where no line joins the two."""
    em, options = line.row.em, []
    for other in (one for one in lines if one.row.along != line.row.along):
        gap = (other.span[0] - line.level) if line.facing > 0 else (line.level - other.span[1])
        aside = (other.level - line.span[1]) if other.facing < 0 else (line.span[0] - other.level)
        room = [0.35 * (one.span[1] - one.span[0]) + WIDEST_GAP * em for one in (other, line)]
        if -em < gap < room[0] and -em < aside < room[1]:
            options.append((gap + aside, other.span))
    return min(options)[1] if options else None


def by_shapes(figure: Figure, line: NumberedAxis, lines: list[NumberedAxis]) -> Span:
    """Without any sign of its end, a plot reaches as far as what is drawn before the next axis."""
    along, way = line.row.along, line.facing
    walls = [
        (one.row.box[1 - along] if way > 0 else one.row.box[3 - along])
        for one in lines
        if overlap(one.span, line.span) > 0 and one.row.along == along and (one.level - line.level) * way > 0
    ]
    wall = min([*walls, figure.scene.size[1 - along] * (way > 0)], key=lambda place: place * way)
    room = rect_of(along, line.span, (min(line.level, wall), max(line.level, wall)))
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
