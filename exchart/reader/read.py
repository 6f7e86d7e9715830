"""From a picture to its chart: locate, read the text, make a scene, interpret it, and verify."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from exchart.core.chart import Chart
from exchart.core.issues import noted
from exchart.core.record import Pixels
from exchart.core.rects import Rect
from exchart.core.template import Template
from exchart.core.words import Word
from exchart.formats.warp import inked_box
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.charts import interpret
from exchart.reader.interpret.doubts import NoChartError, UnreadableError
from exchart.reader.raster.axes.axis_ticks import straight_ticks
from exchart.reader.raster.debug import show_chart, show_layout
from exchart.reader.raster.legend import legend_of, without_pieces_of_keys
from exchart.reader.raster.network.ground import on_paper
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.locate import LARGEST_AREA, LONGEST_SIDE, locate, look
from exchart.reader.raster.network.perspective import flattened
from exchart.reader.raster.network.weights import FIRST, SECOND
from exchart.reader.raster.ocr.text import read_text
from exchart.reader.raster.photographs import is_photograph
from exchart.reader.raster.plain_scene import colour_bars_in, may_be_plain, plain_scene
from exchart.reader.raster.scene import scene_of
from exchart.reader.verify import Reference
from exchart.reader.verify.choice import Candidate, best_of
from exchart.reader.verify.laws import misfit_of, straight_axes

# An unclear chart is looked at again: with these networks, and so many times larger.
# The second pair reads the small panels of papers worse, so it comes in only where the first disagrees with itself.
OTHER_LOOKS = ((FIRST, 1.25), (FIRST, 0.8), (SECOND, 1), (FIRST, 1.55))
# A smaller look is quicker, so it comes first where the text is so many pixels high.
LARGE_ENOUGH = 12.5
# A chart may be drawn over a photograph, but then its table has a better chance than this.
UNLIKELY = 0.25


def read_chart(
    image: Pixels,
    template: Template | None = None,
    *,
    frame: Chart | None = None,
    threads: int = 0,
    debug: Path | None = None,
) -> Chart:
    """A picture that gives no table gives a failed chart, with the reason. `threads` 0 is every core.

    The kind and any axes of `frame` are taken as given, and the marks are traced with them.
    """
    chart = read_located(locate(image, threads, frame and frame.but(series=())), template, debug)
    return as_given(chart, frame) if frame else chart


def read_located(layout: Layout, template: Template | None = None, debug: Path | None = None) -> Chart:
    """In the pixels of the layout's picture."""
    if not (layout.frame or layout.letters) and (flat := flattened(layout)):
        chart = best_of(candidates(locate(flat[0], layout.threads), template, debug)).moved(flat[1])
        if chart.status == "ok":
            return chart
        # Ticks that were drawn by hand, or those of a log axis, may only seem to be in perspective.
        plain = best_of(islice(candidates(layout, template, None), 2))
        return min(chart, plain, key=_misfit)
    chart = best_of(candidates(layout, template, debug))
    unlikely = chart.confidence is not None and chart.confidence < UNLIKELY and not (layout.frame or template)
    return NoChartError().chart if unlikely and is_photograph(layout) else chart


def read_heat_maps(layout: Layout, template: Template | None) -> list[tuple[Rect, Chart]]:
    """Those of a whole figure, with their areas. Cut out, one would lose a colour bar that it shares."""
    if not colour_bars_in(layout):
        return []
    words = read_text(layout, layout.threads)
    maps = (one for one in interpret(plain_scene(layout, words), template=template) if one.chart.kind == "heatmap")
    reference = reference_of(layout, words)
    return [(one.area, best_of([Candidate(one.chart, reference, layout.move.inverse)])) for one in maps]


def _misfit(chart: Chart) -> tuple[int, float]:
    """How few tick labels its scales explain, and how badly."""
    misses = [miss for axis in straight_axes(chart).values() for miss in misfit_of(axis)] if chart.series else []
    return -len(misses), float(np.mean(misses or [0]))


def candidates(first: Layout, template: Template | None, debug: Path | None) -> Iterator[Candidate]:
    """Readings of one picture, for as long as the verifier asks for more."""
    yield candidate_of(first, template, debug)
    left, top, right, bottom = inked_box(first.image)
    box = np.array([[left, top], [right, top], [right, bottom], [left, bottom]], float)
    if not first.frame and (bleached := on_paper(first)) is not None:
        layout = look(bleached, box, first.move.zoom, first.move.turn, first.threads, None)
        yield candidate_of(replace(layout, letters=first.letters), template, None)
    height, width, _ = first.picture.shape
    looks = sorted(OTHER_LOOKS, key=lambda one: one[1] >= 1) if first.em > LARGE_ENOUGH else OTHER_LOOKS
    for weights, zoom in () if first.frame else looks:
        if zoom <= 1 or (zoom**2 * width * height < LARGEST_AREA and zoom * max(width, height) < LONGEST_SIDE):
            layout = look(first.image, box, zoom * first.move.zoom, first.move.turn, first.threads, None, weights)
            yield candidate_of(replace(layout, letters=first.letters, sure_lines=first.sure_lines), template, None)


def candidate_of(layout: Layout, template: Template | None, debug: Path | None) -> Candidate:
    words = without_pieces_of_keys(layout, read_text(layout, layout.threads))
    if debug:
        show_layout(debug, layout, words)
    chart = interpreted(layout, words, template)
    if debug:
        show_chart(debug, "3-interpret", layout, chart)
    return Candidate(chart, reference_of(layout, words) if chart.series else None, layout.move.inverse)


def interpreted(layout: Layout, words: Sequence[Word], template: Template | None) -> Chart:
    """In the network's pixels, and not yet verified."""
    if may_be_plain(layout, words):
        charts = [panel.chart for panel in interpret(plain_scene(layout, words), template=template)]
        if own := [one for one in charts if one.kind == "heatmap" or one.colours or one.form in ("forest", "violin")]:
            return own[0].doubted(*noted("kind", "the picture seems to hold several charts" * (len(own) > 1)))
    try:
        panels = interpret(scene_of(layout, words, template), template=template)
        chart = panels[0].chart if panels else NoChartError().chart
    except UnreadableError as error:
        chart = error.chart
    return chart if chart.status != "failed" else with_its_axes(layout, words, chart)


def reference_of(layout: Layout, words: Sequence[Word]) -> Reference:
    keys = [(key.name, Rect(*key.at, *key.at).grown(0.3 * key.size)) for key in legend_of(layout, words)]
    texts = [word.corners() for word in layout.words]
    return Reference(layout.picture, Rect(*map(float, layout.plot)), layout.em, texts, keys)


def with_its_axes(layout: Layout, words: Sequence[Word], failed: Chart) -> Chart:
    """Those that could be calibrated on a chart that gave no table, so that a person need only set the rest."""
    values = "x" if layout.horizontal else "y"
    names = {"scatter": "xy", "line": "y", "area": "y", "bar": values, "box": values, "histogram": "xy"}
    axes = {
        name: calibrate(straight_ticks(layout, words, "xy".index(name), wrapped=False)).axis
        for name in names.get(layout.kind or "", "")
    }
    return failed.but(kind=layout.kind, horizontal=layout.horizontal, **axes)


def as_given(chart: Chart, frame: Chart) -> Chart:
    """With the very axes that were set, and not their round trip through the network's pixels."""
    axes = {name: axis for name in ("x", "y", "y2") if (axis := getattr(frame, name)) and axis.scale != "category"}
    if chart.polar and frame.polar and frame.polar.radial:
        return chart.but(polar=chart.polar.but(centre=frame.polar.centre, radial=frame.polar.radial))
    return chart if chart.polar else chart.but(**axes)
