"""The data of each genre of chart, from the generator's tables, and how its series are told apart."""

import math
from dataclasses import replace

import numpy as np
from matplotlib.colors import to_hex
from numpy.random import Generator
from scipy.spatial.distance import pdist

from exchart.core.chart import Kind
from exchart.core.record import Floats
from exchart.synth.chance import between, often, pick
from exchart.synth.data import data_of, magnitude
from exchart.synth.journal.plan import TREATMENTS
from exchart.synth.journal.trends import trends
from exchart.synth.rulers import decimals, linear_ruler, round_step
from exchart.synth.spec import Data, Form
from exchart.synth.style import grey, random_colours
from exchart.synth.tools.plan import GROUP_WIDTH, Series, Shape

# Its kind, the shape of its series, how often it is drawn, the most series, and the fewest and most marks in one.
GENRES: dict[str, tuple[Kind, Shape, float, int, tuple[int, int]]] = {
    "bars": ("bar", "bar", 17, 4, (3, 7)),
    "stacked": ("bar", "bar", 7, 5, (3, 10)),
    "combined": ("bar", "bar", 5, 3, (4, 9)),
    "profile": ("line", "line", 8, 4, (4, 10)),
    "course": ("line", "line", 13, 5, (5, 16)),
    "dense-curve": ("line", "line", 9, 5, (80, 300)),
    "steps": ("line", "step", 4, 3, (8, 25)),
    "areas": ("area", "area", 5, 4, (6, 40)),
    "scatter": ("scatter", "points", 13, 4, (6, 60)),
    "bubbles": ("scatter", "points", 3, 3, (4, 10)),
    "pie": ("pie", "wedge", 5, 1, (3, 7)),
    "radar": ("radar", "line", 5, 3, (4, 8)),
    "boxes": ("box", "box", 5, 3, (2, 5)),
    "histogram": ("histogram", "bar", 4, 1, (8, 24)),
}
GREYS = ("#ffffff", "#848484", "#c4c4c4", "#484848", "#000000")
# In RGB. Tools fade, veil and thin their colours, so these lie further apart than the generator's own.
LEAST_COLOUR_DISTANCE = 0.28
PANEL = grey(0.92)


def random_table(rng: Generator, genre: str, reserved: bool) -> Data:
    kind, _, _, most, lengths = GENRES[genre]
    count, length = between(rng, 2 if genre in ("stacked", "combined") else 1, most), between(rng, *lengths)
    like: Kind = kind if kind in ("scatter", "pie", "radar") or genre in ("bars", "stacked") else "line"
    form = Form(like, (length,) * count, genre == "stacked", genre not in ("combined", "profile", "boxes"))
    data = data_of(rng, form, reserved)
    if data.categories and length <= 7 and kind not in ("pie", "radar") and often(rng, 0.2):
        letters = tuple(rng.permutation(list("ABCHIKLNOTXZ")).tolist())
        ages = (*(str(7 * week) for week in range(length - 1)), "adult")
        data = replace(data, categories=pick(rng, [letters, letters, ages, TREATMENTS[0]])[:length])
    values, xs, along = np.array(data.values), data.xs, data.x_ruler
    if genre == "dense-curve" and often(rng, 0.5):
        values = trends(rng, count, np.linspace(0, 1, length)) * magnitude(rng)
    elif genre == "steps":
        values = np.cumprod(1 - rng.uniform(0.1, 2.5, values.shape) / length, axis=1)
        values = values / values[:, :1] * pick(rng, [1, 100])
        xs = tuple(np.append(0, rng.integers(1, 9, length - 1).cumsum()).astype(float) for _ in range(count))
        along = linear_ruler(rng, np.array(xs), zero=True)
    elif genre == "histogram":
        step = round_step(magnitude(rng), length, rng)
        values = np.histogram(rng.gamma(rng.uniform(2, 20), size=between(rng, 60, 900)), length)[0][None] * 1.0
        xs = (step * (np.arange(length) + 0.5 + between(rng, -5, 20)),)
        along = linear_ruler(rng, np.append(xs[0] - step, xs[0] + step), zero=False)
    elif genre in ("combined", "areas", "boxes"):
        values = (rng.random(values.shape) * 0.4 + trends(rng, count, np.linspace(0, 1, length)) + 0.1) * magnitude(rng)
    elif genre == "pie":
        # No wedge is too thin for its label.
        values = (0.7 * values + 30 / length).round(1)
        values[0, 0] += 100 - values.sum()
    else:
        return data
    return replace(data, values=tuple(values), xs=xs, x_ruler=along, value_ruler=None)


def rounded(values: Floats, digits: int) -> Floats:
    """As measurements are written down: to so many digits of their range."""
    return np.round(values, digits - math.ceil(math.log10(np.ptp(values) or abs(values).max() or 1)))


def series_of(rng: Generator, genre: str, data: Data, tags: set[str]) -> list[Series]:
    shape, table = GENRES[genre][1], np.array(data.values)
    if genre == "pie":
        wedges = zip(data.categories, table.T, strict=True)
        return [Series(name, shape, np.zeros(1), share.round(1), np.zeros(1)) for name, share in wedges]
    present = ~np.isnan(table)
    table[present] = rounded(table[present], 3 if "printed" in tags else 8 if "log-y" in tags else 5)
    if "second-axis" in tags:
        table[-1] *= pick(rng, [0.01, 0.2, 5, 30])
    abreast = 1 if "stacked" in tags else len(table) - (genre == "combined")
    series = []
    for index, (name, values) in enumerate(zip(data.names, table, strict=True)):
        places = data.xs[index] if data.xs else np.arange(len(values), dtype=float)
        kept = present[index]
        if "dates" in tags:
            places = places.round()
            kept = kept & (np.diff(places, prepend=-np.inf) > 0)
        below = table[: index if "stacked" in tags else 0]
        bases = np.where(values < 0, below.clip(max=0).sum(axis=0), below.clip(min=0).sum(axis=0))
        is_last = index == len(table) - 1
        own = "line" if genre == "combined" and is_last else shape
        one = Series(name, own, places[kept], values[kept], bases[kept])
        if genre == "histogram":
            one = replace(one, width=round(places[1] - places[0], decimals(places[1] - places[0])))
        elif own in ("bar", "box"):
            width = GROUP_WIDTH / abreast
            one = replace(one, width=width, shift=(index % abreast - (abreast - 1) / 2) * width)
        if own == "box":
            noise = rng.standard_t(6, (len(values), 4 * between(rng, 3, 12) + 1)) * rng.uniform(0.08, 0.2) * table.max()
            samples = values[:, None] + noise
            one = replace(one, samples=samples, values=np.median(samples, axis=1))
        if genre == "bubbles":
            one = replace(one, sizes=rng.uniform(5, 100, len(values)).round())
        if "error-bars" in tags:
            one = replace(one, ends=error_ends(rng, one, float(np.ptp(table[present])), tags))
        series.append(replace(one, on_second_axis=is_last and "second-axis" in tags))
    return series


def error_ends(rng: Generator, series: Series, span: float, tags: set[str]) -> Floats:
    values, reach = series.values, rng.uniform(0.3, 1, len(series.values))
    if "log-y" in tags:
        lengths = 0.45 * reach * values
    else:
        lengths = reach * (np.minimum(0.25 * abs(values), 0.4 * span) if series.is_filled else 0.09 * span)
    ends = np.stack([values - lengths, values + lengths])
    if "one-sided" in tags:
        inwards = np.array([[True], [False]]) ^ ((values < 0) & series.is_filled)
        return np.where(inwards, values, ends)
    return ends


def distinct_colours(rng: Generator, count: int, under_ink: bool) -> list[str]:
    """`under_ink` if black lines are to be seen on them."""
    while True:
        colours = random_colours(rng, count, PANEL)
        if pdist([*colours, PANEL, *[grey(0.1)] * under_ink]).min() > LEAST_COLOUR_DISTANCE:
            return [to_hex(colour) for colour in colours]


def told_apart(rng: Generator, series: list[Series], tags: set[str]) -> list[Series]:
    """Each differs from the others in colour or else, in monochrome, in marker, dash, hatch or grey."""
    monochrome, count = "monochrome" in tags, len(series)
    colours = distinct_colours(
        rng, count, under_ink=not tags.isdisjoint({"error-bars", "boxes", "histogram", "hatched"})
    )
    shaped, marked = monochrome or often(rng, 0.5), "markers" in tags
    # Only a fifth series repeats a shape, and it has a dash of its own for the tools that cannot draw it hollow.
    markers = rng.permutation(4) + 4 * rng.integers(2, size=4) if shaped else np.full(4, pick(rng, [0, 0, 0, 1, 4]))
    markers = np.append(markers, markers[0] ^ 4 * shaped)
    dashed = (monochrome and (not marked or count > 4)) or often(rng, 0.3)
    looks = []
    for index, one in enumerate(series):
        colour = colours[index]
        if monochrome:
            colour = (
                "#000000" if not one.is_filled else "#ffffff" if "hatched" in tags else GREYS[index if count > 1 else 2]
            )
        marker = 0 if one.sizes is not None else int(markers[index]) if marked and not one.is_filled else None
        dash = index if dashed and one.shape in ("line", "step") else 0
        hatch = (index + 1) % 5 if "hatched" in tags and one.is_filled else 0
        looks.append(replace(one, colour=colour, marker=marker, dash=dash, hatch=hatch))
    return looks
