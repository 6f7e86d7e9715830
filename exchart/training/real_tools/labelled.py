"""A vector chart with all that is true of its picture, which can be rendered at any size."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from exchart.core.axes import Axis, Tick
from exchart.core.chart import Chart, Source
from exchart.core.record import Move
from exchart.core.rects import around
from exchart.formats.pdf.cutting import region_pixels
from exchart.formats.pdf.figures import figures_on
from exchart.reader.drawn import scene_in
from exchart.reader.interpret.charts import Panel, interpret
from exchart.reader.scene import box_of
from exchart.synth.drawing import Drawing, Shape
from exchart.synth.tools import Drawn
from exchart.training.real_tools.agreement import same_table
from exchart.training.real_tools.shapes import UnlabelledError, shapes_of
from exchart.training.real_tools.words import tick_places, words_of


@dataclass(frozen=True)
class Labelled:
    pdf: bytes
    source: Source
    # In the pixels of `source`, with an empty image.
    truth: Drawing

    def rendered(self, text_size: float) -> Drawing:
        """With its usual text so many pixels high."""
        assert self.source.size
        own = np.array(self.source.size)
        size = np.round(own * text_size / self.truth.text_size).astype(int)
        image = region_pixels(self.pdf, self.source.but(size=tuple(size.tolist())))
        return self.truth.moved(Move(np.column_stack([np.diag(size / own), (0, 0)])), image)


def labelled(drawn: Drawn) -> Labelled:
    """Raises `UnlabelledError`, with the cause, unless the vector reader gives the table that was drawn."""
    # A file of one chart has no caption to recognise.
    figures = figures_on(drawn.file.read_bytes(), 1, lambda line: "")
    scene = scene_in(figures[0], threads=1) if len(figures) == 1 else None
    panels = interpret(scene) if scene else []
    if not scene or len(panels) != 1:
        raise UnlabelledError("it was not read as one chart")
    (figure,), (panel,) = figures, panels
    if panel.chart.status != "ok":
        raise UnlabelledError(f"its status is {panel.chart.status}")
    tables = panel.chart.table_with_error_bars, drawn.table_with_error_bars
    if panel.chart.kind != drawn.kind or not same_table(*tables, thinned="dense-curve" in drawn.tags):
        raise UnlabelledError("its table is not the one that was drawn")
    if drawn.kind == "area" and "stacked" not in drawn.tags:
        # To the network, areas are stacked. Filled lines that stand alone or overlap are lines.
        panel = replace(panel, chart=panel.chart.but(kind="line"))
    shapes = shapes_of(panel, scene, drawn.plan)
    truth = Drawing(
        np.empty((0, 0, 3), np.uint8), _framed(panel, shapes), words_of(panel, scene, drawn.plan, shapes), shapes
    )
    assert isinstance(figure.file, bytes)
    return Labelled(figure.file, figure.source, truth)


def _framed(panel: Panel, shapes: Sequence[Shape]) -> Chart:
    """With axes that run the whole length of the plot, and a tick for each label, as the generator's do."""
    chart = panel.chart
    if not (chart.x and chart.y):
        return chart
    places = [tick_places(side, chart) for side in panel.plot.sides]
    # R's axes end at their last ticks, and marks may lie beyond them.
    drawn = np.vstack([*places, *(shape.points for shape in shapes if shape.kind != "key")])
    left, top, right, bottom = around((panel.area, box_of(drawn)))
    axes: list[Axis] = []
    for along, (axis, end) in enumerate(((chart.x, (right, bottom)), (chart.y, (left, top)))):
        ticks = tuple(
            Tick(at=at, text=text)
            for at, text in zip(places[along], panel.plot.sides[along].axis_ticks.texts, strict=True)
        )
        values = {"start_value": axis.value_at((left, bottom)), "end_value": axis.value_at(end)}
        axes.append(axis.but(start=(left, bottom), end=end, ticks=ticks, **values))
    return chart.but(x=axes[0], y=axes[1])
