"""Rows and columns of tick labels in a scene, each tied to its ticks or gridlines."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

import numpy as np

from exchart.core.record import Floats
from exchart.core.rects import Rect, around
from exchart.reader.interpret.axes.calibrate import Calibration, calibrate
from exchart.reader.interpret.axes.tick_text import as_number
from exchart.reader.interpret.axes.ticks import UNSEEN_TICK, AxisTicks
from exchart.reader.interpret.figure import Figure, Rule
from exchart.reader.scene import Part, Text

# In sizes of the labels: how far they may be out of line, off their ticks, and from the nearer end of those.
OUT_OF_LINE, OFF_TICK, FARTHEST_TICK = 0.5, 0.62, 3.2
# The same for the longest tick. A longer stroke is a gridline.
LONGEST_TICK = 2.2
# Scales are fitted in units of which a label's size has so many, since their tolerances are set for those.
LABEL_UNITS = 12


@dataclass(frozen=True, eq=False)
class LabelRow:
    """The labels along one axis, in order of their places."""

    along: int
    labels: tuple[Text, ...]
    # Each label's tick or gridline, if it has one.
    ticks: tuple[Rule | None, ...]
    # Which way from the labels the plot lies, across the axis: 1, -1, or 0 if nothing shows.
    facing: int
    # Where each label points at, if it has no tick.
    anchors: tuple[float, ...]
    # The levels of the strokes like its ticks that have no label.
    minor: tuple[float, ...] = ()

    @cached_property
    def em(self) -> float:
        return median(label.size for label in self.labels)

    @cached_property
    def box(self) -> Rect:
        return around(label.box for label in self.labels)

    @cached_property
    def places(self) -> Floats:
        tied = [tick.level - anchor for tick, anchor in zip(self.ticks, self.anchors, strict=True) if tick]
        shift = median(tied or [0])
        return np.array([t.level if t else anchor + shift for t, anchor in zip(self.ticks, self.anchors, strict=True)])

    @property
    def tied(self) -> list[Rule]:
        return [tick for tick in self.ticks if tick]

    @cached_property
    def calibration(self) -> Calibration:
        return calibrate(self.axis_ticks(0))

    def axis_ticks(self, level: float, name: str = "") -> AxisTicks:
        unit = self.em / LABEL_UNITS
        untied = 1e-3 if len(self.tied) > 1 else UNSEEN_TICK
        return AxisTicks(
            name=name or "xy"[self.along],
            origin=(level, 0) if self.along else (0, level),
            direction=(0, unit) if self.along else (unit, 0),
            places=self.places / unit,
            texts=tuple(label.text for label in self.labels),
            weights=np.array([1 if tick else untied for tick in self.ticks]),
            second_texts=("",) * len(self.labels),
            minor=np.array(self.minor) / unit,
            is_exact=all(label.chance > 0.9 for label in self.labels),
            span=(self.places[0] / unit, self.places[-1] / unit),
        )


def is_number(text: Text) -> bool:
    return as_number(text.text) is not None


def anchors_of(labels: Sequence[Text], along: int) -> list[list[float]]:
    """The places that they may point at, likeliest first. A slanted label has its middle or its end at its tick."""
    middles = [label.centre[along] for label in labels]
    if not any(label.is_slanted for label in labels):
        if along or len(labels) < 3:
            return [middles]
        # The labels at the ends may be flush with them.
        firsts, lasts = (middles[0], labels[0].box.left), (middles[-1], labels[-1].box.right)
        return [[first, *middles[1:-1], last] for first in firsts for last in lasts]
    ends = [sorted(label.ends, key=lambda end: end[1 - along] * (-1 if along else 1)) for label in labels]
    ends = [own if label.is_slanted else [label.centre] * 2 for label, own in zip(labels, ends, strict=True)]
    return [[near[along] for near, _ in ends], middles, [far[along] for _, far in ends]]


def tied_row(figure: Figure, labels: Sequence[Text], along: int, facing: int = 0) -> LabelRow:
    """Of all sets of like strokes beside the labels, the one that has a stroke for most of them."""
    labels = sorted(labels, key=lambda label: label.centre[along])
    options = anchors_of(labels, along)
    evenest = min(options, key=lambda own: _unevenness(own, labels[0].size))
    row, best = LabelRow(along, tuple(labels), (None,) * len(labels), facing, tuple(evenest)), 0.0
    em, box = row.em, row.box
    for way in [facing] if facing else [1, -1]:
        edge = box[3 - along] if way > 0 else box[1 - along]
        reach = sorted((edge - way * 0.2 * em, edge + way * FARTHEST_TICK * em))
        strokes = figure.rules[1 - along].within(box[along] - 3 * em, box[along + 2] + 3 * em, *reach)
        length = box[along + 2] - box[along]
        strokes = [
            one
            for one in strokes
            if not one.is_side or one.shape.box[along + 2] - one.shape.box[along] > max(0.8 * length, 3 * em)
        ]
        for family in _families([one for one in strokes if one.shape.may_be(Part.TICK)], way, em):
            gap = max((family[0].low - edge if way > 0 else edge - family[0].high) / em, -1)
            for rank, anchors in enumerate(options):
                ticks, miss = _nearest(family, anchors, [_slack(label, along) for label in labels])
                count, is_tick = sum(map(bool, ticks)), family[0].length < LONGEST_TICK * em
                usual = way == (1 if along else -1)
                merit = count + 0.3 * is_tick + 0.15 * usual - 0.2 * abs(gap) - 3 * miss / em
                merit += -0.05 * rank + 0.01 * min(family[0].length / em, 1) - 0.5 * family[0].is_side
                # Minor ticks may lie as near to the labels as their own do.
                merit -= 0.2 * (len(family) > 2.5 * count)
                if count >= max(min(2, len(labels)), 0.55 * len(labels)) and merit > best:
                    minor = _minor(strokes, ticks, way, em)
                    row, best = LabelRow(along, tuple(labels), ticks, way, tuple(anchors), minor), merit
    order = np.argsort(row.places).tolist()
    fields = {name: tuple(getattr(row, name)[i] for i in order) for name in ("labels", "ticks", "anchors")}
    return _with_ends(figure, replace(row, **fields))  # type: ignore[arg-type]


def _unevenness(places: list[float], em: float) -> float:
    """Nothing under a tenth of the text's size, and all alike over its size."""
    return min(round(float(np.std(np.diff(sorted(places)))) / (0.2 * em)), 3) if len(places) > 2 else 0


def _slack(label: Text, along: int) -> float:
    """A label may be centred without its minus sign, or pushed inside at the end of its axis."""
    return max(OFF_TICK * label.size * (1 + label.is_slanted / 2), 0.3 * (label.box[along + 2] - label.box[along]))


def _families(strokes: list[Rule], way: int, em: float) -> list[list[Rule]]:
    """Strokes of one colour and length that begin in line."""
    families: dict[object, list[list[Rule]]] = defaultdict(list)
    for stroke in strokes:
        own = families[stroke.shape.style.colour, stroke.length < LONGEST_TICK * em]
        for family in own:
            first = family[0]
            near = abs(first.low - stroke.low) if way > 0 else abs(first.high - stroke.high)
            if near < 0.15 * em and abs(first.length - stroke.length) < max(0.08 * em, 0.12 * first.length):
                family.append(stroke)
                break
        else:
            own.append([stroke])
    found = [family for own in families.values() for family in own]
    # Ticks that were drawn by hand, or that a gridline continues, are of many lengths, and minor ones may have labels.
    mixed = [stroke for family in found for stroke in family if not stroke.is_side]
    return [*found, mixed] if len(found) > 1 and mixed else found


def _nearest(family: list[Rule], anchors: list[float], slacks: list[float]) -> tuple[tuple[Rule | None, ...], float]:
    """A stroke for each anchor, and by how much the labels miss them alike and each in its own way."""
    if not family:
        return (None,) * len(anchors), 0
    offsets = np.array([stroke.level for stroke in family]) - np.array(anchors)[:, None]
    rows, usual = np.arange(len(anchors)), 0.0
    for _ in range(2):
        nearest = abs(offsets - usual).argmin(axis=1)
        own = offsets[rows, nearest]
        close = abs(own) < slacks
        usual = float(np.median(own[close])) if close.any() else 0
    close &= [abs(own[index]) == abs(own[nearest == one]).min() for index, one in enumerate(nearest)]
    miss = float(np.median(abs(own[close] - usual))) + 0.1 * abs(usual) if close.any() else 0
    return tuple(family[one] if tied else None for one, tied in zip(nearest.tolist(), close, strict=True)), miss


def _minor(strokes: list[Rule], ticks: Sequence[Rule | None], way: int, em: float) -> tuple[float, ...]:
    tied = [tick for tick in ticks if tick]
    levels, first = np.array([tick.level for tick in tied]), tied[0]
    like = (one for one in strokes if min(abs(one.low - first.low), abs(one.high - first.high)) < 0.15 * em)
    return tuple(sorted({round(one.level, 2) for one in like if abs(levels - one.level).min() > 0.5}))


def _with_ends(figure: Figure, row: LabelRow) -> LabelRow:
    """The first or last label may have the other axis's line for its tick."""
    tied, ticks = row.tied, list(row.ticks)
    if len(tied) > 1:
        return row
    for index in (0, -1):
        place, box, em = row.places[index], row.box, row.em
        reach = box[1 - row.along] - 2 * em, box[3 - row.along] + 2 * em
        lines = [one for one in figure.rules[1 - row.along].at(place, 0.35 * em, *reach) if one.length > 5 * em]
        if lines and not ticks[index]:
            ticks[index] = min(lines, key=lambda line: abs(line.level - place))
    return replace(row, ticks=tuple(ticks))
