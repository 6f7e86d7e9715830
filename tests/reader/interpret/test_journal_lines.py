"""Lines and points as papers draw them."""

import numpy as np
import pytest
from matplotlib import patheffects
from pytest import approx

from tests.made_drawings import (
    ERRORS,
    FALLING,
    NORTH,
    RISING,
    SOUTH,
    TREES,
    X,
    drawing,
    grid,
    near,
    numbers,
    points,
    xy,
)

PLACES = np.arange(4)
DAYS = np.array([0, 7, 14, 21])


def test_a_curve_with_a_marker_at_every_tenth_vertex_keeps_them_all():
    x = np.linspace(0, 10, 101)
    curves = {"Fast": 90 * (1 - np.exp(-x / 2)), "Slow": 50 + 30 * np.sin(x)}
    with drawing() as made:
        for (name, y), marker in zip(curves.items(), "os", strict=True):
            made.axes.plot(x, y, marker=marker, markevery=(3, 10), label=name)
        made.axes.legend()
    assert points(made.read()) == {name: xy(x, y) for name, y in curves.items()}


@pytest.mark.parametrize("look", ["o", "o-"])
def test_dodged_points_are_in_their_categories(look):
    with drawing() as made:
        made.axes.errorbar(PLACES - 0.12, NORTH, ERRORS, fmt=look, capsize=3, label="North")
        made.axes.errorbar(PLACES + 0.12, SOUTH, ERRORS, fmt=look, capsize=3, label="South")
        made.axes.set_xticks(PLACES, TREES)
        made.axes.legend()
    chart = made.read()
    assert (chart.categories, grid(chart)) == (tuple(TREES), {"North": near(NORTH, 50), "South": near(SOUTH, 50)})
    assert numbers(chart.table_with_error_bars, "North high", "South low") == near([NORTH + ERRORS, SOUTH - ERRORS], 50)


def test_a_time_course_with_error_bars_that_point_away_from_each_other():
    with drawing() as made:
        made.axes.errorbar(DAYS, NORTH + 20, [0 * ERRORS, ERRORS], fmt="ko-", capsize=3, label="Treated")
        made.axes.errorbar(DAYS, SOUTH, [ERRORS, 0 * ERRORS], fmt="ko-", mfc="w", capsize=3, label="Control")
        made.axes.set_xticks(DAYS)
        made.axes.legend(frameon=False)
    assert points(made.read(), "value", "low", "high") == {
        "Treated": near([NORTH + 20, np.nan * NORTH, NORTH + 20 + ERRORS], 70),
        "Control": near([SOUTH, SOUTH - ERRORS, np.nan * SOUTH], 70),
    }


def test_lollipops_have_no_error_bars():
    with drawing() as made:
        made.axes.vlines(TREES, 0, NORTH)
        made.axes.plot(TREES, NORTH, "o")
        made.axes.set_ylim(0, 60)
    chart = made.read(status=None)
    assert grid(chart) == {"value": near(NORTH, 60)}
    assert chart.status == "check" or not chart.has_error_bars


def test_a_forest_plot():
    odds = NORTH / 30
    with drawing() as made:
        made.axes.errorbar(odds, TREES, xerr=[odds * 0.3, odds * 0.5], fmt="ks")
        made.axes.axvline(1, color="0.5", linestyle="--")
        made.axes.set_xscale("log")
        made.axes.set_xticks([0.5, 1, 2], ["0.5", "1", "2"])
        made.axes.minorticks_off()
        made.axes.invert_yaxis()
    chart = made.read()
    table = chart.table_with_error_bars
    assert chart.categories == tuple(TREES)
    assert numbers(table, "value", "value low", "value high") == approx(np.outer([1, 0.7, 1.5], odds), rel=2e-4)


def test_a_curve_that_is_filled_to_the_axis_has_no_error_bars():
    with drawing() as made:
        made.axes.plot(X, RISING)
        made.axes.fill_between(X, RISING, alpha=0.3)
    chart = made.read()
    assert (points(chart), chart.has_error_bars) == ({"value": xy(X, RISING)}, False)


def test_filled_curves_that_overlap_are_not_a_stack():
    with drawing() as made:
        made.axes.fill_between(X, RISING + FALLING / 2, alpha=0.4, label="All")
        made.axes.fill_between(X, FALLING / 2, alpha=0.4, label="Sick")
        made.axes.legend()
    assert points(made.read()) == {"All": xy(X, RISING + FALLING / 2), "Sick": xy(X, FALLING / 2)}


def test_a_smooth_model_that_the_legend_names_is_not_lost():
    along = np.linspace(0, 10, 80)
    with drawing() as made:
        made.axes.plot(X, RISING, "ko", label="Observed")
        made.axes.plot(along, 10 + 0.8 * along**2, label="Simulated")
        made.axes.legend()
    assert points(made.read()) == {"Observed": xy(X, RISING), "Simulated": xy(along, 10 + 0.8 * along**2)}


def test_straight_lines_that_the_legend_names_are_data():
    with drawing() as made:
        for slope in (0, 4, 9):
            made.axes.plot([0.4, 9.7], [5 + 0.4 * slope, 5 + 9.7 * slope], label=f"k = {slope}")
        made.axes.legend()
    assert points(made.read()) == {f"k = {k}": xy([0.4, 9.7], [5 + 0.4 * k, 5 + 9.7 * k]) for k in (0, 4, 9)}


def test_points_that_each_have_a_label():
    with drawing() as made:
        made.axes.scatter(X, RISING)
        for x, y, name in zip(X, RISING, [*TREES, "12", "7", "B", "Fir"], strict=True):
            made.axes.annotate(name, (x, y), (4, 4), textcoords="offset points")
    assert points(made.read()) == {"value": xy(X, RISING)}


def test_points_on_a_colour_scale_are_one_series():
    with drawing() as made:
        made.figure.colorbar(made.axes.scatter(X, RISING, c=FALLING))
    assert points(chart := made.read()) == {"value": xy(X, RISING)}
    assert chart.table.column("colour") == near(FALLING, 10_000)


def test_a_bracket_over_a_time_course_is_no_series():
    with drawing() as made:
        made.axes.plot(X, RISING, "ko-", label="Treated")
        made.axes.plot(X, FALLING, "ks--", label="Control")
        made.axes.plot([10.1, 10.3, 10.3, 10.1], [7.5, 7.5, 88.5, 88.5], "k", linewidth=0.8)
        made.axes.text(10.4, 48, "**")
        made.axes.plot([1, 4], [3, 3], "k", linewidth=4)
        made.axes.text(2.5, 6, "Drug", ha="center")
        made.axes.legend(loc="upper center")
    assert points(made.read()) == {"Treated": xy(X, RISING), "Control": xy(X, FALLING)}


def test_dashed_limits_round_a_fit_are_no_data():
    along = np.linspace(0, 10, 50)
    with drawing() as made:
        made.axes.plot(X, RISING, "ko")
        for side, look in ((-1, "k--"), (0, "k-"), (1, "k--")):
            made.axes.plot(along, 8 + 7.7 * along + side * np.hypot(9, 2 * (along - 5)), look)
    assert points(made.read()) == {"value": xy(X, RISING)}


def test_a_jagged_line_beside_markers_is_not_dropped_as_a_fit():
    along, noise = np.linspace(0, 10, 40), np.random.default_rng(0).normal(50, 12, 40)
    with drawing() as made:
        made.axes.plot(X, RISING, "o")
        made.axes.plot(along, noise)
    chart = made.read(status=None)
    assert chart.status == "check" or len(chart.series) == 2


def test_paired_points_keep_their_pairs():
    with drawing() as made:
        made.axes.plot(["Before", "After"], [RISING, FALLING], "ko-")
        made.axes.margins(0.4, 0.1)
    assert grid(chart := made.read()) == {"value": near([*RISING, *FALLING])}
    assert chart.series[0].paired


def test_a_forecast_that_goes_on_from_its_line_is_a_series_of_its_own():
    with drawing() as made:
        made.axes.plot(X[:5], RISING[:5], "C0-", label="Recorded")
        made.axes.plot(X[4:], RISING[4:], "C0--", label="Forecast")
        made.axes.fill_between(X[4:], RISING[4:] - 5, RISING[4:] + 5, alpha=0.2, label="95% CI")
        made.axes.legend()
    assert points(made.read()) == {"Recorded": xy(X[:5], RISING[:5]), "Forecast": xy(X[4:], RISING[4:])}


def test_a_ring_round_a_point_is_no_second_point():
    with drawing() as made:
        made.axes.plot(X, RISING, "o", label="Trials")
        made.axes.plot(X[5], RISING[5], "ro", markersize=16, fillstyle="none")
        made.axes.legend()
    chart = made.read(status=None)
    assert chart.status == "check" or points(chart) == {"Trials": xy(X, RISING)}


def test_half_filled_markers_are_not_passed_as_two_points():
    with drawing() as made:
        made.axes.plot(X, RISING, "ko", fillstyle="left", markersize=8, markerfacecoloralt="w")
    chart = made.read(status=None)
    assert chart.status == "check" or points(chart) == {"value": xy(X, RISING)}


def test_a_line_with_a_halo_is_not_passed_as_two():
    with drawing() as made:
        made.axes.plot(X, RISING, path_effects=[patheffects.withStroke(linewidth=4, foreground="k")], label="Treated")
        made.axes.plot(X, FALLING, path_effects=[patheffects.withStroke(linewidth=4, foreground="w")], label="Control")
        made.axes.legend(loc="upper center")
    chart = made.read(status=None)
    assert chart.status == "check" or points(chart) == {"Treated": xy(X, RISING), "Control": xy(X, FALLING)}
