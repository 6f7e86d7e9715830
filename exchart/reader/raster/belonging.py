"""Which of two y axes each series belongs to."""

import re
from collections.abc import Sequence

import numpy as np
from rapidfuzz import fuzz

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Series
from exchart.core.record import Floats
from exchart.core.words import Role, Word
from exchart.reader.raster.colours import FULL_TINT, tint
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import sample

# What a legend's entry says of its axis: the left one, and the right one.
NOTES = tuple(
    re.compile(
        rf"[(\[,] ?(?:{word}|{word[0]}|{more})\.? ?(?:[)\]]|$)|\b(?:{word}|{more})[- ](?:hand|axis|scale|y)|{rest}",
        re.I,
    )
    for word, more, rest in (
        ("left", "primary", r"\bl\.?h\.?s\b|左轴|←"),
        ("right", "secondary", r"\br\.?h\.?s\b|右轴|→"),
    )
)
# The cosine from which two hues are one.
SAME_HUE = 0.96
# The likeness from which two words are one, perhaps misread or in the plural.
SAME_WORD = 80
LEFT, OPEN, RIGHT = -1, 0, 1


def sides_of_series(layout: Layout, words: Sequence[Word], chart: Chart, right: Axis) -> tuple[list[bool], bool]:
    """Whether each series is on the right axis, and whether any of that is a guess."""
    assert chart.y
    names, titles = [series.name for series in chart.series], (chart.y.title, right.title)
    noted = np.array([int(bool(NOTES[1].search(name))) - bool(NOTES[0].search(name)) for name in names])
    coloured, titled = by_colour(layout, words, chart, right), np.array([by_title(name, *titles) for name in names])
    sides = np.where(noted, noted, np.sign(coloured + titled))
    left_open = sides == OPEN
    if len(told := set(sides[~left_open])) == 1 and (noted.any() or left_open.sum() == 1):
        # A legend need only note the exceptions, and each axis has some series.
        return list(map(bool, np.where(left_open, -told.pop(), sides) == RIGHT)), False
    if left_open.all():
        # Bars are usually on the left under a line on the right, and a legend lists the left axis's series first.
        bars = np.array([chart.kind_of(series) in ("bar", "histogram", "area") for series in chart.series])
        return list(map(bool, ~bars if 0 < bars.sum() < len(bars) else np.arange(len(bars)) >= len(bars) / 2)), True
    rest = LEFT if RIGHT in told else RIGHT
    return list(map(bool, np.where(left_open, rest, sides) == RIGHT)), bool(left_open.any())


def by_title(name: str, left: str, right: str) -> int:
    """The side whose title has more of the name's words, be they only its unit."""
    own, *titles = (re.findall(r"[\u4e00-\u9fff]|[^\W\d]+|[%$€£°]", text.casefold()) for text in (name, left, right))
    shared = [
        sum(
            any(fuzz.ratio(word, other) >= SAME_WORD for other in title)
            for word in own
            if word not in ("of", "in", "the")
        )
        for title in titles
    ]
    return int(np.sign(shared[1] - shared[0]))


def by_colour(layout: Layout, words: Sequence[Word], chart: Chart, right: Axis) -> Floats:
    """For each series, the side whose labels or title have its hue, if the other's have not."""
    assert chart.y
    lettering: tuple[list[Floats], list[Floats]] = ([], [])
    for word in words:
        if word.role in (Role.Y_TICK, Role.Y_TITLE):
            nearer = abs(word.centre[0] - right.start[0]) < abs(word.centre[0] - chart.y.start[0])
            first, second, _, last = word.corners()
            across, down = np.meshgrid(np.linspace(0, 1, 40), np.linspace(0, 1, 8))
            lettering[nearer].append(
                hue_at(layout, first + across[..., None] * (second - first) + down[..., None] * (last - first))
            )
    hues = np.array([hue_of(layout, series) for series in chart.series])
    on_left, on_right = ((hues @ np.reshape(own, (-1, 2)).T > SAME_HUE).any(axis=1) for own in lettering)
    return np.asarray(on_right.astype(int) - on_left)


def hue_of(layout: Layout, series: Series) -> Floats:
    """That of most of its marks."""
    around = np.dstack(np.meshgrid(np.arange(-3, 4), np.arange(-3, 4)))
    hues = [hue_at(layout, mark.at + around) for mark in series.marks[:: 1 + len(series.marks) // 40]]
    usual = np.median(hues, axis=0) if hues else np.zeros(2)
    return np.asarray(usual / max(np.hypot(*usual), 0.7))


def hue_at(layout: Layout, pixels: Floats) -> Floats:
    """A unit vector, or zeros for black and grey."""
    own = tint(sample(layout.chroma, pixels, stride=1).mean(axis=(0, 1)))
    return np.asarray(own / np.hypot(*own) if np.hypot(*own) > FULL_TINT / 2 else 0 * own)
