"""A paper's own text settles letters that look alike."""

import pytest

import exchart
from exchart.pipeline.figures.spelling import respelt
from tests.made_papers import PROSE, drawn, figure, typeset

KNOWN = {"baseline", "fairness", "failing", "falling", "modem", "patient"}


@pytest.mark.parametrize(
    ("read", "spelt"),
    [
        ("Basellne NN", "Baseline NN"),
        ("rider faimess", "rider fairness"),
        # A word that the text has, one that two of its words look like, and one that differs in other ways.
        ("Falling", "Falling"),
        ("Failling Faliing", "Failling Faliing"),
        ("Patent", "Patent"),
        ("BASELLNE", "BASELLNE"),
    ],
)
def test_only_letters_that_look_alike_are_changed(read, spelt):
    assert respelt(read, KNOWN) == spelt


def misprinted(axes):
    axes.bar(["Basellne", "Treated", "Control"], [31, 52, 18])


@pytest.mark.parametrize(("ending", "name"), [("png", "Baseline"), ("pdf", "Basellne")])
def test_a_name_in_a_picture_is_spelt_as_the_text_has_it(ending, name):
    paper = typeset(f"The baseline was low. {PROSE}{figure('Growth', drawn(misprinted, ending))}{PROSE}")
    chart = exchart.extract(paper, threads=1)
    assert (chart.categories[0], chart.x.ticks[0].text) == (name, name)
