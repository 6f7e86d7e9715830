"""A radar chart's tick labels, each at the pixel of its ring."""

from collections.abc import Sequence

import numpy as np

from exchart.core.record import Floats, Point, heading, point
from exchart.core.words import Role, Word
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.axes.ticks import UNSEEN_TICK, AxisTicks
from exchart.reader.interpret.labels import labels_of
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import peaks


def radial_ticks(layout: Layout, words: Sequence[Word], centre: Point, spokes: Floats, rings: Floats) -> AxisTicks:
    """All labels stand alike beside their ticks, so one shift puts them on the centre, rings and ticks."""
    labels = labels_of(words, Role.RADIAL_TICK, wrapped=False)
    anchors, middles = (
        np.array([(label.anchor, label.centre) for label in labels]).reshape(-1, 2, 2).swapaxes(0, 1) - centre
    )
    ray, size = ray_of(anchors, spokes - centre), float(np.median([label.height for label in labels] or [1]))
    ticks, heights = peaks(layout.heat[Heat.RADIAL_TICK], 0.15)
    on_ray = abs((ticks - centre) @ [-ray[1], ray[0]]) < size
    radii = np.array([0, *rings[rings > 6], *np.linalg.norm(ticks[on_ray] - centre, axis=1)])
    trust = np.append(np.ones(len(radii) - on_ray.sum()), 0.5 * heights[on_ray])

    def merit(places: Floats) -> float:
        on_radii = (trust * np.exp(-(((places[:, None] - radii) / 2.5) ** 2))).max(axis=1)
        return float((on_radii - 0.3 * ((places - anchors @ ray) / size) ** 2).sum())

    places = max(
        (own @ ray + shift for own in (middles, anchors) for shift in np.arange(-2 * size, 2 * size, 0.5)), key=merit
    )
    weights = np.full(len(places), UNSEEN_TICK)
    for label, radius in pair_up(abs(places[:, None] - radii) / size + 0.3 * (1 - trust), 0.45).items():
        places[label], weights[label] = radii[radius], trust[radius]
    order = np.argsort(places)
    texts, seconds = tuple(labels[i].text for i in order), tuple(labels[i].second_text for i in order)
    return AxisTicks(
        "radial",
        centre,
        point(ray),
        places[order],
        texts,
        weights[order],
        given=layout.given("radial"),
        second_texts=seconds,
    )


def ray_of(anchors: Floats, spokes: Floats) -> Floats:
    """The direction in which the labels stand from the centre. Labels that run near a spoke run along it."""
    bearings = np.arctan2(anchors[:, 1], anchors[:, 0])
    ways = heading(np.append(np.arctan2(spokes[:, 1], spokes[:, 0]), bearings))
    misses = np.linalg.norm(anchors - np.maximum(ways @ anchors.T, 0)[..., None] * ways[:, None], axis=2)
    costs = np.minimum(misses, 20).sum(axis=1) + 4 * len(anchors) * (np.arange(len(ways)) >= len(spokes))
    return np.asarray(ways[costs.argmin()])
