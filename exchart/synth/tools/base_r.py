"""A plan in R's own graphics."""

from typing import Any

import numpy as np

from exchart.synth.chance import often, pick
from exchart.synth.spec import Ruler
from exchart.synth.tools import r_language
from exchart.synth.tools.plan import PERIOD_COLOUR, Job, Plan, Series
from exchart.synth.tools.r_language import DASHES, MARKERS, Code, call, run_r

LACKS = {"radar", "donut", "size-legend"}
DEVICES = r_language.DEVICES
# Lines to the inch, and their angle.
HATCHES = ((-1, 0), (20, 45), (25, 0), (20, 135), (30, 90))
# In points.
THINNEST_LINE = 0.75


def draw(jobs: list[Job]) -> None:
    run_r(jobs, program, "", "r-base-core")


def program(job: Job) -> list[Code]:
    plan, style = job.plan, job.plan.style
    ticks = {"out": -0.4, "in": 0.4, "none": 0}[style.ticks]
    lines = [call("par", mai=np.divide(style.margins, 72), tcl=ticks, las=1, mgp=(3, 0.6, 0), xpd=plan.kind == "pie")]
    if plan.kind == "pie":
        shares, colours = [one.values[0] for one in plan.series], [one.colour for one in plan.series]
        labels = [plan.wedge_label(one) for one in plan.series]
        lines += [call("pie", shares, labels, col=colours, clockwise=often(job.rng, 0.5), radius=0.9)]
    else:
        lines += [call("plot.new"), window(plan, plan.value_axis), *backdrop(plan)]
        joined = pick(job.rng, "bo")
        lines += [line for one in plan.series if not one.on_second_axis for line in marks(plan, one, joined)]
        lines += [*notes(plan), *frame(plan)]
        if plan.second_axis:
            lines += [window(plan, plan.second_axis), *marks(plan, plan.series[-1], joined), axis(4, plan.second_axis)]
            lines += [call("mtext", plan.series[-1].name, 4, line=5, las=0)]
    lines += [call("title", plan.title, line=style.margins[2] / style.font_size / 1.2 - 1.5)]
    return [*lines, legend(job)] if plan.has_legend else lines


def window(plan: Plan, values: Ruler) -> Code:
    x, y = plan.xy(plan.along, values)
    log = "x" * (x.scale == "log") + "y" * (y.scale == "log")
    padding = "i" if plan.series[0].shape == "bar" else "r"
    return call("plot.window", (x.first, x.last), (y.first, y.last), log, xaxs=padding, yaxs=padding)


def backdrop(plan: Plan) -> list[Code]:
    lines, sides = [], {"none": (), "values": plan.xy(1, 2)[1:], "both": (1, 2)}[plan.style.grid]
    if plan.period:
        low, high = (call("grconvertY", share, "npc") for share in (0, 1))
        lines += [call("rect", plan.period[0], low, plan.period[1], high, col=PERIOD_COLOUR, border=None)]
    for side in sides:
        places = plan.xy(plan.along, plan.value_axis)[side - 1].ticks or call("axTicks", side)
        lines += [call("abline", col="lightgray", lty="dotted", **{"vh"[side - 1]: places})]
    return lines


def axis(side: int, ruler: Ruler, **options: Any) -> Code:
    return call("axis", side, **({"at": ruler.ticks, "labels": ruler.labels} if ruler.ticks else {}) | options)


def frame(plan: Plan) -> list[Code]:
    style, (along, value) = plan.style, plan.xy(1, 2)
    lines = [axis(value, plan.value_axis)]
    if style.slant:
        place = {"x": plan.along.ticks, "y": call("grconvertY", -0.03, "npc")}
        lines += [call("text", labels=plan.categories, srt=style.slant, adj=1, xpd=True, **place)]
    elif plan.categories:
        hanging = {} if plan.horizontal else {"padj": 1, "mgp": (3, 0, 0)}
        lines += [axis(along, plan.along, tick=plan.kind != "bar", gap__axis=-1, **hanging)]
    else:
        lines += [axis(along, plan.along)]
    for side, title in enumerate(plan.xy(plan.along_title, plan.value_title)):
        depth = style.margins[side] - (style.legend_height if side == 0 and style.legend == "bottom" else 0)
        lines += [call("mtext", title, side + 1, line=depth / style.font_size / 1.2 - 1.4, las=0)]
    return lines + [call("box")] * style.framed


def marks(plan: Plan, one: Series, joined: str) -> list[Code]:
    style, (density, angle) = plan.style, HATCHES[one.hatch]
    fill = {"col": call("adjustcolor", one.colour, style.opacity), "border": "black" if style.outlined else None}
    if one.shape == "bar":
        bases = np.full_like(one.bases, plan.value_axis.first) if "log-y" in plan.tags else one.bases
        gaps = np.diff(one.centres, prepend=-one.width / 2) / one.width - 1
        bars = {"offset": bases, "horiz": plan.horizontal, "add": True, "axes": False}
        bar = call("barplot", one.tops - bases, one.width, gaps, **bars, **fill)
        hatch = call("barplot", one.tops - bases, one.width, gaps, density=density, angle=angle, col="black", **bars)
        lines = [bar, hatch] if one.hatch else [bar]
    elif one.samples is not None:
        boxes = {"at": one.centres, "boxwex": 0.8 * one.width, "horizontal": plan.horizontal, "col": one.colour}
        lines = [call("boxplot", call("list", *one.samples), add=True, axes=False, **boxes)]
    elif one.shape == "area":
        lines = [call("polygon", *one.outline, **fill)]
    elif one.sizes is not None:
        radius = plan.diameters(one).max() / 144
        lines = [call("symbols", one.places, one.values, np.sqrt(one.sizes), inches=radius, add=True, bg=fill["col"])]
    else:
        kind = {"step": "s", "points": "p"}.get(one.shape, "l" if one.marker is None else joined)
        pen = {"col": one.colour, "lty": DASHES[one.dash], "lwd": style.line_width / THINNEST_LINE}
        lines = [call("lines", one.places, one.values, kind, pch=MARKERS[one.marker or 0], **pen)]
    for end in () if one.ends is None else one.ends:
        drawn = end != one.values
        start, stop = (plan.xy(one.centres[drawn], values[drawn]) for values in (one.values, end))
        look = {"col": "black" if one.is_filled else one.colour} | (
            {"angle": 90, "length": 0.03} if style.capped else {}
        )
        lines += [call("arrows" if style.capped else "segments", *start, *stop, **look)] * bool(drawn.any())
    return lines


def notes(plan: Plan) -> list[Code]:
    lines = []
    for stroke in plan.strokes:
        xs, ys = plan.xy(stroke.places, stroke.values)
        arrow = call("arrows", xs[0], ys[0], xs[1], ys[1], length=0.06, col=stroke.colour)
        lines += [arrow if stroke.is_arrow else call("lines", xs, ys, col=stroke.colour, lty=DASHES[stroke.dash])]
    for label in plan.labels:
        anchor = (0, 0.5) if label.beside else (0.5, 0)
        lines += [call("text", *plan.xy(label.place, label.value), label.text, adj=anchor, col=label.colour)]
    return lines


def legend(job: Job) -> Code:
    style, series = job.plan.style, job.plan.series
    keys: dict[str, Any] = {"col": [one.colour for one in series], "ncol": style.legend_columns, "xpd": None}
    if any(one.is_filled for one in series):
        fills = [call("adjustcolor", one.colour, style.opacity) if one.is_filled else None for one in series]
        keys |= {"fill": fills, "border": ["black" if one.is_filled else None for one in series]}
    if any(one.shape in ("line", "step") for one in series):
        keys |= {"lty": ["blank" if one.is_filled else DASHES[one.dash] for one in series], "seg.len": 3}
        keys |= {"lwd": style.line_width / THINNEST_LINE}
    if any(one.marker is not None for one in series):
        keys |= {"pch": [None if one.marker is None else MARKERS[one.marker] for one in series]}
    if style.legend == "inside":
        keys |= {"x": pick(job.rng, ["topleft", "topright"]), "inset": 0.02}
    else:
        x, y, unit, xjust, yjust = {
            "right": (1, 0.7, "ndc", 1, 0.5),
            "bottom": (0.5, 0.005, "ndc", 0.5, 0),
            "top": (0.5, 1.01, "npc", 0.5, 0),
        }[style.legend]
        keys |= {"x": call("grconvertX", x, unit), "y": call("grconvertY", y, unit), "xjust": xjust, "yjust": yjust}
    names = [one.name for one in series]
    plain = call("legend", legend=names, bty=pick(job.rng, "on") if style.legend == "inside" else "n", **keys)
    if "hatched" not in job.plan.tags:
        return plain
    # A key is either filled or hatched, so the hatches are a second legend over the first.
    density, angle = zip(*(HATCHES[one.hatch] if one.hatch else (0, 0) for one in series), strict=True)
    keys |= {"fill": "black", "density": density, "angle": angle, "text.col": "transparent", "col": "transparent"}
    return Code(f"{plain}; {call('legend', legend=names, bty='n', **keys)}")
