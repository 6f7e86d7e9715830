"""Values printed on the marks: used where the geometry bears them out, and as a scale where there are no ticks."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exchart.core.chart import Chart, Mark, Series, Stated
from exchart.core.issues import noted
from exchart.core.numbers import Number, parse_number, parse_numbers
from exchart.core.record import Floats, Point, heading, point
from exchart.core.words import Role, Word
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.axes.scales import fit_scale
from exchart.reader.interpret.axes.tick_text import as_digits
from exchart.reader.interpret.axes.ticks import MIN_TICKS_TO_TRUST
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.polylines import distances

# Pixels by which a mark may miss its printed value, beyond that value's rounding.
AGREEMENT = 2.5
# Pixels. A number that is rounded by more says less than the mark does, or is no value at all.
MOST_ROUNDING = 8
# Points of a hundred by which a wedge that is pulled out or shaded may be mismeasured.
ROUGH_WEDGE = 2
# A wedge's label that carries its value: `Tea 12%`, `Tea: 12.5 %`, `Tea (12%)`, `12% Tea`.
NAME_AND_SHARE = re.compile(
    r"(?P<name>.*?)[\s:,;]*\(?(?P<share>\d+(?:[.,]\d+)? ?%)\)?|(?P<first>\d+(?:[.,]\d+)? ?%)\s*(?P<rest>.+)"
)
Spot = tuple[int, int]


def with_printed(chart: Chart, words: Sequence[Word]) -> Chart:
    if chart.kind == "radar" and (rescaled := by_values_alone(chart, words)):
        return rescaled
    if chart.kind == "box":
        # What stands by a box may be any of its statistics, or the size of its sample.
        return chart
    spots = [(s, m) for s, series in enumerate(chart.series) for m in range(len(series.marks))]
    labels = [word for word in words if word.role == Role.VALUE]
    axis = chart.x if chart.horizontal else chart.y
    numbers = parse_numbers([as_digits(word.text) for word in labels], title=axis.title if axis else "")
    printed = [(word, number) for word, number in zip(labels, numbers, strict=True) if number]
    places = np.array([place_of(chart, chart.series[s].marks[m]) for s, m in spots]).reshape(-1, 2, 2)
    anchors, heights = (
        [word.anchor or word.centre for word, _ in printed],
        np.array([word.height for word, _ in printed]),
    )
    apart = np.minimum(distances(anchors, places[:, 0]), distances(anchors, places[:, 1])) / heights[:, None]
    axis = chart.value_axis(chart.series[0])
    if axis and not axis.ticks:
        chart = scaled(chart, {spots[spot]: printed[label][1] for label, spot in pair_up(apart, 2.5).items()})
    agree = np.array(
        [
            [
                agreed(chart, spot, number) is not None if gap < 6 else False
                for spot, gap in zip(spots, row, strict=True)
            ]
            for (_, number), row in zip(printed, apart, strict=True)
        ],
        bool,
    ).reshape(apart.shape)
    if chart.polar and axis and axis.ticks:
        # A ring's label may have been taken for a value.
        rings = np.array([math.dist(word.centre, axis.pixel_of(number.value or 1e-9)) for word, number in printed])
        apart[(rings < 3 * heights) & ~agree.any(axis=1)] = np.inf
    # Numbers that point at nothing may be notes, such as the sizes of samples, unless most agree with a mark.
    noted = np.array([word.anchor is None for word, _ in printed], bool)
    apart[noted & (2 * agree[noted].any(axis=1).sum() <= noted.sum())] = np.inf
    # A label that agrees with its mark may stand further from it.
    found = {
        spots[spot]: printed[label][1]
        for label, spot in pair_up(np.where(agree, apart / 5, apart / 2 + 0.6), 1.3).items()
    }
    if chart.kind == "pie":
        chart, found = with_shares_in_names(chart, found)
        if whole := as_printed_whole(chart, found):
            return whole
    return chart.but(
        series=tuple(
            series.but(marks=tuple(stated(chart, (s, m), found.get((s, m))) for m in range(len(series.marks))))
            for s, series in enumerate(chart.series)
        )
    )


def as_printed_whole(chart: Chart, found: dict[Spot, Number]) -> Chart | None:
    """Shares that add up to the whole were read rightly, and count though their wedges are drawn a little off."""
    (series,) = chart.series
    if len(found) < max(len(series.marks), 2):
        return None
    shares = np.array([found[0, index].value for index in range(len(series.marks))])
    rounding = sum(number.step for number in found.values()) / 2
    drawn = np.array([chart.measured(series, mark) or 0 for mark in series.marks])
    if abs(shares.sum() - 100) > min(rounding, 1) + 1e-6 or abs(shares - drawn).max() > ROUGH_WEDGE:
        return None
    stated = (Stated(value=share, source="printed") for share in shares.tolist())
    marks = tuple(mark.but(stated=own, doubt="") for mark, own in zip(series.marks, stated, strict=True))
    return chart.but(series=(series.but(marks=marks),))


def by_values_alone(chart: Chart, words: Sequence[Word]) -> Chart | None:
    """A radar whose ring labels mostly fit no scale may have none: they are printed values, if the marks say so."""
    assert chart.polar
    radial, rings = chart.polar.radial, [word for word in words if word.role == Role.RADIAL_TICK]
    # A scale that a person has set has ticks without text.
    if not radial or not (chart.issues or not radial.ticks) or not rings or any(not tick.text for tick in radial.ticks):
        return None
    if len(radial.ticks) >= max(MIN_TICKS_TO_TRUST, 0.6 * len(rings)):
        return None
    bare = radial.but(scale="linear", start_value=0, end_value=1, ticks=(), suffix_factor=1)
    values = [replace(word, role=Role.VALUE, anchor=None) if word in rings else word for word in words]
    try:
        rescaled = with_printed(chart.but(polar=chart.polar.but(radial=bare), issues=()), values)
    except UnreadableError:
        return None
    confirmed = sum(bool(mark.stated) for series in rescaled.series for mark in series.marks)
    return rescaled if confirmed > len(radial.ticks) + 1 else None


def place_of(chart: Chart, mark: Mark) -> tuple[Point, Point]:
    """The two places that a mark's printed value may point at: its end and its middle."""
    if chart.polar and chart.kind == "pie":
        centre, base = mark.apex or chart.polar.centre, mark.base or mark.at
        middle = np.arctan2(*np.subtract(base, centre)[::-1]) + np.pi * chart.polar.share_between(
            base, mark.at, mark.apex
        )
        rim, inner = centre + heading(middle) * chart.polar.radius * np.array([[1], [0.68]])
        return point(rim), point(inner)
    axis = chart.value_axis(chart.series[0])
    if chart.kind not in ("bar", "histogram") or axis is None:
        return mark.at, mark.at
    foot = np.where([chart.horizontal, not chart.horizontal], axis.start, mark.at)
    return mark.at, point(np.add(mark.at, mark.base or foot) / 2)


def agreed(chart: Chart, spot: Spot, number: Number) -> float | None:
    """The printed value in the axis's terms, if the mark lies there."""
    series = chart.series[spot[0]]
    mark, axis = series.marks[spot[1]], chart.value_axis(series)
    measured, per_pixel = chart.measured(series, mark) or 0, chart.per_pixel(series, mark) or 0
    # Any number agrees with a mark at zero once it is divided enough.
    tiny = abs(measured) < 2 * AGREEMENT * per_pixel
    # Labels may leave out the ticks' suffix, and the recogniser a minus sign or a decimal point.
    points = (0.1, 0.01, 0.001) if number.step == 1 and abs(number.value) >= 100 and not tiny else ()
    factor = min(
        (1, -1, axis.suffix_factor if axis else 1, *points), key=lambda one: abs(number.value * one - measured)
    )
    leeway = min(abs(number.step * factor) / 2, MOST_ROUNDING * per_pixel) + AGREEMENT * per_pixel
    return round(number.value * factor, 12) if abs(number.value * factor - measured) <= leeway else None


def stated(chart: Chart, spot: Spot, number: Number | None) -> Mark:
    series = chart.series[spot[0]]
    mark = series.marks[spot[1]]
    if number is None:
        return mark
    if (value := agreed(chart, spot, number)) is not None:
        return mark.but(stated=Stated(value=value, source="printed"), doubt="")
    if abs(number.value - (chart.measured(series, mark) or 0)) < 0.55 * number.step:
        return mark
    return mark.but(doubt=f"the chart prints {number.value:g} here, which is not where the mark is")


def scaled(chart: Chart, printed: dict[Spot, Number]) -> Chart:
    """The chart with its value axis calibrated by the printed values."""
    axis = chart.value_axis(chart.series[0])
    assert axis
    marks: list[tuple[Series, Mark]] = [(chart.series[s], chart.series[s].marks[m]) for s, m in printed]
    pixels: Floats = np.array([chart.measured(*mark) for mark in marks], float) / axis.per_pixel(0)
    values = np.array([number.value for number in printed.values()])
    fit = fit_scale(pixels, values, "linear")
    if fit:
        rounding = max(number.step for number in printed.values()) / 2 * abs(fit.slope)
        fit = fit_scale(pixels, values, "linear", tolerance=AGREEMENT + min(rounding, MOST_ROUNDING)) or fit
    if fit is None or fit.agreeing < max(2, 0.6 * len(values)):
        raise UnreadableError("the printed values fit no scale")
    units = [number.unit for number in printed.values()]
    axis = axis.but(
        start_value=fit.value_at(0), end_value=fit.value_at(1 / axis.per_pixel(0)), unit=max(units, key=units.count)
    )
    chart = chart.but(issues=chart.issues + noted("axis", "the scale rests on two printed values" * (fit.agreeing < 3)))
    if chart.polar:
        return chart.but(polar=chart.polar.but(radial=axis))
    return chart.but(**{"x" if chart.horizontal else "y": axis})


def with_shares_in_names(chart: Chart, found: dict[Spot, Number]) -> tuple[Chart, dict[Spot, Number]]:
    """Move percentages from a pie's names to its printed values, and turn printed amounts into percentages."""
    names, marks = list(chart.categories), chart.series[0].marks
    for index, mark in enumerate(marks):
        assert mark.category is not None
        match = NAME_AND_SHARE.fullmatch(names[mark.category])
        if match and (number := parse_number(match["share"] or match["first"])):
            names[mark.category], found[0, index] = match["name"] or match["rest"] or "", number
    amounts = [number.value for number in found.values() if number.unit != "%"]
    if amounts and sum(agreed(chart, spot, number) is None for spot, number in found.items()) > len(found) / 2:
        whole = len(amounts) == len(marks) and sum(amounts) > 0
        scale = 100 / sum(amounts) if whole else 0
        found = {
            spot: replace(number, value=round(number.value * scale, 2), step=number.step * scale)
            for spot, number in found.items()
            if whole
        }
    return chart.but(categories=tuple(names)), found
