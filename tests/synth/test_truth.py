"""The generator's truth, held against the pixels that each back end really drew.

Each probe looks at the picture where the truth says that something is, and answers once for each such thing. Charts
hide a few of their own marks behind other marks and text, so a probe must agree nearly always rather than always.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import count, islice

import numpy as np
import pytest
from numpy.typing import ArrayLike
from scipy.ndimage import map_coordinates
from scipy.signal import find_peaks

from exchart.core.chart import Kind
from exchart.core.record import Floats, Move
from exchart.synth import mpl, vega
from exchart.synth.data import random_data
from exchart.synth.drawing import Drawing
from exchart.synth.spec import Data, Style
from exchart.synth.style import random_style

BACK_ENDS = {"matplotlib": mpl.draw, "vega": vega.draw}
CHARTS: dict[Kind, int] = {"bar": 14, "line": 9, "scatter": 8, "pie": 8, "radar": 4}
# Where a profile across an edge or a stroke is sampled, in pixels from where the truth puts it.
OFFSETS = np.arange(-4, 4.1, 0.25)
# The least difference in a colour channel that counts as ink: a pale gridline has about twice this.
FAINT = 8


@dataclass(frozen=True)
class Case:
    data: Data
    style: Style
    drawing: Drawing

    def colours_at(self, points: ArrayLike) -> Floats:
        x, y = np.moveaxis(np.asarray(points) - 0.5, -1, 0)
        planes = np.moveaxis(self.drawing.image, -1, 0)
        return np.stack([map_coordinates(plane, [y, x], float, order=1, mode="nearest") for plane in planes], -1)

    def profile(self, first: Floats, last: Floats) -> Floats:
        """The colour at each offset from a segment: the median along it, which ignores what merely crosses it."""
        normal = (last - first)[::-1] * [1, -1] / math.dist(first, last)
        return np.median(self.colours_at(np.linspace(first, last, 15)[:, None] + OFFSETS[:, None] * normal), axis=0)

    def has_colour(self, series: int, points: ArrayLike) -> Floats:
        """Whether each point shows the series' colour, however thinly it is laid on the panel."""
        panel = 255 * np.array(self.style.panel)
        full, seen = 255 * np.array(self.style.colours[series]) - panel, self.colours_at(points) - panel
        cover = seen @ full / (full @ full)
        return (cover > 0.3) & (np.linalg.norm(seen - np.minimum(cover, 1)[..., None] * full, axis=-1) < 40)


def specs(back_end: str, kind: Kind) -> Iterator[tuple[Data, Style]]:
    for seed in count():
        rng = np.random.default_rng([seed, list(CHARTS).index(kind)])
        data = random_data(rng, kind)
        style = random_style(rng, data)
        if back_end != "vega" or vega.can_draw(data, style):
            yield data, style


@cache
def cases(back_end: str) -> list[Case]:
    return [
        Case(data, style, BACK_ENDS[back_end](data, style, np.random.default_rng(seed)))
        for kind, number in CHARTS.items()
        if (back_end, kind) != ("vega", "radar")
        for seed, (data, style) in enumerate(islice(specs(back_end, kind), number))
    ]


def changes_within_a_pixel(profile: Floats) -> bool:
    change = np.abs(profile[4:] - profile[:-4]).max(1)
    return bool(change[np.abs(OFFSETS[2:-2]) <= 1].max() > max(FAINT, 0.6 * change.max()))


def bar_ends_are_at_the_colour_change(case: Case) -> Iterator[bool]:
    marks = np.array([mark.at for series in case.drawing.chart.series for mark in series.marks])
    for shape in case.drawing.shapes:
        if shape.kind == "bar" and math.dist(*shape.points[1:3]) > 5 and math.dist(*shape.points[2:]) > 3:
            first, last = shape.points[2:]
            marked = np.linalg.norm(marks - (first + last) / 2, axis=1).min() < 1
            yield marked and changes_within_a_pixel(case.profile(0.8 * first + 0.2 * last, 0.2 * first + 0.8 * last))


def wedge_edges_part_their_colours(case: Case) -> Iterator[bool]:
    chart = case.drawing.chart
    if chart.kind == "pie":
        for mark in chart.series[0].marks:
            apex = np.array(mark.apex or chart.polar.centre)
            if 2 < chart.value(chart.series[0], mark) < 98:
                for rim in np.array([mark.base, mark.at]):
                    yield changes_within_a_pixel(case.profile(apex + 0.8 * (rim - apex), apex + 0.97 * (rim - apex)))


def vertices_sit_on_their_colour(case: Case) -> Iterator[bool]:
    if case.data.kind in ("line", "radar"):
        rays = np.arange(0, 0.75 * case.style.marker_size, 0.5)[:, None, None] * [(1, 0), (0, 1), (-1, 0), (0, -1)]
        for index, series in enumerate(case.drawing.chart.series):
            for mark in series.marks:
                # An open marker has its colour all around the vertex instead.
                ringed = case.style.markers and case.has_colour(index, rays + mark.at).any(0).all()
                yield bool(ringed or case.has_colour(index, square(0.5) + mark.at).any())


def markers_are_centred_on_their_colour(case: Case) -> Iterator[bool]:
    if case.data.kind == "scatter":
        reach = 0.75 * case.style.marker_size + 2
        near = square(reach)
        marks = [(index, mark.at) for index, series in enumerate(case.drawing.chart.series) for mark in series.marks]
        everywhere = np.array([at for _, at in marks])
        alone = [(index, at) for index, at in marks if (np.abs(everywhere - at).max(1) < 2 * reach).sum() == 1]
        for index, at in alone[:20]:
            ink = near[case.has_colour(index, near + at)]
            yield len(ink) > 0 and np.abs(ink.min(0) + ink.max(0)).max() / 2 <= 1


def ticks_lie_on_their_strokes(case: Case) -> Iterator[bool]:
    """One answer for each axis that has strokes or gridlines."""
    chart = case.drawing.chart
    for axis, other in ((chart.x, chart.y), (chart.y, chart.x)):
        if axis is None or len(axis.ticks) < 3:
            continue
        inwards = np.subtract(other.end, other.start)
        inwards *= np.sign(0.5 - other.share_at(axis.ticks[0].at))
        unit = inwards / np.linalg.norm(inwards)
        # Bars stand where the gridlines of categories would be.
        spans = [(-1.5 * unit, -2.5 * unit)] + [(0.05 * inwards, 0.95 * inwards)] * (axis.scale != "category")
        for first, last in spans:
            profiles = np.array([case.profile(tick.at + first, tick.at + last) for tick in axis.ticks])
            ridges = np.abs(profiles - np.median(profiles, axis=1, keepdims=True)).max(2)
            ridge = np.quantile(ridges, 0.3, axis=0)
            # A log axis has minor ticks close by, so there may be several peaks.
            peaks, _ = find_peaks(ridge, height=max(FAINT, 0.7 * ridge.max()))
            if len(peaks):
                yield np.abs(OFFSETS[peaks]).min() <= 0.75
                break


def word_boxes_fit_their_ink(case: Case) -> Iterator[bool]:
    for word in case.drawing.words:
        half = np.array([word.width, word.height]) / 2
        spots = np.stack(np.meshgrid(*(np.arange(-side - 1, side + 1.1, 0.5) for side in half)), -1).reshape(-1, 2)
        colours = case.colours_at(Move.of(turn=word.angle, target=word.centre).many(spots))
        contrast = np.abs(colours - np.median(colours, axis=0)).max(1)
        ink = spots[contrast > max(3 * FAINT, 0.4 * contrast.max())]
        # A glyph's side bearing leaves up to a quarter of the font's size blank.
        slack = 0.25 * word.height
        yield len(ink) > 0 and bool(
            np.abs(ink[:, 0].min() + half[0]) <= slack
            and np.abs(ink[:, 0].max() - half[0]) <= slack
            and np.abs(ink[:, 1].min() + ink[:, 1].max()) / 2 <= 0.15 * word.height
        )


def square(reach: float) -> Floats:
    side = np.linspace(-reach, reach, 4 * math.ceil(reach) + 1)
    return np.stack(np.meshgrid(side, side), -1).reshape(-1, 2)


Probe = Callable[[Case], Iterator[bool]]
PROBES = [
    bar_ends_are_at_the_colour_change,
    wedge_edges_part_their_colours,
    vertices_sit_on_their_colour,
    markers_are_centred_on_their_colour,
    ticks_lie_on_their_strokes,
    word_boxes_fit_their_ink,
]


def agreement(probe: Probe, charts: list[Case]) -> float:
    """The share of right answers, with every chart weighing the same."""
    shares = [np.mean(answers) for case in charts if (answers := list(probe(case)))]
    assert len(shares) >= 5, "too few charts have anything to probe"
    return float(np.mean(shares))


@pytest.mark.parametrize("back_end", BACK_ENDS)
@pytest.mark.parametrize("probe", PROBES)
def test_the_truth_agrees_with_the_pixels(probe: Probe, back_end: str) -> None:
    assert agreement(probe, cases(back_end)) >= 0.9


@pytest.mark.parametrize("back_end", BACK_ENDS)
@pytest.mark.parametrize("probe", PROBES)
def test_a_truth_that_is_three_pixels_off_does_not(probe: Probe, back_end: str) -> None:
    shift = Move.of(target=(3, -3))
    shifted = [replace(case, drawing=case.drawing.moved(shift, case.drawing.image)) for case in cases(back_end)]
    assert agreement(probe, shifted) < 0.6


@pytest.mark.parametrize("back_end", BACK_ENDS)
def test_marks_and_axes_give_the_data_back(back_end: str) -> None:
    for case in cases(back_end):
        data, chart = case.data, case.drawing.chart
        assert (chart.kind, chart.categories) == (data.kind, data.categories)
        for index, (series, values) in enumerate(zip(chart.series, data.values, strict=True)):
            drawn = np.flatnonzero(~np.isnan(values))
            measured = [chart.value(series, mark) for mark in series.marks]
            assert measured == pytest.approx(values[drawn], abs=1e-6 * np.abs(values[drawn]).max(initial=1e-6))
            if data.categories:
                assert [mark.category for mark in series.marks] == list(drawn)
            else:
                xs = data.xs[index][drawn]
                assert [chart.x.value_at(mark.at) for mark in series.marks] == pytest.approx(xs, abs=1e-6 * np.ptp(xs))


@pytest.mark.parametrize("back_end", BACK_ENDS)
def test_ticks_are_where_their_axis_puts_their_value(back_end: str) -> None:
    axes = [axis for case in cases(back_end) for axis in (case.drawing.chart.x, case.drawing.chart.y) if axis]
    slips = [
        abs(axis.share_at(tick.at) - axis.share_of(tick.value)) * math.dist(axis.start, axis.end)
        for axis in axes
        for tick in axis.ticks
    ]
    # A stroke may be snapped to the nearest pixel.
    assert max(slips) <= 0.51


@pytest.mark.parametrize("back_end", BACK_ENDS)
def test_a_seed_gives_the_same_picture_again(back_end: str) -> None:
    first = cases(back_end)[0]
    again = BACK_ENDS[back_end](first.data, first.style, np.random.default_rng(0))
    assert np.array_equal(again.image, first.drawing.image)
    assert again.chart == first.drawing.chart
