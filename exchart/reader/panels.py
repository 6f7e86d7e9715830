"""Which charts a figure holds: each one's plot area, and the lines of text that are its own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import cv2
import numpy as np

from exchart.core.numbers import parse_number
from exchart.core.record import Floats
from exchart.core.words import Role, Word
from exchart.reader.channels import STRIDE, Heat
from exchart.reader.layout import Layout
from exchart.reader.text import read_text

# Along x and along y.
TICKS, TITLES = (Role.X_TICK, Role.Y_TICK), (Role.X_TITLE, Role.Y_TITLE)
# Shares of the largest plot's area: the least that a panel has, and that one at the picture's edge has.
SMALLEST, SLIVER = 0.08, 0.5
# In heights of the text: the widest gap in a broken axis.
WIDEST_BREAK = 2.5


@dataclass(frozen=True)
class Panel:
    # The top left and bottom right corners.
    plot: Floats
    words: tuple[Word, ...] = ()

    def own(self, *roles: Role) -> list[Word]:
        return [word for word in self.words if word.role in roles]

    def lines_up(self, other: "Panel", along: int) -> bool:
        """Whether both span the same stretch of x (along 0) or of y (along 1)."""
        return bool(abs(self.plot - other.plot)[:, along].max() < 0.08 * np.ptp(self.plot[:, along]) + 2 * STRIDE)


def panels_of(layout: Layout, threads: int = 0) -> list[Panel]:
    """In reading order. The halves of a broken axis are one panel, and insets and slivers are none."""
    plots = [plot for plot in plot_areas(layout) if not is_sliver(layout, plot)]
    panels = with_words(plots, layout.words)
    for first, second in combinations(range(len(plots)), 2):
        if are_halves(layout, panels[first], panels[second], threads):
            plots[first] = plots[second] = box_around(plots[first], plots[second])
    return with_words(in_reading_order(outermost(plots)), layout.words)


def plot_areas(layout: Layout) -> list[Floats]:
    """Largest first."""
    area = layout.heat[Heat.PLOT]
    # Neighbours may touch at a few cells.
    solid = cv2.morphologyEx((area > 0.5).astype(np.uint8), cv2.MORPH_OPEN, np.ones((7, 7), np.uint8))
    boxes = sorted(cv2.connectedComponentsWithStats(solid, connectivity=4)[2][1:], key=lambda box: -box[4])
    return [STRIDE * np.array([b[:2], b[:2] + b[2:4]], float) for b in boxes if b[4] > SMALLEST * boxes[0][4]]


def is_sliver(layout: Layout, plot: Floats) -> bool:
    """Part of a neighbouring panel, which the picture's edge cuts."""
    corners, size = layout.move.inverse.many(plot), layout.image.shape[1::-1]
    cut = min(corners.min(), (size - corners).min()) * layout.move.zoom < 2 * STRIDE
    return bool(cut and np.ptp(plot, axis=0).prod() < SLIVER * np.ptp(plot_areas(layout)[0], axis=0).prod())


def outermost(plots: Sequence[Floats]) -> list[Floats]:
    kept: list[Floats] = []
    for plot in sorted(plots, key=lambda plot: -np.ptp(plot, axis=0).prod()):
        if all(gap(other, plot.mean(axis=0)) for other in kept):
            kept.append(plot)
    return kept


def in_reading_order(plots: Sequence[Floats]) -> list[Floats]:
    """A row is the plots that begin above the middle of the highest one."""
    left, ordered = sorted(plots, key=lambda plot: plot[0, 1]), []
    while left:
        count = sum(plot[0, 1] < left[0][:, 1].mean() for plot in left)
        ordered += sorted(left[:count], key=lambda plot: plot[0, 0])
        left = left[count:]
    return ordered


def are_halves(layout: Layout, first: Panel, second: Panel, threads: int) -> bool:
    """Close neighbours with a break sign between them, or whose numbers run on under one title."""
    along = int(first.lines_up(second, 0))
    first, second = sorted((first, second), key=lambda panel: panel.plot[0, along])
    start, end = first.plot[1, along], second.plot[0, along]
    if not first.lines_up(second, 1 - along) or end - start > WIDEST_BREAK * text_height(layout):
        return False
    between = np.arange(max(start - 6, 0), end + 6).astype(int) // STRIDE
    across = np.arange(first.plot[0, 1 - along] - 8, first.plot[1, 1 - along] + 8).astype(int) // STRIDE
    signs = layout.heat[Heat.BREAK].take(between, 1 - along, mode="clip").take(across, along, mode="clip")
    if signs.max(initial=0) > 0.4:
        return True
    if all(panel.own(TITLES[along]) or panel.own(Role.TITLE, Role.LETTER) for panel in (first, second)):
        return False
    ticks = [sorted(panel.own(TICKS[along]), key=lambda word: word.centre[along]) for panel in (first, second)]
    if not all(ticks):
        return False
    read = read_text(replace(layout, words=(*ticks[0], *ticks[1])), threads)
    steps = np.diff([number.value for word in read if (number := parse_number(word.text))])
    return len(steps) > 0.7 * len(read) and bool((steps > 0).all() or (steps < 0).all())


def with_words(plots: Sequence[Floats], words: Sequence[Word]) -> list[Panel]:
    """A tick label belongs to the plot that it points at, and an axis title to that of the nearest tick labels."""

    def owner(word: Word) -> int:
        if word.role in TITLES and (ticks := [w for w in words if w.role == TICKS[TITLES.index(word.role)]]):
            word = min(ticks, key=lambda tick: gap(box_around(word.corners()), tick.centre))
        at = word.anchor or word.centre if word.role in TICKS else word.centre
        if word.role in (Role.TITLE, Role.LETTER):
            # These stand over their plot, and may be nearer to the one above.
            return int(np.argmin([gap(plot, at) * (4 if at[1] > plot[1, 1] else 1) for plot in plots]))
        return int(np.argmin([gap(plot, at) for plot in plots]))

    owners = [owner(word) for word in words] if len(plots) > 1 else [0] * len(words)
    return [
        Panel(plot, tuple(word for word, own in zip(words, owners, strict=True) if own == index))
        for index, plot in enumerate(plots)
    ]


def text_height(layout: Layout) -> float:
    return float(np.median([word.height for word in layout.words] or [12]))


def box_around(*points: Floats) -> Floats:
    every = np.vstack(points)
    return np.array([every.min(axis=0), every.max(axis=0)])


def gap(box: Floats, at: Floats | Sequence[float]) -> float:
    """From a point to a box: 0 inside it."""
    return float(np.linalg.norm(np.clip(at, box[0], box[1]) - at))
