"""How many samples each mark's group has."""

from collections import Counter

from exchart.core.plotted import Plotted
from exchart.core.series import Series


def counts_of(chart: Plotted, series: Series) -> list[int | None]:
    """For each mark: the n that was typed, or else the count of the dots, unless those may hide others."""
    marks = series.marks
    if not chart.are_samples(series):
        return [mark.n or (len(mark.samples) if mark.samples and not mark.hides_samples else None) for mark in marks]
    counts: dict[int | None, int | None] = dict(Counter(mark.category for mark in marks))
    counts |= {mark.category: None for mark in marks if mark.hides_samples}
    counts |= {mark.category: mark.n for mark in marks if mark.n}
    return [counts[mark.category] for mark in marks]
