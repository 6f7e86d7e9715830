"""What tells one series from another, and how unlike a series and a legend's key are."""

import colorsys
import math
from collections.abc import Sequence
from typing import NamedTuple

from exchart.core.styles import Colour, Style, colour_gap, is_white
from exchart.reader.scene import Shape

# The letters that stand for markers, each with its outline and whether it is filled.
SYMBOLS = {
    letter: (symbol, filled)
    for symbol, *letters in (
        ("circle", "●⬤⚫•", "○◯⚪◦"),
        ("square", "■▪◼◾", "□▫◻◽"),
        ("diamond", "◆♦⧫", "◇◊♢"),
        ("triangle up", "▲▴", "△▵"),
        ("triangle down", "▼▾", "▽▿"),
        ("triangle left", "◀◄", "◁"),
        ("triangle right", "▶►", "▷"),
        ("star", "★", "☆"),
    )
    for filled, own in zip((True, False), letters, strict=True)
    for letter in own
}
# Levels of 255 by which two colours may differ and be one.
SAME_COLOUR = 24
# A key and a series that are less alike than this do not belong together.
UNLIKE = 0.95


class Look(NamedTuple):
    line: Style | None = None
    marker: Style | None = None
    symbol: str = ""
    # A marker's, in pixels.
    size: float = 0
    # Of a bar, an area or a wedge.
    patch: Style | None = None

    @classmethod
    def of_marker(cls, shape: Shape, line: Style | None = None) -> "Look":
        return cls(line, shape.style, shape.symbol, shape.size)

    @property
    def solid(self) -> Style | None:
        """A legend may show a bar's colour in a dot, and a dot's in a square."""
        return self.patch or self.marker

    @property
    def colour(self) -> Colour:
        return (self.solid or self.line or Style()).colour


def paint_of(style: Style) -> tuple[Colour | None, Colour | None, str]:
    """What two shapes of one series share. An outline in the fill's own colour does not show."""
    fill = None if is_white(style.fill) and style.stroke and not style.pattern else style.fill
    return (
        fill,
        None if fill and style.stroke and fill[:3] == style.stroke[:3] else style.stroke,
        style.pattern or style.appearance,
    )


def mismatch(key: Look, look: Look, keys: Sequence[Look]) -> float:
    """A trait counts in full only where the legend's keys differ in it."""
    cost = 0.0
    if key.solid and look.solid:
        shapes = {one.symbol for one in keys if one.symbol}
        cost += _paint_gap(key.solid, look.solid, len({_is_hollow(one.solid) for one in keys if one.solid}) > 1)
        if key.symbol and look.symbol:
            cost += (key.symbol != look.symbol) * (0.1 if len(shapes) == 1 < len(keys) else _symbol_gap(key, look))
            cost += min(0.1 * abs(math.log((key.size + 0.1) / (look.size + 0.1))), 0.1)
        else:
            plain = (key.symbol or look.symbol) == "circle" or "square" in (key.symbol or look.symbol)
            cost += (0.2 if plain else 1) * (bool(key.patch) != bool(look.patch))
    if key.line and look.line:
        dashed = len({one.line.dashes for one in keys if one.line}) > 1
        own = _colour_cost(key.line.stroke, look.line.stroke) + _dash_gap(key.line, look.line) * (1 if dashed else 0.3)
        own += min(0.15 * abs(math.log((key.line.width + 0.3) / (look.line.width + 0.3))), 0.25)
        return cost + own * (0.4 if key.solid and look.solid else 1) + 0.3 * (bool(key.solid) != bool(look.solid))
    if key.solid and look.solid:
        return cost + 0.1 * (bool(key.line) != bool(look.line))
    return _colour_cost(key.colour, look.colour) + 0.6


def same_colour(one: Colour | None, other: Colour | None) -> bool:
    return _colour_cost(one, other) < 0.5


def hue_of(colour: Colour) -> float:
    """In degrees from red."""
    return 360 * colorsys.rgb_to_hsv(*colour[:3])[0]


def is_grey(colour: Colour) -> bool:
    return max(colour[:3]) - min(colour[:3]) < SAME_COLOUR


def _symbol_gap(key: Look, look: Look) -> float:
    """A colour that is no grey names a series well enough."""
    return 1 if is_grey(key.colour) else 0.6


def _is_hollow(style: Style) -> bool:
    return paint_of(style)[0] is None


def _paint_gap(key: Style, own: Style, hollow_counts: bool) -> float:
    if _is_hollow(key) != _is_hollow(own):
        return _colour_cost(key.colour, own.colour) + (1 if hollow_counts else 0.4)
    hatch = _hatch_gap(key.pattern, own.pattern)
    if _is_hollow(key):
        return _colour_cost(key.stroke, own.stroke)
    rims = 0.15 * min(_colour_cost(key.stroke or key.fill, own.stroke or own.fill), 1.5)
    return _colour_cost(key.fill, own.fill) * (0.4 if key.pattern and own.pattern else 1) + rims + hatch


def _hatch_gap(key: str, own: str) -> float:
    """Hatches of loose strokes are named by their angles, each with its pitch after a slash."""
    angles = [{name.split("/")[0] for name in one.split()} for one in (key, own)]
    return 0 if key == own else 0.15 if angles[0] == angles[1] else 0.5 if key and own else 0.7


def _colour_cost(one: Colour | None, other: Colour | None) -> float:
    """A key may be opaque where its marks are not, or have the colour that they give on white."""
    gap = min(colour_gap(one, other), colour_gap(_on_white(one), _on_white(other)))
    return min(0.5 * gap / SAME_COLOUR, 2) + (0.1 * abs(one[3] - other[3]) / 255 if one and other else 0)


def _on_white(colour: Colour | None) -> Colour | None:
    if colour is None:
        return None
    red, green, blue = (round(255 - (255 - level) * colour[3] / 255) for level in colour[:3])
    return red, green, blue, 255


def _dash_gap(key: Style, own: Style) -> float:
    if not (key.dashes and own.dashes):
        return float(bool(key.dashes) != bool(own.dashes))
    first, second = (one.dashes * 12 for one in (key, own))
    return min(sum(abs(math.log((a + 1) / (b + 1))) for a, b in zip(first[:12], second, strict=False)) / 15, 0.7)
