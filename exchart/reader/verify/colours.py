"""Whether the marks of a series have one colour, and whether it is that of their name's key."""

from collections.abc import Iterator

import numpy as np

from exchart.core.chart import Chart, Series
from exchart.core.record import Floats, Point, heading
from exchart.core.rects import Rect
from exchart.reader.verify.reference import STROKE, Reference
from exchart.reader.verify.render import SPILL, bar_width, bodies_of, cells_of, reach_of

# Levels of 255 by which another colour must fit better than its own.
CLEARLY = 45


def mark_colours(reference: Reference, chart: Chart, series: Series, width: float) -> Floats:
    """That of each bar's fill, or of the strongest ink at each point."""
    if chart.kind_of(series) in ("bar", "histogram", "box"):
        ends, shares = bodies_of(reference, chart, series), np.linspace(0.15, 0.85, 5)[:, None, None]
        asides = min(SPILL, width / 5) * np.array([[-1], [1]]) * np.eye(2)[int(chart.horizontal)]
        spots = ends[:, :1, None] * (1 - shares) + ends[:, 1:, None] * shares + asides
        colours = np.median(reference.at(reference.colours, spots), axis=(1, 2))
        return np.where(abs(ends[:, 1] - ends[:, 0]).max(axis=1, keepdims=True) > 2 * SPILL, colours, np.nan)
    points = cells_of(reference, series)
    rays = heading(np.arange(8) * np.pi / 4)[:, None] * np.linspace(0, max(reach_of(reference, points), 1), 4)[:, None]
    colours = reference.at(reference.colours, points[:, None, None] + rays)
    strongest = abs(colours - reference.ground).max(axis=3).argmax(axis=2)[..., None, None]
    return np.asarray(np.median(np.take_along_axis(colours, strongest, axis=2)[:, :, 0], axis=1))


def key_colour(reference: Reference, key: Rect) -> Floats:
    """That of its strongest ink, or nan."""
    left, top, right, bottom = (max(round(side), 0) for side in key.grown(1))
    colours = reference.picture[top:bottom, left:right].reshape(-1, 3).astype(float)
    contrast = abs(colours - reference.ground).max(axis=1, initial=0)
    if contrast.max(initial=0) < STROKE / 2:
        return np.full(3, np.nan)
    inked = colours[contrast > STROKE / 4]
    return np.asarray(
        np.median(inked if len(inked) > 0.7 * len(colours) else colours[contrast > 0.7 * contrast.max()], 0)
    )


def unlikeness(reference: Reference, colours: Floats, others: Floats) -> Floats:
    """From each colour to each of the others. A thin stroke is a paler shade of its own, which counts little."""
    first, second = (one - reference.ground for one in (colours, others))
    strengths = [np.linalg.norm(one, axis=1, keepdims=True) + 1e-6 for one in (first, second)]
    hues = np.linalg.norm((first / strengths[0])[:, None] - second / strengths[1], axis=2)
    return np.asarray(hues * np.minimum(strengths[0], strengths[1].T) + 0.25 * abs(strengths[0] - strengths[1].T))


def colours_of(reference: Reference, chart: Chart) -> dict[int, Floats]:
    """The colours of the marks of each series that shows any, by its index."""
    if len(chart.series) < 2 or chart.kind in ("pie", "heatmap", "area"):
        return {}
    width = bar_width(reference, chart)
    own = {i: mark_colours(reference, chart, one, width) for i, one in enumerate(chart.series[:30]) if one.marks}
    return {index: colours for index, colours in own.items() if np.isfinite(colours).any()}


def miscoloured(reference: Reference, chart: Chart, colours: dict[int, Floats]) -> Iterator[Point]:
    """The marks that have another series' colour, where no mark of that series lies on them."""
    if len(colours) < 2:
        return
    usual = np.array([np.nanmedian(own, axis=0) for own in colours.values()])
    for row, (index, own) in enumerate(colours.items()):
        apart, marks = np.nan_to_num(unlikeness(reference, own, usual)), chart.series[index].marks
        for stray in np.flatnonzero(apart[:, row] > apart.min(axis=1) + CLEARLY)[:50].tolist():
            other = chart.series[list(colours)[int(apart[stray].argmin())]]
            gaps = np.hypot(*(cells_of(reference, other) - reference.cells(marks[stray].at)).T)
            if gaps.min() > 3 * SPILL or chart.kind_of(other) == "bar":
                yield marks[stray].at


def misnamed(reference: Reference, chart: Chart, colours: dict[int, Floats]) -> Iterator[tuple[str, Rect]]:
    """The keys of two series that would each fit the other clearly better."""
    keys = dict(reference.keys)
    named = [index for index in colours if chart.series[index].name in keys]
    if len(named) < 2:
        return
    usual = np.array([np.nanmedian(colours[index], axis=0) for index in named])
    names = [chart.series[index].name for index in named]
    apart = np.nan_to_num(unlikeness(reference, usual, np.array([key_colour(reference, keys[name]) for name in names])))
    gains = np.diag(apart) + np.diag(apart)[:, None] - apart - apart.T
    yield from ((name, keys[name]) for name, own in zip(names, gains, strict=True) if own.max() > CLEARLY)
