"""Random looks, after those of common charting tools."""

import colorsys
import math
from dataclasses import replace
from typing import get_args

import numpy as np
from matplotlib import colormaps
from numpy.random import Generator

from exchart.synth.chance import log_uniform, often, pick
from exchart.synth.fonts import fonts, further_fonts
from exchart.synth.spec import Colour, Data, LegendPlace, Style

PALETTES = {
    "excel": "4472c4 ed7d31 a5a5a5 ffc000 5b9bd5 70ad47 264478 9e480e 636363 997300",
    "excel 2007": "4f81bd c0504d 9bbb59 8064a2 4bacc6 f79646 2c4d75 772c2a",
    "libreoffice": "004586 ff420e ffd320 579d1c 7e0021 83caff 314004 aecf00 4b1f6f ff950e",
    "matplotlib": "1f77b4 ff7f0e 2ca02c d62728 9467bd 8c564b e377c2 7f7f7f bcbd22 17becf",
    "tableau": "4e79a7 f28e2b e15759 76b7b2 59a14f edc948 b07aa1 ff9da7 9c755f bab0ac",
    "plotly": "636efa ef553b 00cc96 ab63fa ffa15a 19d3f3 ff6692 b6e880 ff97ff fecb52",
    "echarts": "5470c6 91cc75 fac858 ee6666 73c0de 3ba272 fc8452 9a60b4 ea7ccc",
    "chart.js": "36a2eb ff6384 4bc0c0 ff9f40 9966ff ffcd56 c9cbcf",
    "gnuplot": "9400d3 009e73 56b4e9 e69f00 f0e442 0072b2 e51e10 000000",
    "origin": "000000 ff0000 0000ff 008000 ff00ff 00c0c0 808000 000080",
    "sheets": "4285f4 ea4335 fbbc04 34a853 ff6d01 46bdc6 7baaf7 f07b72",
    "brewer pale": "66c2a5 fc8d62 8da0cb e78ac3 a6d854 ffd92f e5c494 b3b3b3",
    "brewer dark": "1b9e77 d95f02 7570b3 e7298a 66a61e e6ab02 a6761d 666666",
    "newspaper": "006ba2 0f283e b7b7b7 db444b 379a8b ebb434 b4ba39 9a607f",
}
# Colours nearer than this in RGB cannot be told apart on a thin line.
LEAST_COLOUR_DISTANCE = 0.13


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """So much of the way from one colour to the other."""
    red, green, blue = (float(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def grey(level: float) -> Colour:
    return level, level, level


def random_colour(rng: Generator) -> Colour:
    return colorsys.hsv_to_rgb(rng.random(), rng.uniform(0.15, 1), rng.uniform(0.3, 1))


def random_colours(rng: Generator, count: int, panel: Colour) -> tuple[Colour, ...]:
    scheme = pick(rng, ["named", "hues", "shades", "greys", "random"], [48, 17, 8, 4, 23])
    wanted: list[Colour] = []
    if scheme == "named":
        codes = pick(rng, list(PALETTES.values())).split()
        wanted = [(int(code[:2], 16) / 255, int(code[2:4], 16) / 255, int(code[4:], 16) / 255) for code in codes]
        wanted = [wanted[index] for index in rng.permutation(len(wanted))] if often(rng, 0.4) else wanted
    elif scheme == "hues":
        start, saturation, spread = rng.random(), rng.uniform(0.45, 0.95), pick(rng, [0, 0, 9])
        wanted = [
            colorsys.hsv_to_rgb((start + i / max(count, spread)) % 1, saturation, rng.uniform(0.7, 1))
            for i in range(count)
        ]
    elif scheme != "random":
        darkest = mix(random_colour(rng), grey(0), 0.35) if scheme == "shades" else grey(0.05)
        wanted = [mix(darkest, grey(1), 0.8 * index / max(count - 1, 1.5)) for index in range(count)]
    colours: list[Colour] = []
    while len(colours) < count:
        colour = wanted.pop(0) if wanted else random_colour(rng)
        if math.dist(colour, panel) > 0.25 and all(math.dist(colour, c) > LEAST_COLOUR_DISTANCE for c in colours):
            colours.append(colour)
    return tuple(colours)


def random_theme(rng: Generator) -> tuple[Colour, Colour, Colour, Colour]:
    """Paper, panel, ink and grid."""
    theme = pick(rng, ["white", "panel", "tinted", "dark"], [60, 15, 10, 15])
    paper, ink = grey(1), grey(pick(rng, [0, 0.1, 0.2, 0.3, 0.4, 0.45, 0.55]))
    if theme == "dark":
        paper, ink = (
            mix(grey(rng.uniform(0, 0.22)), random_colour(rng), rng.uniform(0, 0.15)),
            grey(rng.uniform(0.7, 1)),
        )
    elif theme == "tinted":
        paper = mix(paper, random_colour(rng), rng.uniform(0.03, 0.2))
    if theme == "panel" or (theme != "white" and often(rng, 0.25)):
        panel = mix(paper, pick(rng, [ink, ink, random_colour(rng)]), rng.uniform(0.05, 0.16))
        return paper, panel, ink, paper if often(rng, 0.7) else mix(panel, ink, 0.3)
    return paper, paper, ink, mix(paper, ink, log_uniform(rng, 0.08, 0.55 if often(rng, 0.85) else 1))


def random_style(rng: Generator, data: Data) -> Style:
    side = rng.uniform(430, 760)
    aspect = pick(rng, [rng.uniform(1.3, 1.8), rng.uniform(0.7, 1.3), rng.uniform(1.8, 2.5)], [72, 21, 7])
    crowded = len(data.categories) > 12 or data.kind == "radar"
    font_size = max(
        8.5, side * np.exp(rng.triangular(np.log(0.012), np.log(0.021), np.log(0.036 if crowded else 0.046)))
    )
    paper, panel, ink, grid = random_theme(rng)
    groups = len(data.categories) if data.kind == "pie" else len(data.names)
    direct = {"pie": 70, "line": 14}.get(data.kind, 0)
    none = 250 if groups == 1 else 0
    legend: LegendPlace = pick(rng, get_args(LegendPlace), [none, 22, 28, 3, 30, 16, direct])
    count = sum(map(len, data.values))
    # Marks grow with the text, as where a small chart is enlarged.
    bulk = float(side / 600 * (font_size / side / 0.022) ** 0.7)
    return Style(
        size=(round(side * aspect**0.5), round(side / aspect**0.5)),
        font=pick(rng, list(fonts()), list(fonts().values())),
        font_size=float(font_size),
        colours=random_colours(rng, groups, panel),
        paper=paper,
        panel=panel,
        ink=ink,
        grid=grid,
        legend="right" if legend == "inside" and data.kind in ("pie", "radar") else legend,
        print_values=count <= 40 and often(rng, {"pie": 0.45, "bar": 0.3, "line": 0.17}.get(data.kind, 0.05)),
        markers=data.kind == "scatter" or often(rng, 0.5 if count / groups < 40 else 0.1),
        line_width=bulk * log_uniform(rng, 1, 3.6),
        marker_size=bulk * log_uniform(rng, 3.5, 17 if data.kind == "scatter" else 12),
    )


def with_rare_looks(style: Style, rng: Generator, data: Data) -> Style:
    """Looks that few charts have, but that a network gets wrong unless it has seen many."""
    if often(rng, 0.2 if data.kind == "pie" else 0.05):
        style = replace(style, font_size=style.font_size * 1.5)
    if data.kind == "line" and often(rng, 0.15):
        # The dashes of a line this thick look like markers.
        style = replace(style, line_width=style.font_size * rng.uniform(0.22, 0.42), markers=False)
    if data.kind == "bar" and often(rng, 0.08):
        # Between dark gridlines and bars lie cells that look like white bars.
        style = replace(style, grid=grey(rng.uniform(0, 0.3)))
    if sum(map(len, data.values)) <= 40 and data.kind != "scatter" and often(rng, 0.1):
        style = replace(style, print_values=True)
    return style


def made_busy(style: Style, rng: Generator, filled: bool) -> Style:
    """In more fonts, and perhaps narrow, with the large text of a small panel, with hairlines, or in a ramp of colours.

    Where the marks are `filled`, as bars and wedges are, one colour may be nearly that of the ground.
    """
    larger = pick(rng, [1, rng.uniform(1.15, 1.7)], [3, 1])
    font = pick(rng, list(further_fonts()), list(further_fonts().values())) if often(rng, 0.7) else style.font
    colours = style.colours
    if len(colours) > 3 and often(rng, 0.08):
        ramp = colormaps[pick(rng, ["viridis", "plasma", "turbo", "coolwarm"])](np.linspace(0, 0.9, len(colours)))
        colours = tuple((red, green, blue) for red, green, blue, _ in ramp.tolist())
    if colours and filled and often(rng, 0.12):
        pale, index = (
            mix(style.panel, pick(rng, [style.ink, *colours]), rng.uniform(0.09, 0.22)),
            rng.integers(len(colours)),
        )
        colours = (*colours[:index], pale, *colours[index + 1 :])
    narrower = pick(rng, [1, rng.uniform(0.4, 0.7)], [14, 1])
    return replace(
        style,
        size=(round(style.size[0] * narrower), round(style.size[1] / narrower**0.4)),
        font=font,
        font_size=style.font_size * larger,
        colours=colours,
        line_width=style.line_width * larger * pick(rng, [1, rng.uniform(0.4, 0.8)], [3, 1]),
        marker_size=style.marker_size * larger * pick(rng, [1, rng.uniform(0.65, 0.9)], [4, 1]),
        busy=True,
    )
