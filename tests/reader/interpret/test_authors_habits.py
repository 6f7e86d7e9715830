"""Ways of drawing that authors are fond of, each of which can pass for something else."""

import numpy as np
import pytest
from matplotlib.patches import Ellipse, Rectangle

from tests.made_drawings import ERRORS, FALLING, NORTH, RISING, SOUTH, TREES, X, drawing, grid, near, points, xy

FINE = np.linspace(0, 10, 200)


def test_a_curve_that_runs_on_unseen_through_the_next_panel_stays_in_its_own():
    with drawing(size=(6, 2.5), ncols=2) as made:
        for axes, values in zip(made.axes, (RISING, FALLING), strict=True):
            axes.plot(X, values, label="near")
            axes.set(xlim=(0, 10), ylim=(0, 100))
        made.axes[1].plot([-14, -7, 0.5, 4, 9], [50, 60, 20, 30, 10], label="far")
        made.axes[1].legend()
    assert [list(points(chart)) for chart in made.read_all()] == [["value"], ["near", "far"]]


def test_an_error_bar_near_the_next_panel_is_not_that_panels_frame():
    with drawing(size=(5, 2.5), ncols=2, sharey=True) as made:
        made.figure.subplots_adjust(wspace=0)
        for axes in made.axes:
            axes.errorbar(TREES, NORTH, 4 * ERRORS, fmt="ko-", capsize=2)
    for chart in made.read_all():
        assert points(chart, "high")["value"] == near([NORTH + 4 * ERRORS])


def test_roc_curves_of_few_steps_are_not_each_others_error_bars():
    curves = {"Blood": [0, 0.4, 0.4, 0.8, 0.8, 1, 1], "Stool": [0, 0.6, 0.6, 0.7, 0.7, 1, 1]}
    x = [0, 0, 0.25, 0.25, 0.5, 0.5, 1]
    with drawing() as made:
        for name, y in curves.items():
            made.axes.plot(x, y, label=name)
        made.axes.plot([0, 0.25, 0.5, 1], [0, 0.5, 0.9, 1], label="Both")
        made.axes.legend()
    chart = made.read()
    assert not chart.has_error_bars
    assert {name: points(chart)[name] for name in curves} == {name: xy(x, y) for name, y in curves.items()}


def test_series_that_are_set_side_by_side_have_the_x_of_their_label():
    weeks = np.array([0, 4, 8, 12])
    with drawing() as made:
        made.axes.errorbar(weeks - 0.3, NORTH, ERRORS, fmt="o-", label="North")
        made.axes.errorbar(weeks + 0.3, SOUTH, ERRORS, fmt="s-", label="South")
        made.axes.set_xticks(weeks)
        made.axes.legend()
    assert points(made.read()) == {"North": xy(weeks, NORTH), "South": xy(weeks, SOUTH)}


def test_the_bar_of_a_dumbbell_is_no_error_bar():
    with drawing() as made:
        made.axes.hlines(X[:4], SOUTH, NORTH, "grey")
        for name, values in (("North", NORTH), ("South", SOUTH)):
            made.axes.plot(values, X[:4], "o", label=name)
        made.axes.legend()
    assert not made.read().has_error_bars


def test_a_smooth_curve_with_a_marker_every_so_often_is_given_whole():
    with drawing() as made:
        made.axes.plot(FINE, 1 - np.exp(-FINE), marker="o", markevery=40)
    x, y = points(made.read())["value"]
    assert np.interp([1, 10], x, y) == pytest.approx([1 - np.exp(-1), 1], abs=0.003)


def test_a_model_with_a_key_of_its_own_is_not_the_line_of_the_markers_on_it():
    with drawing() as made:
        made.axes.plot(X, X**0.5, "o", label="Measured")
        made.axes.plot(FINE, FINE**0.5, label="Theory")
        made.axes.legend()
    assert set(points(made.read())) == {"Measured", "Theory"}


@pytest.mark.parametrize(("name", "is_data"), [("Oracle", True), ("Chance level", False)])
def test_a_level_line_among_methods_is_one_of_them_unless_its_name_says_otherwise(name, is_data):
    with drawing() as made:
        made.axes.plot(X, RISING, label="Ours")
        made.axes.plot(X, FALLING, label="Theirs")
        made.axes.axhline(95, color="k", linestyle="--", label=name)
        made.axes.legend()
    assert (name in points(made.read())) == is_data


def test_a_line_that_leaves_the_plot_and_comes_back_in_another_piece_is_one_series():
    with drawing() as made:
        made.axes.plot([6, 7, 8, 9], [130, 60, 40, 50], "k")
        made.axes.plot([1, 2, 3, 4], [20, 10, 50, 130], "k")
        made.axes.set(ylim=(0, 100), xticks=[0, 5, 10])
    assert len(made.read().series) == 1


def test_what_is_drawn_again_in_the_same_places_counts_once():
    with drawing() as made:
        made.axes.plot(X, RISING, "k.")
        made.axes.plot(X[:4], RISING[:4], "rs", label="Early")
        made.axes.plot(X[4:], RISING[4:], "bs", label="Late")
        made.axes.legend()
    assert points(made.read()) == {"Early": xy(X[:4], RISING[:4]), "Late": xy(X[4:], RISING[4:])}


def test_the_ellipse_round_a_cluster_is_no_data():
    with drawing() as made:
        made.axes.add_patch(Ellipse((5, 48), 12, 120, angle=-4, alpha=0.2))
        made.axes.plot(X, RISING, "o")
    assert points(made.read())["value"] == xy(X, RISING)


def test_the_box_and_the_lines_of_a_zoom_are_no_data():
    with drawing() as made:
        made.axes.plot(X, RISING)
        made.axes.set_ylim(0, 200)
        inset = made.axes.inset_axes((0.2, 0.6, 0.35, 0.35))
        inset.plot(X[:3], RISING[:3])
        made.axes.indicate_inset_zoom(inset)
    assert [points(chart)["value"] for chart in made.read_all()] == [xy(X, RISING), xy(X[:3], RISING[:3])]


def test_the_strip_over_a_facet_is_its_title_and_not_the_labels_of_the_one_above():
    with drawing(size=(4, 4.5), nrows=2, sharex=True) as made:
        made.figure.subplots_adjust(hspace=0.14)
        for axes, title, values in zip(made.axes, ("site = North", "site = South"), (NORTH, SOUTH), strict=True):
            axes.plot(TREES[:3], values[:3], "o-")
            axes.add_patch(Rectangle((0, 1), 1, 0.14, fc="0.9", ec="k", transform=axes.transAxes, clip_on=False))
            axes.text(0.5, 1.07, title, ha="center", va="center", transform=axes.transAxes)
    found = [(chart.title, chart.categories, grid(chart)["value"]) for chart in made.read_all()]
    assert found == [
        ("site = North", tuple(TREES[:3]), near(NORTH[:3])),
        ("site = South", tuple(TREES[:3]), near(SOUTH[:3])),
    ]


def test_tick_labels_that_touch_are_read_one_by_one():
    with drawing(size=(2.45, 2)) as made:
        made.axes.plot(X / 200, RISING, "o")
        made.axes.set(xlim=(0, 0.05), xticks=np.arange(6) / 100)
    assert points(made.read())["value"] == xy(X / 200, RISING, 0.05)


def test_a_label_that_is_turned_to_fit_is_one_of_the_row():
    with drawing() as made:
        made.axes.bar(TREES, NORTH)
        made.axes.get_xticklabels()[2].set(rotation=30, size=7)
    assert made.read().categories == tuple(TREES)


def test_markers_of_three_arms_are_no_error_bars():
    with drawing() as made:
        made.axes.plot(X, RISING, "1-")
    chart = made.read()
    assert not chart.has_error_bars and points(chart)["value"] == xy(X, RISING)


def test_the_shaded_tail_of_a_curve_is_no_series():
    with drawing() as made:
        made.axes.plot(FINE, height := np.exp(-((FINE - 5) ** 2) / 4), "k")
        made.axes.fill_between(FINE, height, where=FINE > 6)
    assert [one.kind for one in made.read().series] == [None]


def test_single_runs_round_their_mean_are_not_its_band():
    with drawing() as made:
        for shift in (-9, -6, -3, 3, 6, 9):
            made.axes.plot(X, RISING + shift, color="0.7", lw=0.5)
        made.axes.plot(X, RISING, "k", lw=2)
    chart = made.read(status="check")
    assert len(chart.series) == 7 and not chart.has_error_bars


def test_bars_over_an_axis_that_is_broken_without_a_sign_are_one_chart():
    with drawing(nrows=2, sharex=True, settings={"axes.spines.top": False, "axes.spines.right": False}) as made:
        made.figure.subplots_adjust(hspace=0.08)
        for axes, limits in zip(made.axes, ((60, 100), (0, 5)), strict=True):
            axes.bar(TREES, [2.5, 3.5, 90, 70])
            axes.set_ylim(limits)
        made.axes[0].spines.bottom.set_visible(False)
        made.axes[0].tick_params(bottom=False)
    assert grid(made.read())["value"] == near([2.5, 3.5, 90, 70])


@pytest.mark.parametrize("floor", [True, False])
def test_bars_without_an_axis_do_not_take_that_of_the_panel_beside_them(floor):
    with drawing(size=(7, 2.8), ncols=2) as made:
        made.axes[0].plot(X, RISING)
        made.axes[1].bar_label(made.axes[1].bar(TREES, NORTH), fmt="%.1f")
        made.axes[1].set_yticks([])
        made.axes[1].spines[["left", "top", "right"]].set_visible(False)
        made.axes[1].spines.bottom.set_visible(floor)
    assert grid(made.read_all()[1])["value"] == pytest.approx(NORTH, abs=0.1)
