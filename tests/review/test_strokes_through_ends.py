"""One stroke gives a series the ends of its error bars, whatever lies over them."""

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from exchart import Chart
from exchart.core.axes import Axis
from exchart.core.chart import ErrorBar, Mark, Series
from tests.drawn_plots import bare, plot
from tests.made_charts import at
from tests.review.clients import change, client_of

XS, UPPER, LOWER = np.array([1, 3, 5, 7, 9]), np.array([40, 55, 50, 62, 70]), np.array([34, 48, 46, 55, 60])
LONG, SHORT = np.array([16, 20, 14, 22, 19]), np.array([12, 14, 11, 15, 16])
# Pixels by which a hand misses.
WAVER = np.array([2, -3, 1, 3, -2])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def series(name, ys, xs=XS):
    return Series(name=name, marks=tuple(Mark(at=at(float(x), float(y))) for x, y in zip(xs, ys, strict=True)))


def overlapping(capsize=4):
    """The upper ends of the lower series lie on the stems of the upper one."""
    axes = plot()
    axes.errorbar(XS, UPPER, LONG, fmt="ko-", capsize=capsize)
    axes.errorbar(XS, LOWER, SHORT, fmt="ks-", capsize=capsize, markerfacecolor="w")
    return bare(axes, "plot.png", "line").but(series=(series("upper", UPPER), series("lower", LOWER)))


def through(ys, xs=XS):
    return [at(float(x), float(y)) for x, y in zip(xs, ys + np.resize(WAVER, len(xs)) / 4, strict=True)]


def stroked(chart, points, **more):
    chart.save("chart.json")
    return change(client_of("chart.json"), "ends", points=points, reach=12, **more)


def ends(index, end):
    chart = Chart.load("chart.json")
    pixels = (getattr(mark.y_error or ErrorBar(), end) for mark in chart.series[index].marks)
    return [pixel and chart.y.value_at(pixel) for pixel in pixels]


@pytest.mark.parametrize("capsize", [4, 0])
def test_the_ends_go_to_the_series_that_the_stroke_follows_and_lie_on_their_caps_or_tips(capsize):
    stroked(overlapping(capsize), through(UPPER + LONG))
    assert ends(0, "high") == approx(UPPER + LONG, abs=0.3)
    assert not any(ends(0, "low") + ends(1, "high"))


def test_caps_on_the_stems_of_another_series_go_to_the_one_that_is_selected():
    stroked(overlapping(), through(LOWER + SHORT), series=1)
    assert ends(1, "high") == approx(LOWER + SHORT, abs=0.3) and not any(ends(0, "high"))
    assert not any(mark.doubt for mark in Chart.load("chart.json").series[1].marks)


def test_an_end_that_cannot_be_seen_lies_on_the_stroke_and_is_doubtful():
    stroked(overlapping(capsize=0), through(LOWER + SHORT), series=1)
    assert ends(1, "high") == approx(LOWER + SHORT + WAVER / 4, abs=0.01)
    stroked(Chart.load("chart.json"), through(LOWER - SHORT), series=1)
    assert all("high end" in mark.doubt for mark in Chart.load("chart.json").series[1].marks)


def test_a_short_stroke_replaces_the_ends_that_it_passes_and_no_others():
    chart = overlapping()
    marks = (Mark(at=at(x, y), y_error=ErrorBar(low=at(x, 5), high=at(x, 99))) for x, y in zip(XS, UPPER, strict=True))
    stroked(chart.but(series=(Series(marks=tuple(marks)),)), through(UPPER + LONG)[1:3])
    assert ends(0, "high") == approx([99, 75, 64, 99, 99], abs=0.3) and ends(0, "low") == approx([5] * 5)


def test_bars_on_their_side_get_the_ends_inside_them():
    axes, rows, lengths, halves = plot(), (80, 50, 20), np.array([4, 7, 5]), np.array([1, 1.5, 0.8])
    axes.barh(rows, lengths, 16, xerr=halves, capsize=5, color="lightblue")
    marks = tuple(Mark(at=at(x, y), category=i + 1) for i, (x, y) in enumerate(zip(lengths, rows, strict=True)))
    x = Axis(start=at(0, 0), end=at(10, 0), start_value=0, end_value=10)
    frame = {"x": x, "y": None, "horizontal": True, "categories": tuple("abcd"), "series": (Series(marks=marks),)}
    stroked(bare(axes, "plot.png", "bar").but(**frame), through(rows, lengths - halves + 0.05))
    lows = [x.value_at(mark.x_error.low) for mark in Chart.load("chart.json").series[0].marks]
    assert lows == approx(lengths - halves, abs=0.03)


def test_a_stroke_along_the_edge_of_a_shading_gives_a_curve_its_band():
    axes, xs = plot(), np.linspace(1, 9, 120)
    axes.fill_between(xs, 20 + 3 * xs, 40 + 5 * xs, alpha=0.3, linewidth=0)
    axes.plot(xs, 30 + 4 * xs)
    stroked(bare(axes, "plot.png", "line").but(series=(series("", 30 + 4 * xs, xs),)), through(40 + 5 * XS))
    assert ends(0, "high")[2:-2] == approx(40 + 5 * xs[2:-2], abs=0.4)
    assert Chart.load("chart.json").series[0].banded


@pytest.mark.parametrize(
    ("points", "index", "cause"),
    [
        (through(UPPER), 0, "the marks themselves"),
        ([at(1.6, 80), at(2.4, 80)], None, "passes no marks"),
        (through(UPPER + LONG), 2, "no such series"),
    ],
)
def test_a_stroke_that_gives_no_ends_is_refused(points, index, cause):
    answer = stroked(overlapping(), points, series=index)
    assert answer.is_client_error and cause in answer.text


def test_ends_are_drawn_through_by_mouse_and_by_keys_and_undone_together(review):
    chart = overlapping()
    tab = review(Image.open("plot.png"), chart=chart)
    tab.press("w")
    tab.push("#series-1", position={"x": 14, "y": 10})
    tab.draw(*through(LOWER + SHORT))
    assert ends(1, "high") == approx(LOWER + SHORT, abs=0.3)
    tab.press("Control+z")
    assert not any(ends(1, "high"))
    for pixel, key in zip(through(LOWER - SHORT), ["Shift+Space"] * 4 + ["Space"], strict=True):
        tab.page.mouse.move(*tab.on_screen(pixel))
        tab.press(key)
    assert ends(1, "low") == approx(LOWER - SHORT, abs=0.3)
