"""The labelled ticks of one axis, whichever front end found them."""

from dataclasses import dataclass, field, replace

import numpy as np

from exchart.core.axes import Axis
from exchart.core.record import Floats, Point, point

# The weight in a fit of a label whose stroke or gridline was not found.
UNSEEN_TICK = 0.15
# Two ticks fit any scale, so a third is the first that can expose a misread label.
MIN_TICKS_TO_TRUST = 3
# Pixels. A mark this near to a tick has its value.
AT_TICK = 3


@dataclass(frozen=True, eq=False)
class AxisTicks:
    """The labelled ticks of one axis, in order of their places: pixels along `direction` from `origin`."""

    name: str
    origin: Point
    direction: Point
    places: Floats
    texts: tuple[str, ...]
    weights: Floats
    title: str = ""
    multiplier: str = ""
    # The axis as a person has set it, which its labels then have no say in.
    given: Axis | None = None
    # Another way to read each text, or nothing.
    second_texts: tuple[str, ...] = ()
    # Its labels could be the names of categories.
    nominal: bool = False
    # The chart's other numbers, which show how it writes a decimal point.
    beside: tuple[str, ...] = ()
    # The places of strokes without a label, of signs of a break, of gaps in its line, and of the plot's two ends.
    minor: Floats = field(default_factory=lambda: np.empty(0))
    breaks: Floats = field(default_factory=lambda: np.empty(0))
    gaps: Floats = field(default_factory=lambda: np.empty(0))
    span: tuple[float, float] = (0, 0)
    # The slope of the other axis's line. On a scan that is not square, one value lies along that slope.
    lean: float = 0
    # Its texts are the file's own, or were recognised in clean outlines.
    is_exact: bool = False
    # The places of the markers and vertices, and of both ends of all that is drawn. Empty where those are not known.
    marks: Floats = field(default_factory=lambda: np.empty(0))
    # The chart's words, which show its language.
    wording: str = ""

    @property
    def upright(self) -> bool:
        return self.name.endswith("y")

    @property
    def may_be_categories(self) -> bool:
        """Doses such as 0, 1, 5, 20 stand at even steps, and their marks gather at them."""
        steps = np.diff(self.places)
        if not self.nominal or not len(steps) or np.ptp(steps) > max(1.5, 0.03 * steps.mean()):
            return False
        inner = self.marks[(self.marks > self.places[0]) & (self.marks < self.places[-1])]
        off = abs(inner[:, None] - self.places).min(axis=1) / steps.mean()
        return not len(off) or bool((off < 0.1).mean() > 0.75 or (len(off) > 2 * len(steps) and off.max() < 0.43))

    def has_marks(self, low: float, high: float) -> bool:
        """Whether any lie between these places and clear of both, or may do so."""
        return not len(self.marks) or bool(((self.marks > low + AT_TICK) & (self.marks < high - AT_TICK)).any())

    def pixel(self, place: float) -> Point:
        return point(np.add(self.origin, np.multiply(self.direction, place)))

    def part(self, labels: slice) -> "AxisTicks":
        own = {name: getattr(self, name)[labels] for name in ("places", "texts", "weights", "second_texts")}
        between = (self.minor > own["places"][0]) & (self.minor < own["places"][-1])
        return replace(self, minor=self.minor[between], **own)
