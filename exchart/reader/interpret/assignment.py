"""The cheapest pairing of rows with columns."""

import numpy as np

# SciPy has a solver too, but importing it takes longer than reading a chart.
from lap import lapjv

from exchart.core.record import Floats


def pair_up(costs: Floats, most: float = np.inf) -> dict[int, int]:
    """A column for each row, in the order of the rows, without the pairs that cost more than `most`.

    Among pairings that cost the same, the one that keeps the order wins.
    """
    if not costs.size:
        return {}
    capped = np.nan_to_num(np.minimum(costs, most).astype(float), nan=1e5, posinf=1e5)
    disorder = np.subtract.outer(*map(np.arange, costs.shape)) ** 2 / max(costs.shape) ** 3
    _, columns, _ = lapjv(capped - capped.min() + 1e-9 * disorder, extend_cost=True)
    return {row: column for row, column in enumerate(columns.tolist()) if column >= 0 and costs[row, column] < most}
