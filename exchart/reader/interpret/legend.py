"""Legends: names that stand in line, each with a sample of its series beside it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from exchart.core.rects import Rect, around
from exchart.core.styles import is_white
from exchart.reader.interpret.axes.rows import is_number
from exchart.reader.interpret.figure import Figure
from exchart.reader.interpret.keys import WIDEST_KEY, Key, continued, keys_beside, wrapped
from exchart.reader.interpret.looks import Look, is_grey, same_colour
from exchart.reader.scene import SURE, Shape, Text

MOST_TEXTS = 600
ESTIMATE = re.compile(r"[-−]?\d+\.\d+ ?[\[(] ?[-−]?\d+\.\d+")
SIGNS = re.compile(r"[*∗#†‡§?]+|[nN]\.?[sS]\.?")


@dataclass(frozen=True, eq=False)
class Legend:
    keys: tuple[Key, ...]

    @cached_property
    def box(self) -> Rect:
        return around(key.box for key in self.keys)


def find_legends(figure: Figure, areas: Sequence[Rect], side: int) -> list[Legend]:
    """With the keys at the left of their names (-1) or at the right (1). All that they are made of is claimed."""
    texts = [text for text in figure.texts if text.is_level][:MOST_TEXTS]
    keys, legends = keys_beside(figure, texts, side), []
    rivals = list(_in_line(keys_beside(figure, texts, 1), 1)) if side < 0 and keys else []
    for group in _in_line(keys, side):
        # In a row, each key but the last also stands before the next name.
        pieces = {piece for key in group for piece in key.pieces}
        if any(
            len(other) > len(group) and pieces <= {piece for key in other for piece in key.pieces} for other in rivals
        ):
            continue
        own = _without_backgrounds(_in_step(group))
        if own and _is_legend(figure, own, areas, side):
            taken = {line for key in keys for line in key.lines}
            rest, box = [one for one in texts if one not in taken], around(key.box for key in own)
            room = around([box, *(one.box for one in _frame(figure, box, own[0].lines[0].size))]).grown(box.height / 20)
            legend = Legend(tuple(continued(wrapped(key, rest), rest * (side < 0), room) for key in own))
            for key in (*_in_step(group), *legend.keys):
                figure.claim((*key.lines, *key.pieces))
            figure.claim(_trimmings(figure, legend))
            legends.append(legend)
    return legends


def _in_line(keys: list[Key], side: int) -> Iterator[list[Key]]:
    """Each group down its columns in turn."""

    def neighbours(one: Key, other: Key) -> bool:
        em, (x, y), (other_x, other_y) = one.lines[0].size, one.sample.centre, other.sample.centre
        if abs(other.lines[0].size / em - 1) > 0.25:
            return False
        edges = [key.lines[0].box[1 - side] for key in (one, other)]
        aside, out_of_line = abs(x - other_x) / em, abs(edges[0] - edges[1]) / em
        column = (
            aside < 0.05
            or max(aside, out_of_line) < 0.6
            or (out_of_line < 0.2 and aside < 2 and bool(one.look.line) != bool(other.look.line))
        )
        return (column and abs(y - other_y) < 3.6 * em) or (
            abs(y - other_y) < 0.25 * em and one.box.gap(other.box) < 9 * em
        )

    left = list(keys)
    while left:
        group = [left.pop()]
        for key in group:
            group += (near := [other for other in left if neighbours(key, other)])
            left = [other for other in left if other not in near]
        em = group[0].lines[0].size
        starts = sorted(key.lines[0].box[1 - side] for key in group)
        columns = [x for x, before in zip(starts, [-1e9, *starts], strict=False) if x - before > em]
        yield sorted(group, key=lambda key: (sum(x <= key.lines[0].box[1 - side] for x in columns), key.box.top))


def _in_step(keys: list[Key]) -> list[Key]:
    """Without the markers of the data that happen to lie on a key's line."""
    done = []
    for key in keys:
        kinds = Counter((piece.symbol, piece.style) for piece in key.pieces if piece.symbol)
        if len(kinds) > 1:
            x = key.sample.centre[0]
            own = min(
                reversed([one for one in key.pieces if one.symbol]), key=lambda one: round(abs(one.centre[0] - x))
            )
            mates = (one for one in key.pieces if not one.symbol or abs(one.centre[0] - own.centre[0]) < 0.5)
            key = replace(key, pieces=tuple(mates))
        done.append(key)
    return done


def _without_backgrounds(keys: list[Key]) -> list[Key]:
    """ggplot2 draws each key on a plain tile."""
    done = []
    for key in keys:
        tile, *rest = key.pieces
        plain = tile.is_rectangle and tile.style.fill and is_grey(tile.style.fill) and not tile.style.pattern
        behind = rest and plain and tile.box.grown(1).holds(key.sample) and tile.box.height > 0.8 * key.lines[0].size
        everywhere = all(other.pieces[0].style == tile.style for other in keys)
        done.append(replace(key, pieces=tuple(rest)) if behind and everywhere else key)
    return [key for key in done if key.look != Look() and not _is_blank(key)]


def _is_blank(key: Key) -> bool:
    return all(is_white(piece.style.fill) and not piece.style.stroke and piece.is_rectangle for piece in key.pieces)


def _is_legend(figure: Figure, keys: list[Key], areas: Sequence[Rect], side: int) -> bool:
    """And not points with their labels, bars with their values, or the ends of lines with their names."""
    em, box = keys[0].lines[0].size, around(key.box for key in keys)
    by_chance = _are_chance_neighbours(keys, areas) or _mark_groups(keys, areas)
    if _name_nothing(keys) or (by_chance and (len(keys) < 2 or not _frame(figure, box, em))):
        return False
    numbers = all(is_number(key.lines[0]) for key in keys)
    looks = Counter(key.look._replace(size=round(key.look.size)) for key in keys)
    if (
        len(keys) > 1
        and len(looks) < max(2, 0.6 * len(keys))
        and not (len(keys) < 4 and not numbers and _frame(figure, box, em))
    ):
        return False
    widths = [key.sample.width for key in keys if key.look.patch]
    inside = [area for area in areas if any(area.grown(0.3 * em).gap(key.sample) < 0 for key in keys)]
    # A label at the left of a solid may be a bar's category.
    labels = side > 0 and (numbers or (len(keys) < 2 and inside and keys[0].look.patch)) and not keys[0].look.line
    if labels or (widths and max(widths) > 1.3 * min(widths) + 1):
        return False
    if len(keys) > 1 and _frame(figure, box, em):
        return True
    shapes = figure.scene.shapes_in(inside[0]) if inside else figure.scene.shapes
    lines = [one.vertices for one in shapes if one.size > WIDEST_KEY * em and not one.is_rectangle]
    vertices = np.vstack([np.empty((0, 2)), *(one if len(one) < 60 else one[[0, -1]] for one in lines)])
    # A triangle's point is not at the middle of its box, nor is that of a marker with one of its caps.
    reaches = [max(1.5, 0.3 * min(key.sample.width, key.sample.height)) for key in keys]
    on_lines = (abs(vertices[:, None] - [key.sample.centre for key in keys]).max(axis=2) < reaches).any(axis=0)
    if on_lines.mean() > 0.5:
        return False
    if len(keys) > 1:
        return True
    return _is_lone_key(figure, keys[0], inside[0] if inside else None, shapes)


def _name_nothing(keys: list[Key]) -> bool:
    """Signs of significance, a forest plot's estimates, a panel's letter, and the title that several panels repeat."""
    names = {key.name for key in keys}
    if all(SIGNS.fullmatch(name) or ESTIMATE.match(name) for name in names):
        return True
    letter = len(keys[0].name.strip("().")) == 1 and (keys[0].lines[0].chance < SURE or not keys[0].is_drawn_whole)
    return len(names) == 1 and (len(keys) > 1 or letter)


def _are_chance_neighbours(keys: list[Key], areas: Sequence[Rect]) -> bool:
    """Marks near a plot's edge, and texts outside it that were drawn at another time."""
    return all(
        not key.is_drawn_whole and any(area.holds(key.sample) and area.gap(key.lines[0].box) > 0 for area in areas)
        for key in keys
    )


def _mark_groups(keys: list[Key], areas: Sequence[Rect]) -> bool:
    """Small letters beside the marks, such as `a` and `ab`, say which groups do not differ."""
    inside = all(any(area.gap(key.sample) < 0 for area in areas) for key in keys)
    apart = len(keys) < 2 or any(min(abs(piece.order - key.lines[0].order) for piece in key.pieces) > 3 for key in keys)
    return inside and apart and all(re.fullmatch("a?b?c?d?e?f?", key.name) for key in keys)


def _is_lone_key(figure: Figure, key: Key, area: Rect | None, shapes: list[Shape]) -> bool:
    """Whether it stands for some of the `shapes`, and is not one of them. `area` is the plot that it lies in."""
    em, box = key.lines[0].size, key.box
    if (
        key.sample.gap(key.lines[0].box) > 2.2 * em
        or (is_number(key.lines[0]) and area and not _frame(figure, box, em))
        or (key.look.line and not key.look.marker and key.sample.width < 1.2 * em)
    ):
        return False
    if key.look.line and not key.look.solid and key.sample.height > 0.3 * em:
        return False
    if key.look.line or key.look.patch or not area or _frame(figure, box, em):
        return any(
            one not in key.pieces and same_colour(one.style.colour, key.look.colour) for one in figure.free(shapes)
        )
    marker = key.pieces[-1]
    fellows = [
        one.order
        for one in shapes
        if one is not marker and (one.symbol, one.style.colour) == (marker.symbol, marker.style.colour)
    ]
    if not fellows:
        return False
    if min(abs(order - marker.order) for order in fellows) > 2 and abs(marker.order - key.lines[0].order) < 4:
        return True
    # Its marker is drawn before all of the others or after them, at the top or the bottom of the plot.
    (_, y), name = marker.centre, key.lines[0]
    labelled = sum(any(text.box.gap(one.box) < 1.5 * em for one in shapes[:300] if one.symbol) for text in figure.texts)
    cornered = min(y - area.top, area.bottom - y) < 2.5 * em and abs(y - name.centre[1]) < 0.2 * em
    return cornered and labelled < 2 and not min(fellows) < marker.order < max(fellows)


def _frame(figure: Figure, box: Rect, em: float) -> list[Shape]:
    """The outlines and backgrounds that fit round it."""
    room = Rect(box.left - 2.5 * em, box.top - 3.5 * em, box.right + 4 * em, box.bottom + 2.5 * em)
    near = (shape for shape in figure.scene.shapes_in(box) if shape.box[2] >= box[2] - 0.5 * em)
    return [one for one in near if len(one.points) > 3 and one.box.grown(0.5 * em).holds(box) and room.holds(one.box)]


def _trimmings(figure: Figure, legend: Legend) -> Iterator[Shape | Text]:
    """Its frame, and its title."""
    box, em = legend.box, legend.keys[0].lines[0].size
    yield from (frame := _frame(figure, box, em))
    for key in legend.keys:
        first, sample = key.pieces[0].order, key.sample.grown(0.3 * em)
        yield from (
            one for one in figure.scene.shapes_in(sample) if sample.holds(one.box) and abs(one.order - first) < 6
        )
        # The whiskers of a box plot's key.
        stubs = figure.rules[1].at(key.sample.centre[0], 1, sample.top, sample.bottom)
        yield from (one.shape for one in stubs if one.shape.size < 2 * em and abs(one.shape.order - first) < 6)
    texts = [one for one in figure.texts if one.is_level and not is_number(one)]
    yield from (text for text in texts if any(one.box.holds(text.box) for one in frame))
    over = [
        one
        for one in texts
        if 0 < box.top - one.box.bottom < 1.6 * em and one.box.common(box.grown(1.5 * em)).width > 0
    ]
    # Several texts in a row are the labels of an axis.
    if len(legend.keys) > 1 and box.height > 1.8 * em and len(over) < 3:
        starts = (one for one in over if box.left - 1.5 * em < one.box.left < box.centre[0])
        yield from (one for one in starts if one.box.width < box.width + 6 * em)
    for along in (0, 1):
        # A frame of four loose strokes.
        room = box.grown(2.5 * em)
        for rule in figure.rules[along].within(room[1 - along], room[3 - along], box[along], box[along + 2]):
            spans = room[along] < rule.low < box[along] + 1 and box[along + 2] - 1 < rule.high < room[along + 2]
            if (
                spans
                and not box[1 - along] < rule.level < box[3 - along]
                and room.holds(rule.shape.box)
                and not rule.shape.style.fill
            ):
                yield rule.shape
