"""What an author wants drawn, said once for every tool. Lengths are in points, and places in the axes' units."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.random import Generator

from exchart.core.chart import Kind
from exchart.core.record import Floats
from exchart.synth.spec import LegendPlace, Ruler

T = TypeVar("T")
Shape = Literal["bar", "line", "step", "area", "points", "box", "wedge"]

# Of a category's room, the share that its bars or boxes fill.
GROUP_WIDTH = 0.8
# In font sizes, on average and with some to spare.
LETTER_WIDTH = 0.62
# In font sizes.
BUBBLE_DIAMETER = 2.6
NOTE_COLOUR, PERIOD_COLOUR = "#555555", "#dcdcdc"


@dataclass(frozen=True)
class Series:
    name: str
    shape: Shape
    # Categories lie at 0, 1, 2 ..., and dates at their days since 1970.
    places: Floats
    # A stacked mark's own size; a box's median.
    values: Floats
    # Where bars and areas start.
    bases: Floats
    # How far bars or boxes stand beside their places, and how wide they are.
    shift: float = 0
    width: float = 0
    # The ends of error bars, as two rows. The missing end of a one-sided bar is the value.
    ends: Floats | None = None
    sizes: Floats | None = None
    # A row for each box. With 4k + 1 samples, all definitions of a quartile agree.
    samples: Floats | None = None
    on_second_axis: bool = False
    colour: str = "#000000"
    # Circle, square, triangle and diamond, and then the same four hollow.
    marker: int | None = None
    # Solid, dashed, dotted, dash and dot, long dashes.
    dash: int = 0
    # None, rising, crossed, falling, and one more of the tool's.
    hatch: int = 0

    @property
    def is_filled(self) -> bool:
        return self.shape in ("bar", "area", "box", "wedge")

    @property
    def centres(self) -> Floats:
        return self.places + self.shift

    @property
    def tops(self) -> Floats:
        return self.bases + self.values

    @property
    def outline(self) -> tuple[Floats, Floats]:
        """Of an area: along its top, and back along its base."""
        return np.append(self.places, self.places[::-1]), np.append(self.tops, self.bases[::-1])

    @property
    def boxes(self) -> list[tuple[list[float], list[float]]]:
        """For each box, its five statistics from the low whisker up, and its outliers."""
        boxes = []
        for row in () if self.samples is None else self.samples:
            q1, median, q3 = np.quantile(row, [0.25, 0.5, 0.75]).tolist()
            near = abs(row - (q1 + q3) / 2) <= 2 * (q3 - q1)
            boxes.append(
                ([float(row[near].min()), q1, median, q3, float(row[near].max())], sorted(row[~near].tolist()))
            )
        return boxes


@dataclass(frozen=True)
class Stroke:
    """A line that is not data: a fit, a reference line, a bracket or an arrow."""

    places: tuple[float, ...]
    values: tuple[float, ...]
    colour: str = NOTE_COLOUR
    dash: int = 0
    is_arrow: bool = False


@dataclass(frozen=True)
class Label:
    """Text that stands on a place, or that starts there and runs to the right."""

    place: float
    value: float
    text: str
    beside: bool = False
    colour: str = "#000000"


@dataclass(frozen=True)
class Style:
    font_size: float
    # Of the plot alone.
    width: float
    height: float
    # What the text around the plot needs, by estimate: below, left, above and right.
    margins: tuple[float, float, float, float]
    legend: LegendPlace
    legend_columns: int
    legend_height: float
    # Degrees by which category labels are turned.
    slant: int
    ticks: Literal["out", "in", "none"]
    grid: Literal["none", "values", "both"]
    framed: bool
    serif: bool
    # Bars, boxes and areas have a black edge.
    outlined: bool
    # Of filled shapes.
    opacity: float
    capped: bool
    line_width: float
    marker_size: float

    @property
    def inches(self) -> tuple[float, float]:
        below, left, above, right = self.margins
        return (left + self.width + right) / 72, (below + self.height + above) / 72


@dataclass(frozen=True)
class Plan:
    kind: Kind
    # A pie has a series for each wedge.
    series: tuple[Series, ...]
    style: Style
    # An axis without ticks leaves them to the tool. A category's label may have several lines.
    along: Ruler
    value_axis: Ruler
    second_axis: Ruler | None
    title: str
    along_title: str
    value_title: str
    # The names of the genre and of the author's choices, such as `stacked` and `log-y`.
    tags: frozenset[str]
    strokes: tuple[Stroke, ...] = ()
    labels: tuple[Label, ...] = ()
    # A shaded stretch of `along`.
    period: tuple[float, float] | None = None

    @property
    def horizontal(self) -> bool:
        return "horizontal" in self.tags

    @property
    def categories(self) -> tuple[str, ...]:
        return self.along.labels if self.along.scale == "category" else ()

    @property
    def has_legend(self) -> bool:
        return self.style.legend not in ("none", "direct")

    @property
    def largest_size(self) -> float:
        return max(float(one.sizes.max()) for one in self.series if one.sizes is not None)

    def diameters(self, series: Series) -> Floats:
        """Of its markers or bubbles."""
        if series.sizes is None:
            return np.full(len(series.values), self.style.marker_size)
        return BUBBLE_DIAMETER * self.style.font_size * np.sqrt(series.sizes / self.largest_size)

    def long_columns(self, *series: Series) -> dict[str, list[Any]]:
        """A row for each mark or sample of these series, or of all."""
        columns: dict[str, list[Any]] = defaultdict(list)
        for one in series or self.series:
            values = one.values[:, None] if one.samples is None else one.samples
            own = {"series": np.full(values.size, one.name or "value"), "value": values.ravel()}
            own |= {"place": one.places.repeat(values.shape[1])}
            own |= {} if one.ends is None else {"low": one.ends[0], "high": one.ends[1]}
            own |= {} if one.sizes is None else {"size": one.sizes}
            for name, column in own.items():
                columns[name] += column.tolist()
        return columns

    def xy(self, along: T, value: T) -> tuple[T, T]:
        """The two in the order of the page's x and y."""
        return (value, along) if self.horizontal else (along, value)

    def wedge_label(self, wedge: Series) -> str:
        name = wedge.name if self.style.legend == "direct" else ""
        return f"{name} {wedge.values[0]:.1f}%".strip() if "printed" in self.tags else name


@dataclass(frozen=True)
class Job:
    plan: Plan
    file: Path
    # Which of the tool's ways to write a file.
    device: str
    # For choices that only this tool has.
    rng: Generator
