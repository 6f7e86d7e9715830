"""The exact places on a vector figure's paths, to which the review page snaps."""

import numpy as np

from exchart import reader
from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.core.record import Floats, Point
from exchart.formats.pdf import is_pdf

MOST_VERTICES = 100_000


def vertices_of(chart: Chart) -> list[Point]:
    """Those of its marks, and of all else that its panel draws, in its picture's pixels. A raster picture has none."""
    own = [
        pixel for series in chart.series for mark in series.marks if mark.origin == "vector" for pixel in mark.pixels
    ]
    try:
        drawn = _drawn(chart) if chart.source.region and is_pdf(chart.source.file) else np.empty((0, 2))
    except InputError:
        # The page says so itself when the picture is gone.
        drawn = np.empty((0, 2))
    if chart.bounds:
        drawn = drawn[((drawn >= chart.bounds[0]) & (drawn <= chart.bounds[1])).all(axis=1)]
    return list(dict.fromkeys([*own, *((x, y) for x, y in drawn[:MOST_VERTICES].tolist())]))


def _drawn(chart: Chart) -> Floats:
    """A marker's centre, the middle of each side of a bar, and each vertex of a line."""
    from exchart.formats.pdf.cutting import figure_artwork, figure_pixels

    scene = reader.scene_of(figure_artwork(chart.source), lambda: figure_pixels(chart.source))
    panels = reader.interpret_scene(scene)
    # Over an embedded picture, the few paths that there are say nothing of its marks.
    if not any(panel.is_understood for panel in panels):
        return np.empty((0, 2))
    furniture = panels[0].plot.figure.furniture
    places: list[Floats] = [np.empty((0, 2))]
    for shape in (one for one in scene.shapes if one not in furniture):
        if shape.symbol:
            places.append(np.array([shape.centre]))
        else:
            places.append(
                (np.roll(shape.points, -1, axis=0) + shape.points) / 2 if shape.is_rectangle else shape.points
            )
    return np.vstack(places)
