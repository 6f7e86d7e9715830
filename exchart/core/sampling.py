"""A curve's values at chosen x."""

import math
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from exchart.core.axes import Axis
from exchart.core.chart import Chart, ErrorBar, Mark, Series, Stated
from exchart.core.errors import InputError
from exchart.core.geometry import shows
from exchart.core.issues import noted
from exchart.core.record import Point, point

MOST_SAMPLES = 100_000
# Pixels by which an x may lie beyond a curve's end, or before a step, and still be at it.
SLACK = 1.5
# Pixels by which a step's riser may lean.
UPRIGHT = 0.05


def sampled(chart: Chart, x_step: float) -> Chart:
    """Curves at the multiples of the step. Bars, markers, categories and filled templates stay as they are."""
    if not (math.isfinite(x_step) and x_step > 0):
        raise InputError(f"the x step must be a number above 0, not {x_step:g}.")
    axis = chart.position_axis
    if axis is None or chart.categories or chart.template:
        return chart
    series = tuple(
        _with_guesses(chart, one.but(marks=marks_at(one, axis, multiples(one, axis, x_step))))
        if chart.kind_of(one) in ("line", "area") and len(one.marks) > 1 and chart.value_axis(one)
        else one
        for one in chart.series
    )
    lost = sum(bool(old.marks and not new.marks) for old, new in zip(chart.series, series, strict=True))
    if not lost:
        return chart.but(series=series)
    reason = f"an x step of {x_step:g} leaves {lost} of the curves without a point. Use a smaller one."
    if not any(one.marks for one in series):
        raise InputError(reason)
    return chart.but(series=series).doubted(*noted("series", reason))


def _with_guesses(chart: Chart, series: Series) -> Series:
    """A sample that rests on a model's unmeasured value is the model's too, with the value at its own place."""
    marks = (
        mark.but(stated=Stated(value=float(f"{value:.6g}"), source="model"))
        if mark.source == "model" and (value := chart.measured(series, mark)) is not None
        else mark
        for mark in series.marks
    )
    return series.but(marks=tuple(marks))


def multiples(series: Series, axis: Axis, step: float) -> list[float]:
    shares, slack = [axis.share_at(mark.at) for mark in series.marks], SLACK / math.dist(axis.start, axis.end)
    low, high = sorted(map(axis.value_of_share, (min(shares) - slack, max(shares) + slack)))
    if (high - low) / step > MOST_SAMPLES:
        raise InputError(
            f"an x step of {step:g} gives over {MOST_SAMPLES:,} points from {low:.4g} to {high:.4g}. Use a larger one."
        )
    return [float(f"{count * step:.12g}") for count in range(math.ceil(low / step), math.floor(high / step) + 1)]


def marks_at(series: Series, axis: Axis, xs: Iterable[float]) -> tuple[Mark, ...]:
    """A mark wherever the curve passes one of the x, in drawn order. At a step it has the value after the step."""
    length, marks = math.dist(axis.start, axis.end), series.marks
    along = np.array([axis.share_at(mark.at) for mark in marks]) * length
    values = np.array([x for x in xs if shows(axis, x)])
    places = np.array([axis.share_of(x) for x in values]) * length
    moving = np.flatnonzero(abs(np.diff(along)) > UPRIGHT)
    if not len(moving):
        return ()
    turns = moving[1:][np.diff(np.sign(np.diff(along)[moving])) != 0]
    found = []
    for first, last in pairwise([0, *turns, len(marks) - 1]):
        way = np.sign(along[last] - along[first])
        run, asked = np.maximum.accumulate(way * along[first : last + 1]), way * places
        risers = run[1:][np.diff(run) <= UPRIGHT]
        for index in np.argsort(asked):
            if not run[0] - SLACK * (first == 0) <= asked[index] < run[-1] + SLACK * (last == len(marks) - 1):
                continue
            place = risers[abs(risers - asked[index]) < SLACK].max(initial=asked[index])
            leg = int(np.clip(np.searchsorted(run, place + UPRIGHT, "right") - 1, 0, len(run) - 2))
            share = np.clip((place - run[leg]) / (run[leg + 1] - run[leg]), 0, 1) if run[leg + 1] > place else 1
            ends = marks[first + leg], marks[first + leg + 1]
            found.append(between(*ends, float(share), axis, values[index], series.banded))
    return tuple(found)


def between(first: Mark, second: Mark, share: float, axis: Axis, x: float, banded: bool = False) -> Mark:
    """The mark so far from one to the other, level with x. All but a band is a drawn point's own."""

    def mixed(start: Point, end: Point) -> Point:
        at = point(np.multiply(start, 1 - share) + np.multiply(end, share))
        return point(np.add(at, axis.pixel_of(x)) - axis.pixel_at(axis.share_at(at)))

    nearer, at = first if share < 0.5 else second, mixed(first.at, second.at)
    if math.dist(nearer.at, at) > SLACK:
        nearer = Mark(at=at, uncertainty=max(first.uncertainty, second.uncertainty), doubt=first.doubt or second.doubt)
        nearer = nearer.but(origin="vector" if first.origin == second.origin == "vector" else nearer.origin)
        nearer = nearer.but(stated=next((end.stated for end in (first, second) if end.source == "model"), None))
    before, after = first.y_error, second.y_error
    if banded and before and after and before.low and before.high and after.low and after.high:
        nearer = nearer.but(y_error=ErrorBar(low=mixed(before.low, after.low), high=mixed(before.high, after.high)))
    base = mixed(first.base, second.base) if first.base and second.base else None
    return nearer.but(at=at, base=base, x_stated=Stated(value=float(x), source="typed"))
