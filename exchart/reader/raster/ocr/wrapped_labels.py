"""Names that are wrapped over several lines, which stand side by side along their axis.

The network ties each line to a tick alone, and often to one that is not there. The spacing shows which belong together.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from exchart.core.record import Floats, Indices, heading, point
from exchart.core.words import Role, Word

# In heights of the text: the longest step between a label's lines, the least width of a name, and the most by which
# steps between labels differ.
LEADING, NAME_WIDTH, EVEN = 1.6, 2.5, 0.5
MOST_LINES = 4
# Radians. The lines of a label that is more level lie under each other, and share their tick.
SLANTED = 0.3


def with_wrapped_labels(words: list[Word]) -> list[Word]:
    """The lines of each name on a y axis, and of each slanted one on an x axis, point at one place."""
    for along, role in enumerate((Role.X_TICK, Role.Y_TICK)):
        lines = [one for one in words if one.role == role and (abs(one.angle) < SLANTED) == bool(along)]
        if len(lines) > 2 and max(line.width / line.height for line in lines) > NAME_WIDTH:
            tied = _tied(lines, along)
            words = [tied.get(word, word) for word in words]
    return words


def _tied(lines: list[Word], along: int) -> dict[Word, Word]:
    height = float(np.percentile([line.height for line in lines], 75))
    angle = float(np.median([line.angle for line in lines]))
    down = heading(angle + np.pi / 2)
    lines = sorted(lines, key=lambda line: float(line.centre @ down))
    steps = np.diff([line.centre @ down for line in lines]) / height
    apart = np.arange(len(lines))
    owners = min((apart, *_groupings(steps)), key=lambda one: _unevenness(lines, one, along) / height)
    if owners is apart or _unevenness(lines, owners, along) > EVEN * height:
        return {}
    anchors = np.array([line.anchor or line.centre for line in lines])
    return {
        line: replace(line, anchor=point(anchors[owners == owner].mean(axis=0)), height=max(line.height, height))
        for line, owner in zip(lines, owners, strict=True)
        if (owners == owner).sum() > 1
    }


def _groupings(steps: Floats) -> Iterator[Indices]:
    """Each line's label, where the lines up to some step apart are one. Two labels must stand clearly apart."""
    for longest in steps[(steps > 0.6) & (steps < LEADING)]:
        owners = np.cumsum([0, *(steps > longest)])
        clear = owners[-1] > 1 or steps.max() > 1.5 * LEADING
        if clear and steps.min() > 0.6 and np.bincount(owners).max() <= MOST_LINES:
            yield owners


def _unevenness(lines: list[Word], owners: Indices, along: int) -> float:
    """Pixels by which the steps between the labels differ. They may be set by their middles or by either end."""
    corners = np.array([line.corners()[:, along] for line in lines])
    ends = np.array([(corners[owners == one].min(), corners[owners == one].max()) for one in range(owners[-1] + 1)])
    middles = np.bincount(owners, corners.mean(axis=1)) / np.bincount(owners)
    # Lines that stand evenly by themselves are labels, so each joint must earn its place.
    joints = len(lines) - len(ends)
    return float(min(np.ptp(np.diff(places)) for places in (*ends.T, middles)) + (joints > 0) + 0.01 * joints)
