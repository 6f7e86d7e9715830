"""Filling a template from a chart that was read without it."""

import numpy as np

from exchart.core.asked import has_row_per_mark, with_rows
from exchart.core.chart import Chart, Series
from exchart.core.issues import noted
from exchart.core.sampling import marks_at
from exchart.core.template import Template
from exchart.core.words import Role, Word
from exchart.reader.interpret.filling import fill
from exchart.reader.interpret.wanted import Wanted, wanted_of


def words_of(chart: Chart) -> list[Word]:
    """Its labels and the names of its series, each as a word without size at what it names."""
    axes = ((Role.X_TICK, chart.x), (Role.Y_TICK, chart.y))
    named = [(tick.text, role, tick.at) for role, axis in axes if axis for tick in axis.ticks]
    if chart.polar:
        places = chart.polar.spokes or [mark.at for series in chart.series for mark in series.marks]
        named += [(name, Role.RIM, at) for name, at in zip(chart.categories, places, strict=False)]
    named += [(series.name, Role.LEGEND, (0, index)) for index, series in enumerate(chart.series)]
    return [Word(text, role, at, 0, 1e-3, anchor=at) for text, role, at in named if text]


def filled(chart: Chart, template: Template) -> Chart:
    """Any doubts are among its issues. Raises `UnreadableError` where the template does not fit."""
    if has_row_per_mark(chart.kind, template):
        chart, doubts = with_rows(chart, template)
        return chart.but(issues=chart.issues + noted("template", *doubts))
    wanted = wanted_of(template, chart.kind, chart.horizontal, words_of(chart))
    if wanted.xs and not chart.categories:
        chart = chart.but(series=tuple(_at_asked_xs(chart, series, wanted) for series in chart.series))
    return fill(chart, wanted)


def _at_asked_xs(chart: Chart, series: Series, wanted: Wanted) -> Series:
    """A curve has a value at every x. A line with a vertex at each of them keeps those, with their error bars."""
    if chart.kind_of(series) not in ("line", "area") or not chart.x or len(series.marks) < 2:
        return series
    places, own = wanted.places(chart.x, wanted.xs), np.array([mark.at[0] for mark in series.marks])
    among = places[(places > own.min()) & (places < own.max())]
    if len(among) * len(own) < 1e7 and (abs(among[:, None] - own).min(axis=1, initial=np.inf) < 0.05).all():
        return series
    xs = [chart.x.value_at((place, chart.x.start[1])) for place in places.tolist()]
    return series.but(marks=tuple(mark.but(x_stated=None) for mark in marks_at(series, chart.x, xs)))
