"""Charts as seaborn and Altair draw them when left to their defaults."""

import altair as alt
import numpy as np
import pandas as pd
import pytest
import seaborn as sns
import vl_convert

from tests.made_drawings import ERRORS, FALLING, NORTH, RISING, SOUTH, TREES, X, drawing

SITES = pd.DataFrame({"tree": TREES * 2, "site": np.repeat(["North", "South"], 4), "mass": [*NORTH, *SOUTH]})
GROUPS = pd.DataFrame({"x": [*X, *X], "y": [*RISING, *FALLING], "group": np.repeat(["Treated", "Control"], 8)})
# Two samples of each, whose range is the error bar.
SAMPLES = pd.concat([SITES.assign(mass=SITES.mass + sign * np.tile(ERRORS, 2)) for sign in (-1, 1)])
MEANS = {"data": SAMPLES, "x": "tree", "y": "mass", "hue": "site", "errorbar": ("pi", 100)}
CURVES = {"data": GROUPS, "x": "x", "y": "y", "hue": "group", "style": "group"}

SEABORN = {
    "bars": ("site errors", sns.barplot, MEANS),
    "bars with caps": ("site errors", sns.barplot, MEANS | {"capsize": 0.2}),
    "points": ("site errors", sns.pointplot, MEANS | {"dodge": 0.2, "capsize": 0.1}),
    "lines": ("groups", sns.lineplot, CURVES | {"markers": True}),
    "bands": ("site errors", sns.lineplot, MEANS),
    "scatter": ("groups", sns.scatterplot, CURVES),
    "regression": ("rising", sns.regplot, {"x": X, "y": RISING, "n_boot": 50, "seed": 0}),
}


@pytest.mark.parametrize("name", SEABORN)
def test_seaborn(name, check):
    table, plot, options = SEABORN[name]
    with drawing("type 3", style=sns.axes_style("darkgrid")) as made:
        plot(ax=made.axes, **options)
    check(made.file, table, 0.01)


sites, groups = alt.Chart(SITES, width=300), alt.Chart(GROUPS).encode(x="x", y="y")
ALTAIR = {
    "grouped bars": ("sites", sites.mark_bar().encode(x="tree", y="mass", color="site", xOffset="site")),
    "stacked bars": ("sites", sites.mark_bar().encode(y="tree", x="mass", color="site")),
    "lines": ("groups", groups.mark_line(point=True).encode(color="group")),
    "points": ("groups", groups.mark_point().encode(color="group", shape="group")),
    "areas": ("groups", groups.mark_area().encode(color="group")),
    "pie": ("shares", alt.Chart(SITES[:4]).mark_arc().encode(theta="mass", color="tree")),
}


@pytest.mark.parametrize("name", ALTAIR)
def test_altair(name, check):
    table, chart = ALTAIR[name]
    # Vega moves its ticks to whole pixels and then by half of one, which is worth up to 0.4 here.
    check(vl_convert.vegalite_to_svg(chart.to_dict()).encode(), table, 0.4)
