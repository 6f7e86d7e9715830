"""A stroke mends one series from end to end, and leaves the others whole."""

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from exchart import Chart
from exchart.core.chart import Mark, Series
from exchart.reader.pointing.found import Found
from exchart.review.edits import edited
from exchart.review.pointing.taking import taken
from tests.drawn_plots import bare, curves, plot
from tests.made_charts import at
from tests.review.clients import change, client_of

XS = (1, 3, 5, 7, 9)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def series(name, xs, ys, grid=False):
    marks = (Mark(at=at(x, y), category=XS.index(x) if grid else None) for x, y in zip(xs, ys, strict=True))
    return Series(name=name, marks=tuple(marks))


def stroked(chart, xs, ys):
    chart.save("chart.json")
    points = [at(x, y + 0.5) for x, y in zip(xs, ys, strict=True)]
    shown = change(client_of("chart.json"), "stroke", points=points, reach=10).json()
    return {one["name"]: [float(mark["text"]) for mark in one["marks"]] for one in shown["series"]}


def test_lines_that_had_changed_places_both_get_their_own_values():
    axes, grey, black = plot(), (30, 60, 20, 85, 50), (10, 40, 20, 65, 30)
    axes.plot(XS, grey, "tab:green")
    axes.plot(XS, black, "k")
    mixed = series("a", XS, (30, 60, 20, 65, 50), grid=True), series("b", XS, (10, 40, 20, 85, 30), grid=True)
    chart = bare(axes, "plot.png", "line").but(x=None, categories=tuple("pqrst"), series=mixed)
    assert stroked(chart, XS, grey) == {"a": approx(grey, abs=1), "b": approx(black, abs=1)}


def test_a_hidden_marker_is_put_where_the_stroke_ran_and_is_doubtful():
    axes, under, over = plot(), (80, 65, 50, 35, 20), (30, 40, 50, 60, 70)
    axes.plot(XS, under, "k^-", markersize=7)
    axes.plot(XS, over, "ko-", markersize=11, markerfacecolor="w")
    seen = series("under", (1, 3, 7, 9), (80, 65, 35, 20)), series("over", XS, over)
    chart = bare(axes, "plot.png", "line").but(series=seen)
    assert stroked(chart, XS, under) == {"under": approx(under, abs=1), "over": approx(over, abs=1)}
    assert Chart.load("chart.json").series[0].marks[2].doubt


def test_a_curve_goes_on_up_a_spike_that_the_stroke_follows():
    axes, xs, ys = plot(), (0.5, 4.95, 5, 5.05, 9.5), (20, 20, 90, 20, 20)
    axes.plot(xs, ys, "k:", linewidth=2)
    flat = series("pulse", np.linspace(0.5, 9.5, 60), [20] * 60)
    [found] = stroked(bare(axes, "plot.png", "line").but(series=(flat,)), xs, ys).values()
    assert (min(found), max(found)) == approx((20, 90), abs=2)


def test_a_stroke_fills_the_series_that_was_cleared(review):
    chart = bare(curves(), "plot.png", "line").but(series=(series("mine", (2, 3), (80, 90)),))
    tab = review(Image.open("plot.png"), chart=chart)
    tab["#clear"].click()
    tab.settled()
    tab.draw(*(at(x, 10 + 8 * x) for x in np.linspace(0.5, 9.5, 10)))
    [line] = Chart.load("chart.json").series
    assert line.name == "mine" and line.marks[-1].at == approx(at(9.5, 86), abs=6)


def found(ys, xs=XS):
    return Found(series("", xs, ys).but(kind="scatter"), slack=4)


def values(chart):
    return [[round(chart.value(one, mark)) for mark in one.marks] for one in chart.series]


def test_a_line_keeps_its_value_where_it_meets_the_markers_that_are_pointed_at(points):
    chart = points.but(kind="line", series=(series("line", XS, (30, 60, 20, 85, 50)),))
    after = taken(chart, found((10, 60, 45, 40, 30)), None, only_new=False).chart
    assert values(after) == [[30, 60, 20, 85, 50], [10, 60, 45, 40, 30]]
    assert [bool(mark.doubt) for mark in after.series[0].marks] == [False, True, False, False, False]


def test_a_line_that_has_two_values_at_one_x_gives_up_the_marker_that_is_pointed_at(points):
    chart = points.but(kind="line", series=(series("line", (1, 3, 3, 5, 7, 9), (30, 25, 60, 20, 85, 50)),))
    assert values(taken(chart, found((10, 60, 45, 40, 30)), None, only_new=False).chart)[0] == [30, 25, 20, 85, 50]


@pytest.mark.parametrize(
    ("old", "stays"), [((5, 5, 5, 5, 5, 5, 20, 40, 70), True), ((5, 30, 5, 5, 50, 5, 5, 70, 5), False)]
)
def test_a_series_that_branches_off_a_stroke_stays_and_slips_beside_it_go(points, old, stays):
    xs, flat = range(1, 10), [5] * 9
    chart = points.but(series=(series("", xs, old),))
    after = taken(chart, found(flat, xs), None, only_new=False, drawn=True).chart
    assert values(after) == [flat, *[list(old)] * stays]


def test_a_stroke_along_a_line_that_shares_a_stretch_with_another_leaves_both(review):
    axes, xs, rising, flat = plot(), range(1, 10), (20, 20, 20, 20, 20, 20, 40, 60, 80), [20] * 9
    axes.plot(xs, rising, "ko-")
    axes.plot(xs, flat, "ko-")
    chart = bare(axes, "plot.png", "line").but(series=(series("", xs, rising),))
    review(Image.open("plot.png"), chart=chart).draw(*(at(x, 20.5) for x in (0.6, 3, 6, 9.4)))
    assert values(Chart.load("chart.json")) == [approx(flat, abs=1), approx(rising, abs=1)]


@pytest.mark.parametrize(("back", "expected"), [(4.95, [10, 50, 90, 20, 30, 40]), (2, [10, 90, 20, 30, 40, 50])])
def test_a_mark_goes_into_a_curve_by_its_x_unless_the_curve_turns_back(points, back, expected):
    chart = points.but(kind="line", series=(series("", (1, 5, back, 7, 9), (10, 90, 20, 30, 40)),))
    assert values(edited(chart, "add", series=0, at=at(3, 50))) == [expected]


def test_a_curve_for_a_new_series_leaves_the_one_that_runs_beside_it():
    axes, xs = plot(), np.linspace(0.5, 9.5, 60)
    axes.plot(xs, [50] * 60, "k", xs, [50.5] * 60, "tab:red")
    bare(axes, "plot.png", "line").but(series=(series("black", xs, [50] * 60), Series(name="red"))).save("chart.json")
    change(client_of("chart.json"), "stroke", points=[at(0.5, 51), at(9.5, 51)], reach=10, into=1)
    assert [(one.name, bool(one.marks)) for one in Chart.load("chart.json").series] == [("black", True), ("red", True)]
