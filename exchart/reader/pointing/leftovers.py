"""What a figure shows and its chart lacks, outlined so that a person can see it and click it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from exchart.core.chart import Chart
from exchart.core.issues import Issue
from exchart.core.record import Move, Point, point
from exchart.core.rects import Rect
from exchart.reader.interpret.labels import likeness
from exchart.reader.pointing.found import Label
from exchart.reader.verify import Reference
from exchart.reader.verify.evidence import NOTABLE, SAME_NAME
from exchart.reader.verify.ink import unexplained
from exchart.reader.verify.render import rendered

# So many are shown, the largest first.
MOST_SHOWN = 30
# Cells by which an outline stands off its ink.
CLEARANCE = 3


@dataclass(frozen=True)
class Leftover:
    outline: tuple[Point, ...]
    # A pixel of its own ink.
    at: Point
    # The name in the legend that it is, if it is one.
    name: str = ""

    def moved(self, move: Move) -> "Leftover":
        return Leftover(tuple(map(move, self.outline)), move(self.at), self.name)


@dataclass(frozen=True)
class Explanation:
    leftovers: tuple[Leftover, ...]
    # What else the verifier holds against the chart as it is now.
    issues: tuple[Issue, ...]

    def moved(self, move: Move) -> "Explanation":
        return Explanation(*(tuple(one.moved(move) for one in own) for own in (self.leftovers, self.issues)))  # type: ignore[arg-type]


def leftover_ink(reference: Reference, chart: Chart) -> Iterator[Leftover]:
    """The verifier's blots, but for ticks and specks of grey strokes."""
    blots = [one for one in unexplained(reference, chart) if one.is_solid or one.is_tinted or one.share > NOTABLE]
    blots = [one for one in blots if not _is_tick(reference, Rect(*one.region[0], *one.region[1]))]
    left = (reference.ink & ~rendered(reference, chart)).astype(np.uint8) if blots else np.empty((0, 0), np.uint8)
    for blot in blots[:MOST_SHOWN]:
        corner, last = reference.cells(blot.region).round().astype(int)
        _, labels, boxes, _ = cv2.connectedComponentsWithStats(left[corner[1] : last[1], corner[0] : last[0]])
        own = np.pad(labels == 1 + boxes[1:, 4].argmax(), CLEARANCE + 1).astype(np.uint8)
        grown = cv2.dilate(own, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * CLEARANCE + 1,) * 2))
        outline = cv2.approxPolyDP(cv2.findContours(grown, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0][0], 0.7, True)
        inked = np.argwhere(own)[:, ::-1]
        middle = inked[np.hypot(*(inked - inked.mean(axis=0)).T).argmin()]
        pixels = (np.vstack([middle, outline[:, 0]]) + corner - CLEARANCE - 0.5) / reference.zoom + reference.window[:2]
        yield Leftover(tuple(map(point, pixels[1:])), point(pixels[0]))


def _is_tick(reference: Reference, box: Rect) -> bool:
    """A short stroke that stands on a side of the plot."""
    gaps, em = np.subtract(box, reference.area) * (1, 1, -1, -1), reference.em
    level = box.height < 0.35 * em and box.width < 2 * em and gaps[::2].min() < 0.6 * em
    upright = box.width < 0.35 * em and box.height < 2 * em and gaps[1::2].min() < 0.6 * em
    return bool(level or upright)


def unused_keys(labels: Sequence[Label], chart: Chart) -> Iterator[Leftover]:
    """The entries of its legend that name nothing in the chart."""
    names = [*(one.name for one in chart.series if one.marks), *(one.name for one in chart.guides), *chart.categories]
    for label in labels if not (chart.sizes or chart.template or chart.form == "forest") else ():
        if label.key and likeness([label.text], [*names, ""]).max() < SAME_NAME:
            corners = np.reshape([label.box.grown(2), label.key.grown(2)], (4, 2))
            (left, top), (right, bottom) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
            yield Leftover(((left, top), (right, top), (right, bottom), (left, bottom)), label.key.centre, label.text)
