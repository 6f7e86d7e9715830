import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from exchart.reader.interpret.assignment import MOST_PAIRS, assign


@pytest.mark.parametrize("levels", [2, 5, 10**6], ids=["mostly ties", "some ties", "no ties"])
def test_the_pairing_costs_what_scipys_does(levels):
    rng = np.random.default_rng(levels)
    for shape in [*rng.integers(0, 12, (150, 2)), (MOST_PAIRS, 90), (70, MOST_PAIRS + 1)]:
        costs = rng.integers(-levels // 2, levels, shape) / 7
        pairs = assign(costs)
        assert list(pairs) == sorted(pairs) and len(set(pairs.values())) == min(shape)
        assert sum(costs[pair] for pair in pairs.items()) == pytest.approx(costs[linear_sum_assignment(costs)].sum())


def test_equal_costs_keep_the_order():
    assert assign(np.ones((3, 5))) == assign(np.ones((5, 3))) == {0: 0, 1: 1, 2: 2}
