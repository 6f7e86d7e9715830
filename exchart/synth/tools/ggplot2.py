"""A plan in ggplot2."""

from dataclasses import replace
from typing import Any

from exchart.synth.chance import often, pick
from exchart.synth.spec import Ruler
from exchart.synth.tools import r_language
from exchart.synth.tools.plan import BUBBLE_DIAMETER, GROUP_WIDTH, PERIOD_COLOUR, Job, Plan, Series
from exchart.synth.tools.r_language import DASHES, MARKERS, Code, call, run_r

LACKS = {"hatched", "log-y bars"}
DEVICES = r_language.DEVICES
PREAMBLE = """library(ggplot2)
library(scales)
coord_radar <- function(start) ggproto(NULL, coord_polar(start = start, clip = "off"), is_linear = function() TRUE)"""
BLANK = call("element_blank")
# ggplot2 gives sizes in millimetres.
MM = 25.4 / 72


def draw(jobs: list[Job]) -> None:
    run_r(jobs, program, PREAMBLE, "r-cran-ggplot2")


def aes(**columns: str) -> Code:
    return call("aes", **{name: Code(column) for name, column in columns.items()})


def program(job: Job) -> list[Code]:
    plan = job.plan
    filled, lined = ([one for one in plan.series if one.is_filled == side] for side in (True, False))
    parts = [call("ggplot", mapping=aes(x="place", y="value", group="series"))]
    if plan.kind == "pie":
        parts += pie(job)
    else:
        # A blank layer comes first, so that a scale of categories is discrete before notes put numbers on it.
        parts += [call("geom_blank", data=rows(plan, plan.series))]
        if plan.period:
            ends = {"xmin": plan.period[0], "xmax": plan.period[1], "ymin": plan.value_axis.first}
            parts += [call("annotate", "rect", ymax=plan.value_axis.last, fill=PERIOD_COLOUR, **ends)]
        parts += [*(fills(plan, filled) if filled else ()), *(pens(plan, lined) if lined else ())]
        parts += [*error_bars(plan), *notes(plan), *scales(job)]
    keys = {"fill": [one.colour for one in filled or lined], "colour": [one.colour for one in lined]}
    keys |= {"linetype": [DASHES[one.dash] for one in lined]}
    for name, values in (keys | {"shape": [MARKERS[one.marker or 0] for one in lined]}).items():
        guide = call("guide_legend", ncol=plan.style.legend_columns, order=1 + (name != "fill" and bool(filled)))
        options = {"name": Code("NULL"), "guide": guide if plan.has_legend else "none"}
        parts += [call(f"scale_{name}_manual", values=values, **options)] * bool(values)
    return [call("print", Code(" +\n".join([*parts, *theme(job)])))]


def rows(plan: Plan, series: list[Series] | tuple[Series, ...]) -> Code:
    """The long table. ggplot2's second axis is only a relabelling, so its series is scaled to the first."""
    scale, offset = second_scale(plan)
    scaled = (replace(one, values=(one.values - offset) / scale) if one.on_second_axis else one for one in series)
    columns: dict[str, Any] = dict(plan.long_columns(*scaled))
    columns["series"] = call("factor", columns["series"], [one.name or "value" for one in series])
    if plan.categories:
        columns["place"] = call("factor", columns["place"], plan.along.ticks, plan.categories)
    return call("data.frame", **columns)


def second_scale(plan: Plan) -> tuple[float, float]:
    first, second = plan.value_axis, plan.second_axis or plan.value_axis
    scale = (second.last - second.first) / (first.last - first.first)
    return scale, second.first - scale * first.first


def position(plan: Plan) -> Code | str:
    if "stacked" in plan.tags or plan.kind == "pie":
        return call("position_stack", reverse=True)
    return call("position_dodge", GROUP_WIDTH) if plan.categories and plan.series[0].is_filled else "identity"


def fills(plan: Plan, series: list[Series]) -> list[Code]:
    edge = {"colour": "black" if plan.style.outlined else None, "linewidth": 0.3}
    common = {"mapping": aes(fill="series"), "data": rows(plan, series), "position": position(plan), **edge}
    if plan.kind == "area":
        return [call("geom_area", stat="identity", alpha=plan.style.opacity, **common)]
    if plan.kind == "box":
        common["mapping"] = aes(fill="series", group="interaction(series, place)")
        return [call("geom_boxplot", width=0.85 * GROUP_WIDTH, **common)]
    return [call("geom_col", width=GROUP_WIDTH if plan.categories else series[0].width, **common)]


def pens(plan: Plan, series: list[Series]) -> list[Code]:
    style, first, data, layers = plan.style, series[0], rows(plan, series), []
    line = {"data": data, "linewidth": style.line_width * 0.47}
    if plan.kind == "radar":
        mapping = aes(colour="series", linetype="series", fill="series")
        layers += [call("geom_polygon", mapping, alpha=0.15 * ("filled" in plan.tags), **line)]
    elif first.shape != "points":
        layers += [call(f"geom_{first.shape}", aes(colour="series", linetype="series"), **line)]
    if first.sizes is not None:
        layers += [call("geom_point", aes(colour="series", size="size"), data, shape=16, stroke=0, alpha=0.6)]
        guide = "legend" if "size-legend" in plan.tags else "none"
        layers += [call("scale_size_area", max_size=BUBBLE_DIAMETER * style.font_size * MM * 4 / 3, guide=guide)]
    elif first.marker is not None:
        layers += [call("geom_point", aes(colour="series", shape="series"), data, size=style.marker_size * MM)]
    return layers


def error_bars(plan: Plan) -> list[Code]:
    if "error-bars" not in plan.tags:
        return []
    first, along = plan.series[0], plan.along
    mapping = aes(ymin="low", ymax="high", **{} if first.is_filled else {"colour": "series"})
    options = {"data": rows(plan, plan.series), "position": position(plan), "linewidth": 0.35, "show.legend": False}
    cap = 0.25 if plan.categories else 0.05 if along.scale == "log" else abs(along.last - along.first) / 60
    return [
        call("geom_errorbar", mapping, width=cap, **options)
        if plan.style.capped
        else call("geom_linerange", mapping, **options)
    ]


def notes(plan: Plan) -> list[Code]:
    # Categories lie at 1, 2, 3 ...
    layers, start = [], bool(plan.categories)
    for stroke in plan.strokes:
        look = {"colour": stroke.colour, "linetype": DASHES[stroke.dash], "linewidth": 0.35}
        look |= {"arrow": Code('arrow(length = unit(2, "mm"))')} if stroke.is_arrow else {}
        layers += [call("annotate", "path", [place + start for place in stroke.places], stroke.values, **look)]
    for label in plan.labels:
        look = {"hjust": 0, "vjust": 0.5} if label.beside else {"hjust": 0.5, "vjust": 0}
        look |= {"label": label.text, "colour": label.colour, "size": 0.9 * plan.style.font_size * MM}
        layers += [call("annotate", "text", label.place + start, label.value, **look)]
    return layers


def ticks(ruler: Ruler) -> dict[str, Any]:
    return {"breaks": ruler.ticks, "labels": ruler.labels} if ruler.ticks else {}


def scale(name: str, ruler: Ruler, **options: Any) -> Code:
    steps = ["log10"] * (ruler.scale == "log") + ["reverse"] * bool(ruler.first > ruler.last) or ["identity"]
    limits = {"limits": (ruler.first, ruler.last), "oob": Code("oob_keep")}
    trans = call("compose_trans", *steps) if len(steps) > 1 else steps[0]
    return call(f"scale_{name}_continuous", trans=trans, **limits, **ticks(ruler), **options)


def scales(job: Job) -> list[Code]:
    plan, options = job.plan, {}
    if plan.second_axis:
        formula = Code("~ . * {!r} + {!r}".format(*map(float, second_scale(plan))))
        options["sec.axis"] = call("sec_axis", formula, plan.series[-1].name, **ticks(plan.second_axis))
    if plan.kind == "radar" or (plan.series[0].shape == "bar" and often(job.rng, 0.5)):
        options["expand"] = call("expansion")
    parts = [scale("y", plan.value_axis, **options), *(() if plan.categories else [scale("x", plan.along)])]
    if plan.kind == "radar":
        return [*parts, call("coord_radar", Code(f"-pi / {len(plan.categories)}")), Code("labs(x = NULL, y = NULL)")]
    return [*parts, call("labs", x=plan.along_title, y=plan.value_title), *[call("coord_flip")] * plan.horizontal]


def pie(job: Job) -> list[Code]:
    plan = job.plan
    data = call("transform", rows(plan, plan.series), place=1, text=[plan.wedge_label(one) for one in plan.series])
    middle = call("position_stack", vjust=0.5, reverse=True)
    outwards = Code("ifelse(cumsum(value) - value / 2 < 50, 0, 1)")
    return [
        call("geom_col", aes(fill="series"), data, position(plan), width=1, colour=pick(job.rng, ["white", None])),
        call(
            "geom_text",
            aes(x="1.62", label="text", hjust=outwards),
            data,
            position=middle,
            size=plan.style.font_size * MM,
        ),
        call("expand_limits", x=-0.3 if "donut" in plan.tags else 0.5),
        call("coord_polar", "y", clip="off"),
    ]


def theme(job: Job) -> list[Code]:
    plan, style = job.plan, job.plan.style
    name = "classic" if style.grid == "none" and not style.framed else pick(job.rng, ["grey", "bw", "minimal", "light"])
    name = {"pie": "void", "radar": "minimal"}.get(plan.kind, name)
    options: dict[str, Any] = {"legend.key.size": call("unit", 1.4 * style.font_size, "pt")}
    if any(one.dash for one in plan.series):
        options["legend.key.width"] = call("unit", 3 * style.font_size, "pt")
    if style.legend == "inside":
        side = pick(job.rng, [0.01, 0.99])
        options |= {"legend.position": (side, 0.99), "legend.justification": (round(side), 1)}
        options |= {"legend.box": "horizontal", "legend.margin": call("margin", 0, 3, 2, 3)}
    elif plan.has_legend:
        options |= {"legend.position": style.legend, "legend.box": "vertical"}
    if plan.kind not in ("pie", "radar"):
        options |= {"panel.grid": BLANK} if style.grid == "none" else {}
        options |= {
            f"panel.grid.{level}.{plan.xy('x', 'y')[0]}": BLANK
            for level in ("major", "minor")
            if style.grid == "values"
        }
        options["axis.ticks.length"] = call("unit", {"out": 2.75, "in": -2.75, "none": 0}[style.ticks], "pt")
        options["plot.margin"] = call("margin", 6, 2 * style.font_size, 6, 6)
    if style.slant:
        options["axis.text.x"] = call("element_text", angle=style.slant, hjust=1, vjust=0.5 if style.slant == 90 else 1)
    title = [call("ggtitle", plan.title)] * bool(plan.title)
    return [call(f"theme_{name}", style.font_size * 1.1), call("theme", **options), *title]
