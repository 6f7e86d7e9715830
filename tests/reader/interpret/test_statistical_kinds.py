"""Dots, bands, survival curves, forest plots, violins, colours and floating bars, as real tools draw them."""

import json

import numpy as np
import pytest
from pytest import approx

import exchart
from exchart.core.chart import Chart
from exchart.core.record import Move
from exchart.core.sampling import sampled
from exchart.formats.wpd import project_json
from exchart.synth.tools.statistical import PROGRAMS, draw_statistical
from tests.made_drawings import ERRORS, NORTH, RISING, TREES, X, drawing, near, numbers

PLACES = np.arange(4)
DOTS = np.random.default_rng(0).normal(NORTH, 4, (7, 4))


def rows(chart, statistic, column="value"):
    long = chart.long_table
    return [entry for entry, own in zip(long.column(column), long.column("statistic"), strict=True) if own == statistic]


@pytest.mark.parametrize("tool", ["pyplot", "seaborn", "ggplot2", "r", "metafor"])
def test_each_kind_gives_its_rows_and_keeps_them_when_saved_or_moved(tool, tmp_path):
    genres = [genre for genre, (_, tools) in PROGRAMS.items() if tool in tools]
    for genre, drawn in zip(genres, draw_statistical(tool, genres, [1], tmp_path), strict=True):
        [chart] = exchart.extract_all(drawn.file, threads=1)
        assert (genre, drawn.truth.fault(chart.long_table, 0.01), chart.reasons) == (genre, "", ())
        chart.save(tmp_path / "chart.json")
        assert Chart.load(tmp_path / "chart.json").long_table == chart.long_table
        assert not drawn.truth.fault(chart.moved(Move.of(2, 0.3, target=(40, 9))).long_table, 0.01), genre
        assert (chart.kind == "heatmap" and not chart.colours) or project_json([chart])


def test_a_table_that_lacks_a_dot_or_has_it_elsewhere_is_not_true(tmp_path):
    [drawn] = draw_statistical("pyplot", ["dotted_bars"], [1], tmp_path)
    [series] = (chart := exchart.extract(drawn.file)).series[:1]
    first, *others = series.marks
    for samples in (first.samples[1:], ((0, 0), *first.samples[1:])):
        changed = series.but(marks=(first.but(samples=samples), *others))
        assert drawn.truth.fault(chart.but(series=(changed, *chart.series[1:])).long_table)


def dot_plot(levels, dots=DOTS):
    with drawing() as made:
        made.axes.plot(PLACES + np.linspace(-0.2, 0.2, len(dots))[:, None], dots, "ko", ms=3)
        if levels is not None:
            made.axes.hlines(levels, PLACES - 0.3, PLACES + 0.3, "k")
        made.axes.set_xticks(PLACES, TREES)
    return made.read()


@pytest.mark.parametrize("apart", [5, 30])
def test_two_series_of_dots_at_one_x_each_have_their_own_mean_line_and_error_bar(apart):
    groups = {"Male": DOTS, "Female": 1.1 * DOTS[::-1] + apart}
    with drawing() as made:
        for (name, dots), colour in zip(groups.items(), ("C0", "C1"), strict=True):
            places = PLACES + np.linspace(-0.2, 0.2, len(dots))[:, None]
            made.axes.plot(places.ravel(), dots.ravel(), "o", ms=3, color=colour, label=name)
            made.axes.hlines(dots.mean(axis=0), PLACES - 0.3, PLACES + 0.3, colour)
            made.axes.errorbar(PLACES, dots.mean(axis=0), dots.std(axis=0), fmt="none", color=colour, capsize=5)
        made.axes.set_xticks(PLACES, TREES)
        made.figure.legend()
    chart = made.read()
    for name, dots in groups.items():
        own = np.equal(rows(chart, None, "series"), name)
        found = np.array([rows(chart, None, column) for column in ("value", "high", "n")])[:, own]
        assert found == approx(np.array([dots.mean(axis=0), dots.mean(axis=0) + dots.std(axis=0), [7] * 4]), abs=0.02)


def test_boxes_that_are_as_square_as_markers_are_boxes():
    samples = np.linspace(-3.6, 3.6, 21)[:, None] + [20, 30, 40, 25]
    with drawing() as made:
        made.axes.set(xlim=(0, 5), ylim=(0, 100))
        across, down = made.axes.get_window_extent().size
        made.axes.boxplot(samples, widths=0.036 * 5 * down / across, manage_ticks=False)
        made.axes.set_xticks(PLACES + 1, TREES)
    chart = made.read()
    found = np.array([rows(chart, name) for name in ("low", "q1", "median", "q3", "high")])
    assert found == approx(np.percentile(samples, [0, 25, 50, 75, 100], axis=0), abs=0.02)


@pytest.mark.parametrize("average", ["mean", "median"])
def test_the_dots_show_whether_a_line_is_their_mean_or_their_median(average):
    chart = dot_plot(levels := getattr(np, average)(DOTS, axis=0))
    assert numbers(chart.table, "value") == near(levels, 50)
    assert {mark.average for mark in chart.series[0].marks} == {average}
    assert rows(chart, None, "n") == [7] * 4


def test_dots_that_do_not_give_their_line_give_no_n():
    chart = dot_plot(DOTS.mean(axis=0) + 0.9, np.sort(DOTS, axis=0)[[0, 2, 4, 6]])
    assert rows(chart, None, "n") == [None] * 4


def test_dots_without_a_line_are_samples_and_fill_the_table():
    chart = dot_plot(None)
    assert sorted(rows(chart, "sample")) == sorted(chart.table.column("value")) == near(np.sort(DOTS, axis=None), 50)
    assert not rows(chart, None)


@pytest.mark.parametrize(("colour", "status"), [("black", "ok"), ("darkgrey", "check")])
def test_unnamed_dots_of_two_looks_in_one_column_are_in_doubt(colour, status):
    with drawing() as made:
        made.axes.plot(np.tile(PLACES, 4), DOTS[:4].ravel(), "ko", ms=3)
        made.axes.plot(np.tile(PLACES, 3), DOTS[4:].ravel() + 20, "o", ms=3, color=colour)
        made.axes.set_xticks(PLACES, TREES)
    assert made.read(status=None).status == status


def test_markers_that_come_once_at_each_bar_are_a_series():
    with drawing() as made:
        made.axes.bar(TREES, NORTH, label="Actual")
        made.axes.plot(TREES, NORTH + 2 * ERRORS, "kD", label="Target")
        made.axes.legend()
    assert made.read().table.header == ("category", "Actual", "Target")


def test_a_band_holds_between_the_points_of_its_line():
    with drawing() as made:
        made.axes.plot(X, RISING)
        made.axes.fill_between(X, RISING - 5, RISING + 7, alpha=0.3)
    table = sampled(made.read(), 1).table_with_error_bars
    levels = np.interp(np.arange(1, 10), X, RISING)
    assert numbers(table, "y_low", "y_high") == near([levels - 5, levels + 7], 200)


def test_a_profile_down_a_vertical_axis_has_its_band_at_its_sides():
    with drawing() as made:
        made.axes.plot(RISING, X, "o-")
        made.axes.fill_betweenx(X, RISING - 5, RISING + 7, alpha=0.3)
        made.axes.invert_yaxis()
    table = made.read().table_with_error_bars
    assert numbers(table, "x", "y", "x_low", "x_high") == near([RISING, X, RISING - 5, RISING + 7], 200)


def test_a_forests_printed_numbers_are_taken_only_where_they_agree():
    with drawing(size=(6, 3)) as made:
        made.axes.set_position([0.15, 0.2, 0.5, 0.7])
        made.axes.errorbar(NORTH, TREES, xerr=3 * ERRORS, fmt="ks")
        for tree, value, arm in zip(TREES, NORTH + np.array([0, 0, 9, 0]), 3 * ERRORS, strict=True):
            text = f"{value:.1f} ({value - arm:.1f}, {value + arm:.1f})"
            made.axes.text(1.1, tree, text, va="center", transform=made.axes.get_yaxis_transform())
    chart = made.read(status="check")
    assert chart.table.column("value") == [44.1, approx(NORTH[2], abs=0.01), 52.8, 31.3]
    assert [bool(mark.doubt) for mark in chart.series[0].marks] == [False, True, False, False]


def test_a_shaded_table_is_no_heat_map():
    with drawing() as made:
        rng = np.random.default_rng(1)
        made.axes.pcolormesh(rng.integers(0, 5, (5, 5)), cmap="Pastel1")
        for (row, column), number in np.ndenumerate(rng.integers(10, 99, (5, 5))):
            made.axes.text(column + 0.4, row + 0.4, number)
        made.axes.axis("off")
    assert "heatmap" not in [chart.kind for chart in made.read_all()]


def test_range_bars_have_their_ends_for_a_table():
    with drawing() as made:
        made.axes.bar(TREES, 3 * ERRORS, bottom=NORTH)
        made.axes.set_ylim(0, 80)
    table = made.read().table
    assert table.header == ("category", "from", "to")
    assert numbers(table, "from", "to") == near([NORTH, NORTH + 3 * ERRORS])


def test_a_project_has_the_samples_as_a_dataset():
    datasets = json.loads(project_json([dot_plot(DOTS.mean(axis=0))]))["datasetColl"]
    assert [one["name"] for one in datasets] == ["value", "value samples"]
    assert sorted(one["value"][0] for one in datasets[1]["data"]) == near(np.sort(DOTS, axis=None), 50)
