"""From a finished figure to its table and its picture without value labels."""

import io
from itertools import combinations
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from exchart.core.chart import Chart
from exchart.core.record import Move, Pixels
from exchart.formats.images import load_image
from exchart.hub.sources.mpl.artists import labels_of, legends_of, sketch_of
from exchart.hub.sources.mpl.axes import plain_text
from exchart.hub.sources.mpl.varying import apply_variation
from exchart.hub.sources.skipping import COVERED, SEVERAL_PLOTS, UnusableSourceError
from exchart.hub.sources.taking import Taken, take
from exchart.hub.sources.variation import random_variation
from exchart.synth.drawing import Drawing
from exchart.synth.spec import Data

# Pixels. Scripts save at 300 or 600 dpi for print, which adds weight and nothing to read.
LONGEST_SIDE = 1600


def draw_figure(figure: Figure, saving: dict[str, Any], seed: int | None) -> tuple[Data, Drawing]:
    """`saving` has the options that the script gave to `savefig`."""
    plots = [ax for ax in figure.axes if ax.get_visible()]
    if len(plots) != 1 or plots[0].child_axes:
        raise UnusableSourceError(SEVERAL_PLOTS if plots else "the script draws no chart")
    ax, dpi = plots[0], saving.get("dpi") or rcParams["savefig.dpi"]
    FigureCanvasAgg(figure)
    figure.set_dpi(min(figure.dpi if dpi == "figure" else dpi, LONGEST_SIDE / max(figure.get_size_inches())))
    taken = _without_values(ax)
    if seed is not None:
        variation = random_variation(np.random.default_rng(seed), taken.data, to_rgb(ax.get_facecolor()))
        apply_variation(ax, taken, variation)
        taken = _without_values(ax)
    if _labels_overlap(ax, taken.chart):
        raise UnusableSourceError("the labels of its categories overlap; turn them, or widen the figure")
    if taken.covered and seed is None:
        raise UnusableSourceError(COVERED)
    for legend in legends_of(ax) if taken.covered else ():
        legend.set_loc("upper left")
        legend.set_bbox_to_anchor((1.15 if taken.chart.polar else 1.01, 1), ax.transAxes)
    image, move = _picture(figure, tight=saving.get("bbox_inches", rcParams["savefig.bbox"]) == "tight")
    return taken.data, Drawing(image, taken.chart.moved(move), (), ())


def _without_values(ax: Axes) -> Taken:
    figure = ax.get_figure(root=True)
    assert figure
    figure.draw_without_rendering()
    # From here on nothing may move the marks.
    figure.set_layout_engine("none")
    taken = take(sketch_of(ax))
    for text, label in labels_of(ax).items():
        if not (left := taken.labels[label.text]) and label.text:
            text.remove()
        elif left != label.text:
            text.set_text(left)
    for text in (text for legend in legends_of(ax) for text in legend.get_texts()):
        if (left := taken.keys.get(plain_text(text), plain_text(text))) != plain_text(text):
            text.set_text(left)
    return taken


def _labels_overlap(ax: Axes, chart: Chart) -> bool:
    """Slanted labels are let through, as their boxes overlap where their letters do not."""
    texts = (
        list(labels_of(ax)) if chart.kind == "pie" else (ax.yaxis if chart.horizontal else ax.xaxis).get_ticklabels()
    )
    # A radar's first label may be drawn again, on itself.
    once = {text.get_text(): text for text in texts}.values()
    shown = [text for text in once if text.get_text().strip() and not text.get_rotation() % 90]
    # An annotation's own extent takes in its arrow.
    boxes = [Text.get_window_extent(text).expanded(0.95, 0.6) for text in shown]
    return any(one.fully_overlaps(other) for one, other in combinations(boxes, 2))


def _picture(figure: Figure, tight: bool) -> tuple[Pixels, Move]:
    """Widened where a label or the legend would be cut off, and the shift that this gives every pixel."""
    ink = figure.get_tightbbox()
    frame = ink.padded(0.1) if tight else Bbox.union([ink.padded(0.02), figure.bbox_inches])
    corners = (frame.get_points() * figure.dpi).round()
    if np.ptp(corners, axis=0).max() > 2 * LONGEST_SIDE:
        raise UnusableSourceError("some of its text lies far outside the figure")
    file, dpi, height = io.BytesIO(), figure.dpi, figure.bbox.height
    # The renderer rounds its size down, so the far corner is a hair beyond its pixel.
    box = Bbox((corners + np.array([[0], [1e-3]])) / dpi)
    figure.canvas.print_figure(file, dpi=dpi, format="png", bbox_inches=box, pil_kwargs={"compress_level": 0})
    return load_image(file.getvalue()), Move.of(target=(-corners[0, 0], corners[1, 1] - height))
