from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from exchart import extract
from exchart.reader.raster.bars.bodies import find_pieces
from exchart.reader.raster.bars.fills import mended
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.locate import locate

NAMES, PLACES = ["Control", "Low", "High"], np.arange(3)
SERIES = {"Roots": [31, 22, 45], "Stems": [18, 35, 27], "Leaves": [24, 12, 38]}
FILLS = ({"color": "w"}, {"color": "w", "hatch": "///"}, {"color": "w", "hatch": "xxx"})


def grouped(fills, legend):
    def paint(axes):
        for shift, (name, values), fill in zip((-0.25, 0, 0.25), SERIES.items(), fills, strict=True):
            axes.bar(PLACES + shift, values, 0.25, edgecolor="k", yerr=3, capsize=3, label=name, **fill)
        axes.set_xticks(PLACES, NAMES)
        if legend:
            axes.figure.legend(loc="outside right upper")

    return paint


def test_hatched_bars_are_told_apart(drawn):
    table = extract(drawn(grouped(FILLS, legend=True))).table
    assert {name: table.column(name) for name in SERIES} == {name: approx(own, abs=0.2) for name, own in SERIES.items()}


def test_like_bars_without_a_legend_are_told_apart_by_their_places(drawn):
    chart = extract(drawn(grouped([{"color": "0.8"}] * 3, legend=False)))
    assert [row[0] for row in chart.table.rows] == NAMES
    assert approx(np.array(list(SERIES.values())), abs=0.2) == np.array([row[1:] for row in chart.table.rows]).T
    assert chart.status == "ok"


def test_a_hatched_stack_is_parted_at_its_outlines(drawn):
    def paint(axes):
        bottoms = np.cumsum([[0] * 3, *SERIES.values()], axis=0)
        for (name, values), bottom, fill in zip(SERIES.items(), bottoms, FILLS, strict=False):
            axes.bar(NAMES, values, 0.55, bottom, edgecolor="k", label=name, **fill)
        axes.figure.legend(loc="outside right upper")

    table = extract(drawn(paint)).table
    assert {name: table.column(name) for name in SERIES} == {name: approx(own, abs=0.5) for name, own in SERIES.items()}


def test_dots_over_a_bar_are_not_its_value(drawn):
    def paint(axes):
        rng = np.random.default_rng(0)
        axes.bar(NAMES, SERIES["Roots"], 0.6, color="0.85", edgecolor="k")
        axes.plot(PLACES + rng.uniform(-0.2, 0.2, (8, 3)), SERIES["Roots"] + rng.normal(0, 4, (8, 3)), "ko", ms=4)

    assert extract(drawn(paint)).table.column("value") == approx(SERIES["Roots"], abs=0.2)


def test_a_lower_tier_of_labels_is_part_of_each_name(drawn):
    def paint(axes):
        places = [0, 1, 2, 4, 5, 6]
        axes.bar(places, SERIES["Roots"] + SERIES["Stems"], color="0.6")
        axes.set_xticks(places, NAMES * 2)
        for place, name in ((1, "Spring"), (5, "Autumn")):
            axes.text(place, -0.13, name, ha="center", transform=axes.get_xaxis_transform())

    table = extract(drawn(paint)).table
    assert table.column("category") == [f"{season} {name}" for season in ("Spring", "Autumn") for name in NAMES]


def test_a_line_over_bars_is_a_series_of_its_own_kind(drawn):
    names, bars, line = ["Jan", "Feb", "Mar", "Apr", "May"], [31, 22, 45, 18, 35], [12, 30, 37, 41, 20]

    def paint(axes):
        axes.bar(names, bars, 0.6, color="0.75", edgecolor="k", label="Rainfall")
        axes.plot(names, line, "ko-", label="Runoff")
        axes.figure.legend(loc="outside right upper")

    chart = extract(drawn(paint))
    assert {series.name: chart.kind_of(series) for series in chart.series} == {"Rainfall": "bar", "Runoff": "line"}
    assert [chart.table.column("Rainfall"), chart.table.column("Runoff")] == [
        approx(bars, abs=0.2),
        approx(line, abs=0.4),
    ]


@pytest.mark.parametrize("outline", [0, 2.5])
def test_a_bar_ends_in_the_middle_of_its_outline_to_a_fraction_of_a_pixel(drawn, outline):
    values, plots = np.random.default_rng(1).uniform(10, 45, 6), []

    def paint(axes):
        axes.bar(list("ABCDEF"), values, color=["0.7"] * 5 + ["k"], edgecolor="k", linewidth=outline)
        plots.append(axes)

    image = drawn(paint, style={"path.snap": False})
    ends = len(image) - plots[0].transData.transform(np.column_stack([range(6), values]))[:, 1]
    assert [mark.at[1] for mark in extract(image).series[0].marks] == approx(ends, abs=0.3)


@pytest.mark.parametrize(
    ("fill", "stroke"),
    [
        ({"color": "w", "edgecolor": "k", "hatch": "xxxx"}, {"color": "k", "lw": 1, "dashes": (8, 8)}),
        ({"color": "#E69F00"}, {"color": "#56B4E9", "lw": 1}),
    ],
)
def test_a_line_that_is_lost_over_the_bars_is_found_by_its_legs_between_them(drawn, fill, stroke):
    names, bars, line = ["Jan", "Feb", "Mar", "Apr", "May"], [31, 42, 45, 38, 35], [12, 30, 17, 33, 20]

    def paint(axes):
        axes.bar(names, bars, 0.62, label="Rainfall", **fill)
        axes.plot(names, line, label="Runoff", **stroke)
        axes.figure.legend(loc="outside right upper", handlelength=3)

    chart = extract(drawn(paint, style={"hatch.linewidth": 0.6}))
    assert [[chart.value(one, mark) for mark in one.marks] for one in chart.series] == [
        approx(bars, abs=0.3),
        approx(line, abs=0.8),
    ]


def test_a_line_of_a_level_hatch_does_not_part_its_bar(drawn):
    layout = locate(drawn(lambda axes: axes.bar(NAMES, [31, 22, 45], color="w", edgecolor="k", hatch="---")), 1)
    layout = replace(layout, horizontal=False)
    bar = max(mended(layout, find_pieces(layout, []), []), key=lambda bar: bar.length)
    cut = bar.high - 22
    layout.heat[Heat.EDGE, int(cut / STRIDE)] = 0.8
    assert mended(layout, [replace(bar, high=cut), replace(bar, low=cut)], []) == [bar]


def test_a_key_for_a_line_that_is_not_there_is_doubted(drawn):
    def paint(axes):
        axes.bar(NAMES, [31, 22, 45], label="Rainfall")
        axes.plot([], [], "k", label="Runoff")
        axes.figure.legend(loc="outside right upper")

    chart = extract(drawn(paint))
    assert chart.status == "check" and "Runoff" in chart.reasons[0]
