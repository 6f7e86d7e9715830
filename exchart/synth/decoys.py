"""Pictures that are no charts, from which the reader learns to say so."""

import cv2
import numpy as np
from numpy.random import Generator

from exchart.core.chart import Chart
from exchart.core.record import Pixels
from exchart.synth.chance import between, often, pick
from exchart.synth.data import random_data
from exchart.synth.drawing import Drawing
from exchart.synth.mpl.canvas import Box, Canvas, Paint
from exchart.synth.style import mix, random_colour, random_style
from exchart.synth.vocabulary import Vocabulary


def draw_decoy(rng: Generator) -> Drawing:
    """Prose, a table, a diagram, equations, or clouds of colour as in a photograph."""
    style = random_style(rng, random_data(rng))
    canvas, words, size, (width, height) = Canvas(style), Vocabulary(rng), style.font_size, style.size
    kind, pen = pick(rng, ["prose", "table", "diagram", "diagram", "equations", "clouds"]), Paint(None, style.ink)
    rows = np.arange(size * 2, height * rng.uniform(0.4, 0.95), size * rng.uniform(1.4, 2.6))
    if kind == "prose":
        for y in rows:
            canvas.text(words.sentence(between(rng, 2, 9)), (size * 2, y), size, align=(0, 0.5))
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
        pale = pick(rng, [0, 0.7, 1])
        if often(rng, 0.6):
            # A flow chart, on a lattice.
            lattice = between(rng, 1, 4), between(rng, 2, 4)
            nodes = (np.array(list(np.ndindex(lattice))) + 0.5) / lattice * style.size
        reach = np.array([rng.uniform(0.07, 0.12) * width, rng.uniform(0.04, 0.1) * height])
        canvas.line(nodes, pen)
        for x, y in nodes:
            paint = Paint(mix(random_colour(rng), style.paper, pale), style.ink)
            if often(rng, 0.8):
                canvas.polygon(Box(*np.subtract((x, y), reach), *np.add((x, y), reach)).corners, paint)
            else:
                canvas.marker((x, y), pick(rng, "oD^"), size * rng.uniform(3, 9), paint)
            canvas.text(words.names(1)[0], (x, y), size)
    elif kind == "equations":
        for y in rows[::3]:
            terms = [
                pick(rng, ["x²", "∑ aᵢ", "∫ f(t) dt", "β₁", "exp(−kt)", "√2π", "∂u"]) for _ in range(between(rng, 2, 5))
            ]
            canvas.text(" = ".join(terms), (width / 2, y), size * 1.3)
            canvas.line([(width * 0.4, y + size), (width * rng.uniform(0.45, 0.7), y + size)], pen)
            canvas.text(f"({between(rng, 1, 30)})", (width - size, y), size, align=(1, 0.5))
    image = clouds(rng, style.size) if kind == "clouds" else canvas.image()
    return Drawing(image, Chart(status="failed"), tuple(canvas.words), ())


def clouds(rng: Generator, size: tuple[int, int]) -> Pixels:
    """A stand-in for photographs, micrographs and gels: soft colour with a few hard outlines."""
    octaves = [
        cv2.resize(rng.standard_normal((n, n, 3), np.float32), size) / n ** rng.uniform(0, 0.9) for n in (3, 9, 40, 200)
    ]
    field = np.sum(octaves, axis=0)
    field = field + (octaves[1][..., :1] > octaves[1].std()) * rng.normal(size=3) * often(rng, 0.6)
    field = field[..., [0, 0, 0]] + field * pick(rng, [0, 0.3, 1])
    return np.asarray((rng.uniform(20, 200) + rng.uniform(25, 80) * field).clip(0, 255), np.uint8)
