"""Whether a careful person could read a drawing. It is judged by its truth and its pixels, never by the reader."""

import math
from itertools import combinations, pairwise

import cv2
import numpy as np
from scipy.spatial.distance import cdist, pdist

from exchart.core.chart import Chart
from exchart.core.record import Floats
from exchart.core.words import Role, Word
from exchart.synth.drawing import Drawing
from exchart.synth.places import body_of
from exchart.synth.rulers import RAISED

# Pixels: a marker's size where it is not known, and the least distance at which two marks or two x are told apart.
USUAL_MARKER, APART = 7, 3
# RGB distances at which two areas, and two thin strokes, differ in colour.
AREA_CONTRAST, STROKE_CONTRAST = 30, 55
# Grey levels between a label's ink and its ground.
TEXT_CONTRAST = 50
# Pixels: the least size of a tick label, and of one with a raised power, whose digits are smaller still.
SMALLEST_TICK, SMALLEST_POWER = 7, 10
LATTICE = np.dstack(np.meshgrid(np.linspace(0, 1, 40), np.linspace(0, 1, 9))).reshape(-1, 2)
TICKS = (Role.X_TICK, Role.Y_TICK, Role.RADIAL_TICK)


class IllegibleError(Exception):
    """Its message says why a careful person could not read the chart."""


def layout_flaw(drawing: Drawing, marker_size: float = USUAL_MARKER) -> str:
    """What is wrong with where things lie, or nothing."""
    chart, words = drawing.chart, drawing.words
    along = chart.position_axis
    if along and along.scale == "category" and 0 < len(along.ticks) < len(chart.categories):
        return "some categories have no label"
    if marks_overlap(chart, marker_size):
        return "its marks hide each other"
    if chart.kind == "scatter" and any((np.diff(np.sort(one[:, 0])) < APART).any() for one in places_of(chart)):
        return "two points of a series are too close in x to be put in order"
    if not words:
        return ""
    boxes = np.array([word.corners(0, -0.1 * word.height) for word in words], np.float32)
    if (boxes < -1).any() or (boxes > np.add(drawing.image.shape[1::-1], 1)).any():
        return "a label runs off the picture"
    if boxes_overlap(boxes):
        return "labels overlap"
    if chart.kind != "pie" and marks_are_covered(drawing, marker_size):
        return "text covers a mark"
    if chart.kind == "radar" and sum(not is_crossed(word, drawing) for word in words if word.role in TICKS) < 2:
        return "lines cross nearly every ring label"
    return ""


def tone_flaw(drawing: Drawing) -> str:
    """What is wrong with the picture's colours and detail, as augmentation may leave them, or nothing."""
    least = AREA_CONTRAST if drawing.chart.kind in ("bar", "pie") else STROKE_CONTRAST
    colours, ground = group_colours(drawing)
    if len(colours) and cdist(colours, [ground]).min() < least:
        return "its marks are too faint"
    if len(colours) > 1 and pdist(colours).min() < least:
        return "its series look alike"
    return text_flaw(drawing)


def text_flaw(drawing: Drawing) -> str:
    ticks = [word for word in drawing.words if word.role in (*TICKS, Role.MULTIPLIER)]
    if any(word.height < (SMALLEST_POWER if RAISED.search(word.text) else SMALLEST_TICK) for word in ticks):
        return "a tick label is too small"
    return "a label is too faint" if faintest_label(drawing) < TEXT_CONTRAST else ""


def faintest_label(drawing: Drawing) -> float:
    """Grey levels between ink and ground, beyond what the picture's noise alone would spread over."""
    grey = cv2.cvtColor(drawing.image, cv2.COLOR_RGB2GRAY)
    noise = 4 * float(np.median(cv2.absdiff(grey[::8, 1:], grey[::8, :-1]).astype(np.float32)))
    spreads = [255.0]
    for word in drawing.words:
        if word.role in (*TICKS, Role.RIM, Role.LEGEND, Role.SERIES, Role.MULTIPLIER):
            # Along the line itself, so that the paper around a slanted label does not count.
            first, second, _, fourth = word.corners(0, -0.15 * word.height)
            xs, ys = (first + LATTICE @ np.array([second - first, fourth - first])).astype(int).T
            levels = np.sort(grey[ys.clip(0, len(grey) - 1), xs.clip(0, grey.shape[1] - 1)])
            spreads.append(float(levels[-len(levels) // 30] - levels[len(levels) // 30]))
    return min(spreads) - noise


def places_of(chart: Chart) -> list[Floats]:
    return [np.array([mark.at for mark in series.marks]).reshape(-1, 2) for series in chart.series]


def marks_overlap(chart: Chart, marker_size: float) -> bool:
    """Markers may touch and overlap in part, as long as no centre lies under another marker."""
    if chart.kind not in ("line", "scatter", "radar"):
        return False
    return bool(pdist(np.vstack(places_of(chart))).min(initial=math.inf) < max(0.7 * marker_size, APART))


def boxes_overlap(boxes: Floats) -> bool:
    low, high = boxes.min(axis=1), boxes.max(axis=1)
    near = ((low[:, None] < high) & (low < high[:, None])).all(axis=2)
    pairs = combinations(range(len(boxes)), 2)
    return any(near[i, j] and cv2.intersectConvexConvex(boxes[i], boxes[j])[0] > 1 for i, j in pairs)


def marks_are_covered(drawing: Drawing, marker_size: float) -> bool:
    """By a line of text, or by the legend with its keys.

    Lines lead to a vertex among ring labels or by its name.
    """
    beside = (Role.SERIES, Role.RADIAL_TICK)
    covers = [word.corners(marker_size / 4, marker_size / 4) for word in drawing.words if word.role not in beside]
    legend = [word.corners(0.3 * word.height, 0.3 * word.height) for word in drawing.words if word.role == Role.LEGEND]
    keys = [
        shape.points + side * drawing.text_size for shape in drawing.shapes if shape.kind == "key" for side in (-1, 1)
    ]
    if legend:
        covers.append(np.asarray(cv2.convexHull(np.vstack(legend + keys).astype(np.float32))[:, 0], np.float32))
        bars = [np.linspace(one.points[:2], one.points[:1:-1], 40) for one in drawing.shapes if one.kind == "bar"]
        if bars and holds(covers[-1], np.reshape(bars, (-1, 2))):
            return True
    places = np.vstack(places_of(drawing.chart))
    return any(holds(cover, places) for cover in covers)


def is_crossed(word: Word, drawing: Drawing) -> bool:
    strokes = (pairwise(shape.points) for shape in drawing.shapes if shape.kind == "stroke")
    return any(holds(word.corners(), np.linspace(start, end, 80)) for stroke in strokes for start, end in stroke)


def holds(outline: Floats, places: Floats) -> bool:
    near = places[((places > outline.min(axis=0)) & (places < outline.max(axis=0))).all(axis=1)]
    return any(cv2.pointPolygonTest(outline.astype(np.float32), at, False) > 0 for at in near.tolist())


def group_colours(drawing: Drawing) -> tuple[Floats, Floats]:
    """The colour of each series or wedge as the picture has it, and that of the ground behind them."""
    chart, image = drawing.chart, drawing.image
    ground = np.median(image[::12, ::12], axis=(0, 1)) if chart.kind not in ("bar", "pie") else image[2, 2]

    def colour_at(at: Floats, is_area: bool) -> Floats:
        (x, y), reach = at.astype(int), 1 if is_area else 6
        patch = image[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1].reshape(-1, 3)
        inked = patch if is_area else patch[np.argsort(np.square(patch - ground).sum(axis=1))[-6:]]
        return np.asarray(np.median(inked, axis=0))

    groups: dict[int, list[Floats]] = {}
    for index, series in enumerate(chart.series):
        for mark in series.marks:
            at, depth = body_of(chart, series, mark)
            if chart.kind not in ("bar", "pie") or depth > 2 * APART:
                group = mark.category or 0 if chart.kind == "pie" else index
                groups.setdefault(group, []).append(colour_at(at, chart.kind in ("bar", "pie")))
    for stroke in (shape for shape in drawing.shapes if shape.kind == "stroke" and len(shape.points) > 1):
        # Between the vertices, where spokes and axes are not mistaken for it. Dashes leave half of it blank.
        legs = np.linspace(stroke.points[:-1], stroke.points[1:], 14)[1:-1].reshape(-1, 2)
        xs, ys = legs.astype(int).clip(0, np.subtract(image.shape[1::-1], 1)).T
        groups[stroke.group] = list(
            image[ys, xs][np.argsort(np.square(image[ys, xs] - ground).sum(axis=1))[-len(xs) // 3 :]]
        )
    return np.array([np.median(own, axis=0) for own in groups.values()]), np.asarray(ground, float)
