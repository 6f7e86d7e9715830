"""The categories of bars and boxes, by their labels and by where the marks stand."""

from collections.abc import Sequence

import numpy as np

from exchart.core.words import Role, Word
from exchart.reader.interpret.axes.categories import Slots
from exchart.reader.interpret.wanted import Wanted
from exchart.reader.raster.axes.axis_ticks import straight_ticks
from exchart.reader.raster.bars.bodies import Bar
from exchart.reader.raster.bars.fills import Fills
from exchart.reader.raster.bars.grouping import slots_of
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.ocr.crowded_labels import parted


def categories_of(layout: Layout, words: Sequence[Word], bars: list[Bar], fills: Fills, wanted: Wanted) -> Slots:
    """Labels that nearly touch may have been read as one, which then lies under several groups of bars."""
    along = int(layout.horizontal)
    slots = slots_of(straight_ticks(layout, words, along, wrapped=True), bars, fills, wanted)
    if not along and not all(slots.names):
        apart = [part for word in words for part in _at_slots(word, slots)]
        if len(apart) > len(words):
            slots = slots_of(straight_ticks(layout, apart, along, wrapped=True), bars, fills, wanted)
    return slots


def _at_slots(word: Word, slots: Slots) -> list[Word]:
    places = np.column_stack(np.broadcast_arrays(slots.places, (word.anchor or word.centre)[1]))
    return parted(word, places, at_any_space=True) if word.role == Role.X_TICK else [word]
