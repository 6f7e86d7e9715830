"""Tick labels, each at the pixel of its stroke or gridline."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from exchart.core.dates import month_number
from exchart.core.numbers import parse_multiplier
from exchart.core.record import Floats
from exchart.core.words import TICKS, TITLES, Role, Word
from exchart.reader.interpret.axes.multipliers import raised
from exchart.reader.interpret.axes.tick_text import as_number
from exchart.reader.interpret.axes.ticks import MIN_TICKS_TO_TRUST, AxisTicks
from exchart.reader.interpret.labels import Label, labels_of, text_of
from exchart.reader.raster.axes.flush_labels import with_flush_ends
from exchart.reader.raster.axes.minus_signs import without_strokes
from exchart.reader.raster.axes.slanted_labels import pointing_alike
from exchart.reader.raster.axes.spines import gaps_in, span_of
from exchart.reader.raster.axes.tick_places import ON_AXIS, placed, spine_at
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import peaks
from exchart.reader.raster.ocr.crowded_labels import at_spaces, parted

# The height of a peak that surely is a mark.
CLEAR = 0.4


@dataclass(frozen=True)
class Side:
    """The tick labels on one side of the plot, and the pixel across the axis that they point at."""

    labels: list[Label]
    level: float


def straight_ticks(layout: Layout, words: Sequence[Word], along: int, wrapped: bool) -> AxisTicks:
    """The x axis (along 0) or the y axis (along 1). Labels that may be `wrapped` may be names."""
    return _first_ticks(layout, tuple(words), along, wrapped)


# Several tracers ask for the same axis.
@lru_cache(maxsize=4)
def _first_ticks(layout: Layout, words: tuple[Word, ...], along: int, wrapped: bool) -> AxisTicks:
    return ticks_on(layout, words, along, wrapped, 0)


def second_ticks(layout: Layout, words: Sequence[Word], along: int) -> AxisTicks | None:
    """The axis across the plot from that one, if there are labels."""
    return ticks_on(layout, words, along, False, 1) if len(sides_of(layout, words, along, False)) > 1 else None


def third_ticks(layout: Layout, words: Sequence[Word]) -> AxisTicks | None:
    """A y axis that stands behind one of the other two."""
    return ticks_on(layout, words, 1, False, 2) if len(sides_of(layout, words, 1, False)) > 2 else None


def ticks_on(layout: Layout, words: Sequence[Word], along: int, wrapped: bool, rank: int) -> AxisTicks:
    sides = sides_of(layout, words, along, wrapped)
    side, name = sides[rank], ("", "second ", "third ")[rank] + "xy"[along]
    labels, spine = side.labels, spine_at(layout, along, side.level)
    places, weights, minor = placed(layout, labels, spine)
    labels = without_strokes(layout, spine, labels, places)
    order, (signs, _) = np.argsort(places), peaks(layout.heat[Heat.BREAK], 0.3)
    # Titles and multipliers belong to the nearer side.
    middle = sum(span_of(layout, 1 - along)) / 2
    own = [word for word in words if owner_of(word.centre[1 - along], sides, middle) is side]
    axis_ticks = AxisTicks(
        name=name,
        origin=(side.level, 0) if along else (0, side.level),
        direction=(0, 1) if along else (1, 0),
        places=places[order],
        texts=tuple(labels[index].text for index in order),
        weights=weights[order],
        title=text_of(own, TITLES[along]),
        multiplier=multiplier_text(layout, own, along),
        given=None if rank else layout.given(name),
        second_texts=tuple(labels[index].second_text for index in order),
        nominal=wrapped,
        beside=tuple(word.text for word in words if word.role in (*TICKS, Role.VALUE)),
        marks=marks_along(layout, along),
        wording=" ".join(word.text for word in words),
        minor=minor,
        breaks=np.sort(signs[abs(signs[:, 1 - along] - side.level) < ON_AXIS, along]),
        gaps=gaps_in(layout, spine),
        span=span_of(layout, along),
        lean=spine_at(layout, 1 - along, sides_of(layout, words, 1 - along, False)[0].level).slope,
    )
    return axis_ticks if along else with_flush_ends(axis_ticks, [labels[index] for index in order])


def owner_of(level: float, sides: list[Side], middle: float) -> Side:
    """The nearest side, but for one that stands behind another: what lies between the two is the inner one's."""
    reached = [one for one in sides[2:] if abs(level - middle) > abs(one.level - middle) - one.labels[0].height]
    return min(sides[:2] + reached, key=lambda one: abs(one.level - level))


def marks_along(layout: Layout, along: int) -> Floats:
    """The places of the markers, or else of the vertices or a whole curve, and of both ends of all that is drawn."""
    inked = layout.heat[[Heat.LINE, Heat.BODY, Heat.WHISKER]].max(axis=along + 1) > 0.5
    course, drawn = ((np.flatnonzero(own) + 0.5) * STRIDE for own in (inked[0], inked.any(axis=0)))
    markers, vertices = (peaks(layout.heat[heat], CLEAR)[0][:, along] for heat in (Heat.MARKER, Heat.POINT))
    if len(markers) > 2 and not layout.heat[[Heat.BODY, Heat.WHISKER]].max() > 0.5:
        return markers
    # A curve has a few sharp bends, and a line a vertex at each of its ends too.
    cornered = len(vertices) > 2 and len(course) and np.ptp(vertices) > np.ptp(course) - 6 * STRIDE
    return np.concatenate([vertices if cornered else course, markers, drawn[:1], drawn[-1:]])


def sides_of(layout: Layout, words: Sequence[Word], along: int, wrapped: bool) -> list[Side]:
    """The axis's own side, which is the left or the bottom if that has labels, and any other."""
    own = without_strays([word for word in words if word.role == TICKS[along]], along)
    if not along:
        ticks, heights = peaks(layout.heat[Heat.X_TICK], 0.3)
        # Over labels that run together, the network also sees faint ticks where there are none.
        for some in (ticks, ticks[heights > 0.55]):
            own = [part for word in own for part in parted(word, some)]
        own = pointing_alike(at_spaces(own))
    labels, (low, high) = labels_of(own, TICKS[along], wrapped=wrapped), span_of(layout, 1 - along)
    if not labels:
        return [Side([], low if along else high)]
    # An axis may cross the plot anywhere, so sides are told apart by the room between them.
    levels = np.array([label.centre[1 - along] for label in labels])
    steps = np.diff(ordered := np.sort(levels), prepend=levels.min())
    late = levels >= ordered[steps.argmax()] if steps.max() > 0.4 * (high - low) else levels > -np.inf
    groups = [[label for label, one in zip(labels, late, strict=True) if one == which] for which in (not along, along)]
    if len(groups[1]) > len(groups[0]) and len(groups[0]) < 2:
        groups.reverse()
    groups = [group for index, group in enumerate(groups) if len(group) > index]
    if along and not wrapped:
        columns = [in_columns(group, (low + high) / 2) for group in groups]
        groups = [own[0] for own in columns] + [own[1] for own in columns if own[1:]]
    return [Side(group, float(np.median([label.anchor[1 - along] for label in group]))) for group in groups]


def in_columns(labels: list[Label], middle: float) -> list[list[Label]]:
    """Those of one y axis, and then those of another that stands behind it, further from the plot's middle."""
    ordered = sorted(labels, key=lambda label: abs(label.centre[0] - middle))
    gaps = [abs(b.centre[0] - a.centre[0]) - (a.width + b.width) / 2 for a, b in pairwise(ordered)]
    cut = int(np.argmax(gaps)) + 1 if gaps else 0
    apart = min(cut, len(labels) - cut) >= MIN_TICKS_TO_TRUST and gaps[cut - 1] > 0.5 * labels[0].height
    return [ordered[:cut], ordered[cut:]] if apart else [labels]


def without_strays(words: list[Word], along: int) -> list[Word]:
    """Among numbers, a word that stands in no row of them is a title, a caption or a blot."""
    numbers = [word for word in words if as_number(word.text)]
    others = [word for word in words if word not in numbers]
    if len(numbers) < MIN_TICKS_TO_TRUST or any(month_number(word.text) for word in others):
        return words

    def in_row(word: Word) -> bool:
        beside = [abs(word.centre[1 - along] - number.centre[1 - along]) for number in numbers]
        return min(beside) < (word.width if along else word.height) / 2 + along * word.height

    strays = [word for word in others if not in_row(word)]
    # Units or names under every number are part of their labels, and many names are an axis of their own.
    return [word for word in words if word not in strays] if len(strays) < min(len(numbers) / 2, 4) else words


def multiplier_text(layout: Layout, words: Sequence[Word], along: int) -> str:
    """One at the foot of the plot is the x axis's, and any other the y axis's. It may have been taken for a title."""
    for word in words:
        # Where it was read as a title, a 1 may have become an l.
        text = raised(re.sub(r"^[lI]e", "1e", word.text))
        titled = word.role in (Role.X_TITLE, Role.Y_TITLE, Role.TITLE) and parse_multiplier(text)
        owner = word.centre[1] < layout.plot[3] if layout.kind != "bar" else not layout.horizontal
        if (word.role == Role.MULTIPLIER or titled) and owner == bool(along):
            return text
    return ""
