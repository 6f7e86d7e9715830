"""What a table may lack though little ink is left over: a series that is thin or pale, a narrow peak, a median."""

from collections.abc import Iterator

import cv2
import numpy as np

from exchart.core.chart import Chart
from exchart.core.issues import Issue
from exchart.core.record import Floats, Point
from exchart.reader.interpret.doubts import place_name
from exchart.reader.polylines import distances_to
from exchart.reader.raster.network.maps import runs_of
from exchart.reader.verify.laws import pointing
from exchart.reader.verify.reference import FILL, STROKE, THIN, Mask, Reference, opened
from exchart.reader.verify.render import SPILL, bar_width, bodies_of, cells_of, rendered

# What is left over at this share of the categories is a series.
MOST = 0.75
# Levels of 255 by which the palest bar differs from the ground.
PALEST = 5
# The share of the plot's height from which an upright stroke may have passed for a gridline.
TALL = 0.4
# The share by which the steps between the dots of a line differ, and the fewest that show it.
EVEN, FEWEST_DOTS = 0.08, 15


def omissions(reference: Reference, chart: Chart) -> Iterator[Issue]:
    found = [
        (_peak(reference, chart), "an upright line starts on the curve {}, and may be a peak of it."),
        (_lost_median(reference, chart), "the box {} has its median on its edge, and other lines inside."),
        (_dotted_line(chart), "the markers from the one {} on are evenly spaced, like the dots of a line."),
    ]
    yield from (pointing("marks", text.format(place_name(chart, at)), at) for at, text in found if at)
    if chart.kind in ("bar", "line") and len(chart.categories) > 2 and (axis := chart.position_axis):
        along, drawn = int(chart.horizontal), rendered(reference, chart)
        places = np.sort(reference.cells([axis.pixel_of(index) for index in range(len(chart.categories))])[:, along])
        for find, what in ((_other_bars, "bars like the one {} are"), (_other_line, "the line {} is")):
            if at := find(reference, chart, drawn, places):
                yield pointing("unexplained ink", f"{what.format(place_name(chart, at))} not in the table.", at)


def _upright(chart: Chart, cells: Mask) -> Mask:
    """With the categories across, and the axis that bars stand on at the bottom."""
    return cells.T[::-1] if chart.horizontal else cells


def _pixel(reference: Reference, chart: Chart, column: float, row: float) -> Point:
    return reference.pixel((reference.colours.shape[1] - row, column) if chart.horizontal else (column, row))


def _other_bars(reference: Reference, chart: Chart, drawn: Mask, places: Floats) -> Point | None:
    """Dots or a pale fill that stand on the axis in most categories. A shaded period reaches the top."""
    em, pitch = max(round(reference.em * reference.zoom), 1), float(np.median(np.diff(places)))
    pale = opened((reference.contrast > PALEST).astype(np.uint8), THIN + 2, THIN + 2) > 0
    left = _upright(chart, (reference.ink | pale) & ~drawn)
    feet = left[-7 * em // 2 : -em].any(axis=0) & ~_upright(chart, pale)[em : 2 * em].all(axis=0)
    # The gaps between dots are closed, but not those between bars.
    runs = runs_of(opened((~np.atleast_2d(feet)).astype(np.uint8), int(min(0.15 * pitch, 2 * em)) | 1, 1)[0] == 0)
    widths, least = np.diff(runs)[:, 0], max(0.4 * bar_width(reference, chart), 0.15 * pitch, 2 * SPILL)
    bars = runs[(widths > least) & (widths < pitch)].mean(axis=1)
    owners = set(abs(bars[:, None] - places).argmin(axis=1).tolist())
    return _pixel(reference, chart, bars[0], len(left) - 2 * em) if len(owners) >= max(MOST * len(places), 3) else None


def _other_line(reference: Reference, chart: Chart, drawn: Mask, places: Floats) -> Point | None:
    """A stroke that passes most gaps between bars, and is neither level nor a straight fit."""
    if chart.kind != "bar" or len(places) < 4 or any(mark.samples for one in chart.series for mark in one.marks):
        return None
    left = _upright(chart, reference.ink & ~drawn)
    spots = (places[:-1] + np.outer([0.5, 0.15, 0.85], np.diff(places))).clip(0, left.shape[1] - 1).astype(int)
    # Narrow gaps between bars may hide some of it. Brackets and gridlines are grey, so less of a coloured one will do.
    inked, tinted = (own[:, spots[0]].any(axis=0).sum() for own in (left, left & _upright(chart, reference.tinted)))
    if inked < max(MOST * spots.shape[1], 3) and tinted < max(spots.shape[1] / 2, 3):
        return None
    # A zigzag may pass the gaps in a straight row, so it is also looked for beside its vertices.
    passed = np.array([(x, np.flatnonzero(left[:, x]).mean()) for x in spots.ravel() if left[:, x].any()])
    misses = passed[:, 1] - np.polyval(np.polyfit(passed[:, 0], passed[:, 1], 1), passed[:, 0])
    return _pixel(reference, chart, *passed[0]) if abs(misses).max() > 2 * SPILL else None


def _peak(reference: Reference, chart: Chart) -> Point | None:
    """A rule goes on to the other side of the curve, and a gridline has its like at other ticks."""
    lines = [cells_of(reference, one) for one in chart.series if chart.kind_of(one) == "line" and len(one.marks) > 1]
    if not (lines and chart.x) or chart.has_error_bars:
        return None
    left = (reference.contrast > STROKE) & ~rendered(reference, chart)
    boxes = cv2.connectedComponentsWithStats(opened(left.astype(np.uint8), 1, round(TALL * len(left)) | 1))[2][1:]
    ticks = reference.cells([reference.area[:2], reference.area[2:], *(tick.at for tick in chart.x.ticks)])[:, 0]
    near = abs(boxes[:, :1] + boxes[:, 2:3] / 2 - ticks) < 1.5 * SPILL
    ruled = near[:, :2].any(axis=1)
    if (ticked := near.any(axis=1) & ~ruled).sum() > 1:
        inks = np.array([np.median(reference.contrast[y : y + h, x : x + w].sum(axis=1)) for x, y, w, h, _ in boxes])
        ruled |= ticked & (inks < 1.5 * np.median(inks[ticked]))
    floor = reference.cells(reference.area[2:])[1] - SPILL
    for x, y, width, height, _ in boxes[~ruled & (boxes[:, 2] < THIN)].tolist():
        middle = x + width / 2
        for line in (one for one in lines if one[0, 0] < middle < one[-1, 0]):
            foot = np.array([middle, np.interp(middle, line[:, 0], line[:, 1])])
            # A steep flank runs beside it for a while, to both sides of its foot.
            beyond = foot + np.outer(np.arange(2, 12), [0, SPILL])
            beyond = beyond[(beyond[:, 1] < floor) | (np.arange(len(beyond)) < 3)]
            reaches = foot[1] > y + height and distances_to(line, np.array([(middle, y + height)]))[0] < 6 * SPILL
            if reaches and reference.at(reference.contrast, beyond).min() < FILL:
                return reference.pixel(foot)
    return None


def _lost_median(reference: Reference, chart: Chart) -> Point | None:
    """Under a heavy hatch, a side of the box or its median is easily taken for the other."""
    along = int(chart.horizontal)
    for series in (one for one in chart.series if chart.kind_of(one) == "box" and one.marks):
        asides = np.linspace(-0.35, 0.35, 15)[:, None] * bar_width(reference, chart) * np.eye(2)[along]
        for mark, ends in zip(series.marks, bodies_of(reference, chart, series), strict=True):
            apart = abs(ends - reference.cells(mark.at))[:, 1 - along]
            if apart.min() < SPILL and apart.max() > 4 * SPILL:
                rows = np.linspace(ends[0], ends[1], int(apart.max()))[4:-4, None]
                inside = reference.at(reference.contrast, rows + asides)
                if (abs(inside - np.median(inside)) > STROKE).mean(axis=1).max() > 0.4:
                    return mark.at
    return None


def _dotted_line(chart: Chart) -> Point | None:
    """Its dots are in even steps along it, and data are in even steps of x or of y, if of anything."""
    for series in (one for one in chart.series if chart.kind == "scatter" and len(one.marks) > FEWEST_DOTS):
        steps = abs(np.diff(sorted(mark.at for mark in series.marks), axis=0))
        along, across, down = (
            np.percentile(abs(own - np.median(own)), 85) / (np.median(own) + 1)
            for own in (np.hypot(*steps.T), *steps.T)
        )
        if along < EVEN and min(across, down) > along + EVEN:
            return series.marks[0].at
    return None
