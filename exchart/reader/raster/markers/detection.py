"""The markers in a chart: the main network says where to look, and the one for glyphs looks closely."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats
from exchart.core.words import Word
from exchart.reader.raster.appearance import unlikeness
from exchart.reader.raster.legend import FARTHEST_KEY, Key, away_from, legend_of
from exchart.reader.raster.markers.glyph_search import (
    SCALE_REACH,
    SCALES,
    SURVEYED,
    distinct,
    glyphs_at,
    of_any_size,
    on_glyphs,
)
from exchart.reader.raster.markers.glyphs import LOOK, Glyphs, glyphs_near, together
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import peaks, sample, widened

# Chances: of what is clearly a marker, of what is taken for one, and of what is when a template needs it.
CLEAR, LIKELY, POSSIBLE = 0.6, 0.38, 0.1
# From this chance, what is not taken needs a look.
NEARLY = 0.28
# Heights of the main network's peaks: one that is worth a closer look, and one that is clear.
WORTH_A_LOOK, CLEAR_FROM_AFAR = 0.06, 0.5
# Among so many markers the main network misses some, and the whole plot is searched.
SWARM = 150
# Pixels that a marker may lie outside the plot area.
OVERHANG = 8
# The squared distance between looks from which two glyphs have nothing to do with each other.
STRANGE = 8.0


def markers_of(layout: Layout, words: Sequence[Word], least: float = LIKELY, any_size: bool = False) -> Glyphs:
    """Likeliest first, without the legend's keys."""
    found = _glyphs_in(layout, tuple(words), any_size)
    return found[: int((found.chances > least).sum())]


# The tracers of lines and of markers may each ask for them.
@lru_cache(maxsize=1)
def _glyphs_in(layout: Layout, words: tuple[Word, ...], any_size: bool) -> Glyphs:
    keys, (places, heights) = legend_of(layout, words), marker_peaks(layout, words, WORTH_A_LOOK)
    clearest = places[heights >= 0.6 * heights.max(initial=0)]
    survey = glyphs_at(layout, clearest[:: 1 + len(clearest) // SURVEYED])
    if not len(survey := survey[survey.chances > 0.6 * survey.chances.max(initial=0)]):
        return survey
    size = float(np.median(survey.sizes))
    swarming = (heights > 2 * POSSIBLE).sum() > SWARM
    small, large = np.percentile(survey.sizes, [10, 90])
    graded = large > SCALE_REACH * small and survey.circles.mean() > 0.7 and (large > SCALES[0] or not swarming)
    if any_size or graded:
        found = of_any_size(layout, places, SCALES)
    elif swarming:
        left, top, right, bottom = layout.plot
        found = glyphs_near(layout, np.mgrid[left:right:size, top:bottom:size].reshape(2, -1).T, size)
    else:
        found = glyphs_near(layout, places, size)
        others = places[(heights > CLEAR_FROM_AFAR) & ~covered(layout, found, places)]
        found = together([found, distinct(glyphs_at(layout, others[:: 1 + len(others) // 50]))])
    found = found[in_plot(layout, on_glyphs(layout, keys, size)[0], found.centres)]
    found = replace(found, chances=found.chances * support(layout, found.centres, size, swarming))
    found = replace(found, chances=found.chances * kinship(found))
    return found[np.argsort(-found.chances, kind="stable")]


def marker_peaks(layout: Layout, words: Sequence[Word], least: float) -> tuple[Floats, Floats]:
    """The pixels and heights of the markers that the main network sees."""
    places, heights = peaks(layout.heat[Heat.MARKER], least)
    inside = in_plot(layout, legend_of(layout, words), places)
    return places[inside], heights[inside]


def in_plot(layout: Layout, keys: Sequence[Key], places: Floats) -> NDArray[np.bool_]:
    low, high = np.subtract(layout.plot[:2], OVERHANG), np.add(layout.plot[2:], OVERHANG)
    return np.asarray(((places > low) & (places < high)).all(axis=1) & away_from(keys, places))


def covered(layout: Layout, found: Glyphs, places: Floats) -> NDArray[np.bool_]:
    """Whether each place is on a likely marker."""
    taken, likely = np.zeros(layout.heat.shape[1:], np.float32), found[found.chances > LIKELY]
    for centre, size in zip(likely.centres // STRIDE, likely.sizes, strict=True):
        cv2.circle(taken, centre.astype(int).tolist(), int(0.7 * size / STRIDE) + 1, 1, -1)
    return sample(taken, places) > 0


def passed_over(layout: Layout, words: Sequence[Word], found: Glyphs) -> tuple[str, ...]:
    """A doubt, if either network nearly saw a marker where none is taken."""
    unseen = ~covered(layout, found, marker_peaks(layout, words, CLEAR_FROM_AFAR)[0])
    nearly = (found.chances > NEARLY) & (found.chances <= LIKELY)
    return ("there may be more markers, faint or partly hidden",) if unseen.any() or nearly.any() else ()


def support(layout: Layout, places: Floats, size: float, swarming: bool) -> Floats:
    """Close up, a letter, a dash or a key may pass for a marker. From afar, markers that overlap are one."""
    reach = 2 * int(0.4 * size / STRIDE + 1) + 1
    marker, key, text = (
        sample(widened(layout.heat[heat], side), places)
        for heat, side in ((Heat.MARKER, reach), (Heat.KEY, reach), (Heat.TEXT, 1))
    )
    # What has no name after it is no key.
    after = places[:, None] + np.outer(np.linspace(0.8, FARTHEST_KEY, 12) * layout.em, [1, 0])
    named = sample(layout.heat[Heat.TEXT], after).max(axis=1, initial=0) > 0.4
    marker, key = np.where(named, marker, np.maximum(marker, key)), key * named
    marker = np.maximum(marker, swarming * CLEAR_FROM_AFAR * (text < 0.5))
    return np.asarray(np.sqrt((marker / CLEAR_FROM_AFAR).clip(0, 1)) * (1 - 0.4 * text) * (marker > key))


def kinship(found: Glyphs) -> Floats:
    """A marker looks like others in its chart, and an arrowhead or a speck does not."""
    clear = np.flatnonzero(found.chances > CLEAR)
    if len(clear := clear[:: 1 + len(clear) // 200]) < 4:
        return np.ones(len(found))
    unlike = unlikeness(found.traits[:, LOOK], found.traits[clear, LOOK])
    unlike[clear, np.arange(len(clear))] = np.inf
    return np.asarray(np.maximum(1.1 / (1 + (unlike.min(axis=1) / STRANGE) ** 2), 0.55))
