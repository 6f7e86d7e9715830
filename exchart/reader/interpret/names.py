"""The names that a legend gives to series."""

from collections.abc import Sequence

import numpy as np

from exchart.core.record import Floats
from exchart.core.styles import Style, colour_gap
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.axes.rows import is_number
from exchart.reader.interpret.keys import Key
from exchart.reader.interpret.labels import quoted
from exchart.reader.interpret.looks import UNLIKE, Look, is_grey, mismatch, paint_of, same_colour
from exchart.reader.interpret.plot import Plot, Trace

# By so much a pairing of names and series must be better than the next.
CLEAR = 0.1


def keys_for(traces: Sequence[Trace], keys: Sequence[Key]) -> dict[Trace, Key]:
    traces = [trace for trace in traces if trace.look != Look()]
    if not (traces and keys):
        return {}
    looks = [key.look for key in keys]
    costs = np.array([[mismatch(look, trace.look, looks) for look in looks] for trace in traces])
    # Series that look the same follow the legend's order, and a long one is likelier than a scrap.
    ranks = np.argsort(np.argsort([trace.order for trace in traces]))
    costs += 1e-3 * (ranks[:, None] / len(traces) - np.arange(len(keys)) / len(keys)) ** 2
    costs += 0.02 / np.array([[len(trace.points)] for trace in traces])
    return {traces[row]: keys[column] for row, column in pair_up(costs, UNLIKE).items()}


def name_by_legend(plot: Plot, traces: list[Trace]) -> list[Trace]:
    """In the legend's order, with those that it does not name last."""
    further = [key for legend in plot.other_keys[:2] for key in legend]
    for keys in (plot.keys, [*plot.keys, *further]):
        if _name_by_traits(traces, keys):
            plot.used_keys.update(keys)
            return traces
    if not keys_for(traces, plot.keys):
        options = [keys for keys in plot.other_keys if 2 * len(keys_for(traces, keys)) > len(traces)]
        # A lone series needs no name, and the legend inside another plot may not be meant for it.
        options = [keys for keys in options if len(traces) > 1 or not plot.figure.placed.intersection(keys[0].pieces)]
        if options:
            plot.keys, plot.has_own_legend = max(options, key=lambda keys: len(keys_for(traces, keys))), False
    found = keys_for(traces, plot.keys)
    plot.used_keys.update(found.values())
    if unsure := _unsure(found, plot.keys):
        plot.doubt("names", f"{quoted(unsure)} in the legend fits another series nearly as well: check the names")
    for trace, key in found.items():
        trace.name = "" if _gives_a_size(key, trace, plot.keys) else key.name
    return sorted(traces, key=lambda trace: plot.keys.index(found[trace]) if trace in found else len(plot.keys))


def _gives_a_size(key: Key, bubbles: Trace, keys: Sequence[Key]) -> bool:
    graded = [one for one in keys if one.look.marker == key.look.marker and is_number(one.lines[0])]
    return "radius" in bubbles.more.get(0, ()) and key in graded and len(graded) > 1


def name_companions(plot: Plot, traces: Sequence[Trace]) -> None:
    """A line that the legend leaves out, in the colour of one that it names, is called after that one."""
    lines = [one for one in traces if one.kind == "line" and one.look.line and not is_grey(one.look.colour)]
    named = [one for one in lines if one.name]
    for line in (one for one in lines if one not in named):
        own = [one for one in named if same_colour(one.look.colour, line.look.colour)]
        trait = _trait(line.look, own[0].look) if len(own) == 1 else ""
        if trait and all(one.name != f"{own[0].name} ({trait})" for one in lines):
            line.name = f"{own[0].name} ({trait})"
            plot.doubt("names", "the legend leaves out some lines, which are called after those of their colour")


def _trait(look: Look, other: Look) -> str:
    """A word for what sets its line apart from the other's."""
    pen, others = look.line, other.line
    assert pen and others
    if pen.dashes != others.dashes:
        return "solid" if not pen.dashes else "dotted" if pen.dashes[0] < 1.6 * pen.width else "dashed"
    return "pale" if pen.colour[3] < others.colour[3] else "thin" if pen.width < others.width else ""


def _unsure(found: dict[Trace, Key], keys: Sequence[Key]) -> list[str]:
    """The names that two series could swap at little cost."""
    looks, own = [key.look for key in keys], list(found.values())
    costs = np.array([[mismatch(key.look, trace.look, looks) for key in own] for trace in found])
    return [own[index].name for index in swappable(costs, CLEAR)] if own else []


def swappable(costs: Floats, margin: float) -> list[int]:
    """Each row has been given its own column. These could change places with another for less than the margin."""
    more = costs + costs.T - np.diag(costs) - np.diag(costs)[:, None] + np.eye(len(costs)) * margin * 2
    return list(np.flatnonzero((more < margin).any(axis=1)).tolist())


def _name_by_traits(traces: list[Trace], keys: Sequence[Key]) -> bool:
    """One set of keys may give the colours, and another in black the dashes or the markers."""
    plain = [key for key in keys if is_grey(key.look.colour)]
    coloured = [key for key in keys if key not in plain]
    if min(len(plain), len(coloured)) < 2:
        return False
    # Fits and reference lines have no key.
    by_markers = all(key.look.marker for key in plain)
    traces = [one for one in traces if one.look.marker or (one.kind == "line" and not by_markers) or one.look.patch]
    traces = [one for one in traces if one.look.marker or len(one.points) > 2 or not is_grey(one.look.colour)]
    colours = {trace.look.colour for trace in traces}
    if len(traces) <= min(len(colours), len(coloured)) or any(map(is_grey, colours)):
        return False
    if any(all(not same_colour(key.look.colour, colour) for key in coloured) for colour in colours):
        return False
    names = []
    for trace in traces:
        colour = min(coloured, key=lambda key: colour_gap(key.look.colour, trace.look.colour))
        looks = [_recoloured(key.look, trace.look) for key in plain]
        costs = [mismatch(look, trace.look, looks) for look in looks]
        names.append(f"{colour.name}, {plain[int(np.argmin(costs))].name}" if min(costs) < UNLIKE else "")
    if len(set(names)) < len(names) or not all(names):
        return False
    for trace, name in zip(traces, names, strict=True):
        trace.name = name
    return True


def _recoloured(key: Look, look: Look) -> Look:
    def own(style: Style | None) -> Style | None:
        return style and style._replace(fill=paint_of(style)[0] and look.colour, stroke=style.stroke and look.colour)

    return key._replace(line=own(key.line), marker=own(key.marker), patch=own(key.patch))
