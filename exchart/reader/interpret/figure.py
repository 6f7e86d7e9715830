"""A scene while it is being interpreted: its level and upright lines, and what has been explained so far."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from exchart.core.record import Floats
from exchart.core.rects import Rect
from exchart.core.template import Template
from exchart.reader.interpret.colour_scale import ColourScale
from exchart.reader.interpret.looks import is_grey
from exchart.reader.polylines import ring
from exchart.reader.scene import STRAIGHT, Scene, Shape, Text

# In sizes of the text: the thickest filled rectangle that passes for a line.
THICKEST = 0.3
# The same for a dot that passes for a tick.
LARGEST_DOT = 0.13
# A line of more level and upright legs than this is a step curve.
MOST_LEGS = 80


class Rule(NamedTuple):
    """A level or upright stretch of a shape. It runs from `low` to `high`, at `level` across that."""

    level: float
    low: float
    high: float
    shape: Shape
    # It is a side of a rectangle.
    is_side: bool = False

    @property
    def length(self) -> float:
        return self.high - self.low

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2


@dataclass(frozen=True)
class Rules:
    """Those that run one way, in order of their levels."""

    rules: list[Rule]

    @cached_property
    def _places(self) -> Floats:
        return np.array([rule[:3] for rule in self.rules]).reshape(-1, 3).T.copy()

    def within(self, first: float, last: float, low: float = -np.inf, high: float = np.inf) -> list[Rule]:
        """At a level from `first` to `last`, and with some part between `low` and `high`."""
        levels, lows, highs = self._places
        start, stop = np.searchsorted(levels, first), np.searchsorted(levels, last, "right")
        meeting = np.flatnonzero((lows[start:stop] <= high) & (highs[start:stop] >= low)) + start
        return [self.rules[index] for index in meeting.tolist()]

    def at(self, level: float, slack: float, low: float = -np.inf, high: float = np.inf) -> list[Rule]:
        return self.within(level - slack, level + slack, low, high)


@dataclass(frozen=True)
class Figure:
    scene: Scene
    caption: str = ""
    template: Template | None = None
    claimed: set[Shape | Text] = field(default_factory=set)
    # The shapes among those that are frames, backgrounds, gridlines and ticks.
    furniture: set[Shape] = field(default_factory=set)
    # The shapes that lie in one of its plots, or that a clipping path hides there.
    placed: set[Shape] = field(default_factory=set)
    # The labels of each axis with ticks that no plot uses.
    spare_axes: list[tuple[Text, ...]] = field(default_factory=list)
    # Round the labels of each.
    colour_bars: list[Rect] = field(default_factory=list)
    # Those of them whose colours and numbers were read.
    colour_scales: list[ColourScale] = field(default_factory=list)
    # Of all its plots.
    areas: list[Rect] = field(default_factory=list)

    @cached_property
    def rules(self) -> tuple[Rules, Rules]:
        """Those that run along x, and those that run along y."""
        found: tuple[list[Rule], list[Rule]] = ([], [])
        # A tick of no length shows as a dot.
        sizes = self.scene.boxes[:, 2] - self.scene.boxes[:, 0]
        dots = {
            self.scene.shapes[index] for index in np.flatnonzero(sizes < LARGEST_DOT * self.scene.em)[:400].tolist()
        }
        for shape in self.scene.shapes:
            for along, rule in rules_of(shape, self.scene.em) if not shape.symbol or shape in dots else ():
                found[along].append(rule)
        return Rules(sorted(found[0], key=lambda rule: rule.level)), Rules(
            sorted(found[1], key=lambda rule: rule.level)
        )

    @property
    def texts(self) -> list[Text]:
        """Those that are not explained yet."""
        return [text for text in self.scene.texts if text not in self.claimed]

    def free(self, shapes: Iterable[Shape]) -> list[Shape]:
        return [shape for shape in shapes if shape not in self.claimed]

    def claim(self, items: Iterable[Shape | Text]) -> None:
        self.claimed.update(items)


def rules_of(shape: Shape, em: float) -> Iterator[tuple[int, Rule]]:
    """Each with the way that it runs. A shape that also has slanted legs has none."""
    box = shape.shown
    if shape.symbol:
        yield from ((along, Rule(shape.centre[1 - along], box[along], box[along + 2], shape)) for along in (0, 1))
    elif shape.is_rectangle:
        for along in (0, 1):
            low, high, first, last = box[along], box[along + 2], box[1 - along], box[3 - along]
            if last - first < THICKEST * em and high - low > 2 * (last - first):
                yield along, Rule((first + last) / 2, low, high, shape)
                return
        for along in (0, 1):
            yield from ((along, Rule(level, box[along], box[along + 2], shape, True)) for level in box[1 - along :: 2])
    elif (len(shape.points) <= MOST_LEGS and shape.style.stroke) or min(box.width, box.height) < STRAIGHT:
        yield from _legs(shape)


def _legs(shape: Shape) -> Iterator[tuple[int, Rule]]:
    box = shape.shown
    for along in (0, 1):
        if shape.box[3 - along] - shape.box[1 - along] <= max(STRAIGHT, 0.002 * shape.size, shape.uncertainty):
            yield along, Rule(box.centre[1 - along], box[along], box[along + 2], shape)
            return
    points = (ring(shape.points) if shape.closed else shape.points).tolist()
    legs = [(abs(b[0] - a[0]), abs(b[1] - a[1]), a, b) for a, b in pairwise(points)]
    if all(min(dx, dy) <= STRAIGHT for dx, dy, _, _ in legs):
        for dx, dy, a, b in legs:
            along = int(dy > dx)
            if max(dx, dy) > STRAIGHT:
                low, high = sorted((a[along], b[along]))
                yield along, Rule((a[1 - along] + b[1 - along]) / 2, low, high, shape)


def break_signs(figure: Figure, along: int, level: float, span: tuple[float, float], em: float) -> list[Shape]:
    """Short slanted strokes across an axis's line."""
    strip = Rect(level, span[0], level, span[1]) if along else Rect(span[0], level, span[1], level)
    return [
        shape
        for shape in figure.scene.shapes_in(strip.grown(0.1 * em))
        if not shape.closed and len(shape.vertices) < 7 and 0.2 * em < shape.size < 2.2 * em
        if min(shape.box.width, shape.box.height) > 0.1 * em and abs(shape.centre[1 - along] - level) < 0.25 * em
        if is_grey(shape.style.colour)
    ]
