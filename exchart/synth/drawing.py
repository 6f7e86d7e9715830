"""What a back end returns: a picture and everything that is true of it."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from exchart.core.chart import Chart
from exchart.core.record import Floats, Move
from exchart.core.words import Word

# Pixels: the height of text in a picture whose words are not known.
USUAL_TEXT = 12
ShapeKind = Literal["bar", "wedge", "stroke", "key", "band", "markers", "whisker", "median", "break", "plot"]
# The group of a shape whose own look does not tell its series.
NO_GROUP = -1


@dataclass(frozen=True)
class Shape:
    """The ink of one mark or legend key.

    bar: four corners, of which the first two are at its base and the last two at its end
    wedge: its outline: the inner end of its first edge, n points along the rim, and n back along the hole
    stroke: a line's path, unbroken where the line is dashed
    key: one point, the centre of a legend key
    band: a stacked area's upper edge from left to right, and its lower edge back
    markers: the centres of a series' drawn markers
    whisker: from a mark to the end of its error bar or whisker
    median: from one side of a box, which is a bar, to the other
    break: one point, where an axis is broken
    plot: the corners of a plot area that has no chart that we read
    """

    kind: ShapeKind
    # Shapes of one group look alike: it is the series' index, or the category's where each has its own colour.
    group: int
    points: Floats


@dataclass(frozen=True)
class Drawing:
    image: NDArray[np.uint8]
    # Every labelled tick is in its axis, on the axis line (the plot's edge on the labels' side), stroke or not.
    chart: Chart
    # One for each line of text.
    words: tuple[Word, ...]
    shapes: tuple[Shape, ...]
    # The names of those that the picture has been through.
    augmentations: tuple[str, ...] = ()
    # A figure's further panels.
    others: tuple[Chart, ...] = ()
    # What the picture is, if that is a kind of chart that is not read.
    unread: str = ""

    def moved(self, move: Move, image: NDArray[np.uint8]) -> "Drawing":
        shapes = tuple(replace(shape, points=move.many(shape.points)) for shape in self.shapes)
        words = tuple(word.moved(move) for word in self.words)
        others = tuple(chart.moved(move) for chart in self.others)
        return replace(self, image=image, chart=self.chart.moved(move), words=words, shapes=shapes, others=others)

    @property
    def text_size(self) -> float:
        return float(np.median([word.height for word in self.words] or [USUAL_TEXT]))
