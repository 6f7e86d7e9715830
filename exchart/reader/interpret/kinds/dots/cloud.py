"""All of a plot's markers in one table, and what a group of them says of the mark that sums it up."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from exchart.core.marks import Average
from exchart.core.record import Floats, Indices, point
from exchart.reader.interpret.looks import Look, is_grey
from exchart.reader.interpret.plot import Plot, Trace, part_of, pixel

# In standard deviations of its dots: a mark that is further from their mean and their median is not theirs.
FARTHEST_AVERAGE = 0.5
# The share of the groups from which a picture is too crowded for any count.
MOSTLY_HIDDEN = 0.6
# Pixels by which all of a group's dots miss its drawn statistics in a sharp picture, and in the coarsest.
SHARP, COARSE = 0.25, 1.2


@dataclass(frozen=True)
class Cloud:
    plot: Plot
    along: int
    # A dot's look is its index into these.
    traces: Sequence[Trace]

    @cached_property
    def points(self) -> Floats:
        return np.vstack([trace.points for trace in self.traces])

    @property
    def places(self) -> Floats:
        return self.points[:, self.along]

    @property
    def levels(self) -> Floats:
        return self.points[:, 1 - self.along]

    @cached_property
    def looks(self) -> Indices:
        return np.repeat(np.arange(len(self.traces)), [len(trace.points) for trace in self.traces])

    @cached_property
    def size(self) -> float:
        return max(self.traces, key=lambda trace: len(trace.points)).look.size

    @cached_property
    def signs(self) -> np.ndarray:
        """Which may be asterisks or letters."""
        signs = [one.look.symbol in ("star", "asterisk", "other") and is_grey(one.look.colour) for one in self.traces]
        return np.asarray(np.array(signs)[self.looks])

    def look_of(self, members: Indices) -> Look:
        return self.traces[int(np.bincount(self.looks[members]).argmax())].look

    def without(self, taken: np.ndarray) -> list[Trace]:
        parts = (part_of(trace, ~taken[self.looks == look]) for look, trace in enumerate(self.traces))
        return [part for part in parts if len(part.points)]

    def misses(self, members: Indices, level: float) -> Floats:
        """Pixels from the level to the dots' mean, to their median, and to their mean as they are drawn."""
        axis, own = self.plot.sides[1 - self.along].axis, self.levels[members]
        if axis is None or not len(own):
            return np.full(3, np.inf)
        if axis.scale == "linear" and not axis.beyond:
            return abs(np.array([own.mean(), np.median(own), own.mean()]) - level)
        values = [axis.value_at(pixel(self.along, 0, one)) for one in own]
        averages = (axis.pixel_of(float(one))[1 - self.along] for one in (np.mean(values), np.median(values)))
        return abs(np.array([*averages, own.mean()]) - level)

    def bears_out(self, members: Indices, level: float) -> bool:
        return len(members) > 1 and bool(self.misses(members, level).min() < self.plot.slack)

    @cached_property
    def doubted(self) -> np.ndarray:
        """Which dots their front end is unsure of, as where they may cover others. A file has every dot."""
        flags = [
            bool(trace.more.get(index, {}).get("doubt") or (trace.shapes and trace.shapes[index].doubts))
            for trace in self.traces
            for index in range(len(trace.points))
        ]
        return np.array(flags)

    def described(self, groups: Sequence[tuple[Indices, float]], medians: bool = False) -> list[dict[str, Any]]:
        """The fields of each mark, given its dots and its level. A plot has one kind of average throughout."""
        misses = np.array([self.misses(*group) for group in groups])
        fitting = misses < self.plot.slack
        scores = fitting.sum(axis=0) - 0.1 * np.where(fitting, misses, 0).mean(axis=0) / self.plot.slack
        kind = 1 if medians else int((scores + np.array([0.002, 0.001, 0])).argmax())
        names: tuple[Average | None, ...] = ("mean", "median", None)
        spreads = np.array([self.levels[members].std() if len(members) else np.inf for members, _ in groups])
        if (misses.min(axis=1) > FARTHEST_AVERAGE * spreads + 2 * self.plot.slack).mean() > 0.3:
            self.plot.doubt("series", "the dots do not lie about the marks that they were given to")
        # Dots that do not give the drawn average are not all of its samples.
        hides = ~fitting[:, kind] | [self.doubted[members].any() for members, _ in groups]
        if self.plot.figure.scene.located:
            # One dot more or less moves an average by little, so it must fit as closely as the picture allows.
            hides |= misses[:, kind] > min(SHARP + 3 * np.median(misses[:, kind]), COARSE)
            # Where most groups hide dots, those of the rest may give their average by chance.
            hides |= hides.mean() >= MOSTLY_HIDDEN
        return [
            {
                "samples": tuple(map(point, self.points[members])),
                "hides_samples": hidden,
                "average": names[kind] if fits else None,
            }
            if len(members)
            else {}
            for (members, _), fits, hidden in zip(groups, fitting[:, kind].tolist(), hides.tolist(), strict=True)
        ]


def cloud_of(plot: Plot, markers: Sequence[Trace], along: int) -> Cloud:
    """A few larger markers may look like the dots in all else."""
    traces = []
    for trace in markers:
        large = np.array([shape.size > 1.3 * trace.look.size + plot.slack for shape in trace.shapes or ()], bool)
        if large.any() and not trace.more:
            few = part_of(trace, large)
            few.look = few.look._replace(size=max(shape.size for shape in few.shapes or ()))
            traces += [part_of(trace, ~large), few]
        else:
            traces.append(trace)
    return Cloud(plot, along, traces)


def crowded(cloud: Cloud, owners: Indices) -> np.ndarray:
    """Which dots are of a look that mostly comes several times in a group."""
    _, cells, counts = np.unique(owners * len(cloud.traces) + cloud.looks, return_inverse=True, return_counts=True)
    shares = np.bincount(cloud.looks, counts[cells] > 1) / np.bincount(cloud.looks).clip(1)
    return np.asarray(shares[cloud.looks] > 0.6)
