"""Drawn charts with labels that are formulas, with rare scales, and with more than two axes."""

import cv2
import numpy as np
import pytest
from pytest import approx

from exchart.core.errors import InputError
from exchart.reader import read_chart
from exchart.reader.raster.axes.axis_ticks import second_ticks, third_ticks
from exchart.reader.raster.network.locate import locate
from exchart.reader.raster.network.perspective import flattened
from exchart.reader.raster.ocr.model_files import RECOGNISER, pinned
from exchart.reader.raster.ocr.text import read_text
from tests.made_drawings import FALLING, RISING, X, drawing, points

# The labels at 0, 2.5 and so on to 10, and what is evenly spaced between them.
LABELS = {
    "powers of 2": ([f"$2^{{{power}}}$" for power in range(3, 12, 2)], lambda x: (np.log2(x) - 3) / 0.8),
    "powers of e": ([f"$e^{power}$" for power in range(5)], lambda x: 2.5 * np.log(x)),
    "negative": ([f"$-10^{power}$" for power in range(4, -1, -1)], lambda x: 10 - 2.5 * np.log10(-x)),
    "π": (["0", r"$\pi/2$", r"$\pi$", r"$3\pi/2$", r"$2\pi$"], lambda x: 5 * x / np.pi),
    "stacked": ([r"$-\pi$", r"$-\frac{\pi}{2}$", "0", r"$\frac{\pi}{2}$", r"$\pi$"], lambda x: 5 + 5 * x / np.pi),
    "fractions": (["1/16", "1/8", "1/4", "1/2", "1"], lambda x: 10 + 2.5 * np.log2(x)),
    "hours": (["6 PM", "9 PM", "12 AM", "3 AM", "6 AM"], lambda x: (x - 18) / 1.2),
}


def paint(axes, name):
    axes.plot(X, RISING, "o")
    axes.set_xticks(np.linspace(0, 10, 5), LABELS[name][0])


@pytest.mark.parametrize("name", LABELS)
@pytest.mark.parametrize(("form", "font"), [("truetype", "cm"), ("type 3", "dejavusans")])
def test_formulas_in_a_file(name, form, font):
    with drawing(form, settings={"mathtext.fontset": font}) as made:
        paint(made.axes, name)
    assert LABELS[name][1](points(made.read())["value"][0]) == approx(X, abs=0.01)


@pytest.mark.parametrize("name", LABELS)
def test_formulas_in_a_picture(drawn, name):
    chart = read_chart(drawn(lambda axes: paint(axes, name)), threads=1)
    assert LABELS[name][1](points(chart)["value"][0]) == approx(X, abs=0.04)
    assert not chart.has_issue("axis")


def test_a_spectrum_whose_scale_changes_keeps_its_peaks():
    waves = np.linspace(4000, 500, 351)
    with drawing() as made:
        made.axes.plot(
            waves, 95 - 60 * np.exp(-(((waves - 1710) / 40) ** 2)) - 30 * np.exp(-(((waves - 3350) / 90) ** 2))
        )
        halved = (lambda x: np.minimum(x, x / 2 + 1000), lambda x: np.maximum(x, 2 * x - 2000))
        made.axes.set_xscale("function", functions=halved)
        made.axes.set(xlim=(4000, 500), xticks=[4000, 3000, 2000, 1500, 1000, 500])
    x, y = points(made.read())["value"]
    assert [x[own][y[own].argmin()] for own in (x < 2000, x > 2000)] == approx([1710, 3350], abs=1)


def three_axes(axes, side="right"):
    for own, values, colour in zip(
        (axes, axes.twinx(), far := axes.twinx()), (RISING, FALLING * 9, X), "rgb", strict=True
    ):
        own.plot(X, values, colour, label=f"Level {colour}")
        own.set_ylabel(f"Level {colour}", color=colour)
    far.spines[side].set_position(("outward", 50))
    far.yaxis.set(ticks_position=side, label_position=side)


@pytest.mark.parametrize("side", ["left", "right"])
def test_each_series_is_read_on_its_own_of_three_axes(side):
    with drawing(size=(7, 3.2)) as made:
        made.figure.subplots_adjust(left=0.22, right=0.78)
        three_axes(made.axes, side)
        made.figure.legend(loc="upper center", ncols=3)
    chart = made.read()
    values = [[chart.value(series, mark) for mark in series.marks] for series in chart.series]
    assert np.array(values) == approx(np.array([RISING, FALLING * 9, X]), rel=1e-3)


def test_the_labels_of_two_axes_on_one_side_of_a_picture_are_kept_apart(drawn):
    layout = locate(drawn(three_axes), 1)
    words = read_text(layout, 1)
    second, third = second_ticks(layout, words, 1), third_ticks(layout, words)
    assert (second.texts[-1], second.title, third.texts[0], third.title) == ("100", "Level g", "10", "Level b")


def photographed(image, rng):
    corners = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)])
    moved = corners + rng.uniform(0, 0.1, (4, 2)) * (1 - 2 * corners)
    camera = cv2.getPerspectiveTransform(*(np.float32(one * image.shape[1::-1]) for one in (corners, moved)))
    return cv2.warpPerspective(image, camera, image.shape[1::-1], borderValue=(255, 255, 255))


@pytest.mark.parametrize("framed", [True, False])
def test_a_photograph_from_the_side_gives_true_values_at_its_own_pixels(drawn, framed):
    style, rng = {"axes.spines.top": framed, "axes.spines.right": framed}, np.random.default_rng(5)
    image = drawn(lambda axes: axes.plot(X, RISING, "ro"), style=style)
    for photograph in (photographed(image, rng) for _ in range(2)):
        picture, back = flattened(locate(photograph, 1))
        chart = read_chart(picture, threads=1).moved(back)
        assert points(chart)["value"] / [[10], [100]] == approx(np.array([X / 10, RISING / 100]), abs=0.008)
        assert all(photograph[int(y), int(x), 1] < 60 for x, y in (mark.at for mark in chart.series[0].marks))


def test_a_reciprocal_scale_is_no_perspective(drawn):
    def arrhenius(axes):
        axes.plot(1 / (kelvins := np.arange(300, 401, 20)), 3000 / kelvins, "o-")
        axes.set_xticks(1 / kelvins, kelvins)

    assert flattened(locate(drawn(arrhenius, style={"axes.spines.top": False}), 1)) is None


def test_another_release_of_the_recogniser_is_refused_by_name(tmp_path):
    with pytest.raises(InputError, match="has no PP-OCRv6"):
        pinned(tmp_path / RECOGNISER)
    (tmp_path / RECOGNISER).write_bytes(b"other weights")
    with pytest.raises(InputError, match=r"another PP-OCRv6.*pip install"):
        pinned(tmp_path / RECOGNISER)
