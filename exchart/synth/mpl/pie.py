"""Pies and donuts."""

import math
import textwrap

import numpy as np
from numpy.random import Generator

from exchart.core.axes import Polar
from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, heading, point
from exchart.core.words import Role
from exchart.synth.chance import often, pick
from exchart.synth.mpl.canvas import Box, Canvas, Paint
from exchart.synth.mpl.frame import NoRoomError
from exchart.synth.mpl.pens import Pen
from exchart.synth.mpl.printed import ink_on, value_writer
from exchart.synth.spec import Data


def outward_align(angle: float) -> tuple[float, float]:
    """The point of a label that faces the centre, when it stands outside a circle at this angle."""
    x, y = heading(angle)
    return (0.5 if abs(x) < 0.1 else float(x < 0)), float(0.5 - 0.5 * y)


def draw_pie(canvas: Canvas, rng: Generator, data: Data, room: Box, pens: list[Pen]) -> Chart:
    style, size, shares = canvas.style, canvas.style.font_size, data.values[0]
    named = style.legend == "direct" or often(rng, 0.1)
    names_within = named and shares.min() > 7 and often(rng, 0.25 * style.oddity)
    values_outside = style.print_values and not names_within and often(rng, 0.45)
    write, joint = value_writer(rng, data), pick(rng, ["{} {}", "{}: {}", "{}\n{}", "{} ({})", "{1}\n{0}"])
    wrap = pick(rng, [99, 9], [4, 1])
    labels = [textwrap.fill(name, wrap, break_long_words=False) * named for name in data.categories]
    if values_outside or (style.print_values and names_within):
        labels = [
            joint.format(name, write(share)) if name else write(share)
            for name, share in zip(labels, shares, strict=True)
        ]
    outside, leader = any(labels) and not names_within, pick(rng, [0, size * rng.uniform(0.8, 2.2)])
    widest = max(canvas.width(label, size) for label in labels) + 2 * leader
    radius = min(room.width / 2 - widest * outside, room.height / 2 - (1.6 * size + leader) * outside) * rng.uniform(
        0.72, 1
    )
    if radius < 3.5 * size:
        raise NoRoomError
    pulled = np.zeros(len(shares))
    if often(rng, 0.12):
        radius *= 0.9
        pulled[slice(None) if often(rng, 0.3) else rng.integers(len(shares))] = radius * rng.uniform(0.04, 0.14)
    hole, way = radius * pick(rng, [0, rng.uniform(0.3, 0.78)], [2, 1]), pick(rng, [1, -1], [2, 1])
    edges = (
        pick(rng, [-math.pi / 2, 0, rng.uniform(0, math.tau)], [6, 1.5, 2.5])
        + way * np.cumsum([0, *shares]) * math.tau / 100
    )
    middles, marks = (edges[:-1] + edges[1:]) / 2, []
    apexes = room.centre + heading(middles) * pulled[:, None]
    for index, (pen, apex) in enumerate(zip(pens, apexes, strict=True)):
        first, last = sorted(edges[index : index + 2])
        arc = heading(np.linspace(first, last, 3 + int(shares[index] * 1.2)))
        outline = apex + np.vstack([arc[:1] * hole, arc * radius, arc[::-1] * hole])
        canvas.polygon(outline, pen.area, "round")
        canvas.note("wedge", index, outline)
        base, at = apex + arc[[0, -1]] * radius
        marks.append(Mark(at=point(at), base=point(base), apex=point(apex) if pulled[index] else None, category=index))
    rims = apexes + heading(middles) * radius
    inner = apexes + heading(middles) * (radius * rng.uniform(0.55, 0.75) if not hole else (radius + hole) / 2)
    if outside:
        label_outside(canvas, rng, labels, rims, middles, leader, pens, Role.RIM if named else Role.VALUE)
    bold, plain = often(rng, 0.3), often(rng, 0.3)
    for index, pen in enumerate(pens):
        colour = None if plain else ink_on(pen.colour)
        if names_within:
            canvas.text(labels[index], inner[index], size, Role.RIM, anchor=rims[index], colour=colour, bold=bold)
        elif style.print_values and not values_outside and shares[index] * radius > 25 * size:
            canvas.text(
                write(shares[index]), inner[index], size, Role.VALUE, anchor=inner[index], colour=colour, bold=bold
            )
    if hole > 3 * size and often(rng, 0.2):
        canvas.text(f"{rng.integers(10, 9999):,}", room.centre, size * 1.5, bold=True)
    return Chart(
        kind="pie",
        polar=Polar(centre=room.centre, radius=radius),
        categories=data.categories,
        series=(Series(marks=tuple(marks)),),
    )


def label_outside(
    canvas: Canvas,
    rng: Generator,
    labels: list[str],
    rims: Floats,
    angles: Floats,
    leader: float,
    pens: list[Pen],
    role: Role,
) -> None:
    size, elbow, tinted = canvas.style.font_size, leader * pick(rng, [0, 0.8, 0.8]), often(rng, 0.6)
    ends = rims + heading(angles) * (leader or size * rng.uniform(0.3, 1.2))
    right, level = np.cos(angles) >= 0, [-np.inf, -np.inf]
    for index in np.argsort(ends[:, 1]):
        side, end = int(right[index]), ends[index].copy()
        level[side] = end[1] = max(end[1], level[side] + size * 1.15 * (1 + labels[index].count("\n")))
        align = outward_align(angles[index])
        if leader:
            tail = end + np.array([elbow * (2 * side - 1), 0])
            canvas.line([rims[index], end, tail], Paint(None, pens[index].colour if tinted else canvas.style.ink, 0.9))
            end, align = tail + np.array([size * 0.3 * (2 * side - 1), 0]), (1.0 - side, 0.5)
        canvas.text(labels[index], end, size, role, align, anchor=rims[index])
