"""Which scale the places of an axis's labels bear out, where it is none of the usual ones."""

from statistics import NormalDist

import numpy as np
import pytest
from pytest import approx

from exchart.core.dates import iso_date
from tests.reader.test_scales import axis_of, day_places

PROBIT = np.vectorize(lambda share: NormalDist().inv_cdf(share / 100))


def symlog(threshold):
    def even(values):
        sizes = abs(values) / threshold
        return np.sign(values) * (np.minimum(sizes, 1) / 0.9 + np.log10(np.maximum(sizes, 1)))

    return even


SCALES = {
    "negative log": (lambda values: -np.log10(-values), [-1e4, -1e3, -100, -10, -1]),
    "symmetric log": (symlog(1), [-100, -10, -1, 0, 1, 10, 100, 1000]),
    "linear up to 2": (symlog(2), [0, 1, 10, 100, 1000]),
    "Vega's symlog": (lambda values: np.sign(values) * np.log1p(abs(values)), [-10, -1, 0, 1, 10, 100]),
    "reciprocal": (lambda values: 1 / values, [300, 320, 340, 360, 380, 400]),
    "Arrhenius": (lambda values: 1 / (values + 273.15), [0, 50, 100, 200, 400]),
    "probability": (PROBIT, [1, 5, 10, 30, 50, 70, 90, 95, 99]),
    "logit": (lambda values: np.log(values / (1 - values)), [0.01, 0.1, 0.5, 0.9, 0.99]),
    "Weibull": (lambda values: np.log(-np.log(1 - values / 100)), [1, 5, 10, 50, 90, 99]),
    "square root": (np.sqrt, [0, 25, 50, 75, 100]),
    "infrared": (lambda values: np.minimum(2 * values, values + 2000), [500, 1000, 1500, 2000, 3000, 4000]),
}


@pytest.mark.parametrize("name", SCALES)
def test_values_between_the_ticks_are_right_whichever_way_and_however_long_the_axis_runs(name):
    (even, ticks), rng = SCALES[name], np.random.default_rng(3)
    ticks = np.array(ticks, float)
    between = (ticks[1:] + ticks[:-1]) / 2
    for _ in range(8):
        way, zoom = rng.choice([1, -1]), rng.uniform(250, 700) / np.ptp(even(ticks))
        places = way * zoom * even(ticks) + rng.uniform(-0.3, 0.3, len(ticks))
        order = np.argsort(places)
        found = axis_of(*(f"{tick:g}" for tick in ticks[order]), places=places[order], name=rng.choice(["x", "y"]))
        assert not found.doubts
        assert [sum(found.axis.pixel_of(value)) for value in between] == approx(way * zoom * even(between), abs=1)


def test_a_probability_scale_outvotes_a_misread_label():
    found = axis_of("1", "5", "10", "80", "50", "70", "90", places=100 * PROBIT([1, 5, 10, 30, 50, 70, 90]))
    assert (found.axis.value_at((100 * PROBIT(30), 0)), found.doubts) == (approx(30), ())


def test_a_zero_before_a_log_axis_is_doubted_only_where_marks_lie_between_it_and_the_first_power():
    labels = {"places": [100, 170, 270, 370]}
    found = axis_of("0", "0.1", "1", "10", marks=[100, 170, 220], **labels)
    assert ([found.axis.value_at((x, 0)) for x in (100, 220)], found.doubts) == (approx([0, 0.1**0.5], abs=1e-6), ())
    assert axis_of("0", "0.1", "1", "10", marks=[100, 140, 220], **labels).doubts


def test_any_other_run_is_followed_from_tick_to_tick_unless_its_marks_gather_at_the_ticks():
    texts = ("0", "1", "2", "5", "10", "30")
    found = axis_of(*texts, nominal=True, marks=list(range(100, 350, 3)))
    assert found.axis.value_at((325, 0)) == approx(20) and "straight pieces" in found.doubts[0]
    axis = axis_of(*texts, nominal=True, marks=list(range(100, 351, 50))).axis
    assert axis is None or len(axis.ticks) < len(texts)


def test_a_last_label_off_the_scale_matters_only_where_marks_lie_by_it():
    texts = ("0", "10", "20", "30", "100")
    assert not axis_of(*texts, marks=[110, 180, 250]).doubts
    assert axis_of(*texts, marks=[110, 180, 290]).doubts


@pytest.mark.parametrize(
    ("texts", "dates", "title", "doubted"),
    [
        ("09/19|12/19|03/20|06/20", "2019-09 2019-12 2020-03 2020-06", "", True),
        ("01/19|02/19|03/19|04/19", "2019-01 2019-02 2019-03 2019-04", "", True),
        ("Jan '66|Jan '68|Jan '70|Jan '72", "1966-01 1968-01 1970-01 1972-01", "", True),
        ("09/19|12/19|03/20|06/20", "1919-09 1919-12 1920-03 1920-06", "Month (1919 to 1920)", False),
    ],
)
def test_the_century_of_two_digits_is_a_guess_unless_the_title_gives_it(texts, dates, title, doubted):
    found = axis_of(*texts.split("|"), places=day_places(dates, 1), title=title)
    assert [iso_date(tick.value)[:7] for tick in found.axis.ticks] == dates.split()
    assert ["century" in doubt for doubt in found.doubts] == [True] * doubted


@pytest.mark.parametrize(("wording", "doubted"), [("Sales by month", False), ("Größe", True), ("Valor de venta", True)])
def test_a_comma_groups_thousands_among_english_words(wording, doubted):
    assert bool(axis_of("1,000", "1,200", "1,400", wording=wording).doubts) == doubted
