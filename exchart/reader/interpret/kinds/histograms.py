"""Histograms: bars that touch, over numbers."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from exchart.reader.interpret.axes.slots import distinct, nearest_of
from exchart.reader.interpret.kinds.bars import Bars
from exchart.reader.interpret.plot import Plot, Trace, pixel
from exchart.reader.polylines import is_rectilinear
from exchart.reader.scene import STRAIGHT

_COUNTS = re.compile(r"count|frequen|density|events|entries|number|^N\b|#", re.I)


def is_histogram(plot: Plot, found: Bars) -> bool:
    """Unless each bar, or each group of them, has a label under its middle."""
    side, width = plot.sides[found.along], found.width
    sides = np.array(sorted({(round(bar.low, 1), round(bar.high, 1)) for bar in found.bars}))
    if not (side.axis and side.row) or side.axis.scale == "date" or len(sides) < 3:
        return False
    gaps = sides[1:, 0] - sides[:-1, 1]
    narrow = (gaps > 0.15 * width + 1) & (gaps < 0.85 * width)
    if (gaps < 0.15 * width + 1).mean() < 0.5 or narrow.mean() > 0.1:
        return False
    labels = side.row.places[(side.row.places > sides.min()) & (side.row.places < sides.max())]
    runs = np.split(sides, np.flatnonzero(gaps > 0.15 * width + 1) + 1)
    middles = np.array([(run.min() + run.max()) / 2 for run in runs])
    paints = {bar.shape.style for bar in found.bars}
    if len(paints) > 1 and len(sides) == len(found.bars) == len(paints) * len(runs):
        return False
    if len(runs) == len(labels) > 1 and abs(middles - labels).max() < 0.4 * width:
        return False
    if len(paints) > 1 and len(labels) * len(paints) == len(sides):
        return False
    under = abs(labels[:, None] - sides.mean(axis=1)).min(axis=1, initial=np.inf) < 0.1 * width
    return not (under.all() and (len(labels) >= len(sides) or np.median(gaps) > 0.05 * width))


def as_bins(trace: Trace, found: Bars) -> Trace:
    """With each bar's edges, and the empty bins between the bars if all are as wide."""
    along, places = found.along, trace.points[:, found.along]
    columns = distinct(np.array([bar.place for bar in found.bars]), 0.1 * found.width)
    widths = {nearest_of(np.array([bar.place]), columns)[0]: bar.width for bar in found.bars}
    own = np.array([widths[index] for index in nearest_of(places, columns)])
    levels, more = trace.points[:, 1 - along], trace.more
    if len(places) > 1 and np.diff(places).min() > 0.5 and np.ptp(own) < 0.03 * found.width + 1:
        pitch = float(np.diff(places).min())
        pitch = pitch if pitch < 1.2 * found.width + 1 else float(np.median(own))
        counts = np.cumsum([0, *np.round(np.diff(places) / pitch)]).astype(int)
        if counts[-1] and len(set(counts.tolist())) == len(counts):
            pitch, levels = np.ptp(places) / counts[-1], np.full(counts[-1] + 1, found.base)
            levels[counts] = trace.points[:, 1 - along]
            places, own = places[0] + pitch * np.arange(len(levels)), np.full(len(levels), pitch)
            more = {int(counts[index]): fields for index, fields in more.items()}
    points = np.array([pixel(along, place, level) for place, level in zip(places, levels, strict=True)])
    bins = replace(trace, kind="histogram", points=points, more=more)
    for index, (place, level, width) in enumerate(zip(places, levels, own, strict=True)):
        bins.add(index, edges=(pixel(along, place - width / 2, level), pixel(along, place + width / 2, level)))
    return bins


def outline_as_bins(plot: Plot, line: Trace) -> Trace:
    """Steps are a histogram if they rise from the axis and come back to it, or if the axis counts something."""
    axis, points = plot.sides[1].axis, line.points
    if line.kind != "line" or line.look.marker or line.stands_for or not axis or len(points) < 9:
        return line
    floor = axis.pixel_of(0)[1] if axis.scale == "linear" else plot.area.bottom
    grounded = points[:, 1] > min(floor, plot.area.bottom) - plot.slack
    # It may be closed along the axis.
    backwards = np.diff(points[:, 0]) < -STRAIGHT
    if not (grounded[1:] & grounded[:-1])[backwards].all() or not is_rectilinear(points, STRAIGHT):
        return line
    points = points[: int(points[:, 0].argmax()) + 1]
    levels = points[1:, 1][np.diff(points[:, 0]) > STRAIGHT]
    peaked = len(levels) > 2 and np.diff(levels).min() < -1 < 1 < np.diff(levels).max()
    counted = (grounded[0] and grounded[-1]) or (peaked and _COUNTS.search(axis.title))
    if not counted or len(distinct(levels, 1)) < 3:
        return line
    bins = steps_as_bins(replace(line, kind="area", points=points))
    widths = [own["edges"][1][0] - own["edges"][0][0] for own in bins.more.values() if "edges" in own]
    return bins if widths and np.ptp(widths) < 0.05 * max(widths) + STRAIGHT else line


def steps_as_bins(area: Trace) -> Trace:
    """A histogram may be drawn as one filled outline. Any other area stays as it is."""
    (xs, levels), widths = area.points.T, np.diff(area.points[:, 0])
    tops = np.flatnonzero(widths > STRAIGHT)
    if area.kind != "area" or area.more or len(tops) < 3 or not is_rectilinear(area.points, STRAIGHT):
        return area
    # Neighbours that are as high as each other may share one leg.
    counts = widths[tops] / widths[tops].min()
    counts = counts.round().astype(int) if abs(counts / counts.round() - 1).max() < 0.025 else np.ones(len(tops), int)
    edges = [
        ((low, float(levels[top])), (high, float(levels[top])))
        for top, count in zip(tops, counts, strict=True)
        for low, high in pairwise(np.linspace(xs[top], xs[top + 1], count + 1).tolist())
    ]
    more = {index: {"edges": own} for index, own in enumerate(edges)}
    return replace(area, kind="histogram", points=np.mean(edges, axis=1), more=more)
