"""Data and a style as one Altair chart."""

from dataclasses import dataclass

import altair as alt
import numpy as np

from exchart.synth.spec import Data, Style
from exchart.synth.vega.channels import Channel, Json, category_channel, ruler_channel
from exchart.synth.vega.layers import bar_layers, pie_layers, point_layers
from exchart.synth.vega.lettering import text_width
from exchart.synth.vega.theme import css, random_config

LEGEND_TITLES = ("Legend", "Group", "Series", "Category", "Type", "variable", "key", "label")


@dataclass(frozen=True)
class Plan:
    chart: alt.LayerChart
    # The data of its first layer, which has every mark.
    rows: list[Json]
    x: Channel | None = None
    y: Channel | None = None
    # Whether colours stand for categories rather than series.
    by_category: bool = False


def random_plan(data: Data, style: Style, rng: np.random.Generator) -> Plan:
    pie = data.kind == "pie"
    names = data.categories if pie else data.names
    side = style.legend if all(names) else "none"
    entry = max(text_width(name, style.font.regular, style.font_size) for name in names) + 3 * style.font_size
    width, height = _plot_size(data, style, entry if side in ("left", "right") else 0)
    colours = [css(colour) for colour in style.colours]
    key: Json = {"field": "name", "type": "nominal", "scale": {"domain": list(names), "range": colours[: len(names)]}}
    key["legend"] = (
        None if side == "none" else {"title": str(rng.choice(LEGEND_TITLES)) if rng.random() < 0.5 else None}
    )

    x = y = None
    by_category = pie
    if data.value_ruler is None:
        radius = min(width, height) / 2 * rng.uniform(0.8, 1)
        layers = pie_layers(data, style, radius, key, rng)
        if side in ("left", "right"):
            width = round(rng.uniform(2 * radius, width))
    else:
        across = not data.horizontal
        lengths = (width, height) if across else (height, width)
        if data.x_ruler:
            place = ruler_channel(data.x_ruler, across, lengths[0], style, rng)
        else:
            bars = 0 if data.kind != "bar" else 1 if data.stacked else len(names)
            place = category_channel(data.categories, bars, across, lengths[0], style, rng)
        value = ruler_channel(data.value_ruler, not across, lengths[1], style, rng)
        place.encoding["axis"]["title"] = data.x_title or None
        value.encoding["axis"]["title"] = data.value_title or None
        if rng.random() < 0.06:
            value.encoding["axis"]["orient"] = "right" if across else "top"
        if data.kind == "scatter" and rng.random() < 0.08:
            place.encoding["axis"]["orient"] = "top"
        if data.kind == "bar" and side == "none" and len(data.categories) <= len(colours) and rng.random() < 0.25:
            by_category = len(names) == 1
        if by_category:
            key |= {"field": "place", "scale": {"domain": list(range(len(data.categories))), "range": colours}}
        layers = (bar_layers if data.kind == "bar" else point_layers)(data, style, place, value, key, rng)
        x, y = (place, value) if across else (value, place)
        width, height = x.length, y.length

    config = random_config(style, not pie, rng)
    config["legend"] |= _legend(data, style, min(len(names), max(1, int(width / entry))), rng)
    chart = alt.LayerChart(
        layer=layers,
        width=width,
        height=height,
        padding=5 if rng.random() < 0.5 else int(rng.integers(5, 25)),
        background=css(style.paper),
        config=config,
        title=alt.Title(data.title.split("\n")) if data.title else alt.Undefined,
    )
    return Plan(chart, layers[0].data["values"], x, y, by_category)


def _plot_size(data: Data, style: Style, legend_width: float) -> tuple[int, int]:
    """Vega grows the picture around the plot, so this guesses at the margins."""
    width, height = style.size
    beside, under = (2, 2) if data.kind == "pie" else (10, 5) if data.horizontal else (6, 6)
    under += 2 * bool(data.title) + 3 * (style.legend in ("top", "bottom"))
    return (
        round(max(width - beside * style.font_size - legend_width, 0.55 * width)),
        round(max(height - under * style.font_size, 0.55 * height)),
    )


def _legend(data: Data, style: Style, columns: int, rng: np.random.Generator) -> Json:
    legend: Json = {"orient": style.legend if style.legend in ("top", "bottom", "left") else "right"}
    if style.legend in ("top", "bottom"):
        legend |= {"columns": columns, "layout": {style.legend: {"anchor": str(rng.choice(["start", "middle"]))}}}
    if style.legend == "inside" and rng.random() < 0.6:
        legend |= {"fillColor": css(style.paper), "strokeColor": css(style.grid), "padding": 6, "cornerRadius": 3}
    if data.kind in ("bar", "pie"):
        legend["symbolType"] = str(rng.choice(["square", "circle"]))
    if data.kind == "line":
        legend["symbolStrokeWidth"] = min(max(style.line_width, 1.5), 3)
    return legend
