"""From a plot with straight axes to its chart."""

from collections.abc import Sequence

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Kind
from exchart.core.numbers import parse_number
from exchart.reader.interpret.axes.categories import Slots
from exchart.reader.interpret.axes.slots import category_axis
from exchart.reader.interpret.captions import name_by_caption
from exchart.reader.interpret.companions import name_by_fits, name_companions
from exchart.reader.interpret.direct_labels import name_by_labels
from exchart.reader.interpret.doubts import NoChartError, NotReadError, UnreadableError
from exchart.reader.interpret.error_bars import attach_error_bars
from exchart.reader.interpret.kinds.areas import find_areas, find_regions, without_edges
from exchart.reader.interpret.kinds.bands import holds_a_line, with_bands, without_limits
from exchart.reader.interpret.kinds.bars import find_bars, has_bars_without_scale, is_heat_map, traces_of
from exchart.reader.interpret.kinds.boxes import boxes_of, find_boxes
from exchart.reader.interpret.kinds.colours.dots import with_colours
from exchart.reader.interpret.kinds.dots.alone import find_dot_plot
from exchart.reader.interpret.kinds.dots.over_solids import with_samples
from exchart.reader.interpret.kinds.floating import find_floating
from exchart.reader.interpret.kinds.forest.chart import forest_chart
from exchart.reader.interpret.kinds.histograms import as_bins, is_histogram, outline_as_bins, steps_as_bins
from exchart.reader.interpret.kinds.lines import find_lines
from exchart.reader.interpret.kinds.marked_lines import linked, through_markers
from exchart.reader.interpret.kinds.markers import find_markers
from exchart.reader.interpret.kinds.spikes import find_spikes
from exchart.reader.interpret.kinds.survival.at_risk import add_numbers_at_risk
from exchart.reader.interpret.kinds.survival.curves import find_survival
from exchart.reader.interpret.kinds.violins import claim_violins, inner_marks, painted_like
from exchart.reader.interpret.names import name_by_legend
from exchart.reader.interpret.notes.guides import split_guides
from exchart.reader.interpret.notes.outlines import claim_hulls, claim_zoom
from exchart.reader.interpret.notes.pointers import Pointer, claim_arrows, claim_leaders
from exchart.reader.interpret.notes.signs import claim_backings, claim_brackets, claim_shading, without_signs
from exchart.reader.interpret.placing import in_categories
from exchart.reader.interpret.plot import Plot, Solids, Trace
from exchart.reader.interpret.repeats import each_once
from exchart.reader.interpret.second_axis import further_axes
from exchart.reader.interpret.suspects import suspicions
from exchart.reader.interpret.tip_labels import scale_by_tips
from exchart.reader.interpret.traced import name_traced, traced_series

# Where text covers this share of a plot, it is a table or a listing with numbered lines.
MOSTLY_TEXT = 0.22
# A chart of several kinds is called by the first of these that it has.
_LEADING: tuple[Kind, ...] = ("box", "bar", "histogram", "area", "line", "scatter")


def chart_of(plot: Plot) -> Chart:
    """Without its status. Raises `UnreadableError` where the shapes make no chart."""
    if plot.figure.scene.located:
        return _traced_chart(plot)
    if forest := forest_chart(plot):
        return forest
    if sum(text.width * text.size for text in plot.texts_within(0)) > MOSTLY_TEXT * plot.area.width * plot.area.height:
        raise NoChartError
    if is_heat_map(plot):
        raise NotReadError("this seems to be a heat map, and neither a colour bar nor printed numbers give its values")
    if has_bars_without_scale(plot):
        raise UnreadableError("the axis of its values has no numbers")
    claim_backings(plot)
    claim_zoom(plot)
    spikes = find_spikes(plot)
    steps = find_survival(plot)
    solids = _solids(plot)
    scale_by_tips(plot, solids)
    claim_shading(plot)
    pointers = claim_arrows(plot)
    solids, markers = _with_dots(plot, solids, with_colours(plot, find_markers(plot)))
    return _assembled(plot, solids, _named(plot, solids, [*markers, *spikes], steps, pointers))


def _traced_chart(plot: Plot) -> Chart:
    """The front end has told its series apart and left out its notes, so only what they stand for is to be found."""
    steps, solids, traced = find_survival(plot), _solids(plot), traced_series(plot)
    name_traced(plot, [*steps, *solids.traces, *traced])
    markers, lines = ([one for one in traced if (one.kind == "scatter") == which] for which in (True, False))
    solids, markers = _with_dots(plot, solids, [*markers, *find_markers(plot)])
    plot.claim(shape for shape in plot.free if shape.is_offered)
    own = [*steps, *lines, *(one for one in markers if one in traced or one.name)]
    for way in (1 - solids.along, solids.along):
        attach_error_bars(plot, own, way)
    traces, guides = split_guides(plot, sorted([*solids.traces, *without_limits(plot, own)], key=lambda one: one.order))
    with_bands(plot, find_regions(plot), [one for one in traces if one.kind == "line"], guides)
    name_by_labels(plot, [trace for trace in traces if not trace.is_solid], [])
    return _assembled(plot, solids, traces)


def _assembled(plot: Plot, solids: Solids, traces: list[Trace]) -> Chart:
    if not traces and plot.form == "violin":
        raise NotReadError("its violins have no box, line or dots inside that would give values")
    value = plot.sides[1 - solids.along]
    # Traced bars are not found again without the axis that they stand on, which is then the cause.
    if not traces and (value.axis or not plot.figure.scene.located):
        raise UnreadableError("no marks were found")
    if value.axis is None:
        raise UnreadableError(next(iter(value.doubts), "the axis of its values has no numbers"))
    add_numbers_at_risk(plot, [trace for trace in traces if trace.stands_for == "survival"])
    slots, traces = in_categories(plot, traces, solids)
    plot.issues += suspicions(plot, traces)
    return _chart(plot, traces, slots, solids.along)


def _solids(plot: Plot) -> Solids:
    """Violins, boxes or bars, with their error bars. A plot without any has no traces in them."""
    along, located = int(not plot.sides[1].axis), plot.figure.scene.located
    if located and located.kind not in ("bar", "histogram", "box"):
        # Dots stand in rows only where something names the rows.
        return Solids(along * (located.kind == "scatter" and bool(plot.sides[1].texts)), 0, [])
    along = int(located.horizontal) if located else along
    violins = claim_violins(plot, along)
    if boxes := find_boxes(plot):
        return boxes_of(plot, painted_like(violins, *boxes), boxes[1])
    if solids := inner_marks(plot, violins, along) if violins else find_floating(plot):
        return solids
    if violins or not (bars := find_bars(plot)):
        return Solids(along, 0, [])
    traces = traces_of(bars.bars, bars.along)
    if located.kind == "histogram" if located else is_histogram(plot, bars) or _asks_for_bins(plot, bars.along):
        traces = [as_bins(trace, bars) for trace in traces]
    elif bars.hide_each_other:
        plot.doubt("series", "bars stand behind each other, and each was given whole: check that they are no stack")
    attach_error_bars(plot, traces, 1 - bars.along, bars.width)
    return Solids(bars.along, bars.width, traces, bars.base)


def _asks_for_bins(plot: Plot, along: int) -> bool:
    header = plot.figure.template.rows[0] if plot.figure.template else ()
    return bool(plot.sides[along].axis) and {"from", "to"} <= {name.strip().casefold() for name in header}


def _with_dots(plot: Plot, solids: Solids, markers: list[Trace]) -> tuple[Solids, list[Trace]]:
    """And the markers that are no samples."""
    if plot.colours:
        return solids, markers
    if solids.traces:
        return with_samples(plot, solids, markers)
    return find_dot_plot(plot, solids.along, markers) or (solids, markers)


def _named(
    plot: Plot, solids: Solids, markers: list[Trace], steps: list[Trace], pointers: list[Pointer]
) -> list[Trace]:
    """Those series, and the ones of lines and areas, with their names and without what is no data."""
    along, markers = solids.along, linked(plot, markers)
    for way in (1 - along, along):
        attach_error_bars(plot, markers, way)
    pointers = pointers + claim_leaders(plot, markers, slanted_only=True)
    claim_hulls(plot, markers)
    regions, lines = find_regions(plot), find_lines(plot, markers, rules=False)
    areas = find_areas(plot, [one for one in regions if not steps and not holds_a_line(plot, one, lines)])
    attach_error_bars(plot, [*lines, *steps], 1 - along)
    claim_brackets(plot, along, categories=bool(solids.traces or not plot.sides[along].axis))
    claim_brackets(plot, 1 - along, categories=False)
    pointers += claim_leaders(plot, markers)
    lines += find_lines(plot, markers, rules=True)
    lines, areas = without_edges([*steps, *through_markers(lines, markers, plot.keys)], regions, areas)
    if plot.sides[0].axis:
        areas, lines = [steps_as_bins(one) for one in areas], [outline_as_bins(plot, one) for one in lines]
    traces = name_by_legend(plot, [*solids.traces, *areas, *without_limits(plot, lines)])
    name_by_fits(traces)
    traces, guides = split_guides(plot, without_signs(plot, each_once(traces)))
    with_bands(plot, regions, [one for one in traces if one.kind in ("line", "scatter") and not one.is_solid], guides)
    name_by_labels(plot, [trace for trace in traces if not trace.is_solid or trace.kind != "scatter"], pointers)
    name_by_caption(plot, traces)
    name_companions(plot, traces)
    return traces


def _chart(plot: Plot, traces: list[Trace], slots: Slots | None, along: int) -> Chart:
    kind = min((trace.kind for trace in traces), key=_LEADING.index)
    position, value = plot.sides[along], plot.sides[1 - along]
    y2, y3 = (None, None) if along else further_axes(plot, traces)
    axes = _axes(plot, slots, along)
    plot.doubt("axis", *value.doubts, *(() if slots else position.doubts))
    miss = max(value.miss, 0 if slots else position.miss)
    return Chart(
        kind=kind,
        form="dots" if any(trace.stands_for == "dots" for trace in traces) else plot.form,
        x=axes[0],
        y=axes[1],
        y2=y2,
        y3=y3,
        colours=plot.colours,
        horizontal=bool(along),
        categories=slots.names if slots else (),
        series=tuple(trace.series(kind, miss, plot.figure.scene.origin) for trace in traces),
        sizes=_sizes(plot, traces),
        guides=tuple(plot.guides),
    )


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
