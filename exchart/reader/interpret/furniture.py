"""What a plot has besides its data: background, frame, gridlines, ticks and the signs of a break."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from exchart.core.rects import Rect
from exchart.core.styles import Style
from exchart.reader.interpret.axes.rows import LONGEST_TICK
from exchart.reader.interpret.axes.spans import Span, overlap, span_of
from exchart.reader.interpret.figure import Figure, Rule, rules_of
from exchart.reader.interpret.frames import Frame
from exchart.reader.interpret.looks import is_grey
from exchart.reader.scene import Part, Shape


def claim_furniture(figure: Figure, frame: Frame, frames: Sequence[Frame]) -> None:
    area, em = frame.area, frame.em
    found = {rule for along in (0, 1) for rule in _lines(figure, frame, along)}
    found |= {rule for along in (0, 1) for rule in _ticks(figure, frame, along, found)}
    # What lies in the next panel is that panel's, however near it is.
    beside = [one.area.grown(-1) for one in frames if -0.3 * em < one.area.gap(area) < 3 * em]
    for shape in {rule.shape for rule in found if not any(other.holds(rule.shape.box) for other in beside)}:
        # A step curve may begin along the frame.
        own = [rule for _, rule in rules_of(shape, figure.scene.em)]
        if shape.symbol or sum(rule.length for rule in own if rule in found) > 0.9 * sum(rule.length for rule in own):
            figure.furniture.add(shape)
    for shape in figure.scene.shapes_in(area.grown(em)):
        box = shape.box
        if box[2] - box[0] > 0.9 * area.width and _is_backdrop(shape, area):
            figure.furniture.add(shape)
    figure.claim(figure.furniture)
    figure.claim(_arrowheads(figure, frame))


def _is_backdrop(shape: Shape, area: Rect) -> bool:
    framing = shape.is_rectangle or (shape.closed and shape.box.holds(area.grown(2)))
    return framing and area.share_in(shape.box) > 0.93


def _lines(figure: Figure, frame: Frame, along: int) -> list[Rule]:
    """The spines and gridlines that run this way, whole or in pieces."""
    em, span, (near, far) = frame.em, span_of(frame.area, along), span_of(frame.area, 1 - along)
    row, length = frame.rows[1 - along], span[1] - span[0]
    ticks = np.array([near, far, *(row.places if row else ()), *(row.minor if row else ())])
    lines: dict[Style, dict[int, list[Rule]]] = defaultdict(lambda: defaultdict(list))
    for rule in figure.rules[along].within(near - 2.2 * em, far + 2.2 * em, *span):
        if not rule.is_side and rule.shape.may_be(Part.GRIDLINE) and rule.length > min(LONGEST_TICK * em, length / 3):
            lines[_pen(rule)][round(rule.level * 2)].append(rule)
    through = figure.rules[along].within(near - 2.2 * em, far + 2.2 * em, *span)
    unbroken = np.array(
        [rule.level for rule in through if overlap(rule[1:3], span) > 0.9 * length and rule.shape.style.stroke]
    )
    pens = ((rule, rule.shape.style) for rule in through if overlap(rule[1:3], span) > 0.9 * length)
    framing = np.array([rule.level for rule, pen in pens if pen.stroke and is_grey(pen.stroke) and not pen.dashes])
    found = []
    for style, levels in lines.items():
        covers = {key: sum(max(overlap(rule[1:3], span), 0) for rule in own) / length for key, own in levels.items()}
        whole = [key for key, cover in covers.items() if cover > 0.9]
        for key, own in levels.items():
            level, plain = own[0].level, all(len(rule.shape.points) <= 5 or len(whole) > 2 for rule in own)
            at_side = not near + 0.15 * em < level < far - 0.15 * em
            on_tick = abs(ticks - level).min() < 0.1 * em
            # A bar may be as thin as a line.
            least = 0.9 if not plain else 0.5 if any(rule.shape.closed for rule in own) else 0.15
            spine = at_side and covers[key] > least and (is_grey(style.colour) or plain)
            grid = len(whole) > 1 and (key in whole or (on_tick and len(whole) > 3)) and plain
            # An error bar may stand out past the last tick, and a series may run along the frame.
            beside_frame = (abs(framing - level) < 0.3 * em).any() or not near - 0.15 * em < level < far + 0.15 * em
            spine &= not beside_frame or (is_grey(style.colour) and not style.dashes)
            if spine or grid or (key in whole and on_tick and is_grey(style.colour) and plain and not style.dashes):
                # A short stroke on a line that has no gap is an error bar.
                on_line = (abs(unbroken - level) < 0.15 * em).any()
                found += [
                    rule
                    for rule in own
                    if rule.length > 0.6 * length or not on_line or _joins_ticks(figure, rule, along, (near, far))
                ]
    return found


def _joins_ticks(figure: Figure, line: Rule, along: int, sides: Span) -> bool:
    """R draws an axis over the frame, from the first tick to the last. Those point outwards, where caps cross."""
    ends = (figure.rules[1 - along].at(end, 0.5, line.level - 0.5, line.level + 0.5) for end in (line.low, line.high))
    return all(any(overlap(tick[1:3], sides) < 0.5 for tick in ticks) for ticks in ends)


def _pen(rule: Rule) -> Style:
    """Gridlines that were outlines differ a little in their widths and dashes."""
    style = rule.shape.style
    return Style(stroke=style.colour, width=round(math.log2(style.width + 0.5) * 1.5), dashes=(1,) * bool(style.dashes))


def _ticks(figure: Figure, frame: Frame, along: int, lines: set[Rule]) -> list[Rule]:
    """Short strokes that run this way, in line with one another, on a side of the plot or on an axis across it."""
    em, (low, high), sides = frame.em, span_of(frame.area, 1 - along), span_of(frame.area, along)
    rows = [row for row in (frame.rows[1 - along], frame.second if not along else None) if row]
    found = [tick for row in rows for tick in row.tied if not tick.is_side]
    spines = {
        rule.level for rule in figure.rules[1 - along].within(sides[0] - 3 * em, sides[1] + 3 * em) if rule in lines
    }
    levels = np.array([*sides, *spines])
    families: dict[object, list[Rule]] = defaultdict(list)
    for rule in figure.rules[along].within(low - 0.3 * em, high + 0.3 * em, sides[0] - 3 * em, sides[1] + 3 * em):
        if rule.length < LONGEST_TICK * em and not rule.is_side and rule.shape.may_be(Part.TICK):
            touched = levels[(levels > rule.low - 0.15 * em) & (levels < rule.high + 0.15 * em)]
            if len(touched):
                outer = abs(touched[:, None] - sides).min() < 0.3 * em
                families[rule.shape.style.colour, round(rule.low / 0.7), round(rule.high / 0.7), outer].append(rule)
    for (*_, outer), family in families.items():  # type: ignore[misc]
        first = family[0]
        outside = first.high < sides[0] + 0.15 * em or first.low > sides[1] - 0.15 * em
        like_tied = any(abs(tick.low - first.low) + abs(tick.high - first.high) < 0.2 * em for tick in found[:1])
        labelled = (
            outer and any(abs(row.places - first.level).min() < 0.05 * em for row in rows) and _is_inward(first, sides)
        )
        if outside or like_tied or labelled or len(family) > (1 if outer else 2):
            found += family
    return found


def _is_inward(stroke: Rule, sides: Span) -> bool:
    return is_grey(stroke.shape.style.colour) and min(abs(stroke.low - sides[0]), abs(stroke.high - sides[1])) < 0.5


def _arrowheads(figure: Figure, frame: Frame) -> list[Shape]:
    """At the ends of the axes' lines."""
    area, em = frame.area, frame.em
    tips = [Rect(*corner * 2).grown(0.7 * em) for corner in (area[:2], area[2:])]
    for along in (0, 1):
        for rule in figure.rules[along].within(*span_of(area.grown(em), 1 - along), *span_of(area, along)):
            if (
                rule.shape in figure.claimed
                and rule.length > 0.8 * (area[along + 2] - area[along])
                and not rule.is_side
            ):
                tip = (rule.level, rule.low) if along else (rule.high, rule.level)
                tips.append(Rect(*tip * 2).grown(0.5 * em))
    heads = {shape for tip in tips[:40] for shape in figure.scene.shapes_in(tip) if 3 <= len(shape.points) <= 5}
    heads = {one for one in heads if one.size < 1.3 * em and not one.is_rectangle and one.symbol[:3] in ("", "tri")}
    like = (
        {(shape.symbol, shape.style) for shape in figure.scene.shapes_in(area) if shape not in heads} if heads else ()
    )
    return [head for head in heads if is_grey(head.style.colour) and (head.symbol, head.style) not in like]
