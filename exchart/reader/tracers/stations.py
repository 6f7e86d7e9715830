"""Where along x a line chart has its values."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from exchart.core.axes import Axis
from exchart.core.record import Floats
from exchart.reader.categories import Slots, asked_slots, even_slots, named_slots
from exchart.reader.channels import STRIDE, Heat
from exchart.reader.layout import Layout, UnreadableError
from exchart.reader.legend import Key, away_from
from exchart.reader.maps import peaks
from exchart.reader.rulings import Ruling
from exchart.reader.tracers.paths import BESIDE
from exchart.reader.wanted import Wanted

# The height of a peak that is as likely a vertex as not.
VERTEX = 0.33
MOST_STEPS = 80


@dataclass(frozen=True)
class Course:
    """The x pixels where the lines begin and end, and where they have vertices, with how clear each is."""

    low: float
    high: float
    vertices: Floats
    heights: Floats

    @property
    def columns(self) -> Floats:
        ordered = np.sort(self.vertices)
        return np.array(
            [np.median(run) for run in np.split(ordered, np.flatnonzero(np.diff(ordered) > 2) + 1) if len(run)]
        )

    @cached_property
    def lattice(self) -> Floats:
        """Even steps from end to end, if the vertices lie on such. They include those on straight stretches."""
        best = max((np.linspace(self.low, self.high, count) for count in range(2, MOST_STEPS)), key=self.merit)
        return best if self.merit(best) > 0 and self.share_on(best) > 0.85 else np.empty(0)

    def merit(self, places: Floats) -> float:
        """Each place with a vertex speaks for these places, and each without one against them."""
        near = abs(self.vertices - places[:, None]) < 2.5
        return float(((near * self.heights).max(axis=1, initial=0) - VERTEX).sum())

    def share_on(self, places: Floats) -> float:
        """Of the vertices, by their clearness."""
        weights, near = (self.heights - VERTEX).clip(0), (abs(self.vertices - places[:, None]) < BESIDE).any(axis=0)
        return float((weights[near].sum() + 0.1) / (weights.sum() + 0.1))


def course_of(layout: Layout, keys: list[Key]) -> Course:
    inked = np.flatnonzero(((layout.heat[Heat.LINE] > 0.4) & (layout.heat[Heat.PLOT] > 0.05)).any(axis=0))
    if len(inked) < 4:
        raise UnreadableError("no line was found")
    vertices, heights = peaks(layout.heat[Heat.POINT], 0.28)
    data = away_from(keys, vertices)
    # The ridge reaches a little beyond a line's end, which a vertex there marks exactly.
    ends = np.array([inked[0] + 1.2, inked[-1] - 0.2]) * STRIDE
    low, high = (next((x for x in vertices[data, 0] if abs(x - end) < 2 * BESIDE), end) for end in ends)
    return Course(low, high, vertices[data, 0], heights[data])


def slots_of(ruling: Ruling, axis: Axis | None, course: Course, wanted: Wanted) -> Slots | None:
    """The categories, or None for a curve over a continuous x."""
    if wanted.counts:
        return None
    if asked := asked_slots(ruling, wanted.categories):
        return asked
    continuous = axis is not None and len(axis.ticks) >= 0.7 * len(ruling.texts)
    options = [slots for parts in range(1, 13) if (slots := even_slots(ruling, parts, course.low, course.high))]
    if not options and len(ruling.texts) > 1:
        options = [Slots(ruling.places, ruling.texts)]
    if len(course.lattice) and not continuous:
        options.append(named_slots(ruling, course.lattice, 0.6 * float(np.diff(course.lattice)[0])))
    slots = max(options, key=lambda slots: course.merit(slots.places) + 0.3 * sum(map(bool, slots.names)), default=None)
    if wanted.categories and not continuous and (not slots or len(slots.names) != len(wanted.categories)):
        return Slots(np.linspace(course.low, course.high, len(wanted.categories)), ("",) * len(wanted.categories))
    if not continuous or not slots:
        return slots
    on_ticks = (
        len(course.vertices) > 1
        and slots is options[0]
        and course.share_on(slots.places) > 0.8
        and course.merit(slots.places) > -1
    )
    return slots if on_ticks else None


def asked_stations(axis: Axis, course: Course, wanted: Wanted) -> Floats:
    """The x that a template gives or, where it only says how many, so many even steps unless vertices disagree."""
    if wanted.xs:
        return np.array([axis.pixel_of(x)[0] for x in wanted.xs if x > 0 or axis.scale != "log"])
    even = np.linspace(course.low, course.high, max(wanted.counts, default=0))
    return even if len(even) and course.share_on(even) > 0.6 else course.lattice
