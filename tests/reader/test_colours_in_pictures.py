"""Heat maps, read from their pictures."""

import io

import numpy as np
import pypdfium2
import pytest
import seaborn
from matplotlib.figure import Figure
from pytest import approx

import exchart
from exchart.reader.interpret.labels import with_their_digits
from exchart.synth.tools.statistical import draw_statistical

ROWS, COLUMNS = ["Oak", "Pine", "Birch", "Maple", "Cedar"], ["Coast", "Plain", "Hills", "Lakes"]
VALUES = np.random.default_rng(1).uniform(-1, 1, (5, 4)) * [1, 0.03, 1, 1]


def read(figure, form="png"):
    figure.savefig(file := io.BytesIO(), format=form, dpi=140, bbox_inches="tight")
    return exchart.extract_all(file.getvalue(), threads=1)


def assert_cells(chart, values):
    assert (chart.kind, list(chart.categories), list(chart.table.header[1:])) == ("heatmap", ROWS, COLUMNS)
    assert np.array([row[1:] for row in chart.table.rows], float) == approx(values, abs=0.03)


@pytest.mark.parametrize(("form", "gaps"), [("png", 0), ("jpeg", 0), ("jpeg", 1)])
def test_a_scale_that_is_white_in_its_middle_gives_its_pale_cells_too(form, gaps):
    axes = Figure((5, 4)).subplots()
    names = {"xticklabels": COLUMNS, "yticklabels": ROWS}
    seaborn.heatmap(VALUES, cmap="RdBu", vmin=-1, vmax=1, linewidths=gaps, ax=axes, **names)
    axes.tick_params("y", rotation=0)
    [chart] = read(axes.figure, form)
    assert_cells(chart, VALUES)


@pytest.mark.parametrize(("count", "side"), [(1, "bottom"), (2, "right")])
def test_a_colour_bar_is_no_panel_and_serves_every_heat_map(count, side):
    figure = Figure((2 + 3 * count, 4))
    for axes, sign in zip(figure.subplots(1, count, squeeze=False, sharey=True)[0], (1, -1), strict=False):
        cells = axes.imshow(sign * VALUES, "magma", vmin=-1, vmax=1, aspect="auto")
        axes.set(xticks=range(4), xticklabels=COLUMNS, yticks=range(5), yticklabels=ROWS)
    figure.colorbar(cells, ax=figure.axes, location=side)
    for chart, sign in zip(read(figure), (1, -1)[:count], strict=True):
        assert_cells(chart, sign * VALUES)


def test_tiles_on_a_grey_ground_are_read_through_a_short_bar(tmp_path):
    [drawn] = draw_statistical("ggplot2", ["heat_map"], [9], tmp_path)
    pypdfium2.PdfDocument(drawn.file)[0].render(scale=2.5).to_pil().save(tmp_path / "tiles.png")
    assert drawn.truth.fault(exchart.extract(tmp_path / "tiles.png", threads=1).long_table, 0.015) == ""


def test_two_strokes_before_a_number_are_letters_only_among_genes():
    assert with_their_digits(["Cd4", "116", "Foxp3", "II10"]) == ["Cd4", "Il6", "Foxp3", "Il10"]
    assert with_their_digits(["Control", "116", "Week 4"]) == ["Control", "116", "Week 4"]
