"""How a shape is painted."""

from typing import NamedTuple

# Red, green, blue and opacity, each from 0 to 255.
Colour = tuple[int, int, int, int]


class Style(NamedTuple):
    fill: Colour | None = None
    stroke: Colour | None = None
    # Of the stroke, and of its dashes and gaps in turn.
    width: float = 0
    dashes: tuple[float, ...] = ()
    # A hatch's name, which is the same for hatches that look alike.
    pattern: str = ""
    # In a picture colours are only measured, so its front end gives the shapes that look alike one name.
    appearance: str = ""

    @property
    def colour(self) -> Colour:
        """The one that a reader would name: the fill's, unless that is only the paper inside an outline."""
        return self.stroke if self.stroke and (not self.fill or is_white(self.fill)) else self.fill or (0, 0, 0, 0)

    def scaled(self, zoom: float) -> "Style":
        return self._replace(width=self.width * zoom, dashes=tuple(length * zoom for length in self.dashes))


def is_white(colour: Colour | None) -> bool:
    return colour is not None and min(colour[:3]) > 250


def colour_gap(one: Colour | None, other: Colour | None) -> int:
    """The largest difference of a channel, whatever the opacities. No paint counts as white."""
    first, second = one or (255, 255, 255), other or (255, 255, 255)
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]), abs(first[2] - second[2]))
