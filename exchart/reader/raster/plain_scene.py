"""A scene of all that a picture plainly draws, for the kinds whose plots and marks the network does not know."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np

from exchart.core.rects import Rect
from exchart.core.styles import Style
from exchart.core.words import TICKS, Role, Word
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.kinds.forest.columns import has_interval
from exchart.reader.raster.axes.axis_ticks import straight_ticks
from exchart.reader.raster.ink.cells import coloured_areas, is_gradual
from exchart.reader.raster.ink.fills import solid_shapes
from exchart.reader.raster.ink.strokes import Closeup, dashed_lines
from exchart.reader.raster.network.channels import UNREAD
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.ocr.text import read_notes
from exchart.reader.raster.shapes import stroke_shape, text_of
from exchart.reader.scene import BLACK, Part, Scene

# The network's chance from which a heat map is looked for.
CONCEIVABLE = 0.02
# Pixels by which a plain scene's shapes are off.
MEASURED_TO = 0.4
# Pixels between the places at which a colour bar is looked for, and how many of those it spans.
STEP, SHORTEST_BAR = 6, 9
# A stroke may have any part, and is a note where it has none.
_NOTE = {Part.NOTE: 0.5}


def may_be_plain(layout: Layout, words: Sequence[Word]) -> bool:
    """Whether it may be a heat map or a forest plot, or have a colour bar."""
    if layout.kind in ("pie", "radar") or (layout.frame and layout.frame.kind):
        return False
    chances = dict(zip(UNREAD, layout.chances[-len(UNREAD) :], strict=True))
    if chances["heat map"] > CONCEIVABLE or _has_colour_bar(layout):
        return True
    if sum(has_interval([text_of(word)]) for word in words) > 2:
        return True
    # Dark cells among pale ones pass for bars, but have no scale.
    unscaled = {"bar": (0, 1), "histogram": (0, 1), "box": (1,), "scatter": (1,), "line": (1,)}.get(layout.kind or "")
    if not unscaled or sum(word.role != Role.X_TICK for word in layout.words) < 3:
        return False
    return not any(calibrate(straight_ticks(layout, words, along, wrapped=False)).axis for along in unscaled[::-1])


# It is asked as a figure is split, and again as that is read.
@lru_cache(maxsize=1)
def colour_bars_in(layout: Layout) -> list[Rect]:
    return [one for one in coloured_areas(_whole(layout)) if is_gradual(layout, one)]


def _whole(layout: Layout) -> Closeup:
    return Closeup(layout, Rect(0, 0, *layout.picture.shape[1::-1]))


def _has_colour_bar(layout: Layout) -> bool:
    """Whether the colour changes little by little along some strip, and not across it."""
    small = layout.picture[::STEP, ::STEP].astype(np.int16)
    changes = [abs(np.diff(small, axis=way, append=0)).sum(axis=2) for way in (0, 1)]
    for way, kernel in enumerate((np.ones((SHORTEST_BAR, 1), np.uint8), np.ones((1, SHORTEST_BAR), np.uint8))):
        gradual = (changes[way] > 2) & (changes[way] < 70) & (changes[1 - way] < 4)
        if cv2.erode(gradual.astype(np.uint8), kernel, borderValue=0).any():
            return True
    return False


def plain_scene(layout: Layout, words: Sequence[Word]) -> Scene:
    height, width, _ = layout.picture.shape
    lines, em, pictures = (*words, *read_notes(layout, words)), layout.em, coloured_areas(_whole(layout))
    # A marker between the caps of a short interval passes for a letter or two.
    written = tuple(word for word in lines if len(word.text) > 2 or re.search(r"\d", word.text) or word.role in TICKS)
    closeup = _whole(replace(layout, words=written))
    shapes = [one for one in solid_shapes(closeup, em) if all(one.box.share_in(box) < 0.5 for box in pictures)]
    for along in (0, 1):
        for stroke in (*closeup.strokes(along), *dashed_lines(closeup.upright if along else [], em)):
            shape = stroke_shape(stroke, along)
            # The interpreter tells ticks by their colour, which is measured a little differently for each.
            grey = np.ptp(stroke.colour[:3]) < 30 and stroke.contrast > 70
            shape.style, shape.odds = Style(stroke=BLACK, width=stroke.width) if grey else shape.style, _NOTE
            if not any(box.grown(-2).holds(shape.box) for box in pictures):
                shapes.append(shape)
    for shape in shapes:
        shape.uncertainty = MEASURED_TO
    stems = [one.box for one in shapes if not one.closed and one.box.width > em > one.box.height]
    lines = tuple(one for one in lines if one in written or all(box.gap(text_of(one).box) > 0 for box in stems))
    # A lone letter or digit hardly shows its direction.
    lines = tuple(replace(word, angle=0) if len(word.text) == 1 else word for word in lines)
    # Sizes that the network gives to the lines of one font differ a little.
    texts = [text_of(replace(word, height=em) if 0.8 < word.height / em < 1.25 else word) for word in lines]
    return Scene((width, height), texts, shapes, pictures, "measured", painted=lambda: layout.picture)
