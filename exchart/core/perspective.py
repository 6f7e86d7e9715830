"""A flat sheet as a camera sees it from the side."""

import numpy as np
from numpy.typing import ArrayLike

from exchart.core.record import Floats, Move, Point

# A homography, row by row.
View = tuple[tuple[float, float, float], tuple[float, float, float], tuple[float, float, float]]
# Beyond the horizon nothing is seen, and what lies at it is taken to be this much nearer.
_HORIZON = 1e-9


class Perspective(Move):
    """A move that keeps straight lines straight, but not parallel. Its `matrix` is what it does near one pixel."""

    def __init__(self, homography: ArrayLike, near: Point) -> None:
        self.homography, self.near = np.asarray(homography, float), near
        own, *steps = self.many(np.add(near, [(0, 0), (1, 0), (0, 1)]))
        linear = np.transpose(steps - own)
        super().__init__(np.column_stack([linear, own - linear @ near]))

    def many(self, points: ArrayLike) -> Floats:
        moved = np.asarray(points, float) @ self.homography[:, :2].T + self.homography[:, 2]
        return np.asarray(moved[..., :2] / moved[..., 2:].clip(_HORIZON))

    def then(self, other: Move) -> "Perspective":
        return Perspective(homography_of(other) @ self.homography, self.near)

    @property
    def inverse(self) -> "Perspective":
        return Perspective(np.linalg.inv(self.homography), self(self.near))


def homography_of(move: Move) -> Floats:
    return move.homography if isinstance(move, Perspective) else np.vstack([move.matrix, [0, 0, 1]])


def view_after(view: View | None, move: Move) -> View | None:
    """The way from the moved picture to the flat sheet, if there is any perspective."""
    if view is None and not isinstance(move, Perspective):
        return None
    first, second, third = map(tuple, ((view or np.eye(3)) @ homography_of(move.inverse)).tolist())
    return first, second, third


def flat(view: View, pixel: Point) -> Point:
    x, y, depth = (a * pixel[0] + b * pixel[1] + c for a, b, c in view)
    return x / max(depth, _HORIZON), y / max(depth, _HORIZON)


def pictured(view: View, place: Point) -> Point:
    """The inverse of `flat`."""
    return flat(np.linalg.inv(view).tolist(), place)
