"""Each group's mean, SD and n. What is not known stays None."""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from exchart.core import digits
from exchart.core.chart import Chart
from exchart.core.layouts import series_names
from exchart.core.table import Entry
from exchart.formats.meta.conversions import deviations_per_arm, from_quartiles
from exchart.formats.meta.drawn import Drawn, drawn_groups
from exchart.formats.meta.error_bars import average_of
from exchart.formats.meta.sizes import CaptionSizes, split_label

# Two numbers agree if they differ by this share of the spread, besides what their pixels may be off.
_AGREEMENT = 0.02
# An SD that its pixels leave more uncertain than this share needs a look.
_COARSEST_SD = 0.02
# Among more dots than this, one that is hidden changes too little to show.
_MOST_PROVEN = 30
_MEAN_DIGITS, _SD_DIGITS = 6, 4


@dataclass(frozen=True)
class Group:
    outcome: str
    unit: str
    series: str
    category: str
    x: Entry
    mean: float | None = None
    sd: float | None = None
    n: int | None = None
    # `typed`, `dots`, `label` or `caption`.
    n_from: str = ""
    # `dots`, `quartiles`, or what the error bar stands for.
    sd_from: str = ""
    median: float | None = None
    low: float | None = None
    high: float | None = None
    # Why a number is missing.
    notes: tuple[str, ...] = ()
    # Why its numbers need a look, though the chart's may not.
    doubts: tuple[str, ...] = ()

    @property
    def estimated(self) -> bool:
        return self.sd_from == "quartiles"

    def noted(self, note: str) -> "Group":
        return replace(self, notes=(*self.notes, note))

    def doubted(self, doubt: str) -> "Group":
        return replace(self, doubts=(*self.doubts, doubt))


def groups_of(chart: Chart) -> Iterator[Group]:
    """Series by series, in the order of the chart's table."""
    lone = len(chart.series) == 1 and not chart.series[0].name
    named = [("", None)] if lone else [split_label(name) for name in series_names(chart)]
    caption = CaptionSizes(chart.source, [name for name, _ in named], [split_label(one)[0] for one in chart.categories])
    said = "median" if chart.error_bars == "IQR" else average_of(chart.source)
    for (name, series_n), series in zip(named, chart.series, strict=True):
        axis = chart.value_axis(series)
        outcome, unit = (axis.title if axis else "") or chart.title, axis.unit if axis else ""
        for drawn in drawn_groups(chart, series):
            category, category_n = split_label(drawn.category)
            group = Group(outcome, unit, name, category, drawn.x, low=drawn.low, high=drawn.high)
            if labelled := {series_n, category_n} - {None}:
                group = replace(group, n=labelled.pop() if len(labelled) == 1 else None, n_from="label")
            else:
                group = replace(group, n=caption.of(name, category), n_from="caption")
            group = _summed_up(group, replace(drawn, average_is=_average_is(drawn, said)), chart.error_bars)
            yield group if group.n else replace(group, n_from="").noted("n is not known.")


def _summed_up(group: Group, drawn: Drawn, meaning: str) -> Group:
    """`group` has the n that the paper states."""
    if drawn.typed_n:
        group = replace(group, n=drawn.typed_n, n_from="typed")
    if drawn.average_is == "median":
        group = replace(group, median=drawn.average)
    if drawn.hides_dots and _leaves_room_for_none(drawn, meaning):
        drawn = replace(drawn, hides_dots=False)
    group, all_dots = _with_dots_counted(group, drawn)
    if len(drawn.dots) > 1 and (all_dots or drawn.average is None):
        return _from_dots(group if all_dots else group.doubted("Some of its dots may be hidden."), drawn, meaning)
    if drawn.average is None:
        return replace(group, mean=digits.exact(drawn.dots[0], _MEAN_DIGITS) if drawn.dots else None)
    if drawn.average_is == "mean":
        return _from_error_bar(replace(group, mean=drawn.average), drawn, meaning)
    if not (drawn.is_box or meaning == "IQR") or drawn.low is None or drawn.high is None:
        return group.noted(f"A {drawn.average_is} without quartiles gives no mean or SD.")
    if not group.n or group.n < 2:
        return group
    mean, sd = from_quartiles(drawn.low, drawn.average, drawn.high, group.n)
    return replace(group, mean=digits.exact(mean, _MEAN_DIGITS), sd=digits.exact(sd, _SD_DIGITS), sd_from="quartiles")


def _average_is(drawn: Drawn, said: str) -> str:
    shown = (name for name in ("mean", "median") if drawn.dots and _is_borne_out(drawn, name))
    return drawn.average_is or next(shown, said)


def _is_borne_out(drawn: Drawn, average: str | None) -> bool:
    """Whether the dots have the average that is drawn, as they do not if one was missed or is no dot."""
    if drawn.average is None:
        return True
    own = statistics.median(drawn.dots) if average == "median" else statistics.fmean(drawn.dots)
    return abs(own - drawn.average) <= _AGREEMENT * statistics.pstdev(drawn.dots) + drawn.slack


def _leaves_room_for_none(drawn: Drawn, meaning: str) -> bool:
    """Whether the dots give the drawn mean and error bar, and would not if any of them lay on another."""

    def fit(dots: Sequence[float]) -> bool:
        factor = deviations_per_arm(meaning, len(dots))
        if not (factor and drawn.arm and drawn.average is not None and drawn.average_is == "mean"):
            return False
        arm = statistics.stdev(dots) / factor
        return (
            abs(statistics.fmean(dots) - drawn.average) <= drawn.slack and abs(arm - drawn.arm) <= 2 * drawn.arm_slack
        )

    dots = drawn.dots
    return 2 < len(dots) <= _MOST_PROVEN and fit(dots) and not any(fit([*dots, dot]) for dot in dots)


def _with_dots_counted(group: Group, drawn: Drawn) -> tuple[Group, bool]:
    """The group with its n, and whether the dots are all of its samples."""
    count = len(drawn.dots)
    if not count or (drawn.hides_dots and group.n != count):
        return (group.noted("Its dots may hide others.") if count and not group.n else group), False
    if not _is_borne_out(drawn, drawn.average_is):
        return group.doubted(f"Its {count} dots do not have the {drawn.average_is} that is drawn."), False
    if group.n_from == "typed" or (group.n == count and drawn.hides_dots):
        return group, group.n == count
    if group.n in (None, count):
        return replace(group, n=count, n_from="dots"), True
    group = group.doubted(f"It has {count} dots, and its {group.n_from} says n = {group.n}.")
    return (group if count < (group.n or 0) else replace(group, n=None)), False


def _from_dots(group: Group, drawn: Drawn, meaning: str) -> Group:
    sd, factor = statistics.stdev(drawn.dots), deviations_per_arm(meaning, group.n)
    is_mean = drawn.average is not None and drawn.average_is == "mean"
    mean = drawn.average if is_mean else digits.exact(statistics.fmean(drawn.dots), _MEAN_DIGITS)
    group = replace(group, mean=mean, sd=digits.exact(sd, _SD_DIGITS), sd_from="dots")
    if is_mean and factor and (arm := drawn.arm) and abs(arm - sd / factor) > _AGREEMENT * arm + drawn.slack:
        return group.doubted(f"Its error bar gives an SD of {arm * factor:.3g}, which its dots do not.")
    return group


def _from_error_bar(group: Group, drawn: Drawn, meaning: str) -> Group:
    if drawn.low is None and drawn.high is None:
        return group.noted("It has no error bar.")
    if (arm := drawn.arm) is None:
        return group.noted("Its interval is lopsided, so it gives no SD.")
    if not meaning:
        return group.noted("What the error bars stand for is not known.")
    if (factor := deviations_per_arm(meaning, group.n)) is None:
        return group
    group = replace(group, sd=digits.exact(arm * factor, _SD_DIGITS), sd_from=meaning)
    return (
        group.doubted("Its error bar is too short to measure well.") if drawn.arm_slack > _COARSEST_SD * arm else group
    )
