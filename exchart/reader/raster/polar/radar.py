"""Radar charts."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exchart.core.axes import Axis, Polar
from exchart.core.chart import Chart, Mark, Series
from exchart.core.numbers import parse_number
from exchart.core.record import Floats, Point, point
from exchart.core.words import Role, Word
from exchart.reader.interpret.axes.calibrate import Calibration, calibrate
from exchart.reader.interpret.axes.ticks import UNSEEN_TICK, AxisTicks
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.labels import labels_of, nearest, quoted
from exchart.reader.interpret.wanted import Wanted
from exchart.reader.raster.axes.radial_ticks import radial_ticks
from exchart.reader.raster.frames import uncertainty_of, value_axis
from exchart.reader.raster.legend import legend_of
from exchart.reader.raster.lines.paths import distinct, doubt_at, follow, inks_of, stray_ink
from exchart.reader.raster.lines.vertices import on_sides
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.polar.web import find_web


def trace_radar(layout: Layout, words: Sequence[Word], wanted: Wanted) -> Chart:
    words = with_outer_tick(words)
    labels = labels_of(words, Role.RIM)
    web = find_web(layout, labels, len(wanted.categories))
    centre, spokes, radius = web.centre, web.spokes, math.dist(web.centre, web.spokes[0])
    axis_ticks = radial_ticks(layout, words, point(centre), spokes, web.rings)
    radial, calibration = radial_axis(axis_ticks, words, point(centre), point(spokes[0]))
    if layout.heat[Heat.LINE].max() < 0.3:
        raise UnreadableError("no line was found")
    inks = inks_of(layout, legend_of(layout, words), len(wanted.series))
    paths = follow(layout, inks, np.tile(centre, (len(spokes), 1)), centre + (spokes - centre) * 1.08, closed=True)
    names, paths = distinct(inks.names, paths)
    series = []
    for name, path in zip(names, paths, strict=True):
        marks = (
            Mark(
                at=point(at),
                category=i,
                uncertainty=uncertainty_of(layout, calibration.miss),
                doubt=doubt_at(path, i, closed=True),
            )
            for i, at in enumerate(
                on_sides(layout, path.points, centre, [one.points for one in paths if one is not path])
            )
        )
        series.append(Series(name=name, marks=tuple(marks)))
    doubts = calibration.doubts + stray_ink(layout, [np.vstack([path.points, path.points[:1]]) for path in paths])
    if len(labels) > len(spokes):
        doubts += (f"there are {len(labels)} labels around the chart, and {len(spokes)} spokes were found",)
    return Chart(
        kind="radar",
        polar=Polar(centre=point(centre), radius=radius, radial=radial, spokes=tuple(map(point, spokes))),
        categories=spoke_names(words, spokes, radius),
        series=tuple(series),
        reasons=doubts,
    )


def radial_axis(axis_ticks: AxisTicks, words: Sequence[Word], centre: Point, rim: Point) -> tuple[Axis, Calibration]:
    """A lone label on a ring is measured from 0 at the centre. Labels that fit no scale may be printed values."""
    if len(axis_ticks.texts) == 1 and axis_ticks.weights[0] > UNSEEN_TICK and not axis_ticks.given:
        places, texts = np.append(0, axis_ticks.places), ("0", *axis_ticks.texts)
        if axis := calibrate(replace(axis_ticks, places=places, texts=texts, weights=np.ones(2), second_texts=())).axis:
            doubt = f"one ring has a label ({quoted(axis_ticks.texts)}), so the centre was taken as 0"
            return axis.but(ticks=axis.ticks[1:]), Calibration(axis, (doubt,))
    values = [replace(word, role=Role.VALUE) if word.role == Role.RADIAL_TICK else word for word in words]
    return value_axis(axis_ticks, values, centre, rim)


def with_outer_tick(words: Sequence[Word]) -> list[Word]:
    """The outermost tick's label stands where a spoke's name would, but is a number among names."""
    numeric = [word for word in words if word.role == Role.RIM and parse_number(word.text)]
    if len(numeric) > 1:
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
