"""An axis as the full-size picture draws it: its line, and the strokes and gridlines of its ticks."""

from dataclasses import dataclass

import cv2
import numpy as np

from exchart.core.record import Floats
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import crests, summit

# Pixels from where the network puts an axis within which its line lies, and the step in which it is looked for.
REACH, STEP = 5, 0.5
# The line is found in so many stretches, each of this many samples, so that ticks and marks on it do not count.
STRETCHES, SAMPLES = 20, 9
# Levels of grey by which a line or a stroke stands out.
FAINTEST = 6
# Pixels. A line that strays less from end to end is level.
LEAST_DRIFT = 0.7


@dataclass(frozen=True)
class Spine:
    """The outer edge of an axis's line: `level` across it at the middle of the plot, and its slope."""

    along: int
    # 1 where the plot lies at greater pixels than the line, else -1.
    inward: int
    level: float
    slope: float = 0
    drawn: bool = False


def span_of(layout: Layout, along: int) -> tuple[float, float]:
    return layout.plot[along], layout.plot[along + 2]


def greys(layout: Layout, spine: Spine, places: Floats, depths: Floats) -> Floats:
    """Depths into the plot x places along the line."""
    across = (
        spine.level + spine.slope * (places - np.mean(span_of(layout, spine.along))) + spine.inward * depths[:, None]
    )
    pixels = np.dstack([np.broadcast_to(places, across.shape), across][:: -1 if spine.along else 1])
    return np.asarray(layout.colours(pixels) @ np.full(3, 1 / 3, np.float32))


def spine_of(layout: Layout, along: int, level: float, inward: int) -> Spine:
    rough, (low, high) = Spine(along, inward, level), span_of(layout, along)
    places, depths = np.linspace(low, high, STRETCHES * SAMPLES), np.arange(-REACH, REACH + STEP, STEP)
    profiles = np.median(greys(layout, rough, places, depths).reshape(-1, STRETCHES, SAMPLES), axis=2)
    slopes, stretches = np.pad(abs(profiles[2:] - profiles[:-2]), ((1, 1), (0, 0))), np.arange(STRETCHES)
    steep = (slopes[:-1] >= slopes[1:]) & (slopes[:-1] > np.maximum(FAINTEST, 0.5 * slopes.max(axis=0)))
    outermost, seen = steep.argmax(axis=0), steep.any(axis=0)
    edges = depths[outermost] + STEP * summit(*(slopes[outermost + step, stretches] for step in (-1, 0, 1)))
    if seen.mean() < 0.6 or low == high:
        return rough
    at, edges = places.reshape(STRETCHES, -1).mean(axis=1)[seen] - (low + high) / 2, edges[seen]
    first, second = np.triu_indices(len(at), 1)
    misses = edges - at * np.median((edges[second] - edges[first]) / (at[second] - at[first]))
    straight = abs(misses - np.median(misses)) < 0.6
    if straight.sum() < 0.6 * STRETCHES:
        return rough
    at, edges = at[straight], edges[straight]
    slope, depth = np.polyfit(at, edges, 1)
    # A line that leans does so in both halves. One that thickens where bars stand on it only steps.
    halves = (np.polyfit(at[half], edges[half], 1)[0] for half in np.array_split(np.arange(len(at)), 2))
    leans = abs(slope) * (high - low) > LEAST_DRIFT and all(0.4 < half / slope < 1.6 for half in halves)
    return Spine(along, inward, level + inward * depth, inward * slope * leans, True)


def rows_of_strokes(layout: Layout, spine: Spine) -> list[tuple[Floats, Floats]]:
    """The places and strengths of the strokes outside the line, of those inside it, and of the gridlines."""
    (low, high), step = span_of(layout, spine.along), float(np.clip(layout.move.zoom / 2, 0.2, 0.4))
    places, depths = np.arange(low - 8, high + 8, step), np.arange(-2, 8, STEP)
    band = greys(layout, spine, places, depths)
    line = abs(np.median(band, axis=1) - np.median(band[0]))[depths >= 0]
    thick = STEP * float(((line < 0.5 * line.max()) & (np.arange(len(line)) > line.argmax())).argmax())
    thick = min(thick, 5) * spine.drawn
    far = np.linspace(0.08, 0.92, 15) * np.ptp(span_of(layout, 1 - spine.along))
    profiles = (
        band[depths <= -1].mean(axis=0),
        band[(depths >= thick + 1) & (depths <= thick + 2)].mean(axis=0),
        np.median(greys(layout, Spine(spine.along, spine.inward, spine.level), places, far), axis=0),
    )
    rows = []
    for profile in profiles:
        ink = cv2.GaussianBlur(abs(profile - np.median(profile))[None], (0, 1), 0.6 / step)[0]
        found, strengths = crests(ink, FAINTEST)
        rows.append((np.array([places[0] + step * middle_of(ink, round(one), step) for one in found]), strengths))
    return rows


def middle_of(ink: Floats, peak: int, step: float) -> float:
    """The centre of a stroke's upper half, for its top may be flat."""
    reach = round(3 / step)
    start = max(0, peak - reach)
    upper = ink[start : peak + reach + 1] - 0.6 * ink[peak]
    runs = np.cumsum(upper <= 0)
    own = upper * ((upper > 0) & (runs == runs[peak - start]))
    return start + float(own @ np.arange(len(own)) / own.sum())


def on_strokes(layout: Layout, spine: Spine, places: Floats) -> tuple[Floats, Floats]:
    """Where each labelled tick is drawn, or nan, and the places of the strokes between, which have no label."""
    best, minor = np.full(len(places), np.nan), np.empty(0)
    for strokes, strengths in rows_of_strokes(layout, spine):
        if not len(strokes) or not len(places):
            continue
        nearest = abs(places[:, None] - strokes).argmin(axis=1)
        hit = abs(strokes[nearest] - places) < 1.5
        if hit.mean() < 0.5:
            continue
        if hit.sum() > np.isfinite(best).sum():
            best = np.where(hit, strokes[nearest], np.nan)
        own = strokes[strengths > 0.2 * np.median(strengths[nearest[hit]])]
        own = own[abs(own[:, None] - places).min(axis=1) > 2]
        minor = own if len(own) > len(minor) + 2 else minor
    return best, minor


def gaps_in(layout: Layout, spine: Spine) -> Floats:
    """The middle of each gap in the line."""
    places = np.arange(*span_of(layout, spine.along), STEP)
    if not spine.drawn:
        return places[:0]
    band = greys(layout, spine, places, np.array([-3, 0.5, 1]))
    ink = abs(band[1:] - np.median(band[0])).max(axis=0)
    starts, ends = np.flatnonzero(np.diff(ink < 0.35 * np.median(ink), prepend=False, append=False)).reshape(-1, 2).T
    inside = (starts > 0) & (ends < len(places)) & (ends - starts > 1)
    # More than a few are dashes, or pale gridlines that cut a panel's edge.
    return np.asarray(places[(starts + ends)[inside] // 2]) if inside.sum() <= 2 else places[:0]
