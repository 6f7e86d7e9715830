"""The busy panels of today's papers: signals, bundles of curves, chains and swarms of markers, and crowds of bars."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from exchart.core.chart import Mark, Series
from exchart.core.record import Floats, heading, point
from exchart.synth.chance import between, log_uniform, often, pick
from exchart.synth.drawing import NO_GROUP
from exchart.synth.glyphs import draw_glyph
from exchart.synth.journal.bars import draw_bars, places_of
from exchart.synth.journal.curves import draw_path
from exchart.synth.journal.panel import Panel, Whiskers
from exchart.synth.journal.points import draw_fit, draw_markers
from exchart.synth.journal.trends import filling, trends, wanderings
from exchart.synth.mpl.canvas import Paint
from exchart.synth.style import grey


def draw_signals(panel: Panel) -> list[Series]:
    """Spikes, pulses, oscillations, spectra or bells, one over the other or each at a level of its own."""
    rng, count = panel.rng, len(panel.names)
    xs = np.linspace(*pick(rng, [(0, 1), (0.045, 0.955)]), between(rng, 120, 260))
    family = pick(rng, ["spikes", "pulses", "waves", "spectrum", "bells"], [2, 1, 2, 2, 2])
    rows = np.array([signal(rng, family, xs) for _ in range(count)])
    if count > 1 and often(rng, 0.2):
        rows[rng.integers(count)] = rng.uniform(rows.min(), rows.max())
    rows = filling(rng, rows + np.arange(count)[:, None] * rng.uniform(0.3, 1.3) * often(rng, 0.35))
    if family == "bells" and often(rng, 0.3):
        for row, look in zip(rows, panel.looks, strict=False):
            outline = panel.frame.at(np.r_[xs, xs[[-1, 0]]], np.r_[row, row.min(), row.min()])
            panel.canvas.polygon(outline, Paint(look.line.edge, opacity=0.3))
    return [draw_path(panel, group, panel.frame.at(xs, row)) for group, row in enumerate(rows)]


def signal(rng: Generator, family: str, xs: Floats) -> Floats:
    """About one high."""
    turns = xs ** rng.uniform(0.8, 1.4) * log_uniform(rng, 2, 22) + rng.random()
    fading = np.exp(-xs * rng.uniform(0, 3) * often(rng, 0.5))
    if family == "spikes":
        fired = np.diff(np.floor(turns), append=np.floor(turns[-1])) * (xs < rng.uniform(0.5, 1.5))
        return np.asarray((fired * fading + turns % 1 * rng.uniform(0, 0.3)) * pick(rng, [1, -1], [3, 1]))
    if family == "pulses":
        return np.asarray(np.searchsorted(np.sort(rng.random(between(rng, 2, 9))), xs) % 2 * rng.uniform(0.7, 1))
    if family == "waves":
        return np.asarray(np.sin(turns * np.pi) * fading / 2)
    count, widths = (between(rng, 2, 9), (0.003, 0.05)) if family == "spectrum" else (between(rng, 1, 2), (0.03, 0.2))
    away = (xs - rng.uniform(0.1, 0.9, (count, 1))) / np.array([[log_uniform(rng, *widths)] for _ in range(count)])
    peaks = rng.uniform(0.2, 1, count) @ np.exp(-(away**2) / 2)
    return np.asarray(peaks + rng.normal(0, 0.012, len(xs)) * (family == "spectrum") * often(rng, 0.6))


def draw_bundles(panel: Panel) -> list[Series]:
    """Many curves that start or end together, as those of learning do. Some may leave the plot."""
    rng, count = panel.rng, len(panel.names)
    xs = np.linspace(*pick(rng, [(0, 1), (0.045, 0.955)]), pick(rng, [between(rng, 6, 30), between(rng, 50, 110)]))
    rates = log_uniform(rng, 2, 25) * rng.uniform(0.4, 1.6, (count, 1))
    rising = rng.uniform(rng.uniform(0.2, 0.9), 1, (count, 1)) * (1 - np.exp(-rates * (xs - xs[0])))
    rows = pick(
        rng, [rising, -rising, rising[:, ::-1], trends(rng, count, xs - xs[0]), wanderings(rng, count, len(xs))]
    )
    rows = filling(rng, rows + rng.normal(0, log_uniform(rng, 0.004, 0.04), rows.shape) * often(rng, 0.55))
    rows = 1 - (1 - rows) * pick(rng, [1, rng.uniform(1, 1.4)], [4, 1])
    if often(rng, 0.3):
        opacity, reach = rng.uniform(0.12, 0.4), log_uniform(rng, 0.02, 0.12)
        for row, look in zip(rows, panel.looks, strict=False):
            spread = reach * (0.3 + wanderings(rng, 1, len(xs))[0])
            outline = panel.frame.at(np.r_[xs, xs[::-1]], np.r_[row + spread, (row - spread)[::-1]].clip(0, 1))
            panel.canvas.polygon(outline, Paint(look.line.edge, opacity=opacity))
    return [draw_path(panel, group, panel.frame.at(*within(xs, row))) for group, row in enumerate(rows)]


def within(xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
    """The longest stretch that is over the floor of the plot."""
    runs = np.split(np.arange(len(ys)), np.flatnonzero(np.diff(ys < 0)) + 1)
    run = max(runs, key=lambda run: (ys[run] >= 0).sum())
    return (xs[run], ys[run]) if len(run) > 1 and ys[run[0]] >= 0 else (xs, ys.clip(0, 1))


def draw_orbits(panel: Panel) -> list[Series]:
    """Rings and spirals round one middle, which are no pie and no radar."""
    rng, rounds = panel.rng, pick(panel.rng, [1, panel.rng.uniform(1.5, 4)])
    turns, squeeze, series = np.linspace(0, rounds * math.tau, round(70 * rounds)), rng.uniform(0.7, 1, 2), []
    for group in range(len(panel.names)):
        radii = rng.uniform(0.2, 0.46) * np.linspace(1, rng.uniform(0.1, 0.6) if rounds > 1 else 1, len(turns))
        xs, ys = (0.5 + heading(turns + rng.uniform(0, math.tau)) * radii[:, None] * squeeze).T
        series.append(draw_path(panel, group, panel.frame.at(xs, ys)))
    return series


def draw_chains(panel: Panel) -> list[Series]:
    """Markers so close along a curve that they may overlap, with or without the curve of a model."""
    rng, count, fine = panel.rng, len(panel.names), np.linspace(0.04, 0.96, 120)
    belled = often(rng, 0.3)
    curves = filling(rng, np.array([signal(rng, "bells", fine) for _ in range(count)])) if belled else None
    curves = trends(rng, count, fine - fine[0]) if curves is None else curves
    pitch = panel.looks[0].glyph.size * log_uniform(rng, 0.55, 2.2) / panel.frame.plot.width
    xs, scatter, fitted = np.arange(0.04, 0.96, max(pitch, 0.014)), log_uniform(rng, 0.001, 0.02), often(rng, 0.7)
    for curve, look in zip(curves, panel.looks, strict=False) if fitted else ():
        draw_fit(panel, fine, curve * rng.normal(1, 0.04), look.line, banded=False)
    runs = [(xs, (np.interp(xs, fine, curve) + rng.normal(0, scatter, len(xs))).clip(0, 1)) for curve in curves]
    return draw_markers(panel, runs, errors=0.15)


def draw_swarms(panel: Panel) -> list[Series]:
    """Each group's measurements as a column of dots, mostly with a line at their mean."""
    rng, frame, style = panel.rng, panel.frame, panel.canvas.style
    places, spread, most = places_of(panel, len(panel.names), True), log_uniform(rng, 0.03, 0.15), between(rng, 5, 28)
    width = float(np.linalg.norm(np.diff(frame.at(places[0, 0], 0), axis=0)))
    whiskers, lined, motley = Whiskers(panel, width * 0.3), often(rng, 0.85), len(places) == 1 and often(rng, 0.6)
    pen, reach = Paint(None, style.ink, style.line_width * rng.uniform(1, 1.8)), pick(rng, [0, 0.4, 1])
    jitter, series = pick(rng, [0, 0.15, 0.3, 0.42], [1, 2, 3, 3]), []
    for index, own in enumerate(places):
        marks = []
        for category, sides in enumerate(own):
            group, mean = category % len(panel.looks) if motley else index, rng.uniform(0.15, 0.75)
            values = rng.normal(mean, spread * (0.4 + mean), between(rng, max(3, most // 2), most)).clip(0, 0.98)
            dots = draw_strewn(panel, frame.at(sides.mean(), values), width * jitter, group, group)
            marks += [Mark(at=point(at), category=category) for at in dots]
            if lined:
                panel.stroke(frame.at(sides, values.mean()), pen)
            if lined and reach:
                ends = frame.at(sides.mean(), (values.mean() + values.std() * reach * np.array([-1, 1])).clip(0, 1))
                whiskers.draw(frame.at(sides.mean(), values.mean()), list(ends), pen)
        series.append(Series(marks=tuple(marks)))
    return series


def draw_strewn(panel: Panel, places: Floats, jitter: float, look: int, group: int) -> Floats:
    """Markers at these places, each moved by up to so many pixels along the categories."""
    way = (0, 1) if panel.frame.data.horizontal else (1, 0)
    places = places + np.outer(panel.rng.uniform(-jitter, jitter, len(places)), way)
    for at in places:
        draw_glyph(panel.canvas, at, panel.looks[look].glyph)
    panel.canvas.note("markers", group, places)
    panel.ink.append(places)
    return places


def draw_sampled_bars(panel: Panel) -> list[Series]:
    """Bars with the measurements that they sum up, which thin lines may join from bar to bar."""
    rng, frame, first = panel.rng, panel.frame, len(panel.canvas.shapes)
    series, count, jitter = draw_bars(panel, errors=0.95), between(rng, 3, 14), pick(rng, [0, 0.2, 0.36], [1, 3, 3])
    if often(rng, 0.55):
        glyph = replace(panel.looks[0].glyph, colour=panel.canvas.style.ink)
        panel.looks = [replace(look, glyph=glyph) for look in panel.looks]
    low, high, spread = frame.plot.corners[0], frame.plot.corners[2], log_uniform(rng, 0.06, 0.35)
    bars = [shape for shape in panel.canvas.shapes[first:] if shape.kind == "bar"]
    bars.sort(key=lambda bar: bar.points[0, int(frame.data.horizontal)])
    paired, count = often(rng, 0.25), count * pick(rng, [1, 3], [5, 1])
    feet, tips = np.array([bar.points for bar in bars]).reshape(-1, 2, 2, 2).mean(axis=2).transpose(1, 0, 2)
    samples = (tips[:, None] + rng.normal(0, spread, (len(bars), count, 1)) * (tips - feet)[:, None]).clip(low, high)
    if paired:
        pen, together = Paint(None, grey(rng.uniform(0.3, 0.8)), rng.uniform(0.4, 1)), max(len(series), 2)
        for start in range(0, len(bars) - 1, together):
            for subject in samples[start : start + together].transpose(1, 0, 2):
                panel.canvas.line(subject, pen)
    if paired or count > 14:
        small = panel.looks[0].glyph.size * rng.uniform(0.4, 0.8)
        panel.looks = [replace(look, glyph=replace(look.glyph, size=max(small, 3))) for look in panel.looks]
    for bar, places in zip(bars, samples, strict=True):
        width = float(np.linalg.norm(bar.points[1] - bar.points[0]))
        draw_strewn(panel, places, width * jitter * (not paired), bar.group, NO_GROUP)
    return series


def draw_clusters(panel: Panel) -> list[Series]:
    """Many thin bars, which may stand on another level than zero."""
    axis, rng = panel.frame.value, panel.rng
    levels = [share for tick in axis.ticks if 0.15 < (share := axis.share_at(tick.at)) < 0.55]
    base = pick(rng, levels) if levels and often(rng, 0.3) else None
    if base:
        panel.stroke(panel.frame.at([0, 1], base), panel.frame.pen)
    return draw_bars(panel, errors=0.25, base=base)


def draw_shares(panel: Panel) -> list[Series]:
    """Stacks that all reach the top of the plot, or nearly."""
    return draw_bars(panel, errors=0, whole=pick(panel.rng, [1, 0.95]))
