"""Lines and scattered markers."""

import numpy as np
from numpy.random import Generator

from exchart.core.chart import Mark, Series
from exchart.core.record import Floats, point
from exchart.core.words import Role
from exchart.synth.chance import often, pick
from exchart.synth.mpl.canvas import Canvas, Paint
from exchart.synth.mpl.frame import Frame
from exchart.synth.mpl.pens import Pen
from exchart.synth.mpl.printed import value_writer
from exchart.synth.spec import Data


def draw_points(canvas: Canvas, rng: Generator, data: Data, frame: Frame, pens: list[Pen]) -> tuple[Series, ...]:
    # Slow to load, and most who import the generator draw no line.
    from scipy.interpolate import CubicSpline, PchipInterpolator

    style, series = canvas.style, []
    smooth = pick(rng, [None, PchipInterpolator, CubicSpline], [86, 7, 7])
    fill = pick(rng, [0, rng.uniform(0.1, 0.6 / len(pens) ** 0.7), 1], [88, 10, 3 * (len(pens) == 1)])
    band, fitted = often(rng, 0.04), often(rng, 0.12 * style.oddity**0.5)
    bubbles = data.kind == "scatter" and often(rng, 0.1 * style.oddity**0.5)
    for group, (name, values, pen) in enumerate(zip(data.names, data.values, pens, strict=True)):
        present = np.flatnonzero(np.isfinite(values))
        points = frame.pixels(data.xs[group][present] if data.xs else present, values[present])
        if data.kind == "line":
            path = points
            if smooth and 2 < len(points) < 30 and points[0, 0] < points[-1, 0]:
                xs = np.unique(np.append(np.linspace(points[0, 0], points[-1, 0], 120), points[:, 0]))
                path = np.column_stack([xs, smooth(*points.T)(xs)])
            if fill:
                feet = [(path[-1, 0], frame.plot.bottom), (path[0, 0], frame.plot.bottom)]
                canvas.polygon(np.vstack([path, feet]), Paint(pen.colour, opacity=fill))
            elif band:
                spread = np.array([0, rng.uniform(0.02, 0.07) * frame.plot.height])
                canvas.polygon(np.vstack([path + spread, path[::-1] - spread]), Paint(pen.colour, opacity=0.2))
            canvas.line(path, pen.line)
            canvas.note("stroke", group, path)
        elif fitted and len(points) > 2:
            ends = np.array([points[:, 0].min(), points[:, 0].max()])
            trend = np.polyval(np.polyfit(points[:, 0], points[:, 1], 1), ends)
            canvas.line(np.column_stack([ends, trend]), pen.line)
        for at in points if style.markers else []:
            canvas.marker(at, pen.shape, style.marker_size * (rng.uniform(0.7, 3.2) if bubbles else 1), pen.marker)
        marks = (
            Mark(at=point(at), category=None if data.xs else int(i)) for i, at in zip(present, points, strict=True)
        )
        series.append(Series(name=name, marks=tuple(marks)))
    if style.print_values:
        print_values(canvas, rng, data, series, pens)
    if style.legend == "direct":
        name_ends(canvas, rng, np.array([one.marks[-1].at for one in series]), data, pens)
    return tuple(series)


def print_values(canvas: Canvas, rng: Generator, data: Data, series: list[Series], pens: list[Pen]) -> None:
    style, write, bold, tinted = canvas.style, value_writer(rng, data), often(rng, 0.3), often(rng, 0.3)
    size = style.font_size * rng.uniform(0.8, 1.05)
    lift = size * rng.uniform(0.6, 1.1) + style.marker_size / 2
    taken: list[Floats] = []
    for one, values, pen in zip(series, data.values, pens, strict=True):
        for mark, value in zip(one.marks, values[np.isfinite(values)], strict=True):
            at, text = np.subtract(mark.at, (0, lift)), write(value)
            if not any((abs(at - other) < (canvas.width(text, size, bold) + 2, size)).all() for other in taken):
                canvas.text(
                    text, at, size, Role.VALUE, anchor=mark.at, colour=pen.colour if tinted else None, bold=bold
                )
                taken.append(at)


def name_ends(canvas: Canvas, rng: Generator, ends: Floats, data: Data, pens: list[Pen]) -> None:
    """After each line's end, or over it."""
    style, size, tinted, level = canvas.style, canvas.style.font_size, often(rng, 0.8), -np.inf
    gap, over = size * rng.uniform(0.4, 1) + style.marker_size / 2, often(rng, 0.3)
    backdrop = Paint(style.paper, pick(rng, [None, style.grid])) if over and often(rng, 0.5) else None
    for group in np.argsort(ends[:, 1]):
        level = max(ends[group, 1] - over * rng.uniform(0, 1.5) * size, level + size * 1.15)
        at, colour = (ends[group, 0] + gap * (1 - 2 * over), level), pens[group].colour if tinted else None
        canvas.text(
            data.names[group], at, size, Role.SERIES, (over, 0.5), anchor=ends[group], colour=colour, backdrop=backdrop
        )
