"""Error bars that end at caps, found on the picture itself. A cap shows the end however many dots lie round it."""

import math

import numpy as np

from exchart.core.chart import ErrorBar, Mark
from exchart.core.record import Floats, point
from exchart.reader.raster.ink.strokes import Closeup, Stroke
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.tracing import Tracing

# Pixels by which a cap's middle may lie beside its stem, and the least from the mark.
BESIDE, NEAREST = 1.5, 1.2
# The share of the way to its cap along which a stem shows: some tools leave a gap round the mark.
STEM = 0.55
# Caps are the rule where this share of the marks have one.
MOSTLY = 0.5
MOST_BARS = 150


def with_capped_ends(closeup: Closeup, bars: Tracing, dotted: bool) -> Tracing:
    """Caps overrule the ends that the network found. Among dots it takes those for ends, so only caps count there."""
    along, marks = 1 - int(bars.horizontal), [mark for mark in bars.marks if mark.edges]
    name, seen = "y_error" if along else "x_error", closeup.layout.heat[[Heat.WHISKER, Heat.END]].max() > 0.1
    if not (seen and 0 < len(marks) <= MOST_BARS):
        return bars
    widths = np.array([math.dist(*mark.edges) for mark in marks if mark.edges])
    ends = capped_ends(closeup, np.array([mark.at for mark in marks]), widths - 4 * BESIDE, along)
    if np.isnan(ends).all():
        return bars
    found = dict(zip((mark.at for mark in marks), ends, strict=True))
    one_sided = np.isnan(ends).mean(axis=0) > 0.8

    def capped(mark: Mark) -> Mark:
        own, bar = found.get(mark.at), getattr(mark, name) or ErrorBar()
        if own is None:
            return mark
        pixels = []
        for way, (cap, end) in enumerate(zip(own, (bar.low, bar.high), strict=True)):
            if np.isfinite(cap):
                # The network's end is measured on the full-size picture.
                near = end and abs(end[along] - cap) < 1
                pixels.append(end if near else point(np.where([not along, along], cap, mark.at)))
            else:
                twin = end and abs(end[along] + own[1 - way] - 2 * mark.at[along]) < 2 * BESIDE
                pixels.append(end if twin or not (dotted or one_sided[way]) else None)
        return mark.but(**{name: ErrorBar(low=pixels[0], high=pixels[1]) if any(pixels) else None})

    return bars.but(series=tuple(one.but(marks=tuple(map(capped, one.marks))) for one in bars.series))


def capped_ends(closeup: Closeup, origins: Floats, widths: Floats, along: int) -> Floats:
    """Marks x 2: the level of the cap before and after each mark, or nan. No cap is wider than its mark's `widths`."""
    caps, ends = closeup.strokes(1 - along), np.full((len(origins), 2), np.nan)
    options = [_caps_at(closeup, caps, origin, width, along) for origin, width in zip(origins, widths, strict=True)]
    centred = [
        (index, cap)
        for index, own in enumerate(options)
        for cap in own
        if abs(cap.middle - origins[index, 1 - along]) < BESIDE and cap.shown > 0.4
    ]
    if not centred:
        return ends

    def marks_with(like: Stroke) -> float:
        alike = {(index, cap.level > origins[index, along]) for index, cap in centred if _are_alike(cap, like)}
        return len({index for index, _ in alike}) + 0.3 * len(alike) + 0.01 * like.length

    usual = max((cap for _, cap in centred[:60]), key=marks_with)
    for index, own in enumerate(options):
        place, level = origins[index, 1 - along], origins[index, along]
        # A dot at its end lengthens a cap.
        half = usual.length / 2 - BESIDE
        own = [cap for cap in own if cap.low < place - half and cap.high > place + half and _is_as_dark(cap, usual)]
        for way in (0, 1):
            side = [cap for cap in own if (cap.level > level) == way]
            best = min(side, key=lambda cap: (not _are_alike(cap, usual), abs(cap.level - level)), default=None)
            ends[index, way] = best.level if best else np.nan
    return ends if np.isfinite(ends).any(axis=1).mean() >= MOSTLY else np.full_like(ends, np.nan)


def _is_as_dark(cap: Stroke, other: Stroke) -> bool:
    return cap.contrast > 0.35 * other.contrast and cap.width < 1.7 * other.width + 0.5


def _are_alike(cap: Stroke, other: Stroke) -> bool:
    return abs(cap.length - other.length) < BESIDE + 0.08 * other.length and _is_as_dark(cap, other)


def _caps_at(closeup: Closeup, strokes: list[Stroke], origin: Floats, width: float, along: int) -> list[Stroke]:
    """Those to which a stem runs from here."""
    place, level = origin[1 - along], origin[along]
    return [
        cap
        for cap in strokes
        if cap.low < place - 1 and cap.high > place + 1 and cap.length < width + 4 * BESIDE
        if abs(cap.level - level) > NEAREST + cap.width / 2 and cap.length > 2.2 * cap.width
        if _has_stem(closeup, cap, place, level, along)
    ]


def _has_stem(closeup: Closeup, cap: Stroke, place: float, level: float, along: int) -> bool:
    levels = np.linspace(cap.level, level, 3 + int(abs(cap.level - level)))[1:-1]
    spots = np.dstack(np.meshgrid(place + np.arange(-4, 4.1, 0.5), levels))[..., :: 1 if along else -1]
    light = closeup.light_at(spots)
    middle, sides = light[:, 6:-6].min(axis=1), np.minimum(light[:, :3].max(axis=1), light[:, -3:].max(axis=1))
    own = float(closeup.light_at(np.array([cap.middle, cap.level][:: 1 if along else -1])))
    inked = (middle < own + 0.6 * cap.contrast) | (sides - middle > 0.35 * cap.contrast)
    return bool(inked.mean() > STEM and inked[:4].mean() > 0.7)
