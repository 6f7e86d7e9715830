"""Glyphs whose size is not known, in the plot and in the legend, sought at several scales."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exchart.core.record import Floats, point
from exchart.reader.polylines import distances
from exchart.reader.raster.legend import Key
from exchart.reader.raster.markers.glyphs import Glyphs, glyphs_near, together
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import sample

# The chance from which a glyph need not be sought at another scale.
SURE = 0.7
# Pixels across: the scales at which markers of unknown size are sought, commonest first, and how many of them.
SCALES, SURVEYED = (9.0, 18.0, 4.5, 2.25, 36.0, 72.0), 10
# One scale serves for markers up to this many times larger or smaller.
SCALE_REACH = 1.6
# The chance from which a legend's key has a marker, and how far that may lie from its middle, in heights of its name.
KEYED, KEY_REACH = 0.5, 2.8


def glyphs_at(layout: Layout, places: Floats) -> Glyphs:
    """The likeliest glyph on each place that has one. Further scales are tried where none is sure yet."""
    found, unsure = together([]), places
    for scale in SCALES:
        found = distinct(together([found, of_any_size(layout, unsure, [scale])]))
        on = distances(places, found.centres) < 0.4 * found.sizes + 1
        unsure = places[(on * found.chances).max(axis=1, initial=0) < SURE]
    return found[on[on.any(axis=1)].argmax(axis=1)] if on.any() else found[:0]


def on_glyphs(layout: Layout, keys: Sequence[Key], size: float, least: float = KEYED) -> tuple[list[Key], list[Glyphs]]:
    """Each key moved onto its marker, which may be at the end of a line, and that marker, if it has one."""
    along = [np.add(key.at, (way * key.size * KEY_REACH / 2, 0)) for key in keys for way in (-1, 0, 1)]
    found = of_any_size(layout, np.reshape(along, (-1, 2)), (size, 1.7 * size))
    found, glyphs = found[found.chances > least], []
    in_text = sample(layout.heat[Heat.TEXT], found.centres) > 0.5
    for key in keys:
        across, down = abs(found.centres - key.at).T / key.size
        own = np.flatnonzero((across < np.where(in_text, 0.5, KEY_REACH)) & (down < 0.5))
        glyphs.append(found[own[np.argsort(0.2 * across[own] - found.chances[own])[:1]]])
    moved = [replace(key, at=point(own.centres[0])) if len(own) else key for key, own in zip(keys, glyphs, strict=True)]
    return moved, glyphs


def of_any_size(layout: Layout, places: Floats, scales: Sequence[float]) -> Glyphs:
    """Each as it is seen at the scale that suits it."""
    seen = [glyphs_near(layout, places, scale) for scale in scales]
    found = together(
        [own[abs(np.log(own.sizes / at)) < np.log(SCALE_REACH)] for own, at in zip(seen, scales, strict=True)]
    )
    return distinct(found)


def distinct(found: Glyphs) -> Glyphs:
    """Likeliest first, and each once."""
    found, kept = found[np.argsort(-found.chances)], np.ones(len(found), bool)
    for index, (centre, size) in enumerate(zip(found.centres, found.sizes, strict=True)):
        if kept[index]:
            after = slice(index + 1, None)
            kept[after] &= (
                np.hypot(*(found.centres[after] - centre).T) > 0.25 * np.minimum(size, found.sizes[after]) + 1
            )
    return found[kept]
