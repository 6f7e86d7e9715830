"""An endless stream of training batches, drawn as they are needed."""

import math
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from exchart.core.chart import Kind
from exchart.core.record import Floats, Move
from exchart.formats.warp import inked_box, warp
from exchart.reader.raster.network.channels import STRIDE, UNREAD, Heat, prepare
from exchart.synth import BENCHMARK_SEEDS, generate
from exchart.synth.augment import SMALLEST_TEXT, augment, shrunk
from exchart.synth.chance import often, pick
from exchart.synth.decoys import draw_decoy
from exchart.synth.drawing import Drawing
from exchart.synth.finishes import finished
from exchart.synth.journal import draw_busy_figure, draw_figure
from exchart.synth.journal.unread import draw_unread
from exchart.synth.scans import scanned
from exchart.training.real_tools.labelled import Labelled
from exchart.training.targets import targets_of

# Width and height. There are few, since the CPU's kernels are compiled for each.
SHEETS = (
    *((384, 256), (448, 288), (512, 352), (608, 384), (704, 448), (736, 320)),
    *((320, 288), (352, 352), (448, 384), (512, 480), (384, 480)),
    *((256, 224), (352, 608), (896, 352), (736, 544)),
)
# Drawing a chart costs a quarter of learning from it, so each is shown a few times, differently augmented.
SHOWINGS, POOL = 3, 1500
SOURCES = {"charts": 34, "figures": 54, "panels": 7, "unread": 2.2, "decoys": 2.8}
# Of the charts and the figures.
BUSY_SHARE = 0.55
# Of the charts. The journal figures bring many more bars, lines and points, but no dials.
KINDS: dict[Kind, float] = {"bar": 27, "line": 20, "scatter": 13, "pie": 18, "radar": 22}
SCANNED_SHARE, ODDITY = 0.45, 2
# Of the real tools' charts: the least and most pixels that their text is high, and the share that is in print.
REAL_TEXT, REAL_PRINTED_SHARE = (9, 18), 0.5


class Batch(NamedTuple):
    """Pictures of one size with their `Targets`, in few bytes, since they pass between processes."""

    ink: Tensor
    # In levels of 255.
    heat: Tensor
    kinds: Tensor
    points_count: Tensor
    series: Tensor
    text: Tensor


def batch_of(drawings: Sequence[Drawing], rng: Generator) -> Batch:
    height, width, _ = drawings[0].image.shape
    ink = torch.empty(len(drawings), height, width, 3, dtype=torch.half)
    heat = torch.empty(len(drawings), len(Heat), height // STRIDE, width // STRIDE, dtype=torch.uint8)
    rest = []
    for index, drawing in enumerate(drawings):
        targets = targets_of(drawing, rng)
        ink[index] = torch.from_numpy(prepare(drawing.image))
        heat[index] = torch.from_numpy(targets.heat).mul_(255).add_(0.5)
        rest.append((targets.kind, targets.points_count, targets.series, targets.text))
    kinds, counted, series, text = zip(*rest, strict=True)
    return Batch(ink, heat, torch.tensor(kinds), torch.tensor(counted), listed(series), listed(text))


def listed(spots: Sequence[Floats]) -> Tensor:
    """The rows of all pictures, each led by its picture's index."""
    rows = [np.column_stack([np.full(len(own), index), own]) for index, own in enumerate(spots)]
    return torch.tensor(np.vstack(rows), dtype=torch.float32)


def batches(rng: Generator, size: int, real: Sequence[Labelled] = (), real_share: float = 0) -> Iterator[Batch]:
    """That share of the pictures is of the `real` tools' charts, and the generator draws the others."""
    pool: deque[tuple[Drawing, bool]] = deque(maxlen=POOL)
    waiting: dict[tuple[int, int], list[Drawing]] = defaultdict(list)
    while True:
        drawing, printed = real_drawing(rng, real) if real and often(rng, real_share) else any_drawing(rng)
        pool.append((trimmed(drawing) if often(rng, 0.85) else drawing, printed))
        for drawing, printed in [pool[-1], *(pick(rng, pool) for _ in range(SHOWINGS - 1))]:
            aged, drawing = printed and often(rng, SCANNED_SHARE), finished(drawing, rng)
            drawing = scanned(drawing, rng) if aged else augment(drawing, rng, strength=0.35 if printed else 0.6)
            sheet = sheet_for(drawing, rng)
            waiting[sheet].append(laid_on(drawing, sheet, rng))
            if len(waiting[sheet]) == size:
                yield batch_of(waiting.pop(sheet), rng)


def any_drawing(rng: Generator) -> tuple[Drawing, bool]:
    """And whether it is in print, and so may have been scanned."""
    source, seed = pick(rng, list(SOURCES), list(SOURCES.values())), int(rng.integers(BENCHMARK_SEEDS.start))
    busy = often(rng, BUSY_SHARE)
    if source == "charts":
        return generate(seed, pick(rng, list(KINDS), list(KINDS.values())), ODDITY, busy), False
    if source == "decoys":
        return draw_decoy(rng), True
    if source == "unread":
        return draw_unread(rng, pick(rng, UNREAD)), True
    draw = draw_busy_figure if busy else draw_figure
    return draw(seed, panels=pick(rng, [2, 2, 3, 4, 4, 6]) if source == "panels" else 1), True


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
