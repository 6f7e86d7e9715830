"""A broken axis as a list of plain ones, each of which is calibrated by itself."""

from exchart.core.axes import Axis
from exchart.core.errors import InputError
from exchart.core.faults import MOST_BREAKS
from exchart.core.record import Point


def split(axis: Axis | None) -> tuple[list[Axis], list[Point]]:
    """Its parts, and the breaks between them."""
    parts = axis.parts if axis else []
    return [part.but(break_at=None, beyond=None) for part in parts], [part.break_at for part in parts if part.break_at]


def joined(parts: list[Axis], breaks: list[Point]) -> Axis:
    """A part that has no break before it yet gets one half way to the part before."""
    if len(parts) > MOST_BREAKS + 1:
        raise InputError(f"an axis can have {MOST_BREAKS} breaks at most.")
    first, *rest = parts
    if not rest:
        return first
    beyond = joined(rest, breaks[1:])
    shares = sorted(map(first.share_at, (beyond.start, beyond.end)))
    if shares[1] < 0:
        first = first.but(start=first.end, end=first.start, start_value=first.end_value, end_value=first.start_value)
        shares = [1 - shares[1], 1 - shares[0]]
    if shares[0] <= 1 and not breaks:
        raise InputError("both points must lie beyond the break, and both of the axis's own before it.")
    return first.but(beyond=beyond, break_at=breaks[0] if breaks else first.pixel_at((1 + shares[0]) / 2))
