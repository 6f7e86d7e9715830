"""One panel as the reader sees it, kept for as long as a person works on its chart."""

from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from exchart.core.axes import Polar
from exchart.core.chart import Chart
from exchart.core.record import Floats, Point, point
from exchart.core.rects import Rect
from exchart.formats.borders import without_border
from exchart.formats.images import Picture
from exchart.formats.pdf.figures import Figure
from exchart.reader.drawn import scene_in
from exchart.reader.interpret.charts import PICTURED
from exchart.reader.pointing.areas import within
from exchart.reader.pointing.bands import Shading, shading_at
from exchart.reader.pointing.crossbars import Crossbars
from exchart.reader.pointing.drawn import Drawn
from exchart.reader.pointing.found import Found, Label, evenly, label_at, spelt
from exchart.reader.pointing.leftovers import Explanation
from exchart.reader.pointing.pictured import Pictured
from exchart.reader.pointing.rays import Rays
from exchart.reader.pointing.words import abutting, is_level, lines_along, words_of
from exchart.reader.raster.legend import LEAST_INK
from exchart.reader.scene import box_of

# Of a gesture's reach: how far beside a text a click still means it.
_BESIDE_TEXT = 0.3
# Hundredths of a stroke that may lie beyond either end of a legend.
_OVERSHOT = 12


class Sight:
    """A figure's paths are asked first, if it has any, and then its picture. All is in the chart's pixels."""

    def __init__(self, chart: Chart, picture: Picture, figure: Figure | None, threads: int = 0) -> None:
        image, letters, whole = (
            without_border(picture.pixels),
            figure.letters if figure else (),
            Rect(0, 0, *picture.size),
        )
        self._figure, self._threads, self._image, self._shrink = figure, threads, image, picture.shrink
        self._panel = Rect(*chart.bounds[0], *chart.bounds[1]) if chart.bounds else whole
        self.place = _place_of(chart) or self._panel
        self.pictured = Pictured(image, picture.shrink, self._panel, letters, threads)
        self._whole = Pictured(image, picture.shrink, whole, letters, threads)

    @cached_property
    def source(self) -> Drawn | Pictured:
        """What the chart's marks are in."""
        figure = self._figure
        scene = scene_in(figure, self._threads) if figure else None
        if not (figure and scene) or sum(self.place.share_in(picture) for picture in scene.pictures) > PICTURED:
            return self.pictured
        return Drawn(scene, figure.source.caption, self.place, lambda: figure.pixels)

    def prepare(self, chart: Chart) -> None:
        """Do now what the first gesture would otherwise wait for."""
        self.source.prepare(chart)

    def label_at(self, at: Point, reach: float, thorough: bool = False) -> Label | None:
        """If `thorough`, the picture is read for a text that the file's paths do not give."""
        found = label_at(self._source_at(at).labels, at, _BESIDE_TEXT * reach)
        return label_at(self._whole.labels, at, _BESIDE_TEXT * reach) if thorough and not found else found

    def words_along(self, stroke: Floats) -> list[Label]:
        """In reading order: along a row the words that it covers, and across several lines all of them."""
        source = self._source_at(point(stroke.mean(axis=0)))
        lines = lines_along(source.labels, stroke)
        if not is_level(stroke):
            return lines
        if isinstance(source, Pictured):
            lines = [one for run in abutting(lines) for one in (source.read_as_one(run) if len(run) > 1 else run)]
        left, right = stroke[:, 0].min(), stroke[:, 0].max()
        every = [word for line in lines for word in words_of(line)]
        words = [word for word in every if left <= word.box.centre[0] <= right]
        if isinstance(source, Pictured) and len(lines) == 1 and len(words) < len(every):
            return source.read_between(lines[0], left, right) or words
        return words

    def _source_at(self, at: Point) -> Drawn | Pictured:
        """Beside its panel, the text of the whole figure counts."""
        beside = self.source is self.pictured and self._panel.gap(Rect(*at, *at)) > 0
        return self._whole if beside else self.source

    def like(self, chart: Chart, at: Point, reach: float) -> Found | None:
        """All that looks like the marker, curve, bar or legend's key at this pixel."""
        label = self.label_at(at, reach)
        if label and label.key:
            return self.of_key(chart, label)
        found = self.source.like(chart, at, reach)
        if not found and self.source is not self.pictured and not label:
            found = self.pictured.like(chart, at, reach)
        return _outside(chart, found)

    def of_key(self, chart: Chart, key: Label) -> Found | None:
        """The series that this entry of a legend stands for, with its name."""
        source, legend = self.source, self._source_at(key.box.centre).labels
        found = source.of_key(chart, key, legend) if isinstance(source, Pictured) else source.of_key(chart, key)
        return _outside(chart, found and found.named(spelt(key, legend, chart)))

    def keys_along(self, stroke: Floats, reach: float) -> list[Label]:
        """The entries of a legend that a stroke passes, if it runs from one of them to another."""
        legend = [one for one in self._source_at(point(stroke[0])).labels if one.key]
        passed = [label_at(legend, point(at), reach) for at in evenly(stroke, 100)]
        keys = list(dict.fromkeys(filter(None, passed)))
        return keys if len(keys) > 1 and any(passed[:_OVERSHOT]) and any(passed[-_OVERSHOT:]) else []

    def share_on_ink(self, stroke: Floats, reach: float) -> float:
        side = 2 * int(np.clip(reach / self._shrink, 1, 50)) + 1
        patches = (cv2.getRectSubPix(self._image, (side, side), point(at / self._shrink)) for at in evenly(stroke, 40))
        return float(np.mean([np.ptp(patch, axis=(0, 1)).max() > LEAST_INK for patch in patches]))

    def along(self, chart: Chart, stroke: Floats, reach: float, markers: bool = True) -> Found | None:
        """The curve that a stroke follows. With `markers`, those that it runs through come first."""
        found = self.source.along(chart, stroke, reach, markers)
        if not found and self.source is not self.pictured:
            found = self.pictured.along(chart, stroke, reach, markers=False)
        return _outside(chart, found)

    def stems(self, chart: Chart, stroke: Floats, reach: float) -> Found | None:
        """Where the error bars cross a line without markers. Those of a file's paths come with their line."""
        may_have = chart.kind in ("line", "scatter") and chart.form != "survival" and not chart.horizontal
        may_have = may_have and self.source is self.pictured
        return _outside(chart, self.pictured.stems(chart, stroke, reach)) if may_have else None

    def under(self, chart: Chart, stroke: Floats, reach: float) -> Found:
        """The markers of any look that a stroke runs over, which may be none."""
        found = self.source.under(chart, stroke, reach / 2)
        return _outside(chart, found) or replace(found, series=found.series.but(marks=()))

    def crossbars(self, chart: Chart) -> Crossbars:
        return Crossbars(self._image, self._shrink, chart.horizontal)

    def shading_at(self, at: Point) -> Shading | None:
        left, top, right, bottom = (max(round(side / self._shrink), 0) for side in self.place)
        return shading_at(self._image, self._shrink, at, self._image[top:bottom, left:right])

    def rays(self, polar: Polar) -> Rays:
        return Rays(self._image, self._shrink, polar)

    def explanation(self, chart: Chart) -> Explanation:
        found = self.source.explanation(chart)
        # The leftovers say that, and more.
        issues = tuple(one for one in found.issues if one.code not in ("unexplained ink", "unused text"))
        return replace(found, issues=issues)


def _place_of(chart: Chart) -> Rect | None:
    """Round its axes and marks, if those span an area."""
    ends = [end for axis in (chart.x, chart.y) if axis for end in (axis.start, axis.end)]
    pixels = [*ends, *(mark.at for series in chart.series for mark in series.marks)]
    box = box_of(np.array(pixels)) if pixels else None
    return box if box and min(box.width, box.height) > 20 else None


def _outside(chart: Chart, found: Found | None) -> Found | None:
    """Without its marks in the areas that are not data."""
    if found is None:
        return None
    gone = within(chart.excluded, [mark.at for mark in found.series.marks])
    marks = tuple(mark for mark, out in zip(found.series.marks, gone, strict=True) if not out)
    return replace(found, series=found.series.but(marks=marks)) if marks else None
