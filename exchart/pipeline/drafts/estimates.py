"""A draft in the chart's terms: its series, its categories, and each estimate in the axes' units."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from exchart.core.axes import Axis
from exchart.core.chart import Chart
from exchart.core.numbers import parse_numbers
from exchart.core.template import Cell
from exchart.models.layouts import Draft
from exchart.reader import Wanted


@dataclass(frozen=True)
class Estimate:
    # Indices into the draft's names.
    series: int
    category: int | None
    cell: Cell
    # None where the model left the blank.
    value: float | None
    # A point's x, which the model has estimated too if it has a cell.
    x: float | None = None
    x_cell: Cell | None = None


def estimates_of(draft: Draft, wanted: Wanted) -> list[Estimate]:
    """In the table's order. `wanted` says which way round the table lies."""
    template, values = wanted.template or draft.template, draft.values
    found = [
        Estimate(*((row, column) if wanted.turned else (column, row)), cell, values.get(cell))
        for (row, column), cell in template.cells.items()
    ]
    numbers = {name: index for index, name in enumerate(wanted.series)}
    for point in template.points:
        x = values.get(point.x_cell) if point.x_cell else point.x
        value = None if x is None else values.get(point.cell)
        found.append(Estimate(numbers[point.series], None, point.cell, value, x, point.x_cell))
    return found


def in_axis_units(estimates: Sequence[Estimate], reading: Chart, x_as_on_ticks: bool) -> list[Estimate]:
    """A model is asked for 20 at a tick that says `20K`, and may write 20000 all the same."""
    along, up = reading.position_axis, reading.value_axis(reading.series[0]) if reading.series else None
    unit = _unit_on(up, (one.value for one in estimates))
    x_unit = _unit_on(along, (one.x for one in estimates if one.x_cell))
    given_unit = along.suffix_factor if along and x_as_on_ticks else 1
    return [
        replace(one, value=one.value and one.value * unit, x=one.x and one.x * (x_unit if one.x_cell else given_unit))
        for one in estimates
    ]


def unit_of(values: Iterable[float | None], tick_texts: Sequence[str]) -> float:
    """1, or what one of the ticks' suffixes stands for: whichever brings the values nearest to the ticks' range."""
    ticks = list(filter(None, parse_numbers(tick_texts)))
    sizes = sorted(abs(value) for value in values if value)
    reach = max((abs(tick.value) for tick in ticks), default=0)
    if not sizes or not reach:
        return 1
    # Not the largest, which may be a blunder.
    large = sizes[len(sizes) * 3 // 4]
    units = {1.0, *(tick.factor for tick in ticks)}
    return min(units, key=lambda unit: abs(math.log(large) + math.log(unit) - math.log(reach / 2)))


def _unit_on(axis: Axis | None, values: Iterable[float | None]) -> float:
    return unit_of(values, [tick.text for tick in axis.ticks]) if axis and axis.suffix_factor != 1 else 1
