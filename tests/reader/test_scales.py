import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from exchart.reader.calibrate import calibrate
from exchart.reader.colours import colour_steps
from exchart.reader.maps import peaks
from exchart.reader.rulings import Ruling
from exchart.training.targets import draw_peak


def axis_of(*texts, places=None):
    places = 100 + 50.0 * np.arange(len(texts)) if places is None else np.array(places, float)
    return calibrate(Ruling("x", (0, 300), (1, 0), places, texts, np.ones(len(texts))))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(-9, 9), st.sampled_from([0.002, 0.5, 1, -20, 2500]), st.integers(4, 11), st.data())
def test_even_ticks_outvote_one_misread_label(first, step, count, data):
    texts = [f"{(first + index) * step:g}" for index in range(count)]
    texts[data.draw(st.integers(0, count - 1))] = data.draw(st.sampled_from(["77777", "B", "", "0.0001"]))
    assert axis_of(*texts).axis.value_at((225, 0)) == approx((first + 2.5) * step, abs=abs(step) / 50)


def test_lost_minus_signs_are_put_back():
    calibration = axis_of("-20", "10", "0", "10", "20", "30")
    assert calibration.axis.ticks[1].value == -10
    assert not calibration.doubts


def test_an_axis_without_any_minus_sign_grows_rightwards_and_is_doubted():
    calibration = axis_of("40", "20", "0", "20", "40")
    assert calibration.axis.value_at((100, 0)) == approx(-40)
    assert "minus" in calibration.doubts[0]


def test_lost_decimal_points_do_not_outvote_the_others():
    axis = axis_of("160.0", "1625", "1650", "1675", "170.0", "1725", "175.0").axis
    assert axis.value_at((150, 0)) == approx(162.5)


def test_letters_that_look_like_digits_are_digits():
    assert [tick.value for tick in axis_of("O", "1O", "20", "3O").axis.ticks] == [0, 10, 20, 30]


def test_decades_make_a_log_axis():
    assert axis_of("1", "10", "100", "1,000").axis.value_at((125, 0)) == approx(10**0.5)


def test_two_ticks_give_an_axis_and_a_doubt():
    calibration = axis_of("0", "50")
    assert calibration.axis.value_at((125, 0)) == approx(25)
    assert "two tick labels" in calibration.doubts[0]


def test_a_broken_axis_is_doubted():
    assert "broken" in axis_of("0", "10", "20", "30", "500", "510").doubts[0]
    assert "broken" in axis_of("0", "10", "20", "30", "100").doubts[0]


def test_labels_that_fit_no_scale_are_refused():
    assert axis_of("3", "88", "12", "950", "7").axis is None


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.floats(10, 50), st.floats(10, 50))
def test_a_trained_peak_is_read_back_where_it_was_drawn(x, y):
    plane = np.zeros((32, 32), np.float32)
    draw_peak(plane, (x, y))
    assert peaks(plane, 0.3)[0][0] == approx([x, y], abs=0.01)


def test_a_change_of_colour_is_a_step_and_a_gridline_or_a_gradient_is_not():
    colours = np.full((100, 3), 200.0)
    colours[20], colours[60:, 1] = 90, 160
    assert colour_steps(colours, 6) == approx([59.5], abs=0.1)
    assert not len(colour_steps(np.linspace((0, 0, 0), (255, 200, 100), 100), 6))


def test_ring_labels_that_lines_cross_give_the_right_scale_and_a_doubt():
    texts = ("6,000", "8.00", "1000", "12,000")
    calibration = calibrate(Ruling("radial", (0, 0), (1, 0), 50.0 * np.arange(1, 5), texts, np.ones(4)))
    assert calibration.axis.value_at((125, 0)) == approx(9000)
    assert calibration.doubts
