"""Numbers on charts, as the two recognisers read them together."""

import io

import numpy as np
import pytest
from PIL import Image

from exchart.reader import read_chart
from exchart.reader.raster.ocr.crops import patch_of
from exchart.reader.raster.ocr.numerals import LETTERS, chances_of, read_numeral
from exchart.reader.raster.ocr.powers import counted_powers
from exchart.reader.raster.ocr.recogniser import Reading
from exchart.reader.raster.ocr.text import likelier
from exchart.synth.numerals import draw_numeral, random_numeral


def small(image, zoom=0.62):
    """As a thumbnail on the web."""
    picture, file = Image.fromarray(image), io.BytesIO()
    picture.resize((round(picture.width * zoom), round(picture.height * zoom)), Image.Resampling.BOX).save(file, "JPEG")
    return np.array(Image.open(file))


@pytest.mark.parametrize(("form", "top"), [("${x:.0f}", 8), ("{x:.1f}", 4), ("{x:.0f}%", 9), ("£{x:.0f}", 80)])
def test_small_tick_labels_keep_their_points_and_signs(drawn, form, top):
    values = np.array([0.3, 1, 0.55]) * top

    def paint(axes):
        axes.bar(["Tea", "Rice", "Salt"], values)
        axes.yaxis.set_major_formatter(form)

    assert read_chart(small(drawn(paint))).table.column("value") == pytest.approx(values, abs=0.01 * top)


def test_a_footnote_mark_stays_on_its_year(drawn):
    years = ["2016", "2017", "2018*", "2019*"]
    assert read_chart(drawn(lambda axes: axes.bar(years, [3, 4, 5, 6]))).categories == tuple(years)


@pytest.mark.parametrize(
    ("general", "special", "texts"),
    [
        (Reading("25", 0.99), Reading("2.5", 0.95), ("2.5", "25")),
        (Reading("8", 0.99), Reading("9", 0.4), ("8", "9")),
        (Reading("₹500", 0.9), Reading("7500", 0.9), ("₹500", "")),
        (Reading("5万", 0.9), Reading("57", 0.7), ("5万", "")),
    ],
)
def test_the_likelier_reading_comes_first(general, special, texts):
    assert likelier(general, special) == texts


def test_what_it_is_certain_of_is_right():
    rng, right = np.random.default_rng(1_000_000_007), []
    for _ in range(300):
        picture, word = draw_numeral(random_numeral(rng), rng)
        if (reading := read_numeral(patch_of(picture, word), 1)).chance > 0.97:
            right.append(reading.text == word.text)
    assert len(right) > 100 and np.mean(right) > 0.96


def steps(*letters):
    """A recogniser's output: a letter a step, or the chances of several."""
    chances = np.full((len(letters), len(LETTERS)), 1e-9)
    for row, own in zip(chances, letters, strict=True):
        for letter, chance in ({own: 1} if isinstance(own, str) else own).items():
            row[LETTERS.index(letter)] = chance
    return chances


def test_a_text_has_the_chance_of_all_ways_to_spell_it():
    chances = np.exp(chances_of(["1", "11", "17"], steps("1", {"1": 0.6, "": 0.4}, {"1": 0.7, "7": 0.3})))
    assert chances == pytest.approx([0.6 * 0.7, 0.4 * 0.7, 0.3], abs=1e-6)


@pytest.mark.parametrize("sign", ["⁻", {"⁻": 0.1, "": 0.9}])
def test_powers_that_count_in_even_steps_put_right_their_smudged_exponents_and_signs(sign):
    exponents = [{"⁸": 0.8, "⁶": 0.2}, "⁵", "⁴", {"⁸": 0.7, "³": 0.3}]
    found = counted_powers([[steps("1", "0", sign, one)] for one in exponents], np.array([0, 50, 100, 150]))
    assert list(found.values()) == ["10⁻⁶", "10⁻⁵", "10⁻⁴", "10⁻³"]


def test_short_names_are_not_turned_until_they_read_as_digits(drawn):
    names = ("CK", "N", "P", "NP")
    assert read_chart(drawn(lambda axes: axes.bar(names, [3, 4, 5, 6]))).categories == names
