"""Error bars, and the whiskers of boxes. The network says where there is one, and the picture how far it runs."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from exchart.core.record import Floats, Indices
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.polylines import distances
from exchart.reader.raster.edges import edges_in, profiles_at
from exchart.reader.raster.lines.strokes import LONGEST_DASH
from exchart.reader.raster.network.channels import EMBEDDING, Heat
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.network.maps import crests, sample

# The heights of heat that is worth following, of a ridge that is a whisker, and of an end that is clear.
POSSIBLE, RIDGE, CLEAR = 0.1, 0.25, 0.45
# Pixels: how far an end may lie beside its mark, the longest gap in a whisker, and the shortest whisker.
BESIDE, GAP, SHORTEST = 3.0, 7, 1.5
# Pixels from a whisker's middle to the ground on both sides of it.
CLEARANCE = 3
ASIDES = np.arange(-2 - CLEARANCE, 2.1 + CLEARANCE, 0.5)
# Levels of grey by which the faintest whisker stands out.
FAINTEST = 12
# Pixels by which the halves of a symmetric error bar may differ: any error in its mark counts twice.
EVEN = 3.5
WAYS = np.array([-1, 1])


@dataclass(frozen=True)
class Whiskers:
    """For each mark, towards lesser and towards greater pixels."""

    # Where each ends along its axis, or nan.
    ends: Floats
    # The height of its end's peak, and the mean of its ridge: up to 2 together.
    merits: Floats
    # How far a line runs from the mark, be it the mark's own or another's.
    reaches: Floats


@dataclass(frozen=True)
class Ray:
    """What lies on the way out from a mark, pixel by pixel."""

    ridge: Floats
    reach: float
    # How far out each possible end is, and its height.
    ends: Floats
    heights: Floats

    def beyond(self, length: float) -> float:
        """The mean of the ridge that runs on from an end."""
        return float(self.ridge[int(length) + 4 : int(min(length + 2 * GAP, self.reach))].sum() / (2 * GAP - 4))

    def stops_at(self, length: float) -> float:
        """From 0 to 1. Ink that goes on without a ridge may be a gridline, a letter or an outlier."""
        return 1 if length > self.reach - GAP / 2 else float(0.7 * max(1 - self.beyond(length) / POSSIBLE, 0))


def whiskers_from(layout: Layout, origins: Floats, along: int, crowded: bool) -> Whiskers:
    """Those that start at `origins` (marks x 2 ways x 2) and run along the picture's axis `along`.

    Error bars are `crowded`: several may overlap on one line. Then each end goes to one mark: by colour, by order, and
    by having a twin as far on the mark's other side. Beyond a box's whisker lie only outliers.
    """
    starts, headings = origins.reshape(-1, 2), np.tile(WAYS, len(origins))[:, None] * np.eye(2)[along]
    near = starts[:, None] + headings[:, None] * np.arange(3, 2 * GAP, 2)[:, None]
    begun = np.maximum(*(sample(layout.heat[heat], near) for heat in (Heat.WHISKER, Heat.END))).max(axis=1) > POSSIBLE
    rays = {int(i): ray_from(layout, starts[i], headings[i], starts, crowded) for i in np.flatnonzero(begun)}
    found, merits, reaches = np.full(len(starts), np.nan), np.zeros(len(starts)), np.zeros(len(starts))
    reaches[list(rays)] = [ray.reach for ray in rays.values()]
    claims = [
        (i, length, height) for i, ray in rays.items() for length, height in zip(ray.ends, ray.heights, strict=True)
    ]
    if claims:
        rows, lengths, heights = map(np.array, zip(*claims, strict=True))
        places = starts[rows] + headings[rows] * lengths[:, None]
        ridges = np.array([rays[row].ridge[: int(length) + 1].mean() for row, length, _ in claims])
        tints = layout.looks(starts[rows])[:, EMBEDDING:] - layout.looks(places - headings[rows])[:, EMBEDDING:]
        costs = 0.3 * (lengths / lengths.max()) ** 2 + 0.15 * np.linalg.norm(tints, axis=1)
        costs -= heights.clip(0, 0.6) + ridges.clip(0, RIDGE)
        if crowded:
            # Some mark must own the place where a line stops, while an end that it runs on from may be a marker's rim.
            costs -= 0.9 * np.array([rays[row].stops_at(length) for row, length, _ in claims])
            twins = np.where((rows ^ 1)[:, None] == rows, abs(lengths[:, None] - lengths), np.inf).min(axis=1)
            costs -= 0.8 * np.exp(-((twins / EVEN) ** 2)) * (lengths > GAP)
        else:
            costs += 1.5 * np.array([rays[row].beyond(length) for row, length, _ in claims])
        for claim in granted(rows, places, costs):
            found[rows[claim]], merits[rows[claim]] = places[claim, along], heights[claim] + ridges[claim]
    return Whiskers(found.reshape(-1, 2), merits.reshape(-1, 2), reaches.reshape(-1, 2))


def granted(rows: Indices, places: Floats, costs: Floats) -> list[int]:
    """The cheapest claims of which no two have the same ray or the same place."""
    rays, ends = (
        np.unique(one, return_inverse=True)[1] for one in (rows, (distances(places, places) < BESIDE).argmax(1))
    )
    table, claims = np.full((rays.max() + 1, ends.max() + 1), np.inf), np.zeros((rays.max() + 1, ends.max() + 1), int)
    table[rays, ends], claims[rays, ends] = costs, np.arange(len(costs))
    return [int(claims[pair]) for pair in pair_up(table, 1.2).items()]


def ray_from(layout: Layout, start: Floats, heading: Floats, marks: Floats, crowded: bool) -> Ray:
    """The network's ends on the line, and the place where the line stops if it has none there."""
    ahead = (np.reshape(layout.plot, (2, 2)) - start) @ heading
    steps = np.arange(max(ahead.max(), 0) + GAP)
    grid = beside(start, heading, steps)
    ridge, end = (sample(layout.heat[heat], grid[:, abs(ASIDES) < 2]).max(axis=1) for heat in (Heat.WHISKER, Heat.END))
    colours, weights, rough = layout.colours(grid), ridge[: 6 * GAP] ** 2 + 1e-6, ridge > RIDGE
    # A white gridline does not carry on a black whisker.
    ink = max((thin_ink(colours, way) for way in WAYS), key=lambda one: one[: 6 * GAP] @ weights)
    # The ridge of a whisker that runs the other way spills over the mark, and a ridge runs on past its end.
    rough[:4] = False
    rough[:-2] &= rough[2:]
    # A gridline that goes on from the whisker's end is fainter.
    own = np.average(ink[: 6 * GAP], weights=weights)
    inked = ink > max(0.6 * float(own), FAINTEST)
    on = np.flatnonzero(rough | inked | (steps < 3))
    reach = float(on[np.argmax(np.diff(on, append=np.inf) > GAP)])
    if inked[: int(reach) + 1].mean() > 0.5:
        # Where the line can be seen, it ends with its ink.
        reach = float(np.flatnonzero(inked[: int(reach) + 1])[-1])
    if not crowded:
        reach = min(reach, unbroken_to(colours, inked))
    ends, heights = crests(end, POSSIBLE)
    on_marker = (ends < GAP) & (heights < CLEAR) & (sample(layout.heat[Heat.MARKER], start) > POSSIBLE)
    kept = (ends > SHORTEST) & (ends < reach + (GAP if crowded else GAP / 2)) & ~on_marker
    ends, heights = ends[kept], heights[kept]
    free = abs(ends - reach).min(initial=np.inf) > GAP and distances(start + reach * heading, marks).min() > GAP
    if free and reach > GAP and (seen := float(ridge[4 : int(reach)].mean())) > POSSIBLE:
        ends, heights = np.append(ends, reach + 1), np.append(heights, min(seen, RIDGE))
    return Ray(ridge, reach, ends, heights)


def unbroken_to(colours: Floats, inked: NDArray[np.bool_]) -> float:
    """How far a solid line runs before the ground shows. The network's ridge would leap on to an outlier."""
    middle = colours[:, abs(ASIDES) < 2]
    line = middle[inked]
    if not len(line):
        return np.inf
    ground = np.median(colours[inked][:, [0, -1]], axis=(0, 1))
    way = np.median(line[np.arange(len(line)), np.linalg.norm(line - ground, axis=2).argmax(axis=1)], axis=0) - ground
    blank = ~inked & (((middle - ground) @ way).max(axis=1) < 0.4 * way @ way)
    first = int(np.append(blank[3:], True).argmax()) + 3
    return first - 1.0 if first > LONGEST_DASH and inked[:first].mean() > 0.5 else np.inf


def beside(start: Floats, heading: Floats, steps: Floats) -> Floats:
    """Steps x ASIDES x 2 pixels."""
    return np.asarray(start + steps[:, None, None] * heading + ASIDES[:, None] * heading[::-1])


def runs_to(layout: Layout, start: Floats, heading: Floats, length: float) -> bool:
    """Whether a line runs just so far. Averaged along it, a hatch or a dark fill no longer hides it."""
    stretches = np.linspace([2, 0.6 * length, length + 3], [length - 2, length - 2, length + 3 * GAP], 24, axis=1)
    whole, last, beyond = thin_ink(
        np.array([layout.colours(beside(start, heading, steps)).mean(axis=0) for steps in stretches])
    )
    return bool(min(whole, last) > FAINTEST + 2 * beyond)


def thin_ink(colours: Floats, way: int = 0) -> Floats:
    """For each row of colours, half a pixel apart, by how much a line near its middle stands out from both sides.

    `way` keeps to lines that are darker (-1) or lighter (1).
    """
    side = 2 * CLEARANCE
    left, right = (colours[:, side:-side] - ground for ground in (colours[:, : -2 * side], colours[:, 2 * side :]))
    return np.asarray((np.minimum(abs(left), abs(right)) * (left * right > 0) * (left * way >= 0)).max(axis=(1, 2)))


def sharp_ends(layout: Layout, origins: Floats, ends: Floats, along: int) -> Floats:
    """The middle of each cap or else the tip of the line, on the full-size picture."""
    there, sharp = np.isfinite(ends), ends.copy()
    if there.any():
        guesses = origins[there]
        lengths, guesses[:, along] = ends[there] - guesses[:, along], ends[there]
        room = np.where(lengths[:, None] * WAYS < 0, abs(lengths[:, None]) - 2, np.inf)
        asides = np.tile(np.arange(-3.5, 4, 0.5), (len(guesses), 1))
        sharp[there] = edges_in(profiles_at(layout, guesses, along, asides, room, trim=0)).levels
    return sharp
