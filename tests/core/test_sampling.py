import numpy as np
import pytest
from pytest import approx

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Mark, Series, Stated
from exchart.core.errors import InputError
from exchart.core.record import Move
from exchart.core.sampling import sampled

X = Axis(start=(0, 500), end=(500, 500), start_value=0, end_value=10)
Y = Axis(start=(0, 500), end=(0, 0), start_value=0, end_value=100)


def curve(points, x=X, kind="line", base=None):
    marks = [
        Mark(at=(x.pixel_of(a)[0], Y.pixel_of(b)[1]), base=base and (x.pixel_of(a)[0], Y.pixel_of(base)[1]))
        for a, b in points
    ]
    return Chart(kind=kind, x=x, y=Y, series=(Series(marks=tuple(marks)),))


def points_of(chart):
    (series,) = chart.series
    return np.array([(chart.position(mark), chart.value(series, mark)) for mark in series.marks])


@pytest.mark.parametrize("seed", range(20))
def test_samples_lie_on_the_line_however_the_picture_is_turned(seed):
    rng = np.random.default_rng(seed)
    xs, ys, step = np.cumsum(rng.uniform(0.2, 1, 10)), rng.uniform(0, 100, 10), rng.choice([0.1, 0.25, 1])
    chart = curve(zip(xs, ys, strict=True)).moved(Move.of(rng.uniform(1, 3), rng.uniform(-0.1, 0.1)))
    x, y = points_of(sampled(chart, step)).T
    assert np.diff(x) == approx(step) and x / step == approx(np.round(x / step))
    assert x[0] < xs[0] + step and x[-1] > xs[-1] - step
    assert y == approx(np.interp(x, xs, ys))


def test_a_step_curve_holds_its_value_and_drops_at_the_step():
    chart = curve([(0, 100), (2.01, 100), (2.01, 80), (4.5, 80), (4.5, 30), (6, 30), (6, 10)])
    assert points_of(sampled(chart, 1))[:, 1] == approx([100, 100, 80, 80, 80, 30, 10])


def test_a_curve_that_turns_back_is_sampled_on_each_pass():
    chart = curve([(0.5, 5), (3.5, 35), (1.5, 75)])
    assert points_of(sampled(chart, 1)) == approx(np.array([(1, 10), (2, 20), (3, 30), (3, 45), (2, 65)]))


def test_a_log_axis_is_sampled_along_the_drawn_line():
    log = X.but(scale="log", start_value=1, end_value=100)
    assert points_of(sampled(curve([(1, 0), (100, 100)], log), 10))[0] == approx([10, 50])


def test_a_band_keeps_its_own_size():
    assert points_of(sampled(curve([(0, 30), (2, 50)], kind="area", base=20), 1))[:, 1] == approx([10, 20, 30])


def test_markers_are_not_sampled():
    chart = curve([(0.5, 5), (3.5, 35)], kind="scatter")
    assert sampled(chart, 1) == chart


@pytest.mark.parametrize("step", [0, -1, float("nan"), 1e-9])
def test_a_senseless_step_is_refused(step):
    with pytest.raises(InputError, match="x step"):
        sampled(curve([(0, 0), (10, 10)]), step)


def test_no_sample_is_made_up_for_what_a_broken_axis_leaves_out():
    further = Axis(start=(300, 500), end=(500, 500), start_value=20, end_value=24)
    broken = X.but(end=(200, 500), end_value=4, break_at=(250, 500), beyond=further)
    assert points_of(sampled(curve([(0, 10), (24, 60)], broken), 4))[:, 0] == approx([0, 4, 20, 24])


def test_a_step_that_passes_over_a_curve_is_named():
    chart = curve([(1, 10), (4, 40)])
    with pytest.raises(InputError, match="smaller"):
        sampled(chart, 5)
    both = sampled(chart.but(series=(*chart.series, *curve([(1, 10), (9, 40)]).series)), 5)
    assert both.status == "check" and "1 of the curves" in both.reasons[0]
    assert both.table.column("x") == [5]


def test_a_sample_beside_a_models_guess_is_no_measurement():
    (series,) = (chart := curve([(0, 10), (2, 30), (4, 50)])).series
    guess = series.marks[2].but(stated=Stated(value=50, source="model"))
    table = sampled(chart.but(series=(series.but(marks=(*series.marks[:2], guess)),)), 1).long_table
    assert table.column("source") == ["measured"] * 3 + ["model"] * 2
    assert table.column("value") == approx([10, 20, 30, 40, 50])
