"""Rectangles of many colours: the cells of a heat map, and colour bars. Their content is left to be looked up."""

from collections.abc import Iterator
from itertools import combinations

import cv2
import numpy as np

from exchart.core.record import Pixels
from exchart.core.rects import Rect, around
from exchart.reader.interpret.axes.colour_bars import WIDEST
from exchart.reader.interpret.axes.spans import span_of
from exchart.reader.raster.ink.fills import contrast_of
from exchart.reader.raster.ink.strokes import Closeup
from exchart.reader.raster.network.layout import Layout

# Levels of 255 by which the palest cell differs from the paper, and by which the colours of one fill do.
PALEST, FLAT = 4, 20
# Pixels: the widest gap between cells, the narrowest colour bar, and how far compression smears an edge.
GAP, NARROWEST, SMEAR = 3, 5, 8
# Of the changes of colour in an area, the most that are slanted. Round dots have 0.4.
SLANTED = 0.25
MOST_AREAS = 60


def coloured_areas(closeup: Closeup) -> list[Rect]:
    layout, zoom = closeup.layout, closeup.zoom
    contrast = contrast_of(closeup.pixels, layout.paper, layout.paper)
    text = cv2.dilate(closeup.text, np.ones((GAP * zoom,) * 2, np.uint8))
    fills = ((contrast > PALEST) & (text == 0)).astype(np.uint8)
    inked = cv2.morphologyEx(fills, cv2.MORPH_CLOSE, np.ones((GAP * zoom | 1,) * 2))
    areas = []
    for left, top, width, height in _blocks(inked, np.ones((NARROWEST * zoom | 1,) * 2)):
        whole = contrast[top : top + height, left : left + width]
        (x, right), (y, bottom) = (_sharp(whole.mean(axis=way), SMEAR * zoom) for way in (0, 1))
        corners = np.add([(x, y), (right, bottom)], (left, top))
        inner = np.s_[top + y + zoom : top + bottom - zoom, left + x + zoom : left + right - zoom]
        if max(width, height) > 2 * layout.em * zoom and _is_tiled(closeup.pixels[inner], text[inner], zoom, layout.em):
            areas.append(Rect(*(corners / zoom + closeup.corner).ravel().tolist()))
    for first, second in combinations(areas, 2):
        if first in areas and second in areas and _are_halves(closeup, first, second):
            areas = [around((first, second)), *(one for one in areas if one not in (first, second))]
    return sorted(areas)


def is_gradual(layout: Layout, area: Rect) -> bool:
    """Whether it is a strip whose colour changes in small steps, as that of a stacked bar does not."""
    way = np.eye(2)[int(area.height > area.width)] * max(area.width, area.height)
    colours = layout.colours(area.centre + np.linspace(-0.45, 0.45, 24)[:, None] * way)
    steps = abs(np.diff(colours, axis=0)).max(axis=1)
    return min(area.width, area.height) < WIDEST * layout.em and bool(steps.max() < 0.25 * steps.sum() < 250)


def _blocks(inked: np.ndarray, brush: np.ndarray) -> Iterator[list[int]]:
    """Left, top, width and height of each. Where fills reach three sides of a frame, its white is a colour too."""
    outlines = cv2.findContours(inked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    filled = cv2.drawContours(np.zeros_like(inked), outlines, -1, 1, -1)
    framed, solid = (cv2.morphologyEx(one, cv2.MORPH_OPEN, brush) for one in (filled, inked))
    for left, top, width, height in _boxes(framed):
        x, y, across, down = cv2.boundingRect(own := solid[top : top + height, left : left + width])
        if sorted((x, y, width - x - across, height - y - down))[2] < len(brush):
            yield [left, top, width, height]
        else:
            yield from ([left + x, top + y, across, down] for x, y, across, down in _boxes(own))


def _boxes(mask: np.ndarray) -> list[list[int]]:
    boxes = cv2.connectedComponentsWithStats(mask)[2][1:]
    return list(boxes[np.argsort(-boxes[:, 4])[:MOST_AREAS], :4].tolist())


def _is_tiled(pixels: Pixels, text: np.ndarray, zoom: int, em: float) -> bool:
    """Whether it has several colours, which change only across or down. Those of a strip change only along it."""
    if not (bare := text[::zoom, ::zoom] == 0).any() or min(bare.shape) < 2:
        return False
    fills = cv2.medianBlur(np.ascontiguousarray(pixels), NARROWEST * zoom | 1)[::zoom, ::zoom].astype(np.int16)
    if (abs(fills - np.median(fills[::3, ::3], axis=(0, 1))).max(axis=2) > FLAT)[bare].mean() < 0.05:
        return False
    if min(bare.shape) < 2 * em:
        across = int(np.argmin(bare.shape))
        spreads = np.ptp(np.percentile(fills, [25, 75], axis=across), axis=0).max(axis=1)
        return max(bare.shape) > 1.5 * min(bare.shape) and bool(np.percentile(spreads, 80) < FLAT)
    changes = np.array([abs(one).max(axis=2)[bare] for one in np.gradient(fills, axis=(0, 1))])
    least, most = np.sort(changes[:, changes.max(axis=0) > PALEST], axis=0).sum(axis=1)
    return bool(least < SLANTED * most)


def _sharp(contrasts: np.ndarray, smear: int) -> tuple[int, int]:
    """Its first cell, and the one after its last, without the paler blur beyond them."""
    first, last = (int((own >= 0.4 * own.max()).argmax()) for own in (contrasts[:smear], contrasts[::-1][:smear]))
    return first, len(contrasts) - last


def _are_halves(closeup: Closeup, first: Rect, second: Rect) -> bool:
    """Of a colour bar that fades into the paper in its middle."""
    whole = around((first, second))
    along = int(whole.height > whole.width)
    (near, far), ends = span_of(whole, 1 - along), np.sort([*span_of(first, along), *span_of(second, along)])
    in_line = abs(np.subtract(span_of(first, 1 - along), span_of(second, 1 - along))).max() < GAP
    if not in_line or far - near > WIDEST * closeup.layout.em or first.gap(second) > 0.3 * np.ptp(ends):
        return False
    places = np.array([(ends[1] - 1, (near + far) / 2), (ends[2] + 1, (near + far) / 2)])[:, :: -1 if along else 1]
    return bool(abs(closeup.layout.colours(places) - closeup.layout.paper).max() < 2 * FLAT)
