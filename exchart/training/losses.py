"""How far the network is from its targets.

Heat is compared cell by cell. The embedding and the text's attributes matter at a few places only, and their heads
are run on those alone.
"""

from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from exchart.reader.raster.network.channels import ANCHOR, DIRECTION, LOG_HEIGHT, SAME_SERIES, STRIDE, TEXT_STRIDE, Heat
from exchart.training.batches import Batch
from exchart.training.network import Network

# Ridges and masks cover many more cells than peaks, which count 1.
HEAT_WEIGHTS = {
    Heat.POINT: 0.6,
    Heat.MARKER: 1.1,
    Heat.BREAK: 2.0,
    Heat.LINE: 0.17,
    Heat.EDGE: 0.2,
    Heat.WHISKER: 0.17,
    Heat.MEDIAN: 0.3,
    Heat.BODY: 0.07,
    Heat.TEXT: 0.22,
    Heat.PLOT: 0.015,
}
WEIGHTS = {"heat": 0.07, "kind": 0.6, "series": 4.0, "role": 3.5, "box": 1.5, "anchor": 0.7}


def losses(network: Network, batch: Batch) -> dict[str, Tensor]:
    device, ink = batch.ink.device, batch.ink.float()
    encoded, decoded = network.trunk((recoloured(ink) if torch.is_grad_enabled() else ink).permute(0, 3, 1, 2))
    parts = {
        "heat": heat_loss(network.heat(decoded[0]), batch),
        "kind": functional.cross_entropy(network.kind_logits(encoded[-1]).float(), batch.kinds, label_smoothing=0.01),
    }
    if len(spots := batch.series):
        features = torch.cat([gather(encoded[0], spots, STRIDE), gather(decoded[0], spots, STRIDE)], 1)
        with torch.autocast(device.type, enabled=False):
            parts["series"] = series_loss(network.embedding(features).flatten(1), spots[:, 0], spots[:, 3])
    if len(spots := batch.text):
        features = torch.cat([gather(decoded[1], spots, TEXT_STRIDE), gather(decoded[2], spots, 2 * TEXT_STRIDE)], 1)
        with torch.autocast(device.type, enabled=False):
            parts |= text_losses(network.attributes(features).flatten(1), spots[:, 3:])
    return {name: part * WEIGHTS[name] for name, part in parts.items()}


def recoloured(ink: Tensor) -> Tensor:
    """With its channels in another order and a little stronger or weaker, so that no showing is like the last."""
    gain = 0.85 + 0.25 * torch.rand(len(ink), 1, 1, 1, device=ink.device)
    return ink.roll(int(torch.randint(3, ())), 3) * gain


@cache
def heat_weights(device: torch.device) -> Tensor:
    return torch.tensor([HEAT_WEIGHTS.get(heat, 1.0) for heat in Heat], device=device)


def gather(features: Tensor, spots: Tensor, stride: int) -> Tensor:
    _, channels, height, width = features.shape
    x, y = (spots[:, 1] / stride).long().clamp(0, width - 1), (spots[:, 2] / stride).long().clamp(0, height - 1)
    cells = features.permute(0, 2, 3, 1).reshape(-1, channels)
    return cells.index_select(0, (spots[:, 0].long() * height + y) * width + x).float()[..., None, None]


def heat_loss(logits: Tensor, batch: Batch) -> Tensor:
    """Cross-entropy weighted by the error, so that the many easy cells do not drown the few hard ones.

    Its gradient is written out, which spares most passes over these large maps. Its value is the squared error.
    """
    weights = heat_weights(logits.device).repeat(len(logits), 1)
    weights[:, Heat.POINT] *= batch.points_count
    with torch.no_grad():
        error = logits.float().contiguous().sigmoid_().sub_(batch.heat, alpha=1 / 255)
        gradient = error.abs().add_(0.04).mul_(error).mul_(weights[..., None, None] / len(logits))
        value = (error.flatten(2).norm(dim=2).square() * weights).sum() / len(logits)
    pull = (logits * gradient.to(logits.dtype, memory_format=torch.channels_last)).sum().float()
    return pull - pull.detach() + value


def series_loss(embedding: Tensor, picture: Tensor, group: Tensor) -> Tensor:
    """Pairs from different pictures are masked and not left out, which would make a GPU wait for their count."""
    pairs, squares = (picture[:, None] == picture[None]).triu(1), embedding.square().sum(1)
    odds = SAME_SERIES - (squares[:, None] + squares[None] - 2 * embedding @ embedding.T)
    # A hidden place looks like another series, and must not pull without bound.
    odds = torch.where(odds < -3, -3 - torch.log1p((-3 - odds).clamp(min=0)), odds)
    errors = functional.binary_cross_entropy_with_logits(odds, (group[:, None] == group).float(), reduction="none")
    return (errors * pairs).sum() / pairs.sum().clamp(min=1)


def text_losses(said: Tensor, wanted: Tensor) -> dict[str, Tensor]:
    ways = torch.where(wanted[:, 4:].isfinite(), wanted[:, 4:], said[:, ANCHOR].detach())
    way = functional.smooth_l1_loss(said[:, ANCHOR], ways, beta=0.1, reduction="sum")
    return {
        "role": functional.cross_entropy(said[:, :LOG_HEIGHT], wanted[:, 0].long()),
        "box": functional.smooth_l1_loss(said[:, LOG_HEIGHT : DIRECTION.stop], wanted[:, 1:4], beta=0.05) * 2,
        "anchor": way / len(said),
    }
