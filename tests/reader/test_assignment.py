import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from exchart.reader.interpret.assignment import pair_up


@pytest.mark.parametrize("levels", [2, 5, 10**6], ids=["mostly ties", "some ties", "no ties"])
def test_the_pairing_is_the_cheapest(levels):
    rng = np.random.default_rng(levels)
    for shape in [*rng.integers(0, 12, (150, 2)), (48, 90)]:
        costs = rng.integers(-levels // 2, levels, shape) / 7
        pairs = pair_up(costs)
        assert list(pairs) == sorted(pairs) and len(set(pairs.values())) == min(shape)
        assert sum(costs[pair] for pair in pairs.items()) == pytest.approx(costs[linear_sum_assignment(costs)].sum())


def test_equal_costs_keep_the_order():
    assert pair_up(np.ones((3, 5))) == pair_up(np.ones((5, 3))) == {0: 0, 1: 1, 2: 2}


def test_a_pair_that_costs_too_much_is_left_out():
    assert pair_up(np.array([[1, np.inf], [np.inf, 7]]), 5) == {0: 0}
