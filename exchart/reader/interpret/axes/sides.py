"""From the text round a plot to its sides: labels, titles, multipliers and scales."""

import re
from dataclasses import replace

import numpy as np

from exchart.core.axes import Axis
from exchart.core.record import Floats
from exchart.core.rects import Rect
from exchart.reader.interpret.axes.beside import FARTHEST_LABEL, completed, is_even, row_at
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.axes.multipliers import is_multiplier, with_times
from exchart.reader.interpret.axes.rows import LABEL_UNITS, LabelRow, is_number, tied_row
from exchart.reader.interpret.axes.spans import span_of
from exchart.reader.interpret.axes.ticks import AxisTicks
from exchart.reader.interpret.axes.wrapping import with_next_lines
from exchart.reader.interpret.figure import Figure, break_signs
from exchart.reader.interpret.frames import Frame
from exchart.reader.interpret.keys import joined
from exchart.reader.interpret.plot import Side
from exchart.reader.scene import Text

# In sizes of the labels: how far a title stands from them.
FARTHEST_TITLE = 4.5
# The share of its labels that must fit a scale.
FITTING = 0.7
# So many of a crowded plot's shapes show where its marks lie.
MOST_SHAPES = 2000


def labels_beside(figure: Figure, frame: Frame, along: int) -> LabelRow | None:
    """Its numbers with the labels in line with them, or else the nearest row under it or column at its left."""
    if row := frame.rows[along]:
        return completed(figure, frame, row)
    area, way = frame.area, -1 if along else 1
    zero = _zero(frame, 1 - along)
    places = [
        (area[0] if along else area[3], way),
        *([(zero, way)] if zero else []),
        (area[2] if along else area[1], -way),
    ]
    rows = [row for level, outward in places if (row := row_at(figure, frame, along, level, outward))]
    if not rows and (numbers := frame.rows[1 - along]):
        # R ends an axis's line at its last tick, and the other axis stands beyond the marks.
        reach = float(np.diff(numbers.places).max()) / frame.em + FARTHEST_LABEL
        if (row := row_at(figure, frame, along, *places[0], reach)) and len(row.tied) > 1:
            level = row.tied[0].high if along else row.tied[0].low
            beyond = level < area.left if along else level > area.bottom
            frame.area, rows = area if not beyond else area._replace(**{"left" if along else "bottom": level}), [row]
    # Inside the plot, text that is not set at even steps labels single marks.
    rows = [row for row in rows if row.box.gap(area) > -0.3 * frame.em or row.tied or is_even(row)]
    if zero and len(both := [row_at(figure, frame, along, zero, side) for side in (1, -1)]) and all(both):
        # Each label stands across the line from its bar.
        labels = [label for row in both if row for label in row.labels]
        if np.diff(sorted(label.centre[along] for label in labels)).min() > 0.8 * frame.em and not any(
            map(is_number, labels)
        ):
            rows.append(tied_row(figure, labels, along, -way))
    if not rows or (len(rows[0].labels) < 2 and rows[0].facing == way):
        return None
    best = max(
        rows,
        key=lambda row: (
            (len(row.labels) > 1)
            + (row is not rows[0] and len(row.labels) > len(rows[0].labels) and (len(rows[0].tied) < 2))
            * len(row.labels)
            * (row.facing != way)
        ),
    )
    if best.facing == way and len(best.tied) < 2:
        return None
    return with_next_lines(figure, best, span_of(area, along))


def _zero(frame: Frame, along: int) -> float | None:
    """Where the other axis crosses this one, if that is inside the plot."""
    axis = (row := frame.rows[along]) and row.calibration.axis
    if not axis or axis.scale != "linear":
        return None
    place, (low, high) = axis.pixel_of(0)[along], span_of(frame.area, along)
    return place if low + frame.em < place < high - frame.em else None


def side_of(
    figure: Figure, frame: Frame, along: int, row: LabelRow | None, name: str = "", titled: bool = True
) -> Side:
    """A `name` is given to an axis besides the first two."""
    area = frame.area
    usual = row.box.left < area.left if name and row else not (row and row.facing == (-1 if along else 1))
    name = name or "xy"[along]
    level = area[0 if along else 3] if usual else area[2 if along else 1]
    outward = (-1 if along else 1) * (1 if usual else -1)
    multiplier = _multiplier(figure, frame, along, level, row) if row else None
    figure.claim([multiplier] if multiplier else [])
    title = _title(figure, frame, along, level, outward, row) if titled else []
    texts = (*(row.labels if row else ()), *title)
    figure.claim(texts)
    if row is None:
        empty = np.empty(0)
        return Side(
            AxisTicks(name, (level, 0) if along else (0, level), (1 - along, along), empty, (), empty, joined(title))
        )
    unit, span = row.em / LABEL_UNITS, span_of(area, along)
    signs = break_signs(figure, along, level, span, row.em)
    axis_ticks = replace(
        row.axis_ticks(level, name),
        title=joined(title),
        multiplier=with_times(multiplier.text) if multiplier else "",
        nominal=not along or frame.rows[along] is None,
        beside=tuple(text.text for text in figure.scene.texts[:400] if is_number(text)),
        breaks=np.array(sorted(sign.centre[along] for sign in signs)) / unit,
        gaps=_gaps(figure, row, level) / unit,
        span=(span[0] / unit, span[1] / unit),
        marks=_marks(figure, frame, along) / unit,
        wording=" ".join(text.text for text in figure.scene.texts[:400]),
    )
    calibration = calibrate(axis_ticks) if len(row.labels) > 1 else None
    axis = calibration and calibration.axis
    words = [one for one in row.labels if one.text.isalpha() and len(one.text) > 2 and one.chance > 0.9]
    named = words and axis_ticks.nominal and axis and axis.scale != "date"
    if not (calibration and axis) or named or len(axis.ticks) < FITTING * len(row.labels):
        return Side(axis_ticks, row, doubts=calibration.doubts if calibration else (), texts=texts)
    if axis.beyond:
        figure.claim(signs + break_signs(figure, along, area[2 if along else 1], span, row.em))
    doubts = calibration.doubts + _untied_doubt(name, row)
    return Side(axis_ticks, row, axis, doubts, _miss(axis, row), texts)


def _marks(figure: Figure, frame: Frame, along: int) -> Floats:
    """The places of the markers and vertices in the plot, and of both ends of all that is drawn there."""
    shapes = figure.free(figure.scene.shapes_in(frame.area))
    shapes = shapes[:: len(shapes) // MOST_SHAPES + 1] + shapes[-1:]
    ends = [place for one in shapes if not one.symbol for place in span_of(one.shown, along)]
    lines = [one.points[:, along] for one in shapes if not (one.symbol or one.closed) and len(one.points) > 2]
    markers = [one.centre[along] for one in shapes if one.symbol]
    return np.concatenate([markers, [min(ends), max(ends)] if ends else [], *lines])


def _miss(axis: Axis, row: LabelRow) -> float:
    """The root mean square by which its ticks are off the scale. Labels alone are set to a tenth of their size."""
    tied = [tick.level for tick in row.tied]
    ticks = [tick for tick in axis.ticks if any(abs(tick.at[row.along] - level) < 1e-3 for level in tied)]
    misses = [axis.pixel_of(tick.value or 0)[row.along] - tick.at[row.along] for tick in ticks]
    return float(np.sqrt(np.mean(np.square(misses)))) if len(misses) > 1 else 0.1 * row.em


def _untied_doubt(name: str, row: LabelRow) -> tuple[str, ...]:
    unsure = len(row.tied) < 2 and 0.1 * row.em > 0.01 * np.ptp(row.places)
    return (f"the {name} axis has no ticks, so its scale rests on where its labels stand",) * bool(unsure)


def _gaps(figure: Figure, row: LabelRow, level: float) -> np.ndarray:
    """Where the axis's line stops and starts again."""
    first, last = row.places[[0, -1]]
    pieces = sorted(rule[1:3] for rule in figure.rules[row.along].at(level, 0.3 * row.em, first, last))
    gaps, reached = [], first
    for low, high in (piece for piece in pieces if piece[1] - piece[0] > row.em):
        gaps += [(low + reached) / 2] * bool(low > reached + 0.1 * row.em and reached > first)
        reached = max(reached, high)
    return np.array(gaps)


def _multiplier(figure: Figure, frame: Frame, along: int, level: float, row: LabelRow) -> Text | None:
    """Over the top of a y axis, or under the right end of an x axis."""
    end = (level, frame.area.top) if along else (frame.area.right, level)
    near = [text for text in figure.texts if text.box.gap(Rect(*end * 2)) < (2.2 if along else 3.5) * row.em]
    outside = (one for one in near if (one.centre[1] < end[1] + row.em if along else one.centre[1] > end[1] - row.em))
    return next((text for text in outside if is_multiplier(text)), None)


def _title(figure: Figure, frame: Frame, along: int, level: float, outward: int, row: LabelRow | None) -> list[Text]:
    """The lines beyond the labels that run along the axis."""
    em, (low, high) = frame.em, span_of(frame.area, along)
    edge = max([level, *(span_of(row.box, 1 - along) if row else ())], key=lambda place: place * outward)
    lines: list[Text] = []
    for _ in range(3):

        def gap(text: Text, edge: float = edge) -> float:
            return text.box[1 - along] - edge if outward > 0 else edge - text.box[3 - along]

        reach = 0.9 * lines[-1].size if lines else FARTHEST_TITLE * em
        options = [
            text
            for text in figure.texts
            if -0.3 * em < gap(text) < reach and (text.is_level != bool(along) or len(text.text) < 3)
            if low + 0.15 * (high - low) < text.centre[along] < high + (0 if along else em) and not is_number(text)
            if not lines or abs(text.size / lines[0].size - 1) < 0.15
            if text not in lines and not re.fullmatch(r"\(?[a-zA-Z]\)", text.text)
        ]
        if not options:
            break
        lines.append(min(options, key=gap))
        edge = lines[-1].box[3 - along] if outward > 0 else lines[-1].box[1 - along]
    return lines[::-1] if along and lines and lines[0].angle * outward > 0 else lines
