"""A heat map that is a picture keeps its cells when lines are drawn over it."""

import numpy as np
import pytest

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
