"""Where along x a line chart has its values."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from exchart.core.axes import Axis
from exchart.core.record import Floats
from exchart.reader.interpret.axes.categories import Slots, asked_slots, even_slots, named_slots
from exchart.reader.interpret.axes.months import months_between
from exchart.reader.interpret.axes.tick_text import are_formulas
from exchart.reader.interpret.axes.ticks import AxisTicks
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.wanted import Wanted
from exchart.reader.raster.legend import Key, away_from
from exchart.reader.raster.lines.paths import BESIDE, DASH_GAP
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import peaks, sample

# The height of a peak that is as likely a vertex as not, and of one that surely is.
VERTEX, CLEAR_VERTEX = 0.33, 0.5
# Pixels. At a finer pitch every vertex is near some place, which then shows nothing.
FINEST_PITCH = 2.5 * BESIDE
MOST_MONTHS = 36
# Pixels by which a line's ridge may run on past its last marker.
SPILL = 22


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
        counts = range(2, 3 + int(max(self.high - self.low, 0) / FINEST_PITCH))
        best = max((np.linspace(self.low, self.high, count) for count in counts), key=self.merit)
        return (
            best
            if self.merit(best) > 0.1 * len(best) and self.share_on(best) > 0.9 and self.low < self.high
            else np.empty(0)
        )

    def heights_at(self, places: Floats) -> Floats:
        return np.asarray(((abs(self.vertices - places[:, None]) < 2.5) * self.heights).max(axis=1, initial=0))

    def merit(self, places: Floats) -> float:
        """Each place with a vertex speaks for these places, and each without one against them."""
        return float((self.heights_at(places) - VERTEX).sum())

    def marks(self, places: Floats) -> bool:
        """Whether clear vertices stand at these places, and are enough to be the data."""
        return len(places) > 3 and (self.heights_at(places) > CLEAR_VERTEX).mean() > 0.7 and self.share_on(places) > 0.8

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
    if has_markers(layout):
        # Between markers, the end of a dash may pass for a vertex.
        heights = np.where(sample(layout.heat[Heat.MARKER], vertices) > 0.2, heights, 0.7 * heights)
    # The ridge reaches a little beyond a line's end, which a vertex there marks exactly.
    ends = np.array([inked[0] + 1.2, inked[-1] - 0.2]) * STRIDE
    low, high = (next((x for x in vertices[data, 0] if abs(x - end) < 2 * BESIDE), end) for end in ends)
    low, high = at_markers(layout, vertices[data & (heights > CLEAR_VERTEX)], low, high)
    data &= (vertices[:, 0] > low - BESIDE) & (vertices[:, 0] < high + BESIDE) | (heights > CLEAR_VERTEX)
    return Course(low, high, vertices[data, 0], heights[data])


def at_markers(layout: Layout, vertices: Floats, low: float, high: float) -> tuple[float, float]:
    """The ridge reaches further beyond a marker. A line that goes on for a whole step, or elsewhere, is another's."""
    steps = np.diff(np.sort(vertices[:, 0]))
    if len(steps := steps[steps > BESIDE]) < 2:
        return low, high
    ends, (rows, columns) = [], np.add(np.nonzero(layout.heat[Heat.LINE] > 0.4), 0.5) * STRIDE
    for way, end in ((-1, low), (1, high)):
        x = way * (way * vertices[:, 0]).max()
        last = vertices[abs(vertices[:, 0] - x) < BESIDE]
        beyond = (way * (columns - x) > 2 * BESIDE) & (way * (columns - end) < BESIDE)
        spilt = abs(x - end) < min(SPILL, 0.6 * np.median(steps))
        spilt &= (abs(rows[beyond, None] - last[:, 1]) < SPILL).any(axis=1).all()
        ends.append(float(x) if spilt and sample(layout.heat[Heat.MARKER], last).max() > 0.2 else end)
    return ends[0], ends[1]


def has_markers(layout: Layout) -> bool:
    """Whether a good part of the clear vertices are drawn markers."""
    markers, vertices = (len(peaks(layout.heat[heat], VERTEX)[0]) for heat in (Heat.MARKER, Heat.POINT))
    return markers > max(0.4 * vertices, 2)


def is_continuous(axis_ticks: AxisTicks, axis: Axis) -> bool:
    """Whether most labels fit the scale. Crowded dates are often misread, and a few never fit one by chance."""
    dated = axis.scale == "date" and len(axis.ticks) > 3
    return len(axis.ticks) >= (0.5 if dated else 0.7) * len(axis_ticks.texts)


def slots_of(axis_ticks: AxisTicks, axis: Axis | None, course: Course, wanted: Wanted) -> Slots | None:
    """The categories, or None for a curve over a continuous x."""
    if wanted.counts or (axis_ticks.given and axis_ticks.given.scale != "category" and not wanted.categories):
        return None
    continuous = axis is not None and is_continuous(axis_ticks, axis)
    steps, pitches = np.diff(wanted.xs), np.diff(axis_ticks.places)
    scaled = axis and continuous and (len(axis.ticks) == len(axis_ticks.texts) or np.ptp(pitches) > 2 * BESIDE)
    if axis and scaled and len(steps) > 1 and 0 < steps.min() < 0.75 * steps.max():
        # Numbers at uneven steps, such as chosen times, lie where the scale has them.
        return Slots(wanted.places(axis, wanted.xs), wanted.categories)
    if asked := asked_slots(axis_ticks, wanted.categories, course.low, course.high):
        # Slanted labels may be tied to the strokes between the categories. The vertices then say where those lie.
        even = Slots(np.linspace(course.low, course.high, len(asked.places)), asked.names)
        return even if course.marks(even.places) and course.share_on(asked.places) < 0.3 else asked
    options = [slots for parts in range(1, 13) if (slots := even_slots(axis_ticks, parts, course.low, course.high))]
    options = [slots for i, slots in enumerate(options) if not i or np.diff(slots.places[:2]) > FINEST_PITCH]
    if not options and len(axis_ticks.texts) > 1:
        options = [Slots(axis_ticks.places, axis_ticks.texts)]
    if len(course.lattice) and not continuous:
        options.append(named_slots(axis_ticks, course.lattice, 0.6 * float(np.diff(course.lattice)[0])))
    slots = max(options, key=lambda slots: course.merit(slots.places) + 0.6 * sum(map(bool, slots.names)), default=None)
    # Of so few months, each is a row, though only every second or third has a label.
    names = months_between(slots.names) if slots and len(slots.names) <= MOST_MONTHS else ()
    if (
        slots
        and names not in ((), slots.names)
        and course.share_on(slots.places) > 0.8
        and course.merit(slots.places) > 0
    ):
        return Slots(slots.places, names)
    if wanted.categories and not continuous and (not slots or len(slots.names) != len(wanted.categories)):
        return Slots(np.linspace(course.low, course.high, len(wanted.categories)), ("",) * len(wanted.categories))
    if not axis or not continuous or not slots:
        return slots
    # Numbers are categories only where every vertex is at a tick, and every label says its own value.
    on_ticks = slots is options[0] and course.share_on(slots.places) > 0.8 and course.merit(slots.places) > -1
    plain = axis.scale == "date" or (
        axis.suffix_factor == 1 and not (axis_ticks.multiplier or are_formulas(axis_ticks.texts))
    )
    # Months that are evenly spaced need not all fit a calendar.
    said = len(axis.ticks) == len(axis_ticks.texts) or all(text.isalpha() for text in axis_ticks.texts)
    return slots if on_ticks and plain and said and len(course.vertices) > 1 else None


def asked_knots(axis: Axis, course: Course, wanted: Wanted) -> Floats:
    """The x that a template gives or, where it only says how many, so many even steps unless vertices disagree."""
    if wanted.xs:
        places = np.unique(wanted.places(axis, wanted.xs))
        return np.asarray(places[(places > course.low - DASH_GAP) & (places < course.high + DASH_GAP)])
    even = np.linspace(course.low, course.high, max(wanted.counts, default=0))
    return even if len(even) and course.share_on(even) > 0.6 else course.lattice
