"""A radar chart's scale, from the numbers on its rings or beside its corners."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from exchart.core.axes import Axis
from exchart.core.numbers import parse_number
from exchart.core.record import Floats, heading, point
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.axes.rows import LABEL_UNITS, is_number
from exchart.reader.interpret.axes.scales import fit_scale
from exchart.reader.interpret.axes.ticks import AxisTicks
from exchart.reader.interpret.axes.webs import Web
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.plot import Plot
from exchart.reader.polylines import distances
from exchart.reader.scene import Text


def radial_axis(plot: Plot, web: Web, rings: Floats, corners: Floats) -> tuple[Axis, float]:
    """Labels stand along one ray, each as far from its ring as the others."""
    numbers = [
        text
        for text in plot.figure.texts
        if is_number(text) and math.dist(text.centre, web.centre) < web.radius + 3 * plot.em
    ]
    options = []
    for labels, way in [(list(web.column), np.array([0.0, -1.0]))] if web.column else _rays(numbers, web):
        unit, reach = (
            labels[0].size / LABEL_UNITS,
            np.array([np.subtract(one.centre, web.centre) @ way for one in labels]),
        )
        for axis_ticks, merit in _ring_ticks(labels, reach, np.append(0, rings), web, way, unit):
            calibration = calibrate(axis_ticks)
            if (axis := calibration.axis) and len(axis.ticks) >= 0.7 * len(labels):
                from_zero = abs(axis.start_value) < 2 * axis.per_pixel(0) if axis.scale == "linear" else False
                options.append(
                    (len(axis.ticks) + merit + 0.8 * from_zero - calibration.miss, calibration, labels, unit)
                )
    if max((len(option[2]) for option in options), default=0) < len(numbers) / 2 and (
        printed := _printed_scale(numbers, corners, web)
    ):
        plot.claim(numbers)
        return printed
    if not options:
        raise UnreadableError("the radial axis has no numbers that fit a scale")
    _, calibration, labels, unit = max(options, key=lambda option: option[0])
    assert calibration.axis
    plot.claim(labels)
    plot.doubt("axis", *calibration.doubts)
    if sum(text not in labels for text in numbers) >= 2 * len(labels) and len(list(_rays(numbers, web))) > 2:
        plot.doubt("axis", "the spokes seem to have scales of their own")
    return calibration.axis, calibration.miss * unit


def _printed_scale(numbers: list[Text], corners: Floats, web: Web) -> tuple[Axis, float] | None:
    """From the values that are printed at the corners, if nearly all of those agree."""
    em, reaches = numbers[0].size, np.hypot(*(corners - web.centre).T)
    near = distances([text.centre for text in numbers], corners) < 4 * em
    read = np.array([number.value if (number := parse_number(text.text)) else np.nan for text in numbers])
    labels, owners = np.nonzero(near)
    fit = (
        fit_scale(reaches[owners], read[labels], "linear", tolerance=0.003 * web.radius, outward=True)
        if len(labels) < 1500
        else None
    )
    if fit is None or len(set(labels[np.isfinite(fit.values)].tolist())) < max(0.7 * len(corners), 4):
        return None
    end = point(web.centre + web.radius * heading(web.angles[0]))
    return Axis(
        start=point(web.centre), end=end, start_value=fit.value_at(0), end_value=fit.value_at(web.radius)
    ), fit.miss


def _rays(numbers: list[Text], web: Web) -> Iterator[tuple[list[Text], Floats]]:
    """Numbers in a line that leads away from the centre, from the inside out."""
    places, seen = np.array([text.centre for text in numbers]).reshape(-1, 2), set()
    for first, last in (
        (a, b) for a in places[:60] for b in places[:60] if math.dist(b, web.centre) > math.dist(a, web.centre) + 1
    ):
        way = (last - first) / math.dist(first, last)
        aside, em = (places - first) @ (way[1], -way[0]), numbers[0].size
        own = np.flatnonzero((abs(aside) < 0.9 * em) & ((places - web.centre) @ way > -1.5 * em))
        if abs((web.centre - first) @ (way[1], -way[0])) < 3.5 * em and tuple(own) not in seen and len(own) > 1:
            seen.add(tuple(own))
            labels = sorted((numbers[index] for index in own), key=lambda text: float(way @ text.centre))
            way = np.subtract(labels[-1].centre, labels[0].centre)
            yield labels, way / math.hypot(*way)


def _ring_ticks(
    labels: list[Text], reach: Floats, rings: Floats, web: Web, way: Floats, unit: float
) -> Iterator[tuple[AxisTicks, float]]:
    """Each way to give the labels their rings, with how well that fits where they stand."""
    texts, em = tuple(label.text for label in labels), labels[0].size
    axis_ticks = AxisTicks("radial", point(web.centre), point(way * unit), reach / unit, texts, np.ones(len(labels)))
    axis_ticks = replace(axis_ticks, second_texts=("",) * len(labels))
    yield axis_ticks, -2
    # Between two spokes, the sides of a polygon are nearer than its corners.
    for shrink in (1, math.cos(math.pi / len(web.angles))):
        for shift in (shift for shift in reach[-1] - rings * shrink if abs(shift) < 2.5 * em):
            nearest = abs((reach - shift)[:, None] - rings * shrink).argmin(axis=1)
            miss = float(abs(reach - shift - rings[nearest] * shrink).mean()) / em
            if len(set(nearest.tolist())) == len(labels) and miss < 0.4:
                yield (
                    replace(axis_ticks, places=rings[nearest] / unit),
                    -miss - 0.4 * abs(shift) / em - 0.1 * (shrink < 1),
                )
