import numpy as np
import pytest
from pytest import approx

from exchart import extract

NAMES = ["Oak", "Elm", "Birch", "Maple"]


def test_a_zero_bar_keeps_its_place(drawn):
    chart = extract(drawn(lambda axes: axes.bar(NAMES, [30, 0, 45, 12])))
    assert chart.table.column("category") == NAMES
    assert chart.table.column("value") == approx([30, 0, 45, 12], abs=0.3)
    assert chart.status == "ok"


@pytest.mark.parametrize("way", ["bar", "barh"])
def test_a_negative_bar_is_negative(drawn, way):
    table = extract(drawn(lambda axes: getattr(axes, way)(NAMES, [30, -22, 45, -8]))).table
    assert dict(zip(table.column("category"), table.column("value"), strict=True)) == approx(
        {"Oak": 30, "Elm": -22, "Birch": 45, "Maple": -8}, abs=0.4
    )


@pytest.mark.parametrize("colours", [("C0", "C1"), ("#e0a030", "#e0b858")])
def test_a_stacked_segment_is_its_own_size(drawn, colours):
    def paint(axes):
        axes.bar(NAMES, [30, 20, 45, 12], label="Young", color=colours[0])
        axes.bar(NAMES, [15, 33, 8, 21], bottom=[30, 20, 45, 12], label="Old", color=colours[1])
        axes.figure.legend(loc="outside right upper")

    table = extract(drawn(paint)).table
    assert table.column("Young") == approx([30, 20, 45, 12], abs=0.4)
    assert table.column("Old") == approx([15, 33, 8, 21], abs=0.4)


def test_a_bar_on_an_axis_that_starts_above_zero_has_its_whole_value(drawn):
    def paint(axes):
        axes.bar(NAMES, [82, 95, 88, 91])
        axes.set_ylim(80, 100)

    assert extract(drawn(paint)).table.column("value") == approx([82, 95, 88, 91], abs=0.15)


def test_a_line_across_the_bars_does_not_cut_them(drawn):
    def paint(axes):
        axes.bar(NAMES, [30, 25, 45, 12])
        axes.axhline(20, color="black")

    assert extract(drawn(paint)).table.column("value") == approx([30, 25, 45, 12], abs=0.3)


def test_the_multiplier_at_the_end_of_an_axis_counts(drawn):
    values = [3.1e7, 1.2e7, 4.4e7, 2.5e7]
    assert extract(drawn(lambda axes: axes.bar(NAMES, values))).table.column("value") == approx(values, abs=3e5)


def test_powers_of_ten_make_a_log_axis(drawn):
    chart = extract(drawn(lambda axes: axes.bar(NAMES, [30, 2200, 450, 18000], log=True)))
    assert chart.y.scale == "log"
    assert chart.table.column("value") == approx([30, 2200, 450, 18000], rel=0.04)


def test_unlabelled_years_are_counted(drawn):
    years, values = np.arange(2001, 2013), np.array([5, 7, 6, 9, 12, 11, 14, 13, 17, 15, 19, 22])

    def paint(axes):
        axes.bar(years, values)
        axes.set_xticks(years[1::2])

    table = extract(drawn(paint)).table
    assert [int(year) for year in table.column("category")] == list(years)
    assert table.column("value") == approx(values, abs=0.2)


def printed(values, labels, ticks=True):
    def paint(axes):
        axes.bar_label(axes.bar(NAMES, values), labels, padding=3)
        axes.margins(y=0.12)
        if not ticks:
            axes.set_yticks([])

    return paint


def test_printed_values_are_used_to_the_digit(drawn):
    values = [30.27, 21.94, 45.13, 12.58]
    chart = extract(drawn(printed(values, values)))
    assert chart.table.column("value") == values
    assert {mark.stated.source for mark in chart.series[0].marks} == {"printed"}


def test_a_printed_value_that_the_bar_belies_is_doubted(drawn):
    chart = extract(drawn(printed([30, 22, 45, 12], [30, 22, 35, 12])))
    assert chart.table.column("value") == approx([30, 22, 45, 12], abs=0.3)
    assert chart.status == "check"
    assert "Birch" in chart.reasons[0] and "35" in chart.reasons[0]


def test_printed_values_calibrate_an_axis_without_ticks(drawn):
    chart = extract(drawn(printed([30, 22, 45, 12], ["30", "22", "45", ""], ticks=False)))
    assert chart.table.column("value") == approx([30, 22, 45, 12], abs=0.4)


def test_a_templates_name_that_is_only_a_little_like_its_label_is_doubted(drawn):
    image = drawn(lambda axes: axes.bar(["North", "South", "East", "West"], [3, 4, 5, 6]))
    chart = extract(image, [["category", "value"], *([name, ""] for name in ("North", "South", "Islands", "West"))])
    assert chart.status == "check" and '"Islands" against "East"' in chart.reasons[0]


def test_a_long_whisker_does_not_part_its_bar(drawn):
    series = {"Before": [81, 75, 61, 68], "After": [74, 61, 58, 73]}

    def paint(axes):
        for shift, (name, values) in zip((-0.2, 0.2), series.items(), strict=True):
            axes.bar(np.arange(4) + shift, values, 0.38, yerr=11, capsize=4, label=name)
        axes.set_xticks(range(4), ["North", "South", "East", "West"])
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1))

    table = extract(drawn(paint)).table
    assert [table.column(name) for name in series] == [pytest.approx(values, abs=0.6) for values in series.values()]


def test_the_sizes_of_samples_over_bars_are_not_their_values(drawn):
    def paint(axes):
        axes.errorbar(NAMES, [30, 22, 45, 12], [3, 4, 2, 3], fmt="none", color="k", capsize=4)
        for name, height, size in zip(NAMES, [30, 22, 45, 12], [8, 11, 9, 26], strict=True):
            axes.bar(name, height, color="0.8", edgecolor="k")
            axes.text(name, height + 5, size, ha="center")
        axes.set_ylim(0, 55)

    assert extract(drawn(paint)).table.column("value") == approx([30, 22, 45, 12], abs=0.3)
