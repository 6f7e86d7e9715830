"""Taking the reader's marks out of areas."""

from collections.abc import Sequence

from exchart.core.areas import Area
from exchart.core.chart import Chart, Mark, Series
from exchart.core.parts import is_outlier, parts_of, with_parts
from exchart.core.record import Point
from exchart.review.edits.categories import relisted
from exchart.review.pointing.overlaps import is_by_hand


def trimmed(chart: Chart, areas: Sequence[Area]) -> Chart:
    """Also their ends, outliers, samples and ticks. A series or a category that loses all its marks goes with them."""
    from exchart.reader.pointing.areas import within

    every = [at for one in chart.series for mark in one.marks for at in mark.pixels]
    every += [*(at for one in chart.series for at in one.censored), *(at for one in chart.guides for at in one.points)]
    inside = {at for at, gone in zip(every, within(areas, every), strict=True) if gone}

    def outside(pixels: tuple[Point, ...]) -> tuple[Point, ...]:
        return tuple(at for at in pixels if at not in inside)

    def rest(series: Series, mark: Mark) -> Mark:
        if is_by_hand(mark) or inside.isdisjoint(mark.pixels):
            return mark
        parts = parts_of(chart, series, mark)
        ends = [name for name in parts if name.endswith(("low", "high")) or is_outlier(name)]
        if gone := [name for name in ends if parts[name] in inside]:
            mark = with_parts(chart, mark, {name: at for name, at in parts.items() if name not in gone})
        return mark.but(samples=outside(mark.samples)) if mark.samples else mark

    series = []
    for one in chart.series:
        kept = tuple(rest(one, mark) for mark in one.marks if is_by_hand(mark) or mark.at not in inside)
        series += [one.but(marks=kept, censored=outside(one.censored))] * bool(kept or not one.marks)
    after = chart.but(series=tuple(series), guides=tuple(one for one in chart.guides if outside(one.points)))
    had, has = ({mark.category for one in each.series for mark in one.marks} for each in (chart, after))
    categories = [i for i in range(len(chart.categories)) if i in has or i not in had]
    return relisted(after, categories) if len(categories) < len(chart.categories) else after
