"""Violins in a picture: their outlines, and the quartiles that a thick line or three lines across show in them."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats, Pixels
from exchart.reader.raster.bars.bodies import Bar
from exchart.reader.raster.error_bars.arms import Arm
from exchart.reader.raster.groups.boxes import Outlined
from exchart.reader.raster.groups.columns import BESIDE, Columns
from exchart.reader.raster.ink.fills import contrast_of
from exchart.reader.raster.ink.linework import FAINTEST, Linework
from exchart.reader.raster.network.maps import runs_of

# Levels of 255 by which a violin differs from the ground, and a mark inside it from its fill.
PALEST, DARKER = 14, 38
# Pixels: no line that touches a violin is as thick, and the thinnest line that stands for a box.
LINE, THINNEST_BOX = 5.5, 2.5
# The share of its bounding box that a violin fills at most.
FULL = 0.86


@dataclass(frozen=True, eq=False)
class Violin:
    work: Linework
    # The cells of its bounding box in the closeup, as levels x places, and which of those it covers.
    window: tuple[slice, slice]
    mask: NDArray[np.bool_]

    @property
    def zoom(self) -> int:
        return self.work.closeup.zoom

    def place(self, column: float) -> float:
        return self.work.place(self.window[1].start + column, 0)

    def level(self, row: float) -> float:
        return self.work.place(self.window[0].start + row, 1)

    @cached_property
    def body(self) -> Bar:
        length, width = self.mask.shape
        return Bar(self.place(width / 2), width / self.zoom, self.level(0), self.level(length))

    @property
    def outline(self) -> Floats:
        """As places and levels."""
        cells = max(cv2.findContours(self.mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)
        return np.array([(self.place(x + 0.5), self.level(y + 0.5)) for x, y in cells[:: len(cells) // 80 + 1, 0]])

    @cached_property
    def pixels(self) -> Floats:
        return np.asarray(self.work.pixels[self.window], np.float32)

    @cached_property
    def depths(self) -> Floats:
        """Pixels to its edge."""
        return np.asarray(
            cv2.distanceTransform(np.pad(self.mask, 1).astype(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1] / self.zoom
        )

    @cached_property
    def dark(self) -> NDArray[np.bool_]:
        rim = (self.depths > 2.5) & (self.depths < 5)
        fill = np.median(self.pixels[rim if rim.any() else self.mask], axis=0)
        return np.asarray(((fill - self.pixels).max(axis=2) > DARKER) & self.mask)

    @property
    def swatch(self) -> Bar:
        """Where its fill shows."""
        row = int(self.mask.sum(axis=1).argmax())
        place, width = self.body.place - 0.3 * self.body.width, 0.15 * self.body.width
        return Bar(place, width, self.level(row) - 3, self.level(row) + 3)


def violins_in(columns: Columns, pitch: float) -> list[Violin]:
    """The long fills whose width swells and shrinks, in the order of their places."""
    work, layout = columns.across, columns.layout
    inked = (contrast_of(work.closeup.pixels, layout.paper, layout.ground) > PALEST).astype(np.uint8)
    brush = np.ones((int(LINE * work.closeup.zoom) | 1,) * 2, np.uint8)
    inked = _without_small_holes(np.asarray(cv2.transpose(inked)) if work.along else inked, work, layout.em)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(cv2.morphologyEx(inked, cv2.MORPH_OPEN, brush))
    violins = []
    for label, (left, top, width, length, area) in enumerate(boxes[1:].tolist(), 1):
        window = np.s_[top : top + length, left : left + width]
        if length > 1.5 * layout.em * work.closeup.zoom and 1.5 * len(brush) < width < pitch * work.closeup.zoom:
            mask = labels[window] == label
            if area < FULL * width * length and _is_curved(mask) and work.covered[window][mask].mean() < 0.6:
                violins.append(Violin(work, window, mask))
    widest = max((one.body.width for one in violins), default=0)
    return sorted((one for one in violins if one.body.width > 0.2 * widest), key=lambda one: one.body.place)


def _is_curved(mask: NDArray[np.bool_]) -> bool:
    """Its width changes little by little, where that of bars and boxes leaps. It is mirrored, or has a flat side."""
    ends = np.column_stack([mask.argmax(axis=1), mask[:, ::-1].argmax(axis=1)])
    steps = abs(np.diff(mask.sum(axis=1)))
    mirrored, flat = np.median(abs(np.diff(ends))) < 3, np.diff(np.percentile(ends, [60, 90], axis=0), axis=0).min() < 3
    return bool((mirrored or flat) and steps[steps < 7].sum() > 0.6 * steps.sum() and (steps > 0).mean() > 0.15)


def _without_small_holes(inked: Pixels, work: Linework, em: float) -> Pixels:
    """A white box or dot in a violin is part of it. The paper between gridlines is not."""
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(1 - inked, connectivity=4)
    narrow = boxes[:count, 2] < 1.6 * em * work.closeup.zoom
    reach = int(LINE * work.closeup.zoom)
    for label in np.flatnonzero(narrow & (boxes[:, 4] > 3))[:400].tolist():
        left, top, width, length, _ = boxes[label].tolist()
        sides = inked[top + length // 2].take(
            [*range(left - reach, left), *range(left + width, left + width + reach)], mode="clip"
        )
        if label and sides.mean() > 0.8:
            inked[top : top + length, left : left + width] |= labels[top : top + length, left : left + width] == label
    return inked


def quartiles_in(violin: Violin) -> Outlined | None:
    return _lines_across(violin) or _thick_line(violin)


def _lines_across(violin: Violin) -> Outlined | None:
    inner = (violin.depths > 2.5) & ~violin.work.covered[violin.window]
    # The middle may have a stem, and a mark on it.
    inner &= abs(np.arange(inner.shape[1]) - inner.shape[1] / 2) > 0.3 * violin.mask.sum(axis=1, keepdims=True) / 2
    counts = inner.sum(axis=1)
    lined = ((violin.work.strengths[violin.window] > FAINTEST) & inner).sum(axis=1) / np.maximum(
        counts, 4 * violin.zoom
    )
    rows = [run.mean() for run in runs_of(lined > 0.3) if not _is_gridline(violin, run.mean())]
    if len(rows) != 3:
        return None
    q1, median, q3 = map(violin.level, rows)
    return Outlined(Bar(violin.body.place, violin.body.width / 2, q1, q3), median)


def _is_gridline(violin: Violin, row: float) -> bool:
    return any(line.ruled and abs(line.level - violin.level(row)) < BESIDE for line in violin.work.lines)


def _thick_line(violin: Violin) -> Outlined | None:
    """The thickest dark stroke along it, with a paler mark for the median."""
    zoom, dark = violin.zoom, violin.dark & (violin.mask.sum(axis=1, keepdims=True) > 3 * THINNEST_BOX * violin.zoom)
    dark = cv2.morphologyEx(dark.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((int(LINE * zoom) | 1, 1), np.uint8))
    bare = dark * ~violin.work.covered[violin.window]
    for width in range(dark.shape[1] // 2, int(THINNEST_BOX * zoom) - 1, -1):
        thick = cv2.erode(bare, np.ones((max(2 * width, 8 * zoom), width), np.uint8), borderValue=0)
        if thick.any():
            break
    else:
        return None
    column = float(np.nonzero(thick)[1].mean()) + 0.5 * (width % 2)
    columns = np.s_[max(round(column - 0.4 * width), 0) : round(column + 0.4 * width)]
    row, strip = int(np.median(np.nonzero(thick)[0])), violin.pixels[:, columns]
    colour = np.median(strip[thick.any(axis=1)], axis=(0, 1))
    own = dark[:, columns].mean(axis=1) > 0.9
    first, last = next((run for run in runs_of(own).tolist() if run[0] <= row < run[1]), (0, 0))
    paler = (strip - colour).max(axis=2).max(axis=1)
    # A dot that is wider than the line parts it.
    for start, stop in runs_of(own).tolist():
        if 0 < max(start - last, first - stop) < 2 * width + 2 * LINE * zoom and stop - start > zoom:
            gap = paler[last:start] if start > last else paler[stop:first]
            first, last = (min(first, start), max(last, stop)) if gap.max() > 3 * DARKER else (first, last)
    inner = paler[first + zoom : max(last - zoom, 0)]
    if inner.max(initial=0) < 2 * DARKER:
        return None
    pale = first + zoom + np.flatnonzero(inner > 0.6 * inner.max())
    drawn = Bar(violin.place(column), width / zoom, violin.level(first), violin.level(last))
    bulges = violin.work.covered[violin.window][(pale[0] + pale[-1]) // 2].sum() > 1.5 * width
    # Seaborn draws a median that keeps within the line, and the line's ends overshoot by half its width.
    over = drawn.width / 2 if pale[-1] - pale[0] < width and not bulges else 0
    arms = (
        Arm(length, length) if arm.least else arm
        for arm in whiskers_in(violin, drawn)
        for length in [arm.length + over * 2 / 3]
    )
    # It stands for a box, and is given the width of a narrow one.
    body = Bar(drawn.place, max(drawn.width, violin.work.closeup.layout.em), drawn.low + over, drawn.high - over)
    return Outlined(body, violin.level((pale[0] + pale[-1] + 1) / 2), (next(arms), next(arms)))


def whiskers_in(violin: Violin, box: Bar) -> tuple[Arm, Arm]:
    """Each runs as far as the middle is dark. In a violin's narrow tip, it cannot be told from the outline."""
    work, arms = violin.work, []
    column = work.cell(box.place, 0)
    for level, way in ((box.low, -1), (box.high, 1)):
        levels = level + way * np.arange(1, violin.body.length, 1 / violin.zoom)
        rows = np.array([work.cell(one, 1) for one in levels])
        middle = work.pixels[rows, column - 1 : column + 1].min(axis=1).astype(float)
        sides = [work.cell(box.place + side * max(box.width / 2, 2.5), 0) for side in (-1, 1)]
        contrast = (work.pixels[rows[4], sides] - middle[4]).max(axis=1).min()
        is_dark = (middle - middle[4]).max(axis=1) < contrast / 2
        length = 1 + float(np.append(is_dark[2:], False).argmin() + 2) / violin.zoom
        arms.append(Arm(length, length) if contrast > DARKER else Arm())
    return arms[0], arms[1]
