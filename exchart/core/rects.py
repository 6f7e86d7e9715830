"""Upright rectangles on a page or in a picture, from its top left corner."""

from collections.abc import Iterable
from typing import NamedTuple


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, by: float) -> "Rect":
        return Rect(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def scaled(self, by: float) -> "Rect":
        return Rect(*(side * by for side in self))

    def common(self, other: "Rect") -> "Rect":
        """Where they do not meet, its width or height is negative, by as much as they are apart."""
        return Rect(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def gap(self, other: "Rect") -> float:
        """Negative where they overlap."""
        common = self.common(other)
        return -min(common.width, common.height)

    def holds(self, other: "Rect") -> bool:
        return self.common(other) == other

    def share_in(self, other: "Rect") -> float:
        """Of this one's area."""
        common = self.common(other)
        return common.width * common.height / (self.width * self.height) if self.gap(other) < 0 else 0


def around(rects: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))
