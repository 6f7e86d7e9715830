"""What pointing finds, in a picture and in a file's paths alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, Move, Point, point
from exchart.core.rects import Rect
from exchart.reader.interpret.labels import likeness
from exchart.reader.polylines import distances, distances_to

# The likeness from which two names are spellings of one.
_RESPELT = 0.85


@dataclass(frozen=True)
class Found:
    """A series whose `kind` says what was pointed at: `scatter` for markers, and `line` for a curve."""

    series: Series
    # Pixels within which a mark that the chart already has is one of these.
    slack: float
    # Its key was pointed at, so that its name is meant, and not only guessed.
    by_key: bool = False

    def moved(self, move: Move) -> "Found":
        return replace(self, series=self.series.moved(move), slack=self.slack * move.zoom)

    def named(self, name: str) -> "Found":
        return replace(self, series=self.series.but(name=name), by_key=True)


@dataclass(frozen=True)
class Label:
    """A line of text in the figure."""

    text: str
    box: Rect
    # Round the sample beside it, if it is a name in a legend.
    key: Rect | None = None

    def moved(self, move: Move) -> "Label":
        box, key = (one and Rect(*move(one[:2]), *move(one[2:])) for one in (self.box, self.key))
        return Label(self.text, box or self.box, key)


def label_at(labels: Sequence[Label], at: Point, slack: float) -> Label | None:
    """A legend's entry comes before a plain text."""
    gaps = {one: min(box.gap(Rect(*at, *at)) for box in (one.box, one.key) if box) for one in labels}
    return min((one for one in labels if gaps[one] <= slack), key=lambda one: (not one.key, gaps[one]), default=None)


def spelt(key: Label, labels: Sequence[Label], chart: Chart) -> str:
    """As the chart has it, if that differs by a letter or so and is no other entry: it may have been corrected."""
    entries = [one.text for one in labels if one.key]
    names = [one.name for one in chart.series if one.name == key.text or one.name not in entries]
    alike = likeness([*names, ""], [key.text, *entries])
    merits = alike[:, 0] * (alike.argmax(axis=1) == 0)
    return names[int(merits.argmax())] if merits.max() > _RESPELT and key.text not in names else key.text


def places_of(series: Series) -> Floats:
    return np.reshape([mark.at for mark in series.marks], (-1, 2))


def series_at(chart: Chart, at: Point, slack: float) -> Found | None:
    """Of a reading of boxes, bins or areas, whose shapes make sense only together: the series that is nearest."""

    def gap(series: Series) -> float:
        if chart.kind_of(series) != "area":
            return float(distances(at, [pixel for mark in series.marks for pixel in mark.pixels]).min())
        tops = places_of(series)
        below = at[1] - float(np.interp(at[0], *tops[np.argsort(tops[:, 0])].T))
        return below if below > -slack else np.inf

    own = min((one for one in chart.series if one.marks), key=gap, default=None)
    return Found(own.but(kind=chart.kind_of(own)), slack) if own and np.isfinite(gap(own)) else None


def bar_marks(boxes: Sequence[Rect], chart: Chart, area: Rect, slack: float) -> tuple[Mark, ...]:
    """Each stands on the line that they all share, on zero or on the plot's side, or else on a base of its own."""
    across, axis = 1 - int(chart.horizontal), chart.value_axis(Series())
    ends = np.array([box[across::2] for box in boxes])
    side = area.bottom if across else area.left
    zero = axis.pixel_of(0)[across] if axis and axis.scale == "linear" else side
    shared = [end for end in ends[0] if len(ends) > 1 and (abs(ends - end).min(axis=1) < slack).all()]
    foot = float(np.clip(zero, area[across], area[across + 2]))
    # The top segments of stacks that all add up to 100% share their tips.
    if len(shared) == 1 and abs(shared[0] - foot) < np.median(abs(ends - foot).max(axis=1)) - slack:
        foot = float(shared[0])
    marks = []
    for box, own in sorted(zip(boxes, ends.tolist(), strict=True), key=lambda pair: pair[0][1 - across]):
        near, far = sorted(own, key=lambda end: abs(end - foot))
        base, at = (point(np.where([not across, across], level, box.centre)) for level in (near, far))
        marks.append(Mark(at=at, base=base if abs(near - foot) > slack else None))
    return tuple(marks)


def evenly(stroke: Floats, count: int) -> Floats:
    """So many places along it, however fast the hand was."""
    way = np.concatenate([[0], np.hypot(*np.diff(stroke, axis=0).T).cumsum()])
    return np.column_stack([np.interp(np.linspace(0, way[-1], count), way, own) for own in stroke.T])


def markers_along(stroke: Floats, centres: Floats, reach: float) -> np.ndarray:
    """The indices of those that a stroke passes, if it runs from marker to marker, and else none."""
    near = np.flatnonzero(distances_to(stroke, centres) < reach)
    spanned = len(near) > 2 and np.hypot(*np.ptp(centres[near], axis=0)) > 0.5 * np.hypot(*np.ptp(stroke, axis=0))
    return near if spanned else near[:0]
