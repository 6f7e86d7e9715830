"""A journal's frame: boxed or open, with ticks inside or on all sides, and axes that cross, stand apart or break."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from exchart.core.axes import Axis
from exchart.core.record import Floats, Move
from exchart.core.words import Role
from exchart.synth.chance import often, pick
from exchart.synth.drawing import NO_GROUP
from exchart.synth.journal.plan import Plan
from exchart.synth.journal.rulers import minor_values
from exchart.synth.mpl.canvas import Box, Canvas, Paint
from exchart.synth.mpl.frame import Frame, Side, axis_of, thinned
from exchart.synth.spec import Colour, Ruler

# Half of a break's gap, as a share of its axis.
HALF_BREAK = 0.018


class JournalFrame(Frame):
    """An axis that is `bare` has strokes but no labels: it shares those of another panel.

    A `tight` plot reaches the right of its room, and its last label hangs over the next panel's.
    """

    def __init__(
        self, canvas: Canvas, rng: Generator, plan: Plan, room: Box, bare: tuple[bool, bool], tight: bool = False
    ) -> None:
        self.plan, self.bare, self.room, size = plan, bare, room, canvas.style.font_size
        inner, self.tight = replace(room), tight
        if plan.second:
            inner.right -= max(canvas.width(label, size) for label in plan.second.labels) + 2.2 * size
        inner.top += 2.8 * size * bool(plan.top)
        super().__init__(canvas, rng, plan.data, inner)
        plot = self.plot
        self.y2 = self.far_axis(plan.second, (plot.right, plot.bottom), (plot.right, plot.top), plan.second_title)
        self.x2 = self.far_axis(plan.top, (plot.left, plot.top), (plot.right, plot.top), "")
        self.gap -= self.apart
        shifts = [out * self.apart for out in self.outwards()]
        for index, (axis, other) in enumerate(((self.x, self.y), (self.y, self.x))):
            if self.crossing and other.scale == "linear" and 0.1 < other.share_of(0) < 0.9 and not any(bare):
                shifts[index] = np.subtract(other.pixel_of(0), axis.start) * abs(self.outwards()[index])
        self.x, self.y = (axis.moved(Move.of(target=to)) for axis, to in zip((self.x, self.y), shifts, strict=True))

    def far_axis(
        self, ruler: Ruler | None, start: tuple[float, float], end: tuple[float, float], title: str
    ) -> Axis | None:
        if ruler is None:
            return None
        room = self.widest(ruler) * 1.3 if start[1] == end[1] else self.size * 1.2
        return axis_of(thinned(ruler, math.ceil(room * len(ruler.ticks) / math.dist(start, end))), start, end, title)

    def choose(self, x: Ruler, y: Ruler) -> None:
        rng, style = self.rng, self.canvas.style
        self.x_on_top, self.y_on_right = False, not self.plan.second and often(rng, 0.04)
        tinted = style.panel != style.paper
        self.boxed = not tinted and often(rng, 0.45)
        self.mirrored = self.boxed and often(rng, 0.45)
        length = self.size * rng.uniform(0.2, 0.7)
        inward = 6 if self.mirrored else 0 if tinted else 1.5
        stroke = pick(rng, [(0, length), (length, 0), (length, length), (0, 0)], [5, inward, 0.4, 0.3])
        self.apart = self.size * rng.uniform(0.3, 1) * (not self.boxed and not tinted and often(rng, 0.17))
        self.crossing = not self.boxed and not tinted and not self.apart and often(rng, 0.8)
        grid, minor = tinted or often(rng, 0.22), pick(rng, [0, 2, 4, 5, 10], [60, 20, 5, 12, 3]) * (not tinted)
        self.sides = [
            Side(
                stroke if ruler.scale != "category" or often(rng, 0.7) else (0, 0),
                ruler.scale == "category" and min(ruler.first, ruler.last) == -0.5 and often(rng, 0.4),
                grid and (tinted or ruler is y or often(rng, 0.6)),
                tinted and ruler.scale == "linear",
                0 if ruler.scale == "category" else 2 * often(rng, 0.85) if ruler.scale == "log" else minor,
                not tinted,
            )
            for ruler in (x, y)
        ]
        self.gap = stroke[1] + self.size * rng.uniform(0.1, 0.7) + self.apart
        # The right side may have the left side's labels again.
        self.repeated = (
            self.mirrored and not (self.y_on_right or self.plan.second) and y.scale != "category" and often(rng, 0.1)
        )
        self.plot.right -= self.repeated * (self.canvas.width("\n".join(y.labels), self.size) + self.gap)
        self.title_size, self.title_bold = self.size * rng.uniform(0.95, 1.3), often(rng, 0.3)
        self.level_y_title, self.bold = often(rng, 0.04), False
        self.pen = Paint(None, style.ink, style.line_width * rng.uniform(0.6, 1.4))
        self.arrows = style.busy and not (self.boxed or tinted) and often(rng, 0.12)
        # As on a data sheet, with a dark line at every tick.
        self.ruled = style.busy and not tinted and x.scale != "category" and often(rng, 0.06)
        if self.ruled:
            self.sides = [
                replace(side, grid=True, minor_grid=ruler.scale == "log" or often(rng, 0.5))
                for side, ruler in zip(self.sides, (x, y), strict=True)
            ]

    def make_room(self, x: Ruler, y: Ruler, x_title: str, y_title: str) -> tuple[Ruler, Ruler]:
        before = replace(self.plot)
        if self.canvas.style.busy and x.scale == "category" and len(x.ticks) > 2 and often(self.rng, 0.3):
            # Authors choose the largest text that fits, so that little more than a space parts the names.
            snug = (self.plot.width - 5 * self.size) / len(x.ticks) / (self.widest(x) + 0.2 * self.size)
            self.size *= float(np.clip(snug, 0.75, 1.3))
        rulers = super().make_room(x, y, x_title, y_title)
        if self.bare[0]:
            self.plot.bottom = before.bottom - 2
        if self.bare[1] and not self.y_on_right:
            self.plot.left = before.left + 2
        if self.tight and not self.y_on_right:
            self.plot.right = before.right - 2
        return rulers

    def draw_titles(self, room: Box, x: Ruler, y: Ruler) -> None:
        self.x, self.y = (
            axis.but(title="") if bare else axis for axis, bare in zip((self.x, self.y), self.bare, strict=True)
        )
        title, plot = self.y.title, self.plot
        zeros = [axis.share_of(0) if axis.scale == "linear" else 0 for axis in (self.x, self.y)]
        if self.crossing and all(0.1 < zero < 0.9 for zero in zeros) and often(self.rng, 0.7):
            # The titles follow axes that cross.
            middle, near = self.at(*zeros), self.gap + 2 * self.size
            at = (plot.right, middle[1] + near * pick(self.rng, [-0.5, 1]))
            self.canvas.text(self.x.title, at, self.size, Role.X_TITLE, (1, 0.5)) if self.x.title else None
            at = (middle[0] + self.size, plot.top)
            self.canvas.text(title, at, self.size, Role.Y_TITLE, (0, 0.5)) if title else None
            return
        stacked = title and not self.level_y_title and not self.y_on_right and often(self.rng, 0.03)
        if stacked:
            # One letter under the other, which is not read as a title.
            self.canvas.text(
                "\n".join(title[:7].replace(" ", "")), (room.left + self.size / 2, self.plot.centre[1]), self.size
            )
            self.y = self.y.but(title="")
        super().draw_titles(
            room, *(replace(one, multiplier="") if bare else one for one, bare in zip((x, y), self.bare, strict=True))
        )

    @property
    def position(self) -> Axis:
        return self.y if self.data.horizontal else self.x

    @property
    def value(self) -> Axis:
        return self.x if self.data.horizontal else self.y

    def at(self, along: ArrayLike, up: ArrayLike) -> Floats:
        """Pixels from shares of the position axis and of the value axis."""
        xs, ys = np.broadcast_arrays(*((up, along) if self.data.horizontal else (along, up)))
        return np.stack([self.plot.left + xs * self.plot.width, self.plot.bottom - ys * self.plot.height], axis=-1)

    def slots(self, places: ArrayLike) -> Floats:
        """The shares of categories, or of places between them."""
        return np.array([self.position.share_of(place) for place in np.ravel(places)])

    def clear_of_breaks(self, shares: Floats, axis: Axis) -> Floats:
        if not axis.break_at:
            return shares
        beside = shares - (middle := axis.share_at(axis.break_at))
        return np.asarray(middle + np.where(beside < 0, -1, 1) * np.maximum(abs(beside), 2.2 * HALF_BREAK))

    def stations(self, axis: Axis, side: Side, parts: int = 1) -> list[Floats]:
        values = [tick.value or 0 for tick in axis.ticks]
        if parts == 1 or side.between or len(values) < 2 or axis.beyond:
            return super().stations(axis, side)
        minor = minor_values(values, axis.scale == "log", parts)
        return [np.array(axis.pixel_of(value)) for value in minor if 0 <= axis.share_of(value) <= 1]

    def grid_pen(self) -> Paint:
        """Dots may be as dark as the data."""
        style, rng = self.canvas.style, self.rng
        if self.ruled:
            return Paint(None, style.ink, style.line_width * rng.uniform(0.3, 0.7))
        if style.panel == style.paper and often(rng, 0.4):
            return Paint(None, style.ink, rng.uniform(0.5, 1.2), dashes=(rng.uniform(1, 2), rng.uniform(2, 6)))
        return super().grid_pen()

    def draw_axes(self, second_colour: Colour | None = None) -> None:
        canvas, plot = self.canvas, self.plot
        if self.boxed:
            canvas.polygon(plot.corners, self.pen)
        short = self.apart and often(self.rng, 0.6)
        depths = (plot.height, plot.width)
        for axis, far, side, out, depth in zip(
            (self.x, self.y), (self.x2, self.y2), self.sides, self.outwards(), depths, strict=True
        ):
            if side.line and not self.boxed:
                canvas.line([axis.ticks[0].at, axis.ticks[-1].at] if short else [axis.start, axis.end], self.pen)
            self.draw_strokes(axis, side, out)
            if self.arrows and axis.scale != "category" and not short:
                self.draw_arrowhead(axis, out)
            if far:
                canvas.line([far.start, far.end], self.pen) if side.line else None
                self.draw_strokes(far, replace(side, between=False), -out)
            elif self.mirrored:
                self.draw_strokes(axis.moved(Move.of(target=-out * depth)), side, -out)
            if axis.break_at:
                self.draw_break(np.array(axis.break_at), out, depth)
        self.x, self.y = (
            axis.but(ticks=()) if bare else axis for axis, bare in zip((self.x, self.y), self.bare, strict=True)
        )
        if plot.left + 1 < self.y.start[0] < plot.right - 1 and self.x.start[1] < plot.bottom - 1:
            # Where the axes cross, a zero would be struck through.
            self.x, self.y = (axis.but(ticks=tuple(t for t in axis.ticks if t.value)) for axis in (self.x, self.y))
        self.draw_labels()
        self.draw_far_labels(second_colour)

    def draw_strokes(self, axis: Axis, side: Side, out: Floats) -> None:
        for parts, length in ((1, 1), (side.minor_ticks, 0.55)):
            for at in self.stations(axis, side, parts) if parts and any(side.stroke) else []:
                self.canvas.line(at + np.outer([-side.stroke[0], side.stroke[1]], out) * length, self.pen)

    def draw_arrowhead(self, axis: Axis, out: Floats) -> None:
        ahead = np.subtract(axis.end, axis.start) / math.dist(axis.end, axis.start)
        length, half = self.size * self.rng.uniform(0.5, 1.1), self.size * self.rng.uniform(0.18, 0.35)
        corners = axis.end + np.array([out * half, ahead * length, -out * half]) - ahead * length / 2
        self.canvas.polygon(corners, Paint(self.pen.edge))

    def draw_break(self, at: Floats, out: Floats, depth: float) -> None:
        along = abs(out[::-1]) * max(
            2, HALF_BREAK * (self.plot.width + self.plot.height - depth) * self.rng.uniform(0.4, 1)
        )
        reach, slant = (
            out * self.size * self.rng.uniform(0.25, 0.6),
            along * self.rng.uniform(0, 1.2) * often(self.rng, 0.7),
        )
        inner = -out * (depth + 3) if often(self.rng, 0.6) else -reach
        self.canvas.polygon(
            at + np.array([reach - along, reach + along, inner + along, inner - along]), Paint(self.canvas.style.paper)
        )
        for side in (-1, 1) if often(self.rng, 0.8) else ():
            self.canvas.line(at + side * along + np.array([-reach - slant, reach + slant]), self.pen)
        self.canvas.note("break", NO_GROUP, at)

    def draw_far_labels(self, colour: Colour | None) -> None:
        canvas, size = self.canvas, self.size
        if self.y2:
            align = (0.5, 0) if self.upright_y else (0, 0.5)
            for tick in self.y2.ticks:
                at, angle = np.add(tick.at, (self.gap, 0)), -math.pi / 2 * self.upright_y
                canvas.text(tick.text, at, size, Role.Y_TICK, align, angle=angle, anchor=tick.at, colour=colour)
            turn, at = pick(self.rng, [-1, 1]), np.array([self.room.right - size / 2, self.plot.centre[1]])
            canvas.text(self.y2.title, at, size, Role.Y_TITLE, angle=turn * math.pi / 2, colour=colour)
        elif self.repeated:
            for tick in self.y.ticks:
                at = (self.plot.right, tick.at[1])
                canvas.text(tick.text, np.add(at, (self.gap, 0)), size, Role.Y_TICK, (0, 0.5), anchor=at)
        if self.x2:
            for tick in self.x2.ticks:
                canvas.text(tick.text, np.subtract(tick.at, (0, self.gap)), size, Role.X_TICK, (0.5, 1), anchor=tick.at)
            canvas.text("T (°C)", (self.plot.centre[0], self.room.top), size, Role.X_TITLE, (0.5, 0))
