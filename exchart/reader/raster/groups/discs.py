"""Solid dots of one colour and size. Their ink is a union of discs, which is taken apart by drawing it again."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, reduce

import cv2
import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats, Move, Pixels, Point
from exchart.reader.raster.markers.glyphs import cut
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import sample

# Cells to a dot's radius in the closeups that are fitted.
RADIUS = 8
# A further dot must stick out from the others by so many of the picture's pixels, and by this share of its radius.
STICKS_OUT, STICKS_OUT_SHARE = 0.55, 0.11
# Levels of 255 by which the pixels of one flat colour differ.
FLAT = 24
# A blot is taken apart into no more dots than this.
MOST_DISCS = 30
# In dots' radii: ink that is thicker is a fill of the dots' colour, or a crowd that cannot be taken apart.
THICKEST = 2.2
# In dots' areas: with more room than this for a centre whose dot would not show, one may well be hidden.
ROOM = 0.2


@dataclass(frozen=True)
class Blot:
    """Dots that touch."""

    centres: Floats
    may_hide: bool


def lone_radius(layout: Layout, centre: Floats, size: float) -> tuple[Floats, float]:
    """The colour at a marker's centre, and the radius of the disc that it forms. That is nan if it forms none."""
    zoom = 2 * RADIUS / size
    drawn = _closeup(layout, centre - size, centre + size, zoom)
    pixels = _without_lines(drawn)
    colour = np.median(pixels[2 * RADIUS - 2 : 2 * RADIUS + 2, 2 * RADIUS - 2 : 2 * RADIUS + 2], axis=(0, 1))
    cover = _cover(pixels, colour)
    reach = np.hypot(*np.mgrid[: len(cover), : cover.shape[1]] - (2 * RADIUS - 0.5))
    radius = np.sqrt(cover[reach < 1.45 * RADIUS].sum() / np.pi)
    misfit = abs(cover - (radius - reach + 0.5).clip(0, 1))[reach < 1.45 * RADIUS].sum()
    rims = (np.median((pixels - drawn).max(axis=2)[abs(reach - radius - off) < 0.7]) for off in (-2, -1, 0, 1))
    outlined = max(rims) > 1.5 * FLAT if radius > 0.7 * RADIUS else True
    return colour, float(radius / zoom) if misfit < 0.9 * radius**2 and not outlined else np.nan


def blots_of(layout: Layout, colour: Floats, radius: float, round_ones: Floats, others: Floats) -> Iterator[Blot]:
    """All in the picture, given the markers that are known. Those of other shapes may have this colour too."""
    depths = cv2.distanceTransform(cv2.inRange(layout.picture, colour - 3 * FLAT, colour + 3 * FLAT), cv2.DIST_L2, 5)
    seeds = (depths > max(0.6 * radius, 1)).astype(np.uint8)
    cells = [tuple(own.astype(int).clip(0, np.subtract(seeds.shape[::-1], 1)).T[::-1]) for own in (round_ones, others)]
    # A line of another colour may lie over a dot.
    seeds[cells[0]] |= cv2.dilate(depths, np.ones((5, 5), np.uint8))[cells[0]] > 0
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(cv2.dilate(seeds, _brush(0.7 * radius)))
    rounds, angular = (np.bincount(labels[own], minlength=count) for own in cells)
    zoom, margin = RADIUS / radius, int(radius) + 2
    least = 2 * RADIUS * max(STICKS_OUT * layout.move.zoom * zoom, STICKS_OUT_SHARE * RADIUS)
    for label in (label for label in range(1, count) if 3 * angular[label] <= rounds[label]):
        left, top, width, height, area = boxes[label].tolist()
        window = np.s_[top : top + height, left : left + width]
        own = labels[window] == label
        spots = np.argwhere(own)[:, ::-1] + (left, top)
        is_bar = area > 8 * radius**2 and sample(layout.heat[Heat.BODY], spots).mean() > 0.5 and not rounds[label]
        if depths[window][own].max() < THICKEST * radius and area < MOST_DISCS * 3 * radius**2 and not is_bar:
            corner = np.array([left, top], float) - margin
            drawn = _closeup(layout, corner, corner + (width, height) + 2 * margin, zoom)
            cover = _cover(pixels := _without_lines(drawn), colour)
            mine = cv2.resize(np.pad(own, margin).astype(np.float32), cover.shape[::-1]) > 0.5
            centres, may_hide = _fitted(cover, _on_lines(drawn, pixels), mine, least)
            if len(centres):
                yield Blot(corner + centres / zoom, may_hide)


def _closeup(layout: Layout, low: Floats, high: Floats, zoom: float) -> Pixels:
    move = layout.move.then(Move.of(zoom, source=low))
    return cut(layout.image, move, np.round((high - low) * zoom).astype(int), layout.ground)


def _without_lines(pixels: Pixels) -> Floats:
    """Without the dark strokes that are thinner than a dot."""
    return np.asarray(cv2.morphologyEx(pixels, cv2.MORPH_CLOSE, _brush(0.7 * RADIUS)), np.float32)


def _on_lines(drawn: Pixels, without: Floats) -> NDArray[np.bool_]:
    """The rows and columns of level and upright lines. One that grazes a dot makes it look wider."""
    lined = (without - drawn).max(axis=2) > 2 * FLAT
    rows, columns = (
        cv2.erode(lined.astype(np.uint8), np.ones(shape, np.uint8), borderValue=0).any(axis=axis, keepdims=True)
        for shape, axis in (((1, RADIUS), 1), ((RADIUS, 1), 0))
    )
    return np.asarray(rows | columns)


def _cover(pixels: Floats, colour: Floats) -> Floats:
    """The share of each cell that this colour covers, whatever the ground is."""
    apart = np.linalg.norm(pixels - colour.astype(np.float32), axis=2)
    ground = cv2.dilate(apart, np.ones((RADIUS - 1, RADIUS - 1), np.uint8))
    near = cv2.erode(apart, np.ones((RADIUS - 1, RADIUS - 1), np.uint8)) < 2 * FLAT
    return np.asarray(np.where(ground < 2 * FLAT, 1, near * (1 - apart / (ground + 1e-3))), np.float32)


def _disc(radius: float) -> Floats:
    side = int(radius + 0.5)
    return np.asarray((radius + 0.5 - np.hypot(*np.mgrid[-side : side + 1, -side : side + 1])).clip(0, 1), np.float32)


def _brush(radius: float) -> Pixels:
    return _disc(radius).round().astype(np.uint8)


def _fitted(cover: Floats, lined: NDArray[np.bool_], allowed: NDArray[np.bool_], least: float) -> tuple[Floats, bool]:
    """The fewest discs that leave no more than `least` of the ink, and whether there may be others."""
    disc, cells = _disc(RADIUS), np.indices(cover.shape, np.float32)
    rows, columns = np.asarray(cells[0]), np.asarray(cells[1])
    signs = np.where(lined, np.minimum(2 * cover - 1, 0.1), 2 * cover - 1)

    def under_disc(plane: Floats) -> Floats:
        return np.asarray(cv2.filter2D(plane, -1, disc, borderType=cv2.BORDER_REPLICATE))

    @cache
    def outside(centre: Point) -> Floats:
        return np.asarray((cv2.magnitude(columns - centre[0], rows - centre[1]) - RADIUS + 0.5).clip(0, 1))

    def bare(centres: list[Point]) -> Floats:
        return reduce(np.minimum, map(outside, centres), np.ones_like(cover))

    # A dot lies on its own ink.
    barred = np.where(allowed & (under_disc(cover) > 0.8 * disc.sum()), 0, -np.inf)

    def best(others: list[Point], near: Point | None = None) -> tuple[Point, float]:
        left, top = (max(int(side) - 2 * RADIUS, 0) for side in near or (0, 0))
        window = np.s_[top : top + 4 * RADIUS + 1, left : left + 4 * RADIUS + 1] if near else np.s_[:, :]
        gains = under_disc((signs * bare(others))[window])
        merits = gains + barred[window]
        if near:
            merits[np.hypot(columns[window] - near[0], rows[window] - near[1]) > RADIUS - 1] = -np.inf
        row, column = map(int, np.unravel_index(merits.argmax(), gains.shape))
        place = left + column + _top(gains[row], column), top + row + _top(gains[:, column], row)
        return place, float(merits.max())

    centres: list[Point] = []
    passed_over = 0.0
    while len(centres) < MOST_DISCS and (found := best(centres))[1] > least / 4:
        more = [*centres, found[0]]
        near = [index for index, centre in enumerate(more) if math.dist(centre, found[0]) < 1.8 * RADIUS]
        for index in near * 2 if len(near) > 1 else ():
            more[index] = best(more[:index] + more[index + 1 :], more[index])[0]
        if (gain := float((signs * (bare(centres) - bare(more))).sum())) < least and centres:
            passed_over = gain
            break
        centres = more
    # One that was put between two others, before those were found, adds nothing now.
    for index in reversed(range(len(centres))) if len(centres) > 2 else ():
        if (signs * (bare(centres[:index] + centres[index + 1 :]) - bare(centres))).sum() < least / 2:
            del centres[index]
    room = float((under_disc(bare(centres)) < least / 2).sum()) if len(centres) > 1 else 0
    return np.reshape(centres, (-1, 2)) + 0.5, room > ROOM * disc.sum() or passed_over > 0.6 * least


def _top(profile: Floats, index: int) -> float:
    """How far from its highest sample a peak lies."""
    before, at, after = profile.take([index - 1, index, index + 1], mode="clip")
    return float(np.clip((after - before) / max(2 * (2 * at - before - after), 1e-6), -0.5, 0.5))
