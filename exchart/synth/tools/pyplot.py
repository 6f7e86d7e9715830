"""A plan in matplotlib."""

from collections.abc import Callable
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure

from exchart.synth.chance import often, pick
from exchart.synth.spec import Ruler
from exchart.synth.tools.plan import PERIOD_COLOUR, Job, Plan, Series

LACKS = {"size-legend"}
DEVICES = (("type3", "pdf"), ("type42", "pdf"), ("outlined-text", "svg"))
THEMES = ("default", "default", "default", "default", "ggplot", "bmh", "seaborn-v0_8-whitegrid", "seaborn-v0_8-paper")
MARKERS = "os^D"
DASHES = ((), (3.7, 1.6), (1, 1.65), (6.4, 1.6, 1, 1.6), (10, 3))
HATCHES = (None, "///", "xxx", "\\\\\\", "...")
LEGENDS = {"right": "outside right upper", "top": "outside upper center", "bottom": "outside lower center"}


def draw(jobs: list[Job]) -> None:
    for job in jobs:
        draw_figure(job, pick(job.rng, THEMES), draw_marks)


def draw_figure(job: Job, theme: Any, draw_marks: Callable[[Any, Job], None]) -> None:
    plan, style = job.plan, job.plan.style
    sizes = ("font.size", "axes.labelsize", "axes.titlesize", "xtick.labelsize", "ytick.labelsize", "legend.fontsize")
    settings = dict.fromkeys(sizes, style.font_size) | {
        "font.family": "STIXGeneral" if style.serif else "DejaVu Sans",
        "pdf.fonttype": 42 if job.device == "type42" else 3,
        "axes.axisbelow": True,
        "axes.formatter.use_mathtext": often(job.rng, 0.3),
        "lines.linewidth": style.line_width,
        "lines.markersize": style.marker_size,
        "legend.frameon": often(job.rng, 0.6),
    }
    with matplotlib.style.context(["default", theme, settings]):
        figure = Figure(figsize=style.inches, layout="constrained")
        axes = figure.add_subplot(polar=plan.kind == "radar")
        {"pie": draw_pie, "radar": draw_radar}.get(plan.kind, draw_marks)(axes, job)
        if plan.kind not in ("pie", "radar"):
            draw_frame(axes, job)
            draw_notes(axes, plan)
        axes.set_title(plan.title)
        if plan.has_legend:
            found = {
                name: key for own in figure.axes for key, name in zip(*own.get_legend_handles_labels(), strict=True)
            }
            keys = {"handles": [found[one.name] for one in plan.series], "ncols": style.legend_columns}
            keys["labels"] = [one.name for one in plan.series]
            holder: Any = figure.axes[-1] if style.legend == "inside" else figure
            holder.legend(loc=LEGENDS.get(style.legend, pick(job.rng, ["upper left", "upper right"])), **keys)
        figure.savefig(job.file, bbox_inches="tight")


def pen(series: Series) -> dict[str, Any]:
    line = "none" if series.shape == "points" else (0, DASHES[series.dash]) if series.dash else "-"
    look = {"color": series.colour, "linestyle": line, "label": series.name}
    if series.marker is None:
        return look
    return look | {"marker": MARKERS[series.marker % 4], "markerfacecolor": "white" if series.marker > 3 else None}


def draw_marks(first: Any, job: Job) -> None:
    plan, orientation = job.plan, "horizontal" if job.plan.horizontal else "vertical"
    for one in plan.series:
        axes = first.twinx() if one.on_second_axis else first
        edge = "black" if plan.style.outlined else "none"
        fill = {"facecolor": one.colour, "edgecolor": edge, "linewidth": 0.7, "hatch": HATCHES[one.hatch]}
        if plan.kind == "histogram":
            edges = np.append(one.places, one.places[-1] + one.width) - one.width / 2
            axes.hist(one.places, edges, weights=one.values, label=one.name, **fill)
        elif one.shape == "bar":
            bar = axes.barh if plan.horizontal else axes.bar
            bar(one.centres, one.values, one.width, one.bases, label=one.name, **fill)
        elif one.shape == "area":
            axes.fill_between(one.places, one.bases, one.tops, alpha=plan.style.opacity, label=one.name, **fill)
        elif one.samples is not None:
            box = {"positions": one.centres, "widths": 0.8 * one.width, "orientation": orientation, "label": one.name}
            axes.boxplot(one.samples.T, patch_artist=True, boxprops=fill, medianprops={"color": "black"}, **box)
        elif one.sizes is not None:
            axes.scatter(one.places, one.values, plan.diameters(one) ** 2, alpha=0.6, label=one.name, **fill)
        else:
            axes.plot(one.places, one.values, drawstyle="steps-post" if one.shape == "step" else "default", **pen(one))
        draw_error_bars(axes, plan, one)


def draw_error_bars(axes: Any, plan: Plan, series: Series) -> None:
    if series.ends is not None:
        lengths = {"xerr" if plan.horizontal else "yerr": abs(series.ends - series.values)}
        look = {"ecolor": "black" if series.is_filled else series.colour, "capsize": 2.5 * plan.style.capped}
        axes.errorbar(
            *plan.xy(series.centres, series.values), fmt="none", elinewidth=0.8, capthick=0.8, **look, **lengths
        )


def draw_pie(axes: Any, job: Job) -> None:
    plan = job.plan
    wedges = axes.pie(
        [one.values[0] for one in plan.series],
        labels=[plan.wedge_label(one) for one in plan.series],
        colors=[one.colour for one in plan.series],
        explode=[0.08 * often(job.rng, 0.08) for _ in plan.series],
        startangle=pick(job.rng, [0, 90, 140]),
        counterclock=often(job.rng, 0.6),
        wedgeprops={"width": 0.45 if "donut" in plan.tags else None, "edgecolor": pick(job.rng, ["white", "none"])},
    )[0]
    for wedge, one in zip(wedges, plan.series, strict=True):
        wedge.set_label(one.name)


def draw_radar(axes: Any, job: Job) -> None:
    plan, ruler = job.plan, job.plan.value_axis
    angles = np.linspace(0, 2 * np.pi, len(plan.categories) + 1)
    for one in plan.series:
        axes.plot(angles, np.append(one.values, one.values[0]), **pen(one))
        if "filled" in plan.tags:
            axes.fill(angles[:-1], one.values, color=one.colour, alpha=0.15)
    if often(job.rng, 0.6):
        axes.set(theta_offset=np.pi / 2, theta_direction=-1)
    axes.set_xticks(angles[:-1], plan.categories)
    axes.set_yticks(ruler.ticks, ruler.labels)
    axes.set_ylim(ruler.first, ruler.last)
    axes.tick_params(axis="x", pad=1.5 * plan.style.font_size)


def set_axis(axes: Any, name: str, ruler: Ruler, title: str, job: Job) -> None:
    axis = getattr(axes, f"{name}axis")
    if ruler.scale == "log":
        axes.set(**{f"{name}scale": "log"})
    if ruler.scale == "date" and often(job.rng, 0.5):
        axis.set_major_locator(locator := AutoDateLocator(maxticks=8))
        axis.set_major_formatter(ConciseDateFormatter(locator))
    elif ruler.ticks:
        axis.set_ticks(ruler.ticks, [label.replace("$", r"\$") for label in ruler.labels])
    axes.set(**{f"{name}lim": (ruler.first, ruler.last), f"{name}label": title})


def draw_frame(axes: Any, job: Job) -> None:
    plan, style = job.plan, job.plan.style
    along, value = plan.xy("x", "y")
    set_axis(axes, along, plan.along, plan.along_title, job)
    set_axis(axes, value, plan.value_axis, plan.value_title, job)
    if plan.second_axis:
        set_axis(axes.figure.axes[1], "y", plan.second_axis, plan.series[-1].name, job)
    if plan.horizontal and often(job.rng, 0.5):
        axes.invert_yaxis()
    for own in axes.figure.axes:
        own.grid(False)
        own.tick_params(which="both", **{"length": 0} if style.ticks == "none" else {"direction": style.ticks})
        own.spines[["top"] if plan.second_axis else ["top", "right"]].set_visible(style.framed)
    if style.grid != "none":
        axes.grid(True, axis=value if style.grid == "values" else "both", linestyle=pick(job.rng, ["-", "--", ":"]))
    for label in axes.get_xticklabels() if style.slant else ():
        label.set(rotation=style.slant, ha="center" if style.slant == 90 else "right")


def draw_notes(axes: Any, plan: Plan) -> None:
    for stroke in plan.strokes:
        xs, ys = plan.xy(stroke.places, stroke.values)
        if stroke.is_arrow:
            axes.annotate("", (xs[1], ys[1]), (xs[0], ys[0]), arrowprops={"arrowstyle": "->", "color": stroke.colour})
        else:
            axes.plot(xs, ys, color=stroke.colour, linewidth=0.8, dashes=DASHES[stroke.dash])
    for label in plan.labels:
        anchor = {"ha": "left", "va": "center"} if label.beside else {"ha": "center", "va": "bottom"}
        axes.text(*plan.xy(label.place, label.value), label.text, color=label.colour, **anchor)
    if plan.period:
        axes.axvspan(*plan.period, color=PERIOD_COLOUR, zorder=0)
