"""Whole charts with their tables, for chart-table alignment."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from exchart.core.chart import Chart
from exchart.core.sampling import marks_at
from exchart.core.table import Entry
from exchart.formats.answers import csv_text
from exchart.hub.composite.legibility import worn
from exchart.hub.legibility import APART, IllegibleError
from exchart.hub.tables import plain
from exchart.synth import BENCHMARK_SEEDS
from exchart.synth.drawing import Drawing
from exchart.synth.journal import draw_figure

# Each with the journal's genre that draws it. They take turns.
VARIANTS = {
    "bars with error bars": "bars",
    "boxes": "boxes",
    "bars with lines": "combined",
    "dots with error bars": "dots",
    "histogram": "histogram",
    "bubbles": "bubbles",
    "points with error bars": "fitted",
    "stacked areas": "areas",
    "steps": "steps",
}
# With a token for each digit, a longer table would not fit into a model's answer.
MOST_CHARACTERS = 1000


def composite_chart(rng: Generator, variant: str) -> tuple[Drawing, str]:
    """A legible picture, and its table as CSV text in the layout that `exchart extract --error-bars` gives."""
    while True:
        drawing = draw_figure(int(rng.integers(BENCHMARK_SEEDS.stop, 2**63)), VARIANTS[variant])
        with suppress(IllegibleError):
            chart = at_ticks(drawing.chart) if variant in ("stacked areas", "steps") else drawing.chart
            errors = any(mark.x_error or mark.y_error for series in chart.series for mark in series.marks)
            table = chart.table_with_error_bars if errors else chart.table
            text = csv_text(map(written, row) for row in (table.header, *table.rows))
            if len(text) <= MOST_CHARACTERS and (errors or "error bars" not in variant):
                return worn(replace(drawing, chart=chart), rng), text


def written(entry: Entry) -> Entry:
    return plain(entry) if isinstance(entry, float) else entry


def at_ticks(chart: Chart) -> Chart:
    """A curve has no marks of its own to ask for, so its table is a grid over the ticks that every series reaches."""
    axis, columns = chart.x, {}
    assert axis
    for tick in axis.ticks:
        beside = [axis.value_at((tick.at[0] + shift, tick.at[1])) for shift in (-APART / 2, 0, APART / 2)]
        if all(found := [marks_at(series, axis, beside[1:2]) for series in chart.series]):
            if any(np.ptp([mark.at[1] for mark in marks_at(one, axis, beside)]) > 2 * APART for one in chart.series):
                raise IllegibleError("a curve leaps at a tick")
            columns[tick.text] = [marks[0] for marks in found]
    if len(columns) < 2:
        raise IllegibleError("its curves reach too few ticks")
    series = (
        one.but(
            marks=tuple(marks[index].but(category=place, x_stated=None) for place, marks in enumerate(columns.values()))
        )
        for index, one in enumerate(chart.series)
    )
    return chart.but(categories=tuple(columns), series=tuple(series))
