import numpy as np
import pytest
from pytest import approx

from exchart.core.areas import Area
from exchart.formats.sources import source_picture
from exchart.reader.pointing.sight import Sight
from tests.drawn_plots import FALLING, RISING, bare, bars, curves, markers, wave
from tests.made_charts import at

REACH = 8


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    folder, found = tmp_path_factory.mktemp("plots"), {}
    for draw, kind in ((markers, "scatter"), (curves, "line"), (bars, "bar")):
        chart = bare(draw(), folder / f"{kind}.png", kind)
        found[kind] = chart, Sight(chart, source_picture(chart.source), None, threads=1)
    return found


def values(found):
    xs, ys = np.transpose([mark.at for mark in found.series.marks])
    return (xs - 50) / 50, (450 - ys) / 4


def test_a_marker_gives_all_that_look_like_it(seen):
    chart, sight = seen["scatter"]
    for heights in (RISING, FALLING):
        assert values(sight.like(chart, at(3, heights[2]), REACH))[1] == approx(heights, abs=0.6)
    assert sight.like(chart, at(5, 55), REACH) is None


def test_a_key_gives_its_markers_and_their_name(seen):
    chart, sight = seen["scatter"]
    [key] = (one for one in sight.explanation(chart).leftovers if one.name == "Falling")
    found = sight.like(chart, key.at, REACH)
    assert found.series.name == "Falling" and values(found)[1] == approx(FALLING, abs=0.6)


def test_what_is_excluded_is_not_found(seen):
    chart, sight = seen["scatter"]
    chart = chart.but(excluded=(Area(points=(at(6.5, 30), at(9.5, 50))),))
    assert values(sight.like(chart, at(3, RISING[2]), REACH))[1] == approx(RISING[:6], abs=0.6)


def test_a_click_and_a_rough_stroke_follow_a_curve_through_its_crossings(seen):
    chart, sight = seen["line"]
    xs, ys = values(sight.like(chart, at(1, 18), REACH))
    assert ys == approx(10 + 8 * xs, abs=0.6) and np.ptp(xs) > 8.7
    rough = np.linspace(0.5, 9.5, 14)
    xs, ys = values(sight.along(chart, np.column_stack(at(rough, wave(rough) + np.cos(5 * rough))), REACH))
    assert ys == approx(wave(xs), abs=0.8) and np.ptp(xs) > 8.7


def test_a_bar_gives_all_of_its_colour(seen):
    chart, sight = seen["bar"]
    assert values(sight.like(chart, at(2.5, 30), REACH))[1] == approx((60, 20, 40), abs=0.5)


def test_the_leftovers_go_as_the_chart_gets_its_series(seen):
    chart, sight = seen["line"]
    chart = chart.but(series=(sight.like(chart, at(1, 18), REACH).series,))
    [first, *_] = sight.explanation(chart).leftovers
    chart = chart.but(series=(*chart.series, sight.like(chart, first.at, REACH).series))
    assert not sight.explanation(chart).leftovers
