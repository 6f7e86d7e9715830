"""Where the paths do not hold the marks, the picture is measured, and the values say so."""

import io

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from tests.made_drawings import NORTH, RISING, SOUTH, TREES, X, drawing, grid, near, points


def sources(chart):
    return set(chart.long_table.column("source"))


@pytest.mark.parametrize("form", ["truetype", "svg"])
def test_marks_that_are_an_embedded_picture_are_measured(form):
    with drawing(form, settings={"savefig.dpi": 200}) as made:
        made.axes.scatter(X, RISING, rasterized=True)
    [chart] = made.read_all()
    x, y = points(chart)["value"]
    assert (sources(chart), x, y) == ({"measured"}, approx(X, abs=0.05), approx(RISING, abs=0.5))


def test_a_line_over_an_embedded_picture_of_marks_is_not_passed_as_the_whole_chart():
    with drawing(settings={"savefig.dpi": 200}) as made:
        made.axes.scatter(X, RISING, rasterized=True)
        made.axes.plot(X, 8 + 7.7 * X + np.sin(X), "k")
    [chart] = made.read_all()
    assert chart.status == "check" or sources(chart) == {"measured"}


def test_a_figure_of_a_drawn_chart_and_a_pasted_one_gives_each_once():
    with drawing(size=(3.5, 3)) as pasted:
        pasted.axes.bar(TREES, SOUTH)
    pasted.figure.savefig(picture := io.BytesIO(), format="png", dpi=200)
    with drawing(size=(8, 3), ncols=2, settings={"savefig.dpi": 200}) as made:
        made.axes[0].bar(TREES, NORTH)
        made.axes[1].imshow(Image.open(picture))
        made.axes[1].set(position=(0.52, 0, 0.46, 1))
        made.axes[1].axis("off")
    drawn, measured = made.read_all()
    assert (sources(drawn), grid(drawn)) == ({"vector"}, {"value": near(NORTH, 55)})
    assert (sources(measured), grid(measured)) == ({"measured"}, {"value": approx(SOUTH, abs=0.4)})
    assert (drawn.source.panel, measured.source.panel) == (1, 2)


def test_paths_that_make_no_sense_are_measured_on_their_picture_with_that_reason():
    rng = np.random.default_rng(0)
    with drawing() as made:
        # Each bar is painted with slanted scribbles, so that no path has its shape.
        for place, value in enumerate(NORTH):
            for _ in range(8):
                corners = np.array([(-0.3, 0), (0.3, 0), (0.3, value), (0, value), (-0.3, value), (-0.25, value / 2)])
                x, y = corners[rng.permutation(6)].T
                made.axes.fill(place + x, y, "C0", linewidth=0)
        made.axes.set(xticks=range(4), xticklabels=TREES, ylim=(0, 60))
    [chart] = made.read_all()
    assert (chart.status, sources(chart)) == ("check", {"measured"})
    assert "measured on its picture" in chart.reasons[0]
