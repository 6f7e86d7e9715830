"""Axes and style sheets as papers have them."""

import numpy as np
import pytest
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


@pytest.mark.parametrize(
    "style", ["classic", "ggplot", "bmh", "grayscale", "fivethirtyeight", "dark_background", "seaborn-v0_8-whitegrid"]
)
def test_style_sheets(style):
    with drawing(size=(9, 3.5), style=style, ncols=2) as made:
        made.axes[0].bar(PLACES - 0.2, NORTH, 0.4, yerr=ERRORS, color="C0", label="North")
        made.axes[0].bar(PLACES + 0.2, SOUTH, 0.4, yerr=ERRORS, color="C1", label="South")
        made.axes[0].set(xticks=PLACES, xticklabels=TREES, ylim=(0, 80))
        made.axes[1].plot(X, RISING, "o-", label="Treated")
        made.axes[1].plot(X, FALLING, "s--", label="Control")
        for axes in made.axes:
            axes.legend(loc="upper center")
    bars, lines = made.read_all()
    assert (bars.status, grid(bars)) == ("ok", {"North": near(NORTH, 80), "South": near(SOUTH, 80)})
    assert numbers(bars.table_with_error_bars, "North high", "South low") == near([NORTH + ERRORS, SOUTH - ERRORS], 80)
    assert (lines.status, points(lines)) == ("ok", {"Treated": xy(X, RISING), "Control": xy(X, FALLING)})


def test_categories_in_two_tiers_keep_their_values():
    with drawing() as made:
        made.axes.bar([0, 1, 2.5, 3.5], NORTH, tick_label=["Wet", "Dry"] * 2)
        for place, site in ((0.5, "North"), (3, "South")):
            made.axes.text(place, -0.16, site, ha="center", transform=made.axes.get_xaxis_transform())
    chart = made.read(status=None)
    assert grid(chart) == {"value": near(NORTH, 55)}
    assert chart.status == "check" or len(set(chart.categories)) == 4


def test_a_second_scale_along_the_top_does_not_replace_the_first():
    with drawing() as made:
        made.axes.plot(X, RISING, "o")
        made.axes.secondary_xaxis("top", (lambda x: 24 * x, lambda x: x / 24))
        made.axes.secondary_yaxis("right", (lambda y: 1.8 * y + 32, lambda y: (y - 32) / 1.8))
    assert points(made.read(status=None)) == {"value": xy(X, RISING)}


def test_a_power_in_the_axis_title_is_applied():
    with drawing() as made:
        made.axes.bar(TREES, NORTH)
        made.axes.set_ylabel(r"Cells ($\times 10^5$)")
    chart = made.read()
    assert (chart.y.title.replace(" ", ""), grid(chart)) == ("Cells(×10⁵)", {"value": near(NORTH * 1e5, 55e5)})


def test_a_dose_axis_whose_first_tick_is_a_control_is_not_passed_on_the_scale():
    with drawing() as made:
        made.axes.semilogx([0.01, 0.1, 1, 10, 100], FALLING[:5], "o-")
        made.axes.set_xticks([0.01, 0.1, 1, 10, 100], ["0", "0.1", "1", "10", "100"])
    chart = made.read(status=None)
    assert chart.status == "check" or points(chart) == {"value": xy([0, 0.1, 1, 10, 100], FALLING[:5])}


def test_an_axis_without_tick_marks_or_gridlines_is_read_within_its_uncertainty():
    with drawing() as made:
        made.axes.bar(TREES, NORTH)
        made.axes.tick_params(length=0)
    table = made.read(status=None).long_table
    assert (abs(numbers(table, "value") - NORTH) <= numbers(table, "uncertainty")).all()
    assert numbers(table, "value") == approx(NORTH, abs=0.55)


def test_rows_of_signs_under_the_bars_tell_them_apart_or_need_a_check():
    with drawing(cropped=True) as made:
        made.axes.bar(PLACES, NORTH, tick_label=["−", "+", "−", "+"])
        for place, sign in zip(PLACES, "−−++", strict=True):
            made.axes.text(place, -9, sign, ha="center")
        made.axes.text(-0.7, -4.5, "Drug", ha="right")
        made.axes.text(-0.7, -9, "Light", ha="right")
    chart = made.read(status=None)
    assert grid(chart) == {"value": near(NORTH, 55)}
    assert chart.status == "check" or len(set(chart.categories)) == 4
