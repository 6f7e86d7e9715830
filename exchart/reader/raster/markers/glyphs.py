"""A small network that looks at markers closely, in the full-size picture: where each is, and what it looks like."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from exchart.core.record import Floats, Move, Pixels
from exchart.reader.raster.network.channels import ink_on
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.runtime import session

# Pixels: the size of marker that it knows best, and the spread of the peak that it puts on one.
USUAL_SIZE, SPREAD = 12.0, 1.8
# Pixels: its coarsest stride, what it needs to see around a marker's centre, and the most that it is shown at once.
GRAIN, MARGIN, TILE = 8, 16, 480
SHAPES = ("circle", "square", "diamond", "up", "down", "left", "right", "pentagon", "star", "cross", "plus", "asterisk")
FILLS = ("solid", "hollow", "half", "dotted", "crossed")
# What it says of a marker. The looks of one series lie close together, as in the main network's embedding.
OFFSET, LOG_SIZE, INK, LOOK = slice(0, 2), 2, slice(3, 6), slice(6, 18)
SHAPE = slice(LOOK.stop, LOOK.stop + len(SHAPES))
FILL = slice(SHAPE.stop, SHAPE.stop + len(FILLS))
TRAITS = FILL.stop


@dataclass(frozen=True)
class Glyphs:
    """What may be markers, in the layout's pixels."""

    centres: Floats
    sizes: Floats
    chances: Floats
    traits: Floats

    def __len__(self) -> int:
        return len(self.sizes)

    @property
    def circles(self) -> NDArray[np.bool_]:
        return np.asarray(self.traits[:, SHAPE].argmax(axis=1) == SHAPES.index("circle"))

    def __getitem__(self, chosen: NDArray[np.bool_ | np.integer] | slice) -> "Glyphs":
        return Glyphs(self.centres[chosen], self.sizes[chosen], self.chances[chosen], self.traits[chosen])


def together(parts: Sequence[Glyphs]) -> Glyphs:
    none = Glyphs(np.empty((0, 2)), np.empty(0), np.empty(0), np.empty((0, TRAITS)))
    return Glyphs(*(np.concatenate([vars(part)[name] for part in (none, *parts)]) for name in vars(none)))


def chances_of(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def glyphs_near(layout: Layout, places: Floats, size: float) -> Glyphs:
    """Those within a marker or two of these places, seen at the scale that suits markers of this size."""
    zoom, ground, found = USUAL_SIZE / size, layout.ground, []
    network = session(layout.weights.markers, layout.threads)
    for corner, wanted in tiles(places * zoom):
        move = Move(Move.of(zoom, target=-corner).matrix @ np.vstack([layout.move.matrix, [0, 0, 1]]))
        ink = ink_on(cut(layout.image, move, np.multiply(wanted.shape[::-1], GRAIN), ground), ground)
        cells, heights, traits = network.run(None, {"ink": ink.transpose(2, 0, 1)[None]})
        # A peak between cells is higher than any of them.
        chances = heights * np.exp(0.5 * np.square(traits[:, OFFSET].clip(-1, 1) / SPREAD).sum(axis=1))
        centres = (corner + cells + traits[:, OFFSET]) / zoom
        columns, rows = (cells // GRAIN).astype(int).T
        found.append(
            Glyphs(centres, size * np.exp(traits[:, LOG_SIZE]), chances.clip(0, 1), traits)[wanted[rows, columns]]
        )
    return together(found)


def tiles(places: Floats) -> Iterator[tuple[Floats, NDArray[np.bool_]]]:
    """Parts of the picture that hold all of the places: each one's corner, and which of its grains are its own."""
    if not len(places):
        return
    margin, step = MARGIN // GRAIN, TILE // GRAIN
    grains = (places // GRAIN).astype(int)
    first = grains.min(axis=0) - 1
    near = np.zeros(np.ptp(grains, axis=0)[::-1] + 3, np.uint8)
    near[*(grains - first).T[::-1]] = 1
    near = np.asarray(cv2.dilate(near, np.ones((3, 3), np.uint8)), np.uint8)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(near)
    for label, (left, top, width, height, _) in enumerate(boxes[1:], 1):
        for x, y in product(range(left, left + width, step), range(top, top + height, step)):
            own = labels[y : min(y + step, top + height), x : min(x + step, left + width)] == label
            if own.any():
                yield (first + np.array([x, y]) - margin) * float(GRAIN), np.pad(own, margin)


def cut(image: Pixels, move: Move, size: ArrayLike, ground: Floats) -> Pixels:
    """As `warp`, for a small part of what may be a large picture, whose edge need not be paper."""
    width, height = np.asarray(size).tolist()
    # Sampling alone would lose thin strokes, so a part that shrinks is sampled finely and then averaged.
    finer = int(np.ceil(0.9 / move.zoom))
    matrix = move.matrix * finer
    matrix[:, 2] += matrix[:, :2].sum(axis=1) / 2 - 0.5
    flags = cv2.INTER_CUBIC if finer == 1 else cv2.INTER_LINEAR
    fine = cv2.warpAffine(image, matrix, (width * finer, height * finer), flags=flags, borderValue=ground.tolist())
    return np.asarray(cv2.resize(fine, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
