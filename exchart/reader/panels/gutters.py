"""Panels that the network takes for one plot, cut apart where their axes end or along the paper between them."""

from collections.abc import Sequence

import cv2
import numpy as np

from exchart.core.record import Floats
from exchart.core.words import TICKS
from exchart.formats.warp import FAINTEST_INK, inked_on
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import runs_of

# Pixels: the widths of a gutter.
NARROWEST, WIDEST = 2, 24
# The same: how far an axis lies from the side of its area, the shortest side of a panel, and the width of a corner.
ASIDE, SMALLEST, POST = 6, 30, 9
# Levels of 255 by which an axis's line differs from the paper.
LINE_INK = 45


def cut_at_gutters(layout: Layout, plots: Sequence[Floats]) -> list[Floats]:
    for along in (0, 1):
        plots = [part for plot in plots for part in framed_parts(layout, plot, along)]
        plots = [part for plot in plots for part in parts_of(layout, plot, along)]
    return list(plots)


def framed_parts(layout: Layout, plot: Floats, along: int) -> list[Floats]:
    """Where the axis's line stops, and starts again in a corner with another line, the next panel begins."""
    (left, top), (right, bottom) = (plot + np.array([[-ASIDE], [ASIDE]])).clip(0).astype(int)
    picture = layout.picture[top:bottom, left:right]
    if min(picture.shape[:2]) < SMALLEST:
        return [plot]
    # Rows run along the axis, which is in the first few of them. A y axis is followed upwards.
    inked = inked_on(picture, layout.paper, LINE_INK)
    inked = inked.T[:, ::-1] if along else inked[::-1]
    row = int(inked[: 2 * ASIDE + 1].mean(axis=1).argmax())
    line, posts = inked[max(row - 1, 0) : row + 2].sum(axis=0) > 0, inked[row:-ASIDE].mean(axis=0) > 0.75
    # The feet of bars pass for a line, and their sides for another.
    cells = layout.heat[Heat.BODY, top // STRIDE : bottom // STRIDE, left // STRIDE : right // STRIDE]
    bodies = cv2.resize(cells, picture.shape[1::-1], interpolation=cv2.INTER_NEAREST) > 0.5
    bodies = bodies.T[:, ::-1] if along else bodies[::-1]
    posts &= cv2.dilate(bodies[row:-ASIDE].mean(axis=0)[None], np.ones((1, POST)))[0] < 0.4
    spans, start = [], 0
    for stop, again in runs_of(~line):
        begins = posts[again : again + POST].any() and not posts[stop:again].any()
        if begins and again - stop >= NARROWEST and min(stop - start, len(line) - again) > SMALLEST:
            spans.append((start, stop))
            start = again
    spans.append((start, len(line)))
    # Bars or cells that stand side by side have no line of their own.
    solid = any(posts[start:stop].mean() > 0.5 for start, stop in spans)
    if len(spans) < 2 or solid or min(line[start:stop].mean() for start, stop in spans) < 0.75:
        return [plot]
    places = np.sort(top + len(line) - np.array(spans) if along else left + np.array(spans)).clip(*plot[:, along])
    return [np.where(np.arange(2) == along, span[:, None], plot) for span in places]


def parts_of(layout: Layout, plot: Floats, along: int) -> list[Floats]:
    """A gutter is paper from end to end, between two borders or backgrounds. The parts are equal, and have ticks."""
    (left, top), (right, bottom) = plot.astype(int)
    picture = layout.picture[top:bottom, left:right].swapaxes(0, along)[:: 1 + int(np.ptp(plot[:, 1 - along])) // 60]
    inked = inked_on(picture, layout.paper, FAINTEST_INK).mean(axis=0)
    # The side of a long bar is no border.
    barred = layout.heat[Heat.BODY, top // STRIDE : bottom // STRIDE, left // STRIDE : right // STRIDE].mean(axis=along)
    gutters = [
        (start, stop)
        for start, stop in runs_of(inked < 0.12)
        if NARROWEST <= stop - start <= WIDEST
        and barred[max(start // STRIDE - 4, 0) : stop // STRIDE + 4].max(initial=0) < 0.5
        and min(inked[max(start - 3, 0) : start].max(initial=0), inked[stop : stop + 3].max(initial=0)) > 0.8
    ]
    # White gridlines are narrower.
    widest = max((stop - start for start, stop in gutters), default=0)
    cuts = [end for start, stop in gutters if stop - start > 0.65 * widest for end in (start, stop)]
    spans = plot[0, along] + np.reshape([0, *cuts, len(inked)], (-1, 2))
    ticks = np.array([word.centre[along] for word in layout.words if word.role == TICKS[along]])
    labelled = ((ticks > spans[:, :1] + WIDEST / 6) & (ticks < spans[:, 1:] - WIDEST / 6)).sum(axis=1)
    if len(spans) < 2 or labelled.min() < 2 or np.diff(spans).min() < 0.8 * np.diff(spans).max():
        return [plot]
    return [np.where(np.arange(2) == along, span[:, None], plot) for span in spans]
