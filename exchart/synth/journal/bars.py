"""Rectangles: bars with error bars, lines over bars, box plots and histograms."""

from dataclasses import replace

import numpy as np

from exchart.core.chart import Box, Mark, Series
from exchart.core.record import Floats, point
from exchart.synth.chance import between, log_uniform, often, pick
from exchart.synth.drawing import NO_GROUP
from exchart.synth.glyphs import draw_glyph
from exchart.synth.journal.curves import draw_path
from exchart.synth.journal.looks import MESHES
from exchart.synth.journal.panel import Panel, Whiskers
from exchart.synth.journal.points import draw_markers
from exchart.synth.journal.trends import wanderings
from exchart.synth.mpl.canvas import Paint
from exchart.synth.mpl.pens import open_dashes

SIGNIFICANCE = (("a", "b", "ab", "c", "bc", "d"), ("A", "B", "AB", "C"), ("*", "**", "***", "ns", "n.s.", "†"))


def draw_rectangle(panel: Panel, group: int, sides: Floats, start: float, end: float, paint: Paint) -> Floats:
    corners = panel.frame.at(sides[[0, 1, 1, 0]], [start, start, end, end])
    panel.canvas.polygon(corners, paint)
    panel.canvas.note("bar", group, corners)
    panel.ink.append(np.linspace(corners[:2], corners[:1:-1], 20).reshape(-1, 2))
    return corners


def places_of(panel: Panel, abreast: int, apart: bool) -> Floats:
    """Series x categories x the shares of two sides."""
    rng = panel.rng
    slot = rng.uniform(0.35 if abreast == 1 else 0.55, 0.92) / abreast
    half = slot / 2 * (rng.uniform(0.65, 0.92) if abreast > 1 and apart else 1)
    middles = np.arange(len(panel.frame.data.categories)) + (np.arange(abreast)[:, None] - (abreast - 1) / 2) * slot
    return panel.frame.slots(middles[..., None] + [-half, half]).reshape(abreast, -1, 2)


def draw_bars(
    panel: Panel, count: int = 0, errors: float = 0.75, base: float | None = None, whole: float | None = None
) -> list[Series]:
    """`errors` is how often they have error bars. `base` and `whole` are where all stand, and where all stacks end."""
    rng, frame, count = panel.rng, panel.frame, count or len(panel.names)
    stacked, length = frame.data.stacked, len(frame.data.categories)
    places = places_of(panel, 1 if stacked else count, often(rng, 0.35))
    floor = float(np.clip(frame.value.share_of(0), 0, 1)) if frame.value.scale == "linear" else 0.0
    floor = base or floor
    sizes = rng.uniform(pick(rng, [0.03, 0.15, 0.5]), 1, (count, length)) ** pick(rng, [1, 1, 2])
    sizes = np.cumsum(sizes, axis=0) if stacked else sizes
    ends = np.where(rng.random(sizes.shape) < floor * (floor > 0.12), 0.08, rng.uniform(0.7, 0.9))
    tips = frame.clear_of_breaks(floor + (ends - floor) * sizes / sizes.max(), frame.value)
    tips = floor + (whole - floor) * sizes / sizes[-1] if whole else tips
    width = float(np.linalg.norm(np.diff(frame.at(places[0, 0], 0), axis=0)))
    whiskers = Whiskers(panel, min(width * 0.5, frame.size * pick(rng, [1.4, 1.4, 5]))) if often(rng, errors) else None
    both, reach, motley = often(rng, 0.5), log_uniform(rng, 0.025, 0.45), count == 1 and often(rng, 0.3)
    reach /= count if stacked else 1
    letters, dotted = (
        pick(rng, SIGNIFICANCE) if often(rng, 0.45) and not stacked else (),
        not stacked and often(rng, 0.07),
    )
    marks: list[list[Mark]] = [[] for _ in range(count)]
    for index, category in np.ndindex(count, length):
        group, sides = category % len(panel.looks) if motley else index, places[0 if stacked else index, category]
        start = tips[index - 1, category] if stacked and index else floor
        corners = draw_rectangle(panel, group, sides, start, float(tips[index, category]), panel.looks[group].area)
        foot = point(corners[:2].mean(axis=0)) if stacked and index else None
        marks[index].append(Mark(at=point(corners[2:].mean(axis=0)), base=foot, category=category))
    for index, category in np.ndindex(count, length):
        middle, tip = places[0 if stacked else index, category].mean(), tips[index, category]
        span = np.sign(tip - floor) * reach * rng.uniform(0.2, 1) * (0.35 + abs(tip - floor)) * (whiskers is not None)
        if whiskers and (not stacked or index == count - 1 or both):
            fill = panel.looks[category % len(panel.looks) if motley else index].area.fill
            inner, outer = frame.at(middle, np.clip([tip - span, tip + span], 0.004, 0.99))
            shown = [inner if both and fill and max(fill) > 0.25 else None, outer][:: 1 if span > 0 else -1]
            error = whiskers.draw(frame.at(middle, tip), shown, Paint(None, panel.canvas.style.ink))
            marks[index][category] = marks[index][category].but(
                **{"x_error" if frame.data.horizontal else "y_error": error}
            )
        if dotted:
            draw_samples(panel, places[index, category], tip + rng.normal(0, 0.06, between(rng, 3, 10)))
        if letters and often(rng, 0.9 if letters[0] != "*" else 0.4):
            draw_letter(panel, middle, tip + span, np.sign(tip - floor), pick(rng, letters))
    return [Series(marks=tuple(own)) for own in marks]


def draw_letter(panel: Panel, middle: float, end: float, way: float, text: str) -> None:
    frame = panel.frame
    at = frame.at(middle, end) + way * frame.size * 0.85 * np.array([1.3, 0] if frame.data.horizontal else [0, -1])
    panel.canvas.text(text, at, frame.size)
    panel.ink.append(at[None])


def draw_samples(panel: Panel, sides: Floats, values: Floats, jitter: float = 0.3) -> None:
    """The single measurements, strewn over their bar or box. They are markers, but no marks of the table."""
    places = panel.frame.at(
        sides.mean() + np.ptp(sides) * panel.rng.uniform(-jitter, jitter, len(values)), values.clip(0.01, 0.99)
    )
    glyph = replace(panel.looks[0].glyph, colour=panel.canvas.style.ink, size=panel.looks[0].glyph.size * 0.7)
    for at in places:
        draw_glyph(panel.canvas, at, glyph)
    panel.canvas.note("markers", NO_GROUP, places)


def draw_combined(panel: Panel) -> list[Series]:
    rng, frame = panel.rng, panel.frame
    bars, indices = between(rng, 1, len(panel.names) - 1), np.arange(len(frame.data.categories))
    panel.samples = ["area" if index < bars else "both" for index in range(len(panel.names))]
    if meshed := often(rng, 0.3):
        # A thin line is hardest to see over strokes as dark as itself.
        style, hatch = panel.canvas.style, pick(rng, MESHES)
        mesh = Paint(style.paper, style.ink, rng.uniform(0.7, 1.4), hatch=hatch, hatch_width=rng.uniform(0.4, 1))
        panel.looks[0] = replace(panel.looks[0], area=mesh)
    series = draw_bars(panel, bars, errors=0.3)
    if often(rng, 0.7 if meshed else 0.3):
        thin = replace(panel.canvas.style, line_width=min(panel.canvas.style.line_width, rng.uniform(0.8, 2)))
        line = replace(panel.looks[bars].line, width=thin.line_width, dashes=open_dashes(rng, thin))
        panel.looks[bars] = replace(panel.looks[bars], line=line)
    runs = [(frame.slots(indices), row) for row in wanderings(rng, len(panel.names) - bars, len(indices))]
    if often(rng, 0.55):
        lines = draw_markers(panel, runs, errors=0.25, joined=True, categories=[indices] * len(runs), first=bars)
    else:
        panel.samples[bars:] = ["line"] * len(runs)
        lines = [draw_path(panel, group, frame.at(*run), indices) for group, run in enumerate(runs, bars)]
    return series + [one.but(kind="line") for one in lines]


def draw_boxes(panel: Panel) -> list[Series]:
    rng, frame, style = panel.rng, panel.frame, panel.canvas.style
    places, spread = places_of(panel, len(panel.names), True), log_uniform(rng, 0.04, 0.24)
    width = float(np.linalg.norm(np.diff(frame.at(places[0, 0], 0), axis=0)))
    whiskers, dashes = Whiskers(panel, width * pick(rng, [0.35, 0.55])), pick(rng, [(), (4, 3)], [5, 1])
    whiskers.cap *= often(rng, 0.75)
    motley, heavy, strewn = len(places) == 1 and often(rng, 0.4), pick(rng, [1, 1, 2, 2, 3]), often(rng, 0.14)
    jitter = pick(rng, [0, 0.1, 0.3])
    # Counts and values at a limit have many ties, so that parts of a box, or all of it, have no length.
    tied, strewn = style.busy and often(rng, 0.3), strewn or (style.busy and often(rng, 0.3))
    if len(places) == 1 and often(rng, 0.35):
        motley, panel.looks[0] = False, replace(panel.looks[0], area=Paint(style.paper, style.ink, style.line_width))
    median_colour = pick(rng, [None, (0.9, 0.4, 0.05)], [7, 1])
    outlier = replace(panel.looks[0].glyph, colour=style.ink, size=min(panel.looks[0].glyph.size, width / 2))
    letters, series = pick(rng, SIGNIFICANCE) if often(rng, 0.25) else (), []
    for index, own in enumerate(places):
        marks = []
        for category, sides in enumerate(own):
            group = category % len(panel.looks) if motley else index
            paint, middle, median = (
                panel.looks[group].area,
                sides.mean(),
                rng.uniform(0.2 + spread / 2, 0.77 - spread / 2),
            )
            assert paint.fill
            steps = spread * rng.uniform(0.15, 1.1, 4) * [1.6, 1, 1, 1.6]
            if tied:
                steps *= pick(rng, [(rng.random(4) > 0.35) + 0.001, np.full(4, 0.15), np.full(4, 0.001)], [4, 1, 1])
            low, q1, q3, high = (median + np.array([-steps[:2].sum(), -steps[1], steps[2], steps[2:].sum()])).clip(
                0.02, 0.97
            )
            paint = replace(paint, edge=paint.edge or style.ink)
            pen = Paint(None, paint.edge, dashes=dashes)
            under = whiskers.draw(frame.at(middle, q1), [frame.at(middle, low), None], pen)
            over = whiskers.draw(frame.at(middle, q3), [None, frame.at(middle, high)], pen)
            draw_rectangle(panel, group, sides, q1, q3, paint)
            colour = median_colour or (style.paper if max(paint.fill or (1,)) < 0.3 else paint.edge)
            panel.canvas.line(frame.at(sides, median), Paint(None, colour, paint.width * heavy))
            panel.canvas.note("median", NO_GROUP, frame.at(sides, median))
            far = [
                pick(rng, [low - gap, high + gap, high + gap])
                for gap in 0.006 + 0.2 * rng.random(pick(rng, [0, 0, 1, 1, 2, 3, 5])) ** 2
            ]
            outliers = frame.at(middle, [value for value in far if 0.01 < value < 0.99])
            for at in outliers:
                draw_glyph(panel.canvas, at, outlier)
            panel.canvas.note("markers", NO_GROUP, outliers)
            panel.ink.append(outliers)
            if strewn:
                draw_samples(panel, sides, rng.triangular(low, median, high, between(rng, 5, 20)), jitter)
            if letters:
                draw_letter(panel, middle, max(high, *far, 0), 1, pick(rng, letters))
            first, third, at = map(point, frame.at(middle, [q1, q3, median]))
            box = Box(
                low=under.low if under else None,
                q1=first,
                q3=third,
                high=over.high if over else None,
                outliers=tuple(map(point, outliers)),
            )
            marks.append(Mark(at=at, category=category, box=box))
        series.append(Series(marks=tuple(marks)))
    return series


def draw_histogram(panel: Panel) -> list[Series]:
    rng, frame, paint = panel.rng, panel.frame, panel.looks[0].area
    first, second = (frame.x.share_at(tick.at) for tick in frame.x.ticks[:2])
    width = abs(second - first) / max(1, round(abs(second - first) * between(rng, 6, 32)))
    edges = np.arange(first % width * often(rng, 0.7) + width * between(rng, 0, 1), 0.999, width)
    samples = pick(rng, [rng.normal(0.5, 0.17, 2000), rng.gamma(2, 0.12, 2000)])[: pick(rng, [40, 150, 2000])]
    counts, floor = np.histogram(samples, edges)[0], frame.value.share_of(0)
    paint = replace(
        paint,
        edge=pick(rng, [paint.edge, panel.canvas.style.paper], [4, 1 if paint.fill and min(paint.fill) < 0.7 else 0]),
    )
    marks = []
    for index in np.flatnonzero(counts):
        top = floor + (0.93 - floor) * counts[index] / counts.max()
        corners = draw_rectangle(panel, 0, edges[index : index + 2], floor, top, paint)
        marks.append(Mark(at=point(corners[2:].mean(axis=0)), edges=(point(corners[3]), point(corners[2]))))
    if often(rng, 0.15):
        xs = np.linspace(edges[0], edges[-1], 50)
        panel.stroke(
            frame.at(xs, floor + 0.8 * np.exp(-((xs - samples.mean()) ** 2) / (2 * samples.var()))), panel.looks[1].line
        )
    return [Series(marks=tuple(marks))]
