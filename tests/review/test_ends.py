"""Bands and error bars: whose they are, and what is none."""

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from exchart import Chart
from exchart.core.chart import ErrorBar, Mark, Series
from exchart.reader.pointing.markers import without_false_x_ends
from exchart.review.edits import edited
from tests.drawn_plots import bare, plot
from tests.made_charts import at
from tests.review.clients import change, client_of

XS, YS, HALVES = np.array([1, 3, 5, 7, 9]), np.array([30, 50, 45, 60, 70]), np.array([6, 9, 15, 12, 8])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def line(ys, name=""):
    return Series(name=name, marks=tuple(Mark(at=at(x, y)) for x, y in zip(XS.tolist(), ys.tolist(), strict=True)))


def clicked(axes, pixel, *series):
    bare(axes, "plot.png", "line").but(series=series).save("chart.json")
    change(client_of("chart.json"), "point", at=pixel, reach=8)
    return Chart.load("chart.json")


@pytest.mark.parametrize("ground", ["white", "0.92"])
def test_a_click_on_a_band_gives_its_line_the_ends(ground):
    axes = plot()
    axes.set_facecolor(ground)
    axes.grid(color="w")
    axes.fill_between(XS, YS - HALVES, YS + HALVES, color="tab:blue", alpha=0.3, linewidth=0)
    axes.plot(XS, YS, "o-", color="tab:blue")
    axes.plot(XS, YS - 25, "k")
    chart = clicked(axes, at(5.3, 55), line(YS - 25), line(YS))
    other, own = chart.series
    ends = [[chart.y.value_at(end) for end in (mark.y_error.low, mark.y_error.high)] for mark in own.marks]
    assert np.transpose(ends) == approx(np.array([YS - HALVES, YS + HALVES]), abs=1)
    assert own.banded and other == line(YS - 25)


@pytest.mark.parametrize(
    ("style", "pixel"),
    [({"marker": "o", "markersize": 18, "markerfacecolor": "gold"}, at(5, 46.5)), ({"linewidth": 9}, at(4, 47.5))],
)
def test_the_filling_of_markers_and_a_thick_line_are_no_band(style, pixel):
    axes = plot()
    axes.plot(XS, YS, "k", **style)
    assert not any(one.banded for one in clicked(axes, pixel, line(YS)).series)


def test_an_end_goes_to_the_selected_series_though_another_is_nearer(points):
    chart = points.but(series=(line(YS), line(YS - 2)))
    upper, lower = edited(chart, "add_part", at=at(5, 30), series=0).series
    assert upper.marks[2].y_error.low == approx(at(5, 30)) and lower == line(YS - 2)


def test_arms_to_one_side_of_markers_are_their_line_unless_the_chart_lies_on_its_side():
    def armed(*arms):
        return tuple(
            Mark(at=at(x, 50), x_error=ErrorBar(**{end: at(x + way, 50) for end, way in arms})) for x in (2, 5, 8)
        )

    one, both = armed(("high", 1)), armed(("low", -1), ("high", 1))
    assert without_false_x_ends(one, horizontal=False) == tuple(mark.but(x_error=None) for mark in one)
    assert without_false_x_ends(one, horizontal=True) == one
    assert without_false_x_ends(both, horizontal=False) == both


def test_markers_that_replace_a_survival_curve_are_none():
    axes = plot()
    axes.plot(XS, YS, "ko-")
    bare(axes, "plot.png", "line").but(form="survival").save("chart.json")
    shown = change(client_of("chart.json"), "stroke", points=[mark.at for mark in line(YS).marks], reach=10).json()
    assert shown["form"] is None and len(shown["series"][0]["marks"]) == len(XS)


def test_a_click_on_a_key_enters_the_open_cell_and_selects_its_series(points, review):
    tab = review(points=points.but(series=(line(YS, "a"), line(YS - 20, "b"))))
    tab.click(at(5, 45))
    tab.type("47")
    tab.push("#series-1", position={"x": 14, "y": 10}, delay=400)
    assert tab["#series-1"].get_attribute("aria-pressed") == "true"
    assert 47 in Chart.load("points.json").table.column("y")


def test_a_single_mark_is_not_added_to_a_curve_of_its_colour(review):
    axes, xs = plot(), np.linspace(1, 9, 50).tolist()
    axes.plot(xs, [90] * 50, "tab:red", linewidth=9)
    axes.plot(XS[:-1], YS[:-1], "o", color="darkred")
    axes.plot(XS[-1], YS[-1], "o", color="tab:red", markersize=9)
    curve = Series(kind="line", marks=tuple(Mark(at=at(x, 90)) for x in xs))
    chart = bare(axes, "plot.png", "scatter").but(series=(curve, Series(marks=line(YS).marks[:-1])))
    review(Image.open("plot.png"), chart=chart).click(at(9, 70), "right")
    assert [len(one.marks) for one in Chart.load("chart.json").series] == [50, 5]


def test_adding_a_mark_by_a_right_click_keeps_the_tool_for_error_bars(review):
    axes = plot()
    axes.errorbar(XS, YS, HALVES, fmt="ko", capsize=4)
    chart = bare(axes, "plot.png", "scatter").but(series=(Series(marks=line(YS).marks[:-1]),))
    tab = review(Image.open("plot.png"), chart=chart)
    tab.page.keyboard.press("w")
    tab.page.keyboard.down("Shift")
    tab.click(at(9, 70), "right")
    tab.page.keyboard.up("Shift")
    assert len(Chart.load("chart.json").series[0].marks) == 5
    assert tab.page.get_attribute("#parts-tool", "aria-pressed") == "true"
