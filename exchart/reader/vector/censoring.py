"""Letters that are set on a step curve as its censoring ticks."""

import numpy as np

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
    lone = {order: one[0].text.strip() for order, one in own.items() if len(one) == 1 and one[0].text.strip() in _TICKS}
    strokes = [one for one in shapes if not one.closed and one.box.width > 1] if lone else []
    if not any(len(one.points) > 4 and is_staircase(one.points, 1) for one in strokes[:2000]):
        return [], letters
    ticks, text = {}, ""
    for setting in artwork.settings:
        text, rect = lone.get(setting.order, "" if setting.order in own else text), setting.rect
        near = (one for one in strokes if text and one.box.gap(rect) < 1)
        if any(distances_to(one.points, np.array([rect.centre]))[0] < 0.2 * rect.height for one in near):
            ticks[setting.order] = Shape.rectangle(
                rect, setting.style, setting.order, "plus" if text == "+" else "tick"
            )
    return list(ticks.values()), [letter for letter in letters if letter.setting.order not in ticks]
