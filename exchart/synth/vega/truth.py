"""What is true of the picture, read from Vega's scene graph."""

import math
from collections import defaultdict
from itertools import groupby

import numpy as np

from exchart.core.axes import Axis, Polar, Tick
from exchart.core.chart import Chart, Mark, Series
from exchart.core.record import Point, point
from exchart.core.words import Role, Word
from exchart.synth.drawing import Shape
from exchart.synth.spec import Data, Font
from exchart.synth.vega.channels import Channel
from exchart.synth.vega.plan import Plan
from exchart.synth.vega.scene import Item, around

MarkId = tuple[int, int]


class Truth:
    def __init__(self, items: list[Item], plan: Plan, data: Data, font: Font) -> None:
        self.plan, self.data, self.font = plan, data, font
        self.items: dict[str, list[Item]] = defaultdict(list)
        for item in items:
            self.items[item.layer or item.kind].append(item)
        self.words: list[Word] = []
        self.shapes: list[Shape] = []
        self.marks: dict[MarkId, Mark] = {}
        # What a printed value points at, where that is not its mark.
        self.middles: dict[MarkId, Point] = {}

        self._read_bars()
        self._read_points()
        polar = self._read_wedges()
        x = self._read_axis(plan.x, across=True) if plan.x else None
        y = self._read_axis(plan.y, across=False) if plan.y else None
        self._read_text()
        series = tuple(
            Series(name=name, marks=tuple(mark for (one, _), mark in sorted(self.marks.items()) if one == index))
            for index, name in enumerate(data.names)
        )
        self.chart = Chart(
            kind=data.kind,
            title=data.title,
            x=x,
            y=y,
            polar=polar,
            horizontal=data.horizontal,
            categories=data.categories,
            series=series,
        )

    def _read_bars(self) -> None:
        rows = {row["id"]: row for row in self.plan.rows}
        ruler = self.plan.x if self.data.horizontal else self.plan.y
        for item in self.items["bars"]:
            assert ruler
            row, (series, index) = rows[item.fields["description"]], item.mark_id
            (left, top), width, height = item.at, item.fields["width"], item.fields["height"]
            right, bottom = left + width, top + height
            if self.data.horizontal:
                corners = np.array([(left, top), (left, bottom), (right, bottom), (right, top)])
            else:
                corners = np.array([(left, bottom), (right, bottom), (right, top), (left, top)])
            if ruler.share_of(row["end"]) < ruler.share_of(row["base"]):
                corners = corners[::-1]
            base = point(corners[:2].mean(0)) if row["end"] != row["value"] else None
            self.marks[series, index] = Mark(at=point(corners[2:].mean(0)), base=base, category=index)
            if row["value"]:
                self.shapes.append(Shape("bar", index if self.plan.by_category else series, corners))
            if self.data.stacked:
                self.middles[series, index] = point(corners.mean(0))

    def _read_points(self) -> None:
        for item in self.items["lines"] + self.items["points"]:
            self.marks[item.mark_id] = Mark(at=item.at, category=item.mark_id[1] if self.data.categories else None)
        # Index less position stays the same until a line has a gap.
        vertices = enumerate(sorted(self.items["lines"], key=lambda item: item.mark_id))
        for (series, _), run in groupby(vertices, lambda pair: (pair[1].mark_id[0], pair[1].mark_id[1] - pair[0])):
            if len(path := [item.at for _, item in run]) > 1:
                self.shapes.append(Shape("stroke", series, np.array(path)))

    def _read_wedges(self) -> Polar | None:
        polar = None
        for item in self.items["wedges"]:
            first, last = sorted((item.fields["startAngle"], item.fields["endAngle"]))
            hole, radius, index = item.fields["innerRadius"], item.fields["outerRadius"], item.mark_id[1]
            angles = np.linspace(first, last, 3 + int(math.degrees(last - first) / 3))
            rim, inside = ([around(item.at, reach, angle) for angle in angles] for reach in (radius, hole))
            self.shapes.append(Shape("wedge", index, np.array([inside[0], *rim, *inside[::-1]])))
            self.marks[item.mark_id] = Mark(at=rim[-1], base=rim[0], category=index)
            self.middles[item.mark_id] = around(item.at, (hole + radius) / 2, (first + last) / 2)
            polar = Polar(centre=item.at, radius=radius)
        return polar

    def _read_axis(self, channel: Channel, across: bool) -> Axis:
        sides = ("top", "bottom") if across else ("left", "right")
        strokes, labels, titles = (
            [item for item in self.items[f"axis-{part}"] if item.orient in sides] for part in ("tick", "label", "title")
        )
        frame = self.items["frame"][0]
        left, top = frame.at
        x, y = strokes[0].at
        # The ends follow the scale, as the marks do, while ticks are where they were drawn.
        start, end = ((left, y), (left + channel.length, y)) if across else ((x, top + channel.length), (x, top))
        ruler = self.data.value_ruler if across == self.data.horizontal else self.data.x_ruler
        axis = Axis(
            scale=ruler.scale if ruler else "category",
            start=start,
            end=end,
            start_value=channel.first,
            end_value=channel.last,
            title=channel.encoding["axis"]["title"] or "",
            unit=ruler.unit if ruler else "",
            suffix_factor=ruler.suffix_factor if ruler else 1,
        )
        ticks = []
        for value, text in channel.labels.items():
            wanted = axis.pixel_of(value)
            index = int(np.argmin([math.dist(stroke.at, wanted) for stroke in strokes]))
            ticks.append(Tick(at=strokes[index].at, text=text, value=value))
            self.words += labels[index].words(Role.X_TICK if across else Role.Y_TICK, self.font, strokes[index].at)
        for title in titles:
            self.words += title.words(Role.X_TITLE if across else Role.Y_TITLE, self.font)
        return axis.but(ticks=tuple(ticks))

    def _read_text(self) -> None:
        names = self.data.categories if self.plan.by_category else self.data.names
        for key, label in zip(self.items["legend-symbol"], self.items["legend-label"], strict=True):
            self.shapes.append(Shape("key", names.index(label.fields["text"]), np.array([key.at])))
            self.words += label.words(Role.LEGEND, self.font, key.at)
        for name, role in (("legend-title", Role.OTHER), ("title-text", Role.TITLE)):
            for item in self.items[name]:
                self.words += item.words(role, self.font)
        for item in self.items["values"]:
            self.words += item.words(Role.VALUE, self.font, self.middles.get(item.mark_id, self.marks[item.mark_id].at))
