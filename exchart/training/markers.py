"""The reader's network for markers: the network, its batches and its losses."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from exchart.core.record import Floats
from exchart.reader.polylines import distances
from exchart.reader.raster.markers import glyphs
from exchart.reader.raster.markers.glyphs import FILL, INK, LOG_SIZE, LOOK, OFFSET, SHAPE, SPREAD, USUAL_SIZE
from exchart.reader.raster.network.channels import STRIDE, ink_on
from exchart.synth.chance import log_uniform, often, pick
from exchart.synth.sheets import Sheet, aged, draw_sheet
from exchart.synth.style import mix
from exchart.training.batches import listed
from exchart.training.losses import gather, series_loss
from exchart.training.network import Residual, Up, conv, head

# Pixels across a sheet as it is shown.
SIDE = 112
# Drawing a sheet costs half as much as learning from it, so each is shown three times, differently aged and cut.
SHOWINGS, POOL = 3, 3000
# Within this share of its size, a marker hides the one under it.
HIDDEN = 0.2
# Lower peaks are not described.
LEAST_HEAT = 0.04


class Markers(NamedTuple):
    ink: Tensor
    heat: Tensor
    # A row for each marker: its sheet, the place to look at, then as `shown` lists them.
    spots: Tensor


class MarkerNetwork(nn.Module):
    def __init__(self, wide: bool = True) -> None:
        """The first reading's network is not `wide`, and takes less time."""
        super().__init__()
        middle, deep, last, hidden = (64, 96, 48, 192) if wide else (48, 48, 32, 112)
        self.down = nn.ModuleList(
            [
                conv(4, 32, 4, 2),
                nn.Sequential(conv(32, middle, stride=2), Residual(middle, 1)),
                nn.Sequential(conv(middle, deep, stride=2), Residual(deep)),
            ]
        )
        coarse = Up(deep, middle, Residual(middle, 1)) if wide else Up(deep, middle, out=64)
        self.up = nn.ModuleList([coarse, Up(64, 32, out=last)])
        self.heat = nn.Conv2d(last, 1, 1)
        self.traits = head(32 + last + 64, hidden, glyphs.TRAITS)
        nn.init.constant_(self.heat.get_parameter("bias"), -4)

    def trunk(self, ink: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The first features and the last, at stride 2, and those before the last, at stride 4."""
        x = torch.cat([ink, torch.tanh(ink.sum(1, keepdim=True))], 1).contiguous(memory_format=torch.channels_last)
        first, second, third = (x := layer(x) for layer in self.down)
        coarse = self.up[0](third, second)
        return first, self.up[1](coarse, first), coarse

    def described(self, features: tuple[Tensor, Tensor, Tensor], spots: Tensor) -> Tensor:
        found = [gather(one, spots, STRIDE * coarser) for one, coarser in zip(features, (1, 1, 2), strict=True)]
        with torch.autocast(spots.device.type, enabled=False):
            return self.traits(torch.cat(found, 1)).flatten(1)

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The middle of each peak's cell, its height and its traits."""
        features = self.trunk(ink)
        heat = self.heat(features[1]).sigmoid()
        tops = ((heat >= functional.max_pool2d(heat, 3, 1, 1)) & (heat > LEAST_HEAT))[:, 0].nonzero()
        spots = torch.cat([tops[:, :1].float(), (tops[:, 1:].flip(1).float() + 0.5) * STRIDE], 1)
        return spots[:, 1:], gather(heat, spots, STRIDE).flatten(), self.described(features, spots)


def marker_batches(rng: Generator, size: int) -> Iterator[Markers]:
    pool: deque[Sheet] = deque(maxlen=POOL)
    ready = []
    while True:
        # The first look at a chart does not know the size of its markers, and bubbles have many.
        seen = log_uniform(rng, 5.5, 30) if often(rng, 0.17) else USUAL_SIZE * np.exp(rng.normal(0, 0.1))
        pool.append(draw_sheet(rng, 1.1 * SIDE / seen))
        ready += [shown(sheet, rng) for sheet in [pool[-1], *(pick(rng, pool) for _ in range(SHOWINGS - 1))]]
        while len(ready) >= size:
            inks, heats, spots = zip(*ready[:size], strict=True)
            yield Markers(torch.from_numpy(np.stack(inks)), torch.from_numpy(np.stack(heats)), listed(spots))
            del ready[:size]


def shown(sheet: Sheet, rng: Generator) -> tuple[NDArray[np.float32], NDArray[np.float32], Floats]:
    whole = len(sheet.image)
    sides = np.round(whole * rng.uniform(0.84, 1, 2 if often(rng, 0.25) else 1) * np.ones(2)).astype(int)
    if often(rng, 0.04):
        sides[rng.integers(2)] = round(whole * rng.uniform(0.65, 0.84))
    left, top = rng.integers(0, whole - sides + 1)
    cut = aged(sheet, rng)[top : top + sides[1], left : left + sides[0]]
    picture = cv2.resize(cut, (SIDE, SIDE), interpolation=cv2.INTER_AREA if sides.min() > SIDE else cv2.INTER_CUBIC)
    ground = np.multiply(sheet.ground, 255)
    centres, sizes = (sheet.centres - [left, top]) * SIDE / sides, sheet.sizes * SIDE / np.sqrt(sides.prod())
    under = np.tril(distances(centres, centres) < HIDDEN * sizes[:, None], -1)
    seen = ~under.any(axis=0) & ((centres >= 0) & (centres < SIDE)).all(axis=1)
    cells = (np.arange(SIDE // STRIDE, dtype=np.float32) + 0.5) * STRIDE
    across, down = np.exp(-0.5 * ((cells - centres[seen].T[..., None].astype(np.float32)) / SPREAD) ** 2)
    heat = (down[:, :, None] * across[:, None]).max(axis=0, initial=0)
    colours = [mix(sheet.ground, one.colour, one.opacity if one.fill == "solid" else 1) for one in sheet.glyphs]
    kinds = np.array([(glyphs.SHAPES.index(one.shape), glyphs.FILLS.index(one.fill)) for one in sheet.glyphs])
    places = ((centres + rng.normal(0, 0.6, centres.shape)).clip(0, SIDE - 1) // STRIDE + 0.5) * STRIDE
    inks = ink_on(np.multiply(colours, 255), ground)[sheet.series]
    rows = [places, centres - places, np.log(sizes / USUAL_SIZE), inks, kinds[sheet.series]]
    return ink_on(np.asarray(picture, np.uint8), ground), heat, np.column_stack([*rows, sheet.series])[seen]


def marker_losses(network: MarkerNetwork, batch: Markers) -> dict[str, Tensor]:
    features = network.trunk(batch.ink.permute(0, 3, 1, 2))
    logits, heat, spots = network.heat(features[1])[:, 0].float(), batch.heat, batch.spots
    # Weighted by the error, so that the many empty cells do not drown the few hard ones.
    weight = (logits.detach().sigmoid() - heat).abs() + 0.1
    said, wanted = network.described(features, spots), spots[:, 3:]
    shapes, fills, series = wanted[:, INK.stop :].long().T
    with torch.autocast(spots.device.type, enabled=False):
        alike = series_loss(said[:, LOOK], spots[:, 0], series)
    return {
        "heat": functional.binary_cross_entropy_with_logits(logits, heat, weight) * 200,
        "offset": functional.smooth_l1_loss(said[:, OFFSET], wanted[:, OFFSET], beta=0.1),
        "size": functional.smooth_l1_loss(said[:, LOG_SIZE], wanted[:, LOG_SIZE], beta=0.03) * 3,
        "ink": functional.smooth_l1_loss(said[:, INK], wanted[:, INK], beta=0.05) * 1.5,
        "shape": functional.cross_entropy(said[:, SHAPE], shapes) * 0.7,
        "fill": functional.cross_entropy(said[:, FILL], fills) * 0.7,
        "series": alike * 3,
    }
