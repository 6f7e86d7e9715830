"""An endless stream of training batches, drawn as they are needed."""

import math
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from exchart.core.chart import Kind
from exchart.core.record import Move
from exchart.formats.warp import inked_box, warp
from exchart.reader.raster.network.channels import UNREAD, prepare
from exchart.synth import BENCHMARK_SEEDS, generate
from exchart.synth.augment import SMALLEST_TEXT, augment, shrunk
from exchart.synth.chance import often, pick
from exchart.synth.decoys import draw_decoy
from exchart.synth.drawing import Drawing
from exchart.synth.journal import draw_figure
from exchart.synth.journal.unread import draw_unread
from exchart.synth.scans import scanned
from exchart.training.real_tools.labelled import Labelled
from exchart.training.targets import Targets, targets_of

# Width and height. There are few, since the CPU's kernels are compiled for each.
SHEETS = (
    *((384, 256), (448, 288), (512, 352), (608, 384), (704, 448), (736, 320)),
    *((320, 288), (352, 352), (448, 384), (512, 480), (384, 480)),
)
# Drawing a chart costs a quarter of learning from it, so each is shown a few times, differently augmented.
SHOWINGS, POOL = 3, 1500
SOURCES = {"charts": 44, "figures": 47, "panels": 5, "unread": 2.2, "decoys": 1.8}
# Of the charts. The journal figures bring many more bars, lines and points, but no dials.
KINDS: dict[Kind, float] = {"bar": 27, "line": 20, "scatter": 13, "pie": 18, "radar": 22}
SCANNED_SHARE, ODDITY = 0.5, 2
# Of the real tools' charts: the least and most pixels that their text is high, and the share that is in print.
REAL_TEXT, REAL_PRINTED_SHARE = (9, 18), 0.5


@dataclass(frozen=True)
class Batch:
    ink: NDArray[np.float32]
    targets: list[Targets]


def batches(rng: Generator, size: int, real: Sequence[Labelled] = (), real_share: float = 0) -> Iterator[Batch]:
    """That share of the pictures is of the `real` tools' charts, and the generator draws the others."""
    pool: deque[tuple[Drawing, bool]] = deque(maxlen=POOL)
    waiting: dict[tuple[int, int], list[Drawing]] = defaultdict(list)
    while True:
        drawing, printed = real_drawing(rng, real) if real and often(rng, real_share) else any_drawing(rng)
        pool.append((trimmed(drawing) if often(rng, 0.85) else drawing, printed))
        for drawing, printed in [pool[-1], *(pick(rng, pool) for _ in range(SHOWINGS - 1))]:
            aged = printed and often(rng, SCANNED_SHARE)
            drawing = scanned(drawing, rng) if aged else augment(drawing, rng, strength=0.35 if printed else 0.6)
            sheet = sheet_for(drawing, rng)
            waiting[sheet].append(laid_on(drawing, sheet, rng))
            if len(waiting[sheet]) == size:
                ready = waiting.pop(sheet)
                yield Batch(np.stack([prepare(one.image) for one in ready]), [targets_of(one, rng) for one in ready])


def any_drawing(rng: Generator) -> tuple[Drawing, bool]:
    """And whether it is in print, and so may have been scanned."""
    source, seed = pick(rng, list(SOURCES), list(SOURCES.values())), int(rng.integers(BENCHMARK_SEEDS.start))
    if source == "charts":
        return generate(seed, pick(rng, list(KINDS), list(KINDS.values())), ODDITY), False
    if source == "decoys":
        return draw_decoy(rng), True
    if source == "unread":
        return draw_unread(rng, pick(rng, UNREAD)), True
    return draw_figure(seed, panels=pick(rng, [2, 2, 3, 4, 4, 6]) if source == "panels" else 1), True


def real_drawing(rng: Generator, charts: Sequence[Labelled]) -> tuple[Drawing, bool]:
    """PDFium moves rectangles to whole pixels, away from their targets, so most are rendered finer and then shrunk."""
    chart, text_size, finer = pick(rng, charts), rng.uniform(*REAL_TEXT), pick(rng, [1, 2.5], [1, 5])
    return shrunk(chart.rendered(text_size * finer), 1 / finer), often(rng, REAL_PRINTED_SHARE)


def trimmed(drawing: Drawing) -> Drawing:
    """Without blank margins, as the reader will see it."""
    left, top, right, bottom = inked_box(drawing.image)
    return drawing.moved(Move.of(source=(left, top)), drawing.image[top:bottom, left:right].copy())


def sheet_for(drawing: Drawing, rng: Generator) -> tuple[int, int]:
    """A sheet that the picture fills well, and on which its text is large enough."""
    height, width = drawing.image.shape[:2]
    # Small sheets are cheap, but the reader also meets text as large as it is on the large ones.
    thrift, least = pick(rng, [0.3, 0], [4, 1]), max(SMALLEST_TEXT * 1.1, 0.58 * drawing.text_size)

    def cost(sheet: tuple[int, int]) -> float:
        zoom = min(sheet[0] / width, sheet[1] / height)
        waste = math.log(sheet[0] * sheet[1] / (width * height * zoom**2))
        return (
            waste
            + 3 * max(0, math.log(least / (drawing.text_size * zoom)))
            + thrift * math.log(zoom)
            + rng.uniform(0, 0.25)
        )

    return min(SHEETS, key=cost)


def laid_on(drawing: Drawing, sheet: tuple[int, int], rng: Generator) -> Drawing:
    size = np.array(drawing.image.shape[1::-1])
    zoom = min(sheet / size) * rng.uniform(0.94, 1)
    # Whole pixels keep the lines as sharp as in a picture that is only scaled.
    move = Move.of(zoom, target=np.floor((sheet - size * zoom) * rng.random(2)))
    return drawing.moved(move, warp(drawing.image, move, sheet))
