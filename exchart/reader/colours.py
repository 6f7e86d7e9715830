"""Colour, measured on the picture itself, beside what the network says."""

import cv2
import numpy as np

from exchart.core.record import Floats, Pixels
from exchart.formats.warp import paper_colour
from exchart.reader.maps import crests

# From RGB to the plane of hues, in which mixing with white, grey or black only shortens a colour.
HUE_PLANE = np.array([[2 / 6**0.5, -1 / 6**0.5, -1 / 6**0.5], [0, 0.5**0.5, -(0.5**0.5)]], np.float32)
# Levels of chroma at which a tint has half its length, and its full length in the units of the embedding.
HALF_TINT, FULL_TINT = 14, 3.0
# RGB levels: the least difference between two areas, and the most within one.
LEAST_STEP, FLAT = 22, 7


def chroma_of(picture: Pixels) -> Floats:
    """Height x width x 3: the chroma that ink adds to the paper times a weight, and that weight.

    The weight grows fast with the chroma, so that in any average a stroke outweighs the pale fill beside it.
    """
    chroma = cv2.transform(picture.astype(np.float32), np.column_stack([HUE_PLANE, -HUE_PLANE @ paper_colour(picture)]))
    first, second = cv2.split(chroma)
    weight = first * first + second * second + 1
    return np.asarray(cv2.merge([first * weight, second * weight, weight]))


def tint(weighted: Floats) -> Floats:
    """An average of `chroma_of` as a hue that a thin, pale or blurred stroke shares with a solid patch."""
    chroma = weighted[..., :2] / np.maximum(weighted[..., 2:], 1)
    return np.asarray(FULL_TINT * chroma / (np.hypot(chroma[..., :1], chroma[..., 1:]) + HALF_TINT), np.float32)


def colour_steps(colours: Floats, reach: int) -> Floats:
    """Where, in a row of colours, one flat colour gives way to another: fractional indices, `reach` from the ends."""
    blur = reach // 3
    if len(colours) < 2 * reach + 3:
        return np.empty(0)
    runs = np.lib.stride_tricks.sliding_window_view(colours, reach - blur, axis=0)
    means, flat = runs.mean(axis=2), np.ptp(runs, axis=2).max(axis=1) < FLAT
    gap = reach + blur + 1
    steps = np.linalg.norm(means[gap:] - means[:-gap], axis=1) * (flat[gap:] & flat[:-gap])
    slope = np.linalg.norm(colours[2:] - colours[:-2], axis=1)[reach - 1 : 1 - reach]
    places, _ = crests(np.convolve(slope, [1, 2, 1], "same"), LEAST_STEP)
    return np.asarray(places[steps[np.round(places).astype(int)] > LEAST_STEP] + reach)
