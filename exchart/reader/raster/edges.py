"""Straight edges to a fraction of a pixel, on the full-size picture: the ends of bars, medians, and whiskers' caps.

Across an edge, one colour gives way to another, perhaps with a stroke between them whose middle is the edge's place.
That model is fitted to all of a chart's edges at once, since they share the stroke's width and the picture's blur.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats
from exchart.reader.raster.network.layout import Layout

# The network's pixels: how far a profile runs to each side of an edge, and how far the edge may be moved.
REACH, FARTHEST = 5.0, 2.5
# The strokes that are tried: widths in the network's pixels, and blurs in samples.
WIDTHS, BLURS = (0.7, 1.0, 1.4, 1.8, 2.3, 3, 4), (0.05, 0.3, 0.6, 1.1)
# From RGB to brightness and hue. Hue counts less, for JPEG smears it.
TONES = np.array([[0.299, 0.587, 0.114], [-0.04, -0.08, 0.12], [0.12, -0.1, -0.02]], np.float32)
# Levels of brightness. An edge that is fainter cannot be measured.
FAINTEST = 3
# A stroke is darker or lighter than both sides by so many levels, and by this share of their difference: a sharpened
# or compressed picture rings by less.
LEAST_STROKE, RINGING = 10, 0.17
# The share of a chart's edges that must show a dark stroke for it to be their outline.
AS_A_RULE = 0.25
# A fit that leaves more of a profile's variance is not believed.
MOST_MISFIT = 0.12
# The steps in which a sample is parted in the search.
FINENESS = 12


@dataclass(frozen=True)
class Profiles:
    """The picture across each edge: edges x samples x tones, with the middle sample at `middles`."""

    tones: Floats
    middles: Floats
    guesses: Floats
    step: float

    @cached_property
    def strokes(self) -> Floats:
        """By how much each edge has a stroke that is lighter than both sides or, below 0, darker. 0 without one."""
        light = self.tones[..., 0]
        low, high = np.sort(light[:, [0, -1]]).T
        darker, lighter = low - light.min(axis=1), light.max(axis=1) - high
        strokes = np.where(darker >= lighter, -darker, lighter)
        return np.asarray(strokes * (abs(strokes) > LEAST_STROKE + RINGING * (high - low)))


@dataclass(frozen=True)
class Edges:
    levels: Floats
    # Whether each was measured, and did not keep its guess.
    sharp: NDArray[np.bool_]
    # The width of those that have a stroke, in the network's pixels.
    stroke: float


def profiles_at(layout: Layout, guesses: Floats, along: int, asides: Floats, room: Floats, trim: float) -> Profiles:
    """Across edges near the `guesses` (edges x 2), along the picture's axis `along`.

    Each is the mean over `asides` (edges x any) beside its guess, without the `trim` share at each extreme, so that a
    whisker or a label does not count. It runs no farther than `room` (edges x 2) before and after the guess.
    """
    native = layout.move.zoom
    step = native * max(1, round(0.6 / native))
    # Samples lie on the centres of the picture's own pixels, where interpolation adds no blur.
    middles = layout.move.many(np.floor(layout.move.inverse.many(guesses)) + 0.5)[:, along]
    count, limits = max(4, int(np.ceil(REACH / step))), np.maximum(np.floor(room / step), 2)
    levels = middles[:, None] + step * np.clip(np.arange(-count, count + 1), -limits[:, :1], limits[:, 1:])
    grid = np.stack(np.broadcast_arrays(levels[:, :, None], (guesses[:, 1 - along, None] + asides)[:, None]), axis=-1)
    colours, extreme = np.sort(layout.colours(grid[..., :: -1 if along else 1]), axis=2), int(trim * asides.shape[1])
    colours = colours[:, :, extreme : asides.shape[1] - extreme].mean(axis=2)
    return Profiles(without_paper(colours, layout.paper) @ TONES.T, middles, guesses[:, along], step)


def without_paper(colours: Floats, paper: Floats) -> Floats:
    """Two fills that share a pixel each cover part of it, and up to a quarter of the paper shows through.

    That is taken out again where their hues tell it from a mix of the two, and no compression has smeared them.
    """
    first, last = colours[:, 0], colours[:, -1]
    mix, pale = last - first, paper - (first + last) / 2
    apart = pale - mix * ((pale * mix).sum(axis=1) / ((mix * mix).sum(axis=1) + 1))[:, None]
    shares = np.einsum("esc,ec->es", colours - first[:, None], apart) / ((apart * apart).sum(axis=1)[:, None] + 1)
    clear = (np.linalg.norm(apart, axis=1) > 2 * LEAST_STROKE) & ((abs(shares) > 0.01).sum(axis=1) == 1)
    return np.asarray(colours - (shares.clip(0, 0.3) * clear[:, None])[..., None] * pale[:, None])


def edges_in(profiles: Profiles) -> Edges:
    levels, sharp, stroke = profiles.guesses.copy(), np.zeros(len(profiles.guesses), bool), 0.0
    dark, light = profiles.strokes < 0, profiles.tones[..., 0]
    outlined = dark.mean() > AS_A_RULE
    # A few strokes are gridlines beside the edges, and pale ones that are no rule are seams between two colours.
    stroked = dark if outlined else (profiles.strokes > 0) & ((profiles.strokes > 0).mean() > 2 * AS_A_RULE)
    for chosen, widths in ((~stroked, (0.0,)), (stroked, WIDTHS)):
        if chosen.any():
            levels[chosen], sharp[chosen], stroke = fitted(profiles, chosen, widths)
    # Where dark outlines are the rule, a bar that is as dark hides its own, and looks longer by half of it.
    if outlined:
        ink = np.median(light[dark].min(axis=1))
        hidden = sharp & ~stroked & (light[:, [0, -1]].min(axis=1) < ink + 2 * LEAST_STROKE)
        levels += hidden * np.sign(light[:, 0] - light[:, -1]) * stroke / 2
    return Edges(levels, sharp, stroke)


def fitted(
    profiles: Profiles, chosen: NDArray[np.bool_], widths: tuple[float, ...]
) -> tuple[Floats, NDArray[np.bool_], float]:
    """The chosen edges' levels, which of them could be measured, and the width of stroke that fits them best."""
    tones, guesses, step = profiles.tones[chosen], profiles.guesses[chosen], profiles.step
    centred = tones - tones.mean(axis=1, keepdims=True)
    centred /= np.sqrt((centred**2).sum(axis=(1, 2), keepdims=True)) + 1e-6
    most = int((FARTHEST / step + 0.5) * FINENESS)
    shifts = np.arange(-most, most + 1) / FINENESS
    offsets = np.arange(tones.shape[1]) - tones.shape[1] // 2 - shifts[:, None]
    # A stroke that is thinner than a pixel looks like a paler one of a pixel's width.
    fits = (
        (misfits_of(centred, offsets, width / step, blur), width)
        for width, blur in product({width and max(width, step) for width in widths}, BLURS)
    )
    misfits, width = min(fits, key=lambda fit: fit[0].min(axis=1).clip(max=MOST_MISFIT).mean())
    places = profiles.middles[chosen, None] + step * shifts
    best = np.arange(len(tones)), (misfits + (abs(places - guesses[:, None]) > FARTHEST)).argmin(axis=1)
    sharp = (misfits[best] < MOST_MISFIT) & (np.ptp(tones, axis=1).max(axis=1) > FAINTEST)
    return np.where(sharp, places[best], guesses), sharp, width


def misfits_of(tones: Floats, offsets: Floats, width: float, blur: float) -> Floats:
    """Edges x shifts: the share of variance left by least squares for the colours. `offsets` are shifts x samples."""
    sides = np.stack([covered(offsets + side, blur) for side in {-width / 2, width / 2}], axis=-1)
    basis, _ = np.linalg.qr(sides - sides.mean(axis=1, keepdims=True))
    return np.asarray(1 - (np.tensordot(tones, basis, (1, 1)) ** 2).sum(axis=(1, 3)))


def covered(offsets: Floats, blur: float) -> Floats:
    """The share of a sample that lies beyond an edge, so far before its centre: a logistic step, averaged over it."""
    scale = 0.55 * blur
    return np.asarray(scale * (np.logaddexp(0, (offsets + 0.5) / scale) - np.logaddexp(0, (offsets - 0.5) / scale)))
