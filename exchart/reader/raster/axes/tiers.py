"""Category labels in two tiers, where each of the lower names a run of the upper."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from exchart.core.words import Role, Word
from exchart.reader.interpret.axes.categories import Slots
from exchart.reader.interpret.axes.wrapping import tiers_over
from exchart.reader.raster.network.layout import Layout

# In heights of the text: the farthest that the lower tier lies under the upper.
FARTHEST = 3.5


@dataclass(frozen=True)
class Tier:
    """A label of the lower tier, and the x of the first and the last label that it spans."""

    word: Word
    first: float
    last: float


def lower_tier(layout: Layout, words: Sequence[Word]) -> list[Tier]:
    """The network may take these for ticks, titles or notes, so they are known by their places."""
    left, _, right, bottom = layout.plot
    under = [word for word in words if word.centre[1] > bottom and left < word.centre[0] < right and word.text]
    ticks = [word for word in under if word.role == Role.X_TICK]
    if layout.horizontal or len(ticks) < 4:
        return []
    size, top = float(np.median([word.height for word in ticks])), min(map(top_of, ticks))
    upper = sorted((word for word in ticks if top_of(word) < top + 0.6 * size), key=lambda word: word.centre[0])
    reach = max(word.corners()[:, 1].max() for word in upper) + FARTHEST * size
    others = [word for word in under if word not in upper and word.role != Role.LEGEND and word.centre[1] < reach]
    xs = np.array([(word.centre if abs(word.angle) < 0.15 else word.anchor or word.centre)[0] for word in upper])
    repeated = len({word.text for word in upper}) <= 0.75 * len(upper)
    for level in sorted(word.centre[1] for word in others):
        row = sorted(
            (word for word in others if abs(word.centre[1] - level) < 0.5 * size), key=lambda word: word.centre[0]
        )
        # The second line of a wrapped label stands right under its first.
        wrapped = all(abs(xs - word.centre[0]).min() < 0.5 * size for word in row)
        if 2 <= len(row) <= len(upper) / 2 and (repeated or not wrapped) and (tiers := tiled(row, xs.tolist())):
            return tiers
    return []


def top_of(word: Word) -> float:
    return float(word.corners()[:, 1].min())


def tiled(row: list[Word], xs: list[float]) -> list[Tier]:
    """Runs that use up the upper labels at `xs`, each with a word under its middle, or none."""
    counts = tiers_over([word.centre[0] for word in row], xs)
    runs = zip(row, counts, accumulate(counts), strict=False)
    slack = 0.4 * float(np.median(np.diff(xs)))
    return [Tier(word, xs[end - count] - slack, xs[end - 1] + slack) for word, count, end in runs]


def without_tier(words: Sequence[Word], tiers: list[Tier]) -> list[Word]:
    return [word for word in words if all(word is not tier.word for tier in tiers)]


def with_tier(slots: Slots, tiers: list[Tier]) -> Slots:
    names = (
        " ".join([*(tier.word.text for tier in tiers if name and tier.first < place < tier.last), name])
        for place, name in zip(slots.places, slots.names, strict=True)
    )
    return Slots(slots.places, tuple(names))
