"""Lines of text that are partly typeset and partly drawn, as matplotlib's Greek letters and signs are."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from exchart.core.rects import Rect, around
from exchart.reader.scene import Shape, Text, boxes_of

# In sizes of the text: the widest gap in a line, and the narrowest that is a space.
WIDEST_GAP, SPACE = 0.62, 0.22
# Letters.
LONGEST_LINE = 40
_GREEK = str.maketrans("aBYyEnkKuUvVpPoTtXxwWA", "αβγγεηκκμμννρρσττχχωωΔ")


def as_lines(typeset: list[Text], drawn: list[Text], shapes: list[Shape]) -> tuple[list[Text], list[Shape]]:
    """And the shapes, without those that are signs in a line, or that only embolden its letters."""
    texts = [*typeset, *drawn]
    if not texts:
        return [], shapes
    parts = _parts_of(texts, shapes)
    signs = {sign: bars for text in texts if text.is_level for sign, bars in _signs_after(text, parts)}
    pieces = sorted([*texts, *signs], key=lambda text: text.box.left)
    lines: list[list[Text]] = []
    own = {*drawn, *signs}
    for piece in pieces:
        options = (
            line
            for line in lines[-80:]
            if (piece in own or line[-1] in own)
            and _follows(line[-1], piece, signs, (piece in own) != (line[-1] in own))
        )
        if line := next(options, None):
            line.append(piece)
        else:
            lines.append([piece])
    lines = [line[:-1] if line[-1] in signs and len(line) > 1 else line for line in lines if line[0] not in signs]
    used = {bar for line in lines for piece in line for bar in signs.get(piece, ())}
    used |= {shape for text, own_shapes in parts.items() for shape in own_shapes if _is_stroke_of(shape, text)}
    lines = [[_as_greek(one) if one in own and not own.issuperset(line) else one for one in line] for line in lines]
    return [_joined(line) for line in lines], [shape for shape in shapes if shape not in used] if used else shapes


def _parts_of(texts: list[Text], shapes: list[Shape]) -> dict[Text, list[Shape]]:
    """The small shapes on each text, or just after it."""
    largest = 1.2 * max(text.size for text in texts)
    small = [one for one in shapes if not one.symbol and one.size < largest]
    boxes, parts = boxes_of(small), {}
    for text in texts if 0 < len(small) * len(texts) < 3e7 else ():
        room = text.box.grown(0.35 * text.size)._replace(right=text.box.right + 1.5 * text.size)
        inside = (boxes[:, :2] >= room[:2]).all(axis=1) & (boxes[:, 2:] <= room[2:]).all(axis=1)
        parts[text] = [
            small[index] for index in np.flatnonzero(inside).tolist() if small[index].style.colour == text.colour
        ]
    return parts


def _is_stroke_of(shape: Shape, text: Text) -> bool:
    return (
        len(shape.points) > 5
        and text.box.grown(0.3 * text.size).holds(shape.box)
        and abs(shape.order - text.order) < 40
    )


def _signs_after(text: Text, parts: dict[Text, list[Shape]]) -> list[tuple[Text, list[Shape]]]:
    bars = [
        one
        for one in parts.get(text, ())
        if one.is_rectangle and one.style.fill and one.box.left > text.box.right - 1 and abs(one.order - text.order) < 6
        if 0.25 < one.box.width / text.size < 0.85 and one.box.height < 0.15 * text.size
        if abs(one.centre[1] - text.centre[1]) < 0.3 * text.size
    ]
    if not bars:
        return []
    box = around(bar.box for bar in bars)
    return [
        (
            Text(
                "−" if len(bars) == 1 else "=", (box.centre[0], text.centre[1]), box.width, text.size, order=text.order
            ),
            bars,
        )
    ]


def _follows(last: Text, piece: Text, signs: dict[Text, list[Shape]], mixed: bool) -> bool:
    size, gap = max(last.size, piece.size), piece.box.left - last.box.right
    if not (last.is_level and piece.is_level) or abs(piece.centre[1] - last.centre[1]) > 0.3 * size:
        return False
    numbers = last.text[-1].isdigit() and piece.text[0] in "0123456789-−" and piece not in signs
    # A lone drawn letter comes after all the typeset ones of its line.
    later = LONGEST_LINE if mixed and min(len(last.text), len(piece.text)) == 1 else len(last.text)
    return -0.2 * size < gap < WIDEST_GAP * size and abs(piece.order - last.order) < 8 + later and not numbers


def _as_greek(drawn: Text) -> Text:
    """A letter is drawn among typeset ones because their font's code lacks it, so it only looks like a Latin one."""
    return replace(drawn, text=drawn.text.translate(_GREEK)) if len(drawn.text) == 1 else drawn


def _joined(line: list[Text]) -> Text:
    if len(line) == 1:
        return line[0]
    first, text = max(line, key=lambda piece: len(piece.text)), line[0].text
    for before, piece in pairwise(line):
        text += " " * (piece.box.left - before.box.right > SPACE * first.size) + piece.text
    box: Rect = around(piece.box for piece in line)
    chance = min(piece.chance for piece in line)
    return replace(first, text=text, centre=(box.centre[0], first.centre[1]), width=box.width, words=(), chance=chance)
