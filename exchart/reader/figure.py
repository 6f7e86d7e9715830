"""From a figure to its charts."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from exchart.core.chart import Chart
from exchart.core.record import Pixels
from exchart.core.template import Template
from exchart.core.words import Role, Word
from exchart.reader.cutouts import cut_out, legends_of
from exchart.reader.layout import Layout
from exchart.reader.locate import locate
from exchart.reader.panels import Panel, gap, is_sliver, panels_of, plot_areas
from exchart.reader.read import read_chart, read_located
from exchart.reader.text import read_text


def read_figure(
    image: Pixels, template: Template | None = None, *, threads: int = 0, debug: Path | None = None
) -> list[Chart]:
    """Every panel in reading order, in the whole picture's pixels. A picture without any gives one failed chart."""
    layout = locate(image, threads)
    panels = panels_of(layout, threads)
    slivers = [Panel(plot) for plot in plot_areas(layout) if is_sliver(layout, plot)]
    if len(panels) + len(slivers) < 2:
        return [read_located(layout, template, threads, debug)]
    charts = []
    for number, panel in enumerate(panels, 1):
        folder = debug and debug / f"panel-{number}"
        chart = read_panel(layout, panel, [*panels, *slivers], template, threads, folder)
        source = chart.source.but(panel=number, letter=letter_of(layout, panel, threads))
        charts.append(chart.but(source=source) if len(panels) > 1 else chart)
    return charts


def read_panel(
    layout: Layout, panel: Panel, panels: Sequence[Panel], template: Template | None, threads: int, debug: Path | None
) -> Chart:
    def read(legend: Sequence[Word]) -> Chart:
        picture, back = cut_out(layout, panel, panels, legend)
        return read_chart(picture, template, threads=threads, debug=debug).moved(back)

    legend = min(legends_of(layout), key=lambda names: gap(panel.plot, names[0].centre), default=[])
    chart = read(legend)
    # A legend inside another plot may be that plot's alone. It is shared if all that it names is here too.
    borrowed = legend and any(other is not panel and not gap(other.plot, legend[0].centre) for other in panels)
    return read([]) if borrowed and not (chart.series and all(one.marks for one in chart.series)) else chart


def letter_of(layout: Layout, panel: Panel, threads: int) -> str:
    """From a letter that stands alone, or that opens the panel's title."""
    lines = (*panel.own(Role.LETTER), *panel.own(Role.TITLE))
    for word in read_text(replace(layout, words=lines), threads):
        if found := re.match(r"[(\[（]?([A-Za-z])(?:[)\]）.:]|$)", word.text):
            return found[1]
    return ""
