"""Typed text is stored as what it says, or refused with its cause."""

import pytest

from exchart import InputError
from exchart.core.dates import exact_date
from exchart.review.edits import edited
from tests.made_charts import X, at, made


def ticks(first, last, title=""):
    chart = made("crosses").but(x=X.but(title=title))
    return edited(chart, "set_axis", name="x", pixels=(at(0, 0), at(10, 0)), values=(first, last)).x


@pytest.mark.parametrize(
    ("text", "value"),
    [("12,5", 12.5), ("1e-3", 0.001), ("20k", 2e4), ("3M", 3e6), ("40%", 40), ("$5m", 5e6), ("300 K", 300),
     ("5 m", 5), ("12 kg", 12), ("2 million", 2e6), ("1,200", 1200), ("37°C", 37), (" 7. ", 7), ("10^3", 1000)],
)  # fmt: skip
def test_a_tick_is_typed_as_a_chart_would_print_it(text, value):
    assert ticks("0", text).end_value == value


@pytest.mark.parametrize(("text", "title"), [("5m", "Depth (m)"), ("5K", "Temperature"), ("5kg", "Mass (kg)")])
def test_the_unit_of_an_axis_may_be_typed_with_its_number(text, title):
    assert ticks("0", text, title).end_value == 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((slip, "no number") for slip in ("41o", "4o0", "21OO", "21 OO", "4l", "5e")),
        ("5m", "a unit, or millions. Write 5 or 5M"),
        ("0.12345678901234567", "more digits"),
        ("1e-999", "more digits"),
    ],
)
def test_a_slip_or_a_letter_that_has_two_meanings_is_refused(stack, text, cause):
    with pytest.raises(InputError, match=cause):
        ticks("0", text)
    with pytest.raises(InputError, match=cause):
        edited(stack, "enter_value", spot=(0, 0), text=text)


def test_a_comma_is_asked_about_where_thousands_lie_far_off_the_axis(stack):
    with pytest.raises(InputError, match=r"Write 12345 or 12\.345"):
        edited(stack, "enter_value", spot=(0, 0), text="12,345")
    tall = stack.but(y=stack.y.but(end_value=20_000))
    assert edited(tall, "enter_value", spot=(0, 0), text="12,345").table.rows[0][1] == 12345


def test_an_end_is_not_rounded_without_a_word():
    with pytest.raises(InputError, match=r"nearest that can is 41\.23\."):
        edited(made("dots"), "type_part", spot=(0, 0), part="high", text="41.2345")


@pytest.mark.parametrize(
    ("texts", "dates"),
    [
        (("01/09/2019", "25/09/2019"), ("2019-09-01", "2019-09-25")),
        (("01/09/2019", "09/25/2019"), ("2019-01-09", "2019-09-25")),
        (("1.9.2019", "Sep 2020"), ("2019-09-01", "2020-09-01")),
        (("Sep 98", "Sep 19"), ("1998-09-01", "2019-09-01")),
        (("Sep-19", "Mar '20"), ("2019-09-01", "2020-03-01")),
        (("2000", "2010-11"), ("2000-01-01", "2010-11-01")),
    ],
)
def test_one_date_settles_how_the_other_is_read(texts, dates):
    axis = ticks(*texts)
    assert (axis.scale, exact_date(axis.start_value), exact_date(axis.end_value)) == ("date", *dates)


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (("01/09/2019", "01/10/2019"), "the day or the month first. Write it as 2019-01-09 or 2019-09-01"),
        (("Sep 19", "Mar 20"), '"Sep 19" could be a year or a day'),
        (("25/09/2019", "09/26/2019"), "not written alike"),
        (("2019-01-01", "2019-02-30"), '"2019-02-30" is no date'),
    ],
)
def test_dates_that_can_be_read_two_ways_are_refused_with_the_cause(texts, cause):
    with pytest.raises(InputError, match=cause):
        ticks(*texts)


@pytest.mark.parametrize(
    ("span", "text", "date"),
    [
        (("2019-06-01", "2020-06-01"), "01/09/2019", "2019-09-01"),
        (("2021-06-01", "2021-12-01"), "Sep 19", "2021-09-19"),
        (("2019-08-01", "2019-09-10"), "Sep 19", "2019-09-01"),
    ],
)
def test_the_span_of_its_axis_settles_a_date_in_a_cell(span, text, date):
    chart = made("crosses").but(x=ticks(*span))
    assert date in edited(chart, "type_x", spot=(0, 0), text=text).table.column("x")
