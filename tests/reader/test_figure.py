import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from pytest import approx

from exchart.reader import read_figure
from exchart.reader.panels.plots import are_quadrants, plot_areas, with_words
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.locate import locate

MONTHS, COUNTS = ["Jan", "Feb", "Mar", "Apr"], [3, 5, 2, 7]


def pixels_of(figure):
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return np.array(canvas.buffer_rgba())[..., :3]


def test_facets_share_their_axes_titles_and_legend():
    figure = Figure(figsize=(7, 5), dpi=110, layout="constrained")
    grid = figure.subplots(2, 2, sharex=True, sharey=True).ravel()
    values = np.random.default_rng(0).uniform(0, 15, (4, 2, 4)) + np.array([[25], [5]])
    for axes, letter, (wet, dry) in zip(grid, "abcd", values, strict=True):
        axes.plot(MONTHS, wet, label="Wet")
        axes.plot(MONTHS, dry, label="Dry")
        axes.set_title(f"({letter})", loc="left")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right upper")
    figure.supylabel("Height (cm)")
    pixels = pixels_of(figure)

    charts = read_figure(pixels, threads=1)
    assert [(chart.source.panel, chart.source.letter) for chart in charts] == list(enumerate("abcd", 1))
    for chart, axes, (wet, dry) in zip(charts, grid, values, strict=True):
        assert chart.categories == tuple(MONTHS) and chart.y.title == "Height (cm)"
        assert chart.table.column("Wet") == approx(wet, abs=0.3)
        assert chart.table.column("Dry") == approx(dry, abs=0.3)
        x, y = axes.transData.transform((1, wet[1]))
        assert chart.series[0].marks[1].at == approx((x, len(pixels) - y), abs=2)
        (left, top), (right, bottom) = chart.bounds
        assert left < x < right and top < len(pixels) - y < bottom


def test_facets_with_a_narrow_gutter_are_named_by_their_strips():
    figure = Figure(figsize=(7, 3.2), dpi=110)
    grid = figure.subplots(1, 2, sharey=True, gridspec_kw={"wspace": 0.03}, subplot_kw={"facecolor": "0.92"})
    for axes, name, factor in zip(grid, ["North", "South"], [1, 2], strict=True):
        axes.bar(MONTHS, np.multiply(COUNTS, factor))
        axes.spines[:].set_visible(False)
        axes.set_title(name)
    north, south = read_figure(pixels_of(figure), threads=1)
    assert (north.title, south.title) == ("North", "South")
    assert south.table.column("value") == approx(np.multiply(COUNTS, 2), abs=0.1)


@pytest.fixture(scope="module")
def bars_and_pie():
    figure = Figure(figsize=(10, 3.4), dpi=110, layout="constrained")
    first, second, third = figure.subplots(1, 3)
    first.bar(MONTHS, COUNTS)
    second.bar(MONTHS, [40, 10, 30, 20])
    third.pie([50, 30, 20], labels=["Oak", "Ash", "Elm"])
    return pixels_of(figure)


def test_each_panel_is_of_its_own_kind(bars_and_pie):
    charts = read_figure(bars_and_pie, threads=1)
    assert [chart.kind for chart in charts] == ["bar", "bar", "pie"]
    assert sorted(charts[2].table.column("value")) == approx([20, 30, 50], abs=0.5)


def test_a_sliver_of_the_next_panel_is_ignored(bars_and_pie):
    (chart,) = read_figure(np.ascontiguousarray(bars_and_pie[:, :520]), threads=1)
    assert chart.source.panel is None and chart.table.column("value") == approx(COUNTS, abs=0.05)


def test_the_halves_of_a_broken_axis_are_one_chart():
    figure = Figure(figsize=(6, 4.4), dpi=110)
    upper, lower = figure.subplots(2, sharex=True, height_ratios=[1, 2], gridspec_kw={"hspace": 0.12})
    for axes, limits, side in ((upper, (80, 100), "bottom"), (lower, (0, 10), "top")):
        axes.bar(MONTHS, [3, 95, 2, 7])
        axes.set_ylim(limits)
        axes.spines[side].set_visible(False)
    upper.tick_params(bottom=False)
    assert len(read_figure(pixels_of(figure), threads=1)) == 1


def test_an_inset_is_no_panel_but_needs_a_look(drawn):
    def paint(axes):
        xs = np.linspace(0, 10, 99)
        axes.plot(xs, np.exp(-xs))
        axes.inset_axes([0.5, 0.5, 0.42, 0.4]).plot(xs, np.sin(xs))

    (chart,) = read_figure(drawn(paint), threads=1)
    assert chart.status == "check" and any("inset" in reason for reason in chart.reasons)


def test_a_blank_picture_gives_one_failed_chart():
    assert [chart.status for chart in read_figure(np.full((200, 300, 3), 255, np.uint8))] == ["failed"]


def test_a_blank_picture_fails_once():
    (chart,) = read_figure(np.full((480, 640, 3), 255, np.uint8))
    assert (chart.status, chart.source.panel) == ("failed", None)


def test_the_gap_between_two_long_bars_is_no_gutter(drawn):
    (chart,) = read_figure(drawn(lambda axes: axes.bar([*MONTHS, "May", "Jun"], [2, 4, 9, 9, 5, 3], 0.85)))
    assert chart.table.column("value") == approx([2, 4, 9, 9, 5, 3], abs=0.05)


def test_a_plot_that_its_own_axes_cut_in_two_is_one(drawn):
    def paint(axes):
        axes.plot(np.arange(-9, 10), np.arange(-9, 10) ** 3, "ko")
        axes.spines[["left", "bottom"]].set_position("zero")
        axes.spines[["right", "top"]].set_visible(False)

    layout = locate(drawn(paint), 1)
    middle = (layout.plot[0] + layout.plot[2]) // (2 * STRIDE)
    layout.heat[Heat.PLOT, :, middle - 2 : middle + 2] = 0
    halves = with_words(plot_areas(layout), layout.words)
    assert len(halves) == 2 and are_quadrants(layout, halves)


def test_a_lone_series_is_not_named_by_the_legend_inside_another_panel():
    figure = Figure(figsize=(8, 3.2), dpi=110, layout="constrained")
    named, lone = figure.subplots(1, 2)
    named.plot(MONTHS, [12, 18, 15, 22], label="Wet")
    named.plot(MONTHS, [4, 7, 5, 9], label="Dry")
    named.legend(loc="upper left")
    lone.plot(MONTHS, [310, 250, 420, 380])
    charts = read_figure(pixels_of(figure), threads=1)
    assert [[series.name for series in chart.series] for chart in charts] == [["Wet", "Dry"], [""]]
