"""Straight strokes that pass for part of a curve: the frame of a legend, and an upright rule that marks an event."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats
from exchart.core.words import Role, Word
from exchart.reader.raster.legend import Key
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import crests, sample, widened

# Levels of grey by which a stroke stands out from both its sides, and the pixels to those.
FAINTEST, ASIDE = 20, 4
# The share of its length that a stroke inks, where other lines cross it.
UNBROKEN = 0.85
# In heights of its names, how far a frame may lie from the legend's entries.
PADDING = 3
# Pixels beside a rule at which a curve that crosses it is seen.
CROSSING = np.array([-14, -10, 10, 14])
# Cells from the crest of a ridge to its foot.
FOOT = 3


def without_rules(layout: Layout, words: Sequence[Word], keys: list[Key]) -> tuple[Layout, tuple[str, ...]]:
    """With no ridge along them, but where a line crosses. A rule is a doubt, for a clipped peak looks much the same."""
    frame = legend_frame(layout, words, keys)
    rules = upright_rules(layout, frame)
    strokes = [(1, x, layout.plot[1], layout.plot[3]) for x in rules]
    if frame is not None:
        strokes += [(way, level, frame[0, way], frame[1, way]) for way in (0, 1) for level in frame[:, 1 - way]]
    if not strokes:
        return layout, ()
    heat = layout.heat.copy()
    for along, level, start, stop in strokes:
        erase(heat[Heat.LINE] if along else heat[Heat.LINE].T, level, start, stop)
    return replace(layout, heat=heat), ("an upright line through the plot was taken for no data",) * bool(rules)


def legend_frame(layout: Layout, words: Sequence[Word], keys: list[Key]) -> Floats | None:
    """Its top left and bottom right corners, if a legend in the plot has one."""
    names = [word.corners() for word in words if word.role == Role.LEGEND]
    if not keys or not names:
        return None
    spots, plot = np.vstack([*names, [key.at for key in keys]]), np.reshape(layout.plot, (2, 2))
    box = np.array([spots.min(axis=0), spots.max(axis=0)])
    if ((box < plot[0]) | (box > plot[1])).any():
        return None
    frame = box.copy()
    for side, along in np.ndindex(2, 2):
        levels = box[side, 1 - along] + (2 * side - 1) * np.arange(0, PADDING * keys[0].size)
        drawn = inked(layout, along, levels, np.arange(*box[:, along])).mean(axis=0) > UNBROKEN
        if not drawn.any():
            return None
        frame[side, 1 - along] = levels[drawn.argmax()]
    # Gridlines, the plot's edges and level curves may lie around a legend too, but run on past its corners.
    for side, along in np.ndindex(2, 2):
        beyond = frame[:, along, None] + np.outer([-1, 1], np.arange(ASIDE, 4 * ASIDE))
        if any(inked(layout, along, frame[side, [1 - along]], own).mean() > UNBROKEN for own in beyond):
            return None
    return frame


def upright_rules(layout: Layout, frame: Floats | None) -> list[float]:
    """The x of each ridge that crosses a curve and runs from top to bottom, if need be behind the legend."""
    left, top, right, bottom = layout.plot
    ridge = layout.heat[Heat.LINE, top // STRIDE : bottom // STRIDE] > 0.3
    rules, ys = [], np.arange(top + 2, bottom - 2)
    for x in (crests(cv2.blur(ridge.mean(axis=0)[None], (3, 1))[0], 0.4)[0] + 0.5) * STRIDE:
        drawn = inked(layout, 1, x + np.arange(-1, 2), ys).max(axis=1)
        if frame is not None and frame[0, 0] < x < frame[1, 0]:
            drawn |= (ys > frame[0, 1] - ASIDE) & (ys < frame[1, 1] + ASIDE)
        ends = min(drawn[: 2 * ASIDE].mean(), drawn[-4 * ASIDE :].mean())
        sides = sample(widened(layout.heat[Heat.LINE], 5), np.dstack(np.meshgrid(x + CROSSING, ys)))
        crosses = (sides[3 * ASIDE : -3 * ASIDE].min(axis=1) > 0.4).any()
        if left + 2 * ASIDE < x < right - 2 * ASIDE and drawn.mean() > UNBROKEN and ends > 0.5 and crosses:
            rules.append(float(x))
    return rules


def inked(layout: Layout, along: int, levels: Floats, places: Floats) -> NDArray[np.bool_]:
    """Places x levels: whether a thin stroke that runs `along` x (0) or y (1) is there."""
    grid = np.dstack(np.meshgrid(levels, places))[..., :: 1 if along else -1]
    before, own, after = (layout.colours(grid + way * np.eye(2)[1 - along]) for way in (-ASIDE, 0, ASIDE))
    return np.asarray(np.minimum(abs(own - before), abs(own - after)).max(axis=2) > FAINTEST)


def erase(plane: Floats, x: float, top: float, bottom: float) -> None:
    """An upright ridge keeps no more height than there is on both its sides."""
    column, rows = int(x / STRIDE), slice(max(int(top / STRIDE) - FOOT, 0), int(bottom / STRIDE) + FOOT + 1)
    if FOOT <= column < plane.shape[1] - FOOT:
        sides = plane[rows][:, [column - FOOT, column + FOOT]]
        band = plane[rows, column - FOOT + 1 : column + FOOT]
        np.minimum(band, sides.min(axis=1, keepdims=True), out=band)
