"""Axes of journal figures, from the picture on."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from pytest import approx

from exchart.core.words import Role, Word
from exchart.reader import read_chart
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.labels import Label
from exchart.reader.interpret.second_axis import by_title
from exchart.reader.raster.axes.axis_ticks import straight_ticks, without_strays
from exchart.reader.raster.axes.tick_places import tied
from exchart.reader.raster.network.locate import locate
from exchart.reader.raster.ocr.crowded_labels import parted
from exchart.reader.raster.ocr.recogniser import Reading
from exchart.reader.raster.ocr.text import count_evenly, read_text

X, RAIN, HEAT = np.arange(1, 7), [120, 340, 280, 460, 150, 390], [31, 12, 25, 9, 18, 4]


def misses(drawn, paint, shear=0.0):
    """In the picture's pixels, how far each calibrated axis is off at the plot's corners; and the doubts."""
    made = []
    image = drawn(lambda axes: (paint(axes), made.append(axes)))
    (axes,), matrix = made, np.array([[1, shear, 0], [0, 1, 0]])
    layout = locate(cv2.warpAffine(image, matrix, image.shape[1::-1], borderValue=(255,) * 3) if shear else image, 1)
    words = read_text(layout, 1)
    found = [calibrate(straight_ticks(layout, words, along, wrapped=False)) for along in (0, 1)]
    values = np.array([(x, y) for x in axes.get_xlim() for y in axes.get_ylim()])
    pixels = (axes.transData.transform(values) * (1, -1) + (0, len(image))) @ matrix[:, :2].T
    scales = [one.axis.moved(layout.move.inverse) for one in found]
    off = [
        (a.value_at(at) - value) / a.per_pixel(value)
        for at, xy in zip(pixels, values, strict=True)
        for a, value in zip(scales, xy, strict=True)
    ]
    return np.abs(off).max(), found[0].doubts + found[1].doubts


def test_small_negative_powers_with_ticks_on_all_sides_and_a_reversed_x(drawn):
    def paint(axes):
        axes.semilogy(X, 10.0 ** -np.array([12.5, 11, 10.2, 9.1, 8.7, 7.3]), "ko")
        axes.tick_params(which="both", direction="in", top=True, right=True, labelsize=8)
        axes.invert_xaxis()

    assert misses(drawn, paint) == (approx(0, abs=1.5), ())


def test_two_labels_and_their_minor_ticks_make_a_log_axis(drawn):
    def paint(axes):
        axes.semilogy(X, [0.7, 2, 3, 9, 14, 40], "ko")
        axes.yaxis.set_major_formatter("{x:g}")

    assert misses(drawn, paint) == (approx(0, abs=2), ())


def test_axes_that_cross_inside_the_plot(drawn):
    def paint(axes):
        axes.plot([-80, -45, 10, 35, 70], [-7, -3, 1.5, 5, 7], "ko")
        axes.spines[["left", "bottom"]].set_position("zero")
        axes.spines[["top", "right"]].set_visible(False)

    assert misses(drawn, paint)[0] < 1.5


def test_a_scan_that_is_not_square_is_right_in_every_corner(drawn):
    assert misses(drawn, lambda axes: axes.plot(X, RAIN, "ko"), shear=0.015)[0] < 1.5


def two_axes(names=("", ""), titles=("", ""), coloured=False):
    """The right axis's series is drawn first, against the habit."""

    def paint(axes):
        right = axes.twinx()
        lines = right.plot(X, HEAT, "o-", color="tab:red") + axes.plot(X, RAIN, "s-", color="tab:blue")
        for own, title, colour in zip((axes, right), titles, ("tab:blue", "tab:red"), strict=True):
            own.set_ylabel(title)
            own.tick_params(axis="y", labelcolor=colour if coloured else "black")
        if names[0]:
            axes.legend(lines, names[::-1], loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)

    return paint


@pytest.mark.parametrize(
    "paint",
    [
        two_axes(titles=("Rain (mm)", "Heat"), coloured=True),
        two_axes(("Rain", "Heat"), ("Monthly rain (mm)", "Mean heat")),
        two_axes(("Rain", "Heat (right)")),
    ],
)
def test_series_are_read_on_the_axis_that_the_chart_gives_them(drawn, paint):
    chart = read_chart(drawn(paint), threads=1)
    values = {one.name[:4]: [chart.value(one, mark) for mark in one.marks] for one in chart.series}
    assert values == {"Rain": approx(RAIN, abs=3), "Heat": approx(HEAT, abs=0.3)}
    assert chart.status == "ok"


def test_a_guess_at_the_axis_is_doubted(drawn):
    chart = read_chart(drawn(two_axes(("North", "South"))), threads=1)
    assert chart.status == "check" and any("second y axis" in reason for reason in chart.reasons)


def test_temperatures_over_an_arrhenius_plot_are_no_second_axis(drawn):
    def paint(axes):
        for colour, values in (("tab:red", RAIN), ("tab:blue", np.multiply(HEAT, 7))):
            axes.plot(1 + X / 5, values, "o", color=colour, label=colour[4:])
        axes.legend(loc="upper left")
        axes.secondary_xaxis("top").set_xticks(
            1000 / (np.array([500, 400, 300, 200]) + 273), ["500", "400", "300", "200"]
        )

    chart = read_chart(drawn(paint), threads=1)
    assert [tick.value for tick in chart.x.ticks][:2] == approx([1.2, 1.4])
    assert not [reason for reason in chart.reasons if "axis" in reason]


def test_a_title_claims_the_series_that_shares_its_words_or_unit():
    titles = "Sales of cars ($)", "Share of market (%)"
    assert [by_title(name, *titles) for name in ("Car", "Margin, %", "Rest of Asia")] == [-1, 1, 0]


@pytest.mark.parametrize(
    ("text", "ticks", "texts"),
    [
        ("-200-150-100", [24, 48, 72, 96], ["-200", "-150", "-100"]),
        ("80010001200", [25, 46, 70, 94], ["800", "1000", "1200"]),
        ("15", [48, 48, 144, 144], ["15"]),
        ("10-20", [0, 48, 96], ["10-20"]),
        ("2020", [-60, 0, 42, 54, 110, 170], ["2020"]),
    ],
)
def test_labels_that_run_together_are_parted_at_their_ticks(text, ticks, texts):
    word = Word(text, Role.X_TICK, (48, 310), 6 * len(text), 11, anchor=(48, 300))
    assert [one.text for one in parted(word, np.array([(x, 300.0) for x in ticks]))] == texts


def test_a_title_under_one_label_is_no_part_of_it():
    years = [Word(str(2002 + index), Role.X_TICK, (50 * index, 310), 24, 11) for index in range(5)]
    assert without_strays([*years, replace(years[2], text="year", centre=(100, 323))], 0) == years


def test_names_that_touch_are_parted_at_their_ticks():
    word = Word("ExtremeRecovery", Role.X_TICK, (428, 453), 128, 15, anchor=(428, 436))
    ticks = np.array([(x, 436) for x in (263, 328, 393, 458)], float)
    assert [part.text for part in parted(word, ticks)] == ["Extreme", "Recovery"]
    assert [part.text for part in parted(replace(word, text="Summer Autumn"), ticks)] == ["Summer", "Autumn"]
    assert len(parted(replace(word, text="Extreme recovery"), ticks)) == 1
    assert len(parted(replace(word, text="United Kingdom", centre=(393, 453)), ticks)) == 1


def test_a_second_axis_of_which_only_the_title_is_read_is_doubted(drawn):
    def paint(axes):
        axes.plot(X, RAIN, "o-", color="C0", label="Rain")
        (twin := axes.twinx()).plot(X, HEAT, "s-", color="C1", label="Heat")
        axes.set_ylabel("Rain (mm)")
        twin.set(ylabel="Heat (°C)", yticks=[20])
        axes.figure.legend(loc="outside upper center", ncols=2)

    assert any("second y axis" in reason for reason in read_chart(drawn(paint)).reasons)


def test_slanted_labels_that_all_point_beside_their_ticks_are_not_tied_to_a_speck():
    labels = [Label("2022-01-01", (x - 9, 430), (x - 30, 460), 70, 12, False, angle=-0.5) for x in (90, 244, 430)]
    places, _ = tied(labels, np.array([79, 90, 244, 430]), np.array([0.3, 0.9, 0.9, 0.9]), 0)
    assert places == approx([90, 244, 430])


@pytest.mark.parametrize("ticks", [[1, 2], [2, 4, 6]])
def test_lone_digits_that_seem_to_lie_on_their_sides_are_read_as_they_count(drawn, ticks):
    layout = locate(drawn(lambda axes: (axes.plot(X, X * ticks[-1] / 5), axes.set_yticks(ticks))), 1)
    own = sorted((word for word in layout.words if word.role == Role.Y_TICK), key=lambda word: -word.centre[1])
    turned = (own[0], *(replace(word, angle=-np.pi / 2) for word in own[1:]))
    assert [word.text for word in read_text(replace(layout, words=turned), 1)] == list(map(str, ticks))


@pytest.mark.parametrize(("sign", "stroke"), [(1, 4), (-1, 4), (-1, 0)])
def test_a_stroke_before_a_label_on_the_right_is_no_minus_sign(drawn, sign, stroke):
    def paint(axes):
        axes.plot(X, sign * np.array(HEAT))
        axes.set(ylim=(0, sign * 35), yticks=sign * np.array([10, 20, 30]))
        axes.yaxis.tick_right()
        axes.tick_params(axis="y", length=stroke, pad=3)

    layout = locate(drawn(paint), 1)
    words = [word for word in read_text(layout, 1) if word.role == Role.Y_TICK]
    if sign > 0:
        words = [
            replace(word, text=f"-{word.text}", centre=(word.centre[0] - 5, word.centre[1]), width=word.width + 10)
            for word in words
        ]
    axis = calibrate(straight_ticks(layout, words, 1, wrapped=False)).axis
    assert [tick.value for tick in axis.ticks] == [sign * 30, sign * 20, sign * 10]


def test_a_second_axis_of_another_quantity_counts_though_its_scale_is_nearly_the_same(drawn):
    def paint(axes):
        right = axes.twinx()
        lines = axes.plot(X, HEAT, "s-") + right.plot(X, HEAT[::-1], "ro-")
        axes.set(ylabel="Rain", ylim=(0, 35))
        right.set(ylabel="Heat", ylim=(0, 35.3))
        axes.legend(lines, ["Rain", "Heat"], loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)

    chart = read_chart(drawn(paint), threads=1)
    assert [chart.value(chart.series[1], mark) for mark in chart.series[1].marks] == approx(HEAT[::-1], abs=0.15)
    assert chart.status == "ok"


@pytest.mark.parametrize(("texts", "even"), [("2 2 0 6 4 0", False), ("0 2 4 6 8 1", True)])
def test_names_that_pass_for_digits_on_their_sides_do_not_count_in_order(drawn, texts, even):
    layout = locate(drawn(lambda axes: axes.bar(["CK", "N", "P", "NP", "NK", "NPK"], RAIN)), 1)
    words = sorted((word for word in layout.words if word.role == Role.X_TICK), key=lambda word: word.centre)
    assert count_evenly(layout, words, [Reading(text, 0.9) for text in texts.split()]) == even
