"""What spreadsheets, presses and file formats do to a picture's fills and strokes. Nothing moves."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image

from exchart.core.record import Pixels
from exchart.synth.augment import SMALLEST_TEXT, toned
from exchart.synth.chance import between, log_uniform, often, pick
from exchart.synth.drawing import Drawing
from exchart.synth.scans import coarse, grain


def finished(drawing: Drawing, rng: Generator) -> Drawing:
    if any(shape.kind in ("bar", "wedge") for shape in drawing.shapes) and often(rng, 0.16):
        drawing = replace(drawing, image=pick(rng, [shaded, shadowed, screened], [3, 2, 2])(drawing, rng))
    image = drawing.image
    for step, share in ((reweighted, 0.2), (in_few_colours, 0.04)):
        image = step(image, rng) if often(rng, share) else image
    if drawing.text_size > 1.2 * SMALLEST_TEXT and often(rng, 0.1):
        image = coarse(image, rng, max(rng.uniform(0.45, 0.85), SMALLEST_TEXT / drawing.text_size))
    return replace(drawing, image=image)


def bodies(drawing: Drawing, way: int = 0) -> np.ndarray:
    """Nan outside the bars and wedges. In each it runs from 0 to 1, along x or, where `way` is 1, along y."""
    labels, spans = np.zeros(drawing.image.shape[:2], np.int32), [(np.nan, np.nan)]
    for shape in drawing.shapes:
        if shape.kind in ("bar", "wedge"):
            cv2.fillPoly(labels, [np.round((shape.points - 0.5) * 16).astype(np.int32)], len(spans), shift=4)
            spans.append((shape.points[:, way].min(), float(np.ptp(shape.points[:, way])) + 1))
    starts, lengths = np.array(spans, np.float32).T[:, labels]
    return np.asarray((np.indices(labels.shape, np.float32)[1 - way] - starts) / lengths)


def shaded(drawing: Drawing, rng: Generator) -> Pixels:
    """Each fill gets lighter towards one side, or has a sheen down its middle."""
    share = bodies(drawing, between(rng, 0, 1))
    light = np.nan_to_num(pick(rng, [share, 1 - share, 1 - abs(2 * share - 1)])).clip(0, 1) * rng.uniform(0.12, 0.45)
    return np.asarray(drawing.image + (255 - drawing.image) * light[..., None], np.uint8)


def shadowed(drawing: Drawing, rng: Generator) -> Pixels:
    inside = np.isfinite(bodies(drawing)).astype(np.float32)
    fallen = np.roll(inside, (between(rng, 1, 4), between(rng, 0, 4)), (0, 1))
    shade = cv2.GaussianBlur(fallen, (0, 0), rng.uniform(1, 3)) * (1 - inside) * rng.uniform(0.15, 0.45)
    return np.asarray(drawing.image * (1 - shade[..., None]), np.uint8)


def screened(drawing: Drawing, rng: Generator) -> Pixels:
    """Fills that are neither black nor white break up into a printer's dots, or into grain."""
    ys, xs = np.indices(drawing.image.shape[:2], np.float32) * np.float32(2 * np.pi / rng.uniform(2.3, 5))
    dots = pick(rng, [np.cos(xs) + np.cos(ys), 2 * np.cos(xs / 1.4) * np.cos(ys / 1.4), grain(rng, xs.shape, 1)])
    room = np.minimum(drawing.image, 255 - drawing.image) * np.float32(rng.uniform(0.15, 0.55))
    return np.asarray((drawing.image + room * (dots * np.isfinite(bodies(drawing)))[..., None]).clip(0, 255), np.uint8)


def reweighted(image: Pixels, rng: Generator) -> Pixels:
    """Renderers blend edges differently, so that one stroke comes out bolder or fainter."""
    return toned(image, 255.5 * (np.arange(256) / 255) ** log_uniform(rng, 0.55, 1.9))


def in_few_colours(image: Pixels, rng: Generator) -> Pixels:
    """As in a GIF."""
    return np.array(Image.fromarray(image).quantize(between(rng, 24, 96), Image.Quantize.FASTOCTREE).convert("RGB"))
