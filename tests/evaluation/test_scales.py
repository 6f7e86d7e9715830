import math

import pytest

from exchart.evaluation.page.scales import on_another_scale
from exchart.scoring.truth import Truth

TRUE = [12, 47, 31, 95, 60]


@pytest.mark.parametrize(
    ("given", "is_misread"),
    [
        ([10 * value + 1 for value in TRUE], True),
        ([value - 20 for value in TRUE], True),
        ([round(50 * math.log10(value), 1) for value in TRUE], True),
        ([12, 47, 31, 9500, 60], False),
        ([20, 40, 40, 80, 70], False),
        ([value + 0.5 for value in TRUE], False),
        ([0] * 5, False),
        (["?"] * 5, False),
    ],
)
def test_a_misread_axis_is_told_from_missed_marks(given, is_misread):
    truth = Truth.of("a,b,c,d,e\n" + ",".join(map(str, TRUE)))
    assert on_another_scale([list("abcde"), list(map(str, given))], truth) == is_misread


def test_each_axis_of_a_scatter_chart_is_judged_alone():
    truth = Truth.of("x,y\n" + "".join(f"{x},{y}\n" for x, y in enumerate(TRUE, 1)))
    assert on_another_scale([["x", "y"], *([str(2 * x), str(y)] for x, y in enumerate(TRUE, 1))], truth)
