"""Bars, boxes and dots with whiskers can look alike to the network. Their axes and their bodies tell them apart."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exchart.core.chart import Kind
from exchart.core.numbers import parse_number
from exchart.core.words import Role, Word
from exchart.reader.raster.bars.bars import TOUCHING, foot_of
from exchart.reader.raster.bars.bodies import Bar, edge_at, find_pieces, profile_of
from exchart.reader.raster.bars.box_plots import joined
from exchart.reader.raster.bars.widths import well_formed
from exchart.reader.raster.doubts import SURE_OF_KIND
from exchart.reader.raster.error_bars.whiskers import GAP, WAYS
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import peaks, sample

# A kind that the network gives less of a chance is not looked into.
CONCEIVABLE = 0.01
# Pixels. Boxes that are smaller both ways, as a rule, are markers with their error bars.
SMALLEST_BOX = 14
# The height of a clear peak or ridge.
CLEAR = 0.3


def reconsidered(layout: Layout, words: Sequence[Word]) -> Layout:
    if (layout.frame and layout.frame.kind) or layout.kind not in ("bar", "box", "histogram", "line", "scatter"):
        return layout
    turned = facing_its_numbers(layout, words)
    pointed = layout.kind in ("line", "scatter")
    if turned is not layout or layout.chance_of("box") + pointed * layout.chance_of("bar") > CONCEIVABLE:
        kind = kind_of_bodies(turned)
        if kind == "scatter" and layout.kind == "box":
            return replace(layout, kind=kind, horizontal=False)
        if kind == "box" or (kind == "bar" and layout.kind != "histogram"):
            return replace(turned, kind=kind)
    if turned is layout or layout.kind == "scatter":
        return layout
    if layout.kind == "line":
        return replace(layout, kind="scatter") if layout.heat[Heat.MARKER].max() > CLEAR else layout
    return replace(turned, kind="box" if layout.kind == "box" else "bar")


def facing_its_numbers(layout: Layout, words: Sequence[Word]) -> Layout:
    """Turned, if what would be the axis of values has names, and the other numbers."""
    roles = (Role.X_TICK, Role.Y_TICK)[:: 1 if layout.horizontal else -1]
    values, categories = (numbers_among(words, role) for role in roles)
    return replace(layout, horizontal=not layout.horizontal) if values < 0.3 and categories > 0.7 else layout


def kind_of_bodies(layout: Layout) -> Kind | None:
    """Bars stand on one level, boxes have medians and whiskers, and specks are markers. None where that is unclear."""
    pieces = well_formed(layout, find_pieces(layout, []))
    bodies = joined(pieces)
    if np.median([max(body.length, body.width) for body in bodies] or [0]) < SMALLEST_BOX:
        return "scatter" if layout.heat[Heat.MARKER].max() > CLEAR else None
    unsure = layout.kind == "box" and layout.kind_confidence < SURE_OF_KIND
    if unsure and whiskered_markers(layout, bodies) > 2 * len(bodies):
        return "scatter"
    foot = foot_of(bodies, layout.horizontal)
    standing = np.mean([min(abs(body.low - foot), abs(body.high - foot)) < TOUCHING / 2 for body in bodies])
    ended = np.median([min(edge_at(layout, piece, level) for level in (piece.low, piece.high)) for piece in pieces])
    parted = np.mean([profile_of(layout, Heat.MEDIAN, body).max() > CLEAR for body in bodies])
    broad = len(bodies) > 3 and np.median([body.width for body in bodies]) >= SMALLEST_BOX
    floating = standing <= 0.6 and (parted > 0.6 or (layout.kind == "scatter" and ended > CLEAR and broad))
    if floating and layout.heat[Heat.WHISKER].max() > CLEAR:
        return "box"
    # Shaded spans behind a line also stand on the axis, but all reach as high, and have no clear ends.
    varied = np.ptp([body.length for body in bodies]) > TOUCHING
    return "bar" if standing > 0.7 and parted < 0.5 and varied and ended > CLEAR else None


def whiskered_markers(layout: Layout, bodies: list[Bar]) -> int:
    """How many lie on a whisker that goes on to both sides, as no outlier does, and are no samples over a body."""
    markers, _ = peaks(layout.heat[Heat.MARKER], 1.5 * CLEAR)
    for body in bodies:
        markers = markers[abs(markers[:, int(layout.horizontal)] - body.place) > body.width / 2]
    beside = markers[:, None, None] + np.eye(2)[:, None] * WAYS[:, None] * GAP
    return int((sample(layout.heat[Heat.WHISKER], beside).min(axis=2).max(axis=1) > CLEAR).sum())


def numbers_among(words: Sequence[Word], role: Role) -> float:
    """Their share of an axis's labels, or nan if it has under two."""
    labels = [word.text for word in words if word.role == role]
    return float(np.mean([parse_number(label) is not None for label in labels])) if len(labels) > 1 else np.nan
