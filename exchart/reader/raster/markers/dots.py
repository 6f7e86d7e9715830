"""The axes under markers: two scales, or a scale and categories."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from exchart.core.chart import Chart, Series
from exchart.core.numbers import parse_numbers
from exchart.core.record import Floats
from exchart.core.words import Word
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.axes.categories import Slots, asked_slots, even_slots, given_slots
from exchart.reader.interpret.axes.ticks import AxisTicks
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.filling import BESIDE
from exchart.reader.interpret.wanted import Wanted
from exchart.reader.raster.axes.axis_ticks import straight_ticks
from exchart.reader.raster.lines.x_grid import Course, is_continuous, slots_of
from exchart.reader.raster.network.layout import Layout

# The share of the way to the next category by which a dot may be dodged or jittered.
DODGE = 0.42


@dataclass(frozen=True)
class Frame:
    """A chart without its series, its categories' places if it has any, and the pixels by which it may be off."""

    chart: Chart
    slots: Slots | None
    miss: float

    def holding(self, series: Sequence[Series]) -> Chart:
        if not (slots := self.slots):
            return self.chart.but(series=tuple(series))
        along = int(self.chart.horizontal)
        placed = tuple(
            one.but(marks=tuple(mark.but(category=slots.nearest(np.array(mark.at[along]))[0]) for mark in one.marks))
            for one in series
        )
        several = any(len({mark.category for mark in one.marks}) < len(one.marks) for one in placed)
        doubts = ("a series has several dots in one category: check that it is only one",) * several
        return self.chart.but(series=placed, reasons=self.chart.reasons + doubts)


def frame_of(layout: Layout, words: Sequence[Word], markers: Floats, wanted: Wanted) -> Frame:
    scales = [calibrate(straight_ticks(layout, words, along, wrapped=False)) for along in (0, 1)]
    # Names of months or days are categories to dots.
    named = [
        not one.axis or not any(map(str.isdigit, "".join(t.text or "0" for t in one.axis.ticks))) for one in scales
    ]
    along = int(named[1] and layout.kind == "scatter")
    own, value = scales[along], scales[1 - along]
    if value.axis is None:
        raise UnreadableError(value.doubts[0])
    if not len(markers):
        raise UnreadableError("no markers were found")
    axis_ticks, places = straight_ticks(layout, words, along, wrapped=True), markers[:, along]
    slots = given_slots(axis_ticks, layout.frame)
    if not slots and layout.kind == "line":
        slots = slots_of(axis_ticks, own.axis, Course(places.min(), places.max(), places, np.ones(len(places))), wanted)
        if slots and own.axis and is_continuous(axis_ticks, own.axis) and not wanted.categories:
            # Numbers are a scale where markers lie between them, or many have none.
            taken = len(set(slots.nearest(places))) / len(slots.places)
            slots = None if off_slots(slots, places).max() > BESIDE or (taken < 0.7 and not named[0]) else slots
    elif not slots and named[along]:
        slots = dot_slots(axis_ticks, places, wanted)
    if slots:
        axes = {"xy"[along]: slots.axis(axis_ticks), "yx"[along]: value.axis}
        chart = Chart(kind=layout.kind, horizontal=bool(along), categories=slots.names, reasons=value.doubts)
        return Frame(chart.but(**axes), slots, value.miss)
    if own.axis is None:
        raise UnreadableError(own.doubts[0])
    x, y = scales
    return Frame(Chart(kind=layout.kind, x=x.axis, y=y.axis, reasons=x.doubts + y.doubts), None, max(x.miss, y.miss))


def dot_slots(axis_ticks: AxisTicks, places: Floats, wanted: Wanted) -> Slots | None:
    """The labels as categories, if the dots gather at them. Numbers that were misread are no categories."""
    if len(axis_ticks.texts) < 2 or wanted.counts:
        return None
    low, high = places.min(), places.max()
    slots = asked_slots(axis_ticks, wanted.categories, low, high) or even_slots(axis_ticks, 1, low, high)
    slots = slots or Slots(axis_ticks.places, axis_ticks.texts)
    counts = np.bincount(slots.nearest(places), minlength=len(slots.places))
    numbers = sum(map(bool, parse_numbers(list(axis_ticks.texts)))) > len(axis_ticks.texts) / 2
    gathered = np.percentile(off_slots(slots, places), 90) < DODGE * np.diff(slots.places).min(
        initial=np.ptp(axis_ticks.places)
    )
    even = counts.min() > 0 and counts.min() >= counts.max() - 1 and all(slots.names)
    return slots if gathered and (even or not numbers) else None


def off_slots(slots: Slots, places: Floats) -> Floats:
    return np.asarray(abs(places - slots.places[slots.nearest(places)]))
