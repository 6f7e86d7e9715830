"""The shaded band round a line, by its colour."""

from dataclasses import dataclass

import numpy as np

from exchart.core.record import Floats, Pixels, Point
from exchart.formats.warp import paper_colour

# Levels of 255 by which a band differs from its ground at least, and the share of that by which its own pixels vary.
_PALEST, _EVEN = 12, 0.4
# Pixels round a click that are all of one colour, if it is on shading and not on a stroke.
_PATCH = 2
# Pixels of bare ground that do not end a band, as where a white gridline lies over it.
_GAP = 3


@dataclass(frozen=True)
class Shading:
    """All of one colour in a picture. Places are in the chart's pixels, `shrink` to each of the image's."""

    image: Pixels
    shrink: float
    colour: Floats
    ground: Floats

    def edges(self, on_line: Point) -> tuple[float, float] | None:
        """The y of its top and bottom round this point. Lines, markers and other bands may cover some of the way."""
        x, y = (int(side / self.shrink) for side in on_line)
        if not (0 <= x < self.image.shape[1] and 0 <= y < len(self.image)):
            return None
        # At its first and last point, the band has only one side.
        for column in (x, min(x + 1, self.image.shape[1] - 1), max(x - 1, 0)):
            up, down = (self._depth(self.image[y::way, column]) for way in (-1, 1))
            if up and down:
                return (y + 1 - up) * self.shrink, (y + down) * self.shrink
        return None

    def lies_under(self, on_line: Point) -> bool:
        """Whether it is round a line that is stronger than itself here, and so is not that line's own ink."""
        strongest = abs(_patch(self.image, self.shrink, on_line) - self.ground).max(initial=0)
        return bool(strongest > abs(self.colour - self.ground).max() + _PALEST and self.edges(on_line))

    def _depth(self, outwards: Pixels) -> int:
        tolerance = _EVEN * abs(self.colour - self.ground).max()
        inked = np.append(0, np.flatnonzero(abs(outwards - self.ground).max(axis=1) > tolerance))
        end = inked[np.append(np.diff(inked) > _GAP + 1, True).argmax()] + 1
        own = abs(outwards[:end] - self.colour).max(axis=1) < tolerance
        # The blurred edge of a darker line has the band's colour too, but only for a pixel.
        rows = np.flatnonzero(own[1:] & own[:-1])
        return int(rows[-1]) + 2 if len(rows) else 0


def shading_at(image: Pixels, shrink: float, at: Point, plot: Pixels) -> Shading | None:
    """None on a stroke, and on the ground, which is the usual colour along the `plot`'s sides."""
    patch = _patch(image, shrink, at)
    if not (patch.size and plot.size):
        return None
    colour, ground = np.median(patch, axis=(0, 1)), paper_colour(plot)
    contrast = abs(colour - ground).max()
    is_even = contrast > _PALEST and abs(patch - colour).max() < _EVEN * contrast
    return Shading(image, shrink, colour, ground) if is_even else None


def _patch(image: Pixels, shrink: float, at: Point) -> Pixels:
    x, y = (int(side / shrink) for side in at)
    return image[max(y - _PATCH, 0) : max(y + _PATCH + 1, 0), max(x - _PATCH, 0) : max(x + _PATCH + 1, 0)]
