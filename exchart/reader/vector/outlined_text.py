"""Text that a file gives as outlines: its glyphs are gathered into lines, and those are recognised."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from exchart.core.record import Floats, Move
from exchart.core.rects import Rect, around
from exchart.reader.interpret.doubts import UNREAD
from exchart.reader.interpret.labels import with_their_digits
from exchart.reader.polylines import area_of, distances, distances_to, length_of, ring, turns_of, without_repeats
from exchart.reader.scene import CAPITALS, Shape, Text, box_of
from exchart.reader.vector.glyphs import Glyph, glyphs_among
from exchart.reader.vector.ocr import read_outlines, with_power

# In heights of a capital: the widest gap in a word, and in a line.
LETTER_GAP, WORD_GAP = 0.5, 1.0
# A reading that is less likely than this is of something that is no text.
UNLIKELY = 0.35
# The height of an x in capitals.
X_HEIGHT = 0.75
# A line with no taller letter than that, and with one that does not look like its capital.
_LOW = re.compile(r"(?=.*[aegmnpqry])[acegmnopqrsuvwxyz.,\- ]+")
_DIGIT_LIKE = str.maketrans("OoОо〇lI|", "00000111")


@dataclass
class _Line:
    words: list[list[Glyph]]
    # None for a single glyph.
    angle: float | None
    glyphs: list[Glyph] = field(init=False)

    def __post_init__(self) -> None:
        self.glyphs = [glyph for word in self.words for glyph in word]


def outlined_texts(shapes: list[Shape], zoom: float, threads: int) -> tuple[list[Text], list[Shape]]:
    """And the shapes that are no text."""
    texts, used = [], set()
    lines = _squared(_lines(_words(glyphs_among(shapes, zoom))))
    forms = Counter(_form(line.glyphs[0]) for line in lines if len(line.glyphs) == 1)
    for line in lines:
        if len(line.glyphs) == 1 and forms[_form(line.glyphs[0])] > 3 and _is_regular(line.glyphs[0]):
            # A marker of no usual shape.
            continue
        if not _is_pattern(line.glyphs) and any(map(_is_letter, line.glyphs)) and (text := _read(line, threads)):
            texts.append(text)
            used |= {shape for glyph in line.glyphs for shape in (*glyph.shapes, *glyph.sources)}
    names = with_their_digits([text.text for text in texts])
    texts = [replace(text, text=name) for text, name in zip(texts, names, strict=True)]
    return texts, [shape for shape in shapes if shape not in used] if used else shapes


def _is_marker(glyph: Glyph) -> bool:
    """A solid symbol, which a full stop is too, but for its size."""
    return len(glyph.shapes) == 1 and glyph.shapes[0].symbol not in ("", "plus", "cross")


def _is_regular(glyph: Glyph) -> bool:
    """As wide as it is high, and its own mirror image one way or the other, as few letters are."""
    outer = max(glyph.shapes, key=lambda shape: shape.size)
    mirrors = ((outer.points - outer.box.centre) * flip + outer.box.centre for flip in ((-1, 1), (1, -1), (-1, -1)))
    square = 0.85 < glyph.box.width / (glyph.box.height or 1) < 1.2
    return square and any(distances_to(ring(outer.points), one).max() < 0.08 * outer.size for one in mirrors)


def _leaves(word: list[Glyph], glyph: Glyph) -> bool:
    """Slanted labels nearly touch, but the next one begins off the line of the last."""
    large = [one for one in word if one.size > 0.5 * max(other.size for other in word)]
    if len(large) < 3:
        return False
    (dx, dy), (x, y) = (np.subtract(one.box.centre, large[0].box.centre) for one in (large[-1], glyph))
    aside = abs(x * dy - y * dx) / (math.hypot(dx, dy) or 1)
    return bool(min(abs(dx), abs(dy)) > 0.3 * max(abs(dx), abs(dy)) and aside > 0.9 * max(one.size for one in large))


def _words(glyphs: list[Glyph | None]) -> list[list[Glyph]]:
    words: list[list[Glyph]] = [[]]
    for glyph in glyphs:
        word = words[-1][-4:]
        if glyph and word and glyph.shapes[0].style == word[-1].shapes[0].style:
            sizes = [one.size for one in (*word, glyph)]
            keyed = any(_is_marker(one) and one.size > 0.45 * max(sizes) for one in (word[-1], glyph))
            # A minus may be drawn after its digits.
            ends = (*word[-2:], *words[-1][: glyph.shapes[0].is_rectangle and glyph.box.right < word[0].box.left])
            near = min(glyph.box.gap(one.box) for one in ends) < LETTER_GAP * max(sizes)
            if near and not keyed and not _leaves(word, glyph):
                words[-1].append(glyph)
                continue
        words.append([glyph] if glyph else [])
    words = [_without_ticks(word) for word in words]
    return [word for word in words if word and not (len(word) == 1 and _is_marker(word[0]))]


def _without_ticks(word: list[Glyph]) -> list[Glyph]:
    """A tick that is a filled rectangle may be drawn just before its label. It points at it, as only a minus does."""
    for index in (0, 0, -1, -1):
        if len(word) < 2 or len((glyph := word[index]).shapes) > 1 or not glyph.shapes[0].is_rectangle:
            continue
        rest, box = [one for one in word if one is not glyph], glyph.box
        others, along = around(one.box for one in rest), int(box.height > box.width)
        common, tallest = box.common(others), max(one.size for one in rest)
        gap = common[along] - common[along + 2]
        if glyph.size < 1.7 * min(box.width, box.height) or gap < 0:
            continue
        largest = max(rest, key=lambda one: one.size).box
        leads = box.top > others.top and largest.width > largest.height if along else box.left < others.left
        hyphen = not along and gap < 0.13 * tallest and index and len(rest) > 3
        if not (hyphen or (leads and gap < 0.42 * tallest and glyph.size < 1.2 * tallest)):
            word = rest
    return word


def _is_letter(glyph: Glyph) -> bool:
    """It has a hole or a hollow, and its strokes are as thick as a letter's."""
    outer = max(glyph.shapes, key=lambda shape: shape.size)
    if _is_frame(outer):
        return False
    if len(glyph.shapes) > 1:
        holes = [one for one in glyph.shapes if one is not outer and not one.symbol and not one.is_rectangle]
        return (
            len(holes) == 2
            or not (outer.symbol or outer.is_rectangle)
            or (outer.symbol == "circle" and not 0.85 < outer.box.width / outer.box.height < 1.17)
        )
    outline = without_repeats(ring(outer.points), 0.01 * outer.size)[:-1]
    if outer.symbol or len(outline) < 6 or abs(turns_of(outline)).sum() < 2.8 * math.pi:
        return False
    return 0.04 < 2 * abs(area_of(outline)) / length_of(outline, closed=True) / outer.size < 0.3


def _is_frame(outline: Shape) -> bool:
    """The stroke round a small bar reaches into the corners of its box and keeps to its sides, as no letter does."""
    box, points = outline.box, ring(outline.points)
    side, corners = min(box.width, box.height), np.array([box[:2], box[2:], (box[0], box[3]), (box[2], box[1])])
    if distances(corners, points).min(axis=1).max() > 0.12 * side:
        return False
    places = np.vstack([points, (points[1:] + points[:-1]) / 2])
    return bool(np.hstack([places - box[:2], box[2:] - places]).min(axis=1).max() < 0.3 * side)


def _is_pattern(glyphs: list[Glyph]) -> bool:
    """The same form again and again is a marker or a hatch, and a run that is mostly plain strokes a dashed line."""
    if len(glyphs) > 7 and sum(len(one.shapes) > 1 or _is_letter(one) for one in glyphs[:40]) < 0.25 * len(glyphs[:40]):
        return True
    return len(glyphs) > 4 and len(set(map(_form, glyphs))) == 1


def _form(glyph: Glyph) -> tuple[int, int, int]:
    return len(glyph.shapes), round(glyph.box.width / 2), round(glyph.box.height / 2)


def _points(glyphs: list[Glyph]) -> Floats:
    return np.vstack([shape.points for glyph in glyphs for shape in glyph.shapes])


def _angle(glyphs: list[Glyph]) -> float | None:
    """The direction in which the glyphs follow one another and lie flattest."""
    if all(glyph.shapes[0].is_rectangle and len(glyph.shapes) == 1 for glyph in glyphs) and len(glyphs) < 3:
        return None
    size = max(glyph.size for glyph in glyphs)
    large = [glyph for glyph in glyphs if glyph.size > 0.35 * size]
    dx, dy = np.subtract(large[-1].box.centre, large[0].box.centre)
    if math.hypot(dx, dy) < 0.3 * size:
        return None
    points, way = _points(glyphs), math.atan2(dy, dx)
    # Text is never upside down, but its glyphs may be drawn from its end.
    way = math.remainder(way + math.pi, math.tau) if abs(way) > 2.1 else way
    angles = [angle for angle in np.radians(np.arange(-90, 91, 5)).tolist() if abs(angle - way) < 0.6]

    def height(angle: float) -> float:
        square = 0.8 if abs(math.sin(2 * angle)) < 0.01 else 0.97 if round(math.degrees(angle)) % 15 == 0 else 1
        return float(np.ptp(points @ (-math.sin(angle), math.cos(angle)))) * square

    return min(angles, key=height, default=0)


def _extent(glyphs: list[Glyph], angle: float) -> Rect:
    return box_of(Move.of(turn=-angle).many(_points(glyphs)))


def _lines(words: list[list[Glyph]]) -> list[_Line]:
    lines: list[_Line] = []
    for word, following in zip(words, [*words[1:], []], strict=False):
        angle = _angle(word)
        if lines and (last := lines[-1]).glyphs[-1].shapes[0].style == word[0].shapes[0].style:
            both = last.angle if angle is None or (last.angle is not None and len(last.glyphs) >= len(word)) else angle
            one, other = (_extent(glyphs, both or 0) for glyphs in (last.glyphs, word))
            height, common = max(one.height, other.height), one.common(other)
            # A small letter and a sign do not show how large their font is.
            height = max([height, *(glyph.size for glyph in following[:1] if glyph.size < 1.6 * height)])
            if -WORD_GAP * height < common.width < 0.2 * height and common.height > 0.5 * min(one.height, other.height):
                words_so_far = [*last.words, word]
                lines[-1] = _Line(words_so_far, _angle([*last.glyphs, *word]) if both else both or 0)
                continue
        lines.append(_Line([word], angle))
    return _side_by_side([_trimmed(line) for line in lines])


def _squared(lines: list[_Line]) -> list[_Line]:
    """A short word that begins tall and ends low lies flattest on a slant. It is slanted only if another line is."""
    angles = np.array([line.angle or 0 for line in lines])
    for line in (one for one in lines if one.angle and len(one.glyphs) < 5):
        square = round((angle := line.angle or 0) / (math.pi / 2)) * math.pi / 2
        if abs(angle - square) < 0.4 and (abs(angles - angle) < 0.15).sum() < 2:
            line.angle = square
    return lines


def _side_by_side(lines: list[_Line]) -> list[_Line]:
    """The letters of a level word may be drawn in any order."""
    done = [line for line in lines if line.angle]
    level: list[tuple[Rect, _Line]] = []
    for box, line in sorted(
        ((around(one.box for one in line.glyphs), line) for line in lines if not line.angle),
        key=lambda pair: pair[0].left,
    ):
        for index, (other, before) in enumerate(level[-60:], max(len(level) - 60, 0)):
            common, height = box.common(other), max(box.height, other.height)
            alike = (
                before.glyphs[0].shapes[0].style == line.glyphs[0].shapes[0].style
                and box.height < 1.6 * other.height < 2.6 * box.height
            )
            if (
                alike
                and -0.42 * height < common.width < 0.15 * height
                and common.height > 0.9 * min(box.height, other.height)
                and (any(map(_is_letter, line.glyphs)) or (box.width < 0.25 * height > -common.width))
            ):
                words = [*before.words[:-1], before.words[-1] + line.words[0], *line.words[1:]]
                level[index] = around((box, other)), _Line(words, 0)
                break
        else:
            level.append((box, line))
    return done + [line for _, line in level]


def _trimmed(line: _Line) -> _Line:
    """Plain rectangles are signs only between words, or as a minus."""
    words = line.words
    for index in (0, -1, -1):
        if len(words) > 1 and all(len(one.shapes) == 1 and one.shapes[0].is_rectangle for one in words[index]):
            own, box = _extent(words[index], line.angle or 0), _extent(line.glyphs, line.angle or 0)
            if own.height < 0.75 * box.height or own.width > own.height:
                words = words[1:] if index == 0 else words[:-1]
    return line if words is line.words else _Line(words, _angle([glyph for word in words for glyph in word]))


def _read(line: _Line, threads: int) -> Text | None:
    """The order of its glyphs does not show which way an upright line reads. Most read upwards."""
    box = max(line.glyphs, key=lambda glyph: glyph.size).box
    # A single digit is taller than it is wide.
    angle = line.angle if line.angle is not None else -math.pi / 2 * (box.width > 1.25 * box.height)
    if angle < 1.4:
        return _read_along(line, angle, threads)
    down, up = (_read_along(line, one, threads) for one in (angle, angle - math.pi))
    return up if up and (not down or up.chance > down.chance + (-0.02 if UNREAD not in down.text else -1)) else down


def _read_along(line: _Line, angle: float, threads: int) -> Text | None:
    level = Move.of(turn=-angle)
    glyphs = sorted(([level.many(one.points) for one in glyph.shapes] for glyph in line.glyphs), key=_left)
    boxes = np.array([box_of(np.vstack(glyph)) for glyph in glyphs])
    heights = boxes[:, 3] - boxes[:, 1]
    # Most letters stand on it. Of two, the one that hangs lower is a J or a p, unless the other is a power.
    feet = boxes[heights > 0.6 * heights.max(), 3]
    tallest = float(boxes[heights.argmax(), 3])
    feet = feet[feet > tallest - 0.38 * heights.max()]
    baseline = float(np.quantile(feet, 0.4, method="lower"))
    standing = abs(boxes[:, 3] - baseline) < 0.12 * heights.max()
    capital = float(heights[standing].max() if standing.any() else heights.max())
    # A power is read as if it stood on the line: its glyphs end the text, clear of the baseline and over its top.
    count = int(np.argmin(np.append(boxes[::-1, 3] < baseline - 0.3 * capital, False)))
    raised = count if 0 < count < len(boxes) and heights[-count:].max() > 0.45 * capital else 0
    scaled = [[(outline - (0, baseline)) / capital for outline in glyph] for glyph in glyphs]
    if raised:
        corner, height = (boxes[-raised, 0], boxes[-raised:, 3].max()), heights[-raised:].max()
        start = (boxes[-raised, 0] / capital + 0.1, 0)
        scaled[-raised:] = [[(outline - corner) / height + start for outline in glyph] for glyph in glyphs[-raised:]]
    text, chance = read_outlines(scaled, threads)
    if not text or (chance < UNLIKELY and len(glyphs) < 3):
        return None
    text = _tidied(text, (boxes - (0, baseline, 0, baseline)) / capital, raised)
    capital /= X_HEIGHT if _LOW.fullmatch(text) else 1
    left, right = float(boxes[:, 0].min()), float(boxes[:, 2].max())
    centre, first = level.inverse(((left + right) / 2, baseline - capital / 2)), line.glyphs[0].shapes[0]
    whole = Text(text, centre, right - left, capital / CAPITALS, angle, first.style.colour, first.order, chance=chance)
    spans = sorted(_extent(word, angle) for word in line.words)
    if len(spans) < 2 or len(names := text.split()) != len(spans):
        return whole
    words = (
        replace(whole, text=name, centre=level.inverse((span.centre[0], baseline - capital / 2)), width=span.width)
        for name, span in zip(names, spans, strict=True)
    )
    return replace(whole, words=tuple(words))


def _left(glyph: list[Floats]) -> float:
    return min(float(outline[:, 0].min()) for outline in glyph)


def _tidied(text: str, boxes: Floats, raised: int) -> str:
    """A number's sign, point and digits are put right by the glyphs' boxes, in capitals from the baseline."""
    width, height = (boxes[:, 2:] - boxes[:, :2]).T
    digits = re.sub(r"[-−–—一.,·\s]", "", text).translate(_DIGIT_LIKE)
    tall = height > 0.45
    if digits.isascii() and digits.isdigit() and len(digits) == tall.sum() and (len(digits) > 1 or text not in "lI"):
        rest, gaps = iter(digits), np.append(0, boxes[1:, 0] - boxes[:-1, 2]) > 0.52
        signs = np.where(width > 1.6 * height, "-", np.where(boxes[:, 3] > 0.08, ",", "."))
        text = "".join(
            " " * gap + (next(rest) if one else sign) for one, sign, gap in zip(tall, signs, gaps.tolist(), strict=True)
        )
    return re.sub(r"[-−](?=[⁰¹²³⁴-⁹])", "⁻", with_power(text, raised))
