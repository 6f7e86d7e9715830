"""Colour, measured on the picture itself, beside what the network says."""

import cv2
import numpy as np

from exchart.core.record import Floats, Pixels, heading
from exchart.reader.raster.network.maps import crests, sample

# From RGB to the plane of hues, in which mixing with white, grey or black only shortens a colour.
HUE_PLANE = np.array([[2 / 6**0.5, -1 / 6**0.5, -1 / 6**0.5], [0, 0.5**0.5, -(0.5**0.5)]], np.float32)
# Levels of chroma at which a tint has half its length, and its full length in the units of the embedding.
HALF_TINT, FULL_TINT = 14, 3.0
# Tints that differ by less are one colour.
ONE_COLOUR = 1.0
# RGB levels: the least difference between two areas, and the most within one.
LEAST_STEP, FLAT = 22, 7
# Pixels from its centre within which nearly every marker ends.
MARKER_REACH = 15


def chroma_of(picture: Pixels | Floats, paper: Floats) -> Floats:
    """Height x width x 3: the chroma that ink adds to the paper times a weight, and that weight.

    The weight grows fast with the chroma, so that in any average a stroke outweighs the pale fill beside it.
    """
    chroma = cv2.transform(picture.astype(np.float32), np.column_stack([HUE_PLANE, -HUE_PLANE @ paper]))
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
    # In a noisy or streaked picture no colour is quite flat.
    grain = 3 * float(np.median(abs(np.diff(colours[::2], 2, axis=0)).max(axis=1)))
    means, ranges, gap = runs.mean(axis=2), np.ptp(runs, axis=2).max(axis=1), reach + blur + 1
    steps = np.linalg.norm(means[gap:] - means[:-gap], axis=1)
    # A scaled or compressed picture rings beside a step, by a share of its height.
    steps *= np.maximum(ranges[gap:], ranges[:-gap]) < np.clip(np.maximum(grain, 0.15 * steps), FLAT, LEAST_STEP)
    slope = np.linalg.norm(colours[2:] - colours[:-2], axis=1)[reach - 1 : 1 - reach]
    places, _ = crests(np.convolve(slope, [1, 2, 1], "same"), LEAST_STEP)
    return np.asarray(places[steps[np.round(places).astype(int)] > LEAST_STEP] + reach)


def marker_colours(image: Pixels, places: Floats, zoom: float) -> Floats:
    """The colour of the ink around each place, be the marker solid, hollow or rimmed.

    Rays go out until most have met ink. Their median ignores a gridline or a neighbour that a few of them meet.
    `zoom` is the network's pixels over the image's.
    """
    rays = heading(np.arange(12) * np.pi / 6 + 0.1)[:, None] * np.arange(0, MARKER_REACH, 0.75)[:, None] / zoom
    colours = sample(image, places[:, None, None] + rays, stride=1)
    ground = np.median(colours[:, :, -1], axis=1)
    ink = np.linalg.norm(colours - ground[:, None, None], axis=-1)
    met = np.median(np.maximum.accumulate(ink, axis=2), axis=1)
    reach = (met >= 0.6 * met[:, -1:]).argmax(axis=1) + 2
    strongest = np.where(np.arange(ink.shape[2]) <= reach[:, None, None], ink, -1).argmax(axis=2)
    return np.asarray(np.median(np.take_along_axis(colours, strongest[..., None, None], axis=2)[:, :, 0], axis=1))
