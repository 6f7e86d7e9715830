"""What every saved record shares: it is frozen, and its pixel positions move together."""

import math
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import BaseModel, ConfigDict, ValidationError

# Pixels from the top left corner of the upright image, so the first pixel's centre is (0.5, 0.5).
Point = tuple[float, float]
Floats = NDArray[np.floating]
Indices = NDArray[np.intp]
# An upright RGB picture: height x width x 3.
Pixels = NDArray[np.uint8]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed."""
        return self.model_copy(update=changes)


def first_fault(error: ValidationError) -> str:
    """The field and what is wrong with it, as a sentence."""
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc']))}: {first['msg']}."


def point(xy: ArrayLike) -> Point:
    x, y = np.asarray(xy, float)
    return float(x), float(y)


def heading(angles: ArrayLike) -> Floats:
    """Unit vectors; angles run clockwise on the screen from three o'clock."""
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


class Move:
    """A turn, a uniform zoom and a shift of the picture, as a 2 x 3 matrix."""

    def __init__(self, matrix: ArrayLike) -> None:
        self.matrix = np.asarray(matrix, float)
        (a, b, _), (c, d, _) = self.matrix.tolist()
        self.zoom, self.turn = math.sqrt(abs(a * d - b * c)), math.atan2(c, a)

    @classmethod
    def of(cls, zoom: float = 1, turn: float = 0, source: ArrayLike = (0, 0), target: ArrayLike = (0, 0)) -> Self:
        """Zoom and turn (radians, clockwise on the screen) about `source`, which lands on `target`."""
        linear = zoom * np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
        return cls(np.column_stack([linear, np.asarray(target) - linear @ np.asarray(source)]))

    def __call__(self, xy: ArrayLike) -> Point:
        return point(self.many(xy))

    def many(self, points: ArrayLike) -> Floats:
        return np.asarray(points, float) @ self.matrix[:, :2].T + self.matrix[:, 2]

    def maybe(self, xy: Point | None) -> Point | None:
        return None if xy is None else self(xy)

    def then(self, other: "Move") -> "Move":
        return Move(other.matrix @ np.vstack([self.matrix, [0, 0, 1]]))

    @cached_property
    def inverse(self) -> "Move":
        return Move(np.linalg.inv(np.vstack([self.matrix, [0, 0, 1]]))[:2])
