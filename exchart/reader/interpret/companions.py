"""Series that a legend leaves out, and that have the colour of one that it names."""

from collections.abc import Sequence

from exchart.reader.interpret.looks import Look, is_grey, same_colour
from exchart.reader.interpret.notes.guides import runs_through
from exchart.reader.interpret.plot import Plot, Trace
from exchart.reader.polylines import is_straight


def name_by_fits(traces: Sequence[Trace]) -> None:
    """A legend may show only the lines through its clouds of markers. A straight one is then their fit."""
    lines = [one for one in traces if one.name and one.kind == "line" and not one.look.marker]
    for cloud in (one for one in traces if one.kind == "scatter" and not one.name and not one.is_solid):
        own = [line for line in lines if same_colour(line.look.colour, cloud.look.colour)]
        if len(own) == 1 and len(lines) > 1 and runs_through(own[0], cloud) and not is_grey(cloud.look.colour):
            lines[lines.index(line := own[0])] = cloud
            cloud.name, line.name = line.name, f"{line.name} ({'fit' if is_straight(line.points, 1) else 'line'})"


def name_companions(plot: Plot, traces: Sequence[Trace]) -> None:
    """After that one, with a word for what sets them apart."""
    named = [one for one in traces if one.name]
    for trace in (one for one in traces if not one.name):
        own = [one for one in named if one.kind == trace.kind and same_colour(one.look.colour, trace.look.colour)]
        # Grey goes with no other series, unless it is one colour of several.
        if len(own) != 1 or (is_grey(trace.look.colour) and (len(named) < 2 or len(traces) != 2 * len(named))):
            continue
        name = f"{own[0].name} ({trait})" if (trait := _trait(trace.look, own[0].look)) else ""
        if name and all(one.name != name for one in traces):
            trace.name = name
            plot.doubt("names", "the legend leaves out some series, which are called after those of their colour")


def _trait(look: Look, other: Look) -> str:
    if (pen := look.line) and other.line and pen.dashes != other.line.dashes:
        return "solid" if not pen.dashes else "dotted" if pen.dashes[0] < 1.6 * pen.width else "dashed"
    if look.patch and other.patch and look.patch.pattern != other.patch.pattern:
        return "hatched" if look.patch.pattern else "plain"
    if look.symbol and look.symbol != other.symbol:
        return look.symbol
    if look.marker and other.marker and bool(look.marker.fill) != bool(other.marker.fill):
        return "filled" if look.marker.fill else "open"
    if look.colour[3] < other.colour[3]:
        return "pale"
    return "thin" if pen and other.line and pen.width < other.line.width else ""
