"""Figures as journals print them: monochrome, with error bars, fits, boxes and captions, alone or in panels."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from exchart.core.chart import Chart, Mark, Series
from exchart.core.words import Role
from exchart.synth import BENCHMARK_SEEDS
from exchart.synth.chance import between, often, pick
from exchart.synth.decoys import clouds
from exchart.synth.drawing import Drawing
from exchart.synth.journal import bars, busy, clutter, curves, points
from exchart.synth.journal.frame import JournalFrame
from exchart.synth.journal.legend import JournalLegend
from exchart.synth.journal.looks import MOST_SERIES, Look, journal_style, random_looks
from exchart.synth.journal.panel import Panel, Sample
from exchart.synth.journal.plan import Plan, busy_plan, random_genre, random_plan
from exchart.synth.mpl.canvas import Box, Canvas, Paint
from exchart.synth.mpl.frame import NoRoomError
from exchart.synth.spec import Style
from exchart.synth.style import grey, made_busy, random_colours
from exchart.synth.vocabulary import Vocabulary

# What draws each genre, and what its legend shows.
PAINTERS: dict[str, tuple[Callable[[Panel], list[Series]], Sample]] = {
    "cloud": (points.draw_cloud, "marker"),
    "fitted": (points.draw_fitted, "marker"),
    "course": (points.draw_course, "both"),
    "profile": (points.draw_course, "both"),
    "dots": (points.draw_dots, "marker"),
    "bubbles": (points.draw_bubbles, "marker"),
    "curves": (curves.draw_curves, "line"),
    "steps": (curves.draw_steps, "line"),
    "loops": (curves.draw_loops, "line"),
    "areas": (curves.draw_areas, "area"),
    "bars": (bars.draw_bars, "area"),
    "combined": (bars.draw_combined, "both"),
    "boxes": (bars.draw_boxes, "box"),
    "histogram": (bars.draw_histogram, "area"),
    "signals": (busy.draw_signals, "line"),
    "bundles": (busy.draw_bundles, "line"),
    "orbits": (busy.draw_orbits, "line"),
    "courses": (points.draw_course, "both"),
    "profiles": (points.draw_course, "both"),
    "chains": (busy.draw_chains, "marker"),
    "swarms": (busy.draw_swarms, "marker"),
    "sampled bars": (busy.draw_sampled_bars, "area"),
    "grouped boxes": (bars.draw_boxes, "box"),
    "clusters": (busy.draw_clusters, "area"),
    "shares": (busy.draw_shares, "area"),
}


def draw_figure(seed: int, genre: str | None = None, panels: int = 1) -> Drawing:
    """A series has a name only where the figure shows it, and a panel has ticks only where it labels them."""
    rng = np.random.default_rng(seed)
    style, words = journal_style(rng, panels), Vocabulary(rng, seed in BENCHMARK_SEEDS)
    return fitted_page(rng, style, random_plan(rng, genre or random_genre(rng), words), panels, words, genre is None)


def draw_busy_figure(seed: int, genre: str | None = None, panels: int = 1) -> Drawing:
    """With the further genres, fonts and liberties of today's papers."""
    rng = np.random.default_rng(seed)
    style, words = journal_style(rng, panels), Vocabulary(rng, seed in BENCHMARK_SEEDS)
    plan = busy_plan(rng, words, genre)
    if not style.colours and often(rng, 0.95 if len(plan.data.names) > 4 else 0.35):
        style = replace(style, colours=random_colours(rng, MOST_SERIES, style.panel))
    style = made_busy(style, rng, filled=plan.genre in ("bars", "clusters", "shares"))
    return fitted_page(rng, style, plan, panels, words, genre is None)


def fitted_page(rng: Generator, style: Style, plan: Plan, count: int, words: Vocabulary, mixed: bool) -> Drawing:
    """With text that is made smaller until it fits."""
    while True:
        try:
            return draw_page(rng, style, plan, count, words, mixed)
        except NoRoomError:
            style = replace(style, font_size=style.font_size * 0.85)


def draw_page(rng: Generator, style: Style, plan: Plan, count: int, words: Vocabulary, mixed: bool) -> Drawing:
    canvas, looks, names = Canvas(style), random_looks(rng, style), plan.data.names
    room = clutter.draw_surroundings(canvas, rng, words, looks)
    references = words.names(between(rng, 1, 3)) if plan.genre == "fitted" and often(rng, 0.35) else ()
    samples: list[Sample] = [PAINTERS[plan.genre][1]] * len(names) + ["line"] * len(references)
    if plan.genre in ("fitted", "cloud") and often(rng, 0.2):
        samples[: len(names)] = ["both"] * len(names)
    legend = JournalLegend(canvas, rng, names + references, samples, words)
    place = style.legend if len(samples) > 1 or often(rng, 0.15) else "none"
    place = "inside" if place == "right" and legend.width > 0.35 * room.width else place
    # The room is set aside first, and the legend drawn last, when the looks are final.
    corner = legend.side_place(room) if place in ("top", "bottom", "right") else None
    at_risk = plan.genre == "steps" and count == 1 and often(rng, 0.35)
    room.bottom -= at_risk * 1.15 * style.font_size * (len(names) + 1.3)
    drawn = draw_panels(canvas, rng, plan, count, room, looks, words, mixed and often(rng, 0.4))
    first = drawn[0][0]
    clutter.draw_references(first, range(len(names), len(samples)))
    if at_risk:
        clutter.draw_risks(canvas, rng, first.frame.plot, room.bottom + 3, looks, names)
    corner = first.free_place(legend.width, legend.height) if place == "inside" else corner
    covering = style.busy and place == "inside" and not corner and plan.data.kind in ("bar", "line")
    corner = first.covering_place(legend.width, legend.height) if covering else corner
    if corner:
        legend.looks, legend.samples = first.looks, first.samples or samples
        legend.draw(*corner, framed=covering or often(rng, 0.45))
    charts = []
    for panel, chart in drawn:
        named = corner is not None and panel.names == names
        if not named and count == 1 and chart.kind == "line" and len(names) > 1 and often(rng, 0.6):
            named = name_lines(panel, chart)
        clutter.draw_notes(panel, list(chart.series))
        series = (one.but(name=name * named) for one, name in zip(chart.series, panel.names, strict=True))
        charts.append(chart.but(series=tuple(series)))
    return Drawing(canvas.image(), charts[0], tuple(canvas.words), tuple(canvas.shapes), others=tuple(charts[1:]))


def draw_panels(
    canvas: Canvas, rng: Generator, plan: Plan, count: int, room: Box, looks: list[Look], words: Vocabulary, mixed: bool
) -> list[tuple[Panel, Chart]]:
    size = canvas.style.font_size
    if min(room.width, room.height) <= 0:
        raise NoRoomError
    columns = min(count, max(1, round(math.sqrt(count * room.width / room.height / rng.uniform(0.8, 1.8)))))
    rows, shared = math.ceil(count / columns), (not mixed and often(rng, 0.5), not mixed and often(rng, 0.5))
    letters, inside = pick(rng, ["{}", "({})", "{})", ""], [4, 3, 1, 3 if count > 1 else 16]), often(rng, 0.45)
    first, gap, dress = (
        ord(pick(rng, "aA")) + between(rng, 0, 5) * (count == 1),
        size * rng.uniform(0, 1.2) ** 2,
        rng.integers(2**32),
    )
    headed, strip = often(rng, 0.55), often(rng, 0.8 if canvas.style.panel != canvas.style.paper else 0.06 * count)
    flanked = count > 1 and strip and shared[0] and not plan.second
    room = replace(room, right=room.right - 1.6 * size * flanked)
    drawn = []
    for index in range(count):
        row, column = divmod(index, columns)
        width, height = (room.width + gap) / columns, (room.height + gap) / rows
        cell = Box(
            room.left + column * width,
            room.top + row * height,
            room.left + (column + 1) * width - gap,
            room.top + (row + 1) * height - gap,
        )
        if mixed and index and often(rng, 0.2):
            canvas.paste(clouds(rng, (160, 120)), replace(cell, left=cell.left + size, top=cell.top + 1.5 * size))
            canvas.text(
                letters.format(chr(first + index)) or "a", (cell.left, cell.top), 1.3 * size, Role.LETTER, (0, 0)
            )
            continue
        own = random_plan(rng, random_genre(rng), words) if mixed and index else plan
        title = plan.data.title if count == 1 else words.names(1)[0] * headed
        inner = replace(cell, top=cell.top + size * (1.5 if title else 0.9 * bool(letters and not inside)))
        bare = shared[0] and index + columns < count, shared[1] and column > 0
        frame = JournalFrame(
            canvas, np.random.default_rng(dress), own, inner, bare, tight=shared[1] and column < columns - 1
        )
        if title and strip:
            canvas.polygon(
                Box(frame.plot.left, cell.top, frame.plot.right, inner.top + size * 0.6).corners, Paint(grey(0.85))
            )
        if title:
            canvas.text(
                title,
                (frame.plot.centre[0], cell.top + size),
                size * min(1.1, frame.plot.width / canvas.width(title, size)),
                Role.TITLE,
            )
        if flanked and column == columns - 1:
            clutter.draw_flank(canvas, frame.plot, words.names(1)[0])
        panel = Panel(canvas, rng, frame, list(looks), words)
        chart = draw_chart(panel, own).but(title=title)
        if letters:
            clutter.draw_letter(panel, letters.format(chr(first + index)), cell, inside)
            chart = chart.but(source=chart.source.but(letter=chr(first + index)))
        drawn.append((panel, chart))
    return drawn


def draw_chart(panel: Panel, plan: Plan) -> Chart:
    frame = panel.frame
    clutter.draw_backdrop(panel)
    series = PAINTERS[plan.genre][0](panel)
    if panel.canvas.style.busy and plan.data.kind == "bar" and often(panel.rng, 0.1):
        pen = frame.grid_pen()
        for tick in frame.value.ticks:
            panel.canvas.line(frame.at([0, 1], frame.value.share_at(tick.at)), pen)
    frame.draw_axes(panel.looks[len(series) - 1].line.edge if often(panel.rng, 0.5) else None)
    if frame.x.start_value > frame.x.end_value or frame.y.start_value > frame.y.end_value:
        series = [one.but(marks=tuple(in_order(mark, frame) for mark in one.marks)) for one in series]
    return panel.chart_of(series)


def in_order(mark: Mark, frame: JournalFrame) -> Mark:
    """The painters take up and right for more, which on a reversed axis is less."""
    for name, axis in (("x_error", frame.x), ("y_error", frame.y)):
        if (bar := getattr(mark, name)) and axis.start_value > axis.end_value:
            mark = mark.but(**{name: bar.but(low=bar.high, high=bar.low)})
    if (box := mark.box) and frame.value.start_value > frame.value.end_value:
        return mark.but(box=box.but(low=box.high, q1=box.q3, q3=box.q1, high=box.low))
    return mark


def name_lines(panel: Panel, chart: Chart) -> bool:
    """Over the end of each, if they end far enough apart."""
    size, ends = panel.frame.size * 0.9, np.array([one.marks[-1].at for one in chart.series])
    if np.diff(np.sort(ends[:, 1])).min() < 1.5 * size:
        return False
    for name, end in zip(panel.names, ends, strict=True):
        after = end[0] + panel.canvas.width(name, size) + size < panel.canvas.style.size[0]
        at = end + size * np.array([0.7, 0] if after else [0, -0.9])
        panel.canvas.text(name, at, size, Role.SERIES, (float(not after), 0.5), anchor=end)
    return True
