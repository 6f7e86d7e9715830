import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from exchart.core.dates import iso_date
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.axes.ticks import AxisTicks
from exchart.reader.raster.colours import colour_steps
from exchart.reader.raster.network.maps import peaks
from exchart.training.targets import draw_peak


def axis_of(*texts, places=None, name="x", **more):
    places = 100 + 50.0 * np.arange(len(texts)) if places is None else np.array(places, float)
    more = {key: np.array(value, float) if isinstance(value, list) else value for key, value in more.items()}
    return calibrate(
        AxisTicks(name, (0, 0), (0, 1) if name == "y" else (1, 0), places, texts, np.ones(len(texts)), **more)
    )


def log_places(values, decade=200):
    return list(300 + decade * np.log10(values))


def day_places(dates, pixels_a_day):
    days = np.array(dates.split(), "datetime64[m]")
    return list(100 + pixels_a_day * (days - days[0]) / np.timedelta64(1, "D"))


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
    calibration = calibrate(AxisTicks("radial", (0, 0), (1, 0), 50.0 * np.arange(1, 5), texts, np.ones(4)))
    assert calibration.axis.value_at((125, 0)) == approx(9000)
    assert calibration.doubts


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        ("0.1 0.2 0.5 1 2 5 10", [0.1, 0.2, 0.5, 1, 2, 5, 10]),
        ("5 10² 2 5 10³ 2", [50, 100, 200, 500, 1000, 2000]),
        ("0.01 2 5 0.1 2", [0.01, 0.02, 0.05, 0.1, 0.2]),
        ("10-3 10-2 10-1 10°", [1e-3, 1e-2, 0.1, 1]),
        ("1E-12 1E-11 1E-10", [1e-12, 1e-11, 1e-10]),
        ("10⁻⁷ 10⁻⁸ 10⁻⁵ 10⁻⁴", [1e-7, 1e-6, 1e-5, 1e-4]),
        ("10⁻⁴ 10³ 10⁻² 10⁻¹", [1e-4, 1e-3, 1e-2, 0.1]),
        ("300 400 500 600", [300, 400, 500, 600]),
        ("1000 100 10", [1000, 100, 10]),
    ],
)
def test_log_axes_as_they_are_labelled_and_misread(texts, values):
    places = np.sort(log_places(np.power(values, np.sign(values[-1] - values[0]), dtype=float)))
    axis = axis_of(*texts.split(), places=places).axis
    assert axis.scale == "log"
    assert [axis.value_at((place, 0)) for place in places] == approx(values, rel=1e-3)


def test_minor_ticks_decide_between_two_labels_scales_and_bear_them_out():
    labels = {"places": [300, 500], "second_texts": ("", "")}
    log = axis_of("1", "10", minor=log_places(np.arange(2, 10)), **labels)
    even = axis_of("1", "10", minor=list(np.linspace(300, 500, 10)[1:-1]), **labels)
    assert (log.axis.scale, log.doubts, even.axis.scale, even.doubts) == ("log", (), "linear", ())
    assert "two tick labels" in axis_of("1", "10", **labels).doubts[0]
    assert (
        axis_of("20", "70", places=log_places([2, 7]), minor=log_places([0.8, 0.9, 1, 3, 4, 5, 6, 8, 9])).axis.scale
        == "log"
    )


def test_minor_ticks_put_right_a_scale_whose_labels_stand_aside():
    minor = log_places(np.outer([1, 10], np.arange(2, 10)).ravel())
    assert axis_of("1", "10", "100", places=[304, 504, 704], minor=minor).axis.value_at((500, 0)) == approx(
        10, rel=0.01
    )


def test_two_labels_from_zero_are_enough_unless_the_recognisers_differ():
    assert not axis_of("0", "1500", second_texts=("", "")).doubts
    assert axis_of("0", "1500", second_texts=("", "1800")).doubts


@pytest.mark.parametrize("name", "xy")
def test_a_broken_axis_has_a_scale_on_each_side_of_its_sign(name):
    texts, at = ("0", "2", "4", "6", "24", "48"), lambda place: (place, place)
    calibration = axis_of(*texts, places=[100, 150, 200, 250, 320, 380], name=name, breaks=[270])
    assert [calibration.axis.value_at(at(place)) for place in (125, 260, 290, 350)] == approx([1, 6.4, 12, 36])
    assert not calibration.doubts


def test_a_break_that_is_not_resolved_is_doubted():
    assert "one label" in axis_of("0", "2", "4", "6", "24", breaks=[275]).doubts[0]
    assert "broken" in axis_of("0", "2", "4", breaks=[230], span=(100, 400)).doubts[0]
    assert "broken" in axis_of("0", "2", "4", "6", "B", gaps=[280]).doubts[0]
    assert not axis_of("50", "60", "70", breaks=[90], span=(80, 300)).doubts


def test_the_control_at_zero_of_a_log_axis_is_zero():
    axis = axis_of("0", "0.1", "1", "10", breaks=[120]).axis
    assert [axis.value_at((place, 0)) for place in (100, 225)] == approx([0, 10**0.5])


def test_doses_at_even_steps_are_no_broken_axis():
    axis = axis_of("0", "1", "2", "4", "8", "12", nominal=True).axis
    assert axis is None or axis.beyond is None


@pytest.mark.parametrize(
    ("texts", "dates", "pixels_a_day", "more"),
    [
        ("01/02/20|01/03/20|01/04/20|01/05/20", "2020-02 2020-03 2020-04 2020-05", 3, {}),
        ("01/02/20|01/03/20|01/04/20", "2020-01-02 2020-01-03 2020-01-04", 90, {}),
        ("Jul 19|Jan 20|Jul 20|Jan 21", "2019-07 2020-01 2020-07 2021-01", 1, {}),
        ("12/30 2019|01/13 2020|01/27 2020", "2019-12-30 2020-01-13 2020-01-27", 9, {}),
        ("03/14/21 12:00|03/15/21 00:00|03/15/2112:00", "2021-03-14T12 2021-03-15 2021-03-15T12", 200, {}),
        ("15|Feb|15|Mar", "2021-01-15 2021-02 2021-02-15 2021-03", 6, {"multiplier": "2021-Mar"}),
        (
            "Jan-15|12:00|Jan-16|12:00",
            "2021-01-15 2021-01-15T12 2021-01-16 2021-01-16T12",
            99,
            {"multiplier": "2021-Jan-16"},
        ),
        ("1-Jan|1-Feb|1-Mar", "2018-01 2018-02 2018-03", 4, {"title": "Date (2018)"}),
        ("2020年1月|2020年4月|2020年7月", "2020-01 2020-04 2020-07", 1, {}),
    ],
)
def test_dates_as_tools_print_them(texts, dates, pixels_a_day, more):
    calibration = axis_of(*texts.split("|"), places=day_places(dates, pixels_a_day), **more)
    assert [iso_date(tick.value, True) for tick in calibration.axis.ticks] == [
        str(np.datetime64(d, "m")) for d in dates.split()
    ]
    assert all("century" in doubt for doubt in calibration.doubts)


@pytest.mark.parametrize("texts", ["Jan|Feb|Mar|Apr", "Jan 01|Feb 01|Mar 01|Apr 01", "01/01|02/01|03/01|04/01"])
def test_dates_without_a_year_get_a_stand_in_and_a_doubt(texts):
    calibration = axis_of(*texts.split("|"), places=day_places("2021-01 2021-02 2021-03 2021-04", 4), nominal=True)
    assert iso_date(calibration.axis.value_at((100 + 4 * 45, 0))) == "1900-02-15"
    assert "no year" in calibration.doubts[0]


def test_months_at_even_steps_are_categories():
    assert axis_of("Jan", "Feb", "Mar", "Apr", nominal=True).axis is None


def test_times_of_day_are_hours_that_count_on_past_midnight():
    assert axis_of("18:00", "21:00", "00:00", "03:00").axis.value_at((225, 0)) == approx(25.5)


@pytest.mark.parametrize(
    ("title", "factor", "doubted"),
    [
        ("Cells (×10⁶)", 1e6, False),
        ("Cells (x103)", 1e3, False),
        ("Sales [x 1,000]", 1e3, False),
        ("cpm (×10-3)", 1e-3, True),
        ("Cells (×10⁶ per ml)", 1, False),
        ("Area (10³ km²)", 1, False),
        ("D × 10^4", 1, True),
        ("Index 100", 1, False),
        ("1000/T", 1, False),
    ],
)
def test_a_power_in_the_title_is_applied_only_where_it_can_mean_nothing_else(title, factor, doubted):
    calibration = axis_of("1", "2", "3", title=title)
    assert calibration.axis.value_at((150, 0)) == approx(2 * factor)
    assert (calibration.axis.title, bool(calibration.doubts)) == (title, doubted)


@pytest.mark.parametrize(
    ("texts", "beside", "second", "doubted"),
    [
        ("800|1,000|1,200", "", 1000, False),
        ("0,800|1,000|1,200", "", 1, False),
        ("1 000|1 200|1 400", "", 1200, False),
        ("1,000|1,200|1,400", "0,5", 1.2, False),
        ("1,000|1,200|1,400", "0.5", 1200, False),
        ("1.000|1.200|1.400", "2,5", 1200, False),
        ("1,000|1,200|1,400", "20", 1200, False),
        ("1,125|1,250|1,375", "20", 1250, True),
        ("0·6|0·8|1·0", "", 0.8, False),
    ],
)
def test_other_ticks_say_whether_a_comma_is_a_decimal_point(texts, beside, second, doubted):
    calibration = axis_of(*texts.split("|"), beside=(beside,))
    assert (calibration.axis.value_at((150, 0)), bool(calibration.doubts)) == (approx(second), doubted)


@pytest.mark.filterwarnings("error")
def test_any_labels_give_an_axis_that_can_be_saved_or_a_reason():
    rng = np.random.default_rng(7)
    pieces = [
        *"0112359.,-−:/ e%·⁻³^×(",
        "10",
        "00",
        "Jan",
        "Feb",
        "2020",
        "1e308",
        "1e-308",
        "10^",
        "31",
        "k",
        "٣",
        "9" * 40,
    ]
    for _ in range(400):
        count = rng.integers(0, 7)
        texts = ["".join(rng.choice(pieces, rng.integers(1, 4))) for _ in range(2 * count + 2)]
        strokes = {name: sorted(rng.uniform(0, 500, rng.integers(0, 9))) for name in ("minor", "breaks")}
        places = sorted(rng.integers(0, 12, count) * 40)
        notes = {
            "title": texts.pop(),
            "multiplier": texts.pop() * (rng.random() < 0.3),
            "second_texts": tuple(texts[count:]),
        }
        calibration = axis_of(*texts[:count], places=places, **strokes, **notes)
        if axis := calibration.axis:
            assert axis.start != axis.end and axis.start_value != axis.end_value
            assert type(axis).model_validate_json(axis.model_dump_json()) == axis
        else:
            assert calibration.doubts


def test_leading_zeros_show_that_most_decimal_points_were_lost():
    assert axis_of("00", "02", "0.4", "06", "08", "10").axis.value_at((350, 0)) == approx(1)


def test_powers_that_run_backwards_may_have_lost_their_minus_signs():
    assert "minus" in axis_of("10⁹", "10¹⁰", "10¹¹", name="y").doubts[0]
    assert not axis_of("10⁻⁹", "10⁻¹⁰", "10⁻¹¹", name="y").doubts


def test_a_log_axis_that_was_ruled_by_hand_is_still_one():
    calibration = axis_of("0.01", "0.1", "1", places=[175, 288, 406])
    assert (calibration.axis.scale, calibration.doubts) == ("log", ())
