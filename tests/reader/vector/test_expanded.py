"""Strokes that are given as filled outlines."""

import numpy as np
import pytest

from exchart.core.styles import Style
from exchart.reader.polylines import distances_to
from exchart.reader.scene import BLACK, Shape
from exchart.reader.vector.expanded import centrelines

ZIGZAG = np.column_stack([np.arange(9) * 14.0, [100, 104, 98, 20, 102, 99, 180, 101, 100]])


def side_of(line, reach):
    """With true corners on the inside of each bend, and round ones on the outside."""
    ways = np.arctan2(*np.diff(line, axis=0).T[::-1]) + np.pi / 2
    points = [line[0] + reach * np.array([np.cos(ways[0]), np.sin(ways[0])])]
    for vertex, first, last in zip(line[1:-1], ways, ways[1:], strict=False):
        inner = last > first
        angles = np.array([(first + last) / 2]) if inner else np.linspace(first, last, 7)
        far = reach / np.cos((last - first) / 2) if inner else reach
        points += list(vertex + far * np.column_stack([np.cos(angles), np.sin(angles)]))
    return [*points, line[-1] + reach * np.array([np.cos(ways[-1]), np.sin(ways[-1])])]


@pytest.mark.parametrize("way", [1, -1])
def test_a_sharp_peak_keeps_its_height_to_within_the_width_of_its_line(way):
    line = ZIGZAG * (1, way)
    outline = np.vstack([side_of(line, 2), -np.array(side_of(-line[::-1], 2))])
    [stroke] = centrelines(Shape.through(outline, Style(BLACK), closed=True), 16)
    assert distances_to(stroke.points, line[1:-1]).max() < 3
