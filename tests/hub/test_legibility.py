from dataclasses import replace

import numpy as np
import pytest

from exchart.hub.legibility import layout_flaw, tone_flaw
from exchart.synth import mpl
from exchart.synth.augment import greyscale
from exchart.synth.spec import Data, Ruler
from exchart.synth.style import random_style

RULER = Ruler(0, 10, (0, 5, 10), ("0", "5", "10"))
# Of one brightness.
RED, GREEN = (0.9, 0.2, 0.2), (0.15, 0.58, 0.2)


def drawn(data, **changes):
    rng = np.random.default_rng(3)
    plain = {"size": (640, 440), "font_size": 12, "paper": (1, 1, 1), "panel": (1, 1, 1), "ink": (0, 0, 0)}
    marks = {"colours": (RED, GREEN), "legend": "right", "print_values": False, "marker_size": 9}
    return mpl.draw(data, replace(random_style(rng, data), **plain | marks | changes), rng)


def points(*series):
    xs, ys = zip(*(np.array(own, float).T for own in series), strict=True)
    return drawn(Data("scatter", ("a", "b"), ys, xs=xs, value_ruler=RULER, x_ruler=RULER))


def bars(categories=("p", "q"), **changes):
    values = (np.full(len(categories), 4.0), np.full(len(categories), 7.0))
    return drawn(Data("bar", ("a", "b"), values, categories, value_ruler=RULER), **changes)


@pytest.mark.parametrize(
    ("second", "flaw"),
    [([(7, 2), (8, 3)], ""), ([(2.02, 2), (8, 3)], "hide each other"), ([(7, 2), (7.02, 6)], "too close in x")],
)
def test_markers_must_be_apart_and_in_a_clear_order(second, flaw):
    found = layout_flaw(points([(2, 2), (4, 3)], second), 9)
    assert flaw in found and bool(found) == bool(flaw)


def test_every_category_needs_its_label():
    assert layout_flaw(bars()) == ""
    assert layout_flaw(bars(tuple(map(str, range(1900, 1990))))) == "some categories have no label"


def test_text_must_not_cover_text_or_marks_or_leave_the_picture():
    drawing = bars()
    word, tip = drawing.words[-1], drawing.chart.series[0].marks[0].at
    flaws = {
        drawing.words[-2].centre: "labels overlap",
        tip: "text covers a mark",
        (0, 0): "a label runs off the picture",
    }
    for centre, flaw in flaws.items():
        assert layout_flaw(replace(drawing, words=(*drawing.words[:-1], replace(word, centre=centre)))) == flaw


@pytest.mark.parametrize("drawing", [bars(), points([(2, 2), (4, 3)], [(7, 2), (8, 3)])], ids=["bars", "markers"])
def test_greyscale_spoils_series_of_one_brightness(drawing):
    assert tone_flaw(drawing) == ""
    assert tone_flaw(replace(drawing, image=greyscale(drawing.image, None))) == "its series look alike"


def test_pale_text_is_illegible():
    assert tone_flaw(bars(ink=(0.87, 0.87, 0.87))) == "a label is too faint"


def test_a_raised_power_needs_larger_text_than_a_plain_number():
    powers = Ruler(1, 100, (1, 10, 100), ("10⁰", "10¹", "10²"), "log")
    flaws = [
        tone_flaw(
            drawn(Data("bar", ("a",), (np.array([4.0]),), ("p",), value_ruler=ruler), colours=(RED,), font_size=9)
        )
        for ruler in (RULER, powers)
    ]
    assert flaws == ["", "a tick label is too small"]
