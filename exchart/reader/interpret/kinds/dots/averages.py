"""The line or the marker among a group's dots that sums them up, with its error bar."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from exchart.core.record import Indices
from exchart.reader.interpret.axes.slots import distinct
from exchart.reader.interpret.axes.spans import Span, overlap, span_of
from exchart.reader.interpret.figure import Rule
from exchart.reader.interpret.kinds.dots.cloud import Cloud
from exchart.reader.scene import Shape


@dataclass(frozen=True)
class Summary:
    place: float
    level: float
    # Of its line.
    width: float
    # Of its error bar. One that is level with it is no end.
    ends: Span
    shapes: tuple[Shape, ...]
    # That of its own dots, where those of several series stand at one place.
    look: int | None = None


def find_summaries(cloud: Cloud, usual: np.ndarray, pitch: float) -> tuple[list[Summary], np.ndarray]:
    """And which markers are part of them. `usual` says which are of a look that comes several times in a group."""
    slack = cloud.plot.slack
    lines, stems, crosses = _strokes(cloud, pitch)
    usual = (usual if (usual & ~crosses).any() else ~cloud.signs) & ~crosses
    rare, taken = ~usual & ~crosses & ~cloud.signs, crosses.copy()
    middles = [*(line.middle for line in lines), *(stem.level for stem in stems), *cloud.places[rare][:200]]
    summaries = []
    for place in distinct(np.array(middles), 1.5 * slack).tolist() if middles else ():
        own = [line for line in lines if abs(line.middle - place) < 2 * slack]
        reach = max([0.5 * line.length + cloud.size for line in own] or [0])
        off = abs(cloud.places - place)
        near = np.flatnonzero(usual & (off < reach))
        near = (
            near
            if len(near) > 2 or (len(near) and reach > 0.2 * pitch)
            else np.flatnonzero(usual & (off < 0.4 * pitch))
        )
        if len(near):
            upright = [stem for stem in stems if abs(stem.level - place) < 2 * slack]
            if shared := _one_for_each_look(cloud, place, near, own, upright):
                summaries += shared
                continue
            markers = np.flatnonzero((rare & (off < 2 * slack)) | _at_middles(cloud, off, upright, pitch))
            # Among many, one is near the mean by chance.
            markers = markers if len(markers) < 3 and len(near) > 2 else markers[:0]
            if summary := _summary(cloud, place, near, own, upright, markers):
                summaries.append(summary)
                taken[markers[abs(cloud.levels[markers] - summary.level) < slack]] = True
    return summaries, taken


def _one_for_each_look(
    cloud: Cloud, place: float, near: Indices, lines: list[Rule], stems: list[Rule]
) -> list[Summary]:
    """Where the dots of each look at a place have a line of their own. Else there are none."""
    found = []
    for look in np.unique(cloud.looks[near]).tolist() if len(lines) > 1 else ():
        own = near[cloud.looks[near] == look]
        if not (means := [line for line in lines if len(own) > 2 and cloud.bears_out(own, line.level)]):
            return []
        line = max(means, key=lambda one: (round(one.length), -cloud.misses(own, one.level).min()))
        through = (one for one in stems if one.low < line.level < one.high)
        stem = sorted(
            through, key=lambda one: (one.shape.style.colour != line.shape.style.colour, abs(one.middle - line.level))
        )[:1]
        ends = stem[0][1:3] if stem else (line.level, line.level)
        caps = (one for one in lines if abs(np.subtract(ends, one.level)).min() < cloud.plot.slack)
        found.append(
            Summary(place, line.level, line.length, ends, tuple(one.shape for one in (line, *caps, *stem)), look)
        )
    return found if len({one.shapes[0] for one in found}) == len(found) > 1 else []


def _at_middles(cloud: Cloud, off: np.ndarray, stems: list[Rule], pitch: float) -> np.ndarray:
    """A mean may look just like its jittered dots, but none of those stands right in the middle of a stem."""
    slack = 0.3 * cloud.plot.slack
    middles = abs(cloud.levels[:, None] - [stem.middle for stem in stems]).min(axis=1, initial=np.inf) < slack
    return np.asarray(middles & (off < slack) & (np.median(off[off < 0.4 * pitch].tolist() or [0]) > 6 * slack))


def _strokes(cloud: Cloud, pitch: float) -> tuple[list[Rule], list[Rule], np.ndarray]:
    """Those across the groups and those along them. Where two cross at their middles, they came as a marker."""
    plot, along, free = cloud.plot, cloud.along, set(cloud.plot.free)
    # A line that lies on the axis or at a tick's level may have passed for part of the frame.
    free |= {one for one in plot.figure.furniture if plot.em < np.ptp(span_of(one.box, along)) < 0.9 * pitch}
    room = plot.area.grown(3 * plot.em)
    lines, stems = (
        [
            rule
            for rule in plot.figure.rules[way].within(*span_of(room, 1 - way), *span_of(room, way))
            if rule.shape in free and len(rule.shape.points) <= 12 and not rule.shape.symbol
        ]
        for way in (along, 1 - along)
    )
    boxes = {rule.shape for rule in lines if rule.is_side and rule.length < pitch} - plot.figure.furniture
    lines = [one for one in lines if not one.is_side and 0.2 * plot.em < one.length < 1.02 * pitch]
    stems = [one for one in stems if not one.is_side and one.length < 0.97 * np.ptp(span_of(plot.area, 1 - along))]
    stems += [Rule(one.box.centre[along], *span_of(one.box, 1 - along), one) for one in boxes]
    crosses = _bare_stems(cloud, lines)
    for index, shape in _large_markers(cloud):
        crosses[index] = True
        stems.append(Rule(shape.centre[along], *span_of(shape.box, 1 - along), shape))
        lines += [Rule(shape.centre[1 - along], *span_of(shape.box, along), shape)] * (shape.symbol == "plus")
    return lines, stems, crosses


def _bare_stems(cloud: Cloud, lines: list[Rule]) -> np.ndarray:
    """A line may be an error bar of no length, whose stem shows as a dot as wide as its stroke."""
    sizes = [[one.size for one in own.shapes] if own.shapes else [np.inf] * len(own.points) for own in cloud.traces]
    widths, found = np.concatenate(sizes), np.zeros(len(cloud.points), bool)
    for line in lines[:500]:
        on = np.hypot(cloud.places - line.middle, cloud.levels - line.level) < 0.2 * cloud.plot.slack
        found |= on & (abs(widths - line.shape.style.width) < 0.1 * line.shape.style.width)
    return found


def _large_markers(cloud: Cloud) -> Iterator[tuple[int, Shape]]:
    for look, trace in enumerate(cloud.traces):
        if trace.look.symbol in ("plus", "square"):
            own = zip(np.flatnonzero(cloud.looks == look).tolist(), trace.shapes or (), strict=False)
            least = 1.5 if trace.look.symbol == "plus" else 2.5
            yield from ((index, shape) for index, shape in own if shape.size > least * cloud.size)


def _summary(
    cloud: Cloud, place: float, near: Indices, lines: list[Rule], stems: list[Rule], markers: Indices
) -> Summary | None:
    """A bracket or a cap lies beyond the dots, where no average of theirs can be."""
    slack, levels = cloud.plot.slack, cloud.levels[near]
    among = levels.min() - slack, levels.max() + slack
    stems = [stem for stem in stems if overlap(stem[1:3], among) > 0]
    ends = (min(stem.low for stem in stems), max(stem.high for stem in stems)) if stems else None

    def is_inner(level: float) -> bool:
        return ends is not None and ends[0] + 0.3 * slack < level < ends[1] - 0.3 * slack

    def merit(level: float, length: float) -> tuple[bool, int, float]:
        return is_inner(level), round(length / (2 * slack)), -float(cloud.misses(near, level).min())

    options = [(line.level, line.length) for line in lines if among[0] < line.level < among[1]]
    for level in cloud.levels[markers].tolist():
        on_stem = ends is not None and ends[0] - cloud.size < level < ends[1] + cloud.size
        # It wins over a cap, and not over a line that it stands on.
        options += [(level, 0.0 if options and any(is_inner(one) for one, _ in options) else 1e6)] * (
            on_stem or cloud.bears_out(near, level)
        )
    # Dots that have a stem each are means themselves.
    bare = len(near) > len(stems) and not any(is_inner(level) for level, _ in options)
    if ends and bare and cloud.bears_out(near, middle := sum(ends) / 2):
        options.append((middle, 0))
    if not options:
        return None
    level, _ = max(options, key=lambda option: merit(*option))
    flanks = sorted(line.level for line in lines if abs(line.level - level) > slack)
    if (
        ends is None
        and len(flanks) == 2
        and flanks[0] < level < flanks[1]
        and overlap((flanks[0], flanks[1]), among) > 0
    ):
        ends = flanks[0], flanks[1]
    ends = ends or (level, level)
    own = [
        line for line in lines if min(abs(line.level - one) for one in (level, *ends)) < slack + line.shape.style.width
    ]
    width = max([line.length for line in own] or [2 * cloud.size])
    return Summary(place, level, width, ends, tuple(rule.shape for rule in (*own, *stems)))
