"""The names of a pie's wedges: in its legend, around its rim, or on the wedges."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exchart.core.record import Floats
from exchart.core.words import Role, Word
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.labels import Label, labels_of
from exchart.reader.polylines import distances
from exchart.reader.raster.appearance import key_looks, unlikeness
from exchart.reader.raster.legend import legend_of
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.polar.discs import Disc

NAME = re.compile(r"\D*[^\W\d]{3}\D*")
# Radians by which a name may be pushed aside from its wedge.
FARTHEST_NAME = 0.7


def name_wedges(
    layout: Layout, words: Sequence[Word], disc: Disc, sweeps: Floats, looks: Floats
) -> tuple[list[str], list[int | None]]:
    """The categories, and the wedge of each: in the legend's order if that names them, else clockwise."""
    # A name that is set on its wedge stands where a value would.
    words = [replace(w, role=Role.RIM) if w.role == Role.VALUE and NAME.fullmatch(w.text) else w for w in words]
    keys, labels = legend_of(layout, words), labels_of(words, Role.RIM, count=len(sweeps))
    if keys and len(keys) >= len(labels):
        found = pair_up(np.sqrt(unlikeness(key_looks(layout, keys, flat=True), looks)))
        nameless = [index for index in range(len(sweeps)) if index not in found.values()]
        return [key.name for key in keys] + [""] * len(nameless), [*map(found.get, range(len(keys))), *nameless]
    if len(names_alone := [label for label in labels if len(label.text) > 1]) == len(sweeps):
        # The bend of a leader line passes for a letter.
        labels = names_alone
    sure = len(labels)
    labels += strays_among(labels, words, disc) if 0 < sure < len(sweeps) else []
    ways = np.array([np.add(label.anchor, label.centre) / 2 for label in labels]).reshape(-1, 2) - disc.centre
    off_middle = abs((np.arctan2(ways[:, 1], ways[:, 0])[:, None] - sweeps.mean(axis=1) + math.pi) % math.tau - math.pi)
    outside = np.maximum(off_middle - np.diff(sweeps).T / 2, 0)
    away = (distances([label.centre for label in labels], disc.centre) / disc.radius - 1.3).clip(0)
    found = pair_up(off_middle**2 + 2 * outside + away**2 + (np.arange(len(labels)) >= sure)[:, None])
    names = {wedge: labels[label].text for label, wedge in found.items() if outside[label, wedge] < FARTHEST_NAME}
    left_over = [label.text for index, label in enumerate(labels[:sure]) if index not in found and away[index, 0] < 0.3]
    return [names.get(i, "") for i in range(len(sweeps))] + left_over, [*range(len(sweeps)), *[None] * len(left_over)]


def strays_among(labels: list[Label], words: Sequence[Word], disc: Disc) -> list[Label]:
    """Names that were taken for a title, a note or a legend's entry, and lie as near as the others."""
    reach = max(math.dist(label.centre, disc.centre) + label.height for label in labels)
    others = [label for label in labels_of(words, Role.LEGEND, Role.OTHER) if len(label.text) > 2]
    return [
        replace(label, anchor=label.centre) if label in others else label
        for label in labels_of(words, Role.TITLE) + others
        if math.dist(label.centre, disc.centre) < reach * (1.25 if label in others else 1)
    ]
