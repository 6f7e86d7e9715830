"""The network's contract: what goes in, and what each output means. Training and reading both follow it."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from exchart.core.chart import Kind
from exchart.core.record import Floats, Pixels
from exchart.core.words import Role
from exchart.formats.warp import paper_colour

# Pixels to a cell of the heat maps and the embedding, and to a cell of the text's attributes.
STRIDE, TEXT_STRIDE = 2, 4
# The picture's sides are multiples of the coarsest stride.
GRAIN = 32


class Heat(IntEnum):
    # Gaussian peaks
    X_TICK = 0
    Y_TICK = 1
    RADIAL_TICK = 2
    POINT = 3  # markers, and the vertices of lines
    KEY = 4
    CENTRE = 5
    SPOKE = 6
    # Gaussian ridges
    LINE = 7  # data, not fits; unbroken across dashes and under other ink; the top of a stacked band
    EDGE = 8  # both ends of a bar, and both sides of a wedge
    # Masks
    BODY = 9  # bars, boxes, bands and wedges, less their INSET, so that neighbours stay apart
    TEXT = 10  # each line's core
    PLOT = 11  # each panel's plot area
    # Gaussian peaks
    MARKER = 12  # drawn markers alone, bubbles and a box's outliers among them
    END = 13  # the far end of an error bar or of a box's whisker, with or without a cap
    BREAK = 14  # where an axis is broken
    # Gaussian ridges
    WHISKER = 15  # an error bar or a whisker, from its mark's centre or end to its own end
    MEDIAN = 16  # across a box, whose quartiles are EDGE


INSET = 2.0
# A line's core is this share of its height, and stops this many heights short of each end.
CORE_HEIGHT, CORE_MARGIN = 0.45, 0.22

# The text's attributes: a logit for each role, then these.
LOG_HEIGHT, DIRECTION, ANCHOR = len(Role), slice(len(Role) + 1, len(Role) + 3), slice(len(Role) + 3, len(Role) + 5)
ATTRIBUTES = ANCHOR.stop
# The height is log(pixels / this), and the way to the anchor asinh(pixels / this): precise where it is short.
TEXT_UNIT = 12.0

EMBEDDING = 8
# The log odds that two places belong to one series are this, less their squared distance in the embedding.
SAME_SERIES = 4.0

# The kind, and whether its bars are horizontal.
KINDS: tuple[tuple[Kind | None, bool], ...] = (
    (None, False),
    ("bar", False),
    ("bar", True),
    ("line", False),
    ("scatter", False),
    ("pie", False),
    ("radar", False),
    ("box", False),
    ("box", True),
    ("histogram", False),
    ("area", False),
)
# After those, the network knows these kinds, which are not read.
UNREAD = ("heat map", "contour plot", "3D chart", "ternary plot", "map", "violin plot")


def prepare(image: Pixels) -> NDArray[np.float32]:
    return ink_on(image, paper_colour(image))


def ink_on(picture: Pixels | Floats, ground: Floats) -> NDArray[np.float32]:
    """A difference from the ground, with dark themes inverted, so that padding is blank and themes look alike."""
    ground = ground.astype(np.float32)
    ink = np.array(picture, np.float32, order="C")
    # NumPy is slow to broadcast over an axis of three, and quick over whole rows.
    rows = ink.reshape(len(ink), -1)
    rows -= np.tile(ground, rows.shape[1] // 3)
    rows *= np.float32(1 / 128 if ground.mean() < 110 else -1 / 128)
    return ink
