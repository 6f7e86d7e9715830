"""From the network's text cores to the box of each line."""

import math
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from exchart.core.chart import Kind
from exchart.core.record import Floats, Move, heading, point
from exchart.core.words import Role, Word
from exchart.reader.raster.legend import FARTHEST_KEY
from exchart.reader.raster.network import channels
from exchart.reader.raster.network.channels import STRIDE, TEXT_STRIDE, TEXT_UNIT, Heat
from exchart.reader.raster.network.maps import sample

# No chart has more lines of text. A page of prose would take long to read, to no end.
MOST_LINES = 1000
# What each role's anchor should point at, and the log odds that it gains when that is there.
TARGETS = {
    Role.X_TICK: Heat.X_TICK,
    Role.Y_TICK: Heat.Y_TICK,
    Role.RADIAL_TICK: Heat.RADIAL_TICK,
    Role.RIM: Heat.SPOKE,
    Role.LEGEND: Heat.KEY,
}
TARGET_ODDS = 4
CARTESIAN_ROLES = [Role.X_TICK, Role.Y_TICK, Role.X_TITLE, Role.Y_TITLE, Role.SERIES, Role.MULTIPLIER]
IMPOSSIBLE_ROLES = {"pie": [*CARTESIAN_ROLES, Role.RADIAL_TICK], "radar": CARTESIAN_ROLES}
# A core's cells: their pixels, their strength, and the attributes that the network gives them.
Core = tuple[Floats, Floats, Floats]


def find_words(kind: Kind | None, maps: Floats, attributes: Floats) -> tuple[Word, ...]:
    heat, word_of = maps[Heat.TEXT], partial(box_of, kind, maps)
    count, labels, boxes, _ = cv2.connectedComponentsWithStats((heat > 0.4).astype(np.uint8), connectivity=4)
    if count > MOST_LINES:
        return ()
    found: list[tuple[Word, Core]] = []
    for label in range(1, count):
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
    return with_whole_legend([word for word, (_, strength, _) in found if strength.sum() > 1.2], maps[Heat.KEY])


def with_whole_legend(words: list[Word], keys: Floats) -> tuple[Word, ...]:
    """In a row of names, one may look like a title or a note, and a hatched key like one more name."""
    names = [word for word in words if word.role == Role.LEGEND]

    def follows(word: Word, name: Word) -> bool:
        across, down = np.subtract(word.centre, name.centre) / name.height
        room = across - (word.width + name.width) / 2 / name.height
        return bool(0 < room < 2 * FARTHEST_KEY and abs(down) < 0.25 and abs(word.height / name.height - 1) < 0.2)

    def role_in_row(word: Word) -> Role:
        middle = word.centre + np.outer([-0.2, 0, 0.2], (word.width, 0))
        if word.role == Role.LEGEND and word.width < FARTHEST_KEY * word.height and sample(keys, middle).max() > 0.25:
            return Role.OTHER
        titled = word.role in (Role.X_TITLE, Role.TITLE, Role.OTHER) and any(follows(word, name) for name in names)
        return Role.LEGEND if titled else word.role

    return tuple(replace(word, role=role_in_row(word)) for word in words)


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


def box_of(kind: Kind | None, maps: Floats, pixels: Floats, strength: Floats, said: Floats) -> Word:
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
    anchor = point(np.average(anchors, axis=0, weights=trust))
    word = Word(
        text="",
        role=Role.OTHER,
        centre=point(middle + heading(angle) * (along.max() + along.min()) / 2),
        width=float(np.ptp(along)) + STRIDE + 2 * channels.CORE_MARGIN * height,
        height=height,
        angle=angle,
        anchor=anchor,
    )
    return replace(word, role=role_of(kind, maps, mean[: len(Role)], word))


def role_of(kind: Kind | None, maps: Floats, logits: Floats, word: Word) -> Role:
    """The likeliest role that this kind of chart has, in the light of what the line points at."""
    odds, (x, y) = logits.copy(), np.maximum(np.divide(word.anchor or word.centre, STRIDE), 4).astype(int)
    around = maps[:, y - 4 : y + 5, x - 4 : x + 5].max(axis=(1, 2), initial=0)
    for role, heat in (TARGETS | {Role.RIM: Heat.BODY} if kind == "pie" else TARGETS).items():
        # A value printed on a wedge points at the wedge too.
        odds[role] += TARGET_ODDS * around[heat] * (heat != Heat.BODY or logits.argmax() != Role.VALUE)
    odds[IMPOSSIBLE_ROLES.get(kind or "", [Role.RIM, Role.RADIAL_TICK])] = -np.inf
    # A row's first name before its key looks like a title or a tick label. The legend as a whole tells them apart.
    after = word.centre + np.outer(np.arange(word.width / 2, word.width / 2 + 3.5 * word.height), heading(word.angle))
    if (
        odds.argmax() in (Role.OTHER, Role.TITLE, Role.X_TITLE, Role.X_TICK)
        and sample(maps[Heat.KEY], after).max() > 0.3
    ):
        return Role.LEGEND
    return Role(int(odds.argmax()))
