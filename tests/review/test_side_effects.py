"""An edit changes what it names, and tells of whatever else has to change with it."""

from itertools import permutations

import pytest
from pytest import approx

from exchart import InputError
from exchart.core.chart import ErrorBar, Mark, Series
from exchart.core.issues import noted
from exchart.review.edits import Step, applied, edited
from exchart.review.edits.spots import mark_at, with_marks
from tests.made_charts import at, grid, made


def told(chart, edit, **arguments):
    return list(applied(chart, [Step(edit, arguments)]).also)


def typing(spot, field, text):
    if field == "value":
        return Step("enter_value", {"spot": spot, "text": text})
    return Step("type_part", {"spot": spot, "part": field, "text": text})


def mean(value, low, high):
    return grid("bar", Mark(at=at(2, value), y_error=ErrorBar(low=low and at(2, low), high=at(2, high))))


@pytest.mark.parametrize("new", [{"value": 15, "low": 14, "high": 16}, {"value": 5, "low": 4, "high": 6}], ids=str)
@pytest.mark.parametrize("low", [10.5, None])
def test_a_mean_and_its_ends_are_typed_in_any_order(new, low):
    fields = ["value", "high", *["low"] * bool(low)]
    for order in permutations(fields):
        chart = mean(12, low, 13.5)
        for field in order:
            result = applied(chart, [typing((0, 0), field, str(new[field]))])
            chart = result.chart
            assert not result.also
        assert chart.table_with_error_bars.rows[0][1:] == (new["value"], low and new["low"], new["high"])
        assert not mark_at(chart, (0, 0)).doubt


@pytest.mark.parametrize("then", [Step("confirm", {"spots": [(0, 0)]}), Step("accept")], ids=lambda step: step.edit)
def test_a_slip_in_one_end_is_a_doubt_and_leaves_the_other_alone(then):
    chart = edited(mean(12, 10.5, 13.5), "type_part", spot=(0, 0), part="low", text="91")
    assert "out of order" in mark_at(chart, (0, 0)).doubt
    chart = applied(chart, [then]).chart
    assert chart.table_with_error_bars.rows[0][1:] == (12, 91, 13.5)
    mended = edited(chart, "type_part", spot=(0, 0), part="low", text="9")
    assert (mended.table_with_error_bars.rows[0][1:], mark_at(mended, (0, 0)).doubt) == ((12, 9, 13.5), "")


def test_a_mean_outside_its_error_bar_is_a_doubt_that_returns_with_the_acceptance_taken_back():
    chart = edited(mean(12, 10.5, 13.5), "enter_value", spot=(0, 0), text="15")
    assert "out of order" in mark_at(chart, (0, 0)).doubt
    assert edited(edited(chart, "accept"), "reopen") == chart


def test_the_ends_swap_their_names_when_the_axis_is_turned_round():
    chart = edited(mean(12, 10, 15), "set_axis", name="y", values=("100", "0"))
    assert chart.table_with_error_bars.rows[0][1:] == (88, 85, 90)


@pytest.mark.parametrize("origin", ["measured", "vector"])
@pytest.mark.parametrize("text", ["44", ""])
def test_changing_an_end_leaves_the_value_its_source_and_its_doubt(origin, text):
    chart = with_marks(made("dots"), {(0, 0): mark_at(made("dots"), (0, 0)).but(doubt="it is faint", origin=origin)})
    mark = mark_at(edited(chart, "type_part", spot=(0, 0), part="high", text=text), (0, 0))
    assert (mark.source, mark.doubt) == (origin, "it is faint")


def test_one_outlier_is_typed_alone_and_a_shorter_list_is_told_of():
    chart = edited(made("boxes"), "type_part", spot=(0, 0), part="outlier 2", text="85")
    assert chart.table.rows[0][-1] == "2.00 85.00"
    assert told(made("boxes"), "type_part", spot=(0, 0), part="outliers", text="2, 85") == []
    assert told(made("boxes"), "type_part", spot=(0, 0), part="outliers", text="85") == [
        '"value", a: the list of outliers changed from 2.00 80.00 to 85.00.'
    ]


@pytest.mark.parametrize(("series", "into"), [(0, 1), (1, 0)])
def test_pieces_of_the_same_bars_merge_into_whole_bars(stack, series, into):
    assert edited(stack, "merge_series", series=series, into=into).table.rows == (("a", 50), ("b", 50))
    assert edited(made("bands"), "merge_series", series=series, into=into).table.column("y") == [40, 25, 15]


def test_segments_that_do_not_touch_merge_into_their_sum(stack):
    top = Series(name="top", marks=(Mark(at=(150, 230), base=(150, 250), category=0),))
    chart = edited(stack.but(series=(*stack.series, top)), "merge_series", series=2, into=0)
    assert chart.table.rows == (("a", 25, 30), ("b", 10, 40))


def test_deleting_a_segment_leaves_the_others_as_they_are(stack):
    assert edited(stack, "delete", spots=[(0, 0)]).table.rows == (("a", None, 30), ("b", 10, 40))
    assert told(stack, "delete_series", series=0) == []


@pytest.mark.parametrize("missed", [Mark(at=(150, 450)), Mark(at=(150, 370), base=(150, 370))], ids=["axis", "top"])
def test_a_missed_segment_that_is_dragged_to_its_end_has_its_own_size(stack, missed):
    chart = with_marks(stack, {(1, 0): missed.but(category=0)})
    assert edited(chart, "move", spot=(1, 0), to=(150, 250)).table == stack.table


def test_a_segment_of_no_size_stays_one_when_another_is_added(stack):
    chart = with_marks(stack, {(1, 0): Mark(at=(150, 370), base=(150, 370), category=0)})
    chart = edited(edited(chart, "add_series"), "add", series=2, at=(150, 330))
    assert chart.table.rows[0] == ("a", 20, 0, 10)


def test_typing_in_a_band_counts_from_its_base():
    chart = edited(made("bands"), "enter_value", spot=(1, 0), text="35")
    assert mark_at(chart, (1, 0)).at == approx(at(0, 45))
    assert told(made("bands"), "type_x", spot=(1, 0), text="1") == []


def test_a_neighbour_that_shares_an_edge_or_gives_way_is_told_of(stack, pie):
    assert told(stack, "move", spot=(0, 0), to=(150, 330)) == ['"high", a: the value changed from 30.00 to 20.00.']
    assert told(stack, "reassign", spots=[(0, 0)], series=1) == ['"high", a: the mark moved to "low", a.']
    assert told(pie, "delete", spots=[(0, 0)]) == ['"value", b: the value changed from 25.00 to 50.00.']


def test_many_changes_are_counted():
    assert told(made("bands"), "set_kind", kind="pie") == [
        '"Oil": 6 values were removed.',
        '"Gas": 6 values were removed.',
    ]


def test_a_pie_is_doubtful_while_its_shares_make_no_whole(pie):
    chart = edited(pie, "enter_value", spot=(0, 0), text="70")
    assert "do not add up to 100" in mark_at(chart, (0, 0)).doubt
    chart = applied(chart, [typing((0, 1), "value", "10"), typing((0, 2), "value", "20")]).chart
    assert [(mark.doubt, mark.stated.value) for mark in chart.series[0].marks] == [("", 70), ("", 10), ("", 20)]


def test_a_log_axis_that_is_set_again_stays_one():
    chart = made("dots").but(y=made("dots").y.but(scale="log", start_value=1))
    chart = edited(chart, "set_axis", name="y", pixels=(at(0, 0), at(0, 50)), values=("1", "10"))
    assert (chart.y.scale, chart.y.value_at(at(0, 100))) == ("log", approx(100))


def test_an_edit_of_an_accepted_chart_brings_its_other_doubts_back(stack):
    doubted = with_marks(stack, {(0, i): mark_at(stack, (0, i)).but(doubt="it floats") for i in (0, 1)})
    issues = noted("axis", "it is odd") + noted("marks", "a, b: it floats")
    accepted = edited(doubted.but(status="check", issues=issues), "accept")
    chart = edited(accepted, "enter_value", spot=(0, 0), text="20")
    assert [issue.code for issue in chart.issues] == ["axis", "marks", "edited"]
    assert [mark.doubt for mark in chart.series[0].marks] == ["", "it floats"]


def test_a_block_names_its_cells_as_they_were_before_it(points, stack):
    three = edited(points, "add", series=0, at=at(9, 10))
    steps = [typing((0, 0), "value", ""), typing((0, 1), "value", ""), typing((0, 2), "value", "11")]
    assert applied(three, steps).chart.table.rows == (("p", 9, 11),)
    steps = [typing((1, 0), "high", "36"), typing((0, 0), "value", "22"), typing((1, 0), "value", "33")]
    result = applied(stack, steps)
    assert (result.chart.table_with_error_bars.rows[0][1:], result.also) == ((22, None, None, 33, None, 36), ())


def test_a_block_has_a_limit(stack):
    with pytest.raises(InputError, match="5,000 cells"):
        applied(stack, [typing((0, 0), "value", "1")] * 5001)
