"""The names that a legend gives to series."""

from collections.abc import Sequence

import numpy as np

from exchart.core.record import Floats
from exchart.core.styles import Style, colour_gap
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.axes.rows import is_number
from exchart.reader.interpret.keys import Key
from exchart.reader.interpret.labels import quoted
from exchart.reader.interpret.looks import UNLIKE, Look, hue_of, is_grey, mismatch, paint_of, same_colour
from exchart.reader.interpret.plot import Plot, Trace

# By so much a pairing of names and series must be better than the next.
CLEAR = 0.1
# A key that shows a line is less like a series of markers than this, and the other way round.
SAME_KIND = 0.6
# Degrees by which two shades of one colour differ at most.
SAME_HUE = 35


def keys_for(traces: Sequence[Trace], keys: Sequence[Key], unlike: float = UNLIKE) -> dict[Trace, Key]:
    traces = [trace for trace in traces if trace.look != Look()]
    if not (traces and keys):
        return {}
    looks = [key.look for key in keys]
    costs = np.array([[mismatch(look, trace.look, looks) for look in looks] for trace in traces])
    # Series that look the same follow the legend's order, and a long one is likelier than a scrap.
    ranks = np.argsort(np.argsort([trace.order for trace in traces]))
    costs += 1e-3 * (ranks[:, None] / len(traces) - np.arange(len(keys)) / len(keys)) ** 2
    costs += 0.02 / np.array([[len(trace.points)] for trace in traces])
    return {traces[row]: keys[column] for row, column in pair_up(costs, unlike).items()}


def name_by_legend(plot: Plot, traces: list[Trace]) -> list[Trace]:
    """In the legend's order, with those that it does not name last."""
    further = [key for legend in plot.other_keys[:2] for key in legend]
    for keys in (plot.keys, [*plot.keys, *further]):
        if _name_by_traits(traces, keys):
            plot.used_keys.update(keys)
            return traces
    others = () if keys_for(traces, plot.keys) else plot.other_keys
    if options := [keys for keys in others if _may_borrow(plot, traces, keys)]:
        plot.keys, plot.has_own_legend = _borrowed(plot, traces, options), False
    found = keys_for(traces, plot.keys)
    plot.used_keys.update(found.values())
    _name_by_hues(plot, [one for one in traces if not any(same_colour(one.look.colour, t.look.colour) for t in found)])
    if unsure := _unsure(found, plot.keys):
        plot.doubt("names", f"{quoted(unsure)} in the legend fits another series nearly as well: check the names")
    for trace, key in found.items():
        trace.name = "" if _gives_a_size(key, trace, plot.keys) else key.name
    return sorted(traces, key=lambda trace: plot.keys.index(found[trace]) if trace in found else len(plot.keys))


def _may_borrow(plot: Plot, traces: Sequence[Trace], keys: Sequence[Key]) -> bool:
    """The legend inside another plot may not be meant for this one. A lone series needs no name, and grey is common."""
    if not plot.figure.placed.intersection(keys[0].pieces):
        return 2 * len(keys_for(traces, keys)) > len(traces)
    unlike = SAME_KIND if all(is_grey(key.look.colour) for key in keys) else UNLIKE
    return 2 * len(keys_for(traces, keys, unlike)) > len(traces) > 1


def _borrowed(plot: Plot, traces: Sequence[Trace], legends: Sequence[Sequence[Key]]) -> Sequence[Key]:
    """The nearest of the legends that name the most series. One in the plot's row comes before the others."""
    names = [{trace: key.name for trace, key in keys_for(traces, keys).items()} for keys in legends]
    best = [index for index, own in enumerate(names) if len(own) == max(map(len, names))]
    in_row = [index for index in best if any(key.box.common(plot.area).height > 0 for key in legends[index])]
    first, *rivals = in_row or best
    if any(names[index] != names[first] for index in rivals):
        plot.doubt("names", "the legends of two other panels fit its series: check the names")
    return legends[first]


def _name_by_hues(plot: Plot, traces: list[Trace]) -> None:
    """A legend that was added by hand may have only roughly the colours of its series."""
    traces = [one for one in traces if not is_grey(one.look.colour)]
    keys = [key for own in (plot.keys, *plot.other_keys[:1]) for key in own if not is_grey(key.look.colour)]
    if not (traces and keys):
        return
    pieces = {piece for key in keys for piece in key.pieces}
    drawn = {shape.style.colour for shape in plot.figure.placed - pieces}
    if keys := [key for key in keys if not any(same_colour(key.look.colour, colour) for colour in drawn)]:
        hues = [np.array([hue_of(one.look.colour) for one in own]) for own in (traces, keys)]
        costs = abs((np.subtract.outer(*hues) + 180) % 360 - 180) / SAME_HUE
        costs += 0.1 * np.not_equal.outer(*([bool(one.look.solid) for one in own] for own in (traces, keys)))
        for row, column in sorted(pair_up(costs, 1).items(), key=lambda pair: costs[pair]):
            if any(one.name and same_colour(one.look.colour, traces[row].look.colour) for one in traces):
                continue
            traces[row].name = keys[column].name
            plot.used_keys.add(keys[column])
            plot.doubt("names", "the legend has only roughly the colours of the series: check the names")


def _gives_a_size(key: Key, bubbles: Trace, keys: Sequence[Key]) -> bool:
    graded = [one for one in keys if one.look.marker == key.look.marker and is_number(one.lines[0])]
    return "radius" in bubbles.more.get(0, ()) and key in graded and len(graded) > 1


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
