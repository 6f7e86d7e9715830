"""Telling an answer that misread an axis from one that missed single marks."""

from collections import defaultdict
from itertools import product

import numpy as np

from exchart.core.record import Floats
from exchart.formats.answers import Rows
from exchart.scoring.truth import Truth, plain_number

# Of the largest value. Most of an axis's values must be further off than this.
_WRONG = 0.02
# Any two values lie on some scale, and three often do.
_FEWEST_VALUES = 4
_CLOSE_CORRELATION = 0.999


def on_another_scale(given: Rows, truth: Truth) -> bool:
    """Whether the values of one axis or one series keep the pattern of the true ones, and yet most are wrong."""
    groups = defaultdict(list)
    for value in truth.values:
        if (number := plain_number(given[value.row][value.column])) is not None:
            for row in (None, value.row):
                groups[value.divisor, row].append((value.number, number))
    return any(_is_rescaled(*np.array(pairs).T / divisor) for (divisor, _), pairs in groups.items())


def _is_rescaled(true: Floats, given: Floats) -> bool:
    if len(set(true)) < _FEWEST_VALUES or np.median(abs(given - true)) <= _WRONG:
        return False
    # A logarithmic axis may be taken for a linear one, and the other way round. What has no logarithm gives `nan`.
    with np.errstate(all="ignore"):
        ways = product((true, np.log(true)), (given, np.log(given)))
        return any(abs(np.corrcoef(one, other)[0, 1]) > _CLOSE_CORRELATION for one, other in ways)
