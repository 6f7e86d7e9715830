"""The traces that marks leave where they lie on each other: a gap in a series, a darker disc, a fill that changes."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, permutations

import cv2
import numpy as np

from exchart.core.chart import Chart
from exchart.core.issues import Issue
from exchart.core.record import Floats, Point, point
from exchart.reader.interpret.doubts import place_name
from exchart.reader.polylines import distances_to
from exchart.reader.raster.markers.occlusion import neighbours
from exchart.reader.verify.colours import key_colour
from exchart.reader.verify.laws import pointing
from exchart.reader.verify.reference import FILL, STROKE, THIN, Reference, opened
from exchart.reader.verify.render import LARGEST_MARKER, SPILL, cells_of, is_band, reach_of

# A series that lacks more of the others' x than this share was not measured with them.
LACKING = 0.25
# Two translucent markers are at least so many times as strong as one, and like ones differ by less than that share.
DARKER, EVEN = 1.13, 0.05
MOST_MARKERS = 300
# Levels of 255 by which two places under the same lines differ where they are two fills.
OTHER_FILL = 24
# Cells to each side over which a border is seen to go straight on, and the most by which its slope then changes.
RUN, STRAIGHT = 15, 0.5
# Cells by which a stroke's ink reaches beyond its edge, and how many times as wide as one tick two are.
BLUR, WIDER = 1.2, 1.4
# In roots of their area: dots whose centres are nearer than this overlap, and do not only touch.
OVERLAPPING = 0.7


def overlaps(reference: Reference, chart: Chart) -> Iterator[Issue]:
    courses = [cells_of(reference, one) for one in chart.series[:30] if one.marks]
    found: list[tuple[Point | None, str]] = []
    if (
        chart.kind == "scatter"
        and not (chart.colours or chart.form == "forest")
        and 3 < sum(map(len, courses)) <= MOST_MARKERS
    ):
        found = [
            (_lacking(chart), "a series has no marker {}, where the others have: it may lie under one of them."),
            (_darker(reference, chart, courses), "the marker {} is darker than the others, and may lie on another."),
        ]
    elif chart.kind in ("line", "area") and len(courses) > 1 and min(map(len, courses)) > 1:
        xs = np.arange(max(own[0, 0] for own in courses) + SPILL, min(own[-1, 0] for own in courses) - SPILL)
        tops = np.array([np.interp(xs, *own.T) for own in courses])
        fills = _fills(reference, xs, tops)
        found = [
            (_other_fill(reference, fills), "the fill {} is unlike the rest under the same lines: areas may overlap.")
        ]
        found.append((_other_key(reference, chart, fills), "the fill {} has not the colour of its series' key."))
        if chart.kind == "area":
            text = "an area goes behind another {}, so they may overlap and be no stack."
            found.append((_flat(chart), "a band has no height {}, nor anywhere else: it may lie behind another."))
            found.append((_behind(reference, courses[0], xs, tops), text))
        elif len(fills) == len(tops) and len(reference.keys) < 2:
            text = "the area {} and the others never cross, so they may be a stack."
            found.append((reference.pixel(next(iter(fills.values()))[0, :2]), text))
    if chart.kind == "line":
        found.append((_shared_band(reference, chart), "two bands run together {}, and were not told apart."))
    if chart.form == "survival" and courses:
        cover, pen = _strokes(reference, courses)
        found.append((_unread_tick(reference, chart, cover, pen), "a mark on the curve {} is not in the table."))
        text = "the censoring tick {} touches another or a step, and may hide more."
        found.append((_crowded_tick(reference, chart, cover, pen), text))
    summed_up = any(mark.samples for one in chart.series for mark in one.marks)
    if chart.kind == "scatter" and courses and (chart.colours or chart.form == "dots") and not summed_up:
        found.append((_odd_dot(reference, chart, courses), "dots overlap {}, or one is not in the table."))
    yield from (pointing("marks", text.format(place_name(chart, at)), at) for at, text in found if at)


def _shared_band(reference: Reference, chart: Chart) -> Point | None:
    """Bands of one colour are read as far as that colour goes. Two then have the same edges round different lines."""
    own = (
        [(mark.at, bar.low, bar.high) for mark in one.marks if (bar := mark.y_error) and bar.low and bar.high]
        for one in chart.series[:30]
    )
    bands = [band for one in own if len(one) > 2 and is_band(reference, (band := reference.cells(one))[:, 1:])]
    for one, other in permutations(bands, 2):
        beside = [np.interp(one[:, 0, 0], other[:, 0, 0], ys, np.nan, np.nan) for ys in other[..., 1].T]
        apart = abs(one[..., 1] - np.transpose(beside))
        if (shared := (apart[:, 0] > 2 * SPILL) & (apart[:, 1:].max(axis=1) < SPILL)).any():
            return reference.pixel(one[shared.argmax(), 0])
    return None


def _strokes(reference: Reference, courses: list[Floats]) -> tuple[Floats, float]:
    """How much of each cell the curves' pens cover, without the bands under them, and how wide those pens are."""
    strokes = (reference.contrast - opened(reference.contrast, LARGEST_MARKER, LARGEST_MARKER)).astype(np.float32)
    treads = [(own[1:] + own[:-1])[np.diff(own[:, 0]) > SPILL] / 2 for own in courses]
    across = reference.at(strokes, np.vstack([*treads, [0, 0]])[:, None] + np.outer(np.arange(-3, 4), [0, 1]))
    strength = max(float(np.median(across.max(axis=1))), STROKE)
    # A tick may stand on a gridline.
    drawn = reference.ink | reference.tinted
    return (strokes / strength).clip(0, 1) * drawn, float(np.median(across.sum(axis=1)) / strength)


def _unread_tick(reference: Reference, chart: Chart, cover: Floats, pen: float) -> Point | None:
    """Ink that sticks out from a survival curve, which is drawn again no wider than it is."""
    curves = [cells_of(reference, one) for one in chart.series if len(one.marks) > 1]
    sides = (
        [getattr(mark.y_error, side, None) for mark in one.marks] for one in chart.series for side in ("low", "high")
    )
    limits = [reference.cells(list(filter(None, side))) for side in sides if any(side)]
    ticks = reference.cells(np.reshape([at for one in chart.series for at in one.censored], (-1, 2)))
    arms = [tick + np.outer([-0.8, 0.8], way) * reference.em * reference.zoom for tick in ticks for way in np.eye(2)]
    cells = np.argwhere(cover > 0.5)[:, ::-1] + 0.5
    if not (curves and len(cells)):
        return None
    apart = np.min([distances_to(one, cells) for one in curves], axis=0)
    cells = cells[(apart > pen / 2 + BLUR) & (apart < pen / 2 + BLUR + 1)]
    for line in (*limits, *arms):
        cells = cells[distances_to(line, cells) > pen / 2 + BLUR] if len(line) > 1 and len(cells) else cells
    return reference.pixel(cells[0]) if len(cells) else None


def _crowded_tick(reference: Reference, chart: Chart, cover: Floats, pen: float) -> Point | None:
    """One that touches another or a step, or is wider than the rest."""
    for series in (one for one in chart.series if one.censored):
        ticks, corners = reference.cells(series.censored), cells_of(reference, series)
        steps = corners[1:][abs(np.diff(corners[:, 1])) > 1, 0]
        touching = (abs(ticks[:, :1] - np.append(ticks[:, 0], steps)) < pen + BLUR).sum(axis=1) > 1
        rows = np.array([-1, 1])[:, None, None] * [0, pen / 2 + BLUR] + np.outer(np.arange(-3, 4), [1, 0])
        widths = reference.at(cover, ticks[:, None, None] + rows).sum(axis=2).max(axis=1)
        if (odd := touching | (widths > WIDER * np.median(widths))).any():
            return series.censored[odd.argmax()]
    return None


def _odd_dot(reference: Reference, chart: Chart, courses: list[Floats]) -> Point | None:
    """Where dots are the table, each patch of ink is as large as its dots, and those at most touch."""
    inked = (reference.contrast > FILL).astype(np.uint8)
    _, holes, boxes, _ = cv2.connectedComponentsWithStats(1 - inked, connectivity=4)
    solid = opened(inked | (boxes[:, 2:4].max(axis=1) < LARGEST_MARKER)[holes], THIN, THIN)
    count, patches, boxes, centres = cv2.connectedComponentsWithStats(solid)
    owned, places = [reference.at(patches, one).astype(int) for one in courses], np.vstack(courses)
    dots, sides = np.bincount(np.concatenate(owned), minlength=count), boxes[:, 2:4]
    odd = (dots == 0) & np.isin(np.arange(count), patches[reference.ink])
    # Two rings on each other are hardly larger than one, but have twice its ink.
    amounts = boxes[:, 4] if chart.colours else np.bincount(patches.ravel(), reference.contrast.ravel())
    for own in (one[one > 0] for one in owned if one.any() and not chart.sizes):
        area, amount = (np.median(each[own] / dots[own]) for each in (boxes[:, 4], amounts))
        odd[own] |= amounts[own] > (dots[own] + 0.6) * amount
        odd[own] |= (dots[own] == 1) & (sides[own] > np.median(sides[own], axis=0) + SPILL).any(axis=1)
        odd[np.concatenate(owned)[neighbours(places, OVERLAPPING * np.sqrt(area))[0]]] = True
    return reference.pixel(centres[1 + odd[1:].argmax()]) if odd[1:].any() else None


def _lacking(chart: Chart) -> Point | None:
    """A marker at an x at which a series has none, though it has one at nearly every other."""
    along, own = int(chart.horizontal), [[mark.at for mark in one.marks] for one in chart.series if one.marks]
    places, owners = np.vstack(own), np.repeat(np.arange(len(own)), list(map(len, own)))
    order = np.argsort(places[:, along])
    columns = np.cumsum(np.diff(places[order, along], prepend=-np.inf) > SPILL) - 1
    counts = np.zeros((len(own), columns[-1] + 1), int)
    np.add.at(counts, (owners[order], columns), 1)
    for row in counts if counts.max() == 1 else ():
        if 0 < (row == 0).mean() <= LACKING:
            return point(places[order][columns == row.argmin()][0])
    return None


def _darker(reference: Reference, chart: Chart, courses: list[Floats]) -> Point | None:
    """A marker that is wholly or partly darker than its like, where no other that was read lies on it."""
    discs, cover = [], np.zeros(reference.contrast.shape, np.uint8)
    for series, centres in zip((one for one in chart.series if one.marks), courses, strict=False):
        reach = reach_of(reference, centres)
        radii = [mark.radius * reference.zoom if mark.radius else reach for mark in series.marks]
        discs.append(list(zip(np.floor(centres).astype(int).tolist(), radii, strict=True)))
        for centre, radius in discs[-1]:
            cover[cv2.circle(np.zeros_like(cover), centre, round(radius + SPILL), 1, -1) > 0] += 1
    for own in (one for one in discs if len(one) > 3):
        insides = []
        for centre, radius in own:
            half = max(int(radius - SPILL), 1)
            grid = np.mgrid[-half : half + 1, -half : half + 1].T
            free = (reference.at(cover, grid + centre) == 1) & (np.hypot(*grid.T) <= half)
            insides.append(np.where(free, reference.at(reference.contrast, grid + centre), np.nan))
        levels = np.array([np.nanmedian(one) if np.isfinite(one).any() else np.nan for one in insides])
        usual = np.median(levels[np.isfinite(levels)].tolist() or [0])
        if usual > FILL and (abs(levels / usual - 1) < EVEN).sum() > 0.6 * np.isfinite(levels).sum():
            for (centre, _), inside in zip(own, insides, strict=True):
                dark, seen = (inside > DARKER * usual + 2).astype(np.uint8), np.isfinite(inside).sum()
                if dark.sum() == seen > 4 or cv2.erode(dark, np.ones((4, 4), np.uint8), borderValue=[0]).any():
                    return reference.pixel(centre)
    return None


def _fills(reference: Reference, xs: Floats, tops: Floats) -> dict[frozenset[int], Floats]:
    """The x, y and colour of places under the lines, by the lines that run over them. Empty unless most are filled."""
    order, found = np.argsort(tops, axis=0), defaultdict(list)
    levels = np.take_along_axis(tops, order, axis=0)
    floor = np.minimum(levels[-1] + 8 * SPILL, reference.cells(reference.area[2:])[1] - 0.06 * len(reference.colours))
    levels = np.vstack([levels, floor])
    for rank, column in np.argwhere(np.diff(levels, axis=0)[:, ::4] > 4 * SPILL) * (1, 4):
        ys = np.linspace(levels[rank, column], levels[rank + 1, column], 7)[2:-2]
        found[frozenset(order[: rank + 1, column].tolist())].append(np.column_stack([np.full(3, xs[column]), ys]))
    fills = {
        over: np.hstack([np.array(own)[:, 1], np.median(reference.at(reference.colours, np.array(own)), axis=1)])
        for over, own in found.items()
    }
    contrasts = [abs(own[:, 2:] - reference.ground).max(axis=1) for own in fills.values()]
    return fills if fills and (np.concatenate(contrasts) > FILL).mean() > 0.9 else {}


def _other_fill(reference: Reference, fills: dict[frozenset[int], Floats]) -> Point | None:
    """A gradient only fades, and a hatch or a gridline does not keep another colour for long."""
    for own in (one for one in fills.values() if len(one) > 5):
        inks = own[:, 2:] - reference.ground
        usual = inks[np.linalg.norm(inks[:, None] - inks, axis=2).sum(axis=1).argmin()]
        aside = np.linalg.norm(inks - np.outer(inks @ usual / (usual @ usual + 1), usual), axis=1)
        if (runs := np.convolve(aside > OTHER_FILL, np.ones(5), "same")).max() == 5:
            return reference.pixel(own[runs.argmax(), :2])
    return None


def _other_key(reference: Reference, chart: Chart, fills: dict[frozenset[int], Floats]) -> Point | None:
    """Under one or two translucent areas, the colour is mixed from those of their own keys."""
    keys, names = dict(reference.keys), [one.name for one in chart.series if one.marks]
    if chart.kind != "line" or not (fills and set(names) <= set(keys)):
        return None
    inks = np.nan_to_num([key_colour(reference, keys[name]) - reference.ground for name in names])
    for over, own in ((over, own) for over, own in fills.items() if len(over) < 3 and len(own) > 5):
        ink = np.median(own[:, 2:], axis=0) - reference.ground
        mixes = {frozenset(some): inks[list(some)].T for some in combinations(range(len(inks)), len(over))}
        misfits = {
            some: np.linalg.norm(ink - mix @ np.linalg.lstsq(mix, ink)[0].clip(0)) for some, mix in mixes.items()
        }
        if misfits[over] > min(misfits.values()) + FILL:
            return reference.pixel(own[len(own) // 2, :2])
    return None


def _flat(chart: Chart) -> Point | None:
    for series in (one for one in chart.series if one.marks):
        if all(abs(chart.measured(series, one) or 0) < 3 * (chart.per_pixel(series, one) or 0) for one in series.marks):
            return series.marks[0].at
    return None


def _behind(reference: Reference, course: Floats, xs: Floats, tops: Floats) -> Point | None:
    """Where a band runs out between two values. In a stack it ends at one, where the band under it bends."""
    if len(xs) < 4 * RUN or np.ptp(steps := np.diff(course[:, 0])) < 0.2 * np.median(steps):
        return None
    sizes = tops[:-1] - tops[1:]
    for band, end in np.argwhere(np.diff(sizes[:, RUN:-RUN] > 1)) + np.array([0, RUN]):
        # Borders are rounded where they meet, so the slopes are taken a little way off.
        first, second, third, last = tops[band, end + np.array([-3, -1, 1, 3]) * RUN // 3]
        beside, bend = sizes[band, [end - RUN, end + RUN]], (last - third - second + first) / (2 / 3 * RUN)
        if abs(bend) < STRAIGHT and beside.min() < 1 and beside.max() > 2 * SPILL:
            return reference.pixel((xs[end], tops[band, end]))
    return None
