"""From a figure to its charts."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from exchart.core.chart import Chart
from exchart.core.record import Move, Pixels, point
from exchart.core.template import Template
from exchart.core.words import TICKS, Word
from exchart.formats.borders import without_border
from exchart.formats.images import turned
from exchart.reader.interpret.doubts import NoChartError
from exchart.reader.panels.cutouts import bounds_of, cut_out, legend_for
from exchart.reader.panels.lettering import heading_of, letter_of, lone_letter, with_letters
from exchart.reader.panels.plots import (
    Panel,
    adjoin,
    are_quadrants,
    box_around,
    gap,
    panels_of,
    plot_areas,
)
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.locate import locate
from exchart.reader.raster.network.upright import righting_turn
from exchart.reader.raster.plain_scene import colour_bars_in
from exchart.reader.read import read_heat_maps, read_located


def read_figure(
    image: Pixels,
    template: Template | None = None,
    *,
    letters: Sequence[Word] = (),
    may_turn: bool = False,
    threads: int = 0,
    debug: Path | None = None,
) -> list[Chart]:
    """Every panel in reading order, in the whole picture's pixels. A picture without any gives one failed chart.

    `letters` are a PDF's text layer. With `may_turn`, a picture that lies on its side or upside down is read upright:
    the charts are then in the turned picture's pixels, and `source.turn` says so.
    """
    image = without_border(image)
    first = replace(locate(image, threads), letters=tuple(letters))
    if may_turn and (turn := righting_turn(first)):
        charts = read_figure(turned(image, turn), template, threads=threads, debug=debug)
        return [chart.but(source=chart.source.but(turn=turn)) for chart in charts]
    layout, panels = split(first, threads)
    if not panels:
        chart = read_located(layout, template, debug)
        return [chart.but(source=chart.source.but(letter=lone_letter(layout, threads)))]
    whole = [panel for panel in panels if not panel.sliver]
    maps = read_heat_maps(layout, template)
    charts = [
        next((chart for area, chart in maps if not gap(panel.plot, area.centre)), None)
        or read_panel(layout, panel, panels, template, threads, debug and debug / f"panel-{number}")
        for number, panel in enumerate(whole, 1)
    ]
    found = [index for index, chart in enumerate(charts) if not chart.has_issue("no chart")]
    if not found or (len(found) == 1 and adjoin(layout, whole)):
        # One plot's area may have come in pieces. Its kind is the first look's, for splitting may have set another.
        return [read_located(first, template, debug)]
    for index, (panel, chart) in enumerate(zip(whole, charts, strict=True)) if len(whole) > 1 else ():
        low, high = box_around(layout.move.inverse.many(bounds_of(layout, panel))).clip(0, image.shape[1::-1])
        source = chart.source.but(panel=index + 1, letter=letter_of(layout, panel, threads))
        title = heading_of(layout, panel, whole, threads) or chart.title
        charts[index] = chart.but(source=source, title=title, bounds=(point(low), point(high)))
    return [charts[found[0]]] if len(found) == 1 else charts


def turn_of(image: Pixels, threads: int) -> int:
    """The degrees by which the picture must be turned clockwise to stand upright."""
    return righting_turn(locate(without_border(image), threads))


def split(first: Layout, threads: int) -> tuple[Layout, list[Panel]]:
    """The figure as a whole, and its panels, of which a single chart has none."""
    layout = first
    if len(plot_areas(first)) < 2:
        return first, []
    if first.kind in (None, "pie", "radar"):
        # One panel's kind must not keep the others' text from being ticks and titles.
        layout = replace(locate(first.image, threads, Chart(kind="line")), letters=first.letters, frame=None)
    layout = with_letters(layout, threads)
    bars = [np.reshape(bar.grown(0.5 * layout.em), (2, 2)) for bar in colour_bars_in(layout)]
    panels = [one for one in panels_of(layout, threads) if all(gap(bar, one.plot.mean(axis=0)) for bar in bars)]
    if len(panels) < 2 or not layout.words or are_quadrants(layout, panels):
        return first, []
    return layout, panels


def read_panel(
    layout: Layout, panel: Panel, panels: Sequence[Panel], template: Template | None, threads: int, debug: Path | None
) -> Chart:
    def read(legend: Sequence[Word]) -> Chart:
        picture, back, letters = cut_out(layout, panel, panels, legend)
        return read_located(replace(locate(picture, threads), letters=letters), template, debug).moved(back)

    legend = legend_for(layout, panel)
    chart = read(legend)
    if chart.kind is None and len(panel.own(*TICKS)) < 2:
        # With its neighbours' labels pasted beside it, a photograph passes for a map.
        return chart.but(issues=NoChartError().chart.issues)
    # A legend inside another plot may be that plot's alone. It is shared if all that it names is here too.
    borrowed = legend and any(other is not panel and not gap(other.plot, legend[0].centre) for other in panels)
    # A lone series needs no name, and would take that of whichever key has its colour.
    named = len(chart.series) > 1 and all(one.marks and one.name for one in chart.series)
    if not borrowed or (chart.status == "ok" and named):
        return chart
    alone = read([])
    # With keys to go by, the tracers may find as many series where there are fewer.
    forced = len(alone.series) < len(chart.series) and (alone.confidence or 0) > (chart.confidence or 0)
    return chart if named and not forced else alone


def panel_pictures(image: Pixels, threads: int) -> list[tuple[Pixels, Move, str]]:
    """Each with the way back to the figure's pixels, and its letter. None for a picture that is no chart."""
    layout, panels = split(locate(without_border(image), threads), threads)
    if not panels:
        return [(image, Move.of(), "")] * bool(layout.kind or layout.unread)
    return [
        (*cut_out(layout, panel, panels, legend_for(layout, panel))[:2], letter_of(layout, panel, threads))
        for panel in panels
        if not panel.sliver
    ]
