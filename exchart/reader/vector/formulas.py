"""Letters of formulas: those that TeX's fonts call by other names, and fractions that are set over a bar."""

import re
from collections.abc import Sequence

import numpy as np

from exchart.core.rects import Rect, around
from exchart.formats.pdf.page import Letter
from exchart.reader.scene import Shape

# matplotlib names the letters of its Computer Modern fonts by their places, as if those were Latin-1.
_TEX_LETTERS = {
    "Cmmi10": str.maketrans("®¯°±²³´µ¶·¸¹º»¼½¾¿ÀÁÂÃ!:;=", "αβγδεζηθικλμνξπρστυφχψω.,/"),
    "Cmsy10": str.maketrans("¡¢£§±·¸»¼1", "−·×±°≤≥∼≈∞"),
}
_PART = re.compile(r"\d{,2}[π\U0001d70b]?")
# A fraction's parts are about this much smaller than its line, whose baseline lies so many sizes under the bar.
SMALLER, UNDER_BAR = 0.7, 0.26
MOST_BARS = 600


def with_tex_letters(letters: Sequence[Letter]) -> list[Letter]:
    fonts = {letter.setting.font for letter in letters}
    tables = {font: table for font in fonts for name, table in _TEX_LETTERS.items() if name in font}
    return [
        letter._replace(text=letter.text.translate(table)) if (table := tables.get(letter.setting.font)) else letter
        for letter in letters
    ]


def with_fractions(letters: list[Letter], shapes: list[Shape]) -> tuple[list[Letter], list[Shape]]:
    """A fraction of digits and π becomes one letter, such as `3π/2`, and its bar is no shape."""
    own = [one for one in letters if _PART.fullmatch(one.text.strip()) and abs(one.angle) < 0.05]
    largest = max((letter.size for letter in own), default=0)
    bars = [
        shape
        for shape in shapes
        if not shape.symbol and 0 < shape.box.width < 2 * largest and shape.box.height < 0.3 * shape.box.width
    ]
    if not bars or len(bars) * len(own) > MOST_BARS**2:
        return letters, shapes
    (x, y), sizes = np.transpose([one.rect.centre for one in own]), np.array([one.size for one in own])
    changed: dict[int, list[Letter]] = {}
    used = set()
    for bar in bars:
        near = (x > bar.box.left) & (x < bar.box.right) & (abs(y - bar.centre[1]) < 0.95 * sizes)
        # A neighbouring label may overlap it.
        near &= sizes < 1.1 * sizes[near].min(initial=np.inf)
        over, under = ([own[i] for i in np.flatnonzero(near & ((y < bar.centre[1]) == up))] for up in (True, False))
        if over and under and (fraction := _fraction(over, bar, under)):
            changed |= {id(letter): [] for letter in (*over, *under)} | {id(over[0]): [fraction]}
            used.add(bar)
    kept = [shape for shape in shapes if shape not in used] if used else shapes
    return [one for letter in letters for one in changed.get(id(letter), [letter])], kept


def _fraction(over: list[Letter], bar: Shape, under: list[Letter]) -> Letter | None:
    """None unless the bar is just as long as they are, and was drawn with them, as a table's rule is not."""
    first, box = over[0], around(letter.rect for letter in (*over, *under))
    parts = ["".join(letter.text.strip() for letter in part) for part in (over, under)]
    fitting = abs(bar.box.width - box.width) < 0.6 * first.size and abs(bar.order - first.setting.order) < 8
    if not (fitting and _PART.fullmatch(parts[0]) and parts[1].isdecimal()):
        return None
    size, (left, _, right, _) = first.size / SMALLER, bar.box
    baseline = bar.centre[1] + UNDER_BAR * size
    rect = Rect(left, baseline - SMALLER * size, right, baseline)
    return first._replace(text="/".join(parts), rect=rect, origin=(left, baseline), size=size, advance=right - left)
