import math

import pytest
from pytest import approx

from exchart import Chart, InputError
from exchart.core.axes import Axis, Polar, Tick
from exchart.core.chart import Mark, Series, Stated
from exchart.core.issues import noted
from exchart.formats.exports import exported
from exchart.formats.wpd import read_project
from exchart.review.edits import edited
from exchart.review.edits.kinds import reuse_calibration
from exchart.review.edits.spots import with_marks
from exchart.review.view import chart_view


def values(chart):
    return [[chart.value(series, mark) for mark in series.marks] for series in chart.series]


def near(*rows):
    return [approx(row, abs=1e-6) for row in rows]


def test_moving_a_boundary_changes_both_segments_and_says_so(stack):
    chart = edited(stack, "move", spot=(0, 0), to=(150, 330))
    assert values(chart) == near([30, 10], [20, 40])
    assert chart.long_table.column("source") == ["corrected", "measured", "corrected", "measured"]


def test_a_typed_value_survives_recalibration_and_goes_when_dragged(stack):
    chart = edited(stack, "enter_value", spot=(1, 1), text="12,5")
    assert chart.series[1].marks[1].at == approx((350, 360))
    chart = edited(chart, "set_axis", name="y", values=(None, "200"))
    assert values(chart) == near([40, 20], [60, 12.5])
    assert values(edited(chart, "move", spot=(1, 1), to=(350, 250)))[1][1] == approx(80)


def test_a_typed_value_does_not_swallow_its_neighbour(stack, pie):
    assert values(edited(stack, "enter_value", spot=(0, 0), text="70")) == near([70, 10], [30, 40])
    assert values(edited(pie, "enter_value", spot=(0, 0), text="30")) == near([30, 20, 50])
    assert values(edited(pie, "enter_value", spot=(0, 0), text="60")) == near([60, 25, 50])


def test_a_typed_x_keeps_its_digits_and_the_y_on_axes_that_are_not_square(points):
    skewed = points.but(x=points.x.but(end=(550, 400)))
    chart = edited(skewed, "type_x", spot=(0, 0), text="3.14159")
    assert (chart.table.rows[0][1], values(chart)[0][0]) == (3.14159, approx(75))
    assert chart.x.value_at(chart.series[0].marks[0].at) == approx(3.14159)


def test_wedges_are_cut_and_joined(pie):
    cut = edited(pie, "add", series=0, at=(150, 250))
    assert (cut.categories, values(cut)) == (("a", "b", "", "c"), near([25, 25, 12.5, 37.5]))
    joined = edited(cut, "delete", spots=[(0, 2)])
    assert (joined.categories, values(joined)) == (pie.categories, near([25, 25, 50]))


def test_a_radar_point_runs_along_its_spoke():
    radial = Axis(start=(200, 200), end=(200, 100), start_value=0, end_value=10)
    polar = Polar(centre=(200, 200), radius=100, radial=radial, spokes=((200, 100), (300, 200)))
    chart = edited(Chart(kind="radar", polar=polar, categories=("a", "b")), "add", series=0, at=(250, 203))
    assert edited(chart, "move", spot=(0, 1), to=(280, 150)).series[0].marks[0].at == approx((280, 200))
    assert edited(chart, "move", spot=(0, 1), to=(100, 200)).table.rows == (("a", None), ("b", 0))
    assert values(edited(chart, "move_spoke", category=1, to=(200, 300))) == near([5])


def test_clicks_find_their_categories_in_any_order_and_stack(stack):
    chart = edited(stack, "clear")
    assert (chart.status, chart.categories) == ("failed", ())
    for series, at in [(0, (450, 410)), (0, (100, 370)), (0, (170, 330)), (1, (452, 250)), (1, (101, 290))]:
        chart = edited(chart, "add", series=series, at=at)
    assert chart.table.rows == (("", 20, 40), ("", 30, None), ("", 10, 50))
    assert edited(chart, "stack", stacked=True).table.column("high") == [20, None, 40]


def test_deleting_or_merging_a_series_keeps_the_table_whole(stack):
    assert values(edited(stack, "delete_series", series=0)) == near([30, 40])
    assert edited(stack, "delete_category", category=0).table.rows == (("b", 10, 40),)
    flat = edited(edited(stack, "stack", stacked=False), "enter_value", spot=(1, 0), text="0")
    assert edited(flat, "merge_series", series=1, into=0).table.rows == (("a", 20), ("b", 50))


def test_reassigning_swaps_with_a_mark_in_the_way(stack, points):
    assert values(edited(stack, "reassign", spots=[(0, 0)], series=1)) == near([30, 10], [20, 40])
    assert values(edited(stack, "recategorise", spot=(0, 0), category=1)) == near([10, 20], [30, 40])
    assert values(edited(points, "reassign", spots=[(0, 0)], series=1)) == near([25], [75])


def test_calibration_lines_stand_on_the_labelled_values(stack):
    ticks = (Tick(at=(50, 450), text="0", value=0), Tick(at=(50, 50), text="100", value=100))
    fitted = stack.but(y=stack.y.but(start_value=0.04, end_value=99.93, ticks=ticks))
    assert chart_view(fitted)["axes"]["y"]["texts"] == ["0", "100"]
    assert values(edited(fitted, "set_axis", name="y", title="Tons")) == near(*values(fitted))


def test_a_slip_of_the_hand_does_not_tilt_a_clicked_axis(stack):
    clicks = {"name": "y", "pixels": ((50, 450), (54, 50)), "values": ("0", "100")}
    assert values(edited(stack, "set_axis", **clicks)) == near([20, 10], [30, 40])
    assert values(edited(stack, "set_axis", **clicks, tilted=True))[0][1] == approx(10.75, abs=0.01)


def test_a_reused_calibration_fits_a_larger_copy_of_the_picture(points):
    small = points.but(source=points.source.but(size=(600, 500)))
    large = reuse_calibration(Chart(status="failed", source=points.source.but(size=(1200, 1000))), small)
    assert edited(large, "add", series=0, at=(300, 300)).table.rows == (("value", 2, 75),)


def test_years_as_categories_become_an_x_axis_and_back(stack):
    years = edited(edited(stack, "stack", stacked=False), "rename_categories", first=0, names=["2020", "2022"])
    curve = edited(years, "set_kind", kind="line")
    assert curve.table.rows[:2] == (("low", 2020, 20), ("low", 2022, 10))
    assert edited(curve, "set_kind", kind="bar").table == years.table


def test_a_template_follows_renamed_and_added_marks(stack):
    template = (("class", "b", "a"), ("high", "____", "____"), ("low", "____", "____"))
    chart = edited(stack.but(template=template), "rename_series", series=0, name="low")
    chart = edited(edited(chart, "enter_value", spot=(1, 0), text=""), "rename_categories", first=0, names=["A"])
    assert chart.table.to_csv() == "class,b,A\nhigh,40.00,\nlow,10.00,20.00\n"
    assert edited(chart, "enter_value", spot=(1, 0), text="7").table.rows[0] == ("high", 40, 7)
    assert edited(chart, "drop_template").table.header == ("category", "low", "high")


def test_a_models_values_need_no_axes_and_take_their_places_once_there_are_some():
    marks = tuple(Mark(at=(0, 0), category=i, stated=Stated(value=25 * i, source="model"), doubt="?") for i in (0, 1))
    draft = Chart(kind="bar", status="check", categories=("a", "b"), series=(Series(marks=marks),))
    assert chart_view(draft)["missing"] == ["y"]
    assert edited(draft, "enter_value", spot=(0, 0), text="3").table.column("value") == [3, 25]
    placed = edited(draft, "set_axis", name="y", pixels=((50, 450), (50, 50)), values=("0", "100"))
    assert [mark.at[1] for mark in placed.series[0].marks] == approx([450, 350])


def test_doubts_go_one_by_one_and_a_change_needs_accepting_anew(stack):
    doubted = with_marks(stack, {(0, i): mark.but(doubt="it floats") for i, mark in enumerate(stack.series[0].marks)})
    chart = doubted.but(status="check", issues=noted("axis", "it is broken") + noted("marks", "a, b: it floats"))
    chart = edited(chart, "confirm", spots=[(0, 0)])
    assert [issue.code for issue in chart.issues] == ["axis", "marks", "edited"] and "1 of" in chart.issues[1].text
    accepted = edited(chart, "accept")
    assert (accepted.status, accepted.issues, accepted.reviewed) == ("ok", (), True)
    assert not edited(accepted, "rename_series", series=0, name="x").reviewed


@pytest.mark.parametrize(
    ("edit", "arguments", "cause"),
    [
        ("enter_value", {"spot": (0, 0), "text": "many"}, "no number"),
        ("move", {"spot": (5, 0), "to": (1, 1)}, "no such mark"),
        ("move", {"spot": (0, 0), "to": (math.nan, 1)}, "to.0"),
        ("move_line", {"name": "y", "end": "end", "to": (50, 450)}, "lie apart"),
        ("set_axis", {"name": "y", "scale": "log"}, "cannot reach zero"),
        ("set_axis", {"name": "y", "values": ("100", None)}, "different values"),
        ("set_rim", {"pixels": ((0, 0), (50, 1), (100, 0))}, "in line"),
        ("explode", {}, "no edit"),
    ],
)
def test_a_wrong_edit_is_refused_with_its_cause(stack, edit, arguments, cause):
    with pytest.raises(InputError, match=cause):
        edited(stack, edit, **arguments)


def test_a_confirmed_value_follows_its_axis_and_its_neighbour_and_nothing_else(stack):
    confirmed = stack.series[1].marks[0].but(stated=Stated(value=30.1, source="confirmed"))
    chart = with_marks(stack, {(1, 0): confirmed})
    assert values(edited(chart, "set_axis", name="y", title="Sales"))[1][0] == 30.1
    assert values(edited(chart, "delete_category", category=1))[1][0] == 30.1
    assert values(edited(chart, "move", spot=(0, 0), to=(150, 330)))[1][0] == approx(20)
    doubled = edited(chart, "set_axis", name="y", values=(None, "200"))
    assert (values(doubled)[1][0], doubled.series[1].marks[0].source) == (approx(60), "measured")


def test_the_wedges_of_an_imported_pie_share_their_edges(pie, tmp_path):
    (project := tmp_path / "pie.wpd.json").write_bytes(exported([pie], project))
    [chart] = read_project(project)
    assert values(edited(chart, "move", spot=(0, 0), to=(300, 100))) == near([12.5, 37.5, 50])


def test_an_axis_that_is_set_again_keeps_its_unit(stack):
    chart = stack.but(y=stack.y.but(unit="%"))
    assert edited(chart, "set_axis", name="y", values=("0", "50"), pixels=((50, 450), (50, 250))).y.unit == "%"
