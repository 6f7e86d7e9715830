"""What an axis says to a person: values as its labels give them, or the names of places along it."""

import math
from collections.abc import Sequence

import numpy as np

from exchart.core.axes import Axis, Tick
from exchart.core.dates import iso_date
from exchart.core.digits import exact
from exchart.core.numbers import Number, parse_multiplier, parse_number, parse_numbers
from exchart.core.record import Floats
from exchart.hub.sources.sketch import DrawnAxis, one_line
from exchart.hub.sources.skipping import CLIPPED, UnusableSourceError
from exchart.synth.spec import Ruler

# Of an axis's length: how far from its tick a rounded label's value may lie.
LABEL_SLACK = 0.005
# Pixels within which two places are one.
SAME_PLACE = 0.01
# Digits of an axis's span that survive the way to pixels and back.
DIGITS = 9

UNLABELLED = "not every category has a label of its own on the axis"


def as_labelled(drawn: DrawnAxis) -> Axis | None:
    """The axis in its labels' units, as where 0.4 is labelled `40%`. None if they are not its values."""
    axis, texts = drawn.axis, [tick.text for tick in drawn.axis.ticks]
    multiplier = parse_multiplier(drawn.multiplier) if drawn.multiplier else (1, 0)
    if axis.scale not in ("linear", "log") or len({tick.at for tick in axis.ticks}) < 2 or not multiplier:
        return None
    # `1.000` can be read two ways, and the right one agrees with the renderer.
    readings = (parse_numbers(texts), *([parse_number(text, comma) for text in texts] for comma in (False, True)))
    fits = [fit for numbers in readings if (fit := _fitted(axis, numbers, *multiplier))]
    return min(
        fits, key=lambda fit: fit.end_value != axis.end_value or fit.start_value != axis.start_value, default=None
    )


def _fitted(axis: Axis, read: Sequence[Number | None], factor: float, offset: float) -> Axis | None:
    numbers = [number for number in read if number]
    if len(numbers) < len(read):
        return None
    own = np.array([tick.value for tick in axis.ticks], float)
    stated = np.array([number.value * factor + offset for number in numbers])
    largest = np.abs(own).argmax()
    if stated[largest] / own[largest] <= 0 or (axis.scale == "log" and stated.min() <= 0):
        return None
    ratio = 10.0 ** round(math.log10(stated[largest] / own[largest]))
    if any(abs(axis.share_of(a / ratio) - axis.share_of(b)) > LABEL_SLACK for a, b in zip(stated, own, strict=True)):
        return None
    return axis.but(
        start_value=axis.start_value * ratio,
        end_value=axis.end_value * ratio,
        ticks=tuple(tick.but(value=float(value)) for tick, value in zip(axis.ticks, own * ratio, strict=True)),
        unit=numbers[largest].unit,
        suffix_factor=max(number.factor for number in numbers),
    )


def value_axis(drawn: DrawnAxis | None, name: str = "value") -> Axis:
    if drawn is None or len(drawn.axis.ticks) < 2:
        raise UnusableSourceError(f"its {name} axis is hidden, or has fewer than two labels")
    if (axis := as_labelled(drawn)) is None:
        labels = ", ".join(tick.text for tick in drawn.axis.ticks[:6])
        raise UnusableSourceError(f"the labels on its {name} axis ({labels}) are not the values at their ticks")
    return axis


def ruler_of(axis: Axis, drawn: DrawnAxis | None) -> Ruler:
    ticks, labels = tuple(tick.value or 0.0 for tick in axis.ticks), tuple(tick.text for tick in axis.ticks)
    multiplier = drawn.multiplier if drawn else ""
    return Ruler(axis.start_value, axis.end_value, ticks, labels, axis.scale, multiplier, axis.unit, axis.suffix_factor)


def values_at(axis: Axis, places: Floats) -> Floats:
    """At these pixel coordinates along a level or upright axis."""
    return tidied(axis, np.array([axis.value_at((place, place)) for place in places.tolist()]))


def tidied(axis: Axis, values: Floats) -> Floats:
    """Without the noise of binary fractions."""
    if axis.scale == "log":
        return np.array([float(f"{value:.{DIGITS + 1}g}") for value in values])
    places = DIGITS - math.floor(math.log10(abs(axis.end_value - axis.start_value)))
    return np.array([round(value, places) + 0.0 for value in values.tolist()])


def coordinate(axis: Axis) -> int:
    """Which of a pixel's two runs along the axis."""
    return int(abs(axis.end[1] - axis.start[1]) > abs(axis.end[0] - axis.start[0]))


def check_within(axis: Axis, places: Floats) -> None:
    low, high = sorted(end[coordinate(axis)] for end in (axis.start, axis.end))
    if places.min() < low - SAME_PLACE or places.max() > high + SAME_PLACE:
        raise UnusableSourceError(CLIPPED)


def distinct(places: Floats) -> tuple[Floats, list[int]]:
    """The different places in order, and which of them each of the given ones is."""
    ordered = np.sort(places)
    kept = ordered[np.append(True, np.diff(ordered) > SAME_PLACE)]
    return kept, np.abs(places[:, None] - kept).argmin(axis=1).tolist()


def ticks_at(axis: Axis, places: Floats) -> list[Tick]:
    """Nothing unless every place has one."""
    along = coordinate(axis)
    ticks = [next((tick for tick in axis.ticks if abs(tick.at[along] - at) < SAME_PLACE), None) for at in places]
    return [tick for tick in ticks if tick] if all(ticks) else []


def categories_at(drawn: DrawnAxis, places: Floats) -> tuple[tuple[str, ...], Axis]:
    """The names of these places, which are in order, and the axis that they are on."""
    check_within(drawn.axis, places)
    ticks, numeric = ticks_at(drawn.axis, places), as_labelled(drawn)
    labels = tuple(one_line(tick.text) for tick in ticks)
    are_names = drawn.whole_labels and len(set(labels)) == len(places)
    if numeric and not (are_names and (numeric.unit or numeric.suffix_factor != 1)):
        return tuple(str(exact(value)) for value in values_at(numeric, places)), numeric
    if are_names:
        return labels, _category_axis(drawn.axis, ticks)
    if drawn.to_days and len(places) > 1:
        return _dates(drawn.axis, places, drawn.to_days(values_at(drawn.axis, places)))
    raise UnusableSourceError(UNLABELLED)


def _category_axis(axis: Axis, ticks: list[Tick]) -> Axis:
    first, last = (axis.share_at(tick.at) for tick in (ticks[0], ticks[-1]))
    step = (last - first) / (len(ticks) - 1) if len(ticks) > 1 else 1
    numbered = tuple(tick.but(value=float(index)) for index, tick in enumerate(ticks))
    return axis.but(scale="category", start_value=-first / step, end_value=(1 - first) / step, ticks=numbered)


def _dates(axis: Axis, places: Floats, days: Floats) -> tuple[tuple[str, ...], Axis]:
    """In ISO 8601, down to the finest part that differs from the start of a year."""
    texts = [iso_date(day, with_time=True) for day in days.tolist()]
    for ending in ("T00:00", "-01", "-01"):
        if not all(text.endswith(ending) for text in texts):
            break
        texts = [text.removesuffix(ending) for text in texts]
    if len(set(texts)) < len(texts):
        raise UnusableSourceError("its dates are less than a minute apart")
    start, end = np.polyval(np.polyfit([axis.share_at((at, at)) for at in places], days, 1), [0, 1]).tolist()
    dated = axis.but(scale="date", start_value=start, end_value=end)
    return tuple(texts), dated.but(ticks=tuple(tick.but(value=dated.value_at(tick.at)) for tick in axis.ticks))
