"""Frames and labels as the figures of papers have them."""

import numpy as np
import pytest
from matplotlib.patches import Polygon
from pytest import approx

from tests.made_drawings import FALLING, NORTH, RISING, SOUTH, TREES, X, drawing, grid, near, points, xy


def test_small_panels_with_two_labels_each_are_told_apart_by_their_boxes():
    with drawing(size=(7, 2), ncols=3, sharey=True) as made:
        made.figure.subplots_adjust(wspace=0.1)
        for axes, values in zip(made.axes, (RISING, FALLING, RISING / 2), strict=True):
            axes.plot(X * 8 - 40, values)
            axes.set(xlim=(-75, 75), xticks=[-40, 40])
    found = [points(chart)["value"] for chart in made.read_all()]
    assert found == [xy(X * 8 - 40, values, 150) for values in (RISING, FALLING, RISING / 2)]


def test_a_frame_whose_stroke_is_one_outline_with_a_seam():
    with drawing(settings={f"axes.spines.{side}": False for side in ("top", "right", "bottom", "left")}) as made:
        made.axes.plot(X, RISING, "o")
        (x, y), corners = (0.5 / 230, 0.5 / 155), np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
        outline = np.vstack([corners + (2 * corners - 1) * (x, y), (corners - (2 * corners - 1) * (x, y))[::-1]])
        made.axes.add_artist(Polygon(outline, color="k", lw=0, transform=made.axes.transAxes, clip_on=False))
    assert points(made.read())["value"] == xy(X, RISING)


def test_one_wrong_label_does_not_cut_an_axis_in_two():
    with drawing() as made:
        made.axes.plot(X, RISING, "o")
        made.axes.set_yticks(range(0, 101, 20), [0, 20, 90, 60, 80, 100])
    assert points(made.read())["value"] == xy(X, RISING)


def test_a_legend_that_is_drawn_twice_has_its_names_once():
    with drawing() as made:
        made.axes.plot(X, RISING, X, FALLING)
        for _ in range(2):
            made.figure.legend(["Rain", "Wind"], loc="upper center", ncols=2, frameon=False)
    assert list(points(made.read(status=None))) == ["Rain", "Wind"]


def test_headings_in_a_column_of_labels_begin_their_names():
    with drawing() as made:
        made.axes.barh([9, 8, 7, 6, 3, 2, 1, 0], [*NORTH, *SOUTH], tick_label=TREES * 2)
        for place, heading in ((10, "North"), (4, "South")):
            made.axes.text(-0.18, place, heading, va="center", transform=made.axes.get_yaxis_transform())
        made.axes.set_ylim(-1, 11)
    assert made.read().categories == tuple(f"{side} {tree}" for side in ("North", "South") for tree in TREES)


def test_numbers_that_start_again_over_a_wrapped_lower_tier_are_names():
    with drawing(size=(5, 4)) as made:
        made.figure.subplots_adjust(bottom=0.25)
        made.axes.bar([0, 1, 2, 3, 5, 6, 7, 8], [*NORTH, *SOUTH], tick_label=[1, 2, 3, 4] * 2)
        made.axes.tick_params("x", length=0)
        for place, name in ((1.5, "Patient\n200"), (6.5, "Patient\n206")):
            made.axes.text(place, -0.09, name, ha="center", va="top", transform=made.axes.get_xaxis_transform())
    assert made.read().categories == tuple(f"Patient {one} {visit}" for one in (200, 206) for visit in range(1, 5))


def test_notes_inside_the_panel_above_are_not_its_neighbours_labels():
    with drawing(size=(4.5, 4.5), nrows=2, sharex=True) as made:
        made.figure.subplots_adjust(hspace=0.08)
        for axes, values in zip(made.axes, (NORTH, SOUTH), strict=True):
            axes.bar(TREES, values)
            axes.set_ylim(-12, 60)
            axes.tick_params("x", rotation=45)
        for place in range(4):
            made.axes[0].text(place, -10, f"{place + 3}ms", ha="center")
    assert [chart.categories for chart in made.read_all()] == [tuple(TREES)] * 2


def test_the_timeline_of_a_study_is_no_chart():
    with drawing(size=(6, 1.4)) as made:
        made.axes.barh(["Mice", "Mice"], [7, 14], left=[0, 7], color=["grey", "red"])
        made.axes.set_xticks([0, 7, 14, 21])
    assert not any(mark.origin == "vector" for chart in made.read_all() for one in chart.series for mark in one.marks)


@pytest.mark.parametrize("labels", [["0", "7", "14", "adult"], ["0", "0.25", "0.5", "1"]])
def test_a_line_at_even_steps_keeps_its_labels(labels):
    with drawing() as made:
        made.axes.plot(labels, NORTH, "o-")
    chart = made.read()
    assert (chart.categories, grid(chart)["value"]) == (tuple(labels), near(NORTH))


def test_a_power_whose_minus_is_named_as_a_level_one():
    with drawing() as made:
        made.axes.plot(X, RISING / 25, "o")
        made.axes.set_yticks(range(5), ["10-³", "10-²", "10-¹", "10⁰", "10¹"])
    assert np.log10(points(made.read())["value"][1]) == approx(RISING / 25 - 3, abs=1e-3)
