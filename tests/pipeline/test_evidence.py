import numpy as np
import pytest

from exchart.core.axes import Axis, Tick
from exchart.pipeline.drafts.evidence import Comparison, believed

TRUE = np.array([30.0, 52, 47, 81, 66, 95, 20, 73])
NOISE = np.array([3, -2, 4, -5, 1.5, 2.5, -3, 2])


def belief(estimates, measured, doubted, ticks=("0", "50", "100"), series=(0,) * 8):
    ticks = tuple(Tick(at=(0, 0), text=text) for text in ticks)
    axis = Axis(start=(0, 400), end=(0, 0), start_value=0, end_value=100, ticks=ticks)
    comparison = Comparison(estimates, measured, np.full(8, 0.002 * measured.max()), axis)
    return believed(comparison, np.full(8, doubted), np.array(series)).tolist()


def test_a_doubted_mark_corrects_a_rough_model_but_not_one_that_is_right_elsewhere():
    measured = TRUE + np.eye(8)[2] * 6
    assert all(belief(TRUE + NOISE, measured, doubted=True))
    assert belief(TRUE, measured, doubted=True) == [i != 2 for i in range(8)]
    assert all(belief(TRUE, measured, doubted=False))


def test_a_doubted_reading_that_is_far_off_throughout_corrects_nothing():
    assert not any(belief(TRUE + NOISE, TRUE[::-1], doubted=True))


@pytest.mark.parametrize(("measured", "doubted"), [(1.08 * TRUE, True), (2 * TRUE + 30, False)])
def test_marks_cannot_settle_a_dispute_over_the_axis(measured, doubted):
    assert not any(belief(TRUE, measured, doubted))


def test_a_series_on_another_axis_stays_the_models():
    measured = TRUE * np.repeat([1, 0.7], 4)
    assert belief(TRUE, measured, doubted=False, series=[0] * 4 + [1] * 4) == [True] * 4 + [False] * 4


def test_a_power_of_ten_is_the_models_fault_on_long_labels_and_may_be_the_readers_on_short_ones():
    assert all(belief((TRUE + NOISE) * 1e3, TRUE * 1e4, doubted=True, ticks=("0", "500,000")))
    assert all(belief(TRUE * 1.03e5, TRUE * 1e4, doubted=True, ticks=("0", "500,000")))
    assert not any(belief(TRUE / 10, TRUE, doubted=False, ticks=("25", "50", "75")))
    assert not any(belief(TRUE / 10, TRUE, doubted=True))
