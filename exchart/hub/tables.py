"""A chart's data as the paper's canonical table, and as its template."""

import math
from dataclasses import dataclass, replace

import numpy as np

from exchart.core.record import Floats
from exchart.core.template import LABEL_HEADINGS
from exchart.formats.answers import BLANK, csv_text
from exchart.synth.spec import Data, Ruler

# An axis spans at least so many steps of a generated value's last digit.
FEWEST_STEPS = 200


@dataclass(frozen=True)
class Canonical:
    table: str
    template: str
    value_count: int


def canonical(data: Data) -> Canonical:
    """The layout with the fewest cells: a row per series or per point, and a column of names only where there are any.

    Several series take as many cells either way round, so they are always the rows.
    """
    factor = suffix_factor(data.value_ruler)
    if data.kind == "scatter":
        header = ["x", "y"]
        rows = [
            (name, [plain(x / suffix_factor(data.x_ruler)), plain(y / factor)])
            for name, xs, ys in zip(data.names, data.xs, data.values, strict=True)
            for x, y in sorted(zip(xs, ys, strict=True))
        ]
    else:
        header = list(data.categories)
        rows = [(name, [plain(v / factor) for v in own]) for name, own in zip(data.names, data.values, strict=True)]
    named = any(data.names) or header[0].casefold() in LABEL_HEADINGS

    def text(masked: bool) -> str:
        body = [[name or "value"] * named + [BLANK if masked and v else v for v in cells] for name, cells in rows]
        return csv_text([["class"] * named + header, *body])

    return Canonical(text(masked=False), text(masked=True), sum(bool(v) for _, cells in rows for v in cells))


def suffix_factor(ruler: Ruler | None) -> float:
    """Tables count as the ticks do: `20K` is 20."""
    return ruler.suffix_factor if ruler else 1


def plain(value: float) -> str:
    """Without an exponent, since the measure reads a cell's first plain number."""
    if math.isnan(value):
        return ""
    return np.format_float_positional(value + 0.0, precision=12, fractional=False, trim="-")


def with_round_values(data: Data) -> Data:
    """Values as short as a person's, so that the picture drawn from them shows exactly what the table says."""
    if data.kind == "pie":
        return replace(data, values=(np.diff(np.cumsum([0, *data.values[0]]).round(1)).round(1),))
    values = tuple(round_for(own, data.value_ruler) for own in data.values)
    return replace(data, values=values, xs=tuple(round_for(own, data.x_ruler) for own in data.xs))


def round_for(values: Floats, ruler: Ruler | None) -> Floats:
    assert ruler
    if ruler.scale == "log":
        return np.array([float(f"{value:.3g}") for value in values])
    return values.round(-math.floor(math.log10(abs(ruler.last - ruler.first) / FEWEST_STEPS)))
