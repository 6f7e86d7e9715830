"""The one type in the middle: the generator's truth, the reader's result and the saved document."""

from typing import Literal, Self

from exchart.core.axes import Axis, Polar
from exchart.core.record import Move, Point, Record

FORMAT_VERSION = 1

Kind = Literal["bar", "line", "scatter", "pie", "radar"]
Status = Literal["ok", "check", "failed"]
Cell = tuple[int, int]


class Stated(Record):
    """A value that was given rather than measured. It wins over the mark's position."""

    value: float
    source: Literal["printed", "typed", "model"]


class ErrorBar(Record):
    """The pixels at which an error bar ends. A one-sided bar has one of them."""

    low: Point | None = None
    high: Point | None = None

    def moved(self, move: Move) -> Self:
        return self.but(low=move.maybe(self.low), high=move.maybe(self.high))


class Mark(Record):
    # A marker's centre, a vertex, the middle of a bar's end, or the rim end of a wedge's clockwise last edge.
    at: Point
    # Where a stacked segment starts (None on a bar that stands on the axis), or the rim end of a wedge's first edge.
    base: Point | None = None
    # The tip of a wedge that is pulled out of its pie.
    apex: Point | None = None
    # An index into `Chart.categories`; None in a chart of points.
    category: int | None = None
    # How far `at` may be off, in pixels.
    uncertainty: float = 0
    stated: Stated | None = None
    # Why this value needs a look, if it does.
    doubt: str = ""
    x_error: ErrorBar | None = None
    y_error: ErrorBar | None = None
    # The (row, column) of `Chart.template` that this mark's value and its x fill; the header is row 0.
    cell: Cell | None = None
    x_cell: Cell | None = None

    def moved(self, move: Move) -> Self:
        return self.but(
            at=move(self.at),
            base=move.maybe(self.base),
            apex=move.maybe(self.apex),
            uncertainty=self.uncertainty * move.zoom,
            x_error=self.x_error and self.x_error.moved(move),
            y_error=self.y_error and self.y_error.moved(move),
        )


class Series(Record):
    name: str = ""
    marks: tuple[Mark, ...] = ()
    on_second_axis: bool = False


class Source(Record):
    """The picture that the pixels refer to, and the chart's place in it."""

    file: str = ""
    sha256: str = ""
    size: tuple[int, int] | None = None
    page: int | None = None
    panel: int | None = None
    caption: str = ""


class Chart(Record):
    """One panel. Values are derived from marks and axes, never stored."""

    version: int = FORMAT_VERSION
    source: Source = Source()
    # None when the picture could not be read as a chart.
    kind: Kind | None = None
    title: str = ""
    # x runs across the picture and y up it, also where bars are horizontal.
    x: Axis | None = None
    y: Axis | None = None
    y2: Axis | None = None
    polar: Polar | None = None
    horizontal: bool = False
    # In the order drawn. A chart with categories has a grid for its table; one without has points.
    categories: tuple[str, ...] = ()
    series: tuple[Series, ...] = ()
    template: tuple[tuple[str, ...], ...] | None = None
    status: Status = "ok"
    reasons: tuple[str, ...] = ()
    reviewed: bool = False

    def value_axis(self, series: Series) -> Axis | None:
        if self.polar:
            return self.polar.radial
        return self.x if self.horizontal else self.y2 if series.on_second_axis else self.y

    def measured(self, series: Series, mark: Mark) -> float | None:
        """What the mark's position says, or None without an axis to say it."""
        if self.polar and self.kind == "pie":
            return 100 * self.polar.share_between(mark.base or mark.at, mark.at, mark.apex)
        if self.polar:
            return self.polar.value_at(mark.at)
        if (axis := self.value_axis(series)) is None:
            return None
        return axis.value_at(mark.at) - (axis.value_at(mark.base) if mark.base else 0)

    def value(self, series: Series, mark: Mark) -> float | None:
        return mark.stated.value if mark.stated else self.measured(series, mark)

    def moved(self, move: Move) -> Self:
        """The same chart in a picture that was turned, zoomed or shifted."""
        frames = {name: frame.moved(move) for name in ("x", "y", "y2", "polar") if (frame := getattr(self, name))}
        series = tuple(one.but(marks=tuple(mark.moved(move) for mark in one.marks)) for one in self.series)
        return self.but(series=series, **frames)
