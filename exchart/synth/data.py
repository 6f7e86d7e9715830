"""Random tables, with the axes that suit them."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from exchart.core.chart import Kind
from exchart.core.record import Floats
from exchart.synth.chance import between, log_uniform, often, pick
from exchart.synth.rulers import date_ruler, linear_ruler, log_ruler, year_ruler
from exchart.synth.spec import Data, Form, Ruler
from exchart.synth.vocabulary import Vocabulary

KINDS: dict[Kind, float] = {"bar": 25, "line": 21, "scatter": 21, "pie": 9, "radar": 24}


def random_data(rng: Generator, kind: Kind | None = None, reserved: bool = False) -> Data:
    kinds: list[Kind] = list(KINDS)
    chosen = kind if kind else pick(rng, kinds, list(KINDS.values()))
    return data_of(rng, random_form(rng, chosen), reserved)


def random_form(rng: Generator, kind: Kind) -> Form:
    if kind == "bar":
        count = pick(rng, [1, 2, 3, 4, 5, 6], [35, 24, 22, 13, 4, 2])
        stacked = count > 1 and often(rng, 0.48)
        most = 26 if stacked or count == 1 else 48 // count
        length = between(rng, 1 if count > 1 and often(rng, 0.2) else 2, most if often(rng, 0.3) else min(most, 9))
        return Form(kind, (length,) * count, stacked)
    if kind == "line":
        count, over_categories = pick(rng, [1, 2, 3, 4, 5, 6], [24, 24, 24, 20, 5, 3]), often(rng, 0.68)
        length = between(rng, 3, 16) if often(rng, 0.78) else between(rng, 17, 32 if over_categories else 150)
        return Form(kind, (length,) * count, continuous=not over_categories)
    if kind == "scatter":
        count = pick(rng, [1, 2, 3, 4, 5], [30, 30, 27, 9, 4])
        most = pick(rng, [5, 16, 130 // count], [35, 40, 25])
        return Form(kind, tuple(between(rng, 3, most) for _ in range(count)))
    if kind == "pie":
        return Form(kind, (between(rng, 2, 8) if often(rng, 0.85) else between(rng, 9, 12),))
    count = pick(rng, [1, 2, 3, 4, 5], [36, 29, 26, 7, 2])
    return Form(kind, (pick(rng, range(3, 13), [4, 6, 6, 6, 4, 4, 1, 1, 1, 1]),) * count)


def data_of(rng: Generator, form: Form, reserved: bool = False) -> Data:
    words = Vocabulary(rng, reserved)
    makers = {"bar": bars, "line": lines, "scatter": scatter, "pie": pie, "radar": radar}
    data = replace(makers[form.kind](rng, words, form), reserved=reserved)
    title = words.sentence(between(rng, 1, 3)) if often(rng, 0.62) else ""
    if data.kind in ("pie", "radar"):
        return replace(data, title=title)
    x_title, value_title = (words.measure() if often(rng, 0.6) else "" for _ in range(2))
    return replace(data, title=title, x_title=x_title, value_title=value_title)


def magnitude(rng: Generator) -> float:
    return log_uniform(rng, 1e-4, 1e9) if often(rng, 0.4) else log_uniform(rng, 2, 300)


def ruled(rng: Generator, shares: Floats, zero: bool, most: int = 11) -> tuple[Floats, Ruler]:
    """Values of some magnitude, from shares of about 0 to 1, and their axis."""
    if often(rng, 0.05):
        values = magnitude(rng) * 10 ** (shares / (np.ptp(shares) or 1) * rng.uniform(1.2, 4))
        return values, log_ruler(rng, values)
    values = (shares + pick(rng, [0, rng.uniform(0.3, 6), -rng.uniform(0.2, 0.7)], [6, 2.5, 1.5])) * magnitude(rng)
    ruler = linear_ruler(rng, values, zero=zero, most=most, snug=often(rng, 0.1))
    return values, replace(ruler, first=ruler.last, last=ruler.first) if often(rng, 0.02) else ruler


def bars(rng: Generator, words: Vocabulary, form: Form) -> Data:
    count, length, stacked = len(form.lengths), form.lengths[0], form.stacked
    values = rng.uniform(pick(rng, [0.02, 0.15, 0.3, 0.7]), 1, (count, length))
    if often(rng, 0.12):
        values = values**3 + 0.01
    if often(rng, 0.15):
        values = np.sort(values)[:, :: pick(rng, [1, -1])]
    if often(rng, 0.18):
        values = values * rng.choice([1, 1, -1], pick(rng, [(count, length), (count, 1)]))
    if values.size > 3 and often(rng, 0.18):
        values.flat[rng.integers(values.size, size=1 + values.size // 14)] = 0
    values, horizontal = values * magnitude(rng), often(rng, 0.33)
    positive, ticks = bool((values > 0).all()), 8 if horizontal else 11
    if stacked and positive and often(rng, 0.25):
        values = 100 * values / values.sum(axis=0)
        marks = tuple(float(tick) for tick in range(0, 101, pick(rng, [10, 20, 25])))
        ruler = Ruler(0, pick(rng, [100, 100, 105]), marks, tuple(f"{tick:.0f}%" for tick in marks), unit="%")
    elif stacked:
        ends = np.stack([values.clip(min=0).sum(axis=0), values.clip(max=0).sum(axis=0)])
        ruler = linear_ruler(rng, ends, zero=True, most=ticks)
    elif positive and often(rng, 0.04):
        ruler = log_ruler(rng, values * np.array([0.7, 1])[:, None, None])
    elif positive and often(rng, 0.2):
        values = values + values.max() * rng.uniform(0.5, 4)
        floor = values.min() - 0.2 * np.ptp(values)
        ruler = linear_ruler(rng, np.append(values, floor), zero=False, most=ticks)
    else:
        ruler = linear_ruler(rng, values, zero=True, most=ticks)
    categories = words.sequence(length) if often(rng, 0.4) else words.names(length)
    return Data("bar", words.series(count), tuple(values), categories, (), ruler, None, stacked, horizontal)


def walks(rng: Generator, count: int, length: int) -> Floats:
    """Series that wander, trend or jump about, apart or crossing."""
    noise = rng.normal(size=(count, length))
    shape = pick(rng, ["walk", "noise", "trend", "wave"], [5, 2, 2, 1 + 3 * (length > 30)])
    steps = np.linspace(0, 1, length)
    if shape == "walk":
        rows = noise.cumsum(axis=1) / np.sqrt(length)
    elif shape == "noise":
        rows = noise * (0.4 if length < 30 else 0.1)
    elif shape == "trend":
        rows = steps ** log_uniform(rng, 0.3, 3) * rng.normal(0.5, 1, (count, 1)) + noise * rng.uniform(0, 0.08)
    else:
        rows = np.sin(steps * rng.uniform(2, 14, (count, 1)) + rng.uniform(0, 6, (count, 1))) * 0.5
    rows = rows + rng.permutation(count)[:, None] * rng.uniform(0, 0.9)
    if often(rng, 0.15):
        rows[rng.integers(count), rng.integers(length)] += np.ptp(rows) * rng.uniform(0.6, 2)
    shares: Floats = (rows - rows.min()) / (np.ptp(rows) or 1) + rng.uniform(0.02, 0.4)
    return shares


def lines(rng: Generator, words: Vocabulary, form: Form) -> Data:
    count, length = len(form.lengths), form.lengths[0]
    values, ruler = ruled(rng, walks(rng, count, length), zero=often(rng, 0.35))
    if count > 1 and length > 5 and often(rng, 0.08):
        values[-1, : between(rng, 1, length // 2)] = np.nan
    if not form.continuous:
        categories = words.sequence(length) if often(rng, 0.85) else words.names(length)
        return Data("line", words.series(count), tuple(values), categories, value_ruler=ruler)
    steps = np.arange(length, dtype=float)
    if often(rng, 0.1):
        x_ruler = date_ruler(rng)
        xs = np.linspace(x_ruler.first, x_ruler.last, length)
    elif length > 5 and often(rng, 0.35):
        xs = steps + between(rng, 1870, 2010)
        x_ruler = year_ruler(rng, xs)
    elif often(rng, 0.1):
        xs = magnitude(rng) * 10 ** (steps / length * rng.uniform(1.5, 4))
        x_ruler = log_ruler(rng, xs)
    else:
        xs = (rng.uniform(0.3, 2, length).cumsum() if often(rng, 0.3) else steps) * pick(rng, [0.1, 1, 1, 5, 100])
        x_ruler = linear_ruler(rng, xs, zero=False, snug=often(rng, 0.7))
    return Data("line", words.series(count), tuple(values), (), (xs,) * count, ruler, x_ruler)


def scatter(rng: Generator, words: Vocabulary, form: Form) -> Data:
    count, sizes = len(form.lengths), form.lengths
    x, group = rng.random(sum(sizes)), np.repeat(np.arange(count), sizes)
    y = x * rng.normal(size=count)[group] + rng.normal(size=len(x)) * log_uniform(rng, 0.05, 1)
    if often(rng, 0.25):
        centres = rng.normal(size=(2, count))
        x, y = centres[:, group] + rng.normal(size=(2, len(x))) * 0.5
    (xs, x_ruler), (ys, y_ruler) = (
        ruled(rng, (one - one.min()) / np.ptp(one) + rng.uniform(0.02, 0.3), often(rng, 0.3), ticks)
        for one, ticks in ((x, 9), (y, 11))
    )
    cuts = np.cumsum(sizes)[:-1]
    return Data(
        "scatter", words.series(count), tuple(np.split(ys, cuts)), (), tuple(np.split(xs, cuts)), y_ruler, x_ruler
    )


def pie(rng: Generator, words: Vocabulary, form: Form) -> Data:
    length = form.lengths[0]
    sizes = rng.dirichlet(np.full(length, pick(rng, [0.8, 2, 6]))) + 0.012
    if often(rng, 0.2):
        sizes[rng.integers(length)] += rng.uniform(0.6, 3)
    if often(rng, 0.35):
        sizes = np.sort(sizes)[::-1]
    categories = words.names(length) if often(rng, 0.9) else words.sequence(length)
    return Data("pie", ("",), (100 * sizes / sizes.sum(),), categories)


def radar(rng: Generator, words: Vocabulary, form: Form) -> Data:
    count, length = len(form.lengths), form.lengths[0]
    values = rng.uniform(pick(rng, [0.05, 0.2, 0.3, 0.55]), 1, (count, length))
    from_zero = often(rng, 0.8)
    values = (values + (0 if from_zero else rng.uniform(0.3, 2))) * (
        log_uniform(rng, 3, 120) if often(rng, 0.5) else log_uniform(rng, 0.05, 1e6)
    )
    floor = 0 if from_zero else values.min() - 0.15 * np.ptp(values)
    while (ruler := linear_ruler(rng, np.append(values, floor), zero=from_zero, most=pick(rng, [7, 7, 10]))).multiplier:
        continue
    ruler = replace(ruler, first=0) if from_zero else ruler
    return Data("radar", words.series(count), tuple(values), words.names(length), value_ruler=ruler)
