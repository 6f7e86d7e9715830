"""Pictures that are no charts, from which the reader learns to say so."""

from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator

from exchart.core.chart import Chart
from exchart.core.record import Floats, Pixels
from exchart.synth.chance import between, often, pick
from exchart.synth.data import random_data
from exchart.synth.drawing import Drawing
from exchart.synth.mpl.canvas import Box, Canvas, Paint
from exchart.synth.style import mix, random_colour, random_style
from exchart.synth.vocabulary import Vocabulary

KINDS = {"prose": 1, "table": 1, "diagram": 2, "equations": 1, "clouds": 1, "blot": 1.5, "graph": 1, "tree": 1.5}


def draw_decoy(rng: Generator) -> Drawing:
    """Prose, a table, a diagram, equations, a blot, a graph, a tree, or clouds of colour as in a photograph."""
    style = random_style(rng, random_data(rng))
    canvas, words, size, (width, height) = Canvas(style), Vocabulary(rng), style.font_size, style.size
    kind, pen = pick(rng, list(KINDS), list(KINDS.values())), Paint(None, style.ink)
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
    elif kind == "blot":
        draw_blot(canvas, rng, words)
    elif kind == "tree":
        draw_tree(canvas, rng, words, np.arange(size, height - size, size * rng.uniform(1.05, 2)), size)
    elif kind == "graph":
        nodes = rng.uniform(0.08, 0.92, (between(rng, 5, 30), 2)) * style.size
        for node in nodes:
            for near in np.argsort(np.linalg.norm(nodes - node, axis=1))[1 : between(rng, 2, 4)]:
                canvas.line([node, nodes[near]], pen)
        paint, across, named = Paint(random_colour(rng), style.ink), size * rng.uniform(0.5, 2), often(rng, 0.6)
        for index, node in enumerate(nodes):
            canvas.marker(node, "o", across, paint)
            canvas.text(str(index), node + across, size) if named else None
    image = clouds(rng, style.size) if kind == "clouds" else canvas.image()
    return Drawing(image, Chart(status="failed"), tuple(canvas.words), ())


def draw_blot(canvas: Canvas, rng: Generator, words: Vocabulary) -> None:
    """Strips of smudged bands, with a name for each lane and each strip, and weights beside them."""
    (width, height), size, lanes = canvas.style.size, canvas.style.font_size, between(rng, 3, 12)
    left, right, dark = 0.14 * width, 0.78 * width, often(rng, 0.25)
    tops, bands = np.linspace(0.25, 0.95, between(rng, 2, 6)) * height, pick(rng, [1, 1, 3, 8])
    for top, bottom in pairwise(tops):
        strip = np.zeros((12 * bands + 6, 24 * lanes), np.float32)
        for lane, band in np.ndindex(lanes, bands):
            strip[12 * band + 7 : 12 * band + between(rng, 8, 12), 24 * lane + 3 : 24 * lane + 21] = rng.random() * 1.6
        box = Box(left, top, right, bottom - size / 2)
        soft = cv2.resize(cv2.GaussianBlur(strip, (0, 0), 1.2), (round(box.width), max(2, round(box.height))))
        level = (soft + rng.uniform(0.05, 0.3)).clip(0, 1)
        canvas.paste(np.repeat((255 * (level if dark else 1 - level)).astype(np.uint8)[..., None], 3, 2), box)
        canvas.text(words.names(1, ("codes",))[0], (right + size / 2, box.centre[1]), size, align=(0, 0.5))
        canvas.text(f"{between(rng, 10, 250)} -", (left - 2, box.centre[1]), size, align=(1, 0.5))
    for x, name in zip(np.linspace(left, right, 2 * lanes + 1)[1::2], words.sequence(lanes), strict=True):
        canvas.text(name, (x, tops[0] - size), size, align=(0, 0.5), angle=-0.8)


def draw_tree(canvas: Canvas, rng: Generator, words: Vocabulary, leaves: Floats, left: float) -> float:
    """A branch of a family tree that starts at `left` and has a leaf at each of these heights. Returns its own."""
    size, pen = canvas.style.font_size, Paint(None, canvas.style.ink, canvas.style.line_width / 2)
    right = left + (0.7 * canvas.style.size[0] - left) * rng.uniform(0.05, 0.45)
    if len(leaves) == 1:
        canvas.text(words.names(1)[0], (right + size / 3, leaves[0]), size, align=(0, 0.5))
        forks = list(leaves)
    else:
        parts = np.split(leaves, [between(rng, 1, len(leaves) - 1)])
        forks = [draw_tree(canvas, rng, words, part, right) for part in parts]
    canvas.line([(right, forks[0]), (right, forks[-1])], pen)
    canvas.line([(left, level := float(np.mean(forks))), (right, level)], pen)
    return level


def clouds(rng: Generator, size: tuple[int, int]) -> Pixels:
    """A stand-in for photographs, micrographs and gels: soft colour with a few hard outlines."""
    octaves = [
        cv2.resize(rng.standard_normal((n, n, 3), np.float32), size) / n ** rng.uniform(0, 0.9) for n in (3, 9, 40, 200)
    ]
    field = np.sum(octaves, axis=0)
    field = field + (octaves[1][..., :1] > octaves[1].std()) * rng.normal(size=3) * often(rng, 0.6)
    field = field[..., [0, 0, 0]] + field * pick(rng, [0, 0.3, 1])
    return np.asarray((rng.uniform(20, 200) + rng.uniform(25, 80) * field).clip(0, 255), np.uint8)
