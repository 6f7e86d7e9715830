"""A radar chart's spokes, which run from one centre at even angles."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from exchart.core.record import Floats
from exchart.core.rects import Rect
from exchart.reader.interpret.axes.rows import is_number
from exchart.reader.interpret.axes.slots import distinct
from exchart.reader.interpret.figure import Figure
from exchart.reader.polylines import distances
from exchart.reader.scene import Shape, Text

# Pixels by which a corner may miss its spoke, or a ring its radius.
ON_SPOKE = 2.5


@dataclass(frozen=True)
class Web:
    centre: Floats
    radius: float
    # Of its spokes, clockwise from the top.
    angles: Floats
    # ggplot2 sets the numbers beside the web, each as high as the top of its ring. From the inside out.
    column: tuple[Text, ...] = ()

    @property
    def box(self) -> Rect:
        return Rect(*self.centre.tolist() * 2).grown(self.radius)


def find_webs(figure: Figure) -> list[Web]:
    em, ends = figure.scene.em, defaultdict(list)
    strokes = [one for one in figure.scene.shapes if not one.closed and one.size > 2 * em and not one.style.fill]
    for stroke in [one for one in strokes if len(one.points) <= 130][:3000]:
        legs = [stroke.points[[0, -1]]] if is_radial(stroke) else []
        legs += [] if legs else [stroke.points[index : index + 2] for index in range(len(stroke.points) - 1)]
        for first, last in (*legs, *(leg[::-1] for leg in legs)):
            ends[stroke.style.colour].append((*first, *last))
    webs: list[Web] = []
    for own in (np.array(own) for own in ends.values() if 6 <= len(own) < 1500):
        meeting = distances(own[:, :2], own[:, :2]) < 2 * ON_SPOKE
        for index in np.flatnonzero(meeting.sum(axis=1) >= 3).tolist():
            if all(math.dist(own[index, :2], web.centre) > em for web in webs) and (web := _web(own[meeting[index]])):
                webs.append(web)
    return [replace(web, column=_claim_column(figure, web)) for web in webs]


def _claim_column(figure: Figure, web: Web) -> tuple[Text, ...]:
    (x, y), em = web.centre.tolist(), figure.scene.em
    room = Rect(x - 1.5 * web.radius - 6 * em, y - 2 * web.radius, x - web.radius, y + 2 * web.radius)
    numbers = [text for text in figure.texts if is_number(text) and room.holds(text.box)]
    edge = max((text.box.right for text in numbers), default=0)
    column = sorted((text for text in numbers if edge - text.box.right < 0.5 * em), key=lambda text: -text.centre[1])
    if len(column) < 3 or not all(-0.5 * em < y - text.centre[1] < web.radius for text in column):
        return ()
    figure.claim(column)
    return tuple(column)


def is_radial(stroke: Shape) -> bool:
    """ggplot2 draws a straight spoke through many points."""
    legs = np.diff(stroke.points, axis=0)
    return bool(np.hypot(*legs.T).sum() < 1.001 * math.dist(stroke.points[0], stroke.points[-1]))


def _web(spokes: Floats) -> Web | None:
    centre = np.median(spokes[:, :2], axis=0)
    lengths = np.hypot(*(spokes[:, 2:] - centre).T)
    ways = spokes[abs(lengths - np.median(lengths)) < 0.03 * lengths, 2:] - centre
    angles = (
        distinct((np.arctan2(ways[:, 1], ways[:, 0]) + math.pi / 2 + 0.02) % math.tau, 0.02) - math.pi / 2 - 0.02
        if len(ways)
        else ways
    )
    if len(angles) < 3 or abs(np.diff(angles, append=angles[0] + math.tau) * len(angles) / math.tau - 1).max() > 0.06:
        return None
    return Web(centre, float(np.median(lengths)), angles)
