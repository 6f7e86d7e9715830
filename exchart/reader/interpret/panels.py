"""A figure's plots, each with its sides, its shapes and the keys that apply to it."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exchart.core.record import Floats
from exchart.core.rects import Rect, around
from exchart.reader.interpret.axes.number_rows import number_rows
from exchart.reader.interpret.axes.rows import LabelRow, is_number
from exchart.reader.interpret.axes.sides import labels_beside, side_of
from exchart.reader.interpret.facets import claim_strips
from exchart.reader.interpret.figure import Figure
from exchart.reader.interpret.frames import Frame, aligned, frames_of
from exchart.reader.interpret.furniture import claim_furniture
from exchart.reader.interpret.keys import joined
from exchart.reader.interpret.legend import Legend, find_legends
from exchart.reader.interpret.plot import Plot, Side
from exchart.reader.scene import Part, Scene, Text

LETTER = re.compile(r"[(\[]? ?([A-Za-z]) ?[)\].:]?")
OPENING = re.compile(r"[(\[]?([A-Za-z])[)\].:] |([A-Z]) (?=[A-Z\d])")


def straight_plots(figure: Figure, taken: Sequence[Rect]) -> tuple[list[Plot], list[Legend]]:
    """Outside the areas that are `taken` by pies and radar charts, and all of the figure's legends."""
    rows = [row for row in number_rows(figure) if not any(row.box.share_in(area) > 0.5 for area in taken)]
    frames = frames_of(figure, rows)
    for frame in frames:
        figure.claim(label for row in (*frame.rows, frame.second, frame.third) if row for label in row.labels)
    used = [[label.text for label in row.labels] for row in rows if row.labels[0] in figure.claimed]
    spare = (row for row in rows if len(row.labels) > 3 or len(row.tied) > 2)
    figure.spare_axes.extend(row.labels for row in spare if [label.text for label in row.labels] not in used)
    for frame in frames:
        claim_furniture(figure, frame, frames)
    headings = claim_strips(figure, frames)
    areas = [*(frame.area for frame in frames), *taken]
    legends = find_legends(figure, areas, -1)
    labels: dict[Frame, list[LabelRow | None]] = {}
    for frame in frames:
        # What stands in another plot is that plot's, however near it is.
        others = [one.area for one in frames if one.area.gap(frame.area) > 0]
        foreign = {text for text in figure.texts if any(area.holds(text.box) for area in others)}
        figure.claim(foreign)
        labels[frame] = [labels_beside(figure, frame, along) for along in (0, 1)]
        figure.claimed.difference_update(foreign)
    legends += find_legends(figure, areas, 1)
    for frame in (one for one, area in zip(frames, areas, strict=False) if one.area != area):
        claim_furniture(figure, frame, frames)
    plots = {frame: Plot(figure, frame.area, frame.em) for frame in frames}
    for frame, plot in plots.items():
        for along in (0, 1):
            row = _own_row(frame, frames, labels, along)
            if (other := labels[frame][along]) and not row:
                figure.claimed.difference_update(one for one in figure.scene.texts if other.box.gap(one.box) < 0)
            # What stands under a panel without labels is the heading of the next one.
            titled = bool(row or along or not aligned(frame, frames, along))
            plot.sides.append(side_of(figure, frame, along, row, titled=titled))
        plot.second = side_of(figure, frame, 1, frame.second, "second y") if frame.second else None
        plot.third = side_of(figure, frame, 1, frame.third, "third y") if frame.third else None
    figure.claimed.difference_update(headings)
    for frame, plot in plots.items():
        plot.sides = [_shared(frame, plots, along) for along in (0, 1)]
    return list(plots.values()), legends


def _own_row(
    frame: Frame, frames: list[Frame], labels: dict[Frame, list[LabelRow | None]], along: int
) -> LabelRow | None:
    """A line of text between two panels in a column is the lower one's heading."""
    row, others = labels[frame][along], [labels[other][along] for other in aligned(frame, frames, along)]
    # Text inside the plot may be a note on each category.
    inside = row and row.box.share_in(frame.area) > 0.5
    if not row or frame.rows[along]:
        return row
    if not along and any(_is_heading(row, frame, one) for one in aligned(frame, frames, along)):
        return None
    if min(len(row.tied), len(row.labels)) > 1 and not inside:
        return row
    fewest = len(row.labels) + (not inside)
    return None if any(other and len(other.labels) >= fewest for other in others) else row


def _is_heading(row: LabelRow, frame: Frame, under: Frame) -> bool:
    """Whether these words head one of two panels that share their numbers, and only happen to stand at ticks."""
    if (numbers := under.rows[0]) is None:
        return False
    ticks = [tick.level for tick in row.tied if not tick.is_side]
    shared = sum(abs(numbers.places - level).min() < 1 for level in ticks) > 1
    placed = row.box.bottom < frame.area.top or row.box.gap(under.area) < row.box.gap(frame.area)
    return placed and (shared or len(ticks) < len(row.labels))


def _shared(frame: Frame, plots: dict[Frame, Plot], along: int) -> Side:
    """Its own side or, where that has no labels or no title, those of the panel in line with it."""
    own = plots[frame].sides[along]
    for other in (plots[one] for one in aligned(frame, list(plots), along)):
        side = other.sides[along]
        if own.row is None and side.row:
            same = abs(np.subtract(other.area[along::2], frame.area[along::2])).max() < 0.5 * frame.em
            return replace(side, texts=own.texts) if same else own
        if own.row and own.row is side.row and side.axis_ticks.title:
            return replace(side, texts=())
    # Panels that touch may have their labels at either side by turns.
    for other in (plot for one, plot in plots.items() if own.row is None and frame in aligned(one, [frame], along)):
        side = other.sides[along]
        same = abs(np.subtract(other.area[along::2], frame.area[along::2])).max() < 0.1 * frame.em
        if same and side.row and side.row.facing == (-1 if along else 1):
            return replace(side, texts=own.texts)
    return own


def share_out(figure: Figure, plots: list[Plot], legends: list[Legend]) -> None:
    """Each shape goes to the smallest plot that it lies in, and each legend to the plots that have none nearer."""
    scene = figure.scene
    boxes = _shown_boxes(scene)
    owners, best = np.full(len(boxes), -1), np.full(len(boxes), np.inf)
    for index, plot in enumerate(plots):
        area, reach = plot.area, _reach(plot)
        common = np.minimum(boxes[:, 2:], area[2:]) - np.maximum(boxes[:, :2], area[:2])
        shares = ((common + 1).clip(0) / (boxes[:, 2:] - boxes[:, :2] + 1)).prod(axis=1)
        inside = (boxes[:, :2] < reach[2:]).all(axis=1) & (boxes[:, 2:] > reach[:2]).all(axis=1)
        costs = np.where(
            inside,
            np.round(4 * (1 - shares)) - common.min(axis=1).clip(max=0) + 1e-9 * area.width * area.height,
            np.inf,
        )
        owners[costs < best], best = index, np.minimum(costs, best)
    for index, plot in enumerate(plots):
        own = figure.free(scene.shapes[i] for i in np.flatnonzero(owners == index).tolist())
        figure.placed.update(scene.shapes[i] for i in np.flatnonzero(owners == index).tolist())
        room = plot.area.grown(1)
        own = [one for one in own if one.may_be(Part.KEY) or room.gap(one.box) < 0]
        plot.shapes = [
            one
            for one in own
            if one.clip is None
            or (one.clip[0] < room[2] and one.clip[2] > room[0] and one.clip[1] < room[3] and one.clip[3] > room[1])
        ]
        nearest = [one for one in legends if min(plots, key=lambda other: _distance(one.box, other.area)) is plot]
        others = sorted((one for one in legends if one not in nearest), key=lambda one: _distance(one.box, plot.area))
        plot.keys = [key for legend in nearest for key in legend.keys]
        plot.has_own_legend = bool(nearest) and (len(plots) == 1 or len(legends) >= len(plots))
        plot.other_keys = [list(legend.keys) for legend in others]


def _shown_boxes(scene: Scene) -> Floats:
    """A curve may run on unseen, past its clipping path and through the next panel."""
    boxes = scene.boxes.copy()
    for index in np.flatnonzero((boxes[:, 2:] - boxes[:, :2]).max(axis=1) > 2 * scene.em).tolist():
        boxes[index] = scene.shapes[index].shown
    boxes[:, 2:] = np.maximum(boxes[:, 2:], boxes[:, :2])
    return boxes


def _distance(box: Rect, area: Rect) -> float:
    common = box.common(area)
    return math.hypot(min(common.width, 0), min(common.height, 0)) + 1e-9 * area.width * area.height


def _reach(plot: Plot) -> Rect:
    """Marks may lie beyond the last tick of an axis whose line ends there."""
    sides = list(plot.area.grown(0.5 * plot.em))
    for along, side in enumerate(plot.sides):
        if side.row and len(side.row.places) > 1:
            places = side.row.places
            step = float(np.diff(places).max()) * (1 if side.axis else 0.5)
            for index, place, way in ((along, places[0], -1), (along + 2, places[-1], 1)):
                sides[index] += way * step * (abs(plot.area[index] - place) < 0.6 * plot.em)
    return Rect(*sides)


def box_of(plot: Plot) -> Rect:
    """With its labels and titles."""
    sides = (*plot.sides, *filter(None, (plot.second, plot.third)))
    near = (
        text.box
        for side in sides
        for text in side.texts
        if text.box.gap(plot.area) < (20 if plot.third else 12) * plot.em
    )
    return around((plot.area, *near))


def heading_of(plot: Plot, several: bool) -> tuple[str, str, list[Text]]:
    """Its letter and its title, and the texts that give them."""
    area, em, box = plot.area, plot.em, box_of(plot)
    texts = [text for text in plot.figure.texts if text.is_level and not is_number(text)]
    corner = Rect(
        box.left - (2 if plot.sides else 6) * em,
        area.top - 4 * em,
        area.left + 0.15 * area.width + em,
        area.top + 2 * em,
    )
    lone = [text for text in texts if LETTER.fullmatch(text.text) and corner.gap(text.box) < 0]
    lone += [
        one
        for one in texts
        if re.fullmatch(r"\([a-zA-Z]\)", one.text) and box.gap(one.box) < 2 * em and one.box.common(area).width > 0
    ]
    letters = sorted(lone[:1] if several else [], key=lambda text: text.box.gap(area))
    over = [
        text
        for text in texts
        if -0.2 * em < area.top - text.box.bottom < (3 if several else 7) * em and text not in letters
    ]
    over = [text for text in over if box.left - em < text.centre[0] < area.right and len(text.text) > 1]
    first = max(over, key=lambda text: (round(text.size), text.centre[1]), default=None)
    lines = [
        one for one in over if first and abs(one.size / first.size - 1) < 0.05 and one.box.gap(first.box) < first.size
    ]
    title = joined(sorted(lines, key=lambda line: (round(line.centre[1] / line.size), line.centre[0])))
    letter = found[1] if letters and (found := LETTER.fullmatch(letters[0].text)) else ""
    if several and not letter and (found := OPENING.match(title)):
        letter, title = found[1] or found[2], title[found.end() :]
    return letter, title, [*letters, *lines]


def in_reading_order(areas: Sequence[Rect]) -> list[int]:
    """Row by row."""
    rows: list[list[int]] = []
    for index in sorted(range(len(areas)), key=lambda i: areas[i].top):
        first = areas[rows[-1][0]] if rows else None
        if first and areas[index].common(first).height > 0.4 * min(first.height, areas[index].height):
            rows[-1].append(index)
        else:
            rows.append([index])
    return [index for row in rows for index in sorted(row, key=lambda i: areas[i].left)]
