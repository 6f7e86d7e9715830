"""The reader's network: a small U-Net that also looks along whole rows and columns."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from exchart.reader.raster.network.channels import ATTRIBUTES, EMBEDDING, KINDS, UNREAD, Heat

# Channels at strides 2, 4, 8, 16 and 32. Plain convolutions in multiples of 16 are what CPUs run fastest.
WIDTHS = (32, 48, 80, 112, 128)
# Channels from which the heat maps are made.
LAST_WIDTH = 48


def conv(before: int, after: int, size: int = 3, stride: int = 1) -> nn.Sequential:
    layer = nn.Conv2d(before, after, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(after, momentum=0.02), nn.ReLU(inplace=True))


def head(before: int, hidden: int, after: int) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(before, hidden, 1), nn.ReLU(), nn.Conv2d(hidden, after, 1))


def pooled_head(before: int, hidden: int, after: int) -> nn.Sequential:
    """Pooled features are large and all positive, and plain ReLUs that are fed them die."""
    norm = nn.GroupNorm(1, before, affine=False)
    return nn.Sequential(norm, nn.Conv2d(before, hidden, 1), nn.LeakyReLU(0.1), nn.Conv2d(hidden, after, 1))


class Residual(nn.Module):
    def __init__(self, width: int, depth: int = 2) -> None:
        super().__init__()
        self.layers = nn.Sequential(*(conv(width, width) for _ in range(depth)))

    def forward(self, x: Tensor) -> Tensor:
        return x + self.layers(x)


class Lines(nn.Module):
    """Tells each cell what its row, its column and the whole picture hold."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.row = nn.Conv2d(width, width, (3, 1), padding=(1, 0))
        self.column = nn.Conv2d(width, width, (1, 3), padding=(0, 1))
        self.whole = pooled_head(2 * width, width, width)

    def forward(self, x: Tensor) -> Tensor:
        rows, columns = x.mean(3, keepdim=True), x.mean(2, keepdim=True)
        whole = self.whole(torch.cat([rows.amax(2, keepdim=True), columns.amax(3, keepdim=True)], 1))
        return x + (self.row(rows) + whole) + self.column(columns)


class Up(nn.Module):
    def __init__(self, coarse: int, fine: int, *after: nn.Module, out: int = 0) -> None:
        super().__init__()
        self.narrow = nn.Conv2d(coarse, fine, 1, bias=False)
        self.layers = nn.Sequential(conv(fine, out or fine), *after)

    def forward(self, coarse: Tensor, fine: Tensor) -> Tensor:
        return self.layers(fine + functional.interpolate(self.narrow(coarse), scale_factor=2.0))


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        a, b, c, d, e = WIDTHS
        self.down = nn.ModuleList(
            [
                conv(4, a, 4, 2),
                nn.Sequential(conv(a, b, stride=2), Residual(b, 1)),
                nn.Sequential(conv(b, c, stride=2), Residual(c)),
                nn.Sequential(conv(c, d, stride=2), Lines(d), Residual(d)),
                nn.Sequential(conv(d, e, stride=2), Residual(e), Lines(e), Residual(e, 1)),
            ]
        )
        self.up = nn.ModuleList([Up(e, d), Up(d, c, Lines(c), Residual(c, 1)), Up(c, b), Up(b, a, out=LAST_WIDTH)])
        self.heat = nn.Conv2d(LAST_WIDTH, len(Heat), 1)
        self.embedding = head(a + LAST_WIDTH, 48, EMBEDDING)
        self.attributes = head(b + c, 96, ATTRIBUTES)
        self.kind = pooled_head(2 * e, 64, len(KINDS) + len(UNREAD))
        # Nearly every cell is empty.
        nn.init.constant_(self.heat.get_parameter("bias"), -5)

    def trunk(self, ink: Tensor) -> tuple[list[Tensor], list[Tensor]]:
        """The encoder's and the decoder's features, finest first."""
        # The fourth channel brings out faint gridlines.
        x = torch.cat([ink, torch.tanh(3 * ink.sum(1, keepdim=True))], 1).contiguous(memory_format=torch.channels_last)
        encoded = [x := layer(x) for layer in self.down]
        decoded = [x := layer(x, skip) for layer, skip in zip(self.up, encoded[-2::-1], strict=True)]
        return encoded, decoded[::-1]

    def kind_logits(self, coarsest: Tensor) -> Tensor:
        pooled = [coarsest.mean((2, 3), keepdim=True), coarsest.amax((2, 3), keepdim=True)]
        return self.kind(torch.cat(pooled, 1)).flatten(1)

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        encoded, decoded = self.trunk(ink)
        return (
            self.heat(decoded[0]).sigmoid(),
            self.embedding(torch.cat([encoded[0], decoded[0]], 1)),
            self.attributes(torch.cat([decoded[1], functional.interpolate(decoded[2], scale_factor=2.0)], 1)),
            self.kind_logits(encoded[-1]).softmax(1),
        )
