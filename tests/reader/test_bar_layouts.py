"""Bar charts whose labels, legends and frames are set as authors often set them."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from exchart import extract
from exchart.core.words import Role
from exchart.reader import read_figure
from exchart.reader.raster.network.channels import STRIDE, Heat
from exchart.reader.raster.network.locate import locate
from exchart.reader.raster.ocr.text import read_text
from exchart.reader.read import candidate_of, interpreted

NAMES = ["Oak", "Silver\nbirch", "Elm", "Horse\nchestnut", "Scots\npine", "Sycamore"]
PLAIN = [name.replace("\n", " ") for name in NAMES]
YOUNG, OLD = np.array([93, 36, 88, 21, 57, 74]), np.array([14, 33, 40, 65, 29, 48])


def grouped(axes):
    axes.bar(np.arange(6) - 0.2, YOUNG, 0.4, label="Young")
    axes.bar(np.arange(6) + 0.2, OLD, 0.4, label="Old", color="0.7")
    axes.figure.legend(loc="outside right upper")


@pytest.mark.parametrize("turn", [None, 45])
def test_wrapped_names_that_stand_side_by_side_are_whole(drawn, turn):
    def paint(axes):
        (axes.bar if turn else axes.barh)(NAMES, YOUNG)
        axes.tick_params("x", rotation=turn or 0)

    table = extract(drawn(paint, size=(6.4, 3.8))).table
    read = dict(zip(table.column("category"), table.column("value"), strict=True))
    assert read == approx(dict(zip(PLAIN, YOUNG, strict=True)), abs=0.5)


def test_slanted_names_that_are_centred_name_the_group_over_them(drawn):
    def paint(axes):
        grouped(axes)
        axes.set_xticks(range(6), PLAIN, rotation=45)
        axes.tick_params(length=0)

    table = extract(drawn(paint)).table
    assert table.column("category") == PLAIN
    assert table.column("Old") == approx(OLD, abs=0.5)


def test_tall_bars_without_an_axis_line_are_no_panels(drawn):
    def paint(axes):
        axes.bar(np.arange(3) - 0.2, [93, 36, 88], 0.4, color="#264653")
        axes.bar(np.arange(3) + 0.2, [14, 33, 40], 0.4, color="#2a9d8f")
        axes.set_xticks(range(3), PLAIN[:3])
        axes.spines[:].set_visible(False)

    (chart,) = read_figure(drawn(paint))
    assert list(chart.categories) == PLAIN[:3]


def test_a_bar_that_the_network_misses_is_found_by_its_colour(drawn):
    def paint(axes):
        grouped(axes)
        axes.set_xticks(range(6), NAMES)

    layout = locate(drawn(paint), 1)
    words = read_text(layout, 1)
    places = sorted(word.centre[0] for word in words if word.role == Role.X_TICK and word.text in ("Horse", "Scots"))
    left, right = (int(np.interp(share, (0, 1), places) / STRIDE) for share in (0, 0.5))
    layout.heat[[Heat.BODY, Heat.EDGE], :, left:right] = 0
    assert interpreted(layout, words, None).table.column("Old") == approx(OLD, abs=0.5)


@pytest.mark.parametrize(("top", "covered"), [(100, True), (130, False)])
def test_a_legend_that_covers_a_bar_is_doubted(drawn, top, covered):
    def paint(axes):
        axes.bar(PLAIN[:3], [30, 45, 60], label="Young trees")
        axes.bar(PLAIN[:3], [20, 25, 35], bottom=[30, 45, 60], label="Old trees")
        axes.set_ylim(0, top)
        axes.legend(loc="upper right", framealpha=1)

    chart = extract(drawn(paint))
    assert any("legend covers" in reason for reason in chart.reasons) == covered == (chart.status != "ok")


def test_a_label_that_names_no_line_is_doubted(drawn):
    def paint(axes):
        for name, values in {"North": YOUNG / 4 + 70, "South": OLD / 4 + 40, "West": OLD / 6 + 5}.items():
            axes.plot(range(6), values)
            axes.annotate(name, (5, values[-1]), (6, 0), textcoords="offset points", va="center")
        axes.spines[["top", "right"]].set_visible(False)

    layout = locate(drawn(paint), 1)
    assert not candidate_of(layout, None, None).chart.has_issue("unused text")
    heat, (_, top, _, bottom) = layout.heat.copy(), layout.plot
    heat[[Heat.LINE, Heat.POINT], int(top + 0.8 * (bottom - top)) // STRIDE :] = 0
    assert any('"West"' in reason for reason in candidate_of(replace(layout, heat=heat), None, None).chart.reasons)


@pytest.mark.parametrize("horizontal", [False, True])
def test_a_bracket_between_two_bars_is_no_unexplained_ink(drawn, horizontal):
    def paint(axes):
        (axes.barh if horizontal else axes.bar)(PLAIN[:3], [30, 45, 60])
        axes.plot(*([0, 0, 2, 2], [67, 70, 70, 67])[:: -1 if horizontal else 1], "k", lw=1)

    assert not candidate_of(locate(drawn(paint), 1), None, None).evidence.unexplained


@pytest.mark.parametrize("ground", ["0.75", "#303848"])
def test_bars_on_a_dark_ground_are_read_without_the_gaps_between_them(drawn, ground):
    def paint(axes):
        axes.bar(np.arange(6) - 0.15, YOUNG, 0.3, label="Young", color="#9999ff", edgecolor="k")
        axes.bar(np.arange(6) + 0.15, OLD, 0.3, label="Old", color="#ffffcc", edgecolor="k")
        axes.set(xticks=range(6), xticklabels=NAMES, facecolor=ground, axisbelow=True)
        axes.grid(axis="y", color="k")
        axes.figure.legend(loc="outside right upper")

    chart = extract(drawn(paint))
    assert [series.name for series in chart.series] == ["Young", "Old"]
    assert chart.table.column("Young") + chart.table.column("Old") == approx([*YOUNG, *OLD], abs=0.7)


def test_stacks_without_an_axis_stand_on_their_foot_though_their_joints_are_level(drawn):
    def paint(axes):
        for name, values, foot in (("Young", np.full(6, 40), 0), ("Old", OLD, 40)):
            axes.bar_label(axes.bar(NAMES, values, bottom=foot, label=name), label_type="center")
        axes.set_yticks([])
        axes.figure.legend(loc="outside right upper")

    table = extract(drawn(paint)).table
    assert table.column("Young") + table.column("Old") == approx([*[40] * 6, *OLD], abs=0.5)


def test_thousands_with_commas_need_no_check(drawn):
    def paint(axes):
        axes.bar(list("ABCDEF"), 30 * YOUNG)
        axes.yaxis.set_major_formatter("{x:,.0f}")

    chart = extract(drawn(paint))
    assert (chart.status, chart.table.column("value")) == ("ok", approx(30 * YOUNG, abs=15))
