"""What a chart holds, and the values that follow from its marks and axes."""

import math
from typing import Any, Literal, Self

from pydantic import field_validator, model_validator

from exchart.core.areas import Area
from exchart.core.axes import Axis, Polar
from exchart.core.compass import Angles
from exchart.core.issues import Code, Issue, each_once, noted
from exchart.core.marks import Mark
from exchart.core.record import Move, Point, Record
from exchart.core.series import Guide, Kind, Series
from exchart.core.source import Source

FORMAT_VERSION = 4

Status = Literal["ok", "check", "failed"]
# What the marks of a kind stand for, where that adds to their table.
Form = Literal["dots", "survival", "forest", "violin", "waterfall", "range"]
# The most confidence that is left once a chart has been given a further issue.
IN_DOUBT = 0.8
_FRAMES = ("x", "y", "y2", "y3", "colours", "polar", "angles")


class Plotted(Record):
    """One panel. Values are derived from marks and axes, never stored."""

    version: int = FORMAT_VERSION
    source: Source = Source()
    # None when the picture could not be read as a chart.
    kind: Kind | None = None
    form: Form | None = None
    title: str = ""
    # x runs across the picture and y up it, also where bars are horizontal.
    x: Axis | None = None
    y: Axis | None = None
    y2: Axis | None = None
    y3: Axis | None = None
    # A colour bar, which gives a heat map its values and dots their `colour`.
    colours: Axis | None = None
    polar: Polar | None = None
    # How a polar curve's directions are named.
    angles: Angles | None = None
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
    # What a person has said is not data, which a new reading leaves out.
    excluded: tuple[Area, ...] = ()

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

    @property
    def reasons(self) -> tuple[str, ...]:
        """Why it is not `ok`, in sentences."""
        return tuple(issue.text for issue in self.issues)

    def has_issue(self, *codes: Code) -> bool:
        return any(issue.code in codes for issue in self.issues)

    def doubted(self, *issues: Issue) -> Self:
        """With these issues before its own. It is then no longer `ok`."""
        status = "check" if issues and self.status == "ok" else self.status
        confidence = min(self.confidence, IN_DOUBT) if issues and self.confidence else self.confidence
        return self.but(status=status, issues=each_once((*issues, *self.issues)), confidence=confidence)

    @classmethod
    def failed(cls, code: Code, reason: str, source: Source | None = None) -> Self:
        return cls(source=source or Source(), status="failed", issues=noted(code, reason))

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
        if self.kind == "heatmap":
            return self.colours
        if self.horizontal:
            return self.x
        return self.y3 if series.on_third_axis else self.y2 if series.on_second_axis else self.y

    def are_samples(self, series: Series) -> bool:
        """Whether its marks are themselves dots over categories, which no bar or line sums up."""
        marks = series.marks
        if not self.categories or self.kind_of(series) != "scatter":
            return False
        several = len({mark.category for mark in marks}) < len(marks) or self.form == "dots"
        return several and not any(mark.samples or mark.x_error or mark.y_error or mark.average for mark in marks)

    def samples(self, series: Series, mark: Mark) -> list[float]:
        """The values of the dots that the mark sums up."""
        return [axis.value_at(dot) for dot in mark.samples] if (axis := self.value_axis(series)) else []

    def measured(self, series: Series, mark: Mark) -> float | None:
        """What the mark's position says, or None without an axis to say it."""
        if self.polar and self.kind == "pie":
            return 100 * self.polar.share_between(mark.base or mark.at, mark.at, mark.apex)
        if self.polar:
            return self.polar.value_at(mark.at)
        if (axis := self.value_axis(series)) is None:
            return None
        if self.kind == "heatmap":
            return axis.value_at(mark.colour) if mark.colour else None
        return axis.value_at(mark.at) - (axis.value_at(mark.base) if mark.base else 0)

    def value(self, series: Series, mark: Mark) -> float | None:
        return mark.stated.value if mark.stated else self.measured(series, mark)

    def position(self, mark: Mark) -> float | None:
        """A point's x."""
        if mark.x_stated:
            return mark.x_stated.value
        if self.polar and self.angles:
            return self.angles.of(self.polar.centre, mark.at)
        return axis.value_at(mark.at) if (axis := self.position_axis) else None

    def per_pixel(self, series: Series, mark: Mark) -> float | None:
        """What moving the mark by one pixel does to its value."""
        if self.polar and self.kind == "pie":
            return 100 / (math.tau * self.polar.radius)
        if (axis := self.value_axis(series)) is None:
            return None
        place = mark.colour if self.kind == "heatmap" and mark.colour else mark.at
        return axis.per_pixel((self.polar or axis).value_at(place) or 0)

    def uncertainty(self, series: Series, mark: Mark) -> float | None:
        """How far a measured value may be off, in its own units. None for a stated one."""
        if mark.stated or (per_pixel := self.per_pixel(series, mark)) is None:
            return None
        # A segment or a wedge has two ends, each as uncertain as the other.
        return mark.uncertainty * per_pixel * (math.sqrt(2) if mark.base else 1)

    def moved(self, move: Move) -> Self:
        """The same chart in a picture that was turned, zoomed or shifted."""
        frames = {name: frame.moved(move) for name in _FRAMES if (frame := getattr(self, name))}
        series = tuple(one.moved(move) for one in self.series)
        sizes = tuple((radius * move.zoom, size) for radius, size in self.sizes)
        bounds = self.bounds and (move(self.bounds[0]), move(self.bounds[1]))
        guides = tuple(guide.moved(move) for guide in self.guides)
        unexplained = tuple((move(first), move(last)) for first, last in self.unexplained)
        listed = ("issues", "waived", "excluded")
        notes = {name: tuple(one.moved(move) for one in getattr(self, name)) for name in listed}
        return self.but(
            series=series, sizes=sizes, bounds=bounds, guides=guides, unexplained=unexplained, **frames, **notes
        )
