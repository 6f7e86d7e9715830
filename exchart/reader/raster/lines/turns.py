"""Curves that turn back: pieces that run from left to right, joined at their ends."""

import math
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats
from exchart.reader.raster.lines.strokes import bend, evenly

# Pixels between the ends of two pieces of one curve, and over which a piece shows its heading.
JOINT, HEADING = 16, 12
# The same for ends that head for each other.
FAR_JOINT = 45
# Radians. Curves that fan out from one point meet at a sharper bend than this, and a curve that turns at a softer one.
SOFT = 1.9
# Pixels within which two pieces run along each other.
SHARED = 4


def joined_at_turns(pieces: list[Floats], alike: NDArray[np.bool_], count: int) -> list[Floats]:
    """`alike` says which pairs of pieces look the same. `count` is how many curves there are known to be, or 0.

    Pieces are one curve where they turn softly or close a loop. A picture does not show which way a curve was drawn, so
    it starts at its lower left end.
    """
    joints = []
    for i, j in combinations(range(len(pieces)), 2) if len(pieces) > count else ():
        ways = [(pieces[i][::way], pieces[j][::other]) for way, other in product((1, -1), repeat=2)]
        ways = [(up_to(come, go[0]), go) for come, go in ways if alike[i, j]]
        gaps = [math.dist(come[-1], go[0]) for come, go in ways]
        for (come, go), gap in zip(ways, gaps, strict=True):
            # Where a third curve ends too, they all fan out from one point.
            ends = [piece[end] for k, piece in enumerate(pieces) if k not in (i, j) for end in (0, -1)]
            across = np.array([come[-1], go[0]])
            in_line = JOINT < gap < FAR_JOINT and bend_at(come, across) + bend_at(across, go) < SOFT / 2
            if not (gap <= JOINT or in_line) or any(math.dist(end, go[0]) < JOINT for end in ends):
                continue
            turn, closed = bend_at(come, go), sorted(gaps)[1] < SHARED
            if turn < SOFT or closed or (gap < SHARED and 0 < count < len(pieces)):
                joints.append((turn, i, j, np.vstack([come, go])))
    if not joints:
        return [piece[::-1] if (piece[-1] - piece[0]) @ [1, -1] < 0 and turns(piece) else piece for piece in pieces]
    _, i, j, whole = min(joints, key=lambda joint: joint[0])
    rest = [index for index in range(len(pieces)) if index != j]
    return joined_at_turns([whole if index == i else pieces[index] for index in rest], alike[rest][:, rest], count)


def up_to(line: Floats, start: Floats) -> Floats:
    """Without the upright stretch at its end that the next piece, which begins at `start`, has too."""
    beyond = int((abs(line[::-1, 0] - line[-1, 0]) > SHARED).argmax())
    apart = np.linalg.norm(line[len(line) - beyond - 1 :] - start, axis=1)
    return line[: len(line) - beyond + int(apart.argmin())] if apart.min() < SHARED else line


def bend_at(come: Floats, go: Floats) -> float:
    """The turn in radians from the end of one polyline into the start of another."""
    return bend(evenly(come, 1)[::-1][:HEADING], evenly(go, 1)[:HEADING])


def turns(line: Floats) -> bool:
    return bool(abs(np.diff(line[:, 0])).sum() > np.ptp(line[:, 0]) + SHARED or line[-1, 0] < line[0, 0])
