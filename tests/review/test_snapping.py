"""Clicks on charts that matplotlib has drawn, with gridlines and neighbours close by. In Chromium."""

import math

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from exchart import Chart
from exchart.core.axes import Axis, Polar
from exchart.core.chart import Mark, Series
from tests.made_charts import SIZE, at, grid, points

UP = (0, -1)


def plot():
    """Axes whose points lie where `at` says, with a gridline at every ten."""
    axes = Figure(figsize=np.divide(SIZE, 100), dpi=100).add_axes((50 / 600, 50 / 500, 500 / 600, 400 / 500))
    axes.set(xlim=(0, 10), ylim=(0, 100), yticks=range(0, 101, 10), axisbelow=True)
    axes.grid(axis="y")
    return axes


def picture_of(axes):
    (canvas := FigureCanvasAgg(axes.figure)).draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def boxes():
    axes = plot()
    statistics = {"whislo": 11, "q1": 29, "med": 39, "q3": 41, "whishi": 61, "fliers": []}
    axes.bxp([statistics], positions=[2], widths=1.5, manage_ticks=False)
    return (
        axes,
        grid("box", Mark(at=at(2, 39))),
        "w",
        [(at(2, y), (0, -way)) for y, way in ((11, -1), (29, 1), (41, 1), (61, -1))],
    )


def caps():
    axes = plot()
    axes.bar([2, 6], [49, 71], width=2, color="gold", yerr=[2, 8], capsize=4)
    chart = grid("bar", Mark(at=at(2, 49)), Mark(at=at(6, 71)))
    return axes, chart, "w", [(at(2, 51), (0, 0)), (at(2, 47), (0, 1)), (at(6, 79), UP), (at(6, 63), UP)]


def bars():
    axes = plot()
    axes.bar_label(axes.bar([2, 6], [49, 71], width=2, color="lightsteelblue"))
    return axes, grid("bar"), "a", [(at(2.5, 49), UP), (at(6.5, 71), (0, 1)), (at(2, 49), (0, 1))]


def curves():
    axes, x = plot(), np.linspace(0, 10, 200)

    def height(x):
        return 41 + 20 * np.sin(x / 2)

    axes.plot(x, height(x), color="orange", linewidth=1)
    axes.plot(x, height(x) + 1.5, color="navy", linewidth=2)
    chart = points("line", *(Mark(at=at(x, height(x))) for x in (0.3, 9.7)))
    return axes, chart, "a", [(at(x, height(x)), (0, 1)) for x in (1, 3, 6.2, 9)]


def markers():
    axes = plot()
    alone, crowded = [(2, 31), (4, 50)], [(6, 40), (6.1, 41), (8, 70), (8.12, 70)]
    axes.plot(*zip(*alone, *crowded, strict=True), "o")
    return axes, points("scatter"), "a", [(at(*one), UP if one in alone else (0, 0)) for one in (*alone, *crowded)]


def radar():
    axes, centre = plot(), np.array(at(5, 50))
    axes.clear()
    axes.set(xlim=(50, 550), ylim=(450, 50))
    axes.set_axis_off()
    ways = np.array([(math.sin(angle), -math.cos(angle)) for angle in np.linspace(0, math.tau, 5, endpoint=False)])
    for radius in (45, 90, 135, 180):
        axes.fill(*(centre + radius * ways).T, fill=False, edgecolor="darkgrey", linewidth=0.8)
    for way in ways:
        axes.plot(*np.transpose([centre, centre + 180 * way]), color="darkgrey", linewidth=0.8)
    corners = centre + ways * [[139], [86], [160], [131], [110]]
    axes.fill(*corners.T, facecolor="#ff7f0e40", edgecolor="#ff7f0e", linewidth=1.5, zorder=3)
    radial = Axis(start=tuple(centre), end=tuple(centre + 180 * ways[0]), start_value=0, end_value=4)
    polar = Polar(centre=tuple(centre), radius=180, radial=radial, spokes=tuple(map(tuple, centre + 180 * ways)))
    chart = Chart(kind="radar", polar=polar, categories=tuple("abcde"), series=(Series(),))
    return axes, chart, "a", [(tuple(corner), tuple(way)) for corner, way in zip(corners, ways, strict=True)]


def landing(tab, pixel):
    """Where a click puts its mark or part, which is then taken back."""
    before = pixels()
    tab.click(tuple(map(float, pixel)))
    landed = min(pixels() - before, key=lambda one: math.dist(one, pixel))
    tab.press("Control+z")
    return landed


def pixels():
    return {pixel for series in Chart.load("chart.json").series for mark in series.marks for pixel in mark.pixels}


@pytest.mark.parametrize("draw", [boxes, caps, bars, curves, markers, radar])
def test_an_exact_click_stays_and_a_miss_goes_to_the_data(draw, review):
    axes, chart, tool, places = draw()
    tab = review(picture_of(axes), chart=chart)
    tab.press(tool)
    for place, way in places:
        assert math.dist(landing(tab, place), place) < 0.1
        # Mostly onto a gridline. Where there is no way, a miss would be a click on a neighbour.
        if any(way):
            assert math.dist(landing(tab, np.add(place, np.multiply(way, 3.5))), place) < 1.5


def test_on_a_vector_figure_a_click_goes_to_the_nearest_vertex_exactly(review):
    axes, *_ = markers()
    vertex = (at(2, 31)[0] + 0.37, at(2, 31)[1] - 2.21)
    chart = points(
        "scatter", series=(Series(name="new"), Series(name="read", marks=(Mark(at=vertex, origin="vector"),)))
    )
    tab = review(picture_of(axes), chart=chart)
    tab.page.wait_for_function("import('/state.js').then(({ state }) => state.picture.vertices.length)")
    tab.press("a")
    beside_ink = np.add(at(4, 50), 2).tolist()
    tab.click(at(2, 31))
    tab.click(beside_ink)
    first, second = Chart.load("chart.json").series[0].marks
    assert first.at == vertex
    assert math.dist(second.at, beside_ink) < 0.1
