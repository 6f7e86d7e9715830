from dataclasses import replace

import cv2
import numpy as np
import pytest
from pytest import approx

from exchart import extract
from exchart.core.record import Move
from exchart.reader.raster.bars.bodies import one_colour
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.locate import locate
from exchart.reader.read import read_located

STATISTICS = np.array([[12, 20, 26, 35, 48], [25, 38, 47, 52, 66], [8, 15, 19, 30, 41]])
NAMES, COLUMNS = ["Control", "Low", "High"], ("low", "q1", "median", "q3", "high")


def boxes(rows, outliers=((), (), ())):
    keys = ("whislo", "q1", "med", "q3", "whishi", "fliers")
    return [dict(zip(keys, (*row, own), strict=True)) for row, own in zip(rows, outliers, strict=True)]


@pytest.mark.parametrize("way", ["vertical", "horizontal"])
def test_a_box_gives_five_statistics_and_its_outliers(drawn, way):
    def paint(axes):
        axes.bxp(boxes(STATISTICS, ([60, 71], [10], [])), orientation=way, widths=0.5)
        (axes.set_xticklabels if way == "vertical" else axes.set_yticklabels)(NAMES)

    chart = extract(drawn(paint))
    order = [NAMES.index(name) for name in chart.table.column("category")]
    assert approx(STATISTICS[order], abs=0.3) == np.array([chart.table.column(name) for name in COLUMNS]).T
    axis, marks = chart.value_axis(chart.series[0]), dict(zip(order, chart.series[0].marks, strict=True))
    outliers = [[axis.value_at(at) for at in marks[index].box.outliers] for index in range(3)]
    assert outliers == [approx([60, 71], abs=0.4), approx([10], abs=0.4), []]


def test_grouped_boxes_are_named_by_their_keys(drawn):
    def paint(axes):
        for name, shift, colour, rows in (("Male", -0.2, "w", STATISTICS), ("Female", 0.2, "0.6", STATISTICS + 9)):
            style = {"boxprops": {"facecolor": colour}, "medianprops": {"color": "k"}, "patch_artist": True}
            axes.bxp(boxes(rows), np.arange(3) + shift, widths=0.3, label=name, **style)
        axes.set_xticks(range(3), NAMES)
        axes.figure.legend(loc="outside right upper")

    table = extract(drawn(paint)).table
    assert table.column("series") == ["Male"] * 3 + ["Female"] * 3
    assert table.column("median") == approx([26, 47, 19, 35, 56, 28], abs=0.3)


def test_a_whisker_without_a_cap_ends_before_its_outlier(drawn):
    def paint(axes):
        dots = {"marker": "o", "markerfacecolor": "k", "markersize": 5}
        axes.bxp(boxes(STATISTICS, ([50.5, 9], [22], [44])), showcaps=False, flierprops=dots, widths=0.5)
        axes.set_xticklabels(NAMES)

    chart = extract(drawn(paint))
    assert approx(STATISTICS, abs=0.5) == np.array([chart.table.column(name) for name in COLUMNS]).T
    assert [len(mark.box.outliers) for mark in chart.series[0].marks] == [2, 1, 1]


def test_large_bare_boxes_are_found_on_the_picture_itself(drawn):
    layout = locate(drawn(lambda axes: axes.bxp(boxes(STATISTICS[:2], ([], [])), widths=0.7)), 1)
    layout.heat[[Heat.BODY, Heat.EDGE, Heat.MEDIAN]] = 0
    table = read_located(replace(layout, kind="box")).table
    assert approx(STATISTICS[:2], abs=0.3) == np.array([table.column(name) for name in COLUMNS]).T


@pytest.mark.parametrize("fill", ["k", "none"])
def test_two_outliers_that_nearly_coincide_are_two(drawn, fill):
    def paint(axes):
        axes.bxp(boxes(STATISTICS, ([60, 60.4], [10], [70])), widths=0.5, flierprops={"markerfacecolor": fill})

    chart = extract(drawn(paint))
    outliers = [[chart.y.value_at(at) for at in mark.box.outliers] for mark in chart.series[0].marks]
    assert outliers == [approx([60, 60.4], abs=0.2), approx([10], abs=0.2), approx([70], abs=0.2)]


def test_the_outliers_of_a_stretched_picture_stay_single(drawn):
    image = drawn(lambda axes: axes.bxp(boxes(STATISTICS, ([60], [10], [70])), widths=0.5))
    chart = extract(cv2.resize(image, None, fx=1, fy=1.25, interpolation=cv2.INTER_CUBIC))
    assert [len(mark.box.outliers) for mark in chart.series[0].marks] == [1, 1, 1]


def test_samples_down_the_middle_of_a_box_leave_it_one_box(drawn):
    def paint(axes):
        axes.bxp(boxes(STATISTICS), widths=0.5, patch_artist=True, boxprops={"facecolor": "wheat"})
        for place, row in enumerate(STATISTICS, 1):
            axes.plot([place] * 20, np.interp(np.linspace(0, 4, 20), range(5), row), "ko", ms=5, zorder=5)

    table = extract(drawn(paint)).table
    assert approx(STATISTICS[:, 1:4], abs=0.4) == np.array([table.column(name) for name in COLUMNS[1:4]]).T
    assert not any(table.column("outliers"))


@pytest.mark.parametrize("pitch", [9, 12, 16])
def test_a_hatch_that_is_half_ink_does_not_part_its_box_lengthwise(drawn, pitch):
    layout, (ys, xs) = locate(drawn(lambda axes: axes.bxp(boxes(STATISTICS))), 1), np.mgrid[:200, :200]
    stripes = np.dstack([255 * ((xs - ys) % pitch < pitch / 2)] * 3).astype(np.uint8)
    layout = replace(layout, image=stripes, move=Move.of())
    assert [one_colour(layout, np.ones((rows, 30), bool), 10, 10, 0, 30) for rows in (13, 25, 30)] == [[(0, 30)]] * 3


@pytest.mark.parametrize("face", ["none", "k"])
@pytest.mark.parametrize("heap", [[60, 60.2], [60, 61, 61.5], [60]])
def test_outliers_that_may_hide_another_need_a_look(drawn, face, heap):
    def paint(axes):
        axes.bxp(boxes(STATISTICS, (heap, [10], [55])), flierprops={"markerfacecolor": face}, widths=0.5)
        axes.set_xticklabels(NAMES)
        axes.set_ylim(0, 80)

    chart = extract(drawn(paint))
    assert any("outliers crowd" in reason for reason in chart.reasons) == (len(heap) > 1)
