"""What a tracer finds in a plot: its marks in pixels, sorted into series by their looks."""

from dataclasses import dataclass, replace
from typing import Any, Self

from exchart.core.axes import Polar
from exchart.core.chart import Kind, Mark, Series
from exchart.core.issues import Code, Issue, noted
from exchart.core.record import Point
from exchart.core.words import Word
from exchart.reader.interpret.axes.categories import Slots
from exchart.reader.interpret.axes.ticks import AxisTicks


@dataclass(frozen=True)
class Tracing:
    """A bar's mark has its `base` and `edges`, and a box's its `edges`, whatever they stand on."""

    kind: Kind
    # Each has the name of the key or the label that looks like it.
    series: tuple[Series, ...] = ()
    # Where the categories lie, if the marks were traced or sorted by them.
    slots: Slots | None = None
    issues: tuple[Issue, ...] = ()
    horizontal: bool = False
    # The radius of each bubble in the legend, with its number.
    sizes: tuple[tuple[float, float], ...] = ()
    # The usual size of its markers.
    marker: float = 0
    # The markers that were inferred to lie under others.
    hidden: frozenset[Point] = frozenset()
    # The frame of a pie or a radar, the names round it, and a radar's ticks.
    polar: Polar | None = None
    rim: tuple[str, ...] = ()
    radial: AxisTicks | None = None
    # The chart's text, where tracing has changed the role of some.
    words: tuple[Word, ...] = ()

    @property
    def categories(self) -> tuple[str, ...]:
        return self.slots.names if self.slots else ()

    @property
    def marks(self) -> list[Mark]:
        return [mark for series in self.series for mark in series.marks]

    def kind_of(self, series: Series) -> Kind:
        return series.kind or self.kind

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def doubted(self, code: Code, *reasons: str) -> Self:
        return replace(self, issues=self.issues + noted(code, *reasons))
