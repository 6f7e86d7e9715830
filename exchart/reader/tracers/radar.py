"""Radar charts."""

import math
from collections.abc import Sequence

import numpy as np

from exchart.core.axes import Polar
from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, heading, point
from exchart.core.words import Role, Word
from exchart.reader.calibrate import radial_ruling
from exchart.reader.channels import Heat
from exchart.reader.labels import Label, labels_of, nearest, pair_up
from exchart.reader.layout import Layout, UnreadableError
from exchart.reader.maps import distances, peaks
from exchart.reader.series import legend_of
from exchart.reader.tracers.frames import PRECISION, value_axis
from exchart.reader.tracers.paths import doubt_at, follow, inks_of, unexplained
from exchart.reader.wanted import Wanted

SPOKE_COUNTS = range(3, 25)


def trace_radar(layout: Layout, words: Sequence[Word], wanted: Wanted) -> Chart:
    labels = labels_of(words, Role.RIM)
    centre, spokes = find_web(layout, labels, len(wanted.categories))
    radius = math.dist(centre, spokes[0])
    radial, calibration = value_axis(
        radial_ruling(layout, words, point(centre)), words, point(centre), point(spokes[0])
    )
    named = {spoke: labels[label].text for label, spoke in nearest(labels, spokes, 0.5 * radius).items()}
    if layout.heat[Heat.LINE].max() < 0.3:
        raise UnreadableError("no line was found")
    inks = inks_of(layout, legend_of(layout, words), len(wanted.series))
    paths = follow(layout, inks, np.tile(centre, (len(spokes), 1)), centre + (spokes - centre) * 1.08, closed=True)
    series = []
    for name, path in zip(inks.names, paths, strict=True):
        marks = (
            Mark(
                at=point(at), category=i, uncertainty=PRECISION + calibration.miss, doubt=doubt_at(path, i, closed=True)
            )
            for i, at in enumerate(path.points)
        )
        series.append(Series(name=name, marks=tuple(marks)))
    doubts = calibration.doubts
    if unexplained(layout, [np.vstack([path.points, path.points[:1]]) for path in paths]) > 0.08:
        doubts += ("part of a line belongs to no series that was read",)
    return Chart(
        kind="radar",
        polar=Polar(centre=point(centre), radius=radius, radial=radial, spokes=tuple(map(point, spokes))),
        categories=tuple(named.get(index, "") for index in range(len(spokes))),
        series=tuple(series),
        reasons=doubts,
    )


def find_web(layout: Layout, labels: list[Label], count: int) -> tuple[Floats, Floats]:
    """The centre, and the spokes' ends clockwise from the top: the regular polygon that fits ends and labels best."""
    centres, _ = peaks(layout.heat[Heat.CENTRE], 0.05)
    ends, heights = peaks(layout.heat[Heat.SPOKE], 0.08)
    left, top, right, bottom = layout.plot
    middle = np.array([left + right, top + bottom]) / 2
    centre = next((at for at in centres if math.dist(at, middle) < 0.2 * (right - left)), middle)
    anchors = np.array([label.anchor for label in labels]).reshape(-1, 2)
    if not len(ends):
        raise UnreadableError("the radar's spokes were not found")

    def merit(polygon: Floats) -> float:
        reach = 0.25 * math.dist(polygon[0], polygon[1])
        seen = (heights * np.exp(-((distances(polygon, ends) / 5) ** 2))).max(axis=1).sum()
        named = np.exp(-((distances(polygon, anchors) / reach) ** 2)).max(axis=1, initial=0).sum()
        return float(seen + named - 0.45 * len(polygon) + (len(polygon) == count))

    polygons = [
        centre + math.dist(end, centre) * heading(math.atan2(*(end - centre)[::-1]) + np.arange(n) * math.tau / n)
        for end in ends[:4]
        for n in {*SPOKE_COUNTS, max(count, 3)}
    ]
    polygon = max(polygons, key=merit)
    # In complex numbers a regular polygon is centre + arm * root ** k, which is linear in both.
    found = pair_up(distances(polygon, ends), 6)
    roots = np.exp(1j * math.tau * np.arange(len(polygon)) / len(polygon))
    weights = np.array([*heights[list(found.values())], 1.5])
    system = np.column_stack([np.ones(len(weights)), [*roots[list(found)], 0]]) * weights[:, None]
    middle, arm = np.linalg.lstsq(system, np.vstack([ends[list(found.values())], centre]) @ [1, 1j] * weights)[0]
    spokes = np.roll(middle + arm * roots, -int(abs(np.angle(arm * roots * 1j) - 0.01).argmin()))
    return np.array([middle.real, middle.imag]), np.column_stack([spokes.real, spokes.imag])
