"""The paper's augmentations (its section 5.2) and JPEG. The truth moves with the picture."""

import math
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from exchart.core.record import Move
from exchart.formats.warp import warp
from exchart.synth.chance import between, often
from exchart.synth.drawing import Drawing

Image = NDArray[np.uint8]
MOST_TURN = math.radians(5)
# Pixels. Smaller text is a smudge.
SMALLEST_TEXT = 7.5


def augment(drawing: Drawing, rng: Generator, strength: float = 1, with_jpeg: bool = True) -> Drawing:
    """`strength` scales how often each step is taken."""
    taken = []
    if often(rng, 0.15 * strength):
        drawing = turned(drawing, rng.uniform(-MOST_TURN, MOST_TURN))
        taken.append("rotate")
    if often(rng, 0.2 * strength) and (zoom := max(rng.uniform(0.55, 0.9), SMALLEST_TEXT / drawing.text_size)) <= 0.9:
        drawing = shrunk(drawing, zoom)
        taken.append("downscale")
    image = drawing.image
    for step, share in STEPS:
        if (with_jpeg or step is not jpeg) and often(rng, share * strength):
            image = step(image, rng)
            taken.append(step.__name__)
    return replace(drawing, image=image, augmentations=tuple(taken))


def shrunk(drawing: Drawing, zoom: float) -> Drawing:
    height, width = drawing.image.shape[:2]
    move = Move.of(zoom)
    return drawing.moved(move, warp(drawing.image, move, (int(width * zoom), int(height * zoom))))


def turned(drawing: Drawing, angle: float) -> Drawing:
    height, width = drawing.image.shape[:2]
    cos, sin = abs(math.cos(angle)), abs(math.sin(angle))
    size = math.ceil(width * cos + height * sin), math.ceil(height * cos + width * sin)
    move = Move.of(turn=angle, source=(width / 2, height / 2), target=np.divide(size, 2))
    return drawing.moved(move, warp(drawing.image, move, size))


def toned(image: Image, levels: NDArray[np.floating]) -> Image:
    return np.asarray(cv2.LUT(image, levels.clip(0, 255).astype(np.uint8)), np.uint8)


def sharpen(image: Image, rng: Generator) -> Image:
    amount = rng.uniform(0.3, 1.2)
    return np.asarray(cv2.addWeighted(image, 1 + amount, cv2.GaussianBlur(image, (5, 5), 1), -amount, 0), np.uint8)


def contrast(image: Image, rng: Generator) -> Image:
    return toned(image, 150 + (np.arange(256) - 150) * rng.uniform(0.6, 1.1))


def brightness(image: Image, rng: Generator) -> Image:
    return toned(image, np.arange(256) + rng.uniform(-40, 8))


def save_ink(image: Image, rng: Generator) -> Image:
    """A paler print, in streaks."""
    ink = rng.uniform(0.55, 0.85) + rng.normal(0, 0.04, (len(image), 1, 1)).astype(np.float32)
    return np.asarray(255 - (255 - image) * ink.clip(0, 1), np.uint8)


def greyscale(image: Image, rng: Generator) -> Image:
    return np.asarray(cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB), np.uint8)


def invert(image: Image, rng: Generator) -> Image:
    return 255 - image


def noise(image: Image, rng: Generator) -> Image:
    grain = rng.standard_normal((*image.shape[:2], 1), np.float32) * np.float32(rng.uniform(2, 9))
    return np.asarray((image + grain).clip(0, 255), np.uint8)


def jpeg(image: Image, rng: Generator) -> Image:
    _, data = cv2.imencode(".jpg", image[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, between(rng, 40, 92)])
    return np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR_RGB), np.uint8)


STEPS = (
    (sharpen, 0.1),
    (contrast, 0.15),
    (brightness, 0.15),
    (save_ink, 0.06),
    (greyscale, 0.06),
    (invert, 0.06),
    (noise, 0.1),
    (jpeg, 0.4),
)
