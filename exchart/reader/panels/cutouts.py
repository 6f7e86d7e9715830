"""A panel as a picture of its own, with the labels and the legend that it shares pasted beside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from exchart.core.record import Floats, Move, Pixels
from exchart.core.words import TICKS, TITLES, Role, Word
from exchart.formats.warp import paper_colour, warp
from exchart.reader.panels.plots import Panel, box_around, gap, is_round, strip_of, text_height
from exchart.reader.raster.legend import FARTHEST_KEY
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.ocr.wrapped_labels import LEADING

OUTWARDS = np.array([[-1], [1]])
# In heights of the text: how far from the plot its strokes and markers reach, and its heading.
RIM, HEADING = 1.2, 3
# In its heights: the width of a line of prose.
PROSE = 10


@dataclass(frozen=True)
class Piece:
    """A box of the figure, and how far it is moved."""

    box: Floats
    shift: Floats

    @property
    def target(self) -> Floats:
        return self.box + self.shift


class Cutout(NamedTuple):
    """A picture at full size and level, the way from its pixels to the figure's, and its part of a text layer."""

    picture: Pixels
    back: Move
    letters: tuple[Word, ...]


def cut_out(layout: Layout, panel: Panel, panels: Sequence[Panel], legend: Sequence[Word]) -> Cutout:
    size, still = text_height(layout), np.zeros(2)
    words = [word for word in panel.words if stays(word, panel, size)]
    own = bounds_of(layout, panel)
    others = [other for other in panels if other is not panel]
    blanks = [other.plot + OUTWARDS * 2 for other in others]
    blanks += [
        box_of(word) for word in layout.words if word not in words and (word.text or gap(panel.plot, word.centre))
    ]
    blanks += map(box_of, strip_of(panel, 1))
    pieces = [Piece(box_of(word), still) for word in words if gap(panel.plot, word.centre)]
    for along in () if is_round(layout, panel) else (0, 1):
        pieces += shared_labels(panel, others, words, along, size)
    if legend:
        box = box_around(*map(box_of, legend))
        right = box_around(own, *(piece.target for piece in pieces))[1, 0]
        # A legend may lie across the plot's edge, with its keys inside.
        keys = (box[0, 0] - FARTHEST_KEY / 2 * size, box[:, 1].mean())
        inside = not min(gap(panel.plot, box.mean(axis=0)), gap(panel.plot, keys))
        pieces.append(Piece(box, still if inside else np.array([right + size, panel.plot[0, 1]]) - box[0]))
    return pasted(layout, own, blanks, pieces)


def bounds_of(layout: Layout, panel: Panel) -> Floats:
    size = text_height(layout)
    return box_around(panel.plot + OUTWARDS * RIM * size, *(box_of(w) for w in panel.words if stays(w, panel, size)))


def stays(word: Word, panel: Panel, size: float) -> bool:
    """Whether a line stays where it is. Titles of the whole figure and legends are moved or left out."""
    if (word.role == Role.LETTER and word.text) or word in strip_of(panel, 1):
        return False
    if not panel.own(*TICKS) and word.role in TITLES:
        return gap(panel.plot, word.centre) < HEADING * size
    if word.role == Role.X_TITLE and any(continues(word, label) for label in panel.own(Role.X_TICK)):
        return True
    if word.role in TITLES:
        return panel.is_centred(word, TITLES.index(word.role))
    if word.role in (Role.OTHER, Role.TITLE):
        within = (np.ptp(box_around(panel.plot, word.corners()), axis=0) < np.ptp(panel.plot, axis=0) + 6 * size).all()
        return bool(within and gap(panel.plot, word.centre) < HEADING * size)
    return word.role != Role.LEGEND or not gap(panel.plot, word.centre)


def continues(line: Word, label: Word) -> bool:
    """Whether it may be the next line of a tick label, or a heading for a few of them."""
    across, down = np.subtract(line.centre, label.centre)
    return bool(abs(across) < (line.width + label.width) / 2 and 0 < down < LEADING * label.height)


def shared_labels(panel: Panel, others: Sequence[Panel], kept: Sequence[Word], along: int, size: float) -> list[Piece]:
    """The tick labels of the nearest panel in line, if this one has none, and then a title, if it has none."""
    by_distance = sorted(
        others, key=lambda one: (not panel.lines_up(one, along), gap(panel.plot, one.plot.mean(axis=0)))
    )
    in_line = [other for other in by_distance if panel.lines_up(other, along)]
    across, pieces = np.eye(2)[1 - along], []
    ticks = [box_of(word) for word in panel.own(TICKS[along])]
    if len(ticks) < 2 and (lender := next((one for one in in_line if len(one.own(TICKS[along])) > 1), None)):
        for word in lender.own(TICKS[along], *[Role.MULTIPLIER] * along):
            side = lender.side_of(word, along)
            pieces.append(Piece(box_of(word), (panel.plot - lender.plot)[side] * across))
        ticks = [piece.target for piece in pieces]
    if not ticks or any(word.role == TITLES[along] for word in kept):
        return pieces
    for one in (panel, *by_distance):
        lines = title_of(one, along)
        if lines and (one is panel or shares_title(panel, one, lines[0], along, len(pieces) > 0)):
            box, labels = box_around(*map(box_of, lines)), box_around(*ticks)
            side = int(labels[:, 1 - along].mean() > panel.plot[:, 1 - along].mean())
            beside = labels[side] - box[1 - side] + OUTWARDS[side] * 0.2 * size
            return [*pieces, Piece(box, np.where(across, beside, panel.plot.mean(axis=0) - box.mean(axis=0)))]
    return pieces


def title_of(panel: Panel, along: int) -> list[Word]:
    """Its longest line along the axis, and those next to that. Others may be a neighbour's labels."""
    lines = [one for one in panel.own(TITLES[along]) if one not in strip_of(panel, along)]
    lines.sort(key=lambda one: ((abs(one.angle) > 0.6) != bool(along), -one.width))
    return [
        line for line in lines if abs(line.centre[1 - along] - lines[0].centre[1 - along]) < HEADING * lines[0].height
    ]


def shares_title(panel: Panel, other: Panel, title: Word, along: int, borrows: bool) -> bool:
    """A title serves all panels if it stands between them, and else those in line with its own or ruled like it."""
    own, its = (sorted(w.centre[along] - one.plot[0, along] for w in one.own(TICKS[along])) for one in (panel, other))
    alike = len(own) == len(its) and np.allclose(own, its, atol=0.5 * title.height)
    return borrows or alike or panel.lines_up(other, along) or not other.is_centred(title, along)


def legend_for(layout: Layout, panel: Panel) -> list[Word]:
    """The names of the nearest legend. Those of one stand close together, or further apart in one row."""
    names = [word for word in layout.words if word.role == Role.LEGEND]
    boxes = np.array([box_of(word) for word in names]).reshape(-1, 2, 2)
    apart = np.maximum(boxes[:, None, 0] - boxes[:, 1], boxes[:, 0] - boxes[:, None, 1]) / text_height(layout)
    gaps = np.array([gap(panel.plot, word.centre) for word in names])
    chosen, close = gaps == gaps.min(initial=np.inf), np.asarray((apart < [4, 1.5]).all(axis=2))
    for _ in names:
        chosen = close[chosen].any(axis=0)
    legend = [word for word, own in zip(names, chosen, strict=True) if own]
    # In another plot, a clump of markers may pass for one short name.
    if len(legend) == 1 and legend[0].width < 2 * legend[0].height and gaps.min() > HEADING * text_height(layout):
        return []
    # Lines of a caption that shows the markers are not names.
    prose = [word for word in layout.words if word not in legend and word.width > PROSE * word.height]
    wide = [box_of(word) for word in legend if word.width > PROSE * word.height]
    return [] if any(gap(box, line.centre) < 1.2 * line.height for box in wide for line in prose) else legend


def box_of(word: Word) -> Floats:
    """With a little room, and with its key if it has one."""
    corners = word.corners(0.3 * word.height, 0.15 * word.height)
    if word.role != Role.LEGEND or not word.anchor:
        return box_around(corners)
    reach = max(gap(box_around(word.corners()), word.anchor), word.height)
    return box_around(corners, word.anchor + OUTWARDS * [reach, 0.65 * word.height])


def pasted(layout: Layout, own: Floats, blanks: Sequence[Floats], pieces: Sequence[Piece]) -> Cutout:
    """Pieces move by whole pixels, so that a figure that is level is not resampled."""
    level = Move(layout.move.matrix / layout.move.zoom) if layout.move.turn else Move.of()
    size = np.divide(layout.picture.shape[1::-1], layout.move.zoom).astype(int).tolist()
    figure = warp(layout.image, level, (size[0], size[1])) if layout.move.turn else layout.image

    def full(box: Floats) -> Floats:
        return np.asarray(level.many(layout.move.inverse.many(box)).round().clip(0, figure.shape[1::-1]))

    def part(picture: Pixels, box: Floats) -> Pixels:
        (left, top), (right, bottom) = box.clip(0).astype(int)
        return picture[top:bottom, left:right]

    moved = [Piece(full(piece.box), np.round(piece.shift / layout.move.zoom)) for piece in pieces]
    margin = round(text_height(layout) / layout.move.zoom)
    origin, end = box_around(full(own), *(piece.target for piece in moved)) + OUTWARDS * margin
    paper = paper_colour(layout.image)
    picture = np.full((*(end - origin).astype(int)[::-1], 3), paper, np.uint8)
    part(picture, full(own) - origin)[:] = part(figure, full(own))
    for blank in blanks:
        part(picture, full(blank) - origin)[:] = paper
    for piece in moved:
        part(picture, piece.target - origin)[:] = part(figure, piece.box)
    letters = []
    for letter in (letter.moved(level) for letter in layout.letters):
        shifts = [piece.shift for piece in moved if not gap(piece.box, letter.centre)]
        shifts = shifts or [np.zeros(2)] * (not gap(full(own), letter.centre))
        letters += [letter.moved(Move.of(target=shift - origin)) for shift in shifts[:1]]
    return Cutout(picture, Move.of(turn=-level.turn, target=level.inverse(origin)), tuple(letters))
