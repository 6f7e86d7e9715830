"""Lines without markers: dense curves, steps, loops and stacked areas."""

from dataclasses import replace

import numpy as np

from exchart.core.chart import Mark, Series
from exchart.core.record import Floats, Indices, heading, point
from exchart.synth.chance import between, often, pick
from exchart.synth.drawing import NO_GROUP
from exchart.synth.journal.panel import Panel
from exchart.synth.journal.trends import filling, trends, wanderings
from exchart.synth.mpl.canvas import Paint
from exchart.synth.mpl.pens import DASHES
from exchart.synth.style import grey


def draw_path(panel: Panel, group: int, path: Floats, categories: Indices | None = None) -> Series:
    look = panel.looks[group]
    panel.stroke(path, look.line)
    panel.canvas.note("stroke", [other.line for other in panel.looks].index(look.line), path)
    slots = [None] * len(path) if categories is None else categories.tolist()
    return Series(marks=tuple(Mark(at=point(at), category=slot) for at, slot in zip(path, slots, strict=True)))


def thickened(panel: Panel) -> None:
    """Curves are drawn heavier than the lines that join markers."""
    weight = panel.rng.uniform(0.7, 2.4)
    panel.looks = [replace(look, line=replace(look.line, width=look.line.width * weight)) for look in panel.looks]


def draw_curves(panel: Panel) -> list[Series]:
    rng, count, smooth = panel.rng, len(panel.names), often(panel.rng, 0.48)
    length = pick(
        rng, [between(rng, 12 if smooth else 5, 30), between(rng, 45, 90 if smooth else 260)], [1, 3 if smooth else 0.7]
    )
    if smooth or often(rng, 0.4):
        thickened(panel)
    xs = np.linspace(pick(rng, [0, rng.uniform(0.02, 0.15)]), pick(rng, [1, rng.uniform(0.85, 0.98)]), length)
    rows = trends(rng, count, xs - xs[0]) if smooth else wanderings(rng, count, length)
    rows = (rows + rng.normal(0, 0.012, rows.shape) * often(rng, 0.2)).clip(0, 1)
    if smooth and count == 3 and often(rng, 0.5):
        # An estimate between its confidence limits, which look alike.
        rows = filling(
            rng, rows[0] + np.outer([0, 1, -1], (xs - xs[0]) ** rng.uniform(0.2, 0.6)) * rng.uniform(0.1, 0.5)
        )
        panel.looks[2] = panel.looks[1]
    if often(rng, 0.15):
        spread = rng.uniform(0.03, 0.12)
        for row, look in zip(rows, panel.looks, strict=False):
            outline = panel.frame.at(np.r_[xs, xs[::-1]], np.r_[row + spread, row[::-1] - spread].clip(0, 1))
            panel.canvas.polygon(outline, Paint(look.line.edge, opacity=0.2))
    return [draw_path(panel, group, panel.frame.at(xs, row)) for group, row in enumerate(rows)]


def draw_steps(panel: Panel) -> list[Series]:
    """Steps up and down, or survival curves with a stroke where someone left the study."""
    rng, series, censored = panel.rng, [], pick(panel.rng, ["", "|", "+"])
    thickened(panel)
    events, first, top = pick(rng, [6, 14, 30, 80]), pick(rng, [0, 0.04]), rng.uniform(0.9, 0.99)
    for group in range(len(panel.names)):
        times = np.sort(rng.random(between(rng, events // 2, events)) ** rng.uniform(1, 2))
        xs = first + np.r_[0, times * 0.9, 1] * rng.uniform(0.75, 0.95)
        drops = np.cumsum(np.r_[0, rng.choice([1, 1, 1, 2, 3], len(times))])
        ys = top * (1 - drops / drops[-1] * rng.uniform(0.3, 0.95))
        if not censored and often(rng, 0.5):
            xs, ys = np.linspace(first, 0.96, len(xs[:25])), wanderings(rng, 1, len(xs[:25]) - 1)[0]
        series.append(draw_path(panel, group, panel.frame.at(np.repeat(xs, 2)[1:-1], np.repeat(ys, 2))))
        leavers, look = rng.uniform(first, xs[-1], between(rng, 3, 25)), panel.looks[group]
        for at in panel.frame.at(leavers, ys[np.searchsorted(xs, leavers) - 1]) if censored else ():
            panel.canvas.marker(at, censored, look.glyph.size, Paint(None, look.line.edge, look.line.width * 0.7))
    if often(rng, 0.3):
        # Where each curve reaches its median.
        guide = Paint(None, grey(rng.uniform(0, 0.6)), panel.canvas.style.line_width * 0.7, dashes=pick(rng, DASHES))
        for one in series:
            for x, y in [mark.at for mark in one.marks if mark.at[1] > panel.frame.plot.centre[1]][:1]:
                panel.stroke([(panel.frame.plot.left, y), (x, y), (x, panel.frame.plot.bottom)], guide)
    return series


def draw_loops(panel: Panel) -> list[Series]:
    rng, turns = panel.rng, np.linspace(0, panel.rng.uniform(3.5, 6.3), 90)
    thickened(panel)
    series, shear = [], rng.uniform(-2, 2)
    for group in range(len(panel.names)):
        xs, ys = (heading(turns + rng.uniform(0, 6)) * (1 + 0.2 * np.sin(turns * rng.uniform(1, 3)))[:, None]).T
        series.append(
            draw_path(panel, group, panel.frame.at(filling(rng, xs), filling(rng, ys + shear * np.tanh(2 * xs))))
        )
    return series


def draw_areas(panel: Panel) -> list[Series]:
    rng, frame, length = panel.rng, panel.frame, between(panel.rng, 5, 36)
    xs = np.linspace(*pick(rng, [(0, 1), (0.045, 0.955)]), length)
    sizes = pick(rng, [0.08, 0.01]) + (
        wanderings(rng, len(panel.names), length) if often(rng, 0.6) else trends(rng, len(panel.names), xs)
    )
    floor = frame.value.share_of(0)
    tops = np.cumsum(np.vstack([0 * xs, sizes]), axis=0)
    tops = floor + (rng.uniform(0.8, 0.98) - floor) * tops / pick(rng, [tops.max(), tops[-1]], [4, 1])
    series = []
    for group, (lower, upper) in enumerate(zip(frame.at(xs, tops[:-1]), frame.at(xs, tops[1:]), strict=True)):
        outline = np.vstack([upper, lower[::-1]])
        panel.canvas.polygon(outline, panel.looks[group].area, "round")
        panel.canvas.note("band", group, outline)
        panel.canvas.note("stroke", NO_GROUP, upper)
        panel.ink.append(np.linspace(lower, upper, 12).reshape(-1, 2))
        marks = (Mark(at=point(at), base=point(base) if group else None) for at, base in zip(upper, lower, strict=True))
        series.append(Series(marks=tuple(marks)))
    return series
