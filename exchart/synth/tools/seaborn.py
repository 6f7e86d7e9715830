"""A plan in seaborn, which draws the marks from a long table. The rest is matplotlib's."""

from typing import Any

import pandas as pd
import seaborn as sns

from exchart.synth.chance import pick
from exchart.synth.tools import pyplot
from exchart.synth.tools.plan import Job

LACKS = {"pie", "radar", "stacked", "areas", "combined", "second-axis", "hatched", "size-legend"}
DEVICES = pyplot.DEVICES


def draw(jobs: list[Job]) -> None:
    for job in jobs:
        theme = sns.axes_style(pick(job.rng, ["darkgrid", "whitegrid", "white", "ticks"]))
        pyplot.draw_figure(job, theme, draw_marks)


def draw_marks(axes: Any, job: Job) -> None:
    plan, series, first = job.plan, job.plan.series, job.plan.series[0]
    rows = pd.DataFrame(plan.long_columns())
    x, y = plan.xy("place", "value")
    common = {"data": rows, "x": x, "y": y, "hue": "series", "palette": [one.colour for one in series], "ax": axes}
    orient, edge = "y" if plan.horizontal else "x", {"edgecolor": "black"} if plan.style.outlined else {}
    markers = [pyplot.MARKERS[one.marker % 4] for one in series if one.marker is not None] or False
    if plan.kind == "histogram":
        extent = first.places[0] - first.width / 2, first.places[-1] + first.width / 2
        bins = {"bins": len(first.places), "binrange": extent, "element": pick(job.rng, ["bars", "bars", "step"])}
        sns.histplot(rows, x="place", weights="value", color=first.colour, label=first.name, ax=axes, **bins, **edge)
    elif plan.kind == "bar":
        sns.barplot(orient=orient, errorbar=None, **common, **edge)
    elif plan.kind == "box":
        sns.boxplot(orient=orient, gap=pick(job.rng, [0, 0.15]), **common)
    elif first.sizes is not None:
        for one in series:
            look = {"color": one.colour, "label": one.name, "s": plan.diameters(one) ** 2}
            sns.scatterplot(x=one.places, y=one.values, alpha=0.6, ax=axes, **look)
    elif plan.kind == "scatter":
        sns.scatterplot(style="series", markers=markers, **common)
    else:
        steps = {"drawstyle": "steps-post"} if first.shape == "step" else {}
        dashes = [pyplot.DASHES[one.dash] for one in series]
        sns.lineplot(style="series", markers=markers, dashes=dashes, errorbar=None, **common, **steps)
    for one in series:
        pyplot.draw_error_bars(axes, plan, one)
    if axes.get_legend():
        axes.get_legend().remove()
