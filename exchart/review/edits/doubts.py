"""The doubts that edits raise and settle: those about the laws of a kind of chart."""

from collections.abc import Iterable
from itertools import pairwise

from exchart.core.chart import Chart, ErrorBar, Mark, Series
from exchart.core.geometry import placed
from exchart.core.parts import OUT_OF_ORDER, Parts, axis_of_part, falls, parts_of, with_parts
from exchart.review.edits.spots import Spot, spots_of, with_marks

GUESSED_SIZE = "its size is that of the others: drag its rim"
_NO_WHOLE = "the shares of the pie do not add up to 100"
# A mark may have several doubts.
_AND = "; "
# Percent by which a printed or typed share may have been rounded.
_ROUNDING = 0.5


def doubting(mark: Mark, doubt: str, holds: bool = True) -> Mark:
    """The mark with this doubt or without it, and with its others."""
    own, waived = ([one for one in text.split(_AND) if one != doubt] for text in (mark.doubt, mark.waived))
    return mark.but(doubt=together([*own, doubt * holds]), waived=together(waived))


def undoubted(mark: Mark) -> Mark:
    """A mark whose value a person has given. Its parts stay out of order until they are seen not to be."""
    return mark.but(doubt=OUT_OF_ORDER * (OUT_OF_ORDER in mark.doubt + mark.waived), waived="")


def confirmed(mark: Mark) -> Mark:
    """A mark that is right as it is. Parts that are out of order keep their names, so that is only set aside."""
    return mark.but(doubt="", waived=undoubted(mark).doubt)


def is_doubted_by_edit(mark: Mark) -> bool:
    """Whether it breaks a law of its kind, as a slip in editing makes it do."""
    return any(doubt in mark.doubt for doubt in (OUT_OF_ORDER, GUESSED_SIZE, _NO_WHOLE))


def together(doubts: Iterable[str]) -> str:
    return _AND.join(filter(None, doubts))


def with_parts_checked(chart: Chart, series: Series, mark: Mark, parts: Parts) -> Mark:
    """Doubtful while a box or an error bar does not hold its own value, as it may not half way through a correction."""
    stated = mark.stated and placed(chart, series, mark, mark.stated.value)
    runs = (("low", "q1", "", "q3", "high"), ("x_low", "", "x_high"), ("from", "to"))
    disordered = any(
        falls(axis, first, last)
        for pixels in (parts | {"": mark.at}, parts | {"": stated or mark.at})
        for names in runs
        if (axis := axis_of_part(chart, series, names[0]))
        for first, last in pairwise(pixels[name] for name in names if name in pixels)
    )
    return doubting(_with_printed_ends(chart, series, mark, with_parts(chart, mark, parts)), OUT_OF_ORDER, disordered)


def _with_printed_ends(chart: Chart, series: Series, before: Mark, mark: Mark) -> Mark:
    """What is printed for an end holds for as long as that end keeps its value."""
    name, axis = error_field(chart), chart.value_axis(series)
    if not axis or not (old := getattr(before, name)) or (old.printed_low, old.printed_high) == (None, None):
        return mark
    olds, news, bar = parts_of(chart, series, before), parts_of(chart, series, mark), getattr(mark, name) or ErrorBar()
    for end in ("low", "high"):
        first, last = olds.get(end), news.get(end)
        stays = first == last or (first and last and not falls(axis, first, last) and not falls(axis, last, first))
        bar = bar.but(**{f"printed_{end}": getattr(old, f"printed_{end}") if stays else None})
    return mark.but(**{name: None if bar == ErrorBar() else bar})


def error_field(chart: Chart) -> str:
    """The field of a mark that has the error bar of its value."""
    return "x_error" if chart.horizontal else "y_error"


def with_shares_checked(before: Chart, chart: Chart) -> Chart:
    """When a pie's shares change, the corrected ones are doubtful for as long as they make no whole."""
    if chart.kind != "pie" or (totals := _totals(chart)) == _totals(before):
        return chart
    changes: dict[Spot, Mark | None] = {}
    for spot, mark in spots_of(chart):
        leeway = _ROUNDING * max(sum(bool(one.stated) for one in chart.series[spot[0]].marks), 2)
        changes[spot] = doubting(mark, _NO_WHOLE, mark.source == "corrected" and abs(totals[spot[0]] - 100) > leeway)
    return with_marks(chart, changes)


def _totals(chart: Chart) -> list[float]:
    return [sum(chart.value(series, mark) or 0 for mark in series.marks) for series in chart.series]
