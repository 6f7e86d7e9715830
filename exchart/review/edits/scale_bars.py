"""Calibrating by a scale bar, which says how long a unit is and not where zero lies."""

import re
from typing import Literal

from exchart.core.axes import Axis
from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.core.geometry import level_with
from exchart.review.edits.calibration import axes_of, with_axis
from exchart.review.edits.spots import Pixel
from exchart.review.edits.typed import typed_value

# A bar's label is a number and its unit, as in `20 mV`. Nobody writes millions on one, and `1o` is a slip.
_LABEL = re.compile(r"(?P<number>[\d.,]*\d(?:e-?\d+)?)\s*(?P<unit>(?![oO]+$)[^\d\s.,][^.,]*)?")


def set_scale_bar(chart: Chart, name: Literal["x", "y", "y2"], pixels: tuple[Pixel, Pixel], length: str) -> Chart:
    """Values grow to the right and upwards, from zero at the bar's one end."""
    if not (label := _LABEL.fullmatch(length.strip())) or (value := typed_value(label["number"], None)) <= 0:
        raise InputError(f'"{length.strip()}" is no length. Write it as on the bar, such as 20 mV.')
    start, end = sorted(pixels, key=lambda at: at[0] if name == "x" else -at[1])
    end, unit = (end[0], start[1]) if name == "x" else (start[0], end[1]), label["unit"] or ""
    return with_axis(chart, name, Axis(start=start, end=end, start_value=0, end_value=value, title=unit, unit=unit))


def set_zero(chart: Chart, name: Literal["x", "y", "y2"], at: Pixel) -> Chart:
    """A unit stays as long as it is."""
    axis = axes_of(chart).get(name)
    if axis is None or axis.scale != "linear" or axis.beyond:
        raise InputError("only a plain linear axis can be given another zero.")
    start = level_with(axis, axis.start, at)
    shifted = axis.but(start=start, end=axis.shifted(start, 1), start_value=0, ticks=())
    return with_axis(chart, name, shifted.but(end_value=axis.end_value - axis.start_value))
