"""A curve that was pointed at, among those that a chart has."""

from collections.abc import Collection

import numpy as np

from exchart.core.chart import Chart, ErrorBar, Mark, Series
from exchart.core.record import point
from exchart.review.edits.spots import with_series
from exchart.review.pointing.overlaps import is_by_hand, on_curve, pixels_of

# Shares of a curve's points on another: of the same curve, of one that changed course, and of one that is known.
SAME, _SWAPPED, _KNOWN = 0.7, 0.3, 0.9


def with_curve(
    chart: Chart, new: Series, slack: float, into: int | None, by_key: bool, settled: Collection[str]
) -> tuple[Chart, int]:
    """And its index. It replaces the curves that run along it: of two that have changed places, one at a time.

    The curve of a key replaces one that has another name only if that is the same from end to end.
    """
    lines = {i: one for i, one in enumerate(chart.series) if chart.kind_of(one) == "line" and len(one.marks) > 1}
    shares = {i: float(on_curve(pixels_of(one), new, slack).mean()) for i, one in lines.items()}
    on_old = {i: on_curve(pixels_of(new), one, slack) for i, one in lines.items()}
    for i, one in list(lines.items()):
        is_another = by_key and one.name not in ("", new.name) and min(shares[i], on_old[i].mean()) < _KNOWN
        if is_another or one.name in settled:
            del lines[i], on_old[i]
    known = bool(lines) and np.any(list(on_old.values()), axis=0).mean() > _KNOWN
    fitting = [i for i in lines if max(shares[i], on_old[i].mean()) > SAME or (known and on_old[i].mean() > _SWAPPED)]
    fitting = fitting or [i for i, one in lines.items() if not by_key and _goes_on(one, new, slack)]
    target = into if into is not None else max(fitting, key=lambda i: shares[i] + on_old[i].mean(), default=None)
    # A series that was started for it says that it is a further curve, however near the others run.
    rivals = lines if into is None or chart.series[into].marks else {}
    for i in (
        i for i, one in rivals.items() if i != target and shares[i] > _SWAPPED and not any(map(is_by_hand, one.marks))
    ):
        others = [new, *(lines[j] for j in lines if j not in (i, target) and chart.series[j].marks)]
        if np.any([on_curve(pixels_of(lines[i]), other, slack) for other in others], axis=0).mean() > _KNOWN:
            chart, target = with_series(chart, i, marks=()), i if target is None else target
    chart = chart.but(
        guides=tuple(one for one in chart.guides if on_curve(np.array(one.points), new, slack).mean() < SAME)
    )
    if target is None:
        return chart.but(series=(*chart.series, new.but(name=""))), len(chart.series)
    old = chart.series[target]
    if old.marks and shares.get(target) == 1 and on_old[target].all():
        return chart, target
    return with_series(chart, target, marks=_spliced(old, new, slack, into is not None)), target


def _goes_on(old: Series, new: Series, slack: float) -> bool:
    """Whether the new curve begins on the old one, and runs through one of its ends and on."""
    own, ends = pixels_of(old)[[0, -1]], pixels_of(new)[[0, -1]]
    meets = on_curve(ends, old, 2 * slack) & on_curve(own[::-1], new, 2 * slack)
    return bool((meets & (ends[1, 0] > own[1, 0], ends[0, 0] < own[0, 0])).any())


def _spliced(old: Series, new: Series, slack: float, whole: bool) -> tuple[Mark, ...]:
    """The old curve goes on beyond an end of the new one if it meets it there, and lends it its band."""
    marks, (first, last) = _with_band(old, new), pixels_of(new)[[0, -1]]
    if not old.marks:
        return tuple(marks)
    meets = on_curve(np.array([first, last]), old, 2 * slack) | whole
    for mark in filter(is_by_hand, old.marks):
        if first[0] <= mark.at[0] <= last[0]:
            marks.insert(next(i for i, one in enumerate(marks) if one.at[0] >= mark.at[0]), mark)
    before = [one for one in old.marks if one.at[0] < first[0] and (meets[0] or is_by_hand(one))]
    after = [one for one in old.marks if one.at[0] > last[0] and (meets[1] or is_by_hand(one))]
    return (*before, *marks, *after)


def _with_band(old: Series, new: Series) -> list[Mark]:
    bars = [bar for one in old.marks if old.banded and (bar := one.y_error) and bar.low and bar.high]
    if not bars:
        return list(new.marks)
    xs = pixels_of(new)[:, 0]
    lows, highs = (np.interp(xs, *np.array(sorted(getattr(bar, end) for bar in bars)).T) for end in ("low", "high"))
    ends = zip(new.marks, xs, lows, highs, strict=True)
    return [mark.but(y_error=ErrorBar(low=point((x, low)), high=point((x, high)))) for mark, x, low, high in ends]
