"""Which charts a figure holds: each one's plot area, and the lines of text that are its own."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, product

import cv2
import numpy as np

from exchart.core.numbers import parse_number
from exchart.core.record import Floats
from exchart.core.words import TICKS, TITLES, Role, Word
from exchart.reader.panels.gutters import cut_at_gutters
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.ocr.text import read_text

# Shares of the largest plot's area: the least that a panel has, and that one at the picture's edge has.
SMALLEST, SLIVER = 0.08, 0.6
# In heights of the text: the widest gap in a broken axis, and how far from a plot its labels and titles stand.
WIDEST_BREAK, LABELS = 2.5, 7


@dataclass(frozen=True)
class Panel:
    # The top left and bottom right corners.
    plot: Floats
    words: tuple[Word, ...] = ()
    # Part of a neighbouring panel at the edge of a crop.
    sliver: bool = False

    def own(self, *roles: Role) -> list[Word]:
        return [word for word in self.words if word.role in roles]

    def side_of(self, word: Word, along: int) -> int:
        """Whether a line of an axis along x or y stands before the plot (0) or after it (1)."""
        return int(word.centre[1 - along] > self.plot[:, 1 - along].mean())

    def is_centred(self, word: Word, along: int) -> bool:
        return bool(abs(word.centre[along] - self.plot[:, along].mean()) < 0.2 * np.ptp(self.plot[:, along]))

    def lines_up(self, other: "Panel", along: int) -> bool:
        """Whether both span the same stretch of x (along 0) or of y (along 1)."""
        return bool(abs(self.plot - other.plot)[:, along].max() < 0.08 * np.ptp(self.plot[:, along]) + 2 * STRIDE)


def panels_of(layout: Layout, threads: int = 0) -> list[Panel]:
    """In reading order. The halves of a broken axis are one panel, and an inset is none."""
    plots = plot_areas(layout)
    panels = with_words(plots, layout.words)
    for first, second in combinations(range(len(plots)), 2):
        if are_halves(layout, panels[first], panels[second], threads):
            plots[first] = plots[second] = box_around(plots[first], plots[second])
    largest = max((np.ptp(plot, axis=0).prod() for plot in plots), default=0)
    panels = with_words(in_reading_order(outermost(plots)), layout.words)
    # A plot's area may have spread over the strip that heads the next.
    for panel, strip in product(panels, [word for one in panels for word in strip_of(one, 0)]):
        if strip not in panel.words and not gap(panel.plot, strip.centre):
            panel.plot[1, 1] = strip.centre[1] - 1.4 * strip.height
    return [
        replace(panel, sliver=is_cut(layout, panel.plot) and np.ptp(panel.plot, axis=0).prod() < SLIVER * largest)
        for panel in panels
    ]


def plot_areas(layout: Layout) -> list[Floats]:
    return [plot.copy() for plot in _plot_areas(layout)]


# Several stages ask for those of the same look.
@lru_cache(maxsize=1)
def _plot_areas(layout: Layout) -> list[Floats]:
    area = layout.heat[Heat.PLOT]
    # Neighbours may touch at a few cells.
    solid = cv2.morphologyEx((area > 0.5).astype(np.uint8), cv2.MORPH_OPEN, np.ones((7, 7), np.uint8))
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(solid, connectivity=4)
    plots = []
    for label in np.flatnonzero(boxes[1:, 4] > SMALLEST * boxes[1:, 4].max(initial=0)) + 1:
        # Without what juts out of it.
        cells = (labels == int(label)).view(np.uint8)
        profiles = (cv2.reduce(cells, way, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel() for way in (0, 1))
        xs, ys = (np.flatnonzero(own > 0.3 * own.max()) for own in profiles)
        plots.append(STRIDE * np.array([(xs[0], ys[0]), (xs[-1] + 1, ys[-1] + 1)], float))
    return cut_at_gutters(layout, plots)


def is_round(layout: Layout, panel: Panel) -> bool:
    """Whether it is a pie or a radar chart, which has no straight axes."""
    (left, top), (right, bottom) = (panel.plot / STRIDE).astype(int)
    return bool(layout.heat[Heat.CENTRE, top:bottom, left:right].max(initial=0) > 0.25)


def is_cut(layout: Layout, plot: Floats) -> bool:
    """Whether the plot runs into the picture's edge."""
    corners, size = layout.move.inverse.many(plot), layout.image.shape[1::-1]
    return bool(min(corners.min(), (size - corners).min()) * layout.move.zoom < 2 * STRIDE)


def adjoin(layout: Layout, panels: Sequence[Panel]) -> bool:
    """Whether any two leave no room for a line of text between them."""
    gaps = (np.maximum(one.plot[0] - two.plot[1], two.plot[0] - one.plot[1]) for one, two in combinations(panels, 2))
    return any(own.max() < text_height(layout) for own in gaps)


def are_quadrants(layout: Layout, panels: Sequence[Panel]) -> bool:
    """Axes that cross may cut one plot's area into pieces. Its tick labels then lie inside those."""
    ticks = [word for word in layout.words if word.role in TICKS]
    inside = sum(any(not gap(panel.plot, word.centre) for panel in panels) for word in ticks)
    return 2 * inside > len(ticks) and len(panels) <= 4 and adjoin(layout, panels)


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
    """Close neighbours under one title, with a break sign between their numbers, or whose numbers run on."""
    along = int(first.lines_up(second, 0))
    first, second = sorted((first, second), key=lambda panel: panel.plot[0, along])
    start, end = first.plot[1, along], second.plot[0, along]
    if not first.lines_up(second, 1 - along) or end - start > WIDEST_BREAK * text_height(layout):
        return False
    if all(
        sum(one.side_of(word, 1 - along) == along for word in one.own(TICKS[1 - along])) > 1 for one in (first, second)
    ):
        # Each has the other axis to itself.
        return False
    ticks = [sorted(panel.own(TICKS[along]), key=lambda word: word.centre[along]) for panel in (first, second)]
    if not any(ticks):
        # Facets without labels are of one size.
        return not 0.7 < np.ptp(first.plot[:, along]) / np.ptp(second.plot[:, along]) < 1.4 and along == 1
    if not all(ticks) or any(all(one.own(role) for one in (first, second)) for role in (TITLES[along], Role.LETTER)):
        return False
    texts = [word.text for word in read_text(replace(layout, words=(*ticks[0], *ticks[1])), threads)]
    steps = np.diff([number.value for text in texts if (number := parse_number(text))])
    if len(steps) < 0.6 * (len(texts) - 1) or len(set(texts)) < len(texts) - 1:
        return False
    between = np.arange(max(start - 6, 0), end + 6).astype(int) // STRIDE
    across = np.arange(first.plot[0, 1 - along] - 8, first.plot[1, 1 - along] + 8).astype(int) // STRIDE
    signs = layout.heat[Heat.BREAK].take(between, 1 - along, mode="clip").take(across, along, mode="clip")
    headed = strip_of(first, 0) and strip_of(second, 0)
    return bool(signs.max(initial=0) > 0.4 or (not headed and ((steps > 0).all() or (steps < 0).all())))


def with_words(plots: Sequence[Floats], words: Sequence[Word]) -> list[Panel]:
    """A tick label belongs to the plot that it points at, and other text to the nearest plot with its labels."""
    boxes, owners = list(plots), {}
    for roles in (TICKS, TITLES, [role for role in Role if role not in (*TICKS, *TITLES)]):
        for word in (word for word in words if word.role in roles):
            owners[word] = int(np.argmin([remoteness(word, plot, box) for plot, box in zip(plots, boxes, strict=True)]))
        for word, owner in owners.items():
            if gap(plots[owner], word.centre) < LABELS * word.height and word.role in roles:
                boxes[owner] = box_around(boxes[owner], word.corners())
    return [Panel(plot, tuple(word for word in words if owners[word] == index)) for index, plot in enumerate(plots)]


def remoteness(word: Word, plot: Floats, labelled: Floats) -> float:
    """Labels mostly stand left of and under their plot, and headings over it, at its left."""
    if word.role in TICKS:
        return gap(plot, word.anchor or word.centre)
    if word.role == Role.TITLE and gap(plot, np.add(word.centre, (0, 1.5 * word.height))) == 0 < gap(plot, word.centre):
        return -2
    if not gap(plot, word.centre):
        return -1
    right, under = word.centre > labelled[1]
    if word.role == Role.LETTER:
        return min(math.dist(word.centre, labelled[0]), 2 * gap(labelled, word.centre) + (2 + 2 * under) * word.height)
    return gap(labelled, word.centre) * (3 if right or (under and word.role not in TITLES) else 1)


def strip_of(panel: Panel, along: int) -> list[Word]:
    """The lines that head a plot (along 0), or stand turned at its right where it has no axis (along 1)."""
    if along and any(panel.side_of(word, 1) for word in panel.own(Role.Y_TICK)):
        return []
    lines = [
        word
        for word in panel.own(Role.TITLE, Role.OTHER, Role.LEGEND, Role.SERIES, TITLES[along])
        if panel.is_centred(word, along)
        and (abs(word.angle) > 0.6) == bool(along)
        and -1.5
        < (word.centre[0] - panel.plot[1, 0] if along else panel.plot[0, 1] - word.centre[1]) / word.height
        < 2.5
        and word.width < np.ptp(panel.plot[:, along]) + 2 * word.height
        and (along or word.role != Role.LEGEND)
    ]
    return sorted(lines, key=lambda word: word.centre[1 - along] * (-1 if along else 1))


def has_inset(layout: Layout) -> bool:
    """Whether labels of both axes stand well inside a plot that has others around it."""
    plot = np.reshape(layout.plot, (2, 2)) + np.array([[2], [-2]]) * text_height(layout)
    inside = [[not gap(plot, word.centre) for word in layout.words if word.role == role] for role in TICKS]
    areas = plot_areas(layout)
    labelled = len(areas) < 2 and all(sum(own) > 1 and len(own) - sum(own) > 2 for own in inside)
    return labelled or len(areas) > len(outermost(areas))


def text_height(layout: Layout) -> float:
    return float(np.median([word.height for word in layout.words] or [12]))


def box_around(*points: Floats) -> Floats:
    every = np.vstack(points)
    return np.array([every.min(axis=0), every.max(axis=0)])


def gap(box: Floats, at: Floats | Sequence[float]) -> float:
    """From a point to a box: 0 inside it."""
    return float(np.linalg.norm(np.clip(at, box[0], box[1]) - at))
