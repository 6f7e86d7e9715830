from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from exchart import extract
from exchart.core.sampling import sampled
from exchart.reader.interpret.axes.months import months_between
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.locate import locate
from exchart.reader.read import read_located
from exchart.training.targets import draw_ridge

XS = np.linspace(0, 10, 400)
WAVES = {name: 5 + 3 * np.sin(XS * (0.4 + 0.17 * i) + 1.7 * i) for i, name in enumerate(["Control", "Low", "High"])}


def points(chart, name="value"):
    return np.array([(x, y) for own, x, y in chart.table.rows if own == name], float).T


@pytest.mark.parametrize(
    "styles", [[("k", "-"), ("k", "--"), ("k", ":")], [("0", "-"), ("0.45", "-"), ("0.72", "-")]], ids=["dash", "grey"]
)
def test_black_and_white_curves_get_their_keys_names(drawn, styles):
    def paint(axes):
        for (name, ys), (colour, dashes) in zip(WAVES.items(), styles, strict=True):
            axes.plot(XS, ys, dashes, color=colour, label=name)
        axes.set_ylim(1, 11)
        axes.legend()

    chart = extract(drawn(paint))
    for name, ys in WAVES.items():
        x, y = points(chart, name)
        assert np.ptp(x) > 9.8 and y == approx(np.interp(x, XS, ys), abs=0.2)


@pytest.mark.parametrize("colour", ["0.72", "gold"])
@pytest.mark.parametrize("slope", [0.15, 0.3, 0.6])
def test_a_pale_curve_keeps_its_course_across_a_dark_one(drawn, slope, colour):
    dark = 5 + 2 * np.sin(0.5 * (XS - 5))
    curves = {"Dark": (dark, "k"), "Pale": (dark + slope * (XS - 5), colour)}

    def paint(axes):
        for name, (ys, own) in curves.items():
            axes.plot(XS, ys, color=own, label=name)
        axes.set_ylim(-1, 11)
        axes.legend()

    chart = extract(drawn(paint))
    for name, (ys, _) in curves.items():
        x, y = points(chart, name)
        assert np.ptp(x) > 9.8 and y == approx(np.interp(x, XS, ys), abs=0.06)


def test_curves_of_one_look_run_straight_through_their_crossings(drawn):
    def paint(axes):
        for name, ys in WAVES.items():
            axes.plot(XS, ys, "k")
            axes.text(10.15, ys[-1], name, va="center")
        axes.spines[["top", "right"]].set_visible(False)

    chart = extract(drawn(paint))
    for name, ys in WAVES.items():
        x, y = points(chart, name)
        assert np.ptp(x) > 9.8 and y == approx(np.interp(x, XS, ys), abs=0.2)


def test_narrow_peaks_keep_their_height_and_a_zero_line_is_no_series(drawn):
    xs, peaks = np.linspace(0, 10, 4000), [(2, 0.9, 0.012), (5, -0.5, 0.03), (7.5, 0.6, 0.1)]
    ys = 0.2 + sum(height / (1 + ((xs - at) / width) ** 2) for at, height, width in peaks)
    chart = extract(drawn(lambda axes: (axes.plot(xs, ys, linewidth=1), axes.axhline(0, color="k"))))
    x, y = points(chart)
    assert len(chart.series) == 1
    for at, height, _ in peaks:
        assert abs(y[abs(x - at) < 0.05] - 0.2).max() == approx(abs(height), abs=0.02)


def test_a_survival_curve_has_both_corners_of_each_step_and_no_censoring_ticks(drawn):
    times, shares = [0, 1.3, 2.4, 4.5, 5.2, 7.7, 10], [1, 0.9, 0.72, 0.6, 0.45, 0.3, 0.3]

    def paint(axes):
        axes.step(times, shares, "k", where="post")
        axes.plot([3.2, 6, 6.6, 9], [0.72, 0.45, 0.45, 0.3], "k|")

    chart = extract(drawn(paint))
    x, y = points(chart)
    assert x == approx(np.repeat(times, 2)[1:-1], abs=0.04)
    assert y == approx(np.repeat(shares[:-1], 2), abs=0.005)
    assert points(sampled(chart, 2))[1] == approx([1, 0.9, 0.72, 0.45, 0.3, 0.3], abs=0.005)


def test_a_curve_that_turns_back_is_one_series_in_drawn_order(drawn):
    turn = np.linspace(-3, 3, 300)
    x, y = points(extract(drawn(lambda axes: axes.plot(turn**3 - 5 * turn, turn))))
    assert (y[0], y[-1]) == approx((-3, 3), abs=0.05) and np.diff(y).min() > -0.05
    assert x == approx(y**3 - 5 * y, abs=0.4)


def test_a_stacked_band_is_its_own_size(drawn):
    years = [2016, 2017, 2018, 2019, 2020]
    sizes = {"Coal": [30, 26, 21, 12, 8], "Gas": [10, 18, 15, 25, 22], "Wind": [5, 8, 16, 20, 33]}

    def paint(axes):
        axes.stackplot(years, *sizes.values(), labels=list(sizes))
        axes.set(xticks=years, ylim=(0, 80))
        axes.legend(loc="upper left")

    chart = extract(drawn(paint))
    assert chart.kind == "area"
    for name, own in sizes.items():
        assert chart.table.column(name) == approx(own, abs=0.6)


def test_a_category_without_a_marker_has_no_value(drawn):
    def paint(axes):
        axes.plot([0, 1, 3, 4, 5, 6], [12, 18, 31, 33, 45, 41], "o-")
        axes.set_xticks(range(7), ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"])

    assert extract(drawn(paint)).table.column("value") == approx([12, 18, None, 31, 33, 45, 41], abs=0.1)


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        ("Nov-10,,Jan-11,", "Nov-10,Dec-10,Jan-11,Feb-11"),
        (",JANUARY,,MARCH", "DECEMBER,JANUARY,FEBRUARY,MARCH"),
        ("Jan 2020,,Jul 2020", "Jan 2020,,Jul 2020"),
        ("May,,Oslo", "May,,Oslo"),
    ],
)
def test_months_between_labels_are_named_where_a_step_is_a_month(labels, names):
    assert months_between(tuple(labels.split(","))) == tuple(names.split(","))


def test_an_upright_rule_and_the_frame_of_the_legend_are_no_part_of_a_curve(drawn):
    xs, made = np.linspace(0, 300, 200), []

    def paint(axes):
        axes.plot(xs, 0.9 * np.exp(-xs / 70), "k", label="Learning")
        axes.axvline(250, color="k")
        axes.legend(loc="upper right", framealpha=1, edgecolor="k", fancybox=False)
        made.append(axes)

    image = drawn(paint)
    layout, (axes,) = locate(image, 1), made
    (left, low), (right, high) = axes.get_legend().get_window_extent().get_points()
    rule, foot = axes.transData.transform((250, axes.get_ylim()[0]))
    strokes = [(left, high), (right, high), (right, low), (left, low), (left, high)], [(rule, low), (rule, foot)]
    for stroke in strokes:
        for start, end in pairwise(layout.move.many([(x, len(image) - y) for x, y in stroke])):
            draw_ridge(layout.heat[Heat.LINE], start, end)
    chart = read_located(layout)
    found = np.array([(chart.position(mark), chart.value(one, mark)) for one in chart.series for mark in one.marks])
    assert found[:, 1] == approx(0.9 * np.exp(-found[:, 0] / 70), abs=0.015)
    assert found[[0, -1], 0] == approx([0, 300], abs=3)


def test_a_narrow_peak_that_the_plots_top_clips_is_no_rule(drawn):
    xs = np.linspace(0, 10, 2000)

    def paint(axes):
        axes.plot(xs, 1 + 100 * np.exp(-(((xs - 4) / 0.03) ** 2)) + 30 * np.exp(-(((xs - 7) / 0.2) ** 2)))
        axes.set_ylim(0, 60)

    assert max(extract(drawn(paint)).table.column("y")) > 55
