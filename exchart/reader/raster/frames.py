"""What the Cartesian tracers share: their two axes."""

from collections.abc import Sequence

from exchart.core.axes import Axis
from exchart.core.record import Point
from exchart.core.words import Role, Word
from exchart.reader.interpret.axes.calibrate import Calibration, calibrate
from exchart.reader.interpret.axes.ticks import AxisTicks
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.raster.network.layout import Layout

# By how much a mark is off, 19 times in 20: in the network's pixels, and in the picture's own, to which tools round.
FOUND_TO, DRAWN_TO = 0.6, 0.35


def uncertainty_of(layout: Layout, miss: float = 0) -> float:
    """In pixels, on a scale whose ticks `miss` it by so much."""
    return FOUND_TO + DRAWN_TO * layout.move.zoom + miss


def value_axis(axis_ticks: AxisTicks, words: Sequence[Word], zero: Point, full: Point) -> tuple[Axis, Calibration]:
    """The calibrated axis or, where printed values may yet calibrate it, one without ticks from `zero` to `full`."""
    calibration = calibrate(axis_ticks)
    if calibration.axis:
        return calibration.axis, calibration
    if sum(word.role == Role.VALUE for word in words) < 2:
        raise UnreadableError(calibration.doubts[0])
    return Axis(start=zero, end=full, start_value=0, end_value=1, title=axis_ticks.title), calibration
