"""A colour bar, and where on it a colour lies."""

from dataclasses import dataclass

import numpy as np

from exchart.core.axes import Axis
from exchart.core.record import Floats
from exchart.core.rects import Rect

# Levels of 255 by which a colour may miss the bar and still be on it.
OFF_SCALE = 22
# Pixels at each end of a bar that blend with its frame or with the paper.
RIM = 2


@dataclass(frozen=True, eq=False)
class ColourScale:
    axis: Axis
    # Round the bar and its labels.
    box: Rect
    # A place in each pixel along the bar, and its colour.
    places: Floats
    colours: Floats
    doubts: tuple[str, ...] = ()

    def locate(self, colours: Floats) -> tuple[Floats, Floats]:
        """The middle of the stretch that has each colour, and half its length. NaN for one that is not on the bar."""
        unique, back = np.unique(colours, axis=0, return_inverse=True)
        gaps = np.linalg.norm(unique[:, None] - self.colours, axis=2)
        least = gaps.min(axis=1, keepdims=True)
        steps = np.where(gaps <= least + 0.5, np.arange(len(self.places)), np.nan)
        first, last = (end(steps, axis=1).astype(int) for end in (np.nanmin, np.nanmax))
        # On a short bar it may lie between two pixels, or in the rim beyond the last.
        slopes, ends = np.gradient(self.colours, axis=0)[first], np.isin(first, (0, len(self.places) - 1))
        on = ((unique - self.colours[first]) * slopes).sum(axis=1) / ((slopes**2).sum(axis=1) + 1) * (first == last)
        shifts = on.clip(-0.5 - RIM * ends, 0.5 + RIM * ends)[:, None] * (self.places[1] - self.places[0])
        places = np.where(least < OFF_SCALE, (self.places[first] + self.places[last]) / 2 + shifts, np.nan)
        return places[back.ravel()], (0.5 * (last - first + 1))[back.ravel()]
