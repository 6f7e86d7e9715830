"""Charts whose shapes are all explained, and that may still be wrong, need a check."""

import numpy as np
import pytest
from matplotlib.patches import Patch

from tests.made_drawings import NORTH, RISING, SOUTH, TREES, X, drawing


def reasons(made):
    return " ".join(made.read(status="check").reasons)


def test_groups_of_bars_without_names():
    with drawing() as made:
        for shift, values in ((-0.2, NORTH), (0.2, SOUTH)):
            made.axes.bar(np.arange(4) + shift, values, 0.4)
        made.axes.set_xticks(range(4), TREES)
    assert "no name" in reasons(made)


def test_a_legend_that_groups_single_bars():
    with drawing() as made:
        made.axes.bar(TREES[:2], NORTH[:2], label="Upland")
        made.axes.bar(TREES[2:], NORTH[2:], label="Lowland")
        made.axes.legend(loc="upper center", ncols=2)
        made.axes.set_ylim(0, 80)
    assert '"Upland", "Lowland" is not in the table' in reasons(made)


def test_bars_behind_each_other():
    with drawing() as made:
        made.axes.bar(TREES, NORTH + SOUTH, label="Total")
        made.axes.bar(TREES, SOUTH, label="Part")
        made.axes.legend(loc="upper center", ncols=2)
        made.axes.set_ylim(0, 130)
    assert "behind each other" in reasons(made)


def test_categories_of_one_name():
    with drawing() as made:
        made.axes.bar(range(4), NORTH, tick_label=["Wet", "Dry", "Wet", "Dry"])
    assert '"Wet", "Dry" was read twice' in reasons(made)


def test_a_heading_among_the_categories():
    with drawing(size=(5, 3.2)) as made:
        made.axes.barh([0, 1, 3, 4], NORTH, tick_label=TREES)
        made.axes.text(-6, 2, "Group", ha="center", va="center", weight="bold", size=11)
    assert '"Group" stands by the labels' in reasons(made)


def test_a_curve_that_misses_the_markers():
    with drawing() as made:
        made.axes.plot(X, RISING, "o")
        made.axes.plot(xs := np.linspace(0, 10, 80), 120 + 20 * np.sin(xs / 3), "k")
    assert "misses the marks" in reasons(made)


@pytest.mark.parametrize("form", ["truetype", "svg"])
def test_overlapping_error_bars_that_are_not_centred(form):
    with drawing(form) as made:
        for marker, values, name in (("o", RISING + 20, "Treated"), ("s", RISING + 23, "Control")):
            made.axes.errorbar(X, values, [[6] * 8, [18] * 8], fmt=f"k{marker}", markersize=3, label=name)
        made.axes.legend(loc="upper left")
    assert "wrong series" in reasons(made)


def test_a_legend_that_fits_no_panel():
    with drawing(size=(7, 3), ncols=2) as made:
        for axes in made.axes:
            axes.plot(X, RISING, "ko")
        keys = [Patch(color=colour, label=name) for colour, name in (("gold", "Treated"), ("pink", "Control"))]
        made.figure.legend(handles=keys, loc="center left", bbox_to_anchor=(0.95, 0.5))
    assert [chart.status for chart in made.read_all()] == ["check", "check"]
