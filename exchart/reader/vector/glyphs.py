"""The shapes that may be letters, each outline with its holes."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from exchart.core.rects import Rect, around
from exchart.reader.polylines import contains
from exchart.reader.scene import Shape

# Points: the tallest letter.
TALLEST = 32
# So many paths in a row of a line may be plain dots, dashes and rings.
NEIGHBOURS = 4


@dataclass
class Glyph:
    shapes: list[Shape]
    box: Rect
    # The other shapes that it stands for: copies that are printed over it, or the stroke that it was drawn as.
    sources: list[Shape] = field(default_factory=list)

    @property
    def size(self) -> float:
        return max(self.box.width, self.box.height)


def glyphs_among(shapes: list[Shape], zoom: float) -> list[Glyph | None]:
    """In the order of drawing, with None for whatever else comes between."""
    glyphs: list[Glyph | None] = []
    for glyph in _single(shapes, zoom):
        if glyph is None:
            glyphs += [None] * bool(glyphs and glyphs[-1])
            continue
        for index in range(len(glyphs) - 1, max(len(glyphs) - 6, -1), -1):
            if (last := glyphs[index]) and last.shapes[0].order == glyph.shapes[0].order and _are_nested(last, glyph):
                glyph = Glyph(last.shapes + glyph.shapes, around((last.box, glyph.box)), last.sources + glyph.sources)
                del glyphs[index]
        glyphs.append(glyph)
    return glyphs


def _single(shapes: list[Shape], zoom: float) -> list[Glyph | None]:
    """A glyph for each outline, however often it is drawn."""
    lettered: dict[int, list[Shape]] = {}
    for shape in (one for one in shapes if _may_be_letter(one, zoom)):
        lettered.setdefault(shape.order, []).append(shape)
    near = {order + step for order in lettered for step in range(-NEIGHBOURS, NEIGHBOURS + 1)}
    glyphs: list[Glyph | None] = []
    firsts: dict[object, Glyph] = {}
    for shape in shapes:
        ink = shape.order in near and (shape if _is_ink(shape, zoom) else _as_rectangle(shape, lettered))
        if not ink:
            if traced := _traced(shape, glyphs[-NEIGHBOURS:]):
                traced.sources.append(shape)
            else:
                glyphs.append(None)
            continue
        glyph = Glyph([ink], ink.box, [shape])
        first = firsts.setdefault((*(round(side, 1) for side in ink.box), len(ink.points), ink.style), glyph)
        first.sources += [shape] * (first is not glyph)
        glyphs += [glyph] * (first is glyph)
    return glyphs


def _traced(shape: Shape, glyphs: list[Glyph | None]) -> Glyph | None:
    """The glyph round which this outline is drawn in its own colour, to embolden it."""
    alike = (one for one in glyphs if one and shape.closed and one.shapes[0].style.fill == shape.style.stroke)
    return next((one for one in alike if one.box.grown(0.2).holds(shape.box) and shape.size > 0.97 * one.size), None)


def _as_rectangle(shape: Shape, lettered: dict[int, list[Shape]]) -> Shape | None:
    """Some publishers turn a thin `l`, a point or a dash into a stroke. It is one if it stands among letters."""
    if len(shape.points) != 2 or min(shape.box.width, shape.box.height) > 0.03 * shape.size:
        return None
    beside = (next(_letters_from(shape, way, lettered), None) for way in (-1, 1))
    beside = (one for one in beside if one and one.style.fill == shape.style.stroke)
    letters = [one for one in beside if one.box.gap(shape.box) < 0.8 * max(one.size, shape.size)]
    size = max((one.size for one in letters), default=0)
    between = len(letters) > 1 and around(one.box for one in letters).grown(0.45 * size).holds(shape.box)
    if not (between or any(_is_stem_by(shape, letter) for letter in letters)):
        return None
    (left, top, right, bottom), half = shape.box, shape.style.width / 2
    across = Rect(left, top - half, right, bottom + half) if right - left > bottom - top else None
    return Shape.rectangle(across or Rect(left - half, top, right + half, bottom), letters[0].style, shape.order)


def _is_stem_by(stroke: Shape, letter: Shape) -> bool:
    """An `I` or an `l` at the end of a word stands beside its neighbour, where a tick points at its label."""
    along = int(stroke.box.height > stroke.box.width)
    common, height = stroke.box.common(letter.box), letter.box[along + 2] - letter.box[along]
    level = common[along + 2] - common[along] > 0.7 * height
    return level and stroke.size < 1.5 * height and 0 < stroke.box.gap(letter.box) < 0.4 * stroke.size


def _letters_from(stroke: Shape, way: int, lettered: dict[int, list[Shape]]) -> Iterator[Shape]:
    """Of each path that is drawn before it or after it, the nearest outline."""
    paths = (lettered[own] for step in range(1, NEIGHBOURS) if (own := stroke.order + way * step) in lettered)
    return (min(path, key=lambda letter: letter.box.gap(stroke.box)) for path in paths)


def _is_ink(shape: Shape, zoom: float) -> bool:
    style = shape.style
    return bool(style.fill) and style.stroke in (None, style.fill) and 0 < shape.size < TALLEST * zoom


def _may_be_letter(shape: Shape, zoom: float) -> bool:
    return not shape.symbol and not shape.is_rectangle and len(shape.points) > 5 and _is_ink(shape, zoom)


def _are_nested(one: Glyph, other: Glyph) -> bool:
    inner, outer = sorted((one, other), key=lambda glyph: glyph.size)
    if not (outer.box.holds(inner.box) and inner.size < 0.97 * outer.size):
        return False
    return contains(max(outer.shapes, key=lambda shape: shape.size).points, inner.shapes[0].points[0])
