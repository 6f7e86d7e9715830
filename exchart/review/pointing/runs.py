"""A run of markers for one series, from a stroke that says whose they are, whatever they look like."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from exchart.core.chart import Chart, Mark, Series
from exchart.core.errors import InputError
from exchart.core.record import Floats
from exchart.reader.polylines import distances_to
from exchart.review.pointing.courses import columns_of, filled, is_course
from exchart.review.pointing.overlaps import nearest, pixels_of
from exchart.review.pointing.taking import Outcome, taken

if TYPE_CHECKING:
    from exchart.reader.pointing.found import Found


def with_run(chart: Chart, under: "Found", stroke: Floats, reach: float, series: int | None) -> Outcome:
    """With the markers that lie `under` the stroke. Where the series stands in columns, it gets one in each.

    Unless it is given, the series is the one that has a mark nearest to the stroke's start.
    """
    rows = [i for i, one in enumerate(chart.series) if chart.kind_of(one) in ("line", "scatter")]
    if series is None:
        series = min(rows, key=lambda i: nearest(stroke[:1], pixels_of(chart.series[i]))[0][0], default=None)
    if series is None or series not in rows:
        raise InputError("a run of markers needs a series of points. Select one, or press N for a new one.")
    own, along = chart.series[series], int(chart.horizontal)
    known = _on(stroke, [mark for i in rows for mark in chart.series[i].marks], reach / 2)
    is_new = nearest(pixels_of(under.series), pixels_of(Series(marks=tuple(known))))[0] > under.slack
    new = [mark for mark, free in zip(under.series.marks, is_new, strict=True) if free]
    marks = [*_on(stroke, list(own.marks), reach / 2), *new]
    whole = own.but(marks=(*own.marks, *new))
    is_row = is_course(chart, whole) and 2 * len(_doubled(own, along, under.slack)) < len(own.marks)
    columns = columns_of(chart, series, whole, stroke, under.slack) if is_row else []
    if columns:
        spare = [mark for i in rows for mark in _doubled(chart.series[i], along, under.slack) if mark in known]
        marks = _one_a_column([*marks, *map(_bare, spare)], stroke, along, under.slack)
        marks = filled(chart, marks, columns, stroke, reach, under.slack)
    else:
        marks += [_bare(mark) for mark in known if mark not in own.marks]
    if not marks:
        raise InputError("no marker lies under that stroke. Right-click to add one mark.")
    run = replace(under, series=under.series.but(marks=tuple(marks)))
    return taken(chart, run, series, only_new=False, drawn=bool(columns))


def _on(stroke: Floats, marks: list[Mark], reach: float) -> list[Mark]:
    gaps = distances_to(stroke, np.reshape([mark.at for mark in marks], (-1, 2)))
    return [mark for mark, gap in zip(marks, gaps, strict=True) if gap < reach]


def _bare(mark: Mark) -> Mark:
    return Mark(at=mark.at, uncertainty=mark.uncertainty)


def _doubled(series: Series, along: int, slack: float) -> list[Mark]:
    """Its marks that share their column with another of its own."""
    places = np.sort(own := pixels_of(series)[:, along])
    counts = np.searchsorted(places, own + slack) - np.searchsorted(places, own - slack)
    return [mark for mark, count in zip(series.marks, counts, strict=True) if count > 1]


def _one_a_column(marks: list[Mark], stroke: Floats, along: int, slack: float) -> list[Mark]:
    """Those that are nearest to the stroke."""
    kept: list[Mark] = []
    for index in np.argsort(distances_to(stroke, np.reshape([mark.at for mark in marks], (-1, 2))), kind="stable"):
        if all(abs(marks[index].at[along] - one.at[along]) > slack for one in kept):
            kept.append(marks[index])
    return kept
