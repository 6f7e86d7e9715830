"""Pictures that are no charts, from which the reader learns to say so."""

import cv2
import numpy as np
from numpy.random import Generator

from exchart.core.chart import Chart
from exchart.synth.chance import between, often, pick
from exchart.synth.data import random_data
from exchart.synth.drawing import Drawing
from exchart.synth.mpl.canvas import Box, Canvas, Paint
from exchart.synth.style import random_colour, random_style
from exchart.synth.vocabulary import Vocabulary


def draw_decoy(rng: Generator) -> Drawing:
    """Prose, a table, a diagram, or clouds of colour as in a photograph."""
    style = random_style(rng, random_data(rng))
    canvas, words, size, (width, height) = Canvas(style), Vocabulary(rng), style.font_size, style.size
    kind, pen = pick(rng, ["prose", "table", "diagram", "clouds"]), Paint(None, style.ink)
    rows = np.arange(size * 2, height * rng.uniform(0.4, 0.95), size * rng.uniform(1.4, 2.6))
    if kind == "prose":
        for y in rows:
            canvas.text(words.sentence(between(rng, 2, 6)), (size * 2, y), size, align=(0, 0.5))
    elif kind == "table":
        ruled, columns = often(rng, 0.6), np.linspace(0.35, 0.9, between(rng, 2, 5)) * width
        for y in rows:
            canvas.text(words.names(1)[0], (size, y), size, align=(0, 0.5))
            for x in columns:
                canvas.text(f"{rng.uniform(0, 200):.1f}", (x, y), size, align=(1, 0.5))
            if ruled:
                canvas.line([(size, y + size * 0.7), (width - size, y + size * 0.7)], pen)
    elif kind == "diagram":
        nodes = rng.uniform(0.1, 0.9, (between(rng, 2, 9), 2)) * style.size
        canvas.line(nodes, pen)
        for x, y in nodes:
            paint = Paint(random_colour(rng), style.ink)
            if often(rng, 0.5):
                canvas.polygon(Box(x - size * 4, y - size * 1.5, x + size * 4, y + size * 1.5).corners, paint)
            else:
                canvas.marker((x, y), pick(rng, "oD^"), size * rng.uniform(3, 9), paint)
            canvas.text(words.names(1)[0], (x, y), size)
    image = canvas.image()
    if kind == "clouds":
        octaves = [
            cv2.resize(rng.normal(size=(n, n, 3)), style.size) / n ** rng.uniform(0, 0.9) for n in (3, 9, 40, 200)
        ]
        image = (128 + 90 * np.sum(octaves, axis=0)).clip(0, 255).astype(np.uint8)
    return Drawing(image, Chart(status="failed"), tuple(canvas.words), ())
