"""What a front end may know of a plot besides its shapes, where a network has found the plot and its labels."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from exchart.core.axes import Polar
from exchart.core.chart import Kind
from exchart.core.issues import Issue
from exchart.core.rects import Rect
from exchart.core.styles import Colour
from exchart.core.words import Word
from exchart.reader.interpret.axes.categories import Slots
from exchart.reader.interpret.axes.ticks import AxisTicks


@dataclass(frozen=True)
class Located:
    area: Rect
    kind: Kind
    # The usual size of its text.
    em: float
    horizontal: bool = False
    # Along x and along y, and then those of any further y axis. A radar has its radial ones alone, and a pie none.
    ticks: tuple[AxisTicks, ...] = ()
    # The labels across the plot from the x axis.
    top: AxisTicks | None = None
    # The colour of the labels of each y axis.
    tints: tuple[Colour, ...] = ()
    # Where the categories lie, if the marks were traced or sorted by them.
    slots: Slots | None = None
    # The frame of a pie or a radar, without its scale, and the names round it.
    polar: Polar | None = None
    rim: tuple[str, ...] = ()
    # For each `Style.appearance`, the name whose key or label looks like it.
    names: Mapping[str, str] = field(default_factory=dict)
    # Its text, with the role that the network gives each line.
    words: tuple[Word, ...] = ()
    # The radius of each bubble in the legend, with its number.
    sizes: tuple[tuple[float, float], ...] = ()
    # What the front end is unsure of.
    issues: tuple[Issue, ...] = ()
