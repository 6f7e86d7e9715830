"""The dots of a chart: those that the networks see, and the solid ones that look just like those."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats, Indices
from exchart.core.words import Word
from exchart.reader.polylines import distances
from exchart.reader.raster.groups.discs import FLAT, blots_of, lone_radius
from exchart.reader.raster.legend import legend_of
from exchart.reader.raster.markers.detection import CLEAR, WORTH_A_LOOK, in_plot, marker_peaks, markers_of
from exchart.reader.raster.markers.glyph_search import SCALES, of_any_size
from exchart.reader.raster.markers.glyphs import SHAPE, SHAPES, Glyphs, together
from exchart.reader.raster.markers.occlusion import neighbours
from exchart.reader.raster.network.layout import Layout

# With more markers than this, they are not looked at one by one.
MOST_DOTS = 600
FEWEST_IN_PATTERN = 80
# So many markers are measured, to find the colours and sizes that dots have.
SURVEYED = 40
# In the picture's own pixels: a smaller dot has no outline to be fitted.
LEAST_RADIUS = 1.9
# In sizes of the text.
LARGEST = 1.6
_SIGNS = [SHAPES.index(name) for name in ("star", "asterisk")]


@dataclass(frozen=True)
class Dots:
    glyphs: Glyphs
    # Which of them may lie on others.
    crowded: NDArray[np.bool_]

    @property
    def radii(self) -> Floats:
        """Of the circles that hold them, with their blurred rims."""
        return np.asarray(self.glyphs.sizes * np.where(self.glyphs.circles, 0.53, 0.68) + 0.6)

    def __len__(self) -> int:
        return len(self.glyphs)

    def __getitem__(self, chosen: NDArray[np.bool_] | Indices) -> "Dots":
        return Dots(self.glyphs[chosen], self.crowded[chosen])

    @property
    def centres(self) -> Floats:
        return self.glyphs.centres

    @property
    def size(self) -> float:
        return float(np.median(self.glyphs.sizes)) if len(self) else 0


NO_DOTS = Dots(together([]), np.empty(0, bool))


def dots_of(layout: Layout, words: Sequence[Word]) -> Dots:
    """Without the asterisks that stand for significance, and the dots of a dotted fill."""
    seen = markers_of(layout, words)
    if len(seen) and np.median(seen.sizes) > LARGEST * layout.em:
        # Small boxes have passed for markers, so that the dots were looked for at the wrong scale.
        seen = of_any_size(layout, marker_peaks(layout, words, WORTH_A_LOOK)[0], SCALES[:3:2])
        seen = seen[seen.chances > CLEAR]
    seen = seen[seen.sizes < LARGEST * layout.em]
    signs = np.isin(seen.traits[:, SHAPE].argmax(axis=1), _SIGNS)
    seen = seen[~signs] if signs.sum() < max(len(seen) / 2, 12) else seen
    if _is_pattern(seen):
        return NO_DOTS
    angular = ~seen.circles & (seen.chances > CLEAR)
    # A few may seem so where they overlap.
    angular &= angular.sum() > 0.15 * len(seen)
    keys, fitted, flags = legend_of(layout, words), list[Glyphs](), []
    for colour, radius, like in _solid_looks(layout, seen) if len(seen) < MOST_DOTS else ():
        for blot in blots_of(layout, colour, radius, seen.centres[~angular], seen.centres[angular]):
            centres = blot.centres[in_plot(layout, keys, blot.centres)]
            known = together(fitted).centres
            centres = centres[distances(centres, known).min(axis=1, initial=np.inf) > radius / 2]
            copies = seen[np.full(len(centres), like)]
            fitted.append(replace(copies, centres=centres, sizes=np.full(len(centres), 2 * radius)))
            flags += [blot.may_hide] * len(centres)
    discs = together(fitted)
    apart = (distances(seen.centres, discs.centres) / discs.sizes).min(axis=1, initial=np.inf)
    # Where nearly all are discs, what else the network sees beside one is a blot of dots and lines.
    others = seen[apart > (1.2 if len(seen) and (apart < 0.4).mean() > 0.8 else 0.4)]
    glyphs, crowded = together([discs, others]), np.array(flags + [False] * len(others), bool)
    if len(glyphs):
        first, second = neighbours(glyphs.centres, float(np.median(glyphs.sizes)))
        crowded[first[np.maximum(first, second) >= len(discs)]] = True
    return Dots(glyphs, crowded)


def _is_pattern(seen: Glyphs) -> bool:
    """The dots of a fill are many, and each is as far from the next."""
    if len(seen) < FEWEST_IN_PATTERN:
        return False
    nearest = np.sort(distances(seen.centres[:: len(seen) // 60], seen.centres), axis=1)[:, [1, 3]]
    low, high = np.percentile(nearest, [20, 70], axis=0)
    return bool((high < 1.12 * low).all())


def _solid_looks(layout: Layout, seen: Glyphs) -> Iterator[tuple[Floats, float, int]]:
    """The colour and the radius of each kind of solid dot, and the index of one that is like it."""
    rounds = np.flatnonzero(seen.circles & (seen.sizes > 2 * LEAST_RADIUS * layout.move.zoom))
    rounds = rounds[:: len(rounds) // SURVEYED + 1]
    measured = [lone_radius(layout, seen.centres[index], seen.sizes[index]) for index in rounds]
    colours, radii = np.reshape([one for one, _ in measured], (-1, 3)), np.array([one for _, one in measured])
    left = np.isfinite(radii)
    tinted_alike = np.linalg.norm(colours[:, None] - colours, axis=2) < 2 * FLAT
    alike = tinted_alike & (abs(radii[:, None] - radii) < 0.15 * radii)
    while (counts := (alike & left).sum(axis=1) * left).max(initial=0) > 1:
        own = alike[counts.argmax()] & left
        # A dot that lies on another looks larger.
        if 3 * own.sum() > tinted_alike[counts.argmax()].sum():
            yield np.median(colours[own], axis=0), float(np.percentile(radii[own], 40)), int(rounds[own][0])
        left &= ~tinted_alike[counts.argmax()]


def without_misread(words: Sequence[Word], dots: Dots) -> tuple[Word, ...]:
    """Dots that stand close together may have been taken for a letter or two."""
    return tuple(
        word
        for word in words
        if word.width > 2.5 * word.height
        or distances(word.centre, dots.centres).min(initial=np.inf) > max(word.width, word.height) / 2
    )
