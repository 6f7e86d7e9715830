"""A Cartesian frame: its layout, panel, grid, axis lines, ticks, labels and titles."""

import math
import textwrap
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from exchart.core.axes import Axis, Tick
from exchart.core.record import Floats, Move, Point, point
from exchart.core.words import Role
from exchart.synth.chance import often, pick
from exchart.synth.mpl.canvas import LINE_SPACING, Box, Canvas, Paint
from exchart.synth.spec import Data, Ruler
from exchart.synth.style import mix


def category_ruler(rng: Generator, data: Data) -> Ruler:
    count = len(data.categories)
    margin = (
        pick(rng, [0.5, 0.6, 1], [7, 2, 1])
        if data.kind in ("bar", "box", "scatter")
        else pick(rng, [0.5, 0, 0.6, 0.05 * count], [4, 4, 1.5, 1.5])
    )
    first, last = -margin, count - 1 + margin
    if data.horizontal and often(rng, 0.6):
        first, last = last, first
    return Ruler(first, last, tuple(map(float, range(count))), data.categories, "category")


def thinned(ruler: Ruler, every: int) -> Ruler:
    every = max(1, min(every, len(ruler.ticks) - 1))
    return replace(ruler, ticks=ruler.ticks[::every], labels=ruler.labels[::every])


def axis_of(ruler: Ruler, start: Point, end: Point, title: str = "") -> Axis:
    axis = Axis(
        scale=ruler.scale,
        start=start,
        end=end,
        start_value=ruler.first,
        end_value=ruler.last,
        title=title,
        unit=ruler.unit,
        suffix_factor=ruler.suffix_factor,
    )
    if ruler.beyond:
        axis = axis.but(break_at=axis.pixel_at(ruler.break_share), beyond=axis_of(ruler.beyond, start, end))
    ticks = (
        Tick(at=axis.pixel_of(value), text=text, value=value)
        for value, text in zip(ruler.ticks, ruler.labels, strict=True)
    )
    return axis.but(ticks=tuple(ticks))


@dataclass(frozen=True)
class Side:
    """How one axis is dressed."""

    stroke: Point  # how far a tick's stroke reaches into the plot, and out of it
    between: bool  # strokes and gridlines part the categories instead of marking them
    grid: bool
    minor_grid: bool
    minor_ticks: int
    line: bool


class Frame:
    def __init__(self, canvas: Canvas, rng: Generator, data: Data, room: Box) -> None:
        self.canvas, self.rng, self.data, self.size = canvas, rng, data, canvas.style.font_size
        assert data.value_ruler
        rulers = [data.x_ruler or category_ruler(rng, data), data.value_ruler]
        titles = [data.x_title, data.value_title]
        (x, y), (x_title, y_title) = rulers[:: -1 if data.horizontal else 1], titles[:: -1 if data.horizontal else 1]
        if canvas.style.print_values and data.kind != "scatter" and often(rng, 0.25):
            # The printed values are the only scale.
            bare = replace(data.value_ruler, ticks=(), labels=(), multiplier="")
            x, y = (bare, y) if data.horizontal else (x, bare)
        self.plot = replace(room)
        self.choose(x, y)
        x, y = self.make_room(x, y, x_title, y_title)
        plot = self.plot
        if plot.width < 6 * self.size or plot.height < 5 * self.size:
            raise NoRoomError
        x_level, y_level = plot.top if self.x_on_top else plot.bottom, plot.right if self.y_on_right else plot.left
        self.x = axis_of(x, (plot.left, x_level), (plot.right, x_level), x_title)
        self.y = axis_of(y, (y_level, plot.bottom), (y_level, plot.top), y_title)
        self.draw_panel()
        self.draw_titles(room, x, y)

    def choose(self, x: Ruler, y: Ruler) -> None:
        """Where the axes lie, and how they are dressed."""
        rng, data = self.rng, self.data
        self.x_on_top, self.y_on_right = often(rng, 0.1 if data.horizontal else 0.01), often(rng, 0.04)
        length = self.size * rng.uniform(0.2, 0.6)
        stroke = pick(rng, [(0, length), (0, 0), (length, 0), (length, length)], [50, 38, 9, 3])
        minor_grid, minor_ticks = often(rng, 0.2), pick(rng, [0, 2, 5], [88, 6, 6])
        self.sides = [
            self.dress(ruler, stroke, minor_grid, minor_ticks, across) for ruler, across in ((x, True), (y, False))
        ]
        self.gap = stroke[1] + self.size * rng.uniform(0.15, 0.8)
        self.title_size, self.title_bold = self.size * rng.uniform(1, 1.3), often(rng, 0.3)
        self.level_y_title, self.bold = often(rng, 0.13), often(rng, 0.05)

    def dress(self, ruler: Ruler, stroke: Point, minor_grid: bool, minor_ticks: int, across: bool) -> Side:
        rng, stroke = self.rng, (0, 0) if often(self.rng, 0.15) else stroke
        if ruler.scale == "category":
            return Side(
                stroke,
                min(ruler.first, ruler.last) == -0.5 and often(rng, 0.6),
                often(rng, 0.4),
                False,
                0,
                often(rng, 0.8),
            )
        grid = often(rng, 0.55 if across and not self.data.horizontal else 0.75)
        return Side(stroke, False, grid, minor_grid and grid, minor_ticks, often(rng, 0.55 if grid else 0.92))

    def widest(self, ruler: Ruler) -> float:
        return max((self.canvas.width(label, self.size, self.bold) for label in ruler.labels), default=0)

    def make_room(self, x: Ruler, y: Ruler, x_title: str, y_title: str) -> tuple[Ruler, Ruler]:
        """Shrink the plot for the labels, which are wrapped, turned or thinned until they fit."""
        plot, size, rng = self.plot, self.size, self.rng
        title_room = self.title_size * rng.uniform(1.3, 2.2)
        if y.scale == "category" and len(y.ticks) * 3 * size < plot.height and often(rng, 0.3):
            y = replace(y, labels=tuple(textwrap.fill(label, 10, break_long_words=False) for label in y.labels))
        self.upright_y = (
            y.scale == "linear"
            and self.widest(y) * 1.6 * len(y.ticks) < plot.height
            and often(rng, 0.07 * self.canvas.style.oddity)
        )
        beside = (
            (size if self.upright_y else self.widest(y))
            + self.gap
            + title_room * bool(y_title and not self.level_y_title)
            + (more := self.title_size * LINE_SPACING * y_title.count("\n")) * (not self.level_y_title)
        )
        plot.top += size * 0.6 + title_room * bool(y.multiplier or (y_title and self.level_y_title))
        plot.top += more * self.level_y_title
        overhang = size / 2 if x.scale == "category" and x.first else self.widest(x) / 2
        plot.left += overhang if self.y_on_right else beside
        plot.right -= beside if self.y_on_right else overhang
        pitch = plot.width / max(len(x.ticks), 1) - size * rng.uniform(0, 0.3)
        self.angle = 0.0
        if self.widest(x) > pitch or ((x.scale == "category" or self.canvas.style.busy) and often(rng, 0.14)):
            wrapped = replace(
                x,
                labels=tuple(
                    textwrap.fill(label, max(4, int(pitch / size * 1.7)), break_long_words=False) for label in x.labels
                ),
            )
            if self.widest(wrapped) < pitch < self.widest(x) and often(rng, 0.6):
                x = wrapped
            elif self.widest(x) < 5 * size and often(rng, 0.3 if x.scale == "category" else 0.7):
                x = thinned(x, math.ceil(self.widest(x) * 1.1 / max(pitch, 1)))
            else:
                self.angle = math.radians(
                    pick(rng, [-45, -90, -30, rng.uniform(-65, -15), 45, 90], [40, 20, 12, 18, 6, 4])
                )
                x = thinned(x, math.ceil(size * 1.05 / max(pitch + size * 0.15, 1) / abs(math.sin(self.angle))))
        lines = max((label.count("\n") for label in x.labels), default=0)
        under = abs(math.sin(self.angle)) * self.widest(x) + abs(math.cos(self.angle)) * size * (
            1 + LINE_SPACING * lines
        )
        under += self.gap + title_room * bool(x_title or x.multiplier)
        plot.top += under * self.x_on_top
        plot.bottom -= size / 2 if self.x_on_top else under
        if often(rng, 0.6):
            plot.left, plot.top, plot.right, plot.bottom = (
                round(v) + 0.5 for v in (plot.left, plot.top, plot.right, plot.bottom)
            )
        return x, thinned(y, math.ceil(size * 1.1 * len(y.ticks) / max(plot.height, 1)))

    def pixels(self, places: ArrayLike, values: ArrayLike) -> Floats:
        """Where values lie, at these places along the other axis."""
        xs, ys = np.broadcast_arrays(*((values, places) if self.data.horizontal else (places, values)))
        return np.array([(self.x.pixel_of(x)[0], self.y.pixel_of(y)[1]) for x, y in zip(xs.flat, ys.flat, strict=True)])

    def stations(self, axis: Axis, side: Side, parts: int = 1) -> list[Floats]:
        """Where strokes and gridlines are, with `parts` of them to each tick."""
        values = np.array([tick.value for tick in axis.ticks], float)
        if side.between:
            values = np.arange(len(self.data.categories) + 1) - 0.5
        elif parts > 1 and axis.scale == "log":
            values = np.outer(values, np.arange(1, 10)).ravel()
        elif parts > 1 and len(values) > 1:
            values = values[0] + (values[1] - values[0]) / parts * np.arange(-parts, parts * len(values))
        return [np.array(axis.pixel_of(value)) for value in values if -1e-6 <= axis.share_of(value) <= 1 + 1e-6]

    def outwards(self) -> list[Floats]:
        return [np.array([0.0, -1 if self.x_on_top else 1]), np.array([1.0 if self.y_on_right else -1, 0])]

    def draw_panel(self) -> None:
        canvas, style, rng, plot = self.canvas, self.canvas.style, self.rng, self.plot
        canvas.polygon(plot.corners, Paint(style.panel))
        if often(rng, 0.07):
            edges = [at[0] for at in self.stations(self.x, replace(self.sides[0], between=self.x.scale == "category"))]
            for left, right in zip(edges[::2], edges[1::2], strict=False):
                canvas.polygon(
                    Box(left, plot.top, right, plot.bottom).corners, Paint(mix(style.panel, style.ink, 0.04))
                )
        grid = self.grid_pen()
        for axis, side, out, depth in zip(
            (self.x, self.y), self.sides, self.outwards(), (plot.height, plot.width), strict=True
        ):
            for at in self.stations(axis, side, 2) if side.minor_grid else []:
                canvas.line([at, at - out * depth], replace(grid, width=grid.width * 0.55))
            for at in self.stations(axis, side) if side.grid else []:
                canvas.line([at, at - out * depth], grid)

    def grid_pen(self) -> Paint:
        width, dashes = pick(self.rng, [0.6, 0.8, 1, 1, 1.5]), pick(self.rng, [(), (3, 2), (1, 2)], [8, 1.3, 1])
        return Paint(None, self.canvas.style.grid, width, dashes=dashes)

    def draw_axes(self) -> None:
        """Drawn after the marks, as they lie over the bars' feet."""
        canvas, style, rng, plot = self.canvas, self.canvas.style, self.rng, self.plot
        pen = Paint(None, pick(rng, [style.ink, mix(style.ink, style.paper, 0.6)]), pick(rng, [0.8, 1, 1, 1.3, 2]))
        boxed = often(rng, 0.25)
        if boxed:
            canvas.polygon(plot.corners, pen)
        mirrored, at_zero = boxed and often(rng, 0.25), often(rng, 0.4)
        for axis, other, side, out, depth in zip(
            (self.x, self.y), (self.y, self.x), self.sides, self.outwards(), (plot.height, plot.width), strict=True
        ):
            crossing = at_zero and other.scale == "linear" and 0 < other.share_of(0) < 1
            shift = np.subtract(other.pixel_of(0), axis.start) * abs(out) if crossing else np.zeros(2)
            if side.line:
                canvas.line(np.array([axis.start, axis.end]) + shift, pen)
            for parts, length in ((1, 1), (side.minor_ticks or 2 * (axis.scale == "log"), 0.55)):
                for at in self.stations(axis, side, parts) if parts and any(side.stroke) else []:
                    stroke = np.outer([-side.stroke[0], side.stroke[1]], out) * length
                    canvas.line(at + shift + stroke, pen)
                    if mirrored:
                        canvas.line(at - out * depth - stroke, pen)
            if crossing and axis.scale == "category" and often(rng, 0.5):
                # As in spreadsheets, the labels follow the axis in among the marks.
                shifted = axis.moved(Move.of(target=shift))
                self.x, self.y = (shifted, self.y) if axis is self.x else (self.x, shifted)
        self.draw_labels()

    def draw_labels(self) -> None:
        canvas, size, (down, aside) = self.canvas, self.size, self.outwards()
        centred, level = often(self.rng, 0.2), self.rng.uniform(0.42, 0.6)
        for tick in self.x.ticks:
            at, align = tick.at + down * self.gap, (0.5, float(self.x_on_top))
            if self.angle and centred:
                reach = abs(math.sin(self.angle)) * canvas.width(tick.text, size) + abs(math.cos(self.angle)) * size
                at, align = at + down * reach / 2, (0.5, 0.5)
            elif self.angle:
                at, align = (
                    at + down * size * 0.4 * math.cos(self.angle),
                    (float((self.angle < 0) != self.x_on_top), level),
                )
            canvas.text(tick.text, at, size, Role.X_TICK, align, angle=self.angle, anchor=tick.at, bold=self.bold)
        # As in newspapers, the labels may stand on their gridlines.
        lifted = canvas.style.oddity > 1 and self.sides[1].grid and self.y.scale != "category" and often(self.rng, 0.06)
        level = 1.1 if lifted else level
        for tick in self.y.ticks:
            align = (0.5, float(not self.y_on_right)) if self.upright_y else (float(not self.y_on_right), level)
            canvas.text(
                tick.text,
                tick.at + aside * (-canvas.width(tick.text, size) if lifted else self.gap),
                size,
                Role.Y_TICK,
                align,
                angle=-math.pi / 2 * self.upright_y,
                anchor=tick.at,
                bold=self.bold,
            )

    def draw_titles(self, room: Box, x: Ruler, y: Ruler) -> None:
        canvas, plot, size, bold = self.canvas, self.plot, self.title_size, self.title_bold
        edge, align = (room.top, 0) if self.x_on_top else (room.bottom, 1)
        if self.x.title:
            canvas.text(self.x.title, (plot.centre[0], edge), size, Role.X_TITLE, (0.5, align), bold=bold)
        if self.y.title and self.level_y_title and not y.multiplier:
            at = point((self.y.end[0], plot.top - self.size * 0.9))
            canvas.text(self.y.title, at, size, Role.Y_TITLE, (0.8 if self.y_on_right else 0.2, 1), bold=bold)
        elif self.y.title and not self.level_y_title:
            at = (room.right if self.y_on_right else room.left, plot.centre[1])
            canvas.text(
                self.y.title, at, size, Role.Y_TITLE, (0.5, float(self.y_on_right)), angle=-math.pi / 2, bold=bold
            )
        if x.multiplier:
            canvas.text(x.multiplier, (plot.right, edge), self.size, Role.MULTIPLIER, (1, align))
        if y.multiplier:
            canvas.text(
                y.multiplier,
                (self.y.end[0], plot.top - self.size * 0.3),
                self.size,
                Role.MULTIPLIER,
                (float(self.y_on_right), 1),
            )


class NoRoomError(Exception):
    """The text leaves too little of the picture for the chart."""
