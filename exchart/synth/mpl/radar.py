"""Radar charts, on a polygon or circle grid."""

import math
import textwrap
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from exchart.core.axes import Axis, Polar
from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, heading, point
from exchart.core.words import Role
from exchart.synth.chance import often, pick
from exchart.synth.mpl.canvas import Box, Canvas, Paint
from exchart.synth.mpl.frame import NoRoomError, axis_of, thinned
from exchart.synth.mpl.lines import print_values
from exchart.synth.mpl.pens import Pen
from exchart.synth.mpl.pie import outward_align
from exchart.synth.spec import Data
from exchart.synth.style import mix


def draw_radar(canvas: Canvas, rng: Generator, data: Data, room: Box, pens: list[Pen]) -> Chart:
    assert data.value_ruler
    style, size, centre = canvas.style, canvas.style.font_size, np.array(room.centre)
    names = (
        [textwrap.fill(name, 10, break_long_words=False) for name in data.categories]
        if often(rng, 0.15)
        else data.categories
    )
    gap = size * rng.uniform(0.3, 1.5)
    widest = max(canvas.width(name, size) for name in names)
    radius = (min(room.width / 2 - widest, room.height / 2 - size * 1.2) - gap) * rng.uniform(0.85, 1)
    if radius < 5 * size:
        raise NoRoomError
    circular = often(rng, 0.4)
    first = pick(
        rng, [-math.pi / 2, 0, rng.uniform(0, math.tau)], [8, 5 if circular else 0.5 * style.oddity, 0.4 * style.oddity]
    )
    angles = first + pick(rng, [1, -1]) * np.arange(len(names)) * math.tau / len(names)
    ray = (
        pick(
            rng, [first, -math.pi / 8, rng.uniform(0, math.tau)], [7 * style.oddity**0.5, 4 if first == 0 else 0.5, 0.7]
        )
        if circular
        else first
    )
    ruler = data.value_ruler
    rings = [(tick - ruler.first) / (ruler.last - ruler.first) for tick in ruler.ticks]
    if rings[0] < 1e-6 and len(rings) > 2 and often(rng, 0.45):
        ruler = replace(ruler, ticks=ruler.ticks[1:], labels=ruler.labels[1:])
    needed = max(
        size * abs(math.sin(ray)),
        1.15 * max(canvas.width(label, size) for label in ruler.labels) * (abs(math.sin(ray)) < 0.45),
    )
    turned = ray == 0 and needed * len(rings) > radius and often(rng, 0.7)
    needed = size * 1.05 if turned else needed
    radial = axis_of(
        thinned(ruler, math.ceil(needed * len(rings) / radius)), point(centre), point(centre + heading(ray) * radius)
    )
    spokes = heading(angles) * radius
    draw_web(canvas, rng, centre, heading(np.linspace(0, math.tau, 90)) * radius if circular else spokes, spokes, rings)
    labels_first = often(rng, 0.45)
    if style.oddity > 1 and sum(map(len, data.values)) < 22 and often(rng, 0.12):
        # The printed values are the only scale.
        style, radial = replace(style, print_values=True), radial.but(ticks=())
    if labels_first:
        label_rings(canvas, rng, radial, turned)
    opacity, series = pick(rng, [0, rng.uniform(0.08, 0.35), rng.uniform(0.35, 0.6)], [42, 45, 13]), []
    for group, (name, values, pen) in enumerate(zip(data.names, data.values, pens, strict=True)):
        points = centre + spokes * np.array([radial.share_of(value) for value in values])[:, None]
        line = replace(
            pen.line, fill=pen.colour, opacity=opacity, width=min(pen.line.width, 1.2 if opacity > 0.35 else 3.2)
        )
        canvas.polygon(points, line, "round")
        canvas.note("stroke", group, np.vstack([points, points[:1]]))
        for at in points if style.markers else []:
            canvas.marker(at, pen.shape, style.marker_size * 0.85, pen.marker)
        series.append(Series(name=name, marks=tuple(Mark(at=point(at), category=i) for i, at in enumerate(points))))
    if not labels_first:
        label_rings(canvas, rng, radial, turned)
    if style.print_values:
        print_values(canvas, rng, data, series, pens)
    centred, name_size = often(rng, 0.25), size * rng.uniform(0.9, 1.15)
    for name, angle, end in zip(names, angles, centre + spokes, strict=True):
        at = end + heading(angle) * (gap + size * (centred + 0.3 * (angle == ray)))
        canvas.text(name, at, name_size, Role.RIM, (0.5, 0.5) if centred else outward_align(angle), anchor=end)
    polar = Polar(centre=point(centre), radius=radius, radial=radial, spokes=tuple(map(point, centre + spokes)))
    return Chart(kind="radar", polar=polar, categories=data.categories, series=tuple(series))


def draw_web(canvas: Canvas, rng: Generator, centre: Floats, rim: Floats, spokes: Floats, rings: list[float]) -> None:
    style = canvas.style
    grid = Paint(None, style.grid, pick(rng, [0.7, 1, 1, 1.4]), dashes=pick(rng, [(), (4, 2), (1, 2)], [8, 1.5, 0.5]))
    canvas.polygon(centre + rim, replace(grid, fill=style.panel, edge=pick(rng, [style.grid, style.ink], [5, 1])))
    shade = pick(rng, [0, rng.uniform(0.03, 0.1)], [3, 1])
    for index, share in enumerate(reversed(rings)):
        canvas.polygon(centre + rim * share, replace(grid, fill=mix(style.panel, style.ink, shade * (index % 2 == 0))))
    for spoke in spokes if len(rim) > len(spokes) or often(rng, 0.88) else []:
        canvas.line([centre, centre + spoke], replace(grid, dashes=()))


def label_rings(canvas: Canvas, rng: Generator, radial: Axis, turned: bool) -> None:
    size = canvas.style.font_size * pick(rng, [1, rng.uniform(0.75, 1.1)])
    align = pick(
        rng,
        [(0.5, 0.5), (1, 0.5), (0, 0.5), (0, 0.85), (0.5, 1)],
        [30, 32, 20, 15 if abs(radial.end[0] - radial.start[0]) < 1 else 150, 3],
    )
    aside = np.array(
        [(0.5 - align[0]) * size * rng.uniform(0, 1.4) * (align[1] == 0.5), size * rng.uniform(-0.06, 0.06)]
    )
    if turned or (abs(radial.end[1] - radial.start[1]) < 1 and often(rng, 0.7)):
        align, aside = (0, 0.5) if turned else (0.5, 0), np.array([0, size * rng.uniform(0.1, 0.6)])
    backdrop = Paint(canvas.style.paper, opacity=0.75) if often(rng, 0.25) else None
    for tick in radial.ticks:
        canvas.text(
            tick.text,
            tick.at + aside,
            size,
            Role.RADIAL_TICK,
            align,
            angle=math.pi / 2 * turned,
            anchor=tick.at,
            backdrop=backdrop,
        )
