"""Markers: scattered, on fitted lines, joined into time courses, over categories, or of many sizes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from exchart.core.chart import Mark, Series
from exchart.core.record import Floats, Indices, point
from exchart.core.words import Role
from exchart.synth.chance import between, log_uniform, often, pick
from exchart.synth.drawing import NO_GROUP
from exchart.synth.glyphs import Glyph, draw_glyph
from exchart.synth.journal.curves import draw_path
from exchart.synth.journal.panel import Panel, Whiskers
from exchart.synth.journal.trends import cloud, sampling_times, trends, wanderings
from exchart.synth.mpl.canvas import Paint
from exchart.synth.mpl.pens import DASHES
from exchart.synth.style import grey

Run = tuple[Floats, Floats]


def draw_cloud(panel: Panel) -> list[Series]:
    rng, count = panel.rng, len(panel.names)
    most = pick(rng, [12, 40, 90, 320, 1200], [3, 5, 2.5, 0.6 * (panel.canvas.style.marker_size < 10), 0.15])
    if most > 1000:
        panel.looks = [replace(look, glyph=replace(look.glyph, size=4, stroke=0.8)) for look in panel.looks]
    runs = cloud(rng, [between(rng, max(3, most // count // 3), max(4, most // count)) for _ in range(count)])
    if often(rng, 0.5):
        degree, pooled, banded = pick(rng, [1, 2], [4, 1]), often(rng, 0.4), often(rng, 0.2)
        for group, (xs, ys) in enumerate([tuple(np.hstack(runs))] if pooled else runs):
            if len(np.unique(xs)) > 2:
                first, last = pick(rng, [(0.0, 1.0), (float(xs.min()), float(xs.max()))])
                along = np.linspace(first, last, 30)
                draw_fit(panel, along, np.polyval(np.polyfit(xs, ys, degree), along), panel.looks[group].line, banded)
    return draw_markers(panel, runs, errors=0.28 * (most < 50))


def draw_fitted(panel: Panel) -> list[Series]:
    """A few points on or near each fitted curve, often over a part of the axis only."""
    rng, fine = panel.rng, np.linspace(0, 1, 60)
    curves, scatter, shared = trends(rng, len(panel.names), fine), log_uniform(rng, 0.004, 0.05), often(rng, 0.5)
    if often(rng, 0.4):
        curves = np.linspace(curves.max(axis=1), curves.min(axis=1), len(fine)).T
    times, runs, unfitted = sampling_times(rng, 22), [], often(rng, 0.15)
    for group, curve in enumerate(curves):
        xs = (
            times
            if shared
            else np.sort(rng.uniform(rng.uniform(0.02, 0.4), rng.uniform(0.6, 0.98), between(rng, 3, 16)))
        )
        runs.append((xs, (np.interp(xs, fine, curve) + rng.normal(0, scatter, len(xs))).clip(0, 0.98)))
        part = (fine > xs[0] - rng.uniform(0, 0.1)) & (fine < xs[-1] + rng.uniform(0, 0.1))
        if not unfitted:
            draw_fit(panel, fine[part], curve[part], panel.looks[group].line, banded=False)
    return draw_markers(panel, runs, errors=0.45 if shared else 0.3)


def draw_fit(panel: Panel, xs: Floats, ys: Floats, paint: Paint, banded: bool) -> None:
    def stroke(own: Floats, pen: Paint) -> None:
        if (inside := (own > 0) & (own < 1)).sum() > 1:
            panel.stroke(panel.frame.at(xs, np.where(inside, own, np.nan)), pen)

    spread = panel.rng.uniform(0.03, 0.1) * np.hypot(1, 4 * (xs - 0.5))
    if banded and often(panel.rng, 0.5):
        outline = panel.frame.at(np.r_[xs, xs[::-1]], np.r_[ys + spread, (ys - spread)[::-1]].clip(0, 1))
        panel.canvas.polygon(outline, Paint(paint.edge, opacity=panel.rng.uniform(0.1, 0.3)))
    elif banded:
        pen = replace(paint, dashes=pick(panel.rng, [(), *DASHES]))
        stroke(ys + spread, pen)
        stroke(ys - spread, pen)
    stroke(ys, replace(paint, width=paint.width * panel.rng.uniform(0.7, 1.6)))


def draw_course(panel: Panel) -> list[Series]:
    rng, frame, count = panel.rng, panel.frame, len(panel.names)
    length = len(frame.data.categories)
    xs = (
        frame.slots(range(length))
        if length
        else sampling_times(rng, int(frame.plot.width / panel.looks[0].glyph.size / 1.1))
    )
    if often(rng, 0.6 if length or len(xs) > 15 else 0.25):
        rows = wanderings(rng, count, len(xs))
    else:
        rows = (trends(rng, count, xs - xs[0]) + rng.normal(0, rng.uniform(0, 0.035), (count, len(xs)))).clip(0, 0.97)
    if often(rng, 0.07):
        fine = np.linspace(0, 1, 40)
        draw_fit(panel, fine, np.polyval(np.polyfit(xs, rows[0], 2), fine), panel.looks[-1].line, banded=False)
    kept: list[Indices] = [np.arange(between(rng, 0, len(xs) // 3) * often(rng, 0.12), len(xs)) for _ in rows]
    dodge = rng.uniform(0.008, 0.02) * often(rng, 0.1) * (xs[0] > 0.03 and xs[-1] < 0.97)
    runs = [
        (xs[own] + dodge * (i - (count - 1) / 2), row[own]) for i, (row, own) in enumerate(zip(rows, kept, strict=True))
    ]
    marked = count - (count > 1 and often(rng, 0.5 if frame.y2 else 0.15))
    errors, categories = 0.5 if len(xs) < 20 else 0.2, kept if length else None
    series = draw_markers(panel, runs[:marked], errors, joined=True, categories=categories)
    if marked < count:
        panel.samples = ["both" if index < marked else "line" for index in range(count)]
        series.append(draw_path(panel, marked, frame.at(*runs[-1]), kept[-1] if length else None))
    return series


def draw_dots(panel: Panel) -> list[Series]:
    count, indices = len(panel.names), np.arange(len(panel.frame.data.categories))
    dodge = panel.rng.uniform(0.3, 0.7) / count
    runs = [
        (panel.frame.slots(indices + dodge * (i - (count - 1) / 2)), panel.rng.uniform(0.15, 0.85, len(indices)))
        for i in range(count)
    ]
    return draw_markers(panel, runs, errors=0.9, categories=[indices] * count, roomy=len(indices) * count < 10)


def draw_bubbles(panel: Panel) -> list[Series]:
    rng, series, opacity = panel.rng, [], pick(panel.rng, [1, 0.7, 0.5])
    largest, fill = rng.uniform(20, 55), pick(rng, ["solid", "hollow"], [3, 1])
    for group, (xs, ys) in enumerate(cloud(rng, [between(rng, 4, 12) for _ in panel.names])):
        places, sizes = (
            panel.frame.at(0.05 + 0.9 * xs, 0.07 + 0.9 * ys),
            np.sort(largest * rng.uniform(0.02, 1, len(xs)) ** 0.7)[::-1] + 3,
        )
        glyph = replace(panel.looks[group].glyph, shape="circle", fill=fill, ground=None, opacity=opacity)
        glyph = glyph if panel.canvas.style.colours else replace(glyph, colour=grey(0.35 * group))
        panel.looks[group] = replace(panel.looks[group], glyph=glyph)
        for at, size in zip(places, sizes, strict=True):
            draw_glyph(panel.canvas, at, replace(glyph, size=size))
        panel.canvas.note("markers", group, places)
        panel.ink += [places + sizes[:, None] / 2 * way for way in ((1, 0), (-1, 0), (0, 1), (0, -1))]
        series.append(
            Series(marks=tuple(Mark(at=point(at), radius=size / 2) for at, size in zip(places, sizes, strict=True)))
        )
    draw_sizes(panel, largest * 0.9, replace(glyph, colour=panel.canvas.style.ink))
    return series


def draw_sizes(panel: Panel, largest: float, glyph: Glyph) -> None:
    """A legend of graded bubbles, where there is room for it."""
    size, count, step = panel.frame.size * 0.9, between(panel.rng, 3, 4), pick(panel.rng, [1, 5, 10, 25, 100])
    widths = largest * np.sqrt(np.arange(1, count + 1) / count)
    pitches = np.maximum(widths + 3, 1.3 * size)
    if corner := panel.free_place(largest + 2.5 * size, pitches.sum()):
        for index, y in enumerate(corner[1] + np.cumsum(pitches) - pitches / 2):
            at = (corner[0] + largest / 2, y)
            draw_glyph(panel.canvas, at, replace(glyph, size=widths[index]))
            panel.canvas.note("key", NO_GROUP, at)
            beside = (corner[0] + largest + size / 2, y)
            panel.canvas.text(str(step * (index + 1)), beside, size, Role.LEGEND, (0, 0.5), anchor=at)
        panel.sizes = tuple((width / 2, float(step * index)) for index, width in enumerate(widths, 1))


def draw_markers(
    panel: Panel,
    runs: Sequence[Run],
    errors: float,
    joined: bool = False,
    categories: Sequence[Indices] | None = None,
    first: int = 0,
    roomy: bool = False,
) -> list[Series]:
    """`errors` is how often they have error bars, and `first` the group of the first run.

    Where a plot is `roomy`, the error bars and their caps may be long.
    """
    rng, frame, canvas = panel.rng, panel.frame, panel.canvas
    runs = [(frame.clear_of_breaks(xs, frame.position), frame.clear_of_breaks(ys, frame.value)) for xs, ys in runs]
    roomy = roomy and often(rng, 0.6)
    whiskers = Whiskers(panel, canvas.style.marker_size * (0.9 + roomy), wide=True) if often(rng, errors) else None
    sides = pick(rng, ["both", "up", "apart"], [6, 2.5, 1.5 * (len(runs) == 2)])
    sideways, reach = not joined and categories is None and often(rng, 0.4), log_uniform(rng, 0.03, 0.26)
    reach = rng.uniform(0.12, 0.35) if roomy else reach
    gap = canvas.style.marker_size * often(rng, 0.1)
    series, lowest = [], int(np.argmin([ys.mean() for _, ys in runs]))
    for index, (xs, ys) in enumerate(runs):
        look, places = panel.looks[first + index], frame.at(xs, ys)
        if joined:
            draw_joints(panel, places, first + index, gap)
        marks = [
            Mark(at=point(at), category=None if categories is None else int(categories[index][i]))
            for i, at in enumerate(places)
        ]
        wanted = (sides == "both" or (sides == "apart" and index == lowest), sides != "apart" or index != lowest)
        for i, (x, y) in enumerate(zip(xs, ys, strict=True)) if whiskers else ():
            assert whiskers
            spans = (
                reach
                * rng.uniform(0.25, 1.2)
                * (0.4 + y)
                * np.array([-1, pick(rng, [1, rng.uniform(0.5, 1.8)], [5, 1])])
            )
            pen, hidden = Paint(None, look.glyph.colour), look.glyph.size / 2
            ends = [
                end if own else None
                for end, own in zip(frame.at(x, (y + spans).clip(0.004, 0.996)), wanted, strict=True)
            ]
            found = {"x_error" if frame.data.horizontal else "y_error": whiskers.draw(places[i], ends, pen, hidden)}
            if sideways:
                found["x_error"] = whiskers.draw(
                    places[i], list(frame.at((x + spans * 0.7).clip(0.004, 0.996), y)), pen, hidden
                )
            marks[i] = marks[i].but(**found)
        series.append(Series(marks=tuple(marks)))
    for group, one in enumerate(series, first):
        places = np.array([mark.at for mark in one.marks])
        for at in places:
            draw_glyph(canvas, at, panel.looks[group].glyph)
        canvas.note("markers", group, places)
        panel.ink.append(places)
    return series


def draw_joints(panel: Panel, places: Floats, group: int, gap: float) -> None:
    """The line through the markers, which may stop short of each."""
    # Slow to load, and few figures need it.
    from scipy.interpolate import PchipInterpolator

    paint, path = panel.looks[group].line, places
    if not gap and (np.diff(places[:, 0]) > 0).all() and often(panel.rng, 0.12):
        xs = np.unique(np.r_[np.linspace(places[0, 0], places[-1, 0], 70), places[:, 0]])
        path = np.column_stack([xs, PchipInterpolator(*places.T)(xs)])
    for start, end in pairwise(places) if gap else ():
        if (length := np.linalg.norm(end - start)) > 2 * gap:
            panel.stroke([start + (end - start) * gap / length, end - (end - start) * gap / length], paint)
    if not gap:
        panel.stroke(path, paint)
    panel.canvas.note("stroke", group if panel.looks[0].line != panel.looks[1].line else NO_GROUP, path)
