"""Samples in groups: dots over bars and boxes, dot plots and violins."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from numpy.random import Generator

from exchart.core.record import Floats
from exchart.synth.chance import often, pick
from exchart.synth.tools.r_language import Code, call, literal
from exchart.synth.tools.statistical.truth import COLOURS, Row, Truth

_CATEGORIES = (("Sham", "Vehicle", "Low dose", "High dose"), ("WT", "Het", "KO", "Rescue"), ("Pre", "Post", "Week 4"))
_SERIES = (("Male", "Female"), ("Saline", "LPS", "Poly"))


@dataclass(frozen=True)
class Groups:
    categories: tuple[str, ...]
    # A lone series has no name.
    series: tuple[str, ...]
    # By the indices of the category and the series.
    samples: dict[tuple[int, int], Floats]

    def labels(self, cell: tuple[int, int]) -> tuple[str, ...]:
        return tuple(filter(None, (self.categories[cell[0]], self.series[cell[1]])))

    def place(self, cell: tuple[int, int]) -> float:
        return cell[0] + (cell[1] - (len(self.series) - 1) / 2) * self.width

    @property
    def width(self) -> float:
        return 0.8 / len(self.series)

    @property
    def columns(self) -> dict[str, list[Any]]:
        rows = [(self.categories[i], self.series[j], y) for (i, j), own in self.samples.items() for y in own.tolist()]
        return dict(zip(("group", "arm", "y"), map(list, zip(*rows, strict=True)), strict=True))

    def dots(self) -> list[Row]:
        return [Row(y, self.labels(cell), "sample") for cell, own in self.samples.items() for y in own.tolist()]

    def summaries(self, average: str, spread: str, upper_only: bool = False) -> list[Row]:
        rows = []
        for cell, own in self.samples.items():
            level, low, high = _summary(own, average, spread)
            rows.append(Row(level, self.labels(cell), None, None if upper_only else low, high, n=len(own)))
        return rows

    def boxes(self, whiskers: bool = True, hinges: bool = False) -> list[Row]:
        """With `hinges`, the quartiles are the medians of the halves, as in base R."""
        rows = []
        for cell, own in self.samples.items():
            q1, median, q3 = np.percentile(own, [25, 50, 75])
            if hinges:
                q1, q3 = (np.median(np.sort(way * own)[: (len(own) + 1) // 2]) * way for way in (1, -1))
            inside = own[(own >= q1 - 1.5 * (q3 - q1)) & (own <= q3 + 1.5 * (q3 - q1))]
            ends = {"low": min(inside.min(), q1), "high": max(inside.max(), q3)} if whiskers else {}
            levels = {"q1": q1, "median": median, "q3": q3} | ends
            rows += [Row(float(level), self.labels(cell), name) for name, level in levels.items()]
        return rows


def _summary(samples: Floats, average: str, spread: str) -> tuple[float, float | None, float | None]:
    if average == "median":
        q1, median, q3 = np.percentile(samples, [25, 50, 75]).tolist()
        return (median, q1, q3) if spread else (median, None, None)
    mean, arm = float(samples.mean()), float(samples.std(ddof=1) / (np.sqrt(len(samples)) if spread == "se" else 1))
    return (mean, mean - arm, mean + arm) if spread else (mean, None, None)


def _groups(rng: Generator, sizes: tuple[int, int] = (3, 14), lone: bool = False, even: bool = False) -> Groups:
    names = pick(rng, _CATEGORIES)
    categories = names[: rng.integers(2, len(names) + 1)]
    series = ("",) if lone or often(rng, 0.6) else pick(rng, _SERIES)
    scale, size = pick(rng, [1, 10, 250]), rng.integers(*sizes)
    samples: dict[tuple[int, int], Floats] = {
        (i, j): scale
        * rng.uniform(2, 6)
        * rng.lognormal(0, rng.uniform(0.1, 0.3), size if even else rng.integers(*sizes))
        for i in range(len(categories))
        for j in range(len(series))
    }
    return Groups(categories, series, samples)


def _scatter(axes: Any, rng: Generator, groups: Groups, paired: bool, named: bool) -> None:
    """As Prism does: a marker and a colour for each series, or else for each category."""
    markers, hollow, black = pick(rng, ["ooooo", "os^vD"]), often(rng, 0.3), often(rng, 0.4)
    for cell, own in groups.samples.items():
        look = cell[len(groups.series) > 1]
        colour = "black" if black and (len(set(markers)) > 1 or not named) else COLOURS[look]
        x = groups.place(cell) + (not paired) * rng.uniform(-0.25, 0.25, len(own)) * groups.width
        style = {"ms": 4, "color": colour, "mfc": "white" if hollow else colour, "zorder": 3}
        axes.plot(x, own, markers[look], label=groups.series[cell[1]] if named and not cell[0] else "", **style)
    if paired:
        axes.plot(list(map(groups.place, groups.samples)), list(groups.samples.values()), color="grey", lw=0.6)


def _finish(axes: Any, rng: Generator, groups: Groups) -> None:
    axes.set_xticks(range(len(groups.categories)), groups.categories, rotation=pick(rng, [0, 0, 45]))
    axes.set(ylabel="Response (pg/ml)", xlabel="", xlim=(-0.6, len(groups.categories) - 0.4))
    if often(rng, 0.5):
        top = 1.08 * max(own.max() for own in groups.samples.values())
        axes.plot(
            [0, 0, 1, 1], np.array([1, 1.02, 1.02, 1]) * top if often(rng, 0.5) else [1.02 * top] * 4, "k", lw=0.8
        )
        axes.text(0.5, 1.03 * top, pick(rng, ["**", "ns", "p = 0.03"]), ha="center", va="bottom")
        axes.set_ylim(top=1.12 * top)
    if len(groups.series) > 1:
        handles, names = axes.get_legend_handles_labels()
        axes.legend(handles[: len(groups.series)], names[: len(groups.series)], loc="upper left", bbox_to_anchor=(1, 1))


def dotted_bars_in_pyplot(axes: Any, rng: Generator) -> Truth:
    paired = often(rng, 0.25)
    groups, spread, upper_only = _groups(rng, lone=paired, even=paired), pick(rng, ["sd", "se"]), often(rng, 0.4)
    hollow = often(rng, 0.35)
    for cell, own in groups.samples.items():
        mean, low, high = _summary(own, "mean", spread)
        paint = {"color": "white"} if hollow else {"color": COLOURS[cell[len(groups.series) > 1]], "alpha": 0.5}
        name = "" if hollow or cell[0] else groups.series[cell[1]]
        axes.bar(groups.place(cell), mean, 0.85 * groups.width, edgecolor="black", label=name, **paint)
        axes.plot([groups.place(cell)] * 2, [mean if upper_only else low, high], "k", lw=1)
        axes.hlines(
            [high] if upper_only else [low, high], *groups.place(cell) + np.array([-0.2, 0.2]) * groups.width, "k", lw=1
        )
    _scatter(axes, rng, groups, paired, named=hollow)
    _finish(axes, rng, groups)
    return Truth(groups.summaries("mean", spread, upper_only) + groups.dots())


def dot_plot_in_pyplot(axes: Any, rng: Generator) -> Truth:
    paired = often(rng, 0.25)
    groups = _groups(rng, (4, 25), lone=paired, even=paired)
    average, spread = pick(
        rng, [("mean", "sd"), ("mean", "se"), ("mean", ""), ("median", ""), ("median", "iqr"), ("", "")]
    )
    _scatter(axes, rng, groups, paired, named=True)
    for cell, own in groups.samples.items() if average else ():
        (level, low, high), x, half = _summary(own, average, spread), groups.place(cell), 0.36 * groups.width
        axes.plot([x - half, x + half], [level] * 2, "k", lw=1.3, zorder=4)
        if spread:
            axes.plot([x, x], [low, high], "k", lw=1)
            axes.hlines([low, high], x - half / 2, x + half / 2, "k", lw=1)
    _finish(axes, rng, groups)
    return Truth((groups.summaries(average, spread) if average else []) + groups.dots())


def violins_in_pyplot(axes: Any, rng: Generator) -> Truth:
    groups = _groups(rng, (20, 60), lone=True)
    samples, places = list(groups.samples.values()), range(len(groups.samples))
    axes.violinplot(samples, places, showextrema=False)
    axes.boxplot(samples, positions=places, widths=0.1)
    _finish(axes, rng, groups)
    return Truth(groups.boxes())


def _in_seaborn(axes: Any, rng: Generator, groups: Groups, summary: Any, dots: bool = True, **options: Any) -> None:
    several = len(groups.series) > 1
    common = {"data": pd.DataFrame(groups.columns), "x": "group", "y": "y", "ax": axes}
    summary(hue="arm" if several else "group", **common, **options)
    if dots:
        paint = {"hue": "arm", "dodge": True, "palette": "dark", "legend": False} if several else {"color": "black"}
        pick(rng, [sns.stripplot, sns.swarmplot])(size=3, **common, **paint)
    _finish(axes, rng, groups)


def dotted_bars_in_seaborn(axes: Any, rng: Generator) -> Truth:
    groups, spread = _groups(rng), pick(rng, ["sd", "se"])
    _in_seaborn(axes, rng, groups, sns.barplot, errorbar=spread, capsize=pick(rng, [0, 0.2]), alpha=0.7)
    return Truth(groups.summaries("mean", spread) + groups.dots())


def dotted_boxes_in_seaborn(axes: Any, rng: Generator) -> Truth:
    groups = _groups(rng, (6, 20))
    _in_seaborn(axes, rng, groups, sns.boxplot, showfliers=often(rng, 0.4), fill=often(rng, 0.7), gap=0.1)
    return Truth(groups.boxes() + groups.dots())


def violins_in_seaborn(axes: Any, rng: Generator) -> Truth:
    groups, inner, dots = _groups(rng, (12, 30)), pick(rng, ["box", "box", "quart"]), often(rng, 0.3)
    split = len(groups.series) == 2 and not dots and often(rng, 0.6)
    _in_seaborn(axes, rng, groups, sns.violinplot, dots, inner=inner, split=split, gap=0.1 * (inner == "box"))
    return Truth(groups.boxes(whiskers=inner == "box") + groups.dots() * dots)


def _frame(groups: Groups) -> Code:
    columns = groups.columns
    group, arm = (
        call("factor", columns[name], levels=own)
        for name, own in (("group", groups.categories), ("arm", groups.series))
    )
    return call("data.frame", group=group, arm=arm, y=columns["y"])


def _in_ggplot2(rng: Generator, groups: Groups, under: list[str], over: list[str], dots: bool = True) -> str:
    several = len(groups.series) > 1
    jitter = "position_jitterdodge(0.15, 0, 0.8)" if several else "position_jitter(0.18, 0)"
    points = f"geom_point(position = {jitter}, shape = {21 if several else pick(rng, [21, 16, 1])}, size = 1.5)"
    theme = pick(rng, ["theme_classic(9)", "theme_bw(9)", "theme_grey(9)", "theme_minimal(9)"])
    layers = [f"ggplot({_frame(groups)}, aes(group, y, fill = {'arm' if several else 'group'}))", *under]
    layers += [*[points] * dots, *over, 'labs(x = NULL, y = "Response (pg/ml)")', theme]
    layers += ['guides(fill = "none")'] * (not several and often(rng, 0.7)) + ["coord_flip()"] * often(rng, 0.12)
    return f"print({' + '.join(layers)})"


def _stat(spread: str, geom: str, options: str) -> str:
    arm = {"sd": "sd(y)", "se": "sd(y) / sqrt(length(y))", "": "0"}[spread]
    summary = f"function(y) data.frame(y = mean(y), ymin = mean(y) - {arm}, ymax = mean(y) + {arm})"
    return f'stat_summary(fun.data = {summary}, geom = "{geom}", position = position_dodge(0.8), {options})'


def dotted_bars_in_ggplot2(rng: Generator) -> tuple[str, Truth]:
    groups, spread = _groups(rng), pick(rng, ["sd", "se"])
    layers = [_stat("", "col", "width = 0.7, alpha = 0.6"), _stat(spread, "errorbar", "width = 0.25")]
    return _in_ggplot2(rng, groups, layers, []), Truth(groups.summaries("mean", spread) + groups.dots())


def dot_plot_in_ggplot2(rng: Generator) -> tuple[str, Truth]:
    groups, spread = _groups(rng, (5, 25)), pick(rng, ["sd", "se"])
    quiet = "show.legend = FALSE"
    line = _stat("", "crossbar", f"width = 0.5, {quiet}")
    spread, layers = pick(
        rng,
        [
            ("", [line]),
            ("", [_stat("", "errorbar", "width = 0.5")]),
            (spread, [line, _stat(spread, "errorbar", "width = 0.25")]),
            (spread, [_stat(spread, "pointrange", f'colour = "red", {quiet}')]),
            (spread, [_stat(spread, "crossbar", f"width = 0.5, alpha = 0.2, {quiet}")]),
        ],
    )
    return _in_ggplot2(rng, groups, [], layers), Truth(groups.summaries("mean", spread) + groups.dots())


def dotted_boxes_in_ggplot2(rng: Generator) -> tuple[str, Truth]:
    groups = _groups(rng, (6, 25))
    boxes = f"geom_boxplot(position = position_dodge(0.8), width = 0.6, outlier.shape = {pick(rng, ['NA', '19'])})"
    return _in_ggplot2(rng, groups, [boxes], []), Truth(groups.boxes() + groups.dots())


def violins_in_ggplot2(rng: Generator) -> tuple[str, Truth]:
    groups, dots = _groups(rng, (15, 40)), often(rng, 0.3)
    violins = f"geom_violin(position = position_dodge(0.8), width = 0.75, trim = {literal(often(rng, 0.5))})"
    look = 'position = position_dodge(0.8), width = 0.12, fill = "white"'
    boxes = f"geom_boxplot(aes(group = interaction(group, arm)), {look})"
    return _in_ggplot2(rng, groups, [violins, boxes], [], dots), Truth(groups.boxes() + groups.dots() * dots)


def dotted_boxes_in_r(rng: Generator) -> tuple[str, Truth]:
    groups = _groups(rng, (6, 25), lone=True)
    code = f"""d <- {_frame(groups)}
    boxplot(y ~ group, d, col = "{pick(rng, ["white", "lightgray"])}", xlab = "", ylab = "Response")
    stripchart(y ~ group, d, vertical = TRUE, method = "jitter", add = TRUE,
      pch = {pick(rng, [16, 1, 17])}, col = "blue")"""
    return code, Truth(groups.boxes(hinges=True) + groups.dots())
