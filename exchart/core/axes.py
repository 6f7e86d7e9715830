"""Axes: the map between pixels and values."""

import math
from typing import Self

import numpy as np
from pydantic import model_validator

from exchart.core.perspective import View, flat, pictured, view_after
from exchart.core.record import Move, Point, Record
from exchart.core.scales import PLAIN, Spacing, Stops
from exchart.core.scales import Scale as Scale


class Tick(Record):
    at: Point
    text: str
    value: float | None = None


class Axis(Record):
    """A straight axis through two pixels of known value, in any direction.

    Dates are days since 1970-01-01, and categories are indices into `Chart.categories`.
    """

    scale: Scale = "linear"
    start: Point
    end: Point
    start_value: float
    end_value: float
    ticks: tuple[Tick, ...] = ()
    title: str = ""
    unit: str = ""
    # What the ticks' suffix stands for: 1000 on an axis of `20k`. Values already include it.
    suffix_factor: float = 1
    # A broken axis is another one from this pixel on, going the way from `start` to `end`.
    break_at: Point | None = None
    beyond: "Axis | None" = None
    # What the scale needs besides its name: see `Spacing`.
    constants: tuple[float, ...] = ()
    stops: Stops = ()
    # In a photograph taken from the side, the way from its pixels to the flat sheet, on which the axis is measured.
    view: View | None = None

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if self.view and not 0 < abs(np.linalg.det(self.view)) < math.inf:
            raise ValueError("its view flattens the picture to a line")
        if self.view and self.scale != "category" and math.dist(self._flat(self.start), self._flat(self.end)) < 1e-9:
            raise ValueError("its view leaves it no length")
        if self.scale not in PLAIN:
            spacing, ends = self.spacing, (self.start_value, self.end_value)
            if spacing.fault:
                raise ValueError(f"a {self.scale} scale needs {spacing.fault}")
            if not all(map(spacing.holds, ends)) or spacing.even(ends[0]) == spacing.even(ends[1]):
                raise ValueError(f"a {self.scale} scale cannot run from {ends[0]:g} to {ends[1]:g}")
        return self

    @property
    def spacing(self) -> Spacing:
        sign = (math.copysign(1, self.start_value),)
        return Spacing(self.scale, sign if self.scale == "log" else self.constants, self.stops)

    @property
    def is_plain(self) -> bool:
        """Whether two pixels, their values and one of the usual scales say all about it."""
        return self.scale in PLAIN and not self.view

    @property
    def parts(self) -> "list[Axis]":
        """This axis, and those beyond each break."""
        return [self, *self.beyond.parts] if self.beyond else [self]

    def share_at(self, pixel: Point) -> float:
        """How far the pixel lies along the axis: 0 level with `start`, 1 level with `end`."""
        start, end = self.start, self.end
        if self.view:
            start, end, pixel = map(self._flat, (start, end, pixel))
        dx, dy = end[0] - start[0], end[1] - start[1]
        return ((pixel[0] - start[0]) * dx + (pixel[1] - start[1]) * dy) / (dx * dx + dy * dy)

    def past_break(self, share: float) -> "Axis | None":
        """The axis that holds at this share, if it is not this one."""
        return self.beyond if self.break_at and share > self.share_at(self.break_at) else None

    def value_of_share(self, share: float) -> float:
        if beyond := self.past_break(share):
            return beyond.value_at(self.pixel_at(share))
        if self.scale == "log":
            return float(self.start_value * (self.end_value / self.start_value) ** share)
        if self.scale not in PLAIN:
            first, last = map((spacing := self.spacing).even, (self.start_value, self.end_value))
            return spacing.value(first + share * (last - first))
        return self.start_value + share * (self.end_value - self.start_value)

    def share_of(self, value: float) -> float:
        """A value that a break leaves out lies at the break."""
        if self.scale == "log":
            share = math.log(value / self.start_value) / math.log(self.end_value / self.start_value)
        elif self.scale not in PLAIN:
            first, last, own = map(self.spacing.even, (self.start_value, self.end_value, value))
            share = (own - first) / (last - first)
        else:
            share = (value - self.start_value) / (self.end_value - self.start_value)
        if self.break_at and (beyond := self.past_break(share)):
            placed = beyond.scale != "log" or value / beyond.start_value > 0
            return max(self.share_at(self.break_at), self.share_at(beyond.pixel_of(value)) if placed else -math.inf)
        return share

    def value_at(self, pixel: Point) -> float:
        return self.value_of_share(self.share_at(pixel))

    def pixel_of(self, value: float) -> Point:
        """Where the value lies on the axis itself."""
        return self.pixel_at(self.share_of(value))

    def pixel_near(self, pixel: Point, value: float) -> Point:
        """The nearest pixel that has the value. On a scan that is not square, those do not lie in one row."""
        return self.shifted(pixel, self.share_of(value) - self.share_at(pixel))

    def pixel_at(self, share: float) -> Point:
        return self.shifted(self.start, share)

    def shifted(self, pixel: Point, share: float) -> Point:
        """The pixel, moved along the axis by this share of it."""
        start, end, (x, y) = map(self._flat, (self.start, self.end, pixel))
        place = x + share * (end[0] - start[0]), y + share * (end[1] - start[1])
        return pictured(self.view, place) if self.view else place

    def per_pixel(self, value: float) -> float:
        """What one pixel is worth near this value."""
        if self.beyond and self.past_break(self.share_of(value)):
            return self.beyond.per_pixel(value)
        step = 1 / math.dist(self.start, self.end)
        if self.scale == "log":
            return abs(value * math.log(self.end_value / self.start_value) * step)
        if self.scale not in PLAIN:
            share = self.share_of(value)
            return abs(self.value_of_share(share + step / 2) - self.value_of_share(share - step / 2))
        return abs((self.end_value - self.start_value) * step)

    def moved(self, move: Move) -> Self:
        ticks = tuple(tick.but(at=move(tick.at)) for tick in self.ticks)
        broken = {"break_at": move.maybe(self.break_at), "beyond": self.beyond and self.beyond.moved(move)}
        view = view_after(self.view, move)
        return self.but(start=move(self.start), end=move(self.end), ticks=ticks, view=view, **broken)

    def _flat(self, pixel: Point) -> Point:
        return flat(self.view, pixel) if self.view else pixel


class Polar(Record):
    """The frame of a pie or a radar chart."""

    centre: Point
    radius: float
    # Radar only. The axis starts at the centre and holds for every direction; a spoke's end per category.
    radial: Axis | None = None
    spokes: tuple[Point, ...] = ()

    def value_at(self, pixel: Point) -> float | None:
        if self.radial is None:
            return None
        return self.radial.value_of_share(math.dist(pixel, self.centre) / math.dist(self.radial.end, self.centre))

    def share_between(self, first: Point, last: Point, apex: Point | None = None) -> float:
        """The share of a turn, clockwise, from one edge of a wedge to the other. One edge twice is a whole turn."""
        x, y = apex or self.centre
        turn = math.atan2(last[1] - y, last[0] - x) - math.atan2(first[1] - y, first[0] - x)
        return turn / math.tau % 1 or 1.0

    def moved(self, move: Move) -> Self:
        return self.but(
            centre=move(self.centre),
            radius=self.radius * move.zoom,
            radial=self.radial and self.radial.moved(move),
            spokes=tuple(map(move, self.spokes)),
        )
