"""Adding and removing a pie's wedges, which share their edges."""

from exchart.core.axes import Polar
from exchart.core.chart import Chart, Mark
from exchart.core.geometry import on_circle
from exchart.core.record import Point
from exchart.review.edits.categories import relisted, with_category
from exchart.review.edits.marks import by_hand, followers
from exchart.review.edits.spots import Spot, has_mark, mark_at, with_marks


def with_edge(chart: Chart, polar: Polar, series: int, pixel: Point, wished: int | None) -> Chart:
    """The wedge under the click is cut in two. If it has a name, its larger part keeps it."""
    marks = chart.series[series].marks

    def share(mark: Mark, to: Point) -> float:
        return polar.share_between(mark.base or mark.at, to, mark.apex)

    whole = next((mark for mark in marks if share(mark, pixel) < share(mark, mark.at)), None)
    edge = on_circle((whole and whole.apex) or polar.centre, polar.radius, pixel)
    if whole:
        whole = by_hand(whole).but(stated=None)
        kept, new = whole.but(at=edge), whole.but(base=edge)
        turned = bool(chart.categories[whole.category or 0]) and 2 * share(whole, edge) < share(whole, whole.at)
        kept, new = (new, kept) if turned else (kept, new)
        new = Mark(at=new.at, base=new.base, apex=new.apex, uncertainty=new.uncertainty, origin="corrected")
        chart, rank = with_marks(chart, {(series, whole.category or 0): kept}), (whole.category or 0) + (not turned)
    else:
        # In a gap it starts at the last edge before the click.
        last = min(marks, key=lambda mark: polar.share_between(mark.at, pixel), default=None)
        new, rank = Mark(at=edge, base=last.at if last else edge, origin="corrected"), len(chart.categories)
    free = [category for category in range(len(chart.categories)) if not has_mark(chart, (series, category))]
    category = wished if wished in free else free[0] if free else None
    if category is None:
        chart, category = with_category(chart, rank), rank
    return with_marks(chart, {(series, category): new.but(category=category, cell=None)})


def without_wedge(chart: Chart, spot: Spot) -> Chart:
    """The next wedge takes its room. Its category stays, unless it has no name."""
    base, changes = mark_at(chart, spot).base, dict[Spot, Mark | None]({spot: None})
    for other in followers(chart, spot):
        changes[other] = mark_at(chart, other).but(base=base, origin="corrected")
    chart = with_marks(chart, changes)
    if chart.categories[spot[1]]:
        return chart
    return relisted(chart, [category for category in range(len(chart.categories)) if category != spot[1]])
