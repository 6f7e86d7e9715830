"""What bars, boxes and their legend keys are filled with: a flat colour, or a hatch."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from exchart.core.record import Floats
from exchart.reader.raster.appearance import COLOUR_UNIT, flat_looks, key_looks, unlikeness
from exchart.reader.raster.bars.bodies import EDGE, Bar, edge_at, pixel, spots
from exchart.reader.raster.colours import FLAT
from exchart.reader.raster.legend import Key
from exchart.reader.raster.network.channels import EMBEDDING
from exchart.reader.raster.network.layout import Layout

# Pixels. A gridline, a reference line or a printed value that cuts a bar in two is no thicker.
THICKEST_CUT = 16
# Pixels that keep a fill's sample clear of its outline, and the farthest that a hatch's lines lie apart.
MARGIN, HATCH_PITCH = 2.5, 9
# Levels of grey by which ink stands out from its ground.
INK = 40
# In heights of its name, the places in a key that lie beside its middle lines.
QUARTERS = np.array([(x, y) for x in (-0.25, -0.18, 0.18, 0.25) for y in (-0.22, -0.16, 0.16, 0.22)])
# Across, down and along both diagonals: a hatch does not change along its lines.
SHIFTS = ((0, 1), (1, 0), (1, 1), (1, -1))


@dataclass(frozen=True)
class Fills:
    """How each bar looks, and each key, in the units of the embedding."""

    bars: Floats
    keys: Floats
    hatched: bool


def fills_of(layout: Layout, bars: list[Bar], keys: list[Key], crossed: bool = False) -> Fills:
    """Keys are `crossed` where they may be little boxes, with a median through their middle."""
    looks = flat_looks(layout, np.array([spots(layout, bar) for bar in bars]))
    samples = key_looks(layout, keys, flat=True, marks=looks) if keys else looks[:0]
    if crossed and keys:
        samples = flat_looks(layout, np.array([key.at + key.size * QUARTERS for key in keys]))
    insides = [
        inside(layout, pixel(layout, bar.place, bar.middle), pixel(layout, bar.width / 2, bar.length / 2), MARGIN)
        for bar in bars
    ]
    if np.average(list(map(is_hatched, insides)), weights=[one.size for one in insides]) < 0.1:
        return Fills(looks, samples, False)
    swatches = [inside(layout, *swatch_of(layout, key), MARGIN - 1) for key in keys]
    own, theirs = (
        np.hstack([flat[:, :EMBEDDING], np.reshape([texture_of(crop) for crop in crops], (-1, 3 + len(SHIFTS)))])
        for flat, crops in ((looks, insides), (samples, swatches))
    )
    return Fills(own, theirs, True)


def inside(layout: Layout, centre: tuple[float, float], half: tuple[float, float], margin: float) -> Floats:
    """A rectangle of the picture, less a margin, and at least two pixels each way."""
    width, height = (max(round(2 * (side - margin)), 2) for side in half)
    return np.asarray(
        cv2.getRectSubPix(layout.picture, (width, height), (centre[0] - 0.5, centre[1] - 0.5)), np.float32
    )


def is_hatched(crop: Floats) -> bool:
    """Ink and ground alternate nearly everywhere, and not only at a whisker, a few dots or a printed value."""
    kernel = np.ones((HATCH_PITCH, HATCH_PITCH), np.uint8)
    ranges = cv2.morphologyEx(cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY), cv2.MORPH_GRADIENT, kernel)
    return bool((ranges > INK).mean() > 0.8)


def texture_of(crop: Floats) -> Floats:
    """The mean colour, and how fast the grey changes in each direction."""
    grey, (height, width) = crop.mean(axis=2), crop.shape[:2]
    changes = [
        abs(
            grey[down:, max(right, 0) : width + min(right, 0)]
            - grey[: height - down, max(-right, 0) : width - max(right, 0)]
        ).mean()
        for down, right in SHIFTS
    ]
    # A key is too small to hold its hatch's true share of ink, so the mean counts less than a flat colour does.
    return np.append(crop.mean(axis=(0, 1)) / (2 * COLOUR_UNIT), 0.4 * np.sqrt(changes))


def ink_around(layout: Layout, key: Key) -> Floats:
    crop = inside(layout, key.at, (round(1.3 * key.size) + 0.5, round(0.65 * key.size) + 0.5), 0)
    ground = np.median(np.vstack([crop[0], crop[-1], crop[:, 0], crop[:, -1]]), axis=0)
    return np.asarray(abs(crop - ground).max(axis=2) > INK)


def swatch_of(layout: Layout, key: Key) -> tuple[tuple[float, float], tuple[float, float]]:
    """The centre and half the sides of a key's patch: the largest blot of ink that spans its middle."""
    ink = ink_around(layout, key)
    boxes, middle = cv2.connectedComponentsWithStats(ink.astype(np.uint8))[2][1:, :4], np.array(ink.shape[::-1]) / 2
    boxes = boxes[((boxes[:, :2] < middle) & (boxes[:, :2] + boxes[:, 2:] > middle)).all(axis=1)]
    if not len(boxes):
        return key.at, (key.size / 3, key.size / 3)
    x, y, width, height = boxes[boxes[:, 2:].prod(axis=1).argmax()]
    return (key.at[0] + x + width / 2 - middle[0], key.at[1] + y + height / 2 - middle[1]), (width / 2, height / 2)


def is_line_key(layout: Layout, key: Key) -> bool:
    """A thin stroke runs through its middle, with or without a marker, where a patch would be tall throughout."""
    inside = layout.colours(np.vstack([key.at, key.at + key.size * QUARTERS, key.at + key.size * QUARTERS * (2.5, 1)]))
    if np.ptp(inside, axis=0).max() < FLAT < abs(inside[0] - layout.paper).max() / 3:
        return False
    ink = ink_around(layout, key)
    downs = (np.arange(len(ink)) - len(ink) // 2) / key.size
    over, level, under = (ink[rows].any(axis=0) for rows in (downs < -0.17, abs(downs) < 0.12, downs > 0.17))
    # The next key may reach in from one side.
    return bool((level & ~(over & under)).sum() > max(0.6 * key.size, 0.4 * level.sum()))


def mended(layout: Layout, pieces: list[Bar], keys: list[Key]) -> list[Bar]:
    """Pieces that follow each other in a column are one bar if they have one fill.

    So are those with no edge between them that are nearest to the same key, such as the shades of a gradient.
    """
    pieces = sorted(pieces, key=lambda bar: bar.low)
    fills = fills_of(layout, pieces, keys)
    nearest = unlikeness(fills.bars, fills.keys).argmin(axis=1) if len(keys) > 1 else np.arange(len(pieces))
    whole: dict[int, Bar] = {}
    for index, bar in enumerate(pieces):
        parted = edge_at(layout, bar, bar.low) > EDGE
        for first, other in whole.items():
            if abs(other.place - bar.place) > bar.width / 2 or bar.low - other.high > THICKEST_CUT:
                continue
            # What lies between a bar's end and its whisker's cap may look like more of it, but is narrower.
            if parted and min(bar.width, other.width) < 0.7 * max(bar.width, other.width):
                continue
            step = abs(fills.bars[index] - fills.bars[first])[EMBEDDING:].max()
            touching = bar.low - other.high < 4
            # Hatches are never quite alike, and are always outlined.
            alike = touching and step < (0.3 if parted else 0.9) if fills.hatched else step < FLAT / COLOUR_UNIT
            alike &= (
                not (parted and touching) or np.linalg.norm((fills.bars[index] - fills.bars[first])[:EMBEDDING]) < 2
            )
            if alike or (touching and not parted and nearest[index] == nearest[first]):
                whole[first] = replace(other, width=max(bar.width, other.width), high=max(bar.high, other.high))
                break
        else:
            whole[index] = bar
    return list(whole.values())
