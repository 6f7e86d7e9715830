"""Bars, boxes, histograms and pies as papers draw them."""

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
    drawing,
    grid,
    near,
    numbers,
    points,
    xy,
)

PLACES = np.arange(4)


def test_an_error_bar_whose_lower_arm_is_behind_its_bar():
    with drawing() as made:
        made.axes.bar(TREES, NORTH, color="k", zorder=3, yerr=ERRORS, capsize=4)
    assert numbers(made.read().table_with_error_bars, "value", "value high") == near([NORTH, NORTH + ERRORS], 60)


@pytest.mark.parametrize("legend", [False, True])
def test_bars_that_each_have_a_colour_are_one_series(legend):
    with drawing() as made:
        bars = made.axes.bar(TREES, NORTH, color=["w", "0.7", "0.3", "C1"], edgecolor="k", yerr=ERRORS)
        if legend:
            made.figure.legend(bars, TREES, loc="center left", bbox_to_anchor=(0.88, 0.5))
    chart = made.read()
    assert (chart.categories, grid(chart)) == (tuple(TREES), {"value": near(NORTH, 60)})


def test_bars_that_only_the_legend_names():
    with drawing() as made:
        for place, (tree, value) in enumerate(zip(TREES, NORTH, strict=True)):
            made.axes.bar(place, value, label=tree)
        made.axes.set(xticks=[], ylim=(0, 70))
        made.axes.legend(ncols=4)
    chart = made.read(status=None)
    rows = chart.long_table.rows
    named = {tree: row[8] for tree in TREES for row in rows if tree in row[5:7]}
    assert (len(rows), named) == (4, approx(dict(zip(TREES, NORTH, strict=True)), abs=0.007))


def test_a_bar_that_a_group_lacks_is_zero_and_needs_a_check():
    with drawing() as made:
        made.axes.bar(PLACES - 0.2, NORTH, 0.4, label="North")
        made.axes.bar(PLACES[[0, 1, 3]] + 0.2, SOUTH[[0, 1, 3]], 0.4, label="South")
        made.axes.set_xticks(PLACES, TREES)
        made.axes.legend()
    assert grid(made.read(status="check")) == {"North": near(NORTH, 55), "South": near(SOUTH * [1, 1, 0, 1], 55)}


def test_bars_that_overlap_are_not_a_stack():
    with drawing() as made:
        made.axes.bar(TREES, NORTH + SOUTH, label="All")
        made.axes.bar(TREES, SOUTH, width=0.5, label="Sick")
        made.axes.legend()
    assert grid(made.read()) == {"All": near(NORTH + SOUTH), "Sick": near(SOUTH)}


def test_histograms_that_overlap():
    rng, edges = np.random.default_rng(0), np.linspace(0, 100, 16)
    with drawing() as made:
        counts = [
            made.axes.hist(rng.normal(mean, 14, 500), edges, alpha=0.5, label=name)[0]
            for name, mean in (("Young", 40), ("Old", 60))
        ]
        made.axes.legend()
    rows = made.read().table.rows
    for name, drawn in zip(("Young", "Old"), counts, strict=True):
        own = np.array([row[1:] for row in rows if row[0] == name and row[3]]).T
        assert own == near([edges[:-1][drawn > 0], edges[1:][drawn > 0], drawn[drawn > 0]])


def test_bars_at_numbers_that_are_not_all_labelled():
    years, values = np.arange(2001, 2017), np.concatenate([RISING, FALLING])
    with drawing() as made:
        made.axes.bar(years, values)
        made.axes.set_xticks([2000, 2005, 2010, 2015])
    assert points(made.read()) == {"value": xy(years, values, 16)}


def test_bars_under_their_samples_keep_their_values_and_error_bars():
    rng = np.random.default_rng(0)
    with drawing() as made:
        made.axes.bar(TREES, NORTH, color="w", edgecolor="k", yerr=ERRORS, capsize=5)
        made.axes.plot(PLACES.repeat(6) + rng.uniform(-0.2, 0.2, 24), rng.normal(NORTH.repeat(6), 4), "ko", ms=3)
    table = made.read(status=None).table_with_error_bars
    bars = np.array([row[1:4] for row in table.rows if row[1] is not None]).T
    assert bars == near([NORTH, NORTH - ERRORS, NORTH + ERRORS], 60)


@pytest.mark.parametrize("look", [{"notch": True}, {"showmeans": True}, {"showcaps": False, "patch_artist": True}])
def test_looks_of_boxes(look):
    samples = np.random.default_rng(3).uniform(NORTH - 9, NORTH + 9, (30, 4))
    with drawing() as made:
        made.axes.boxplot(samples, tick_labels=TREES, **look)
    table = made.read(status=None if "showmeans" in look else "ok").table
    rows = [row for row in table.rows if row[3] is not None]
    assert np.array([row[2:7] for row in rows]) == near(np.percentile(samples, [0, 25, 50, 75, 100], axis=0).T, 50)
    assert not any(row[7] for row in rows)


def test_a_pie_with_percentages_and_a_legend():
    with drawing() as made:
        wedges, *_ = made.axes.pie(NORTH, autopct="%.0f%%")
        made.figure.legend(wedges, TREES, loc="center right")
    shares = dict(zip(TREES, 100 * NORTH / NORTH.sum(), strict=True))
    assert dict(made.read().table.rows) == approx(shares, abs=0.01)


def test_stacks_side_by_side():
    drawn = {"Old leaf": NORTH, "Old root": SOUTH, "New leaf": SOUTH + 5, "New root": NORTH / 2}
    with drawing() as made:
        for index, (name, values) in enumerate(drawn.items()):
            base = list(drawn.values())[index - 1] if index % 2 else 0
            made.axes.bar(PLACES - 0.2 + index // 2 * 0.4, values, 0.38, base, label=name)
        made.axes.set_xticks(PLACES, TREES)
        made.figure.legend(loc="upper center", ncols=4)
    assert grid(made.read()) == {name: near(values) for name, values in drawn.items()}


def test_unfilled_bars_with_letters_and_counts():
    with drawing() as made:
        made.axes.bar(PLACES - 0.2, NORTH, 0.4, fill=False, label="North")
        made.axes.bar(PLACES + 0.2, SOUTH, 0.4, color="k", label="South")
        made.axes.bar_label(made.axes.containers[0], ["a", "b", "a", "ab"])
        made.axes.bar_label(made.axes.containers[1], ["n=8", "n=7", "n=9", "n=8"], label_type="center", color="w")
        made.axes.set_xticks(PLACES, TREES)
        made.axes.legend(frameon=False)
    chart = made.read()
    assert (chart.categories, grid(chart)) == (tuple(TREES), {"North": near(NORTH, 55), "South": near(SOUTH, 55)})
