"""Lines that are fits or references."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np

from exchart.core.chart import Guide
from exchart.core.record import point
from exchart.reader.interpret.looks import same_colour
from exchart.reader.interpret.plot import Plot, Trace
from exchart.reader.polylines import is_rectilinear, is_straight, length_of
from exchart.reader.scene import STRAIGHT

FIT = re.compile(r"\bfit(s|ted|ting)?\b|trend|regress|^(linear|poly|expon|log|power)\b.*\(|^y ?=|\b[Rr][²2] ?=", re.I)
REFERENCE = re.compile(
    r"mean|median|average|threshold|limit|target|goal|chance|cut-?off|level|reference|nominal|bound|zero|=", re.I
)
DIAGONAL = re.compile(r"\b1 ?: ?1\b|identity|equality", re.I)
# A guide is kept as so many points.
MOST_POINTS = 200
Role = Literal["fit", "reference"]


def split_guides(plot: Plot, traces: list[Trace]) -> tuple[list[Trace], list[Trace]]:
    """The series that are data, and the lines that are fits or references, which the plot then keeps."""
    guides = []
    bent = [one for one in traces if one.kind != "line" or one.look.marker or not is_straight(one.points, 1)]
    for line in (one for one in traces if one.kind == "line" and not one.look.marker and not one.stands_for):
        others = [one for one in traces if one is not line]
        if role := _role(plot, line, others, [one for one in bent if one is not line]):
            points = line.points[np.unique(np.linspace(0, len(line.points) - 1, MOST_POINTS).astype(int))]
            plot.guides.append(Guide(role=role, name=line.name, points=tuple(map(point, points))))
            plot.doubt("series", *_guide_doubts(plot, line, role, traces))
            guides.append(line)
    return [trace for trace in traces if trace not in guides], guides


def _guide_doubts(plot: Plot, line: Trace, role: Role, traces: Sequence[Trace]) -> Iterator[str]:
    short = np.ptp(line.points, axis=0).max() < 0.6 * min(plot.area.width, plot.area.height)
    solid = not (line.look.line and line.look.line.dashes)
    if role == "reference" and short and solid and not all(side.axis for side in plot.sides):
        yield "the short lines among the marks may be means or medians, and were not read"
    if role == "fit" and not line.name and not _follows_marks(line, traces):
        yield "a curve that misses the marks was taken for a fit, and was not read"


def _role(plot: Plot, line: Trace, others: list[Trace], bent: list[Trace]) -> Role | None:
    """None for data. `bent` are those of the others that are no bare straight lines."""
    area, (width, height) = plot.area, np.ptp(line.points, axis=0)
    straight = is_straight(line.points, 0.5 + 2 * line.uncertainty)
    clouds = [one for one in others if one.look.marker and one.kind == "scatter" and len(one.points) > 2]
    if FIT.search(line.name) and (clouds or bent):
        return "fit"
    if straight and bent and DIAGONAL.search(line.name):
        return "reference"
    if (straight and _is_threshold(plot, line, others, bent)) or (line.is_closed and clouds):
        return "reference"
    if plot.form == "survival" and is_rectilinear(line.points, STRAIGHT) and _is_drop_line(line):
        return "reference"
    if line.name or not others:
        return None
    cornered = not straight and 2 < len(line.points) < 6 and is_rectilinear(line.points, STRAIGHT)
    if cornered and not any(is_rectilinear(one.points, STRAIGHT) for one in others):
        return "reference"
    if straight and height > 0.9 * area.height and width < 0.03 * area.width:
        return "reference"
    diagonal = width > 0.9 * area.width and height > 0.9 * area.height
    if straight and min(width, height) > STRAIGHT and bent and (clouds or diagonal or any(one.name for one in others)):
        return "fit" if clouds else "reference"
    fitted = any(len(one.points) > 4 for one in clouds) or any(one.kind == "histogram" for one in others)
    # A running mean is not smooth, and has no more vertices than there are markers.
    running = any(runs_through(line, one) and len(line.points) <= max(len(one.points), 8) for one in clouds)
    return "fit" if (fitted and _is_smooth(line)) or running else None


def _is_drop_line(line: Trace) -> bool:
    """From a curve to the axes, as at a median. A curve that runs the other way has more steps, or rises."""
    (_, first), (_, last) = line.points[np.argsort(line.points[[0, -1], 0]) * -1]
    return len(line.points) < 4 or (len(line.points) < 7 and last >= first)


def _is_threshold(plot: Plot, line: Trace, others: list[Trace], bent: list[Trace]) -> bool:
    """Whether this straight line is level or upright, and no series that happens to stay the same."""
    width, height = np.ptp(line.points, axis=0)
    if min(width, height) >= STRAIGHT or not others:
        return bool(width < STRAIGHT < height)
    if line.name and height < width and plot.sides[0].axis and all(one.kind == "line" for one in others):
        # Among lines, a level one that the legend names may be a method that does not change.
        return bool(bent and (REFERENCE.search(line.name) or len(bent) < 2) and len(line.points) < 3)
    if width > 0.97 * plot.area.width or height > 0.5 * plot.area.height:
        return bool(bent or not line.name)
    drawn_like_data = height < width and any(one.look.line == line.look.line for one in bent)
    return not (line.name or drawn_like_data) and len(line.points) < 4


def runs_through(line: Trace, cloud: Trace) -> bool:
    """Whether the markers lie to both sides of it, or on it."""
    course = line.points[np.argsort(line.points[:, 0], kind="stable")]
    off = cloud.points[:, 1] - np.interp(cloud.points[:, 0], *course.T)
    return len(off) > 4 and (0.15 < (off > 0).mean() < 0.85 or float(np.median(abs(off))) < cloud.look.size)


def _follows_marks(fit: Trace, traces: Sequence[Trace]) -> bool:
    """A straight line may be a reference, and those round a fit may be its interval."""
    clouds = [one for one in traces if one.kind in ("scatter", "histogram")]
    curves = [one for one in traces if one.kind == "line" and same_colour(one.look.colour, fit.look.colour)]
    return is_straight(fit.points, 1) or any(runs_through(curve, cloud) for curve in curves for cloud in clouds)


def _is_smooth(line: Trace) -> bool:
    legs = np.diff(line.points, axis=0)
    turns = abs(np.diff(np.unwrap(np.arctan2(legs[:, 1], legs[:, 0]))))
    return len(legs) > 7 and float(np.quantile(turns, 0.9)) < 0.3 and length_of(line.points) > 0
