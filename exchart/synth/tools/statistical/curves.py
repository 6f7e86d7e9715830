"""Curves with bands, on polar axes and on three y axes."""

from typing import Any

import numpy as np
from numpy.random import Generator

from exchart.core.record import Floats
from exchart.synth.chance import often, pick
from exchart.synth.tools.r_language import call
from exchart.synth.tools.statistical.truth import COLOURS, Row, Truth


def _banded(rng: Generator) -> tuple[dict[str, Floats], Truth]:
    """For each series: x, y and the two limits."""
    x, series = np.linspace(0.3, 9.6, pick(rng, [7, 40])), {}
    for name in ("Control", "Treated", "Sham")[: rng.integers(2, 4)]:
        y = rng.uniform(5, 12) + rng.uniform(-0.5, 1) * x + np.sin(x * rng.uniform(0.4, 1) + rng.uniform(0, 6))
        arm = rng.uniform(0.5, 1.5) * (1 + x / 10)
        series[name] = np.array([x, y, y - arm, y + 1.2 * arm])
    rows = [Row(y, (name,), None, low, high, x) for name, own in series.items() for x, y, low, high in own.T.tolist()]
    return series, Truth(rows)


def bands_in_pyplot(axes: Any, rng: Generator) -> Truth:
    (series, truth), style = _banded(rng), pick(rng, ["shaded", "outlined", "dashed", "thin"])
    for (name, (x, y, low, high)), colour in zip(series.items(), COLOURS, strict=False):
        axes.plot(x, y, "o-" if len(x) < 10 else "-", color=colour, label=name)
        if style in ("shaded", "outlined"):
            axes.fill_between(x, low, high, color=colour, alpha=0.25, lw=int(style == "outlined"))
        else:
            axes.plot(
                x, np.transpose([low, high]), color=colour, **({"ls": "--"} if style == "dashed" else {"lw": 0.5})
            )
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return truth


def bands_in_ggplot2(rng: Generator) -> tuple[str, Truth]:
    series, truth = _banded(rng)
    columns = dict(zip(("x", "y", "low", "high"), np.hstack(list(series.values())), strict=True))
    frame = call("data.frame", arm=[row.labels[0] for row in truth.rows], **columns)
    band = pick(
        rng, ["alpha = 0.2, colour = NA", "alpha = 0.2, linetype = 2", 'alpha = 0.4, colour = NA, fill = "grey"']
    )
    plot = f"ggplot({frame}, aes(x, y, ymin = low, ymax = high, group = arm, colour = arm, fill = arm))"
    return f"print({plot} + geom_ribbon({band}) + geom_line() + theme_bw(9))", truth


def polar_in_pyplot(axes: Any, rng: Generator) -> Truth:
    figure, rows = axes.figure, []
    axes.remove()
    axes = figure.add_subplot(projection="polar")
    if often(rng, 0.5):
        axes.set(theta_zero_location="N", theta_direction=-1)
    angles = np.linspace(5, 355, pick(rng, [15, 90]))
    for name in ("Measured", "Model"):
        r = rng.uniform(3, 6) + 2 * np.cos(np.radians(angles) * rng.integers(1, 4) + rng.uniform(0, 6))
        axes.plot(np.radians(angles), r, "o-" if len(angles) < 20 else "-", ms=3, label=name)
        rows += [Row(value, (name,), x=angle) for angle, value in zip(angles.tolist(), r.tolist(), strict=True)]
    axes.set_ylim(bottom=0)
    axes.legend(loc="upper left", bbox_to_anchor=(1.1, 1))
    return Truth(rows)


def three_axes_in_pyplot(axes: Any, rng: Generator) -> Truth:
    x, rows, lines, tinted = np.linspace(0.4, 9.3, 8), [], [], often(rng, 0.6)
    all_axes = [axes, axes.twinx(), axes.twinx()]
    all_axes[2].spines["right"].set_position(("axes", 1.18))
    for own, name, scale, colour in zip(all_axes, ("Flow", "Pressure", "Level"), (10, 40, 25), COLOURS, strict=False):
        y = scale * rng.uniform(0.1, 1, len(x))
        lines += own.plot(x, y, "o-", color=colour, label=name)
        own.set_ylabel(name, color=colour if tinted else "black")
        own.spines["right"].set_visible(True)
        own.grid(False)
        rows += [Row(value, (name,), x=place) for place, value in zip(x.tolist(), y.tolist(), strict=True)]
    axes.legend(handles=lines, ncols=3, loc="lower center", bbox_to_anchor=(0.5, 1))
    return Truth(rows)
