"""A plan in gnuplot."""

import json

import numpy as np

from exchart.core.record import Floats
from exchart.synth.chance import often, pick
from exchart.synth.rulers import round_step
from exchart.synth.spec import Ruler
from exchart.synth.tools.plan import PERIOD_COLOUR, Job, Plan, Series
from exchart.synth.tools.programs import run

LACKS = {"pie", "radar", "size-legend", "horizontal boxes"}
DEVICES = (("cairo", "pdf"), ("svg", "svg"))
MARKERS = (7, 5, 9, 13, 6, 4, 8, 12)
DASHES = ("solid", "2", "3", "4", "(18,6)")
HATCHES = (0, 4, 1, 5, 2)
BLACK = "lc 'black'"
LEGENDS = {"right": "outside right top", "top": "tmargin center", "bottom": "bmargin center"}
# A plot's style, and the columns of its data.
Plot = tuple[str, list[Floats]]


def draw(jobs: list[Job]) -> None:
    lines = [line for job in jobs for line in program(job)]
    run(["gnuplot", "--default-settings"], jobs[0].file.with_name("charts.gp"), "\n".join(lines), "gnuplot-nox")


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def program(job: Job) -> list[str]:
    plan, style, (width, height) = job.plan, job.plan.style, job.plan.style.inches
    family = "Times" if style.serif else "Helvetica"
    # Cairo's terminal sets text at two thirds of the size that it is given.
    terminal = f"pdfcairo size {width},{height} font '{family},{1.4 * style.font_size:.0f}'"
    if job.device == "svg":
        terminal = f"svg size {72 * width:.0f},{72 * height:.0f} font '{family},{style.font_size}' background 'white'"
    lines = ["reset", "set encoding utf8", f"set terminal {terminal}", f"set output '{job.file.name}'"]
    place = LEGENDS.get(style.legend, f"top {pick(job.rng, ['left', 'right'])}")
    rows = -(-len(plan.series) // style.legend_columns)
    key = f"set key {place} vertical maxrows {rows} samplen 3 noenhanced {pick(job.rng, ['', 'Left reverse'])}"
    lines += [key if plan.has_legend else "unset key", *frame(job), *notes(plan)]
    plots = [plot for one in plan.series for plot in marks(plan, one)]
    for stroke in (stroke for stroke in plan.strokes if not stroke.is_arrow):
        look = f"with lines lc rgb '{stroke.colour}' dt {DASHES[stroke.dash]} notitle"
        plots += [(look, [np.array(column) for column in plan.xy(stroke.places, stroke.values)])]
    lines += [
        "plot " + ", ".join(f"'-' using {':'.join(map(str, range(1, len(data) + 1)))} {look}" for look, data in plots)
    ]
    for _, data in plots:
        lines += [*(" ".join(map(repr, row)) for row in np.column_stack(data).tolist()), "e"]
    return [*lines, "unset output"]


def axis(name: str, ruler: Ruler, title: str, job: Job) -> list[str]:
    style = job.plan.style
    mirror = "mirror" if style.framed and not job.plan.second_axis else "nomirror"
    lines = [f"set {name}range [{ruler.first}:{ruler.last}]", f"set {name}label {quoted(title)} noenhanced"]
    lines += [f"set {name}tics {mirror} {'scale 0' if style.ticks == 'none' else style.ticks}"]
    if ruler.scale == "log":
        lines += [f"set logscale {name}", *[f"set format {name} '10^{{%L}}'"] * often(job.rng, 0.5)]
    if ruler.ticks:
        ticks = (
            f"{quoted(label.replace('%', '%%'))} {tick}" for label, tick in zip(ruler.labels, ruler.ticks, strict=True)
        )
        lines += [f"set {name}tics noenhanced ({', '.join(ticks)})"]
    elif name == "x" and ruler.scale == "linear" and not 0.1 < max(abs(ruler.first), abs(ruler.last)) < 1e4:
        # gnuplot sets long labels on top of each other.
        lines += [f"set xtics {round_step(abs(ruler.last - ruler.first), 4, job.rng)}"]
    return lines


def frame(job: Job) -> list[str]:
    plan, style, (along, value) = job.plan, job.plan.style, job.plan.xy("x", "y")
    lines = [*axis(along, plan.along, plan.along_title, job), *axis(value, plan.value_axis, plan.value_title, job)]
    if plan.second_axis:
        lines += axis("y2", plan.second_axis, plan.series[-1].name, job)
    lines += [
        f"set title {quoted(plan.title)} noenhanced",
        f"set border {15 if style.framed else 11 if plan.second_axis else 3}",
    ]
    lines += {"none": [], "values": [f"set grid {value}tics"], "both": ["set grid"]}[style.grid]
    lines += [f"set errorbars {int(style.capped)}", f"set pointsize {style.marker_size / 10}"]
    # gnuplot blanks out a disc in the middle of each error bar, and takes a size of 0 for its default.
    lines += ["set pointintervalbox 0.001"]
    if "wrapped-labels" in plan.tags or style.legend == "bottom":
        # gnuplot leaves too little room for either.
        further = max((label.count("\n") for label in plan.categories), default=0)
        lines += [
            f"set xlabel offset 0,{-further}",
            f"set bmargin at screen {(style.margins[0] + style.font_size) / 72 / style.inches[1]}",
        ]
    return lines + [f"set xtics rotate by {style.slant} right"] * bool(style.slant)


def notes(plan: Plan) -> list[str]:
    lines = []
    for stroke in (stroke for stroke in plan.strokes if stroke.is_arrow):
        (x0, x1), (y0, y1) = stroke.places, stroke.values
        lines += [f"set arrow from {x0},{y0} to {x1},{y1} lc rgb '{stroke.colour}' front"]
    for label in plan.labels:
        (x, y), anchor = plan.xy(label.place, label.value), "left" if label.beside else "center offset 0,0.4"
        lines += [f"set label {quoted(label.text)} at {x},{y} {anchor} tc rgb '{label.colour}' noenhanced front"]
    if plan.period:
        corners = f"from {plan.period[0]}, graph 0 to {plan.period[1]}, graph 1"
        lines += [f"set object rectangle {corners} fc rgb '{PERIOD_COLOUR}' fs solid noborder behind"]
    return lines


def marks(plan: Plan, one: Series) -> list[Plot]:
    style, xy, half = plan.style, plan.xy, one.width / 2
    colour, title = f"lc rgb '{one.colour}'", f"title {quoted(one.name)}"
    solid = f"{'transparent' * (style.opacity < 1)} solid {style.opacity}"
    fill = f"{colour} fs {solid}"
    if one.hatch:
        fill = f"{BLACK if 'monochrome' in plan.tags else colour} fs pattern {HATCHES[one.hatch]}"
    fill += f" border {BLACK}" if style.outlined else " noborder"
    plots: list[Plot]
    if one.shape == "bar":
        bases = np.full_like(one.bases, plan.value_axis.first) if "log-y" in plan.tags else one.bases
        across, up = xy([one.centres - half, one.centres + half], [bases, one.tops])
        plots = [(f"with boxxyerror {fill} {title}", [*xy(one.centres, one.tops), *across, *up])]
        if not plan.horizontal and "stacked" not in plan.tags:
            plots = [(f"with boxes {fill} {title}", [one.centres, one.values, np.full_like(one.values, one.width)])]
    elif one.shape == "box":
        low, q1, median, q3, high = np.array([five for five, _ in one.boxes]).T
        width = np.full_like(low, 0.8 * one.width)
        plots = [(f"with candlesticks whiskerbars 0.5 {fill} {title}", [one.centres, q1, low, high, q3, width])]
        plots += [(f"with candlesticks {BLACK} lw 2 notitle", [one.centres, *[median] * 4, width])]
        outliers = [(place, value) for place, (_, own) in zip(one.centres, one.boxes, strict=True) for value in own]
        plots += [(f"with points pt 6 {BLACK} notitle", list(np.array(outliers).T))] * bool(outliers)
    elif one.shape == "area":
        plots = [(f"with filledcurves closed {fill} {title}", list(one.outline))]
    elif one.sizes is not None:
        plots = [
            (
                f"with points pt 7 ps variable lc rgb '#66{one.colour[1:]}' {title}",
                [one.places, one.values, plan.diameters(one) / 9],
            )
        ]
    else:
        kind = {"step": "steps", "points": "points"}.get(one.shape, "lines" if one.marker is None else "linespoints")
        pen = f"{colour} lw {style.line_width} dt {DASHES[one.dash]}" + (
            "" if one.marker is None else f" pt {MARKERS[one.marker]}"
        )
        plots = [(f"{'axes x1y2' * one.on_second_axis} with {kind} {pen} {title}", [one.places, one.values])]
    if one.ends is not None:
        ink = BLACK if one.is_filled else colour
        plots += [(f"with {xy('x', 'y')[1]}errorbars {ink} pt -1 notitle", [*xy(one.centres, one.values), *one.ends])]
    return plots
