"""From the network's text cores to the box of each line."""

import math

import cv2
import numpy as np

from exchart.core.record import Floats, Move, heading, point
from exchart.core.words import Role, Word
from exchart.reader import channels
from exchart.reader.channels import STRIDE, TEXT_STRIDE, TEXT_UNIT

# No chart has more lines of text. A page of prose would take long to read, to no end.
MOST_WORDS = 400
# A core's cells: their pixels, their strength, and the attributes that the network gives them.
Core = tuple[Floats, Floats, Floats]


def find_words(heat: Floats, attributes: Floats) -> tuple[Word, ...]:
    count, labels, boxes, _ = cv2.connectedComponentsWithStats((heat > 0.45).astype(np.uint8), connectivity=4)
    found: list[tuple[Word, Core]] = []
    for label in range(1, min(count, MOST_WORDS)):
        x, y, width, height, _ = boxes[label]
        rows, columns = np.nonzero(labels[y : y + height, x : x + width] == label)
        rows, columns = rows + y, columns + x
        said = attributes[:, rows * STRIDE // TEXT_STRIDE, columns * STRIDE // TEXT_STRIDE].T
        core = (np.column_stack([columns, rows]) + 0.5) * STRIDE, heat[rows, columns], said
        word = word_of(*core)
        # A core may break at a space, or where a line crosses it.
        while pieces := [index for index, (other, _) in enumerate(found) if one_line(word, other)]:
            pixels, strength, said = map(np.concatenate, zip(core, found.pop(pieces[0])[1], strict=True))
            core = pixels, strength, said
            word = word_of(*core)
        found.append((word, core))
    return tuple(word for word, (_, strength, _) in found if strength.sum() > 1.2)


def one_line(first: Word, second: Word) -> bool:
    height, reach = max(first.height, second.height), (first.width + second.width) / 2
    if first.role != second.role or math.dist(first.centre, second.centre) > reach + 0.5 * height:
        return False
    longer = first if first.width > second.width else second
    _, down = Move.of(turn=-longer.angle)(np.subtract(first.centre, second.centre))
    apart = math.dist(first.anchor or first.centre, second.anchor or second.centre)
    # Neighbours in a row of numbers are told apart by what they point at.
    in_row = first.role in (Role.X_TICK, Role.VALUE, Role.RADIAL_TICK) and abs(longer.angle) < 0.15
    return abs(down) < 0.35 * height and (not in_row or apart < 0.5 * math.dist(first.centre, second.centre))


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
