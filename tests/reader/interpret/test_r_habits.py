"""What ggplot2 and the packages built on it draw, redrawn so that each habit stands alone."""

import numpy as np
import pytest
from matplotlib.patches import Rectangle

from tests.made_drawings import ERRORS, NORTH, RISING, SOUTH, TREES, X, drawing, grid, near, numbers, points, xy

PLACES = np.arange(4)


def box(axes, place, median, reach=9.0, width=0.6):
    if reach:
        for side in (-1, 1):
            axes.plot([place, place], [median + 4 * side, median + reach * side], "k", solid_capstyle="butt")
    axes.add_patch(Rectangle((place - width / 2, median - 4), width, 8, fc="w", ec="k"))
    axes.plot([place - width / 2, place + width / 2], [median, median], "k", lw=2, solid_capstyle="butt")


def name_places(axes, top=100):
    axes.set(xticks=PLACES, xticklabels=TREES, xlim=(-0.6, 3.6), ylim=(0, top))


def medians(chart):
    long = chart.long_table
    return [value for value, own in zip(long.column("value"), long.column("statistic"), strict=True) if own == "median"]


def test_boxes_under_more_brackets_than_boxes():
    with drawing() as made:
        for place, median in zip(PLACES, NORTH, strict=True):
            box(made.axes, place, median)
        for row, (left, right) in enumerate([(0, 1), (1, 2), (2, 3), (0, 2), (0, 3)]):
            made.axes.plot([left, left, right, right], np.array([0, 3, 3, 0]) + 66 + 6 * row, "k", lw=0.6)
            made.axes.text((left + right) / 2, 68.3 + 6 * row, "*", ha="center")
        name_places(made.axes)
    chart = made.read(status=None)
    assert (chart.kind, medians(chart)) == ("box", near(NORTH))


def test_a_box_without_whiskers_among_others():
    with drawing() as made:
        for place, median in zip(PLACES, NORTH, strict=True):
            box(made.axes, place, median, 0 if place == 2 else 9)
        name_places(made.axes)
    assert medians(made.read()) == near(NORTH)


def test_error_bars_that_leave_room_round_their_markers():
    with drawing() as made:
        made.axes.plot(PLACES, NORTH, "ko-", mfc="w", ms=4)
        for side in (-1, 1):
            made.axes.vlines(PLACES, NORTH + 3.5 * side, NORTH + 4 * ERRORS * side, "k")
            made.axes.hlines(NORTH + 4 * ERRORS * side, PLACES - 0.07, PLACES + 0.07, "k")
        name_places(made.axes)
    assert numbers(made.read().long_table, "low", "high") == near([NORTH - 4 * ERRORS, NORTH + 4 * ERRORS])


def test_a_dot_on_each_bar_is_part_of_its_error_bar():
    with drawing() as made:
        made.axes.bar(PLACES, NORTH, color="0.7")
        made.axes.errorbar(PLACES, NORTH, ERRORS, fmt="ko")
        name_places(made.axes)
    chart = made.read()
    assert (list(grid(chart).values()), numbers(chart.long_table, "high")) == ([near(NORTH)], near(NORTH + ERRORS))


def test_letters_of_significance_beside_markers_name_no_series():
    with drawing() as made:
        made.axes.plot(PLACES, NORTH, "o", color="C0")
        made.axes.plot(PLACES, SOUTH + 19, "s", color="C1")
        for place, letters in enumerate([("a", "b"), ("ab", "c"), ("b", "bc"), ("a", "a")]):
            made.axes.text(place + 0.15, NORTH[place], letters[0], va="center")
            made.axes.text(place + 0.15, SOUTH[place] + 19, letters[1], va="center")
        name_places(made.axes)
    assert [(series.name, len(series.marks)) for series in made.read(status=None).series] == [("", 4)] * 2


def test_estimates_beside_a_forest_plot_are_no_legend():
    with drawing(size=(5, 2)) as made:
        made.figure.subplots_adjust(right=0.62)
        values = np.array([8.7, 8.9, 8.6, 8.8])
        for place, value in zip(PLACES, values, strict=True):
            made.axes.plot([value - 0.8, value + 0.8], [place, place], "k")
            made.axes.plot([value], [place], "ks", ms=3 + place)
            made.axes.text(10.2, place, f"{value:.2f} [{value - 0.8:.2f}, {value + 0.8:.2f}]", va="center")
        made.axes.set(yticks=PLACES, yticklabels=TREES, xlim=(0, 10), ylim=(-0.6, 3.6))
        made.axes.spines[["top", "right"]].set_visible(False)
    assert list(grid(made.read(status=None)).values()) == [near(values[::-1], 10)]


@pytest.mark.parametrize("spines", [("left", "bottom"), ()])
def test_facets_without_frames_whose_numbers_run_on(spines):
    with drawing(size=(6.5, 2.6), ncols=2) as made:
        for start, axes in zip((0, 12), made.axes, strict=True):
            axes.set_position([0.1 + 0.45 * start / 12, 0.2, 0.45 * 11 / 12 - 0.02, 0.7])
            axes.plot(X + start, RISING / (1 + start / 12), "o")
            axes.set(
                xlim=(start - 0.3, start - 0.3 + 12 * (0.45 * 11 / 12 - 0.02) / 0.45),
                xticks=start + np.arange(0, 10, 3),
                ylim=(0, 100 / (1 + start / 12)),
            )
            axes.grid(not spines)
            axes.tick_params(length=3 if spines else 0)
            axes.spines[[side for side in axes.spines if side not in spines]].set_visible(False)
    read = [[*points(chart).values()] for chart in made.read_all()]
    assert read == [[xy(X, RISING)], [xy(X + 12, RISING / 2)]]
