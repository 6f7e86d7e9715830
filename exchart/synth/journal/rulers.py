"""Axes as journals print them: plain, logarithmic, dated, reversed and broken."""

import datetime
import math
import re
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from exchart.synth.chance import between, log_uniform, often, pick
from exchart.synth.rulers import SUPERSCRIPTS, date_ruler, decimals, linear_ruler, number_writer, round_step, year_ruler
from exchart.synth.spec import Ruler

DATE_FORMS = ("%b-%y", "%b %Y", "%Y-%m", "%m/%Y", "%d/%m/%y", "%b '%y", "%Y-%m-%d", "%Y-%m-%d", "%d %b %Y", "%d %b %Y")


def plain_ruler(rng: Generator, start: str = "any", most: int = 10) -> Ruler:
    """`start` is "zero", "across" zero, or "any"."""
    # A lone digit hardly shows which way it lies, so there are many axes of those.
    span = log_uniform(rng, *pick(rng, [(0.3, 3000), (1e-3, 1e6), (4, 9)], [78, 12, 10]))
    start = pick(rng, ["zero", "above", "across"], [6, 2.5, 1.5]) if start == "any" else start
    low = span * {"zero": 0, "above": rng.uniform(0.1, 3), "across": -rng.uniform(0.15, 0.85)}[start]
    ruler = linear_ruler(rng, np.array([low, low + span]), zero=False, most=most)
    if ruler.multiplier or often(rng, 0.06):
        return ruler
    write = number_writer(rng, decimals(ruler.ticks[1] - ruler.ticks[0]) + often(rng, 0.08), "", "")
    labels, mark = [write(tick) for tick in ruler.ticks], pick(rng, ".,·", [86, 8, 6])
    if not any("," in label for label in labels):
        labels = [label.replace(".", mark) for label in labels]
    if often(rng, 0.05):
        labels = [re.sub(r"^0\.", ".", label) for label in labels]
    return Ruler(ruler.first, ruler.last, ruler.ticks, tuple(labels))


def log_ruler(rng: Generator) -> Ruler:
    decades = pick(rng, [1, 2, 3, 4, 6, 8], [2, 3, 3, 2, 1, 0.5])
    ordinary = decades < 5 and often(rng, 0.55)
    power = between(rng, -3, 1) if ordinary else between(rng, -16, 4)
    steps = pick(rng, [(1,), (1, 2, 5), (1, 3), (1, 2, 4, 7)], [6, 3, 1, 1]) if ordinary and decades < 4 else (1,)
    ticks = [step * 10.0**own for own in range(power, power + decades) for step in steps] + [10.0 ** (power + decades)]
    if ordinary:
        labels = [f"{tick:.{max(0, -power) if decades % 2 else decimals(tick)}f}" for tick in ticks]
    else:
        form = pick(rng, ["raised", "1E{}", "1e{:+03}"], [7, 2, 1])
        powers = range(power, power + decades + 1)
        labels = ["10" + str(own).translate(SUPERSCRIPTS) if form == "raised" else form.format(own) for own in powers]
    under, over = 10 ** (rng.uniform(0, 0.6, 2) * (rng.random(2) < 0.4))
    return Ruler(ticks[0] / under, ticks[-1] * over, tuple(ticks), tuple(labels), "log")


def broken_ruler(rng: Generator) -> Ruler:
    """From zero in small steps, and on in larger ones after the break."""
    step, share = round_step(log_uniform(rng, 5, 500), 4, rng), rng.uniform(0.5, 0.75)
    count, further = between(rng, 3, 5), between(rng, 2, 3)
    low = [step * index for index in range(count)]
    leap = step * pick(rng, [1, 2, 5, 10])
    high = [leap * (count + 2 + index) for index in range(further)]
    pitch = (0.9 - share) / (further - 1)
    first = high[0] - leap / pitch * (share + 0.08)
    beyond = Ruler(first, first + leap / pitch, (), ())
    labels = tuple(f"{tick:g}" for tick in low + high)
    return Ruler(0, low[-1] / (share - 0.05), (*low, *high), labels, break_share=share, beyond=beyond)


def dated_ruler(rng: Generator) -> Ruler:
    ruler, form, margin = date_ruler(rng), pick(rng, DATE_FORMS), rng.uniform(0, 25, 2) * often(rng, 0.6)
    labels = tuple((datetime.date(1970, 1, 1) + datetime.timedelta(tick)).strftime(form) for tick in ruler.ticks)
    return replace(ruler, first=ruler.first - margin[0], last=ruler.last + margin[1], labels=labels)


def any_ruler(rng: Generator, along: bool) -> Ruler:
    """For values, or for the axis that the data runs `along`."""
    kind = pick(rng, ["plain", "log", "years", "dates", "broken"], [65, 9, 11, 11, 5] if along else [76, 21, 0, 0, 4])
    if kind == "years":
        return year_ruler(rng, between(rng, 1900, 2000) + np.array([0, between(rng, 8, 60)]))
    if kind != "plain":
        return {"log": log_ruler, "dates": dated_ruler, "broken": broken_ruler}[kind](rng)
    ruler = plain_ruler(rng, most=pick(rng, [5, 9, 13]))
    return replace(ruler, first=ruler.last, last=ruler.first) if often(rng, 0.03) else ruler


def minor_values(ruler_ticks: list[float], log: bool, parts: int) -> list[float]:
    """Where strokes without labels may be, a little beyond the labels too."""
    if log:
        powers = range(math.floor(math.log10(min(ruler_ticks))) - 1, math.ceil(math.log10(max(ruler_ticks))) + 1)
        return [digit * 10.0**power for power in powers for digit in range(1, 10)]
    step = (ruler_ticks[1] - ruler_ticks[0]) / parts
    return [ruler_ticks[0] + step * index for index in range(-parts, parts * len(ruler_ticks))]
