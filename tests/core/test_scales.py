"""Axes that are not linear, and axes that are seen in perspective."""

import math

import numpy as np
import pytest
from pydantic import ValidationError
from pytest import approx

from exchart.core.axes import Axis
from exchart.core.clocks import parse_clocks
from exchart.core.numbers import parse_number, parse_numbers
from exchart.core.perspective import Perspective
from exchart.core.record import Move

# The ends' values, and the value half way between them.
SCALES = {
    "log": ({}, -1000, -10, -100),
    "reciprocal": ({"constants": (0,)}, 200, 600, 300),
    "power": ({"constants": (0.5,)}, 0, 100, 25),
    "probit": ({"constants": (100,)}, 50, 97.72499, 84.13447),
    "logit": ({"constants": (1,)}, 0.5, 0.9, 0.75),
    "weibull": ({"constants": (1,)}, 1 - math.exp(-1), 1 - math.exp(-4), 1 - math.exp(-2)),
    "gumbel": ({"constants": (1,)}, math.exp(-4), math.exp(-1), math.exp(-2)),
    "log1p": ({"constants": (1,)}, 0, 99, 9),
    "asinh": ({"constants": (2,)}, 0, 2 * math.sinh(4), 2 * math.sinh(2)),
    "symlog": ({"constants": (1, 1)}, -1, 100, 1),
    "piecewise": ({"stops": ((500, 0), (2000, 3), (4000, 5))}, 4000, 500, 1750),
}


def axis_of(scale, **changes):
    more, first, last, _ = SCALES[scale]
    fields = {"start": (10, 300), "end": (410, 300), "start_value": first, "end_value": last}
    return Axis(scale=scale, **fields | more | changes)


@pytest.mark.parametrize("scale", SCALES)
def test_a_value_and_its_pixel_give_each_other(scale):
    axis = Axis.model_validate_json(axis_of(scale).model_dump_json())
    assert axis.value_at((210, 17)) == approx(SCALES[scale][-1])
    for x in np.random.default_rng(1).uniform(11, 409, 20):
        value = axis.value_at((x, 0))
        assert axis.pixel_of(value) == approx((x, 300))
        assert axis.per_pixel(value) == approx(abs(axis.value_at((x + 0.5, 0)) - axis.value_at((x - 0.5, 0))), 1e-3)


@pytest.mark.parametrize("scale", sorted(SCALES.keys() - {"log"}))
def test_no_pixel_or_value_is_too_far_to_reckon_with(scale):
    axis = axis_of(scale)
    assert all(math.isfinite(axis.value_at((far, 0))) for far in (-1e12, 1e12))
    assert all(math.isfinite(axis.share_of(far)) for far in (-1e30, 0, 1e30))


@pytest.mark.parametrize(
    ("scale", "changes", "fault"),
    [
        ("probit", {"constants": ()}, "needs 1 constant"),
        ("probit", {"end_value": 100}, "cannot run from"),
        ("symlog", {"constants": (0, 1)}, "needs 2 constants"),
        ("piecewise", {"stops": ((1, 0), (2, 0))}, "stops"),
        ("log", {"view": ((1, 0, 0), (1, 0, 0), (0, 0, 1))}, "to a line"),
    ],
)
def test_an_axis_that_gives_no_values_is_refused(scale, changes, fault):
    with pytest.raises(ValidationError, match=fault):
        axis_of(scale, **changes)


@pytest.mark.parametrize("scale", ["log", "probit"])
def test_values_stay_with_their_pixels_through_a_camera_and_a_turn(scale):
    camera = Perspective([[1, 0.1, 5], [0.05, 0.9, -3], [6e-4, -3e-4, 1]], near=(200, 200))
    axis, turn = axis_of(scale), Move.of(0.5, 0.3, target=(40, 9))
    seen = Axis.model_validate_json(axis.moved(camera).moved(turn).model_dump_json())
    for pixel in np.random.default_rng(2).uniform(0, 400, (20, 2)).tolist():
        moved, other = turn(camera(pixel)), SCALES[scale][-1]
        assert seen.value_at(moved) == approx(axis.value_at(pixel))
        assert seen.pixel_near(moved, other) == approx(turn(camera(axis.pixel_near(pixel, other))), abs=1e-3)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2⁻³", 0.125),
        ("e³", math.exp(3)),
        ("−10⁴", -1e4),
        ("1 − 10⁻²", 0.99),
        ("π", math.pi),
        ("−3π/2", -1.5 * math.pi),
        ("1/2π", math.pi / 2),
        ("0.25 π", math.pi / 4),
    ],
)
def test_formulas_are_numbers(text, value):
    assert parse_number(text).value == approx(value)


def test_fractions_are_numbers_unless_one_of_them_can_only_be_a_date():
    assert [one.value for one in parse_numbers(["-½", "1/4", "1", "1 1/2", "1¾"])] == [-0.5, 0.25, 1, 1.5, 1.75]
    assert parse_numbers(["1/15", "2/15", "3/15"]) == parse_numbers(["01/02", "01/03", "01/05"]) == [None] * 3
    assert parse_numbers(["72/73", "73/74", "74/75"]) == parse_numbers(["11/12", "12/13", "13/14"]) == [None] * 3
    assert [one.value for one in parse_numbers(["7/8", "15/16", "1"])] == [0.875, 0.9375, 1]


@pytest.mark.parametrize(
    ("texts", "hours"),
    [
        ("09 AM|12 PM|09 PM|Tue 07|03 AM", [9, 12, 21, 24, 27]),
        ("Midnight|6 a.m.|noon|6:30pm", [0, 6, 12, 18.5]),
        ("10 AM|11|12 PM|01:30|2 PM", [10, 11, 12, 13.5, 14]),
        ("6a|12p|6p|12a", [6, 12, 18, 24]),
        ("11:00|12:00|1:00", [11, 12, 13]),
        ("1a|2a|3a", [None] * 3),
    ],
)
def test_times_of_day(texts, hours):
    assert parse_clocks(texts.split("|")) == hours
