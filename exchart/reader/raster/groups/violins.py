"""Violins in a picture: their outlines, and the quartiles that a box, a thick line or three lines show in them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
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
from exchart.reader.raster.ink.linework import Linework
from exchart.reader.raster.ink.strokes import run_round
from exchart.reader.raster.network.maps import runs_of

# Levels of 255 by which a violin differs from the ground, and a mark inside it from its fill.
PALEST, DARKER = 14, 38
# Pixels: no line that touches a violin is as thick, and the thinnest line that stands for a box.
LINE, THINNEST_BOX = 5.5, 2.5
# The share of its bounding box that a violin fills at most.
FULL = 0.86
# Pixels from the inside of a box to the middle of its outline.
HALF_PEN = 0.7
# Pixels: the radius of a dot that is no mere tip of an outline.
LEAST_DOT = 2.3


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
    def fill(self) -> Floats:
        """Its colour. In a narrow one, the outline and the box leave little of that."""
        tints, rim = np.ptp(self.pixels, axis=2) * self.mask, (self.depths > 2.5) & (self.depths < 5)
        tinted = tints > max(0.7 * np.percentile(tints[self.mask], 92), DARKER)
        return np.asarray(np.median(self.pixels[next(one for one in (tinted, rim, self.mask) if one.any())], axis=0))

    @cached_property
    def darkness(self) -> Floats:
        return np.asarray((self.fill - self.pixels).max(axis=2) * self.mask)

    @cached_property
    def plain(self) -> NDArray[np.bool_]:
        """Where it has the colour of its fill."""
        return np.asarray((abs(self.pixels - self.fill).max(axis=2) < DARKER) & self.mask)

    @property
    def swatch(self) -> Bar:
        """Where its fill shows best."""
        room = cv2.distanceTransform(np.pad(self.plain, 1).astype(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1]
        row, column = np.unravel_index(room.argmax(), room.shape)
        level, half = self.level(int(row) + 0.5), min(float(room.max()) / self.zoom, 3)
        return Bar(self.place(int(column) + 0.5), 2 * half, level - half, level + half)

    @property
    def is_shapely(self) -> bool:
        """Whether its outline alone shows that it is a violin."""
        return bool(self.mask.mean() < FULL and _is_curved(self.mask))


def violins_in(columns: Columns, pitch: float) -> list[Violin]:
    """The long fills that may be violins, in the order of their places. Each half of a split one counts."""
    work, layout = columns.across, columns.layout
    zoom, contrast = work.closeup.zoom, contrast_of(work.closeup.pixels, layout.paper, layout.ground)
    contrast, brush = contrast.swapaxes(0, work.along), np.ones((int(LINE * zoom) | 1,) * 2, np.uint8)
    solid = cv2.morphologyEx((contrast > PALEST).astype(np.uint8), cv2.MORPH_OPEN, brush)
    inked = _without_holes(((solid > 0) | (contrast > 2.5 * DARKER)).astype(np.uint8), pitch * zoom)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(cv2.morphologyEx(inked, cv2.MORPH_OPEN, brush))
    found: list[Violin] = []
    for label in 1 + np.argsort(-boxes[1:, 4])[:200]:
        left, top, width, length, _ = boxes[label].tolist()
        window = np.s_[top : top + length, left : left + width]
        whole, middle = Violin(work, window, labels[window] == label), work.place(left + width / 2, 0)
        # A thin neck parts a violin from its own tip.
        apart = all(abs(one.body.place - middle) > max(0.25 * one.body.width, LINE) for one in found)
        if apart and length > 1.2 * layout.em * zoom and len(brush) < width < 1.1 * pitch * zoom:
            found += (one for one in _halves(whole) if work.covered[one.window][one.mask].mean() < 0.8)
    return sorted(found, key=lambda one: one.body.place)


def _halves(violin: Violin) -> Iterator[Violin]:
    """Where its two sides have fills of their own. Else it is whole."""
    (rows, columns), width = violin.window, violin.mask.shape[1]
    flanks = (abs(np.arange(width) - end) < width / 4 for end in (0, width))
    near, far = (replace(violin, mask=violin.mask & flank).fill for flank in flanks)
    if abs(near - far).max() < 1.5 * DARKER:
        yield violin
        return
    own = [((abs(violin.pixels - fill).max(axis=2) < DARKER) & violin.mask).sum(axis=0) for fill in (near, far)]
    lead = np.cumsum(own[0] - own[1])
    seam = int(np.flatnonzero(lead == lead.max()).mean()) + 1
    for first, last in ((0, seam), (seam, width)):
        if last - first > LINE * violin.zoom:
            mask = cv2.morphologyEx(violin.mask[:, first:last].astype(np.uint8), cv2.MORPH_OPEN, np.ones((1, 7)))
            x, y, across, down = cv2.boundingRect(mask)
            top, left = rows.start + y, columns.start + first + x
            yield Violin(violin.work, np.s_[top : top + down, left : left + across], mask[y:, x:][:down, :across] > 0)


def _is_curved(mask: NDArray[np.bool_]) -> bool:
    """Its width changes little by little, where that of bars and boxes leaps. It is mirrored, or has a flat side."""
    ends = np.column_stack([mask.argmax(axis=1), mask[:, ::-1].argmax(axis=1)])
    steps = abs(np.diff(mask.sum(axis=1)))
    mirrored, flat = np.median(abs(np.diff(ends))) < 3, np.diff(np.percentile(ends, [60, 90], axis=0), axis=0).min() < 3
    return bool((mirrored or flat) and steps[steps < 7].sum() > 0.6 * steps.sum() and (steps > 0).mean() > 0.15)


def _without_holes(inked: Pixels, widest: float) -> Pixels:
    """A white box or dot in a violin is part of it, and so is the paper inside its outline."""
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(1 - inked, connectivity=4)
    ends = boxes[:, :2] + boxes[:, 2:4]
    inner = (boxes[:, :2] > 0).all(axis=1) & (ends < inked.shape[::-1]).all(axis=1)
    narrow = (boxes[:, 2] < 0.95 * widest) & (boxes[:, 3] < 0.9 * len(inked))
    return np.asarray(inked | (inner & narrow)[np.asarray(labels, np.int32)], np.uint8)


def quartiles_in(violins: list[Violin], outlined: list[Outlined]) -> dict[Violin, Outlined]:
    """By the way of drawing quartiles that most of them show."""

    def drawn(violin: Violin) -> Outlined | None:
        inside = (one for one in outlined if abs(one.body.place - violin.body.place) < violin.body.width / 2)
        box = next((one for one in inside if one.body.width < violin.body.width), None)
        if (own := _white_box(violin) or box) is None:
            return None
        arms = whiskers_in(violin, own.body)
        # A dashed whisker is followed to its cap.
        dashed = box and all(
            one.capped and one.least > 2 * arm.most for one, arm in zip(box.whiskers, arms, strict=True)
        )
        return replace(own, whiskers=box.whiskers if box and dashed else arms)

    ways = ({one: box for one in violins if (box := way(one))} for way in (drawn, _thick_line, _lines_across))
    return max(ways, key=len)


def _white_box(violin: Violin) -> Outlined | None:
    """Its two halves, with the median between them. Dots may lie over it."""
    white, zoom = (violin.pixels.min(axis=2) > 255 - DARKER) & (violin.depths > 1.6), violin.zoom
    # A dark line on a pale fill has white fringes.
    if violin.fill.min() > 255 - 2.5 * DARKER or not white.any():
        return None
    first, last = np.flatnonzero(white.sum(axis=0) > 0.4 * white.sum(axis=0).max())[[0, -1]].tolist()
    rows = np.flatnonzero(white[:, first : last + 1].mean(axis=1) > 0.3)
    if len(rows) < 2 * zoom or (top := rows[0]) + len(rows) > rows[-1]:
        return None
    light = violin.pixels[top : rows[-1] + 1, first : last + 1].max(axis=2)
    across = (255 - np.percentile(light, 75, axis=1)) * (255 - light.mean(axis=1))
    start, stop = run_round(across > 0.7 * across.max(), int(across.argmax()))
    place, width = violin.place((first + last + 1) / 2), (last + 1 - first) / zoom + 2 * HALF_PEN
    body = Bar(place, width, violin.level(top) - HALF_PEN, violin.level(rows[-1] + 1) + HALF_PEN)
    return Outlined(body, violin.level(top + (start + stop) / 2))


def _lines_across(violin: Violin) -> Outlined | None:
    """They may be dotted, and have the fill at both sides."""
    brush = np.ones((int(LINE * violin.zoom) | 1, 1), np.uint8)
    inner = cv2.morphologyEx(violin.plain.astype(np.uint8), cv2.MORPH_CLOSE, brush, borderValue=0) > 0
    counts, dark = inner.sum(axis=1), (inner & (violin.darkness > 0.7 * DARKER)).sum(axis=1)
    lined = runs_of(dark > 0.3 * counts.clip(0.25 * counts.max()))
    runs = [run for run in lined if not _is_gridline(violin, run.mean())]
    if len(runs) != 3:
        return None
    q1, median, q3 = (violin.level(run.mean()) for run in runs)
    return Outlined(Bar(violin.body.place, violin.body.width / 2, q1, q3), median)


def _is_gridline(violin: Violin, row: float) -> bool:
    """Whether it shows through the fill, and so is no darker there than beside it."""
    ruled = (line for line in violin.work.lines if line.ruled and abs(line.level - violin.level(row)) < BESIDE)
    darkest = violin.pixels[int(row)][violin.depths[int(row)] > 2.2].max(axis=1).min(initial=255)
    return any(darkest > violin.fill.max() * (1 - 2 * line.strength) for line in ruled)


def _thick_line(violin: Violin) -> Outlined | None:
    """The thickest dark stroke along it, with a paler mark for the median."""
    zoom = violin.zoom
    dark = (violin.darkness > DARKER) & (violin.mask.sum(axis=1, keepdims=True) > 3 * THINNEST_BOX * zoom)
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
            gap = np.s_[last:start] if start > last else np.s_[stop:first]
            if paler[gap].max() > 3 * DARKER and violin.plain[gap, columns].mean() < 0.3:
                first, last = min(first, start), max(last, stop)
    inner = paler[first + zoom : max(last - zoom, 0)]
    if inner.max(initial=0) < 2 * DARKER:
        return None
    pale = first + zoom + np.flatnonzero(inner > 0.6 * inner.max())
    drawn = Bar(violin.place(column), width / zoom, violin.level(first), violin.level(last))
    bulges = violin.work.covered[violin.window][(pale[0] + pale[-1]) // 2].sum() > 1.5 * width
    # Seaborn draws a median that keeps within the line, and the line's ends overshoot by half its width.
    over = drawn.width / 2 if pale[-1] - pale[0] < width and not bulges else 0
    arms = (
        Arm(arm.least + over * 2 / 3, arm.most + over * 2 / 3) if arm.least else arm
        for arm in whiskers_in(violin, drawn)
    )
    # It stands for a box, and is given the width of a narrow one.
    body = Bar(drawn.place, max(drawn.width, violin.work.closeup.layout.em), drawn.low + over, drawn.high - over)
    return Outlined(body, violin.level((pale[0] + pale[-1] + 1) / 2), (next(arms), next(arms)))


def outliers_of(violin: Violin, box: Outlined) -> Iterator[tuple[float, float]]:
    """The place and level of each dark dot beyond its whiskers. On an outline, the network misses them."""
    work, zoom, body = violin.work, violin.zoom, box.body
    column, reach = work.cell(body.place, 0), round(2 * LINE * zoom)
    dark = work.pixels.take(range(column - reach, column + reach), axis=1, mode="clip").max(axis=2) < 2.5 * DARKER
    depths = cv2.distanceTransform(dark.astype(np.uint8), cv2.DIST_L2, 5)[:, reach - 1 : reach + 1].max(axis=1) / zoom
    # A thick line comes without outliers, and with tips that are as thick as dots.
    if np.median(depths[work.cell(body.low, 1) : work.cell(body.high, 1) + 1]) > HALF_PEN:
        return
    bulges = cv2.morphologyEx(depths[:, None], cv2.MORPH_TOPHAT, np.ones((reach | 1, 1), np.uint8)).ravel()
    for start, stop in runs_of((depths > LEAST_DOT) & (bulges > 0.4 * LEAST_DOT)).tolist():
        level = work.place((start + stop) / 2, 1)
        if not body.low - box.whiskers[0].least < level < body.high + box.whiskers[1].least:
            yield body.place, level


def whiskers_in(violin: Violin, box: Bar) -> tuple[Arm, Arm]:
    """Each runs as far as the middle is dark. Under a dot, and in a thin outlined tip, its end cannot be told."""
    work, zoom, arms = violin.work, violin.zoom, []
    column, lengths = work.cell(box.place, 0), np.arange(1.5, len(work.covered) / zoom, 1 / zoom)
    outlined = np.median(violin.darkness[violin.mask & (violin.depths < 1.5)]) > DARKER
    # What lies beyond Tukey's fence is likelier an outlier, or the outline where that leaves no room for the fill.
    fence, filled = 1.5 * box.length + BESIDE, np.flatnonzero(violin.plain.any(axis=1))
    for side, (level, way) in enumerate(((box.low, -1), (box.high, 1))):
        rows = [work.cell(level + way * one, 1) for one in lengths]
        middle = (violin.fill - work.pixels[rows, column - 1 : column + 2]).max(axis=(1, 2))
        dark, dotted = middle > max(DARKER, np.median(middle[: 3 * zoom]) / 2), work.covered[rows, column]
        end = int(np.append(dark | dotted, False).argmin())
        least, most = 1.5 - HALF_PEN + np.array([np.flatnonzero(~dotted[:end]).max(initial=0) + 1, end]) / zoom
        tip = violin.level(filled[-side] if least > fence and len(filled) else side * len(violin.mask))
        if outlined and least > way * (tip - level) + LINE:
            least = max(way * (tip - level), LINE)
        most = max(fence, least + 2 * BESIDE) if least < fence < most and most - least > 2 * BESIDE else most
        arms.append(Arm(float(least), float(most)) if end > zoom else Arm())
    return arms[0], arms[1]
