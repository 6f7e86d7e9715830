"""The interpreter's lines and markers, checked against those that were drawn, and the corners of radars."""

import numpy as np
from scipy.spatial.distance import cdist

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, point
from exchart.hub.sources import scales
from exchart.hub.sources.scales import SAME_PLACE, UNLABELLED
from exchart.hub.sources.scene import interpreted, series_label
from exchart.hub.sources.sketch import Sketch, one_line, series_names
from exchart.hub.sources.skipping import CLIPPED, MIXED_MARKS, NOT_EXACT, UnusableSourceError
from exchart.synth.spec import Data


def take_scatter(sketch: Sketch) -> tuple[Data, Chart]:
    x, y = scales.value_axis(sketch.x, "x"), scales.value_axis(sketch.y, "y")
    named = _as_read(sketch, x, y)
    clouds = list(named.values())
    data = Data(
        "scatter",
        tuple(named),
        tuple(scales.values_at(y, cloud[:, 1]) for cloud in clouds),
        xs=tuple(scales.values_at(x, cloud[:, 0]) for cloud in clouds),
        value_ruler=scales.ruler_of(y, sketch.y),
        x_ruler=scales.ruler_of(x, sketch.x),
    )
    series = tuple(
        Series(name=name, marks=tuple(Mark(at=point(at)) for at in cloud))
        for name, cloud in zip(data.names, clouds, strict=True)
    )
    return data, Chart(kind="scatter", x=x, y=y, series=series)


def take_lines(sketch: Sketch) -> tuple[Data, Chart]:
    y, drawn = scales.value_axis(sketch.y), _named_lines(sketch).values()
    if any(abs(np.sign(np.diff(line[:, 0]).round(2)).sum()) < len(line) - 1 for line in drawn):
        raise UnusableSourceError("a line turns back, or has several values at one x")
    if sketch.x is None:
        raise UnusableSourceError(UNLABELLED)
    lines = _as_read(sketch, sketch.x.axis, y)
    points = np.vstack(list(lines.values()))
    places, slots = scales.distinct(points[:, 0])
    categories, x = scales.categories_at(sketch.x, places)
    values, series = _grid(lines, slots, scales.values_at(y, points[:, 1]), len(categories))
    data = Data("line", tuple(lines), values, categories, value_ruler=scales.ruler_of(y, sketch.y))
    return data, Chart(kind="line", x=x, y=y, categories=categories, series=series)


def take_radar(sketch: Sketch) -> tuple[Data, Chart]:
    """Not by the interpreter, which reads neither uneven spokes nor two neighbouring corners at the centre."""
    assert sketch.polar
    radial, centre = scales.value_axis(sketch.y, "radial"), np.array(sketch.polar.centre)
    categories = tuple(one_line(spoke.text) for spoke in sketch.spokes)
    if len(categories) < 3 or len(set(categories)) < len(categories):
        raise UnusableSourceError("it is polar, but has no three spokes with names of their own as a radar has")
    ways = (np.array([spoke.at for spoke in sketch.spokes]) - centre) / sketch.polar.radius
    lines = _named_lines(sketch)
    slots: list[int] = []
    for name, line in lines.items():
        closed = len(line) > len(ways) and np.allclose(line[0], line[-1], rtol=0, atol=SAME_PLACE)
        lines[name] = line[:-1] if closed else line
        slots += _spokes_of(lines[name] - centre, ways)
    reaches = np.linalg.norm(np.vstack(list(lines.values())) - centre, axis=1)
    if reaches.max() > sketch.polar.radius + SAME_PLACE:
        raise UnusableSourceError(CLIPPED)
    levels = np.array([radial.value_of_share(reach / sketch.polar.radius) for reach in reaches])
    values, series = _grid(lines, slots, scales.tidied(radial, levels), len(categories))
    polar = sketch.polar.but(radial=radial, spokes=tuple(spoke.at for spoke in sketch.spokes))
    data = Data("radar", tuple(lines), values, categories, value_ruler=scales.ruler_of(radial, sketch.y))
    return data, Chart(kind="radar", polar=polar, categories=categories, series=series)


def _spokes_of(corners: Floats, ways: Floats) -> list[int]:
    """A corner at the centre is on every spoke, so they are matched in turn, from any spoke and either way round."""
    reaches, count = np.linalg.norm(corners, axis=1, keepdims=True), len(ways)
    around = np.argsort(np.arctan2(ways[:, 1], ways[:, 0]))
    turns = [np.arange(count), *(np.roll(around[::way], shift) for way in (1, -1) for shift in range(count))]
    for turn in turns if len(corners) == count else []:
        if np.allclose(ways[turn] * reaches, corners, rtol=0, atol=SAME_PLACE):
            return list(map(int, turn))
    raise UnusableSourceError("a polar line does not have one corner on each labelled spoke")


def _as_read(sketch: Sketch, x: Axis, y: Axis) -> dict[str, Floats]:
    """The points of each of the interpreter's series, which must be those that were drawn for its name."""
    runs = sketch.lines or sketch.markers
    names = series_names((run.look for run in runs), sketch.keys)
    for along, axis in enumerate((x, y)):
        scales.check_within(axis, np.concatenate([run.points[:, along] for run in runs]))
    chart = interpreted(sketch, x.but(scale="linear", start_value=0, end_value=1), y)
    read = {series.name: np.array([mark.at for mark in series.marks]) for series in chart.series}
    for look in names:
        drawn, own = np.vstack([run.points for run in runs if run.look == look]), read.get(series_label(sketch, look))
        if own is None or sorted(own.tolist()) != sorted(drawn.tolist()):
            raise UnusableSourceError(NOT_EXACT)
    return {name: read[series_label(sketch, look)] for look, name in names.items()}


def _named_lines(sketch: Sketch) -> dict[str, Floats]:
    vertices = np.vstack([line.points for line in sketch.lines])
    if any(cdist(run.points, vertices).min(axis=1).max() > SAME_PLACE for run in sketch.markers):
        raise UnusableSourceError(MIXED_MARKS)
    lines = {line.look: line.points for line in sketch.lines}
    if len(lines) < len(sketch.lines):
        raise UnusableSourceError("several of its lines look alike, so that no legend can tell them apart")
    return {name: lines[look] for look, name in series_names(lines, sketch.keys).items()}


def _grid(
    lines: dict[str, Floats], slots: list[int], levels: Floats, count: int
) -> tuple[tuple[Floats, ...], tuple[Series, ...]]:
    """`slots` and `levels` have the category and the value of every vertex, line after line."""
    values, series, vertices = np.full((len(lines), count), np.nan), [], zip(slots, levels, strict=True)
    for row, (name, line) in zip(values, lines.items(), strict=True):
        marks = {}
        for at, (slot, level) in zip(line, vertices, strict=False):
            row[slot], marks[slot] = level, Mark(at=point(at), category=slot)
        series.append(Series(name=name, marks=tuple(marks[slot] for slot in sorted(marks))))
    return tuple(values), tuple(series)
