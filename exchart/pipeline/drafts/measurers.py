"""What a model's draft is laid over: the marks that the reader finds in a picture, or in a figure's paths."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from exchart.core.chart import Chart, Kind, Source
from exchart.core.record import Move, Pixels
from exchart.core.rects import Rect
from exchart.core.template import Template
from exchart.core.words import Word
from exchart.formats.borders import without_border
from exchart.formats.pdf.figures import Figure
from exchart.reader import read
from exchart.reader.drawn import scene_in
from exchart.reader.interpret.charts import interpret
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.templates import words_of
from exchart.reader.raster.debug import show_layout
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.locate import locate
from exchart.reader.raster.ocr.text import read_text
from exchart.reader.scene import Scene


@dataclass(frozen=True)
class Measurer:
    kind: Kind | None
    horizontal: bool
    words: Sequence[Word]
    size: tuple[int, int]
    # The reader's own chart for a template. Raises `UnreadableError` where it has none.
    measure: Callable[[Template | None], Chart]


def on_picture(image: Pixels, threads: int, debug: Path | None = None) -> Measurer:
    layout = locate(without_border(image), threads)
    words = read_text(layout, threads)
    if debug:
        show_layout(debug, layout, words)
    return on_layout(layout, words, debug)


def on_layout(layout: Layout, words: Sequence[Word], debug: Path | None = None) -> Measurer:
    def measure(template: Template | None) -> Chart:
        return _with_table(read.interpreted(layout, words, template)).moved(layout.move.inverse)

    return Measurer(layout.kind, layout.horizontal, words, (layout.image.shape[1], layout.image.shape[0]), measure)


def drawn_panels(figure: Figure, threads: int) -> list[tuple[Pixels, Move, str, Measurer | None]]:
    """Each panel's picture, the way back to the figure's, its letter and its measurer, if the paths give them all."""
    scene = scene_in(figure, threads)
    panels = interpret(scene, figure.source.caption) if scene else []
    if not scene or figure.damaged or not all(panel.is_understood and panel.chart.series for panel in panels):
        return []
    cuts: list[tuple[Pixels, Move, str, Measurer | None]] = []
    for index, panel in enumerate(panels):
        whole = Rect(0, 0, *scene.size)
        box = panel.box.grown(scene.em).common(whole) if len(panels) > 1 else whole
        left, top, right, bottom = map(math.floor, box)
        back, chart = Move.of(source=(-left, -top)), panel.chart
        measure = partial(_from_paths, scene, figure.source.caption, index, back.inverse)
        measurer = Measurer(chart.kind, chart.horizontal, words_of(chart), (right - left, bottom - top), measure)
        cuts.append((figure.pixels[top:bottom, left:right], back, chart.source.letter, measurer))
    return cuts


def _from_paths(scene: Scene, caption: str, index: int, move: Move, template: Template | None) -> Chart:
    return _with_table(interpret(scene, caption, template)[index].chart).moved(move).but(source=Source())


def _with_table(chart: Chart) -> Chart:
    if chart.status == "failed":
        raise UnreadableError(chart.reasons[0].removesuffix("."))
    return chart
