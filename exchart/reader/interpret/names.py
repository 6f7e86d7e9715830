"""The names of series: from a legend, from labels beside the marks, or from keys in the caption."""

import re
from collections.abc import Sequence

import numpy as np

from exchart.core.record import Floats
from exchart.core.styles import Style, colour_gap
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.axes.rows import is_number
from exchart.reader.interpret.keys import Key, joined
from exchart.reader.interpret.labels import quoted
from exchart.reader.interpret.looks import UNLIKE, Look, is_grey, mismatch, paint_of, same_colour
from exchart.reader.interpret.notes.pointers import Pointer
from exchart.reader.interpret.plot import Plot, Trace
from exchart.reader.polylines import distances, distances_to
from exchart.reader.scene import Text

# In sizes of the text: how far a label stands from its line.
FARTHEST_LABEL = 1.6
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
    if not keys_for(traces, plot.keys):
        options = [keys for keys in plot.other_keys if 2 * len(keys_for(traces, keys)) > len(traces)]
        # A lone series needs no name, and the legend inside another plot may not be meant for it.
        options = [keys for keys in options if len(traces) > 1 or not plot.figure.placed.intersection(keys[0].pieces)]
        if options:
            plot.keys, plot.has_own_legend = max(options, key=lambda keys: len(keys_for(traces, keys))), False
    if _name_by_traits(traces, plot.keys):
        plot.used_keys.update(plot.keys)
        return traces
    found = keys_for(traces, plot.keys)
    plot.used_keys.update(found.values())
    if unsure := _unsure(found, plot.keys):
        plot.doubt("names", f"{quoted(unsure)} in the legend fits another series nearly as well: check the names")
    for trace, key in found.items():
        trace.name = key.name
    return sorted(traces, key=lambda trace: plot.keys.index(found[trace]) if trace in found else len(plot.keys))


def _unsure(found: dict[Trace, Key], keys: Sequence[Key]) -> list[str]:
    """The names that two series could swap at little cost."""
    looks, own = [key.look for key in keys], list(found.values())
    costs = np.array([[mismatch(key.look, trace.look, looks) for key in own] for trace in found])
    return [own[index].name for index in _swappable(costs, CLEAR)] if own else []


def _swappable(costs: Floats, margin: float) -> list[int]:
    """Each row has been given its own column. These could change places with another for less than the margin."""
    more = costs + costs.T - np.diag(costs) - np.diag(costs)[:, None] + np.eye(len(costs)) * margin * 2
    return list(np.flatnonzero((more < margin).any(axis=1)).tolist())


def _name_by_traits(traces: list[Trace], keys: Sequence[Key]) -> bool:
    """One set of keys may give the colours, and another in black the dashes or the markers."""
    plain = [key for key in keys if is_grey(key.look.colour)]
    coloured = [key for key in keys if key not in plain]
    if (
        min(len(plain), len(coloured)) < 2
        or len(traces) <= len(coloured)
        or any(is_grey(t.look.colour) for t in traces)
    ):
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


def name_by_labels(plot: Plot, traces: Sequence[Trace], pointers: Sequence[Pointer]) -> None:
    """A label points at its series, has its colour, or stands nearer to it than to any other."""
    unnamed = [one for one in traces if not one.name and one.kind in ("line", "scatter", "area")]
    texts = [text for text in plot.texts_within(4) if text.box.top > plot.area.top - 1.2 * plot.em and _may_name(text)]
    texts = [
        text
        for text in texts
        if text.box.left > plot.area.left - plot.em and text.centre[1] < plot.area.bottom + plot.em
    ]
    texts = [text for text in texts if text.is_level or text.box.gap(plot.area) < 0]
    if not (unnamed and texts) or len(unnamed) * len(texts) > 3000:
        return
    tips = dict(pointers)
    costs = np.array([[_label_cost(plot, trace, text, tips, traces) for text in texts] for trace in unnamed])
    pairs = pair_up(costs, 1)
    # A lone series needs no name, so what stands beside it is a note, unless it is in the series' colour.
    if len(traces) == 1 and not any(costs[pair] < 0 for pair in pairs.items()):
        return
    for row, column in pairs.items():
        lines = _with_next_line(texts[column], [text for i, text in enumerate(texts) if i not in pairs.values()])
        unnamed[row].name = joined(lines)
        plot.claim(lines)
    rows, columns = list(pairs), list(pairs.values())
    swaps = {rows[index] for index in _swappable(costs[np.ix_(rows, columns)], CLEAR)}
    for row, column in pairs.items():
        nearer = (np.delete(costs[:, column], row) < costs[row, column] - 0.15).any() and costs[row, column] > 0.3
        if row in swaps or (nearer and not unnamed[row].look.marker):
            plot.doubt("names", f'"{unnamed[row].name}" stands as near to another line: check the names')


def _may_name(text: Text) -> bool:
    return any(letter.isalnum() for letter in text.text) and not re.match(r"[pPnN] ?[<=>≤]|n\.?s\.?$", text.text)


def _with_next_line(text: Text, others: list[Text]) -> list[Text]:
    near = [
        one
        for one in others
        if 0.8 < abs(one.centre[1] - text.centre[1]) / text.size < 1.3 and one.colour == text.colour
    ]
    near = [
        one
        for one in near
        if abs(one.box.left - text.box.left) < 0.3 * text.size or abs(one.centre[0] - text.centre[0]) < 0.3 * text.size
    ]
    return sorted([text, *near[:1]], key=lambda line: line.centre[1])


def _label_cost(
    plot: Plot, trace: Trace, text: Text, tips: dict[Text, tuple[float, float]], traces: Sequence[Trace]
) -> float:
    """Under 1 where the label may be the series' name."""
    line = trace.points if trace.course is None else trace.course
    measure = distances_to if trace.course is not None and len(line) > 1 else lambda a, b: distances(b, a).min(axis=1)
    coloured = not is_grey(text.colour)
    if coloured and any(same_colour(text.colour, one.look.colour) for one in traces):
        if not same_colour(text.colour, trace.look.colour):
            return 1
        return -0.5 + 0.4 * float(measure(line, np.array([text.centre])).min()) / max(plot.area[2:])
    if text in tips:
        return min(float(measure(line, np.array([tips[text]]))[0]) / plot.em, 1)
    if trace.course is None or (is_number(text) and trace.look.marker and text.box.left < line[:, 0].max()):
        return 1
    (start, end), last = np.array(text.ends), line[line[:, 0].argmax()]
    if start[0] > last[0] - 0.2 * plot.em:
        # At the ends of lines, labels are pushed apart and keep their order.
        dx, dy = abs(start - last) / plot.em
        return min(0.08 * dx + 0.06 * dy**2, 1) if dx < 4 else 1
    gap = float(measure(line, np.linspace(start, end, 7)).min()) / text.size - 0.36
    return min(0.1 + 0.9 * max(gap, 0) / FARTHEST_LABEL, 1)
