"""How an edit names a mark, and swaps one."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field, NonNegativeInt

from exchart.core.chart import Chart, Mark

# A series, and in a grid a category or else the index of a mark.
Spot = tuple[NonNegativeInt, NonNegativeInt]
_Coordinate = Annotated[float, Field(gt=-1e6, lt=1e6)]
Pixel = tuple[_Coordinate, _Coordinate]

GRID_KINDS = ("bar", "pie", "radar", "heatmap")


def is_grid(chart: Chart) -> bool:
    """Whether its marks belong to categories, even if it has none yet."""
    along = chart.position_axis
    # Boxes may also stand at values of a continuous x.
    boxes = chart.kind == "box" and not along
    return bool(chart.categories or boxes or chart.kind in GRID_KINDS or (along and along.scale == "category"))


def spots_of(chart: Chart) -> Iterator[tuple[Spot, Mark]]:
    for i, series in enumerate(chart.series):
        for j, mark in enumerate(series.marks):
            yield (i, j if mark.category is None else mark.category), mark


def mark_at(chart: Chart, spot: Spot) -> Mark:
    marks = chart.series[spot[0]].marks
    return [mark for mark in marks if mark.category == spot[1]][0] if chart.categories else marks[spot[1]]  # noqa: RUF015


def has_mark(chart: Chart, spot: Spot) -> bool:
    return any(mark.category == spot[1] for mark in chart.series[spot[0]].marks)


def with_marks(chart: Chart, changes: dict[Spot, Mark | None]) -> Chart:
    """Marks replaced, added at a free spot, or removed by None."""
    marks: dict[Spot, Mark | None] = {**dict(spots_of(chart)), **changes}
    for index in {series for series, _ in changes}:
        own = sorted((key, mark) for (series, key), mark in marks.items() if series == index and mark)
        chart = with_series(chart, index, marks=tuple(mark for _, mark in own))
    return chart


def with_series(chart: Chart, index: int, **changes: object) -> Chart:
    series = list(chart.series)
    series[index] = series[index].but(**changes)
    return chart.but(series=tuple(series))


def marks_at(chart: Chart, spots: Iterable[Spot]) -> dict[Spot, Mark]:
    """Empty cells of a grid are passed over."""
    marks = dict(spots_of(chart))
    return {spot: marks[spot] for spot in spots if spot in marks}
