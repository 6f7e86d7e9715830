"""How a journal figure looks, and how its series are told apart: often by shape, fill, dash or hatch alone."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from exchart.synth.chance import log_uniform, often, pick
from exchart.synth.fonts import fonts
from exchart.synth.glyphs import SHAPES, Glyph
from exchart.synth.mpl.canvas import Paint
from exchart.synth.mpl.pens import DASHES, open_dashes
from exchart.synth.spec import Style
from exchart.synth.style import grey, mix, random_colours

MOST_SERIES = 8
SHAPE_WEIGHTS = (14, 8, 4, 6, 2.5, 0.5, 0.5, 0.4, 0.8, 1.5, 1.5, 0.8)
HATCHES = ("///", "\\\\\\", "xxx", "...", "---", "++++", "/////", "\\\\\\\\\\", "xxxxx", "|||", "..", "//", "-----")
MESHES = ("xx", "xxx", "xxx", "xxxx", "xxxx", "xxxxx", "////", "+++")


@dataclass(frozen=True)
class Look:
    glyph: Glyph
    line: Paint
    area: Paint


def journal_style(rng: Generator, panels: int) -> Style:
    side = rng.uniform(430, 680) * (1.2 if panels > 1 else 1)
    aspect = pick(rng, [rng.uniform(1.15, 1.7), rng.uniform(0.62, 1.15), rng.uniform(1.7, 2.5)], [62, 27, 11])
    font_size = side * (log_uniform(rng, 0.014, 0.026) if panels > 1 else log_uniform(rng, 0.02, 0.058))
    font = pick(rng, list(fonts()), [weight + 0.8 for weight in fonts().values()])
    ink, panel = grey(pick(rng, [0, 0, 0, 0.12, 0.3])), grey(0.92 if often(rng, 0.12) else 1)
    coloured = often(rng, 0.6 if panel != grey(1) else 0.3)
    bulk = side / 600 * (font_size / side / 0.026) ** 0.55 / panels**0.25
    return Style(
        size=(round(side * aspect**0.5), round(side / aspect**0.5)),
        font=replace(font, regular=font.bold) if often(rng, 0.2) else font,
        font_size=font_size,
        colours=random_colours(rng, MOST_SERIES, panel) if coloured else (),
        paper=grey(1),
        panel=panel,
        ink=ink,
        grid=grey(1 if panel != grey(1) else rng.uniform(0.55, 0.93)),
        legend=pick(rng, ["inside", "right", "bottom", "top", "none"], [46, 17, 11, 5, 21]),
        print_values=False,
        markers=True,
        line_width=bulk * log_uniform(rng, 0.75, 2.8),
        marker_size=bulk * float(np.exp(rng.triangular(np.log(4.2), np.log(9), np.log(18)))),
        oddity=2.5,
        raised=rng.uniform(0.3, 0.7),
    )


def random_looks(rng: Generator, style: Style) -> list[Look]:
    parts = zip(glyphs(rng, style), lines(rng, style), areas(rng, style), strict=True)
    return [Look(*own) for own in parts]


def glyphs(rng: Generator, style: Style) -> list[Glyph]:
    size, alike = style.marker_size, bool(style.colours) and often(rng, 0.5)
    stroke, ground = min(style.line_width * rng.uniform(0.7, 1.3), size / 4.5), pick(rng, [style.paper, None], [2, 1])
    boxed, paired, hollowness = often(rng, 0.5), often(rng, 0.5), pick(rng, [0.03, 0.5, 0.5, 0.97])
    found: dict[tuple[str, str], Glyph] = {}
    while len(found) < MOST_SERIES:
        shape = pick(rng, SHAPES, SHAPE_WEIGHTS)
        fill = "hollow" if often(rng, hollowness) else "solid"
        if paired and len(found) % 2:
            shape, last = next(reversed(found))
            fill, paired = "hollow" if last == "solid" else "solid", often(rng, 0.7)
        fill = pick(rng, [fill, "half", "dotted", "crossed"], [94, 2, 2, 2])
        colour = grey(rng.uniform(0.4, 0.7)) if often(rng, 0.08) else style.ink
        glyph = Glyph(shape, fill, size * rng.uniform(0.85, 1.1), colour, stroke, ground, boxed=boxed)
        found.setdefault((shape, "" if shape in SHAPES[-3:] else fill), glyph)
    chosen = list(found.values())
    if not style.colours:
        return chosen
    rim, opacity = style.ink if often(rng, 0.15) else None, rng.uniform(0.45, 0.9) if often(rng, 0.15) else 1
    return [
        replace(chosen[0] if alike else glyph, colour=colour, rim=rim, opacity=opacity)
        for glyph, colour in zip(chosen, style.colours, strict=True)
    ]


def lines(rng: Generator, style: Style) -> list[Paint]:
    dashes: list[tuple[float, ...]] = [
        (),
        *(DASHES[i] for i in rng.permutation(len(DASHES))),
        (9, 3),
        (7, 2, 1, 2, 1, 2),
    ]
    dashed, stretch = often(rng, 0.4 if style.colours else 0.7), rng.uniform(0.55, 1.8)
    if often(rng, 0.55):
        dashes[1] = tuple(length / stretch for length in open_dashes(rng, style))
    dashes = dashes[1:] + dashes[:1] if often(rng, 0.15) else dashes
    return [
        Paint(None, colour, style.line_width, dashes=tuple(stretch * length for length in own) if dashed else ())
        for own, colour in zip(dashes, style.colours or [style.ink] * MOST_SERIES, strict=True)
    ]


def areas(rng: Generator, style: Style) -> list[Paint]:
    width, outlined = min(style.line_width, 2), often(rng, 0.5 if style.colours else 0.85)
    if style.colours and often(rng, 0.85):
        pale = pick(rng, [0, 0.5, 1], [6, 2, 1.5])
        return [
            Paint(mix(c, style.paper, pale), c if pale else style.ink if outlined else None, width)
            for c in style.colours
        ]
    levels = [rng.uniform(0, 0.15), 1, rng.uniform(0.72, 0.87), rng.uniform(0.35, 0.6)]
    flat = [Paint(grey(level), style.ink if outlined or level == 1 else None, width) for level in levels]
    thickness = rng.uniform(0.35, 1.3)
    hatched = [
        Paint(grey(pick(rng, [1, 0.8], [6, 1])), style.ink, width, hatch=HATCHES[i], hatch_width=thickness)
        for i in rng.permutation(len(HATCHES))[: MOST_SERIES - len(flat)]
    ]
    # A small key with a mesh looks like a Chinese character.
    hatched[0] = replace(hatched[0], hatch=pick(rng, MESHES)) if often(rng, 0.5) else hatched[0]
    order = np.argsort(rng.random(MOST_SERIES) + np.repeat([0, pick(rng, [1, 0.2, -0.5], [4.5, 2.5, 3])], len(flat)))
    return [(flat + hatched)[index] for index in order]
