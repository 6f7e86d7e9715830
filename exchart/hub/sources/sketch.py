"""What a renderer drew, in the picture's pixels and in the same terms for every renderer."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from exchart.core.axes import Axis, Polar
from exchart.core.record import Floats, Point
from exchart.hub.sources.skipping import UnusableSourceError


@dataclass(frozen=True)
class Look:
    colour: str
    # Whatever else can tell series apart: a hatch, dashes, a marker's shape, opacity.
    traits: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Key:
    look: Look
    text: str


@dataclass(frozen=True)
class Label:
    text: str
    at: Point


@dataclass(frozen=True)
class Bar:
    look: Look
    top_left: Point
    bottom_right: Point


@dataclass(frozen=True)
class Run:
    """A line's vertices, or markers that look alike."""

    look: Look
    points: Floats


@dataclass(frozen=True)
class Wedge:
    look: Look
    apex: Point
    radius: float
    # Clockwise on the screen from three o'clock, the first the smaller.
    first: float
    last: float


@dataclass(frozen=True)
class DrawnAxis:
    """An axis in the renderer's own units, which its labels need not share. It has the ticks whose labels show."""

    axis: Axis
    # Printed once at the axis's end, such as `1e6`.
    multiplier: str = ""
    # From the renderer's units to days since 1970, where they stand for dates.
    to_days: Callable[[Floats], Floats] | None = None
    # Whether each label makes sense alone, which the `12:00` or `Tue 05` of an automatic date axis does not.
    whole_labels: bool = True


@dataclass
class Sketch:
    title: str = ""
    x: DrawnAxis | None = None
    # Also a radar's radial axis.
    y: DrawnAxis | None = None
    polar: Polar | None = None
    horizontal: bool = False
    bars: list[Bar] = field(default_factory=list)
    lines: list[Run] = field(default_factory=list)
    markers: list[Run] = field(default_factory=list)
    wedges: list[Wedge] = field(default_factory=list)
    keys: list[Key] = field(default_factory=list)
    # The top left and bottom right corners of each.
    legends: list[tuple[Point, Point]] = field(default_factory=list)
    # The text that stands among the marks, and that at the ends of a radar's spokes.
    labels: list[Label] = field(default_factory=list)
    spokes: list[Label] = field(default_factory=list)

    @property
    def looks(self) -> list[Look]:
        """Those of the marks, each once."""
        marks: list[Bar | Wedge | Run] = [*self.bars, *self.wedges, *self.lines, *self.markers]
        return list(dict.fromkeys(mark.look for mark in marks))


def one_line(text: str) -> str:
    return " ".join(text.split())


def key_of(look: Look, keys: Iterable[Key]) -> Key | None:
    """The one legend key that looks most like this."""
    alike = {key: len(key.look.traits & look.traits) for key in keys if key.look.colour == look.colour}
    best = [key for key, shared in alike.items() if shared == max(alike.values())]
    return best[0] if len({key.text for key in best}) == 1 else None


def series_names(looks: Iterable[Look], keys: list[Key]) -> dict[Look, str]:
    """The name that the legend gives each look, in the legend's order."""
    found = {look: key_of(look, keys) for look in looks}
    named = sorted(((look, key) for look, key in found.items() if key), key=lambda pair: keys.index(pair[1]))
    names = {look: one_line(key.text) for look, key in named}
    if len(found) == 1:
        return names or dict.fromkeys(found, "")
    if len(set(filter(None, names.values()))) < len(found):
        raise UnusableSourceError("no legend tells its series apart; give each its own look and legend entry")
    return names
