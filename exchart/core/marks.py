"""A mark: the pixels of one value, and of all that is drawn with it."""

from typing import Literal, Self

from exchart.core.record import Move, Point, Record
from exchart.core.template import Cell

Origin = Literal["measured", "vector", "corrected", "imported"]
Average = Literal["mean", "median"]


class Stated(Record):
    """A value that was given rather than measured. It wins over the mark's position."""

    value: float
    # A model's value is `confirmed` when it lies within the uncertainty of a mark that the reader found.
    source: Literal["printed", "typed", "model", "confirmed", "imported"]


class ErrorBar(Record):
    """The pixels at which an error bar ends. A one-sided bar has one of them."""

    low: Point | None = None
    high: Point | None = None
    # The ends as they are printed beside it. They win over the pixels, and an arrow may have one without its pixel.
    printed_low: float | None = None
    printed_high: float | None = None

    def moved(self, move: Move) -> Self:
        return self.but(low=move.maybe(self.low), high=move.maybe(self.high))


class Box(Record):
    """The pixels of a box plot's statistics, but for the median, which is its mark. A whisker may be missing."""

    low: Point | None = None
    q1: Point
    q3: Point
    high: Point | None = None
    outliers: tuple[Point, ...] = ()

    def moved(self, move: Move) -> Self:
        ends = {name: move.maybe(getattr(self, name)) for name in ("low", "q1", "q3", "high")}
        return self.but(outliers=tuple(map(move, self.outliers)), **ends)


class Mark(Record):
    # A marker's centre, a vertex, the middle of a bar's end, a median, or the rim end of a wedge's last edge.
    at: Point
    # Where a stacked segment or band starts (None on one that stands on the axis), or a wedge's first edge ends.
    base: Point | None = None
    # The tip of a wedge that is pulled out of its pie.
    apex: Point | None = None
    # An index into `Chart.categories`; None in a chart of points.
    category: int | None = None
    # How far `at` may be off, in pixels.
    uncertainty: float = 0
    stated: Stated | None = None
    # The same for a point's x.
    x_stated: Stated | None = None
    # Who put the mark where it is: the reader from pixels or from a file's paths, a person, or another program.
    origin: Origin = "measured"
    # Why this value needs a look, if it does.
    doubt: str = ""
    # The doubt that accepting the chart set aside. It returns when the acceptance is taken back.
    waived: str = ""
    x_error: ErrorBar | None = None
    y_error: ErrorBar | None = None
    box: Box | None = None
    # The two corners at the end of a histogram's bar.
    edges: tuple[Point, Point] | None = None
    # A bubble's, in pixels.
    radius: float | None = None
    # The (row, column) of `Chart.template` that this mark's value and its x fill; the header is row 0.
    cell: Cell | None = None
    x_cell: Cell | None = None
    # The dots that it sums up, over a bar or a box or round a mean line.
    samples: tuple[Point, ...] = ()
    # The dots of its group may hide others, or some were not told apart, so that their count is no n.
    hides_samples: bool = False
    # The size of its group, as a person has typed it.
    n: int | None = None
    # What it is of its samples, where they show that.
    average: Average | None = None
    # Where `Chart.colours` has its colour.
    colour: Point | None = None
    # In a forest plot: the study's printed weight, and whether this is an estimate over several.
    weight: float | None = None
    pooled: bool = False

    @property
    def source(self) -> str:
        """Where the value came from: measured, vector, printed, model, confirmed, corrected or imported."""
        if self.stated:
            return "corrected" if self.stated.source == "typed" else self.stated.source
        return self.origin

    @property
    def pixels(self) -> list[Point]:
        """Every position that it holds in the plot."""
        box = (self.box.low, self.box.q1, self.box.q3, self.box.high, *self.box.outliers) if self.box else ()
        ends = (end for bar in (self.x_error, self.y_error) if bar for end in (bar.low, bar.high))
        more = (*ends, *box, *(self.edges or ()), *self.samples)
        return [pixel for pixel in (self.at, self.base, self.apex, *more) if pixel]

    def moved(self, move: Move) -> Self:
        return self.but(
            at=move(self.at),
            base=move.maybe(self.base),
            apex=move.maybe(self.apex),
            uncertainty=self.uncertainty * move.zoom,
            x_error=self.x_error and self.x_error.moved(move),
            y_error=self.y_error and self.y_error.moved(move),
            box=self.box and self.box.moved(move),
            edges=self.edges and (move(self.edges[0]), move(self.edges[1])),
            radius=self.radius and self.radius * move.zoom,
            samples=tuple(map(move, self.samples)),
            colour=move.maybe(self.colour),
        )
