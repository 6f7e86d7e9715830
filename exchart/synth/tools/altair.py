"""A plan in Altair, which vl-convert turns into SVG."""

import json
import math
from typing import Any

import altair as alt
import pandas as pd
import vl_convert

from exchart.synth.chance import often, pick
from exchart.synth.spec import Ruler
from exchart.synth.tools.notes import share_at
from exchart.synth.tools.plan import BUBBLE_DIAMETER, GROUP_WIDTH, PERIOD_COLOUR, Job, Plan, Series

LACKS = {"radar", "hatched", "log-y bars", "monochrome boxes"}
DEVICES = (("svg", "svg"),)
MARKERS = ("circle", "square", "triangle-up", "diamond")
DASHES = ([1, 0], [5, 3], [1.5, 2.5], [7, 2, 1.5, 2], [12, 4])


def draw(jobs: list[Job]) -> None:
    for job in jobs:
        # Altair's checks of each part take longer than the drawing.
        with alt.utils.schemapi.debug_mode(False):
            spec = chart(job).to_dict(validate=False)
        job.file.write_text(vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]), encoding="utf-8")


def chart(job: Job) -> Any:
    plan, style = job.plan, job.plan.style
    groups = [
        [one for one in plan.series if one.is_filled == side and not one.on_second_axis] for side in (True, False)
    ]
    layers = pie(job) if plan.kind == "pie" else [layer for own in groups if own for layer in marks(job, own)]
    if plan.period:
        left, right = (share_at(plan.along, end) * style.width for end in plan.period)
        layers.insert(0, alone().mark_rect(x=left, x2=right, y=0, y2=style.height, color=PERIOD_COLOUR, opacity=0.7))
    whole = alt.layer(*layers, *notes(plan))
    if plan.second_axis:
        whole = alt.layer(whole, alt.layer(*marks(job, [plan.series[-1]]))).resolve_scale(y="independent")
    sizes = {"labelFontSize": style.font_size, "titleFontSize": style.font_size, "labelLimit": 0}
    place = pick(job.rng, ["top-left", "top-right"]) if style.legend == "inside" else style.legend
    return whole.properties(width=style.width, height=style.height, title=plan.title).configure(
        font="serif" if style.serif else "sans-serif",
        axis={
            "tickSize": {"out": 5, "in": -4, "none": 0}[style.ticks],
            "labelPadding": 6 if style.ticks != "out" else 2,
        }
        | sizes,
        legend={
            "orient": place if place not in ("none", "direct") else "right",
            "offset": 6 if style.legend == "inside" else 18,
        }
        | sizes,
        view={"stroke": "#888" if style.framed and plan.kind != "pie" else None},
        text={"fontSize": style.font_size},
    )


def alone() -> Any:
    """A layer with one mark."""
    return alt.Chart(pd.DataFrame({"one": [1]}))


def table(plan: Plan, series: list[Series]) -> pd.DataFrame:
    rows = pd.DataFrame(plan.long_columns(*series))
    rows["order"] = pd.factorize(rows["series"])[0]
    if plan.categories:
        rows["place"] = [plan.categories[int(place)] for place in rows["place"]]
    return rows


def keyed(plan: Plan, field: str, looks: list[Any], series: list[Series], shown: bool = True) -> dict[str, Any]:
    """A channel that gives each of these series its look."""
    legend: dict[str, Any] | None = (
        {"title": None, "columns": plan.style.legend_columns} if plan.has_legend and shown else None
    )
    if legend and series[0].marker is None and any(one.dash for one in series):
        legend |= {"symbolSize": 600, "clipHeight": plan.style.font_size}
    scale = {"domain": [one.name or "value" for one in series], "range": looks}
    return {field: {"field": "series", "type": "nominal", "scale": scale, "legend": legend}}


def position(field: str, ruler: Ruler, title: str, **axis: Any) -> dict[str, Any]:
    channel = {"field": field, "title": title or None, "axis": axis, "type": "quantitative"}
    if ruler.scale == "category":
        scale = {"type": "band", "domain": list(ruler.labels), "paddingInner": 1 - GROUP_WIDTH, "paddingOuter": 0.2}
        return channel | {"type": "nominal", "scale": scale, "axis": axis | {"labelExpr": r"split(datum.label, '\n')"}}
    if ruler.ticks:
        ticks = [float(tick) for tick in ruler.ticks]
        axis |= {"values": ticks, "labelExpr": f"{json.dumps(ruler.labels)}[indexof({ticks}, datum.value)]"}
    domain = {"domain": sorted([ruler.first, ruler.last]), "reverse": bool(ruler.first > ruler.last)}
    return channel | {
        "scale": {"type": "log" if ruler.scale == "log" else "linear", "nice": False, "zero": False} | domain
    }


def marks(job: Job, series: list[Series]) -> list[Any]:
    plan, style, first, (along, value) = job.plan, job.plan.style, series[0], job.plan.xy("x", "y")
    side: dict[str, Any] = {"grid": style.grid != "none"}
    ruler, title = plan.value_axis, plan.value_title
    if first.on_second_axis and plan.second_axis:
        ruler, title, side = plan.second_axis, first.name, {"grid": False, "orient": "right"}
    places = position("place", plan.along, plan.along_title, grid=style.grid == "both", labelAngle=-style.slant)
    values, rows = position("value", ruler, title, **side), table(plan, series)
    channels = {along: places, value: values}
    if first.is_filled and plan.categories and len(series) > 1 and "stacked" not in plan.tags:
        channels[f"{along}Offset"] = {"field": "series", "type": "nominal", "sort": [one.name for one in series]}
    base = alt.Chart(rows).encode(**channels)
    layers = fills(plan, series, base, channels) if first.is_filled else pens(plan, series, base)
    for one in (one for one in series if one.ends is not None):
        ink = "black" if one.is_filled else one.colour
        bars = base.transform_filter(alt.datum.series == (one.name or "value"))
        bars = bars.mark_errorbar(color=ink, ticks={"size": 6, "color": ink} if style.capped else False)
        layers += [bars.encode(**{value: values | {"field": "low"}, f"{value}2": "high"})]
    return layers


def fills(plan: Plan, series: list[Series], base: Any, channels: dict[str, Any]) -> list[Any]:
    style, first, value = plan.style, series[0], plan.xy("x", "y")[1]
    edge = {"stroke": "black", "strokeWidth": 0.7} if style.outlined else {}
    base = base.encode(**keyed(plan, "color", [one.colour for one in series], series))
    if plan.kind == "box":
        room = plan.xy(style.width, style.height)[0] / (plan.along.last - plan.along.first)
        return [base.mark_boxplot(size=0.8 * first.width * room, box=edge, median={"color": "black"}, outliers=edge)]
    stack = {value: channels[value] | {"stack": "zero" if "stacked" in plan.tags else None}}
    base = base.encode(**stack, **{"order": "order:Q"} if "stacked" in plan.tags else {})
    if plan.kind == "histogram":
        bins = base.transform_calculate(place=f"datum.place - {first.width / 2}", end=f"datum.place + {first.width}")
        return [bins.mark_bar(**edge).encode(x2="end:Q", y2=alt.datum(0))]
    return [base.mark_area(opacity=style.opacity, **edge) if plan.kind == "area" else base.mark_bar(**edge)]


def pens(plan: Plan, series: list[Series], base: Any) -> list[Any]:
    style, first, layers = plan.style, series[0], []
    everyone = [one for one in plan.series if not one.is_filled]
    colours = [one.colour for one in everyone]
    if first.sizes is not None:
        scale = {"domain": [0, plan.largest_size], "range": [0, (BUBBLE_DIAMETER * style.font_size) ** 2]}
        size = alt.Size("size:Q", scale=scale, legend={"tickCount": 3} if "size-legend" in plan.tags else None)
        return [base.mark_circle().encode(size=size, **keyed(plan, "color", colours, everyone))]
    base = base.encode(**keyed(plan, "stroke", colours, everyone))
    if first.shape != "points":
        dashes = keyed(plan, "strokeDash", [DASHES[one.dash] for one in everyone], everyone, first.marker is None)
        steps = "step-after" if first.shape == "step" else "linear"
        layers += [base.mark_line(strokeWidth=style.line_width, interpolate=steps).encode(**dashes)]
    if first.marker is not None:
        shapes = keyed(plan, "shape", [MARKERS[(one.marker or 0) % 4] for one in everyone], everyone)
        if plan.kind != "bar":
            shapes |= keyed(
                plan, "fill", ["white" if (one.marker or 0) > 3 else one.colour for one in everyone], everyone
            )
        layers += [base.mark_point(size=style.marker_size**2, strokeWidth=1, opacity=1).encode(**shapes)]
    return layers


def pie(job: Job) -> list[Any]:
    plan, series, radius = job.plan, list(job.plan.series), 0.4 * job.plan.style.height
    rows = table(plan, series).assign(text=[plan.wedge_label(one) for one in series])
    rows["middle"] = rows["value"].cumsum() - rows["value"] / 2
    base = alt.Chart(rows).encode(theta=alt.Theta("value:Q", stack=True), order="order:Q")
    arcs = base.mark_arc(
        outerRadius=radius, innerRadius=0.55 * radius * ("donut" in plan.tags), padAngle=0.02 * often(job.rng, 0.2)
    )
    labels = base.mark_text(radius=radius + 8, align=alt.expr("datum.middle < 50 ? 'left' : 'right'"))
    return [arcs.encode(**keyed(plan, "color", [one.colour for one in series], series)), labels.encode(text="text:N")]


def notes(plan: Plan) -> list[Any]:
    """They are placed in pixels, since a scale of categories has nothing between two of them."""

    def pixel(place: float, value: float) -> dict[str, float]:
        across, up = plan.xy(share_at(plan.along, place), share_at(plan.value_axis, value))
        # Categories run downwards.
        return {"x": across * plan.style.width, "y": (up if plan.horizontal else 1 - up) * plan.style.height}

    layers = []
    for stroke in plan.strokes:
        points = [
            pixel(*point) | {"order": i} for i, point in enumerate(zip(stroke.places, stroke.values, strict=True))
        ]
        look: dict[str, Any] = {"color": stroke.colour, "strokeWidth": 1, "strokeDash": DASHES[stroke.dash]}
        line = alt.Chart(pd.DataFrame(points)).mark_line(x=alt.expr("datum.x"), y=alt.expr("datum.y"), **look)
        layers += [line.encode(order="order:Q")]
        if stroke.is_arrow:
            start, tip = points
            angle = math.degrees(math.atan2(tip["x"] - start["x"], start["y"] - tip["y"])) % 360
            layers += [
                alone().mark_point(
                    x=tip["x"], y=tip["y"], shape="wedge", angle=angle, size=200, filled=True, color=stroke.colour
                )
            ]
    for label in plan.labels:
        anchor: dict[str, Any] = {"align": "left"} if label.beside else {"baseline": "bottom"}
        layers += [alone().mark_text(text=label.text, color=label.colour, **pixel(label.place, label.value), **anchor)]
    return layers
