"""The scales of axes. Each is a rising function of the value, whose results are evenly spaced along the axis."""

import math
from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import NormalDist
from typing import Literal, NamedTuple

Scale = Literal[
    "linear",
    "log",
    "date",
    "category",
    "reciprocal",
    "power",
    "probit",
    "logit",
    "weibull",
    "gumbel",
    "log1p",
    "asinh",
    "symlog",
    "piecewise",
]
# Those that need no constants and no stops.
PLAIN: tuple[Scale, ...] = ("linear", "log", "date", "category")
# A value, and how far along the axis it lies, in any unit.
Stops = tuple[tuple[float, float], ...]
_Pair = tuple[Callable[[float], float], Callable[[float], float]]

# A scale that has no place for zero or for certainty takes a value this near to it.
_NEAREST = 1e-15
_LARGEST_EXPONENT = 600


def _exp(power: float) -> float:
    return math.exp(min(power, _LARGEST_EXPONENT))


# Of a share from 0 to 1, and back.
PROBABILITIES: dict[Scale, _Pair] = {
    "probit": (NormalDist().inv_cdf, NormalDist().cdf),
    "logit": (lambda share: math.log(share / (1 - share)), lambda x: 1 / (1 + _exp(-x))),
    "weibull": (lambda share: math.log(-math.log1p(-share)), lambda x: -math.expm1(-_exp(x))),
    "gumbel": (lambda share: -math.log(-math.log(share)), lambda x: _exp(-_exp(-x))),
}
# Of a size, and back. They are mirrored at zero.
_SYMMETRIC: dict[Scale, _Pair] = {
    "log1p": (math.log1p, lambda x: _exp(x) - 1),
    "asinh": (math.asinh, lambda x: (_exp(x) - _exp(-x)) / 2),
}


class Spacing(NamedTuple):
    """A scale with what it needs besides its name.

    The `constants` are: the sign of the values for `log`; what is added to the value for `reciprocal`; the exponent for
    `power`; certainty (1 or 100) for a probability; the unit for `log1p` and `asinh`; and for `symlog` the value up to
    which it is linear, and the decades of room that this takes.
    """

    scale: Scale
    constants: tuple[float, ...] = ()
    stops: Stops = ()

    @property
    def fault(self) -> str:
        """What the scale lacks, if anything."""
        if self.scale == "piecewise":
            rising = all(b[0] > a[0] and b[1] > a[1] for a, b in pairwise(self.stops))
            return "" if rising and len(self.stops) > 1 else "two or more stops, whose values and places rise"
        count = 0 if self.scale in PLAIN else 2 if self.scale == "symlog" else 1
        least, most = {"reciprocal": (-1e60, 1e60), "power": (0.09, 4.1)}.get(self.scale, (1e-60, 1e60))
        sound = len(self.constants) >= count and all(least < one < most for one in self.constants[:count])
        return "" if sound else f"{count} constant{'s' * (count > 1)} from {least:g} to {most:g}"

    def holds(self, value: float) -> bool:
        """Whether the scale has a place for the value."""
        if self.scale in PROBABILITIES:
            return 0 < value < self.constants[0]
        if self.scale == "reciprocal":
            return value + self.constants[0] > 0
        return self.scale != "log" or value * self._first > 0

    def even(self, value: float) -> float:
        """What is evenly spaced: on a log scale, the value's power of ten."""
        scale, first = self.scale, self._first
        if scale == "log":
            return first * math.log10(first * value)
        if scale == "piecewise":
            return _between(value, self.stops)
        if scale == "reciprocal":
            return -1 / max(value + first, _NEAREST**4)
        if scale == "power":
            return math.copysign(min(abs(value), _NEAREST**-4) ** first, value)
        if scale in PROBABILITIES:
            return PROBABILITIES[scale][0](min(max(value / first, _NEAREST), 1 - _NEAREST))
        if scale in _SYMMETRIC:
            return math.copysign(_SYMMETRIC[scale][0](abs(value) / first), value)
        if scale == "symlog":
            size, room = abs(value) / first, self.constants[1]
            return math.copysign(room * size if size < 1 else room + math.log10(size), value)
        return value

    def value(self, even: float) -> float:
        """The inverse of `even`."""
        scale, first = self.scale, self._first
        if scale == "log":
            return float(first * 10 ** min(max(first * even, -150), 150))
        if scale == "piecewise":
            return _between(even, [stop[::-1] for stop in self.stops])
        if scale == "reciprocal":
            return -1 / min(even, -(_NEAREST**4)) - first
        if scale == "power":
            return math.copysign(min(abs(even), _NEAREST**-1.8 if first < 1 else math.inf) ** (1 / first), even)
        if scale in PROBABILITIES:
            return first * PROBABILITIES[scale][1](even)
        if scale in _SYMMETRIC:
            return math.copysign(first * _SYMMETRIC[scale][1](abs(even)), even)
        if scale == "symlog":
            size, room = abs(even), self.constants[1]
            return math.copysign(first * (size / room if size < room else 10 ** min(size - room, 150)), even)
        return even

    @property
    def _first(self) -> float:
        return self.constants[0] if self.constants else 1


def _between(x: float, pairs: Sequence[tuple[float, float]]) -> float:
    """On straight lines from pair to pair, of which the first and the last go on."""
    index = min(max(bisect(pairs, (x,)), 1), len(pairs) - 1)
    (x0, y0), (x1, y1) = pairs[index - 1 : index + 1]
    return y0 + (x - x0) / (x1 - x0) * (y1 - y0)
