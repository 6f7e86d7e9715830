"""Colour bars: narrow strips whose colour changes along them, with numbers at one side."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from exchart.core.record import Floats
from exchart.core.rects import Rect, around
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.axes.rows import LABEL_UNITS, LabelRow, is_number, tied_row
from exchart.reader.interpret.axes.spans import span_of
from exchart.reader.interpret.colour_scale import ColourScale
from exchart.reader.interpret.figure import Figure
from exchart.reader.scene import Text

# In sizes of the text: a bar's width, and how far from it its labels and its title stand.
WIDEST, FARTHEST = 4, 2
FEWEST_COLOURS = 5
# Levels of 255 by which a tick on the bar differs from it.
FAINTEST_NOTCH = 12


def claim_colour_bars(figure: Figure) -> list[ColourScale]:
    scales: list[ColourScale] = []
    for strip in _strips(figure) if figure.scene.painted else ():
        if all(strip.share_in(one.box) < 0.5 for one in scales) and (scale := _scale(figure, strip)):
            scales.append(scale)
    return scales


def _strips(figure: Figure) -> Iterator[Rect]:
    """Pictures, and runs of patches of one size and several colours."""
    scene, em = figure.scene, figure.scene.em
    patches = [(one.box, one.style.fill) for one in scene.shapes if one.is_rectangle and one.style.fill]
    strips = list(scene.pictures)
    for along in (0, 1):
        alike = defaultdict(list)
        for index, (box, fill) in enumerate((*patches, *((box, None) for box in scene.pictures))):
            near, far = span_of(box, 1 - along)
            if far - near < WIDEST * em:
                alike[round(near / 2), round(far / 2)].append((*span_of(box, along), fill or index, box))
        for own in (sorted(own, key=lambda patch: patch[0]) for own in alike.values() if len(own) >= FEWEST_COLOURS):
            lows, highs = np.array([patch[:2] for patch in own]).T
            for run in np.split(
                np.arange(len(own)), np.flatnonzero(lows[1:] - np.maximum.accumulate(highs)[:-1] > 1.5) + 1
            ):
                lengths = (highs - lows)[run]
                even = (abs(lengths - np.median(lengths)) < 0.1 * np.median(lengths) + 1).mean() > 0.7
                if len({own[index][2] for index in run}) >= FEWEST_COLOURS and (even or len(run) > 25):
                    strips.append(around(own[index][3] for index in run))
    for strip in strips:
        width, length = sorted((strip.width, strip.height))
        # A heat map's column has another beside it, which in a triangle is shorter by a cell.
        alone = not any(
            0.75 < one.width * one.height / (width * length + 1e-9) < 1.33 and -1.5 < one.gap(strip) < 0.5 * em
            for one in strips
        )
        if 0.2 * em < width < WIDEST * em and length > max(2 * width, 2.5 * em) and alone:
            yield strip


def _scale(figure: Figure, strip: Rect) -> ColourScale | None:
    along, em = int(strip.height > strip.width), figure.scene.em
    (low, high), (near, far) = span_of(strip, along), span_of(strip, 1 - along)
    if not (rows := [row for way in (1, -1) if (row := _labels(figure, strip, along, way))]):
        return None
    row = max(rows, key=lambda one: len(one.labels) + len(one.tied))
    rim = 1 + 0.04 * em
    steps = np.arange(np.ceil(low + rim), high - rim - 0.5) + 0.5
    grid = np.stack(np.meshgrid(steps, near + (far - near) * np.array([0.35, 0.5, 0.65])), axis=-1)[
        ..., :: -1 if along else 1
    ]
    lines = figure.scene.colours_at(grid)
    colours = np.median(lines, axis=0)
    if np.median(np.ptp(lines, axis=0).max(axis=1)) > 12 or len(np.unique(colours // 12, axis=0)) < FEWEST_COLOURS:
        return None
    # A scale does not come back to its colours, as a column of letters or of bars does.
    path = np.linalg.norm(np.diff(colours[:: len(colours) // 40 + 1], axis=0), axis=1).sum()
    if path > 3.5 * np.linalg.norm(np.ptp(colours, axis=0)) or (colours.min(axis=1) > 252).mean() > 0.3:
        return None
    box = around((strip, row.box))
    title = _title(figure, box, along)
    axis_ticks = replace(row.axis_ticks((near + far) / 2, "colour"), title=title.text if title else "")
    if figure.scene.origin == "measured":
        edge = grid[1] + 0.4 * (far - near) * np.eye(2)[1 - along] * -row.facing
        places = row.places if row.tied else _at_notches(row, steps, figure.scene.colours_at(edge) - colours)
        texts, seconds = zip(*(_without_tick(label, strip) for label in row.labels), strict=True)
        axis_ticks = replace(axis_ticks, places=places * LABEL_UNITS / row.em, texts=texts, second_texts=seconds)
    calibration = calibrate(axis_ticks)
    if calibration.axis is None:
        return None
    room = strip.grown(0.6 * em + far - near)
    figure.claim(one for one in figure.scene.shapes_in(strip.grown(0.2 * em)) if room.holds(one.box))
    figure.claim((*row.labels, *filter(None, [title])))
    return ColourScale(calibration.axis, box, grid[1], colours, calibration.doubts)


def _at_notches(row: LabelRow, steps: Floats, changes: Floats) -> Floats:
    """The places of ticks that are drawn on the bar, given how its colour changes towards its side at each step."""
    near = (abs(steps - row.places[:, None]) < 0.3 * row.em) & (steps > steps[0] + 3) & (steps < steps[-1] - 3)
    notches = near * (abs(changes).max(axis=1) - FAINTEST_NOTCH).clip(0)
    shown = notches.any(axis=1)
    shifts = notches[shown] @ steps / notches[shown].sum(axis=1) - row.places[shown]
    return row.places + (np.interp(row.places, row.places[shown], shifts) if shown.sum() > 1 else 0)


def _without_tick(label: Text, strip: Rect) -> tuple[str, str]:
    """Its likelier reading and the other. A tick at its left may have been read as a minus sign."""
    bare = re.sub(r"^[-–—−] ?", "", label.text) if label.centre[0] > strip.right else label.text
    return (bare, label.text) if label.box.gap(strip) < 0.25 * label.size else (label.text, bare)


def _labels(figure: Figure, strip: Rect, along: int, way: int) -> LabelRow | None:
    """The numbers at this side. Without ticks, those at its ends stand for the ends."""
    em, (low, high) = figure.scene.em, span_of(strip, along)
    edge = span_of(strip, 1 - along)[way > 0]
    overlap = 0.8 if figure.scene.origin == "measured" else 0.2
    numbers = [
        one
        for one in figure.texts
        if low - em < one.centre[along] < high + em and is_number(one)
        if -overlap * em < (span_of(one.box, 1 - along)[way < 0] - edge) * way < FARTHEST * em
    ]
    if len(numbers) < 2 or np.ptp([one.centre[along] for one in numbers]) < 0.3 * (high - low):
        return None
    row, room = tied_row(figure, numbers, along, -way), span_of(strip.grown(0.3 * em), 1 - along)
    # The gridlines of the plot beyond the bar may happen to be in line with its labels.
    if any(tick.high < room[0] or tick.low > room[1] for tick in row.tied):
        row = replace(row, ticks=(None,) * len(numbers), anchors=tuple(one.centre[along] for one in row.labels))
    # Many labels are a program's, and stand at their values even where they happen to reach just to the ends.
    flush = len(numbers) < 4 and abs(np.subtract(span_of(row.box, along), (low, high))).max() < 0.2 * em
    if len(row.tied) < 2 and (flush or abs(row.places[[0, -1]] - (low, high)).max() < 0.2 * em):
        inner = np.interp(row.places, row.places[[0, -1]], (low, high))
        row = replace(row, ticks=(None,) * len(numbers), anchors=tuple(inner.tolist()))
    return row


def _title(figure: Figure, box: Rect, along: int) -> Text | None:
    em = figure.scene.em
    near = [one for one in figure.texts if one.box.gap(box) < FARTHEST * em and not is_number(one)]
    beside = [
        one for one in near if one.is_level != bool(along) and abs(one.centre[along] - box.centre[along]) < 2 * em
    ]
    over = [
        one
        for one in near
        if one.is_level and one.box.bottom < box.top + em and abs(one.box.left - box.left) < 1.5 * em
    ]
    return min(beside or over, key=lambda one: one.box.gap(box), default=None)
