"""Pointing at a picture. The main network looks once, and every gesture works on what it saw."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from exchart.core.areas import Area
from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.core.record import Floats, Move, Pixels, Point, point
from exchart.core.rects import Rect, around
from exchart.core.template import Template
from exchart.core.words import Role, Word
from exchart.reader.interpret.labels import labels_of
from exchart.reader.pointing.areas import layout_without, within
from exchart.reader.pointing.bars import bars_like
from exchart.reader.pointing.boxes import boxes_like, has_box_at
from exchart.reader.pointing.curves import SLACK, curve_along, curve_through, found_curve
from exchart.reader.pointing.found import Found, Label, series_at
from exchart.reader.pointing.keyed import curve_of, swatch_of
from exchart.reader.pointing.leftovers import Explanation, leftover_ink, unused_keys
from exchart.reader.pointing.markers import glyph_at, markers_like, markers_on, markers_under
from exchart.reader.pointing.seen import Seen
from exchart.reader.pointing.stems import stems_along
from exchart.reader.pointing.words import between_gaps
from exchart.reader.raster.legend import LEAST_INK, legend_of, without_pieces_of_keys
from exchart.reader.raster.markers.detection import CLEAR, LIKELY
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.locate import locate
from exchart.reader.raster.ocr.text import read_notes, read_text
from exchart.reader.raster.shapes import FOUND_TO
from exchart.reader.read import as_given, interpreted
from exchart.reader.scene import box_of
from exchart.reader.verify.evidence import evidence_of

# The kinds whose shapes make sense only together, so that a click chooses among the reader's own series.
WHOLES = ("box", "histogram", "area")


class Pictured:
    """One panel of a picture. Gestures and their results are in the chart's pixels, `shrink` to each of the image's."""

    def __init__(self, image: Pixels, shrink: float, panel: Rect, letters: Sequence[Word], threads: int) -> None:
        self._image, self._shrink, self._panel = image, shrink, panel
        self._letters, self._threads = tuple(letters), threads
        self._seen_in = lru_cache(maxsize=3)(self._look)
        self.reading = lru_cache(maxsize=4)(self._reading)

    def like(self, chart: Chart, at: Point, reach: float) -> Found | None:
        """All that looks like what is at this pixel."""
        move = self._move
        if chart.kind == "box" and (found := self._boxes(chart, at, reach)):
            return found
        found = self._like(self._seen(chart), chart.moved(move), move(at), max(reach * move.zoom, 2))
        if not found and chart.kind in WHOLES:
            return series_at(self.reading(frame_of(chart), chart.excluded), at, SLACK / move.zoom)
        return found and self._back(found)

    def of_key(self, chart: Chart, key: Label, legend: Sequence[Label]) -> Found | None:
        """All that looks like this entry of a legend, and not like its others."""
        own, *others = (box for one in dict.fromkeys((key, *legend)) if (box := one.moved(self._move).key))
        found = self._like_key(self._seen(chart), chart.moved(self._move), key.text, own, others)
        return found and self._back(found)

    def along(self, chart: Chart, stroke: Floats, reach: float, markers: bool) -> Found | None:
        """The curve that the stroke follows, or the markers that it runs through."""
        seen, line, reach = self._seen(chart), self._move.many(stroke), max(reach * self._move.zoom, 2 * SLACK)
        found = (markers_on(seen, line, reach) if markers else None) or curve_along(seen, line, reach)
        return found and self._back(found)

    def stems(self, chart: Chart, stroke: Floats, reach: float) -> Found | None:
        """The error bars of a line without markers that the stroke follows."""
        line, reach = self._move.many(stroke), max(reach * self._move.zoom, 2 * SLACK)
        found = stems_along(self._seen(chart), chart.moved(self._move), line, reach)
        return found and self._back(found)

    def under(self, chart: Chart, stroke: Floats, reach: float) -> Found:
        """The markers of any look within reach of the stroke."""
        return self._back(markers_under(self._seen(chart), self._move.many(stroke), reach * self._move.zoom))

    def explanation(self, chart: Chart) -> Explanation:
        seen, own = self._seen(chart), chart.moved(self._move)
        keys = [key for key in self._keys if not within(chart.excluded, key.box.centre)[0]]
        found = Explanation(tuple(leftover_ink(seen.reference, own)), evidence_of(own, seen.reference).issues)
        found = found.moved(self._move.inverse)
        return replace(found, leftovers=(*unused_keys(keys, chart), *found.leftovers))

    def prepare(self, chart: Chart) -> None:
        seen = self._seen(chart)
        _ = self.labels, seen.strokes, seen.plotted, seen.curves
        if len(likely := seen.markers[seen.markers.chances > LIKELY]):
            seen.glyphs(float(np.median(likely.sizes)))

    @cached_property
    def labels(self) -> list[Label]:
        """The legend's entries, and all other text. Lines that name a category together are one."""
        layout, words = self._first
        every = [*words, *read_notes(layout, words)]
        wrapped = [
            Label(one.text, _box(one.centre, one.width, one.height))
            for one in labels_of(every, Role.X_TICK)
            if one.level
        ]
        lines = [Label(word.text, box_of(word.corners())) for word in every]
        lines = [one for one in lines if all(one.box.share_in(other.box) < 0.5 for other in wrapped)]
        return [*self._keys, *(label.moved(self._move.inverse) for label in (*wrapped, *lines))]

    def read_as_one(self, pieces: Sequence[Label]) -> list[Label]:
        """The line that these make together."""
        box = around(one.moved(self._move).box for one in pieces)
        line = Word("", Role.OTHER, box.centre, box.width, box.height)
        read = read_notes(replace(self._first[0], words=(line,)), ())
        return [Label(word.text, box).moved(self._move.inverse) for word in read] or list(pieces)

    def read_between(self, line: Label, left: float, right: float) -> list[Label]:
        """The words of this line from one place to another. Its gaps tell where they end, as its letters may not."""
        first, top, last, bottom = (max(round(side / self._shrink), 0) for side in line.box)
        if not (part := self._image[top:bottom, first:last]).size:
            return []
        ends = between_gaps(part, left / self._shrink - first, right / self._shrink - first)
        left, right = ((first + end) * self._shrink for end in ends)
        own = Label("", line.box._replace(left=left, right=right))
        return [one for one in self.read_as_one([own]) if one.text] if left < right else []

    @cached_property
    def _keys(self) -> list[Label]:
        layout, words = self._first
        names, keys = labels_of(words, Role.LEGEND), []
        for key in legend_of(layout, words):
            own = min(names, key=lambda one: (key.name not in one.text, len(one.text), math.dist(one.centre, key.at)))
            keys.append(
                Label(key.name, _box(own.centre, own.width, own.height), _box(key.at, 1.6 * key.size, key.size))
            )
        return [key.moved(self._move.inverse) for key in keys]

    @cached_property
    def _first(self) -> tuple[Layout, tuple[Word, ...]]:
        """The layout has the whole image, so that a key beside the panel can be looked at too."""
        left, top, right, bottom = (max(round(side / self._shrink), 0) for side in self._panel)
        if not (part := self._image[top:bottom, left:right].copy()).size:
            raise InputError("the chart's panel lies off its picture.")
        if not (layout := locate(part, self._threads)).kind:
            # Somebody takes it for a chart, so its text counts.
            layout = replace(locate(part, self._threads, Chart(kind="line")), frame=None)
        move = Move.of(source=(left, top)).then(layout.move)
        layout = replace(layout, image=self._image, move=move, letters=self._letters)
        return layout, without_pieces_of_keys(layout, read_text(layout, self._threads))

    @cached_property
    def _move(self) -> Move:
        """From the chart's pixels to the network's."""
        return Move.of(zoom=1 / self._shrink).then(self._first[0].move)

    def _seen(self, chart: Chart) -> Seen:
        return self._seen_in(frame_of(chart), chart.excluded)

    def _look(self, frame: Chart | None, excluded: tuple[Area, ...]) -> Seen:
        (layout, words), areas = self._first, [area.moved(self._move) for area in excluded]
        if frame and frame.kind:
            given = {"kind": frame.kind, "horizontal": frame.horizontal, "kind_confidence": 1}
            layout = replace(layout, frame=frame.moved(self._move), **given)  # type: ignore[arg-type]
        gone = within(areas, [word.centre for word in words])
        return Seen(layout_without(layout, areas), tuple(one for one, out in zip(words, gone, strict=True) if not out))

    def _reading(self, frame: Chart | None, excluded: tuple[Area, ...]) -> Chart:
        """Not yet verified. The frame gives the type, the axes and a template, or is None for the reader's own."""
        seen = self._seen_in(frame and frame.but(template=None), excluded)
        template = Template.of(frame.template) if frame and frame.template else None
        chart = interpreted(seen.layout, seen.words, template).moved(self._move.inverse)
        return as_given(chart, frame) if frame else chart

    def _boxes(self, chart: Chart, at: Point, reach: float) -> Found | None:
        """The reader's or those of that fill, whichever are more. Where the chart has its box, a dot may be meant."""
        move = self._move
        filled = boxes_like(self._seen(chart), chart.moved(move), move(at), reach * move.zoom)
        slack = max(filled.slack / move.zoom if filled else 0, reach)
        if has_box_at(chart, at, slack):
            return None
        read = self.reading(frame_of(chart), chart.excluded)
        known = series_at(read, at, SLACK / move.zoom) if has_box_at(read, at, slack) else None
        both = filter(None, (known, filled and self._back(filled)))
        return max(both, key=lambda one: len(one.series.marks), default=None)

    def _like(self, seen: Seen, chart: Chart, at: Point, reach: float) -> Found | None:
        if glyph := glyph_at(seen, at, reach):
            return markers_like(seen, glyph)
        if chart.kind in WHOLES:
            return None
        if chart.kind == "bar" and (found := bars_like(seen, chart, at)):
            return found
        found = curve_through(seen, at, reach)
        if chart.kind == "line" and (found := found or curve_through(seen, at, reach, ruled=True)):
            # A line that joins markers has its values there.
            return markers_on(seen, np.array([mark.at for mark in found.series.marks]), SLACK) or found
        return found

    def _like_key(self, seen: Seen, chart: Chart, name: str, key: Rect, others: list[Rect]) -> Found | None:
        at, swatch = key.centre, swatch_of(seen, key)
        if chart.kind == "bar":
            return bars_like(seen, chart, at, is_key=True)
        glyph = None if swatch.is_line else glyph_at(seen, at, seen.layout.em, is_key=True)
        # The round end of a thick line passes for a marker too.
        is_marked = chart.kind != "line" or (seen.markers.chances > CLEAR).any()
        if (
            glyph
            and is_marked
            and _is_tall(seen, point(glyph.centres[0]))
            and (found := markers_like(seen, glyph, is_key=True))
        ):
            return found
        if found := curve_of(seen, swatch.ink, [swatch_of(seen, other).ink for other in others]):
            return found
        curve = next((one for one in seen.curves if one.name == name), None)
        return found_curve(seen, curve, seen.layout) if curve else None

    def _back(self, found: Found) -> Found:
        marks = tuple(mark.but(uncertainty=FOUND_TO) for mark in found.series.marks)
        return replace(found, series=found.series.but(marks=marks)).moved(self._move.inverse)


def _is_tall(seen: Seen, at: Point) -> bool:
    """Whether a key has a marker here: the dash of a line has no ink above and below it."""
    steps = np.linspace(-0.4, 0.4, 17) * seen.layout.em
    colours = seen.layout.colours(np.dstack(np.meshgrid(steps, steps)) + at)
    return bool((abs(colours - colours[0, 0]).max(axis=(1, 2)) > LEAST_INK).mean() > 0.4)


def frame_of(chart: Chart) -> Chart:
    """Its type and its axes of numbers."""
    axes = {name: axis for name in ("x", "y", "y2") if (axis := getattr(chart, name)) and axis.scale != "category"}
    return Chart(kind=chart.kind, horizontal=chart.horizontal, polar=chart.polar).but(**axes)


def _box(centre: Point, width: float, height: float) -> Rect:
    return Rect(centre[0] - width / 2, centre[1] - height / 2, centre[0] + width / 2, centre[1] + height / 2)
