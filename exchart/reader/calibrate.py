"""Stage three: from tick labels to axes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from exchart.core.axes import Axis, Scale, Tick
from exchart.core.dates import parse_dates
from exchart.core.numbers import parse_multiplier, parse_number, parse_numbers
from exchart.core.record import Floats, Point, heading, point
from exchart.core.words import Role, Word
from exchart.reader.channels import Heat
from exchart.reader.labels import Label, labels_of, pair_up, text_of
from exchart.reader.layout import Layout
from exchart.reader.maps import peaks
from exchart.reader.scales import Fit, best_fit, fit_scale
from exchart.reader.text import as_digits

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
    multiplier: tuple[float, float] = (1, 0)
    doubts: tuple[str, ...] = ()

    def pixel(self, place: float) -> Point:
        return point(np.add(self.origin, np.multiply(self.direction, place)))


@dataclass(frozen=True)
class Calibration:
    # None when too few labels agree, and the doubt says so.
    axis: Axis | None
    doubts: tuple[str, ...] = ()
    # Pixels by which the scale may be off.
    miss: float = 0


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
    if is_second_axis(labels, others):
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
    )


def tied(guesses: Floats, found: dict[int, int], places: Floats, heights: Floats) -> tuple[Floats, Floats]:
    """Each label's place and weight: its tick's where that was found, else its own, offset as the others are."""
    shift = np.median([places[tick] - guesses[label] for label, tick in found.items()] or [0])
    own, weights = guesses + shift, np.full(len(guesses), UNSEEN_TICK)
    own[list(found)], weights[list(found)] = places[list(found.values())], heights[list(found.values())]
    return own, weights


def radial_ruling(layout: Layout, words: Sequence[Word], centre: Point, spokes: Floats, rings: Floats) -> Ruling:
    """Labels are tied to their ticks, and those to the centre or to the rings that can be seen."""
    labels = labels_of(words, Role.RADIAL_TICK, wrapped=False)
    anchors = np.array([label.anchor for label in labels]).reshape(-1, 2) - centre
    ray = ray_of(anchors, spokes - centre)
    ticks, heights = peaks(layout.heat[Heat.RADIAL_TICK], 0.12)
    ticks, reach = ticks - centre, np.array([label.height for label in labels])
    on_ray = abs(ticks @ [-ray[1], ray[0]]) < 8
    ticks, heights = ticks[on_ray] @ ray, heights[on_ray]
    found = pair_up(abs((anchors @ ray)[:, None] - ticks) / reach[:, None] + 0.5 * (1 - heights), 1.1)
    places, weights = tied(
        (np.array([label.centre for label in labels]).reshape(-1, 2) - centre) @ ray, found, ticks, heights
    )
    radii = np.append(0, rings[rings > 6])
    for label, ring in pair_up(abs(places[:, None] - radii) / reach[:, None], 0.35).items():
        places[label], weights[label] = radii[ring], 2
    order = np.argsort(places)
    return Ruling("radial", centre, point(ray), places[order], tuple(labels[i].text for i in order), weights[order])


def ray_of(anchors: Floats, spokes: Floats) -> Floats:
    """The direction in which the labels stand from the centre. Labels that run near a spoke run along it."""
    bearings = np.arctan2(anchors[:, 1], anchors[:, 0])
    ways = heading(np.append(np.arctan2(spokes[:, 1], spokes[:, 0]), bearings))
    misses = np.linalg.norm(anchors - np.maximum(ways @ anchors.T, 0)[..., None] * ways[:, None], axis=2)
    costs = np.minimum(misses, 20).sum(axis=1) + 4 * len(anchors) * (np.arange(len(ways)) >= len(spokes))
    return np.asarray(ways[costs.argmin()])


def multiplier_of(layout: Layout, words: Sequence[Word], along: int) -> tuple[float, float]:
    """One over the plot is the y axis's, and one under it the x axis's."""
    middle = (layout.plot[1] + layout.plot[3]) / 2
    own = [word for word in words if word.role == Role.MULTIPLIER and (word.centre[1] < middle) == bool(along)]
    return next(filter(None, (parse_multiplier(word.text.replace("le", "1e")) for word in own)), (1, 0))


def calibrate(ruling: Ruling) -> Calibration:
    texts, (factor, offset) = [as_digits(text) for text in ruling.texts], ruling.multiplier
    numbers = parse_numbers(texts)
    values = np.array([number.value * factor + offset if number else np.nan for number in numbers])
    days = np.array(parse_dates(ruling.texts), float)
    readings: dict[Scale, Floats] = {"linear": values, "log": values, "date": days}
    fit = best_fit(
        [
            fit_scale(ruling.places, read, scale, ruling.weights, outward=ruling.name == "radial")
            for scale, read in readings.items()
        ]
    )
    if fit is None or (fit.agreeing < MIN_TICKS_TO_TRUST and fit.agreeing * 2 < len(texts)):
        return Calibration(None, (refusal(ruling, values),))
    kept = [number for number, value in zip(numbers, fit.values, strict=True) if number and np.isfinite(value)]
    axis = axis_of(ruling, fit).but(
        unit=max((number.unit for number in kept), key=[number.unit for number in kept].count, default=""),
        suffix_factor=max((number.factor for number in kept), default=1),
    )
    return Calibration(axis, ruling.doubts + doubts_of(ruling, fit), fit.miss)


def axis_of(ruling: Ruling, fit: Fit) -> Axis:
    agree = np.flatnonzero(np.isfinite(fit.values))
    first, last = (0, ruling.places[agree[-1]]) if ruling.name == "radial" else ruling.places[agree[[0, -1]]]
    first, last = (last, first) if ruling.name == "y" else (first, last)
    return Axis(
        scale=fit.scale,
        start=ruling.pixel(first),
        end=ruling.pixel(last),
        start_value=fit.value_at(first),
        end_value=fit.value_at(last),
        ticks=tuple(Tick(at=ruling.pixel(ruling.places[i]), text=ruling.texts[i], value=fit.values[i]) for i in agree),
        title=ruling.title,
    )


def refusal(ruling: Ruling, values: Floats) -> str:
    readable = [text for text, value in zip(ruling.texts, values, strict=True) if np.isfinite(value)]
    if len(readable) > 1:
        return f"the {ruling.name} axis's tick labels ({quoted(ruling.texts)}) fit no linear, log or date scale"
    count = f"one readable tick label ({quoted(readable)})" if readable else "no readable tick label"
    return f"the {ruling.name} axis has {count}, and two are needed"


def doubts_of(ruling: Ruling, fit: Fit) -> tuple[str, ...]:
    outvoted = [text for text, value in zip(ruling.texts, fit.values, strict=True) if np.isnan(value)]
    if fit.agreeing < MIN_TICKS_TO_TRUST:
        return (f"the {ruling.name} axis rests on two tick labels: check that they were read right",)
    if len(outvoted) > max(1, len(ruling.texts) / 4):
        return (
            f"tick labels {quoted(outvoted)} do not fit the {ruling.name} axis: check that it is not broken or uneven",
        )
    return ()


def quoted(texts: Sequence[str], most: int = 5) -> str:
    return ", ".join(f'"{text}"' for text in texts[:most]) + ", ..." * (len(texts) > most)


def is_second_axis(labels: list[Label], others: list[Label]) -> bool:
    """Numbers on the other side that are not the first side's again."""
    numbers = {label.text for label in others if parse_number(label.text)} - {label.text for label in labels}
    return len(numbers) >= MIN_TICKS_TO_TRUST
