"""One marker in polar coordinates, on a grid whose spokes are labelled in degrees."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from exchart.core.axes import Polar
from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import heading, point
from exchart.core.words import Role
from exchart.synth.chance import often, pick
from exchart.synth.drawing import Drawing
from exchart.synth.mpl.canvas import Canvas
from exchart.synth.mpl.frame import axis_of, thinned
from exchart.synth.mpl.pens import random_pens
from exchart.synth.mpl.pie import outward_align
from exchart.synth.mpl.radar import draw_web, label_rings
from exchart.synth.spec import Data, Style


def draw_dial(data: Data, degrees: float, style: Style, rng: Generator) -> Drawing:
    """`data` has the marker's radius and its axis. 0° may point any way, and angles run either way round."""
    assert data.value_ruler
    side = round(math.sqrt(math.prod(style.size)))
    canvas = Canvas(replace(style, size=(round(side * rng.uniform(1, 1.25)), side)))
    ruler, size, centre = data.value_ruler, style.font_size, np.divide(canvas.style.size, 2)
    radius = (side / 2 - 3.2 * size) * rng.uniform(0.85, 1)
    zero = pick(rng, range(8), [4, 1, 2, 1, 2, 1, 4, 1]) * math.tau / 8
    way, step = pick(rng, [1, -1]), pick(rng, [30, 45, 60, 90], [3, 5, 1, 1])
    angles = zero + way * np.radians(np.arange(0, 360, step))
    # Between two spokes, and steep enough for level labels to stand over each other.
    ray = min(angles + math.radians(step) / 2, key=lambda angle: rng.uniform(0, 0.6) - abs(math.sin(angle)))
    rings = [(tick - ruler.first) / (ruler.last - ruler.first) for tick in ruler.ticks]
    labelled = thinned(ruler, math.ceil(1.2 * size * len(rings) / abs(math.sin(ray)) / radius))
    radial = axis_of(labelled, point(centre), point(centre + heading(ray) * radius))
    spokes = heading(angles) * radius
    draw_web(canvas, rng, centre, heading(np.linspace(0, math.tau, 120)) * radius, spokes, rings)
    label_rings(canvas, rng, radial, turned=False)
    sign = "°" if often(rng, 0.9) else ""
    for index, (angle, end) in enumerate(zip(angles, centre + spokes, strict=True)):
        canvas.text(f"{index * step}{sign}", end + heading(angle) * size * 0.7, size, Role.RIM, outward_align(angle))
    at = centre + heading(zero + way * math.radians(degrees)) * radius * radial.share_of(data.values[0][0])
    pen = random_pens(rng, data, style)[0]
    canvas.marker(at, pen.shape, style.marker_size, pen.marker)
    polar = Polar(centre=point(centre), radius=radius, radial=radial, spokes=tuple(map(point, centre + spokes)))
    chart = Chart(kind="radar", polar=polar, series=(Series(marks=(Mark(at=point(at)),)),))
    return Drawing(canvas.image(), chart, tuple(canvas.words), ())
