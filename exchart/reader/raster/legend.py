"""The legend: names, each with a key on the same side of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats, Point, point
from exchart.core.words import Role, Word
from exchart.reader.interpret.labels import Label, labels_of
from exchart.reader.polylines import distances
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import sample

# In heights of the text: how far from its name a key's centre can be.
FARTHEST_KEY = 4
# RGB levels by which a key differs from the ground around it.
LEAST_INK = 18
# The height under which the network has seen no key.
FAINT_KEY = 0.1
# Among words, this is a piece of a hatched or dotted key.
HATCH = re.compile(r"[Xx8#…/\\\u2500-\u9fff\ufffd]{1,2}")

# What a piece of a key is read as, before a name and after it.
PIECE = r"[-–—_·•.\u2500-\u9fff\ufffd][-–—_·•\u2500-\u9fff\ufffd ]{0,3}"
# No name begins or ends with these.
DASHES = re.compile(r"^[-–—_·•]{2}|[-–—_·•]{2}$")
PIECES = re.compile(rf"^{PIECE}(?=[A-Za-z])"), re.compile(rf"(?<=[A-Za-z\d)]) ?{PIECE}$")


@dataclass(frozen=True)
class Key:
    name: str
    at: Point
    # The height of its name.
    size: float


def legend_of(layout: Layout, words: Sequence[Word]) -> list[Key]:
    """The entries in reading order. A name with nothing beside it is the legend's title."""
    labels = labels_of(words, Role.LEGEND)
    if sum(len(label.text) > 2 and label.text.isascii() for label in labels) >= len(labels) / 2:
        labels = [label for label in labels if not HATCH.fullmatch(label.text)]
    if len(labels) < max(1, len(labels_of(words, Role.SERIES))):
        return []
    size = float(np.median([label.height for label in labels]))
    gaps = np.arange(0, FARTHEST_KEY * size)
    strips = {side: np.array([strip(label, side, gaps, size) for label in labels]) for side in (-1, 1)}
    heats = {side: sample(layout.heat[Heat.KEY], spots).max(axis=1) for side, spots in strips.items()}
    if max(heat.max() for heat in heats.values()) < FAINT_KEY and len(labels) > 1:
        heats[-1] = in_a_column(layout, labels, strips[-1])
    # In a row every name has a key on both sides, but its own is the nearer.
    support = {side: heat.sum(axis=0) * (1 - 0.5 * gaps / gaps[-1]) for side, heat in heats.items()}
    # A row that begins with a name and ends with a key has its keys after the names, even if one is faint.
    inked = {side: np.ptp(layout.colours(spots[:, :, 3:]), axis=(1, 2)).max(axis=1) for side, spots in strips.items()}
    after = inked[1].min() > 3 * LEAST_INK and inked[-1].min() < LEAST_INK
    # One that begins and ends with a name begins with its title.
    titled = inked[1].min() < LEAST_INK and (inked[-1] < LEAST_INK).sum() == 1 and (inked[1] > LEAST_INK).sum() > 1
    side = 1 if support[1].max() > (0.5 if after else 1.2) * support[-1].max() and not titled else -1
    near = abs(gaps - support[side].argmax()) < 0.8 * size
    keys = []
    for label, spots, heat in zip(labels, strips[side], heats[side], strict=True):
        seen = (heat * near).max() > max(0.04, 0.3 * np.median((heats[side] * near).max(axis=1)))
        column = spots[:, (heat * near).argmax() if seen else support[side].argmax()]
        colours = layout.colours(column)
        if seen or (heats[side].max() > FAINT_KEY and abs(colours - colours[0]).max() > LEAST_INK):
            weights = sample(layout.heat[Heat.KEY], column) ** 2 + 1e-6 * (abs(colours - colours[0]).max(axis=1) + 1)
            keys.append(Key(_name_of(label), point(np.average(column, axis=0, weights=weights)), size))
    top = min((key.at[1] for key in keys), default=0)
    return sorted(keys, key=lambda key: (round((key.at[1] - top) / (0.8 * size)), key.at[0]))


def _name_of(label: Label) -> str:
    return label.text.strip(" :=") or label.text


def in_a_column(layout: Layout, labels: list[Label], spots: Floats) -> Floats:
    """Small open markers pass for letters. Where names begin in line, ink that all have before them is their keys."""
    inked = np.ptp(layout.colours(spots), axis=1).max(axis=2) > 2 * LEAST_INK
    inked[:, :3] = False
    aligned = np.ptp([label.centre[0] - label.width / 2 for label in labels]) < 0.5 * labels[0].height
    shared = np.convolve(inked.all(axis=0) * aligned, np.hanning(9) / 4, "same")
    return np.tile(shared, (len(labels), 1))


def without_pieces_of_keys(layout: Layout, words: Sequence[Word]) -> tuple[Word, ...]:
    """A name's box may take in a dash or a marker of its key. It is then nearer to that than the others are to theirs.

    The sign of a name such as `- Fe` is not.
    """
    names = [word for word in words if word.role == Role.LEGEND]
    if not any(piece.search(word.text) for word in names for piece in PIECES):
        return tuple(words)
    keys = {key.name: key for key in legend_of(layout, words)}
    aside = {word: keys[word.text].at[0] - word.centre[0] for word in names if word.text in keys}
    gaps = {word: abs(way) - word.width / 2 for word, way in aside.items()}
    near = [word for word, gap in gaps.items() if gap < max(gaps.values()) - 0.4 * word.height]
    near += [word for word in gaps if DASHES.search(word.text)]
    return tuple(
        replace(word, text=PIECES[int(aside[word] > 0)].sub("", word.text)) if word in near else word for word in words
    )


def strip(label: Label, side: int, gaps: Floats, size: float) -> Floats:
    """Rows x gaps x 2 pixels, out from one end of a label."""
    x, y = label.centre
    return np.dstack(np.meshgrid(x + side * (label.width / 2 + gaps), y + np.linspace(-0.55, 0.55, 13) * size))


def away_from(keys: Sequence[Key], places: Floats) -> NDArray[np.bool_]:
    return np.asarray((distances(places, [key.at for key in keys]) > [0.7 * key.size for key in keys]).all(axis=1))
