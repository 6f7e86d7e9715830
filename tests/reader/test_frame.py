"""Tracing with axes that a person has set."""

import numpy as np
import pytest

from exchart.core.axes import Axis, Polar
from exchart.core.chart import Chart
from exchart.reader import read_chart

VALUES = [30, 72, 45, 90, 58]


def unlabelled(drawn, paint):
    """A chart whose value axis runs from 0 to 100 without labels, with the axes that a person would set on it."""
    held = []

    def dress(axes):
        paint(axes)
        axes.set(ylim=(0, 100), xlim=(-0.5, 4.5), yticklabels=[])
        held.append(axes)

    image = drawn(dress)
    origin, right, top = (
        (x, len(image) - y) for x, y in held[0].transData.transform([(-0.5, 0), (4.5, 0), (-0.5, 100)])
    )
    x = Axis(start=origin, end=right, start_value=-0.5, end_value=4.5)
    return image, x, Axis(start=origin, end=top, start_value=0, end_value=100)


def test_bars_without_a_scale_are_read_with_a_given_one(drawn):
    image, _, y = unlabelled(drawn, lambda axes: axes.bar(list("ABDEF"), VALUES))
    assert read_chart(image).status == "failed"
    chart = read_chart(image, frame=Chart(kind="bar", y=y))
    assert chart.y == y and chart.categories == tuple("ABDEF")
    assert chart.table.column("value") == pytest.approx(VALUES, abs=0.6)


@pytest.mark.parametrize("kind", ["line", "scatter"])
def test_points_are_read_with_both_given_axes(drawn, kind):
    image, x, y = unlabelled(drawn, lambda axes: axes.plot(VALUES, "o-" if kind == "line" else "o"))
    table = read_chart(image, frame=Chart(kind=kind, x=x.but(start_value=-5, end_value=45), y=y)).table
    assert table.column("x") == pytest.approx([0, 10, 20, 30, 40], abs=0.2)
    assert table.column("y") == pytest.approx(VALUES, abs=0.6)


def test_given_categories_name_a_line(drawn):
    image, x, y = unlabelled(drawn, lambda axes: axes.plot(VALUES))
    frame = Chart(kind="line", x=x.but(scale="category"), y=y, categories=tuple("vwxyz"))
    table = read_chart(image, frame=frame).table
    assert table.column("category") == list("vwxyz") and table.column("value") == pytest.approx(VALUES, abs=0.6)


@pytest.mark.parametrize("with_spokes", [False, True])
def test_a_radar_without_ring_labels_is_read_with_a_given_scale(drawn, with_spokes):
    angles, held = np.linspace(0, 2 * np.pi, 6), []

    def paint(axes):
        axes.plot(angles, VALUES + VALUES[:1], "o-")
        axes.set(theta_offset=np.pi / 2, theta_direction=-1, ylim=(0, 100), yticklabels=[])
        axes.set_xticks(angles[:5], ["Speed", "Range", "Cost", "Safety", "Comfort"])
        held.append(axes)

    image = drawn(paint, polar=True)
    places = held[0].transData.transform([(0, 0), *((angle, 100) for angle in angles[:5])])
    centre, *spokes = ((x, len(image) - y) for x, y in places)
    radial = Axis(start=centre, end=spokes[0], start_value=0, end_value=100)
    polar = Polar(centre=centre, radius=centre[1] - spokes[0][1], radial=radial, spokes=spokes * with_spokes)
    table = read_chart(image, frame=Chart(kind="radar", polar=polar)).table
    assert table.column("value") == pytest.approx(VALUES, abs=1.2)


def test_a_failed_chart_keeps_the_axis_that_could_be_read(drawn):
    image, x, _ = unlabelled(drawn, lambda axes: axes.plot(VALUES, "o"))
    chart = read_chart(image)
    assert chart.status == "failed" and chart.y is None
    assert chart.x.value_at(x.pixel_of(3)) == pytest.approx(3, abs=0.02)


def test_given_axes_say_which_of_two_charts_is_meant(drawn):
    image, x, y = unlabelled(drawn, lambda axes: axes.plot(VALUES, "o"))
    both = np.hstack([image, drawn(lambda axes: axes.plot([1, 9, 4], "o"))])
    table = read_chart(both, frame=Chart(kind="scatter", x=x, y=y)).table
    assert table.column("y") == pytest.approx(VALUES, abs=0.8)


@pytest.mark.parametrize("style", ["-", "s-", "k.-"])
def test_a_given_scale_outranks_labels_that_stand_at_every_point(drawn, style):
    image, x, y = unlabelled(drawn, lambda axes: axes.set_xticks(range(5)) and axes.plot(VALUES, style))
    table = read_chart(image, frame=Chart(kind="line", x=x.but(start_value=-5, end_value=45), y=y)).table
    assert table.column("x") == pytest.approx([0, 10, 20, 30, 40], abs=0.2)
