"""From the text round a plot to its sides: labels, titles, multipliers and scales."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from exchart.core.axes import Axis
from exchart.core.numbers import parse_multiplier
from exchart.core.record import Floats
from exchart.core.rects import Rect, around
from exchart.reader.interpret.axes.calibrate import calibrate
from exchart.reader.interpret.axes.rows import LABEL_UNITS, LabelRow, is_number, tied_row
from exchart.reader.interpret.axes.spans import overlap, span_of
from exchart.reader.interpret.axes.ticks import AxisTicks
from exchart.reader.interpret.axes.wrapping import with_next_lines
from exchart.reader.interpret.figure import Figure, break_signs
from exchart.reader.interpret.frames import Frame
from exchart.reader.interpret.keys import joined
from exchart.reader.interpret.plot import Side
from exchart.reader.scene import Text

# In sizes of the labels: how far they stand from their plot, and a title from them.
FARTHEST_LABEL, FARTHEST_TITLE = 3.2, 4.5
# The share of its labels that must fit a scale.
FITTING = 0.7
# So many of a crowded plot's shapes show where its marks lie.
MOST_SHAPES = 2000


def labels_beside(figure: Figure, frame: Frame, along: int) -> LabelRow | None:
    """Its numbers with the labels in line with them, or else the nearest row under it or column at its left."""
    if row := frame.rows[along]:
        return _completed(figure, frame, row)
    area, way = frame.area, -1 if along else 1
    zero = _zero(frame, 1 - along)
    places = [
        (area[0] if along else area[3], way),
        *([(zero, way)] if zero else []),
        (area[2] if along else area[1], -way),
    ]
    rows = [row for level, outward in places if (row := _row_at(figure, frame, along, level, outward))]
    if not rows and (numbers := frame.rows[1 - along]):
        # R ends an axis's line at its last tick, and the other axis stands beyond the marks.
        reach = float(np.diff(numbers.places).max()) / frame.em + FARTHEST_LABEL
        if (row := _row_at(figure, frame, along, *places[0], reach)) and len(row.tied) > 1:
            level = row.tied[0].high if along else row.tied[0].low
            beyond = level < area.left if along else level > area.bottom
            frame.area, rows = area if not beyond else area._replace(**{"left" if along else "bottom": level}), [row]
    # Inside the plot, text that is not set at even steps labels single marks.
    rows = [row for row in rows if row.box.gap(area) > -0.3 * frame.em or row.tied or _is_even(row)]
    if zero and len(both := [_row_at(figure, frame, along, zero, side) for side in (1, -1)]) and all(both):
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


def _is_even(row: LabelRow) -> bool:
    steps = np.diff(row.places)
    return len(steps) > 0 and np.ptp(steps) < 0.15 * steps.mean()


def _zero(frame: Frame, along: int) -> float | None:
    """Where the other axis crosses this one, if that is inside the plot."""
    axis = (row := frame.rows[along]) and row.calibration.axis
    if not axis or axis.scale != "linear":
        return None
    place, (low, high) = axis.pixel_of(0)[along], span_of(frame.area, along)
    return place if low + frame.em < place < high - frame.em else None


def _row_at(
    figure: Figure, frame: Frame, along: int, level: float, outward: int, reach: float = FARTHEST_LABEL
) -> LabelRow | None:
    em, (low, high) = frame.em, span_of(frame.area, along)

    def gap(text: Text) -> float:
        return text.box[1 - along] - level if outward > 0 else level - text.box[3 - along]

    def is_beside(text: Text) -> bool:
        places = [text.centre[along], *(end[along] for end in text.ends if text.is_slanted)]
        return any(low - 0.6 * em < place < high + 0.6 * em for place in places) and 0.5 < text.size / em < 2.2

    texts = [one for one in figure.texts if is_beside(one) and -0.3 * em < gap(one) and not _is_multiplier(one, True)]
    near = sorted((text for text in texts if gap(text) < reach * em * (1.5 if along else 1)), key=gap)
    rows = []
    for first in near[:3]:
        alike = [one for one in texts if abs(one.angle - first.angle) < 0.1 and abs(one.size / first.size - 1) < 0.15]
        if first.is_level and not along:
            rows.append([one for one in alike if abs(gap(one) - gap(first)) < 0.5 * first.size])
        else:
            sides = [(one.box[1 - along], one.centre[1 - along], one.box[3 - along]) for one in (first, *alike)]
            shared = abs(np.subtract(sides[1:], sides[0])) < 0.6 * first.size
            rows.append([one for one, kept in zip(alike, shared[:, shared.sum(axis=0).argmax()], strict=True) if kept])
    if not rows:
        return None
    labels = next((row for row in rows if len(row) > 1), rows[0])
    row = tied_row(figure, labels, along, -outward)
    parts = [part for label in labels for part in ([label] if along else _runs_in(label))]
    if len(parts) > len(labels):
        apart = tied_row(figure, parts, along, -outward)
        if len(apart.tied) == len(parts) > len(row.tied) or (len(parts) > 2 and _is_even(apart) and not _is_even(row)):
            figure.claim(labels)
            return apart
    # Labels that nearly touch are one line of text, whose words stand at even steps, alone or in pairs as `6 PM` does.
    for count in (1, 2, 3) if not along and labels[0].is_level else ():
        parts = [part for label in labels for part in _every(count, label)]
        places = np.sort([part.centre[0] for part in parts])
        whole = all(len(label.words) % count == 0 for label in labels) and len(parts) > max(len(labels), 2)
        if whole and np.ptp(steps := np.diff(places)) < 0.08 * steps.mean() and np.ptp(places) > 0.6 * (high - low):
            figure.claim(labels)
            return tied_row(figure, parts, along, -outward)
    return row


def _runs_in(label: Text) -> list[Text]:
    """The parts of it that were written one by one."""
    runs = [list(words) for _, words in groupby(label.words, lambda word: word.order)] if label.is_level else []
    return _cut(label, runs)


def _every(count: int, label: Text) -> list[Text]:
    return _cut(label, [label.words[start : start + count] for start in range(0, len(label.words), count)])


def _cut(label: Text, runs: Sequence[Sequence[Text]]) -> list[Text]:
    parts = ((joined(run), around(word.box for word in run)) for run in runs)
    return [replace(label, text=text, centre=box.centre, width=box.width, words=()) for text, box in parts] or [label]


def _completed(figure: Figure, frame: Frame, row: LabelRow) -> LabelRow:
    """`0, 7, 14, adult` are names."""
    along, (low, high), first = row.along, span_of(frame.area, row.along), row.labels[0]
    more = [
        text
        for text in figure.texts
        if low - 0.3 * row.em < text.centre[along] < high + 0.3 * row.em and abs(text.angle - first.angle) < 0.1
        if abs(text.size / first.size - 1) < 0.15 and not _is_multiplier(text, True)
        if overlap(span_of(text.box, 1 - along), span_of(row.box, 1 - along)) > 0.5 * row.em
        if abs(row.places - text.centre[along]).min() > 0.8 * row.em
    ]
    if not more:
        return row
    whole = tied_row(figure, [*row.labels, *more], along, row.facing)
    if len(row.tied) > 1:
        kept = [label for label, tick in zip(whole.labels, whole.ticks, strict=True) if tick or label in row.labels]
        return row if len(kept) == len(row.labels) else tied_row(figure, kept, along, row.facing)
    steps = np.diff(whole.places)
    return whole if np.ptp(steps) < 0.1 * steps.mean() else row


def _is_multiplier(text: Text, plainly: bool = False) -> bool:
    """`1e6` may also be a label, unless it is `plainly` more than a number."""
    found = parse_multiplier(_with_times(text.text)) and re.search(
        r"[×xX*·⋅eE]|^\+|^10[⁻⁰¹²³⁴-⁹]", _with_times(text.text)
    )
    return bool(found) and not (plainly and is_number(text) and text.text[0] not in "+1")


def _with_times(text: str) -> str:
    return re.sub(r"^[.·⋅•] ?(?=10[⁻⁰¹²³⁴-⁹])", "×", text)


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
        multiplier=_with_times(multiplier.text) if multiplier else "",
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
    return next((text for text in outside if _is_multiplier(text)), None)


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
