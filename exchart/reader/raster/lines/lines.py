"""Lines over categories, and curves over a continuous x."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from exchart.core.chart import Series
from exchart.core.issues import Issue, noted
from exchart.core.record import Floats
from exchart.core.words import Word
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.axes.categories import Slots, given_slots
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.labels import quoted
from exchart.reader.interpret.wanted import Wanted
from exchart.reader.raster.appearance import key_looks
from exchart.reader.raster.axes.axis_ticks import straight_ticks
from exchart.reader.raster.colours import ONE_COLOUR
from exchart.reader.raster.legend import Key, legend_of
from exchart.reader.raster.lines.crossings import look_of
from exchart.reader.raster.lines.curves import as_series, at_knots, curves_of
from exchart.reader.raster.lines.gaps import with_gaps
from exchart.reader.raster.lines.monochrome import cells_along, straight_curves
from exchart.reader.raster.lines.names import Curve, named, named_by_keys
from exchart.reader.raster.lines.paths import STRAY, stray_ink, unexplained
from exchart.reader.raster.lines.straight import FAINT, is_tight, straight_series
from exchart.reader.raster.lines.strokes import swells
from exchart.reader.raster.lines.x_grid import Course, asked_knots, course_of, has_markers, slots_of
from exchart.reader.raster.network.channels import EMBEDDING
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.tracing import Tracing

# Pixels by which a line may miss the x at which it has a value.
NEAR = 5


@dataclass(frozen=True)
class Grid:
    """The x pixels at which the lines have values, if any, and the categories that those are."""

    knots: Floats
    slots: Slots | None
    # The x axis has a scale, so that a line may have values anywhere.
    is_scale: bool


def trace_lines(layout: Layout, words: Sequence[Word], wanted: Wanted, slots: Slots | None = None) -> Tracing:
    """With `slots`, the lines have their values at those categories."""
    keys = legend_of(layout, words)
    course = course_of(layout, keys)
    grid = Grid(slots.places, slots, False) if slots else grid_of(layout, words, course, wanted)
    series, issues = lines_in(layout, words, keys, course, grid, len(wanted.series))
    lines = lines_of(series)
    bent = any(off_course(line, grid.knots) > NEAR / 2 for line in lines)
    if bent and grid.is_scale and not wanted.template and not (has_markers(layout) and course.marks(grid.knots)):
        # The line bends between the knots, and no markers say that it is only smoothed.
        grid = Grid(np.empty(0), None, True)
    if not len(grid.knots) and max(map(len, lines), default=0) > 3 * (count := max(wanted.counts, default=0)) > 3:
        # A template that asks for a few points of a curve, and does not say where, gets even steps.
        grid = replace(grid, knots=np.linspace(course.low, course.high, count))
    issues += noted("unexplained ink", *stray_ink(layout, lines))
    if len(grid.knots):
        series = [at_knots(one, grid.knots, bool(grid.slots)) for one in series]
    if len(grid.knots) and has_markers(layout):
        series = [with_gaps(layout, one, asked=bool(wanted.template)) for one in series]
    if grid.slots and not wanted.template and course.share_on(grid.knots) < 0.7:
        issues += noted("categories", "the lines seem to have points between the categories, which the table lacks")
    return Tracing("line", tuple(series), grid.slots, issues)


def grid_of(layout: Layout, words: Sequence[Word], course: Course, wanted: Wanted) -> Grid:
    axis_ticks = straight_ticks(layout, words, 0, wrapped=True)
    scale = calibrate(axis_ticks)
    if slots := given_slots(axis_ticks, layout.frame) or slots_of(axis_ticks, scale.axis, course, wanted):
        return Grid(slots.places, slots, bool(scale.axis))
    if not scale.axis:
        raise UnreadableError(scale.doubts[0])
    return Grid(asked_knots(scale.axis, course, wanted), None, True)


def lines_in(
    layout: Layout, words: Sequence[Word], keys: list[Key], course: Course, grid: Grid, count: int
) -> tuple[list[Series], tuple[Issue, ...]]:
    """The simplest lines that account for the ink: straight with a look each, straight with any looks, or curved."""
    series = straight_series(layout, words, keys, course, grid.knots, count)
    lines, curves = lines_of(series), []
    stray = unexplained(layout, lines)
    cornered = not grid.is_scale or has_markers(layout)
    if cornered and stray > STRAY / 2 and len(grid.knots) > 1:
        curves = straight_curves(layout, grid.knots)
        better = curves and unexplained(layout, [curve.points for curve in curves]) < min(STRAY, stray / 2)
        curves = named(layout, words, keys, curves) if better else []
    if not curves and not (stray < STRAY and lines and (cornered or is_tight(layout, lines))):
        curves = curves_of(layout, words, keys, count)
        # Dashes that lie far apart break a curve into pieces, or are left out of it.
        pieces = [curve.points for curve in curves if len(curve.points)]
        gain = unexplained(layout, pieces, FAINT) - unexplained(layout, lines, FAINT)
        broken = len(lines) < len(pieces)
        if lines and (gain > (-STRAY / 3 if broken else STRAY / 2) or (broken and len(lines) == len(keys))):
            curves = []
    if not curves and lines:
        return named_by_strokes(layout, words, keys, series), ()
    unsure = [curve.name for curve in curves if not curve.surely_named]
    issues = noted("names", f"the keys for {quoted(unsure)} look alike: check which curve is which" * bool(unsure))
    if any(len(curve.points) > len(grid.knots) + 1 and swells(layout, curve.points) for curve in curves):
        issues += noted("kind", "a thick line was read as a curve, though it seems to have markers")
    return as_series(layout, curves), issues


def named_by_strokes(layout: Layout, words: Sequence[Word], keys: list[Key], series: list[Series]) -> list[Series]:
    """Keys of one colour differ only in their dashes and markers, which the embedding shows less surely."""
    lines = lines_of(series)
    if not 1 < len(keys) == len(lines) == len(series) or min(map(len, lines)) < 2:
        return series
    if np.ptp(key_looks(layout, keys)[:, EMBEDDING:], axis=0).max() > ONE_COLOUR:
        return series
    curves = [Curve(line, look_of(layout, cells_along(line))) for line in lines]
    keyed = named_by_keys(layout, words, keys, curves)
    if not all(curve.surely_named for curve in keyed):
        return series
    return [
        one.but(name=curve.name)
        for curve in keyed
        for one, line in zip(series, lines, strict=True)
        if line is curve.points
    ]


def lines_of(series: Sequence[Series]) -> list[Floats]:
    return [np.array([mark.at for mark in one.marks]) for one in series if one.marks]


def off_course(line: Floats, knots: Floats) -> float:
    """How far most of a line lies from the straight legs between its knots, in pixels."""
    within = np.unique(knots[(knots > line[:, 0].min() - NEAR) & (knots < line[:, 0].max() + NEAR)])
    if len(within) < 2:
        return np.inf
    legs = np.interp(within, *line.T)
    slopes = (np.diff(legs) / np.diff(within))[(np.searchsorted(within, line[:, 0]) - 1).clip(0, len(within) - 2)]
    beyond = max(within[0] - line[:, 0].min(), line[:, 0].max() - within[-1]) - 2 * NEAR
    return max(
        float(np.percentile(abs(line[:, 1] - np.interp(line[:, 0], within, legs)) / np.hypot(1, slopes), 90)), beyond
    )
