"""The reader's network of alphabets: its layers and its batches. Its loss is that of the recogniser of numbers."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import onnx
import torch
from numpy.random import Generator
from torch import Tensor, nn

from exchart.core.record import Floats
from exchart.reader.interpret.doubts import UNREAD
from exchart.reader.raster.ocr.alphabets import INPUTS, LETTERS, SHAPES, described
from exchart.reader.raster.ocr.crops import cleaned, patch_of
from exchart.reader.raster.ocr.recogniser import FRAME, alphabet, letter_chances, model_file
from exchart.synth.scripts import OTHERS, draw_line, random_line
from exchart.training.numerals import Along, Lines, lines_of, roughly

# Batches are of a few widths, in steps.
WIDTH_STEP = 8
# The general recogniser takes far longer over a line than this network does, so each is shown so many times.
SHOWINGS = 8
WIDTH = 128
INDEX = {letter: index for index, letter in enumerate(LETTERS)}
INDEX |= {chr(code): INDEX[UNREAD] for first, last in OTHERS for code in range(first, last + 1)}


class AlphabetNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # The recogniser's log chances are a linear map of a few features, less a common term. This undoes the map.
        matrices = (onnx.numpy_helper.to_array(tensor) for tensor in onnx.load(model_file()).graph.initializer)
        last = next(one for one in matrices if one.ndim == 2 and one.shape[1] == len(alphabet(1)))[:, :INPUTS]
        undoing = np.linalg.pinv(last - last.mean(axis=1, keepdims=True)).T
        self.undoing = nn.Buffer(torch.tensor(undoing, dtype=torch.float32)[..., None, None])
        self.down = nn.Sequential(
            *(nn.BatchNorm2d(len(last), momentum=0.02), nn.Conv2d(len(last), WIDTH, (1, 3), padding=(0, 1))),
            *(nn.ReLU(inplace=True), nn.Dropout(0.1), Along(WIDTH), Along(WIDTH)),
        )
        self.letters = nn.Conv2d(WIDTH, len(LETTERS), 1)

    def forward(self, ink: Tensor) -> Tensor:
        """Log chances: batch x letters x steps."""
        with torch.autocast(ink.device.type, enabled=False):
            features = nn.functional.conv2d(ink - ink.mean(1, keepdim=True), self.undoing)
        return self.letters(self.down(features))[:, :, 0].float().log_softmax(1)


def alphabet_batches(rng: Generator, size: int) -> Iterator[Lines]:
    pool: list[tuple[Floats, list[int]]] = []
    waiting: dict[int, list[tuple[Floats, list[int]]]] = defaultdict(list)
    while True:
        text = random_line(rng)
        if not (text and set(text.translate(SHAPES)) <= INDEX.keys() and (drawn := draw_line(text, rng))):
            continue
        crop = cleaned(patch_of(drawn[0], roughly(drawn[1], rng)))
        steps = described(letter_chances(crop, 1)).transpose(1, 2, 0)
        steps = np.pad(steps, ((0, 0), (0, -crop.shape[1] // FRAME % WIDTH_STEP), (0, 0)), mode="edge")
        pool.append((steps, [INDEX[letter] for letter in text.translate(SHAPES)]))
        for index in [-1, *rng.integers(len(pool), size=min(SHOWINGS - 1, len(pool) // 100))]:
            ready = waiting[pool[index][0].shape[1]]
            ready.append(pool[index])
            if len(ready) == size:
                yield lines_of(ready)
                ready.clear()
