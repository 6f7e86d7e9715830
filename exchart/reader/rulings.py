"""Tick labels, each at the pixel of its stroke, gridline or ring."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from exchart.core.axes import Axis
from exchart.core.numbers import parse_multiplier, parse_number
from exchart.core.record import Floats, Point, heading, point
from exchart.core.words import Role, Word
from exchart.reader.channels import Heat
from exchart.reader.labels import Label, labels_of, pair_up, text_of
from exchart.reader.layout import Layout
from exchart.reader.maps import peaks

# Two ticks fit any scale, so a third is the first that can expose a misread label.
MIN_TICKS_TO_TRUST = 3
# The weight in a fit of a label whose stroke or gridline was not found.
UNSEEN_TICK = 0.15


@dataclass(frozen=True)
class Ruling:
    """The labelled ticks of one axis, in order of their places: pixels along `direction` from `origin`."""

    name: str
    origin: Point
    direction: Point
    places: Floats
    texts: tuple[str, ...]
    weights: Floats
    title: str = ""
    multiplier: str = ""
    doubts: tuple[str, ...] = ()
    # The axis as a person has set it, which its labels then have no say in.
    given: Axis | None = None
    # Another way to read each text, or nothing.
    second_texts: tuple[str, ...] = ()

    def pixel(self, place: float) -> Point:
        return point(np.add(self.origin, np.multiply(self.direction, place)))


def straight_ruling(layout: Layout, words: Sequence[Word], along: int, wrapped: bool) -> Ruling:
    """The x axis (along 0) or the y axis (along 1)."""
    name, role, heat = (("x", Role.X_TICK, Heat.X_TICK), ("y", Role.Y_TICK, Heat.Y_TICK))[along]
    left, top, right, bottom = layout.plot
    labels, doubts = labels_of(words, role, wrapped=wrapped), []
    far = [
        label
        for label in labels
        if (label.centre[0] > (left + right) / 2 if along else label.centre[1] < (top + bottom) / 2)
    ]
    near = [label for label in labels if label not in far]
    labels, others = (far, near) if len(far) > len(near) and len(near) < MIN_TICKS_TO_TRUST else (near, far)
    if is_second_axis(labels, others, along):
        doubts.append(f"there is a second {name} axis, which was not read: values that belong to it are wrong")
    level = float(np.median([label.anchor[1 - along] for label in labels] or [left if along else bottom]))
    ticks, heights = peaks(layout.heat[heat], 0.12)
    on_axis = abs(ticks[:, 1 - along] - level) < 14
    ticks, heights = ticks[on_axis], heights[on_axis]
    guesses = np.array([(label.centre if label.level else label.anchor)[along] for label in labels])
    # A label at the axis's end may be pushed in from its tick, and then only its anchor finds it.
    anchors = np.array([label.anchor[along] for label in labels])
    apart = np.minimum(abs(guesses[:, None] - ticks[:, along]), abs(anchors[:, None] - ticks[:, along]) + 2)
    reach = np.array([max(1.3 * label.height, 0.7 * label.width * (label.level and not along)) for label in labels])
    found = pair_up(apart / reach[:, None] + 0.5 * (1 - heights), 1.3)
    places, weights = tied(guesses, found, ticks[:, along], heights)
    order = np.argsort(places)
    return Ruling(
        name=name,
        origin=(level, 0) if along else (0, level),
        direction=(0, 1) if along else (1, 0),
        places=places[order],
        texts=tuple(labels[index].text for index in order),
        weights=weights[order],
        title=text_of(words, Role.Y_TITLE if along else Role.X_TITLE),
        multiplier=multiplier_of(layout, words, along),
        doubts=tuple(doubts),
        given=layout.given(name),
        second_texts=tuple(labels[index].second_text for index in order),
    )


def is_second_axis(labels: list[Label], others: list[Label], along: int) -> bool:
    """Numbers on the other side that are not the ones level with them again."""
    differing = [
        other
        for other in others
        if parse_number(other.text)
        and not any(
            label.text == other.text and abs(label.centre[along] - other.centre[along]) < other.height
            for label in labels
        )
    ]
    return len(differing) >= 2 and len(others) >= MIN_TICKS_TO_TRUST


def tied(guesses: Floats, found: dict[int, int], places: Floats, heights: Floats) -> tuple[Floats, Floats]:
    """Each label's place and weight: its tick's where that was found, else its own, offset as the others are."""
    shift = np.median([places[tick] - guesses[label] for label, tick in found.items()] or [0])
    own, weights = guesses + shift, np.full(len(guesses), UNSEEN_TICK)
    own[list(found)], weights[list(found)] = places[list(found.values())], heights[list(found.values())]
    return own, weights


def radial_ruling(layout: Layout, words: Sequence[Word], centre: Point, spokes: Floats, rings: Floats) -> Ruling:
    """All labels stand alike beside their ticks, so one shift puts them on the centre, rings and ticks."""
    labels = labels_of(words, Role.RADIAL_TICK, wrapped=False)
    anchors, middles = (
        np.array([(label.anchor, label.centre) for label in labels]).reshape(-1, 2, 2).swapaxes(0, 1) - centre
    )
    ray, size = ray_of(anchors, spokes - centre), float(np.median([label.height for label in labels] or [1]))
    ticks, heights = peaks(layout.heat[Heat.RADIAL_TICK], 0.15)
    on_ray = abs((ticks - centre) @ [-ray[1], ray[0]]) < size
    radii = np.array([0, *rings[rings > 6], *np.linalg.norm(ticks[on_ray] - centre, axis=1)])
    trust = np.append(np.ones(len(radii) - on_ray.sum()), 0.5 * heights[on_ray])

    def merit(places: Floats) -> float:
        on_radii = (trust * np.exp(-(((places[:, None] - radii) / 2.5) ** 2))).max(axis=1)
        return float((on_radii - 0.3 * ((places - anchors @ ray) / size) ** 2).sum())

    places = max(
        (own @ ray + shift for own in (middles, anchors) for shift in np.arange(-2 * size, 2 * size, 0.5)), key=merit
    )
    weights = np.full(len(places), UNSEEN_TICK)
    for label, radius in pair_up(abs(places[:, None] - radii) / size + 0.3 * (1 - trust), 0.45).items():
        places[label], weights[label] = radii[radius], trust[radius]
    order = np.argsort(places)
    texts, seconds = tuple(labels[i].text for i in order), tuple(labels[i].second_text for i in order)
    return Ruling(
        "radial",
        centre,
        point(ray),
        places[order],
        texts,
        weights[order],
        given=layout.given("radial"),
        second_texts=seconds,
    )


def ray_of(anchors: Floats, spokes: Floats) -> Floats:
    """The direction in which the labels stand from the centre. Labels that run near a spoke run along it."""
    bearings = np.arctan2(anchors[:, 1], anchors[:, 0])
    ways = heading(np.append(np.arctan2(spokes[:, 1], spokes[:, 0]), bearings))
    misses = np.linalg.norm(anchors - np.maximum(ways @ anchors.T, 0)[..., None] * ways[:, None], axis=2)
    costs = np.minimum(misses, 20).sum(axis=1) + 4 * len(anchors) * (np.arange(len(ways)) >= len(spokes))
    return np.asarray(ways[costs.argmin()])


def multiplier_of(layout: Layout, words: Sequence[Word], along: int) -> str:
    """One at the foot of the plot is the x axis's, and any other the y axis's. It may have been taken for a title."""
    for word in words:
        # Where it was read as a title, a 1 may have become an l, and a raised exponent level.
        text = re.sub(r"^([×xX] ?10)(?=[-−1-9])", r"\1^", re.sub(r"^[lI]e", "1e", word.text))
        titled = word.role in (Role.X_TITLE, Role.Y_TITLE, Role.TITLE) and parse_multiplier(text)
        owner = word.centre[1] < layout.plot[3] if layout.kind != "bar" else not layout.horizontal
        if (word.role == Role.MULTIPLIER or titled) and owner == bool(along):
            return text
    return ""
