"""From a figure of a PDF or an SVG to its charts: by its paths where they are understood, and else by its picture."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from exchart.core.chart import Chart
from exchart.core.issues import noted
from exchart.core.rects import Rect, around
from exchart.core.template import Template
from exchart.formats.pdf.figures import Figure
from exchart.reader.interpret.axes.rows import is_number
from exchart.reader.interpret.charts import Panel, interpret
from exchart.reader.interpret.panels import in_reading_order
from exchart.reader.scene import Scene, box_of
from exchart.reader.vector import scene_of
from exchart.reader.verify import verify

DAMAGED = "the page is damaged, so some of what it draws may be missing."
# Points. A smaller picture holds no chart.
SMALLEST_PICTURE = 45
# A drawing with fewer numbers than this has no axis.
FEWEST_NUMBERS = 3
# The confidence under which a figure of a doubtful kind is taken for no chart.
NO_CHANCE = 0.02


def scene_in(figure: Figure, threads: int = 0) -> Scene | None:
    """None for a scan, and for a picture with nothing drawn on it."""
    if figure.artwork is None or not len(figure.artwork.paths.starts):
        return None
    return scene_of(figure.artwork, lambda: figure.pixels, threads)


def read_drawn(
    figure: Figure, template: Template | None = None, *, threads: int = 0, debug: Path | None = None
) -> list[Chart]:
    """Every panel in reading order, in the pixels of the figure's picture. A photograph or a diagram gives none."""
    scene = scene_in(figure, threads)
    panels = interpret(scene, figure.source.caption, template) if scene else []
    panels = [replace(panel, chart=verify(panel.chart, None)) for panel in panels]
    if debug and scene:
        from exchart.reader.vector.debug import show_scene

        show_scene(debug, figure.pixels, scene, panels)
    placed = [(panel.chart, panel.box) for panel in panels if panel.is_understood]
    if scene is None or _needs_picture(figure, scene, panels):
        measured = _measured(figure, template, threads, debug)
        if scene is None or not panels:
            return [_as_damaged(figure, _told(chart, scene, None)) for chart in measured]
        placed += _filling_in(measured, scene, panels)
    return [_as_damaged(figure, chart) for chart in _numbered(placed, scene.size)]


def _needs_picture(figure: Figure, scene: Scene, panels: Sequence[Panel]) -> bool:
    smallest = SMALLEST_PICTURE * (figure.artwork.zoom if figure.artwork else 1)
    pictures = [one for one in scene.pictures if not any(one.share_in(panel.box) > 0.8 for panel in panels)]
    # A picture may be cut into strips.
    pictured = pictures and sum(one.width * one.height for one in pictures) > 2 * smallest**2
    if pictured or not all(panel.is_understood for panel in panels) or (panels and _has_chart_left(scene, panels)):
        return True
    return not panels and (not scene.texts or sum(map(is_number, scene.texts)) >= FEWEST_NUMBERS or figure.is_page)


def _has_chart_left(scene: Scene, panels: Sequence[Panel]) -> bool:
    """Whether shapes with numbers among them lie clear of every panel, as bars without an axis do."""
    figure, rooms = panels[0].plot.figure, [panel.box.grown(2 * scene.em) for panel in panels]
    numbers = [one.box for one in figure.texts if is_number(one) and all(one.box.gap(room) > 0 for room in rooms)]
    if len(numbers) < FEWEST_NUMBERS:
        return False
    shapes = figure.free(scene.shapes_in(around(numbers).grown(2 * scene.em)))
    loose = (one for one in shapes if one.size > 2 * scene.em and all(one.box.gap(room) > 0 for room in rooms))
    # The rules of a table of values are neither.
    solid = (one for one in loose if min(one.box.width, one.box.height) > 0.3 * scene.em)
    return sum(bool(one.style.fill or not one.is_rectangle) and not scene.is_blank(one.style) for one in solid) > 1


def _measured(figure: Figure, template: Template | None, threads: int, debug: Path | None) -> list[Chart]:
    from exchart.reader.panels.split import read_figure

    charts = read_figure(figure.pixels, template, letters=figure.letters, threads=threads, debug=debug)
    found = [chart for chart in charts if not (chart.has_issue("no chart") or _is_hopeless(chart))]
    # A bracket may be taken for an axis, or one of a diagram's boxes for a bar. Neither has numbers along it.
    doubtful = figure.stray or 2 * len(found) < len(charts)
    return [chart for chart in found if not doubtful or chart.series or chart.x or chart.y or not chart.kind]


def _is_hopeless(chart: Chart) -> bool:
    """As the table of a circuit or a listing is, which only looks somewhat like a chart."""
    return chart.has_issue("kind") and chart.confidence is not None and chart.confidence < NO_CHANCE


def _place(chart: Chart, scene: Scene) -> Rect:
    """Round its marks."""
    pixels = [mark.at for series in chart.series for mark in series.marks]
    whole = Rect(*chart.bounds[0], *chart.bounds[1]) if chart.bounds else Rect(0, 0, *scene.size)
    return box_of(np.array(pixels)).grown(scene.em) if pixels else whole


def _told(chart: Chart, scene: Scene | None, panel: Panel | None) -> Chart:
    """A chart that is drawn, and not embedded, says why its values are not the file's own."""
    if scene is None or chart.status == "failed":
        return chart
    place = _place(chart, scene)
    if sum(place.share_in(picture) for picture in scene.pictures) > 0.4:
        return chart
    cause = f" ({panel.chart.reasons[0][:-1]})" if panel and panel.chart.reasons else ""
    reason = f"its paths were not understood{cause}, so it was measured on its picture."
    return chart.doubted(*noted("kind", reason))


def _filling_in(measured: Sequence[Chart], scene: Scene, panels: Sequence[Panel]) -> list[tuple[Chart, Rect]]:
    """The measured charts that the paths did not give, and what the paths gave where nothing better was measured."""
    placed, left = [], [panel for panel in panels if not panel.is_understood]
    for chart in measured:
        place = _place(chart, scene)
        under = [one for one in panels if max(place.share_in(one.area), one.area.share_in(place)) > 0.4]
        if any(one.is_understood or (chart.status == "failed" and one.chart.series) for one in under):
            continue
        box = Rect(*chart.bounds[0], *chart.bounds[1]) if chart.bounds else around((place, *(one.box for one in under)))
        placed.append((_told(chart, scene, next(iter(under), None)), box))
        left = [panel for panel in left if panel not in under]
    # An axis that neither way makes sense of is a chart only if the other axis has numbers too.
    return placed + [
        (one.chart, one.box) for one in left if one.chart.series or all(side.axis for side in one.plot.sides)
    ]


def _numbered(placed: list[tuple[Chart, Rect]], size: tuple[int, int]) -> list[Chart]:
    if len(placed) < 2:
        return [chart.but(bounds=None, source=chart.source.but(panel=None, letter="")) for chart, _ in placed]
    charts = []
    for number, index in enumerate(in_reading_order([box for _, box in placed]), 1):
        chart, box = placed[index][0], placed[index][1].common(Rect(0, 0, *size))
        charts.append(chart.but(source=chart.source.but(panel=number), bounds=(box[:2], box[2:])))
    return charts


def _as_damaged(figure: Figure, chart: Chart) -> Chart:
    if not figure.damaged:
        return chart
    return chart.doubted(*noted("file", DAMAGED))
