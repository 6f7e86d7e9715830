"""A finished drawing with every value printed on it, for the paper's comparison of printed values against none."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, Pixels, heading
from exchart.formats.warp import paper_colour
from exchart.hub.tables import plain, suffix_factor
from exchart.synth.drawing import Drawing
from exchart.synth.places import body_of, foot_of, on_wedge
from exchart.synth.spec import Data, Ruler

SUFFIXES = {1e3: "K", 1e6: "M", 1e9: "B", 1e12: "T"}
# Shares of the chart's own text size, tried in turn. Anything smaller would not survive downscaling.
SIZES = (1, 0.85)
# Pixels between a label and what it must not touch, and between a label and the middle of its marker.
MARGIN, MARKER_GAP = 1, 8


@dataclass(frozen=True)
class Label:
    text: str
    centre: Floats
    upright: bool


def with_values(drawing: Drawing, data: Data, font_file: Path) -> Drawing | None:
    """None if they do not all fit. The labels are laid over the picture, so that nothing else differs from it."""
    for share in SIZES:
        font = font_of(font_file, round(drawing.text_size * share))
        for upright in (False, True) if data.kind == "bar" and not data.horizontal else (False,):
            if labels := placed(drawing, texts_of(data), font, upright):
                return replace(drawing, image=printed(drawing, labels, font))
    return None


def texts_of(data: Data) -> list[list[str]]:
    def written(value: float, ruler: Ruler | None) -> str:
        factor = suffix_factor(ruler)
        return plain(value / factor) + (SUFFIXES.get(factor, "") if ruler else "%" * (data.kind == "pie"))

    texts = [[written(value, data.value_ruler) for value in own[np.isfinite(own)]] for own in data.values]
    if data.kind != "scatter":
        return texts
    return [
        [f"({written(x, data.x_ruler)}, {y})" for x, y in zip(xs, ys, strict=True)]
        for xs, ys in zip(data.xs, texts, strict=True)
    ]


def placed(drawing: Drawing, texts: list[list[str]], font: ImageFont.FreeTypeFont, upright: bool) -> list[Label]:
    """Each text at the first of its spots that is free, off the lines if it can be; or none at all."""
    chart, labels = drawing.chart, []
    corners = [word.corners(0, -0.1 * word.height) for word in drawing.words]
    dots = [shape.points for shape in drawing.shapes if shape.kind == "key"]
    if chart.kind not in ("bar", "pie"):
        dots += [np.array([mark.at]) for series in chart.series for mark in series.marks]
    taken = [(one.min(axis=0), one.max(axis=0)) for one in corners] + [(dot[0] - 3, dot[0] + 3) for dot in dots]
    lines = [np.linspace(s.points[:-1], s.points[1:], 60) for s in drawing.shapes if s.kind == "stroke"]
    ink = np.vstack([np.empty((0, 2)), *(line.reshape(-1, 2) for line in lines)])
    for series, own in zip(chart.series, texts, strict=True):
        for mark, text in zip(series.marks, own, strict=True):
            half = np.array([font.getlength(text), 0.8 * font.size])[:: -1 if upright else 1] / 2 + MARGIN
            lows, highs = np.array(taken).reshape(-1, 2, 2).swapaxes(0, 1)
            for centre in sorted(spots(chart, series, mark, half), key=lambda at: (abs(ink - at) < half).all(1).any()):
                inside = (centre > half).all() and (centre + half < drawing.image.shape[1::-1]).all()
                if inside and not ((centre - half < highs) & (lows < centre + half)).all(axis=1).any():
                    labels.append(Label(text, centre, upright))
                    taken.append((centre - half, centre + half))
                    break
            else:
                return []
    return labels


def spots(chart: Chart, series: Series, mark: Mark, half: Floats) -> Iterator[Floats]:
    """Where a label of this half size may stand and plainly belong to its mark, best first."""
    if chart.kind == "pie":
        yield from (on_wedge(chart, series, mark, reach) for reach in (0.72, 0.86, 0.55, 1.15))
    elif chart.kind != "bar":
        ways = heading(np.radians([-90, 90, 0, 180, -45, -135, 45, 135]))
        yield from mark.at + np.sign(ways.round(3)) * half + ways * MARKER_GAP
    else:
        middle, length = body_of(chart, series, mark)
        along = np.array([1.0, 0] if chart.horizontal else [0, -1.0])
        if any(other.base for one in chart.series for other in one.marks):
            # A thin segment's label steps aside, and stays level with it.
            yield from (middle + along[::-1] * half * step for step in (0, 2.05, -2.05))
            return
        along = (mark.at - foot_of(chart, series, mark)) / length if length > 1 else along
        yield mark.at + along * (half + 2)
        if length > 2 * abs(along) @ half + 4:
            yield mark.at - along * (half + 2)


def printed(drawing: Drawing, labels: list[Label], font: ImageFont.FreeTypeFont) -> Pixels:
    """In black or white, on enough of the paper's colour to be legible on any mark."""
    picture, paper = Image.fromarray(drawing.image), tuple(map(int, paper_colour(drawing.image)))
    ink, on_areas = "white" if np.mean(paper) < 128 else "black", drawing.chart.kind in ("bar", "pie")
    for label in labels:
        size = int(font.getlength(label.text)) + 4, int(font.size) + 1
        stamp = Image.new("RGBA", size, (*paper, 255 * on_areas))
        outline = 0 if on_areas else 2
        ImageDraw.Draw(stamp).text(
            (size[0] // 2, size[1] // 2), label.text, ink, font, "mm", stroke_width=outline, stroke_fill=paper
        )
        stamp = stamp.transpose(Image.Transpose.ROTATE_90) if label.upright else stamp
        left, top = np.round(label.centre - np.divide(stamp.size, 2))
        picture.paste(stamp, (int(left), int(top)), stamp)
    return np.array(picture)


@lru_cache(maxsize=256)
def font_of(file: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
