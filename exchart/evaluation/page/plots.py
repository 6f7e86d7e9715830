"""Plots of estimates and their intervals, as SVG."""

import math
from collections.abc import Iterator, Mapping, Sequence

from exchart.evaluation.figures import Estimate
from exchart.evaluation.page.markup import Markup, tag

# Told apart by people with any common kind of colour vision.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#7a6fbe", "#999933")

_WIDTH, _HEIGHT = 960, 250
_LEFT, _TOP, _BOTTOM = 52, 12, 222

# For each system, its estimate at each place along the plot.
Lines = Mapping[str, Sequence[Estimate | None]]


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def plot(title: str, places: Sequence[str], lines: Lines, joined: bool = False) -> Markup:
    """Bars, or dots that are `joined`, with a whisker for each interval."""
    peak = max((one.high or one.value for line in lines.values() for one in line if one), default=0) or 1
    power = 10.0 ** math.floor(math.log10(peak / 5))
    step = next(power * size for size in (1, 2, 5, 10) if 5 * power * size >= peak)
    steps, slot = math.ceil(peak / step - 1e-9), (_WIDTH - _LEFT) / len(places)
    width = min(0.7 * slot / len(lines), 10.0 if joined else 44.0)

    def level(value: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * value / (steps * step)

    def frame() -> Iterator[Markup]:
        for value in (index * step for index in range(steps + 1)):
            yield tag("line", x1=_LEFT, x2=_WIDTH, y1=level(value), y2=level(value), class_="grid")
            yield tag("text", f"{value:.6g}%", x=_LEFT - 8, y=level(value) + 4, text_anchor="end")
        for index, place in enumerate(places):
            yield tag("text", place, x=_LEFT + slot * (index + 0.5), y=_BOTTOM + 20, text_anchor="middle")

    def marks(index: int, name: str) -> Iterator[Markup]:
        start = _LEFT + slot / 2 + width * (index - (len(lines) - 1) / 2)
        points = [(start + slot * place, one) for place, one in enumerate(lines[name]) if one]
        if joined:
            path = " ".join(f"{x:.1f},{level(one.value):.1f}" for x, one in points)
            yield tag("polyline", points=path, fill="none", stroke=colour(index), stroke_width=2)
        for x, one in points:
            hint, y = tag("title", f"{name}: {one.value:.2f}%"), level(one.value)
            if joined:
                yield tag("circle", hint, cx=x, cy=y, r=4.5)
            else:
                yield tag("rect", hint, x=x - 0.45 * width, y=y, width=0.9 * width, height=_BOTTOM - y, rx=2)
            if one.low is not None and one.high is not None:
                yield tag("line", x1=x, x2=x, y1=level(one.low), y2=level(one.high), class_="whisker")

    drawn = (tag("g", marks(index, name), fill=colour(index)) for index, name in enumerate(lines))
    svg = tag("svg", frame(), drawn, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=title)
    key = (tag("span", swatch(index), name) for index, name in enumerate(lines))
    return tag("figure", tag("figcaption", tag("b", title), key), svg)


def swatch(index: int) -> Markup:
    return tag("i", class_="swatch", style=f"background:{colour(index)}")
