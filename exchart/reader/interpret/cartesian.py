"""From a plot with straight axes to its chart."""

from collections.abc import Sequence

import numpy as np

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Kind
from exchart.core.numbers import parse_number
from exchart.reader.interpret.axes.categories import Slots
from exchart.reader.interpret.axes.slots import category_axis, distinct, grouped, label_places, nearest_of, slots_at
from exchart.reader.interpret.captions import name_by_caption
from exchart.reader.interpret.doubts import NoChartError, NotReadError, UnreadableError
from exchart.reader.interpret.error_bars import attach_error_bars
from exchart.reader.interpret.kinds.areas import find_areas, find_regions, with_bands, without_edges
from exchart.reader.interpret.kinds.bars import find_bars, is_heat_map, traces_of
from exchart.reader.interpret.kinds.boxes import find_boxes
from exchart.reader.interpret.kinds.groups import as_drawn, with_zeros
from exchart.reader.interpret.kinds.histograms import as_bins, is_histogram, steps_as_bins
from exchart.reader.interpret.kinds.lines import find_lines
from exchart.reader.interpret.kinds.marked_lines import linked, through_markers
from exchart.reader.interpret.kinds.markers import find_markers
from exchart.reader.interpret.names import name_by_labels, name_by_legend
from exchart.reader.interpret.notes.guides import split_guides
from exchart.reader.interpret.notes.pointers import claim_arrows, claim_leaders
from exchart.reader.interpret.notes.signs import claim_backings, claim_brackets, claim_shading, without_signs
from exchart.reader.interpret.plot import Plot, Trace
from exchart.reader.interpret.second_axis import second_axis
from exchart.reader.interpret.suspects import suspicions

# Where text covers this share of a plot, it is a table or a listing with numbered lines.
MOSTLY_TEXT = 0.22
# A chart of several kinds is called by the first of these that it has.
_LEADING: tuple[Kind, ...] = ("box", "bar", "histogram", "area", "line", "scatter")


def chart_of(plot: Plot) -> Chart:
    """Without its status. Raises `UnreadableError` where the shapes make no chart."""
    if sum(text.width * text.size for text in plot.texts_within(0)) > MOSTLY_TEXT * plot.area.width * plot.area.height:
        raise NoChartError
    if is_heat_map(plot):
        raise NotReadError("this seems to be a heat map, which is not read")
    if any(bar.gap(plot.area) < 8 * plot.em for bar in plot.figure.colour_bars):
        plot.doubt("axis", "a colour scale stands beside the plot, and its values are not read")
    claim_backings(plot)
    boxes = find_boxes(plot)
    bars = None if boxes else find_bars(plot)
    solid = boxes or bars
    along, width = (solid.along, solid.width) if solid else (int(not plot.sides[1].axis), 0.0)
    solids = boxes.traces if boxes else traces_of(bars.bars, along) if bars else []
    if bars and (is_histogram(plot, bars) or _asks_for_bins(plot, along)):
        solids = [as_bins(trace, bars) for trace in solids]
    elif bars and bars.hide_each_other:
        plot.doubt("series", "bars stand behind each other, and each was given whole: check that they are no stack")
    attach_error_bars(plot, [] if boxes else solids, 1 - along, width)
    claim_shading(plot)
    traces = _named(plot, solids, along)
    if not traces:
        raise UnreadableError("no marks were found")
    kind = min((trace.kind for trace in traces), key=_LEADING.index)
    position, value = plot.sides[along], plot.sides[1 - along]
    if value.axis is None:
        raise UnreadableError(next(iter(value.doubts), "the axis of its values has no numbers"))
    slots = None
    if kind in ("bar", "box"):
        slots, traces = as_drawn(
            plot, traces, slots_at(position, grouped(position, solids_of(traces), along, width)), along
        )
        traces = with_zeros(plot, traces, slots, bars) if bars else traces
    elif kind != "histogram":
        slots = _categories(plot, traces, along)
    if slots:
        for trace in traces:
            trace.categories = trace.categories or nearest_of(trace.points[:, along], slots.places)
    plot.issues += suspicions(plot, traces)
    y2 = None if along else second_axis(plot, traces)
    axes = _axes(plot, slots, along)
    plot.doubt("axis", *value.doubts, *(() if slots else position.doubts))
    miss = max(value.miss, 0 if slots else position.miss)
    return Chart(
        kind=kind,
        x=axes[0],
        y=axes[1],
        y2=y2,
        horizontal=bool(along),
        categories=slots.names if slots else (),
        series=tuple(trace.series(kind, miss, plot.figure.scene.origin) for trace in traces),
        sizes=_sizes(plot, traces),
        guides=tuple(plot.guides),
    )


def _asks_for_bins(plot: Plot, along: int) -> bool:
    header = plot.figure.template.rows[0] if plot.figure.template else ()
    return bool(plot.sides[along].axis) and {"from", "to"} <= {name.strip().casefold() for name in header}


def solids_of(traces: Sequence[Trace]) -> list[Trace]:
    return [trace for trace in traces if trace.kind in ("bar", "box")]


def _named(plot: Plot, solids: list[Trace], along: int) -> list[Trace]:
    """Those series, and the ones of markers, lines and areas, with their names and without what is no data."""
    pointers = claim_arrows(plot)
    markers = linked(plot, find_markers(plot))
    for way in (1 - along, along):
        attach_error_bars(plot, markers, way)
    pointers += claim_leaders(plot, markers, slanted_only=True)
    regions = find_regions(plot)
    areas, lines = find_areas(plot, regions), find_lines(plot, markers, rules=False)
    attach_error_bars(plot, lines, 1 - along)
    claim_brackets(plot, along, categories=bool(solids or not plot.sides[along].axis))
    claim_brackets(plot, 1 - along, categories=False)
    pointers += claim_leaders(plot, markers)
    lines += find_lines(plot, markers, rules=True)
    lines, areas = without_edges(through_markers(lines, markers), regions, areas)
    areas = [steps_as_bins(area) for area in areas] if plot.sides[0].axis else areas
    traces = name_by_legend(plot, [*solids, *areas, *lines])
    traces, guides = split_guides(plot, without_signs(plot, traces))
    with_bands(plot, regions, [trace for trace in traces if trace.kind == "line"], guides)
    name_by_labels(plot, traces, pointers)
    name_by_caption(plot.figure.caption, traces)
    return traces


def _categories(plot: Plot, traces: Sequence[Trace], along: int) -> Slots | None:
    """None for points over a continuous x. Numbers are categories only where every vertex of a line is at a label."""
    side = plot.sides[along]
    places = distinct(np.concatenate([trace.points[:, along] for trace in traces]), 1.0)
    labels = label_places(side, places)
    off = abs(places[:5000, None] - labels).min(axis=1) if len(labels) else np.full(1, np.inf)
    if side.axis and (template := plot.figure.template) and template.layout == "points":
        return None
    if side.axis:
        on_labels = len(places) > 1 and off.max() < 1 + 3 * side.miss and len(side.axis.ticks) == len(labels)
        plain = side.axis.scale == "date" or all(_is_plain(text) for text in side.axis_ticks.texts)
        single = all(
            one.kind != "scatter" and len(distinct(one.points[:, along], 1)) == len(one.points) for one in traces
        )
        between = ((labels > places[0]) & (labels < places[-1])).sum() + 2 > len(places) + 1
        if not (on_labels and plain and single and not side.axis_ticks.multiplier and not between) or _has_x_errors(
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


def _is_plain(text: str) -> bool:
    return text.replace(".", "", 1).isdecimal()


def _has_x_errors(traces: Sequence[Trace]) -> bool:
    return any("x_error" in fields for trace in traces for fields in trace.more.values())


def _axes(plot: Plot, slots: Slots | None, along: int) -> list[Axis | None]:
    axes = [side.axis for side in plot.sides]
    if slots:
        axes[along] = category_axis(plot.sides[along], slots)
    return axes


def _sizes(plot: Plot, traces: Sequence[Trace]) -> tuple[tuple[float, float], ...]:
    """The radii of the legend's bubbles, with their numbers."""
    if not any("radius" in fields for trace in traces for fields in trace.more.values()):
        return ()
    keys = {
        key.look.size / 2: number.value for key in plot.keys if key.look.size and (number := parse_number(key.name))
    }
    return tuple(sorted(keys.items())) if keys and max(keys) > 1.2 * min(keys) else ()
