"""Everything around a chart that is not data: margins, titles, notes, logos and annotations."""

import numpy as np
from numpy.random import Generator

from exchart.core.words import Role
from exchart.synth.chance import between, often, pick
from exchart.synth.mpl.canvas import Box, Canvas, Paint
from exchart.synth.style import grey, mix, random_colour
from exchart.synth.vocabulary import Vocabulary


def draw_page(canvas: Canvas, rng: Generator, title: str, words: Vocabulary) -> Box:
    """Returns the room that is left for the chart."""
    style, (width, height) = canvas.style, canvas.style.size
    size = style.font_size
    loose = often(rng, 0.25) and size < 0.035 * height
    left, top, right, bottom = rng.uniform(0.005, 0.12 if loose else 0.035, 4) * [width, height, width, height]
    room = Box(left, top, width - right, height - bottom)
    if often(rng, 0.13):
        inset = pick(rng, [0.5, 0.5, min(left, top, right, bottom) * 0.7])
        frame = Paint(None, mix(style.paper, style.ink, rng.uniform(0.15, 0.9)), rng.uniform(1, 2.5))
        canvas.polygon(Box(inset, inset, width - inset, height - inset).corners, frame)
    elif loose and often(rng, 0.2):
        draw_card(canvas, rng, Box(left / 2, top / 2, width - right / 2, height - bottom / 2))
    if often(rng, 0.08 * style.oddity):
        draw_logos(canvas, rng, room, words)
    side = pick(rng, [0.5, 0, 0.08], [6, 3, 1])
    x = room.left + side * room.width
    if title:
        large, bold = size * rng.uniform(1, 1.9), often(rng, 0.5)
        large = min(large, 0.9 * room.width * large / canvas.width(title, large, bold))
        canvas.text(title, (x, room.top), large, Role.TITLE, (round(side + 0.01) / 2, 0), bold=bold)
        room.top += large * rng.uniform(1.2, 2.2)
    for _ in range(pick(rng, [0, 1, 2], [85, 10, 5]) if title else 0):
        canvas.text(words.sentence(between(rng, 2, 4)), (x, room.top), size, align=(round(side + 0.01) / 2, 0))
        room.top += size * 1.4
    for _ in range(pick(rng, [0, 1, 2], [82, 13, 5])):
        side, note = (
            pick(rng, [0, 0, 1]),
            pick(rng, ["Source: ", "Note: ", "© ", ""]) + words.sentence(between(rng, 1, 3)),
        )
        colour = pick(rng, [style.ink, mix(style.ink, style.paper, 0.4), style.colours[0]])
        canvas.text(note, (room.left + side * room.width, room.bottom), size * 0.95, align=(side, 1), colour=colour)
        room.bottom -= size * rng.uniform(1.3, 2.2)
    return room


def draw_card(canvas: Canvas, rng: Generator, card: Box) -> None:
    """A soft shadow around the chart, as in a screenshot."""
    depth, reach, drop = rng.uniform(0.15, 0.5), between(rng, 6, 30), rng.uniform(0, 0.4)
    for spread in range(reach, -1, -1):
        colour = mix(canvas.style.paper, grey(0), depth * (1 - spread / (reach + 1)) ** 2 * bool(spread))
        canvas.polygon(card.corners + np.array([0, drop * spread]), Paint(colour, colour, 2 * spread), "round")


def draw_logos(canvas: Canvas, rng: Generator, room: Box, words: Vocabulary) -> None:
    """A badge in the corner, or a column of buttons."""
    size = canvas.style.font_size
    if often(rng, 0.5):
        badge = Paint(mix(random_colour(rng), grey(0), 0.3))
        canvas.text(
            words.names(1)[0][:9], (room.right, room.top), size, align=(1, 0), colour=grey(1), bold=True, backdrop=badge
        )
        return
    for index in range(between(rng, 1, 6)):
        at = (room.right - size, room.top + size * (1 + 2.6 * index))
        canvas.marker(at, "s", size * 2, Paint(canvas.style.paper, canvas.style.grid))
        colour = pick(rng, [mix(canvas.style.ink, canvas.style.paper, 0.4), random_colour(rng)])
        canvas.text(pick(rng, "★♠⚙✉❝☰⇪✎♥⚑"), at, size * 1.2, colour=colour)
    room.right -= size * 3


def annotate(canvas: Canvas, rng: Generator, plot: Box, words: Vocabulary) -> None:
    """Reference lines and remarks inside the plot."""
    style = canvas.style
    if often(rng, 0.1):
        y, paint = (
            plot.top + rng.uniform(0.1, 0.9) * plot.height,
            Paint(None, pick(rng, [style.ink, random_colour(rng)]), rng.uniform(1, 2), dashes=pick(rng, [(), (4, 3)])),
        )
        canvas.line([(plot.left, y), (plot.right, y)], paint)
        canvas.text(words.names(1)[0], (plot.right, y - 2), style.font_size, align=(1, 1))
    if often(rng, 0.07):
        at = np.add((plot.left, plot.top), rng.uniform([0.15, 0.05], [0.85, 0.5]) * (plot.width, plot.height))
        canvas.text(
            pick(rng, [words.sentence(1), f"R² = {rng.random():.2f}", "p < 0.05"]), at, style.font_size, align=(0.5, 1)
        )
        if often(rng, 0.4):
            canvas.line([at, at + rng.uniform([-3, 1], [3, 3]) * style.font_size], Paint(None, style.ink, 0.8))
