import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exchart.core.digits import exact, measured


@pytest.mark.parametrize(
    ("value", "per_pixel", "text"),
    [(45.678, 0.25, "45.68"), (30.001, 0.25, "30.00"), (-0.001, 0.25, "0"), (1234567.8, 6000, "1235000"),
     (0.000123456, 1e-6, "0.0001235"), (1.23456e30, 1e28, "1.235e+30")],
)  # fmt: skip
def test_a_value_has_the_digits_of_its_pixels(value, per_pixel, text):
    assert str(measured(value, per_pixel, 0.3)) == text


def test_a_well_placed_mark_earns_another_digit():
    assert [str(measured(12.345, 0.6, uncertainty)) for uncertainty in (5, 0.3, 0.1)] == ["12.3", "12.3", "12.35"]


def test_a_stated_value_has_no_binary_noise():
    assert [str(exact(value)) for value in (0.1 + 0.2, 3e9, -0.0)] == ["0.3", "3000000000", "0"]


@settings(derandomize=True, deadline=None, database=None)
@given(st.floats(-2000, 2000), st.floats(1e-9, 1e9), st.floats(0, 20))
def test_rounding_costs_a_tenth_of_a_pixel_at_most(pixels, per_pixel, uncertainty):
    assert abs(float(str(measured(pixels * per_pixel, per_pixel, uncertainty))) / per_pixel - pixels) <= 0.1001
