"""Names from the labels that stand among the marks: beside a line, in an area or in a list."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from exchart.core.rects import Rect
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.axes.rows import is_number
from exchart.reader.interpret.keys import joined
from exchart.reader.interpret.looks import is_grey, same_colour
from exchart.reader.interpret.names import CLEAR, swappable
from exchart.reader.interpret.notes.pointers import Pointer
from exchart.reader.interpret.plot import Plot, Trace
from exchart.reader.polylines import distances, distances_to
from exchart.reader.scene import Text, centres_of

# In sizes of the text: how far a label stands from its line.
FARTHEST_LABEL = 1.6
_NUMBER = re.compile(r"[-−+]?\d+([.,]\d+)?")
# A data sheet lists the names of its curves between these words.
_LIST_END = re.compile(r"(top|bottom)\b:?", re.I)


def name_by_labels(plot: Plot, traces: Sequence[Trace], pointers: Sequence[Pointer]) -> None:
    """A label points at its series, has its colour, or stands nearer to it than to any other."""
    unnamed = [one for one in traces if not one.name and one.kind in ("line", "scatter", "area")]
    texts = [text for text in plot.texts_within(4) if may_name(text)]
    in_colour = _in_colour(texts, traces)
    texts = [text for text in texts if text.box.top > plot.area.top - (3 if text in in_colour else 1.2) * plot.em]
    texts = [
        text
        for text in texts
        if text.box.left > plot.area.left - plot.em and text.centre[1] < plot.area.bottom + plot.em
    ]
    texts = [text for text in texts if text.is_level or text.box.gap(plot.area) < 0]
    if not (unnamed and texts) or len(unnamed) * len(texts) > 3000:
        return
    tips = dict(pointers)
    costs = np.array([[_label_cost(plot, trace, text, tips, text in in_colour) for text in texts] for trace in unnamed])
    pairs = pair_up(costs, 1)
    if len(pairs) < len(unnamed) and (_name_by_fellows(plot, unnamed, texts) or _name_clusters(plot, unnamed, texts)):
        return
    # A lone series needs no name, so what stands beside it is a note, unless it is in the series' colour.
    if len(traces) == 1 and not any(costs[pair] < 0 for pair in pairs.items()):
        return
    for row, column in pairs.items():
        lines = _with_next_line(texts[column], [text for i, text in enumerate(texts) if i not in pairs.values()])
        unnamed[row].name = joined(lines)
        plot.claim(lines)
    rows, columns = list(pairs), list(pairs.values())
    swaps = {rows[index] for index in swappable(costs[np.ix_(rows, columns)], CLEAR)}
    for row, column in pairs.items():
        nearer = (np.delete(costs[:, column], row) < costs[row, column] - 0.15).any() and costs[row, column] > 0.3
        if row in swaps or (nearer and not unnamed[row].look.marker):
            plot.doubt("names", f'"{unnamed[row].name}" stands as near to another line: check the names')


def _in_colour(texts: Sequence[Text], traces: Sequence[Trace]) -> set[Text]:
    """Those that have a series' colour. A black or grey one counts where it stands in line with the others."""
    matching = [one for one in texts if any(same_colour(one.colour, trace.look.colour) for trace in traces)]
    tinted = [one for one in matching if not is_grey(one.colour)]

    def in_line(one: Text, other: Text) -> bool:
        offsets = abs(np.subtract((*one.box[:3], one.centre[0]), (*other.box[:3], other.centre[0])))
        return abs(one.size / other.size - 1) < 0.05 and offsets.min() < 0.2 * one.size > one.box.gap(other.box) / 15

    grey = [one for one in matching if is_grey(one.colour) and any(in_line(one, other) for other in tinted)]
    return {*tinted, *(grey if len({one.colour for one in grey}) == len(grey) else ())}


def _name_by_fellows(plot: Plot, lines: Sequence[Trace], texts: Sequence[Text]) -> bool:
    """Labels that differ only in their numbers, and are as many as the lines, name those however far off they are."""
    if len(lines) < 2 or any(line.course is None or line.kind != "line" for line in lines):
        return False
    forms: dict[str, list[Text]] = defaultdict(list)
    for text in texts:
        label = text.words[1] if len(text.words) == 2 and _LIST_END.fullmatch(text.words[0].text) else text
        if _NUMBER.search(label.text) and not _NUMBER.fullmatch(label.text):
            forms[_NUMBER.sub("0", label.text).replace(" ", "")].append(label)
    for labels in forms.values():
        listed = _longest_list(labels)
        if len(listed) == len(lines) and (ordered := _from_the_top(lines)):
            if not any(_LIST_END.match(text.text) for text in texts):
                plot.doubt("names", "the lines were named from the top down, in the order of a list: check the names")
            pairs = list(zip(ordered, listed, strict=True))
        elif len(labels) == len(lines):
            gaps = np.array([[_gap(line, label) for label in labels] for line in lines])
            columns = list(pair_up(gaps).values())
            if swappable(gaps[:, columns], 2):
                plot.doubt("names", "some labels stand as near to another line: check the names")
            pairs = [(line, labels[column]) for line, column in zip(lines, columns, strict=True)]
        else:
            continue
        for line, label in pairs:
            line.name = label.text
        plot.claim(labels)
        return True
    return False


def _name_clusters(plot: Plot, clouds: Sequence[Trace], texts: Sequence[Text]) -> bool:
    """Where there is just one label for each cloud of markers, and each stands nearest to another."""
    if len(clouds) != len(texts) or len(clouds) < 2 or any(one.kind != "scatter" for one in clouds):
        return False
    gaps = np.array([distances(one.points[:2000], centres_of(texts)).min(axis=0) for one in clouds])
    nearest = gaps.argmin(axis=0).tolist()
    if len(set(nearest)) < len(clouds) or any(map(is_number, texts)):
        return False
    for text, index in zip(texts, nearest, strict=True):
        clouds[index].name = text.text
    plot.claim(texts)
    plot.doubt("names", "the markers were named by the labels that stand nearest to them: check the names")
    return True


def _longest_list(labels: Sequence[Text]) -> list[Text]:
    """Of those that stand one right under the other."""
    lists: list[list[Text]] = []
    for label in sorted(labels, key=lambda one: one.centre[1]):
        over = (one for one in lists if one[-1].box.common(label.box).width > 0)
        if own := next((one for one in over if one[-1].box.gap(label.box) < 1.2 * label.size), None):
            own.append(label)
        else:
            lists.append([label])
    return max(lists, key=len)


def _from_the_top(lines: Sequence[Trace]) -> list[Trace]:
    """By their mean level where all are drawn. None if there is no such stretch."""
    first, last = max(one.points[:, 0].min() for one in lines), min(one.points[:, 0].max() for one in lines)
    places = np.linspace(first, last, 30)

    def level(line: Trace) -> float:
        return float(np.interp(places, *line.points[np.argsort(line.points[:, 0], kind="stable")].T).mean())

    return sorted(lines, key=level) if last > first else []


def may_name(text: Text) -> bool:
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


def _label_cost(plot: Plot, trace: Trace, text: Text, tips: dict[Text, tuple[float, float]], in_colour: bool) -> float:
    """Under 1 where the label may be the series' name."""
    line = trace.points if trace.course is None else trace.course
    measure = distances_to if trace.course is not None and len(line) > 1 else lambda a, b: distances(b, a).min(axis=1)
    if in_colour:
        if not same_colour(text.colour, trace.look.colour):
            return 1
        return -0.5 + 0.4 * float(measure(line, np.array([text.centre])).min()) / max(plot.area[2:])
    if text in tips:
        return min(float(measure(line, np.array([tips[text]]))[0]) / plot.em, 1)
    if len(line) == 1 and not is_number(text):
        radius = trace.more.get(0, {}).get("radius", trace.look.size / 2)
        return min(0.1 + max(text.box.gap(Rect(*line[0], *line[0])) - radius, 0) / text.size / FARTHEST_LABEL, 1)
    if trace.kind == "area" and _lies_in(plot, trace, text):
        return 0
    if trace.course is None or (is_number(text) and trace.look.marker and text.box.left < line[:, 0].max()):
        return 1
    (start, _), last = np.array(text.ends), line[line[:, 0].argmax()]
    if start[0] > last[0] - 0.2 * plot.em:
        # At the ends of lines, labels are pushed apart and keep their order.
        dx, dy = abs(start - last) / plot.em
        return min(0.08 * dx + 0.06 * dy**2, 1) if dx < 4 else 1
    return min(0.1 + 0.9 * _gap(trace, text) / FARTHEST_LABEL, 1)


def _gap(line: Trace, text: Text) -> float:
    """In sizes of the text."""
    course = line.points if line.course is None else line.course
    return max(float(distances_to(course, np.linspace(*text.ends, 7)).min()) / text.size - 0.36, 0)


def _lies_in(plot: Plot, area: Trace, text: Text) -> bool:
    (x, y), (xs, tops) = text.centre, area.points.T
    feet = [area.more.get(index, {}).get("base", (0, plot.area.bottom))[1] for index in range(len(xs))]
    return bool(xs[0] < x < xs[-1] and np.interp(x, xs, tops) < y < np.interp(x, xs, feet))
