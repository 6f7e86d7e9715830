"""Other values and another style for a chart. Each renderer puts them into the user's own design."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from exchart.core.record import Floats
from exchart.synth.chance import log_uniform, often, pick
from exchart.synth.fonts import fonts
from exchart.synth.rulers import linear_ruler, log_ruler
from exchart.synth.spec import Colour, Data, Font, Ruler
from exchart.synth.style import random_colours

# Of a value, or of the values' range: enough to make a new table, and little enough to keep the chart's shape.
NOISE = 0.1
# Each is a label that needs room, and the user's plot may be small.
MOST_TICKS = 7
# More colours than this cannot be kept apart, so further ones repeat.
MOST_COLOURS = 20


@dataclass(frozen=True)
class Variation:
    data: Data
    colours: tuple[Colour, ...]
    font: Font
    grid: bool


def random_variation(rng: Generator, data: Data, panel: Colour) -> Variation:
    count = min(max(len(data.names), len(data.categories) * (data.kind in ("bar", "pie"))), MOST_COLOURS)
    font = pick(rng, list(fonts()), list(fonts().values()))
    return Variation(varied_data(rng, data), random_colours(rng, count, panel), font, often(rng, 0.6))


def varied_data(rng: Generator, data: Data) -> Data:
    if data.value_ruler is None:
        return replace(data, values=tuple(_shares(rng, np.array(data.values).T).T))
    ruler, joined = data.value_ruler, np.concatenate(data.values)
    if data.kind == "bar" and len(data.names) > 1 and ruler.scale == "linear" and often(rng, 0.35):
        data = replace(data, stacked=not data.stacked)
    if whole := _is_whole(data):
        joined = _shares(rng, np.array(data.values)).ravel()
    else:
        joined = _moved(rng, joined, ruler, data.value_title, from_zero=data.kind in ("bar", "radar"))
    cuts = np.cumsum([len(own) for own in data.values])[:-1]
    data = replace(data, values=tuple(np.split(joined, cuts)))
    if data.stacked:
        joined = np.nansum([np.clip(data.values, 0, None), np.clip(data.values, None, 0)], axis=1).round(9)
    zero = data.kind in ("bar", "radar") or ruler.first == 0
    data = replace(data, value_ruler=_ruler(rng, joined, ruler, zero, snug=whole and data.stacked))
    if data.x_ruler is None:
        return data
    xs = _moved(rng, np.concatenate(data.xs), data.x_ruler, data.x_title, from_zero=False)
    return replace(data, xs=tuple(np.split(xs, cuts)), x_ruler=_ruler(rng, xs, data.x_ruler, False, False))


def _is_whole(data: Data) -> bool:
    """Whether the series share out 100% in every category."""
    if data.kind != "bar" or len(data.names) < 2:
        return False
    return bool(np.allclose(np.nansum(data.values, axis=0), 100) and np.nanmin(data.values) >= 0)


def _shares(rng: Generator, sizes: Floats) -> Floats:
    """Columns of other percentages, with one decimal, that still add up to 100."""
    ends = np.nancumsum(sizes * rng.lognormal(0, 3 * NOISE, sizes.shape), axis=0)
    shares = np.diff((100 * ends / ends[-1]).round(1), axis=0, prepend=0).round(1)
    return np.where(np.isnan(sizes), np.nan, shares) if (shares[sizes > 0] > 0).all() else sizes


def _moved(rng: Generator, values: Floats, ruler: Ruler, title: str, from_zero: bool) -> Floats:
    """Scaled, shifted and with noise. Values keep their signs, and percentages stay under 100."""
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    if from_zero or ruler.scale == "log":
        moved = values * rng.lognormal(0, 1.5 * NOISE, len(values))
    else:
        moved = values + rng.normal(0, NOISE / 2, len(values)) * (high - low)
        moved = np.abs(moved) if low >= 0 else moved
    if low > 0 and ruler.scale == "linear":
        moved += rng.uniform(0, 0.3) * (high - low)
    if "%" in ruler.unit + title and high <= 100:
        moved *= rng.uniform(0.7, 1) * min(1, 100 / (np.nanmax(np.abs(moved)) or 1))
    else:
        moved *= log_uniform(rng, 0.2, 5)
    if ruler.scale == "log":
        return np.array([float(f"{value:.3g}") for value in moved])
    span = np.nanmax(np.abs(moved)) if from_zero else np.nanmax(moved) - np.nanmin(moved)
    return np.array([round(value, 2 - math.floor(math.log10(span or 1) - 0.3)) for value in moved.tolist()])


def _ruler(rng: Generator, values: Floats, old: Ruler, zero: bool, snug: bool) -> Ruler:
    """New ticks in a new format, which claims no unit but the chart's own."""
    if old.scale == "log":
        return log_ruler(rng, values * np.array([[0.7], [1.1]]))
    while (ruler := linear_ruler(rng, values, zero=zero, most=MOST_TICKS, snug=snug)).multiplier or ruler.unit:
        continue
    if old.unit == "%":
        ruler = replace(ruler, labels=tuple(f"{tick:g}%" for tick in ruler.ticks), unit="%", suffix_factor=1)
    return replace(ruler, first=0) if zero and np.nanmin(values) >= 0 else ruler
