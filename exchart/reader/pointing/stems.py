"""A line without markers has its values where error bars cross it."""

import cv2
import numpy as np

from exchart.core.chart import Chart, ErrorBar, Mark, Series
from exchart.core.record import Floats, point
from exchart.core.rects import Rect
from exchart.reader.pointing.curves import SLACK, curve_along
from exchart.reader.pointing.found import Found, places_of
from exchart.reader.pointing.seen import Seen
from exchart.reader.raster.legend import LEAST_INK
from exchart.reader.raster.markers.detection import CLEAR
from exchart.reader.raster.markers.glyphs import SHAPE, SHAPES

# So many stems, over this share of a stroke, are a series' error bars.
_FEWEST, _SPAN = 4, 0.7
# In sizes of the text: the shortest stem and the thickest.
_SHORTEST, _THICKEST = 0.5, 0.35
# Of a stem's length: its shorter arm at least, and the most that the line may jump at it, as it does at a step.
_ARM = 0.2
# Pixels from a stem at which the line is measured.
_BESIDE = np.arange(3, 11)
_PLUS = SHAPES.index("plus")


def stems_along(seen: Seen, chart: Chart, stroke: Floats, reach: float) -> Found | None:
    """A mark with both its ends at each, if the stroke runs along such a line."""
    if len(stems := _upright(seen, stroke[np.argsort(stroke[:, 0])], reach)) < _FEWEST or not chart.y:
        return None
    # A line and a stem make a plus between them.
    markers = seen.markers[(seen.markers.chances > CLEAR) & (seen.markers.traits[:, SHAPE].argmax(axis=1) != _PLUS)]
    marked = sum(any(stem.gap(Rect(*at, *at)) < SLACK for at in markers.centres) for stem in stems)
    if 2 * marked > len(stems) or not (curve := curve_along(seen, stroke, reach)):
        return None
    line = places_of(curve.series)
    line, marks = line[np.argsort(line[:, 0])], []
    for stem in stems:
        # The tracing takes a stem for a spike, so the line is drawn on to it from either side.
        x, steps = stem.centre[0], stem.width / 2 + _BESIDE
        sides = [way * steps for way in (-1, 1) if stems[0].left < x + way * steps[-1] < stems[-1].right]
        levels = [np.polyfit(side, np.interp(x + side, *line.T), 1)[1] for side in sides] or [stem.top]
        level = float(np.mean(levels))
        if min(level - stem.top, stem.bottom - level) > _ARM * stem.height and np.ptp(levels) < _ARM * stem.height:
            low, high = sorted([point((x, stem.top)), point((x, stem.bottom))], key=chart.y.value_at)
            marks.append(Mark(at=point((x, level)), y_error=ErrorBar(low=low, high=high)))
    if len(marks) < _FEWEST or marks[-1].at[0] - marks[0].at[0] < _SPAN * np.ptp(stroke[:, 0]):
        return None
    return Found(Series(marks=tuple(marks), kind="scatter"), SLACK)


def _upright(seen: Seen, course: Floats, reach: float) -> list[Rect]:
    """The thin strokes that a course crosses, from left to right. A marker is wider, and a gridline longer."""
    layout = seen.layout
    contrast = abs(layout.picture - layout.ground.astype(np.float32)).max(axis=2)
    tall = np.ones((int(_SHORTEST * layout.em) | 1, 1))
    upright = cv2.morphologyEx((contrast > LEAST_INK).astype(np.uint8), cv2.MORPH_OPEN, tall)
    stems = []
    for left, top, width, height, _ in cv2.connectedComponentsWithStats(upright)[2][1:].tolist():
        box = Rect(left, top, left + width, top + height)
        crossed = top - reach / 2 < np.interp(box.centre[0], *course.T) < box.bottom + reach / 2
        passed = course[0, 0] - reach < box.centre[0] < course[-1, 0] + reach
        if crossed and passed and width < min(_THICKEST * layout.em + 1, height / 2) < height < 0.9 * seen.area.height:
            x = (
                left
                + 0.5
                + float(np.average(np.arange(width), weights=contrast[top : top + height, left:][:, :width].sum(0)))
            )
            # A cap is about as thick as its stem, and the value is at its middle.
            stems.append(Rect(x - width / 2, top + width / 4, x + width / 2, box.bottom - width / 4))
    return sorted(stems)
