from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exchart.core.dates import iso_date, parse_dates


def read(labels):
    return [None if day is None else iso_date(day) for day in parse_dates(labels.split("|"))]


@pytest.mark.parametrize("text", ["2020-03", "2020/3", "03/2020", "Mar 2020", "March\n2020", "Mar '20", "Mar-20"])
def test_a_month_is_its_first_day(text):
    assert read(text) == ["2020-03-01"]


@pytest.mark.parametrize(
    "text",
    ["2020-03-15", "15 Mar 2020", "Mar 15, 2020", "Mar15,2020", "03/15/2020", "15/3/20", "15.03.2020", "15-Mar-20"],
)
def test_a_day_reads_alike_in_every_form(text):
    assert read(text) == ["2020-03-15"]


@pytest.mark.parametrize(
    ("labels", "dates"),
    [
        ("2020|Apr|Jul|Oct|2021", "2020-01-01 2020-04-01 2020-07-01 2020-10-01 2021-01-01"),
        ("Jul|Oct|2021|Apr", "2020-07-01 2020-10-01 2021-01-01 2021-04-01"),
        ("Nov 2019|Dec|Jan", "2019-11-01 2019-12-01 2020-01-01"),
        ("Dec 20|Jan 3 2021|Jan 17", "2020-12-20 2021-01-03 2021-01-17"),
        ("22|2020|15|Feb|15", "2019-12-22 2020-01-01 2020-01-15 2020-02-01 2020-02-15"),
        ("03/01/2020|03/15/2020", "2020-03-01 2020-03-15"),
        ("01/03/2020|15/03/2020", "2020-03-01 2020-03-15"),
        ("01/05/2020|01/09/2020|01/01/2021", "2020-05-01 2020-09-01 2021-01-01"),
    ],
)
def test_the_labels_of_an_axis_complete_each_other(labels, dates):
    assert read(labels) == dates.split()


@pytest.mark.parametrize(
    "labels",
    ["2019|2020|2021", "Jan|Feb|Mar", "Mar 1|Mar 8", "10|20|2000", "2010/11|2011/12|2012/13", "Q1 2020|Q2 2020",
     "01/02/2020|01/03/2020|01/04/2020", "1200.5|1201.5", ""],
)  # fmt: skip
def test_labels_that_fix_no_date_give_none(labels):
    assert set(read(labels)) == {None}


def test_a_misread_label_spoils_only_itself():
    assert read("2020-01|2020-31|2020-02-30|2020-04") == ["2020-01-01", None, None, "2020-04-01"]


def test_a_time_of_day_is_kept():
    (day,) = parse_dates(["2020-03-15 06:30"])
    assert iso_date(day, with_time=True) == "2020-03-15T06:30"


@settings(derandomize=True, deadline=None, database=None)
@given(st.dates(date(1800, 1, 1), date(2200, 1, 1)), st.sampled_from(["%Y-%m-%d", "%d %b %Y", "%B %d, %Y", "%d.%m.%Y"]))
def test_any_printed_date_reads_back(day, form):
    assert parse_dates([day.strftime(form)]) == [(day - date(1970, 1, 1)).days]
    assert read(day.strftime(form)) == [day.isoformat()]
