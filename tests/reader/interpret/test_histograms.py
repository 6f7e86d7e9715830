"""Histograms that are not a row of plain bars."""

import numpy as np
from pytest import approx

from tests.made_drawings import drawing, points, xy

COUNTS, EDGES = np.array([3, 9, 9, 21, 14, 0, 6, 2]), np.linspace(0.3, 8.3, 9)
MIDDLES = (EDGES[1:] + EDGES[:-1]) / 2


def test_an_unfilled_outline_gives_its_bins():
    with drawing() as made:
        made.axes.hist(MIDDLES, EDGES, weights=COUNTS, histtype="step")
    chart = made.read()
    assert (chart.kind, points(chart)["value"]) == ("histogram", xy(MIDDLES, COUNTS))


def test_steps_that_neither_stand_on_the_axis_nor_count_anything_stay_a_line():
    with drawing() as made:
        made.axes.stairs(COUNTS + 5, EDGES, baseline=None)
        made.axes.set_ylabel("Price")
    assert made.read().kind == "line"


def test_spikes_give_their_tips():
    with drawing() as made:
        made.axes.vlines(MIDDLES, 0, COUNTS + 1, "b")
    assert points(made.read())["value"] == xy(MIDDLES, COUNTS + 1)


def test_bins_side_by_side_are_not_named_after_ticks_that_are_as_many():
    edges = np.linspace(0.2, 7, 9)
    middles = (edges[1:] + edges[:-1]) / 2
    with drawing() as made:
        made.axes.hist([middles] * 2, edges, weights=[COUNTS + 1, COUNTS[::-1] + 1], label=["Day", "Night"])
        made.axes.set_xticks(range(8))
        made.axes.legend()
    assert points(made.read())["Day"][0] == approx(middles, abs=0.01)


def test_the_heading_of_the_next_small_histogram_does_not_name_the_bins():
    with drawing(size=(2.6, 3.4), nrows=2, sharex=True) as made:
        made.figure.subplots_adjust(hspace=0.35)
        for axes, site in zip(made.axes, "AB", strict=True):
            axes.hist(MIDDLES, EDGES, weights=COUNTS, edgecolor="k")
            axes.set(title=f"sex = F | site = {site}", xticks=[2.5, 5, 7.5])
    assert [points(chart)["value"] for chart in made.read_all()] == [xy(MIDDLES, COUNTS)] * 2


def test_bins_without_a_scale_give_no_table():
    with drawing() as made:
        made.axes.hist(MIDDLES, EDGES, weights=COUNTS)
        made.axes.set(yticks=[], ylabel="count")
    assert not any(mark.origin == "vector" for chart in made.read_all() for one in chart.series for mark in one.marks)
