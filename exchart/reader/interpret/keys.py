"""A legend's keys: each name, with the sample of its series that stands beside it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from exchart.core.rects import Rect, around
from exchart.core.styles import Style
from exchart.reader.interpret.figure import THICKEST, Figure
from exchart.reader.interpret.looks import Look, same_colour
from exchart.reader.scene import Part, Shape, Text

# In sizes of the name: a key's width and height, its distance from the name, and the step to a name's next line.
WIDEST_KEY, TALLEST_KEY, FARTHEST_KEY, LEADING = 6.5, 3.2, 4.2, 1.45
# Paths and texts. A legend may draw all of its samples before its names.
MOST_BETWEEN = 40


@dataclass(frozen=True, eq=False)
class Key:
    lines: tuple[Text, ...]
    pieces: tuple[Shape, ...]

    @property
    def name(self) -> str:
        return joined(self.lines).lstrip(":= ")

    @property
    def is_drawn_whole(self) -> bool:
        """Whether the file has little between its sample and its name."""
        return min(abs(piece.order - self.lines[0].order) for piece in self.pieces) < MOST_BETWEEN

    @cached_property
    def sample(self) -> Rect:
        return around(piece.box for piece in self.pieces)

    @cached_property
    def box(self) -> Rect:
        return around((self.sample, *(line.box for line in self.lines)))

    @cached_property
    def look(self) -> Look:
        em = self.lines[0].size
        strokes = [one for one in self.pieces if _is_line(one, em)]
        line = max(strokes, key=lambda one: one.box.width, default=None)
        solids = [one for one in self.pieces if one.closed and one not in strokes]
        style = _pen(line, strokes, dashed=not solids) if line else None
        marker = next((one for one in reversed(solids) if one.symbol), None)
        look = Look.of_marker(marker, style) if marker else Look(style)
        if len(layers := [one for one in solids if one.symbol]) == 2 and layers[0].symbol != layers[1].symbol:
            look = Look.of_marker(layers[0], style)._replace(symbol=" and ".join(sorted(one.symbol for one in layers)))
        patch = next((one for one in reversed(solids) if not one.symbol), None)
        if patch and not marker and patch.size < 1.3 * patch.box.height and not patch.is_rectangle:
            return Look(style, patch.style, "other", patch.size)
        # The key of a box with its dots has one of those on it.
        boxed = patch and marker and patch.style.stroke and not same_colour(patch.style.colour, marker.style.colour)
        return look._replace(patch=patch.style) if patch and (boxed or not marker) else look


def _pen(line: Shape, strokes: list[Shape], dashed: bool) -> Style:
    """The line may be a thin rectangle, or be drawn dash by dash."""
    style = line.style._replace(fill=None)
    style = style if style.stroke else Style(stroke=line.style.colour, width=line.box.height)
    own = sorted(one.box for one in strokes if one.style.colour == style.colour)
    if dashed and not style.dashes and len(own) > 1 and (gap := own[1].left - own[0].right) > 0.5:
        return style._replace(dashes=(own[0].width, gap))
    return style


def joined(lines: Sequence[Text]) -> str:
    """The lines of one label, as one text."""
    text = ""
    for line in lines:
        text += line.text if not text or (text.endswith("-") and text[-2:-1].isalnum()) else f" {line.text}"
    # R writes every hyphen as a minus sign.
    return re.sub(r"(?<=[^\W\d]{2})−(?=\w)|(?<=\d)−(?=\w)", "-", text)


def keys_beside(figure: Figure, texts: list[Text], side: int) -> list[Key]:
    keys = [key for text in texts if (key := _key_of(figure, (text,), side))]
    keyed = {key.lines[0] for key in keys}
    for text in (one for one in texts if one not in keyed):
        second = _next_line(text, texts)
        if second and second not in keyed and (key := _key_of(figure, (text, second), side)):
            keys.append(key)
    return _each_piece_once(keys)


def _is_line(shape: Shape, em: float) -> bool:
    flat = shape.box.height < THICKEST * em and shape.box.width > 2.5 * shape.box.height
    return flat if shape.closed else shape.box.width > shape.box.height and not shape.symbol


def _is_border(shape: Shape, em: float) -> bool:
    """Of a cell in the table of values that a spreadsheet puts under its chart."""
    return shape.is_rectangle and shape.box.width < 0.15 * em and shape.box.height > 1.3 * em


def _next_line(text: Text, texts: Sequence[Text]) -> Text | None:
    under = (one for one in texts if 0.8 < (one.centre[1] - text.centre[1]) / text.size < LEADING)
    alike = (one for one in under if abs(one.size / text.size - 1) < 0.1)
    return next((one for one in alike if abs(one.box.left - text.box.left) < 0.3 * text.size), None)


def wrapped(key: Key, texts: list[Text]) -> Key:
    while len(key.lines) < 4 and (line := _next_line(key.lines[-1], texts)):
        key = replace(key, lines=(*key.lines, line))
    return key


def continued(key: Key, texts: list[Text], room: Rect) -> Key:
    """With the rest of its line inside the legend's `room`, which a wide space or a drawn sign has parted from it."""
    last = key.lines[-1]
    level = [one for one in texts if abs(one.centre[1] - last.centre[1]) < 0.3 * last.size and room.holds(one.box)]
    for text in sorted(level, key=lambda one: one.box.left):
        if -0.3 * last.size < text.box.left - key.lines[-1].box.right < 1.6 * last.size:
            key = replace(key, lines=(*key.lines, text))
    return key


def _key_of(figure: Figure, lines: tuple[Text, ...], side: int) -> Key | None:
    box, em = around(line.box for line in lines), lines[0].size
    edge, middle = box.right if side > 0 else box.left, box.centre[1]
    near, far = sorted((edge - side * 0.15 * em, edge + side * (WIDEST_KEY + FARTHEST_KEY) * em))
    window = Rect(near, middle - TALLEST_KEY * em / 2, far, middle + TALLEST_KEY * em / 2)
    for other in (one.box for one in figure.scene.texts if abs(one.centre[1] - middle) < 0.5 * em and one not in lines):
        if (other.centre[0] - edge) * side > 0:
            limit = (
                {"right": min(window.right, other.left)} if side > 0 else {"left": max(window.left, other.right - 1)}
            )
            window = window._replace(**limit)
    level = window._replace(top=middle - 0.45 * em, bottom=middle + 0.45 * em)
    pieces = [
        shape
        for shape in figure.scene.shapes_in(level)
        if abs(shape.centre[1] - middle) < 0.5 * em and shape not in figure.claimed and shape.may_be(Part.KEY)
        if not (shape.is_rectangle and figure.scene.is_blank(shape.style))
        if not _is_border(shape, em)
        if window.holds(shape.box) and shape.box.width < WIDEST_KEY * em
    ]

    def gap(shape: Shape) -> float:
        return shape.box.left - edge if side > 0 else edge - shape.box.right

    if not (close := [shape for shape in pieces if gap(shape) < FARTHEST_KEY * em]):
        return None
    # Data may run under a legend, but is not drawn with it.
    first = min(
        close,
        key=lambda one: (
            gap(one) > 2.2 * em,
            abs(one.order - lines[0].order) > 8,
            gap(one) + 3 * abs(one.centre[1] - middle),
        ),
    )
    with_it = [
        one
        for one in pieces
        if abs(one.centre[1] - first.centre[1]) < (0.2 if len(pieces) < 9 else 0.02) * em + 0.1 * one.box.height
    ]
    own, reach = [first], first.box
    for piece in sorted(with_it, key=lambda one: one.box.gap(first.box)):
        widest = 0.8 if not piece.symbol else 0.1 if any(one.symbol for one in own) else 0.45
        is_dash = piece.order == first.order and not piece.closed
        if piece is not first and piece.box.gap(reach) < (2 if is_dash else widest) * em:
            own.append(piece)
            reach = around((reach, piece.box))
    if not any(piece.closed or _is_line(piece, em) for piece in own) or max(reach.width, reach.height) < 0.12 * em:
        return None
    # The caps of a key's error bar, and the other parts of its box.
    small = figure.scene.shapes_in(reach)
    own += [
        one
        for one in small
        if one not in own and not one.closed and reach.grown(1).holds(one.box) and abs(one.order - first.order) < 6
    ]
    return Key(lines, tuple(sorted(own, key=lambda piece: piece.order)))


def _each_piece_once(keys: list[Key]) -> list[Key]:
    """A key between two lines of one name, or beside a stray letter, belongs to the line that it is level with."""
    kept: list[Key] = []
    taken: set[Shape | Text] = set()
    for key in sorted(keys, key=lambda key: abs(key.sample.centre[1] - around(t.box for t in key.lines).centre[1])):
        if not taken.intersection((*key.pieces, *key.lines)):
            kept.append(key)
            taken.update((*key.pieces, *key.lines))
    return kept
