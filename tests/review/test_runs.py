"""One stroke gives a series a whole run of markers, also hidden ones and those that another series had."""

import pytest
from PIL import Image
from pytest import approx

from exchart import Chart
from exchart.core.chart import Mark, Series
from tests.drawn_plots import bare, plot
from tests.made_charts import at
from tests.review.clients import change, client_of

XS = range(1, 10)
OVER, UNDER = [30] * 9, [90, 80, 70, 60, 50, 40, 30, 30, 30]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def series(name, xs, ys):
    return Series(name=name, marks=tuple(Mark(at=at(x, y)) for x, y in zip(xs, ys, strict=True)))


def covering():
    axes = plot()
    axes.plot(XS, UNDER, "k^", markersize=6)
    axes.plot(XS, OVER, "ko", markersize=11, markerfacecolor="w")
    return bare(axes, "plot.png", "scatter")


def values():
    chart = Chart.load("chart.json")
    return [[chart.value(one, mark) for mark in one.marks] for one in chart.series]


def drawn(chart, gesture, xs, ys, **arguments):
    chart.save("chart.json")
    points = [at(x, y + 0.5) for x, y in zip(xs, ys, strict=True)]
    return change(client_of("chart.json"), gesture, points=points, reach=10, **arguments)


def test_a_run_that_another_series_covers_goes_to_the_series_that_the_stroke_starts_at(review):
    chart = covering().but(series=(series("over", XS, OVER), series("under", XS[:6], UNDER[:6])))
    tab = review(Image.open("plot.png"), chart=chart)
    tab.page.keyboard.down("Shift")
    tab.page.mouse.move(*tab.on_screen(at(6, 40)))
    tab.page.mouse.down(button="right")
    for x in (7, 9):
        tab.page.mouse.move(*tab.on_screen(at(x, 30.5)), steps=4)
    tab.page.mouse.up(button="right")
    tab.settled()
    assert values() == [approx(OVER, abs=0.5), approx(UNDER, abs=0.5)]
    assert [bool(mark.doubt) for mark in Chart.load("chart.json").series[1].marks] == [False] * 6 + [True] * 3


def test_a_run_is_taken_from_a_series_that_has_two_marks_at_each_x():
    wrong = series("over", (*XS, 1, 2), (*OVER, 90, 80))
    drawn(covering().but(series=(wrong, series("under", XS[2:], UNDER[2:]))), "run", (1, 2), (90, 80), series=1)
    assert values() == [approx(OVER, abs=0.5), approx(UNDER, abs=0.5)]


def test_in_a_cloud_a_run_is_the_markers_under_the_stroke_whoever_had_them():
    axes, xs, ys = plot(), (1, 1.7, 4.2, 5.5, 8.9), (20, 70, 50, 55, 35)
    axes.plot(xs, ys, "ko")
    axes.plot((2.6, 7, 7.8), (10, 80, 90), "ks")
    seen = series("dots", xs[:2], ys[:2]), series("squares", (2.6, 4.2, 7, 7.8), (10, 50, 80, 90))
    drawn(bare(axes, "plot.png", "scatter").but(series=seen), "run", xs[2:], ys[2:], series=0)
    assert values() == [approx(ys, abs=0.5), approx((10, 80, 90), abs=0.5)]


def test_a_lone_series_goes_on_in_its_even_steps():
    axes = plot()
    axes.plot(XS, OVER, "k-")
    drawn(bare(axes, "plot.png", "line").but(series=(series("", XS[:5], OVER[:5]),)), "run", (5, 9), (30, 30))
    assert values() == [approx(OVER, abs=1)]


def test_a_plain_stroke_finds_markers_behind_those_that_the_table_lacks():
    drawn(covering(), "stroke", XS, UNDER)
    assert values() == [approx(UNDER, abs=1)]


def test_a_plain_stroke_adds_nothing_where_a_series_skips_a_step():
    axes, xs = plot(), (1, 2, 3, 4, 5, 6, 7, 9)
    axes.plot(xs, [30] * 8, "ko-")
    drawn(bare(axes, "plot.png", "line"), "stroke", (1, 9), (30, 30))
    assert values() == [approx([30] * 8, abs=1)]


def test_a_run_over_bare_paper_is_refused():
    chart = covering().but(series=(series("under", XS[:2], UNDER[:2]),))
    assert "marker lies under" in drawn(chart, "run", (6, 9), (80, 80)).text


def test_a_run_for_a_new_series_takes_its_markers_from_the_one_that_had_them():
    chart = covering().but(series=(series("under", XS[:6], UNDER[:6]), Series()))
    drawn(chart, "run", (1, 2), (90, 80), series=1)
    assert values() == [approx(UNDER[2:6], abs=0.5), approx(UNDER[:2], abs=0.5)]
