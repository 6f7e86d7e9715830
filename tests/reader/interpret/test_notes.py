"""What is drawn in a plot and is no data, and what cannot be told."""

import numpy as np
import pytest
from matplotlib.patches import Polygon
from pytest import approx

from tests.made_drawings import ERRORS, FALLING, NORTH, RISING, TREES, X, drawing, grid, near, numbers, points, xy


def course(chart, guide):
    return np.array([(chart.x.value_at(pixel), chart.y.value_at(pixel)) for pixel in guide.points]).T


@pytest.mark.parametrize("degree", [1, 2])
@pytest.mark.parametrize("name", ["", "Fit"])
def test_a_fit_is_a_guide(degree, name):
    fit, along = np.polynomial.Polynomial.fit(X, RISING, degree), np.linspace(0, 10, 60)
    with drawing() as made:
        made.axes.plot(X, RISING, "o", label="Measured")
        made.axes.plot(along, fit(along), "k", label=name)
        made.axes.legend()
    chart = made.read()
    [guide] = chart.guides
    x, y = course(chart, guide)
    assert points(chart) == {"Measured": xy(X, RISING)}
    assert (guide.role, guide.name, y) == ("fit", name, near(fit(x)))


def test_the_band_of_a_fit_is_no_data():
    along = np.linspace(0, 10, 50)
    with drawing() as made:
        made.axes.scatter(X, RISING)
        made.axes.plot(along, 8 + 7.7 * along)
        spread = np.hypot(4, 1.3 * (along - 5))
        made.axes.fill_between(along, 8 + 7.7 * along - spread, 8 + 7.7 * along + spread, alpha=0.15)
    chart = made.read()
    assert (points(chart), chart.has_error_bars) == ({"value": xy(X, RISING)}, False)


def test_reference_lines_are_guides():
    with drawing() as made:
        made.axes.plot(X, RISING)
        made.axes.axhline(57.5, color="r", linestyle="--")
        made.axes.axvline(3.3, color="0.5", linestyle=":")
        made.axes.text(0.3, 59, "Limit")
    chart = made.read()
    level, upright = sorted((course(chart, guide) for guide in chart.guides), key=lambda line: np.ptp(line[1]))
    assert points(chart) == {"value": xy(X, RISING)}
    assert [guide.role for guide in chart.guides] == ["reference"] * 2
    assert (level[1], upright[0]) == (near([57.5] * 2), near([3.3] * 2, 10))


def test_a_rule_across_bars_is_a_guide():
    with drawing() as made:
        made.axes.bar(TREES, NORTH)
        made.axes.axhline(NORTH.mean(), color="k", linestyle="--", label="Mean")
        made.axes.legend()
    chart = made.read()
    assert grid(chart) == {"value": near(NORTH, 55)}
    assert [(guide.role, guide.name) for guide in chart.guides] == [("reference", "Mean")]


def test_the_diagonal_of_a_roc_curve_is_a_guide():
    x, y = [0, 0.05, 0.13, 0.31, 0.58, 1], [0, 0.42, 0.66, 0.83, 0.95, 1]
    with drawing() as made:
        made.axes.plot(x, y, label="Model (AUC = 0.84)")
        made.axes.plot([0, 1], [0, 1], "k--")
        made.axes.legend(loc="lower right")
    chart = made.read()
    assert (points(chart), len(chart.guides)) == ({"Model (AUC = 0.84)": xy(x, y, 1, 1)}, 1)


def test_a_flat_series_that_the_legend_names_is_data():
    with drawing() as made:
        made.axes.plot(X, RISING, "o-", label="Treated")
        made.axes.plot(X, 0 * X + 5, "s-", label="Control")
        made.axes.legend()
    assert points(made.read()) == {"Treated": xy(X, RISING), "Control": xy(X, 0 * X + 5)}


@pytest.mark.parametrize("sign", ["**", "p = 0.03", "n.s.", "marker"])
@pytest.mark.parametrize("legs", [0, 1.5])
def test_brackets_and_their_signs_are_no_data(sign, legs):
    with drawing() as made:
        made.axes.bar(TREES, NORTH, color="0.6", edgecolor="k", yerr=ERRORS, capsize=4)
        for first, last, level in ((0, 1, 62), (1, 3, 70)):
            made.axes.plot([first, first, last, last], [level - legs, level, level, level - legs], "k", linewidth=1)
            if sign == "marker":
                made.axes.plot((first + last) / 2, level + 3, "k*")
            else:
                made.axes.text((first + last) / 2, level + 0.5, sign, ha="center")
        made.axes.set_ylim(0, 80)
    table = made.read().table_with_error_bars
    assert table.header == ("category", "value", "value low", "value high")
    assert numbers(table, *table.header[1:]) == near([NORTH, NORTH - ERRORS, NORTH + ERRORS], 80)


@pytest.mark.parametrize("marker", ["*", (6, 2, 0), "$*$"], ids=["star", "asterisk", "letter"])
def test_asterisks_over_a_line_are_no_series(marker):
    with drawing() as made:
        made.axes.plot(X, RISING, "o-")
        made.axes.plot(X[4:], RISING[4:] + 8, "k", marker=marker, linestyle="")
    assert points(made.read()) == {"value": xy(X, RISING)}


@pytest.mark.parametrize(
    "arrow",
    [{"arrowstyle": "->"}, {"arrowstyle": "-|>"}, {"color": "k", "width": 2, "headwidth": 8}, {"arrowstyle": "-"}],
    ids=["open", "filled", "thick", "plain"],
)
@pytest.mark.parametrize("look", ["-", "o"])
def test_an_arrow_and_its_note_are_no_data(arrow, look):
    with drawing() as made:
        made.axes.plot(X, RISING, look)
        made.axes.annotate("Dose given", (X[3], RISING[3] + 2), (1, 75), arrowprops=arrow)
    assert points(made.read()) == {"value": xy(X, RISING)}


def test_a_bent_arrow_is_never_passed_as_data():
    with drawing() as made:
        made.axes.plot(X, RISING, label="Treated")
        arrow = {"arrowstyle": "->", "connectionstyle": "arc3,rad=0.3"}
        made.axes.annotate("Dose given", (X[3], RISING[3] + 2), (1, 75), arrowprops=arrow)
        made.axes.legend(loc="lower right")
    chart = made.read(status=None)
    assert chart.status == "check" or points(chart) == {"Treated": xy(X, RISING)}


def test_shading_gridlines_and_a_boxed_note_are_no_data():
    with drawing() as made:
        made.axes.plot(X, RISING)
        made.axes.axvspan(2, 3.5, color="0.9")
        made.axes.axhspan(30, 40, color="g", alpha=0.15)
        made.axes.grid(linestyle=":")
        made.axes.text(0.5, 75, "n = 24\nr = 0.96", bbox={"boxstyle": "round", "facecolor": "wheat"})
    assert points(made.read()) == {"value": xy(X, RISING)}


def test_numbers_printed_over_bars_are_no_axis_and_agree():
    with drawing() as made:
        made.axes.bar_label(made.axes.bar(TREES, NORTH), fmt="%.2f")
    assert grid(made.read()) == {"value": near(NORTH, 55)}


def test_a_shape_that_nothing_explains_is_pointed_at():
    with drawing() as made:
        made.axes.plot(X, RISING, "o-")
        made.axes.add_patch(Polygon([(1, 60), (3, 65), (2, 70), (3, 80), (1.5, 75), (1, 80), (1.4, 68)], color="m"))
    chart = made.read(status="check")
    [corners] = chart.unexplained
    assert points(chart) == {"value": xy(X, RISING)}
    assert "could not be explained" in chart.reasons[0] and "x = 2, y = 70" in chart.reasons[0]
    places = [value for corner in corners for value in (chart.x.value_at(corner), chart.y.value_at(corner))]
    assert places == approx([1, 80, 3, 60], abs=0.5)


@pytest.mark.parametrize("note", ["×10", "(× 5)", "x100", r"$\times 10$"])
def test_a_note_that_scales_part_of_a_curve_needs_a_check(note):
    with drawing() as made:
        made.axes.plot(X, FALLING)
        made.axes.text(7, 45, note)
    assert "may scale" in made.read(status="check").reasons[0]


def test_a_key_without_marks_needs_a_check():
    with drawing() as made:
        made.axes.plot(X, RISING, label="Treated")
        made.axes.plot([], [], label="Control")
        made.axes.legend()
    assert "Control" in made.read(status="check").reasons[0]
