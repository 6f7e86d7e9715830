"""Short strokes across the value axis: the caps of error bars, and the mean lines of dots."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats, Pixels, Point, point
from exchart.reader.polylines import distances_to

# Levels of 255 by which ink differs from its ground at least.
_FAINTEST = 40
# A stroke is at least so many times as long as it is thick, which no marker is.
_SLENDER = 3
# Two caps are alike if their lengths differ by less than this share, and a cap is so far off centre at most.
_ALIKE, _OFF_CENTRE = 0.25, 0.15
# The share of the way from a cap to its mark that a stem covers. A hollow marker has none inside it.
_STEM = 0.6
# Of a cap's length: the most ink beside it, on the side of its mark.
_NECK = 0.45
# The share of a stretch that is inked, if a line runs all along it.
_WHOLE = 0.9
# Of the hand's reach: how far to each side of a stem its cap is looked for, and how thick a cap is at most.
_ARM, _THICKEST = 0.25, 0.35
# Levels of 255 by which the ink across a stem, as wide as that, falls at least where the stem ends.
_LEAST_FALL = 8


@dataclass(frozen=True)
class Crossbar:
    centre: Point
    length: float
    colour: Floats
    # How far a pixel's colour may be from its own, and still be its ink.
    tolerance: float


class Crossbars:
    """Those of one picture. Places are in the chart's pixels, `shrink` to each of the image's."""

    def __init__(self, image: Pixels, shrink: float, horizontal: bool) -> None:
        self._image = image.transpose(1, 0, 2) if horizontal else image
        self._shrink, self._order = shrink, -1 if horizontal else 1

    def at(self, pixel: Point, reach: float) -> Crossbar | None:
        (x, y), near = self._cell(pixel), max(round(reach / self._shrink), 2)
        if not (like := self._ink_near(pixel, near)):
            return None
        top = max(y - near, 0)
        ink = self._ink(like, top, y + near + 1, 0, self._image.shape[1])
        runs = [max((_run(row, x + aside) for aside in (0, -near // 2, near // 2)), key=len) for row in ink]
        if not (run := max(runs, key=len)):
            return None
        row, first = top + runs.index(run), max(top - len(run), 0)
        columns = self._ink(like, first, row + len(run) + 1, run.start, run.stop).T
        depths = [_run(column, row - first) for column in columns]
        if len(run) < _SLENDER * np.median([len(one) for one in depths]):
            return None
        level = first + float(np.median([(one.start + one.stop) / 2 for one in depths]))
        centre = self._pixel((run.start + run.stop) / 2, level)
        return Crossbar(centre, len(run) * self._shrink, like.colour, like.tolerance)

    def ends(self, bar: Crossbar, mark: Point) -> bool:
        """Whether it is the cap of a stem that comes from this mark."""
        (x, y), (own_x, own_y) = self._cell(mark), self._cell(bar.centre)
        if abs(x - own_x) > 1.5 + _OFF_CENTRE * bar.length / self._shrink or abs(y - own_y) < 2:
            return False
        stem = self._ink(bar, min(y, own_y), max(y, own_y), own_x - 1, own_x + 2).any(axis=1)
        return bool(stem.size and stem.mean() > _STEM)

    def cap_of(self, mark: Point, way: int, like: Crossbar) -> Point | None:
        """Where its error bar ends in a cap like this one, towards larger pixels for a `way` of 1."""
        (x, y), length = self._cell(mark), like.length / self._shrink
        left, reach = max(round(x - length), 0), round(length)
        strip = self._image[y::way, left : x + reach + 1] if 0 <= y < len(self._image) else self._image[:0]
        ink = abs(strip - like.colour).max(axis=2) < like.tolerance
        stem = ink[:, max(x - left - 1, 0) : x - left + 2].any(axis=1)

        def is_cap(row: int) -> bool:
            run = _run(ink[row], x - left)
            centred = abs((run.start + run.stop) / 2 - (x - left + 0.5)) < 1 + _OFF_CENTRE * length
            return centred and abs(len(run) - length) < 1 + _ALIKE * length

        def has_neck(row: int) -> bool:
            """The edge of a hollow marker is as thin as a cap, but has the marker's sides next to it."""
            beside = ink[max(row - 2, 0), max(x - left - reach // 2, 0) : x - left + reach // 2 + 1]
            return bool(row > 2 and beside.sum() < _NECK * length)

        # The inside of a hollow marker on the way is a gap in the stem.
        inked = np.flatnonzero(np.append(stem, np.zeros(2 * reach, bool)) | (np.arange(len(stem) + 2 * reach) == 0))
        last = inked[np.append(np.diff(inked) > reach, True).argmax()] + 1
        for found, own in groupby(range(min(last, len(stem))), is_cap):
            rows = list(own)
            if found and _SLENDER * len(rows) <= length and has_neck(rows[0]):
                cap = replace(like, centre=self._pixel(x + 0.5, y + 0.5 + way * float(np.mean(rows))))
                return cap.centre if self.ends(cap, mark) else None
        return None

    def like_among(self, dots: Sequence[Point], place: float, like: Crossbar) -> Point | None:
        """The middle of the lines like this one that cross these dots at that place. Dots may cover some of it."""
        levels, half = [self._cell(dot)[1] for dot in dots], round(like.length / self._shrink / 2)
        x, top = int(place / self._shrink), max(min(levels) - half // 4, 0)
        ink = self._ink(like, top, max(levels) + half // 4 + 1, x - 2 * half, x + 2 * half + 1)
        if ink.shape[1] != 4 * half + 1 or half < _SLENDER:
            return None
        # A line has ink out to both its tips, and an axis also beyond them.
        arms = np.stack([ink[:, 2 * half :], ink[:, 2 * half :: -1]])[..., : half - half // 10]
        tips, own = arms[..., 2 * half // 3 :].mean(axis=2).min(axis=0), arms.mean(axis=(0, 2))
        rows = np.flatnonzero((tips > _WHOLE) & (own > _STEM) & (ink.mean(axis=1) < _WHOLE))
        lines = [one for one in np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1) if 0 < _SLENDER * len(one) < half]
        return self._pixel(x + 0.5, top + float(lines[len(lines) // 2].mean()) + 0.5) if len(lines) % 2 else None

    def tip_at(self, pixel: Point, reach: float) -> Crossbar | None:
        """The end of a stem that has no cap, as a crossbar no longer than the stem is thick."""
        (x, y), near = self._cell(pixel), max(round(reach / self._shrink), 2)
        if not (like := self._ink_near(pixel, near)):
            return None
        top, left = max(y - 3 * near, 0), max(x - 2 * near, 0)
        ink = self._ink(like, top, y + 3 * near + 1, left, x + 2 * near + 1)
        rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
        ends = [end for end in (rows[0], rows[-1] + 1) if abs(top + end - y) <= 2 * near]
        if len(ends) != 1 or _SLENDER * (np.ptp(columns) + 1) > 2 * len(rows) or np.ptp(columns) > near:
            return None
        centre = self._pixel(left + float(columns.mean()) + 0.5, top + ends[0])
        return replace(like, centre=centre, length=len(columns) * self._shrink)

    def end_near(self, mark: Point, way: int, stroke: Floats, reach: float) -> Point | None:
        """The cap, tip or edge of a band that a stroke passes, in line with this mark and on that side of it."""
        (x, y), near = self._cell(mark), reach / self._shrink
        arm, thickest = max(round(_ARM * near), 2), max(round(_THICKEST * near), 3)
        height, width, _ = self._image.shape
        if not (0 <= y < height - 1 and arm <= x < width - arm):
            return None
        rows = np.arange(y, height) if way > 0 else np.arange(y, -1, -1)
        places = np.column_stack([np.full(len(rows), x), rows])[:, :: self._order]
        apart = distances_to(stroke, (places + 0.5) * self._shrink) / reach
        if not len(close := np.flatnonzero(apart[:-2] < 1)):
            return None
        strip = self._image[rows, x - arm : x + arm + 1].astype(float)
        # Beyond the end there is only ground, which may be the inside of a bar.
        middle = int(apart.argmin())
        ground = np.median(strip[middle : middle + 2 * round(near) + 1], axis=(0, 1))
        contrast = abs(strip - ground).max(axis=2)
        # The cap of a neighbour, or a line that slants by, is on one side alone.
        ink = np.minimum(contrast[:, : arm + 1].mean(axis=1), contrast[:, arm:].mean(axis=1))
        falls = (ink[close] - ink[close + 2]).clip(0)
        chances = np.sqrt(falls) * np.exp(-((2.5 * apart[close]) ** 2)) * (falls > _LEAST_FALL) * (close > thickest)
        if not chances.any():
            return None
        last = int(close[chances.argmax()])
        first = last - thickest
        own = ink[first : last + 3]
        if (above := own - max(own[0], own[-1])).max() > 0.3 * own.max():
            level = first + float(np.average(np.arange(len(own)), weights=above.clip(0) ** 2))
        else:
            level = first - 0.5 + float(((own - own[-1]) / (own.max() - own[-1])).clip(0).sum())
        return self._pixel(x + 0.5, y + 0.5 + way * level)

    def _ink_near(self, pixel: Point, near: int) -> Crossbar | None:
        """The strongest ink within so many of the image's pixels, with no length yet."""
        x, y = self._cell(pixel)

        def round_it(far: int) -> Floats:
            return self._image[max(y - far, 0) : max(y + far + 1, 0), max(x - far, 0) : max(x + far + 1, 0)].astype(
                float
            )

        if not (patch := round_it(near)).size:
            return None
        contrast = abs(patch - np.median(round_it(6 * near), axis=(0, 1))).max(axis=2)
        strongest = float(contrast.max())
        return (
            Crossbar(pixel, 0, patch.reshape(-1, 3)[contrast.argmax()], 0.55 * strongest)
            if strongest > _FAINTEST
            else None
        )

    def _ink(self, like: Crossbar, top: int, bottom: int, left: int, right: int) -> NDArray[np.bool_]:
        part = self._image[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
        return np.asarray(abs(part - like.colour).max(axis=2) < like.tolerance)

    def _cell(self, pixel: Point) -> tuple[int, int]:
        x, y = pixel[:: self._order]
        return int(x / self._shrink), int(y / self._shrink)

    def _pixel(self, x: float, y: float) -> Point:
        return point(np.multiply((x, y)[:: self._order], self._shrink))


def _run(ink: NDArray[np.bool_], through: int) -> range:
    """The unbroken ink round this index."""
    if not (0 <= through < len(ink) and ink[through]):
        return range(0)
    gaps = np.flatnonzero(~ink)
    after = int(np.searchsorted(gaps, through))
    return range(gaps[after - 1] + 1 if after else 0, gaps[after] if after < len(gaps) else len(ink))
