"""Error bars and bands belong to their marks, and are no series."""

import numpy as np
import pytest

from tests.made_drawings import ERRORS, FALLING, NORTH, RISING, SOUTH, TREES, X, drawing, near, numbers, points, xy

SPREAD = np.array([3.1, 5.72, 4.45, 6.38, 2.94, 7.06, 5.21, 4.83])
NONE = np.full(4, np.nan)


def ends(chart, name="value"):
    return numbers(chart.table_with_error_bars, name, f"{name} low", f"{name} high")


@pytest.mark.parametrize("form", ["truetype", "svg"])
@pytest.mark.parametrize("cap", [0, 4])
def test_on_grouped_bars(form, cap):
    with drawing(form) as made:
        made.axes.bar(np.arange(4) - 0.2, NORTH, 0.4, yerr=ERRORS, capsize=cap, label="North")
        made.axes.bar(np.arange(4) + 0.2, SOUTH, 0.4, yerr=[ERRORS, 2 * ERRORS], capsize=cap, label="South")
        made.axes.set_xticks(range(4), TREES)
        made.axes.legend()
    chart = made.read()
    assert ends(chart, "North") == near([NORTH, NORTH - ERRORS, NORTH + ERRORS], 60)
    assert ends(chart, "South") == near([SOUTH, SOUTH - ERRORS, SOUTH + 2 * ERRORS], 60)


def test_on_horizontal_bars():
    with drawing() as made:
        made.axes.barh(TREES, NORTH, xerr=ERRORS, capsize=3)
        made.axes.invert_yaxis()
    assert ends(made.read()) == near([NORTH, NORTH - ERRORS, NORTH + ERRORS], 60)


def test_on_stacked_bars_they_count_from_the_segments_base():
    with drawing() as made:
        made.axes.bar(TREES, NORTH, yerr=ERRORS, capsize=3, label="North")
        made.axes.bar(TREES, SOUTH, bottom=NORTH, yerr=ERRORS / 2, capsize=3, label="South")
        made.axes.legend()
    chart = made.read()
    assert ends(chart, "North") == near([NORTH, NORTH - ERRORS, NORTH + ERRORS])
    assert ends(chart, "South") == near([SOUTH, SOUTH - ERRORS / 2, SOUTH + ERRORS / 2])


@pytest.mark.parametrize("cap", [0, 4])
def test_a_one_sided_bar_gets_no_second_arm(cap):
    with drawing() as made:
        made.axes.bar(TREES, NORTH, color="0.7", edgecolor="k", yerr=[0 * ERRORS, ERRORS], capsize=cap)
    assert ends(made.read()) == near([NORTH, NONE, NORTH + ERRORS], 60)


def test_one_sided_bars_point_away_from_zero():
    values = NORTH * [1, -1, 1, -1]
    with drawing() as made:
        made.axes.bar(TREES, values, yerr=[ERRORS * (values < 0), ERRORS * (values > 0)], capsize=4)
    low, high = np.where(values < 0, values - ERRORS, np.nan), np.where(values > 0, values + ERRORS, np.nan)
    assert ends(made.read()) == near([values, low, high])


@pytest.mark.parametrize("look", ["o", "s-", "-"])
@pytest.mark.parametrize("cap", [0, 3])
def test_on_points(look, cap):
    with drawing() as made:
        made.axes.errorbar(X, RISING, [SPREAD, SPREAD / 2], fmt=look, capsize=cap)
    assert points(made.read(), "value", "low", "high") == {
        "value": near([RISING, RISING - SPREAD, RISING + SPREAD / 2])
    }


def test_both_ways():
    with drawing() as made:
        made.axes.errorbar(X, RISING, SPREAD, SPREAD / 12, "o", capsize=2)
    table = made.read().table_with_error_bars
    assert numbers(table, "y", "y_low", "y_high") == near([RISING, RISING - SPREAD, RISING + SPREAD])
    assert numbers(table, "x", "x_low", "x_high") == near([X, X - SPREAD / 12, X + SPREAD / 12], 10)


@pytest.mark.parametrize("colour", [None, "k"])
def test_bars_that_overlap_stay_with_their_own_series(colour):
    with drawing() as made:
        made.axes.errorbar(X, RISING, 2 * SPREAD, fmt="o-", capsize=3, color=colour, label="Treated")
        made.axes.errorbar(X, RISING + 7, SPREAD, fmt="s--", capsize=3, color=colour, label="Control")
        made.axes.legend()
    assert points(made.read(), "value", "low", "high") == {
        "Treated": near([RISING, RISING - 2 * SPREAD, RISING + 2 * SPREAD]),
        "Control": near([RISING + 7, RISING + 7 - SPREAD, RISING + 7 + SPREAD]),
    }


@pytest.mark.parametrize("form", ["truetype", "svg"])
def test_a_band_is_its_curves_error_bars(form):
    with drawing(form) as made:
        for name, values in (("Treated", RISING), ("Control", FALLING)):
            made.axes.plot(X, values, label=name)
            made.axes.fill_between(X, values - SPREAD, values + 2 * SPREAD, alpha=0.25)
        made.axes.legend(loc="upper center")
    chart = made.read()
    assert points(chart) == {"Treated": xy(X, RISING), "Control": xy(X, FALLING)}
    assert points(chart, "low", "high") == {
        "Treated": near([RISING - SPREAD, RISING + 2 * SPREAD]),
        "Control": near([FALLING - SPREAD, FALLING + 2 * SPREAD]),
    }


@pytest.mark.parametrize("cap", [0, 3])
def test_a_bar_that_lies_on_the_frame(cap):
    with drawing() as made:
        made.axes.errorbar(X, RISING, SPREAD, fmt="o-", capsize=cap)
        made.axes.set_xlim(X[0], X[-1])
    assert points(made.read(), "low", "high") == {"value": near([RISING - SPREAD, RISING + SPREAD])}


@pytest.mark.parametrize("cap", [0, 3])
def test_bars_that_are_shorter_than_a_marker_or_a_cap(cap):
    errors = np.array([0.2, 4.58, 0.45, 0.9])
    with drawing(size=(8, 3.2), ncols=2) as made:
        made.axes[0].bar(TREES, NORTH, yerr=errors, capsize=cap)
        made.axes[1].errorbar(TREES, NORTH, errors, fmt="o", capsize=cap)
    assert [ends(chart) for chart in made.read_all()] == [near([NORTH, NORTH - errors, NORTH + errors], 50)] * 2


def test_gridlines_through_the_marks_are_no_error_bars():
    with drawing() as made:
        made.axes.errorbar(TREES, NORTH, [0 * ERRORS, ERRORS], fmt="ko-")
        made.axes.grid(color="k", linestyle="--")
    assert ends(made.read()) == near([NORTH, NONE, NORTH + ERRORS], 45)
