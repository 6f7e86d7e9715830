import numpy as np
import pytest
from pytest import approx

from exchart import extract
from exchart.reader.raster.kinds import whiskered_markers
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.locate import locate
from exchart.reader.read import candidate_of
from exchart.reader.verify import verify

NAMES, VALUES = ["Oak", "Elm", "Birch", "Maple"], np.array([30, 22, 45, 18])
DOWN, UP = np.array([3, 5, 8, 4]), np.array([6, 3, 5, 7])


def columns(chart, *names):
    return [chart.table_with_error_bars.column(name) for name in names]


@pytest.mark.parametrize(("way", "error", "cap"), [("bar", "yerr", 6), ("barh", "xerr", 0)])
def test_each_end_of_a_bars_error_is_its_own(drawn, way, error, cap):
    style = {error: [DOWN, UP], "capsize": cap, "color": "0.8", "edgecolor": "k"}
    chart = extract(drawn(lambda axes: getattr(axes, way)(NAMES, VALUES, **style)))
    order = [NAMES.index(name) for name in chart.categories]
    found = columns(chart, "value", "value low", "value high")
    assert np.array(found) == approx(np.array([VALUES, VALUES - DOWN, VALUES + UP])[:, order], abs=0.2)


def test_a_one_sided_error_bar_has_one_end(drawn):
    chart = extract(drawn(lambda axes: axes.bar(NAMES, VALUES, yerr=[0 * UP, UP], color="k")))
    assert columns(chart, "value low", "value high") == [[None] * 4, approx(VALUES + UP, abs=0.25)]


def test_points_have_errors_both_ways_and_low_is_the_lower_value(drawn):
    xs = np.array([12, 27, 46, 63])

    def paint(axes):
        axes.errorbar(xs, VALUES, [DOWN, UP], [UP, DOWN], "ko", capsize=4, lw=1)
        axes.invert_yaxis()

    found = columns(extract(drawn(paint)), "x_low", "x_high", "y_low", "y_high")
    assert np.array(found) == approx(np.array([xs - UP, xs + DOWN, VALUES - DOWN, VALUES + UP]), abs=0.3)


def test_error_bars_that_overlap_keep_their_own_ends(drawn):
    xs, first = np.array([1.2, 2.9, 4.1, 6.3, 7.6]), np.array([10, 14, 19, 17, 22])

    def paint(axes):
        axes.errorbar(xs, first, 4, fmt="ko", capsize=4, lw=1, label="Fed")
        axes.errorbar(xs, first + 5.5, 2.7, fmt="k^", capsize=4, lw=1, label="Fasted", ms=8)
        axes.figure.legend(loc="outside right upper")

    names, ys, lows, highs = map(np.array, columns(extract(drawn(paint)), "series", "y", "y_low", "y_high"))
    assert len(ys) == 10
    assert [highs - ys, ys - lows] == [approx(np.where(names == "Fed", 4, 2.7), abs=0.2)] * 2


def test_bars_without_error_bars_get_none(drawn):
    def paint(axes):
        axes.bar(NAMES, VALUES)
        axes.grid()

    assert [mark.y_error for mark in extract(drawn(paint)).series[0].marks] == [None] * 4


def test_the_cap_on_the_mark_of_a_one_sided_error_bar_is_no_error_in_x(drawn):
    chart = extract(drawn(lambda axes: axes.errorbar([12, 27, 46, 63], VALUES, [0 * UP, UP], fmt="ko", capsize=8)))
    assert [mark.x_error for mark in chart.series[0].marks] == [None] * 4
    assert columns(chart, "y_high") == [approx(VALUES + UP, abs=0.3)]


def test_a_gridline_through_the_marks_is_no_second_half_of_their_error_bars(drawn):
    def paint(axes):
        for shift in (0, 30, 60):
            axes.errorbar([10, 20, 30, 40], VALUES + shift, [0 * UP, UP], fmt="o-", capsize=5, lw=1)
        axes.set_xticks([10, 20, 30, 40])
        axes.grid(color="0.85", lw=1.2)

    errors = [mark.y_error for series in extract(drawn(paint)).series for mark in series.marks]
    assert [(error.low, bool(error.high)) for error in errors] == [(None, True)] * 12


def test_a_marker_on_its_error_bars_is_told_from_the_outlier_of_a_box(drawn):
    xs, samples = np.arange(1, 13), [[1, 10, 11, 12, 13, 14, 15, 16, 17, 26]] * 3
    crosses = drawn(lambda axes: axes.errorbar(xs, 20 - xs + 4 * (xs % 2), 1.4, 0.4, "s", capsize=4, lw=1))
    boxes = drawn(lambda axes: axes.boxplot(samples))
    assert [whiskered_markers(locate(image, 1), []) for image in (crosses, boxes)] == [12, 0]


def test_long_error_bars_that_the_network_overlooks_are_doubted(drawn):
    layout = locate(drawn(lambda axes: axes.errorbar(VALUES, NAMES, xerr=15, fmt="ko")), 1)
    layout.heat[[Heat.WHISKER, Heat.END]] = 0
    reading = candidate_of(layout, None, None)
    chart = verify(reading.chart, reading.reference)
    assert chart.status == "check" and chart.has_issue("error bars", "unexplained ink")


@pytest.mark.parametrize(
    ("look", "grid"),
    [
        ({"fmt": "o-", "color": "tab:blue"}, "-"),
        ({"fmt": "ks", "lw": 0.8, "capsize": 4}, "-"),
        ({"fmt": "ko-", "lw": 0.8}, ":"),
    ],
)
def test_error_bars_on_black_gridlines_keep_their_ends(drawn, look, grid):
    values, arms = np.array([38, 61, 29, 52, 57, 33]), np.array([6, 9, 14, 5, 7, 10])

    def paint(axes):
        axes.errorbar(range(1, 7), values, arms, zorder=3, **look)
        axes.grid(color="k", lw=0.8, ls=grid)
        axes.set(ylim=(0, 100), xlim=(0.3, 6.7))

    long = extract(drawn(paint)).long_table
    assert long.column("low") == approx(values - arms, abs=0.8)
    assert long.column("high") == approx(values + arms, abs=0.8)


@pytest.mark.parametrize("seed", [0, 7, 10, 15])
def test_the_outline_of_a_bar_is_no_lower_end_of_a_short_error_bar(drawn, seed):
    rng = np.random.default_rng(seed)
    places = np.arange(rng.integers(4, 8))
    values, errors = rng.uniform(40, 130, len(places)), rng.uniform(0.8, 2.6, len(places))
    fill, outline = rng.choice(["darkorange", "0.7", "w", "k", "steelblue"]), rng.choice([0.8, 1.2, 1.8])

    def paint(axes):
        axes.bar(list("ABCDEFG")[: len(places)], values, 0.4, color=fill, edgecolor="k", lw=outline)
        axes.vlines(places, values, values + errors, "k", lw=1)
        axes.hlines(values + errors, places - 0.05, places + 0.05, "k", lw=1)

    assert columns(extract(drawn(paint)), "value low") == [[None] * len(places)]
