"""Labels that count in even steps, read together: each may be a smudge, but few whole runs are likely."""

from typing import NamedTuple

import numpy as np

from exchart.core.record import Floats, Indices
from exchart.reader.raster.ocr.numerals import chances_of

# Log chances: under the first a label is none of the texts, and one that misses its own best by the second is not
# changed.
NONE_OF_THEM, UNLIKE = -14, 7
# The log odds by which the best count must beat all others.
MARGIN = 2


class Count(NamedTuple):
    labels: list[int]
    # For each of those, the index of its text, and the log odds of every text against its own best.
    texts: Indices
    odds: Floats
    step: int

    @property
    def agreeing(self) -> dict[int, int]:
        """The index of the text of each label that is anything like it."""
        own = zip(self.labels, self.texts.tolist(), self.odds, strict=True)
        return {label: index for label, index, odds in own if 0 <= index < len(odds) and odds[index] > -UNLIKE}


def likeliest_count(
    cuts: list[list[Floats]], places: Floats, texts: list[str], steps: dict[int, float]
) -> Count | None:
    """None unless one is clearly best.

    `cuts` has the recogniser's output for a few cuts of each label, and `places` grow as an axis usually does. `texts`
    are in order, and `steps` gives the log chance of each number of them from one label to the next.
    """
    chances = np.array([np.max([chances_of(texts, cut) for cut in own], axis=0) for own in cuts])
    ranks = ranks_of(places, np.flatnonzero(chances.max(axis=1) > NONE_OF_THEM).tolist())
    if len(labels := list(ranks)) < 2:
        return None
    own = np.maximum(chances[labels] - chances[labels].max(axis=1, keepdims=True), -UNLIKE)
    # Steps x first texts x labels
    counts = np.multiply.outer(list(steps), list(ranks.values()))[:, None] + np.arange(len(texts))[:, None]
    each = np.where((counts >= 0) & (counts < len(texts)), own[np.arange(len(labels)), counts % len(texts)], -UNLIKE)
    totals = each.sum(axis=2) + np.array(list(steps.values()))[:, None]
    best, (second, first) = np.unravel_index(totals.argmax(), totals.shape), np.sort(totals, axis=None)[-2:]
    return Count(labels, counts[best], own, list(steps)[best[0]]) if first - second >= MARGIN else None


def ranks_of(places: Floats, labels: list[int]) -> dict[int, int]:
    """How many usual gaps each label is from the first, for the longest chain of labels whole gaps apart."""
    labels = sorted(labels, key=lambda label: places[label])
    if len(labels) < 2 or not (usual := np.percentile(np.diff(places[labels]), 50, method="lower")):
        return {}
    chains = []
    for start, last in enumerate(labels[:3]):
        chain = {last: 0}
        for label in labels[start + 1 :]:
            gap = (places[label] - places[last]) / usual
            if gap > 0.5 and abs(gap - round(gap)) < 0.2:
                chain[label], last = chain[last] + round(gap), label
        chains.append(chain)
    return max(chains, key=len)
