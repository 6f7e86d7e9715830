"""The staircase that keeps best to some ink, among all that only go right and down."""

import numpy as np

from exchart.core.record import Floats, Indices


def best_staircase(gains: Floats, start: tuple[int, int], turn: float) -> Indices:
    """Its corners as columns and rows. It has the `gains` of its cells, less `turn` a corner, and ends freely."""
    left, top = start
    gains = np.ascontiguousarray(gains[top:, left:].T)
    width, height = gains.shape
    # For each cell, the row in which the best way to it came into its column.
    entries, rows = np.empty((width, height), np.int16), np.arange(height)
    entered, ends = np.full(height, -np.inf, np.float32), []
    entered[0] = turn
    for column, own in enumerate(gains):
        entered = entered + own
        sums = np.cumsum(own)
        lead = np.maximum.accumulate(entered - sums)
        fallen = lead + sums - 2 * turn
        entries[column] = np.maximum.accumulate(np.where(entered - sums >= lead, rows, 0))
        # A last step has one corner only.
        last = np.maximum(entered, fallen + turn)
        row = int(last.argmax())
        ends.append((float(last[row]), column, row, int(entries[column, row]) if last[row] > entered[row] else row))
        entries[column] = np.where(fallen > entered, entries[column], rows)
        entered = np.maximum(entered, fallen)
    _, end, foot, row = max(ends)
    corners = [(end, foot)] + [(end, row)] * (row != foot)
    for column in range(end - 1, -1, -1):
        if (before := int(entries[column, row])) != row:
            corners += [(column, row), (column, before)]
            row = before
    corners += [(0, 0)] * (corners[-1] != (0, 0))
    return np.asarray(np.array(corners[::-1]) + start)
