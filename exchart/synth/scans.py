"""What printing, copying and scanning do to a figure. The truth moves with the picture."""

import math
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from exchart.core.record import Floats, Move, Pixels
from exchart.synth.augment import SMALLEST_TEXT, greyscale, jpeg, turned
from exchart.synth.chance import between, often, pick
from exchart.synth.drawing import Drawing


def scanned(drawing: Drawing, rng: Generator) -> Drawing:
    if often(rng, 0.15):
        drawing = stretched(drawing, rng.uniform(0.75, 1.3))
    if often(rng, 0.3):
        drawing = turned(drawing, math.radians(rng.normal(0, 0.6)))
    image, fine = drawing.image, drawing.text_size < 11
    if often(rng, 0.4) and not fine and np.ptp(image[::4, ::4], axis=2).max() < 30:
        image = copied(image, rng)
    if often(rng, 0.35):
        image = coarse(image, rng, max(rng.uniform(0.35, 0.9), min(0.9, SMALLEST_TEXT / drawing.text_size)))
    elif often(rng, 0.4):
        image = np.asarray(cv2.GaussianBlur(image, (5, 5), rng.uniform(0.4, 0.7 if fine else 1.1)), np.uint8)
    for step, share in ((speckled, 0.25), (bled_through, 0.12), (jpeg, 0.35)):
        image = step(image, rng) if often(rng, share) else image
    return replace(drawing, image=image)


def stretched(drawing: Drawing, wider: float) -> Drawing:
    """As when a figure is fitted to its column."""
    height, width = drawing.image.shape[:2]
    image = np.asarray(
        cv2.resize(drawing.image, (round(width * wider), height), interpolation=cv2.INTER_CUBIC), np.uint8
    )
    wider = image.shape[1] / width
    moved = drawing.moved(Move([[wider, 0, 0], [0, 1, 0]]), image)
    words = (
        replace(
            new,
            width=old.width * wider ** math.cos(old.angle) ** 2,
            height=old.height * wider ** math.sin(old.angle) ** 2,
        )
        for old, new in zip(drawing.words, moved.words, strict=True)
    )
    return replace(moved, words=tuple(words))


def grain(rng: Generator, shape: tuple[int, ...], cell: int) -> Floats:
    noise = rng.standard_normal((shape[0] // cell + 1, shape[1] // cell + 1), np.float32)
    return np.asarray(cv2.resize(noise, shape[1::-1]), np.float32)


def copied(image: Pixels, rng: Generator) -> Pixels:
    """Nearly black or white: ink spreads or wears, with ragged edges."""
    grey = cv2.GaussianBlur(greyscale(image, rng)[..., 0].astype(np.float32), (5, 5), rng.uniform(0.5, 0.9))
    ink = (255 - grey) * (1 + rng.uniform(0.05, 0.22) * grain(rng, grey.shape, 2))
    hard = 255 - ((ink - rng.uniform(5, 30)) * rng.uniform(1.5, 3.5)).clip(0, 255)
    return np.asarray(cv2.cvtColor(hard.astype(np.uint8), cv2.COLOR_GRAY2RGB), np.uint8)


def coarse(image: Pixels, rng: Generator, zoom: float) -> Pixels:
    """A small picture, enlarged."""
    small = cv2.resize(image, (round(image.shape[1] * zoom), round(len(image) * zoom)), interpolation=cv2.INTER_AREA)
    way = pick(rng, [cv2.INTER_CUBIC, cv2.INTER_LINEAR, cv2.INTER_NEAREST_EXACT], [5, 3, 1])
    return np.asarray(cv2.resize(small, image.shape[1::-1], interpolation=way), np.uint8)


def speckled(image: Pixels, rng: Generator) -> Pixels:
    image = image.copy()
    for x, y in rng.integers(image.shape[1::-1], size=(between(rng, 3, 80), 2)):
        image[y : y + between(rng, 1, 2), x : x + between(rng, 1, 2)] = pick(rng, [0, 90, 160, 255])
    return image


def bled_through(image: Pixels, rng: Generator) -> Pixels:
    """Yellowed paper, through which the lines of print on its other side show."""
    height, pitch = len(image), rng.uniform(9, 22)
    letters = (grain(rng, image.shape, 3) > 0.3) * (np.arange(height) % pitch < 0.55 * pitch)[:, None]
    shade = 1 - cv2.GaussianBlur(letters.astype(np.float32), (5, 5), 1) * rng.uniform(0.03, 0.18)
    return np.asarray(image * shade[..., None] * (1 - np.array([0.03, 0.05, 0.1], np.float32) * rng.random()), np.uint8)
