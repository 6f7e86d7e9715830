"""A survival curve's censoring ticks and numbers at risk, as series of their own while they are shown or edited."""

from typing import Literal

from exchart.core.chart import AtRisk, Chart, Mark, Series, Stated
from exchart.core.errors import InputError


class Owner(Series):
    """Its copies keep their `tag`, however the series shift."""

    tag: int


class Aside(Series):
    owner: int
    role: Literal["censored", "at risk"]


def unfolded(chart: Chart) -> Chart:
    """They come after the chart's own series, which keep their numbers."""
    if chart.template or chart.categories or not any(one.censored or one.at_risk for one in chart.series):
        return chart
    asides = []
    for tag, series in enumerate(chart.series):
        like = series.marks[0] if series.marks else Mark(at=(0, 0))
        plain = Mark(at=like.at, uncertainty=like.uncertainty, origin=like.origin)
        ticks = tuple(plain.but(at=at) for at in series.censored)
        counts = tuple(plain.but(at=one.at, stated=Stated(value=one.count, source="printed")) for one in series.at_risk)
        for role, marks in (("censored", ticks), ("at risk", counts)):
            name = f"{series.name}, {role}" if series.name else role
            asides += [Aside.model_construct(name=name, owner=tag, role=role, kind="scatter", marks=marks)] * bool(
                marks
            )
    owners = (Owner.model_construct(**vars(one), tag=tag) for tag, one in enumerate(chart.series))
    return chart.but(series=(*owners, *asides))


def without_orphans(chart: Chart) -> Chart:
    tags = {one.tag for one in chart.series if isinstance(one, Owner)}
    kept = tuple(one for one in chart.series if not isinstance(one, Aside) or one.owner in tags)
    return chart.but(series=kept) if len(kept) < len(chart.series) else chart


def folded(chart: Chart) -> Chart:
    """The inverse of `unfolded`."""
    marks = {(one.owner, one.role): one.marks for one in chart.series if isinstance(one, Aside)}

    def plain(series: Series) -> Series:
        if not isinstance(series, Owner):
            return series
        censored = tuple(mark.at for mark in marks.get((series.tag, "censored"), ()))
        at_risk = tuple(AtRisk(at=mark.at, count=_count(mark)) for mark in marks.get((series.tag, "at risk"), ()))
        return Series.model_construct(**vars(series)).but(censored=censored, at_risk=at_risk)

    return chart.but(series=tuple(plain(one) for one in chart.series if not isinstance(one, Aside)))


def is_given(chart: Chart, series: Series) -> bool:
    """Whether its values are not where its marks are: a heat map's are colours, and numbers at risk are printed."""
    return chart.kind == "heatmap" or (isinstance(series, Aside) and series.role == "at risk")


def _count(mark: Mark) -> int:
    value = mark.stated.value if mark.stated else 0
    if not 0 <= value < 1e9 or value != int(value):
        raise InputError("a number at risk is a whole number, and not negative.")
    return int(value)
