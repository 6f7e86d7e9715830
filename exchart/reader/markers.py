"""The markers in a chart: the main network says where to look, and the one for glyphs looks closely."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats
from exchart.core.words import Word
from exchart.reader.channels import STRIDE, Heat
from exchart.reader.glyphs import Glyphs, glyphs_near, together
from exchart.reader.layout import Layout
from exchart.reader.legend import Key, away_from, legend_of
from exchart.reader.maps import distances, peaks, sample

# Chances: of what is clearly a marker, of what is taken for one, and of what is when a template needs it.
CLEAR, LIKELY, POSSIBLE = 0.6, 0.36, 0.12
# From this chance, what is not taken needs a look.
NEARLY = 0.25
# Heights of the main network's peaks: one that is worth a closer look, and one that is clear.
WORTH_A_LOOK, CLEAR_FROM_AFAR = 0.06, 0.5
# Pixels that a marker may lie outside the plot area.
OVERHANG = 8
# Pixels across: the scales at which markers of unknown size are sought, and how many of them.
SCALES, SURVEYED = (4.5, 9.0, 18.0, 36.0, 72.0), 10
# One scale serves for markers up to this many times larger or smaller.
SCALE_REACH = 1.6


def markers_of(layout: Layout, words: Sequence[Word], least: float = LIKELY) -> Glyphs:
    """Likeliest first, without the legend's keys."""
    keys, heat = legend_of(layout, words), marker_heat(layout)
    places, heights = peaks(heat, WORTH_A_LOOK)
    inside = in_plot(layout, keys, places)
    places, heights = places[inside], heights[inside]
    clearest = places[heights >= 0.6 * heights.max(initial=0)]
    survey = glyphs_at(layout, clearest[:: 1 + len(clearest) // SURVEYED], SCALES)
    if not len(survey := survey[survey.chances > 0.6 * survey.chances.max(initial=0)]):
        return survey
    if survey.sizes.max() < SCALE_REACH**1.5 * survey.sizes.min():
        found = glyphs_near(layout, places, float(np.median(survey.sizes)))
    else:
        found = of_any_size(layout, places, SCALES)
    found = found[in_plot(layout, keys, found.centres)]
    found = Glyphs(found.centres, found.sizes, merits(layout, heat, found), found.traits)
    return found[np.argsort(-found.chances, kind="stable")][: int((found.chances > least).sum())]


def marker_heat(layout: Layout) -> Floats:
    return np.maximum(layout.heat[Heat.MARKER], layout.heat[Heat.POINT])


def in_plot(layout: Layout, keys: Sequence[Key], places: Floats) -> NDArray[np.bool_]:
    low, high = np.subtract(layout.plot[:2], OVERHANG), np.add(layout.plot[2:], OVERHANG)
    return np.asarray(((places > low) & (places < high)).all(axis=1) & away_from(keys, places))


def passed_over(layout: Layout, words: Sequence[Word], found: Glyphs) -> tuple[str, ...]:
    """A doubt, if either network nearly saw a marker where none is taken."""
    places, _ = peaks(layout.heat[Heat.MARKER], CLEAR_FROM_AFAR)
    taken = np.zeros(layout.heat.shape[1:], np.float32)
    for centre, size in zip(found.centres[found.chances > LIKELY] // STRIDE, found.sizes, strict=False):
        cv2.circle(taken, centre.astype(int).tolist(), int(0.7 * size / STRIDE) + 1, 1, -1)
    unseen = in_plot(layout, legend_of(layout, words), places) & (sample(taken, places) == 0)
    nearly = (found.chances > NEARLY) & (found.chances <= LIKELY)
    return ("there may be more markers, faint or partly hidden",) if unseen.any() or nearly.any() else ()


def merits(layout: Layout, heat: Floats, found: Glyphs) -> Floats:
    """Close up, a letter or a dash may pass for a marker. From afar, markers that overlap are one."""
    if not len(found):
        return found.chances
    reach = 2 * int(0.4 * np.median(found.sizes) / STRIDE + 1) + 1
    from_afar, key, text = (
        sample(cv2.dilate(plane, np.ones((side, side), np.uint8)), found.centres)
        for plane, side in ((heat, reach), (layout.heat[Heat.KEY], reach), (layout.heat[Heat.TEXT], 1))
    )
    support = np.sqrt((from_afar / 0.5).clip(0, 1)) * (from_afar > np.maximum(key, text))
    return np.asarray(found.chances * support)


def of_any_size(layout: Layout, places: Floats, scales: Sequence[float]) -> Glyphs:
    """Each as it is seen at the scale that suits it."""
    seen = [glyphs_near(layout, places, scale) for scale in scales]
    found = together(
        [own[abs(np.log(own.sizes / at)) < np.log(SCALE_REACH)] for own, at in zip(seen, scales, strict=True)]
    )
    found, kept = found[np.argsort(-found.chances)], np.ones(len(found), bool)
    for index, (centre, size) in enumerate(zip(found.centres, found.sizes, strict=True)):
        if kept[index]:
            after = slice(index + 1, None)
            kept[after] &= (
                np.hypot(*(found.centres[after] - centre).T) > 0.25 * np.minimum(size, found.sizes[after]) + 1
            )
    return found[kept]


def glyphs_at(layout: Layout, places: Floats, scales: Sequence[float]) -> Glyphs:
    """The likeliest glyph on each place that has one."""
    found = of_any_size(layout, places, scales)
    on = distances(places, found.centres) < 0.5 * found.sizes + 1
    return found[on[on.any(axis=1)].argmax(axis=1)] if on.any() else found[:0]
