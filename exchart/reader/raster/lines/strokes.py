"""A line's stroke, measured on the full-size picture: where its middle is, and how it is drawn."""

from collections.abc import Sequence

import numpy as np

from exchart.core.record import Floats, Indices
from exchart.core.words import Role, Word
from exchart.reader.raster.legend import Key
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import runs_of

# Pixels across a stroke, from ground to ground.
ACROSS = np.linspace(-4.5, 4.5, 19)
# Pixels between the samples along a stroke, and the length at which a dash is as good as a solid line.
PACE, LONGEST_DASH = 0.5, 16
# RGB levels by which a stroke differs from its ground.
FAINTEST = 25
# Pixels across a stroke whose ridge may leave its middle.
THICK = 6


def evenly(line: Floats, pace: float) -> Floats:
    """Points at equal distances along a polyline, from end to end."""
    along = np.append(0, np.cumsum(np.linalg.norm(np.diff(line, axis=0), axis=1)))
    places = np.linspace(0, along[-1], 2 + int(along[-1] / pace))
    return np.column_stack([np.interp(places, along, line[:, way]) for way in (0, 1)])


def normals_of(points: Floats, reach: int = 2) -> Floats:
    padded = np.pad(points, ((reach, reach), (0, 0)), "edge")
    ways = padded[2 * reach :] - padded[: -2 * reach]
    return np.asarray(ways[:, ::-1] * [-1, 1] / (np.linalg.norm(ways, axis=1, keepdims=True) + 1e-9))


def bend(come: Floats | Indices, go: Floats | Indices) -> float:
    """The turn in radians from one stretch into another. Each is given from the end that faces the other."""
    (x, y), (dx, dy) = come[0] - come[-1], go[-1] - go[0]
    return abs(float(np.arctan2(x * dy - y * dx, x * dx + y * dy)))


def sections(layout: Layout, points: Floats, normals: Floats) -> Floats:
    """Points x `ACROSS`: how far the picture differs from the ground beside the line."""
    colours = layout.colours(points[:, None] + normals[:, None] * ACROSS[:, None])
    ground = np.median(colours[:, [0, -1]].reshape(-1, 3), axis=0)
    return np.asarray(np.linalg.norm(colours - ground, axis=2) / np.sqrt(3))


def offsets(layout: Layout, points: Floats, normals: Floats) -> Floats:
    """How far along its normal the stroke's middle lies from each point. NaN where it is not alone and whole."""
    ink = sections(layout, points, normals)
    peak = ink.max(axis=1, keepdims=True)
    # A pale gridline beside the stroke weighs nothing.
    weights = (ink - 0.25 * peak).clip(0)
    mass = weights.sum(axis=1)
    shifts = weights @ ACROSS / (mass + 1e-9)
    clean = (peak[:, 0] > FAINTEST) & ~weights[:, [0, -1]].any(axis=1) & (abs(shifts) < 1.5)
    usual = np.median(mass[clean]) if clean.any() else 0
    return np.where(clean & (abs(mass - usual) < 0.3 * usual), shifts, np.nan)


def style_of(layout: Layout, stretches: Sequence[Floats]) -> Floats:
    """How dark, wide and broken a stroke is along these polylines, in units in which 1 is a slight difference."""
    lines = [evenly(stretch, PACE) for stretch in stretches]
    ink = sections(layout, np.vstack(lines), np.vstack([normals_of(line, 6) for line in lines]))
    middle = ink[:, abs(ACROSS) <= 2].max(axis=1)
    dark = max(float(np.percentile(middle, 80)), 1)
    drawn = middle > 0.55 * dark
    width = np.median(ink[drawn].sum(axis=1)) / dark if drawn.any() else 1
    parts = np.split(drawn, np.cumsum([len(line) for line in lines[:-1]], dtype=int))
    # The first and last dashes of a stretch may be cut short.
    dashes = np.concatenate([np.diff(runs[: max(len(runs) - 1, 1)])[:, 0] for runs in map(runs_of, parts)]) * PACE
    lengths = np.percentile(dashes, [25, 80]) if len(dashes) and drawn.mean() < 0.94 else np.full(2, LONGEST_DASH)
    lengths = np.log(lengths.clip(1.5, LONGEST_DASH))
    return np.array([np.log(dark) / 0.2, np.log(width) / 0.25, drawn.mean() / 0.15, *(lengths / 0.4)])


def has_ink(layout: Layout, line: Floats, like: Floats) -> bool:
    """Whether a stroke as dark as that along `like` runs along a polyline, with no gap wider than between dashes."""
    own, known = (
        sections(layout, dense, normals_of(dense)).max(axis=1) for dense in (evenly(line, 1), evenly(like, 1))
    )
    blank = own < max(0.6 * float(np.percentile(known, 80)), FAINTEST)
    return bool(np.diff(runs_of(blank)).max(initial=0) < LONGEST_DASH / 2)


def widest_gap(layout: Layout, line: Floats) -> float:
    """Of those between the dashes along a polyline, in pixels. 0 where it is solid."""
    dense = evenly(line, 1)
    ink = sections(layout, dense, normals_of(dense))[:, abs(ACROSS) <= 2].max(axis=1)
    gaps = np.diff(runs_of(ink < 0.55 * np.percentile(ink, 80)))
    return float(np.percentile(gaps, 75)) if len(gaps) > 3 else 0


def swells(layout: Layout, line: Floats) -> bool:
    """Whether a thick stroke is in places much thicker still, as it is at markers."""
    dense = evenly(line, 2)
    ink = sections(layout, dense, 3 * normals_of(dense, 6))
    own = np.cumprod((ink > 0.5 * np.median(ink[:, len(ACROSS) // 2]))[:, [range(9, 19), range(9, -1, -1)]], axis=2)
    widths = 3 * (ACROSS[1] - ACROSS[0]) * (own.sum(axis=(1, 2)) - 1)
    usual, wide = np.percentile(widths, [40, 88])
    return bool(THICK <= usual < 3 * THICK and wide > 1.7 * usual)


def key_style(layout: Layout, key: Key, words: Sequence[Word]) -> Floats:
    """The style of the piece of line in a legend's key, which stops short of its name."""
    x, y = key.at
    names = [word for word in words if word.role == Role.LEGEND and abs(word.centre[1] - y) < key.size]
    reach = min((abs(word.centre[0] - x) - word.width / 2 for word in names), default=2 * key.size) - 0.2 * key.size
    line = evenly(np.array([[x - reach, y], [x + reach, y]]), PACE)
    ink = sections(layout, line, normals_of(line))[:, abs(ACROSS) <= 2].max(axis=1)
    drawn = np.flatnonzero(ink >= 0.55 * np.percentile(ink, 80))
    return style_of(layout, [line[drawn[[0, -1]]]])
