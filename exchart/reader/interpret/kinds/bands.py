"""Confidence bands: a shaded region round a line, or a pair of thin lines at its sides."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np

from exchart.core.marks import ErrorBar
from exchart.core.record import Floats
from exchart.core.styles import Colour
from exchart.reader.interpret.kinds.areas import Region, region_of
from exchart.reader.interpret.looks import hue_of, is_grey, same_colour
from exchart.reader.interpret.names import SAME_HUE, keys_for
from exchart.reader.interpret.plot import Plot, Trace
from exchart.reader.scene import Shape, box_of

INTERVAL = re.compile(
    r"\b(CI|CL|CrI|SD|SEM?|IQR)s?\b|(?i:confiden|credib|interval|\bbands?\b|bound|limit|percentile|quantile|±)"
)
# With more lines than this, a plot is not searched for pairs.
MOST_LINES = 24


def _levels(side: Floats, points: Floats, slack: float) -> Floats:
    """A side's level at each point. At a step, the first corner has the level before it and the second that after."""
    x = points[:, 0]
    rises = (abs(np.diff(x)) < 0.3 * slack) & (abs(np.diff(points[:, 1])) > abs(np.diff(x)))
    shift = np.append(False, rises).astype(float) - np.append(rises, False)
    # Not as far as the next step.
    room = np.where(shift > 0, np.diff(x, append=np.inf), np.diff(x, prepend=-np.inf))
    return np.asarray(np.interp(x + shift * np.minimum(0.5 * abs(room), max(slack - 1, 0.05)), *side.T))


def _fit(plot: Plot, top: Floats, bottom: Floats, points: Floats) -> tuple[float, np.ndarray]:
    """How far the points are from the middle, as a share of the width, and which of them have both sides."""
    (x, y), slack = points.T, 1.5 * plot.slack
    own = (x > max(top[0, 0], bottom[0, 0]) - slack) & (x < min(top[-1, 0], bottom[-1, 0]) + slack)
    upper, lower = (_levels(side, points, plot.slack) for side in (top, bottom))
    if own.sum() < 2 or ((y > upper - slack) & (y < lower + slack))[own].mean() < 0.9:
        return np.inf, own
    return float(abs((upper + lower) / 2 - y)[own].mean() / ((lower - upper)[own].mean() + 1e-9)), own


def _attach(plot: Plot, line: Trace, top: Floats, bottom: Floats, own: np.ndarray, way: int = 1) -> None:
    """The sides are given as if the line ran from left to right, also where it runs down and `way` is 0."""
    points = line.points[:, :: 1 if way else -1]
    line.banded = True
    upper, lower = (_levels(side, points, plot.slack).tolist() for side in (top, bottom))
    for index in np.flatnonzero(own).tolist():
        x, first, last = float(points[index, 0]), upper[index], lower[index]
        ends = ErrorBar(low=(x, last), high=(x, first)) if way else ErrorBar(low=(first, x), high=(last, x))
        line.add(index, **{"y_error" if way else "x_error": ends})


def is_tint(pale: Colour, colour: Colour) -> bool:
    """Whether it is that colour, thinned with white."""
    if is_grey(pale) and is_grey(colour) and max(pale[:3]) - min(pale[:3]) < 6:
        return True
    one, other = 255.5 - np.array(pale[:3]), 255.5 - np.array(colour[:3])
    return bool(one @ other > 0.985 * np.linalg.norm(one) * np.linalg.norm(other))


def holds_a_line(plot: Plot, region: Region, lines: Sequence[Trace]) -> bool:
    """A band may rest on the axis like an area, but its own line runs along its middle."""
    own = (one for one in lines if is_tint(region.shape.style.colour, one.look.colour))
    return any(_fit(plot, region.top, region.bottom, line.points)[0] < 0.3 for line in own)


def with_bands(plot: Plot, regions: list[Region], lines: list[Trace], guides: list[Trace]) -> None:
    """A band is the error bar of each point of the line that runs in it. That of a fit is no data."""
    # Of several round one line, the widest comes last and stays.
    for region, way in sorted(_both_ways(plot, regions), key=lambda pair: (pair[1], pair[0].width)):
        colour, options = region.shape.style.colour, []
        for line in (*lines, *guides) if region.shape not in plot.figure.claimed else ():
            if not way and not _runs_down(plot, line, region.shape):
                continue
            off, own = _fit(plot, region.top, region.bottom, line.points[:, :: 1 if way else -1])
            unlike = 0 if line.look.colour[:3] == colour[:3] else 0.3 if is_tint(colour, line.look.colour) else 1
            # Markers that no line joins have a band only if it follows them closely.
            if off < (np.inf if line.kind == "line" else 0.1):
                options.append((off + unlike, own, line))
        if not options:
            continue
        _, own, line = min(options, key=lambda option: option[0])
        plot.claim([region.shape])
        patches = (key for key in plot.keys if key.look.patch)
        plot.used_keys.update(
            key for key in patches if same_colour(key.look.colour, colour) or INTERVAL.search(key.name)
        )
        if line in lines:
            name = "y_error" if way else "x_error"
            if line.banded and any(name in line.more.get(index, ()) for index in np.flatnonzero(own).tolist()[1:-1]):
                plot.doubt("error bars", "a line has several bands, and the widest was taken")
            _attach(plot, line, region.top, region.bottom, own, way)


def _runs_down(plot: Plot, line: Trace, band: Shape) -> bool:
    """Whether the band ends level with the line at its top and its foot, and reaches past it at both sides."""
    beyond = abs(np.subtract(box_of(line.points), band.box))
    return bool(beyond[1::2].max() < plot.slack < beyond[::2].min())


def _both_ways(plot: Plot, regions: list[Region]) -> list[tuple[Region, int]]:
    """A profile down a vertical axis has its band at its left and right."""
    tall = [one for one in plot.free if one.style.fill and not one.symbol and not one.is_rectangle]
    tall = [one for one in tall[:50] if one.box.height > 0.4 * plot.area.height and plot.sides[0].axis]
    turned = [(one, region_of(Shape.through(one.points[:, ::-1], one.style, closed=True))) for one in tall]
    return [(one, 1) for one in regions] + [(replace(own, shape=one), 0) for one, own in turned if own]


def without_limits(plot: Plot, lines: list[Trace]) -> list[Trace]:
    """Two lines of one pen that run to both sides of a stronger one become its error bars."""
    own = [one for one in lines if one.look.line and (np.diff(one.points[:, 0]) > -plot.slack).all()]
    if not 2 < len(own) <= MOST_LINES:
        return lines
    named = {line: key for keys in (*plot.other_keys[:1], plot.keys) for line, key in keys_for(own, keys).items()}
    bare = [one for one in own if not one.look.marker and not one.censored]
    # Many of one pen are single runs or subjects.
    pens = Counter(one.look.line for one in bare)
    bare = [one for one in bare if pens[one.look.line] <= max(4 * (len(own) - pens[one.look.line]), 3)]
    options = []
    for top, bottom in permutations(bare, 2):
        alike = top.look.line == bottom.look.line
        abreast = abs(top.points[[0, -1], 0] - bottom.points[[0, -1], 0]).max() < 0.2 * plot.area.width
        names = [named[side].name for side in (top, bottom) if side in named]
        for line in (one for one in own if abreast and one is not top and one is not bottom):
            said = any(map(INTERVAL.search, names))
            weaker = alike and (said or (_is_weaker(top, line) and (not names or top.look.line == line.look.line)))
            if weaker or (plot.figure.scene.located and _go_with(line, top, bottom)):
                off, inside = _fit(plot, top.points, bottom.points, line.points)
                options.append(
                    (off + 0.1 * (not same_colour(top.look.colour, line.look.colour)), inside, line, top, bottom)
                )
    used: set[Trace] = set()
    limits: set[Trace] = set()
    for off, inside, line, *sides in sorted(options, key=lambda option: option[0]):
        if off < 0.3 and inside.mean() > 0.6 and used.isdisjoint((line, *sides)):
            _attach(plot, line, sides[0].points, sides[1].points, inside)
            used.update((line, *sides))
            limits.update(sides)
    plot.used_keys.update(key for key in plot.keys if limits and INTERVAL.search(key.name))
    return [line for line in lines if line not in limits]


def _go_with(line: Trace, *sides: Trace) -> bool:
    """A picture does not show pens well. There, limits have the hue of a line with a name, and no name of their own."""
    hues = (abs(math.remainder(hue_of(side.look.colour) - hue_of(line.look.colour), 360)) for side in sides)
    named = line.name and not any(side.name for side in sides)
    return bool(named) and not is_grey(line.look.colour) and max(hues) < SAME_HUE


def _is_weaker(side: Trace, line: Trace) -> bool:
    """Thinner, paler or dashed, and in its colour or in grey. Only survival curves may have limits just like them."""
    pen, own = side.look.line, line.look.line
    if not (pen and own) or not (is_tint(pen.colour, own.colour) or is_grey(pen.colour)):
        return False
    paler = sum(pen.colour[:3]) > sum(own.colour[:3]) + 100 or pen.colour[3] < own.colour[3] - 50
    steps = side.stands_for == line.stands_for == "survival" and pen.colour == own.colour and not is_grey(pen.colour)
    return (
        (bool(pen.dashes) and not own.dashes) or pen.width < 0.75 * own.width or paler or steps or bool(line.censored)
    )
