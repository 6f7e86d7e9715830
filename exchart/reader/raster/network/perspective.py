"""A chart that was photographed from the side, and the way to flatten it.

Lines that are parallel on the sheet meet in the picture. So from the middle of the plot, the slope of each grows evenly
with its offset, and even ticks crowd towards the point where the lines meet.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from exchart.core.perspective import Perspective, homography_of
from exchart.core.record import Floats, Move, Pixels, point
from exchart.formats.warp import warp_in_perspective
from exchart.reader.raster.axes.tick_places import HEATS
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import peaks

STEEPEST = math.tan(math.radians(22))
# Pixels: the shortest edge that shows its direction, how far its ends may be off a line of the sheet, and how far ticks
# may be off even steps.
SHORTEST_EDGE, OFF_LINE, OFF_STEP = 22, 0.45, 0.6
# The shares by which the plot's far side is smaller than its near one: the least that matters, and the most.
LEAST_TAPER, MOST_TAPER = 0.012, 0.6
# Slopes by which the axes are out of square: the least that shows a camera, and the most that reading allows for.
LEAST_SKEW, MOST_SKEW = 0.006, 0.035
# No camera leaves both axes within this slope of level and plumb.
SQUARE = 0.001
MOST_EDGES = 24


class Pencil(NamedTuple):
    """The lines that run along one axis: each has this slope at the middle, and `fan` more for each pixel of offset."""

    slope: float
    fan: float
    # Lines that are apart bear the fan out. Ticks alone could be those of a reciprocal scale.
    is_seen: bool
    # The ticks or those lines show that the fan is not 0.
    is_clear: bool
    # That of the axis itself.
    own_slope: float


def flattened(layout: Layout) -> tuple[Pixels, Perspective] | None:
    """The picture as if seen from the front, and the way back to its own pixels. None where it needs no such thing."""
    if layout.kind in ("pie", "radar") or not (layout.kind or layout.unread):
        return None
    corners = np.reshape(layout.plot, (2, 2)).astype(float)
    middle, sides = corners.mean(axis=0), np.ptp(corners, axis=0)
    rows = [row for along in (0, 1) if (row := _ticks(layout, along, middle)) is not None]
    if len(rows) < 2 or all(map(_is_plain, rows)):
        return None
    edges = _edges(layout, middle, sides)
    pencils = [_pencil(edges[..., :: 1 - 2 * along], row, sides[along]) for along, row in enumerate(rows)]
    if not (pencils[0] and pencils[1]):
        return None
    across, down = pencils[0], pencils[1]
    if max(abs(across.own_slope), abs(down.own_slope)) < SQUARE:
        return None
    tapers, skew = abs(np.array([across.fan, down.fan]) * sides), abs(across.own_slope + down.own_slope)
    tapering = [one for one, taper in zip((across, down), tapers, strict=True) if taper > LEAST_TAPER and one.is_clear]
    if skew < MOST_SKEW and not any(one.is_seen or skew > LEAST_SKEW for one in tapering):
        return None
    sheet = np.array([[1, down.slope, 0], [across.slope, 1, 0], [-across.fan, -down.fan, 1]])
    # The near side keeps its size.
    zoom = (1 + tapers.sum() / 2) / layout.move.zoom
    centred = homography_of(layout.move.then(Move.of(source=middle)))
    move = Perspective(np.linalg.inv(sheet) @ centred, layout.move.inverse(middle)).then(Move.of(zoom))
    outline = move.many(np.multiply(layout.image.shape[1::-1], [(0, 0), (1, 0), (1, 1), (0, 1)]))
    low, high = outline.min(axis=0).clip(-2 * zoom * sides), outline.max(axis=0).clip(max=2 * zoom * sides)
    move, (width, height) = move.then(Move.of(source=point(low))), np.ceil(high - low).astype(int).tolist()
    return warp_in_perspective(layout.image, move, (width, height)), move.inverse


def _ticks(layout: Layout, along: int, middle: Floats) -> Floats | None:
    """The longest straight row of an axis's ticks, in order, from the middle of the plot: along it, and across."""
    ticks = (peaks(layout.heat[HEATS[along]], 0.3)[0][:40] - middle)[:, :: 1 - 2 * along]
    ticks = ticks[np.argsort(ticks[:, 0])]
    first, second = np.triu_indices(len(ticks), 1)
    run, rise = (ticks[second] - ticks[first]).T
    first, slopes = first[usable := (run > 30) & (abs(rise) < STEEPEST * run)], rise[usable] / run[usable]
    if not len(slopes):
        return None
    ways = ticks - ticks[first, None]
    in_row = abs(ways[..., 1] - slopes[:, None] * ways[..., 0]) < 2.5
    row = np.asarray(ticks[in_row[in_row.sum(axis=1).argmax()]])
    # A corner of the plot may pass for a tick.
    return next((own for own in (row, row[1:], row[:-1]) if len(own) > 4 and _fan_of(own[:, 0]) is not None), row)


def _is_plain(ticks: Floats) -> bool:
    """Whether they are level, and in even steps or in none that a camera could have made uneven."""
    if abs(ticks[-1, 1] - ticks[0, 1]) > 1.5:
        return False
    return _off_step(ticks[:, 0], 0) < OFF_STEP or _fan_of(ticks[:, 0]) is None


def _counts(places: Floats) -> Floats:
    steps = np.diff(places)
    return np.cumsum([0.0, *np.round(steps / np.median(steps))])


def _off_step(places: Floats, fan: float) -> float:
    """The root mean square by which the places miss even steps on the sheet."""
    flat, counts = places / (1 + fan * places).clip(0.1), _counts(places)
    return float(np.std(flat - np.polyval(np.polyfit(counts, flat, 1), counts)))


def _fan_of(places: Floats) -> float | None:
    """The one that makes the steps even, if there are enough to tell."""
    counts = _counts(places)
    if len(set(counts)) < 4:
        return None
    _, pitch, bend = np.linalg.lstsq(np.transpose([counts**0, counts, -counts * places]), places)[0]
    return float(-bend / pitch) if pitch > 0 and _off_step(places, -bend / pitch) < OFF_STEP else None


def _edges(layout: Layout, middle: Floats, sides: Floats) -> Floats:
    """The two ends of each straight edge in and round the plot, from its middle."""
    found = cv2.createLineSegmentDetector().detect(cv2.cvtColor(layout.picture, cv2.COLOR_RGB2GRAY))[0]
    ends = np.reshape([] if found is None else found, (-1, 2, 2)) + 0.5 - middle
    return np.asarray(ends[(abs(ends) < 0.62 * sides + 10).all(axis=(1, 2))])


def _pencil(edges: Floats, ticks: Floats, length: float) -> Pencil | None:
    """The one through the axis's own line that most other edges belong to, among those that keep even ticks even."""
    run, rise = (edges[:, 1] - edges[:, 0]).T
    kept = (abs(run) > SHORTEST_EDGE) & (abs(rise) < STEEPEST * abs(run))
    middles, slopes, lengths = edges[kept].mean(axis=1), rise[kept] / run[kept], abs(run[kept])
    offsets = middles[:, 1] - slopes * middles[:, 0]
    slope, offset = np.polyfit(ticks[:, 0], ticks[:, 1], 1)
    own = (abs(middles[:, 1] - offset - slope * middles[:, 0]) < 4) & (abs(slopes - slope) * lengths < 4)
    if lengths[own].sum() > 0.5 * length:
        slope, offset = (np.average(one[own], weights=lengths[own] ** 3) for one in (slopes, offsets))
    apart = abs(offsets - offset) > 25
    longest = np.flatnonzero(apart)[np.argsort(-lengths[apart])[:MOST_EDGES]]
    even = _fan_of(ticks[:, 0])
    fans = [0, *((slopes[longest] - slope) / (offsets[longest] - offset)), *([] if even is None else [even])]
    slack = np.inf if even is None else _off_step(ticks[:, 0], even) + OFF_STEP / 2
    fans = [fan for fan in fans if abs(fan) * length < MOST_TAPER and _off_step(ticks[:, 0], fan) <= slack]
    if not fans:
        return None
    members = apart & (abs(slopes - slope - np.outer(fans, offsets - offset)) * lengths / 2 < OFF_LINE)
    best = int((members @ lengths).argmax())
    others, fan = members[best], fans[best]
    # Any two lines meet, so a third must, or the ticks must agree.
    lines = 1 + (np.diff(np.sort(offsets[others])) > 10).sum()
    is_seen = bool(lengths[others].sum() > 0.3 * length and (even is not None or lines > 1))
    if is_seen:
        leverage = lengths[others] ** 3 * (offsets[others] - offset)
        fan = leverage @ (slopes[others] - slope) / (leverage @ (offsets[others] - offset))
    else:
        fan = even if even is not None and abs(even) * length < MOST_TAPER else 0
    is_clear = is_seen or _off_step(ticks[:, 0], 0) > slack
    return Pencil(float(slope - fan * offset), float(fan), is_seen, is_clear, float(slope))
