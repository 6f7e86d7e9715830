"""Which series belong to the further y axes of a plot."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from rapidfuzz import fuzz

from exchart.core.axes import Axis
from exchart.core.record import Floats
from exchart.core.styles import Colour
from exchart.reader.interpret.labels import likeness, quoted
from exchart.reader.interpret.looks import is_grey, same_colour
from exchart.reader.interpret.plot import Plot, Side, Trace

_RIGHT = re.compile(r"\bright\b|\brhs\b|secondary|\by2\b|→|[(\[] ?r\.? ?[)\]]|r\.h\.s|右轴", re.IGNORECASE)
_LEFT = re.compile(r"\bleft\b|\blhs\b|←|[(\[] ?l\.? ?[)\]]|l\.h\.s|左轴", re.IGNORECASE)
# The likeness from which two words are one, perhaps misread or in the plural.
SAME_WORD = 80


def further_axes(plot: Plot, traces: Sequence[Trace]) -> tuple[Axis | None, Axis | None]:
    """The second and the third, where they measure some series. Those are marked so."""
    sides = [side for side in (plot.sides[1], plot.second, plot.third) if side and side.axis]
    if len(sides) < 3:
        plot.doubt("second axis", *(plot.third.doubts if plot.third else ()))
        return _second_axis(plot, traces), None
    tinted = [
        [any(same_colour(one, trace.look.colour) for one in _colours(side)) for side in sides] for trace in traces
    ]
    alike = _likeness(traces, sides)
    evidence = np.array(tinted) + np.where(alike > 0.7, alike, 0)
    # An axis in black is for the series that no other has a colour or a title for.
    evidence += 0.3 * (evidence.max(axis=0) == 0)
    ranked = np.sort(evidence, axis=1)
    if (ranked[:, -1] - ranked[:, -2]).min() < 0.1:
        plot.doubt(
            "second axis", "nothing says which of the three y axes each series belongs to: they were taken in order"
        )
    for index, (trace, own) in enumerate(zip(traces, evidence, strict=True)):
        trace.axis = int((own + 0.01 * (np.arange(3) == min(index, 2))).argmax())
    plot.doubt("second axis", *sides[1].doubts, *sides[2].doubts)
    return sides[1].axis, sides[2].axis


def _likeness(traces: Sequence[Trace], sides: Sequence[Side]) -> Floats:
    """Of each name and each title, without their units."""
    titles = [re.split(r"[(\[,]", side.axis_ticks.title)[0] for side in sides]
    return likeness([re.split(r"[(\[,]", trace.name)[0] for trace in traces], titles)


def _second_axis(plot: Plot, traces: Sequence[Trace]) -> Axis | None:
    """The axis, if it says anything new. The series that it measures are marked so."""
    left, right = plot.sides[1], plot.second
    if not (right and left.axis):
        return None
    if not right.axis:
        plot.doubt("second axis", *right.doubts)
        return None
    own = [(left.axis.value_at(tick.at), tick.value or 0) for tick in right.axis.ticks]
    again = all(abs(value - said) < 2 * left.axis.per_pixel(value) for value, said in own)
    if again and (right.axis_ticks.title in ("", left.axis_ticks.title)):
        return None
    plot.doubt("second axis", *right.doubts)
    on_right = next((flags for flags in _evidence(traces, left, right) if any(flags) and not all(flags)), None)
    if on_right is None:
        solid = [trace.kind in ("bar", "histogram", "area") for trace in traces]
        on_right = [not one for one in solid] if any(solid) and not all(solid) else [False] * len(traces)
        on_right[-1] |= len(traces) == 2 and not any(on_right)
        names = quoted([one.name or f"series {i + 1}" for i, one in enumerate(traces) if on_right[i]]) or "none"
        if len(traces) > 1 and not again:
            plot.doubt("second axis", f"nothing says which series belong to the second y axis: {names} was put on it")
    elif len(traces) == 2:
        # With a series to each, the axes' titles serve as the legend.
        for trace, flag in zip(traces, on_right, strict=True):
            trace.name = trace.name or (right if flag else left).axis_ticks.title
    for trace, flag in zip(traces, on_right, strict=True):
        trace.axis = int(flag)
    return right.axis if any(on_right) else None


def _evidence(traces: Sequence[Trace], left: Side, right: Side) -> Iterator[list[bool]]:
    """Ways to tell, surest first, each as whether a series is on the right."""
    yield [bool(_RIGHT.search(trace.name)) for trace in traces]
    yield [not _LEFT.search(trace.name) for trace in traces]
    colours = [_colours(side) for side in (left, right)]
    tinted = [[any(same_colour(one, trace.look.colour) for one in own) for trace in traces] for own in colours]
    yield tinted[1]
    if sum(tinted[0]) == len(traces) - 1:
        yield [not one for one in tinted[0]]
    alike = _likeness(traces, (left, right))
    yield ((alike[:, 1] > 0.7) & (alike[:, 1] > alike[:, 0] + 0.1)).tolist()
    titled = [by_title(trace.name, left.axis_ticks.title, right.axis_ticks.title) for trace in traces]
    if titled.count(0) <= 1:
        yield [side > 0 or (side == 0 and 1 not in titled) for side in titled]
    # A program draws one axis with its series, and then the other with its own.
    if left.row and right.row:
        first, second = (min(label.order for label in row.labels) for row in (left.row, right.row))
        orders = [trace.order for trace in traces]
        if min(orders) < min(first, second):
            yield [(order > min(first, second)) == (first < second) for order in orders]
        yield [(order > max(first, second)) == (first < second) for order in orders]


def by_title(name: str, left: str, right: str) -> int:
    """-1 or 1 for the title, left or right, that has more of the name's words, be they only its unit. Else 0."""
    own, *titles = (re.findall(r"[\u4e00-\u9fff]|[^\W\d]+|[%$€£°]", text.casefold()) for text in (name, left, right))
    own = [word for word in own if word not in ("of", "in", "the")]
    shared = [sum(any(fuzz.ratio(word, other) >= SAME_WORD for other in title) for word in own) for title in titles]
    return int(np.sign(shared[1] - shared[0]))


def _colours(side: Side) -> list[Colour]:
    ticks = [tick.shape.style.colour for tick in side.row.tied[:1]] if side.row else []
    return [colour for colour in (*(text.colour for text in side.texts), *ticks) if not is_grey(colour)]
