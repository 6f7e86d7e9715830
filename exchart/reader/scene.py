"""What a figure draws, with no values: its texts and shapes, in the pixels of its picture."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from statistics import median
from types import MappingProxyType
from typing import TYPE_CHECKING

import numpy as np

from exchart.core.marks import Origin
from exchart.core.record import Floats, Pixels, Point
from exchart.core.rects import Rect
from exchart.core.styles import Colour, Style, is_white

if TYPE_CHECKING:
    from exchart.reader.located import Located

# Pixels by which a line may lean and still be level or upright.
STRAIGHT = 0.35
BLACK = (0, 0, 0, 255)


class Part(Enum):
    """What a shape may be for."""

    TICK = auto()
    GRIDLINE = auto()
    KEY = auto()
    DATA = auto()
    ERROR_BAR = auto()
    NOTE = auto()


@dataclass(slots=True, eq=False)
class Shape:
    """A stroke, an outline or a marker."""

    # Along it, with curves followed. A closed one does not repeat its first point.
    points: Floats
    closed: bool
    style: Style
    box: Rect
    # Later shapes and texts lie on top.
    order: int
    # The points that the file gives on a curve. Where it is all straight lines, these are its `points`.
    vertices: Floats
    # The name of its outline, such as `circle`, if it could be a marker, and the place that it would then mark.
    symbol: str = ""
    centre: Point = (0, 0)
    is_rectangle: bool = False
    # What lies outside this does not show.
    clip: Rect | None = None
    # Pixels by which its points may be off.
    uncertainty: float = 0
    # The chance of each part on which its front end has an opinion.
    odds: Mapping[Part, float] = field(default_factory=lambda: _NO_OPINION)
    # Why its front end is unsure of some of its points, by their index. A marker or a bar has one point.
    doubts: Mapping[int, str] = field(default_factory=lambda: _NO_DOUBTS)

    @classmethod
    def through(cls, points: Floats, style: Style, order: int = 0, closed: bool = False) -> "Shape":
        box = box_of(points)
        return cls(points, closed, style, box, order, points, centre=box.centre)

    @classmethod
    def rectangle(cls, box: Rect, style: Style, order: int = 0, symbol: str = "") -> "Shape":
        """With a symbol, it is a marker of that outline which fills the box."""
        corners = np.array([box[:2], (box.right, box.top), box[2:], (box.left, box.bottom)], float)
        return cls(corners, True, style, box, order, corners, symbol, box.centre, symbol in ("", "square"))

    def may_be(self, part: Part) -> bool:
        return self.odds.get(part, 1) >= 0.5

    @property
    def is_offered(self) -> bool:
        """Whether its front end takes it for a note, unless it fits the marks."""
        return self.odds.get(Part.NOTE, 0) >= 0.5 and self.odds.get(Part.DATA, 1) > 0

    @property
    def is_curved(self) -> bool:
        return len(self.vertices) != len(self.points)

    @property
    def size(self) -> float:
        return max(self.box[2] - self.box[0], self.box[3] - self.box[1])

    @property
    def shown(self) -> Rect:
        return self.box.common(self.clip) if self.clip else self.box


_NO_OPINION: Mapping[Part, float] = MappingProxyType({})
_NO_DOUBTS: Mapping[int, str] = MappingProxyType({})


@dataclass(frozen=True, eq=False)
class Text:
    """One line. Its box reaches from the baseline to the height of a digit, whatever its letters are."""

    text: str
    centre: Point
    width: float
    # The font's.
    size: float
    # The direction of reading in radians, clockwise on the screen.
    angle: float = 0
    colour: Colour = BLACK
    order: int = 0
    # Its words, if it has several: crowded labels may have run together.
    words: tuple["Text", ...] = ()
    # That it was read right.
    chance: float = 1

    @cached_property
    def box(self) -> Rect:
        cos, sin, height = abs(math.cos(self.angle)), abs(math.sin(self.angle)), CAPITALS * self.size
        across, down = (cos * self.width + sin * height) / 2, (sin * self.width + cos * height) / 2
        x, y = self.centre
        return Rect(x - across, y - down, x + across, y + down)

    @property
    def is_level(self) -> bool:
        return abs(self.angle) < 0.05

    @property
    def is_slanted(self) -> bool:
        return abs(math.sin(2 * self.angle)) > 0.1

    @property
    def ends(self) -> tuple[Point, Point]:
        """Where it begins and where it ends, at half its height."""
        (x, y), dx, dy = self.centre, math.cos(self.angle) * self.width / 2, math.sin(self.angle) * self.width / 2
        return (x - dx, y - dy), (x + dx, y + dy)


# The share of a font's size that its digits and capitals take.
CAPITALS = 0.72
# Under this chance, a text that had to be recognised may be misread.
SURE = 0.92


@dataclass(frozen=True)
class Scene:
    size: tuple[int, int]
    texts: list[Text]
    shapes: list[Shape]
    # Embedded pictures, whose content the scene does not have.
    pictures: list[Rect] = field(default_factory=list)
    # What a mark that comes from this scene says of itself.
    origin: Origin = "vector"
    # Gives the figure as it looks, for `colours_at` alone. It is called only where a figure has a colour bar.
    painted: Callable[[], Pixels] | None = None
    # Its one plot, where a network has found it. The interpreter then looks for no other.
    located: "Located | None" = None

    def colours_at(self, places: Floats) -> Floats:
        """The red, green and blue that show at each place, whatever paints them. White if the front end cannot say."""
        if self.painted is None:
            return np.full((*places.shape[:-1], 3), 255.0)
        pixels = self.painted()
        columns, rows = (places[..., way].astype(int).clip(0, pixels.shape[1 - way] - 1) for way in (0, 1))
        return np.asarray(pixels[rows, columns], float)

    @cached_property
    def em(self) -> float:
        """The usual size of its text, by which everything else is small or large."""
        if self.located:
            return self.located.em
        return median([text.size for text in self.texts] or [max(self.size) / 40])

    @cached_property
    def is_dark(self) -> bool:
        """Whether it is drawn in light colours on a dark ground, so that white is no blank."""
        return median([min(text.colour[:3]) for text in self.texts] or [0]) > 150

    def is_blank(self, style: Style) -> bool:
        unpainted = all(colour is None or is_white(colour) for colour in (style.fill, style.stroke))
        return unpainted and not (style.pattern or style.appearance) and not self.is_dark

    @cached_property
    def boxes(self) -> Floats:
        return boxes_of(self.shapes)

    def shapes_in(self, rect: Rect) -> list[Shape]:
        """Those whose boxes meet it."""
        meet = (self.boxes[:, :2] <= rect[2:]).all(axis=1) & (self.boxes[:, 2:] >= rect[:2]).all(axis=1)
        return [self.shapes[index] for index in np.flatnonzero(meet).tolist()]


def box_of(points: Floats) -> Rect:
    return Rect(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())


def boxes_of(items: Iterable[Shape | Text]) -> Floats:
    return np.fromiter((side for item in items for side in item.box), float).reshape(-1, 4)


def centres_of(items: Iterable[Shape | Text]) -> Floats:
    return np.fromiter((place for item in items for place in item.centre), float).reshape(-1, 2)
