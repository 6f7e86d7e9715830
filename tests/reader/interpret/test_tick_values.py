"""Labels that have fewer digits than their ticks' values."""

import numpy as np
from pytest import approx

from exchart.core.numbers import parse_numbers
from exchart.reader.interpret.axes.tick_values import unrounded

EVEN = 40.0 * np.arange(5)


def test_even_ticks_get_their_whole_values():
    assert unrounded(parse_numbers(["1.0", "1.3", "1.5", "1.8", "2.0"]), EVEN) == approx([1, 1.25, 1.5, 1.75, 2])


def test_labels_of_very_different_sizes_are_left_as_they_are():
    assert unrounded(parse_numbers(["1e25", "7", "5", "2", "0.1"]), EVEN) is None
