"""Putting a series that was pointed at into its chart, in place of what it explains better."""

from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.review.edits.categories import relisted
from exchart.review.edits.spots import is_grid
from exchart.review.pointing.courses import is_course, with_course
from exchart.review.pointing.curves import with_curve
from exchart.review.pointing.marks import with_found_marks
from exchart.review.pointing.placing import at_categories, with_placed
from exchart.review.pointing.samples import are_samples, with_samples

if TYPE_CHECKING:
    from exchart.reader.pointing.found import Found


class Outcome(NamedTuple):
    chart: Chart
    # What happened, in a sentence, and the series that it happened to.
    told: str
    series: int | None = None
    # Whether it gave a name, so that the next may be looked for.
    named: bool = False


def taken(
    chart: Chart, found: "Found", into: int | None, only_new: bool, drawn: bool = False, settled: Collection[str] = ()
) -> Outcome:
    """What a person has placed or typed stays. With `only_new`, so does all else that the chart has.

    What was `drawn` along, and a line over categories, is one series from end to end. A curve leaves those alone
    whose names are `settled`.
    """
    new, slack = found.series, found.slack
    if into is not None and into >= len(chart.series):
        raise InputError("the chart has no such series.")
    if new.kind == "scatter" and into is None and are_samples(chart, new, slack):
        after, count = with_samples(chart, new, slack)
        return Outcome(after, f"{count} more {'dot is a sample' if count == 1 else 'dots are samples'}")
    if new.kind == "scatter" and chart.form == "survival" and not any(one.marks for one in chart.series):
        # Its steps were cleared away, and markers are what it shows.
        chart = chart.but(form=None)
    is_curve = new.kind == "line" and not is_grid(chart)
    drawn = not only_new and is_course(chart, new) and (drawn or new.kind == "line")
    new = at_categories(chart, new, slack) if new.kind == "line" and not is_curve else new
    own_kind = new.kind == chart.kind or (new.kind, chart.kind) == ("scatter", "line")
    placed = with_placed(chart, new.but(kind=None if own_kind else new.kind))
    chart, new = placed.but(series=placed.series[:-1]), placed.series[-1]
    if is_curve:
        after, index = with_curve(chart, new, slack, into, found.by_key, settled)
    elif drawn:
        after, index = with_course(chart, new, slack, into)
    else:
        after, index = with_found_marks(chart, new, slack, into, only_new)
    emptied = [i for i, one in enumerate(chart.series) if one.marks and not after.series[i].marks]
    after = with_name(after, index, new.name, found.by_key, emptied)
    own = after.series[index]
    # A name that the legend gave to no marks has found them now.
    emptied += [i for i, one in enumerate(after.series) if not one.marks and one.name == own.name != ""]
    after = _without_bare_categories(
        after.but(series=tuple(one for i, one in enumerate(after.series) if i not in emptied))
    )
    name, more = f'"{own.name}"' if own.name else "the series", f", and {len(emptied)} went into it" * bool(emptied)
    told = f"{name} has {len(own.marks):,} {'point' if is_curve else 'value'}{'s' * (len(own.marks) != 1)}{more}"
    return Outcome(after, told, index - sum(i < index for i in set(emptied)), named=found.by_key)


def with_name(chart: Chart, index: int, name: str, by_key: bool, emptied: list[int]) -> Chart:
    """A key that was pointed at takes its name from any other series. A guess only fills a blank."""
    names = [one.name for one in chart.series]
    if by_key:
        names = [
            names[index] if own == name and one.marks else own for own, one in zip(names, chart.series, strict=True)
        ]
        names[index] = name
    elif not names[index]:
        in_use = {one.name for one in chart.series if one.marks}
        names[index] = next((one for one in (*(names[i] for i in emptied), name) if one and one not in in_use), "")
    return chart.but(series=tuple(one.but(name=own) for one, own in zip(chart.series, names, strict=True)))


def _without_bare_categories(chart: Chart) -> Chart:
    used = {mark.category for series in chart.series for mark in series.marks}
    kept = [i for i, name in enumerate(chart.categories) if name or i in used]
    return relisted(chart, kept) if len(kept) < len(chart.categories) else chart
