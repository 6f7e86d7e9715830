"""A variation as a specification of its own, with the user's mark, axes, legend, size and configuration."""

import json
import math
from collections.abc import Iterator

from exchart.core.axes import Axis
from exchart.core.chart import Chart
from exchart.hub.sources.scales import ruler_of
from exchart.hub.sources.variation import Variation
from exchart.hub.sources.vega.scene import MILLISECONDS_A_DAY
from exchart.synth.spec import Data, Ruler
from exchart.synth.vega.channels import Json
from exchart.synth.vega.lettering import css_family
from exchart.synth.vega.theme import css

MARKS = {"bar": ("bar",), "line": ("line",), "scatter": ("point", "circle", "square"), "pie": ("arc",)}
# These speak of the old fields and values.
STALE = ("format", "formatType", "labelExpr", "values", "tickCount", "tickMinStep")
# Pixels for a bar of a group, and around a pie.
LEAST_BAR, PIE_MARGIN = 9, 10


def varied_specification(spec: Json, chart: Chart, variation: Variation) -> Json:
    data = variation.data
    mark, old = next((mark, encoding) for mark, encoding in _units(spec, {}) if mark["type"] in MARKS[data.kind])
    if chart.x and chart.y:
        size = [math.dist(axis.start, axis.end) for axis in (chart.x, chart.y)]
        encoding = _positions(chart, variation, old)
    else:
        assert chart.polar
        size, mark = [2 * (chart.polar.radius + PIE_MARGIN)] * 2, mark | {"outerRadius": chart.polar.radius}
        encoding = {"theta": {"field": "value", "type": "quantitative"}, "order": {"field": "order"}}
    if "xOffset" in encoding or "yOffset" in encoding:
        size[data.horizontal] = max(size[data.horizontal], LEAST_BAR * len(data.categories) * (len(data.names) + 1))
        mark = {name: value for name, value in mark.items() if name not in ("size", "width", "height")}
    kept = {name: spec[name] for name in ("title", "background", "padding", "view") if name in spec}
    return kept | {
        "width": round(size[0]),
        "height": round(size[1]),
        "config": spec.get("config", {}) | {"font": css_family(variation.font)},
        "data": {"values": list(_rows(chart, data))},
        "mark": mark | ({"point": True} if isinstance(mark.get("point"), dict) else {}),
        "encoding": encoding | _colours(variation, old),
    }


def _units(spec: Json, inherited: Json) -> Iterator[tuple[Json, Json]]:
    """Each layer's mark, with the channels that it has or inherits."""
    own = {name: channel for name, channel in spec.get("encoding", {}).items() if isinstance(channel, dict)}
    encoding = inherited | {name: inherited.get(name, {}) | channel for name, channel in own.items()}
    if "mark" in spec:
        yield spec["mark"] if isinstance(spec["mark"], dict) else {"type": spec["mark"]}, encoding
    for layer in [spec["spec"]] if "spec" in spec else spec.get("layer", ()):
        yield from _units(layer, encoding)


def _rows(chart: Chart, data: Data) -> Iterator[Json]:
    along = chart.position_axis
    for index, (series, values) in enumerate(zip(chart.series, data.values, strict=True)):
        for count, mark in enumerate(series.marks):
            slot = count if mark.category is None else mark.category
            row = {"series": series.name, "value": float(values[slot]), "order": slot if chart.polar else index}
            if data.xs:
                yield row | {"place": float(data.xs[index][slot])}
            elif along and along.scale != "category" and data.kind == "line":
                yield row | {"place": along.value_at(mark.at) * (MILLISECONDS_A_DAY if along.scale == "date" else 1)}
            else:
                yield row | {"place": data.categories[slot]}


def _positions(chart: Chart, variation: Variation, old: Json) -> Json:
    data, along = variation.data, chart.position_axis
    assert along and data.value_ruler
    place, value = "yx" if data.horizontal else "xy"
    encoding = {
        place: {"field": "place", "title": data.x_title or None} | _along(along, data, _guide(old, place, "axis")),
        value: {"field": "value", "title": data.value_title or None, "stack": data.stacked}
        | _ruled(data.value_ruler, _guide(old, value, "axis") | {"grid": variation.grid}),
    }
    if data.stacked:
        encoding["order"] = {"field": "order"}
    elif data.kind == "bar" and len(data.names) > 1:
        encoding[f"{place}Offset"] = {"field": "series", "sort": list(data.names)}
    return encoding


def _along(axis: Axis, data: Data, guide: Json) -> Json:
    if data.kind == "bar" or axis.scale == "category":
        return {"type": "nominal", "sort": list(data.categories), "axis": guide}
    if axis.scale == "date":
        return {"type": "temporal", "scale": {"type": "utc"}, "axis": guide}
    return _ruled(data.x_ruler or ruler_of(axis, None), guide)


def _ruled(ruler: Ruler, guide: Json) -> Json:
    labels = f"{json.dumps(ruler.labels)}[indexof({json.dumps(ruler.ticks)}, datum.value)]"
    return {
        "type": "quantitative",
        "scale": {"type": ruler.scale, "domain": [ruler.first, ruler.last], "nice": False, "zero": False},
        "axis": guide | {"values": list(ruler.ticks), "labelExpr": labels},
    }


def _colours(variation: Variation, old: Json) -> Json:
    data, palette = variation.data, [css(colour) for colour in variation.colours]
    paint = next((name for name in ("color", "fill", "stroke") if "field" in old.get(name, {})), "color")
    by_place = data.kind == "pie" or (data.kind == "bar" and data.names == ("",) and "field" in old.get(paint, {}))
    if not by_place and data.names == ("",):
        return {"color": {"value": palette[0]}}
    names = list(data.categories if by_place else data.names)
    channel = old.get(paint, {})
    title = channel.get("title", channel.get("field") if isinstance(channel.get("field"), str) else None)
    legend = None if by_place and data.kind == "bar" else _guide(old, paint, "legend")
    if legend and legend.get("orient") not in ("left", "top", "bottom"):
        # Inside the plot, the new marks might lie under it.
        legend["orient"] = "right"
    field = {"field": "place" if by_place else "series", "type": "nominal", "title": title, "legend": legend}
    traits = {
        name: field | {"scale": {"domain": names}} for name in ("shape", "strokeDash") if "field" in old.get(name, {})
    }
    return traits | {paint: field | {"scale": {"domain": names, "range": palette}}}


def _guide(encoding: Json, channel: str, kind: str) -> Json:
    guide = encoding.get(channel, {}).get(kind) or {}
    return {name: value for name, value in guide.items() if name not in STALE}
