"""A tiled fill, such as a hatch, as a colour and a name."""

from typing import Any

import numpy as np
import pypdfium2
from numpy.typing import NDArray

from exchart.core.styles import Colour


def pattern_of(tile: Any) -> tuple[Colour, str]:
    """From PDFium's bitmap of one tile. Each bar may have its own copy, shifted or slightly scaled."""
    pixels = np.array(pypdfium2.PdfBitmap.from_raw(tile).to_numpy(), float)
    opacity = pixels[..., 3:] / 255
    shown = pixels[..., 2::-1] * opacity + 255 * (1 - opacity)
    (red, green, blue), name = texture_of(shown)
    return (red, green, blue, 255 if opacity.min() > 0.9 else 254), name


def texture_of(shown: NDArray[Any]) -> tuple[list[int], str]:
    """The mean colour of these pixels, and a name for the way in which they change, if they do."""
    shown = shown.astype(float)
    grey = shown.mean(axis=2)
    # A hatch changes least along its own lines.
    changes = np.array([abs(grey - np.roll(grey, way, (0, 1))).mean() for way in ((0, 1), (1, 0), (1, 1), (1, -1))])
    name = "".join(str(round(3 * change / changes.max())) for change in changes) if changes.max() > 1 else ""
    return [round(level) for level in shown.mean(axis=(0, 1))], name
