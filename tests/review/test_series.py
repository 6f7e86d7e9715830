"""What is done to a whole series, and axes that have only a scale bar."""

import pytest
from pytest import approx

from exchart import InputError
from exchart.core.chart import Mark, Series
from exchart.review.edits import edited
from tests.made_charts import CHARTS, at, points

LINE = Series(name="fit", kind="line", marks=(Mark(at=at(0.5, 5)), Mark(at=at(4.5, 45))))


def test_a_fit_leaves_the_table_and_comes_back():
    chart = points("scatter", Mark(at=at(2, 30)))
    fitted = edited(chart.but(series=(*chart.series, LINE)), "make_fit", series=1)
    assert (len(fitted.series), len(fitted.guides)) == (1, 1)
    again = edited(fitted, "make_data", guide=0).series[1]
    assert (again.name, [mark.at for mark in again.marks]) == ("fit", [at(0.5, 5), at(4.5, 45)])


def test_a_curve_is_sampled_at_even_x():
    chart = edited(points("line", *LINE.marks), "sample_evenly", series=0, step="2")
    assert [mark.at for mark in chart.series[0].marks] == [approx(at(2, 20)), approx(at(4, 40))]
    with pytest.raises(InputError):
        edited(chart, "sample_evenly", series=0, step="0")


def test_one_end_of_all_error_bars_goes_and_n_is_typed_for_all():
    chart = edited(edited(CHARTS["dots"], "drop_ends", series=0, end="high"), "type_counts", series=0, count="12")
    first, second = chart.series[0].marks
    assert (first.y_error.low, first.y_error.high, second.y_error, second.n) == (at(2, 25), None, None, 12)


def test_categories_without_names_are_counted_on():
    chart = CHARTS["dots"].but(categories=("", "10", "", "30"))
    assert edited(chart, "number_categories").categories == ("0", "10", "20", "30")
    with pytest.raises(InputError):
        edited(chart.but(categories=("", "b")), "number_categories")


def test_a_scale_bar_and_a_zero_make_an_axis():
    chart = points("line", *LINE.marks, y=None)
    chart = edited(chart, "set_scale_bar", name="y", pixels=(at(9, 60), at(9, 80)), length="2")
    chart = edited(chart, "set_zero", name="y", at=at(0, 5))
    assert [chart.value(chart.series[0], mark) for mark in chart.series[0].marks] == approx([0, 4])
