"""Steps that only fall, or only rise where they show incidence, and the ticks on them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from exchart.core.record import Floats, point
from exchart.reader.interpret.kinds.lines import is_same_pen, line_through, shown_parts
from exchart.reader.interpret.looks import same_colour
from exchart.reader.interpret.plot import Plot, Trace
from exchart.reader.polylines import distances_to, is_staircase
from exchart.reader.scene import Part, Shape

SURVIVAL = re.compile(
    r"surviv|alive|incidence|hazard|at risk|mortality|kaplan|\b(OS|PFS|DFS|RFS|EFS)\b|[- ]free\b|event", re.I
)
# In sizes of the text.
LONGEST_TICK = 1.6


def find_survival(plot: Plot) -> list[Trace]:
    """The curves and the stepped lines of their limits. None is claimed unless the plot is of this kind."""
    if not all(side.axis for side in plot.sides) or len(plot.free) > 20_000:
        return []
    strokes = [
        one for one in plot.free if not one.closed and one.may_be(Part.DATA) and one.box.width > 0.3 * plot.slack
    ]
    strokes = [_rightwards(one) for one in strokes if is_staircase(one.points, plot.slack)]
    chains = [
        (chain, line_through([part for one in chain for part in shown_parts(one)], chain))
        for chain in _chains(plot, strokes)
    ]
    seeds = [line for _, line in chains if _drops(plot, line) > 0 and np.ptp(line.points[:, 0]) > 0.1 * plot.area.width]
    if not seeds or not (seed := next((one for one in seeds if _is_survival(plot, one)), None)):
        return []
    start, curves = seed.points[0], []
    for chain, line in chains:
        way = np.sign(seed.points[-1, 1] - start[1]) * (line.points[-1, 1] - line.points[0, 1])
        from_start = abs(line.points[0] - start).max() < 0.03 * plot.area.height + 2 * plot.slack
        if way > -plot.slack and np.ptp(line.points[:, 0]) > LONGEST_TICK * plot.em and (line in seeds or from_start):
            plot.claim(chain)
            curves.append(replace(line, stands_for="survival"))
    curves = list({(one.points.round().tobytes(), one.look.colour): one for one in curves}.values())
    curves += _without_events(plot, seed, len(plot.keys) > len(curves))
    _add_ticks(plot, curves)
    plot.form = "survival"
    return curves


def _without_events(plot: Plot, seed: Trace, lacking: bool) -> list[Trace]:
    """A curve that never falls may have passed for the frame or a gridline, which do not have a pen of their own."""
    (x, y), furniture = seed.points[0], plot.figure.furniture
    rules = [
        one
        for one in plot.figure.rules[0].within(plot.area.top - plot.em, plot.area.bottom + plot.em)
        if one.shape in furniture
    ]
    pens = Counter(one.shape.style for one in rules if one.length > 0.5 * plot.area.width)
    level = [
        one.shape
        for one in rules
        if abs(one.level - y) + abs(one.low - x) < 0.03 * plot.area.height and one.length > 3 * plot.em
    ]
    level = [
        one
        for one in level
        if not one.closed
        and one.box.height < plot.slack
        and seed.look.line
        and abs(one.style.width - seed.look.line.width) < 0.2
    ]
    keyed = [key.look.line for key in plot.keys if lacking and key.look.line]
    own = [one for one in level if pens[one.style] < 2 or any(is_same_pen(one.style, pen) for pen in keyed)]
    return [replace(line_through([_rightwards(one).points], [one]), stands_for="survival") for one in own]


def _rightwards(stroke: Shape) -> Shape:
    if stroke.points[0, 0] > stroke.points[-1, 0]:
        stroke.points, stroke.vertices = stroke.points[::-1], stroke.vertices[::-1]
    return stroke


def _chains(plot: Plot, strokes: list[Shape]) -> list[list[Shape]]:
    """Pieces of one pen, each beginning where the last ended, or past a gap in its dashes or a riser of its own."""
    chains: list[list[Shape]] = []
    uprights = plot.figure.rules[1]
    for stroke in sorted((one for one in strokes[:3000] if shown_parts(one)), key=lambda one: one.points[0, 0]):
        options, (x, y) = [], stroke.points[0]
        for chain in (
            one
            for one in chains[-60:]
            if is_same_pen(one[-1].style._replace(dashes=()), stroke.style._replace(dashes=()))
        ):
            dx, dy = stroke.points[0] - chain[-1].points[-1]
            dashed = stroke.style.dashes or chain[-1].style.dashes or stroke.size < plot.em
            risen = abs(dx) < plot.slack and any(
                one.low - plot.slack < y - dy / 2 < one.high + plot.slack
                and one.length > abs(dy) - 2 * plot.slack
                and one.shape not in plot.figure.furniture
                for one in uprights.at(x, plot.slack)
            )
            if dx > -plot.slack and (risen or dx + abs(dy) < (0.8 * plot.em if dashed else 2 * plot.slack)):
                options.append((dx + abs(dy) + 1e-3 * abs(stroke.order - chain[-1].order), chain))
        if options:
            min(options, key=lambda option: option[0])[1].append(stroke)
        else:
            chains.append([stroke])
    return chains


def _drops(plot: Plot, line: Trace) -> int:
    legs = abs(np.diff(line.points, axis=0))
    return int((legs[:, 1] > legs[:, 0]).sum()) if is_staircase(line.points, plot.slack) else 0


def _is_survival(plot: Plot, line: Trace) -> bool:
    """It falls from all, or its words say what it is. A ROC curve and a distribution rise in steps too."""
    x, y = (side.axis for side in plot.sides)
    assert x and y
    first, last = (y.value_at(point(end)) for end in line.points[[0, -1]])
    words = " ".join(
        (y.title, *(text.text for text in plot.figure.scene.texts if text.box.gap(plot.area) < 8 * plot.em))
    )
    from_zero = abs(x.value_at(point(line.points[0]))) < 0.1 * plot.area.width * x.per_pixel(x.end_value)
    whole = min(abs(first - 1), abs(first / 100 - 1)) < 0.06 and last < first
    said = bool(SURVIVAL.search(words) or re.search("kaplan|cumulative incidence", plot.figure.caption, re.I))
    return (
        x.scale == "linear"
        and (whole and from_zero) + said > (_drops(plot, line) < 2)
        and not re.search("specificity|false pos", x.title, re.I)
    )


def _add_ticks(plot: Plot, curves: list[Trace]) -> None:
    """Each goes to the curve that it touches, and where curves run together to the one of its colour."""
    ticks: dict[Trace, list[tuple[Shape, Floats]]] = {curve: [] for curve in curves}
    along: dict[Trace, list[tuple[Shape, Floats]]] = {curve: [] for curve in curves}
    for shape, places in _small_ones(plot):
        costs = [
            (float((apart := distances_to(curve.points, places)).min()), curve, places[apart.argmin()])
            for curve in curves
        ]
        reach = 1.5 * plot.slack + (0.25 * shape.size if shape.closed else 0.6 * shape.style.width)
        near = [
            (
                gap / reach
                + 2 * (not same_colour(shape.style.colour, one.look.colour))
                + 0.5 * bool(one.look.line and one.look.line.dashes),
                one,
                at,
            )
            for gap, one, at in costs
            if gap < reach
        ]
        if near:
            _, curve, at = min(near, key=lambda option: option[0])
            plot.claim([shape])
            sticks_out = shape.closed or distances_to(curve.points, shape.points).max() > 0.5 * plot.slack
            (ticks if sticks_out else along)[curve].append((shape, at))
    for curve, own in ticks.items():
        own += [one for one in along[curve] if _is_like(one[0], own)]
        if own:
            places = np.array([at for _, at in own])
            places[:, 1] = [_level_near(curve.points, place, plot.slack) for place in places]
            curve.censored = tuple(map(point, places[np.argsort(places[:, 0])]))
            symbol = Counter(shape.symbol for shape, _ in own).most_common(1)[0][0]
            like = next(shape for shape, _ in own if shape.symbol == symbol)
            if symbol and any(key.look.symbol == symbol for key in plot.keys):
                curve.look = curve.look._replace(marker=like.style, symbol=symbol, size=like.size)
    # A riser that is drawn by itself is part of its curve.
    risers = (one for one in plot.free if not one.closed and len(one.points) == 2)
    plot.claim(one for one in risers if any(distances_to(own.points, one.points).max() < plot.slack for own in curves))


def _level_near(corners: Floats, place: Floats, slack: float) -> float:
    """Of the tread that a tick stands on, also where a riser is nearer to it."""
    starts, ends = corners[:-1], corners[1:]
    treads = starts[(starts[:, 0] < place[0] + slack) & (ends[:, 0] > place[0] - slack), 1]
    return float(min(treads, key=lambda level: abs(level - place[1]), default=place[1]))


def _is_like(stroke: Shape, ticks: list[tuple[Shape, Floats]]) -> bool:
    """A tick may lie along a riser."""
    return any(abs(stroke.size - other.size) < 0.05 for other, _ in ticks[-5:])


def _apart(plot: Plot) -> Iterator[Shape]:
    """Its free shapes. Ticks that stand close may have been taken for the dashes of a line."""
    # Those that cross a gridline may have passed for the ticks of an axis.
    inner = plot.area.grown(-0.5 * plot.em)
    taken = (one for one in plot.figure.scene.shapes_in(inner) if one in plot.figure.furniture)
    yield from (one for one in taken if inner.holds(one.box) or one.symbol == "tick")
    for shape in plot.free:
        dashes = shape.points[: len(shape.points) // 2 * 2].reshape(-1, 2, 2)
        across, down = abs(dashes[:, 1] - dashes[:, 0]).T
        if shape.style.dashes and len(dashes) > 1 and across.max() < 0.1 < shape.box.width and np.ptp(down) < 0.1:
            plot.claim([shape])
            yield from (Shape.through(dash, shape.style._replace(dashes=()), shape.order) for dash in dashes)
        else:
            yield shape


def _small_ones(plot: Plot) -> Iterator[tuple[Shape, Floats]]:
    """Markers and short upright strokes, each with the places at which it may meet its curve."""
    for shape in (one for one in _apart(plot) if one.size < LONGEST_TICK * plot.em):
        x, y = shape.centre
        if shape.closed and not shape.symbol and shape.box.width > 0.5 * shape.box.height:
            yield shape, np.array([(x, y)])
        elif shape.box.width < 0.5 * shape.box.height:
            yield shape, np.array([(x, y), (x, shape.box.bottom), (x, shape.box.top)])
        elif shape.symbol:
            yield shape, np.array([(x, y)])
