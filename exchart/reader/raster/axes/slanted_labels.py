"""Slanted labels under an x axis, which all stand in one way to their ticks."""

import math
from dataclasses import replace

import numpy as np

from exchart.core.words import Word

# In heights of the text: how far from the place that its fellows suggest a label may point.
ASTRAY = 0.5


def pointing_alike(words: list[Word]) -> list[Word]:
    """Their upper ends or their middles are at their ticks, whichever most of the network's anchors bear out."""
    slanted = [word for word in words if word.anchor and abs(math.sin(2 * word.angle)) > 0.5]
    if len(slanted) < max(4, 0.8 * len(words)):
        return words
    corners = np.array([word.corners() for word in slanted])
    tops = corners[np.arange(len(slanted)), corners[..., 1].argmin(axis=1)]
    anchors, height = np.array([word.anchor for word in slanted]), float(np.median([word.height for word in slanted]))
    # The second lines of wrapped labels end lower.
    if np.ptp(tops[:, 1]) > 0.6 * height:
        return words
    places = min(tops[:, 0], corners[..., 0].mean(axis=1), key=lambda own: _spread(anchors[:, 0] - own))
    places = places + np.median(anchors[:, 0] - places)
    astray = {
        word: replace(word, anchor=(place, level))
        for word, place, (x, level) in zip(slanted, places.tolist(), anchors.tolist(), strict=True)
        if abs(x - place) > ASTRAY * height
    }
    return [astray.get(word, word) for word in words]


def _spread(offsets: np.ndarray) -> float:
    return float(abs(offsets - np.median(offsets)).mean())
