import math

from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from exchart.core.axes import Axis, Polar
from exchart.core.record import Move

seeded = settings(derandomize=True, deadline=None, database=None)
pixels = st.tuples(st.floats(0, 2000), st.floats(0, 2000))
turns = st.floats(-math.pi, math.pi)
shares = st.floats(-0.2, 1.2)
moves = st.builds(Move.of, zoom=st.floats(0.2, 5), turn=turns, source=pixels, target=pixels)


@st.composite
def axes(draw):
    """Linear or logarithmic, rising or falling, at any tilt."""
    start = draw(pixels)
    end = Move.of(turn=draw(turns), target=start)((draw(st.floats(50, 1500)), 0))
    scale, size = draw(st.sampled_from(["linear", "log"])), 10.0 ** draw(st.integers(-4, 9))
    low = size if scale == "log" else size * draw(st.integers(-5, 5))
    values = draw(st.permutations([low, low + size * draw(st.integers(1, 999))]))
    return Axis(scale=scale, start=start, end=end, start_value=values[0], end_value=values[1])


@seeded
@given(axes(), shares, st.floats(-1, 1))
def test_a_value_reads_back_from_anywhere_level_with_it(axis, share, aside):
    value = axis.value_of_share(share)
    x, y = axis.pixel_of(value)
    beside = (x - aside * (axis.end[1] - axis.start[1]), y + aside * (axis.end[0] - axis.start[0]))
    assert axis.value_at(beside) == approx(value, abs=1e-6 * axis.per_pixel(value))


@seeded
@given(axes(), shares, moves)
def test_moving_the_picture_changes_no_value(axis, share, move):
    value = axis.value_of_share(share)
    assert axis.moved(move).value_at(move(axis.pixel_of(value))) == approx(value, abs=1e-6 * axis.per_pixel(value))


@seeded
@given(axes(), shares)
def test_a_pixel_is_worth_the_step_across_it(axis, share):
    half = 0.5 / math.dist(axis.start, axis.end)
    step = abs(axis.value_of_share(share + half) - axis.value_of_share(share - half))
    assert axis.per_pixel(axis.value_of_share(share)) == approx(step, rel=0.01)


def test_the_middle_of_a_log_axis_is_the_geometric_mean():
    assert Axis(scale="log", start=(0, 400), end=(0, 0), start_value=1, end_value=1e4).value_at((9, 200)) == approx(100)


@seeded
@given(pixels, turns, st.floats(0, 1), moves)
def test_a_radar_value_is_the_same_on_every_spoke(centre, turn, share, move):
    radial = Axis(start=centre, end=(centre[0], centre[1] - 200), start_value=10, end_value=60)
    polar = Polar(centre=centre, radius=200, radial=radial)
    vertex = Move.of(turn=turn, target=centre)((200 * share, 0))
    assert polar.moved(move).value_at(move(vertex)) == approx(10 + 50 * share)


@seeded
@given(pixels, turns, st.floats(0.001, 0.999))
def test_a_wedge_has_its_share_wherever_it_starts(centre, turn, share):
    first, last = (Move.of(turn=angle, target=centre)((100, 0)) for angle in (turn, turn + share * math.tau))
    assert Polar(centre=centre, radius=100).share_between(first, last) == approx(share)


def test_the_nearest_pixel_of_a_value_follows_an_axis_that_leans():
    axis = Axis(start=(10, 300), end=(13, 0), start_value=0, end_value=30)
    assert axis.pixel_near((410, 300), 0) == approx((410, 304), abs=0.05)
    assert axis.value_at(axis.pixel_near((410, 300), 0)) == approx(0, abs=1e-9)
