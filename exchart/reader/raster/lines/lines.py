"""Lines over categories, and curves over a continuous x."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Series
from exchart.core.record import Floats
from exchart.core.words import Word
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.axes.categories import given_slots
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.labels import quoted
from exchart.reader.interpret.wanted import Wanted
from exchart.reader.raster.appearance import key_looks
from exchart.reader.raster.axes.axis_ticks import straight_ticks
from exchart.reader.raster.colours import ONE_COLOUR
from exchart.reader.raster.frames import uncertainty_of, value_axis
from exchart.reader.raster.legend import Key, legend_of
from exchart.reader.raster.lines.crossings import look_of
from exchart.reader.raster.lines.curves import as_series, at_stations, curves_of
from exchart.reader.raster.lines.gaps import with_gaps
from exchart.reader.raster.lines.monochrome import cells_along, straight_curves
from exchart.reader.raster.lines.names import Curve, named, named_by_keys, named_by_notes
from exchart.reader.raster.lines.paths import STRAY, stray_ink, unexplained
from exchart.reader.raster.lines.rules import without_rules
from exchart.reader.raster.lines.straight import FAINT, is_tight, straight_series
from exchart.reader.raster.lines.strokes import swells
from exchart.reader.raster.lines.x_grid import Course, asked_stations, course_of, has_markers, slots_of
from exchart.reader.raster.network.channels import EMBEDDING
from exchart.reader.raster.network.layout import Layout

# Pixels by which a level line may waver, and lie beside zero or short of the plot's sides.
LEVEL, NEAR = 1.5, 5


@dataclass(frozen=True)
class Grid:
    """A chart without its series, the x pixels at which they have values, if any, and its x axis as a scale."""

    chart: Chart
    stations: Floats
    uncertainty: float
    continuous: Chart | None


def trace_lines(layout: Layout, words: Sequence[Word], wanted: Wanted) -> Chart:
    keys = legend_of(layout, words)
    layout, ruled = without_rules(layout, words, keys)
    course = course_of(layout, keys)
    grid = grid_of(layout, words, course, wanted)
    series, doubts = lines_in(layout, words, keys, course, grid, len(wanted.series))
    lines = lines_of(series)
    bent = any(off_course(line, grid.stations) > NEAR / 2 for line in lines)
    if bent and grid.continuous and not wanted.template and not (has_markers(layout) and course.marks(grid.stations)):
        # The line bends between the stations, and no markers say that it is only smoothed.
        grid = replace(grid, chart=grid.continuous, stations=np.empty(0))
    if not len(grid.stations) and max(map(len, lines), default=0) > 3 * (count := max(wanted.counts, default=0)) > 3:
        # A template that asks for a few points of a curve, and does not say where, gets even steps.
        grid = replace(grid, stations=np.linspace(course.low, course.high, count))
    chart, doubts = grid.chart, doubts + ruled + stray_ink(layout, lines)
    if len(grid.stations):
        series = [at_stations(one, grid.stations, bool(chart.categories)) for one in series]
    if len(grid.stations) and has_markers(layout):
        series = [with_gaps(layout, one, asked=bool(wanted.template)) for one in series]
    if chart.categories and not wanted.template and course.share_on(grid.stations) < 0.7:
        doubts += ("the lines seem to have points between the categories, which the table leaves out",)
    data = [one for one in series if not is_reference(layout, one, chart.y, any(other.name for other in series))]
    series = data if data and len(data) >= len(wanted.series) else series
    return chart.but(series=tuple(named_by_notes(layout, series)), reasons=chart.reasons + doubts)


def grid_of(layout: Layout, words: Sequence[Word], course: Course, wanted: Wanted) -> Grid:
    left, top, _, bottom = layout.plot
    y, calibration = value_axis(straight_ticks(layout, words, 1, wrapped=False), words, (left, bottom), (left, top))
    axis_ticks = straight_ticks(layout, words, 0, wrapped=True)
    scale, uncertainty = calibrate(axis_ticks), uncertainty_of(layout, calibration.miss)
    doubts = calibration.doubts + scale.doubts
    continuous = Chart(kind="line", x=scale.axis, y=y, reasons=doubts) if scale.axis else None
    if slots := given_slots(axis_ticks, layout.frame) or slots_of(axis_ticks, scale.axis, course, wanted):
        chart = Chart(kind="line", x=slots.axis(axis_ticks), y=y, categories=slots.names, reasons=calibration.doubts)
        return Grid(chart, slots.places, uncertainty, continuous)
    if not (scale.axis and continuous):
        raise UnreadableError(scale.doubts[0])
    return Grid(continuous, asked_stations(scale.axis, course, wanted), uncertainty, continuous)


def lines_in(
    layout: Layout, words: Sequence[Word], keys: list[Key], course: Course, grid: Grid, count: int
) -> tuple[list[Series], tuple[str, ...]]:
    """The simplest lines that account for the ink: straight with a look each, straight with any looks, or curved."""
    series = straight_series(layout, words, keys, course, grid.stations, count, grid.uncertainty)
    lines, curves = lines_of(series), []
    stray = unexplained(layout, lines)
    cornered = not grid.continuous or has_markers(layout)
    if cornered and stray > STRAY / 2 and len(grid.stations) > 1:
        curves = straight_curves(layout, grid.stations)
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
    doubts = (f"the legend's keys for {quoted(unsure)} look alike: check which curve is which",) * bool(unsure)
    if any(len(curve.points) > len(grid.stations) + 1 and swells(layout, curve.points) for curve in curves):
        doubts += ("a thick line was read as a curve, though it seems to have markers",)
    return as_series(layout, curves, grid.uncertainty), doubts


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


def off_course(line: Floats, stations: Floats) -> float:
    """How far most of a line lies from the straight legs between its stations, in pixels."""
    within = stations[(stations > line[:, 0].min() - NEAR) & (stations < line[:, 0].max() + NEAR)]
    if len(within) < 2:
        return np.inf
    legs = np.interp(within, *line.T)
    slopes = (np.diff(legs) / np.diff(within))[(np.searchsorted(within, line[:, 0]) - 1).clip(0, len(within) - 2)]
    beyond = max(within[0] - line[:, 0].min(), line[:, 0].max() - within[-1]) - 2 * NEAR
    return max(
        float(np.percentile(abs(line[:, 1] - np.interp(line[:, 0], within, legs)) / np.hypot(1, slopes), 90)), beyond
    )


def is_reference(layout: Layout, series: Series, y: Axis | None, named: bool) -> bool:
    """A level line without a name: at zero, from side to side, or among lines that are `named`."""
    points = np.array([mark.at for mark in series.marks])
    if series.name or not y or len(points) < 2 or np.ptp(np.percentile(points[:, 1], [15, 85])) > LEVEL:
        return False
    at_zero = y.scale == "linear" and abs(y.pixel_of(0)[1] - np.median(points[:, 1])) < NEAR / 2
    return bool(named or at_zero or np.ptp(points[:, 0]) > layout.plot[2] - layout.plot[0] - 2 * NEAR)
