"""Stage one: the network finds the chart's parts."""

import math
from pathlib import Path

import cv2
import numpy as np

from exchart.core.record import Floats, Move, Pixels, heading, point
from exchart.core.words import Role, Word
from exchart.formats.warp import inked_box, warp
from exchart.reader import channels
from exchart.reader.channels import GRAIN, STRIDE, TEXT_STRIDE, TEXT_UNIT, Heat
from exchart.reader.layout import Layout
from exchart.reader.runtime import session
from exchart.reader.tilt import tilt_of

WEIGHTS = Path(__file__).with_name("reader.onnx")
# Pixels in the first look, a little more than the network was trained on, and in the closest one.
FIRST_AREA, LARGEST_AREA = 330_000, 1_000_000
# The network knows text of this height, in pixels. Outside that range it looks again, with the text at the middle one.
SMALL_TEXT, GOOD_TEXT, LARGE_TEXT = 8.8, 11.5, 22
# A strip of a picture is not stretched further than this many pixels.
LONGEST_SIDE = 2400


def locate(image: Pixels, threads: int = 0) -> Layout:
    left, top, right, bottom = inked_box(image)
    box = np.array([[left, top], [right, top], [right, bottom], [left, bottom]], float)
    area, longest = (right - left) * (bottom - top), max(right - left, bottom - top)
    zoom = min(math.sqrt(FIRST_AREA / area), LONGEST_SIDE / longest)
    layout = look(image, box, zoom, 0, threads)
    if layout.kind is None:
        return layout
    text, closer = float(np.median([word.height for word in layout.words] or [GOOD_TEXT])), zoom
    if not SMALL_TEXT <= text <= LARGE_TEXT:
        closer = min(zoom * max(GOOD_TEXT / text, 0.65), math.sqrt(LARGEST_AREA / area), LONGEST_SIDE / longest)
    tilt = tilt_of(layout)
    return look(image, box, closer, -tilt, threads) if tilt or closer != zoom else layout


def look(image: Pixels, box: Floats, zoom: float, turn: float, threads: int) -> Layout:
    corners = Move.of(zoom, turn).many(box)
    width, height = (np.ceil(np.ptp(corners, axis=0) / GRAIN + 0.1) * GRAIN).astype(int).tolist()
    move = Move.of(zoom, turn, target=np.round(np.divide((width, height), 2) - corners.mean(axis=0)))
    ink = channels.prepare(warp(image, move, (width, height))).transpose(2, 0, 1)[None]
    heat, embedding, attributes, kinds = (output[0] for output in session(WEIGHTS, threads).run(None, {"ink": ink}))
    kind, horizontal = channels.KINDS[kinds.argmax()]
    words = find_words(heat[Heat.TEXT], attributes)
    return Layout(image, move, kind, horizontal, float(kinds.max()), heat, embedding.transpose(1, 2, 0), words)


def find_words(cores: Floats, attributes: Floats) -> tuple[Word, ...]:
    count, labels, boxes, _ = cv2.connectedComponentsWithStats((cores > 0.45).astype(np.uint8), connectivity=4)
    words = []
    for label in range(1, count):
        x, y, width, height, _ = boxes[label]
        rows, columns = np.nonzero(labels[y : y + height, x : x + width] == label)
        rows, columns = rows + y, columns + x
        if (strength := cores[rows, columns]).sum() > 1.2:
            said = attributes[:, rows * STRIDE // TEXT_STRIDE, columns * STRIDE // TEXT_STRIDE].T
            words.append(word_of((np.column_stack([columns, rows]) + 0.5) * STRIDE, strength, said))
    return tuple(words)


def word_of(pixels: Floats, strength: Floats, said: Floats) -> Word:
    """The line of text whose core is these cells."""
    mean, middle = np.average(said, axis=0, weights=strength), np.average(pixels, axis=0, weights=strength)
    height, angle = TEXT_UNIT * math.exp(mean[channels.LOG_HEIGHT]), math.atan2(*mean[channels.DIRECTION][::-1])
    if np.ptp(pixels, axis=0).max() > 2.5 * height:
        # A long core shows its direction better than the network says it.
        spread = np.cov(pixels.T, aweights=strength)
        lie = math.atan2(2 * spread[0, 1], spread[0, 0] - spread[1, 1]) / 2
        angle += (lie - angle + math.pi / 2) % math.pi - math.pi / 2
    square = round(angle / (math.pi / 2)) * math.pi / 2
    if abs(angle - square) * np.ptp(pixels, axis=0).max() < 0.2 * height:
        angle = square
    along = (pixels - middle) @ heading(angle)
    ways = np.sinh(said[:, channels.ANCHOR].clip(-5, 5)) * TEXT_UNIT
    # The cells nearest to the anchor know it best.
    anchors, trust = (pixels // TEXT_STRIDE + 0.5) * TEXT_STRIDE + ways, strength / (np.hypot(*ways.T) + height) ** 2
    return Word(
        text="",
        role=Role(int(mean[: len(Role)].argmax())),
        centre=point(middle + heading(angle) * (along.max() + along.min()) / 2),
        width=float(np.ptp(along)) + STRIDE + 2 * channels.CORE_MARGIN * height,
        height=height,
        angle=angle,
        anchor=point(np.average(anchors, axis=0, weights=trust)),
    )
