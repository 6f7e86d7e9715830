"""The one type in the middle: the generator's truth, the reader's result and the saved document."""

import math
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import PrivateAttr, field_validator, model_validator

from exchart.core.atomic import write_atomically
from exchart.core.axes import Axis, Polar
from exchart.core.issues import Code, Issue, each_once, noted
from exchart.core.layouts import table_of
from exchart.core.long_layout import long_table
from exchart.core.notebook import chart_html
from exchart.core.record import Move, Pixels, Point, Record
from exchart.core.table import Table
from exchart.core.template import Cell

if TYPE_CHECKING:
    from PIL.Image import Image

FORMAT_VERSION = 4

Kind = Literal["bar", "line", "scatter", "pie", "radar", "box", "histogram", "area"]
Status = Literal["ok", "check", "failed"]
Origin = Literal["measured", "vector", "corrected", "imported"]


class Stated(Record):
    """A value that was given rather than measured. It wins over the mark's position."""

    value: float
    # A model's value is `confirmed` when it lies within the uncertainty of a mark that the reader found.
    source: Literal["printed", "typed", "model", "confirmed", "imported"]


class ErrorBar(Record):
    """The pixels at which an error bar ends. A one-sided bar has one of them."""

    low: Point | None = None
    high: Point | None = None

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

    @property
    def source(self) -> str:
        """Where the value came from: measured, vector, printed, model, confirmed, corrected or imported."""
        if self.stated:
            return "corrected" if self.stated.source == "typed" else self.stated.source
        return self.origin

    @property
    def pixels(self) -> list[Point]:
        """Every position that it holds."""
        box = (self.box.low, self.box.q1, self.box.q3, self.box.high, *self.box.outliers) if self.box else ()
        ends = (end for bar in (self.x_error, self.y_error) if bar for end in (bar.low, bar.high))
        return [pixel for pixel in (self.at, self.base, self.apex, *ends, *box, *(self.edges or ())) if pixel]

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
        )


class Series(Record):
    name: str = ""
    marks: tuple[Mark, ...] = ()
    on_second_axis: bool = False
    # Where it is not drawn as the chart's kind says, as a line over bars.
    kind: Kind | None = None


class Guide(Record):
    """A line that is drawn with the data and is not part of it, so that it is in no table."""

    role: Literal["fit", "reference"]
    name: str = ""
    points: tuple[Point, ...]

    def moved(self, move: Move) -> Self:
        return self.but(points=tuple(map(move, self.points)))


class Source(Record):
    """The picture that the pixels refer to, and the chart's place in it."""

    file: str = ""
    sha256: str = ""
    size: tuple[int, int] | None = None
    page: int | None = None
    panel: int | None = None
    # The panel's own, such as `b`.
    letter: str = ""
    caption: str = ""
    # The picture of a PDF's figure is this part of its page: left, top, right and bottom, in points from the top left
    # corner, once the page as it is shown has been turned clockwise by so many degrees.
    region: tuple[float, float, float, float] | None = None
    turn: Literal[0, 90, 180, 270] = 0


@dataclass(frozen=True)
class _Held:
    """The picture that a chart was read from, as a file's bytes or as pixels. It is neither saved nor compared."""

    picture: bytes | Pixels | None = field(default=None, compare=False, repr=False)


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
    # Why it is not `ok`.
    issues: tuple[Issue, ...] = ()
    # The chance that its table is right, as the verifier judges it. None where nothing was verified.
    confidence: float | None = None
    reviewed: bool = False
    # The issues that accepting the chart set aside. They return when the acceptance is taken back.
    waived: tuple[Issue, ...] = ()
    # What the error bars stand for (SD, SE or CI), when the caption or the user says.
    error_bars: str = ""
    # A bubble's radius in pixels, and the size that the legend gives it, smallest first.
    sizes: tuple[tuple[float, float], ...] = ()
    # The top left and bottom right corners of its panel, in a picture that holds several.
    bounds: tuple[Point, Point] | None = None
    guides: tuple[Guide, ...] = ()
    # The same corners of what is drawn in the plot, and is neither data nor has another known part.
    unexplained: tuple[tuple[Point, Point], ...] = ()

    _held: _Held = PrivateAttr(_Held())

    @field_validator("version")
    @classmethod
    def _upgraded(cls, version: int) -> int:
        """Each version only adds fields, so an older chart is a current one."""
        return max(version, FORMAT_VERSION)

    @model_validator(mode="before")
    @classmethod
    def _with_issues(cls, fields: Any) -> Any:
        """A saved chart has the texts of its issues as `reasons`, and before version 4 nothing else of them."""
        if not isinstance(fields, dict) or not isinstance(reasons := fields.get("reasons"), list | tuple):
            return fields
        rest = {name: value for name, value in fields.items() if name != "reasons"}
        return {"issues": [{"code": "other", "text": reason} for reason in reasons]} | rest

    def but(self, **changes: Any) -> Self:  # TEMPORARY
        if "reasons" in changes:
            known = {issue.text.removesuffix("."): issue.code for issue in self.issues}
            reasons = changes.pop("reasons")
            changes["issues"] = tuple(Issue(code=known.get(r.removesuffix("."), "other"), text=r) for r in reasons)
        return super().but(**changes)

    @property
    def reasons(self) -> tuple[str, ...]:
        """Why it is not `ok`, in sentences."""
        return tuple(issue.text for issue in self.issues)

    def has_issue(self, *codes: Code) -> bool:
        return any(issue.code in codes for issue in self.issues)

    def doubted(self, *issues: Issue) -> Self:
        """With these issues before its own. It is then no longer `ok`."""
        status = "check" if issues and self.status == "ok" else self.status
        return self.but(status=status, issues=each_once((*issues, *self.issues)))

    @classmethod
    def failed(cls, code: Code, reason: str, source: Source | None = None) -> Self:
        return cls(source=source or Source(), status="failed", issues=noted(code, reason))

    @property
    def table(self) -> Table:
        """The filled template, a grid, points, boxes or bins. A failed chart raises `InputError` with its reasons."""
        return table_of(self)

    @property
    def table_with_error_bars(self) -> Table:
        """The same, with columns for the ends of the error bars."""
        return table_of(self, error_bars=True)

    @property
    def long_table(self) -> Table:
        """A row per value, with the same columns for every kind of chart."""
        return long_table([self])

    @property
    def position_axis(self) -> Axis | None:
        """The axis of categories, or the one that gives a point its x."""
        return self.y if self.horizontal else self.x

    @property
    def has_error_bars(self) -> bool:
        return any(mark.x_error or mark.y_error for series in self.series for mark in series.marks)

    def kind_of(self, series: Series) -> Kind | None:
        return series.kind or self.kind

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

    def position(self, mark: Mark) -> float | None:
        """A point's x."""
        if mark.x_stated:
            return mark.x_stated.value
        return axis.value_at(mark.at) if (axis := self.position_axis) else None

    def per_pixel(self, series: Series, mark: Mark) -> float | None:
        """What moving the mark by one pixel does to its value."""
        if self.polar and self.kind == "pie":
            return 100 / (math.tau * self.polar.radius)
        if (axis := self.value_axis(series)) is None:
            return None
        return axis.per_pixel((self.polar or axis).value_at(mark.at) or 0)

    def uncertainty(self, series: Series, mark: Mark) -> float | None:
        """How far a measured value may be off, in its own units. None for a stated one."""
        if mark.stated or (per_pixel := self.per_pixel(series, mark)) is None:
            return None
        # A segment or a wedge has two ends, each as uncertain as the other.
        return mark.uncertainty * per_pixel * (math.sqrt(2) if mark.base else 1)

    def moved(self, move: Move) -> Self:
        """The same chart in a picture that was turned, zoomed or shifted."""
        frames = {name: frame.moved(move) for name in ("x", "y", "y2", "polar") if (frame := getattr(self, name))}
        series = tuple(one.but(marks=tuple(mark.moved(move) for mark in one.marks)) for one in self.series)
        sizes = tuple((radius * move.zoom, size) for radius, size in self.sizes)
        bounds = self.bounds and (move(self.bounds[0]), move(self.bounds[1]))
        guides = tuple(guide.moved(move) for guide in self.guides)
        unexplained = tuple((move(first), move(last)) for first, last in self.unexplained)
        notes = {name: tuple(issue.moved(move) for issue in getattr(self, name)) for name in ("issues", "waived")}
        return self.but(
            series=series, sizes=sizes, bounds=bounds, guides=guides, unexplained=unexplained, **frames, **notes
        )

    def with_picture(self, picture: bytes | Pixels) -> Self:
        """A copy that holds its picture in memory, for `overlay`."""
        chart = self.but()
        chart._held = _Held(picture)
        return chart

    def overlay(self) -> "Image":
        """The marks and the calibration drawn on the picture: the one held in memory, or else `source.file`."""
        from exchart.formats.overlay import draw_overlay

        return draw_overlay(self, self._held.picture)

    def save(self, path: str | PathLike[str]) -> None:
        from exchart.core.saving import chart_json

        write_atomically(Path(path), chart_json(self, Path(path).parent))

    @staticmethod
    def load(path: str | PathLike[str]) -> "Chart":
        from exchart.core.saving import load_chart

        return load_chart(Path(path))

    def _repr_html_(self) -> str:
        return chart_html(self)
