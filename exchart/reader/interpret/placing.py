"""Whether a plot's marks stand in categories, and in which."""

from collections.abc import Sequence

import numpy as np

from exchart.core.numbers import parse_number
from exchart.core.record import Floats
from exchart.reader.interpret.axes.categories import Slots
from exchart.reader.interpret.axes.slots import distinct, grouped, label_places, nearest_of, slots_at
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.kinds.dots.alone import as_dots
from exchart.reader.interpret.kinds.groups import as_drawn, with_zeros
from exchart.reader.interpret.plot import Plot, Side, Solids, Trace
from exchart.reader.interpret.tip_labels import named_at_tips

# The share of the step between two labels by which a series may be set aside from its own.
WIDEST_DODGE = 0.4


def in_categories(plot: Plot, traces: list[Trace], solids: Solids) -> tuple[Slots | None, list[Trace]]:
    """No slots for points over a continuous x."""
    along, side, slots = solids.along, plot.sides[solids.along], None
    if own := [trace for trace in traces if trace.is_solid]:
        slots = _as_placed(side) or slots_at(side, grouped(side, own, along, solids.width))
        slots, traces = as_drawn(plot, traces, slots, along)
        slots = slots if plot.figure.scene.located else named_at_tips(plot, slots, solids)
        traces = with_zeros(plot, traces, slots, solids)
    elif plot.form != "survival" and not any(trace.kind == "histogram" for trace in traces):
        slots = _as_placed(side) or _categories(plot, traces, along)
    if slots:
        for trace in traces:
            trace.categories = trace.categories or nearest_of(trace.points[:, along], slots.places)
    return slots, [as_dots(trace) for trace in traces]


def _as_placed(side: Side) -> Slots | None:
    """The categories that a front end has placed. Where some have no label, the axis's scale names them."""
    return slots_at(side, side.slots.places) if side.slots and side.axis and not all(side.slots.names) else side.slots


def _categories(plot: Plot, traces: Sequence[Trace], along: int) -> Slots | None:
    """None for points over a continuous x. Numbers are categories only where every vertex of a line is at a label."""
    side = plot.sides[along]
    places = distinct(np.concatenate([trace.points[:, along] for trace in traces]), 1.0)
    labels = label_places(side, places)
    off = abs(places[:5000, None] - labels).min(axis=1) if len(labels) else np.full(1, np.inf)
    template, given = plot.figure.template, side.axis_ticks.given
    # A scale that a person has set outranks the labels.
    if side.axis and ((template and template.layout == "points") or (given and given.scale != "category")):
        return None
    if side.axis and _are_dodged(traces, labels, along) and all(map(_is_plain, side.axis_ticks.texts)):
        return Slots(labels, side.axis_ticks.texts)
    if side.axis:
        all_used = len(side.axis.ticks) == len(labels) or _only_name(side, labels, places)
        on_labels = len(places) > 1 and off.max() < 1 + 3 * side.miss and all_used
        plain = side.axis.scale == "date" or all(_is_plain(text) for text in side.axis_ticks.texts)
        single = all(
            one.kind != "scatter" and len(distinct(one.points[:, along], 1)) == len(one.points) for one in traces
        )
        between = ((labels > places[0]) & (labels < places[-1])).sum() + 2 > len(places) + 1
        if not (on_labels and plain and single and not side.axis_ticks.multiplier and not between) or _needs_numbers(
            traces
        ):
            return None
        return Slots(places, tuple(side.axis_ticks.texts[index] for index in nearest_of(places, labels)))
    if len(labels) > 2 and all(map(parse_number, side.axis_ticks.texts)) and np.median(off) > 0.5 * plot.em:
        raise UnreadableError(next(iter(side.doubts), f"the {side.axis_ticks.name} axis has no scale"))
    if len(labels) < 2 and (len(places) > 40 or not len(labels)):
        raise UnreadableError(next(iter(side.doubts), f"the {side.axis_ticks.name} axis has no labels"))
    pitch = float(np.median(np.diff(labels))) if len(labels) > 1 else np.inf
    dots = all(trace.kind == "scatter" for trace in traces)
    if (dots and off.max() < (0.48 if len(places) < 3 * len(labels) else 0.7) * pitch) or off.max() < 0.3 * pitch:
        if not dots and any(len(set(own := nearest_of(one.points[:, along], labels))) < len(own) for one in traces):
            plot.doubt("categories", "a line has several points in one category")
        return slots_at(side, labels)
    if len(places) > 400 or sum(map(bool, map(parse_number, side.axis_ticks.texts))) > 0.7 * len(labels):
        raise UnreadableError(next(iter(side.doubts), f"the {side.axis_ticks.name} axis has no scale"))
    return slots_at(side, places)


def _only_name(side: Side, labels: Floats, places: Floats) -> bool:
    """Whether rising numbers stand in even steps, each with its marks, as a spreadsheet sets any numbers."""
    assert side.axis
    texts, steps = side.axis_ticks.texts, np.diff(labels)
    if not all(map(_is_plain, texts)) or len(places) != len(labels) or np.ptp(steps) > 0.1 * steps.mean():
        return False
    # One that is off the scale of the others may have been misread.
    sure = side.axis_ticks.is_exact or len(labels) - len(side.axis.ticks) > 1
    return sure and bool((np.diff(list(map(float, texts))) > 0).all())


def _are_dodged(traces: Sequence[Trace], labels: Floats, along: int) -> bool:
    """Whether series are set side by side about each label, so that their error bars do not hide each other."""
    if min(len(traces), len(labels)) < 2 or _needs_numbers(traces):
        return False
    shifts = []
    for places in (trace.points[:, along] for trace in traces):
        owners = nearest_of(places, labels)
        if len(set(owners)) < max(len(owners), 2) or np.ptp(places - labels[owners]) > 1:
            return False
        shifts.append(float((places - labels[owners]).mean()))
    return 1 < max(shifts) < WIDEST_DODGE * np.diff(labels).min() and abs(max(shifts) + min(shifts)) < 1


def _is_plain(text: str) -> bool:
    return text.replace(".", "", 1).isdecimal()


def _needs_numbers(traces: Sequence[Trace]) -> bool:
    return any({"x_error", "colour"} & fields.keys() for trace in traces for fields in trace.more.values())
