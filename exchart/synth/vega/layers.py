"""The marks of each kind of chart as Altair layers.

Every row has an `id` of "series category", which Vega copies to the scene graph as the mark's description.
"""

import math

import altair as alt
import numpy as np

from exchart.synth.spec import Colour, Data, Style
from exchart.synth.vega.channels import Channel, Json
from exchart.synth.vega.lettering import text_width
from exchart.synth.vega.theme import css

SYMBOLS = ("circle", "square", "triangle-up", "cross", "diamond", "triangle-right", "triangle-down", "triangle-left")
DASHES = ([1, 0], [6, 3], [2, 2], [8, 3, 2, 3], [10, 5], [4, 4])


def bar_layers(
    data: Data, style: Style, place: Channel, value: Channel, key: Json, rng: np.random.Generator
) -> list[alt.Chart]:
    along, up = ("y", "x") if data.horizontal else ("x", "y")
    # Bars stand on zero, or on the nearer edge of a plot that does not reach it.
    floor = sorted((value.first, 0.0, value.last))[1]
    rows = _rows(data)
    tops: dict[tuple[int, bool], float] = {}
    for row in rows:
        pile = row["place"], row["value"] < 0
        base = tops.get(pile, 0.0) if data.stacked else 0.0
        tops[pile] = base + row["value"]
        row.update(base=base or floor, end=tops[pile])
    position = {along: place.encoding | {"field": "place"}, up: value.encoding | {"field": "end", "stack": None}}
    side_by_side = 1 if data.stacked else len(data.names)
    if side_by_side > 1:
        scale = {"domain": list(range(side_by_side)), "paddingInner": rng.choice([0, rng.uniform(0, 0.2)])}
        position[f"{along}Offset"] = {"field": "series", "type": "ordinal", "scale": scale}
    mark: Json = {"type": "bar", "opacity": rng.choice([1, rng.uniform(0.7, 1)], p=[0.8, 0.2])}
    if not data.stacked and rng.random() < 0.1:
        mark["cornerRadius"] = rng.uniform(1, 3)
    bars = _layer("bars", rows, mark, position | {f"{up}2": {"field": "base"}, "color": key})

    thickness = place.length / abs(place.last - place.first) * (1 - place.encoding["scale"]["paddingInner"])
    inside, printed = data.stacked or rng.random() < 0.2, []
    for row in rows:
        rise = value.length * (value.share_of(row["end"]) - value.share_of(row["base"]))
        size = text_width(row["text"], style.font.regular, style.font_size), style.font_size
        long, wide = size if data.horizontal else size[::-1]
        fits = long + 6 < abs(rise) and wide < thickness / side_by_side
        if data.stacked and fits:
            middle = math.sqrt(row["base"] * row["end"]) if value.log else (row["base"] + row["end"]) / 2
            printed.append(row | {"end": middle, "ink": _ink_on(style.colours[row["series"]])} | _beside(0, 0))
        elif not data.stacked:
            gap = (3 if rise >= 0 else -3) * (-1 if inside and fits else 1)
            colour = style.colours[row["place" if key["field"] == "place" else "series"]]
            ink = _ink_on(colour) if inside and fits else css(style.ink)
            printed.append(row | {"ink": ink} | (_beside(gap, 0) if data.horizontal else _beside(0, -gap)))
    return [bars, *_printed(printed, position, style)]


def point_layers(
    data: Data, style: Style, place: Channel, value: Channel, key: Json, rng: np.random.Generator
) -> list[alt.Chart]:
    """Lines and scatters."""
    rows, count, line = _rows(data), len(data.names), data.kind == "line"
    position = {"x": place.encoding | {"field": "place"}, "y": value.encoding | {"field": "value"}}
    # Series that share a colour need something else to tell them apart.
    alike = len(set(style.colours[:count])) < count

    def by_series(choices: list[object]) -> Json:
        return key | {"scale": key["scale"] | {"range": [choices[index % len(choices)] for index in range(count)]}}

    layers, dots = [], rows
    if line:
        path = {"color": key, "detail": {"field": "run", "type": "nominal"}, "order": {"field": "index"}}
        if count > 1 and not style.markers and (alike or rng.random() < 0.2):
            path["strokeDash"] = by_series(list(DASHES))
        mark = {"type": "line", "strokeWidth": style.line_width, "strokeJoin": "round"}
        layers.append(_layer("lines", rows, mark, position | path))
        if not style.markers:
            # A vertex between two gaps has no stroke to show it.
            runs = [(row["series"], row["run"]) for row in rows]
            dots = [row for row, run in zip(rows, runs, strict=True) if runs.count(run) == 1]
    if dots:
        filled = bool(rng.random() < (0.85 if line else 0.55))
        mark = {
            "type": "point",
            "filled": filled,
            "size": style.marker_size**2,
            "strokeWidth": min(rng.uniform(1.2, 2), style.marker_size / 3),
            "opacity": 1 if line else rng.choice([0.7, 1, rng.uniform(0.6, 1)]),
        }
        look = {"color": key}
        if count > 1 and dots is rows and (alike or rng.random() < 0.4):
            look["shape"] = by_series(list(SYMBOLS if rng.random() < 0.5 else map(str, rng.permutation(SYMBOLS))))
        elif rng.random() < 0.2 and count == 1:
            mark["shape"] = str(rng.choice(SYMBOLS))
        layers.append(_layer("points", dots, mark, position | look))
    above = {"ink": css(style.ink)} | _beside(0, -style.marker_size / 2 - 3)
    return [*layers, *_printed([row | above for row in rows], position, style)]


def pie_layers(data: Data, style: Style, radius: float, key: Json, rng: np.random.Generator) -> list[alt.Chart]:
    rows = _rows(data)
    turns = np.cumsum([0, *(row["value"] for row in rows)])
    edges = math.tau * (turns / turns[-1] + rng.choice([0, rng.random()], p=[0.7, 0.3]))
    hole = radius * rng.choice([0, rng.uniform(0.3, 0.7)], p=[0.6, 0.4])
    mark = {"type": "arc", "outerRadius": radius, "innerRadius": hole}
    if (parting := rng.random()) < 0.35:
        mark |= {"stroke": css(style.paper), "strokeWidth": rng.uniform(0.8, 2)}
    elif parting < 0.55 and hole:
        mark["padAngle"] = rng.uniform(1, 3) / radius
    outside, printed = rng.random() < 0.4, []
    for row, first, last in zip(rows, edges, edges[1:], strict=False):
        row.update(first=first, last=last, text=f"{row['text']}%")
        middle, width = (first + last) / 2, text_width(row["text"], style.font.regular, style.font_size)
        reach = (radius + hole) / 2 if hole else 0.65 * radius
        ink = _ink_on(style.colours[row["index"]])
        if outside or width + 4 > min((last - first) * reach, radius - hole):
            reach = radius + 5 + (width * abs(math.sin(middle)) + style.font_size * abs(math.cos(middle))) / 2
            ink = css(style.ink)
        printed.append(row | {"middle": middle, "reach": reach, "ink": ink} | _beside(0, 0))
    exact = {"type": "quantitative", "scale": None, "stack": None}
    wedges = _layer(
        "wedges", rows, mark, {"theta": exact | {"field": "first"}, "theta2": {"field": "last"}, "color": key}
    )
    position = {"theta": exact | {"field": "middle"}, "radius": exact | {"field": "reach"}}
    return [wedges, *_printed(printed, position, style)]


def _rows(data: Data) -> list[Json]:
    """A row for each mark. `run` counts the gaps before it."""
    rows = []
    for series, values in enumerate(data.values):
        gaps = np.cumsum(np.isnan(values))
        for index in map(int, np.flatnonzero(~np.isnan(values))):
            rows.append(
                {
                    "id": f"{series} {index}",
                    "series": series,
                    "index": index,
                    "name": data.categories[index] if data.kind == "pie" else data.names[series],
                    "place": index if data.categories else float(data.xs[series][index]),
                    "value": float(values[index]),
                    "run": int(gaps[index]),
                    "text": _number(values[index]),
                }
            )
    return rows


def _number(value: float) -> str:
    """To three digits or to a whole number, as a chart's author would round it."""
    decimals = max(0, 2 - math.floor(math.log10(abs(value) or 1)))
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def _layer(name: str, rows: list[Json], mark: Json, encoding: Json) -> alt.Chart:
    return alt.Chart(alt.InlineData(rows), mark=alt.MarkDef(**mark), name=name).encode(
        **encoding, description=alt.Description(field="id")
    )


def _printed(rows: list[Json], position: Json, style: Style) -> list[alt.Chart]:
    if not (style.print_values and rows):
        return []
    from_row = {"color": "ink", "dx": "dx", "dy": "dy", "align": "align", "baseline": "baseline"}
    mark = {"type": "text", **{name: {"expr": f"datum.{field}"} for name, field in from_row.items()}}
    return [_layer("values", rows, mark, position | {"text": {"field": "text"}})]


def _beside(dx: float, dy: float) -> Json:
    """Text that keeps this far from its point."""
    align = "left" if dx > 0 else "right" if dx < 0 else "center"
    return {"dx": dx, "dy": dy, "align": align, "baseline": "top" if dy > 0 else "bottom" if dy < 0 else "middle"}


def _ink_on(colour: Colour) -> str:
    return "#000000" if np.dot(colour, [0.3, 0.59, 0.11]) > 0.55 else "#ffffff"
