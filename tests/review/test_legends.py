"""Gestures that begin on a legend or a label, in the browser."""

import numpy as np
from PIL import Image
from pytest import approx

from exchart import Chart
from exchart.core.chart import Mark, Series
from exchart.core.rects import Rect
from exchart.reader.pointing.found import Label
from exchart.review.pointing.naming import named_by_words
from tests.drawn_plots import bare, labelled_curves, plot, wave
from tests.made_charts import at

XS = np.linspace(0.5, 9.5, 100)
# Each lies on the others for most of its way.
BUNDLE = {
    "Control": ("black", lambda x: 30 + 0 * x),
    "Treated": ("tab:red", lambda x: 30 + 1.5 * (x - 7).clip(0) ** 2 + 1.2 * np.sin(2 * x)),
    "Washed": ("tab:blue", lambda x: 30 - 2 * (x - 7).clip(0) ** 2 - 1.2 * np.sin(2 * x)),
}


def bundle():
    """The plot, and the middle of each key."""
    axes = plot()
    for name, (colour, course) in BUNDLE.items():
        axes.plot(XS, course(XS), colour, label=name, linewidth=2)
    legend = axes.legend(loc="upper left", fontsize=12)
    axes.figure.draw_without_rendering()
    keys = [line.get_window_extent().get_points().mean(axis=0).tolist() for line in legend.get_lines()]
    return axes, {name: (x, 500 - y) for name, (x, y) in zip(BUNDLE, keys, strict=True)}


def curve(name, course, xs=XS):
    return Series(name=name, marks=tuple(Mark(at=at(x, y)) for x, y in zip(xs, course(xs), strict=True)))


def misses(series, course):
    """The most by which it is off that course, over the whole plot."""
    xs, ys = np.transpose([mark.at for mark in series.marks])
    return abs(np.interp(XS, (xs - 50) / 50, (450 - ys) / 4) - course(XS)).max()


def saved_series():
    return {one.name: one for one in Chart.load("chart.json").series}


def test_a_stroke_down_a_legend_gives_curves_that_lie_on_one_another(review):
    axes, keys = bundle()
    chart = bare(axes, "plot.png", "line").but(series=(curve("Control", BUNDLE["Treated"][1]),))
    tab = review(Image.open("plot.png"), chart=chart)
    tab.drag(keys["Control"], keys["Washed"])
    found = saved_series()
    assert {name: misses(one, BUNDLE[name][1]) for name, one in found.items()} == approx(
        dict.fromkeys(BUNDLE, 0), abs=1
    )
    tab.press("Control+z")
    assert list(saved_series()) == ["Control"]


def test_a_key_leaves_the_close_neighbour_of_its_curve_and_a_corrected_spelling(review):
    axes, keys = bundle()
    treated = curve("Treated", BUNDLE["Treated"][1])
    chart = bare(axes, "plot.png", "line").but(series=(treated, curve("Controls", BUNDLE["Control"][1], XS[:50])))
    tab = review(Image.open("plot.png"), chart=chart)
    tab.click(keys["Washed"])
    tab.click(keys["Control"])
    found = saved_series()
    assert set(found) == {"Treated", "Washed", "Controls"} and found["Treated"].marks == treated.marks
    assert misses(found["Washed"], BUNDLE["Washed"][1]) < 1


def test_a_name_from_a_caption_leaves_out_the_marker_beside_it(points):
    for text in ("; (▲) young rats,", "young rats (●)."):
        after = named_by_words(points, [Label(text, Rect(60, 470, 200, 490))], series=0, category=None).chart
        assert after.series[0].name == "young rats"


def test_a_drag_from_a_text_names_the_curve_at_its_end_or_finds_it(review):
    chart = bare(labelled_curves(), "plot.png", "line").but(series=(curve("Wrong", wave),))
    tab = review(Image.open("plot.png"), chart=chart)
    tab.drag(at(7.5, 61.5), at(7, wave(7)))
    assert list(saved_series()) == ["warm"]
    tab.drag(at(7.5, 61.5), at(8.5, 78))
    found = saved_series()
    assert misses(found["warm"], lambda x: 10 + 8 * x) < 1 and misses(found[""], wave) < 0.1
