"""Bars that do not stand on one line: the steps of a waterfall, and ranges."""

from collections import Counter

import numpy as np

from exchart.core.axes import Axis
from exchart.reader.interpret.axes.slots import distinct
from exchart.reader.interpret.axes.spans import span_of
from exchart.reader.interpret.kinds.bars import Bar, rectangles_in, trace_of, traces_of
from exchart.reader.interpret.names import keys_for
from exchart.reader.interpret.plot import Plot, Solids
from exchart.reader.scene import Shape


def find_floating(plot: Plot) -> Solids | None:
    shapes = [one for one in rectangles_in(plot) if not plot.figure.scene.is_blank(one.style)]
    for along in plot.ways if 1 < len(shapes) < 600 else ():
        if bars := _in_a_row(plot, shapes, along):
            return _waterfall(plot, bars, along) or _ranges(plot, bars, along)
        if stacks := _diverging(plot, shapes, along):
            return stacks
    return None


def _diverging(plot: Plot, shapes: list[Shape], along: int) -> Solids | None:
    """Stacks whose middle segments lie across zero, as the answers to a survey do. Each segment gives its length."""
    axis, slack = plot.sides[1 - along].axis, plot.slack + shapes[0].style.width
    if not axis or axis.scale != "linear" or plot.sides[along].axis:
        return None
    bars, zero = [_rising(one, axis, along) for one in shapes], axis.pixel_of(0)[1 - along]
    stacks = [
        [bar for bar in bars if abs(bar.place - place) < 2 * slack]
        for place in distinct(np.array([bar.place for bar in bars]), slack)
    ]
    across = sum(min(bar.foot, bar.tip) + slack < zero < max(bar.foot, bar.tip) - slack for bar in bars)
    if np.ptp([bar.width for bar in bars]) > slack or min(map(len, stacks)) < 2 or across < max(2, 0.7 * len(stacks)):
        return None
    if any(
        abs(np.ptp([bar.foot for bar in own] + [bar.tip for bar in own]) - sum(abs(bar.tip - bar.foot) for bar in own))
        > 2 * slack
        for own in stacks
    ):
        return None
    plot.claim(shapes)
    return Solids(along, bars[0].width, traces_of(bars, along))


def _rising(shape: Shape, axis: Axis, along: int) -> Bar:
    """From its lower value to its higher."""
    way = 1 if (axis.end_value - axis.start_value) * (axis.end[1 - along] - axis.start[1 - along]) > 0 else -1
    foot, tip = span_of(shape.shown, 1 - along)[::way]
    return Bar(shape, *span_of(shape.shown, along), foot, tip, stacked=True, is_cut=shape.shown != shape.box)


def _in_a_row(plot: Plot, shapes: list[Shape], along: int) -> list[Bar]:
    """Those of the usual width, if each has a place of its own and they have no end in common."""
    slack, side = plot.slack, plot.sides[along]
    widths = np.array([np.ptp(span_of(one.shown, along)) for one in shapes])
    width = float(np.median([own for own, one in zip(widths, shapes, strict=True) if not one.symbol] or [0]))
    own = [one for one, own in zip(shapes, widths, strict=True) if abs(own - width) < 0.05 * width + slack]
    bars = sorted(
        (Bar(one, *span_of(one.shown, along), *span_of(one.shown, 1 - along)) for one in own), key=lambda bar: bar.place
    )
    if len(bars) < max(2, 0.7 * len(shapes)) or width < 0.3 * plot.em:
        return []
    places, ends = np.array([bar.place for bar in bars]), np.array([(bar.foot, bar.tip) for bar in bars])
    common = (abs(ends.reshape(-1, 1, 1) - ends) < 2 * slack + own[0].style.width).any(axis=2).sum(axis=1).max()
    if np.diff(places).min() < 0.8 * width or common > max(0.75 * len(bars), 1) or np.ptp(np.diff(ends)) < slack:
        return []
    if side.axis and side.row and side.axis.scale != "date":
        labelled = abs(side.row.places[:, None] - places).min(axis=1) < 2 * slack
        return bars if labelled.sum() >= max(2, len(labelled) - 2) else []
    return bars


def _waterfall(plot: Plot, bars: list[Bar], along: int) -> Solids | None:
    """Each bar begins where the last ended, or is a total, which reaches there from the axis."""
    axis, (first, last) = plot.sides[1 - along].axis, span_of(plot.area, 1 - along)
    if not axis or axis.scale != "linear" or len(bars) < 3:
        return None
    base = float(np.clip(axis.pixel_of(0)[1 - along], first, last))
    slack = plot.slack + bars[0].shape.style.width
    for order in (bars, bars[::-1]):
        steps, level = list[Bar](), base
        for bar in order:
            (foot, tip), (near, far) = (
                sorted((bar.foot, bar.tip), key=lambda end: abs(end - own)) for own in (level, base)
            )
            if abs(near - base) < slack and (abs(far - level) < slack or not steps or abs(foot - level) >= slack):
                steps.append(Bar(bar.shape, bar.low, bar.high, near, far))
            elif abs(foot - level) < slack:
                steps.append(Bar(bar.shape, bar.low, bar.high, foot, tip, stacked=True))
            else:
                break
            level = steps[-1].tip
        if len(steps) == len(bars):
            plot.claim(bar.shape for bar in bars)
            free = set(plot.free)
            links = (rule for bar in steps for rule in plot.figure.rules[along].at(bar.tip, slack))
            plot.claim(rule.shape for rule in links if rule.shape in free and not rule.is_side)
            # Their colours say only whether they rise or fall.
            plot.used_keys.update(keys_for(traces_of(steps, along), plot.keys).values())
            plot.form, plot.keys = "waterfall", ()
            return Solids(along, bars[0].width, [trace_of(sorted(steps, key=lambda bar: bar.place), along)])
    return None


def _ranges(plot: Plot, bars: list[Bar], along: int) -> Solids | None:
    """Not where dots lie on them or strokes cross them: those are boxes, error bars or candles."""
    axis, own = plot.sides[1 - along].axis, {bar.shape for bar in bars}
    touching = Counter(
        bar
        for bar in bars
        for one in plot.free
        if one not in own
        and one.box.gap(bar.shape.box) < plot.slack
        and one.size < 0.9 * max(plot.area.width, plot.area.height)
    )
    if not axis or len(touching) > 0.5 * len(bars):
        return None
    ranges = [_rising(bar.shape, axis, along) for bar in bars]
    plot.claim(own)
    plot.form = "range"
    return Solids(along, bars[0].width, traces_of(ranges, along))
