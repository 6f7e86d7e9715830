"""One generator for everything that the project trains or tests on: a seed gives a picture and its truth."""

from dataclasses import replace

import numpy as np

from exchart.core.chart import Kind
from exchart.synth import mpl, vega
from exchart.synth.chance import often
from exchart.synth.data import random_data
from exchart.synth.drawing import Drawing, Shape
from exchart.synth.style import made_busy, random_style, with_rare_looks

# These seeds draw with the reserved words, and nothing trains on them.
BENCHMARK_SEEDS = range(1_000_000_000, 2_000_000_000)
# Of the charts that both can draw. Vega is slower, and has one look.
VEGA_SHARE = 0.12


def generate(seed: int, kind: Kind | None = None, oddity: float = 1, busy: bool = False) -> Drawing:
    rng = np.random.default_rng(seed)
    data = random_data(rng, kind, reserved=seed in BENCHMARK_SEEDS)
    style = replace(random_style(rng, data), oddity=oddity)
    if oddity > 1:
        style = with_rare_looks(style, rng, data)
    style = made_busy(style, rng, filled=data.kind in ("bar", "pie")) if busy else style
    back_end = vega if not busy and often(rng, VEGA_SHARE) and vega.can_draw(data, style) else mpl
    drawing = back_end.draw(data, style, rng)
    marked = drawing.chart.series if style.markers and data.kind in ("line", "scatter", "radar") else ()
    markers = (Shape("markers", group, np.array([mark.at for mark in one.marks])) for group, one in enumerate(marked))
    return replace(drawing, shapes=(*drawing.shapes, *markers))
