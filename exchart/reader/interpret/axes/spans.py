"""Stretches along one axis of the picture."""

from exchart.core.rects import Rect

Span = tuple[float, float]


def span_of(rect: Rect, along: int) -> Span:
    return rect[along], rect[along + 2]


def overlap(one: Span, other: Span) -> float:
    return min(one[1], other[1]) - max(one[0], other[0])


def rect_of(along: int, span: Span, across: Span) -> Rect:
    return Rect(across[0], span[0], across[1], span[1]) if along else Rect(span[0], across[0], span[1], across[1])
