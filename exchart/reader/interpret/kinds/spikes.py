"""Spikes: upright strokes from zero, as in a mass spectrum or a table of counts."""

from collections import defaultdict

import numpy as np

from exchart.core.styles import Style
from exchart.reader.interpret.figure import Rule
from exchart.reader.interpret.looks import Look
from exchart.reader.interpret.plot import Plot, Trace

FEWEST_SPIKES = 5


def find_spikes(plot: Plot) -> list[Trace]:
    """A series of their tips for each pen, where they are most of what the plot has."""
    axis, area, free = plot.sides[1].axis, plot.area, set(plot.free)
    if not axis or axis.scale != "linear":
        return []
    zero, pens = axis.pixel_of(0)[1], defaultdict[Style, list[Rule]](list)
    for rule in plot.figure.rules[1].within(area.left, area.right, zero - plot.slack, zero + plot.slack):
        on_zero = min(abs(rule.low - zero), abs(rule.high - zero)) < plot.slack
        if on_zero and rule.shape in free and len(rule.shape.points) == 2:
            pens[rule.shape.style].append(rule)
    groups = [own for own in pens.values() if np.ptp([rule.length for rule in own]) > plot.em]
    count = sum(map(len, groups))
    # The sticks of lollipops and the lines that drop from a curve only lead to the values.
    rest = free - {rule.shape for own in pens.values() for rule in own}
    if count < FEWEST_SPIKES or any(max(zero - one.box.top, one.box.bottom - zero) > 0.5 * plot.em for one in rest):
        return []
    plot.claim(rule.shape for own in groups for rule in own)
    return [_tips(own, zero) for own in groups]


def _tips(spikes: list[Rule], zero: float) -> Trace:
    first = spikes[0].shape
    tips = np.array([(one.level, max(one.low, one.high, key=lambda end: abs(end - zero))) for one in spikes])
    return Trace("scatter", Look(line=first.style), tips, first.order, first.uncertainty)
