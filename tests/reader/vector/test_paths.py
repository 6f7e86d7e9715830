"""What a file's paths hold: hidden marks are data, and clipped or masked ones are not."""

import numpy as np
import pytest
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path
from pytest import approx

from tests.made_drawings import FALLING, NORTH, RISING, TREES, X, drawing, grid, near, points, xy

each_format = pytest.mark.parametrize("form", ["truetype", "svg"])


@pytest.mark.parametrize("marker", "os^v<>Dd+x*phPX.")
def test_a_marker_of_any_shape_is_at_its_value(marker):
    with drawing() as made:
        made.axes.plot(X, RISING, marker, markersize=8)
    assert points(made.read()) == {"value": xy(X, RISING)}


@pytest.mark.parametrize("marker", "^*p")
@pytest.mark.parametrize(("form", "count"), [("svg", 8), ("truetype", 3)])
def test_a_lopsided_marker_of_a_scatter_is_at_its_value(marker, form, count):
    with drawing(form) as made:
        made.axes.scatter(X[:count], RISING[:count], 60, marker=marker)
        made.axes.set(xlim=(0, 10), ylim=(0, 100))
    assert points(made.read()) == {"value": xy(X[:count], RISING[:count])}


@each_format
def test_every_marker_of_a_crowd_is_found(form):
    x, y = np.sort(np.random.default_rng(0).normal(5, 1, 450)), np.random.default_rng(1).normal(50, 10, 450)
    with drawing(form) as made:
        made.axes.scatter(x, y, 60, edgecolors="w")
    assert points(made.read()) == {"value": xy(x, y, 7, 60)}


@each_format
def test_markers_under_other_markers_are_data(form):
    over = np.where(X < 5, RISING, FALLING)
    with drawing(form) as made:
        made.axes.plot(X, RISING, "o", markersize=4, label="Under")
        made.axes.plot(X, over, "ks", markersize=11, markerfacecolor="w", label="Over")
        made.axes.legend()
    assert points(made.read()) == {"Under": xy(X, RISING), "Over": xy(X, over)}


def test_two_markers_at_one_place_are_two_points():
    x, y = np.insert(X, 2, X[2]), np.insert(RISING, 2, RISING[2])
    with drawing() as made:
        made.axes.scatter(x, y)
    assert points(made.read()) == {"value": xy(x, y)}


def test_a_line_under_another_is_data():
    with drawing() as made:
        made.axes.plot(X, RISING, label="Under")
        made.axes.plot(X, RISING, linewidth=3, label="Over")
        made.axes.legend()
    assert points(made.read()) == {"Under": xy(X, RISING), "Over": xy(X, RISING)}


@each_format
def test_curves_of_one_look_keep_their_own_vertices_where_they_cross(form):
    x = np.linspace(0, 10, 101)
    waves = [50 + 40 * np.sin(x + phase) for phase in (0, 0.4, 3)]
    with drawing(form) as made:
        made.axes.plot(x, np.transpose(waves), "k")
    assert list(points(made.read(status="check")).values()) == [xy(x, wave) for wave in waves]


def test_vertices_in_a_straight_row_are_kept():
    y = np.minimum(X * 20, 90)
    with drawing() as made:
        made.axes.plot(X, y)
    assert points(made.read()) == {"value": xy(X, y)}


def test_a_curve_that_turns_back_is_given_as_drawn():
    turn = np.linspace(0, 11, 90)
    x, y = 5 + 0.4 * turn * np.cos(turn), 50 + 4 * turn * np.sin(turn)
    with drawing() as made:
        made.axes.plot(x, y)
    assert points(made.read()) == {"value": xy(x, y)}


@each_format
def test_a_bezier_is_followed(form):
    # With its controls at thirds of x, it is a cubic in x.
    controls = np.column_stack([np.linspace(0.5, 9.5, 4), [10, 160, -70, 90]])
    with drawing(form) as made:
        made.axes.add_patch(PathPatch(Path(controls, [Path.MOVETO, *[Path.CURVE4] * 3]), fill=False, color="C0"))
        made.axes.set(xlim=(0, 10), ylim=(0, 100))

    def cubic(x):
        t = (x - 0.5) / 9
        return 10 * (1 - t) ** 3 + 480 * t * (1 - t) ** 2 - 210 * t**2 * (1 - t) + 90 * t**3

    x, y = points(made.read())["value"]
    assert (x[[0, -1]], y) == (near([0.5, 9.5], 10), near(cubic(x), 200))
    between = np.linspace(0.5, 9.5, 200)
    assert np.interp(between, x, y) == approx(cubic(between), abs=0.1)


@each_format
def test_markers_beyond_the_axes_are_not_data(form):
    with drawing(form) as made:
        made.axes.scatter(X, RISING)
        made.axes.set(xlim=(1, 10), ylim=(0, 80))
    assert points(made.read()) == {"value": xy(X[1:-1], RISING[1:-1])}


def test_markers_on_the_axes_are_data():
    x, y = [0, 2.7, 6.1, 10], [0, 100, 41.3, 0]
    with drawing() as made:
        made.axes.scatter(x, y)
        made.axes.set(xlim=(0, 10), ylim=(0, 100))
    assert points(made.read()) == {"value": xy(x, y)}


@each_format
def test_a_line_ends_where_it_is_clipped(form):
    with drawing(form) as made:
        made.axes.plot(X, RISING)
        made.axes.set_xlim(2, 8)
    x, y = points(made.read())["value"]
    assert x[[0, -1]] == approx([2, 8], abs=0.01)
    assert (x[(x > 2.01) & (x < 7.99)], y) == (near(X[2:6], 6), near(np.interp(x, X, RISING)))


def test_a_bar_that_the_axis_cuts_off_is_not_passed_at_the_cut():
    with drawing() as made:
        made.axes.bar(TREES, NORTH)
        made.axes.set_ylim(0, 48)
    chart = made.read(status=None)
    assert chart.status == "check" or grid(chart) == {"value": near(NORTH, 48)}


def test_bars_on_an_axis_that_starts_above_zero():
    with drawing() as made:
        made.axes.bar(TREES, NORTH)
        made.axes.set_ylim(15, 55)
    assert grid(made.read()) == {"value": near(NORTH, 40)}


@each_format
def test_markers_under_a_white_patch_are_not_data(form):
    with drawing(form) as made:
        made.axes.scatter(X, RISING)
        made.axes.add_patch(Rectangle((3.6, 35), 2.6, 22, color="w", zorder=5))
    assert points(made.read()) == {"value": xy(np.delete(X, [3, 4]), np.delete(RISING, [3, 4]))}


def test_vertices_under_a_white_patch_are_not_data():
    with drawing() as made:
        made.axes.plot(X, RISING)
        made.axes.add_patch(Rectangle((3.6, 25), 2.6, 40, color="w", zorder=5))
    x, y = points(made.read())["value"]
    assert not ((x > 3.65) & (x < 6.15)).any()
    assert (y, len(x) >= 6) == (near(np.interp(x, X, RISING)), True)


@pytest.mark.parametrize("look", [{"alpha": 0}, {"color": "w"}], ids=["clear", "white"])
def test_what_cannot_be_seen_is_not_data(look):
    with drawing() as made:
        made.axes.plot(X, FALLING, "s-", **look)
        made.axes.plot(X, RISING, "o-")
    assert points(made.read()) == {"value": xy(X, RISING)}


@pytest.mark.parametrize("name", ["columns", "a row", "a curve"])
def test_small_markers_that_lie_like_a_dotted_line_are_data(name):
    along = np.linspace(0.3, 9.7, 120)
    x, y = {
        "columns": (X.repeat(15), np.sort(np.random.default_rng(0).normal(RISING, 5, (15, 8)), axis=0).T.ravel()),
        "a row": (along, np.minimum(12 * along, 70)),
        "a curve": (along, 50 + 40 * np.sin(along)),
    }[name]
    with drawing() as made:
        made.axes.scatter(x, y, 2, linewidths=0)
    assert points(made.read()) == {"value": xy(x, y)}


def test_no_marker_of_a_dense_cloud_is_lost():
    rng, strip = np.random.default_rng(0), slice(10_500, 12_500)
    x, y = np.sort(rng.uniform(0, 10, 50_000))[strip], rng.uniform(0, 100, 50_000)[strip]
    with drawing() as made:
        made.axes.scatter(x, y, 2, linewidths=0)
        made.axes.set_xlim(-0.5, 10.5)
    assert np.sort(points(made.read())["value"]) == xy(x, np.sort(y))


def test_stamped_markers_whose_fill_is_clear_are_read():
    with drawing() as made:
        made.axes.plot(X, RISING, "o", markerfacecolor="none", markeredgecolor="k")
    assert points(made.read()) == {"value": xy(X, RISING)}
