"""Heat maps, and dots on a colour scale."""

from typing import Any

import numpy as np
import seaborn as sns
from numpy.random import Generator

from exchart.core.record import Floats
from exchart.synth.chance import often, pick
from exchart.synth.tools.r_language import call
from exchart.synth.tools.statistical.truth import Row, Truth

_ROWS = ("Actb", "Cd4", "Foxp3", "Gata3", "Il6", "Nos2", "Stat1", "Tnf")
_COLUMNS = ("Brain", "Gut", "Heart", "Liver", "Lung", "Skin")
_MAPS = ("viridis", "magma", "RdBu_r", "YlOrRd", "coolwarm")
_SCALES = (
    "scale_{}_viridis_c()",
    'scale_{}_distiller(palette = "RdBu")',
    'scale_{}_gradient(low = "yellow", high = "darkred")',
)


def _cells(rng: Generator) -> tuple[Floats, Truth]:
    values = (rng.uniform(pick(rng, [0, -1]), 1, (rng.integers(3, 9), rng.integers(3, 7))) * pick(rng, [1, 10])).round(
        2
    )
    return values, Truth([Row(float(value), (_ROWS[i], _COLUMNS[j])) for (i, j), value in np.ndenumerate(values)])


def heat_map_in_pyplot(axes: Any, rng: Generator) -> Truth:
    (values, truth), colours = _cells(rng), pick(rng, _MAPS)
    rows, columns = map(np.arange, values.shape)
    cells = (
        axes.imshow(values, colours, aspect="auto")
        if often(rng, 0.6)
        else axes.pcolormesh(columns, rows, values, cmap=colours)
    )
    axes.set_xticks(columns, _COLUMNS[: len(columns)], rotation=pick(rng, [0, 90]))
    axes.set_yticks(rows, _ROWS[: len(rows)])
    axes.grid(False)
    axes.figure.colorbar(cells, label="Expression", location=pick(rng, ["right", "right", "bottom"]))
    return truth


def heat_map_in_seaborn(axes: Any, rng: Generator) -> Truth:
    (values, truth), printed = _cells(rng), often(rng, 0.6)
    labels = {"xticklabels": _COLUMNS[: values.shape[1]], "yticklabels": _ROWS[: len(values)]}
    options = {"annot": printed, "fmt": ".2f", "cbar": not printed or often(rng, 0.5), "linewidths": pick(rng, [0, 1])}
    sns.heatmap(values, cmap=pick(rng, _MAPS), ax=axes, **labels, **options)
    axes.tick_params("y", rotation=0)
    return truth


def heat_map_in_ggplot2(rng: Generator) -> tuple[str, Truth]:
    _, truth = _cells(rng)
    y, x = zip(*(row.labels for row in truth.rows), strict=True)
    frame = call("data.frame", x=x, y=y, level=[row.value for row in truth.rows])
    cells = pick(rng, ["geom_tile()", 'geom_tile(colour = "white")', "geom_raster()"])
    theme = pick(rng, ["theme_minimal(9)", "theme_grey(9)"])
    return (
        f"print(ggplot({frame}, aes(x, y, fill = level)) + {cells} + {pick(rng, _SCALES).format('fill')} + {theme})",
        truth,
    )


def _dots(rng: Generator) -> tuple[Floats, Truth]:
    numbers = rng.uniform(0, 1, (3, rng.integers(8, 60))) * [[20], [5], [300]]
    return numbers, Truth([one for x, y, c in numbers.T.tolist() for one in (Row(y, x=x), Row(c, (), "colour", x=x))])


def colour_dots_in_pyplot(axes: Any, rng: Generator) -> Truth:
    (x, y, colour), truth = _dots(rng)
    dots = axes.scatter(
        x, y, c=colour, cmap=pick(rng, _MAPS), edgecolors=pick(rng, ["face", "black"]), alpha=pick(rng, [1, 0.7])
    )
    axes.figure.colorbar(dots, label="Depth (m)")
    return truth


def colour_dots_in_ggplot2(rng: Generator) -> tuple[str, Truth]:
    (x, y, colour), truth = _dots(rng)
    plot = f"ggplot({call('data.frame', x=x, y=y, depth=colour)}, aes(x, y, colour = depth)) + geom_point()"
    return f"print({plot} + {pick(rng, _SCALES).format('colour')} + theme_bw(9))", truth
