"""A radar chart's web: found by the network, then measured on the picture's own thin lines."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from exchart.core.record import Floats, heading
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.doubts import UnreadableError
from exchart.reader.interpret.labels import Label
from exchart.reader.polylines import distances
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import crests, peaks, sample

SPOKE_COUNTS = range(3, 25)
# Grey levels at which a thin line counts in full, so that a faint grid weighs as much as the data drawn over it.
FULL_LINE = 20


@dataclass(frozen=True)
class Web:
    centre: Floats
    # The spokes' ends, clockwise from the top.
    spokes: Floats
    # The radii of the rings that can be seen.
    rings: Floats


def find_web(layout: Layout, labels: list[Label], count: int) -> Web:
    """`count` is the number of spokes that a template expects, or 0."""
    given = layout.frame and layout.frame.polar
    if given and len(given.spokes) > 2:
        return Web(np.array(given.centre), np.array(given.spokes), np.empty(0))
    centre, arm, count = rough_web(layout, labels, count)
    grey = cv2.cvtColor(layout.picture, cv2.COLOR_RGB2GRAY)
    thin = np.minimum(cv2.absdiff(grey, cv2.medianBlur(grey, 5)), FULL_LINE).astype(np.float32)
    thin = np.asarray(cv2.GaussianBlur(thin, (0, 0), 0.8), np.float32)
    radius, phase = abs(arm), float(np.angle(arm))
    # A picture that is level to within the network's precision is level.
    phase -= (
        lean
        if abs(lean := (phase + math.pi / 2 / count / 2) % (math.pi / 2 / count) - math.pi / 2 / count / 2) < 0.02
        else 0
    )
    angles = phase + np.arange(count) * math.tau / count
    centre = np.array(given.centre) if given else symmetric_centre(thin, centre, radius, angles)
    first = int(abs(np.angle(np.exp(1j * (angles + math.pi / 2))) - 0.01).argmin())
    return Web(centre, centre + radius * heading(np.roll(angles, -first)), ring_radii(thin, centre, radius, angles))


def rough_web(layout: Layout, labels: list[Label], count: int) -> tuple[Floats, complex, int]:
    """The regular polygon that best fits the spokes' ends and labels: its centre, one arm, and its corners' count."""
    ends, heights = peaks(layout.heat[Heat.SPOKE], 0.06)
    if not len(ends):
        raise UnreadableError("the radar's spokes were not found")
    anchors = np.array([label.anchor for label in labels]).reshape(-1, 2)
    centres = [*peaks(layout.heat[Heat.CENTRE], 0.05)[0][:2], ends[heights > 0.4 * heights[0]].mean(axis=0)]

    def merit(polygon: Floats) -> float:
        reach = 0.25 * math.dist(polygon[0], polygon[1]) + 1
        seen = (heights * np.exp(-((distances(polygon, ends) / 5) ** 2))).max(axis=1).sum()
        named = np.exp(-((distances(polygon, anchors) / reach) ** 2)).max(axis=1, initial=0).sum()
        central = sample(layout.heat[Heat.CENTRE], polygon.mean(axis=0))
        return float(
            seen + named + central - 0.45 * len(polygon) + (len(polygon) == count) * (1 + (count == len(labels)))
        )

    counts = {*(n for n in SPOKE_COUNTS if n <= 2 * max(len(labels), len(ends)) + 1), max(count, 3)}
    polygons = [
        centre + math.dist(end, centre) * heading(math.atan2(*(end - centre)[::-1]) + np.arange(n) * math.tau / n)
        for centre in centres
        for end in ends[:3]
        for n in counts
    ]
    polygon = max(polygons, key=merit)
    # In complex numbers a regular polygon is centre + arm * root ** k, which is linear in both.
    found = pair_up(distances(polygon, ends), 7)
    roots = np.exp(1j * math.tau * np.arange(len(polygon)) / len(polygon))
    weights = np.array([*heights[list(found.values())], 0.7])
    system = np.column_stack([np.ones(len(weights)), [*roots[list(found)], 0]]) * weights[:, None]
    middle, arm = np.linalg.lstsq(
        system, np.vstack([ends[list(found.values())], polygon.mean(axis=0)]) @ [1, 1j] * weights
    )[0]
    if abs(arm) < 20:
        raise UnreadableError("the radar's spokes were not found")
    return np.array([middle.real, middle.imag]), complex(arm), len(polygon)


def symmetric_centre(thin: Floats, centre: Floats, radius: float, angles: Floats) -> Floats:
    """The place nearby about which the sectors' lines are most alike."""
    radii, within = (
        np.arange(0.15 * radius, 1.03 * radius, 1.5),
        np.linspace(0, angles[1] - angles[0], 8, endpoint=False),
    )
    sectors = (heading(angles[:, None] + within)[..., None, :] * radii[:, None]).astype(np.float32)

    def likeness(at: Floats) -> float:
        lines = sample(thin, sectors + at.astype(np.float32), stride=1)
        return float((np.square(lines.sum(axis=0)) - np.square(lines).sum(axis=0)).sum())

    for step, reach in ((1, 3), (0.5, 1), (0.25, 1), (0.12, 1)):
        offsets = sorted(
            ((x, y) for x in range(-reach, reach + 1) for y in range(-reach, reach + 1)), key=np.linalg.norm
        )
        centre = max(centre + step * np.array(offsets), key=likeness)
    return centre


def ring_radii(thin: Floats, centre: Floats, radius: float, angles: Floats) -> Floats:
    """Where the rings cross the spokes, whether they are circles or polygons."""
    step, half = 0.5, (angles[1] - angles[0]) / 2
    radii, within = np.arange(0, 1.1 * radius, step), np.linspace(0.2, 1.8, 12) * half
    profiles = []
    for reach in (np.ones_like(within), math.cos(half) / np.cos(within - half)):
        rays = (heading(angles[:, None] + within) * reach[:, None]).reshape(-1, 2)
        lines = sample(thin, centre + rays[:, None] * radii[:, None], stride=1)
        profiles.append(np.percentile(lines, 35, axis=0))
    profile = max(profiles, key=lambda one: float(np.square(one[len(one) // 4 :]).sum()))
    return crests(profile, max(0.8, 0.3 * float(profile[len(profile) // 4 :].max())))[0] * step
