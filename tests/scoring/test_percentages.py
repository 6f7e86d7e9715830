import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from exchart.core.errors import InputError
from exchart.models.prompts import fenced
from exchart.scoring import adaptive_mape, point_mape


def error(answer, table, kind=None):
    return adaptive_mape([fenced(answer)], [table], [kind])["adaptive_mape"]


def test_an_error_is_a_share_of_the_largest_absolute_value():
    scores = adaptive_mape([fenced("a,b,c\n-190,2,5")], ["a,b,c\n-200,1,0"])
    assert scores["adaptive_mape"] == approx((5 + 0.5 + 2.5) / 3)
    # Plain MAPE leaves out the zero.
    assert scores["mape"] == approx((5 + 100) / 2)


def test_an_error_is_capped():
    assert error("a,b\n10,9000", "a,b\n10,5") == 50


def test_the_mean_is_over_values_and_a_failed_chart_costs_all_of_its_own():
    scores = adaptive_mape([fenced("a\n7"), "I cannot tell."], ["a\n7", "a,b,c\n1,2,3"])
    assert (scores["adaptive_mape"], scores["format_success_rate"]) == (75, 50)


@pytest.mark.parametrize("answer", ["a,b\n1,2\n3,4", "a,b\n1", "a,b,c\n1,2,3", "a,1\nb,2\nc,3", "1,2", "a;b\n1;2"])
def test_another_shape_is_a_format_failure(answer):
    assert adaptive_mape([fenced(answer)], ["a,b\n1,2"]) == {
        "adaptive_mape": 100,
        "format_success_rate": 0,
        "mape": 100,
    }


@pytest.mark.parametrize("cell", ["20", "20K", "about $20.0 (or 25)", "+20%", "20e3", '"20,500"'])
def test_a_cell_is_its_first_plain_number(cell):
    assert error(f"a\n{cell}", "a\n20") == 0


@pytest.mark.parametrize("cell", ["", "____", "nan", "inf", "-Infinity", "9" * 400, "-" + "9" * 308], ids=len)
def test_a_cell_without_a_usable_number_fails_alone(cell):
    scores = adaptive_mape([fenced(f"a,b\n{cell},2")], ["a,b\n4,2"])
    assert (scores["adaptive_mape"], scores["format_success_rate"]) == (50, 100)


@pytest.mark.parametrize("heading", ["class", "category", "series", "\ufeffClass"])
def test_years_under_a_heading_of_labels_are_not_scored(heading):
    assert error(f"{heading},a\n1999,9", f"{heading},a\n2020,10") == approx(10)


def test_under_any_other_heading_every_cell_is_a_value():
    assert error("year,a\n2000,30", "year,a\n2000,10") == approx(0.5)


@pytest.mark.parametrize(
    ("header", "label", "kind", "expected"),
    [
        ("x,y", "", None, 10 / 4),
        ("series,x,y", "s,", None, 10 / 4),
        ("class,Age,Income", "s,", "scatter", 10 / 4),
        ("class,Age,Income", "s,", None, 0.1 / 4),
        ("series,x,y", "s,", "line", 0.1 / 4),
    ],
)
def test_a_scatter_chart_has_a_divisor_for_x_and_one_for_y(header, label, kind, expected):
    answer, table = (f"{header}\n{label}{x},1000\n{label}10,500" for x in (3, 2))
    assert error(answer, table, kind) == approx(expected)


def test_categories_named_x_y_and_z_are_no_scatter_chart():
    assert error("X,Y,Z\n2,100,1", "X,Y,Z\n1,100,1") == approx(1 / 3)


def test_where_all_is_zero_the_divisor_is_one():
    assert error("a,b\n0.5,0", "a,b\n0,0") == 25
    assert error("x,y\n100,0.5", "x,y\n100,0") == 25


def test_an_absent_mark_is_not_scored():
    assert error("a,b,c\n10,7,4", "a,b,c\n10,,5") == approx(5)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(-999, 999), st.integers(1, 999)), min_size=1), st.integers(1, 10**6))
def test_the_score_is_the_papers_formula_in_any_unit(pairs, unit):
    header = ",".join(f"c{i}" for i in range(len(pairs)))
    answer, table = (header + "\n" + ",".join(str(unit * one) for one in side) for side in zip(*pairs, strict=True))
    largest = max(true for _, true in pairs)
    assert error(answer, table) == approx(100 * sum(min(1, abs(a - b) / largest) for a, b in pairs) / len(pairs))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((["a"], []), "1 predictions and 0 references"),
        (([], []), "0 predictions"),
        ((["a"], ["a\n1"], "scatter"), "are lists"),
        ((["a"], ["table.csv"]), "has no value"),
    ],
)
def test_a_wrong_call_is_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        adaptive_mape(*arguments)


@pytest.mark.parametrize("answer", ["(11, -4)", "The point (x, y) is (11.0,-4).", fenced("x,y\n11,-4")])
def test_a_point_is_read_in_either_format(answer):
    assert point_mape([answer], [[10, -5]]) == approx(15)


def test_a_point_with_too_few_numbers_fails_and_zeros_are_left_out():
    assert point_mape(["(1, 2)", "(3, 8)"], [[1, 2, 3], [0, 8]]) == 75


def test_a_boxs_category_is_no_value_and_a_bins_height_has_its_own_divisor():
    boxes = "series,category,low,q1,median,q3,high\na,2019,1,2,3,4,5\n"
    assert adaptive_mape([f"```csv\n{boxes.replace(',3,', ',4,')}```"], [boxes])["adaptive_mape"] == pytest.approx(4)
    bins = "series,from,to,value\na,1000,2000,10\n"
    assert adaptive_mape([f"```csv\n{bins[:-3]}13\n```"], [bins])["adaptive_mape"] == pytest.approx(10)
