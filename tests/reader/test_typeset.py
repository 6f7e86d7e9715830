from dataclasses import replace

import numpy as np
import pytest

from exchart.core.words import Role
from exchart.formats.pdf.figures import figures_on
from exchart.reader.raster.network.locate import locate
from exchart.reader.raster.ocr.text import read_text
from tests.made_papers import drawn

NAMES = ["IL-1β", "Straße", "Illinois"]


def paint(axes):
    axes.bar(NAMES, [0.002, 0.5, 30], color="0.4")
    axes.set(yscale="log", ylabel="Dose (µg m$^{-2}$)")


def falling(axes):
    axes.bar(["Oak", "Birch", "Sycamore"], [-12, -35, -21], color="0.4")
    axes.set_ylabel("Change")


def texts(paint, change=lambda text: text):
    [figure] = figures_on(drawn(paint), 1, lambda line: "")
    letters = tuple(replace(letter, text=change(letter.text)) for letter in figure.letters if change(letter.text))
    words = read_text(replace(locate(figure.pixels, 1), letters=letters), 1)
    return {role: [word.text for word in sorted(words, key=lambda w: w.centre) if word.role == role] for role in Role}


def test_names_and_powers_come_from_the_text_layer():
    found = texts(paint)
    assert set(NAMES) <= set(found[Role.X_TICK])
    assert found[Role.Y_TITLE] == ["Dose (µg m⁻²)"]
    assert {"10⁻²", "10⁰", "10¹"} <= set(found[Role.Y_TICK])


@pytest.mark.parametrize(
    "change",
    [lambda text: text.replace("−", ""), lambda text: chr(ord(text[0]) + 3), lambda text: "\ufffd"],
    ids=["no minus", "other letters", "no letters"],
)
def test_a_text_layer_that_the_picture_belies_is_not_believed(change):
    found = texts(falling, change)
    assert (found[Role.X_TICK], found[Role.Y_TITLE]) == (["Oak", "Birch", "Sycamore"], ["Change"])
    assert np.sort([float(text.replace("−", "-")) for text in found[Role.Y_TICK]]).tolist() == list(range(-35, 1, 5))
