"""Bars that do not stand on zero, and bars on dates."""

from typing import Any

import numpy as np
from numpy.random import Generator

from exchart.synth.chance import often, pick
from exchart.synth.tools.statistical.truth import Row, Truth

_NAMES = ("Sales", "Fees", "Rent", "Wages", "Tax", "Grants")


def _spans(names: list[str], starts: list[float], ends: list[float]) -> Truth:
    own = zip(names, starts, ends, strict=True)
    return Truth(
        [Row(value, (name,), kind) for name, a, b in own for kind, value in ((None, b - a), ("from", a), ("to", b))]
    )


def waterfall_in_pyplot(axes: Any, rng: Generator) -> Truth:
    changes = rng.uniform(5, 30, rng.integers(2, 7))
    levels = np.cumsum([rng.uniform(200, 300), *changes * rng.choice([-1, 1], len(changes))]).tolist()
    names, starts, ends = ["Start", *_NAMES[: len(changes)], "End"], [0, *levels[:-1], 0], [*levels, levels[-1]]
    colours = ["grey" if not a else "green" if b > a else "red" for a, b in zip(starts, ends, strict=True)]
    bars = axes.bar(names, np.subtract(ends, starts), 0.7, starts, color=colours)
    if often(rng, 0.5):
        axes.hlines(levels, np.arange(len(levels)) + 0.35, np.arange(len(levels)) + 0.65, "k", lw=0.6)
        axes.bar_label(bars, fmt="%.0f")
    axes.set_ylim(pick(rng, [0, min(levels) - 30]), max(levels) + 20)
    return _spans(names, starts, ends)


def ranges_in_pyplot(axes: Any, rng: Generator) -> Truth:
    names = list(_NAMES[: rng.integers(3, 7)])
    starts, lengths = rng.uniform(-10, 20, len(names)), rng.uniform(4, 15, len(names))
    axes.use_sticky_edges = False
    pick(rng, [axes.bar, axes.barh])(names, lengths, 0.6, starts)
    return _spans(names, starts.tolist(), (starts + lengths).tolist())


def based_bars_in_pyplot(axes: Any, rng: Generator) -> Truth:
    base, names = pick(rng, [1, 100]), _NAMES[: rng.integers(3, 7)]
    values = base * (1 + rng.uniform(0.1, 0.6, len(names)) * (-1) ** np.arange(len(names)))
    axes.bar(names, values - base, bottom=base)
    if often(rng, 0.5):
        axes.axhline(base, color="k", lw=0.8)
        axes.set_ylim(bottom=0)
    return Truth([Row(value, (name,)) for name, value in zip(names, values.tolist(), strict=True)])


def date_bars_in_pyplot(axes: Any, rng: Generator) -> Truth:
    unit, step, width = pick(rng, [("M", 1, 22), ("D", 7, 7), ("D", 1, 0.8)])
    dates = (np.datetime64("2019-03-04").astype(f"datetime64[{unit}]") + step * np.arange(rng.integers(14, 40))).astype(
        "datetime64[D]"
    )
    values = rng.uniform(1, 50, len(dates))
    axes.bar(dates, values, width)
    axes.figure.autofmt_xdate()
    return Truth([Row(value, (str(date),)) for date, value in zip(dates, values.tolist(), strict=True)])
