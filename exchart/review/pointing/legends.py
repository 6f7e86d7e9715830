"""Strokes that begin on a name: along a legend to get all its series, or from a text to the series that it names."""

from typing import TYPE_CHECKING

import numpy as np

from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.core.numbers import parse_number
from exchart.core.record import Floats, point
from exchart.reader.interpret.labels import quoted
from exchart.review.pointing.naming import gap_to, is_on_axis, may_be_marks
from exchart.review.pointing.taking import Outcome, taken, with_name

if TYPE_CHECKING:
    from exchart.reader.pointing.found import Label
    from exchart.reader.pointing.sight import Sight

# The share of a stroke that lies on ink, if it follows a curve that only begins at a text.
_FOLLOWS = 0.85


def with_keys(chart: Chart, sight: "Sight", keys: list["Label"]) -> Outcome:
    """Each gets its series, and none takes that of another, however close they run."""
    settled: list[str] = []
    missed = []
    for key in keys:
        if found := sight.of_key(chart, key):
            chart = taken(chart, found, None, only_new=False, settled=settled).chart
            settled.append(found.series.name)
        else:
            missed.append(key.text)
    if not settled:
        raise InputError("nothing has the looks of those keys. Drag from each name to its series.")
    told = f"found {len(settled)} of the legend's {len(keys)} series"
    return Outcome(chart, told + f". Drag from {quoted(missed)} to what it names" * bool(missed))


def _is_tick(chart: Chart, sight: "Sight", label: "Label") -> bool:
    """A stroke through markers may well begin on one."""
    is_beside = label.box.share_in(sight.place) < 0.5 and parse_number(label.text) is not None
    return not label.key and (is_beside or is_on_axis(chart, label.box))


def tethered(chart: Chart, sight: "Sight", stroke: Floats, reach: float) -> Outcome | None:
    """The text at the stroke's start names what is at its end, which the chart gets if it lacks it."""
    label, end = sight.label_at(point(stroke[0]), reach), point(stroke[-1])
    if not label or may_be_marks(chart, label, is_wanted=False) or label == sight.label_at(end, reach):
        return None
    if _is_tick(chart, sight, label) or sight.share_on_ink(stroke, reach / 3) > _FOLLOWS:
        return None
    name = label.text.lstrip("·• ")
    gaps = {index: gap_to(chart, one, np.array([end])) for index, one in enumerate(chart.series) if one.marks}
    if min(gaps.values(), default=reach) < reach / 2:
        index = min(gaps, key=gaps.__getitem__)
        return Outcome(with_name(chart, index, name, True, []), f'named it "{name}"', index, named=True)
    found = None if sight.label_at(end, reach) else sight.like(chart, end, reach / 2)
    return taken(chart, found.named(name), None, only_new=False) if found else None
