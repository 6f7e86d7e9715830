"""From a figure to its charts."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from exchart.core.chart import Chart
from exchart.core.record import Move, Pixels, point
from exchart.core.template import Template
from exchart.core.words import Role, Word
from exchart.reader.cutouts import bounds_of, cut_out, legend_for
from exchart.reader.layout import Layout
from exchart.reader.locate import locate
from exchart.reader.panels import Panel, box_around, gap, is_sliver, panels_of, plot_areas
from exchart.reader.read import read_located
from exchart.reader.text import read_text


def read_figure(
    image: Pixels,
    template: Template | None = None,
    *,
    letters: Sequence[Word] = (),
    threads: int = 0,
    debug: Path | None = None,
) -> list[Chart]:
    """Every panel in reading order, in the whole picture's pixels. A picture without any gives one failed chart.

    `letters` are a PDF's text layer.
    """
    layout = replace(locate(image, threads), letters=tuple(letters))
    panels = panels_of(layout, threads)
    slivers = [Panel(plot) for plot in plot_areas(layout) if is_sliver(layout, plot)]
    if len(panels) + len(slivers) < 2:
        return [read_located(layout, template, threads, debug)]
    charts = []
    for number, panel in enumerate(panels, 1):
        folder = debug and debug / f"panel-{number}"
        chart = read_panel(layout, panel, [*panels, *slivers], template, threads, folder)
        source = chart.source.but(panel=number, letter=letter_of(layout, panel, threads))
        corners = box_around(layout.move.inverse.many(bounds_of(layout, panel))).clip(0, image.shape[1::-1])
        charts.append(
            chart.but(source=source, bounds=(point(corners[0]), point(corners[1]))) if len(panels) > 1 else chart
        )
    return charts


def read_panel(
    layout: Layout, panel: Panel, panels: Sequence[Panel], template: Template | None, threads: int, debug: Path | None
) -> Chart:
    def read(legend: Sequence[Word]) -> Chart:
        picture, back, letters = cut_out(layout, panel, panels, legend)
        return read_located(replace(locate(picture, threads), letters=letters), template, threads, debug).moved(back)

    legend = legend_for(layout, panel)
    chart = read(legend)
    # A legend inside another plot may be that plot's alone. It is shared if all that it names is here too.
    borrowed = legend and any(other is not panel and not gap(other.plot, legend[0].centre) for other in panels)
    return read([]) if borrowed and not (chart.series and all(one.marks for one in chart.series)) else chart


def panel_pictures(image: Pixels, threads: int) -> list[tuple[Pixels, Move, str]]:
    """Each with the way back to the figure's pixels, and its letter. None for a picture that is no chart."""
    layout = locate(image, threads)
    panels = panels_of(layout, threads)
    if len(panels) < 2:
        return [(image, Move.of(), "")] * bool(layout.kind or layout.unread)
    return [
        (*cut_out(layout, panel, panels, legend_for(layout, panel))[:2], letter_of(layout, panel, threads))
        for panel in panels
    ]


def letter_of(layout: Layout, panel: Panel, threads: int) -> str:
    """From a letter that stands alone, or that opens the panel's title."""
    lines = (*panel.own(Role.LETTER), *panel.own(Role.TITLE))
    for word in read_text(replace(layout, words=lines), threads):
        if found := re.match(r"[(\[（]?([A-Za-z])(?:[)\]）.:]|$)", word.text):
            return found[1]
    return ""
