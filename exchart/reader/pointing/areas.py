"""Leaving areas out: of a list of places, of a scene, and of what the network saw."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from exchart.core.areas import Area
from exchart.core.record import Floats, Move, Pixels
from exchart.reader.polylines import distances_to
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.scene import Scene, Shape, box_of, centres_of

# A shape goes if so much of it is covered, since a brush is never exact.
MOSTLY = 0.8
_MARKS = [heat for heat in Heat if heat != Heat.PLOT]


def within(areas: Sequence[Area], places: ArrayLike) -> NDArray[np.bool_]:
    spots = np.reshape(np.asarray(places, float), (-1, 2))
    inside = np.zeros(len(spots), bool)
    for area in areas:
        points = np.array(area.points)
        if area.loop:
            inside |= _enclosed(points, spots)
        elif area.radius:
            inside |= distances_to(np.vstack([points, points[-1:]]), spots) <= area.radius
        else:
            inside |= ((spots >= points.min(axis=0)) & (spots <= points.max(axis=0))).all(axis=1)
    return inside


def _enclosed(loop: Floats, spots: Floats) -> NDArray[np.bool_]:
    """By the number of turns that the loop makes round each, so that a hand may go on past its start."""
    (xs, ys), turns = spots.T, np.zeros(len(spots), int)
    for (x, y), (to_x, to_y) in zip(loop, np.roll(loop, -1, axis=0), strict=True):
        side = (to_x - x) * (ys - y) - (to_y - y) * (xs - x)
        turns += ((y <= ys) & (ys < to_y) & (side > 0)).astype(int) - ((to_y <= ys) & (ys < y) & (side < 0))
    return turns != 0


def scene_without(scene: Scene, areas: Sequence[Area]) -> Scene:
    """A line that only passes through an area stays whole."""
    if not areas:
        return scene
    near = {one for area in areas for one in scene.shapes_in(box_of(np.array(area.points)).grown(area.radius))}

    def is_covered(shape: Shape) -> bool:
        return bool(within(areas, [shape.centre] if shape.symbol else shape.points).mean() > MOSTLY)

    texts = [text for text, gone in zip(scene.texts, within(areas, centres_of(scene.texts)), strict=True) if not gone]
    return replace(scene, texts=texts, shapes=[one for one in scene.shapes if one not in near or not is_covered(one)])


def layout_without(layout: Layout, areas: Sequence[Area]) -> Layout:
    """As if they were bare ground. The areas are in the layout's pixels."""
    if not areas:
        return layout
    heat, ground = layout.heat.copy(), layout.ground.tolist()
    heat[_MARKS] *= _painted(np.ones(heat.shape[1:], np.uint8), areas, Move.of(1 / STRIDE), [0])
    gone = within(areas, [word.centre for word in layout.words])
    return replace(
        layout,
        image=_painted(layout.image.copy(), areas, layout.move.inverse, ground),
        picture=_painted(layout.picture.copy(), areas, Move.of(), ground),
        heat=heat,
        words=tuple(word for word, out in zip(layout.words, gone, strict=True) if not out),
    )


def _painted(canvas: Pixels, areas: Sequence[Area], move: Move, colour: list[float]) -> Pixels:
    for area in (one.moved(move) for one in areas):
        points = np.array([*area.points, area.points[-1]]).clip(-1e4, 1e5).astype(np.int32)
        if area.loop:
            cv2.fillPoly(canvas, [points], colour)
        elif area.radius:
            cv2.polylines(canvas, [points], False, colour, int(np.clip(2 * area.radius, 1, 1e4)))
        else:
            cv2.rectangle(canvas, points.min(axis=0).tolist(), points.max(axis=0).tolist(), colour, -1)
    return canvas
