"""Reading a chart again without an area, and keeping what a person has done to it.

The reader is asked twice, with the area and without it. A series that is as the first answer has it is the reader's,
and gives way to the second. Any other is the person's, and only loses the reader's marks in the area.
"""

from typing import TYPE_CHECKING

import numpy as np

from exchart.core.areas import Area
from exchart.core.axes import Axis
from exchart.core.chart import Chart, Series
from exchart.core.geometry import pixels_along, shows
from exchart.core.record import Floats
from exchart.review.edits.calibration import axes_of
from exchart.review.pointing.overlaps import is_by_hand, nearest, on_curve, pixels_of
from exchart.review.pointing.placing import with_placed
from exchart.review.pointing.renaming import named_as_before
from exchart.review.pointing.trimming import trimmed

if TYPE_CHECKING:
    from exchart.reader.pointing.sight import Sight

# Pixels: within which a mark was not touched, two readings have the same mark, and two series mean the same ink.
_UNTOUCHED, _SAME, _NEAR = 0.05, 1, 4
# Pixels by which two calibrations of one axis may differ.
_ON_SCALE = 2
_FRAME = ("kind", "form", "horizontal", "x", "y", "y2", "y3", "colours", "polar", "angles", "categories", "sizes")


def reread(chart: Chart, sight: "Sight", known: tuple[Area, ...]) -> Chart:
    """Without its excluded areas, of which its own reading has left out those that are `known`."""
    from exchart.reader.pointing.pictured import frame_of

    rest, source = trimmed(chart, chart.excluded[len(known) :]), sight.source
    if chart.template:
        return rest
    frame = None if _same_frame(chart, source.reading(None, known)) or not axes_of(chart) else frame_of(chart)
    before, after = (trimmed(source.reading(frame, areas), chart.excluded) for areas in (known, chart.excluded))
    if not after.series:
        return rest
    reframed = frame is None and not _same_frame(rest, after)
    merged = _merged(rest, before, after, reframed)
    if reframed or merged == rest or source is not sight.pictured:
        return merged
    # On a picture the tracers may lose a curve at the gap, so the verifier chooses.
    return min((merged, rest), key=lambda one: (_misfit(one, sight), len(one.series)))


def _misfit(chart: Chart, sight: "Sight") -> int:
    found = sight.explanation(chart)
    return len(found.leftovers) + len(found.issues)


def _same_frame(chart: Chart, other: Chart) -> bool:
    own, theirs = axes_of(chart), axes_of(other)
    first, second = ((one.kind, one.horizontal, len(one.categories)) for one in (chart, other))
    return first == second and own.keys() == theirs.keys() and all(_agree(own[name], theirs[name]) for name in own)


def _agree(axis: Axis, other: Axis) -> bool:
    ends = (axis.start, axis.start_value), (axis.end, axis.end_value)
    return all(
        shows(other, value) and abs(pixels_along(other, at, other.pixel_of(value))) < _ON_SCALE for at, value in ends
    )


def _merged(chart: Chart, before: Chart, after: Chart, reframed: bool) -> Chart:
    """`reframed` says that the new reading has another type, or other axes or categories, which are then taken."""
    untouched = {
        i: j
        for i, one in enumerate(chart.series)
        for j, its in enumerate(before.series)
        if _is_same(one, its, _UNTOUCHED)
    }
    own = [one for i, one in enumerate(chart.series) if i not in untouched]
    changed = [one for j, one in enumerate(before.series) if j not in untouched.values()]
    new = [one for one in after.series if not any(_is_on(one, other) for other in (*own, *changed))]
    old = [chart.series[i] for i in untouched]
    if not reframed and len(new) == len(old) and all(any(_is_same(one, its, _SAME) for its in old) for one in new):
        return chart
    result = chart.but(series=(), **({name: getattr(after, name) for name in _FRAME} if reframed else {}))
    for series in new:
        series = series.but(kind=None if after.kind_of(series) == result.kind else after.kind_of(series))
        result = result.but(series=(*result.series, series)) if reframed else with_placed(result, series)
    # Only the names that a person has given are handed on.
    typed = [
        one.but(name="") if one.name == before.series[j].name else one
        for one, j in zip(old, untouched.values(), strict=True)
    ]
    names = tuple(name * (name not in before.categories) for name in chart.categories)
    result = named_as_before(result, chart.but(series=tuple(typed), categories=names))
    for series in own:
        result = with_placed(result, series)
    return result.but(guides=after.guides) if chart.guides == before.guides else result


def _every_pixel(series: Series) -> Floats:
    return np.reshape([*(pixel for mark in series.marks for pixel in mark.pixels), *series.censored], (-1, 2))


def _is_same(series: Series, other: Series, slack: float) -> bool:
    own, theirs = _every_pixel(series), _every_pixel(other)
    if not len(own) or series.on_second_axis != other.on_second_axis or any(map(is_by_hand, series.marks)):
        return False
    return bool(max(nearest(own, theirs)[0].max(), nearest(theirs, own)[0].max(initial=0)) < slack)


def _is_on(series: Series, other: Series) -> bool:
    """Whether most of its marks are the other's. Two tracings of a curve need not have the same points."""
    own, theirs = pixels_of(series), pixels_of(other)
    near = on_curve(own, other, _NEAR) if min(len(own), len(theirs)) > 40 else nearest(own, theirs)[0] < _NEAR
    return 2 * int(near.sum()) > len(own)
