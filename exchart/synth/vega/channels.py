"""The x and y channels: a scale, and an axis whose labels have room."""

import json
import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from exchart.synth.spec import Ruler, Style
from exchart.synth.vega.lettering import text_width

Json = dict[str, Any]

# From one line of text to the next, in font sizes.
LEADING = 1.2


@dataclass(frozen=True)
class Channel:
    encoding: Json
    # In pixels. It is longer than was asked for where the labels need that.
    length: int
    # The values at the plot's two edges, left or bottom first.
    first: float
    last: float
    # The value of each label that is shown, and its text.
    labels: dict[float, str]
    log: bool = False

    def share_of(self, value: float) -> float:
        if self.log:
            return math.log(value / self.first) / math.log(self.last / self.first)
        return (value - self.first) / (self.last - self.first)


def ruler_channel(ruler: Ruler, across: bool, length: int, style: Style, rng: np.random.Generator) -> Channel:
    log = ruler.scale == "log"
    low, high = sorted((ruler.first, ruler.last))
    labels = {
        float(tick): text
        for tick, text in sorted(zip(ruler.ticks, ruler.labels, strict=True))
        if text and low <= tick <= high
    }
    minor = [step * 10.0**power for power in _decades(low, high) for step in range(2, 10)] if log else []
    if rng.random() < 0.4 or len(minor) > length / 8:
        minor = []
    unlabelled = {tick: "" for tick in minor if low < tick < high and not np.isclose(tick, [*labels], atol=0).any()}

    ends = np.log([low, high, *labels]) if log else np.array([low, high, *labels])
    closest = np.diff(ends[2:]).min(initial=ends[1] - ends[0]) / (ends[1] - ends[0])
    widest = max(text_width(text, style.font.regular, style.font_size) for text in labels.values())
    angle = _slant(rng) if across and (widest + style.font_size / 2 > closest * length or rng.random() < 0.04) else 0
    if angle or not across:
        length = max(length, math.ceil(_pitch(angle or 90, style) / closest))
    axis = {
        **_labelled(unlabelled | labels),
        "labelAngle": angle,
        "labelFlush": bool(across and not angle and 1.5 * widest + 6 < closest * length and rng.random() < 0.5),
        "grid": bool(rng.random() < 0.75),
    }
    scale = {"type": "log" if log else "linear", "domain": [ruler.first, ruler.last], "nice": False, "zero": False}
    encoding = {"type": "quantitative", "scale": scale, "axis": axis}
    return Channel(encoding, length, ruler.first, ruler.last, labels, log)


def category_channel(
    names: Sequence[str], bars: int, across: bool, length: int, style: Style, rng: np.random.Generator
) -> Channel:
    """`bars` is how many bars stand side by side in a category: 0 under a line."""
    count = len(names)
    inner = float(rng.choice([0.1, rng.uniform(0.05, 0.5)]) if bars == 1 else rng.uniform(0.12, 0.4)) if bars else 1.0
    outer = float(rng.choice([inner / 2, rng.uniform(0, 0.5)]))
    steps = max(1, count - inner + 2 * outer)
    length = max(length, math.ceil(4 * bars / (1 - inner) * steps) if bars else 0)

    shown, angle, stride = list(names), 0, 1
    if across:
        shown, angle, stride = _fit(names, length / steps, not bars, style, rng)
    if angle or not across:
        lines = max(name.count("\n") for name in shown) + 1
        length = max(length, math.ceil(lines * _pitch(angle or 90, style) * steps / stride))
    axis = {
        **_labelled({index: shown[index] for index in range(0, count, stride)}),
        "labelAngle": angle,
        "grid": bool(rng.random() < (0.08 if bars else 0.4)),
    }
    scale = {"type": "band" if bars else "point", "domain": list(range(count))}
    paddings = {"paddingInner": inner, "paddingOuter": outer} if bars else {"padding": outer}
    margin = (steps - count + 1) / 2
    left, right = -margin, count - 1 + margin
    # Vega runs categories down the y axis.
    first, last = (left, right) if across else (right, left)
    labels = {float(index): names[index] for index in range(0, count, stride)}
    return Channel({"type": "ordinal", "scale": scale | paddings, "axis": axis}, length, first, last, labels)


def _fit(
    names: Sequence[str], step: float, may_skip: bool, style: Style, rng: np.random.Generator
) -> tuple[list[str], int, int]:
    """The labels as they are shown, their angle, and from one shown label to the next in categories."""

    def room(texts: Sequence[str]) -> float:
        return max(text_width(text, style.font.regular, style.font_size) for text in texts) + 0.6 * style.font_size

    if room(names) <= step and rng.random() < 0.8:
        return list(names), 0, 1
    longest_word = max(len(word) for name in names for word in name.split())
    wrapped = [textwrap.fill(name, max(longest_word, int(1.7 * step / style.font_size))) for name in names]
    if room(wrapped) <= step and rng.random() < 0.6:
        return wrapped, 0, 1
    stride = math.ceil(room(names) / step)
    if may_skip and len(names) > 3 * stride and all(name.isdigit() for name in names) and rng.random() < 0.6:
        return list(names), 0, stride
    return [name.replace("\n", " ") for name in names], _slant(rng), 1


def _slant(rng: np.random.Generator) -> int:
    return int(rng.choice([-90, -45, -30, -60, 45, 90], p=[0.4, 0.32, 0.1, 0.05, 0.08, 0.05]))


def _pitch(angle: float, style: Style) -> float:
    """How far apart labels must be along an axis when they stand at this angle to it."""
    return LEADING * style.font_size / abs(math.sin(math.radians(angle)))


def _decades(low: float, high: float) -> range:
    return range(math.floor(math.log10(low)), math.ceil(math.log10(high)))


def _labelled(texts: dict[float, str]) -> Json:
    """Ticks with our own labels, chosen by the nearest value, as a float may not survive the trip through JSON."""
    ticks = sorted(texts)
    lines = [json.dumps(texts[tick].split("\n") if "\n" in texts[tick] else texts[tick]) for tick in ticks]
    tests = [f"datum.value < {(a + b) / 2!r} ? {text} : " for (a, b), text in zip(pairwise(ticks), lines, strict=False)]
    return {"values": ticks, "labelExpr": "".join(tests) + lines[-1]}
