"""The curve of a picture that runs through a click, or along a rough stroke."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from exchart.core.record import Floats, Point, point
from exchart.reader.pointing.found import Found, evenly
from exchart.reader.pointing.seen import Seen
from exchart.reader.polylines import distances, distances_to, length_of
from exchart.reader.raster.appearance import unlikeness
from exchart.reader.raster.lines.curves import as_series, curves_of
from exchart.reader.raster.lines.names import Curve
from exchart.reader.raster.lines.polylines import polyline_of
from exchart.reader.raster.lines.strokes import FAINTEST
from exchart.reader.raster.lines.tracks import BLANK, SHARED, SHORTEST, best_track, cells_of, commonest, ridge_of
from exchart.reader.raster.network.channels import SAME_SERIES, STRIDE, Heat
from exchart.reader.raster.network.layout import Layout

# Pixels within which two tracings are of one curve.
SLACK = 3.0
# Levels of 255 between its channels, from which ink has a colour that tells it from black lines.
TINTED = 35
# A ridge from this height is a line.
INKED = 0.2
# What the network does not take for a line counts so much beside what it does.
UNSEEN = 0.7
# What each cell of going up or down costs a guided track.
DETOUR = 0.06
# Ink of another colour than that along a stroke counts so much.
FOREIGN = 0.45
# In reaches of the hand: how far a peak may rise beyond a stroke that cuts it off.
PEAK = 2.5
# In thirds of a reach: the shortest stretch of a stroke that is no slip of the hand. And the share of it on ink.
FEWEST_MISSED, ON_INK = 4, 0.5


def curve_through(seen: Seen, at: Point, reach: float, ruled: bool = False) -> Found | None:
    """Its colour finds a curve that the network has missed, or has run into another. A grey one has only its course.

    If `ruled`, it may be a line that looks like a gridline.
    """
    spot, ink = seen.ink_near(at, reach)
    layout, tinted = seen.layout, np.ptp(ink) > TINTED
    curve = None if tinted else _nearest(seen.curves, spot, reach)
    if curve is None and np.linalg.norm(ink) > FAINTEST:
        ridge = _ridge_in(seen, ink, ruled)
        # The network's ridge runs on across dashes and under other lines.
        bridged = ridge_of(layout) * cv2.GaussianBlur(cv2.dilate(ridge, np.ones((7, 7))), (0, 0), 1).clip(0, 1)
        layout = with_lines(layout, np.maximum(ridge, UNSEEN * bridged * tinted))
        pieces = [one for one in curves_of(layout, (), (), 0) if len(one.points) > 1]
        if (curve := _nearest(pieces, spot, reach)) and tinted:
            curve = readers_own(seen, _joined(curve, pieces))
    curve = curve or _nearest(seen.curves, spot, reach)
    return found_curve(seen, curve, layout) if curve else None


def curve_along(seen: Seen, stroke: Floats, reach: float, ruled: bool = False) -> Found | None:
    """`reach` is how far the hand may have strayed. Where the stroke turns back, so may the curve."""
    ridge = np.maximum(ridge_of(seen.layout).clip(0, 1), UNSEEN * _ridge_in(seen, None, ruled))
    inks = np.array([seen.ink_near(point(at), reach / 2)[1] for at in evenly(stroke, 40)])
    inked, tinted = np.linalg.norm(inks, axis=1) > FAINTEST, np.ptp(inks, axis=1) > TINTED
    if 2 * tinted.sum() > inked.sum():
        # Where it runs beside a line of another colour, it keeps to its own.
        ridge = np.maximum(_ridge_in(seen, np.median(inks[tinted], axis=0)), FOREIGN * ridge)
    layout, pieces = with_lines(seen.layout, ridge), []
    for run in _runs(stroke, 2 * reach):
        if (track := _track_along(seen.layout, ridge, run, reach)) is not None:
            pieces.append(line_of(layout, ridge, track)[:: 1 if run[-1, 0] >= run[0, 0] else -1])
    if not pieces:
        return None if ruled else curve_along(seen, stroke, reach, ruled=True)
    points = np.vstack(pieces)
    # A gridline or a note that crosses the track may pass for a spike.
    if len(points := points[distances_to(stroke, points) < PEAK * reach]) < 2:
        return None
    points = _with_missed(seen, points, stroke, reach)
    return found_curve(seen, Curve(points if points[0, 0] <= points[-1, 0] else points[::-1], np.empty(0)), layout)


def line_of(layout: Layout, ridge: Floats, track: Floats) -> Floats:
    """All ink beside the track is another's, or else a neighbour or a tick would pass for a spike."""
    own = cv2.polylines(np.zeros(ridge.shape, np.uint8), [cells_of(track).astype(np.int32)], False, 1, 2)
    return polyline_of(layout, ridge * cv2.dilate(own, np.ones((3, 3))), track, (ridge > INKED) & (own == 0))


def readers_own(seen: Seen, curve: Curve) -> Curve:
    """If the network has traced the same, since that is the cleaner one at crossings."""
    return next((one for one in seen.curves if _is_same(one, curve)), curve)


def _with_missed(seen: Seen, points: Floats, stroke: Floats, reach: float) -> Floats:
    """Where the stroke runs on ink and the track does not, as up a steep flank or under a legend, the stroke counts."""
    spots = evenly(stroke, int(np.clip(3 * length_of(stroke) / reach, 2, 1000)))
    missed = distances_to(points, spots) > 0.75 * reach
    for run in reversed(np.split(np.arange(len(spots)), np.flatnonzero(np.diff(missed)) + 1)):
        if not missed[run[0]] or len(run) < FEWEST_MISSED:
            continue
        inks = [seen.ink_near(point(at), reach / 3) for at in spots[run]]
        inked = np.array([at for at, ink in inks if np.linalg.norm(ink) > FAINTEST])
        if len(inked) < ON_INK * len(run):
            continue
        before = int(distances(spots[run[0] - 1], points).argmin()) + 1 if run[0] else 0
        after = int(distances(spots[run[-1] + 1], points).argmin()) if run[-1] + 1 < len(spots) else len(points)
        points = np.vstack([points[:before], inked, points[max(before, after) :]])
    return points


def found_curve(seen: Seen, curve: Curve, layout: Layout) -> Found:
    """With the name that the reader gave to the same curve."""
    same = (one for one in seen.curves if np.mean(distances_to(one.points, curve.points[::8]) < SLACK) > 0.8)
    [series] = as_series(layout, [replace(curve, name=next((one.name for one in same), ""))])
    return Found(series.but(kind="line"), SLACK)


def with_lines(layout: Layout, ridge: Floats) -> Layout:
    heat = layout.heat.copy()
    heat[Heat.LINE] = ridge
    return replace(layout, heat=heat)


def _ridge_in(seen: Seen, ink: Floats | None, ruled: bool = False) -> Floats:
    """The strokes of this colour, or of any, as the network would have drawn them. A thin one is a paler shade."""
    strokes = seen.strokes
    squares = cv2.transform(strokes * strokes, np.ones((1, 3), np.float32))
    if ink is None:
        own = np.sqrt(squares) / (4 * FAINTEST)
    else:
        strength = float(np.linalg.norm(ink))
        along = cv2.transform(strokes, ink[None] / strength)
        aside = (squares - along * along).clip(0)
        own = along / (0.8 * strength) * np.exp(-aside / (12 + 0.15 * along.clip(0)) ** 2) * (along < 1.7 * strength)
    return seen.ridge_of(own.clip(0, 1), seen.unwritten if ruled else seen.plotted)


def _nearest(curves: list[Curve], spot: Floats, reach: float) -> Curve | None:
    gaps = [float(distances_to(curve.points, spot[None])[0]) for curve in curves]
    return curves[int(np.argmin(gaps))] if min(gaps, default=np.inf) < reach else None


def _is_same(curve: Curve, other: Curve) -> bool:
    pairs = (curve.points, other.points), (other.points, curve.points)
    return all(np.mean(distances_to(first, second[::4]) < SLACK) > 0.95 for first, second in pairs)


def _joined(curve: Curve, pieces: list[Curve]) -> Curve:
    """Pieces of one colour that follow one another along x are one curve."""
    own = [curve.points]
    for piece in sorted((one.points for one in pieces), key=len, reverse=True):
        if all(
            piece[:, 0].min() > one[:, 0].max() - SLACK or piece[:, 0].max() < one[:, 0].min() + SLACK for one in own
        ):
            own.append(piece)
    return replace(curve, points=np.vstack(sorted(own, key=lambda piece: piece[0, 0])))


def _runs(stroke: Floats, waver: float) -> Iterator[Floats]:
    """Its stretches that go one way along x. Turning back by no more than the hand may waver is no turn."""
    xs, start, far = stroke[:, 0], 0, 0
    for index, x in enumerate(xs):
        way = np.sign(xs[far] - xs[start]) if abs(xs[far] - xs[start]) > waver else 0
        if (x - xs[far]) * way > 0 or (not way and abs(x - xs[start]) > abs(xs[far] - xs[start])):
            far = index
        elif (xs[far] - x) * way > waver:
            yield stroke[start : far + 1]
            start, far = far, index
    yield stroke[start:]


def _track_along(layout: Layout, ridge: Floats, run: Floats, reach: float) -> Floats | None:
    """The ink that is nearest to the stroke, and then again, favouring what looks like most of that."""
    drawn = cv2.polylines(np.ones(ridge.shape, np.uint8), [(run / STRIDE).clip(-1e4, 1e4).astype(np.int32)], False, 0)
    apart = cv2.distanceTransform(drawn, cv2.DIST_L2, 3) * STRIDE / reach
    outside, own = apart > 1.5, ridge * np.exp(-(apart**2))
    # Climbing gains nothing, or the track would go to and fro between steep neighbours.
    climbs = -DETOUR - 0.5 * BLANK * (1 - ridge / 0.55).clip(0) - outside
    for again in (False, True):
        # Within the stroke's reach a track gains a little even on bare paper, so that no gap ends it.
        track = best_track(np.where(outside, -1, own + 3 * SHARED), climbs)
        xs, ys = cells_of(track).T
        if (inked := ridge[ys, xs] > INKED).sum() < SHORTEST:
            return None
        if not again:
            apart = unlikeness(layout.appearance[~outside], commonest(layout.appearance[ys[inked], xs[inked]]))[:, 0]
            own[~outside] *= 0.3 + 0.7 * np.exp(-apart / (2 * SAME_SERIES))
    # It runs straight across gaps, and ends with its ink.
    known = np.flatnonzero(np.isfinite(track[:-1]))
    known = known[ridge[track[known].astype(int), known] > INKED]
    if len(known) < 2:
        return None
    return np.asarray(np.interp(np.arange(len(track)), known, track[known], left=np.nan, right=np.nan).round())
