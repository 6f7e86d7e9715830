"""Survival curves. They start together and never turn back, which leads each past its ticks and under the others."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from exchart.core.chart import Mark, Series
from exchart.core.record import Floats, point
from exchart.core.rects import Rect
from exchart.core.styles import Style
from exchart.core.words import Word
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.kinds.survival.curves import SURVIVAL
from exchart.reader.interpret.labels import quoted
from exchart.reader.raster.axes.axis_ticks import straight_ticks
from exchart.reader.raster.ink.strokes import Closeup
from exchart.reader.raster.legend import Key, legend_of
from exchart.reader.raster.lines.curves import curves_of
from exchart.reader.raster.lines.names import Curve
from exchart.reader.raster.lines.staircases import best_staircase
from exchart.reader.raster.lines.strokes import evenly
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import sample
from exchart.reader.raster.shapes import DATA, colour_of, line, measured, text_of
from exchart.reader.raster.tracing import Tracing
from exchart.reader.scene import Shape, Text

# What a pixel of a curve's way gains on its own ink is 1 less this. On bare paper it loses this.
BARE = 0.3
# The pixels of ink that a corner must gain, and how far a curve may lie from where the network saw it.
TURN, CORRIDOR = 0.45, 6
# Pixels. A sloping line also gives a staircase, but none with two legs this long round an inked corner.
CLEAR_STEP = 4.5
# RGB levels between the colours of curves that can be told apart by them alone.
APART = 90
# The share of a chart's lines that its steps must follow. Confidence limits may be the rest.
FOLLOWED = 0.6


@dataclass(frozen=True, eq=False)
class _Sheet:
    """The plot, upside down where its curves rise."""

    closeup: Closeup
    origin: Floats
    rising: bool

    @cached_property
    def pixels(self) -> Floats:
        return np.asarray(self.closeup.pixels[:: -1 if self.rising else 1], np.float32)

    def cells(self, places: Floats) -> Floats:
        cells = (places - self.closeup.corner) * self.closeup.zoom
        return np.asarray(cells * (1, -1) + (0, len(self.pixels)) if self.rising else cells)

    def places(self, cells: Floats) -> Floats:
        cells = cells * (1, -1) + (0, len(self.pixels)) if self.rising else cells
        return np.asarray(cells / self.closeup.zoom + self.closeup.corner)

    def ink(self, colour: Floats) -> Floats:
        """From 0 to 1, highest along the middle of a stroke of this colour."""
        squares = cv2.transform(cv2.pow(cv2.absdiff(self.pixels, np.append(colour, 0)), 2), np.ones((1, 3)))
        own = 1 - np.sqrt(squares) / np.float32(0.62 * np.linalg.norm(self.closeup.layout.ground - colour) + 1)
        return np.asarray(cv2.GaussianBlur(own.clip(0), (0, 0), 0.6 * self.closeup.zoom), np.float32)


@dataclass(frozen=True, eq=False)
class _Steps:
    curve: Curve
    colour: Floats
    corners: Floats
    # The share of it that has ink, and how many of its corners are clear.
    inked: float
    clear: int


def trace_survival(layout: Layout, words: Sequence[Word]) -> tuple[Tracing, list[Shape]] | None:
    """With the bands between their limits, or None for another chart."""
    if layout.kind not in ("line", "scatter") or (layout.frame and layout.frame.kind not in (None, "line")):
        return None
    if not (start := _origin(layout, words)):
        return None
    # Censoring ticks pass for markers.
    heat = layout.heat.copy()
    heat[Heat.MARKER] = 0
    layout, keys = replace(layout, kind="line", heat=heat), legend_of(replace(layout, kind="line"), words)
    sheet = _Sheet(Closeup(layout, Rect(*layout.plot).grown(6), enlarged=True), *start)
    curves = curves_of(layout, words, keys, 0) or [Curve(np.empty((0, 2)), np.empty(0), key.name) for key in keys]
    colours = _colours(layout, curves, keys)
    inks = [sheet.ink(colour) for colour in colours]
    found = []
    for index, curve in enumerate(curves):
        alike = np.linalg.norm(colours - colours[index], axis=1) < APART
        # Text and axes are grey.
        free = np.ptp(colours[index]) > APART / 2 and not any(
            curves[i].name for i in np.flatnonzero(alike) if i != index
        )
        free &= bool(curve.name) or alike.sum() == 1
        if free or len(curve.points):
            found.append(_Steps(curve, colours[index], *_steps(sheet, inks, index, None if free else curve.points)))
    if len(found) < len(keys) or not all(one.inked > 0.4 for one in found):
        return None
    if sum(one.clear for one in found) < max(2, len(found)) or _share_followed(layout, found) < FOLLOWED:
        return None
    kept, bands = _with_limits(found)
    series = tuple(Series(name=one.curve.name, marks=tuple(Mark(at=point(at)) for at in one.corners)) for one in kept)
    unsure = [one.curve.name for one in kept if not one.curve.surely_named and np.ptp(colours, axis=0).max() < APART]
    reason = f"the keys for {quoted(unsure)} look alike: check which curve is which"
    return Tracing("line", series).doubted("names", reason * bool(unsure)), measured(layout, bands)


def _share_followed(layout: Layout, found: Sequence[_Steps]) -> float:
    """Of the lines that the network saw. A staircase can be laid over some part of almost any crowded chart."""
    near = np.zeros(layout.heat.shape[1:], np.uint8)
    cv2.polylines(near, [(one.corners / STRIDE).astype(np.int32) for one in found], False, 1, CORRIDOR)
    lines = layout.heat[Heat.LINE] > 0.5
    return float(near[lines].mean()) if lines.any() else 1


def _with_limits(found: list[_Steps]) -> tuple[list[_Steps], list[Shape]]:
    """The curves without their confidence limits, and the bands between those. They are nameless and in its colour."""
    limits, bands = set[_Steps](), []
    for one in found:
        alike = [other for other in found if np.linalg.norm(other.colour - one.colour) < APART / 2]
        if len(alike) == 3:
            top, middle, bottom = sorted(alike, key=lambda own: evenly(own.corners, 4)[:, 1].mean())
            dashed = max(top.inked, bottom.inked) < middle.inked - 0.1
            if middle is one and not (top.curve.name or bottom.curve.name) and (one.curve.name or dashed):
                limits |= {top, bottom}
                outline = np.vstack([top.corners, bottom.corners[::-1]])
                bands.append(line(outline, Style(fill=colour_of(one.colour)), DATA, closed=True))
    return [one for one in found if one not in limits], bands


def table_texts(layout: Layout, words: Sequence[Word]) -> list[Text]:
    """What stands under the plot, word by word: a row of numbers at risk may have run into its name."""
    texts = []
    for word in (word for word in words if word.centre[1] > layout.plot[3] and word.text):
        pitch, (x, y) = word.width / len(word.text), word.centre
        spans = [(part.group(), sum(part.span()) / 2) for part in re.finditer(r"\S+", word.text)]
        parts = (Text(text, (x - word.width / 2 + pitch * at, y), pitch * len(text), word.height) for text, at in spans)
        texts.append(replace(text_of(word), words=tuple(parts) if len(spans) > 1 else ()))
    return texts


def _origin(layout: Layout, words: Sequence[Word]) -> tuple[Floats, bool] | None:
    """Where time begins and all are alive, or else none has had the event, and whether it is the latter."""
    x, y = (calibrate(straight_ticks(layout, words, along, wrapped=False)).axis for along in (0, 1))
    if not (x and y and x.scale == y.scale == "linear"):
        return None
    said, room = bool(SURVIVAL.search(" ".join(word.text for word in words))), Rect(*layout.plot).grown(5)
    drawn = np.maximum(layout.heat[Heat.LINE], layout.heat[Heat.WHISKER])
    options = []
    for value in (100, 1, 0) if said else (100, 1):
        start = np.array([x.pixel_of(0)[0], y.pixel_of(value)[1]])
        upper = start[1] < room.centre[1]
        if room.holds(Rect(*start, *start)) and upper == bool(value) and start[0] < room.centre[0]:
            ahead = start + np.dstack(np.meshgrid(np.arange(0, 40, 2), np.arange(0, 40, 2))) * (1, 1 if value else -1)
            options.append((float((sample(drawn, ahead) > 0.3).mean()), value, start))
    share, value, start = max(options, key=lambda option: option[0], default=(0, 0, np.zeros(2)))
    return (start, not value) if share > 0.02 else None


def _colours(layout: Layout, curves: list[Curve], keys: list[Key]) -> Floats:
    """Of each curve's key, if it has one, and else of the curve."""
    named, colours = {key.name: key for key in keys}, []
    for curve in curves:
        if key := named.get(curve.name):
            grid = np.dstack(np.meshgrid(np.linspace(-0.5, 0.5, 9), np.linspace(-0.3, 0.3, 21), indexing="ij"))
            seen = layout.colours(key.at + key.size * grid)
        else:
            seen = layout.colours(evenly(curve.points, 3)[:, None] + np.outer(np.linspace(-1.5, 1.5, 7), [1, 1]))
        depths = np.linalg.norm(seen - layout.ground, axis=2)
        deepest = seen[np.arange(len(seen)), depths.argmax(axis=1)]
        colours.append(np.median(deepest[depths.max(axis=1) >= np.median(depths.max(axis=1))], axis=0))
    return np.reshape(colours, (-1, 3))


def _steps(sheet: _Sheet, inks: list[Floats], index: int, seen: Floats | None) -> tuple[Floats, float, int]:
    """A curve's corners, the share of it that is inked, and how many corners are clear. It keeps to what was `seen`."""
    zoom, own = sheet.closeup.zoom, inks[index]
    others = np.max([ink for ink in inks if ink is not own] or [0 * own], axis=0)
    # Under another curve it neither gains nor loses.
    gains = np.maximum(own, 0.95 * BARE * (2 * others).clip(max=1)) - BARE
    start = sheet.cells(sheet.origin)
    if seen is not None:
        cells = sheet.cells(seen)
        corridor = cv2.polylines(np.zeros(own.shape, np.uint8), [cells.astype(np.int32)], False, 1, 2 * CORRIDOR * zoom)
        first = cells[cells[:, 0].argmin()]
        cv2.rectangle(
            corridor, (start - 2 * zoom).astype(int).tolist(), (first + CORRIDOR * zoom).astype(int).tolist(), 1, -1
        )
        # Dashes may cover less of a line than its gaps do.
        gains = np.where(corridor > 0, gains + 0.8 * BARE, -1)
    left, top = start.astype(int).clip(0, np.subtract(own.shape[::-1], 1)).tolist()
    corners = sheet.places(best_staircase(gains / zoom, (left, top), TURN) + 0.5)
    if len(corners) < 2:
        return corners, 0, 0
    inked = sample(np.maximum(own, others), sheet.cells(evenly(corners, 1)), stride=1) > BARE
    legs = abs(np.diff(corners, axis=0)).max(axis=1)
    clear = (np.minimum(legs[1:], legs[:-1]) > CLEAR_STEP) & (sample(own, sheet.cells(corners[1:-1]), stride=1) > BARE)
    return corners, float(inked.mean()), int(clear.sum())
