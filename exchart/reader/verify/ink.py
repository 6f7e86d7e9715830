"""The chart against the picture's ink: what is drawn and not in the chart, and what is in the chart and not drawn."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from exchart.core.chart import Chart, Series
from exchart.core.record import Floats, Point, heading
from exchart.core.rects import Rect, around
from exchart.reader.verify.reference import FILL, STROKE, THIN, Mask, Reference
from exchart.reader.verify.render import (
    SPILL,
    bar_width,
    bodies_of,
    cells_of,
    edges_at,
    is_band,
    reach_of,
    rendered,
)

# Cells. A smaller blot is noise.
LEAST_BLOT = 12
# So many blots are kept.
MOST_BLOTS = 200
# In heights of the text. A shorter line may be an error bar's cap, or a marker's arm.
SHORTEST_BRACKET, SHORTEST_FIT = 2.5, 3
# Levels of 255 by which two parts of one bar or wedge differ where they are two.
OTHER_FILL = 36


@dataclass(frozen=True)
class Blot:
    """Ink that the chart does not account for."""

    region: tuple[Point, Point]
    # Its cells, as a share of the ink that is accounted for.
    share: float
    # It is as thick as a marker or a bar, and no stroke.
    is_solid: bool
    is_tinted: bool


def unexplained(reference: Reference, chart: Chart) -> list[Blot]:
    """Largest first."""
    drawn = rendered(reference, chart)
    if chart.form == "violin" and not any(mark.samples for one in chart.series for mark in one.marks):
        # A violin has no values but those of its box, and the dark dots that may be its outliers.
        _, bodies = cv2.connectedComponents(cv2.dilate(reference.ink.astype(np.uint8), np.ones((THIN, 1))))
        dark = (reference.colours.max(axis=2) < 2 * STROKE).astype(np.uint8)
        dots = cv2.morphologyEx(dark, cv2.MORPH_OPEN, np.ones((THIN, THIN)))
        drawn |= np.isin(bodies, bodies[drawn & reference.ink]) & (dots == 0)
    left = reference.ink & ~drawn
    if chart.polar:
        # Webs, leaders and shadows are grey.
        left &= reference.tinted
    if chart.categories and not chart.polar:
        left &= ~_brackets(reference, drawn, int(chart.horizontal))
    elif chart.kind == "scatter":
        left &= ~_fits(reference, left)
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(left.astype(np.uint8))
    own = labels[left]
    thick = cv2.erode(left.astype(np.uint8), np.ones((4, 4), np.uint8))[left]
    solid, tinted = (np.bincount(own, flags, count) / boxes[:, 4].clip(1) for flags in (thick, reference.tinted[left]))
    compact = (boxes[:, 2:4].min(axis=1) > 4) & (boxes[:, 2:4].max(axis=1) < 2 * boxes[:, 2:4].min(axis=1))
    compact &= boxes[:, 4] > 0.35 * boxes[:, 2] * boxes[:, 3]
    whole, blots = max(int((reference.ink & drawn).sum()), 10 * LEAST_BLOT), []
    for label in 1 + np.argsort(-boxes[1:, 4])[:MOST_BLOTS]:
        x, y, width, height, size = boxes[label].tolist()
        if size >= LEAST_BLOT:
            region = reference.region(Rect(x, y, x + width, y + height))
            blots.append(Blot(region, size / whole, bool(solid[label] > 0.15 or compact[label]), tinted[label] > 0.5))
    return blots


def _fits(reference: Reference, left: Mask) -> Mask:
    """The room of the lines that run through a cloud of markers. Short level or upright ones may be error bars."""
    em, room = reference.em * reference.zoom, np.zeros(left.shape, np.uint8)
    found = cv2.HoughLinesP(left.astype(np.uint8), 1, np.pi / 360, round(1.5 * em), None, SHORTEST_FIT * em, 1.5 * em)
    for x, y, next_x, next_y in np.reshape([] if found is None else found, (-1, 4)).astype(int).tolist():
        across, down = abs(next_x - x), abs(next_y - y)
        if min(across, down) > THIN or across > 0.4 * left.shape[1]:
            cv2.line(room, (x, y), (next_x, next_y), 1, round(2 * SPILL))
    return np.asarray(room > 0)


def _brackets(reference: Reference, drawn: Mask, along: int) -> Mask:
    """The room of the lines that compare categories, and of their stars. They are grey, and beyond the marks."""
    grey = (reference.contrast > 2 * STROKE) & ~reference.tinted & ~drawn
    strokes, marks = ((one.T[::-1] if along else one) for one in (grey, drawn))
    em, room = round(reference.em * reference.zoom), np.zeros(strokes.shape, bool)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(strokes.astype(np.uint8))
    for label in np.flatnonzero((boxes[:, 2] > SHORTEST_BRACKET * em) & (np.arange(len(boxes)) > 0))[:MOST_BLOTS]:
        x, y, width, height, size = boxes[label].tolist()
        level = (labels[y : y + height, x : x + width] == label).mean(axis=1) > 0.8
        over = marks[: y + int(level.argmax()), x : x + width].any() or not marks[y:, x : x + width].any()
        if 0 < level.sum() <= THIN and size < THIN * (width + 2 * height) and not over:
            room[y : y + height, x : x + width] |= labels[y : y + height, x : x + width] == label
            room[max(y - em, 0) : y, x : x + width] = True
    room = cv2.dilate(room.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    return room[::-1].T if along else room


def undrawn(reference: Reference, chart: Chart) -> list[Point]:
    """The marks, and the ends of error bars, for which the picture shows nothing."""
    width, places = bar_width(reference, chart), []
    for series in (one for one in chart.series if one.marks and chart.kind != "heatmap"):
        kind = chart.kind_of(series)
        if kind == "pie":
            shown = _wedges_shown(reference, chart, series)
        elif kind in ("bar", "histogram", "box") and chart.form != "violin":
            shown = _bodies_shown(reference, chart, series, width)
        else:
            shown = _points_shown(reference, cells_of(reference, series))
        places += [mark.at for mark, drawn in zip(series.marks, shown, strict=True) if not (drawn or mark.stated)]
        places += _undrawn_ends(reference, series)
    return places


def under_legend(reference: Reference, chart: Chart) -> list[Point]:
    """The ends of lines that stop at the legend, short of the other lines' ends. It may hide the rest of them."""
    lines = [one.marks for one in chart.series if chart.kind_of(one) == "line" and len(one.marks) > 1]
    if not (lines and reference.entries):
        return []
    room, reach, places = around(reference.entries), 3 * reference.em, []
    for end, way in ((0, -1), (-1, 1)):
        farthest = max(way * marks[end].at[0] for marks in lines)
        tips = (marks[end].at for marks in lines if way * marks[end].at[0] < farthest - reference.em)
        # Its last vertex may be some way before the legend.
        places += [(x, y) for x, y in tips if room.holds(Rect(x + way * reach, y, x + way * reach, y))]
    return places


def _points_shown(reference: Reference, points: Floats) -> Mask:
    """A marker may be hollow, and a vertex may lie between two dashes."""
    reach = max(reach_of(reference, points), SPILL)
    around = np.linspace(0, 1, 5)[:, None, None] * reach * heading(np.arange(8) * np.pi / 4)
    colours = reference.at(reference.colours, points[:, None, None] + around)
    inside = abs(colours - reference.ground).max(axis=(1, 2, 3)) > STROKE / 2
    return np.asarray(inside | (np.ptp(colours, axis=(1, 2)).max(axis=1) > STROKE / 2))


def _bodies_shown(reference: Reference, chart: Chart, series: Series, width: float) -> Mask:
    """Each has an edge at its end, and one fill from there to its foot."""
    along, ends = int(chart.horizontal), bodies_of(reference, chart, series)
    asides = np.linspace(-0.35, 0.35, 7) * width
    ended = edges_at(reference, ends[:, 1], along, asides).mean(axis=1) > 0.55
    lengths = abs(ends[:, 1] - ends[:, 0]).max(axis=1)
    shares = np.linspace(0.08, 0.92, 12)[:, None, None]
    spots = ends[:, :1, None] * (1 - shares) + ends[:, 1:, None] * shares + asides[:, None] * np.eye(2)[along]
    plain = _is_one_fill(reference.at(reference.colours, spots)) | (lengths < 12 * SPILL) | (chart.kind == "box")
    return np.asarray((ended & plain) | (lengths < SPILL))


def _wedges_shown(reference: Reference, chart: Chart, series: Series) -> Mask:
    assert chart.polar
    radii, shown = np.linspace(0.8, 0.95, 5)[:, None] * chart.polar.radius, []
    for mark in series.marks:
        apex = np.array(mark.apex or chart.polar.centre)
        last, sweep = np.arctan2(*(mark.at - apex)[::-1]), (chart.measured(series, mark) or 0) / 100 * 2 * np.pi
        step = SPILL / reference.zoom / chart.polar.radius
        inner, edge = (
            reference.at(reference.colours, reference.cells(apex + heading(angles)[:, None] * radii))
            for angles in (last - sweep * np.linspace(0.06, 0.94, 12), last + step * np.linspace(-1.5, 1.5, 7))
        )
        ended = np.median(np.ptp(edge, axis=0).max(axis=1)) > FILL or len(series.marks) == 1
        shown.append(ended and (sweep < 12 * step or _is_one_fill(inner[None])[0]))
    return np.array(shown)


def _is_one_fill(colours: Floats) -> Mask:
    """Shapes x steps x samples x 3. A hatch or a gradient does not go from one flat colour to another."""
    steps = np.median(colours, axis=2)
    first, last = steps[:, :3], steps[:, -3:]
    flat = np.maximum(np.ptp(first, axis=1), np.ptp(last, axis=1)).max(axis=1) < FILL / 3
    return np.asarray(~flat | (abs(first[:, 1] - last[:, 1]).max(axis=1) < OTHER_FILL))


def _undrawn_ends(reference: Reference, series: Series) -> Iterator[Point]:
    """A line runs up to each."""
    pairs = [(bar.low, bar.high) for mark in series.marks if (bar := mark.y_error) and bar.low and bar.high]
    if len(pairs) > 2 and is_band(reference, reference.cells(pairs)):
        return
    bars = ((mark, bar) for mark in series.marks[:300] for bar in (mark.x_error, mark.y_error, mark.box) if bar)
    bars = ((mark, bar) for mark, bar in bars if getattr(bar, "printed_low", None) is None)
    for mark, end in ((mark, end) for mark, bar in bars for end in (bar.low, bar.high) if end):
        start, tip = reference.cells([mark.at, end])
        if (length := float(np.hypot(*(tip - start)))) > 2 * SPILL:
            way = (tip - start) / length
            spots = tip - np.linspace(1, min(length / 2, 12), 5)[:, None, None] * way
            across = reference.at(reference.colours, spots + np.arange(-4, 5)[:, None] * way[::-1])
            lined, dark = np.ptp(across, axis=1).max(axis=1) > FILL, across[:, 4].max(axis=1) < 2 * STROKE
            if (lined | dark).mean() < 0.3:
                yield end
