"""Meta-analyses, as forest plots in the manner of RevMan, Stata, ggplot2 and metafor."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from exchart.synth.chance import often, pick
from exchart.synth.tools.r_language import call, literal
from exchart.synth.tools.statistical.truth import Row, Truth

_AUTHORS = ("Abe", "Brandt", "Costa", "Diallo", "Evans", "Fischer", "Gupta", "Haddad", "Ito", "Jensen", "Kowalski")


@dataclass(frozen=True)
class Study:
    name: str
    # Of the logarithm, for a ratio.
    effect: float
    error: float
    subgroup: str = ""
    weight: float = 100
    pooled: bool = False

    def numbers(self, ratio: bool) -> list[float]:
        """The estimate and its ends."""
        numbers = self.effect + 1.959964 * self.error * np.array([0, -1, 1])
        return list((np.exp(numbers) if ratio else numbers).tolist())

    def row(self, ratio: bool, printed: bool) -> Row:
        value, low, high = (round(number, 2 if printed else 9) for number in self.numbers(ratio))
        return Row(value, tuple(filter(None, (self.name, self.subgroup))), None, low, high)


def _studies(rng: Generator, subgroups: tuple[str, ...] = ("",)) -> list[Study]:
    count = rng.integers(5, len(_AUTHORS) + 1)
    errors = rng.uniform(0.1, 0.5, count)
    effects, weights = rng.normal(-0.2, 0.15 + errors), 100 * errors**-2 / (errors**-2).sum()
    names = [f"{name} {year}" for name, year in zip(_AUTHORS, rng.integers(1995, 2024, count), strict=False)]
    own = zip(names, effects.tolist(), errors.tolist(), weights.tolist(), strict=True)
    return [Study(*numbers[:3], subgroups[i * len(subgroups) // count], numbers[3]) for i, numbers in enumerate(own)]


def _pooled(name: str, studies: list[Study], subgroup: str = "") -> Study:
    weights = np.array([study.error**-2 for study in studies])
    effect = float(np.average([study.effect for study in studies], weights=weights))
    return Study(name, effect, float(weights.sum() ** -0.5), subgroup, sum(study.weight for study in studies), True)


def forest_in_pyplot(axes: Any, rng: Generator) -> Truth:
    subgroups, ratio, printed = pick(rng, [("",), ("Adults", "Children")]), often(rng, 0.6), often(rng, 0.75)
    studies, lines = _studies(rng, subgroups), list[Study | str]()
    for group in subgroups:
        own = [study for study in studies if study.subgroup == group]
        lines += [group, *own, _pooled("Subtotal (95% CI)", own, group), "Heterogeneity: I² = 12%"] if group else own
    lines.append(_pooled("Total (95% CI)", studies))
    axes.figure.set_size_inches(7.5, 1 + 0.22 * len(lines))
    axes.set_position([0.55, 0.15, 0.4, 0.78] if (numbers_left := often(rng, 0.5)) else [0.3, 0.15, 0.4, 0.78])
    columns = (-1.3, -0.6, -0.03) if numbers_left else (-0.7, 1.7, 1.5)
    last = (
        float(np.exp(0.7) if ratio else 0.7) if often(rng, 0.4) else max(one.numbers(ratio)[2] for one in studies) + 0.5
    )
    last, form = (
        max(last, *(one.numbers(ratio)[0] + 0.2 for one in studies)),
        pick(rng, ["{:.2f} [{:.2f}, {:.2f}]", "{:.2f} ({:.2f} to {:.2f})"]),
    )

    def write(y: int, *cells: str) -> None:
        for x, text, side in zip(columns, cells[: 3 if printed else 1], ("left", "right", "right"), strict=False):
            axes.text(x, y, text, ha=side, va="center", size=8, transform=axes.get_yaxis_transform())

    write(-1, "Study or Subgroup", "Weight", "Effect (95% CI)")
    rows, colour = [], pick(rng, ["tab:blue", "grey", "black"])
    for y, line in enumerate(lines):
        if isinstance(line, str):
            write(y, line)
            continue
        (value, low, high), row = line.numbers(ratio), line.row(ratio, printed)
        write(y, line.name, f"{line.weight:.1f}%", form.format(value, low, high))
        if line.pooled:
            axes.fill([low, value, high, value], [y, y - 0.35, y, y + 0.35], "k", clip_on=False)
        else:
            axes.plot([low, min(high, last)], [y, y], "k", lw=0.8)
            axes.plot(value, y, "s", color=colour, ms=2 + line.weight**0.5)
            axes.plot([last] * (high > last), [y] * (high > last), "k>", ms=4, clip_on=False)
            row = row._replace(high=None) if high > last and not printed else row
        rows += [row, *[Row(round(line.weight, 1), row.labels, "weight")] * printed]
    axes.set(xscale="log" if ratio else "linear", yticks=[], ylim=(len(lines), -0.7))
    if ratio:
        axes.set_xticks([0.2, 0.5, 1, 2], ["0.2", "0.5", "1", "2"])
        axes.minorticks_off()
    axes.set_xlim(right=last)
    axes.axvline(int(ratio), color="k", lw=0.8)
    axes.spines[["left", "right", "top"]].set_visible(False)
    return Truth(rows)


def forest_in_ggplot2(rng: Generator) -> tuple[str, Truth]:
    studies, ratio = _studies(rng), often(rng, 0.6)
    names, (value, low, high) = [one.name for one in studies], np.array([one.numbers(ratio) for one in studies]).T
    frame = call("data.frame", name=call("factor", names, levels=names[::-1]), x=value, low=low, high=high)
    marks = pick(
        rng, ["geom_pointrange()", "geom_errorbar(width = 0.3) + geom_point(aes(size = 1 / (high - low)), shape = 15)"]
    )
    code = f"""print(ggplot({frame}, aes(x, name, xmin = low, xmax = high)) +
      geom_vline(xintercept = {int(ratio)}, lty = 2) +
      {marks} + {"scale_x_log10() +" * ratio} guides(size = "none") + labs(x = "Effect", y = NULL) +
      {pick(rng, ["theme_bw(9)", "theme_classic(9)", "theme_minimal(9)"])})"""
    return code, Truth([study.row(ratio, printed=False) for study in studies])


def forest_in_metafor(rng: Generator) -> tuple[str, Truth]:
    studies, ratio, weighed = _studies(rng), often(rng, 0.6), often(rng, 0.5)
    model = call(
        "rma",
        [one.effect for one in studies],
        sei=[one.error for one in studies],
        slab=[one.name for one in studies],
        method="FE",
    )
    scale = "atransf = exp, at = log(c(0.25, 0.5, 1, 2, 4))," * ratio
    code = f'forest({model}, {scale} showweights = {literal(weighed)}, header = TRUE, mlab = "Pooled")'
    studies = [*studies, _pooled("Pooled", studies)]
    weights = [Row(round(study.weight, 2), (study.name,), "weight") for study in studies if weighed]
    return code, Truth([study.row(ratio, printed=True) for study in studies] + weights)
