"""Every kind of chart comes back from its paths as it was drawn, however the file was saved."""

import numpy as np
import pytest
from matplotlib.cbook import boxplot_stats
from pytest import approx

from tests.made_drawings import FALLING, FORMS, NORTH, RISING, SOUTH, TREES, X, drawing, grid, near, numbers, points, xy

each_form = pytest.mark.parametrize("form", FORMS)
PLACES = np.arange(4)


@each_form
def test_grouped_bars(form):
    with drawing(form) as made:
        made.axes.bar(PLACES - 0.2, NORTH, 0.4, label="North")
        made.axes.bar(PLACES + 0.2, SOUTH, 0.4, label="South")
        made.axes.set(xticks=PLACES, xticklabels=TREES, ylabel="Biomass (g)", title="Harvest", ylim=(0, 70))
        made.axes.legend()
    chart = made.read()
    assert (chart.kind, chart.categories) == ("bar", tuple(TREES))
    assert (chart.title, chart.y.title) == ("Harvest", "Biomass (g)")
    assert grid(chart) == {"North": near(NORTH, 70), "South": near(SOUTH, 70)}


@each_form
def test_stacked_bars(form):
    with drawing(form) as made:
        made.axes.bar(TREES, NORTH, label="North")
        made.axes.bar(TREES, SOUTH, bottom=NORTH, label="South")
        made.axes.legend()
    assert grid(made.read()) == {"North": near(NORTH), "South": near(SOUTH)}


@each_form
def test_horizontal_bars_are_given_from_the_top(form):
    with drawing(form) as made:
        made.axes.barh(TREES, NORTH)
        made.axes.invert_yaxis()
    chart = made.read()
    assert (chart.horizontal, chart.categories, grid(chart)) == (True, tuple(TREES), {"value": near(NORTH, 55)})


@each_form
def test_negative_bars(form):
    with drawing(form) as made:
        made.axes.bar(TREES, values := NORTH * [1, -1, -1, 1])
        made.axes.axhline(0, color="k", linewidth=0.8)
    assert grid(made.read()) == {"value": near(values)}


def test_stacks_that_go_both_ways():
    with drawing() as made:
        made.axes.bar(TREES, NORTH, label="Gain")
        made.axes.bar(TREES, -SOUTH, label="Loss")
        made.axes.bar(TREES, -NORTH / 4, bottom=-SOUTH, label="Tax")
        made.axes.legend(ncols=3, loc="lower center", bbox_to_anchor=(0.5, 1))
    assert grid(made.read()) == {"Gain": near(NORTH), "Loss": near(-SOUTH), "Tax": near(-NORTH / 4)}


def test_a_zero_bar_and_a_tiny_one_keep_their_places():
    with drawing() as made:
        made.axes.bar(TREES, values := [31.27, 0, 0.08, 44.09])
    assert grid(made.read()) == {"value": near(values, 45)}


def test_bars_from_a_base_of_100_give_their_ends():
    with drawing() as made:
        made.axes.bar(TREES, NORTH - 35, bottom=100)
        made.axes.axhline(100, color="k", linewidth=0.8)
    assert grid(made.read()) == {"value": near(NORTH + 65, 40)}


@each_form
def test_lines_that_cross(form):
    with drawing(form) as made:
        made.axes.plot(X, RISING, label="Treated")
        made.axes.plot(X, FALLING, label="Control")
        made.axes.legend(loc="upper center")
    chart = made.read()
    assert (chart.kind, points(chart)) == ("line", {"Treated": xy(X, RISING), "Control": xy(X, FALLING)})


def test_a_line_over_categories_is_a_grid():
    with drawing() as made:
        made.axes.plot(TREES, NORTH, "o-")
    chart = made.read()
    assert (chart.kind, chart.categories, grid(chart)) == ("line", tuple(TREES), {"value": near(NORTH, 40)})


def test_a_line_with_a_gap_is_one_series():
    with drawing() as made:
        made.axes.plot(X, np.where(np.arange(8) == 3, np.nan, RISING))
    assert points(made.read()) == {"value": xy(np.delete(X, 3), np.delete(RISING, 3))}


def test_a_step_has_both_corners():
    with drawing() as made:
        made.axes.step(X, FALLING, where="post")
    assert points(made.read()) == {"value": xy(X.repeat(2)[1:], FALLING.repeat(2)[:-1])}


def test_a_line_over_bars():
    with drawing() as made:
        made.axes.bar(TREES, NORTH, label="Rain")
        made.axes.plot(TREES, SOUTH, "o-", color="C1", label="Heat")
        made.axes.legend()
    chart = made.read()
    assert [chart.kind_of(series) for series in chart.series if series.name == "Heat"] == ["line"]
    assert grid(chart) == {"Rain": near(NORTH, 55), "Heat": near(SOUTH, 55)}


@each_form
def test_scatter(form):
    with drawing(form) as made:
        made.axes.scatter(X, RISING, label="Treated")
        made.axes.scatter(X, FALLING, marker="s", label="Control")
        made.axes.legend(loc="upper center")
    chart = made.read()
    assert (chart.kind, points(chart)) == ("scatter", {"Treated": xy(X, RISING), "Control": xy(X, FALLING)})


@pytest.mark.parametrize("form", ["truetype", "svg"])
def test_bubbles_have_the_sizes_of_their_legend(form):
    sizes = np.array([60, 340, 120, 400, 200, 90, 280, 160])
    with drawing(form) as made:
        made.axes.scatter(X, RISING, sizes, alpha=0.6)
        for size in (100, 200, 400):
            made.axes.scatter([], [], size, color="C0", alpha=0.6, label=str(size))
        made.axes.legend(labelspacing=1.4, borderpad=1)
    table = made.read().table
    assert numbers(table, "x", "y") == xy(X, RISING)
    assert numbers(table, "size") == approx(sizes, rel=0.01)


@each_form
@pytest.mark.parametrize("orientation", ["vertical", "horizontal"])
def test_boxes(form, orientation):
    samples = np.random.default_rng(3).normal(NORTH, 5, (30, 4))
    samples[0, 2] = 49.3
    with drawing(form) as made:
        made.axes.boxplot(samples, tick_labels=TREES, orientation=orientation, patch_artist=form == "svg")
    chart = made.read()
    rows = {row[1]: row[2:] for row in chart.table.rows}
    assert (chart.kind, set(rows)) == ("box", set(TREES))
    for tree, drawn in zip(TREES, boxplot_stats(samples), strict=True):
        assert rows[tree][:5] == near([drawn[name] for name in ("whislo", "q1", "med", "q3", "whishi")], 60)
        outliers = str(rows[tree][5] or "").replace(";", " ").split()
        assert sorted(map(float, outliers)) == near(sorted(drawn["fliers"]), 60)


@pytest.mark.parametrize(("form", "look"), [*((form, "bar") for form in FORMS), ("truetype", "stepfilled")])
def test_histogram(form, look):
    with drawing(form) as made:
        counts, edges, _ = made.axes.hist(np.random.default_rng(1).normal(50, 12, 400), 9, histtype=look)
    chart = made.read()
    assert chart.kind == "histogram"
    assert numbers(chart.table, "from", "to", "value") == near([edges[:-1], edges[1:], counts], 70)


@each_form
def test_stacked_areas(form):
    with drawing(form) as made:
        made.axes.stackplot(X, RISING, FALLING, labels=["Wind", "Coal"])
        made.axes.set_ylim(0, 150)
        made.axes.legend(ncols=2)
    chart = made.read()
    assert (chart.kind, points(chart)) == ("area", {"Wind": xy(X, RISING), "Coal": xy(X, FALLING)})


@pytest.mark.parametrize(
    ("form", "look"),
    [
        *((form, {}) for form in FORMS),
        ("truetype", {"explode": [0, 0.12, 0, 0], "startangle": 90}),
        ("truetype", {"wedgeprops": {"width": 0.4, "edgecolor": "w"}, "counterclock": False}),
        ("truetype", {"shadow": True}),
    ],
)
def test_pie(form, look):
    with drawing(form) as made:
        made.axes.pie(NORTH, labels=TREES, **look)
    chart = made.read()
    shares = dict(zip(TREES, 100 * NORTH / NORTH.sum(), strict=True))
    assert (chart.kind, dict(chart.table.rows)) == ("pie", approx(shares, abs=0.01))


@each_form
def test_radar(form):
    spokes, angles = ["Speed", "Power", "Range", "Price", "Comfort"], np.arange(6) * np.pi * 0.4
    with drawing(form, (5, 4), subplot_kw={"projection": "polar"}) as made:
        for name, values in (("Van", RISING[3:]), ("Car", FALLING[:5])):
            made.axes.plot(angles, [*values, values[0]], label=name)
            made.axes.fill(angles, [*values, values[0]], alpha=0.2)
        made.axes.set(xticks=angles[:5], xticklabels=spokes, ylim=(0, 100))
        made.figure.legend(loc="upper right")
    chart = made.read()
    order = [chart.categories.index(spoke) for spoke in spokes]
    assert (chart.kind, len(chart.categories)) == ("radar", 5)
    assert {name: values[order] for name, values in grid(chart).items()} == {
        "Van": near(RISING[3:]),
        "Car": near(FALLING[:5]),
    }


def test_a_heat_map_over_numbers_is_named_by_the_middles_of_its_cells():
    with drawing() as made:
        made.figure.colorbar(made.axes.pcolormesh(values := np.random.default_rng(0).random((6, 8))))
    cells = grid(made.read())
    assert cells == {f"{column}.5": near(values[::-1, column], 100) for column in range(8)}
