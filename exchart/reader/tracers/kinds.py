"""Bars, boxes and dots with whiskers can look alike to the network. Their axes and their bodies tell them apart."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exchart.core.numbers import parse_number
from exchart.core.words import Role, Word
from exchart.reader.channels import Heat
from exchart.reader.layout import Layout
from exchart.reader.maps import peaks
from exchart.reader.tracers.bars import TOUCHING, foot_of
from exchart.reader.tracers.bodies import find_pieces
from exchart.reader.tracers.box_plots import joined, median_of
from exchart.reader.tracers.widths import well_formed

# A kind that the network gives less of a chance is not looked into.
CONCEIVABLE = 0.01
# Pixels. Boxes that are smaller both ways, as a rule, are markers with their error bars.
SMALLEST_BOX = 14


def reconsidered(layout: Layout, words: Sequence[Word]) -> Layout:
    if (layout.frame and layout.frame.kind) or layout.kind not in ("bar", "box", "histogram", "line"):
        return layout
    upright = numbers_among(words, Role.X_TICK) < 0.3 and numbers_among(words, Role.Y_TICK) > 0.7
    horizontal = numbers_among(words, Role.Y_TICK) < 0.3 and numbers_among(words, Role.X_TICK) > 0.7
    if layout.kind == "line":
        return replace(layout, kind="scatter") if horizontal and layout.heat[Heat.MARKER].max() > 0.3 else layout
    if upright if layout.horizontal else horizontal:
        layout = replace(layout, horizontal=horizontal, kind="box" if layout.kind == "box" else "bar")
    elif layout.chance_of("box") < CONCEIVABLE:
        return layout
    bodies = joined(well_formed(layout, find_pieces(layout, [])))
    markers = len(peaks(layout.heat[Heat.MARKER], 0.3)[0])
    if (
        layout.kind == "box"
        and markers
        and np.median([max(body.length, body.width) for body in bodies] or [0]) < SMALLEST_BOX
    ):
        return replace(layout, kind="scatter")
    if len(bodies) < 2:
        return layout
    foot = foot_of(bodies, layout.horizontal)
    standing = sum(min(abs(body.low - foot), abs(body.high - foot)) < TOUCHING / 2 for body in bodies)
    parted = np.mean([median_of(layout, body)[1] > 0.3 for body in bodies])
    if standing <= 0.6 * len(bodies) and parted > 0.7:
        return replace(layout, kind="box")
    return (
        replace(layout, kind="bar")
        if layout.kind == "box" and standing > 0.7 * len(bodies) and parted < 0.5
        else layout
    )


def numbers_among(words: Sequence[Word], role: Role) -> float:
    """Their share of an axis's labels, or nan if it has under two."""
    labels = [word.text for word in words if word.role == role]
    return float(np.mean([parse_number(label) is not None for label in labels])) if len(labels) > 1 else np.nan
