"""Bubbles: markers whose size is a value, and the legend that says which."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from exchart.core.numbers import parse_numbers
from exchart.core.record import heading
from exchart.core.sizes import Sizes
from exchart.core.words import Role, Word
from exchart.reader.raster.legend import FARTHEST_KEY
from exchart.reader.raster.markers.detection import CLEAR, LIKELY, WORTH_A_LOOK
from exchart.reader.raster.markers.glyph_search import glyphs_at
from exchart.reader.raster.markers.glyphs import Glyphs, together
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import peaks

# The spread in the sizes' logarithm that a scan does not cause, and that two sizes of marker do not leave.
GRADED = 0.11
RAYS = heading(np.arange(32) * np.pi / 16)


def are_bubbles(markers: Glyphs) -> bool:
    clear = markers[markers.chances > CLEAR]
    sizes = np.sort(np.log(clear.sizes[clear.circles]))
    if len(sizes) < max(4, 0.7 * len(clear)) or np.ptp(np.percentile(sizes, [10, 90])) < 4 * GRADED:
        return False
    halves = (np.split(sizes, [cut]) for cut in range(1, len(sizes), 1 + len(sizes) // 50))
    return min(np.concatenate([abs(own - np.median(own)) for own in two]).mean() for two in halves) > GRADED / 2


def measured(layout: Layout, bubbles: Glyphs) -> Glyphs:
    """With the centres and sizes of circles through their outer edges, as far as those are seen."""
    centres, radii = bubbles.centres.copy(), bubbles.sizes / 2
    terms, shares = np.column_stack([RAYS, np.ones(len(RAYS))]), np.linspace(0.7, 1.4, 43)
    for centre, index in zip(centres, range(len(radii)), strict=True):
        colours = layout.colours(centre + RAYS[:, None] * shares[:, None] * radii[index])
        ink = np.linalg.norm(colours - np.median(colours[:, -1], axis=0), axis=2)
        falls = (ink[:, :-2] - ink[:, 2:]).clip(0) ** 2
        falls *= falls >= 0.4 * falls.max(axis=1, keepdims=True)
        if (falls.max(axis=1) > 1).mean() < 0.3:
            continue
        edges = falls @ shares[1:-1] / (falls.sum(axis=1) + 1e-9) * radii[index]
        fit = np.array([0, 0, np.median(edges[edges > 0])])
        for reach in (0.15, 0.08, 0.04):
            weights = (edges > 0) / (1 + ((edges - terms @ fit) / (reach * radii[index] + 0.1)) ** 4)
            fit = np.linalg.lstsq(terms * weights[:, None], edges * weights)[0]
        centre += fit[:2]
        radii[index] = fit[2]
    return replace(bubbles, centres=centres, sizes=2 * radii)


@dataclass(frozen=True)
class SizeLegend:
    labels: list[Word]
    keys: Glyphs
    sizes: Sizes


def size_legend(layout: Layout, words: Sequence[Word]) -> SizeLegend:
    """Numbers, each with a circle that grows with it. Empty where there is none."""
    labels = [word for word in words if word.role == Role.LEGEND]
    numbered = [(n.value, word) for n, word in zip(parse_numbers([w.text for w in labels]), labels, strict=True) if n]
    numbered.sort(key=lambda one: one[0])
    found = [key_beside(layout, word) for _, word in numbered] if len(numbered) > 1 else []
    keys, values = together(found), [value for (value, _), key in zip(numbered, found, strict=False) if len(key)]
    if len(keys) < 2 or (np.diff(keys.sizes) <= 0).any() or keys.sizes[-1] < 1.15 * keys.sizes[0]:
        return SizeLegend([], keys[:0], ())
    return SizeLegend([word for _, word in numbered], keys, tuple(zip((keys.sizes / 2).tolist(), values, strict=True)))


def key_beside(layout: Layout, label: Word) -> Glyphs:
    """The circle that a label points at or, since a large one lies far from it, the nearest in its row."""
    places, _ = peaks(np.maximum(layout.heat[Heat.KEY], layout.heat[Heat.MARKER]), WORTH_A_LOOK)
    across, down = abs(places - label.centre).T / label.height
    row = np.flatnonzero((down < 0.5) & (across < 2 * FARTHEST_KEY))
    found = glyphs_at(layout, np.vstack([places[row[np.argsort(across[row])[:2]]], label.anchor or label.centre]))
    apart = np.hypot(*(found.centres - label.centre).T)
    return measured(
        layout, found[found.circles & (found.chances > LIKELY) & (apart > (found.sizes + label.width) / 2.4)][:1]
    )
