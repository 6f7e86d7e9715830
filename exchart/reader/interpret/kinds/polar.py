"""Curves and points on polar axes, whose spokes are named by their angles."""

import math
import re
from dataclasses import replace
from itertools import product

import numpy as np

from exchart.core.axes import Polar
from exchart.core.chart import Chart
from exchart.core.compass import Angles, bearing
from exchart.core.record import heading, point
from exchart.reader.interpret.axes.radial import radial_axis
from exchart.reader.interpret.axes.slots import distinct
from exchart.reader.interpret.axes.tick_text import as_number
from exchart.reader.interpret.axes.webs import ON_SPOKE, Web, is_radial
from exchart.reader.interpret.captions import name_by_caption
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.kinds.lines import find_lines, line_through
from exchart.reader.interpret.kinds.marked_lines import through_markers
from exchart.reader.interpret.kinds.markers import find_markers
from exchart.reader.interpret.names import name_by_legend
from exchart.reader.interpret.plot import Plot
from exchart.reader.polylines import distances_to, ring
from exchart.reader.scene import Shape, Text

_COMPASS = {name: 45.0 * index for index, name in enumerate(("N", "NE", "E", "SE", "S", "SW", "W", "NW"))}


def polar_chart(plot: Plot, web: Web) -> Chart | None:
    """None where the spokes have names, or all that is drawn has its corners on them: that is a radar chart."""
    named = _angles(plot, web)
    grid = [one for one in plot.free if _is_ring(one, web) or _is_spoke(one, web) or one.box.holds(web.box.grown(2))]
    drawn = [one for one in plot.free if one not in grid and not plot.figure.scene.is_blank(one.style)]
    if named is None or all(_is_on_spokes(one, web) for one in drawn):
        return None
    angles, labels = named
    plot.claim((*labels, *grid))
    radii = [one.box.width / 2 for one in grid if _is_ring(one, web)]
    filled = [one for one in drawn if one.closed and one.style.fill and not one.symbol and one.size > 2 * plot.em]
    markers = find_markers(plot)
    lines = find_lines(plot, markers, rules=False)
    # A wedge of a rose has a corner at the centre, and is no curve.
    for shape in (one for one in filled if len(filled) < 7):
        outline = ring(shape.points)
        if not any(distances_to(outline, line.points).max() < ON_SPOKE for line in lines):
            lines.append(replace(line := line_through([outline], [shape]), look=line.look._replace(patch=shape.style)))
        plot.claim([shape])
    if not (traces := name_by_legend(plot, through_markers(lines, markers))):
        raise UnreadableError("no marks were found")
    name_by_caption(plot, traces)
    rings = distinct(np.array(radii), ON_SPOKE) if radii else np.empty(0)
    axis, miss = radial_axis(plot, web, rings, traces[0].points[:1])
    series = tuple(replace(one, kind="polar").series("polar", miss, plot.figure.scene.origin) for one in traces)
    return Chart(
        kind="polar",
        polar=Polar(centre=point(web.centre), radius=web.radius, radial=axis),
        angles=angles,
        series=series,
    )


def _angles(plot: Plot, web: Web) -> tuple[Angles, list[Text]] | None:
    """The naming that fits the labels round the rim, and those labels."""
    centre, found = point(web.centre), []
    rim = [one for one in plot.figure.texts if web.radius < math.dist(one.centre, centre) < web.radius + 4 * plot.em]
    for way in heading(web.angles):
        near = [
            one
            for one in rim
            if abs(np.subtract(one.centre, centre) @ (way[1], -way[0])) < plot.em
            and np.subtract(one.centre, centre) @ way > 0
        ]
        values = [(one, value) for one in near if (value := _angle_in(one.text)) is not None]
        found += [
            (point(web.centre + way), *own)
            for own in sorted(values, key=lambda own: -math.dist(own[0].centre, centre))[:1]
        ]
    for degrees, clockwise, (spoke, _, value) in product(
        (True, False), (False, True), found[:3] if len(found) > 2 else ()
    ):
        back = Angles(bearing(centre, spoke), degrees, clockwise).towards(centre, -value)
        angles = Angles(bearing(centre, back), degrees, clockwise)
        own = [(label, value) for spoke, label, value in found if angles.miss(centre, spoke, value) < 0.005]
        if len(own) > max(0.7 * len(found), 2):
            least = -angles.whole / 2 if min(value for _, value in own) < 0 else 0
            return replace(angles, least=least), [label for label, _ in own]
    return None


def _angle_in(text: str) -> float | None:
    number = as_number(re.sub(r" ?([°º∘o]|deg)$", "", text))
    return number.value if number else _COMPASS.get(text)


def _is_ring(shape: Shape, web: Web) -> bool:
    reaches = np.hypot(*(shape.points - web.centre).T)
    return len(reaches) > 11 and np.ptp(reaches) < ON_SPOKE and math.dist(shape.box.centre, web.centre) < ON_SPOKE


def _is_spoke(shape: Shape, web: Web) -> bool:
    """Or a tick on one."""
    if shape.closed or not is_radial(shape):
        return False
    (x, y), (dx, dy) = shape.points[0] - web.centre, shape.points[-1] - shape.points[0]
    return bool(abs(x * dy - y * dx) < ON_SPOKE * math.hypot(dx, dy)) or shape.size < 0.05 * web.radius


def _is_on_spokes(shape: Shape, web: Web) -> bool:
    own, ways = (np.array([shape.centre]) if shape.symbol else shape.vertices) - web.centre, heading(web.angles)
    return bool(abs(own[:, :1] * ways[:, 1] - own[:, 1:] * ways[:, 0]).min(axis=1).max() < ON_SPOKE)
