import csv
import io

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from exchart.core.template import Template
from exchart.hub.tables import canonical, plain, with_round_values
from exchart.models.prompts import fenced
from exchart.scoring import adaptive_mape
from exchart.synth.data import random_data
from exchart.synth.spec import Data, Ruler

THOUSANDS = Ruler(0, 40_000, (0, 20_000, 40_000), ("0K", "20K", "40K"), suffix_factor=1000)


def bars(names, categories, *values, ruler=None):
    return Data("bar", names, tuple(np.array(own, float) for own in values), categories, value_ruler=ruler)


def test_a_lone_unnamed_series_needs_no_column_of_labels():
    table = canonical(bars(("",), ("2019", "Tea, green"), [1.5, 0]))
    assert (table.table, table.template) == ('2019,"Tea, green"\n1.5,0\n', '2019,"Tea, green"\n____,____\n')


def test_named_series_are_rows_and_count_as_the_ticks_do():
    table = canonical(bars(("In", "Out"), ("a", "b"), [20_000, 1_500], [300, np.nan], ruler=THOUSANDS))
    assert table.table == "class,a,b\nIn,20,1.5\nOut,0.3,\n" and table.value_count == 3


def test_a_category_named_class_is_not_taken_for_the_labels():
    assert canonical(bars(("",), ("Class", "Order"), [1, 2])).table == "class,Class,Order\nvalue,1,2\n"


def test_points_are_in_order_of_x_within_their_series():
    data = Data("scatter", ("b", "a"), (np.array([5.0, 6]), np.array([7.0])), xs=(np.array([2.0, -1]), np.zeros(1)))
    assert canonical(data).table == "class,x,y\nb,-1,6\nb,2,5\na,0,7\n"


@settings(derandomize=True)
@given(st.floats(-1e15, 1e15).map(lambda value: float(f"{value:.6g}")).filter(lambda v: v == 0 or abs(v) > 1e-12))
def test_a_plain_number_has_no_exponent_and_loses_nothing(value):
    assert float(plain(value)) == value and "e" not in plain(value) and plain(value) != "-0"


def test_every_generated_table_fits_its_template_and_scores_nothing_against_itself():
    for seed in range(300):
        data = with_round_values(random_data(np.random.default_rng(seed)))
        if data.kind == "line" and (data.xs or np.isnan(data.values).any()):
            continue
        table = canonical(data)
        template = Template.of(csv.reader(io.StringIO(table.template)))
        assert len(template.cells) + 2 * len(template.points) == table.value_count
        scores = adaptive_mape([fenced(table.table)], [table.table], [data.kind])
        assert (scores["adaptive_mape"], scores["format_success_rate"]) == (0, 100)
        assert data.kind != "pie" or round(data.values[0].sum(), 6) == 100
