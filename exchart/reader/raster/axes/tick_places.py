"""Where along its axis each tick label stands: by the network's ticks, and then by the strokes as drawn."""

import math
import re
from functools import partial

import numpy as np

from exchart.core.dates import month_number
from exchart.core.record import Floats
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.axes.ticks import UNSEEN_TICK
from exchart.reader.interpret.labels import Label
from exchart.reader.raster.axes.spines import Spine, on_strokes, rows_of_strokes, span_of, spine_of
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import peaks

# The weight in a fit from which the network clearly saw a label's stroke or gridline.
CLEAR_TICK = 0.4
# Pixels from an axis within which its ticks and the signs of its break lie.
ON_AXIS = 14
# A tick's stroke is so many times as strong as a minor tick's, or as stray ink.
CLEARER = 1.25
HEATS = (Heat.X_TICK, Heat.Y_TICK)


def spine_at(layout: Layout, along: int, level: float) -> Spine:
    ticks, _ = peaks(layout.heat[HEATS[along]], 0.3)
    near = ticks[abs(ticks[:, 1 - along] - level) < ON_AXIS, 1 - along]
    inward = 1 if level < np.mean(span_of(layout, 1 - along)) else -1
    return spine_of(layout, along, float(np.median(near)) if len(near) else level, inward)


def placed(layout: Layout, labels: list[Label], spine: Spine) -> tuple[Floats, Floats, Floats]:
    """Each label's place and weight, and the places of the strokes that have no label."""
    ticks, heights = peaks(layout.heat[HEATS[spine.along]], 0.12)
    on_axis = abs(ticks[:, 1 - spine.along] - spine.level) < ON_AXIS
    places, weights = tied(labels, ticks[on_axis, spine.along], heights[on_axis], spine.along)
    if not spine.along and len(labels) > 1 and not any(label.level for label in labels):
        middles = np.array([label.centre[0] for label in labels])
        middles = under_strokes(layout, spine, middles, places, labels[0].height, are_centred(labels))
        aside = abs(places - middles) > 0.25 * labels[0].height
        places, weights = np.where(aside, middles, places), np.where(aside, UNSEEN_TICK, weights)
    # Names need no more than to be told apart.
    if not any(re.search(r"[\dπ⁰¹²³⁴-⁹]", label.text) or month_number(label.text) for label in labels):
        return places, weights, places[:0]
    if not spine.along and len(labels) > 3 and not any(label.level for label in labels):
        places, weights = in_step(labels, places, weights)
    drawn, minor = on_strokes(layout, spine, places)
    return *refined(places, weights, drawn), minor


def tied(labels: list[Label], places: Floats, heights: Floats, along: int) -> tuple[Floats, Floats]:
    """A label's place is its tick's where that was found, and else its own, offset as the others are."""
    guesses = np.array([(label.centre if label.level else label.anchor)[along] for label in labels])
    # A label at the axis's end may be pushed in from its tick, and then only its anchor finds it.
    anchors = np.array([label.anchor[along] for label in labels])
    reach = np.array([max(1.3 * label.height, 0.7 * label.width * (label.level and not along)) for label in labels])
    shift = 0.0
    # Slanted labels all point a little beside their ticks, and the second round allows for that.
    for _ in range(1 if any(label.level for label in labels) else 2):
        apart = np.minimum(abs(guesses[:, None] + shift - places), abs(anchors[:, None] + shift - places) + 2)
        found = pair_up(apart / reach[:, None] + 0.5 * (1 - heights), 1.3)
        shift = float(np.median([places[tick] - guesses[label] for label, tick in found.items()] or [0]))
    own, weights = guesses + shift, np.full(len(guesses), UNSEEN_TICK)
    own[list(found)], weights[list(found)] = places[list(found.values())], heights[list(found.values())]
    return own, weights


def under_strokes(layout: Layout, spine: Spine, middles: Floats, places: Floats, size: float, centred: bool) -> Floats:
    """The `middles` of slanted labels, moved onto their strokes, if those are clearer than any at their `places`."""

    def found(own: Floats, strokes: Floats, strengths: Floats) -> tuple[float, Floats]:
        nearest = abs(own[:, None] - strokes).argmin(axis=1)
        hit = abs(strokes[nearest] - own) < 0.2 * size
        return float(np.median(strengths[nearest] * hit)), np.where(hit, strokes[nearest], own)

    rows = [row for row in rows_of_strokes(layout, spine) if len(row[0])]
    (clearness, drawn), (rival, _) = (
        max((found(own, *row) for row in rows), key=lambda one: one[0], default=(0, own)) for own in (middles, places)
    )
    return drawn if clearness > CLEARER * rival else middles if centred else places


def are_centred(labels: list[Label]) -> bool:
    """Slanted labels of several lengths whose middles, and not their ends, are evenly spaced stand under their ticks.

    The network takes them to point at their ticks with one end.
    """
    if len(labels) < 3:
        return False
    middles, halves = np.array(sorted((label.centre[0], label.width / 2 * math.cos(label.angle)) for label in labels)).T
    own, *others = (float(np.ptp(np.diff(middles + way * halves))) for way in (0, -1, 1))
    return 2 * own + 1 < min(others) and own < 0.6 * labels[0].height


def in_step(labels: list[Label], places: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """A slanted label may have been tied to a minor tick. All stand alike at theirs, by their middles or one end."""
    middles = np.array([label.centre[0] for label in labels])
    halves = np.array([label.width / 2 * math.cos(label.angle) for label in labels])
    middle = partial(np.percentile, q=50, weights=weights, method="inverted_cdf")
    options = (own + middle(places - own) for own in (middles, middles + halves, middles - halves))
    usual = min(options, key=lambda own: middle(abs(own - places)))
    aside = abs(usual - places) > np.where(weights > CLEAR_TICK, 0.4, 0.15) * labels[0].height
    return np.where(aside, usual, places), np.where(aside, UNSEEN_TICK, weights)


def refined(places: Floats, weights: Floats, drawn: Floats) -> tuple[Floats, Floats]:
    """The places at which the ticks are `drawn`, but for those that other ink has pulled aside."""
    if np.isfinite(drawn).sum() < 2:
        return places, weights
    shift = np.nanmedian(drawn - places)
    clear = abs(drawn - places - shift) < np.where(weights > CLEAR_TICK, 0.6, 1.5)
    return np.where(clear, drawn, places + shift), np.where(clear, 1, weights / 2)
