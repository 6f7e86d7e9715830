import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exchart.core.table import Figure, Table


def test_a_formula_stays_text_and_a_negative_number_a_number():
    labels = ["=1+1", "@SUM(A1)", "-2+3", "+cmd|x", "-3", "-5%", "-"]
    table = Table(("=name", "value"), tuple((label, Figure("-3.0")) for label in labels))
    header, *rows = csv.reader(io.StringIO(table.to_csv()))
    assert header == ["'=name", "value"]
    assert [row[0] for row in rows] == ["'=1+1", "'@SUM(A1)", "'-2+3", "'+cmd|x", "-3", "-5%", "-"]
    assert {row[1] for row in rows} == {"-3.0"}


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(*[st.text('ab ,;"\né東')] * 2), min_size=1))
def test_labels_survive_csv(rows):
    assert list(map(tuple, csv.reader(io.StringIO(Table(rows[0], tuple(rows[1:])).to_csv())))) == rows


def test_pandas_gets_floats_with_nan_for_an_absent_mark(bars):
    frame = bars.table.to_pandas()
    assert list(frame["category"]) == ["a", "b", "c"]
    assert frame["South"].dtype == float
    assert list(frame["South"].isna()) == [False, True, False]


def test_a_wrong_column_name_lists_the_right_ones(bars):
    with pytest.raises(KeyError, match="'North', 'South'"):
        bars.table.column("value")


def test_a_signed_label_is_a_number_only_if_a_spreadsheet_takes_it_for_one():
    table = Table(("-10^3", "-5 kg", "-3", "+2.5%", "-1e-3"), ())
    assert table.to_csv() == "'-10^3,'-5 kg,-3,+2.5%,-1e-3\n"
