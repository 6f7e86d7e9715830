"""Forest plots, read from their pictures."""

import numpy as np
from pytest import approx

from exchart import extract

STUDIES = ["Abe 2001", "Brandt 2007", "Costa 2012", "Diallo 2015", "Evans 2019"]
EFFECTS, ARMS = np.array([-0.42, 0.31, -0.85, 0.12, -0.2]), np.array([0.5, 0.22, 0.7, 1.6, 0.35])
ROWS = np.arange(5)


def draw_rows(axes, sizes, last=np.inf):
    axes.hlines(ROWS, EFFECTS - ARMS, np.minimum(EFFECTS + ARMS, last), "k", lw=1)
    for effect, row, size in zip(EFFECTS, ROWS, sizes, strict=True):
        axes.plot(effect, row, "ks", ms=size)
    axes.set_yticks(ROWS, STUDIES)
    axes.set(ylim=(4.7, -0.7), xlabel="Mean difference")


def estimates(chart):
    return np.array([chart.long_table.column(name) for name in ("value", "low", "high")])


def test_a_dashed_null_line_and_squares_of_many_sizes_make_a_forest_plot(drawn):
    def paint(axes):
        draw_rows(axes, [9, 16, 7, 5, 13])
        axes.axvline(0, color="k", ls="--", lw=1)

    chart = extract(drawn(paint))
    assert (chart.form, chart.status, list(chart.categories)) == ("forest", "ok", STUDIES)
    assert estimates(chart) == approx(np.array([EFFECTS, EFFECTS - ARMS, EFFECTS + ARMS]), abs=0.02)


def test_printed_numbers_stand_in_for_a_marker_that_is_too_small_and_an_end_that_is_cut_off(drawn):
    true = np.array([EFFECTS, EFFECTS - ARMS, EFFECTS + ARMS]).round(2)

    def paint(axes):
        draw_rows(axes, [8, 12, 1, 6, 10], last=1.5)
        axes.plot(1.5, 3, "k>", ms=7, clip_on=False)
        axes.axvline(0, color="k", lw=1)
        axes.set_xlim(-2, 1.5)
        axes.spines[["top", "right"]].set_visible(False)
        for row, numbers in enumerate(true.T):
            axes.text(1.75, row, "{:.2f} [{:.2f}, {:.2f}]".format(*numbers), va="center")

    assert estimates(extract(drawn(paint))).tolist() == true.tolist()
