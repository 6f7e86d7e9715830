"""Data as experiments give it, in shares of the plot."""

import numpy as np
from numpy.random import Generator

from exchart.core.record import Floats
from exchart.synth.chance import between, log_uniform, often, pick
from exchart.synth.data import walks


def sampling_times(rng: Generator, most: int) -> Floats:
    """Even, or close together at first as after a dose."""
    count = between(rng, 4, max(5, min(most, 14))) if often(rng, 0.75) else between(rng, 4, max(5, most))
    steps = pick(
        rng,
        [np.ones(count), np.sort(rng.choice([1, 2, 2, 4, 8, 16], count)), rng.uniform(0.4, 2, count)],
        [5, 4 * (count < 16), 1.5],
    )
    times = np.cumsum(steps) - steps[0]
    first, last = pick(rng, [0, rng.uniform(0.02, 0.12)], [2, 3]), pick(rng, [1, rng.uniform(0.8, 0.98)], [1, 4])
    return np.asarray(first + times / times[-1] * (last - first))


def trends(rng: Generator, count: int, xs: Floats) -> Floats:
    """Series x places, smooth, from one family of curves."""
    family = pick(rng, ["dose", "decay", "sigmoid", "saturation", "line", "wave"], [4, 2, 2, 2, 3, 2])
    heights, speeds = (
        rng.permutation(np.linspace(1, rng.uniform(0.1, 0.8), count))[:, None],
        rng.uniform(0.6, 1.6, (count, 1)),
    )
    rate = log_uniform(rng, 1, 6) * speeds
    rows = {
        "dose": heights * (np.exp(-rate * xs) - np.exp(-rate * rng.uniform(3, 14) * xs)),
        "decay": heights * np.exp(-rate * xs),
        "sigmoid": heights / (1 + np.exp((rng.uniform(0.3, 0.7, (count, 1)) - xs) * pick(rng, [-4, 4]) * (2 + rate))),
        "saturation": heights * (1 - np.exp(-2 * rate * xs)),
        "line": heights + speeds * xs * pick(rng, [-1, 1]) * rng.uniform(0.1, 1.5),
        "wave": heights
        + np.sin(xs * rng.uniform(2, 8) + speeds) * np.exp(-xs * rng.uniform(0, 3)) * rng.uniform(0.1, 0.9),
    }[family]
    return filling(rng, rows)


def wanderings(rng: Generator, count: int, length: int) -> Floats:
    """Counts over the years: they jump, and may lie on the floor between outbreaks."""
    rows = walks(rng, count, length)
    return filling(rng, np.exp(rng.normal(size=rows.shape) + 3 * rows) if often(rng, 0.35) else rows)


def filling(rng: Generator, rows: Floats) -> Floats:
    low, high = pick(rng, [0, rng.uniform(0.02, 0.3)], [1, 2]), rng.uniform(0.65, 0.96)
    return np.asarray(low + (rows - rows.min()) / (np.ptp(rows) or 1) * (high - low))


def cloud(rng: Generator, counts: list[int]) -> list[tuple[Floats, Floats]]:
    """Each series' x and y. The x may be whole numbers, such as ages, and the y may pile up on the floor."""
    total, group = sum(counts), np.repeat(np.arange(len(counts)), counts)
    xs = pick(rng, [rng.random(total), rng.normal(size=total), rng.gamma(2, size=total)], [4, 1.5, 2])
    xs = (xs - xs.min()) / np.ptp(xs)
    if often(rng, 0.35):
        xs = np.round(xs * (steps := between(rng, 5, 30))) / steps
    slopes = rng.normal(0.5, 0.7) + rng.normal(0, 0.4, len(counts))
    ys = xs * slopes[group] + rng.normal(size=total) * log_uniform(rng, 0.04, 0.6)
    ys = np.exp(2 * ys / np.ptp(ys)) if often(rng, 0.3) else ys + rng.normal(0, 0.2, len(counts))[group]
    ys = filling(rng, np.maximum(ys, np.quantile(ys, 0.15)) if often(rng, 0.15) else ys)
    first, last = pick(rng, [0, rng.uniform(0.03, 0.2)], [1, 4]), pick(rng, [1, rng.uniform(0.8, 0.97)], [1, 5])
    return [(first + xs[group == own] * (last - first), ys[group == own]) for own in range(len(counts))]
