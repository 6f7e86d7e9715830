"""Pointing at a file's paths, where shapes of one series have the very same style."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from exchart.core.areas import Area
from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Floats, Pixels, Point, point
from exchart.core.rects import Rect, around
from exchart.core.styles import Style
from exchart.reader.interpret.charts import Panel, interpret
from exchart.reader.interpret.error_bars import attach_error_bars
from exchart.reader.interpret.figure import Figure
from exchart.reader.interpret.keys import Key
from exchart.reader.interpret.kinds.lines import find_lines
from exchart.reader.interpret.kinds.marked_lines import through_markers
from exchart.reader.interpret.kinds.markers import find_markers
from exchart.reader.interpret.looks import Look, paint_of
from exchart.reader.interpret.names import keys_for
from exchart.reader.interpret.plot import Plot, Trace, part_of
from exchart.reader.pointing.areas import scene_without, within
from exchart.reader.pointing.found import Found, Label, bar_marks, markers_along, series_at
from exchart.reader.pointing.leftovers import Explanation, Leftover, leftover_ink, unused_keys
from exchart.reader.pointing.splicing import spliced
from exchart.reader.polylines import distances, distances_to, length_of
from exchart.reader.scene import Scene, Shape, box_of
from exchart.reader.verify import Reference
from exchart.reader.verify.evidence import evidence_of

# In sizes of the text: within this, a mark that the chart already has is one of those found.
SLACK = 0.12


@dataclass(frozen=True)
class Offers:
    """All in a plot that could be data, whatever part the interpreter gave it."""

    markers: list[Trace]
    lines: list[Trace]
    # Each with the rectangles that it was made of.
    bars: dict[Trace, list[Rect]]
    names: dict[Trace, Key]


class Drawn:
    """One panel of a vector figure. `place` is round its axes and marks."""

    def __init__(self, scene: Scene, caption: str, place: Rect, pixels: Callable[[], Pixels]) -> None:
        self._scene, self._caption, self._place, self._pixels = scene, caption, place, pixels
        self._panel_without = lru_cache(maxsize=3)(self._panel)
        self._offers = lru_cache(maxsize=2)(self._offered)

    def of_key(self, chart: Chart, key: Label) -> Found | None:
        offers = self._offers(chart.horizontal, chart.kind == "bar", chart.excluded)
        keyed = {trace for trace, own in offers.names.items() if own.name == key.text}
        keyed = keyed or set(keys_for(self._all(offers), [one for one in self._keys if one.name == key.text]))
        return self._found(chart, offers, keyed.pop()) if keyed else None

    def like(self, chart: Chart, at: Point, reach: float) -> Found | None:
        offers = self._offers(chart.horizontal, chart.kind == "bar", chart.excluded)
        gaps = {one: float(distances(at, one.points).min()) - one.look.size / 2 - reach / 2 for one in offers.markers}
        if min(gaps.values(), default=1) > 0:
            if chart.kind in ("box", "histogram", "area"):
                return series_at(self.reading(None, chart.excluded), at, SLACK * self._scene.em)
            under = {one: [box for box in own if box.gap(Rect(*at, *at)) <= 1] for one, own in offers.bars.items()}
            gaps = {one: -1 / (1 + min(box.width * box.height for box in own)) for one, own in under.items() if own}
            courses = {one: one.points if one.course is None else one.course for one in offers.lines}
            near = reach / 3 if gaps else reach
            gaps |= {one: float(distances_to(own, np.array([at]))[0]) - near for one, own in courses.items()}
        return (
            self._found(chart, offers, min(gaps, key=gaps.__getitem__)) if min(gaps.values(), default=1) <= 0 else None
        )

    def along(self, chart: Chart, stroke: Floats, reach: float, markers: bool) -> Found | None:
        """A whole line if one has that course, and else the stretches of those that it follows."""
        offers = self._offers(chart.horizontal, chart.kind == "bar", chart.excluded)
        passed = [part_of(one, markers_along(stroke, one.points, reach)) for one in offers.markers if markers]
        if (best := max(passed, key=lambda one: len(one.points), default=None)) and len(best.points):
            return self._found(chart, offers, best)
        lines = [
            one for one in offers.lines if one.course is not None and length_of(one.course) < 2 * length_of(stroke)
        ]
        gaps = {one: distances_to(one.course, stroke) for one in lines if one.course is not None}
        best = min(gaps, key=lambda one: gaps[one].mean(), default=None)
        if best and np.percentile(gaps[best], 95) < reach:
            return self._found(chart, offers, best)
        points = spliced([one.course for one in offers.lines if one.course is not None], stroke, reach)
        marks = tuple(Mark(at=point(at), origin="vector") for at in (() if points is None else points))
        return Found(Series(marks=marks, kind="line"), SLACK * self._scene.em) if marks else None

    def under(self, chart: Chart, stroke: Floats, reach: float) -> Found:
        """The markers of any look within reach of the stroke."""
        offers = self._offers(chart.horizontal, chart.kind == "bar", chart.excluded)
        passed = {point(at) for one in offers.markers for at in one.points[distances_to(stroke, one.points) < reach]}
        marks = tuple(Mark(at=at, origin="vector") for at in sorted(passed))
        return Found(Series(marks=marks, kind="scatter"), SLACK * self._scene.em)

    def explanation(self, chart: Chart) -> Explanation:
        """Ink that the interpreter knew for a note, such as a bracket or an arrow, is not left over."""
        ink = [one for one in leftover_ink(self._reference, chart) if not self._is_note(one)]
        own = self._panel_without(())
        keys = [self._label(key) for key in own.plot.keys] if own and own.plot.has_own_legend else []
        left = [one for one in (*unused_keys(keys, chart), *ink) if not within(chart.excluded, one.at)[0]]
        return Explanation(tuple(left), evidence_of(chart, None).issues)

    def reading(self, frame: Chart | None, excluded: tuple[Area, ...]) -> Chart:
        """Paths give the same marks whatever the frame."""
        panel = self._panel_without(excluded)
        return panel.chart if panel else Chart.failed("no chart", "no axes were found")

    def prepare(self, chart: Chart) -> None:
        self._offers(chart.horizontal, chart.kind == "bar", chart.excluded)

    @cached_property
    def labels(self) -> list[Label]:
        return [*map(self._label, self._keys), *(Label(text.text, text.box) for text in self._scene.texts)]

    @cached_property
    def _panels(self) -> list[Panel]:
        return interpret(self._scene, self._caption)

    @cached_property
    def _keys(self) -> list[Key]:
        plots = [panel.plot for panel in self._panels]
        return list(dict.fromkeys(key for plot in plots for keys in (plot.keys, *plot.other_keys) for key in keys))

    @cached_property
    def _area(self) -> Rect:
        own = self._panel_without(())
        return own.area if own else self._place

    @cached_property
    def _reference(self) -> Reference:
        corners = [Shape.rectangle(text.box, Style()).points for text in self._scene.texts]
        keys = [(key.name, key.sample) for key in self._keys]
        return Reference(self._pixels(), self._area, self._scene.em, corners, keys)

    @cached_property
    def _notes(self) -> list[Rect]:
        """Round the ink that the interpreter's own chart leaves, though it had a part for every shape there."""
        own = self.reading(None, ())
        boxes = [box_of(np.array(one.outline)) for one in leftover_ink(self._reference, own)] if own.series else []
        return [box for box in boxes if all(box.gap(Rect(*first, *last)) > 0 for first, last in own.unexplained)]

    def _is_note(self, leftover: Leftover) -> bool:
        return any(box_of(np.array(leftover.outline)).share_in(note) > 0.7 for note in self._notes)

    def _panel(self, excluded: tuple[Area, ...]) -> Panel | None:
        panels = interpret(scene_without(self._scene, excluded), self._caption) if excluded else self._panels
        shares = {one: one.area.share_in(self._place) + self._place.share_in(one.area) for one in panels}
        return max((one for one in panels if shares[one] > 0.7), key=shares.__getitem__, default=None)

    def _offered(self, horizontal: bool, with_bars: bool, excluded: tuple[Area, ...]) -> Offers:
        scene, room = scene_without(self._scene, excluded), around((self._area, self._place))
        furniture = self._panels[0].plot.figure.furniture if self._panels else set()
        others = {*furniture, *(piece for key in self._keys for piece in key.pieces)}
        shapes = [one for one in scene.shapes_in(room.grown(0.5 * scene.em)) if one not in others]
        plot = Plot(Figure(scene), room, scene.em, shapes=shapes, keys=self._keys)
        painted: dict[object, list[Shape]] = {}
        for shape in (one for one in shapes if with_bars and one.is_rectangle and not scene.is_blank(one.style)):
            painted.setdefault(paint_of(shape.style), []).append(shape)
        solids = [own for own in painted.values() if not all(one.symbol for one in own)]
        plot.claim(shape for own in solids for shape in own)
        bars = {Trace("bar", Look(patch=own[0].style), np.zeros((1, 2))): [one.shown for one in own] for own in solids}
        markers = find_markers(plot)
        for way in (1 - int(horizontal), int(horizontal)):
            attach_error_bars(plot, markers, way)
        lines = [one for one in through_markers(find_lines(plot, markers, rules=True), markers) if one.kind == "line"]
        offers = Offers(markers, [one for one in lines if len(one.points) > 1], bars, {})
        return replace(offers, names=keys_for(self._all(offers), self._keys))

    def _all(self, offers: Offers) -> list[Trace]:
        """A line with markers stands for both."""
        joined = {(line.look.marker, line.look.symbol) for line in offers.lines}
        alone = [one for one in offers.markers if (one.look.marker, one.look.symbol) not in joined]
        return [*offers.bars, *offers.lines, *alone]

    def _found(self, chart: Chart, offers: Offers, trace: Trace) -> Found:
        slack, look = SLACK * self._scene.em, trace.look
        named = (
            key for one, key in offers.names.items() if one is trace or (look.marker and one.look[1:3] == look[1:3])
        )
        name = next((key.name for key in named), "")
        if boxes := offers.bars.get(trace):
            marks = tuple(mark.but(origin="vector") for mark in bar_marks(boxes, chart, self._area, 2 * slack))
            width = float(np.median([box.height if chart.horizontal else box.width for box in boxes]))
            return Found(Series(name=name, marks=marks, kind="bar"), 0.4 * width)
        marked = look.marker and (trace.course is None or len(trace.points) <= len(trace.shapes or ()))
        series = trace.series(trace.kind, 0, "vector")
        marks = tuple(mark.but(at=tuple(mark.at)) for mark in series.marks)
        return Found(series.but(name=name, marks=marks, kind="scatter" if marked else "line"), slack)

    @staticmethod
    def _label(key: Key) -> Label:
        return Label(key.name, around(line.box for line in key.lines), key.sample)
