"""The reader's recogniser of numbers: its network, its batches and its loss."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from exchart.core.record import Floats, Pixels, point
from exchart.core.words import Word
from exchart.reader.raster.ocr.crops import patch_of
from exchart.reader.raster.ocr.numerals import FRAME, HEIGHT, INDEX, LETTERS, prepare
from exchart.synth.chance import often, pick
from exchart.synth.numerals import draw_numeral, random_numeral
from exchart.training.network import Residual, conv

# Batches are of a few widths, since the CPU's kernels are compiled for each.
WIDTH_STEP = 4 * FRAME
# Drawing a label costs as much as learning from it, so each is shown twice, differently cut.
SHOWINGS, POOL = 2, 20_000


class Lines(NamedTuple):
    ink: Tensor
    # The outputs that the lines spell, one line after the other, and how many each has.
    letters: Tensor
    lengths: Tensor


def lines_of(lines: Sequence[tuple[Floats, list[int]]]) -> Lines:
    inks, texts = zip(*lines, strict=True)
    letters = torch.tensor([letter for text in texts for letter in text])
    return Lines(torch.from_numpy(np.stack(inks)), letters, torch.tensor([len(text) for text in texts]))


class Along(nn.Module):
    """Tells each step of its neighbours."""

    def __init__(self, width: int) -> None:
        super().__init__()
        layer = nn.Conv2d(width, width, (1, 5), padding=(0, 2), bias=False)
        self.layers = nn.Sequential(layer, nn.BatchNorm2d(width, momentum=0.02), nn.ReLU(inplace=True))

    def forward(self, x: Tensor) -> Tensor:
        return x + self.layers(x)


class NumeralNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        column = nn.Conv2d(64, 144, (HEIGHT // FRAME, 1), bias=False)
        self.down = nn.Sequential(
            *(conv(3, 32, 4, 2), conv(32, 32), conv(32, 64, stride=2), Residual(64)),
            *(column, nn.BatchNorm2d(144, momentum=0.02), nn.ReLU(inplace=True), Along(144), Along(144)),
        )
        self.letters = nn.Conv2d(144, len(LETTERS), 1)

    def forward(self, ink: Tensor) -> Tensor:
        """Log chances: batch x letters x steps."""
        return self.letters(self.down(ink))[:, :, 0].float().log_softmax(1)


def numeral_batches(rng: Generator, size: int) -> Iterator[Lines]:
    pool: deque[tuple[Pixels, Word]] = deque(maxlen=POOL)
    waiting: dict[int, list[tuple[NDArray[np.float32], str]]] = defaultdict(list)
    while True:
        pool.append(draw_numeral(random_numeral(rng), rng))
        for picture, word in [pool[-1], *(pick(rng, pool) for _ in range(SHOWINGS - 1))]:
            ink = prepare(patch_of(picture, roughly(word, rng)))
            spare = -ink.shape[1] % WIDTH_STEP
            before = pick(rng, [0, spare])
            ready = waiting[ink.shape[1] + spare]
            ready.append((np.pad(ink, ((0, 0), (before, spare - before), (0, 0))), word.text))
            if len(ready) == size:
                yield lines_of([(ink, [INDEX[one] for one in text]) for ink, text in ready])
                ready.clear()


def roughly(word: Word, rng: Generator) -> Word:
    """The box as the reader's network might find it."""
    off = rng.normal(size=5) * (2 if often(rng, 0.15) else 1)
    return replace(
        word,
        centre=point(word.centre + off[:2] * word.height * 0.05),
        width=word.width + max(off[2], -1.5) * word.height * 0.15,
        height=word.height * float(np.exp(0.07 * off[3] + 0.02)),
        angle=off[4] * 0.06 * word.height / word.width,
    )


def numeral_losses(network: nn.Module, batch: Lines) -> dict[str, Tensor]:
    chances = network(batch.ink.permute(0, 3, 1, 2)).permute(2, 0, 1)
    steps = torch.full_like(batch.lengths, len(chances))
    loss = functional.ctc_loss(chances, batch.letters, steps, batch.lengths, reduction="sum", zero_infinity=True)
    return {"letters": loss / len(steps)}
