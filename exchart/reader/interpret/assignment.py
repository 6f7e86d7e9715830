"""The cheapest pairing of rows with columns.

Importing SciPy's solver takes longer than reading a chart, so the small problems that most charts pose are solved here.
"""

import numpy as np

from exchart.core.record import Floats

# Up to so many pairs, even the worst case here takes a twentieth of the time of that import.
MOST_PAIRS = 48


def assign(costs: Floats) -> dict[int, int]:
    """A column for each row, or a row for each column if those are fewer, in the order of the rows."""
    if min(costs.shape) > MOST_PAIRS or not np.isfinite(costs).all():
        from scipy.optimize import linear_sum_assignment

        return {int(row): int(column) for row, column in zip(*linear_sum_assignment(costs), strict=True)}
    if costs.shape[0] > costs.shape[1]:
        return {row: column for row, column in enumerate(_owners(costs.T)) if column >= 0}
    return dict(sorted((row, column) for column, row in enumerate(_owners(costs)) if row >= 0))


def _owners(costs: Floats) -> list[int]:
    """Each column's row, or -1: the Hungarian method, which adds each row by the cheapest chain of displacements."""
    width = costs.shape[1]
    owners, prices = np.full(width, -1), np.zeros(width)
    for row, own in enumerate(costs):
        # What the cheapest chain to each column costs, and the column before it in that chain.
        reach, before, settled = own + prices, np.full(width, -1), np.zeros(width, bool)
        while True:
            waiting = np.where(settled, np.inf, reach)
            cheapest = np.flatnonzero(waiting == waiting.min())
            column = cheapest[(owners[cheapest] < 0).argmax()]
            if owners[column] < 0:
                break
            settled[column] = True
            displaced = costs[owners[column]] + prices
            onward = reach[column] + displaced - displaced[column]
            better = (onward < reach) & ~settled
            reach[better], before[better] = onward[better], column
        prices[settled] += reach[column] - reach[settled]
        while before[column] >= 0:
            owners[column], column = owners[before[column]], before[column]
        owners[column] = row
    return list(owners.tolist())
