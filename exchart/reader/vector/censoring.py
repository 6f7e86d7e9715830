"""Letters that are set on a step curve as its censoring ticks."""

import numpy as np

from exchart.core.rects import Rect
from exchart.formats.pdf.artwork import Artwork
from exchart.formats.pdf.page import Letter
from exchart.reader.polylines import distances_to, is_staircase
from exchart.reader.scene import Shape

_TICKS = ("+", "|", "I", "l")


def letter_ticks(artwork: Artwork, letters: list[Letter], shapes: list[Shape]) -> tuple[list[Shape], list[Letter]]:
    """And the letters that are left. A run of them is taken from its settings, which know those that they hide."""
    own: dict[int, list[Letter]] = {}
    for letter in letters:
        own.setdefault(letter.setting.order, []).append(letter)
    runs = {order: run for order, run in own.items() if all(letter.text.strip() in _TICKS for letter in run)}
    strokes = [one for one in shapes if not one.closed and one.box.width > 1] if runs else []
    if not any(len(one.points) > 4 and is_staircase(one.points, 1) for one in strokes[:2000]):
        return [], letters
    ticks, taken, run = [], set[int](), list[Letter]()
    for setting in artwork.settings:
        run = runs.get(setting.order, [] if setting.order in own else run[:1])
        rects = [letter.rect for letter in run] if len(run) > 1 else [setting.rect] * len(run)
        if rects and all(_is_on(rect, strokes) for rect in rects):
            symbol = "plus" if run[0].text.strip() == "+" else "tick"
            ticks += [Shape.rectangle(rect, setting.style, setting.order, symbol) for rect in rects]
            taken.add(setting.order)
    return ticks, [letter for letter in letters if letter.setting.order not in taken]


def _is_on(rect: Rect, strokes: list[Shape]) -> bool:
    near = (one for one in strokes if one.box.gap(rect) < 1)
    return any(distances_to(one.points, np.array([rect.centre]))[0] < 0.2 * rect.height for one in near)
