"""A scene of all that a picture plainly draws, for the kinds whose plots and marks the network does not know."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exchart.core.rects import Rect
from exchart.core.styles import Style
from exchart.core.words import Role, Word
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.raster.axes.axis_ticks import second_ticks, straight_ticks
from exchart.reader.raster.ink.fills import solid_shapes
from exchart.reader.raster.ink.strokes import Closeup
from exchart.reader.raster.network.channels import UNREAD
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.ocr.text import read_notes
from exchart.reader.raster.shapes import stroke_shape, text_of
from exchart.reader.scene import BLACK, Part, Scene

# The network's chance from which a heat map or a violin is looked for.
CONCEIVABLE = 0.02
# Pixels by which a plain scene's shapes are off.
MEASURED_TO = 0.4
# A stroke may have any part, and is a note where it has none.
_NOTE = {Part.NOTE: 0.5}


def may_be_plain(layout: Layout, words: Sequence[Word]) -> bool:
    """Whether it may be a heat map, a violin or a forest plot, or have a colour bar."""
    if layout.kind in ("pie", "radar") or (layout.frame and layout.frame.kind):
        return False
    chances = dict(zip(UNREAD, layout.chances[-len(UNREAD) :], strict=True))
    if chances["heat map"] + chances["violin plot"] > CONCEIVABLE or _has_colour_bar(layout, words):
        return True
    rows = layout.kind in ("box", "scatter", "line") and sum(word.role != Role.X_TICK for word in layout.words) > 2
    return rows and calibrate(straight_ticks(layout, words, 1, wrapped=False)).axis is None


def _has_colour_bar(layout: Layout, words: Sequence[Word]) -> bool:
    """Numbers at the right, with a strip beside them whose colour changes."""
    if not (ticks := second_ticks(layout, words, 1)) or len(ticks.places) < 2:
        return False
    xs, ys = ticks.origin[0] + np.arange(-14, 5, 2), np.linspace(*ticks.places[[0, -1]], 24)
    colours = layout.colours(np.dstack(np.meshgrid(xs, ys, indexing="ij")))
    steps = abs(np.diff(colours, axis=1)).max(axis=2)
    return bool((((steps > 1) & (steps < 60)).mean(axis=1) > 0.7).any())


def plain_scene(layout: Layout, words: Sequence[Word]) -> Scene:
    height, width, _ = layout.picture.shape
    closeup, lines = Closeup(layout, Rect(0, 0, width, height)), (*words, *read_notes(layout, words))
    em = layout.em
    shapes, pictures = solid_shapes(closeup, em)
    for along in (0, 1):
        for stroke in closeup.strokes(along):
            shape = stroke_shape(stroke, along)
            # The interpreter tells ticks by their colour, which is measured a little differently for each.
            grey = np.ptp(stroke.colour[:3]) < 30 and stroke.contrast > 70
            shape.style, shape.odds = Style(stroke=BLACK, width=stroke.width) if grey else shape.style, _NOTE
            if not any(box.grown(-2).holds(shape.box) for box in pictures):
                shapes.append(shape)
    for shape in shapes:
        shape.uncertainty = MEASURED_TO
    # Sizes that the network gives to the lines of one font differ a little.
    texts = [text_of(replace(word, height=em) if 0.8 < word.height / em < 1.25 else word) for word in lines]
    return Scene((width, height), texts, shapes, pictures, "measured", painted=lambda: layout.picture)
