"""A stroke through the ends of a series' error bars, or along the edge of its band, gives each mark its end."""

from typing import TYPE_CHECKING

import numpy as np

from exchart.core.chart import Chart, Mark, Series
from exchart.core.errors import InputError
from exchart.core.layouts import series_names
from exchart.core.record import Floats, point
from exchart.review.edits.doubts import doubting
from exchart.review.edits.spots import Spot, mark_at, spots_of, with_marks, with_series
from exchart.review.pointing.crossbars import end_at, ended, may_have_ends
from exchart.review.pointing.taking import Outcome

if TYPE_CHECKING:
    from exchart.reader.pointing.crossbars import Crossbars

_UNSEEN = "its {} end was not seen, and lies where the stroke ran"
# Of the hand's reach: how far a stroke may stop short of a mark, and within which it runs through the mark itself.
_SHORT, _THROUGH = 0.6, 0.3
# A series' ends follow its course, so a gap that varies counts so many times as much as one that is merely wide.
_UNEVEN = 2


def with_ends_along(chart: Chart, crossbars: "Crossbars", stroke: Floats, reach: float, series: int | None) -> Outcome:
    """They go to this series, or else to the one whose course the stroke follows. The other side stays as it is."""
    if series is not None and series >= len(chart.series):
        raise InputError("the chart has no such series.")
    gaps = {
        index: passed
        for index, one in enumerate(chart.series)
        if series in (None, index) and _takes_ends(chart, one) and (passed := _gaps(chart, index, stroke, reach))
    }
    if not gaps:
        raise InputError("that stroke passes no marks that can have error bars. Draw through the ends on one side.")
    index = min(gaps, key=lambda one: _misfit(np.array(list(gaps[one].values()))))
    own, way = chart.series[index], 1 if np.median(list(gaps[index].values())) > 0 else -1
    changes: dict[Spot, Mark | None] = {}
    unseen = 0
    for spot, gap in gaps[index].items():
        if gap * way > _THROUGH * reach:
            mark = mark_at(chart, spot)
            seen = crossbars.end_near(mark.at, way, stroke, reach)
            at = seen or point(mark.at + gap * np.eye(2)[int(not chart.horizontal)])
            changes[spot] = doubting(ended(chart, own, mark, at), _UNSEEN.format(end_at(chart, spot, at)), not seen)
            unseen += not seen
    if not changes:
        raise InputError("that stroke runs through the marks themselves. Draw through the ends on one side.")
    after = with_series(with_marks(chart, changes), index, banded=not may_have_ends(chart, own))
    told = f'"{series_names(chart)[index]}" has {len(changes):,} new end' + "s" * (len(changes) > 1)
    return Outcome(after, told + f", {unseen:,} of them only from the stroke" * bool(unseen))


def _takes_ends(chart: Chart, series: Series) -> bool:
    return chart.kind_of(series) in ("bar", "line", "scatter") and chart.value_axis(series) is not None


def _gaps(chart: Chart, series: int, stroke: Floats, reach: float) -> dict[Spot, float]:
    """For each mark that the stroke passes, the pixels from it to the stroke along the value axis."""
    along = int(chart.horizontal)
    places, levels = stroke[np.argsort(stroke[:, along])].T[[along, 1 - along]]
    return {
        spot: float(np.interp(mark.at[along], places, levels)) - mark.at[1 - along]
        for spot, mark in spots_of(chart)
        if spot[0] == series and places[0] - _SHORT * reach < mark.at[along] < places[-1] + _SHORT * reach
    }


def _misfit(gaps: Floats) -> tuple[bool, float]:
    """Any gap is even at a lone mark, so its series comes last."""
    return len(gaps) < 2, float(abs(gaps).mean() + _UNEVEN * gaps.std())
