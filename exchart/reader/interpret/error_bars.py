"""Error bars: straight strokes through a mark or out of it, with their caps."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from exchart.core.chart import ErrorBar
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.axes.spans import span_of
from exchart.reader.interpret.figure import Rule
from exchart.reader.interpret.kinds.lines import is_stepped
from exchart.reader.interpret.looks import same_colour
from exchart.reader.interpret.plot import Plot, Trace, pixel
from exchart.reader.scene import Part, Shape

# Pixels by which a stem may stand beside its mark, or a cap beside its stem's end.
BESIDE = 1.2
# In sizes of the text: the longest cap of a marker's error bar.
LONGEST_CAP = 6
# And the room that an arm may leave round its marker.
WIDEST_GAP = 0.8
# A stem that costs more than this neither has its mark at its middle nor begins there.
UNCENTRED = 0.65


class _Spot(NamedTuple):
    """A mark: its place across its stems, its level along them, and how far it reaches each way."""

    trace: Trace
    number: int
    place: float
    level: float
    reach: float
    aside: float


def attach_error_bars(plot: Plot, traces: Sequence[Trace], way: int, width: float = 0) -> None:
    """Those that run this way. Bars of this `width` have theirs anywhere near their middle."""
    _attach_stems(plot, traces, way, width, 0)
    if not width:
        _attach_stems(plot, [trace for trace in traces if trace.look.marker], way, 0, WIDEST_GAP * plot.em)


def _attach_stems(plot: Plot, traces: Sequence[Trace], way: int, width: float, gap: float) -> None:
    """With a `gap`, only arms with a cap count, and only for the marks that have no error bar yet."""
    figure, area = plot.figure, plot.area.grown(2 * plot.em)
    own = set(plot.free)
    rules = figure.rules[way].within(*span_of(area, 1 - way), *span_of(area, way))
    stems = [one for one in rules if one.shape in own and not one.is_side and one.shape.may_be(Part.ERROR_BAR)]
    stems = [one for one in stems if _may_be_stem(one.shape) and not _is_rule(plot, one, way)]
    spots = _spots(traces, way, width, np.array([stem.level for stem in stems])) if stems else []
    if gap:
        name = "y_error" if way else "x_error"
        spots = [one._replace(reach=one.reach + gap) for one in spots if name not in one.trace.more.get(one.number, ())]
        stems = [one for one in stems if spots and sum(bool(_caps(plot, one, end, way, 0)) for end in one[1:3]) == 1]
    if not (spots and stems):
        return
    if not width and not (stems := _without_links(plot, stems, spots, way)):
        return
    places, levels = np.array([spot.place for spot in spots]), np.array([stem.level for stem in stems])
    ends: dict[_Spot, list[float]] = defaultdict(list)
    caps: list[Rule] = []
    for group in np.split(np.arange(len(stems)), np.flatnonzero(np.diff(levels) > BESIDE) + 1):
        reach = max((spot.aside for spot in spots[:1]), default=0) + 0.5 * plot.em
        first, last = np.searchsorted(places, (levels[group[0]] - reach, levels[group[-1]] + reach))
        column = [stems[index] for index in group]
        for stem, spot in _paired(plot, _merged(column), spots[first:last], way):
            ends[spot] += [end for end in stem[1:3] if abs(end - spot.level) > _hidden(plot, stem, spot, end, way)]
            plot.claim(one.shape for one in column if _is_part(one, stem))
            caps += (cap for end in stem[1:3] for cap in _caps(plot, stem, end, way, width) if not _is_arm(cap, spot))
    plot.claim(cap.shape for cap in caps)
    if caps:
        _claim_bare_caps(plot, {spot.trace for spot in spots}, way, max(cap.length for cap in caps))
    tips = [end for own in ends.values() for end in own]
    # The sticks of lollipops all end on one line.
    if caps or len(tips) < 3 or np.ptp(tips) > BESIDE:
        for spot, own_ends in ends.items():
            _attach(spot, own_ends, way)


def _may_be_stem(shape: Shape) -> bool:
    """A stem may be drawn in one stroke with its caps, but it does not go on in steps as a ROC curve does."""
    return len(shape.points) <= 12 and not shape.symbol and not is_stepped(shape)


def _without_links(plot: Plot, stems: list[Rule], spots: Sequence[_Spot], way: int) -> list[Rule]:
    """A stroke without caps from one mark to another is a level stretch of their line, or a dumbbell's bar."""
    if len(stems) * len(spots) > 2_000_000:
        return stems
    places, levels = np.array([(spot.place, spot.level) for spot in spots]).T
    kept = []
    for stem in stems:
        in_line = abs(places - stem.level) < BESIDE
        low, middle, high = (
            {spots[index].trace for index in np.flatnonzero(in_line & (abs(levels - level) < BESIDE / 2)).tolist()}
            for level in (stem.low, stem.middle, stem.high)
        )
        joins = low and high and stem.length > 2 * BESIDE and (not middle or len(stem.shape.points) > 2)
        if not joins or any(_caps(plot, stem, end, way, 0) for end in stem[1:3]):
            kept.append(stem)
        elif low.isdisjoint(high):
            plot.claim([stem.shape])
    return kept


def _attach(spot: _Spot, ends: list[float], way: int) -> None:
    before, after = [end for end in ends if end < spot.level], [end for end in ends if end > spot.level]
    pair = [pixel(1 - way, spot.place, end) if end else None for end in (min(before, default=0), max(after, default=0))]
    if any(pair):
        low, high = pair[::-1] if way else pair
        spot.trace.add(spot.number, **{"y_error" if way else "x_error": ErrorBar(low=low, high=high)})


def _is_arm(rule: Rule, spot: _Spot) -> bool:
    """A stroke that begins at the mark is no cap, but one side of its error bar the other way."""
    return abs(rule.level - spot.level) < BESIDE and min(abs(end - spot.place) for end in rule[1:3]) < BESIDE / 4


def _is_part(rule: Rule, stem: Rule) -> bool:
    inside = rule.low >= stem.low and rule.high <= stem.high
    return inside and rule.shape.style == stem.shape.style and rule.shape.order == stem.shape.order


def _is_rule(plot: Plot, stem: Rule, way: int) -> bool:
    low, high = span_of(plot.area, way)
    ends = stem.low < low + 0.02 * (high - low), stem.high > high - 0.02 * (high - low)
    # A legend may cut a gridline short.
    if all(ends) or stem.length < 0.5 * (high - low):
        return all(ends)
    style = stem.shape.style
    return bool(style.dashes) or (any(ends) and any(shape.style == style for shape in plot.figure.furniture))


def _spots(traces: Sequence[Trace], way: int, width: float, stems: np.ndarray) -> list[_Spot]:
    """Of the marks that have a stem near, in order across the stems."""
    spots = []
    for trace in traces:
        solid = trace.kind in ("bar", "histogram")
        aside = 0.35 * width + BESIDE if solid else max(BESIDE, 0.2 * trace.look.size)
        places, levels = trace.points[:, 1 - way], trace.points[:, way]
        near = np.searchsorted(stems, places - aside) < np.searchsorted(stems, places + aside, "right")
        reach = 2 * BESIDE + (trace.look.patch.width if trace.look.patch else 0.9 * trace.look.size)
        spots += [
            _Spot(trace, i, float(places[i]), float(levels[i]), reach, aside) for i in np.flatnonzero(near).tolist()
        ]
    return sorted(spots, key=lambda spot: spot.place)


def _merged(stems: list[Rule]) -> list[Rule]:
    """Each once, though a path may run along it twice."""
    return list({(round(one.low, 1), round(one.high, 1), one.shape.style.colour): one for one in stems}.values())


def _paired(plot: Plot, stems: list[Rule], spots: Sequence[_Spot], way: int) -> list[tuple[Rule, _Spot]]:
    """A mark has a stem through it, or an arm at either side. Several marks may stand in one column."""
    if not spots or len(stems) * len(spots) > 250_000:
        return []
    costs = np.array([[_costs(stem, spot) for spot in spots] for stem in stems]).reshape(len(stems), -1)
    pairs = pair_up(costs, 9)
    # A stem that is not centred on its mark may as well be that of another which it passes.
    rivals = np.sort(costs.reshape(len(stems), -1, 2).min(axis=2))[:, 1:2]
    own = {row: costs[row, column] for row, column in pairs.items()}
    if any(cost > UNCENTRED and (rivals[row] < cost + 0.3).any() for row, cost in own.items()):
        plot.doubt("error bars", "error bars that look alike overlap, and may have been given to the wrong series")
    return [(stems[row], spots[column // 2]) for row, column in pairs.items()]


def _costs(stem: Rule, spot: _Spot) -> tuple[float, float]:
    """For the mark's side before it, which is also that of a whole bar, and for the one after."""
    if abs(stem.level - spot.place) > spot.aside or not stem.low - spot.reach < spot.level < stem.high + spot.reach:
        return 9, 9
    look = spot.trace.look
    colours = [style.stroke or style.fill for style in (look.line, look.marker) if style] + [look.colour]
    base = 0.0 if any(same_colour(stem.shape.style.colour, colour) for colour in colours) else 1
    base += 0.2 * abs(stem.level - spot.place) / spot.aside + 1e-6 * abs(stem.shape.order - spot.trace.order)

    def arm(end: float) -> float:
        return min(abs(end - spot.level) / BESIDE / 4, 0.6) if abs(end - spot.level) < spot.reach else 9

    through = stem.low < spot.level < stem.high
    whole = (
        min(abs(stem.middle - spot.level) / BESIDE / 4, 0.7 + abs(stem.middle - spot.level) / stem.length)
        if through
        else 9
    )
    return base + min(whole, arm(stem.high) if stem.low < spot.level else 9), base + (
        arm(stem.low) if stem.high > spot.level else 9
    )


def _hidden(plot: Plot, stem: Rule, spot: _Spot, end: float, way: int) -> float:
    """How near its mark an end is only where the arm begins."""
    if abs(stem.middle - spot.level) < 0.15 * stem.length:
        return 0
    other = stem.low + stem.high - end
    inner = abs(end - spot.level) < abs(other - spot.level)
    if inner and not stem.low < spot.level < stem.high:
        return np.inf
    return 0 if not inner else BESIDE if _caps(plot, stem, end, way, 1e9) else spot.reach / 3


def _caps(plot: Plot, stem: Rule, end: float, way: int, width: float) -> list[Rule]:
    near = plot.figure.rules[1 - way].at(
        end, BESIDE + stem.shape.style.width / 2, stem.level - BESIDE, stem.level + BESIDE
    )
    longest = max(LONGEST_CAP * plot.em, min(1.1 * width, 0.3 * plot.area.width))
    return [
        one
        for one in near
        if not one.is_side and one.length < longest and same_colour(one.shape.style.colour, stem.shape.style.colour)
    ]


def _claim_bare_caps(plot: Plot, traces: set[Trace], way: int, length: float) -> None:
    """An error bar that is shorter than its marker may have caps alone, as long as those of the others."""
    free = set(plot.free)
    for trace in traces:
        reach = 2 * BESIDE + 0.7 * trace.look.size
        for point in trace.points[:2000].tolist():
            near = plot.figure.rules[1 - way].at(point[way], reach, point[1 - way], point[1 - way])
            caps = [one for one in near if one.shape in free and not one.is_side and len(one.shape.points) <= 12]
            own = (one for one in caps if abs(one.middle - point[1 - way]) < BESIDE)
            plot.claim(one.shape for one in own if one.length < length + BESIDE)
