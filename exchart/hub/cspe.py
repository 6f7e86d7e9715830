"""Single marks for the first training stage, coordinate system perception (the paper's section 6.1)."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import get_args

import numpy as np
from numpy.random import Generator

from exchart.hub.building import build
from exchart.hub.examples import VALIDATION, conversation, training_plan, training_rng
from exchart.hub.legibility import IllegibleError
from exchart.hub.plan import Outcome, Row
from exchart.hub.specimens import Specimen, encoded, finished, legible_style
from exchart.hub.tables import plain, suffix_factor, with_round_values
from exchart.models.prompts import AnswerFormat, Coordinates, point_answer, point_prompt
from exchart.synth import vega
from exchart.synth.chance import often
from exchart.synth.data import magnitude, ruled
from exchart.synth.mpl.dial import draw_dial
from exchart.synth.rulers import linear_ruler
from exchart.synth.spec import Data, Ruler
from exchart.synth.vocabulary import Vocabulary

VERSION = "1.0.0"
TRAIN = 80_000
CONFIGS = get_args(AnswerFormat)
# Shares of the radius. Nearer to the centre than this, a mark's angle cannot be read.
INNERMOST = 0.12


def build_cspe(
    folder: Path,
    train: int = TRAIN,
    validation: int = VALIDATION,
    seed: int = 0,
    workers: int = 0,
    shard: tuple[int, int] = (1, 1),
) -> bool:
    """Cartesian and polar charts take turns."""
    chart = partial(single_mark, seed)
    plan = training_plan("cspe", VERSION, CONFIGS, columns(), chart, TRAIN, train, validation, seed)
    return build(plan, folder, workers, shard)


def columns() -> Row:
    from datasets import List, Value

    return {"coordinates": Value("string"), "values": List(Value("float64"))}


def single_mark(seed: int, split: str, index: int) -> Outcome:
    coordinates = get_args(Coordinates)[index % 2]
    specimen, values = mark_specimen(training_rng("cspe", seed, split, index), coordinates)
    numbers = tuple(map(plain, values))
    row = {
        "id": f"{split}-{index:05}",
        "image": encoded(specimen.drawing),
        "coordinates": coordinates,
        "values": list(map(float, numbers)),
    }
    return {
        form: row | conversation(point_prompt(coordinates, form), point_answer(coordinates, form, numbers))
        for form in CONFIGS
    }


def mark_specimen(rng: Generator, coordinates: Coordinates) -> tuple[Specimen, tuple[float, ...]]:
    """A chart, and its mark's (x, y) or (r, θ, percentage)."""
    values: tuple[float, ...]
    while True:
        data = with_round_values(cartesian_data(rng) if coordinates == "cartesian" else polar_data(rng))
        style, value = (
            replace(legible_style(rng, data), legend="none"),
            data.values[0][0] / suffix_factor(data.value_ruler),
        )
        if coordinates == "polar":
            degrees = int(rng.integers(1, 3600)) / 10
            drawing, values = draw_dial(data, degrees, style, rng), (value, degrees, round(degrees / 3.6, 1))
        elif vega.can_draw(data, style):
            drawing, values = vega.draw(data, style, rng), (data.xs[0][0] / suffix_factor(data.x_ruler), value)
        else:
            continue
        try:
            return finished(data, drawing, rng, marker_size=style.marker_size), values
        except IllegibleError:
            continue


def cartesian_data(rng: Generator) -> Data:
    (_, x_ruler), (_, y_ruler) = (ruled(rng, np.array([0.02, 1]), often(rng, 0.5), most) for most in (9, 11))
    xs, ys = (np.array([value_along(ruler, rng.random())]) for ruler in (x_ruler, y_ruler))
    titles = [Vocabulary(rng).measure() for _ in range(2)] if often(rng, 0.3) else ["x", "y"] * often(rng, 0.5)
    data = Data("scatter", ("",), (ys,), xs=(xs,), value_ruler=y_ruler, x_ruler=x_ruler)
    return replace(data, x_title=titles[0], value_title=titles[1]) if titles else data


def polar_data(rng: Generator) -> Data:
    while (ruler := linear_ruler(rng, np.array([magnitude(rng)]), zero=True, most=7)).multiplier:
        continue
    ruler = replace(ruler, first=0)
    return Data("radar", ("",), (np.array([value_along(ruler, rng.uniform(INNERMOST, 1))]),), value_ruler=ruler)


def value_along(ruler: Ruler, share: float) -> float:
    if ruler.scale == "log":
        return float(ruler.first * (ruler.last / ruler.first) ** share)
    return ruler.first + share * (ruler.last - ruler.first)
