"""The tables of error bars, boxes, bins, bubbles, bands and second or broken axes."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from exchart.core.asked import with_rows
from exchart.core.chart import ErrorBar, Mark, Series, Source
from exchart.core.record import Move
from exchart.core.sizes import size_of
from exchart.core.template import Template
from tests.made_charts import CHARTS, at, made


def long_rows(chart, *columns):
    return list(zip(*map(chart.long_table.column, columns), strict=True))


def test_a_box_plot_has_five_statistics_and_its_outliers():
    assert made("boxes").table.to_csv().splitlines() == [
        "series,category,low,q1,median,q3,high,outliers",
        "value,a,10.00,20.00,30.00,45.00,60.00,2.00 80.00",
        "value,b,,40.00,50.00,55.00,70.00,",
    ]


def test_a_box_is_the_same_on_an_axis_that_was_calibrated_the_other_way_round():
    chart = made("boxes")
    turned = chart.but(y=chart.y.but(start_value=100, end_value=0))
    assert turned.table.rows[0][2:] == (40, 55, 70, 80, 90, "20.00 98.00")


def test_a_histogram_has_the_ends_of_each_bin():
    assert made("bins").table.header == ("series", "from", "to", "value")
    assert made("bins").table.rows == (("value", 0, 2, 10), ("value", 2, 4, 35), ("value", 4, 8, 20))


def test_a_bubbles_size_goes_by_area():
    assert made("bubbles").table.header == ("series", "x", "y", "size")
    assert made("bubbles").table.column("size") == [25, 225, 900]


def test_without_a_size_legend_the_largest_bubble_is_one():
    chart = made("bubbles").but(sizes=())
    assert chart.table.column("size") == approx([1 / 36, 1 / 4, 1], abs=0.001)
    assert chart.long_table.column("statistic")[:2] == [None, "relative size"]


@settings(derandomize=True, deadline=None, database=None, max_examples=30)
@given(st.floats(1, 60), st.floats(0, 50), st.sets(st.integers(2, 50), min_size=2, max_size=5))
def test_any_legend_by_area_gives_any_bubble_its_size(radius, offset, keys):
    scale = tuple((key, offset + 3 * key**2) for key in sorted(keys))
    assert size_of(radius, scale) == approx(offset + 3 * radius**2)


def test_a_stacked_band_is_its_own_size():
    assert made("bands").table.column("y") == [10, 20, 15, 30, 5, 0]


def test_a_line_over_bars_is_a_column_in_its_own_axis_units():
    chart = made("combined")
    assert chart.table.rows == (("a", 30, 2.5), ("b", 50, 4))
    assert long_rows(chart, "chart_type", "y_title")[1:3] == [("bar", "Rain"), ("line", "Rate")]


def test_values_past_a_break_are_read_on_the_axis_beyond_it():
    assert made("broken").table.column("value") == [20, 950]


@pytest.mark.parametrize("value", [5, 20, 39, 100, 700])
def test_a_value_has_its_place_on_a_broken_axis_whose_far_part_is_coarser(value):
    axis = made("broken").y
    axis = axis.but(beyond=axis.beyond.but(start_value=100))
    assert axis.value_at(pixel := axis.pixel_of(value)) == approx(value)
    assert (pixel[1] > axis.break_at[1]) == (value < 50)


def test_every_dot_of_a_category_has_a_row():
    chart = made("dots")
    more = Series(name="B", marks=(Mark(at=at(2, 5), category=0), Mark(at=at(2.1, 7), category=0)))
    assert chart.but(series=(*chart.series, more)).table.rows == (("a", 30, 5), ("a", None, 7), ("b", 50, None))


def test_error_bars_get_columns_only_when_asked_for():
    assert made("dots").table.header == ("category", "A")
    table = made("dots").table_with_error_bars
    assert (table.header, table.rows) == (
        ("category", "A", "A low", "A high"),
        (("a", 30, 25, 40), ("b", 50, None, 55)),
    )
    table = made("crosses").table_with_error_bars
    assert table.header == ("series", "x", "y", "y_low", "y_high", "x_low", "x_high")
    assert table.rows == (("value", 2, 30, 25, 40, 1.5, 3), ("value", 6, 50, None, None, None, None))
    assert made("bubbles").table_with_error_bars.header == ("series", "x", "y", "y_low", "y_high", "size")


def test_the_error_bar_of_a_stacked_segment_lies_about_its_own_size():
    mark = Mark(at=at(2, 70), base=at(2, 30), category=0, y_error=ErrorBar(low=at(2, 65), high=at(2, 78)))
    chart = made("dots").but(kind="bar", series=(Series(marks=(mark,)),))
    assert long_rows(chart, "value", "low", "high") == [(40, 35, 48)]


def test_a_horizontal_bars_error_runs_across_the_picture():
    mark = Mark(at=at(4, 50), category=0, x_error=ErrorBar(high=at(5, 50)))
    chart = made("dots").but(kind="bar", horizontal=True, x=made("crosses").x, y=None, series=(Series(marks=(mark,)),))
    assert chart.table_with_error_bars.rows[0] == ("a", 4, None, 5)


def test_the_long_layout_has_a_row_for_each_further_number():
    columns = ("statistic", "value", "low", "high")
    assert long_rows(made("crosses"), *columns) == [(None, 30, 25, 40), ("x", 2, 1.5, 3), (None, 50, None, None)]
    assert long_rows(made("bins"), *columns)[:2] == [(None, 10, None, None), ("bin", 1, 0, 2)]
    assert long_rows(made("bubbles"), "statistic", "value")[:2] == [(None, 20), ("size", 25)]
    assert long_rows(made("boxes"), "statistic", "value")[:7] == [
        *(("low", 10), ("q1", 20), ("median", 30), ("q3", 45), ("high", 60), ("outlier", 2), ("outlier", 80))
    ]


def test_a_panels_letter_leads_its_caption():
    chart = made("dots").but(source=Source(page=3, panel=2, letter="b", caption="Figure 1. Growth."))
    assert long_rows(chart, "page", "panel", "caption")[0] == (3, 2, "(b) Figure 1. Growth.")


@pytest.mark.parametrize("name", CHARTS)
def test_a_zoomed_and_tilted_picture_has_the_same_tables(name):
    moved = made(name).moved(Move.of(zoom=1.1, turn=0.03, target=(9, 5)))
    assert moved.long_table == made(name).long_table


def with_cells(chart, template, *cells):
    marks = tuple(mark.but(cell=cell) for mark, cell in zip(chart.series[0].marks, cells, strict=False))
    return chart.but(template=template, series=(chart.series[0].but(marks=marks),))


def test_a_template_gets_the_statistics_that_its_columns_name():
    boxes = with_cells(made("boxes"), (("category", "Q1", "median", "q3", "n"), ("a", "", "", "44", "")), (1, 2))
    assert boxes.table.rows == (("a", 20, 30, 44, None),)
    dots = with_cells(made("dots"), (("category", "A", "A high"), ("a", "", "")), (1, 1))
    assert dots.table.rows == (("a", 30, 40),)
    assert dots.table_with_error_bars.to_csv() == "category,A,A high,A low\na,30.00,40.00,25.00\n"


def filled(name, text):
    chart, doubts = with_rows(made(name), Template.of(line.split(",") for line in text.split()))
    return chart.table.rows, len(doubts)


def test_the_rows_of_a_template_find_their_boxes():
    rows = (("B", 40, 50, 70), ("a", 2, 30, 80))
    assert filled("boxes", "group,min,median,max B,,, a,,,") == (rows, 0)
    assert filled("boxes", "series,category,median x,one, x,two,") == ((("x", "one", 30), ("x", "two", 50)), 1)
    assert filled("boxes", "category,median b, c, d,") == ((("b", 50), ("c", None), ("d", None)), 1)


@pytest.mark.parametrize("labels", [("4-8", "0-2"), ("6", "1"), ("4", "0")])
def test_the_rows_of_a_grid_find_their_bins_by_range_middle_or_start(labels):
    assert filled("bins", "age,People {}, {},".format(*labels)) == (tuple(zip(labels, (20, 10), strict=True)), 0)


def test_a_template_in_a_histograms_own_layout_is_filled():
    assert filled("bins", "series,from,to,value n,,, n,,, n,,,")[0] == (
        ("n", 0, 2, 10),
        ("n", 2, 4, 35),
        ("n", 4, 8, 20),
    )
    assert filled("bins", "from,to,count 2,4, 0,4,") == (((2, 4, 35), (0, 4, None)), 1)


@pytest.mark.parametrize("header", [["series", "median"], ["median", "category"]], ids=" ".join)
def test_boxes_are_found_by_their_labels_under_any_heading_and_in_any_column(header):
    rows = [["" if name == "median" else label for name in header] for label in "ba"]
    chart, doubts = with_rows(made("boxes"), Template.of([header, *rows]))
    assert (chart.table.column("median"), doubts) == ([50, 30], [])
