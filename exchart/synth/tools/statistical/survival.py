"""Simulated trials, and their Kaplan-Meier curves with censoring ticks, limits and numbers at risk."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.random import Generator

from exchart.core.record import Floats
from exchart.synth.chance import often, pick
from exchart.synth.tools.r_language import call, literal
from exchart.synth.tools.statistical.truth import COLOURS, Row, Truth

TIMES = np.arange(0, 37, 6)


@dataclass(frozen=True)
class Arm:
    name: str
    # Of each patient, in order: when their follow-up ended, and whether that was by an event.
    times: Floats
    events: np.ndarray
    # 100 for percentages.
    whole: float = 1
    rising: bool = False

    @cached_property
    def curve(self) -> Floats:
        """Rows of the time, the estimate and its limits, from time 0 on. The limits are Greenwood's."""
        at_risk = np.arange(len(self.times), 0, -1)
        alive = np.cumprod(1 - self.events / at_risk)
        arm = 1.96 * alive * np.sqrt(np.cumsum(self.events / (at_risk * np.maximum(at_risk - 1, 1))))
        levels = np.column_stack([np.ones(3), [alive, alive - arm, alive + arm]]).clip(0, 1)
        return np.vstack([np.append(0, self.times), self.whole * (1 - levels[[0, 2, 1]] if self.rising else levels)])

    @property
    def censored(self) -> Floats:
        return self.curve[:2, 1:][:, ~self.events]

    @property
    def at_risk(self) -> list[int]:
        return [int((self.times >= time).sum()) for time in TIMES]


def trial(rng: Generator, sizes: tuple[int, int] = (20, 60), count: int = 2, **options: Any) -> list[Arm]:
    arms = []
    for name, median in zip(("Placebo", "Drug A", "Drug B")[:count], (11, 24, 50), strict=False):
        size = rng.integers(*sizes)
        deaths, ends = rng.exponential(median / np.log(2), size), rng.uniform(3, 38, size)
        order = np.argsort(times := np.minimum(deaths, ends))
        events = (deaths < ends)[order]
        # Tools differ in how they end a curve that falls to zero.
        events[-1] = False
        arms.append(Arm(name, times[order], events, **options))
    return arms


def _drawn_trial(rng: Generator) -> tuple[list[Arm], str]:
    rising = often(rng, 0.25)
    arms = trial(rng, count=pick(rng, [2, 2, 3]), whole=pick(rng, [1, 100]), rising=rising)
    return arms, "Cumulative incidence" if rising else "Overall survival"


def _truth(arms: list[Arm], ticks: bool, limits: bool, table: bool) -> Truth:
    rows = []
    for arm in arms:
        labels, (times, *levels) = (arm.name,), arm.curve.tolist()
        for index in (np.flatnonzero(arm.events) + 1).tolist():
            for level, low, high in zip(*(own[index - 1 : index + 1] for own in levels), strict=True):
                rows.append(Row(level, labels, None, low if limits else None, high if limits else None, times[index]))
        rows += [Row(y, labels, "censored", x=x) for x, y in arm.censored.T.tolist() if ticks]
        rows += [Row(n, labels, "at risk", x=float(x)) for x, n in zip(TIMES, arm.at_risk, strict=True) if table]
    return Truth(rows, is_curve=True)


def draw_trial(axes: Any, arms: list[Arm], tick: Any = "|", limits: str = "", table: bool = True) -> None:
    for row, (arm, colour) in enumerate(zip(arms, COLOURS, strict=False)):
        times, level, low, high = arm.curve
        axes.step(times, level, where="post", color=colour, label=arm.name)
        if tick:
            axes.plot(*arm.censored, ls="", marker=tick, ms=5, color=colour)
        if limits == "band":
            axes.fill_between(times, low, high, step="post", color=colour, alpha=0.2, lw=0)
        for side in (low, high) if limits == "lines" else ():
            axes.step(times, side, "--", where="post", color=colour, lw=0.7)
        cells = zip([-3, *TIMES], [arm.name, *arm.at_risk], ["right"] + ["center"] * len(TIMES), strict=True)
        for x, text, side in cells if table else ():
            axes.text(x, -0.27 - 0.06 * row, text, ha=side, transform=axes.get_xaxis_transform())
    if table:
        axes.text(-8, -0.2, "No. at risk", transform=axes.get_xaxis_transform())
    axes.set(xticks=TIMES, xlabel="Months", ylim=(-0.03 * arms[0].whole, 1.05 * arms[0].whole))
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


def survival_in_pyplot(axes: Any, rng: Generator) -> Truth:
    (arms, title), tick = _drawn_trial(rng), pick(rng, ["|", "+", 2, "o", ""])
    limits, table = pick(rng, ["", "", "band", "lines"]), often(rng, 0.6)
    draw_trial(axes, arms, tick, limits, table)
    axes.set_ylabel(title)
    axes.text(0.05, 0.5, "Log-rank p = 0.004", transform=axes.transAxes)
    return _truth(arms, bool(tick), bool(limits), table)


def survival_in_r(rng: Generator) -> tuple[str, Truth]:
    """As `plot.survfit` draws it."""
    (arms, title), limits, table, black = _drawn_trial(rng), often(rng, 0.3), often(rng, 0.5), often(rng, 0.4)
    black &= not limits
    lines = ["par(mar = c(9, 7, 1, 1))"]
    lines += [call("plot", None, xlim=[0, 38], ylim=[0, arms[0].whole], xaxt="n", xlab="Months", ylab=title, las=1)]
    pens = [("black", row + 1) if black else (COLOURS[row], 1) for row in range(len(arms))]
    for row, (arm, (colour, dash)) in enumerate(zip(arms, pens, strict=True)):
        times, level, *sides = arm.curve
        lines += [
            call("lines", times, level, type="s", col=colour, lty=dash),
            call("points", *arm.censored, pch=3, col=colour),
        ]
        lines += [call("lines", times, side, type="s", col=colour, lty=2) for side in sides if limits]
        lines += [call("mtext", [arm.name, *map(str, arm.at_risk)], 1, 5 + row, at=[-5, *TIMES])] * table
    colours, dashes = zip(*pens, strict=True)
    lines += [call("axis", 1, TIMES)]
    lines += [
        call(
            "legend",
            "topleft" if arms[0].rising else "topright",
            [arm.name for arm in arms],
            col=colours,
            lty=dashes,
            bty="n",
        )
    ]
    return "\n".join(lines), _truth(arms, True, limits, table)


def survival_in_ggplot2(rng: Generator) -> tuple[str, Truth]:
    """As survminer draws it: the ticks are letters, and the table is a plot of its own."""
    (arms, title), limits, table = _drawn_trial(rng), often(rng, 0.5), often(rng, 0.6)

    def frame(columns: list[Any], *names: str) -> str:
        owners = [arm.name for arm, own in zip(arms, columns, strict=True) for _ in own[0]]
        return call("data.frame", arm=owners, **dict(zip(names, np.hstack(columns), strict=True)))

    steps = [np.vstack([arm.curve[0].repeat(2)[1:], arm.curve[2:].repeat(2, axis=1)[:, :-1]]) for arm in arms]
    shared = f"scale_x_continuous(breaks = {literal(TIMES)}) + coord_cartesian(c(0, 38)) + theme_classic(9)"
    sides, censored = frame(steps, "x", "low", "high"), frame([arm.censored for arm in arms], "x", "y")
    band = f"geom_ribbon(aes(x, ymin = low, ymax = high, fill = arm), {sides}, alpha = 0.25, inherit.aes = FALSE) +"
    code = f"""curves <- ggplot({frame([arm.curve[:2] for arm in arms], "x", "y")}, aes(x, y, colour = arm)) +
      {band * limits} geom_step() + geom_point(data = {censored}, shape = {pick(rng, ['"+"', 124, 3])}, size = 3) +
      labs(x = "Months", y = "{title}") + {shared} + theme(legend.position = "top")
    counts <- ggplot({frame([np.array([TIMES, arm.at_risk]) for arm in arms], "x", "n")}, aes(x, arm, label = n)) +
      geom_text(size = 3) + labs(x = "Months", y = NULL, title = "Number at risk") + {shared}
    both <- rbind(ggplotGrob(curves), ggplotGrob(counts))
    both$heights[both$layout$t[both$layout$name == "panel"][2]] <- unit(0.25, "null")
    grid::grid.draw({"both" if table else "ggplotGrob(curves)"})"""
    return code, _truth(arms, True, limits, table)
