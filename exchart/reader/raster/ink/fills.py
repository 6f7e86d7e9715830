"""Solid shapes as the picture shows them: dots, and the squares and diamonds of a forest."""

import cv2
import numpy as np

from exchart.core.record import Floats, Pixels
from exchart.core.rects import Rect
from exchart.core.styles import Style
from exchart.formats.warp import paper_colour
from exchart.reader.raster.ink.strokes import THICKEST, Closeup
from exchart.reader.raster.shapes import OFFERED, colour_of, line, marker
from exchart.reader.scene import Shape, box_of

# Levels of 255 by which a fill differs from the ground.
FAINTEST = 12
# The share of its box that a rectangle fills, and the most that a diamond does.
FULL, HALF = 0.9, 0.64
MOST_SHAPES = 600


def solid_shapes(closeup: Closeup, em: float) -> list[Shape]:
    pixels, zoom = closeup.pixels, closeup.zoom
    contrast = contrast_of(pixels, paper_colour(closeup.layout.picture), closeup.layout.ground)
    inked = (contrast > FAINTEST).astype(np.uint8)
    side = int(0.8 * THICKEST * zoom) | 1
    solid = cv2.morphologyEx(
        _without_holes(inked & (1 - closeup.text), inked, em * zoom), cv2.MORPH_OPEN, np.ones((side, side))
    )
    outlines = sorted(cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)[-MOST_SHAPES:]
    shapes = []
    for outline in outlines:
        left, top, width, height = cv2.boundingRect(outline)
        window = np.s_[top : top + height, left : left + width]
        own = cv2.drawContours(np.zeros((height, width), np.uint8), [outline], 0, 1, -1, offset=(-left, -top)) > 0
        inner = cv2.erode(own.astype(np.uint8), np.ones((side, side)), borderValue=0) > 0
        colours = pixels[window][inner if inner.any() else own][:: max(width * height // 2000, 1)]
        # Ink that is blurred looks larger, by the half of each edge that is paler than its middle.
        sharp = own & (contrast[window] > 0.4 * np.median(contrast[window][own]))
        x, y, across, down = cv2.boundingRect(sharp.astype(np.uint8))
        box = box_of(np.array([(left + x, top + y), (left + x + across, top + y + down)]) / zoom + closeup.corner)
        if across and down and (own.mean() > FULL or box.height < 3 * em):
            points = (outline[:, 0] + 0.5) / zoom + closeup.corner
            shapes.append(_shape(points, box, float(own.mean()), Style(fill=colour_of(colours.astype(float))), em))
    return shapes


def contrast_of(pixels: Pixels, paper: Floats, ground: Floats) -> Pixels:
    """With the paper, or with the plot's own ground if that is a pale grey."""
    grey = np.ptp(ground) < FAINTEST / 2 and abs(ground - paper).max() < 3 * FAINTEST
    low, high = np.sort([paper, ground if grey else paper], axis=0)
    lighter, darker = cv2.subtract(pixels, np.append(high, 0)), cv2.subtract(np.append(low, 0), pixels)
    red, green, blue = cv2.split(cv2.bitwise_or(lighter, darker))
    return np.asarray(cv2.max(red, cv2.max(green, blue)), np.uint8)


def _without_holes(drawn: Pixels, inked: Pixels, em: float) -> Pixels:
    """A small outline is as solid as a fill, and so is a fill with text on it."""
    outlines, tree = cv2.findContours(drawn, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    holes = [
        one for index, one in enumerate(outlines) if tree[0, index, 3] >= 0 and cv2.boundingRect(one)[3] < 1.6 * em
    ]
    holes = [one for one in holes if cv2.contourArea(one) < 10 * em**2]
    filled = cv2.morphologyEx(inked, cv2.MORPH_OPEN, np.ones((round(em),) * 2))
    return np.asarray(cv2.bitwise_or(cv2.drawContours(drawn.copy(), holes, -1, 1, -1), filled), np.uint8)


def _shape(outline: Floats, box: Rect, share: float, style: Style, em: float) -> Shape:
    """`share` is how much of its box it fills."""
    if 0.75 < box.width / box.height < 1.33 and box.width < 3 * em and share > HALF:
        return marker(box.centre, box.width, style, OFFERED)
    if share > FULL:
        return Shape.rectangle(box, style)
    if (
        box.height < 2.5 * em
        and cv2.contourArea(cv2.convexHull(outline.astype(np.float32))) < 0.8 * box.width * box.height
    ):
        return line(_diamond(outline, box), style, OFFERED, closed=True)
    return line(outline[:: max(len(outline) // 150, 1)], style, OFFERED, closed=True)


def _diamond(outline: Floats, box: Rect) -> Floats:
    """Its thin tips are lost, so they are put where its sides meet."""
    x, y = outline.T
    heights = abs(y - box.centre[1])
    peak = float(x[heights > heights.max() - 0.6].mean())
    tips = []
    for side, end in ((x < peak, box.left), (x > peak, box.right)):
        own = side & (heights > 0.45 * heights.max()) & (heights < 0.9 * heights.max())
        tips.append(float(np.polyfit(heights[own], x[own], 1)[1]) if len(set(heights[own].round(1))) > 2 else end)
    return np.array([(tips[0], box.centre[1]), (peak, box.top), (tips[1], box.centre[1]), (peak, box.bottom)])
