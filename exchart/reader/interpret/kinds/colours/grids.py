"""Grids of coloured cells, drawn as rectangles or as a picture."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from exchart.core.record import Floats
from exchart.core.rects import Rect, around
from exchart.reader.interpret.axes.rows import is_number
from exchart.reader.interpret.axes.slots import distinct
from exchart.reader.interpret.axes.spans import span_of
from exchart.reader.scene import Scene, Shape, Text, boxes_of

FEWEST_CELLS, MOST_NUMBERS = 4, 2000
# In sizes of the text. A picture of smaller cells shows a field, and no table.
SMALLEST_CELL = 0.3


@dataclass(frozen=True)
class Grid:
    box: Rect
    # Along x and along y.
    counts: tuple[int, int]

    def pitch(self, along: int) -> float:
        return float(np.ptp(span_of(self.box, along))) / self.counts[along]

    def middles(self, along: int) -> Floats:
        return self.box[along] + self.pitch(along) * (np.arange(self.counts[along]) + 0.5)

    @cached_property
    def centres(self) -> Floats:
        """Row by row."""
        return np.stack(np.meshgrid(self.middles(0), self.middles(1)), axis=-1).reshape(-1, 2)

    def colours(self, scene: Scene) -> Floats:
        """Each cell's, from places round the text that it may hold."""
        spots = np.array([(x, y) for x in (-0.3, -0.15, 0, 0.15, 0.3) for y in (-0.33, -0.27, 0.27, 0.33)])
        places = self.centres[:, None] + spots * (self.pitch(0), self.pitch(1))
        return np.asarray(np.median(scene.colours_at(places), axis=1))


def find_grids(scene: Scene, pictures: bool) -> Iterator[Grid]:
    """`pictures` says whether those are looked at too."""
    drawn = list(_of_rectangles(scene))
    if scene.origin == "measured" and (printed := _of_numbers(scene)):
        # Pale rows or columns may have been left out of the grid that the colours gave.
        drawn = [one for one in drawn if one.box.gap(printed.box) > 0 or not one.box.share_in(printed.box) > 0.9]
        drawn += [printed] * all(one.box.gap(printed.box) > 0 for one in drawn)
    yield from drawn
    for box in scene.pictures[:40] if pictures else ():
        if min(box.width, box.height) > 2 * scene.em and all(box.share_in(one.box) < 0.5 for one in drawn):
            across, down = (_printed_count(scene, box, along) or _count(scene, box, along) for along in (0, 1))
            if across * down >= FEWEST_CELLS and min(across, down) > 1:
                yield Grid(box, (across, down))


def _of_rectangles(scene: Scene) -> Iterator[Grid]:
    cells = [
        one
        for one in scene.shapes
        if one.is_rectangle and one.style.fill and min(one.box.width, one.box.height) > 0.15 * scene.em
    ]
    sizes = Counter((round(one.box.width / 2), round(one.box.height / 2)) for one in cells)
    for (width, height), count in sizes.most_common(4) if len(cells) < 30_000 else ():
        like = [one for one in cells if abs(one.box.width / 2 - width) < 1 and abs(one.box.height / 2 - height) < 1]
        if count < FEWEST_CELLS / 2 or len(like) < FEWEST_CELLS:
            continue
        size = np.median([(one.box.width, one.box.height) for one in like], axis=0)
        # Neighbours of one colour may be drawn as one.
        spans = np.array([(one.box.width, one.box.height) for one in cells]) / size
        whole = (abs(spans - spans.round()) < 0.08).all(axis=1) & (spans.round().min(axis=1) == 1)
        for block in _touching([one for one, kept in zip(cells, whole, strict=True) if kept], 0.3 * size):
            if block and block[0] in cells and (grid := _lattice(block, size)):
                grid = _framed(scene, grid)
                cells = [one for one in cells if not grid.box.grown(2).holds(one.box)]
                yield grid


def _framed(scene: Scene, grid: Grid) -> Grid:
    """As far as an outline round it reaches in whole cells, since those without a value may be left out."""
    pitch = np.array([grid.pitch(0), grid.pitch(1)])
    for frame, fill in ((one.box, one.style.fill) for one in scene.shapes_in(grid.box) if one.is_rectangle):
        more = np.subtract(frame, grid.box).reshape(2, 2) / pitch
        # The ground of a triangle of correlations has one more row and column than its cells.
        near = not fill or 0.5 < abs(more).max() < 1.5
        if near and frame.grown(2).holds(grid.box) and abs(more - more.round()).max() < 0.05:
            across, down = np.round(np.divide((frame.width, frame.height), pitch)).astype(int).tolist()
            return Grid(frame, (across, down))
    return grid


def _touching(cells: list[Shape], gap: Floats) -> Iterator[list[Shape]]:
    """The blocks that clear strips part, across or down."""
    boxes = boxes_of(cells)
    for along in (0, 1) if cells else ():
        order = np.argsort(boxes[:, along])
        cuts = np.flatnonzero(
            boxes[order[1:], along] - np.maximum.accumulate(boxes[order, along + 2])[:-1] > gap[along]
        )
        if len(cuts):
            for part in np.split(order, cuts + 1):
                yield from _touching([cells[index] for index in part], gap) if len(part) >= FEWEST_CELLS else ()
            return
    yield cells


def _lattice(cells: list[Shape], size: Floats) -> Grid | None:
    if len({one.style.fill for one in cells}) < 3:
        return None
    boxes, box = boxes_of(cells), around(one.box for one in cells)
    counts, room = [], []
    for along in (0, 1):
        starts = np.sort(boxes[:, along])
        steps = np.diff(starts)[np.diff(starts) > 0.5 * size[along]]
        if not len(steps) or steps.min() > 1.3 * size[along]:
            return None
        gap = float(np.median(steps[steps < 1.3 * size[along]])) - size[along]
        length = np.ptp(span_of(box, along)) + gap
        counts.append(count := round(length / (size[along] + gap)))
        places = (starts - starts[0]) * count / length
        if abs(places - places.round()).max() > 0.2:
            return None
        room.append(gap / 2)
    filled = np.prod(boxes[:, 2:] - boxes[:, :2], axis=1).sum() > 0.3 * box.width * box.height
    return Grid(Rect(*np.add(box, [-room[0], -room[1], *room]).tolist()), (counts[0], counts[1])) if filled else None


def _count(scene: Scene, box: Rect, along: int) -> int:
    """The fewest cells whose sides explain where the colour changes, away from any text. 0 if none do."""
    (low, high), (near, far) = span_of(box, along), span_of(box, 1 - along)
    rim = 2 + 0.1 * scene.em
    steps, lines = np.arange(low + rim, high - rim), np.linspace(near + rim, far - rim, 97)
    places = np.stack(np.meshgrid(steps, lines), axis=-1)[..., :: -1 if along else 1]
    colours, reach = scene.colours_at(places), int(SMALLEST_CELL * scene.em / 2) + 1
    # A gridline may run through the middle of each cell. Unlike a side, it has one colour before it and after it.
    colours = np.pad(colours.astype(np.uint8), ((0, 0), (reach, reach), (0, 0)), "edge")
    colours = np.sort(sliding_window_view(colours, 2 * reach + 1, axis=1))[..., reach].astype(int)
    changes = abs(np.diff(colours, axis=1)).max(axis=2) > 3
    for text in (one.box.grown(0.3 * one.size) for one in scene.texts if one.box.gap(box) < 0):
        changes &= ~np.asarray(((places > text[:2]) & (places < text[2:])).all(axis=2))[:, 1:]
    # The few rows that run along a dashed gridline change more often than any other.
    changes = changes[changes.sum(axis=1) <= np.percentile(changes.sum(axis=1), 80)]
    weights, shares = changes.sum(axis=0), (steps[1:] - 0.5 - low) / (high - low)
    for count in range(2, int((high - low) / (SMALLEST_CELL * scene.em)) + 1) if weights.sum() > 20 else ():
        pitch = (high - low) / count
        on_sides = abs(shares * count - (shares * count).round()) * pitch < min(2 + 0.1 * scene.em, 0.25 * pitch)
        if weights[on_sides].sum() > 0.97 * weights.sum():
            return count
    return 0


def _of_numbers(scene: Scene) -> Grid | None:
    """Round numbers that stand in even rows and columns. In a picture, pale cells do not show where they end."""
    centres = np.reshape([word.centre for word in _numbers(scene)], (-1, 2))
    if not FEWEST_CELLS <= len(centres) < MOST_NUMBERS:
        return None
    for _ in range(2):
        in_line = (abs(centres[:, None] - centres) < 0.5 * scene.em).sum(axis=1)
        centres = centres[(in_line >= np.maximum(0.55 * np.median(in_line, axis=0), 2)).all(axis=1)]
        if len(centres) < FEWEST_CELLS:
            return None
    middles = [distinct(centres[:, along], 0.5 * scene.em) for along in (0, 1)]
    across, down = map(len, middles)
    if min(across, down) < 2 or len(centres) < 0.7 * across * down:
        return None
    if any(np.ptp(np.diff(own)) > 0.5 * scene.em for own in middles):
        return None
    (left, right), (top, bottom) = (own[[0, -1]] + np.diff(own).mean() * np.array([-0.5, 0.5]) for own in middles)
    return Grid(Rect(*map(float, (left, top, right, bottom))), (across, down))


def _numbers(scene: Scene) -> list[Text]:
    return [word for text in scene.texts for word in text.words or [text] if is_number(word)]


def _printed_count(scene: Scene, box: Rect, along: int) -> int:
    """The fewest cells that have the printed numbers in their middles. Gridlines may pass for their sides."""
    low, high = span_of(box, along)
    places = np.array([word.centre[along] for word in _numbers(scene) if box.holds(word.box)])
    for count in range(2, int((high - low) / scene.em) + 1) if len(places) >= FEWEST_CELLS else ():
        cells = (places - low) / (high - low) * count
        if np.percentile(abs(cells % 1 - 0.5), 95) < 0.15 and len(set(cells.astype(int).tolist())) > 0.7 * count:
            return count
    return 0
