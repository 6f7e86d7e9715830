"""A chart as the page shows it. Every value in it is text that the core has computed."""

from typing import Any

import numpy as np

from exchart.core import digits
from exchart.core.axes import Axis
from exchart.core.chart import Chart, Mark, Series
from exchart.core.counts import counts_of
from exchart.core.dates import exact_date
from exchart.core.entries import Entries
from exchart.core.geometry import shows
from exchart.core.layouts import series_names, table_order
from exchart.core.parts import parts_of
from exchart.core.perspective import View, flat, pictured
from exchart.core.record import Point, point
from exchart.core.scales import PLAIN
from exchart.core.table import Entry
from exchart.formats.methods import methods_note
from exchart.review.edits.asides import Aside, is_given, unfolded
from exchart.review.edits.calibration import axes_of, is_in_perspective, missing_axes
from exchart.review.edits.dots import gathered
from exchart.review.edits.doubts import is_doubted_by_edit
from exchart.review.edits.extras import extra_pixels, numbers_of
from exchart.review.edits.marks import columns_of, followers
from exchart.review.edits.names import counted_on
from exchart.review.edits.spots import Spot, is_grid
from exchart.review.edits.stacks import is_floating, is_stacked
from exchart.review.edits.status import general_issues, waived_count

Fields = dict[str, Any]

# The shares of an axis at which the page is told the values of a scale that it does not know.
_SHARES = [step / 64 for step in range(-16, 81)]
# Of an axis's length: a step that stays far from the horizon.
_NEARBY = 0.01


def chart_view(whole: Chart) -> Fields:
    chart, grouped = unfolded(whole), gathered(whole)
    entries, names = Entries(chart), series_names(chart)
    columns = columns_of(chart) if chart.kind == "pie" or is_stacked(chart) else {}
    counts = {i: counts_of(grouped, series) for i, series in enumerate(grouped.series)}
    series = [_series_view(chart, entries, i, names[i], columns, counts.get(i)) for i in range(len(chart.series))]
    shown = {"kind", "form", "title", "horizontal", "categories", "status", "reviewed", "bounds", "guides", "excluded"}
    return {
        **chart.model_dump(include=shown, warnings=False),
        "issues": [issue.model_dump() for issue in general_issues(chart)],
        "edited": chart.has_issue("edited"),
        "waived": waived_count(chart),
        "grid": is_grid(chart),
        "numbering": counted_on(chart.categories),
        "stacked": is_stacked(chart),
        "templated": bool(chart.template),
        "missing": missing_axes(chart),
        "axes": {name: _axis_view(axis) for name, axis in axes_of(chart).items()},
        "perspective": is_in_perspective(chart),
        "polar": chart.polar and chart.polar.model_dump(exclude={"radial"}),
        "series": series,
        "fields": _fields(chart, series),
        "errorBars": chart.error_bars if chart.has_error_bars else None,
        "sizeLegend": bool(chart.sizes),
        "method": methods_note([whole]),
    }


def _fields(chart: Chart, series: list[Fields]) -> list[str]:
    """What each mark has a cell for in the table."""
    marks = [mark for one in series for mark in one["marks"]]
    found = {name.split()[0] for mark in marks for name in (*mark.get("parts", ()), *mark.get("cells", ()))}
    lead = ["from", "to"] if chart.kind == "histogram" or is_floating(chart) else [] if is_grid(chart) else ["x"]
    boxed = chart.kind == "box" or any(one["kind"] == "box" for one in series)
    optional = (("low", "high"), ("x_low", "x_high"), ("size",), ("colour",) * (chart.kind != "heatmap"), ("weight",))
    further = [name for names in optional if found.intersection(names) for name in names]
    own = ["low", "q1", "value", "q3", "high", "outliers"] if boxed else ["value", *further]
    # The points of a band, and the studies of a forest plot, are no groups.
    grouped = chart.form not in ("forest", "survival") and not any(one.banded for one in chart.series)
    counted = boxed or (chart.has_error_bars and grouped) or "n" in found or chart.form == "dots"
    return [*lead, *own, *["n"] * counted, *["samples"] * ("sample" in found)]


def _axis_view(axis: Axis) -> Fields:
    def text(value: float) -> str:
        if axis.scale == "date":
            return exact_date(value)
        exact = str(digits.exact(value, 12))
        return exact if len(exact) < 9 else f"{float(digits.rounded(value, axis.per_pixel(value) / 100) or 0):.12g}"

    own = axis.but(break_at=None, beyond=None)
    values = (tick.value for tick in axis.ticks if tick.value is not None and shows(own, tick.value))
    return axis.model_dump(exclude={"ticks", "suffix_factor", "beyond", "constants", "stops"}) | {
        "texts": [text(axis.start_value), text(axis.end_value)],
        # Where the axis puts the labelled values, to be compared with the picture's own ticks.
        "ticks": [own.pixel_of(value) for value in values],
        "across": axis.view and [_across(axis, axis.view, end) for end in (axis.start, axis.end)],
        "curve": None if axis.scale in PLAIN else [(share, own.value_of_share(share)) for share in _SHARES],
        "beyond": axis.beyond and _axis_view(axis.beyond),
    }


def _across(axis: Axis, view: View, pixel: Point) -> Point:
    """The way in which this pixel's value stays the same. In perspective that is not square to the axis."""
    start, end, own = (np.array(flat(view, one)) for one in (axis.start, axis.end, pixel))
    way = np.subtract(pictured(view, point(own + (end - start)[::-1] * (-_NEARBY, _NEARBY))), pixel)
    return point(way / np.hypot(*way))


def _series_view(
    chart: Chart,
    entries: Entries,
    index: int,
    label: str,
    columns: dict[Spot, dict[Spot, Mark]],
    counts: list[int | None] | None,
) -> Fields:
    series, marks = chart.series[index], []
    for i in table_order(chart, series):
        mark = series.marks[i]
        spot: Spot = (index, i if mark.category is None else mark.category)
        x, value = _text(entries.x(mark)), _text(entries.value(series, mark))
        fields: Fields = {"key": spot[1], "at": mark.at, "x": x, "text": value, "source": mark.source}
        if columns:
            fields["followers"] = followers(chart, spot, columns[spot])
        marks.append(fields | _details(chart, entries, series, mark, counts[i] if counts else None))
    looks = {"second": series.on_second_axis, "third": series.on_third_axis, "kind": chart.kind_of(series)}
    roles = {"banded": series.banded, "aside": isinstance(series, Aside), "given": is_given(chart, series)}
    return {"name": series.name, "label": label, **looks, **roles, "marks": marks}


def _details(chart: Chart, entries: Entries, series: Series, mark: Mark, count: int | None) -> Fields:
    """What most marks do not have. Its `parts` have a place on the picture, and its other `cells` have none."""
    texts = numbers_of(entries, series, mark) | ({"n": str(count)} if count else {})
    pixels = parts_of(chart, series, mark) | extra_pixels(chart, mark)
    if mark.radius:
        pixels["size"] = mark.at[0] + mark.radius, mark.at[1]
    details = {
        "base": mark.base,
        "apex": mark.apex,
        "doubt": mark.doubt,
        "unlawful": is_doubted_by_edit(mark),
        "parts": {name: {"at": at, "text": _text(texts[name])} for name, at in pixels.items() if name in texts},
        "cells": {name: _text(text) for name, text in texts.items() if name not in (*pixels, "outliers", "samples")},
        "measures": "" if isinstance(series, Aside) else _measures(chart, series, mark),
        "stated": bool(mark.stated),
        "xStated": bool(mark.x_stated),
        "pooled": mark.pooled,
        "unused": bool(chart.template and not mark.cell),
    }
    return {name: detail for name, detail in details.items() if detail}


def _measures(chart: Chart, series: Series, mark: Mark) -> str:
    """What the mark's position says, where a value that was printed or given says otherwise."""
    if not mark.stated or mark.stated.source in ("typed", "confirmed"):
        return ""
    measured, per_pixel = chart.measured(series, mark), chart.per_pixel(series, mark) or 0
    if measured is None or abs(measured - mark.stated.value) <= per_pixel / 100:
        return ""
    return _text(digits.measured(measured, per_pixel, mark.uncertainty))


def _text(entry: Entry) -> str:
    return "" if entry is None else str(entry)
