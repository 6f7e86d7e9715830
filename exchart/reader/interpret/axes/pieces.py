"""Axes whose scale changes along the way, followed from label to label."""

import numpy as np

from exchart.core.record import Floats
from exchart.reader.interpret.axes.curved import CLOSE, FEWEST
from exchart.reader.interpret.axes.scales import Fit, line_through
from exchart.reader.interpret.axes.tick_values import Scaled
from exchart.reader.interpret.axes.ticks import MIN_TICKS_TO_TRUST, UNSEEN_TICK, AxisTicks


def in_pieces(axis_ticks: AxisTicks, read: Floats) -> Scaled | None:
    """As few straight pieces as go through all labels, if those only rise or only fall.

    It has no doubt where each piece has a label between its ends, as an infrared spectrum's two have.
    """
    known = np.isfinite(read)
    values, places = read[known], axis_ticks.places[known]
    ways = np.sign(np.diff(values))
    if len(values) < max(FEWEST, 0.8 * len(read)) or abs(ways.sum()) < len(ways) or np.diff(places).min() < CLOSE:
        return None
    ends = [0]
    while (first := ends[-1]) < len(values) - 1:
        runs = range(first + 2, len(values))
        ends.append(max((last for last in runs if _is_straight(values, places, first, last)), default=first + 1))
    sure = np.diff(ends).min() + 1 >= MIN_TICKS_TO_TRUST
    # Numbers without ticks may be a column of a table.
    if len(ends) < 3 or not (sure or (axis_ticks.weights > UNSEEN_TICK).mean() > 0.6):
        return None
    way = float(ways[0])
    stops = tuple(sorted((float(values[end]), way * float(places[end])) for end in ends))
    doubt = f"the {axis_ticks.name} axis fits no known scale, so it was followed in straight pieces from tick to tick"
    return Scaled(Fit("piecewise", 0, way, read, len(values), 0, stops=stops), read, doubt * (not sure))


def _is_straight(values: Floats, places: Floats, first: int, last: int) -> bool:
    own, at = values[first : last + 1], places[first : last + 1]
    offset, slope, _ = line_through(own, at, None)
    return bool(abs(offset + slope * own - at).max() < CLOSE)
