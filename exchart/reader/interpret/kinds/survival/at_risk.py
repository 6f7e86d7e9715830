"""The table of numbers at risk under survival curves."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from exchart.core.record import Floats
from exchart.core.rects import Rect, around
from exchart.core.series import AtRisk
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.interpret.axes.slots import distinct
from exchart.reader.interpret.figure import Figure
from exchart.reader.interpret.keys import joined
from exchart.reader.interpret.labels import likeness
from exchart.reader.interpret.looks import is_grey, same_colour
from exchart.reader.interpret.plot import Plot, Trace
from exchart.reader.polylines import is_staircase
from exchart.reader.scene import Text

# With the number that is censored in brackets, which may be a word of its own.
_COUNT = re.compile(r"(\d{1,3}(?:[, ]\d{3})+|\d+) ?(\(\d+\))?")
_HEADING = re.compile(r"at.risk|^(no\.?|numbers?|#) ", re.IGNORECASE)


@dataclass(frozen=True)
class _Row:
    # The words at its left.
    label: tuple[Text, ...]
    numbers: tuple[Text, ...]
    # The lines that these are part of.
    lines: frozenset[Text]

    @property
    def counts(self) -> list[int]:
        return [int(re.sub(r"\D", "", text.text.partition("(")[0])) for text in self.numbers]

    @property
    def places(self) -> Floats:
        return np.array([text.centre[0] for text in self.numbers])

    @property
    def level(self) -> float:
        return self.numbers[0].centre[1]


def claim_risk_tables(figure: Figure) -> None:
    """Before the axes are looked for, since these rows pass for axes, and their headings for titles."""
    em = figure.scene.em
    long = [one for one in figure.scene.shapes if not one.closed and len(one.points) > 4 and one.box.width > 4 * em]
    steps = [one.box for one in long[:200] if one.box.height > em and is_staircase(one.points, 1 + 2 * one.uncertainty)]
    for box in steps:
        rows = list(_rows_under(figure, box.left, box.bottom))
        if table := _table(rows):
            # The table may have an axis of its own, under that of the curves.
            again = [row for row in rows if row.level > table[0].level and row.counts == rows[0].counts][:1]
            room = around(line.box for row in (*table, *again) for line in row.lines)
            room = Rect(room.left - 2 * em, max(room.top - 3 * em, rows[0].level + em), room.right, room.bottom)
            figure.claim(line for row in (*table, *again) for line in row.lines)
            figure.claim(one for one in figure.texts if _HEADING.search(one.text) and room.gap(one.box) < 0)


def _rows_under(figure: Figure, start: float, top: float) -> Iterator[_Row]:
    """Each run of whole numbers that begins where time does, from the top down."""
    em = figure.scene.em
    lines = [one for one in figure.scene.texts if one.is_level and one.centre[1] > top]
    for level in distinct(np.array([one.centre[1] for one in lines]), 0.3 * em).tolist() if lines else ():
        own = {
            word: line
            for line in lines
            if abs(line.centre[1] - level) < 0.4 * em
            for word in ([line] if _COUNT.fullmatch(line.text) else line.words or [line])
        }
        words = sorted(own, key=lambda word: word.centre[0])
        counts = [word for word in words if _COUNT.fullmatch(word.text)]
        first = min(counts, key=lambda word: abs(word.centre[0] - start), default=None)
        if first is None or abs(first.centre[0] - start) > 1.2 * em + first.width / 2:
            continue
        numbers = counts[counts.index(first) :]
        steps = np.diff([word.centre[0] for word in numbers])
        uneven = np.flatnonzero(abs(steps - steps[:1]) > 0.15 * steps[:1] + 0.8 * em)
        numbers = numbers[: uneven[0] + 1] if len(uneven) else numbers
        label: list[Text] = []
        for word in reversed(words[: words.index(first)]):
            if (label or [first])[0].box.left - word.box.right > (1.2 if label else 7) * em:
                break
            label.insert(0, word)
        if len(numbers) > 2:
            yield _Row(tuple(label), tuple(numbers), frozenset(own[word] for word in (*label, *numbers)))


def _table(rows: Sequence[_Row]) -> list[_Row]:
    """The first block of falling rows under the row of rising times."""
    if not rows or np.diff(rows[0].counts[:3]).min() <= 0:
        return []
    table: list[_Row] = []
    for row in rows[1:]:
        counts, em = row.counts, row.numbers[0].size
        # Where the numbers rise again, those of the next panel have begun.
        end = next((index for index in range(1, len(counts)) if counts[index] > counts[index - 1]), len(counts))
        if row.level - (table or rows[:1])[-1].level > (8 if table else 14) * em:
            break
        if end > 2 and counts[0] > counts[end - 1] - bool(table and counts[0]):
            table.append(_Row(row.label, row.numbers[:end], row.lines))
    return table


def add_numbers_at_risk(plot: Plot, curves: Sequence[Trace]) -> None:
    """A row goes to the curve that has its name or its colour, and else by its order."""
    axis, labels = plot.sides[0].axis, plot.sides[0].row
    if not (curves and axis and labels):
        return
    start = min(float(curve.points[0, 0]) for curve in curves)
    table = _table(list(_rows_under(plot.figure, start, labels.box.top)))
    if not table:
        return
    names = [joined(row.label).strip(" :") for row in table]
    alike = likeness(names, [curve.name for curve in curves])
    within = [[bool(name) and name.casefold() in curve.name.casefold() for curve in curves] for name in names]
    tinted = np.array([[_has_colour(plot, row, curve) for curve in curves] for row in table])
    evidence = (
        np.where(alike > 0.6, alike, 0) + 0.5 * np.array(within) + tinted * (tinted.sum(axis=1, keepdims=True) == 1)
    )
    pairs = pair_up(2.5 - evidence)
    if len(table) != len(curves) or sum(not evidence[pair] for pair in pairs.items()) > 1:
        plot.doubt("names", "nothing says which curve each row of the numbers at risk is for: they were taken in order")
    ticks = np.array([axis.pixel_of(tick.value or 0)[0] for tick in axis.ticks])
    for index, column in pairs.items():
        row, curve = table[index], curves[column]
        nearest = ticks[abs(row.places[:, None] - ticks).argmin(axis=1)]
        on_tick = abs(nearest - row.places) < [0.5 * text.width + 0.7 * plot.em for text in row.numbers]
        places = row.places
        if on_tick.sum() > 1:
            # The numbers are at even times, also where those have no tick.
            places = np.polyval(
                np.polyfit(np.flatnonzero(on_tick), nearest[on_tick], 1), np.arange(len(places), dtype=float)
            )
        own = zip(places.tolist(), row.counts, strict=True)
        curve.at_risk = tuple(AtRisk(at=(place, axis.start[1]), count=count) for place, count in own)
        curve.name = curve.name or (
            names[index] if evidence[index, column] and not _HEADING.search(names[index]) else ""
        )
        plot.claim(row.lines)


def _has_colour(plot: Plot, row: _Row, curve: Trace) -> bool:
    """In its text, or in a key at its left."""
    first, em = (*row.label, *row.numbers)[0].box, plot.em
    room = Rect(first.left - 5 * em, row.level - 0.3 * em, row.numbers[0].box.left, row.level + 0.3 * em)
    keys = [
        one.style.colour
        for one in plot.figure.scene.shapes_in(room)
        if 0.7 * em < one.box.width < 5 * em and one.box.height < 1.5 * em
    ]
    texts = [text.colour for text in (*row.label, *row.numbers)]
    colours = keys or [colour for colour in texts if not is_grey(colour)]
    return any(same_colour(colour, curve.look.colour) for colour in colours)
