"""What an outline is: a rectangle, and which marker if it could be one."""

from typing import NamedTuple

import numpy as np

from exchart.core.record import Floats, Point, heading
from exchart.reader.polylines import area_of, distances_to, length_of, ring, turns_of, without_repeats
from exchart.reader.scene import STRAIGHT

# Points. Only a bubble is larger.
LARGEST_MARKER = 22


class Outline(NamedTuple):
    symbol: str = ""
    is_rectangle: bool = False
    # From the middle of its box to the place that it marks.
    offset: Point = (0, 0)
    # The width of the stroke that it stands for, where it runs round a marker and back inside it.
    rim: float = 0


def outline_of(points: Floats, zoom: float) -> Outline:
    low, high = points.min(axis=0), points.max(axis=0)
    (width, height), own = (high - low).tolist(), points - (low + high) / 2
    if min(width, height) < 1e-3:
        return Outline(is_rectangle=True)
    area = abs(area_of(own))
    fill, aspect = area / (width * height), max(width, height) / min(width, height)
    on_sides = (abs(own) > np.array([width, height]) / 2 - STRAIGHT).any(axis=1)
    upright = (abs(np.diff(ring(own), axis=0)).min(axis=1) <= STRAIGHT).all() and on_sides.all() and fill > 0.6
    if fill < 0.02 and aspect < 1.25 and len(own) >= 10 and _is_mirrored(own, width) and width < LARGEST_MARKER * zoom:
        return Outline("asterisk")
    if aspect > 2.1 or not area:
        return Outline(is_rectangle=bool(upright) or (fill > 0.93 and _has_sides(own, width, height)))
    if upright or (fill > 0.9 and _has_sides(own, width, height)):
        return Outline("square" * (aspect < 1.25 and max(width, height) < LARGEST_MARKER * zoom), True)
    own = without_repeats(ring(own), 0.01 * width)[:-1]
    if len(own) < 3:
        return Outline()
    if max(width, height) < LARGEST_MARKER * zoom and (hull := _hull_of_ring(own, area)) is not None:
        marker = outline_of(hull, zoom)
        if marker.symbol:
            return marker._replace(is_rectangle=False, rim=round(2 * area / length_of(own, closed=True), 1))
    reach = np.hypot(*(own / (width, height)).T) * 2
    if len(own) >= 8 and np.ptp(reach) < 0.17 and fill > 0.68:
        return Outline("circle" * (aspect < 1.35))
    if max(width, height) > LARGEST_MARKER * zoom:
        return Outline()
    if not _is_mirrored(own, max(width, height)):
        return Outline()
    centroid = _centroid(own)
    symbol = _polygon(own, fill, centroid / (width, height), aspect)
    # R, pgfplots and gnuplot centre an equilateral triangle on its centroid. matplotlib's fills a square.
    regular = symbol in ("star", "pentagon") or (symbol.startswith("triangle") and aspect > 1.08)
    if symbol in ("triangle up", "triangle down") and abs(aspect - 1.2) < 0.005:
        # gnuplot's PDFs have the tip as far from the value as the sides.
        centroid *= 0.6
    return Outline(symbol, False, (float(centroid[0]), float(centroid[1])) if regular else (0, 0))


def _hull_of_ring(outline: Floats, area: float) -> Floats | None:
    if len(outline) < 7 or len(outline) > 300:
        return None
    hull = without_repeats(ring(outline[(outline @ heading(np.arange(48) * np.pi / 24 + 0.01).T).argmax(axis=0)]))[:-1]
    if len(hull) < 3 or area > 0.75 * abs(area_of(hull)) or length_of(outline, True) < 1.4 * length_of(hull, True):
        return None
    middles = np.vstack([share * ring(hull)[1:] + (1 - share) * hull for share in (0.15, 0.33, 0.5, 0.67, 0.85)])
    return hull if distances_to(ring(outline), middles).max() < 0.04 * np.ptp(outline) else None


def _has_sides(outline: Floats, width: float, height: float) -> bool:
    """Whether it runs along all four sides of its box, as a bar with round corners does."""
    legs = abs(np.diff(ring(outline), axis=0))
    level, upright = legs[legs[:, 1] < 0.05, 0].sum(), legs[legs[:, 0] < 0.05, 1].sum()
    return bool(level > 0.8 * width and upright > 0.8 * height)


def _is_mirrored(outline: Floats, size: float) -> bool:
    """From left to right, or from top to bottom."""
    sample = outline[:: len(outline) // 60 + 1]
    return any(distances_to(ring(outline), sample * flip).max() < 0.07 * size for flip in ((-1, 1), (1, -1)))


def _centroid(outline: Floats) -> Floats:
    following = np.roll(outline, -1, axis=0)
    crosses = outline[:, 0] * following[:, 1] - outline[:, 1] * following[:, 0]
    return np.asarray(crosses @ (outline + following) / (3 * crosses.sum() or 1))


def _polygon(outline: Floats, fill: float, centroid: Floats, aspect: float) -> str:
    """`centroid` is in shares of its box, from the middle."""
    if abs(centroid).min() > 0.025:
        return ""
    along = int(abs(centroid).argmax())
    if abs(turns_of(outline)).sum() < 2.6 * np.pi:
        if abs(centroid[along]) > 0.1 and fill < 0.66:
            return "triangle " + [["right", "left"], ["down", "up"]][along][int(centroid[along] > 0)]
        if abs(centroid[along]) < 0.03 and fill < 0.62:
            return "diamond"
        return "" if aspect > 1.25 else "pentagon" if abs(centroid[along]) > 0.03 else "hexagon"
    if aspect > 1.25:
        return ""
    centred = outline - _centroid(outline)
    for count in (4, 5, 6):
        turned = (centred @ (1, 1j)) * np.exp(2j * np.pi / count)
        if abs(turned[:, None] - centred @ (1, 1j)).min(axis=1).max() < 0.1 * np.ptp(outline):
            corner = (abs(centred) / abs(centred).max(axis=0)).min(axis=1).max() > 0.6
            return "star" if count > 4 else "cross" if corner else "plus"
    return ""
