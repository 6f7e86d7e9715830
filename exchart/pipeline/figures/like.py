"""Giving a picture the axes of a saved chart, and telling whether it has that chart's frame."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from exchart import reader
from exchart.core.axes import Axis
from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.core.issues import noted
from exchart.core.record import Move, Pixels
from exchart.core.rects import Rect
from exchart.formats.images import Picture
from exchart.formats.sources import relocated, source_picture
from exchart.formats.warp import paper_colour
from exchart.pipeline.figures.loading import Request
from exchart.pipeline.reading import Like

# Shares of the picture's size: how far an axis's labels reach from it, and its line and ticks into the plot.
_LABELS, _TICKS = 0.1, 0.005
# Levels of 255 from the paper: of ink, and of what may be the same ink after compression.
_INK, _FAINT = 110, 50
# More of the ink along an axis than this share differs where a digit does.
_SAME_FRAME = 0.005


@lru_cache(maxsize=1)
def saved_like(like: Like) -> tuple[Chart, Picture]:
    """Raises `InputError` for a chart that has no axes to give, or no picture to compare others with."""
    chart = relocated(Chart.load(path := Path(like.file)), path)
    if chart.polar or chart.kind in (None, "heatmap") or not _axes(chart):
        raise InputError(f"{path}: the chart has no straight axes to give. Calibrate it in `exchart review {path}`.")
    return chart, source_picture(chart.source)


def read_like(request: Request, like: Like, threads: int, debug: Path | None) -> Chart:
    """In the pixels of the request's picture, as `own_charts` gives them."""
    (saved, picture), pixels = saved_like(like), request.pixels
    saved = saved.but(series=()).moved(Move.of(zoom=pixels.shape[1] / picture.size[0]))
    panel = Rect(*saved.bounds[0], *saved.bounds[1]) if saved.bounds else Rect(0, 0, *pixels.shape[1::-1])
    if not (part := _part(pixels, panel)).size:
        return Chart.failed("axis", f"the picture has nothing where {Path(like.file).name} has its chart")
    back = Move.of(source=(-max(int(panel.left), 0), -max(int(panel.top), 0)))
    frame = Chart(kind=saved.kind, horizontal=saved.horizontal).but(**_axes(saved)).moved(back.inverse)
    chart = reader.read_chart(part.copy(), request.template, frame=frame, threads=threads, debug=debug).moved(back)
    if request.source.size != picture.size:
        cause = "the picture has another size than"
    else:
        cause = "the picture's axes are not drawn as" * any(
            _differs(pixels, picture.pixels, one) for one in _strips(saved, panel)
        )
    reason = cause and f"{cause} in {Path(like.file).name}, whose axes were used"
    return chart.but(bounds=saved.bounds).doubted(*noted("axis", reason))


def _axes(chart: Chart) -> dict[str, Axis]:
    return {name: axis for name in ("x", "y", "y2") if (axis := getattr(chart, name)) and axis.scale != "category"}


def _strips(chart: Chart, panel: Rect) -> Iterator[Rect]:
    """Along each axis, on its outer side: its line, its ticks and its labels, or its scale bar."""
    size = max(panel.width, panel.height)
    for name, axis in _axes(chart).items():
        across = int(name == "x")
        level = axis.start[across]
        way = 1 if level > panel.centre[across] else -1
        sides = list(panel)
        sides[across::2] = sorted((level - way * _TICKS * size, level + way * _LABELS * size))
        yield Rect(*sides)


def _part(pixels: Pixels, rect: Rect) -> Pixels:
    left, top, right, bottom = (max(int(side), 0) for side in rect)
    return pixels[top:bottom, left:right]


def _differs(first: Pixels, second: Pixels, strip: Rect) -> bool:
    own, theirs = (abs(_part(one, strip) - paper_colour(one)).max(axis=2) for one in (first, second))
    if not own.size:
        return False
    lone = sum(
        int(((one > _INK) & (cv2.dilate(other, np.ones((2, 2))) < _FAINT)).sum())
        for one, other in ((own, theirs), (theirs, own))
    )
    return lone > _SAME_FRAME * int((own > _INK).sum() + (theirs > _INK).sum())
