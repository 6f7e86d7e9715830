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
# Levels of 255 by which a cell of a picture may be off its colour, and the least beyond that of a side's mean change.
NOISE, FAINTEST_SIDE = 4, 0.4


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


def find_grids(scene: Scene, pictures: bool) -> list[Grid]:
    """`pictures` says whether those are looked at too."""
    drawn = list(_of_rectangles(scene))
    for box in scene.pictures[:40] if pictures else ():
        if min(box.width, box.height) > 2 * scene.em and all(box.share_in(one.box) < 0.5 for one in drawn):
            (left, right, across), (top, bottom, down) = (_cells(scene, box, along) for along in (0, 1))
            if across * down >= FEWEST_CELLS and min(across, down) > 1:
                drawn.append(Grid(Rect(left, top, right, bottom), (across, down)))
    if scene.origin == "measured" and (printed := _of_numbers(scene)):
        # Pale rows or columns may have been left out of the grid that the colours gave.
        drawn = [one for one in drawn if not one.box.share_in(printed.box) > 0.9]
        drawn += [printed] * all(one.box.gap(printed.box) > 0 for one in drawn)
    return drawn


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


def _cells(scene: Scene, box: Rect, along: int) -> tuple[float, float, int]:
    """The ends and the count of the fewest cells whose sides explain where the colour changes. 0 if none do."""
    (low, high), slack = span_of(box, along), 1 + 0.05 * scene.em
    if count := _printed_count(scene, box, along):
        return low, high, count
    places, weights = _changes(scene, box, along)
    most = min(int((high - low) / (SMALLEST_CELL * scene.em)), 4 * len(places))
    for count in range(2, most + 1):
        pitch, ends = (high - low) / count, np.array([low, high])
        # In a picture, a frame or the ground of the plot may show round the cells.
        margin = (3 * slack + 0.15 * pitch) * (scene.origin == "measured")
        inner = (places > low + margin) & (places < high - margin)
        own, sides, plain = places[inner], ((places[inner] - low) / pitch).round(), weights[inner]
        if margin:
            outer = places[places <= low + margin].max(initial=low), places[places >= high - margin].min(initial=high)
            fit = np.polyfit([0, count, *sides], [*outer, *own], 1, w=[0.1, 0.1, *plain / weights.max()])
            ends = np.polyval(fit, [0, count])
        on_sides = abs(np.interp(sides, [0, count], ends) - own) < min(slack, 0.25 * pitch)
        rims = (ends - (low, high)) * (1, -1)
        if -3 * slack < rims.min() <= rims.max() <= margin and plain[on_sides].sum() > 0.97 * plain.sum():
            return float(ends[0]), float(ends[1]), count
    return low, high, 0


def _changes(scene: Scene, box: Rect, along: int) -> tuple[Floats, Floats]:
    """The places along it at which the colour changes, away from any text, and how plainly."""
    (low, high), (near, far) = span_of(box, along), span_of(box, 1 - along)
    rim = 2 + 0.1 * scene.em
    steps, lines = np.arange(int(low + rim), high - rim) + 0.5, np.linspace(near + rim, far - rim, 97)
    places = np.stack(np.meshgrid(steps, lines), axis=-1)[..., :: -1 if along else 1]
    colours, reach = scene.colours_at(places), int(SMALLEST_CELL * scene.em / 2) + 1
    # A gridline may run through the middle of each cell. Unlike a side, it has one colour before it and after it.
    colours = np.pad(colours.astype(np.uint8), ((0, 0), (reach, reach), (0, 0)), "edge")
    colours = np.sort(sliding_window_view(colours, 2 * reach + 1, axis=1))[..., reach].astype(int)
    changes = (abs(np.diff(colours, axis=1)).max(axis=2) - NOISE / 2).clip(0)
    for text in (one.box.grown(0.3 * one.size) for one in scene.texts if one.box.gap(box) < 0):
        changes *= ~np.asarray(((places > text[:2]) & (places < text[2:])).all(axis=2))[:, 1:]
    # The few rows that run along a dashed gridline change more often than any other.
    counts = (changes > 0).sum(axis=1)
    profile = changes[counts <= np.percentile(counts, 80)].mean(axis=0)
    windows = sliding_window_view(np.pad(profile, reach + 1), 2 * reach + 3)
    peaks = np.flatnonzero((windows.argmax(axis=1) == reach + 1) & (profile > max(FAINTEST_SIDE, 0.02 * profile.max())))
    # A side is blurred, or has a line on it.
    shifts = windows[peaks] @ np.arange(-reach - 1, reach + 2) / windows[peaks].sum(axis=1)
    return steps[peaks] + 0.5 + shifts, np.sqrt(profile[peaks])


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
