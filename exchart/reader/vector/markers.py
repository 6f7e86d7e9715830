"""Markers that are not one outline: crossed strokes, one shape on another, and the letters of a symbol font."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

import numpy as np

from exchart.core.record import point
from exchart.core.rects import Rect, around
from exchart.core.styles import Style
from exchart.formats.pdf.artwork import Artwork
from exchart.formats.pdf.page import Letter
from exchart.reader.interpret.looks import SYMBOLS
from exchart.reader.scene import STRAIGHT, Part, Shape
from exchart.reader.vector.symbols import LARGEST_MARKER

_SYMBOL_FONT = re.compile(r"dingbat|wingding|webding|marker|^(\w{6}\+)?origin", re.IGNORECASE)
_NO_RULE = dict.fromkeys((Part.TICK, Part.GRIDLINE, Part.ERROR_BAR), 0.0)


def font_markers(artwork: Artwork) -> tuple[list[Shape], list[Letter]]:
    """And the letters that are left. A run of one symbol is taken from its setting, which knows those it hides."""
    by_order: dict[int, list[Letter]] = defaultdict(list)
    for letter in artwork.letters:
        by_order[letter.setting.order].append(letter)
    markers, letters = [], []
    last: dict[str, str] = {}
    for setting in artwork.settings:
        own = by_order.get(setting.order, [])
        if not own and setting.font in last and setting.rect.width < 1.3 * setting.rect.height:
            markers.append(_marker(last[setting.font], setting.rect, setting.style, setting.order, setting.clip))
        for letter in own:
            if (text := letter.text.strip()) in SYMBOLS or _SYMBOL_FONT.search(setting.font):
                rect = setting.rect if len(own) == 1 and setting.rect.width < 1.5 * letter.rect.width else letter.rect
                markers.append(_marker(text, rect, setting.style, setting.order, setting.clip))
                last[setting.font] = text
            else:
                letters.append(letter)
                last.pop(setting.font, None)
    return markers, letters


def _marker(letter: str, rect: Rect, style: Style, order: int, clip: Rect) -> Shape:
    symbol, filled = SYMBOLS.get(letter, ("circle" if letter == "l" else letter, True))
    marker = Shape.rectangle(rect, style if filled else Style(stroke=style.colour), order, symbol)
    # A font gives its letters' boxes in thousandths of its size, and may have been replaced by one like it.
    marker.clip, marker.odds, marker.uncertainty = clip, _NO_RULE, 0.004 * rect.width
    return marker


def with_compound_markers(shapes: list[Shape], zoom: float) -> list[Shape]:
    """Parts are drawn one right after the other, about one centre."""
    crossed: list[Shape] = []
    for shape in _with_stars(shapes, zoom):
        if len(shape.points) == 2 and crossed and _crosses(crossed[-1], shape, LARGEST_MARKER * zoom):
            crossed[-1] = _cross(crossed[-1], shape)
        elif shape.is_rectangle and shape.size < LARGEST_MARKER * zoom and _is_missing_glyph(crossed[-4:], shape):
            crossed[-4:] = [replace(shape, symbol="square", odds=_NO_RULE)]
        else:
            crossed.append(shape)
    done: list[Shape] = []
    for shape in crossed:
        if shape.symbol and done and (last := done[-1]).symbol and _is_layer(last, shape):
            done[-1] = _layered(last, shape)
        else:
            done.append(shape)
    return done


def _with_stars(shapes: list[Shape], zoom: float) -> Iterator[Shape]:
    """Three strokes or more of one path, as long as each other, that leave one place in ways that balance."""
    for _, group in groupby(shapes, lambda shape: (shape.order, len(shape.points) == 2 and tuple(shape.points[0]))):
        arms = list(group)
        if not 2 < len(arms) <= 10 or len(arms[0].points) != 2 or arms[0].size > LARGEST_MARKER * zoom / 2:
            yield from arms
            continue
        first, ways = arms[0], np.array([arm.points[1] - arm.points[0] for arm in arms])
        lengths = np.hypot(*ways.T)
        if np.ptp(lengths) > 0.15 * lengths.max() or math.hypot(*ways.mean(axis=0)) > 0.1 * lengths.max():
            yield from arms
            continue
        star = Shape.rectangle(around(arm.box for arm in arms), first.style, first.order, f"{len(arms)} arms")
        star.centre, star.clip, star.uncertainty = point(first.points[0]), first.clip, first.uncertainty
        star.odds = _NO_RULE
        yield star


def _is_missing_glyph(parts: list[Shape], box: Shape) -> bool:
    """Where a drawing program lacked the font of R's dots, each has become a box with four triangles in it."""
    return len(parts) == 4 and all(
        len(one.points) == 3 and one.closed and one.style == box.style and box.box.holds(one.box) for one in parts
    )


def _length(stroke: Shape) -> float:
    return math.hypot(stroke.box.width, stroke.box.height) if not stroke.closed else stroke.size


def _crosses(first: Shape, stroke: Shape, largest: float) -> bool:
    """An error bar's cap crosses its stem too, but not at the stem's middle."""
    begun = first.symbol in ("plus", "cross", "asterisk") and first.odds is _NO_RULE
    if not (begun or len(first.points) == 2) or first.style != stroke.style or stroke.size > largest:
        return False
    length = _length(stroke)
    if math.dist(first.centre, stroke.centre) > 0.12 * length or not length:
        return False
    if begun:
        new = _is_upright(stroke) == (first.symbol == "cross") or (
            first.symbol == "asterisk" and stroke.order - first.order < 4
        )
        return 0.6 < first.size / length < 1.5 and new and math.dist(first.centre, stroke.centre) < 0.03 * length + 0.1
    (ax, ay), (bx, by) = (one.points[1] - one.points[0] for one in (first, stroke))
    return (
        0.68 < _length(first) / length < 1.46
        and (0.8 < _length(first) / length < 1.25 or _is_upright(first) != _is_upright(stroke))
        and abs(ax * by - ay * bx) > 0.4 * length**2
    )


def _is_upright(stroke: Shape) -> bool:
    return min(stroke.box.width, stroke.box.height) < STRAIGHT


def _cross(first: Shape, stroke: Shape) -> Shape:
    alike = not first.symbol and _is_upright(first) == _is_upright(stroke)
    symbol = "asterisk" if not alike else "plus" if _is_upright(first) else "cross"
    marker = Shape.rectangle(around((first.box, stroke.box)), first.style, first.order, symbol)
    marker.centre, marker.clip, marker.uncertainty, marker.odds = first.centre, first.clip, first.uncertainty, _NO_RULE
    return marker


def _is_layer(under: Shape, over: Shape) -> bool:
    """Two that look alike are two values that coincide."""
    (x, y), (other_x, other_y), size = under.centre, over.centre, over.box[2] - over.box[0]
    if abs(x - other_x) > 0.1 * size or abs(y - other_y) > 0.1 * size or not 0.3 < under.size / over.size < 3:
        return False
    if under.symbol != over.symbol:
        return over.order - under.order < 3 and (under.style.colour == over.style.colour or not over.style.fill)
    if under.style.stroke is None and over.style.fill is None:
        return True
    exact = abs(x - other_x) + abs(y - other_y) < 0.04 * size
    return exact and not 0.93 < under.size / over.size < 1.07 and under.style != over.style


def _layered(under: Shape, over: Shape) -> Shape:
    marker = max(under, over, key=lambda shape: shape.size)
    if under.symbol == over.symbol:
        rim = over.style.stroke or under.style.stroke or under.style.fill
        marker.style = Style(over.style.fill or under.style.fill, rim, over.style.width or under.style.width)
    else:
        marker.symbol = " and ".join(sorted({*under.symbol.split(" and "), over.symbol}))
        marker.style = Style(under.style.fill or over.style.fill, over.style.stroke or under.style.stroke)
    return marker
