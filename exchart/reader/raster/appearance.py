"""Which series there are: the legend's entries, or groups of marks that look alike."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats
from exchart.core.words import Role, Word
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.labels import labels_of, nearest
from exchart.reader.raster.colours import chroma_of, marker_colours, tint
from exchart.reader.raster.legend import Key
from exchart.reader.raster.network.channels import EMBEDDING, SAME_SERIES
from exchart.reader.raster.network.layout import Layout

# RGB levels that count as much as 1 in the embedding, where a flat colour can be measured.
COLOUR_UNIT = 22
# A small or thin marker never quite reaches its colour.
MARKER_COLOUR_UNIT = 45
AROUND = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)], float)


def key_looks(layout: Layout, keys: Sequence[Key], flat: bool = False, marks: Floats | None = None) -> Floats:
    """`flat` keys are patches of the colour of a bar or a wedge. Others may be hollow, so their tint is taken wider.

    A flat key that is only a frame has the frame's colour, if that is much more like one of the `marks`.
    """
    spots = np.array([key.at for key in keys]).reshape(-1, 1, 2) + AROUND
    if flat:
        looks = flat_looks(layout, spots)
        if marks is None:
            return looks
        framed = marker_looks(layout, spots.mean(axis=1))
        framed[:, -3:] *= MARKER_COLOUR_UNIT / COLOUR_UNIT
        own, other = (unlikeness(one[:, -3:], marks[:, -3:]).min(axis=1) for one in (looks, framed))
        return np.where((other < own / 4)[:, None], framed, looks)
    looks = np.asarray(layout.looks(spots).mean(axis=1))
    for look, key in zip(looks, keys, strict=True):
        (x, y), reach = np.round(key.at).astype(int), round(0.6 * key.size)
        patch = layout.chroma[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]
        look[EMBEDDING:] = tint(patch.mean(axis=(0, 1)))
    return looks


def series_of(keys: Sequence[Key], wanted: Floats, looks: Floats, count: int, least: int) -> tuple[list[str], Floats]:
    """The name and typical look of each series among these marks' looks. `wanted` are the keys' own.

    `count` is how many series are known to be there, or 0. Without a legend, a series has `least` marks.
    """
    if len(keys) < max(count, 1):
        centres = groups_of(looks, count or None, least, reach=1.5 * SAME_SERIES)
    else:
        # Keys lead to the right groups unless they look unlike their marks, and then the marks alone group better.
        options = [one for one in (settled(looks, wanted), groups_of(looks, len(keys))) if len(one) == len(keys)]
        centres = min(options, key=lambda one: misfit(looks, one, wanted))
    named = pair_up(unlikeness(wanted, centres))
    order = [*named.values(), *(index for index in range(len(centres)) if index not in named.values())]
    return [keys[key].name for key in named] + [""] * (len(order) - len(named)), centres[order]


def misfit(looks: Floats, centres: Floats, keys: Floats) -> float:
    """How badly these series explain the marks and the keys."""
    apart = unlikeness(keys, centres)
    to_keys = np.mean([np.sqrt(apart[key, centre]) for key, centre in pair_up(apart).items()])
    return float(np.sqrt(unlikeness(looks, centres).min(axis=1)).mean() + 0.5 * to_keys)


def flat_looks(layout: Layout, spots: Floats) -> Floats:
    """How each area looks, from several spots in it: its embedding, and its colour."""
    return np.hstack([np.median(layout.looks(spots), axis=1), np.median(layout.colours(spots), axis=1) / COLOUR_UNIT])


def unlikeness(looks: Floats, others: Floats) -> Floats:
    """Squared distances from each look to each of the others."""
    first, second = np.asarray(looks, float), np.asarray(others, float)
    return np.asarray((np.square(first).sum(1)[:, None] + np.square(second).sum(1) - 2 * first @ second.T).clip(0))


def settled(looks: Floats, seeds: Floats) -> Floats:
    """Each seed moved to the middle of the looks nearest to it: a key only resembles its marks."""
    centres = seeds.copy()
    for _ in range(4 if len(looks) else 0):
        owner = unlikeness(looks, centres).argmin(axis=1)
        for index in np.unique(owner):
            centres[index] = np.median(np.vstack([looks[owner == index], seeds[index]]), axis=0)
    return centres


def groups_of(looks: Floats, count: int | None = None, least: int = 1, reach: float = SAME_SERIES) -> Floats:
    """The typical look of each group, largest first: `count` of them, or as many as have `least` members."""
    looks = looks[:: 1 + len(looks) // 600]
    apart = unlikeness(looks, looks)
    free: NDArray[np.bool_] = np.ones(len(looks), bool)
    seeds: list[Floats] = []
    while free.any() and len(seeds) != count:
        crowd = np.exp(-apart[free][:, free] / (reach / 3)).sum(axis=1)
        members = free & (apart[np.flatnonzero(free)[crowd.argmax()]] < reach)
        if seeds and count is None and members.sum() < least:
            break
        seeds.append(np.median(looks[members], axis=0))
        free &= ~members
    if count and len(seeds) < count and reach > 0.5:
        return groups_of(looks, count, least, reach / 2)
    return settled(looks, np.array(seeds))


def names_beside(words: Sequence[Word], ends: Floats) -> list[str]:
    """For the end of each line, the label that stands beside it."""
    labels = labels_of(words, Role.SERIES, Role.LEGEND)
    found = nearest(labels, ends, 80)
    names = {end: labels[label].text for label, end in found.items()}
    return [names.get(index, "") for index in range(len(ends))]


def marker_looks(layout: Layout, places: Floats) -> Floats:
    """How markers, or the keys that stand for them, look to the main network, and their colours."""
    colours = marker_colours(layout.image, layout.move.inverse.many(places), layout.move.zoom)
    tints = tint(chroma_of(colours[None], layout.paper))[0]
    return np.hstack([layout.looks(places)[:, :EMBEDDING], tints, colours / MARKER_COLOUR_UNIT])
