"""Radar charts."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exchart.core.axes import Polar
from exchart.core.chart import Mark, Series
from exchart.core.numbers import parse_number
from exchart.core.record import Floats, point
from exchart.core.words import Role, Word
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.labels import labels_of, nearest
from exchart.reader.interpret.wanted import Wanted
from exchart.reader.raster.axes.radial_ticks import radial_ticks
from exchart.reader.raster.legend import legend_of
from exchart.reader.raster.lines.paths import distinct, doubt_at, follow, inks_of, stray_ink
from exchart.reader.raster.lines.vertices import on_sides
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.polar.web import find_web
from exchart.reader.raster.tracing import Tracing


def trace_radar(layout: Layout, words: Sequence[Word], wanted: Wanted) -> Tracing:
    words = with_outer_tick(words)
    labels = labels_of(words, Role.RIM)
    web = find_web(layout, labels, len(wanted.categories))
    centre, spokes, radius = web.centre, web.spokes, math.dist(web.centre, web.spokes[0])
    axis_ticks = radial_ticks(layout, words, point(centre), spokes, web.rings)
    if layout.heat[Heat.LINE].max() < 0.3:
        raise UnreadableError("no line was found")
    inks = inks_of(layout, legend_of(layout, words), len(wanted.series))
    paths = follow(layout, inks, np.tile(centre, (len(spokes), 1)), centre + (spokes - centre) * 1.08, closed=True)
    names, paths = distinct(inks.names, paths)
    series = []
    for name, path in zip(names, paths, strict=True):
        corners = on_sides(layout, path.points, centre, [one.points for one in paths if one is not path])
        marks = (Mark(at=point(at), doubt=doubt_at(path, i, closed=True)) for i, at in enumerate(corners))
        series.append(Series(name=name, marks=tuple(marks)))
    polar = Polar(centre=point(centre), radius=radius, spokes=tuple(map(point, spokes)))
    rim = spoke_names(words, spokes, radius)
    tracing = Tracing("radar", tuple(series), polar=polar, rim=rim, radial=axis_ticks, words=tuple(words))
    stray = stray_ink(layout, [np.vstack([path.points, path.points[:1]]) for path in paths])
    spare = f"there are {len(labels)} labels around the chart, and {len(spokes)} spokes were found"
    return tracing.doubted("unexplained ink", *stray).doubted("unused text", spare * (len(labels) > len(spokes)))


def with_outer_tick(words: Sequence[Word]) -> list[Word]:
    """The outer ticks' labels stand where a spoke's name would, but are numbers among names."""
    rim = [word for word in words if word.role == Role.RIM]
    numeric = [word for word in rim if parse_number(word.text)]
    if len(numeric) > max(1, len(rim) / 3):
        return list(words)
    return [replace(word, role=Role.RADIAL_TICK) if word in numeric else word for word in words]


def spoke_names(words: Sequence[Word], spokes: Floats, radius: float) -> tuple[str, ...]:
    """Over a chart that has no title, the top spoke's name may have been taken for one."""
    labels = labels_of(words, Role.RIM)
    names = {spoke: labels[label].text for label, spoke in nearest(labels, spokes, 0.5 * radius).items()}
    for title in labels_of(words, Role.TITLE, wrapped=False):
        if math.dist(title.centre, spokes[0]) < 3 * title.height:
            names.setdefault(0, title.text)
    return tuple(names.get(index, "") for index in range(len(spokes)))
