import numpy as np
import pytest
from pytest import approx

from exchart import extract
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.filling import match

TREES = {"Oak": 30, "Elm": 22, "Birch": 45, "Maple": 12, "Ash": 37, "Pine": 18, "Yew": 41, "Lime": 26}


def test_a_misread_letter_is_forgiven():
    assert match(["Germany", "France"], ["France", "Cermany"], "series") == ({0: 1, 1: 0}, [])


@pytest.mark.parametrize(("asked", "found"), [("Q1 2024", ["Q1 2023", "Q2 2023"]), ("Male", ["Female", "Child"])])
def test_a_name_that_is_only_similar_is_another_name(asked, found):
    with pytest.raises(UnreadableError):
        match([asked], found, "series")


def test_a_near_miss_in_a_list_of_another_length_is_doubted():
    _, doubts = match(["Group C"], ["Group A", "Group B"], "series")
    assert "Group C" in doubts[0]


def test_the_charts_labels_decide_and_not_the_templates_order(drawn):
    names = ["Oak", "Elm", "Maple", "Birch", "Ash", "Pine", "Yew", "Lime", "Willow"]
    template = [["category", "value"], *([name, ""] for name in names)]
    table = extract(drawn(lambda axes: axes.bar(list(TREES), TREES.values())), template).table
    assert table.column("value") == [*(approx(TREES[name], abs=0.3) for name in names[:-1]), None]


def test_a_grid_of_numbers_samples_a_curve_in_the_unit_of_its_ticks(drawn):
    def paint(axes):
        xs = np.linspace(0, 100, 200)
        axes.plot(xs, 20 + 10 * np.sin(xs / 12))
        axes.xaxis.set_major_formatter("{x:.0f}k")

    for header, factor in (("class", 1), ("category", 1000)):
        template = [[header, "value"], *([x * factor, "____"] for x in (13, 47, 88))]
        table = extract(drawn(paint), template).table
        assert table.column("value") == approx(20 + 10 * np.sin(np.array([13, 47, 88]) / 12), abs=0.25)
