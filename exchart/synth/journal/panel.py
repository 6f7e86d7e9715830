"""A panel while it is drawn: its frame, the looks of its series, and where its ink is."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from exchart.core.chart import Chart, ErrorBar, Series
from exchart.core.record import Floats, Point, point
from exchart.synth.chance import often, pick
from exchart.synth.drawing import NO_GROUP
from exchart.synth.journal.frame import JournalFrame
from exchart.synth.journal.looks import Look
from exchart.synth.mpl.canvas import Canvas, Paint
from exchart.synth.vocabulary import Vocabulary

Sample = Literal["marker", "line", "both", "area", "box"]
# Pixels by which an error bar must stand out of its mark to be seen.
SHORTEST_WHISKER = 2


@dataclass
class Panel:
    canvas: Canvas
    rng: Generator
    frame: JournalFrame
    looks: list[Look]
    words: Vocabulary
    # Points all over the ink, which notes and the legend keep clear of.
    ink: list[Floats] = field(default_factory=list)
    # What the legend shows of each series, where that is not as its genre says.
    samples: list[Sample] = field(default_factory=list)
    # Each radius in a legend of bubbles, with its size.
    sizes: tuple[tuple[float, float], ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return self.frame.data.names

    def chart_of(self, series: list[Series]) -> Chart:
        """The last series belongs to a second axis."""
        frame, data = self.frame, self.frame.data
        return Chart(
            kind=data.kind,
            x=frame.x,
            y=frame.y,
            y2=frame.y2,
            horizontal=data.horizontal,
            categories=data.categories,
            series=(*series[:-1], series[-1].but(on_second_axis=frame.y2 is not None)),
            sizes=self.sizes,
        )

    def stroke(self, points: ArrayLike, paint: Paint) -> None:
        path = np.asarray(points, float)
        self.canvas.line(path, paint)
        self.cover(path)

    def cover(self, path: Floats) -> None:
        self.ink.append(np.linspace(path[:-1], path[1:], 14 if len(path) < 30 else 3).reshape(-1, 2))

    def free_place(self, width: float, height: float) -> Point | None:
        """The top left of a box in the plot that hides nothing, which is then taken. Corners are tried first."""
        plot, pad = self.frame.plot, 0.6 * self.frame.size
        spare = np.array([plot.width - width, plot.height - height]) - 2 * pad
        shares = np.vstack([self.rng.permutation([[0, 0], [1, 0], [1, 0], [1, 1], [0, 1]]), self.rng.random((25, 2))])
        ink = np.vstack([np.empty((0, 2)), *self.ink])
        for at in (plot.left + pad, plot.top + pad) + shares * spare if spare.min() > 0 else ():
            if not ((ink > at - pad) & (ink < np.add(at, (width, height)) + pad)).all(axis=1).any():
                self.ink.append(at + np.mgrid[0:width:8, 0:height:8].reshape(2, -1).T)
                return point(at)
        return None

    def covering_place(self, width: float, height: float) -> Point | None:
        """The top left of a box in a corner of the plot, whatever it hides, unless that is much of the plot."""
        plot = self.frame.plot
        spare = np.array([plot.width - width, plot.height - height]) - self.frame.size
        if spare.min() < 0 or width * height > 0.2 * plot.width * plot.height:
            return None
        return point(plot.corners[0] + self.frame.size / 2 + spare * self.rng.integers(2, size=2))


class Whiskers:
    """A chart's error bars, which all have one style."""

    def __init__(self, panel: Panel, cap: float, wide: bool = False) -> None:
        rng, style = panel.rng, panel.canvas.style
        self.panel, self.cap = panel, cap * rng.uniform(0.35, 1) * often(rng, 0.72)
        self.cap *= pick(rng, [1, rng.uniform(1, 3)], [1, 0.25 * wide])
        self.width, self.tinted = style.line_width * rng.uniform(0.45, 1.1), often(rng, 0.7)
        self.colour = pick(rng, [style.ink, (0.55, 0.55, 0.55)], [5, 1])

    def draw(self, start: Floats, ends: list[Floats | None], paint: Paint, hidden: float = 0) -> ErrorBar | None:
        """To the low end and the high one. What lies within `hidden` pixels of the start is under the mark."""
        pen = Paint(None, paint.edge if self.tinted else self.colour, self.width, dashes=paint.dashes)
        seen: list[Point | None] = []
        for end in ends:
            length = 0 if end is None else float(np.linalg.norm(end - start))
            seen.append(point(end) if end is not None and length > hidden + SHORTEST_WHISKER else None)
            if end is None or not length:
                continue
            across = (end - start)[::-1] / length * self.cap
            self.panel.stroke([start, end], pen)
            if self.cap:
                self.panel.canvas.line([end - across, end + across], Paint(None, pen.edge, pen.width))
            if seen[-1]:
                self.panel.canvas.note("whisker", NO_GROUP, [start, end])
        return ErrorBar(low=seen[0], high=seen[1]) if any(seen) else None
