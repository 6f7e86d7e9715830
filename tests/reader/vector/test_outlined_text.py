"""Text as outlines, in the orders and forms that programs give it."""

import numpy as np
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from exchart.formats.pdf.figures import figures_on
from exchart.reader.drawn import scene_in
from tests.made_drawings import RISING, X, drawing


def outlines(text, x, y, degrees=0):
    """One for each stretch of its glyphs, in points."""
    path = TextPath((0, 0), text, size=9).transformed(Affine2D().rotate_deg(degrees).translate(x, y))
    starts = np.flatnonzero(path.codes == Path.MOVETO)[1:]
    return [Path(*own) for own in zip(np.split(path.vertices, starts), np.split(path.codes, starts), strict=True)]


def read(*paths):
    """The drawn texts, from paths that each come with whether they are filled, or else stroked."""
    with drawing() as made:
        made.axes.plot(X, RISING)
        place = Affine2D().scale(1 / 72) + made.figure.dpi_scale_trans
        for stretches, filled in paths:
            paint = {"fc": "k", "lw": 0} if filled else {"fill": False, "ec": "k", "lw": 0.1}
            made.figure.add_artist(PathPatch(Path.make_compound_path(*stretches), transform=place, **paint))
    [figure] = figures_on(made.file, 1, lambda _: "")
    return [text for text in scene_in(figure, 1).texts if text.chance < 1]


def names(*paths):
    return [text.text.replace("−", "-") for text in read(*paths)]


def test_a_minus_that_is_drawn_after_its_digits_keeps_them_negative():
    minus, *digits = outlines("−160", 80, 170)
    assert names((digits, True), ([minus], True)) == ["-160"]


def test_a_number_with_holes_in_one_path_is_no_dashed_line():
    assert names((outlines("1990", 80, 170)[::-1], True)) == ["1990"]


def test_an_upright_word_that_is_drawn_from_its_end_is_not_read_upside_down():
    assert names((outlines("Firmicutes", 80, 120, 90)[::-1], True)) == ["Firmicutes"]


def test_letters_that_are_each_filled_and_then_stroked_are_one_word():
    assert names(*(([one], filled) for one in outlines("Ctrl", 80, 170) for filled in (True, False))) == ["Ctrl"]


def test_slanted_labels_that_nearly_touch_stay_apart():
    labels = ["Ex3", "Ex4", "Ex5"]
    assert names(*((outlines(one, 80 + 18 * i, 160, 30), True) for i, one in enumerate(labels))) == labels


def test_a_word_without_tall_letters_has_the_size_of_its_font():
    low, tall = read((outlines("mean", 80, 170), True), (outlines("Mean", 80, 140), True))
    assert abs(low.size / tall.size - 1) < 0.06


def test_a_letter_that_marks_many_bars_is_no_marker():
    assert names(*((outlines("a", 70 + 30 * i, 170), True) for i in range(5))) == ["a"] * 5
