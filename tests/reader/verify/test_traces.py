"""Where a picture shows a trace of what its table lacks, the chart is read right or points at the place."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

import exchart
from exchart.reader.raster.network.locate import locate
from exchart.reader.read import candidate_of
from exchart.reader.verify import verify

X = np.arange(0, 45, 5.0)
NORTH, SOUTH = np.array([[22, 15, 9, 12, 20, 19, 23, 21, 24], [15, 18, 17, 21, 14, 16, 15, 12, 9]], float)
TREES = ["Oak", "Ash", "Elm", "Pine", "Birch", "Yew"]
HEIGHTS, OTHERS = np.array([[77, 26, 75, 31, 58, 27], [29, 52, 62, 38, 39, 74]], float)
DOTS = np.array([[12, 20, 31, 38, 47, 55, 63, 72, 80, 88], [40, 75, 22, 58, 85, 33, 66, 15, 48, 80]], float)


def read(picture):
    return exchart.extract(picture, threads=1)


def pointed_at(chart, words):
    """The values at the place of the issue that has these words."""
    assert chart.status == "check"
    [issue] = [one for one in chart.issues if words in one.text]
    return chart.x.value_at(issue.region[0]), chart.y.value_at(issue.region[0])


def values_of(chart):
    long = chart.long_table
    rows = [dict(zip(long.header, row, strict=True)) for row in long.rows]
    places = [(row["series"], float(row["category"] or row["x"]), row["value"]) for row in rows]
    return {
        one.name: np.interp(X, *np.transpose([place[1:] for place in places if place[0] == one.name])).tolist()
        for one in chart.series
    }


def areas(axes, north, south, alpha):
    axes.fill_between(X, north, alpha=alpha, label="North")
    axes.fill_between(X, south, alpha=alpha, label="South")
    axes.set(ylim=(0, 55))
    axes.legend(loc="upper center", ncol=2)


def test_a_stack_without_outlines_gives_the_sizes_of_its_bands(drawn):
    def paint(axes):
        axes.stackplot(X, NORTH, SOUTH, labels=["North", "South"], alpha=0.8)
        axes.set(ylim=(0, 55))
        axes.legend(loc="upper center", ncol=2)

    assert values_of(read(drawn(paint))) == {"North": approx(NORTH, abs=0.5), "South": approx(SOUTH, abs=0.5)}


def test_translucent_areas_that_are_taken_for_a_stack_give_their_own_heights(drawn):
    layout = locate(drawn(lambda axes: areas(axes, NORTH + SOUTH, SOUTH, 0.5)), 1)
    chart = candidate_of(replace(layout, kind="area"), None, None).chart
    assert values_of(chart) == {"North": approx(NORTH + SOUTH, abs=0.5), "South": approx(SOUTH, abs=0.5)}


def test_an_opaque_area_that_goes_behind_another_is_no_stack(drawn):
    north, south = np.array([[44, 40, 42, 38, 34, 10, 8, 14, 9], [15, 18, 17, 21, 20, 34, 36, 30, 36]])
    assert pointed_at(read(drawn(lambda axes: areas(axes, north, south, 1))), "behind") == approx((21.5, 24.5), abs=1.5)


def test_filled_lines_have_the_colours_of_their_own_keys(drawn):
    reading = candidate_of(locate(drawn(lambda axes: areas(axes, NORTH + SOUTH, SOUTH, 0.3)), 1), None, None)
    first, second = reading.chart.series
    swapped = reading.chart.but(series=(first.but(name=second.name), second.but(name=first.name)))
    assert "its series' key" in " ".join(verify(swapped, reading.reference).reasons)
    assert "its series' key" not in " ".join(verify(reading.chart, reading.reference).reasons)


def test_a_series_that_lacks_one_of_the_shared_x_may_hide_there(drawn):
    def paint(axes, hidden):
        axes.plot(X, np.where(X == 20, hidden, NORTH + 12 * (-1) ** X), "o", label="North")
        axes.plot(X, SOUTH, "o", label="South")
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))

    assert read(drawn(lambda axes: paint(axes, 30))).status == "ok"
    assert pointed_at(read(drawn(lambda axes: paint(axes, 14))), "no marker") == approx((20, 14), abs=0.3)


@pytest.mark.parametrize("sizes", [np.full(10, 40), np.array([90, 300, 150, 900, 500, 220, 700, 120, 400, 600])])
def test_a_translucent_marker_is_darker_on_another(drawn, sizes):
    def paint(axes, twice):
        axes.scatter(*DOTS, s=sizes, alpha=0.4, color="C0", linewidths=0)
        axes.scatter(*DOTS[:, 3:4], s=min(sizes[3], 500), alpha=0.4 * twice, color="C0", linewidths=0)
        axes.margins(0.1)

    assert "darker" not in " ".join(read(drawn(lambda axes: paint(axes, False))).reasons)
    assert pointed_at(read(drawn(lambda axes: paint(axes, True))), "darker") == approx((38, 58), abs=1)


def test_a_peak_as_tall_as_the_plot_is_no_gridline(drawn):
    x = np.linspace(0, 100, 2001)
    y = np.where(x == 23, 100, 8 + 3 * np.sin(x / 9) + 25 * np.exp(-(((x - 60) / 4) ** 2)))
    chart = read(drawn(lambda axes: (axes.plot(x, y, "k"), axes.set(ylim=(0, 100)))))
    assert pointed_at(chart, "peak") == approx((23, 9.7), abs=1.5)


def test_the_dots_of_a_thick_line_are_no_markers(drawn):
    x = np.linspace(0, 20, 200)
    chart = read(drawn(lambda axes: axes.plot(x, 20 + 6 * np.sin(x / 2), lw=4, ls=(0, (1, 2)))))
    assert pointed_at(chart, "evenly spaced") == approx((0, 20), abs=0.5)


def dotted(axes):
    axes.bar(np.arange(6) - 0.2, HEIGHTS, 0.4, color="grey")
    axes.bar(np.arange(6) + 0.2, OTHERS, 0.4, fc="w", ec="k", hatch=".", lw=0)
    axes.set_xticks(range(6), TREES)


def pale(axes):
    axes.bar(TREES, HEIGHTS, color="#f4f4f4")
    axes.plot(TREES, OTHERS, "o-")


@pytest.mark.parametrize("paint", [dotted, pale])
def test_bars_with_little_ink_are_missed_with_a_word(drawn, paint):
    assert pointed_at(read(drawn(paint)), "bars like")[0] == approx(0, abs=0.4)


def test_a_line_over_horizontal_bars_is_missed_with_a_word(drawn):
    chart = read(drawn(lambda axes: (axes.barh(TREES, HEIGHTS), axes.plot(OTHERS, TREES, color="C1"))))
    assert pointed_at(chart, "the line at")[0] == approx(OTHERS[-2:].mean(), abs=2)


def test_a_median_on_the_edge_of_a_box_leaves_its_line_over(drawn):
    picture = drawn(lambda axes: axes.boxplot([np.linspace(low, low + 40, 21) for low in (10, 30, 20)]))
    reading = candidate_of(locate(picture, 1), None, None)
    [series] = reading.chart.series
    first, *rest = series.marks
    fallen = reading.chart.but(series=(series.but(marks=(first.but(at=first.box.q1), *rest)),))
    assert pointed_at(verify(fallen, reading.reference), "median on its edge")[1] == approx(20, abs=0.5)


@pytest.mark.parametrize(
    ("names", "odd"),
    [
        (("Sox2", "TIr4", "Nlrp3", "lacZ", "SSRIs", "Illinois"), "TIr4"),
        (("Sox2", "IFN-y", "IL-10", "AlCl3", "totalCost", "lnRR"), "IFN-y"),
        (("Sox2", "116", "Tnf", "Actb", "Nos2", "Cd4"), "116"),
        (("Тверь", "OMCK", "Сочи", "Курск", "USA", "Уфа"), "OMCK"),
    ],
)
def test_a_name_with_a_lookalike_letter_is_in_doubt(drawn, names, odd):
    reading = candidate_of(locate(drawn(lambda axes: axes.bar(TREES, HEIGHTS)), 1), None, None)
    reasons = verify(reading.chart.but(categories=names), reading.reference).reasons
    assert reasons == (f'"{odd}" has letters that look like others, and may have been misread.',)
