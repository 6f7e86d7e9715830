"""Vega's scene graph as a sketch."""

import copy
import json
import math
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime

import numpy as np

from exchart.core.axes import Axis, Scale, Tick
from exchart.core.record import Floats, Point
from exchart.hub.sources.scales import SAME_PLACE
from exchart.hub.sources.sketch import Bar, DrawnAxis, Key, Label, Look, Run, Sketch, Wedge, one_line
from exchart.hub.sources.skipping import UnusableSourceError
from exchart.synth.vega.channels import Json
from exchart.synth.vega.scene import Item, around, read_scene

SCALES: dict[str, Scale] = {
    "linear": "linear",
    "log": "log",
    "time": "date",
    "utc": "date",
    "band": "category",
    "point": "category",
}
# Rules are reference lines and error bars.
MARK_STYLES = {"bar", "line", "point", "circle", "square", "arc", "text", "rule"}
SERIES_CHANNELS = {"fill", "stroke", "shape", "strokeDash"}
MILLISECONDS_A_DAY = 86_400_000


def marks_in(group: Json) -> Iterator[Json]:
    for mark in group.get("marks", ()):
        yield from marks_in(mark) if mark["type"] == "group" else [mark]


def sketch_of(vega: Json, longest_side: int) -> Sketch:
    for mark in marks_in(vega):
        if mark["style"][0] not in MARK_STYLES:
            raise UnusableSourceError(f"it has {mark['style'][0]} marks, which are no bars, lines, points or wedges")
    scene = read_scene(_with_probes(vega))
    if max(scene.width, scene.height) > longest_side:
        raise UnusableSourceError(f"it is {scene.width} by {scene.height} pixels, and the limit is {longest_side}")
    items: dict[str, list[Item]] = defaultdict(list)
    for item in scene.items:
        if item.fields.get("opacity", 1) and item.fields.get("defined", True):
            items[item.kind].append(item)
    x, y = (_drawn_axis(vega, name, items) for name in "xy")
    horizontal = any(mark["type"] == "rect" and "height" in mark["encode"]["update"] for mark in marks_in(vega))
    if items["rect"] and any(_time_units(vega, name) for name in "xy"):
        raise UnusableSourceError('its bars span periods of time; give that field the type "ordinal"')
    if any(item.fields.get("interpolate", "").startswith(("basis", "bundle")) for item in items["line"]):
        raise UnusableSourceError("its lines are smoothed so that they miss their values")
    symbols = {item.fields["description"]: item for item in items["legend-symbol"] if item.fields.get("description")}
    named = [item for item in items["legend-label"] if item.fields.get("description") in symbols]
    return Sketch(
        title=" ".join(item.text for item in items["title-text"]),
        x=x,
        y=y,
        horizontal=horizontal,
        bars=_bars(items["rect"], horizontal),
        lines=_runs(items["line"]),
        markers=_runs([item for item in items["symbol"] if item.fields.get("size", 1)]),
        wedges=sorted(map(_wedge, items["arc"]), key=lambda wedge: wedge.first),
        legends=[_corners(item) for item in items["legend"]],
        keys=[Key(_look(symbols[item.fields["description"]]), item.text) for item in named],
        labels=[
            Label(item.text, around(item.at, item.fields.get("radius", 0), item.fields.get("theta", 0)))
            for item in items["text"]
        ],
    )


def _with_probes(vega: Json) -> Json:
    """A copy whose guides tell in their descriptions what the scene graph leaves out."""

    def describe(guide: Json, part: str, expression: str) -> None:
        update = guide.setdefault("encode", {}).setdefault(part, {}).setdefault("update", {})
        update["description"] = {"signal": expression}

    probed = vega | copy.deepcopy({name: vega.get(name, []) for name in ("axes", "legends")})
    for axis in probed["axes"]:
        scale = json.dumps(axis["scale"])
        ends = f"range({scale})[0], range({scale})[1], +domain({scale})[0], +peek(domain({scale}))"
        describe(
            axis, "labels", f"[scale({scale}, datum.value) + bandwidth({scale}) / 2, {ends}, length(domain({scale}))]"
        )
    for number, legend in enumerate(probed["legends"]):
        for part in ("symbols", "labels") if SERIES_CHANNELS & set(legend) else ():
            describe(legend, part, f"'{number} ' + datum.index")
    return probed


def _look(item: Item) -> Look:
    fill, stroke = (item.fields.get(paint) for paint in ("fill", "stroke"))
    traits = (f"{name} {item.fields.get(name)}" for name in ("shape", "strokeDash", "opacity"))
    hollow = fill in (None, "transparent") or item.kind == "line"
    return Look(str(stroke if hollow else fill), frozenset(traits))


def _drawn_axis(vega: Json, name: str, items: dict[str, list[Item]]) -> DrawnAxis | None:
    sides = ("top", "bottom") if name == "x" else ("left", "right")
    labels, titles = ([item for item in items[role] if item.orient in sides] for role in ("axis-label", "axis-title"))
    if not labels:
        return None
    kind = next(scale["type"] for scale in vega["scales"] if scale["name"] == name)
    _, near, far, first, last, stops = labels[0].fields["description"]
    if kind not in SCALES or (SCALES[kind] != "category" and stops != 2):
        raise UnusableSourceError(f"its {name} scale ({kind}) is not a plain linear or logarithmic one")
    if SCALES[kind] != "category" and first == last:
        raise UnusableSourceError(f"its {name} axis spans no range; check its data and its field names")
    frame = items["frame"][0]
    (left, top), height = frame.at, frame.fields["height"]

    def pixel(place: float) -> Point:
        return (left + place, top + height) if name == "x" else (left, top + place)

    if SCALES[kind] == "category":
        first, last = 0, 1
    title = one_line(" ".join(item.text for item in titles))
    axis = Axis(scale=SCALES[kind], start=pixel(near), end=pixel(far), start_value=first, end_value=last, title=title)
    places = {pixel(item.fields["description"][0]): item.text for item in labels if item.text.strip()}
    axis = axis.but(ticks=tuple(Tick(at=at, text=text, value=axis.value_at(at)) for at, text in places.items()))
    if axis.scale != "date":
        return DrawnAxis(axis)
    # Months or hours without a year are put in a year that Vega makes up.
    dated = "year" in (_time_units(vega, name) or ["year"])
    formatted = any("format" in one for one in vega["axes"] if one["scale"] == name)
    return DrawnAxis(
        axis, to_days=(_utc_days if kind == "utc" else _local_days) if dated else None, whole_labels=formatted
    )


def _time_units(vega: Json, name: str) -> list[str]:
    """Those that the field on a continuous scale is cut down to."""
    fields = json.dumps(
        [one["domain"] for one in vega["scales"] if one["name"] == name and SCALES.get(one["type"]) == "date"]
    )
    steps = [step for data in vega["data"] for step in data.get("transform", ()) if step["type"] == "timeunit"]
    return [unit for step in steps if json.dumps(step["as"][0]) in fields for unit in step.get("units", ["year"])]


def _utc_days(times: Floats) -> Floats:
    return times / MILLISECONDS_A_DAY


def _local_days(times: Floats) -> Floats:
    """JavaScript takes `2020-03-15` as midnight in UTC, and most other dates as local."""
    days = _utc_days(times)
    if np.allclose(days, days.round(), rtol=0, atol=1e-4):
        return days
    return _utc_days(np.array([datetime.fromtimestamp(t / 1000).replace(tzinfo=UTC).timestamp() * 1000 for t in times]))


def _corners(item: Item) -> tuple[Point, Point]:
    return item.at, (item.at[0] + item.fields["width"], item.at[1] + item.fields["height"])


def _bars(items: list[Item], horizontal: bool) -> list[Bar]:
    """Vega stacks a segment for each row of the data, and those that look alike show as one bar."""
    along, bars = int(horizontal), list[Bar]()
    for item in sorted(
        items,
        key=lambda item: (round(item.at[along], 2), item.at[1 - along], item.fields["width"] + item.fields["height"]),
    ):
        bar = Bar(_look(item), *_corners(item))
        if bars and bars[-1].look == bar.look and not item.fields.get("stroke"):
            last = bars[-1]
            gaps = bar.top_left[along] - last.top_left[along], bar.top_left[1 - along] - last.bottom_right[1 - along]
            if max(map(abs, gaps)) < SAME_PLACE:
                bar = Bar(bar.look, bars.pop().top_left, bar.bottom_right)
        bars.append(bar)
    return bars


def _runs(items: list[Item]) -> list[Run]:
    runs = defaultdict(list)
    for item in items:
        runs[item.owner, _look(item)].append(item.at)
    return [Run(look, np.array(points)) for (_, look), points in runs.items()]


def _wedge(item: Item) -> Wedge:
    first, last = sorted(item.fields.get(edge, 0) - math.pi / 2 for edge in ("startAngle", "endAngle"))
    return Wedge(_look(item), item.at, max(item.fields["outerRadius"], item.fields["innerRadius"]), first, last)
