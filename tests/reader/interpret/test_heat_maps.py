"""Heat maps as `imshow` draws them: one picture, with lines and numbers over it."""

import io

import numpy as np
import pytest
import seaborn
from matplotlib.figure import Figure
from pytest import approx

import exchart
from tests.made_drawings import TREES, drawing, grid, near

SITES = ["Coast", "Plain", "Hills", "Lakes", "Moor"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("lines", [{"which": "minor", "color": "k", "linestyle": "--"}, {"color": "w", "alpha": 0.5}])
def test_printed_numbers_show_where_the_cells_are(lines, seed):
    values = np.random.default_rng(seed).uniform(0, 9, (len(TREES), len(SITES))).round(1)
    with drawing() as made:
        made.axes.imshow(values, "YlGn", vmax=12)
        for axis, names in ((made.axes.xaxis, SITES), (made.axes.yaxis, TREES)):
            axis.set_ticks(range(len(names)), names)
            axis.set_ticks(np.arange(len(names)) - 0.5, minor=True)
        made.axes.grid(**lines)
        for (row, column), value in np.ndenumerate(values):
            made.axes.text(column, row, value, ha="center", va="center")
    assert grid(made.read()) == {site: near(own) for site, own in zip(SITES, values.T, strict=True)}


@pytest.mark.parametrize("style", ["bmh", "ggplot", "seaborn-v0_8"])
def test_gridlines_through_the_cells_do_not_halve_them(style):
    values = np.random.default_rng(4).uniform(0, 9, (len(TREES), len(SITES)))
    with drawing(style=style) as made:
        made.figure.colorbar(made.axes.imshow(values, "viridis"))
        made.axes.set(xticks=range(len(SITES)), xticklabels=SITES, yticks=range(len(TREES)), yticklabels=TREES)
    assert grid(made.read()) == {site: approx(own, abs=0.1) for site, own in zip(SITES, values.T, strict=True)}


@pytest.mark.parametrize("counts", [[[61, 14], [22, 85]], [[74, 12, 21], [10, 77, 15], [23, 11, 50]]])
@pytest.mark.parametrize("form", ["pdf", "png"])
def test_a_confusion_matrix(counts, form):
    names, figure = TREES[: len(counts)], Figure(figsize=(4, 3.5), dpi=150, layout="constrained")
    axes = figure.subplots()
    axes.imshow(counts, "Blues")
    axes.set(xticks=range(len(names)), xticklabels=names, yticks=range(len(names)), yticklabels=names)
    for (row, column), count in np.ndenumerate(counts):
        axes.text(column, row, count, ha="center", va="center", color="w" if count > 45 else "k")
    figure.savefig(file := io.BytesIO(), format=form)
    [chart] = exchart.extract_all(file.getvalue(), threads=1)
    assert [list(chart.table.column(name)) for name in names] == np.transpose(counts).tolist()


@pytest.mark.parametrize(("names", "style"), [(SITES, "default"), (list("12345678"), "seaborn-v0_8")])
def test_a_triangle_of_correlations_keeps_its_names_and_its_empty_half(names, style):
    values = np.corrcoef(np.random.default_rng(2).normal(size=(len(names), 12)))
    with drawing(style=style) as made:
        hidden = np.triu(np.ones_like(values, bool))
        seaborn.heatmap(values, mask=hidden, cmap="vlag", xticklabels=names, yticklabels=names, ax=made.axes)
    chart = made.read()
    assert (chart.categories, sum(len(one.marks) for one in chart.series)) == (tuple(names), (~hidden).sum())
    assert chart.table.column(names[0])[1:] == approx(values[1:, 0], abs=0.02)
