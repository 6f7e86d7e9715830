"""The y axes besides the first, and the colours of their labels, which may say which series they measure."""

from collections.abc import Sequence

import numpy as np

from exchart.core.record import Floats
from exchart.core.styles import Colour
from exchart.core.words import Role, Word
from exchart.reader.interpret.axes.ticks import AxisTicks
from exchart.reader.raster.axes.axis_ticks import second_ticks, third_ticks
from exchart.reader.raster.colours import FULL_TINT, chroma_of, tint
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import sample
from exchart.reader.scene import BLACK

# The cosine from which two hues are one.
SAME_HUE = 0.96


def further_ticks(layout: Layout, words: Sequence[Word]) -> tuple[AxisTicks, ...]:
    if given := layout.given("y2"):
        return (AxisTicks("second y", given.start, (0, 1), np.empty(0), (), np.empty(0), given.title, given=given),)
    return tuple(filter(None, (second_ticks(layout, words, 1), third_ticks(layout, words))))


def label_tints(
    layout: Layout, words: Sequence[Word], axes: Sequence[AxisTicks], colours: Sequence[Colour]
) -> tuple[Colour, ...]:
    """For each y axis, the one of these colours whose hue its labels or its title have, or black."""
    hues = np.array([_hue(chroma_of(np.array([[one[:3]]], np.float32), layout.ground)[0, 0]) for one in colours])
    votes = np.zeros((len(axes), len(colours)))
    for word in (one for one in words if one.role in (Role.Y_TICK, Role.Y_TITLE) and len(colours)):
        first, second, _, last = word.corners()
        across, down = np.meshgrid(np.linspace(0, 1, 40), np.linspace(0, 1, 8))
        spots = first + across[..., None] * (second - first) + down[..., None] * (last - first)
        alike = hues @ _hue(sample(layout.chroma, spots, stride=1).mean(axis=(0, 1)))
        nearest = np.argmin([abs(word.centre[0] - axis.origin[0]) for axis in axes])
        votes[nearest] += np.where(alike > SAME_HUE, alike, 0)
    return tuple(colours[int(own.argmax())] if own.any() else BLACK for own in votes)


def _hue(chroma: Floats) -> Floats:
    """A unit vector, or zeros for black and grey."""
    own = tint(chroma)
    return np.asarray(own / np.hypot(*own) if np.hypot(*own) > FULL_TINT / 2 else 0 * own)
