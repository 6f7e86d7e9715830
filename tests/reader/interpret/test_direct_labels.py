"""Names that stand among the marks, and names that a legend only implies."""

import numpy as np
import pytest
from matplotlib.lines import Line2D

from tests.made_drawings import FALLING, NORTH, RISING, SOUTH, TREES, X, drawing, grid, near, points, xy

CURVES = {"15 V": X**0.5 * 25, "10 V": X**0.5 * 15, "4.5 V": X**0.5 * 5}


@pytest.mark.parametrize(("says_so", "status"), [(True, "ok"), (False, "check")])
def test_a_list_names_its_curves_from_the_top_down(says_so, status):
    with drawing() as made:
        for row, (name, values) in enumerate(CURVES.items()):
            made.axes.plot(X, values, "k")
            made.axes.text(2, 130 - 8 * row, name)
        made.axes.text(0.5, 130, "TOP" * says_so)
        made.axes.set_ylim(0, 140)
    assert points(made.read(status=status)) == {name: xy(X, values) for name, values in CURVES.items()}


def test_labels_that_differ_in_their_numbers_name_their_curves_from_afar():
    with drawing() as made:
        made.axes.plot(X, RISING + 60, "k", X, RISING, "k")
        made.axes.text(1, 125, "T = 175 K")
        made.axes.text(7, 20, "T = 25 K")
    assert points(made.read()) == {"T = 175 K": xy(X, RISING + 60), "T = 25 K": xy(X, RISING)}


def test_a_black_name_among_coloured_ones_is_that_of_the_black_line():
    with drawing() as made:
        for row, (name, values, colour) in enumerate((("Rain", RISING, "r"), ("Wind", FALLING, "k"))):
            made.axes.plot(X, values, colour)
            made.axes.text(4.5, 140 - 10 * row, name, color=colour)
        made.axes.set_ylim(0, 150)
    assert points(made.read()) == {"Rain": xy(X, RISING), "Wind": xy(X, FALLING)}


def test_a_name_in_the_middle_of_an_area():
    with drawing() as made:
        made.axes.stackplot(X, RISING + 90, FALLING + 90, colors=["gold", "pink"])
        made.axes.text(5, 50, "Coal")
        made.axes.text(5, 190, "Gas")
    assert [one.name for one in made.read().series] == ["Coal", "Gas"]


def test_single_markers_are_named_by_the_labels_beside_them():
    with drawing() as made:
        for name, place, marker in zip(TREES, zip(X[::2], NORTH, strict=True), "os^D", strict=True):
            made.axes.plot(*place, marker)
            made.axes.annotate(name, place, (5, 4), textcoords="offset points")
    assert points(made.read()) == {name: xy([x], [y]) for name, x, y in zip(TREES, X[::2], NORTH, strict=True)}


@pytest.mark.parametrize("labels", [TREES, [f"{value:.0f}" for value in NORTH]])
def test_bars_are_named_at_their_tips_but_not_by_their_values(labels):
    with drawing() as made:
        made.axes.bar_label(made.axes.bar(range(4), NORTH), labels)
        made.axes.set(xticks=[], ylim=(0, 60))
    assert made.read(status=None).categories == (tuple(TREES) if labels is TREES else ("",) * 4)


def test_a_dashed_line_without_a_key_is_called_after_the_line_of_its_colour():
    with drawing() as made:
        for name, values, colour in (("Rain", RISING, "r"), ("Wind", FALLING, "b")):
            made.axes.plot(X, values, colour, label=name)
            made.axes.plot(X, values / 2, f"{colour}--")
        made.axes.legend()
    assert points(made.read(status="check"))["Wind (dashed)"] == xy(X, FALLING / 2)


def test_legends_of_colours_and_of_markers_name_the_series_of_every_panel():
    with drawing(size=(7, 3), ncols=2) as made:
        for axes in made.axes:
            for look, values in (("ro", RISING), ("r^", FALLING), ("bo", RISING / 2)):
                axes.plot(X, values, look)
        for place, looks, names in (("upper left", "rb", ["Oak", "Ash"]), ("upper right", "kk", ["wet", "dry"])):
            markers = "oo" if looks == "rb" else "o^"
            keys = [Line2D([], [], ls="", color=c, marker=m) for c, m in zip(looks, markers, strict=True)]
            made.figure.legend(keys, names, loc=place, ncols=2)
    assert [list(points(chart)) for chart in made.read_all()] == [["Oak, wet", "Oak, dry", "Ash, wet"]] * 2


def test_a_wide_space_does_not_cut_a_name_in_the_legend():
    with drawing() as made:
        for name, values, shift in (("female, at 60", NORTH, -0.2), ("male   , at 60", SOUTH, 0.2)):
            made.axes.bar(np.arange(4) + shift, values, 0.4, label=name)
        made.axes.set_xticks(range(4), TREES)
        made.axes.legend()
    assert grid(made.read()) == {"female, at 60": near(NORTH), "male , at 60": near(SOUTH)}


def test_a_legend_of_fitted_lines_names_their_markers():
    with drawing() as made:
        for name, values, colour in (("Rain", RISING, "r"), ("Wind", FALLING, "b")):
            made.axes.plot(X, values, f"{colour}o")
            made.axes.plot(X, np.polyval(np.polyfit(X, values, 1), X), colour, label=name)
        made.axes.legend(loc="upper center")
    assert points(made.read()) == {"Rain": xy(X, RISING), "Wind": xy(X, FALLING)}


def test_a_legend_with_only_roughly_the_colours_names_its_series_with_a_doubt():
    with drawing() as made:
        made.axes.plot(X, RISING, "#ff0000", X, FALLING, "#0000ff")
        made.axes.legend([Line2D([], [], color=one) for one in ("#0365c0", "#c04030")], ["Wind", "Rain"])
    assert points(made.read(status="check")) == {"Rain": xy(X, RISING), "Wind": xy(X, FALLING)}


def test_clusters_are_named_by_the_one_label_that_each_has():
    with drawing() as made:
        made.axes.plot(X / 4, RISING, "o", X / 4 + 7, FALLING, "o")
        made.axes.text(0.5, 80, "Coast")
        made.axes.text(8.5, 80, "Hills")
    assert points(made.read(status="check")) == {"Coast": xy(X / 4, RISING), "Hills": xy(X / 4 + 7, FALLING)}
