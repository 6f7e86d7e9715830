"""Error bars as the picture itself shows them, where that is plainer than what the network saw."""

import math

import numpy as np

from exchart.core.chart import ErrorBar, Mark
from exchart.core.record import point
from exchart.reader.raster.error_bars.arms import MOSTLY, Arm, arms_of, lengths_of
from exchart.reader.raster.error_bars.whiskers import WAYS
from exchart.reader.raster.groups.columns import BESIDE, Columns
from exchart.reader.raster.tracing import Tracing

MOST_BARS = 150
HIDDEN_END = "dots hide the end of its error bar"


def with_capped_ends(columns: Columns, bars: Tracing) -> Tracing:
    """Caps overrule the ends that the network found. Among dots it takes those for ends, so only the picture counts."""
    along, marks, dotted = 1 - columns.along, [mark for mark in bars.marks if mark.edges], len(columns.dots) > 0
    name = "y_error" if along else "x_error"
    if not 0 < len(marks) <= MOST_BARS:
        return bars
    places, levels = np.array([mark.at for mark in marks]).T[:: 1 if along else -1]
    halves = np.array([math.dist(*mark.edges) / 2 for mark in marks if mark.edges])
    places = np.array([_middle(columns, place, half) for place, half in zip(places, halves, strict=True)])
    arms = arms_of(columns, places, np.column_stack([levels, levels]), halves + BESIDE / 2)
    capped = np.array([[arm.capped for arm in pair] for pair in arms])
    if not (dotted or capped.any()):
        return bars
    one_sided = capped.mean(axis=0) < 0.2
    if not dotted:
        arms = [(_if_plain(first, one_sided[0]), _if_plain(last, one_sided[1])) for first, last in arms]
    lengths, unclear = lengths_of(arms)
    if dotted and (bare := np.isnan(lengths).all(axis=1)).mean() < MOSTLY:
        unclear = np.logical_or(bare, unclear).tolist()
    found = dict(
        zip((mark.at for mark in marks), zip(levels[:, None] + WAYS * lengths, unclear, strict=True), strict=True)
    )

    def measured(mark: Mark) -> Mark:
        if mark.at not in found:
            return mark
        (own, is_unclear), bar, pixels = found[mark.at], getattr(mark, name) or ErrorBar(), []
        for way, (level, end) in enumerate(zip(own, (bar.low, bar.high), strict=True)):
            if np.isfinite(level):
                # The network's end is measured on the full-size picture.
                near = end and not dotted and abs(end[along] - level) < 1
                pixels.append(end if near else point(np.where([not along, along], level, mark.at)))
            else:
                twin = end and abs(end[along] + own[1 - way] - 2 * mark.at[along]) < 2 * BESIDE
                pixels.append(end if not dotted and (twin or not one_sided[way]) else None)
        bar = ErrorBar(low=pixels[0], high=pixels[1]) if any(pixels) else None
        return mark.but(doubt=mark.doubt or HIDDEN_END * bool(is_unclear), **{name: bar})

    return bars.but(series=tuple(one.but(marks=tuple(map(measured, one.marks))) for one in bars.series))


def _if_plain(arm: Arm, is_rare: bool) -> Arm:
    """A stem may be part of a hatch. Where its fellows have caps, it is one whose cap has run into other ink."""
    return arm if arm.capped or (arm.is_clear and not is_rare) else Arm()


def _middle(columns: Columns, place: float, half: float) -> float:
    """Dots may hide a bar's sides from the network."""
    reach = max(BESIDE, 0.15 * half)
    stems = [line.level for line in columns.stems if abs(line.level - place) < reach]
    return next((one for one in columns.middles if abs(one - place) < reach), next(iter(stems), place))
