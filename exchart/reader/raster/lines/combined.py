"""Lines that are drawn over bars."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exchart.core.record import Floats
from exchart.core.words import Role, Word
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.labels import labels_of
from exchart.reader.interpret.wanted import Wanted
from exchart.reader.polylines import distances
from exchart.reader.raster.legend import Key
from exchart.reader.raster.lines.lines import trace_lines
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.tracing import Tracing

# The share of the plot's width that lines must span, and one that shows only between the bars.
LEAST_SPAN, BETWEEN = 0.25, 0.1
# The heights of a ridge. That of a thin or dashed line fades over bars.
FAINT, CLEAR = 0.15, 0.5
# Cells in a column, about those of five lines.
SUBJECTS = 17


def has_lines(layout: Layout, keyed: bool) -> bool:
    """A faint one counts where the legend has a key for it."""
    inked = (_ridges(layout) > (FAINT if keyed else CLEAR)).any(axis=0)
    spanning = not layout.horizontal and bool(inked.mean() > (BETWEEN if keyed else LEAST_SPAN))
    return spanning and (keyed or not has_subjects(layout))


def has_subjects(layout: Layout) -> bool:
    """Whether there are so many lines that each must join one subject's samples from bar to bar."""
    ridges = _ridges(layout)
    inked = (ridges > CLEAR).any(axis=0)
    return bool(inked.any() and np.median((ridges[:, inked] > FAINT).sum(axis=0)) > SUBJECTS)


def _ridges(layout: Layout) -> Floats:
    left, top, right, bottom = (round(side / STRIDE) for side in layout.plot)
    return np.asarray(layout.heat[Heat.LINE, top:bottom, left:right])


def with_lines(layout: Layout, words: Sequence[Word], bars: Tracing, keys: list[Key]) -> Tracing:
    """The lines are traced through the bars' categories, with a legend of their own `keys` alone."""
    labels, names = labels_of(words, Role.LEGEND), {key.name for key in keys}
    centres = np.array([label.centre for label in labels])
    own = [
        word
        for word in words
        if word.role != Role.LEGEND or labels[distances(word.centre, centres).argmin()].text in names
    ]
    heat, crests = layout.heat.copy(), layout.heat[Heat.LINE].max(axis=0)
    heat[Heat.LINE] = (heat[Heat.LINE] / min(np.median(crests[crests > FAINT]) / 0.8, 1)).clip(max=1)
    try:
        lines = trace_lines(replace(layout, kind="line", heat=heat), own, Wanted(), bars.slots)
    except UnreadableError:
        return bars.doubted("unexplained ink", "there seems to be a line over the bars, which was not read")
    series = tuple(one.but(kind="line") for one in lines.series if one.marks or one.name)
    short = any(len(one.marks) < len(bars.categories) for one in series)
    both = bars.but(series=bars.series + series, issues=bars.issues + lines.issues)
    return both.doubted("series", "a line has no value at some of the categories: check that none is hidden" * short)
