"""Which curve is which series: by the legend's keys, or by the labels beside them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from exchart.core.record import Floats
from exchart.core.words import Role, Word
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.labels import labels_of
from exchart.reader.polylines import distances
from exchart.reader.raster.appearance import key_looks, unlikeness
from exchart.reader.raster.legend import Key
from exchart.reader.raster.lines.strokes import evenly, key_style
from exchart.reader.raster.lines.x_grid import has_markers
from exchart.reader.raster.markers.detection import markers_of
from exchart.reader.raster.markers.glyph_search import on_glyphs
from exchart.reader.raster.markers.series import series_among
from exchart.reader.raster.network.layout import Layout

# Pixels: how far from its curve a label stands, a marker, and the other edge of its stroke.
FARTHEST_LABEL, ON_CURVE, THICK = 80, 3, 6
# How much worse any other pairing of keys with curves must be.
CLEAR_KEY = 1.0
# What it costs to pair a key that has a marker with a curve that has none, or the other way round.
UNMARKED = 3.0


@dataclass(frozen=True)
class Curve:
    points: Floats
    look: Floats
    name: str = ""
    surely_named: bool = True


def named(layout: Layout, words: Sequence[Word], keys: Sequence[Key], curves: list[Curve]) -> list[Curve]:
    """In the legend's order, and then from the top."""
    curves = sorted(curves, key=lambda curve: curve.points[:, 1].mean())
    return named_by_keys(layout, words, keys, curves) if keys else named_by_labels(words, curves)


def length_of(line: Floats) -> float:
    return float(np.linalg.norm(np.ptp(line, axis=0)))


def named_by_keys(layout: Layout, words: Sequence[Word], keys: Sequence[Key], curves: list[Curve]) -> list[Curve]:
    """A key that is left over gives a curve without points."""
    looks = np.hstack([key_looks(layout, keys), [key_style(layout, key, words) for key in keys]])
    lengths = np.array([length_of(curve.points) for curve in curves])
    costs = np.sqrt(unlikeness(looks, np.array([curve.look for curve in curves]))) - 2 * lengths / lengths.max()
    if has_markers(layout):
        costs += marker_costs(layout, words, keys, curves)
    found, keyed = pair_up(costs), []
    for index, (key, look) in enumerate(zip(keys, looks, strict=True)):
        if (own := found.get(index)) is None:
            keyed.append(Curve(np.empty((0, 2)), look, key.name))
            continue
        swaps = [
            costs[index, j] + costs[i, own] - costs[index, own] - costs[i, j] for i, j in found.items() if j != own
        ]
        keyed.append(replace(curves[own], name=key.name, surely_named=min(swaps, default=np.inf) > CLEAR_KEY))
    # One that is left over and keeps to the others is the second edge of a thick stroke.
    known = np.vstack([evenly(curves[index].points, 2) for index in found.values()])
    rest = (curve for index, curve in enumerate(curves) if index not in found.values())
    return keyed + [one for one in rest if (distances(evenly(one.points, 6), known).min(axis=1) > THICK).mean() > 0.15]


def marker_costs(layout: Layout, words: Sequence[Word], keys: Sequence[Key], curves: list[Curve]) -> Floats:
    """How unlike each key's marker those on each curve are, and whether only one of the two has any."""
    costs, markers = np.zeros((len(keys), len(curves))), markers_of(layout, words)
    if len(markers) < len(curves) + 2:
        return costs
    names, unlike = series_among(layout, words, markers)
    on = np.array([distances(markers.centres, evenly(curve.points, 2)).min(axis=1) < ON_CURVE for curve in curves])
    on &= on.sum(axis=0) == 1
    keyed = np.array([len(glyph) > 0 for glyph in on_glyphs(layout, keys, float(np.median(markers.sizes)))[1]])
    costs += UNMARKED * (keyed[:, None] != (on.sum(axis=1) > 0.2 * on.sum(axis=1).max()))
    for (row, key), (column, own) in product(enumerate(keys), enumerate(on)):
        if key.name in names and own.any():
            apart = np.sqrt(unlike[own])
            costs[row, column] += 2 * np.median(apart[:, names.index(key.name)] - apart.min(axis=1))
    return costs


def named_by_labels(words: Sequence[Word], curves: list[Curve]) -> list[Curve]:
    """A label stands at its curve's end, or somewhere along it."""
    labels = labels_of(words, Role.SERIES, Role.LEGEND)
    places = [(np.add(label.anchor, label.centre) / 2) for label in labels]
    apart = np.column_stack([distances(places, evenly(curve.points, 2)).min(axis=1) for curve in curves])
    names = {curve: labels[label].text for label, curve in pair_up(apart**2, FARTHEST_LABEL**2).items()}
    return [replace(curve, name=names.get(index, "")) for index, curve in enumerate(curves)]
