"""Reading the network's maps: values between cells, and peaks to a fraction of a pixel."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from exchart.core.record import Floats, Indices, Pixels
from exchart.reader.raster.network.channels import STRIDE


def sample(plane: Floats | Pixels, pixels: ArrayLike, stride: float = STRIDE) -> Floats:
    """A plane (with up to four channels) at pixels of any shape, interpolated. It is 0 beyond its edge."""
    cells = np.asarray(pixels, np.float32) / np.float32(stride) - np.float32(0.5)
    count, row = cells.size // 2, 4096
    # OpenCV takes its places as a picture, of sides under 32,768.
    places = cells.reshape(1, -1, 2) if 0 < count < row else np.resize(cells, (count // row + 1, row, 2))
    values = cv2.remap(plane, places, None, cv2.INTER_LINEAR)
    return np.asarray(
        values.reshape(-1, *plane.shape[2:])[:count].reshape(cells.shape[:-1] + plane.shape[2:]), np.float32
    )


def widened(plane: Floats, side: int) -> Floats:
    """The highest value within a square of so many cells around each."""
    return np.asarray(cv2.dilate(plane, np.ones((side, side), np.uint8)), np.float32)


def summit(before: Floats, at: Floats, after: Floats) -> Floats:
    """How far a Gaussian's top lies from the highest of three samples, in steps."""
    before, at, after = (np.log(np.maximum(value, 1e-4)) for value in (before, at, after))
    return np.asarray(np.clip((after - before) / np.maximum(2 * (2 * at - before - after), 1e-6), -0.5, 0.5))


def peaks(plane: Floats, least: float) -> tuple[Floats, Floats]:
    """The pixels and heights of a plane's peaks, highest first."""
    ys, xs = np.divmod(np.flatnonzero((plane >= widened(plane, 3)) & (plane > least)), plane.shape[1])
    order = np.argsort(-plane[ys, xs], kind="stable")
    padded, ys, xs = np.pad(plane, 1), ys[order] + 1, xs[order] + 1
    heights = padded[ys, xs]
    x = xs + summit(padded[ys, xs - 1], heights, padded[ys, xs + 1])
    y = ys + summit(padded[ys - 1, xs], heights, padded[ys + 1, xs])
    return (np.column_stack([x, y]) - 0.5) * STRIDE, heights


def crests(profile: Floats, least: float, cyclic: bool = False) -> tuple[Floats, Floats]:
    """The fractional indices and heights of a profile's peaks, in order."""
    padded = np.pad(profile, 1, mode="wrap" if cyclic else "constant")
    before, after = padded[:-2], padded[2:]
    index = np.flatnonzero((profile > before) & (profile >= after) & (profile > least))
    return index + summit(before[index], profile[index], after[index]), profile[index]


def runs_of(flags: NDArray[np.bool_]) -> Indices:
    """The start and the stop of each run of true values."""
    padded = np.zeros(len(flags) + 2, bool)
    padded[1:-1] = flags
    return np.flatnonzero(padded[1:] != padded[:-1]).reshape(-1, 2)
