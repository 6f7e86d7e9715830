"""Where the categories lie along their axis, those without a label included."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from exchart.core.axes import Axis, Tick
from exchart.core.chart import Chart
from exchart.core.record import Floats
from exchart.core.words import Role, Word
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.axes.scales import fit_scale
from exchart.reader.interpret.axes.ticks import AxisTicks
from exchart.reader.interpret.labels import likeness

# Pixels. Categories that are closer cannot be told apart.
CLOSEST = 4


@dataclass(frozen=True)
class Slots:
    places: Floats
    names: tuple[str, ...]

    def nearest(self, places: Floats) -> list[int]:
        return [int(index) for index in abs(np.reshape(places, (-1, 1)) - self.places).argmin(axis=1)]

    def axis(self, axis_ticks: AxisTicks) -> Axis:
        last = max(len(self.places) - 1, 1)
        end = self.places[-1] if len(self.places) > 1 else self.places[0] + 1
        ticks = (
            Tick(at=axis_ticks.pixel(self.places[i]), text=name, value=i) for i, name in enumerate(self.names) if name
        )
        return Axis(
            scale="category",
            start=axis_ticks.pixel(self.places[0]),
            end=axis_ticks.pixel(end),
            start_value=0,
            end_value=last,
            ticks=tuple(ticks),
            title=axis_ticks.title,
        )


def even_slots(axis_ticks: AxisTicks, parts: int, low: float, high: float) -> Slots | None:
    """The labels' lattice with each step cut in `parts`, wide enough for marks from `low` to `high`.

    None when the labels are not evenly spaced.
    """
    steps = np.diff(axis_ticks.places)
    if not len(steps) or (usual := np.percentile(steps, 30, method="higher")) < CLOSEST * parts:
        return None
    pitch = np.median(steps[(steps < 1.4 * usual) & (steps > 0.5 * usual)])
    counts = np.cumsum([0, *np.round(steps / pitch)]) * parts
    fit = fit_scale(axis_ticks.places, counts + 1, "linear", axis_ticks.weights, tolerance=max(2, 0.15 * float(pitch)))
    if fit is None or fit.agreeing < 0.75 * len(counts):
        return None
    labelled = {
        round(fit.value_at(place)): text
        for place, text, value in zip(axis_ticks.places, axis_ticks.texts, fit.values, strict=True)
        if np.isfinite(value) or abs(fit.value_at(place) - round(fit.value_at(place))) < 0.3
    }
    indices = np.arange(min(*labelled, round(fit.value_at(low))), max(*labelled, round(fit.value_at(high))) + 1)
    return Slots(fit.offset + fit.slope * indices, counted_on(tuple(labelled.get(int(index), "") for index in indices)))


def counted_on(names: tuple[str, ...]) -> tuple[str, ...]:
    """Blanks between whole numbers that count in even steps, such as years, are the numbers between."""
    known = {index: int(name) for index, name in enumerate(names) if name.isascii() and name.isdigit()}
    if len(known) < 2 or len(known) < sum(map(bool, names)):
        return names
    (first, start), *_, (last, end) = known.items()
    step = (end - start) // (last - first)
    if any(value != start + step * (index - first) for index, value in known.items()):
        return names
    return tuple(name or str(start + step * (index - first)) for index, name in enumerate(names))


def asked_slots(axis_ticks: AxisTicks, names: tuple[str, ...], low: float, high: float) -> Slots | None:
    """A template's categories, laid out evenly through the labels that match them, if most labels do.

    This names the categories that have no label. Those beyond the labels and the marks (`low` to `high`) are left out.
    """
    alike = likeness(axis_ticks.texts, names)
    found = pair_up(1 - alike, 0.2)
    if len(found) < max(2, 0.5 * len(axis_ticks.texts)):
        return None
    indices = np.array([found.get(label, np.nan) for label in range(len(axis_ticks.texts))])
    fit = fit_scale(axis_ticks.places, indices + 1, "linear", axis_ticks.weights, tolerance=4)
    if fit is None or abs(fit.slope) < 1 or fit.agreeing < 0.7 * len(found):
        return None
    shown = list(names)
    for label, place in enumerate(axis_ticks.places):
        # A label that is another of the names, or nothing like its own, shows that the template has another order.
        index = round(fit.value_at(place)) - 1
        if 0 <= index < len(names) and alike[label, index] < (1 if alike[label].max() == 1 else 0.35):
            return None
        # One that is only a little like its own stays as read, for the user to be told.
        if 0 <= index < len(names) and alike[label, index] < 0.7 and axis_ticks.texts[label] not in names[index]:
            shown[index] = axis_ticks.texts[label]
    order = np.arange(len(names))[:: 1 if fit.slope > 0 else -1]
    places, half = fit.offset + fit.slope * (order + 1), abs(fit.slope) / 2
    drawn = (places > min(low, axis_ticks.places[0]) - half) & (places < max(high, axis_ticks.places[-1]) + half)
    if (places[drawn][0] - low > 1.5 * half) or (high - places[drawn][-1] > 1.5 * half):
        return None
    return Slots(places[drawn], tuple(shown[index] for index in order[drawn]))


def named_slots(axis_ticks: AxisTicks, places: Floats, reach: float) -> Slots:
    """Categories where the marks are, each with the label within reach of it."""
    named = pair_up(abs(places[:, None] - axis_ticks.places), reach)
    return Slots(
        places, counted_on(tuple(axis_ticks.texts[named[i]] if i in named else "" for i in range(len(places))))
    )


def with_stray_labels(slots: Slots, words: Sequence[Word], along: int) -> Slots:
    """Labels that stand inside the plot, by the feet of their bars, may have been taken for values or titles.

    They name the categories that have none, if they are set like the other labels and begin near one of those rows.
    """
    ticks = [word for word in words if word.role == (Role.Y_TICK if along else Role.X_TICK)]
    if all(slots.names) or len(ticks) < 2:
        return slots
    angle, height = np.median([(word.angle, word.height) for word in ticks], axis=0)
    rows = np.array([(word.anchor or word.centre)[1 - along] for word in ticks])
    strays = [
        word
        for word in words
        if word.role in (Role.VALUE, Role.OTHER, Role.X_TITLE, Role.Y_TITLE)
        and sum(map(str.isalpha, word.text)) > 2
        and abs(word.angle - angle) < 0.15
        and abs(word.height / height - 1) < 0.25
        and abs(word.corners()[:, 1 - along, None] - rows).min() < 1.5 * height
    ]
    places = np.array([word.centre[along] for word in strays])
    named = pair_up(abs(slots.places[:, None] - places), 0.4 * height)
    names = (name or (strays[named[i]].text if i in named else "") for i, name in enumerate(slots.names))
    return Slots(slots.places, tuple(names))


def given_slots(axis_ticks: AxisTicks, frame: Chart | None) -> Slots | None:
    """The categories that a person has set along this axis, if any."""
    if not (frame and frame.categories and axis_ticks.given and axis_ticks.given.scale == "category"):
        return None
    pixels = [axis_ticks.given.pixel_of(index) for index in range(len(frame.categories))]
    return Slots(np.array(pixels) @ axis_ticks.direction, frame.categories)
