"""Correcting error bars, boxes, bins, bubbles, bands, and second and broken axes."""

import pytest
from pytest import approx

from exchart import InputError
from exchart.core.asked import with_rows
from exchart.core.axes import Tick
from exchart.core.chart import Mark, Series
from exchart.core.template import Template
from exchart.review.edits import edited
from exchart.review.edits.categories import one_mark_a_cell
from tests.made_charts import at, bin_, made, points


def rows(chart):
    return [row[1:] for row in chart.table_with_error_bars.rows]


def clicked(chart, *pixels):
    for pixel in pixels:
        chart = edited(chart, "add_part", at=pixel)
    return chart


def test_an_error_bars_ends_are_dragged_typed_and_removed():
    chart = edited(made("dots"), "move_part", spot=(0, 0), part="high", to=at(2.3, 44))
    assert chart.series[0].marks[0].y_error.high == approx(at(2, 44))
    chart = edited(chart, "type_part", spot=(0, 1), part="low", text="41,5")
    assert rows(edited(chart, "type_part", spot=(0, 0), part="low", text="")) == [(30, None, 44), (50, 41.5, 55)]
    assert chart.long_table.column("source") == ["measured", "measured"]


def test_correcting_a_mean_leaves_the_ends_of_its_error_bars_on_their_ink():
    chart = edited(made("crosses"), "move", spot=(0, 0), to=at(2.2, 33))
    assert rows(chart)[0] == (2.2, 33, 25, 40, 1.5, 3)
    assert chart.series[0].marks[0].y_error.low == approx(at(2.2, 25))


def test_a_click_finds_the_mark_that_it_is_in_line_with_and_which_end_it_is():
    chart = clicked(made("crosses"), at(6.02, 31), at(6, 58), at(7, 50.3))
    assert rows(chart) == [rows(made("crosses"))[0], (6, 50, 31, 58, None, 7)]


def test_the_error_bars_of_many_marks_go_at_once_in_one_direction():
    chart = edited(made("crosses"), "drop_error_bars", spots=[(0, 0), (0, 1)], along_x=True)
    assert rows(chart) == [(2, 30, 25, 40), (6, 50, None, None)]


def test_a_typed_end_of_a_stacked_segment_is_about_its_own_size(stack):
    assert rows(edited(stack, "type_part", spot=(1, 0), part="high", text="34"))[0] == (20, None, None, 30, None, 34)


def test_an_end_on_the_wrong_side_of_its_value_is_a_doubt():
    chart = edited(made("dots"), "type_part", spot=(0, 0), part="high", text="28")
    assert "out of order" in chart.series[0].marks[0].doubt
    assert not edited(chart, "type_part", spot=(0, 0), part="high", text="38").series[0].marks[0].doubt


def test_a_box_is_clicked_outwards_from_its_median_and_nothing_of_it_is_made_up():
    chart = edited(edited(made("boxes"), "delete", spots=[(0, 0)]), "add", series=0, at=at(2, 30), category=0)
    assert rows(chart)[0] == ("a", None, None, 30, None, None, None)
    chart = clicked(chart, *(at(2, y) for y in (45, 60, 80, 20, 10, 2)))
    assert chart.table == made("boxes").table


def test_outliers_are_typed_together_and_removed_one_by_one():
    chart = edited(made("boxes"), "type_part", spot=(0, 1), part="outliers", text="90 5 75")
    assert rows(edited(chart, "type_part", spot=(0, 1), part="outlier 2", text=""))[1][-1] == "5.00 90.00"
    with pytest.raises(InputError, match="cannot be left empty"):
        edited(chart, "type_part", spot=(0, 1), part="q1", text="")


def test_bins_share_their_edges_and_a_new_one_lies_on_their_lattice():
    chart = edited(made("bins"), "type_part", spot=(0, 1), part="from", text="2.5")
    assert [row[:3] for row in rows(chart)] == [(0, 2.5, 10), (2.5, 4, 35), (4, 8, 20)]
    chart = edited(edited(made("bins"), "delete", spots=[(0, 2)]), "add", series=0, at=at(7.7, 15))
    assert rows(edited(chart, "enter_value", spot=(0, 2), text="16"))[2][:3] == (6, 8, 16)


def test_a_bubble_is_resized_by_its_rim_or_its_size_and_can_stand_for_a_missing_legend():
    chart = edited(made("bubbles"), "move_part", spot=(0, 0), part="size", to=(at(2, 20)[0], at(2, 20)[1] - 10))
    assert edited(chart, "type_part", spot=(0, 1), part="size", text="144").table.column("size") == [100, 144, 900]
    keyed = edited(edited(made("bubbles"), "drop_sizes"), "type_part", spot=(0, 1), part="size", text="9")
    assert keyed.table.column("size") == [1, 9, 36]


def test_bands_stand_on_one_another():
    assert edited(made("bands"), "move", spot=(0, 0), to=at(0, 16)).table.column("y") == [16, 20, 15, 24, 5, 0]
    assert edited(made("bands"), "delete_series", series=0).table.column("y") == [30, 5, 0]
    assert edited(made("bands"), "add", series=1, at=at(2.5, 45)).table.column("y")[3:6] == [30, 30, 5]


def test_a_line_over_bars_is_not_stacked_on_them():
    assert edited(made("combined"), "stack", stacked=True).table == made("combined").table


def test_each_part_of_a_broken_axis_is_calibrated_by_itself():
    chart = made("broken")
    assert edited(chart, "set_axis", name="y", part=1, values=("500", None)).table.column("value") == [20, 750]
    assert edited(chart, "set_axis", name="y", values=(None, "80")).table.column("value") == [40, 950]
    assert edited(chart, "move_line", name="y", end="break_at", to=at(0, 90)).table.column("value") == [20, 80]
    assert edited(chart, "drop_break", name="y", part=1).table.column("value") == [20, 80]


def test_a_break_is_added_on_either_side_of_the_stretch_that_is_calibrated():
    upper = made("broken").but(y=made("broken").y.beyond)
    chart = edited(upper, "set_axis", name="y", part=1, pixels=(at(0, 0), at(0, 40)), values=("0", "40"))
    assert (chart.table, chart.y.break_at) == (made("broken").table, approx(at(0, 50)))
    with pytest.raises(InputError, match="beyond the break"):
        edited(upper, "set_axis", name="y", part=1, pixels=(at(0, 0), at(0, 70)), values=("0", "40"))


def test_the_ticks_beyond_a_break_do_not_calibrate_the_part_before_it():
    labels = {0: 0, 20: 20, 60: 900, 100: 1000}
    ticks = tuple(Tick(at=at(0, y), text=str(value), value=value) for y, value in labels.items())
    chart = made("broken").but(y=made("broken").y.but(ticks=ticks))
    assert edited(chart, "set_axis", name="y", title="Dose").table == chart.table


def test_no_dot_is_lost_where_a_category_has_several():
    dots = tuple(Mark(at=at(2 + 4 * k, y), category=k) for k, y in ((0, 5), (0, 7), (0, 9), (1, 11), (1, 13)))
    chart = made("dots").but(series=(*made("dots").series, Series(name="B", marks=dots)))
    assert one_mark_a_cell(chart).table == chart.table
    assert edited(one_mark_a_cell(chart), "enter_value", spot=(1, 1), text="8").table.column("B") == [5, 8, 9, 11, 13]


def test_a_box_keeps_its_row_of_the_template_while_it_is_corrected():
    chart, _ = with_rows(made("boxes"), Template.of([["category", "q1", "median"], ["b", "", ""]]))
    assert edited(chart, "type_part", spot=(0, 1), part="q1", text="42").table.rows == (("b", 42, 50),)


def test_bins_of_one_height_share_their_edge_too():
    chart = edited(points("histogram", bin_(0, 2, 10), bin_(2, 4, 10)), "type_part", spot=(0, 0), part="to", text="3")
    assert [row[1:3] for row in chart.table.rows] == [(0, 3), (3, 4)]


@pytest.mark.parametrize("header", [["series", "category", "median"], ["median", "category"]], ids=" ".join)
def test_a_template_follows_a_renamed_category_in_whichever_column(header):
    row = {"series": "value", "category": "b", "median": ""}
    chart, _ = with_rows(made("boxes"), Template.of([header, [row[name] for name in header]]))
    table = edited(chart, "rename_categories", first=1, names=["Elm"]).table
    assert (table.column("category"), table.column("median")) == (["Elm"], [50])
