"""Sheets of markers among what surrounds them in a chart: lines, error bars, axes, letters and the dirt of a scan."""

import math
import string
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from exchart.core.record import Floats, Indices, Pixels, heading
from exchart.synth.augment import jpeg, noise, sharpen
from exchart.synth.chance import between, log_uniform, often, pick
from exchart.synth.finishes import reweighted
from exchart.synth.fonts import fonts
from exchart.synth.glyphs import CROSSES, Glyph, draw_glyph
from exchart.synth.mpl.canvas import Box, Canvas, Paint
from exchart.synth.scans import coarse
from exchart.synth.spec import Colour, Style
from exchart.synth.style import grey, mix, random_colours, random_theme

# How often each shape is drawn, and matplotlib's own markers of that shape.
SHAPES = {
    "circle": (30, "o"),
    "square": (18, "s"),
    "diamond": (12, "Dd"),
    "up": (14, "^"),
    "down": (7, "v"),
    "left": (2, "<"),
    "right": (2, ">"),
    "pentagon": (2, "ph"),
    "star": (3, "*"),
    "cross": (6, "X"),
    "plus": (5, "P"),
    "asterisk": (3, ""),
}
FILLS = {"solid": 52, "hollow": 40, "half": 3, "dotted": 2.5, "crossed": 2.5}
DASHES = [(), (), (), (), (4, 2), (2, 2), (1, 2), (7, 3), (6, 2, 1, 2)]
LETTERS = list(string.ascii_letters + 5 * string.digits + "oooeeaa..,,==()%<-")


@dataclass(frozen=True)
class Sheet:
    image: Pixels
    ground: Colour
    # Pixels across a usual marker.
    size: float
    # Each marker, in the order drawn: its centre, its size, and which of `glyphs` it is.
    centres: Floats
    sizes: Floats
    series: Indices
    glyphs: tuple[Glyph, ...]


def draw_sheet(rng: Generator, span: float) -> Sheet:
    """A square that is `span` markers wide."""
    size = log_uniform(rng, 4.5, 24 if span > 7 else 40)
    side, mono, count = round(size * span), often(rng, 0.6), pick(rng, [1, 2, 3, 4, 5], [1, 4, 4, 2, 1])
    _, ground, ink, grid = (
        (grey(1), grey(1), grey(pick(rng, [0, 0, 0.15, 0.35])), grey(0.8)) if mono else random_theme(rng)
    )
    colours = tuple(ink if often(rng, 0.85) else grey(rng.uniform(0.45, 0.78)) for _ in range(count))
    colours = colours if mono else random_colours(rng, count, ground)
    pen = max(0.6, size * log_uniform(rng, 0.04, 0.22))
    font = pick(rng, list(fonts()))
    canvas = Canvas(Style((side, side), font, size, colours, ground, ground, ink, grid, "none", False, True, pen, size))
    glyphs = random_glyphs(rng, canvas.style)
    draw_furniture(canvas, rng)
    places = courses(canvas, rng) if often(rng, 0.55) else clouds(canvas, rng)
    centres, series = np.vstack(places), np.repeat(np.arange(count), [len(own) for own in places])
    order = rng.permutation(len(series)) if often(rng, 0.25) else np.arange(len(series))
    centres, series = centres[order], series[order]
    swell = np.exp(rng.normal(0, pick(rng, [0, 0.03, 0.06, 0.4], [10, 5, 3, 1]), len(series)))
    codes = [pick(rng, list(SHAPES[one.shape][1] or " ")) if often(rng, 0.3) else " " for one in glyphs]
    for at, index, factor in zip(centres, series, swell, strict=True):
        draw_marker(canvas, at, replace(glyphs[index], size=glyphs[index].size * factor), codes[index])
    for _ in range(pick(rng, [0, 0, 1, 2])):
        canvas.line(rng.uniform(-0.2, 1.2, (2, 2)) * side, line_paint(rng, canvas.style, pick(rng, [ink, *colours])))
    sizes = np.array([glyph.size for glyph in glyphs])[series] * swell
    return Sheet(canvas.image(), ground, size, centres, sizes, series, glyphs)


def random_glyphs(rng: Generator, style: Style) -> tuple[Glyph, ...]:
    """They differ in one respect as often as in several."""
    glyphs: list[Glyph] = []
    opacity, see_through, rim = pick(rng, [1, 1, 1, rng.uniform(0.45, 0.9)]), often(rng, 0.5), often(rng, 0.3)
    while len(glyphs) < len(style.colours):
        colour = style.colours[len(glyphs)]
        shape = pick(rng, list(SHAPES), [weight for weight, _ in SHAPES.values()])
        fill = pick(rng, list(FILLS), list(FILLS.values()))
        if glyphs:
            shape = glyphs[-1].shape if often(rng, 0.4) else shape
            fill = glyphs[-1].fill if often(rng, 0.5) else fill
        fill = "solid" if shape in CROSSES or (style.marker_size < 7 and fill != "hollow") else fill
        if any((g.shape, g.fill) == (shape, fill) and np.allclose(g.colour, colour, atol=0.1) for g in glyphs):
            continue
        size = style.marker_size * float(np.exp(rng.normal(0, 0.1)))
        stroke = min(style.line_width * rng.uniform(0.7, 1.3), 0.24 * size)
        ground = None if see_through else style.paper
        edge = pick(rng, [style.ink, style.paper, mix(colour, grey(0), 0.4), colour]) if rim else None
        solid = 1 if colour == style.ink and often(rng, 0.7) else opacity
        glyphs.append(Glyph(shape, fill, size, colour, stroke, ground, edge, solid, often(rng, 0.3)))
    return tuple(glyphs)


def draw_marker(canvas: Canvas, at: Floats, glyph: Glyph, code: str) -> None:
    if code == " " or glyph.fill not in ("solid", "hollow"):
        draw_glyph(canvas, at, glyph)
    elif glyph.fill == "solid":
        canvas.marker(at, code, glyph.size, Paint(glyph.colour, glyph.rim, glyph.stroke, glyph.opacity))
    else:
        canvas.marker(at, code, glyph.size, Paint(glyph.ground, glyph.colour, glyph.stroke))


def line_paint(rng: Generator, style: Style, colour: Colour) -> Paint:
    width = min(style.line_width * log_uniform(rng, 0.6, 2.2), 0.42 * style.marker_size)
    return Paint(None, colour, width, dashes=pick(rng, DASHES))


def draw_furniture(canvas: Canvas, rng: Generator) -> None:
    """Bands, gridlines, lines without markers, words and specks."""
    style = canvas.style
    side, size = style.size[0], style.marker_size
    if often(rng, 0.15):
        tint = mix(style.paper, pick(rng, [style.ink, *style.colours]), rng.uniform(0.08, 0.35))
        left, top, right, bottom = np.sort(rng.uniform(-0.5, 1.5, (2, 2)), axis=0).ravel() * side
        edge, hatch = pick(rng, [(None, ""), (None, ""), (style.ink, ""), (style.ink, "////")])
        canvas.polygon(Box(left, top, right, bottom).corners, Paint(tint, edge, style.line_width, hatch=hatch))
    if often(rng, 0.35):
        paint = Paint(None, style.grid, style.line_width, dashes=pick(rng, DASHES))
        for along in rng.uniform(0, side, 2):
            canvas.line([[0, along], [side, along], [np.nan] * 2, [side - along, 0], [side - along, side]], paint)
    for _ in range(pick(rng, [0, 0, 1, 2])):
        xs = np.linspace(rng.uniform(-0.3, 0.4), rng.uniform(0.6, 1.3), between(rng, 2, 9))
        ys = rng.random() + rng.normal(0, 0.15, len(xs)).cumsum()
        canvas.line(np.column_stack([xs, ys]) * side, line_paint(rng, style, pick(rng, [style.ink, *style.colours])))
    for _ in range(pick(rng, [0, 0, 1, 2])):
        word = "".join(rng.choice(LETTERS, between(rng, 2, 7)))
        canvas.text(word, rng.uniform(0, side, 2), max(8, round(size * rng.uniform(1, 2.4))), bold=often(rng, 0.3))
    for at in rng.uniform(0, side, (pick(rng, [0, 0, 0, 5]), 2)):
        canvas.polygon(at + rng.normal(0, size * rng.uniform(0.04, 0.13), (5, 2)), Paint(style.ink))


def draw_axes(canvas: Canvas, rng: Generator) -> Floats:
    """Returns where they cross."""
    style = canvas.style
    side, size, strokes = style.size[0], style.marker_size, []
    origin = np.array([rng.uniform(0.05, 0.4), rng.uniform(0.6, 0.95)]) * side
    reach = size * rng.uniform(0.25, 0.9) * np.array(pick(rng, [(0, 1), (-1, 0), (-0.7, 0.7)]))
    for way in np.eye(2):
        strokes.append(origin + np.outer([pick(rng, [0, -side]), side], way * [1, -1]))
        for along in np.arange(0, side, size * log_uniform(rng, 1, 6)):
            strokes.append(origin + along * way * [1, -1] + np.outer(reach, way[::-1]))
    # Where heavy axes and their ticks meet, the corner looks like a small marker.
    width = pick(rng, [style.line_width * rng.uniform(0.8, 1.8), size * rng.uniform(0.2, 0.45)], [3, 1])
    canvas.line(apart(strokes), Paint(None, style.ink, width))
    return origin


def apart(strokes: list[Floats]) -> Floats:
    """One path, with the pen lifted between the strokes."""
    return np.vstack([np.vstack([stroke, [np.nan, np.nan]]) for stroke in strokes])


def clouds(canvas: Canvas, rng: Generator) -> list[Floats]:
    side, size = canvas.style.size[0], canvas.style.marker_size
    origin, places = draw_axes(canvas, rng) if often(rng, 0.4) else None, list[Floats]()
    most = max(3, round((side / size) ** 2 * rng.uniform(0.1, 0.36) / len(canvas.style.colours)))
    for colour in canvas.style.colours:
        own = rng.uniform(0, side, (between(rng, most // 2 + 1, most), 2))
        for index in np.flatnonzero(rng.random(len(own)) < pick(rng, [0, 0.2, 0.45])):
            own[index] = own[index - 1] + rng.normal(0, 0.6 * size, 2) * pick(rng, [(1, 1), (1, 1), (0, 1)])
        if often(rng, 0.25):
            # A fitted line runs through some of them.
            ends = own[rng.integers(len(own))] + np.outer([-side, side], heading(rng.uniform(0, math.pi)))
            canvas.line(ends, line_paint(rng, canvas.style, pick(rng, [canvas.style.ink, colour])))
        if origin is not None:
            own = np.where(rng.random(own.shape) < 0.15, origin, own)
        if often(rng, 0.3):
            draw_whiskers(canvas, rng, own, colour)
        places.append(own)
    return places


def courses(canvas: Canvas, rng: Generator) -> list[Floats]:
    """Joined markers at shared x, which crowd where the series rise, meet or lie on the axis."""
    side, size = canvas.style.size[0], canvas.style.marker_size
    origin = draw_axes(canvas, rng) if often(rng, 0.45) else np.array([rng.uniform(0, 2 * size), 2 * side])
    xs = origin[0] + np.cumsum([0, *(size * log_uniform(rng, 0.3, 3) * rng.uniform(1, 1.5) ** np.arange(14))])
    xs = xs + size * rng.uniform(0.5, 3) * often(rng, 0.3)
    xs = xs[xs < side + 3 * size]
    places: list[Floats] = []
    ys = np.zeros(len(xs))
    for index, colour in enumerate(canvas.style.colours):
        if index and often(rng, 0.5):
            ys = ys + size * (rng.normal(0, 1) + rng.normal(0, 0.5, len(xs)))
        else:
            walk = rng.normal(rng.normal(0, 0.6), log_uniform(rng, 0.2, 2), len(xs)).cumsum() * size
            ys = rng.uniform(0.1, 0.9) * side + walk - walk.mean()
        own = np.column_stack([xs, np.minimum(ys, origin[1])])
        stray = pick(rng, [0, 0, 0, 0.4]) * size
        canvas.line(own + rng.normal(0, stray, own.shape) * [0, 1], line_paint(rng, canvas.style, colour))
        if often(rng, 0.6):
            draw_whiskers(canvas, rng, own, pick(rng, [colour, canvas.style.ink]))
        places.append(own)
    return places


def draw_whiskers(canvas: Canvas, rng: Generator, centres: Floats, colour: Colour) -> None:
    size, strokes = canvas.style.marker_size, []
    cap, usual = size * pick(rng, [0, rng.uniform(0.25, 0.9)], [1, 4]), size * log_uniform(rng, 0.6, 3.5)
    ways = pick(rng, [[(0, 1), (0, -1)], [(0, 1)], [(0, -1)], [(0, 1), (0, -1), (1, 0), (-1, 0)]], [6, 2, 3, 1])
    for centre, length in zip(centres, usual * np.exp(rng.normal(0, 0.4, len(centres))), strict=True):
        for way in np.array(ways):
            end = centre + way * length
            strokes += [np.array([centre, end]), end + np.outer([-cap, cap], way[::-1])]
    canvas.line(apart(strokes), Paint(None, colour, canvas.style.line_width * rng.uniform(0.6, 1.3)))


def aged(sheet: Sheet, rng: Generator) -> Pixels:
    """As printed, scanned and saved. Nothing moves."""
    image = sheet.image
    if all(glyph.colour == grey(glyph.colour[0]) and glyph.colour[0] < 0.2 for glyph in sheet.glyphs) and (
        sheet.size > 6 and sheet.ground == grey(1) and often(rng, 0.55)
    ):
        grain = cv2.GaussianBlur(rng.standard_normal(image.shape[:2], np.float32), (0, 0), rng.uniform(0.5, 1.5))
        soft = cv2.GaussianBlur(image[..., 0], (0, 0), sheet.size * rng.uniform(0.03, 0.08))
        level = (soft + grain * rng.uniform(0, 60) - rng.uniform(135, 200)) * pick(rng, [3, 6, 255]) + 128
        image = np.repeat(level.clip(0, 255).astype(np.uint8)[..., None], 3, axis=2)
    if sheet.size > 8 and often(rng, 0.12):
        image = coarse(image, rng, min(0.9, rng.uniform(4.5, 9) / sheet.size))
    elif often(rng, 0.45):
        image = np.asarray(cv2.GaussianBlur(image, (0, 0), rng.uniform(0.4, 0.5 + 0.06 * sheet.size)), np.uint8)
    for step, share in ((reweighted, 0.25), (sharpen, 0.1), (noise, 0.15), (jpeg, 0.4)):
        image = step(image, rng) if often(rng, share) else image
    return image
