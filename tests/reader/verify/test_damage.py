"""A right chart is damaged in each way that a reading goes wrong, and the verifier points at the place."""

import numpy as np
import pytest

from exchart.core.axes import Polar
from exchart.core.chart import Chart, Series
from exchart.reader.raster.network.locate import locate
from exchart.reader.read import candidate_of
from exchart.reader.verify import verify

X = np.arange(1, 7)
VALUES = {"Treated": [62, 75, 70, 88, 80, 92], "Control": [12, 25, 18, 33, 28, 40]}


def paint(axes):
    for name, values in VALUES.items():
        axes.errorbar(X, values, yerr=8 if name == "Treated" else None, fmt="o", capsize=4, label=name)
    axes.set(ylim=(0, 110), xlabel="Week", ylabel="Score")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)


@pytest.fixture
def reading(drawn):
    return candidate_of(locate(drawn(paint), 1), None, None)


def named(chart, name):
    return next(one for one in chart.series if one.name == name)


def with_marks(chart, name, marks):
    return chart.but(series=tuple(one.but(marks=tuple(marks)) if one.name == name else one for one in chart.series))


def lower(point, pixels):
    return point[0], point[1] + pixels


def mark_dropped(chart):
    first, second, *rest = named(chart, "Control").marks
    return with_marks(chart, "Control", [first, *rest]), second.at


def mark_added(chart):
    marks = named(chart, "Control").marks
    return with_marks(chart, "Control", [*marks, (new := marks[-1].but(at=lower(marks[-1].at, 60)))]), new.at


def mark_moved(chart):
    *rest, last = named(chart, "Control").marks
    return with_marks(chart, "Control", [*rest, last.but(at=lower(last.at, 25))]), lower(last.at, 25)


def series_dropped(chart):
    return chart.but(series=(named(chart, "Treated"),)), None


def error_bar_dropped(chart):
    first, *rest = named(chart, "Treated").marks
    return with_marks(chart, "Treated", [first.but(y_error=None), *rest]), first.at


def error_bar_added(chart):
    *rest, last = named(chart, "Control").marks
    error = named(chart, "Treated").marks[0].y_error.but(low=lower(last.at, 30), high=lower(last.at, -30))
    return with_marks(chart, "Control", [*rest, last.but(y_error=error)]), last.at


def error_bar_moved(chart):
    first, *rest = named(chart, "Treated").marks
    error = first.y_error.but(low=lower(first.y_error.low, 30))
    return with_marks(chart, "Treated", [first.but(y_error=error), *rest]), error.low


def names_swapped(chart):
    first, second = chart.series
    return chart.but(series=(first.but(name=second.name), second.but(name=first.name))), None


def axis_scaled(chart):
    return chart.but(y=chart.y.but(end=lower(chart.y.end, 40))), None


def test_the_right_chart_is_ok(reading):
    chart = verify(reading.chart, reading.reference)
    assert (chart.status, chart.issues) == ("ok", ())


@pytest.mark.parametrize(
    "damage",
    [
        *(mark_dropped, mark_added, mark_moved, series_dropped),
        *(error_bar_dropped, error_bar_added, error_bar_moved, names_swapped, axis_scaled),
    ],
)
def test_damage_is_pointed_at(reading, damage):
    damaged, place = damage(reading.chart)
    chart = verify(damaged, reading.reference)
    regions = np.array([issue.region for issue in chart.issues if issue.region])
    assert chart.status == "check" and len(regions)
    if place:
        assert np.hypot(*(np.clip(place, regions[:, 0], regions[:, 1]) - place).T).min() < 35


def test_a_pie_without_wedges_breaks_its_law():
    pie = Chart(kind="pie", polar=Polar(centre=(50, 50), radius=40), series=(Series(name="Oak"),))
    assert [(issue.code, issue.region) for issue in verify(pie, None).issues] == [("law", None)]
