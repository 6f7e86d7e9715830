"""The arms of error bars and whiskers, followed on the picture itself. A cap shows an end among dots."""

from typing import NamedTuple

import numpy as np

from exchart.core.record import Floats
from exchart.reader.raster.groups.columns import BESIDE, Columns, Rung

# Pixels: the least from a mark to its cap, and the widest gap in a stem where a line crosses it, and between dashes.
NEAREST, GAP, DASH_GAP = 1.2, 3.0, 9.0
# The share of the way to its cap along which a stem may be bare: some tools leave a gap round the mark.
BARE = 0.45
# Caps are the rule where this share of the marks have one.
MOSTLY = 0.5


class Arm(NamedTuple):
    """Its length is between these. Both are 0 where there is none."""

    least: float = 0
    most: float = 0
    capped: bool = False

    @property
    def is_clear(self) -> bool:
        return self.least > 0 and self.most - self.least < 2 * BESIDE

    @property
    def length(self) -> float:
        return (self.least + min(self.most, self.least + BESIDE)) / 2


def arms_of(
    columns: Columns, places: Floats, levels: Floats, widest: Floats, dashed: bool = False
) -> list[tuple[Arm, Arm]]:
    """Towards the lesser pixels and the greater, from each mark's two `levels`. No cap's half is over `widest`."""
    starts = [
        (place, level, way)
        for place, own in zip(places, levels, strict=True)
        for level, way in zip(own, (-1, 1), strict=True)
    ]
    stems = [_stem(columns, *start, DASH_GAP if dashed else GAP) for start in starts]
    caps = [_caps(columns, *start, half, dashed) for start, half in zip(starts, widest.repeat(2).tolist(), strict=True)]
    half = _usual_half(caps)
    arms = []
    for (_, level, _), stem, own in zip(starts, stems, caps, strict=True):
        lengths = sorted(abs(cap.level - level) for cap in own if half and cap.may_reach(half))
        # A stem does not go on past its cap, though other ink may seem to.
        length = next((one for one in lengths if one > stem.least - GAP), lengths[-1] if lengths else 0)
        arms.append(Arm(length, length, capped=True) if length else stem)
    return list(zip(arms[::2], arms[1::2], strict=True))


def _stem(columns: Columns, place: float, level: float, way: int, gap: float) -> Arm:
    seen, reach = 0.0, 0.0
    pieces = [
        (sorted(way * (np.array(ends) - level))) for line in columns.stems_at(place) for ends in (line.reach, line.seen)
    ]
    for (start, stop), (_, shown) in sorted(zip(pieces[::2], pieces[1::2], strict=True)):
        if start < reach + gap and stop > 0:
            seen, reach = max(seen, shown), max(reach, stop)
    return Arm(float(seen) * (seen > NEAREST + BESIDE), float(reach))


def _caps(columns: Columns, place: float, level: float, way: int, widest: float, dashed: bool) -> list[Rung]:
    """Those to which a stem may run from here."""
    caps = []
    for rung in columns.rungs_at(place):
        length = way * (rung.level - level)
        if (
            length > NEAREST + rung.line.width / 2
            and max(1.1 * rung.line.width, BESIDE) < rung.most
            and rung.least < widest
        ):
            bare, at_its_end = (
                columns.span(place, rung.level - way * own, rung.level, rung.line)[1]
                for own in (length, min(length, 5))
            )
            caps += [rung] * bool(bare < (1 - BARE if dashed else BARE) and (dashed or at_its_end < BARE))
    return caps


def _usual_half(caps: list[list[Rung]]) -> float:
    """Of the caps of most marks, given those before and after each. 0 where they have none."""

    def marks_with(half: float) -> float:
        sides = np.reshape([any(cap.may_reach(half) for cap in own) for own in caps], (-1, 2))
        return float(sides.any(axis=1).mean() + 0.3 * sides.mean())

    halves = [
        cap.least for own in caps for cap in own if cap.most - cap.least < 2 * BESIDE and cap.line.length > cap.least
    ]
    half = max(sorted(halves[:60], reverse=True), key=marks_with, default=0)
    return half if half and marks_with(half) > MOSTLY else 0


def lengths_of(arms: list[tuple[Arm, Arm]]) -> tuple[Floats, list[bool]]:
    """Marks x 2, with nan for an arm that is not drawn, and which marks have an end that could not be told.

    An end that is hidden is as far as its twin, where the chart's error bars are symmetric.
    """
    clear = np.reshape([arm.length if arm.is_clear else np.nan for pair in arms for arm in pair], (-1, 2))
    uneven = abs(np.diff(clear))[:, 0]
    symmetric = (uneven < 2 * BESIDE).sum() >= (uneven >= 2 * BESIDE).sum()
    shown = np.reshape([arm.least > 0 for pair in arms for arm in pair], (-1, 2))
    lengths, unclear = clear.copy(), [False] * len(arms)
    for index, side in np.argwhere(np.isnan(clear)).tolist():
        arm, twin = arms[index][side], arms[index][1 - side]
        if not (arm.least or (shown[:, side].mean() >= MOSTLY and arm.most)):
            continue
        least, most = max(arm.least, twin.least), min(arm.most, twin.most)
        if symmetric and twin.is_clear and least < most + 2 * BESIDE:
            lengths[index, side] = twin.length
        else:
            own = (least, most) if symmetric and twin.least and least < most else arm[:2]
            lengths[index, side], unclear[index] = sum(own) / 2 if arm.least else np.nan, own[1] - own[0] > 2 * BESIDE
    return lengths, unclear
