"""What a chart draws of each group: its average, its interval and its dots."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from exchart.core.chart import Chart, Mark, Series
from exchart.core.entries import Entries
from exchart.core.layouts import table_order
from exchart.core.table import Entry

# In pixels. A file's paths are exact, and the numbers that its author typed in are rounded.
_LEAST_SLACK = 0.15
# An interval whose arms differ by more than this share is not one of a mean ± something.
_LOPSIDED = 0.05


@dataclass(frozen=True)
class Drawn:
    category: str
    x: Entry
    # How far any of its values may be off.
    slack: float
    typed_n: int | None
    dots: Sequence[float]
    hides_dots: bool
    # Dots alone have none.
    average: float | None = None
    # `mean` or `median`, where the marks show which it is.
    average_is: str | None = None
    # The ends of its error bar, or a box's quartiles.
    low: float | None = None
    high: float | None = None
    is_box: bool = False

    @property
    def arms(self) -> list[float]:
        return [abs(end - (self.average or 0)) for end in (self.low, self.high) if end is not None]

    @property
    def arm(self) -> float | None:
        """The length of the error bar's one arm, or of both if they are alike."""
        arms = self.arms
        return fmean(arms) if arms and max(arms) - min(arms) <= _LOPSIDED * max(arms) + 2 * self.slack else None

    @property
    def arm_slack(self) -> float:
        """A length is surer than a value, since a shift of the axis leaves it as it is. Two arms halve its error."""
        return self.slack / (1.5 * max(len(self.arms), 1))


def drawn_groups(chart: Chart, series: Series) -> Iterator[Drawn]:
    """Shares, counts in bins, effect sizes, and the points of a plain curve or scatter chart are no groups."""
    kind, marks = chart.kind_of(series), [series.marks[i] for i in table_order(chart, series)]
    if kind not in ("bar", "box", "line", "scatter") or chart.form in ("survival", "forest", "waterfall", "range"):
        return
    if chart.are_samples(series):
        by_category = defaultdict[int | None, list[Mark]](list)
        for mark in marks:
            by_category[mark.category].append(mark)
        yield from (_dots_alone(chart, series, dots) for dots in by_category.values())
        return
    entries = Entries(chart)
    for mark in marks:
        average, further = _number(entries.value(series, mark)), entries.further(series, mark)
        low, high = (_number(further.get(end)) for end in (("q1", "q3") if mark.box else ("low", "high")))
        if average is None or (
            low is None and high is None and not (mark.samples or _stands_alone(chart, mark, average))
        ):
            continue
        place = ("", entries.x(mark)) if mark.category is None else (chart.categories[mark.category], None)
        dots = chart.samples(series, mark), mark.hides_samples
        average_is = "median" if kind == "box" else mark.average
        yield Drawn(*place, _slack(chart, series, mark), mark.n, *dots, average, average_is, low, high, kind == "box")


def _stands_alone(chart: Chart, mark: Mark, average: float) -> bool:
    """Whether it is a group without any spread. A bar that is missing has the value 0 too."""
    return mark.category is not None and (chart.kind != "bar" or average != 0)


def _dots_alone(chart: Chart, series: Series, dots: Sequence[Mark]) -> Drawn:
    values = [value for dot in dots if (value := chart.value(series, dot)) is not None]
    typed, hides = next((dot.n for dot in dots if dot.n), None), any(dot.hides_samples for dot in dots)
    return Drawn(chart.categories[dots[0].category or 0], None, _slack(chart, series, dots[0]), typed, values, hides)


def _slack(chart: Chart, series: Series, mark: Mark) -> float:
    return max(mark.uncertainty, _LEAST_SLACK) * (chart.per_pixel(series, mark) or 0)


def _number(entry: Entry) -> float | None:
    return None if isinstance(entry, str) else entry
