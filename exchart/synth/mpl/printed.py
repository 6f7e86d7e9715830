"""Values printed on the marks."""

import math
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from exchart.synth.chance import pick
from exchart.synth.rulers import number_writer
from exchart.synth.spec import Colour, Data
from exchart.synth.style import grey


def value_writer(rng: Generator, data: Data) -> Callable[[float], str]:
    top = float(np.nanmax(np.abs(np.concatenate(data.values)))) or 1
    places = max(0, pick(rng, [1, 2, 2, 3]) - math.floor(math.log10(top)))
    unit = data.value_ruler.unit if data.value_ruler else pick(rng, ["%", "%", "%", ""])
    return number_writer(rng, places, unit if unit == "$" else "", unit if unit == "%" else "")


def ink_on(colour: Colour) -> Colour:
    return grey(0.1) if np.dot(colour, [0.3, 0.6, 0.1]) > 0.55 else grey(1)
