"""The labels at the tips of bars: their names where the axis has none, or their values."""

from dataclasses import replace

import numpy as np

from exchart.core.axes import Axis
from exchart.core.numbers import parse_number
from exchart.core.record import Floats, point
from exchart.core.rects import Rect
from exchart.reader.interpret.axes.categories import Slots, counted_on
from exchart.reader.interpret.axes.rows import FARTHEST_TICK, is_number
from exchart.reader.interpret.direct_labels import FARTHEST_LABEL, may_name
from exchart.reader.interpret.plot import Plot, Solids, pixel
from exchart.reader.scene import Text

# The share of the longest bar by which a printed value may differ from its bar, as it does when it is rounded.
ROUNDING = 0.03


def named_at_tips(plot: Plot, slots: Slots, bars: Solids) -> Slots:
    """Bars whose axis has no labels may have them at their tips or inside. A bar's own value is no name."""
    axis = plot.sides[1 - bars.along].axis
    if any(slots.names) or len(bars.traces) != 1 or not axis:
        return slots
    names, used = list(slots.names), []
    for tip, label in _labelled(plot, bars):
        number, value = parse_number(label.text), axis.value_at(point(tip))
        if not number or abs(number.value - value) > ROUNDING * plot.area.height * axis.per_pixel(value):
            names[slots.nearest(tip[bars.along])[0]] = label.text
            used.append(label)
    # A lone one is a note.
    if len(used) < 2 or len({one.text for one in used}) < len(used):
        return slots
    plot.claim(used)
    return Slots(slots.places, counted_on(tuple(names)))


def scale_by_tips(plot: Plot, bars: Solids) -> None:
    """Bars that only seem to share their neighbour's axis have another scale, which their printed values give."""
    along, side = bars.along, plot.sides[1 - bars.along]
    if not (side.axis and side.row) or side.row.box.gap(plot.area) < FARTHEST_TICK * plot.em:
        return
    printed = [(tip, number.value) for tip, label in _labelled(plot, bars) if (number := parse_number(label.text))]
    if len(printed) < max(3, 0.7 * sum(len(trace.points) for trace in bars.traces)):
        return
    tips, values = np.array([tip for tip, _ in printed]), np.array([value for _, value in printed])
    slack, levels = ROUNDING * abs(values).max(), tips[:, 1 - along]
    if abs(values - [side.axis.value_at(point(tip)) for tip in tips]).max() < slack or np.ptp(values) < 3 * slack:
        return
    line = np.polyfit(levels, values, 1)
    if abs(np.polyval(line, levels) - values).max() < slack:
        ends = levels.min(), levels.max()
        start, end = (pixel(along, plot.area[along], level) for level in ends)
        first, last = np.polyval(line, ends).tolist()
        axis = Axis(start=start, end=end, start_value=first, end_value=last)
        doubt = "the bars have no axis of their own, so their scale was taken from the numbers at their tips"
        plot.sides[1 - along] = replace(side, axis=axis, row=None, doubts=(doubt,))


def _labelled(plot: Plot, bars: Solids) -> list[tuple[Floats, Text]]:
    """Each tip that has a label on its bar or just beyond it."""
    along, found = bars.along, list[tuple[Floats, Text]]()
    if bars.base is None:
        return found
    # A lone label over the plot may have passed for a row of them.
    near = [*plot.texts_within(1.5), *(row.labels if (row := plot.sides[along].row) and len(row.labels) < 2 else ())]
    texts = [word for text in near for word in (text.words if _are_numbers(text) else [text]) if may_name(word)]
    for tip in (tip for trace in bars.traces for tip in trace.points[:200]):
        low, high = sorted((tip[1 - along], bars.base))
        bar = Rect(*pixel(along, tip[along], low), *pixel(along, tip[along], high))
        gaps = {one: one.box.gap(bar) for one in texts if abs(one.centre[along] - tip[along]) < 0.6 * bars.width}
        if gaps and gaps[label := min(gaps, key=lambda one: gaps[one])] < FARTHEST_LABEL * label.size:
            found.append((tip, label))
    return found


def _are_numbers(text: Text) -> bool:
    return bool(text.words) and all(map(is_number, text.words))
